"""Joining lines into events, stream by stream.

A line below the level that is asked for opens nothing and changes nothing. So it makes no difference whether such lines
are fed or passed over: where one matters to a later line, the joiner looks back for it.
"""

from bisect import bisect_left
from collections import deque
from collections.abc import Sequence
from operator import attrgetter

from slsm_reflect.columns import Columns, in_turn
from slsm_reflect.events import Event, Level
from slsm_reflect.logs.lines import Line, Placed
from slsm_reflect.logs.neighbours import Neighbours
from slsm_reflect.logs.records import Record
from slsm_reflect.logs.verdicts import announces_error
from slsm_reflect.runtimes import javascript, stacks

STREAK = 4  # of errors of one line, after which more are expected

_LINE = attrgetter("line")
_MAX_LINES_BETWEEN = 50  # of other streams, before a record that has not grown is complete


class Joiner:
    def __init__(self, lowest: Level, now: float, neighbours: Neighbours) -> None:
        self.open: dict[str, Record] = {}
        self.long: list[Record] = []  # closed, and of more than one line
        self.streak = 0  # of events of one line
        self.held: Placed | None = None  # most events are one line, and need no record if the next starts afresh
        self.lowest, self._now, self._neighbours = lowest, now, neighbours
        self._time: float | None = None  # of the latest event; a crash states none
        self._events: list[Event] = []  # since the latest run, in the order in which they ended
        self._earlier: list[Sequence[Event]] = []
        self._of_streak: deque[int] = deque(maxlen=STREAK)  # the numbers of its last lines
        self._settled: dict[str, int] = {}  # the last line of each stream's last record

    def feed(self, placed: Placed) -> bool:
        """Returns whether the line mattered: it was loud, or a record took it."""
        line = placed.line
        if self.held:
            if line.starts_afresh and line.stream == self.held.line.stream:
                self.emit_held()
            self.open_held()
        if self.open and self._continues(placed):
            return True
        level = line.verdict()
        if not level or level < self.lowest:
            return False
        if line.starts_afresh and line.time and not self.open:
            self.held, self._time = placed, line.time
        else:
            self._start(placed, level)
        return True

    def emit_run(self, run: Columns) -> None:
        """For lines of any level that follow the held one. Each starts afresh, and so does the next."""
        self.emit_held()
        lowest, loud = self.lowest, run
        if any(like.level < lowest for like in run.distinct):
            loud = run.at([at for at, like in enumerate(run.likenesses) if like.level >= lowest])
        self.streak = self.streak + len(loud) if len(loud) * 2 > len(run) else 0  # or quiet lines are to be learned
        if loud:
            self._earlier += sorted(self._events, key=_LINE), loud
            self._events, self._time, self._settled[""] = [], loud.times[-1], loud.lines[-1]
            self._of_streak.extend(loud.lines[-STREAK:])

    def is_in_storm(self) -> bool:
        """Whether nothing has come between the held line and the streak before it."""
        return bool(self.held and self.held.first - self._of_streak[0] == STREAK)

    def events_before(self, number: int) -> Sequence[Event]:
        """In order. A run is never cut, since no record was open while it was read."""
        events = sorted(self._events, key=_LINE)
        del events[bisect_left(events, number, key=_LINE) :]
        return in_turn([*self._earlier, events]) if self._earlier else events

    def open_held(self) -> None:
        if held := self.held:
            self.open[held.line.stream], self.held = Record(held, held.line.level or self.lowest, self._time), None

    def close_idle(self, number: int) -> None:
        while idle := [name for name, record in self.open.items() if number - record.last > _MAX_LINES_BETWEEN]:
            self.close(idle[0])

    def close_all(self) -> None:
        while self.open or self.held:
            self.open_held()
            self.close(next(iter(self.open)))

    def _start(self, placed: Placed, level: Level) -> None:
        line = placed.line
        before = self._lines_before(placed) if line.level is None or line.time is None else []
        if line.level is None and before and _is_source_of_crash(before[0].line, line):
            return
        if line.level is None and (owner := self._quiet_owner(before, line.stream)) and owner.take(placed):
            self.open[line.stream] = owner
            return
        self._time = line.time or self._time_near(placed, before)
        if line.records:
            self._events += [self._event(placed, each) for each in line.records if (each.verdict() or 0) >= self.lowest]
        elif line.level or level >= Level.WARNING or line.text.endswith("PRIVATE KEY-----"):
            self.open[line.stream] = Record(placed, level, self._time)
        else:
            self._events.append(self._event(placed, line))

    def _time_near(self, placed: Placed, before: list[Placed]) -> float | None:
        close = next(filter(None, (each.line.time for each in before)), None)
        if earlier := close or self._neighbours.time_before(placed.offset):
            return earlier
        return self._time or self._neighbours.time_after(placed.offset)

    def emit_held(self) -> None:
        if held := self.held:
            self._events.append(self._event(held, held.line))
            self.held, self._settled[held.line.stream] = None, held.last
            self._lengthen_streak(held.first)

    def _lengthen_streak(self, number: int) -> None:
        self._of_streak.append(number)
        self.streak += 1

    def _event(self, placed: Placed, line: Line) -> Event:
        time, level = line.time or self._time or self._now, line.verdict()
        return tuple.__new__(
            Event, (placed.first, placed.last, time, level, line.text.strip(), line.service, line.ends_program)
        )

    def _continues(self, placed: Placed) -> bool:
        number, line = placed.last, placed.line
        record = self.open.get(line.stream)
        if len(self.open) > 1 or not record or number - record.last > _MAX_LINES_BETWEEN:
            self.close_idle(number)
        while record := self.open.get(line.stream):
            if record.take(placed):
                return True
            record.time = record.time or line.time
            self.close(line.stream)
        return False

    def _lines_before(self, placed: Placed) -> list[Placed]:
        """Back to the last line of its stream that started a record, nearest first."""
        line = placed.line
        before, settled = [], self._settled.get(line.stream)
        for earlier in self._neighbours.lines_before(placed.first, placed.offset, line.stream if line.time else ""):
            if earlier.last == settled:
                break
            before.append(earlier)
            if earlier.line.level is not None and earlier.line.stream == line.stream:
                break
        return before

    def _quiet_owner(self, before: list[Placed], stream: str) -> Record | None:
        """The record, too quiet to have been opened, that those lines have not ended."""
        own = [placed for placed in reversed(before) if placed.line.stream == stream and not placed.line.partial]
        if not own:
            return None
        if own[0].line.level is None:  # with no header to go by, only a warning just before can have a trace
            own = own[-1:]
        head = own[0].line
        level = head.verdict()
        if not level or level >= self.lowest or (head.level is None and level < Level.WARNING):
            return None
        record = Record(own[0], level, None)
        return record if all(map(record.take, own[1:])) else None

    def close(self, stream: str) -> None:
        record = self.open.pop(stream)
        self._settled[stream] = record.last
        if record.last > record.first:
            self.long.append(record)
            self.streak = min(self.streak, 0)
        elif record.level >= self.lowest:
            self._lengthen_streak(record.first)
        if record.level >= self.lowest and (message := "\n".join(record.body.texts).strip()):
            time, service = record.time or self._now, record.head.service
            ends_program = record.level >= Level.ERROR and record.ends_program(message)
            first = min(record.first + _lead_in(record.body.texts), record.last)
            self._events.append(Event(first, record.last, time, record.level, message, service, ends_program))
        for placed in record.waiting:
            self.feed(placed)
            self.open_held()


def _lead_in(texts: list[str]) -> int:
    """How many lines only announce the exception, as Rails's status line does. The error is where it is named."""
    if len(texts) < 2 or texts[1].strip() or not stacks.LEAD_IN.match(texts[0]):
        return 0
    return next((index for index, text in enumerate(texts) if index and text.strip()), 0)


def _is_source_of_crash(previous: Line, line: Line) -> bool:
    """Node.js prints the place and the source of a throw before the exception itself."""
    return bool(javascript.CRASH_SITE.match(previous.text)) and not announces_error(line.text)
