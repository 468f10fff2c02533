"""When a problem occurs far more often than it usually does. The rest of its errors are background."""

import math
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import accumulate, pairwise
from typing import Self

from slsm_reflect.tuples import NamedTuple

MINUTE = 60
SHORTEST_GAP = 5.0  # seconds; errors that are closer than this always belong together
SIZEABLE = 5  # events

_LONGEST_GAP = 120.0
_PAUSE_IN_PACES = 8  # a burst is over after this many of its own average gaps
_TIMES_USUAL = 3
_TIMES_USUAL_AT_A_PEAK = 10  # traffic alone can raise a chronic error this far
_FEW = 2  # events in a minute; more may be a flare, and so say nothing about what is usual
_OTHER_OCCASIONS = 3
_SAME_ONSET = 1.0  # seconds
_SHORTEST_WATCH = 5 * MINUTE  # a log that is shorter is taken to have been calm before
_LONG_ENOUGH_TO_BE_USUAL = 6 * 3600

Period = tuple[float, float]


class Span(NamedTuple):
    """Events of one problem in one service, with no long pause between them."""

    first: float
    last: float
    problem: str
    service: str
    events: int


class Burst(NamedTuple):
    first: float
    last: float
    problem: str
    events: int
    spans: tuple[Span, ...]
    chance: float = 0  # of so many events at the problem's usual rate
    is_swell: bool = False  # a chronic error is up, but by no more than a busy hour may explain

    @classmethod
    def of(cls, spans: Sequence[Span]) -> Self:
        last, events = max(span.last for span in spans), sum(span.events for span in spans)
        return cls(spans[0].first, last, spans[0].problem, events, tuple(spans))

    @property
    def pace(self) -> float:
        """Seconds from one event to the next."""
        return (self.last - self.first) / max(self.events - 1, 1)

    @property
    def services(self) -> set[str]:
        return {span.service for span in self.spans}


class Periods:
    """Stretches of time, each given by its first and last moment. They may overlap."""

    def __init__(self, periods: Iterable[Period], slack: float = 0) -> None:
        ordered = sorted(periods)
        self._starts = [first - slack for first, _ in ordered]
        self._ends = [-math.inf, *accumulate((last + slack for _, last in ordered), max)]

    def hold(self, time: float) -> bool:
        return time <= self._ends[bisect_right(self._starts, time)]


def flares_in(spans: Iterable[Span], watched: Period | None = None) -> list[Burst]:
    """The bursts that are well above their problem's usual rate, oldest first.

    `watched` is the time in which the logs held routine lines too, and so were seen to be calm.
    """
    ordered = sorted(spans)
    if not ordered:
        return []
    by_problem = defaultdict(list)
    for span in ordered:
        by_problem[span.problem].append(span)
    bursts = {problem: list(_bursts(own)) for problem, own in by_problem.items()}
    sizeable = sorted(burst for own in bursts.values() for burst in own if burst.events >= SIZEABLE)
    everything = _History(ordered, sizeable, watched)
    of_stack: dict[str, _History] = {}
    for stack in _stacks(sizeable):
        within = [burst for burst in sizeable if burst.spans[0].service in stack]
        of_stack |= dict.fromkeys(stack, _History([span for span in ordered if span.service in stack], within, watched))
    flares = list[Burst]()
    for problem, own in bursts.items():
        history, *others = {of_stack.get(span.service, everything) for span in by_problem[problem]}
        flares += (everything if others else history).flares_among(own)
    return sorted(flares)


def _stacks(sizeable: Sequence[Burst]) -> set[frozenset[str]]:
    """Services that flare up together are a stack. Another application's errors say nothing of its usual rates."""
    stack_of: dict[str, frozenset[str]] = {}
    for earlier, later in pairwise(sizeable):
        if later.first - earlier.first <= SHORTEST_GAP:
            services = earlier.services | later.services
            stack = frozenset(services).union(*(stack_of.get(service, ()) for service in services))
            stack_of |= dict.fromkeys(stack, stack)
    return set(stack_of.values())


def _bursts(spans: Sequence[Span]) -> Iterator[Burst]:
    """A stray error that comes before a burst is no part of it, any more than one that comes after."""
    for forwards in _runs(spans):
        mirrored = sorted(span._replace(first=-span.last, last=-span.first) for span in forwards)
        if len(forwards) < 2 or len(pieces := list(_runs(mirrored))) < 2:
            yield Burst.of(forwards)
            continue
        for piece in reversed(pieces):
            yield Burst.of(sorted(span._replace(first=-span.last, last=-span.first) for span in piece))


def _runs(spans: Sequence[Span]) -> Iterator[Sequence[Span]]:
    start, last, events = 0, spans[0].last, 0
    for index, span in enumerate(spans):
        pace = (last - spans[start].first) / events if events >= SIZEABLE else math.inf
        if span.first - last > min(max(pace * _PAUSE_IN_PACES, SHORTEST_GAP), _LONGEST_GAP):
            yield spans[start:index]
            start, events = index, 0
        last, events = max(last, span.last), events + span.events
    yield spans[start:]


