"""From a block of log bytes to its events."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from itertools import count
from operator import itemgetter
from typing import NamedTuple

from slsm_reflect.compiling import linear
from slsm_reflect.events import Event, Level, Reading
from slsm_reflect.limits import MAX_HELD_BYTES, MAX_LINE_BYTES
from slsm_reflect.logs.joining import Joiner
from slsm_reflect.logs.layouts import Layouts
from slsm_reflect.logs.lines import LineParser
from slsm_reflect.logs.records import MAX_PLAIN_LINES, Placed
from slsm_reflect.logs.stamps import LOCAL, Dating
from slsm_reflect.logs.structured import opens_json, spread_record
from slsm_reflect.rules import Rules

Stop = Callable[[bytes, int, int], bool]  # is given a line, its offset and its number

_WORD = re.compile(rb"\w+")
_BOM = b"\xef\xbb\xbf"
_STREAK = 4  # of errors of one line, after which more are expected
_RUN_BYTES, _RUN_LINES = 1 << 16, 256
_MIN_SKIPPED_BYTES = 1 << 14  # until a reader has seen this much, reading every line is quicker than learning to skip
_MAX_PAUSE = 16  # lines that are read one by one before skipping is tried again, where it keeps failing
_LOOK_BACK_BYTES, _LOOK_AHEAD_BYTES = 1 << 15, 1 << 13


class Stretch(NamedTuple):
    """A block from `start` on."""

    before: bytes  # the text that the block follows
    block: bytes
    start: int
    first_line: int  # the number of the line at `start`


class Reader:
    """What it learns from one block makes the next faster, and never changes its events."""

    _parser_type = LineParser

    def __init__(self, rules: Rules, lowest: Level) -> None:
        self.lowest = lowest
        self._ignored = [linear(pattern) for pattern in rules.ignore]
        self._parser = self._parser_type(rules.formats, lowest)
        self._layouts = Layouts(self._parser, lowest, self._is_foreign, self._trusts_level)
        self._has_formats, self._bytes_seen = bool(rules.formats), 0
        self._dating = LOCAL

    @contextmanager
    def dated(self, dating: Dating) -> Iterator[None]:
        """Meanwhile it reads a log that keeps time in this way."""
        self._dating = dating
        try:
            yield
        finally:
            self._dating = LOCAL

    def time_of(self, raw: bytes, now: float, dating: Dating) -> float | None:
        """The time that a line of any level states. It has a zone if `dating.zone` makes no difference."""
        self._parser.clock.set(now, dating)
        return self._parser.parse(raw.removeprefix(_BOM)).time

    def read(self, block: bytes, *, first_line: int, now: float, final: bool, before: bytes = b"") -> Reading:
        """What is left unconsumed starts the next block. With `final`, the last record is complete as it stands.

        `before` is the text that the block follows. It gives no event, but a line may belong to a record in it.
        """
        return self._read_until(None, Stretch(before, block, 0, first_line), now, final=final)[0]

    def _is_foreign(self, raw: bytes) -> bool:
        """For a reader that knows more than logs: whether the line is one that it must see."""
        return False

    def _trusts_level(self, raw: bytes) -> bool:
        """Whether a quiet level makes the line quiet whatever follows. In a user's format, another may come later."""
        return not self._has_formats

    def _read_until(
        self, stops: Stop | None, stretch: Stretch, now: float, *, final: bool
    ) -> tuple[Reading, int | None]:
        """Also the offset of the line that stopped it, which ends the last record."""
        _, block, start, first_line = stretch
        self._parser.clock.set(now, self._dating)
        may_skip = self.lowest >= Level.WARNING and self._bytes_seen + len(block) - start > _MIN_SKIPPED_BYTES
        scan = _Scan(self._parser, self._layouts if may_skip else None, stretch, self.lowest, now, final=final)
        is_full = len(block) - start >= MAX_HELD_BYTES
        stop = scan.run(stops, may_wait=not final and not is_full)
        self._bytes_seen += scan.position - start
        cut, cut_line = scan.first_unsettled()
        if stop is not None or final or (cut == start and is_full):
            scan.finish()
            cut, cut_line = scan.position, scan.number
        events = sorted(scan.joiner.events, key=itemgetter(0))
        while events and events[-1].line >= cut_line:
            events.pop()
        shortened = scan.overlong + [record.first for record in scan.joiner.long if record.dropped]
        kept = [event for event in events if not self._is_ignored(event)] if self._ignored else events
        counts = min(cut, len(block)) - start, cut_line - first_line
        is_unfinished = stop is None and scan.is_unfinished()
        return Reading(kept, *counts, is_unfinished, sum(line < cut_line for line in shortened)), stop

    def _is_ignored(self, event: Event) -> bool:
        message = event.message.encode(errors="replace").decode()
        return any(regex.search(message) for regex in self._ignored)


