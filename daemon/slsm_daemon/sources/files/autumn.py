"""Where a log's stamps go back because daylight saving ends. An hour comes twice, and only their order tells which."""

import time
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator
from datetime import datetime, timezone, tzinfo
from itertools import islice, pairwise

from slsm_daemon.sources.files.encodings import Encoding
from slsm_daemon.sources.files.open_log import OpenLog
from slsm_reflect.compiling import built_in
from slsm_reflect.logs.reader import Reader
from slsm_reflect.logs.stamps import Dating
from slsm_reflect.tuples import NamedTuple

_HOUR, _WEEK = 3600, 7 * 86400
_MAX_SECONDS = 520 * _WEEK
_DISORDER_SECONDS = 300  # a request is often stamped when it begins, and logged when it ends
_STEADY_SECONDS = 60  # lines within this time have not gone round the hour
_PROBE_BYTES, _LINES_TRIED, _MAX_PROBES = 16 << 10, 20, 2000
_LINE_WITH_CLOCK = built_in(rb"\d\d[:.]\d\d|\d{6}")

Read = Callable[[int, int], bytes]  # from an offset, so many bytes


class Change(NamedTuple):
    """Of a zone's clocks."""

    at: float
    back: float  # seconds


class _Probe(NamedTuple):
    start: int
    end: int
    time: float


def has_autumn(zone: tzinfo | None) -> bool:
    return not isinstance(zone, timezone) if zone else bool(time.daylight)


def changes_near(zone: tzinfo | None, first: float, last: float) -> Iterator[Change]:
    """Those that set the clocks back, within an hour of this time."""

    def offset(moment: int) -> float:
        ahead = datetime.fromtimestamp(moment, zone).utcoffset()
        return time.localtime(moment).tm_gmtoff if ahead is None else ahead.total_seconds()

    if not (has_autumn(zone) and 2 * _HOUR < first <= last < 1e11):
        return
    start, end = int(max(first, last - _MAX_SECONDS)) - _HOUR, int(last) + _HOUR + 1
    for early, late in pairwise([*range(start, end, _WEEK), end]):
        if (back := offset(early) - (after := offset(late))) > 0:
            yield Change(early + bisect_left(range(early, late), True, key=lambda at: offset(at) == after), back)


class TimedText(NamedTuple):
    """Whole lines, of which only a few are read."""

    read: Read
    length: int
    encoding: Encoding
    reader: Reader
    now: float
    dating: Dating

    @classmethod
    def of(cls, text: bytes, encoding: Encoding, reader: Reader, now: float, dating: Dating) -> "TimedText":
        return cls(lambda start, size: text[start : start + size], len(text), encoding, reader, now, dating)

    def changes(self) -> list[Change]:
        ends = [probe.time for probe in self._ends()]
        return list(changes_near(self.dating.zone, min(ends), max(ends))) if ends else []

    def turn_of(self, change: Change) -> int | None:
        """Where the first line of the second pass starts. It halves each stretch of lines that could hide it."""
        text, hour = self._replace(dating=self.dating._replace(set_back=0)), change.at - change.back
        waiting = list(pairwise(text._ends()))
        for _ in range(_MAX_PROBES):
            if not waiting:
                break
            early, late = waiting.pop()
            middle = (early.end + late.start) // 2 // self.encoding.width * self.encoding.width
            probe = text._first(middle, late.start, is_line=False) or text._first(early.end, late.start, is_line=True)
            times = [each.time for each in (early, probe, late) if each]
            if not probe and hour <= late.time < early.time - _DISORDER_SECONDS and early.time < change.at:
                return late.start
            if probe and max(times) - min(times) > _STEADY_SECONDS and max(times) >= hour and min(times) < change.at:
                waiting += [(probe, late), (early, probe)]
        return None

    def _ends(self) -> list[_Probe]:
        start = max(self.length - _PROBE_BYTES, 0) // self.encoding.width * self.encoding.width
        last = self._timed(list(self._lines(start, self.length, is_line=not start))[::-1])
        return [probe for probe in (self._first(0, self.length, is_line=True), last) if probe]

    def _first(self, start: int, end: int, *, is_line: bool) -> _Probe | None:
        return self._timed(self._lines(start, end, is_line=is_line))

    def _lines(self, start: int, end: int, *, is_line: bool) -> Iterator[tuple[int, bytes]]:
        """Unless a line starts there, they begin with the next."""
        block = self.read(start, max(min(_PROBE_BYTES, end - start), 0))
        place = 0 if is_line else self.encoding.first_line(block)
        while length := self.encoding.first_line(block[place:]):
            yield start + place, block[place : place + length]
            place += length

    def _timed(self, lines: Iterable[tuple[int, bytes]]) -> _Probe | None:
        raws = ((start, line, self.encoding.to_utf_8(line).rstrip(b"\n")) for start, line in lines)
        for start, line, raw in islice((each for each in raws if _LINE_WITH_CLOCK.search(each[2])), _LINES_TRIED):
            if stated := self.reader.time_of(raw, self.now, self.dating):
                return _Probe(start, start + len(line), stated)
        return None


class Passes:
    """For one file, which is read a block at a time."""

    def __init__(self, log: OpenLog) -> None:
        self._log = log
        self._turns: dict[Change, int] = {}

    def of_block(self, block: TimedText, offset: int, back: int) -> tuple[Dating, int | None]:
        """How to date the text from `offset` on, and for how many bytes. The block starts `back` bytes earlier."""
        changes = block.changes()
        for change in changes:
            if not self._log.packed:  # only it can be searched as a whole, and it may have been rewritten
                self._note(change, block._replace(read=self._log.read, length=self._log.length()), 0)
            elif change not in self._turns:
                self._note(change, block, offset - back)
        if not (turns := {change: self._turns[change] for change in changes if change in self._turns}):
            return block.dating, None
        set_back = max((change.at for change, turn in turns.items() if turn <= offset), default=0)
        ahead = [turn - offset for turn in turns.values() if offset < turn < offset - back + block.length]
        return block.dating._replace(set_back=set_back), min(ahead, default=None)

    def _note(self, change: Change, text: TimedText, start: int) -> None:
        if (turn := text.turn_of(change)) is None:
            self._turns.pop(change, None)
        else:
            self._turns[change] = start + turn
