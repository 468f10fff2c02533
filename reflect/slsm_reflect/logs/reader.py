"""From a block of log bytes to its events."""

from slsm_reflect.compiling import linear
from slsm_reflect.events import Event, Level, Reading
from slsm_reflect.limits import MAX_HELD_BYTES, MAX_LINE_BYTES
from slsm_reflect.logs.joining import Joiner
from slsm_reflect.logs.lines import Line, LineParser
from slsm_reflect.logs.records import Placed
from slsm_reflect.logs.skipping import Skipper
from slsm_reflect.rules import Rules

_ERROR = Level.ERROR
_BOM = b"\xef\xbb\xbf"
_STORM_STREAK, _RUN_BYTES = 4, 1 << 14
_MIN_SKIPPED_BYTES = 1 << 14  # in less than this, reading every line is quicker than preparing to skip


class Reader:
    """Keeps nothing between blocks but caches: what a block leaves unconsumed starts the next one."""

    def __init__(self, rules: Rules, lowest: Level) -> None:
        self.lowest = lowest
        self._ignored = [linear(pattern) for pattern in rules.ignore]
        self._parser = LineParser(rules.formats, now=0)
        self._may_skip = lowest >= Level.WARNING and not rules.formats  # a user's format may spell a level anyhow

    def read(self, block: bytes, *, first_line: int, now: float, final: bool) -> Reading:
        """With `final`, no more text is expected, so the last record is complete as it stands."""
        self._parser.set_clock(now)
        if final and block and not block.endswith(b"\n"):
            return self.read(block + b"\n", first_line=first_line, now=now, final=True)._replace(consumed=len(block))
        end = block.rfind(b"\n") + 1
        scan = _Scan(self._parser, Joiner(self.lowest, now), first_line)
        scan.run(block, end, Skipper(self.lowest, block, end) if self._may_skip and end > _MIN_SKIPPED_BYTES else None)
        cut, cut_line = scan.first_unsettled(end)
        if final or (cut == 0 and len(block) >= MAX_HELD_BYTES):
            scan.finish()
            cut, cut_line = end, scan.number
        events = scan.joiner.events
        events.sort()
        while events and events[-1].line >= cut_line:
            events.pop()
        unfinished = bool(scan.partials) or any(record.is_unfinished() for record in scan.joiner.open.values())
        shortened = scan.overlong + [record.first for record in scan.joiner.long if record.dropped]
        kept = [event for event in events if not self._is_ignored(event)] if self._ignored else events
        return Reading(kept, cut, cut_line - first_line, unfinished, sum(line < cut_line for line in shortened))

    def _is_ignored(self, event: Event) -> bool:
        message = event.message.encode(errors="replace").decode()
        return any(regex.search(message) for regex in self._ignored)


