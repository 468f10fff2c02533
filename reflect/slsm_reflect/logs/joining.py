"""Joining lines into events, stream by stream."""

from slsm_reflect.compiling import lazy
from slsm_reflect.events import Event, Level
from slsm_reflect.logs.lines import Line
from slsm_reflect.logs.records import Fate, Placed, Record
from slsm_reflect.logs.verdicts import judge

_MAX_LINES_BETWEEN = 50  # of other streams, before a record that has not grown is complete
_MAY_CARRY_STACK = lazy(r"\b(?:[Ff]ailed(?![=:]\ ?\d)|[Rr]etrying)\b")


class Joiner:
    def __init__(self, lowest: Level, now: float) -> None:
        self.events: list[Event] = []
        self.open: dict[str, Record] = {}
        self.long: list[Record] = []  # closed, and of more than one line
        self._lowest, self._now = lowest, now
        self._time: float | None = None  # the latest that a line stated; a crash states none

    def feed(self, placed: Placed) -> None:
        line = placed[3]
        if self.open:
            if len(self.open) > 1 or line.stream not in self.open:
                self._close_idle(placed[1])
            while record := self.open.get(line.stream):
                fate = record.fate_of(line)
                if fate is Fate.JOIN:
                    return record.join(placed)
                if fate is Fate.WAIT:
                    record.waiting += (placed,)
                    return None
                self._time = self._time or line.time
                self._close(line.stream)
        self._time = line.time or self._time
        level = line.level or (line.text.strip() and (line.fallback or judge(line.text)))
        if not level:
            return None
        if level >= Level.WARNING or _may_go_on(line.text):
            self.open[line.stream] = Record(placed, level, self._time)
        elif level >= self._lowest and (message := line.text.strip()):
            self.events.append(Event(placed[0], placed[1], self._time or self._now, level, message))
        return None

    def emit_alone(self, placed: Placed) -> None:
        """For a line that starts afresh, and that the next does not continue."""
        first, last, _, line = placed
        self._time = line.time or self._time
        if line.level and line.level >= self._lowest:
            fields = (first, last, self._time or self._now, line.level, line.text.strip(), "", False)
            self.events.append(tuple.__new__(Event, fields))  # twice as fast as Event(...)

    def emit_run(self, run: list[Event]) -> None:
        """As `emit_alone`, for lines that follow one another."""
        lowest = self._lowest
        self.events += [event for event in run if event.level >= lowest]

    def end_before(self, line: Line) -> None:
        """Close the one open record, if this line, which starts afresh, ends it."""
        if (record := self.open.get("")) and len(self.open) == 1 and record.fate_of(line) is Fate.END:
            self._time = self._time or line.time
            self._close("")

    def close_all(self) -> None:
        while self.open:
            self._close(next(iter(self.open)))

    def _close_idle(self, number: int) -> None:
        while idle := [stream for stream, record in self.open.items() if number - record.last > _MAX_LINES_BETWEEN]:
            self._close(idle[0])

    def _close(self, stream: str) -> None:
        record = self.open.pop(stream)
        if record.last > record.first:
            self.long.append(record)
        if record.level >= self._lowest and (message := "\n".join(record.texts).strip()):
            time = record.time or self._time or self._now
            self.events.append(Event(record.first, record.last, time, record.level, message))
        for placed in record.waiting:
            self.feed(placed)


def _may_go_on(text: str) -> bool:
    """A stack after an INFO line is a crash, unless that line speaks of a failure."""
    if "ailed" in text or "etrying" in text:
        return bool(_MAY_CARRY_STACK.search(text))
    return not text or text.endswith("PRIVATE KEY-----")
