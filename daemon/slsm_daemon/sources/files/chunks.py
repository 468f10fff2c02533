"""Reading a file on from its bookmark, a chunk at a time, past NUL holes and endless lines."""

import zlib
from collections.abc import Sequence
from enum import Enum, auto

from slsm_daemon.sources.files.autumn import Passes, TimedText, has_autumn
from slsm_daemon.sources.files.bookmarks import Bookmark
from slsm_daemon.sources.files.encodings import Encoding
from slsm_daemon.sources.files.open_log import ANCHOR_BYTES, START_BYTES, OpenLog
from slsm_reflect.columns import Columns, in_turn
from slsm_reflect.events import Event, Reading
from slsm_reflect.limits import MAX_HELD_BYTES, MAX_LINE_BYTES
from slsm_reflect.logs.reader import Reader
from slsm_reflect.logs.stamps import Dating
from slsm_reflect.signs.kinds import NO_SIGNS, Signs
from slsm_reflect.tuples import NamedTuple

SEARCHED_BYTES = 8 << 20  # at the end of a backlog; before that, signs are not looked for

SLICE_EVENTS = 1000  # learning so many takes under a second even if each is new, and other logs wait meanwhile

_BLOCK_BYTES = 1 << 20
_SPARSE_BLOCK_BYTES, _SPARSE_EVENTS = 3 << 20, 1000  # one of `MAX_HELD_BYTES` would end the record that it cuts
_LEAST_SLICE_BYTES, _MOST_SLICE_BYTES = 8 << 10, 128 << 10  # even to read a block of new errors takes seconds
_MAX_BLOCKS = 32
_ENOUGH_WORK = 20_000  # so many new errors take some seconds to learn
_LIKE_EVENTS_PER_WORK = 3
_SKIPPED_PER_TURN = 16 << 20


class Flush(Enum):
    """What is taken as complete at the end of the file."""

    NOTHING = auto()
    SETTLED = auto()  # the last record, unless it is plainly cut short
    LINES = auto()
    EVERYTHING = auto()  # also a last line with no newline


class Lens(NamedTuple):
    """How one file's text is read."""

    reader: Reader
    encoding: Encoding
    dating: Dating
    now: float  # when it was written, which is the time of an event that states none
    has_strays: bool = False  # bytes that are not UTF-8 are to be taken for Windows-1252

    def read(self, before: bytes, text: bytes, first_line: int, flush: Flush) -> Reading:
        whole_lines = text[: self.encoding.whole_lines(text)] if flush is not Flush.NOTHING else text
        if flush is Flush.EVERYTHING:
            reading = self.read_lines(before, text, first_line, final=True)
            last_line = first_line + reading.lines - 1
            # Half a line that is no event may become one, so it is left to be read again.
            if len(whole_lines) == len(text) or any(event.end_line == last_line for event in reading.events):
                return reading
        elif flush is not Flush.LINES:
            reading = self.read_lines(before, text, first_line, final=False)
            if flush is Flush.NOTHING or reading.unfinished or len(whole_lines) < len(text):
                return reading
        return self.read_lines(before, whole_lines, first_line, final=True)

    def read_lines(self, before: bytes, text: bytes, first_line: int, *, final: bool) -> Reading:
        """It gives the bytes consumed as they are in the file."""
        before, clean = (self.encoding.to_utf_8(each, has_strays=self.has_strays) for each in (before, text))
        with self.reader.dated(self.dating):
            reading = self.reader.read(clean, first_line=first_line, now=self.now, final=final, before=before)
        if reading.consumed == len(clean):
            return reading._replace(consumed=len(text))
        if clean is text or not reading.consumed:
            return reading
        return reading._replace(consumed=self.encoding.whole_lines(text, but=clean.count(b"\n", reading.consumed)))

    def signs_in(self, text: bytes, reading: Reading, first_line: int, *, closely: bool) -> Signs:
        if not self.reader.finds_signs:
            return NO_SIGNS
        clean = self.encoding.to_utf_8(text[: reading.consumed], has_strays=self.has_strays)
        with self.reader.dated(self.dating):
            reading = reading._replace(consumed=len(clean))
            return self.reader.signs_in(clean, reading, first_line, self.now, closely=closely)