class _Past(NamedTuple):
    """The text behind a scan, with the lines that it passed over."""

    before: bytes
    block: bytes
    parser: LineParser
    layouts: Layouts | None

    def lines_before(self, number: int, offset: int, stream: str) -> Iterator[Placed]:
        """Lines from before the block give no time: a crash that comes hours after them happened now."""
        text = self.block[max(offset - _LOOK_BACK_BYTES, 0) : offset]
        if offset < _LOOK_BACK_BYTES:
            text = self.before[offset - _LOOK_BACK_BYTES :] + text
        raws = text.rsplit(b"\n", MAX_PLAIN_LINES + 1)[len(text) == _LOOK_BACK_BYTES : -1][-MAX_PLAIN_LINES:]
        wanted = raws
        for word in reversed(_words_of(stream)):  # the last tends to be the rarest
            wanted = [raw for raw in wanted if word in raw]
        wanted = wanted[-1:] if self._add_nothing_to_last(wanted) else wanted[:]
        while wanted:
            number, offset = number - 1, offset - len(raw := raws.pop()) - 1
            if raw is wanted[-1]:
                line = self.parser.parse(wanted.pop().removeprefix(_BOM))
                yield number, number, offset, line if offset >= 0 else line._replace(time=None)

    def _add_nothing_to_last(self, raws: list[bytes]) -> bool:
        """Whether the layouts show that none of the lines states a level, or a time that the last one lacks."""
        layouts, parse = self.layouts, self.parser.parse
        if not layouts or len(raws) < 2:
            return False
        if (last := parse(raws[-1])).level or (layouts.has_plain_times and not last.time):
            return False
        others = map(parse, layouts.unknown_among(b"\n".join(raws) + b"\n"))
        return not any(line.level or (line.time and not last.time) for line in others)


