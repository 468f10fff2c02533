"""Reading a file on from an offset, past NUL holes and endless lines."""

import zlib
from enum import Enum, auto
from typing import NamedTuple

from slsm_daemon.sources.files.bookmarks import Bookmark
from slsm_daemon.sources.files.content import ANCHOR_BYTES, Content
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


class Stretch(NamedTuple):
    mark: Bookmark  # after it
    events: list[Event]
    at_end: bool = False
    held: bool = False  # the end of the file waits to be flushed
    cut_short: bool = False  # and is half a line or half a record
    shortened: bool = False


class Rewritten(Exception):
    """The file was emptied or replaced while it was being read."""


class _Skipping(NamedTuple):
    """From the mark to `reached` there is nothing but a hole, or the rest of a line that has been counted."""

    mark: Bookmark
    reached: int
    in_hole: bool


class Stretches:
    def __init__(self, content: Content) -> None:
        self._content = content
        self._skipping: _Skipping | None = None

    def next(self, mark: Bookmark, reader: Reader, now: float, flush: Flush) -> Stretch:
        """Blocks that hold few events make one stretch, since each is a transaction. Raises Rewritten."""
        stretch = self._next_block(mark, reader, now, flush)
        for _ in range(_MAX_BLOCKS - 1):
            if stretch.at_end or stretch.shortened or self._skipping or len(stretch.events) >= _ENOUGH_EVENTS:
                break
            following = self._next_block(stretch.mark, reader, now, flush)
            stretch = following._replace(events=stretch.events + following.events)
        return stretch

    def _next_block(self, mark: Bookmark, reader: Reader, now: float, flush: Flush) -> Stretch:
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
            reading = _read_text(reader, text, mark.lines + 1, now, flush if at_end else Flush.NOTHING)
            if reading.consumed or at_end:
                break
        else:
            endless = b"\n" not in text and len(text) > MAX_LINE_BYTES
            reading = _read_lines(reader, text[:MAX_LINE_BYTES] if endless else text, mark.lines + 1, now, final=True)
            reading = reading._replace(shortened=reading.shortened + endless)
        held = at_end and reading.consumed < len(text)
        return Stretch(
            _past(mark, before, block, reading),
            reading.events,
            at_end,
            held,
            held and (reading.unfinished or not text.endswith(b"\n")),
            bool(reading.shortened),
        )

    def _read(self, offset: int, size: int) -> tuple[bytes, bytes]:
        """The bytes that anchor an offset, and those after it. The anchor is read last, so it vouches for both."""
        back = min(offset, ANCHOR_BYTES)
        if self._content.packed:  # it reads forwards only, and does not change
            return self._content.read(offset - back, back), self._content.read(offset, size)
        block = self._content.read(offset, size)
        return self._content.read(offset - back, back), block

    def _skip(self, mark: Bookmark, start: int, in_hole: bool) -> Stretch:
        """The cursor stays until text follows, since it could not be anchored in a hole that is filled in later."""
        for offset in range(start, start + _SKIPPED_PER_TURN, _BLOCK_BYTES):
            before, block = self._read(offset, _BLOCK_BYTES)
            length = len(block) - len(block.lstrip(b"\0")) if in_hole else block.find(b"\n") + 1
            if length < len(block) if in_hole else length:
                self._skipping = None
                passed = Reading([], length, 0 if in_hole else 1, unfinished=False, shortened=0)
                return Stretch(_past(mark._replace(offset=offset), before, block, passed), [])
            self._skipping = _Skipping(mark, offset + len(block), in_hole)
            if len(block) < _BLOCK_BYTES:
                if in_hole:
                    self._skipping = None
                return Stretch(mark, [], at_end=True)
        return Stretch(mark, [])


def _past(mark: Bookmark, before: bytes, block: bytes, reading: Reading) -> Bookmark:
    consumed = reading.consumed
    anchored = (before + block[max(consumed - ANCHOR_BYTES, 0) : consumed])[-ANCHOR_BYTES:]
    newlines = reading.lines - (reading.lines > 0 and not anchored.endswith(b"\n"))
    return mark._replace(offset=mark.offset + consumed, lines=mark.lines + newlines, anchor=zlib.crc32(anchored))


def _read_text(reader: Reader, text: bytes, first_line: int, now: float, flush: Flush) -> Reading:
    whole_lines = text[: text.rfind(b"\n") + 1] if flush is not Flush.NOTHING else text
    if flush is Flush.EVERYTHING:
        reading = _read_lines(reader, text, first_line, now, final=True)
        last_line = first_line + reading.lines - 1
        # Half a line that is no event may become one, so it is left to be read again.
        if len(whole_lines) == len(text) or any(event.end_line == last_line for event in reading.events):
            return reading
    elif flush is not Flush.LINES:
        reading = _read_lines(reader, text, first_line, now, final=False)
        if flush is Flush.NOTHING or reading.unfinished or len(whole_lines) < len(text):
            return reading
    return _read_lines(reader, whole_lines, first_line, now, final=True)


def _read_lines(reader: Reader, text: bytes, first_line: int, now: float, *, final: bool) -> Reading:
    """Reads the text without its NULs, and gives the bytes consumed with them."""
    if b"\0" not in text:
        return reader.read(text, first_line=first_line, now=now, final=final)
    clean = text.translate(None, b"\0")
    reading = reader.read(clean, first_line=first_line, now=now, final=final)
    if reading.consumed == len(clean):
        return reading._replace(consumed=len(text))
    if not reading.consumed:
        return reading
    lines_left = clean.count(b"\n", reading.consumed)
    return reading._replace(consumed=len(text.rsplit(b"\n", lines_left + 1)[0]) + 1)
