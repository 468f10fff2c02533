"""When a problem occurs far more often than it usually does. The rest of its errors are background."""

import math
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, pairwise
from statistics import median
from typing import NamedTuple, Self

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
_LONG_ENOUGH_TO_BE_USUAL = 6 * 3600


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


class Periods:
    """Stretches of time, each given by its first and last moment. They may overlap."""

    def __init__(self, periods: Iterable[tuple[float, float]], slack: float = 0) -> None:
        ordered = sorted(periods)
        self._starts = [first - slack for first, _ in ordered]
        self._ends = [-math.inf, *accumulate((last + slack for _, last in ordered), max)]

    def hold(self, time: float) -> bool:
        return time <= self._ends[bisect_right(self._starts, time)]


def flares_in(spans: Iterable[Span]) -> list[Burst]:
    """The bursts that are well above their problem's usual rate, oldest first."""
    ordered = sorted(spans)
    if not ordered:
        return []
    by_problem = defaultdict(list)
    for span in ordered:
        by_problem[span.problem].append(span)
    bursts = {problem: list(_bursts(own)) for problem, own in by_problem.items()}
    sizeable = sorted(burst for own in bursts.values() for burst in own if burst.events >= SIZEABLE)
    everything, of_stack = _History(ordered, sizeable), _histories_of_stacks(ordered, sizeable)
    flares = list[Burst]()
    for problem, own in bursts.items():
        history, *others = {of_stack.get(span.service, everything) for span in by_problem[problem]}
        flares += (everything if others else history).flares_among(own)
    return sorted(flares)


def _histories_of_stacks(spans: Sequence[Span], sizeable: Sequence[Burst]) -> dict[str, "_History"]:
    """Services that flare up together are a stack. Another application's errors say nothing of its usual rates."""
    stack_of: dict[str, frozenset[str]] = {}
    for earlier, later in pairwise(sizeable):
        if later.first - earlier.first <= SHORTEST_GAP:
            services = {span.service for span in earlier.spans + later.spans}
            stack = frozenset(services).union(*(stack_of.get(service, ()) for service in services))
            stack_of |= dict.fromkeys(stack, stack)
    histories = {
        stack: _History(
            [span for span in spans if span.service in stack],
            [burst for burst in sizeable if burst.spans[0].service in stack],
        )
        for stack in set(stack_of.values())
    }
    return {service: histories[stack] for service, stack in stack_of.items()}


def _bursts(spans: Sequence[Span]) -> Iterator[Burst]:
    start, last, events = 0, spans[0].last, 0
    for index, span in enumerate(spans):
        pace = (last - spans[start].first) / events if events >= SIZEABLE else math.inf
        if span.first - last > min(max(pace * _PAUSE_IN_PACES, SHORTEST_GAP), _LONGEST_GAP):
            yield Burst.of(spans[start:index])
            start, events = index, 0
        last, events = max(last, span.last), events + span.events
    yield Burst.of(spans[start:])


class _History:
    """Rates are measured over the minutes that had any error too, since a quiet log may just mean no traffic."""

    def __init__(self, spans: Sequence[Span], sizeable: Sequence[Burst]) -> None:
        self._first, self._last = spans[0].first, max(span.last for span in spans)
        self._minutes = [self._first]  # when each busy minute starts
        for span in spans:
            if span.first >= self._minutes[-1] + MINUTE:
                self._minutes.append(span.first)
        self._sizeable = sizeable

    def flares_among(self, bursts: Sequence[Burst]) -> Iterator[Burst]:
        counts = self._by_minute(span for burst in bursts for span in burst.spans)
        cap, events = self._most_that_is_usual(bursts[0].problem, counts), counts.total()
        ordinary = sum(min(count, cap) for count in counts.values())
        flares, calm = [], 0
        for burst in bursts:
            if self._is_the_usual_state(burst):
                yield from _peaks(burst, median(counts.values()))
                calm += len(burst.spans)
                continue
            own = self._by_minute(burst.spans)
            elsewhere = ordinary - sum(min(counts[minute], cap) for minute in own)
            by_busy_minutes = elsewhere / max(len(self._minutes) - len(own), 1)
            other_minutes = (self._last - self._first - (burst.last - burst.first)) / MINUTE
            by_the_clock = (events - burst.events) / max(other_minutes, 1)
            if flare := _flare(burst, max(by_busy_minutes, by_the_clock)):
                flares.append(flare)
            else:
                calm += len(burst.spans)
        yield from (flare._replace(is_swell=flare.is_swell and calm >= SIZEABLE) for flare in flares)

    def _by_minute(self, spans: Iterable[Span]) -> Counter[int]:
        counts: Counter[int] = Counter()
        for span in spans:
            counts[self._minute_of(span.first)] += span.events
        return counts

    def _minute_of(self, time: float) -> int:
        return bisect_right(self._minutes, time)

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
        return length > _LONG_ENOUGH_TO_BE_USUAL or any(
            other.first > burst.first + MINUTE and other.problem != burst.problem for other in self._sizeable
        )


def _peaks(burst: Burst, usual: float) -> Iterator[Burst]:
    if hot := [span for span in burst.spans if _flare(Burst.of([span]), usual)]:
        yield from filter(None, (_flare(peak, usual) for peak in _bursts(hot)))


def _flare(burst: Burst, usual: float) -> Burst | None:
    expected = usual * max((burst.last - burst.first) / MINUTE, 1)
    if burst.events < _TIMES_USUAL * expected:
        return None
    # Nearly all of a Poisson tail is its first term, this far out.
    chance = math.exp(burst.events * math.log(expected) - expected - math.lgamma(burst.events + 1)) if expected else 0
    return burst._replace(chance=chance, is_swell=burst.events < _TIMES_USUAL_AT_A_PEAK * expected)
