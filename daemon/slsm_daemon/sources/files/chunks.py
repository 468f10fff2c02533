"""Reading a file on from its bookmark, a chunk at a time, past NUL holes and endless lines."""

import zlib
from enum import Enum, auto
from typing import NamedTuple

from msgspec.structs import replace

from slsm_daemon.sources.files.bookmarks import Bookmark
from slsm_daemon.sources.files.open_log import ANCHOR_BYTES, START_BYTES, OpenLog
from slsm_reflect.events import Event, Reading
from slsm_reflect.limits import MAX_HELD_BYTES, MAX_LINE_BYTES
from slsm_reflect.logs.reader import Reader

_BLOCK_BYTES = 1 << 20
_MAX_BLOCKS = 32
_ENOUGH_EVENTS = 20_000
_SKIPPED_PER_TURN = 16 << 20


class Flush(Enum):
    """What is taken as complete at the end of the file."""

    NOTHING = auto()
    SETTLED = auto()  # the last record, unless it is plainly cut short
    LINES = auto()
    EVERYTHING = auto()  # also a last line with no newline


class HeldText(NamedTuple):
    """The end of a file, which waits to be flushed."""

    mark: Bookmark  # before it
    before: bytes  # what anchors that bookmark
    text: bytes

    @property
    def first_line(self) -> Bookmark:
        """A bookmark after it."""
        length = self.text.find(b"\n") + 1 or len(self.text)
        return _past(self.mark, self.before, self.text, length, 1)

    def finish(self, reader: Reader, now: float) -> "Chunk":
        reading = _read_text(reader, self.before, self.text, self.mark.lines + 1, now, Flush.EVERYTHING)
        return Chunk(_after(self.mark, self.before, self.text, reading, now), reading.events)


class Chunk(NamedTuple):
    mark: Bookmark  # after it
    events: list[Event]
    at_end: bool = False
    held: HeldText | None = None
    cut_short: bool = False  # what is held is half a line or half a record
    shortened: bool = False


class Rewritten(Exception):
    """The file was emptied or replaced while it was being read."""


class _Skipping(NamedTuple):
    """From the mark to `reached` there is nothing but a hole, or the rest of a line that has been counted."""

    mark: Bookmark
    reached: int
    in_hole: bool


class ChunkReader:
    def __init__(self, log: OpenLog) -> None:
        self._log = log
        self._skipping: _Skipping | None = None

    def next(self, mark: Bookmark, reader: Reader, now: float, flush: Flush) -> Chunk:
        """Blocks that hold few events make one chunk, since each is a transaction. Raises Rewritten."""
        chunk = self._next_block(mark, reader, now, flush)
        for _ in range(_MAX_BLOCKS - 1):
            if chunk.at_end or chunk.shortened or self._skipping or len(chunk.events) >= _ENOUGH_EVENTS:
                break
            following = self._next_block(chunk.mark, reader, now, flush)
            chunk = following._replace(events=chunk.events + following.events)
        return chunk

    def _next_block(self, mark: Bookmark, reader: Reader, now: float, flush: Flush) -> Chunk:
        skipping = self._skipping
        if skipping and skipping.mark == mark and skipping.reached - mark.offset > _BLOCK_BYTES:
            return self._skip(*skipping)
        self._skipping = None
        for size in (_BLOCK_BYTES, MAX_HELD_BYTES):
            before, block = self._read(mark.offset, size)
            if zlib.crc32(before) != mark.anchor:
                raise Rewritten
            if block.startswith(b"\0") or (block and before[-1:] not in b"\n\0"):
                return self._skip(mark, mark.offset, in_hole=block.startswith(b"\0"))
            at_end = len(block) < size
            text = block.rstrip(b"\0")  # these may yet be filled in, as they are on network shares
            reading = _read_text(reader, before, text, mark.lines + 1, now, flush if at_end else Flush.NOTHING)
            if reading.consumed or at_end:
                break
        else:
            endless = b"\n" not in text and len(text) > MAX_LINE_BYTES
            kept = text[:MAX_LINE_BYTES] if endless else text
            reading = _read_lines(reader, before, kept, mark.lines + 1, now, final=True)
            reading = reading._replace(shortened=reading.shortened + endless)
        after, held = _after(mark, before, block, reading, now), None
        if at_end and reading.consumed < len(text):
            held = HeldText(after, _anchored(before, block, reading.consumed), text[reading.consumed :])
        cut_short = held is not None and (reading.unfinished or not text.endswith(b"\n"))
        return Chunk(after, reading.events, at_end, held, cut_short, bool(reading.shortened))

    def _read(self, offset: int, size: int) -> tuple[bytes, bytes]:
        """The bytes that anchor an offset, and those after it. The anchor is read last, so it vouches for both."""
        back = min(offset, ANCHOR_BYTES)
        if self._log.packed:  # it reads forwards only, and does not change
            return self._log.read(offset - back, back), self._log.read(offset, size)
        block = self._log.read(offset, size)
        return self._log.read(offset - back, back), block

    def _skip(self, mark: Bookmark, start: int, in_hole: bool) -> Chunk:
        """The cursor stays until text follows, since it could not be anchored in a hole that is filled in later."""
        for offset in range(start, start + _SKIPPED_PER_TURN, _BLOCK_BYTES):
            before, block = self._read(offset, _BLOCK_BYTES)
            length = len(block) - len(block.lstrip(b"\0")) if in_hole else block.find(b"\n") + 1
            if length < len(block) if in_hole else length:
                self._skipping = None
                return Chunk(_past(replace(mark, offset=offset), before, block, length, 0 if in_hole else 1), [])
            self._skipping = _Skipping(mark, offset + len(block), in_hole)
            if len(block) < _BLOCK_BYTES:
                if in_hole:
                    self._skipping = None
                return Chunk(mark, [], at_end=True)
        return Chunk(mark, [])