class HeldText(NamedTuple):
    """The end of a file, which waits to be flushed."""

    mark: Bookmark  # before it
    before: bytes  # what anchors that bookmark
    text: bytes
    lens: Lens

    @property
    def first_line(self) -> Bookmark:
        """A bookmark after it."""
        length = self.lens.encoding.first_line(self.text)
        return _past(self.mark, self.before, self.text, length or len(self.text), int(length > 0))

    def finish(self) -> "Chunk":
        reading = self.lens.read(self.before, self.text, self.mark.lines + 1, Flush.EVERYTHING)
        return Chunk(_after(self.mark, self.before, self.text, reading, self.lens), reading.events)


class Chunk(NamedTuple):
    mark: Bookmark  # after it
    events: Sequence[Event]
    at_end: bool = False
    held: HeldText | None = None
    cut_short: bool = False  # what is held is half a line or half a record
    shortened: bool = False
    signs: Signs = NO_SIGNS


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
        self._block_bytes = _BLOCK_BYTES
        self._passes = Passes(log)

    def next(self, mark: Bookmark, lens: Lens, flush: Flush, *, in_slices: bool = False) -> Chunk:
        """Blocks that hold few events make one chunk, since each is a transaction. Raises Rewritten."""
        next_block = self._next_slice if in_slices else self._next_of_backlog
        work_of, enough = (len, SLICE_EVENTS // 2) if in_slices else (_work_of, _ENOUGH_WORK)
        chunk = next_block(mark, lens, flush)
        events, signs = [chunk.events], chunk.signs
        for _ in range(_MAX_BLOCKS - 1):
            if chunk.at_end or chunk.shortened or self._skipping or sum(map(work_of, events)) >= enough:
                break
            chunk = next_block(chunk.mark, lens, flush)
            events, signs = [*events, chunk.events], signs.and_then(chunk.signs)
        return chunk._replace(events=in_turn(events), signs=signs)

    def _next_of_backlog(self, mark: Bookmark, lens: Lens, flush: Flush) -> Chunk:
        """Each block has a cost of its own, so they are larger where errors are few and signs are not sought."""
        chunk = self._next_block(mark, lens, flush)
        is_far = self._log.remaining(chunk.mark.offset) > SEARCHED_BYTES + _SPARSE_BLOCK_BYTES
        self._block_bytes = _SPARSE_BLOCK_BYTES if is_far and len(chunk.events) < _SPARSE_EVENTS else _BLOCK_BYTES
        return chunk

    def _next_slice(self, mark: Bookmark, lens: Lens, flush: Flush) -> Chunk:
        """A block whose size follows how dense the events are. One that holds far too many is read again."""
        self._block_bytes = min(self._block_bytes, _MOST_SLICE_BYTES)
        while True:
            chunk = self._next_block(mark, lens, flush)
            size, events = self._block_bytes, len(chunk.events)
            fitting = (chunk.mark.offset - mark.offset) * SLICE_EVENTS // events if events > SLICE_EVENTS else 2 * size
            if events > SLICE_EVENTS or events < SLICE_EVENTS // 2:
                self._block_bytes = min(max(fitting, _LEAST_SLICE_BYTES), _MOST_SLICE_BYTES)
            if events <= 2 * SLICE_EVENTS or self._block_bytes >= size:
                return chunk

    def _next_block(self, mark: Bookmark, lens: Lens, flush: Flush) -> Chunk:
        skipping, encoding = self._skipping, lens.encoding
        if skipping and skipping.mark == mark and skipping.reached - mark.offset > _BLOCK_BYTES:
            return self._skip(*skipping, encoding)
        self._skipping, lens = None, lens._replace(has_strays=lens.has_strays or mark.has_strays)
        for size in sorted({self._block_bytes, max(self._block_bytes, _BLOCK_BYTES), MAX_HELD_BYTES}):
            before, block = self._read(mark.offset, size)
            if zlib.crc32(before) != mark.anchor:
                raise Rewritten
            in_hole = block.startswith(bytes(encoding.width))
            if in_hole or (block and not encoding.ends_line(before)):
                return self._skip(mark, mark.offset, in_hole, encoding)
            lens, turn = self._in_one_pass(mark.offset, before, block, lens)
            at_end, text = len(block) < size and not turn, encoding.written_part(block[:turn])
            inner_flush = Flush.LINES if turn else Flush.NOTHING  # no record goes on past the turn of the clocks
            reading = lens.read(before, text, mark.lines + 1, flush if at_end else inner_flush)
            if reading.consumed or at_end:
                break
        else:
            endless = not encoding.first_line(text) and len(text) > MAX_LINE_BYTES
            reading = lens.read_lines(before, text[:MAX_LINE_BYTES] if endless else text, mark.lines + 1, final=True)
            reading = reading._replace(shortened=reading.shortened + endless)
        if not lens.has_strays and encoding.codec == "utf-8" and _spoil_events(text, reading):
            return self._next_block(mark._replace(has_strays=True), lens, flush)
        after, held = _after(mark, before, block, reading, lens), None
        if at_end and reading.consumed < len(text):
            held = HeldText(after, _anchored(before, block, reading.consumed), text[reading.consumed :], lens)
        cut_short = held is not None and (reading.unfinished or not encoding.ends_line(text))
        closely = at_end or self._log.remaining(after.offset) < SEARCHED_BYTES
        signs = lens.signs_in(text, reading, mark.lines + 1, closely=closely)
        return Chunk(after, reading.events, at_end, held, cut_short, bool(reading.shortened), signs)

    def _in_one_pass(self, offset: int, before: bytes, block: bytes, lens: Lens) -> tuple[Lens, int | None]:
        """Also where in the block autumn's repeated hour starts again, if it does."""
        if not has_autumn(lens.dating.zone):
            return lens, None
        before = before[lens.encoding.first_line(before) :] if self._log.packed else b""
        text = TimedText.of(before + block, lens.encoding, lens.reader, lens.now, lens.dating)
        dating, turn = self._passes.of_block(text, offset, len(before))
        return lens._replace(dating=dating), turn

    def _read(self, offset: int, size: int) -> tuple[bytes, bytes]:
        """The bytes that anchor an offset, and those after it. The anchor is read last, so it vouches for both."""
        back = min(offset, ANCHOR_BYTES)
        if self._log.packed:  # it reads forwards only, and does not change
            return self._log.read(offset - back, back), self._log.read(offset, size)
        block = self._log.read(offset, size)
        return self._log.read(offset - back, back), block

    def _skip(self, mark: Bookmark, start: int, in_hole: bool, encoding: Encoding) -> Chunk:
        """The cursor stays until text follows, since it could not be anchored in a hole that is filled in later."""
        for offset in range(start, start + _SKIPPED_PER_TURN, _BLOCK_BYTES):
            before, block = self._read(offset, _BLOCK_BYTES)
            length = encoding.hole_at(block) if in_hole else encoding.first_line(block)
            if length + encoding.width <= len(block) if in_hole else length:
                self._skipping = None
                return Chunk(_past(mark._replace(offset=offset), before, block, length, 0 if in_hole else 1), [])
            self._skipping = _Skipping(mark, offset + len(block), in_hole)
            if len(block) < _BLOCK_BYTES:
                if in_hole:
                    self._skipping = None
                return Chunk(mark, [], at_end=True)
        return Chunk(mark, [])


def _work_of(events: Sequence[Event]) -> int:
    """Each shape costs a transaction the same however often it comes, so a storm of few is read in larger chunks."""
    return (
        max(len(events.distinct), len(events) // _LIKE_EVENTS_PER_WORK) if isinstance(events, Columns) else len(events)
    )


def _after(mark: Bookmark, before: bytes, block: bytes, reading: Reading, lens: Lens) -> Bookmark:
    width = lens.encoding.width
    is_cut = reading.lines > 0 and not lens.encoding.first_line(block[reading.consumed - width : reading.consumed])
    mark = _past(mark, before, block, reading.consumed, reading.lines - is_cut)
    return mark if mark.dated else mark._replace(dated=any(event.time != lens.now for event in reading.events))


def _past(mark: Bookmark, before: bytes, block: bytes, length: int, newlines: int) -> Bookmark:
    """The bookmark after the first `length` bytes of the block."""
    anchored = _anchored(before, block, length)
    if mark.start_size == mark.offset < START_BYTES:
        start = block[: min(length, START_BYTES - mark.offset)]
        mark = mark._replace(start=zlib.crc32(start, mark.start), start_size=mark.start_size + len(start))
    return mark._replace(offset=mark.offset + length, lines=mark.lines + newlines, anchor=zlib.crc32(anchored))


def _anchored(before: bytes, block: bytes, length: int) -> bytes:
    return (before + block[max(length - ANCHOR_BYTES, 0) : length])[-ANCHOR_BYTES:]


def _spoil_events(text: bytes, reading: Reading) -> bool:
    """Whether bytes that are not UTF-8 have got into an event. Most logs have none, and are never decoded whole."""
    if text.isascii() or not any("\ufffd" in event.message for event in reading.events):
        return False
    try:
        text[: reading.consumed].decode()
    except UnicodeDecodeError:
        return True
    return False
