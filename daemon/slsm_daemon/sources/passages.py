"""Reading one transcript: a failed command is an event, and what ended the failure is a rescue."""

import json
import os
import re
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from datetime import UTC, datetime
from pathlib import Path
from typing import BinaryIO

import msgspec

from slsm_daemon.agents import results
from slsm_daemon.agents.actions import Action, action_of
from slsm_daemon.agents.ledger import Ledger, outcome_of, text_of
from slsm_daemon.agents.results import Call, Ending, Result, SessionStart, load_object
from slsm_daemon.agents.stored import action_from, as_json, ledger_from
from slsm_daemon.sources.base import Batch, Cursors, Move
from slsm_memory.drafts.captures import Rescue
from slsm_reflect.compiling import first_match
from slsm_reflect.diagnosis.masks import mask
from slsm_reflect.digests import digest
from slsm_reflect.events import Event, Level
from slsm_reflect.output.causes import Cause, causes_in
from slsm_reflect.redaction import redact
from slsm_reflect.rules import Rules
from slsm_reflect.tuples import NamedTuple

FILE_PREFIX = "agents:file:"
COUNTED_PREFIX = "agents:counted:"
MAX_RECORD_BYTES = 8 << 20
MAX_CAUSES = 5  # of one run

_BATCH_BYTES = 2 << 20
_ANCHOR_BYTES = 256
_MAX_PATH_CHARS = 4096
_MAX_CALLS = 32
_UNIQUE_ID_CHARS = 20  # some model servers number their calls call_0, call_1, ... in every session
_ADDED_BY_HOOKS = re.compile(r"(?:<system-reminder>|^[^\n]{0,80}?\[slsm\]).*", re.DOTALL | re.MULTILINE)


class Agent(NamedTuple):
    origin: str
    variable: str  # replaces `home`
    home: str
    places: tuple[str, ...]  # under that
    marker: re.Pattern[bytes]  # most lines lack it, and are never parsed
    read: results.RecordReader
    folder_file: str = ""  # beside the folder of a transcript that does not say where its session ran

    @property
    def folders(self) -> list[Path]:
        return [
            Path(os.environ.get(self.variable) or self.home, place).expanduser().absolute() for place in self.places
        ]


class TranscriptCursor(msgspec.Struct, omit_defaults=True):
    """All its text is redacted."""

    offset: int = 0
    lines: int = 0
    anchor: str = ""  # a digest of the bytes before the offset, which tells a rewritten file from a grown one
    session: str = ""
    cwd: str = ""
    calls: dict[str, results.Json] = {}  # the actions that have no result yet
    answered: list[str] = []  # Codex and Gemini CLI report a call more than once
    ledger: results.Json = {}