class _History:
    """Rates are measured over the minutes that had any error too, since a quiet log may just mean no traffic."""

    def __init__(self, spans: Sequence[Span], sizeable: Sequence[Burst], watched: Period | None) -> None:
        self._first, self._last = spans[0].first, max(span.last for span in spans)
        if watched:
            self._first, self._last = min(self._first, watched[0]), max(self._last, watched[1])
        self._minutes = [spans[0].first]  # when each busy minute starts
        for span in spans:
            if span.first >= self._minutes[-1] + MINUTE:
                self._minutes.append(span.first)
        self._sizeable, self._is_watched = sizeable, bool(watched)

    def flares_among(self, bursts: Sequence[Burst]) -> Iterator[Burst]:
        counts = self._by_minute(span for burst in bursts for span in burst.spans)
        cap = self._most_that_is_usual(bursts[0].problem, counts)

        @cache
        def capped(most: float) -> float:
            return sum(min(count, most) for count in counts.values())

        def elsewhere(own: Counter[int], most: float) -> float:
            return capped(most) - sum(min(counts[minute], most) for minute in own)

        flares, calm = [], 0
        for burst in bursts:
            own = self._by_minute(burst.spans)
            usual = elsewhere(own, cap) / max(len(self._minutes) - len(own), 1)
            other_minutes = (self._last - self._first - (burst.last - burst.first)) / MINUTE
            # An error may always come in clumps. But a few great outages do not make a small one usual.
            usual = max(usual, elsewhere(own, 1 << burst.events.bit_length()) / max(other_minutes, 1))
            if not self._is_the_usual_state(burst) and (flare := _flare(burst, usual)):
                flares.append(flare._replace(chance=max(flare.chance, self._chance_of_crowding(burst))))
                continue
            calm += len(burst.spans)
            if len(own) > 2:
                yield from _peaks(burst, max(sorted(own.values())[len(own) // 2], _FEW))
        yield from (flare._replace(is_swell=flare.is_swell and calm >= SIZEABLE) for flare in flares)

    def _by_minute(self, spans: Iterable[Span]) -> Counter[int]:
        counts: Counter[int] = Counter()
        for span in spans:
            counts[self._minute_of(span.first)] += span.events
        return counts

    def _minute_of(self, time: float) -> int:
        return bisect_right(self._minutes, time)

    def _chance_of_crowding(self, burst: Burst) -> float:
        """That all its events fall into so small a share of the time. Early on, nothing else shows a chronic error."""
        share = (burst.last - burst.first + 2 * burst.pace) / max(self._last - self._first, _SHORTEST_WATCH)
        return float(min(share, 1) ** (burst.events - 1)) if self._is_watched and burst.events > 1 else 0

    def _most_that_is_usual(self, problem: str, counts: Counter[int]) -> float:
        """An outage that keeps coming back is frequent too. What is chronic goes on whatever else happens."""
        absent, quarter = len(self._minutes) - len(counts), len(self._minutes) // 4
        if absent > quarter:
            return _FEW
        occasions: dict[str, set[int]] = defaultdict(set)
        # What starts with an outage is not going on regardless of it, as the 502s of every outage show.
        onsets = Periods(((own.first, own.first) for own in self._sizeable if own.problem == problem), _SAME_ONSET)
        for burst in self._sizeable:
            if not onsets.hold(burst.first):
                occasions[burst.problem].add(self._minute_of(burst.first))
        separate, taken = 0, set[int]()
        for minutes in sorted(occasions.values(), key=len):
            if taken.isdisjoint(minutes) and not minutes.isdisjoint(counts):
                separate, taken = separate + 1, taken | minutes
        return _FEW + 2 * sorted(counts.values())[quarter - absent] if separate >= _OTHER_OCCASIONS else _FEW

    def _is_the_usual_state(self, burst: Burst) -> bool:
        """It has been going on for about as long as anything is known, which one long outage has too."""
        length = burst.last - burst.first
        if length < max(0.8 * (self._last - self._first), 2 * MINUTE):
            return False
        if self._is_watched:
            return length > _LONG_ENOUGH_TO_BE_USUAL or self._chance_of_crowding(burst) > 0.01
        return length > _LONG_ENOUGH_TO_BE_USUAL or any(
            other.first > burst.first + MINUTE and other.problem != burst.problem for other in self._sizeable
        )


def _peaks(burst: Burst, usual: float) -> Iterator[Burst]:
    if hot := [span for span in burst.spans if span.events >= _TIMES_USUAL * usual]:
        yield from filter(None, (_flare(peak, usual) for peak in _bursts(hot)))


def _flare(burst: Burst, usual: float) -> Burst | None:
    expected = usual * max((burst.last - burst.first) / MINUTE, 1)
    if burst.events < _TIMES_USUAL * expected:
        return None
    # Nearly all of a Poisson tail is its first term, this far out.
    chance = math.exp(burst.events * math.log(expected) - expected - math.lgamma(burst.events + 1)) if expected else 0
    return burst._replace(chance=chance, is_swell=burst.events < _TIMES_USUAL_AT_A_PEAK * expected)
