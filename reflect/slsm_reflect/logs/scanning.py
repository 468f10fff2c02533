"""One pass over a block: line by line, except where quiet lines can be passed over or errors read in bulk."""

from collections.abc import Callable, Iterator
from itertools import islice, takewhile

import stringzilla

from slsm_reflect.columns import Columns
from slsm_reflect.hints import TYPE_CHECKING
from slsm_reflect.limits import MAX_LINE_BYTES
from slsm_reflect.logs import deaths
from slsm_reflect.logs.fields import opens_json, spread_record
from slsm_reflect.logs.joining import STREAK, Joiner
from slsm_reflect.logs.lines import Line, LineParser, Placed
from slsm_reflect.logs.neighbours import BOM, LOOK_BACK_BYTES, words_of
from slsm_reflect.logs.records import Record
from slsm_reflect.tuples import NamedTuple

if TYPE_CHECKING:
    from slsm_reflect.logs.layouts import Layouts

Stop = Callable[[bytes, Placed], bool]

_MIN_RUN_BYTES, _RUN_BYTES, _RUN_LINES = 1 << 12, 1 << 18, 256
_RUN_GROWTH = 8  # what a run may look at in vain, for each error that the streak has had
_MAX_PAUSE = 16  # lines that are read one by one before skipping is tried again, where it keeps failing
_PEEK_BYTES, _LOOK_AHEAD_BYTES, _FRAMES_BYTES = 1 << 10, 1 << 13, 1 << 14


class Stretch(NamedTuple):
    """A block from `start` on."""

    before: bytes  # the text that the block follows
    block: bytes
    start: int
    first_line: int  # the number of the line at `start`