def _after(mark: Bookmark, before: bytes, block: bytes, reading: Reading, now: float) -> Bookmark:
    mark = _past(mark, before, block, reading.consumed, reading.lines)
    # An event that states no time is given `now`.
    return mark if mark.dated else replace(mark, dated=any(event.time != now for event in reading.events))


def _past(mark: Bookmark, before: bytes, block: bytes, length: int, lines: int) -> Bookmark:
    """The bookmark after the first `length` bytes of the block."""
    anchored = _anchored(before, block, length)
    newlines = lines - (lines > 0 and not anchored.endswith(b"\n"))
    if mark.start_size == mark.offset < START_BYTES:
        start = block[: min(length, START_BYTES - mark.offset)]
        mark = replace(mark, start=zlib.crc32(start, mark.start), start_size=mark.start_size + len(start))
    return replace(mark, offset=mark.offset + length, lines=mark.lines + newlines, anchor=zlib.crc32(anchored))


def _anchored(before: bytes, block: bytes, length: int) -> bytes:
    return (before + block[max(length - ANCHOR_BYTES, 0) : length])[-ANCHOR_BYTES:]


def _read_text(reader: Reader, before: bytes, text: bytes, first_line: int, now: float, flush: Flush) -> Reading:
    whole_lines = text[: text.rfind(b"\n") + 1] if flush is not Flush.NOTHING else text
    if flush is Flush.EVERYTHING:
        reading = _read_lines(reader, before, text, first_line, now, final=True)
        last_line = first_line + reading.lines - 1
        # Half a line that is no event may become one, so it is left to be read again.
        if len(whole_lines) == len(text) or any(event.end_line == last_line for event in reading.events):
            return reading
    elif flush is not Flush.LINES:
        reading = _read_lines(reader, before, text, first_line, now, final=False)
        if flush is Flush.NOTHING or reading.unfinished or len(whole_lines) < len(text):
            return reading
    return _read_lines(reader, before, whole_lines, first_line, now, final=True)


def _read_lines(reader: Reader, before: bytes, text: bytes, first_line: int, now: float, *, final: bool) -> Reading:
    """Reads the text without its NULs, and gives the bytes consumed with them."""
    if b"\0" not in text:
        return reader.read(text, first_line=first_line, now=now, final=final, before=before)
    clean = text.translate(None, b"\0")
    reading = reader.read(clean, first_line=first_line, now=now, final=final, before=before)
    if reading.consumed == len(clean):
        return reading._replace(consumed=len(text))
    if not reading.consumed:
        return reading
    lines_left = clean.count(b"\n", reading.consumed)
    return reading._replace(consumed=len(text.rsplit(b"\n", lines_left + 1)[0]) + 1)