class _Scan:
    """One pass over the complete lines of a block."""

    def __init__(
        self, parser: LineParser, layouts: Layouts | None, stretch: Stretch, lowest: Level, now: float, *, final: bool
    ) -> None:
        before, self._block, self.position, self.number = stretch  # the last two are the next line's
        self._start = self.position, self.number
        self._end = max(len(self._block) if final else self._block.rfind(b"\n") + 1, self.position)
        self.joiner = Joiner(lowest, now, _Past(before, self._block, parser, layouts).lines_before)
        self.overlong: list[int] = []
        self._parser, self._lowest, self._noted = parser, lowest, 0
        self._layouts, self._pause, self._next_try = layouts, 0, self.number
        self._partials: dict[str, Placed] = {}
        self._spans: list[tuple[int, int, int]] = []  # of lines that were put together: first, last and offset

    def run(self, stops: Stop | None, *, may_wait: bool) -> int | None:
        """With `may_wait`, it stops before a JSON record whose last lines have yet to come."""
        joiner, partials, layouts = self.joiner, self._partials, self._layouts
        stop, was_quiet = None, False
        while self.position < self._end:
            may_pass = layouts and not partials and self.number >= self._next_try and self._may_pass(layouts, was_quiet)
            if layouts and may_pass and self._pass_over_quiet(layouts) == self._end:
                break
            if not (taken := self._next_line(may_wait=may_wait)):
                break
            placed, raw, newline = taken
            first, last, _, line = placed
            if stops and stops(raw, self.position, first):
                stop = self.position
                break
            was_quiet = False
            if line.partial or (partials and line.stream in partials):
                self._take_piece(placed, raw)
            elif joiner.feed(placed):
                if joiner.held and joiner.streak >= _STREAK and not line.stream and not partials:
                    last, newline = self._take_run(last, newline)
            elif layouts and first == last and not partials:
                was_quiet = True
                if not may_pass and self.number >= self._next_try:  # it may be the first of many to pass over
                    self._note_quiet_records(layouts)
                    continue
                layouts.note(raw)
            self.position, self.number = newline + 1, last + 1
        joiner.open_held()
        joiner.close_idle(self.number - 1)
        return stop

    def is_unfinished(self) -> bool:
        is_cut = bool(self._partials) or self.position < self._end
        return is_cut or any(record.is_unfinished() for record in self.joiner.open.values())

    def first_unsettled(self) -> tuple[int, int]:
        """The offset and number of the first line that has to be read again when there is more."""
        starts = [(record.offset, record.first) for record in self.joiner.open.values()]
        starts += [(offset, first) for first, _, offset, _ in self._partials.values()]
        cut, cut_line = min(starts, default=(self.position, self.number))
        # Where streams interleave, a closed record may reach past that line, and must not be read by halves.
        spans = self._spans + [(record.first, record.last, record.offset) for record in self.joiner.long]
        for first, last, offset in sorted(spans, reverse=True) if starts else ():
            if first < cut_line <= last:
                cut, cut_line = offset, first
        return max((cut, cut_line), self._start)

    def finish(self) -> None:
        for first, last, offset, start in self._partials.values():
            line = self._parser.parse(start.text.encode(errors="replace"))
            self.joiner.feed((first, last, offset, line._replace(stream=start.stream)))
        self._partials.clear()
        self.joiner.close_all()

    def _next_line(self, *, may_wait: bool) -> tuple[Placed, bytes, int] | None:
        """The line, its bytes and where it ends."""
        block, position, number = self._block, self.position, self.number
        newline = self._end_of_line(position)
        raw = block[position:newline] if position else block[:newline].removeprefix(_BOM)
        if len(raw) > MAX_LINE_BYTES:
            raw = raw[:MAX_LINE_BYTES]
            self.overlong.append(number)
        elif opens_json(raw):
            lines, record = spread_record(block, position, self._end)
            if record:
                self._spans.append((number, number + lines - 1, position))
                for _ in range(lines - 1):
                    newline = self._end_of_line(newline + 1)
                return (number, number + lines - 1, position, self._parser.parse_record(record)), raw, newline
            if not lines and may_wait:
                return None
        return (number, number, position, self._parser.parse(raw)), raw, newline

    def _may_pass(self, layouts: Layouts, was_quiet: bool) -> bool:
        """Only what cannot continue an open record is passed over: the head of another, or other streams' lines."""
        if held := self.joiner.held:
            return layouts.are_all_heads and not held[3].stream
        return was_quiet or not self.joiner.open

    def _pass_over_quiet(self, layouts: Layouts) -> int:
        position = self.position
        end = min(map(self._silent_until, self.joiner.open)) if self.joiner.open else self._end
        start = layouts.skipper_for(self._block)(self._block, position, end)
        # A JSON wrapper says only at its end that it holds a piece of a line, and the next piece needs that one.
        while layouts.has_wrappers and start > position:
            previous = self._block.rfind(b"\n", 0, start - 1) + 1
            if not self._parser.parse(self._block[previous : min(start - 1, previous + MAX_LINE_BYTES)]).partial:
                break
            start = previous
        self.position, self.number = start, self.number + self._block.count(b"\n", position, start)
        if start > position:
            self.joiner.emit_held()
            self._pause = 0
        elif not self.joiner.held:
            self._pause = min(self._pause + 1, _MAX_PAUSE)
        self._next_try = self.number + self._pause
        return start

    def _silent_until(self, stream: str) -> int:
        """No line before this offset is the stream's."""
        reach = min(self.position + _LOOK_AHEAD_BYTES, self._end)
        places = [self._block.find(word, self.position, reach) for word in _words_of(stream)]
        return reach if -1 in places else max(places, default=self.position)

    def _end_of_line(self, offset: int) -> int:
        newline = self._block.find(b"\n", offset)
        return newline if newline >= 0 else len(self._block)

    def _note_quiet_records(self, layouts: Layouts) -> None:
        for record in self.joiner.long[self._noted :]:
            lines = record.last - record.first + 1
            if record.level < self._lowest and record.offset >= 0 and lines == len(record.texts):
                *raws, rest = self._block[record.offset : record.offset + _LOOK_BACK_BYTES].split(b"\n", lines)
                if len(raws) == lines and rest:
                    layouts.note(b"\n".join(raws), lines)
        self._noted = len(self.joiner.long)

    def _take_run(self, number: int, newline: int) -> tuple[int, int]:
        """The errors have been of one line each, so read on in bulk. Gives the number and end of the last one taken."""
        joiner, layouts = self.joiner, self._layouts
        if number - joiner.events[-_STREAK].line == _STREAK:  # a storm, with nothing between them
            lines = self._block[newline + 1 : max(self._block.rfind(b"\n", newline, newline + _RUN_BYTES), newline)]
            run, unread = self._parser.parse_run(lines, count(number + 1))
            end = newline + 1 + len(lines.rsplit(b"\n", unread + 1)[0])
        elif layouts and layouts.are_all_heads and (unknown := list(self._unknown_lines(layouts, number, newline))):
            numbers, ends, raws = zip(*unknown, strict=True)
            run, _ = self._parser.parse_run(b"\n".join(raws), numbers)
            end = ends[max(len(run) - 2, 0)]
        else:
            run = []
        if len(run) < 2:
            joiner.streak = -_MAX_PAUSE
            return number, newline
        joiner.emit_run(run[:-1])  # the last may go on, so it is read again
        return run[-2].line, end

    def _unknown_lines(self, layouts: Layouts, number: int, newline: int) -> Iterator[tuple[int, int, bytes]]:
        """The next few after this line that are not passed over, each with its number and its end."""
        block, past_quiet = self._block, layouts.skipper_for(self._block)
        for _ in range(min(self.joiner.streak, _RUN_LINES)):
            start = past_quiet(block, newline + 1, self._end)
            number += block.count(b"\n", newline, start)
            if (newline := block.find(b"\n", start, start + _RUN_BYTES)) < 0:
                return
            yield number, newline, block[start:newline]

    def _take_piece(self, placed: Placed, raw: bytes) -> None:
        _, number, offset, line = placed
        first, _, offset, start = self._partials.pop(line.stream, (number, number, offset, line._replace(text="")))
        if line.partial:
            text = start.text + line.text if len(start.text) < MAX_LINE_BYTES else start.text
            self._partials[line.stream] = (first, number, offset, line._replace(text=text))
        else:
            self._spans.append((first, number, offset))
            self.joiner.feed((first, number, offset, self._parser.parse_joined(start.text, line, raw)))


@lru_cache(maxsize=256)
def _words_of(stream: str) -> list[bytes]:
    """Each line of a stream holds every word of its name."""
    return _WORD.findall(stream.encode(errors="replace"))


def without_header(message: str, rules: Rules) -> str:
    """A message that was stored before the user described its format, as it would be read now."""
    first, newline, rest = message.partition("\n")
    match = next(filter(None, (linear(pattern).match(first) for pattern in rules.formats)), None)
    return ((match and match["message"]) or first) + newline + rest