class _Scan:
    """One pass over the complete lines of a block."""

    def __init__(self, parser: LineParser, joiner: Joiner, first_line: int) -> None:
        self.parser, self.joiner = parser, joiner
        self.number = first_line  # of the next line
        self.partials: dict[str, Placed] = {}
        self.overlong: list[int] = []
        self._rejoined: list[tuple[int, int, int]] = []

    def run(self, block: bytes, end: int, skipper: Skipper | None) -> None:
        """Most events are one line. Such a line is `held`, and is spared the joiner if the next starts afresh."""
        parse, feed, is_open, partials = self.parser.parse, self.joiner.feed, self.joiner.open, self.partials
        position, number, emit = 0, self.number, self.joiner.emit_alone
        held: Placed | None = None
        streak = 0  # of errors on lines that follow one another
        while position < end:
            skipped = 0
            if skipper and position and not is_open and not partials:
                start = skipper.past_quiet(position) if held else skipper.next_of_interest(position)
                if start > position:
                    skipped = start - position - len(block[position:start].replace(b"\n", b""))  # faster than count
                    position, number = start, number + skipped
            newline = block.index(b"\n", position)
            raw = block[position:newline] if position else block[:newline].removeprefix(_BOM)
            if newline - position > MAX_LINE_BYTES:
                raw = raw[:MAX_LINE_BYTES]
                self.overlong.append(number)
            line = parse(raw)
            streak = streak + 1 if not skipped and line.level is _ERROR else 0
            if held:
                (emit if skipped or line.starts_afresh else feed)(held)
            if is_open and line.starts_afresh:
                self.joiner.end_before(line)
            if not line.starts_afresh or is_open or partials:
                self._take(block, (number, number, position, line), raw, after_gap=bool(skipped))
                held = None
            elif held and streak >= _STORM_STREAK:
                held, newline = self._take_storm(block, (number, number, position, line), newline)
                number = held[0]
            else:
                held = (number, number, position, line)
            position = newline + 1
            number += 1
        if held:
            feed(held)
        self.number = number

    def _take_storm(self, block: bytes, placed: Placed, newline: int) -> tuple[Placed, int]:
        """Errors come one upon another, so read on in bulk. Returns the last line taken, to be held, and its end."""
        lines = block[newline : block.rfind(b"\n", newline, newline + _RUN_BYTES)]
        run, unread = self.parser.parse_run(lines[1:], placed[0] + 1)
        if not run:
            return placed, newline
        self.joiner.emit_alone(placed)
        self.joiner.emit_run(run[:-1])
        before, last, *_ = lines.rsplit(b"\n", unread + 1)
        number, start = run[-1].line, newline + len(before) + 1
        return (number, number, start, self.parser.parse(last)), start + len(last)

    def _take(self, block: bytes, placed: Placed, raw: bytes, *, after_gap: bool) -> None:
        number, _, position, line = placed
        if after_gap and not (line.level and line.time):
            self._take_previous(block, position, number)
        if line.partial or line.stream in self.partials:
            self._take_piece(number, position, line, raw)
        else:
            self.joiner.feed(placed)

    def _take_previous(self, block: bytes, position: int, number: int) -> None:
        """A line with no header of its own happened when the line before it did, and may belong to it."""
        start = block.rfind(b"\n", 0, position - 1) + 1
        line = self.parser.parse(block[start : min(position - 1, start + MAX_LINE_BYTES)])
        self.joiner.feed((number - 1, number - 1, start, line))

    def _take_piece(self, number: int, offset: int, line: Line, raw: bytes) -> None:
        first, _, offset, start = self.partials.pop(line.stream, (number, number, offset, line._replace(text="")))
        if line.partial:
            text = start.text + line.text if len(start.text) < MAX_LINE_BYTES else start.text
            self.partials[line.stream] = (first, number, offset, line._replace(text=text))
        else:
            self._rejoined.append((first, number, offset))
            self.joiner.feed((first, number, offset, self.parser.parse_joined(start.text, line, raw)))

    def first_unsettled(self, end: int) -> tuple[int, int]:
        """The offset and number of the first line that has to be read again when there is more."""
        starts = [(record.offset, record.first) for record in self.joiner.open.values()]
        starts += [(offset, first) for first, _, offset, _ in self.partials.values()]
        cut, cut_line = min(starts, default=(end, self.number))
        # Where streams interleave, a closed record may reach past that line, and must not be read by halves.
        spans = self._rejoined + [(record.first, record.last, record.offset) for record in self.joiner.long]
        for first, last, offset in sorted(spans, reverse=True) if starts else ():
            if first < cut_line <= last:
                cut, cut_line = offset, first
        return cut, cut_line

    def finish(self) -> None:
        for first, last, offset, start in self.partials.values():
            line = self.parser.parse(start.text.encode(errors="replace"))
            self.joiner.feed((first, last, offset, line._replace(stream=start.stream)))
        self.partials.clear()
        self.joiner.close_all()


def without_header(message: str, rules: Rules) -> str:
    """A message that was stored before the user described its format, as it would be read now."""
    first, newline, rest = message.partition("\n")
    match = next(filter(None, (linear(pattern).match(first) for pattern in rules.formats)), None)
    return ((match and match["message"]) or first) + newline + rest