class Scan:
    def __init__(
        self, parser: LineParser, layouts: "Layouts | None", stretch: Stretch, joiner: Joiner, *, final: bool
    ) -> None:
        _, self._block, self.position, self.number = stretch  # the last two are the next line's
        self._start = self.position, self.number
        self._end = max(len(self._block) if final else self._block.rfind(b"\n") + 1, self.position)
        self.joiner = joiner
        self.overlong: list[int] = []
        self._parser, self._lowest, self._noted = parser, joiner.lowest, 0
        self._layouts, self._pause, self._next_try = layouts, 0, self.number
        self._was_quiet = False  # the last line that was read
        self._run_bytes = _RUN_BYTES  # to cut up for the next run. What lies past the run's end is cut up in vain
        self._last_of_run = 0  # the number of a line that is known to end one
        self._partials: dict[str, Placed] = {}
        self._spans: list[tuple[int, int, int]] = []  # of lines that were put together: first, last and offset

    def run(self, stops: Stop | None, *, may_wait: bool) -> int | None:
        """With `may_wait`, it stops before a JSON record whose last lines have yet to come."""
        stop = None
        while self.position < self._end:
            has_tried = self._try_passing_over()
            if self.position == self._end or not (taken := self._next_line(may_wait=may_wait)):
                break
            placed, raw, newline = taken
            if stops and stops(raw, placed):
                stop = self.position
                break
            self._take(placed, raw, newline, has_tried=has_tried)
        self.joiner.open_held()
        self.joiner.close_idle(self.number - 1)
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
            self.joiner.feed(Placed(first, last, offset, line._replace(stream=start.stream)))
        self._partials.clear()
        self.joiner.close_all()

    def _next_line(self, *, may_wait: bool) -> tuple[Placed, bytes, int] | None:
        """The line, its bytes and where it ends."""
        block, position, number = self._block, self.position, self.number
        newline = self._end_of_line(position)
        raw = block[position:newline] if position else block[:newline].removeprefix(BOM)
        if len(raw) > MAX_LINE_BYTES:
            raw = raw[:MAX_LINE_BYTES]
            self.overlong.append(number)
        elif opens_json(raw):
            lines, record = spread_record(block, position, self._end)
            if record:
                self._spans.append((number, number + lines - 1, position))
                for _ in range(lines - 1):
                    newline = self._end_of_line(newline + 1)
                return Placed(number, number + lines - 1, position, self._parser.parse_record(record)), raw, newline
            if not lines and may_wait:
                return None
        line = self._parser.parse_piece(raw, self._partials) if self._partials else self._parser.parse(raw)
        return tuple.__new__(Placed, (number, number, position, line)), raw, newline

    def _take(self, placed: Placed, raw: bytes, newline: int, *, has_tried: bool) -> None:
        """Moves past the line, or past a run of errors after it; or stays, if it may be the first of many to pass."""
        joiner, layouts, line, last = self.joiner, self._layouts, placed.line, placed.last
        self._was_quiet = False
        if line.partial or (self._partials and line.stream in self._partials):
            self._take_piece(placed, raw)
        elif joiner.feed(placed):
            if joiner.held and joiner.streak >= STREAK and not self._partials and self._parser.is_plain(raw):
                last, newline = self._take_run(last, newline)
            elif layouts and line.level is None and (record := self._only_record(line)):
                if len(record.waiting) == 1 and record.waits_in_vain(self._lines_after(newline)):
                    joiner.close(line.stream)  # so that the next lines can be passed over
                elif record.is_among_frames(placed):
                    last, newline = self._take_frames(layouts, record, line, raw, newline)
        elif layouts and placed.first == last and not self._partials:
            self._was_quiet = True
            if not has_tried and self.number >= self._next_try:
                self._note_quiet_records(layouts)
                return
            layouts.note(raw)
        self.position, self.number = newline + 1, last + 1

    def _try_passing_over(self) -> bool:
        """Only what cannot continue an open record is passed over: the head of another, or other streams' lines."""
        layouts, held = self._layouts, self.joiner.held
        if not layouts or self._partials or self.number < self._next_try:
            return False
        may_pass = (layouts.are_all_heads and not held.line.stream) if held else self._was_quiet or not self.joiner.open
        if may_pass:
            self._pass_over_quiet(layouts)
        return may_pass

    def _pass_over_quiet(self, layouts: "Layouts") -> None:
        position = self.position
        end = min(self._silent_until(stream, layouts) for stream in self.joiner.open) if self.joiner.open else self._end
        start = layouts.skipper_for(self._block)(self._block, position, end)
        # A JSON wrapper says only at its end that it holds a piece of a line, and the next piece needs that one.
        while layouts.has_wrappers and start > position:
            previous = self._block.rfind(b"\n", 0, start - 1) + 1
            if not self._parser.parse(self._block[previous : min(start - 1, previous + MAX_LINE_BYTES)]).partial:
                break
            start = previous
        self.position, self.number = start, self.number + stringzilla.count(self._block, b"\n", position, start)
        if start > position:
            self.joiner.emit_held()
            self._pause = 0
        elif not self.joiner.held:
            self._pause = min(self._pause + 1, _MAX_PAUSE)
        self._next_try = self.number + self._pause

    def _silent_until(self, stream: str, layouts: "Layouts") -> int:
        """No line before this offset is the stream's."""
        reach = min(self.position + _LOOK_AHEAD_BYTES, self._end)
        places = [self._block.find(word, self.position, reach) for word in words_of(stream)]
        if stream.startswith(deaths.STREAM_MARK):  # a manager names what died in many other lines
            places.append(layouts.short_of_deaths(self._block, self.position, reach))
        return reach if -1 in places else max(places, default=self.position)

    def _end_of_line(self, offset: int) -> int:
        newline = self._block.find(b"\n", offset)
        return newline if newline >= 0 else len(self._block)

    def _note_quiet_records(self, layouts: "Layouts") -> None:
        for record in self.joiner.long[self._noted :]:
            lines = record.last - record.first + 1
            if record.level < self._lowest and record.offset >= 0 and lines == len(record.body.texts):
                *raws, rest = self._block[record.offset : record.offset + LOOK_BACK_BYTES].split(b"\n", lines)
                if len(raws) == lines and rest:
                    layouts.note(b"\n".join(raws), lines)
        self._noted = len(self.joiner.long)

    def _take_run(self, number: int, newline: int) -> tuple[int, int]:
        """The errors have been of one line each, so read on in bulk. Gives the number and end of the last one taken."""
        joiner, layouts = self.joiner, self._layouts
        if number == self._last_of_run:
            return number, newline
        if joiner.is_in_storm():
            reach = max(self._block.rfind(b"\n", newline, newline + self._run_bytes), newline)
            lines = self._block[newline + 1 : reach]
            run, unread = self._parser.parse_run(lines, range(number + 1, number + 1 + _RUN_BYTES))
            end = newline + 1 + len(lines.rsplit(b"\n", unread + 1)[0])
            self._run_bytes = min(_MIN_RUN_BYTES + 2 * (end - newline), _RUN_BYTES)
            self._last_of_run = number + len(run) if unread else 0
        elif layouts and layouts.are_all_heads and (unknown := list(self._unknown_lines(layouts, number, newline))):
            numbers, ends, raws = zip(*unknown, strict=True)
            run, _ = self._parser.parse_run(b"\n".join(raws), numbers)
            end = ends[max(len(run) - 2, 0)]
        else:
            run = Columns.of([])
        if len(run) < 2:
            joiner.streak = -_MAX_PAUSE
            return number, newline
        joiner.emit_run(run[:-1])  # the last may go on, so it is read again
        return run.lines[-2], end

    def _only_record(self, line: Line) -> Record | None:
        """Of the line's stream, if nothing else is open."""
        return self.joiner.open.get(line.stream) if len(self.joiner.open) == 1 and not self._partials else None

    def _take_frames(self, layouts: "Layouts", record: Record, line: Line, raw: bytes, newline: int) -> tuple[int, int]:
        """After a frame, the lines that have been frames before. Gives the number and end of the last one taken."""
        span = range(newline + 1, min(newline + _FRAMES_BYTES, self._end))
        texts, rest = layouts.frames.run_after(line, raw, self._block, span, record.body)
        record.take_frames(texts)
        return record.last, rest - 1 if texts else newline

    def _lines_after(self, newline: int) -> Iterator[Line]:
        """The next few, until one may not be whole on its line."""
        raws = self._block[newline + 1 : min(newline + _PEEK_BYTES, self._end)].split(b"\n")[:-1]
        return map(self._parser.parse, takewhile(lambda raw: not opens_json(raw), raws))

    def _unknown_lines(self, layouts: "Layouts", number: int, newline: int) -> Iterator[tuple[int, int, bytes]]:
        """The next few after this line that are not passed over, each with its number and its end."""
        block, most = self._block, min(_RUN_GROWTH * self.joiner.streak, _RUN_LINES)
        for start in islice(layouts.unknown_in(block, newline + 1, self._end), most):
            number += stringzilla.count(block, b"\n", newline, start)
            if (newline := block.find(b"\n", start, start + _RUN_BYTES)) < 0:
                return
            yield number, newline, block[start:newline]

    def _take_piece(self, placed: Placed, raw: bytes) -> None:
        number, line = placed.last, placed.line
        first, _, offset, start = self._partials.pop(line.stream, Placed(number, number, placed.offset, Line("")))
        if line.partial:
            text = start.text + line.text if len(start.text) < MAX_LINE_BYTES else start.text
            self._partials[line.stream] = Placed(first, number, offset, line._replace(text=text))
        else:
            self._spans.append((first, number, offset))
            self.joiner.feed(Placed(first, number, offset, self._parser.parse_joined(start.text, line, raw)))