class Passage:
    """What one batch of a transcript's lines amounts to."""

    def __init__(self, path: str, agent: Agent, rules: Rules, cursors: Cursors, now: float) -> None:
        self._path, self._agent, self._rules, self._cursors, self._now = path, agent, rules, cursors, now
        self._key = FILE_PREFIX + os.fsencode(path).decode(errors="replace")
        self._stored = cursors.get(self._key)
        self._cursor = _decoded(self._stored or "{}")
        self._ledger = ledger_from(self._cursor.ledger)
        self._events: list[Event] = []
        self._rescues: list[Rescue] = []
        self._counted: dict[str, Move] = {}
        self.notice: str | None = None  # what had to be skipped

    def read(self, *, final: bool) -> Batch | None:
        """None when the file holds no whole record past its cursor."""
        with open(self._path, "rb") as file:
            if file.read(2) in (BOM_UTF16_LE, BOM_UTF16_BE):
                self.notice = f"skipped {self._path}: it is UTF-16, and agents write UTF-8"
                return None
            if self._cursor.anchor != _anchor(file, self._cursor.offset):
                self._cursor, self._ledger = TranscriptCursor(cwd=self._folder_beside()), Ledger()
            cursor, start = self._cursor, self._cursor.offset
            written = os.fstat(file.fileno()).st_mtime
            file.seek(start)
            while cursor.offset - start < _BATCH_BYTES and (line := _next_record(file, final)):
                if len(line) == MAX_RECORD_BYTES and not line.endswith(b"\n"):
                    self.notice = f"skipped {self._path}:{cursor.lines + 1}: longer than {MAX_RECORD_BYTES >> 20} MiB"
                # A line that is not understood is passed over: the formats keep gaining kinds of record.
                if self._agent.marker.search(line) and (record := load_object(line.decode("utf-8-sig", "replace"))):
                    for fact in self._agent.read(record):
                        self._take(fact, min(_time_of(record) or written, self._now))
                cursor.offset += len(line)
                cursor.lines += line.endswith(b"\n")
            cursor.anchor, cursor.ledger = _anchor(file, cursor.offset), as_json(self._ledger)
        if cursor.offset == start:
            return None
        moves = [
            Move(self._key, self._stored, json.dumps(msgspec.to_builtins(cursor), separators=(",", ":"))),
            *self._counted.values(),
        ]
        return Batch(self._agent.origin, self._events, moves, cursor.offset - start, self._rescues)

    def _folder_beside(self) -> str:
        file = Path(self._path).parents[1] / self._agent.folder_file
        return self._safe_path(file.read_text(errors="replace").strip()) if file.is_file() else ""

    def _safe_path(self, path: str) -> str:
        return redact(results.storable(path[:_MAX_PATH_CHARS]), self._rules)

    def _take(self, fact: results.Fact, time: float) -> None:
        cursor = self._cursor
        if isinstance(fact, SessionStart):
            cursor.session = fact.session[:_MAX_PATH_CHARS] or cursor.session
            cursor.cwd = self._safe_path(fact.cwd) or cursor.cwd
        elif isinstance(fact, Call):
            folder = os.path.join(cursor.cwd, fact.cwd)
            cursor.cwd = cursor.cwd or self._safe_path(folder)
            if action := action_of(fact._replace(cwd=folder), self._rules):
                cursor.calls = dict([*cursor.calls.items(), (_digest(fact.id), as_json(action))][-_MAX_CALLS:])
        elif (call_id := _digest(fact.id)) in cursor.calls:
            if call_id not in cursor.answered:
                self._conclude(action_from(cursor.calls[call_id]), fact, time)
            if fact.outcome is not Ending.UNKNOWN:  # Codex reports the end of a slow command later
                del cursor.calls[call_id]
                cursor.answered = [*cursor.answered, call_id][-_MAX_CALLS:]

    def _conclude(self, action: Action, result: Result, time: float) -> None:
        ledger, session = self._ledger, self._cursor.session or os.path.basename(self._key)
        result = result._replace(output=_ADDED_BY_HOOKS.sub("", result.output))
        match outcome_of(action, result, self._rules):
            case Ending.UNKNOWN:
                ledger.ran(action)
            case Ending.SUCCEEDED if (solved := ledger.succeeded(action)) and self._is_new_call(result):
                self._rescues += [
                    Rescue(*each, Path(action.root or self._cursor.cwd), session, time) for each in solved
                ]
            case Ending.FAILED if causes := self._causes(action, result.output):
                if heeded := [each for each in causes if not first_match(self._rules.ignore)(each.text)]:
                    ledger.failed(action, heeded)
                # An agent that tries three times has not made an error recur.
                fresh = [each for each in causes if self._is_new(f"{session}:{mask(each.message, self._rules)}")]
                if self._is_new_call(result):
                    line = self._cursor.lines + 1
                    self._events += [Event(line, line, time, Level.ERROR, text_of(cause)) for cause in fresh]

    def _causes(self, action: Action, output: str) -> list[Cause]:
        if action.only_shows:  # what `cat app.log missing.log` prints before its own complaint is the log's
            output = output.rstrip().rpartition("\n")[2]
        return [
            cause
            for rank, cause in enumerate(causes_in(output, self._rules)[:MAX_CAUSES])
            if cause.is_strong and (cause.is_error or not (rank or action.only_shows))
        ]

    def _is_new_call(self, result: Result) -> bool:
        """A resumed, forked or archived session repeats its history in another file."""
        scope = "" if len(result.id) >= _UNIQUE_ID_CHARS else f"{os.path.basename(self._key)}:{self._cursor.lines}"
        return self._is_new(f"{scope}:{result.id}")

    def _is_new(self, name: str) -> bool:
        key = COUNTED_PREFIX + _digest(name)
        if key in self._counted or self._cursors.get(key) is not None:
            return False
        self._counted[key] = Move(key, None, str(int(self._now)))
        return True


def _decoded(text: str) -> TranscriptCursor:
    """Version 1.0 kept the open calls in the ledger."""
    fields = json.loads(text)
    return msgspec.convert(fields.get("ledger", {}) | fields, TranscriptCursor)


def _next_record(file: BinaryIO, final: bool) -> bytes:
    """A whole line, or a piece of one that is too long to parse; nothing for a line that is still being written."""
    line = file.readline(MAX_RECORD_BYTES)
    if line.endswith(b"\n") or len(line) == MAX_RECORD_BYTES:
        return line
    return line if final and load_object(line.decode("utf-8-sig", "replace")) else b""


def _time_of(record: results.Json) -> float | None:
    try:
        moment = datetime.fromisoformat(str(record.get("timestamp")))
    except ValueError:
        return None
    return max(moment.replace(tzinfo=moment.tzinfo or UTC).timestamp(), 0)


def _anchor(file: BinaryIO, offset: int) -> str:
    length = min(offset, _ANCHOR_BYTES)
    return _digest(os.pread(file.fileno(), length, offset - length))


def _digest(content: bytes | str) -> str:
    content = content.encode(errors="replace") if isinstance(content, str) else content
    return digest(content, 10).hex()
