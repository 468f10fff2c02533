"""Reading one transcript on from its cursor."""

import hashlib
import os
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from typing import BinaryIO

import msgspec

from slsm_daemon.sources.base import Batch, Cursors, DraftFix, Move
from slsm_daemon.sources.transcripts.actions import action_of
from slsm_daemon.sources.transcripts.failures import errors_in
from slsm_daemon.sources.transcripts.formats import Entry, Format, Outcome, Result, Start, load_object
from slsm_daemon.sources.transcripts.ledger import Ledger
from slsm_reflect.events import Event
from slsm_reflect.logs.reader import Reader
from slsm_reflect.problems.redaction import redact
from slsm_reflect.rules import Rules

FILE_PREFIX = "agents:file:"
COUNTED_PREFIX = "agents:counted:"
MAX_RECORD_BYTES = 8 << 20
BATCH_BYTES = 2 << 20

_ANCHOR_BYTES = 256
_MAX_PATH_CHARS = 4096
_UNIQUE_ID_CHARS = 20  # some model servers number their calls call_0, call_1, ... in every session


class Position(msgspec.Struct, omit_defaults=True):
    offset: int = 0
    lines: int = 0
    anchor: str = ""  # a digest of the bytes before the offset, which tells a rewritten file from a grown one
    cwd: str = ""
    ledger: Ledger = msgspec.field(default_factory=Ledger)


class Stretch:
    """What one batch of a transcript's lines amounts to."""

    def __init__(self, path: str, reader: Reader, rules: Rules, cursors: Cursors, now: float) -> None:
        self._path, self._reader, self._rules, self._cursors, self._now = path, reader, rules, cursors, now
        self._key = FILE_PREFIX + os.fsencode(path).decode(errors="replace")
        self._stored = cursors.get(self._key)
        self._position = msgspec.json.decode(self._stored or "{}", type=Position)
        self._events: list[Event] = []
        self._drafts: list[DraftFix] = []
        self._counted: dict[str, Move] = {}
        self.notice: str | None = None  # what had to be skipped

    def read(self, origin: str, format: Format, *, final: bool) -> Batch | None:
        """None when the file holds no whole record past its cursor."""
        with open(self._path, "rb") as file:
            if file.read(2) in (BOM_UTF16_LE, BOM_UTF16_BE):
                self.notice = f"skipped {self._path}: it is UTF-16, and agents write UTF-8"
                return None
            if self._position.anchor != _anchor(file, self._position.offset):
                self._position = Position()
            position, start = self._position, self._position.offset
            written = min(os.fstat(file.fileno()).st_mtime, self._now)
            file.seek(start)
            while position.offset - start < BATCH_BYTES and (line := _next_record(file, final)):
                if len(line) == MAX_RECORD_BYTES and not line.endswith(b"\n"):
                    self.notice = f"skipped {self._path}:{position.lines + 1}: longer than {MAX_RECORD_BYTES >> 20} MiB"
                for entry in format.entries(line):
                    self._take(entry, written)
                position.offset += len(line)
                position.lines += line.endswith(b"\n")
            position.anchor = _anchor(file, position.offset)
        if position.offset == start:
            return None
        move = Move(self._key, self._stored, msgspec.json.encode(position).decode())
        return Batch(origin, self._events, [move, *self._counted.values()], position.offset - start, self._drafts)

    def _take(self, entry: Entry, written: float) -> None:
        position = self._position
        if isinstance(entry, Start):
            position.cwd = redact(entry.cwd[:_MAX_PATH_CHARS], self._rules)
        elif isinstance(entry, Result):
            self._conclude(entry, min(entry.time or written, self._now))
        elif action := action_of(entry._replace(cwd=os.path.join(position.cwd, entry.cwd or ".")), self._rules):
            position.ledger.expect(_digest(entry.id.encode()), action)

    def _conclude(self, result: Result, time: float) -> None:
        ledger, call_id = self._position.ledger, _digest(result.id.encode())
        if result.outcome is Outcome.UNKNOWN:
            # The call stays open, because Codex reports the end of a slow command later.
            if call_id in ledger.calls:
                ledger.ran(ledger.calls[call_id])
            return
        action = ledger.answer(call_id)
        if action is None or result.outcome is Outcome.ABORTED:
            return
        errors = errors_in(result, action, self._reader, self._rules, time)
        if errors:
            ledger.failed(action, errors)
            if self._is_new(result):
                line = self._position.lines + 1
                self._events += [error.event._replace(line=line, end_line=line, time=time) for error in errors]
        elif result.outcome is Outcome.SUCCEEDED and (drafts := ledger.succeeded(action)) and self._is_new(result):
            self._drafts += drafts

    def _is_new(self, result: Result) -> bool:
        """A resumed or forked session repeats its history in a new file, so each call that counts is marked."""
        scope = "" if len(result.id) >= _UNIQUE_ID_CHARS else f"{os.path.basename(self._key)}:{self._position.lines}"
        key = COUNTED_PREFIX + _digest(f"{scope}:{result.id}".encode())
        if key in self._counted or self._cursors.get(key) is not None:
            return False
        self._counted[key] = Move(key, None, str(int(self._now)))
        return True


def _next_record(file: BinaryIO, final: bool) -> bytes:
    """A whole line, or a piece of one that is too long to parse; nothing for a line that is still being written."""
    line = file.readline(MAX_RECORD_BYTES)
    if line.endswith(b"\n") or len(line) == MAX_RECORD_BYTES:
        return line
    return line if final and load_object(line.decode("utf-8-sig", "replace")) else b""


def _anchor(file: BinaryIO, offset: int) -> str:
    length = min(offset, _ANCHOR_BYTES)
    return _digest(os.pread(file.fileno(), length, offset - length))


def _digest(content: bytes) -> str:
    return hashlib.blake2b(content, digest_size=10).hexdigest()
