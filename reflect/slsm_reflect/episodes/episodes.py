"""Flares that belong together, and the one that started them."""

import math
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from slsm_reflect.episodes.flares import MINUTE, SHORTEST_GAP, SIZEABLE, Burst, Periods, Span, flares_in
from slsm_reflect.episodes.traits import Remoteness, TraitsOf

_CHANCE_TO_JOIN = 0.05
_CHANCE_TO_START = 1e-4
_MOSTLY = 0.7
_AFTERMATH_SECONDS = MINUTE
_SPREADING_SECONDS = 2 * MINUTE  # a problem that starts later than this after the others needs a tie to them
_CLOCK_SLACK_SECONDS = 1.0  # many logs give whole seconds


class Part(NamedTuple):
    """One problem's share in an episode."""

    problem: str
    first: float
    last: float
    services: Counter[str]
    is_swell: bool = False

    @property
    def events(self) -> int:
        return self.services.total()


class Episode(NamedTuple):
    start: float
    end: float
    parts: list[Part]  # the cause, and then the others in the order in which they began

    @property
    def cause(self) -> Part:
        return self.parts[0]


def find_episodes(spans: Iterable[Span], traits: TraitsOf) -> list[Episode]:
    """Oldest first. Give it more history than you mean to show, since that tells what is usual."""
    flares = _beyond_chance(list(spans), traits)
    groups = [_parts(sorted(group.flares)) for group in _outages(flares, traits)]
    first_guesses = [min(parts, key=_Suspects(parts, traits, {}, {}).doubt).problem for parts in groups]
    followed, suffered = defaultdict(set), defaultdict(set)
    for parts, cause in zip(groups, first_guesses, strict=True):
        for part in parts:
            if part.problem != cause and not traits(part.problem).is_tied_to(traits(cause)):
                followed[part.problem].add(cause)
            for service in part.services:
                suffered[service].add(cause)
    episodes = []
    for parts in groups:
        first = min(parts, key=_Suspects(parts, traits, followed, suffered).doubt)
        others = [part for part in parts if part is not first]
        episodes.append(Episode(parts[0].first, max(part.last for part in parts), [first, *others]))
    return episodes


def _starts_episode(flare: Burst, traits: TraitsOf) -> bool:
    return (flare.events >= SIZEABLE and flare.chance < _CHANCE_TO_START) or traits(flare.problem).ends_program


def _beyond_chance(spans: Sequence[Span], traits: TraitsOf) -> list[Burst]:
    """Among many chronic errors, one will cluster by chance. A slight flare counts if its problem keeps to outages."""
    flares = [flare for flare in flares_in(spans) if flare.chance < _CHANCE_TO_JOIN]
    outages = Periods((flare[:2] for flare in flares if _starts_episode(flare, traits)), slack=SHORTEST_GAP)
    events, within = Counter[str](), Counter[str]()
    for span in spans:
        events[span.problem] += span.events
        within[span.problem] += span.events * outages.hold(span.first)
    return [
        flare
        for flare in flares
        if flare.chance < _CHANCE_TO_START
        or (not flare.is_swell and within[flare.problem] >= _MOSTLY * events[flare.problem])
        or traits(flare.problem).ends_program
    ]


class _Group:
    def __init__(self, flare: Burst, traits: TraitsOf) -> None:
        self.flares, self.last, self._traits = [flare], flare.last, traits
        self._problems, self._spread_at = {flare.problem}, flare.first

    def add(self, flare: Burst) -> None:
        self.flares.append(flare)
        self.last = max(self.last, flare.last)
        if flare.problem not in self._problems:
            self._problems.add(flare.problem)
            self._spread_at = flare.first

    def takes(self, flare: Burst, beside: Sequence[Burst]) -> bool:
        """`beside` are the flares that start at about the same time, which may be the next outage."""
        if flare.first <= self.last + SHORTEST_GAP and flare.first <= self._spread_at + _SPREADING_SECONDS:
            return True
        causes = [
            each for each in (flare, *beside) if each.events >= SIZEABLE and not self._is_consequence(each.problem)
        ]
        if all(self._traits(problem).remoteness is Remoteness.ANSWERED for problem in self._problems):
            return flare.first <= self._spread_at + _AFTERMATH_SECONDS or not causes  # a cause may be logged late
        return not causes or any(self._is_tied(each.problem) for each in causes)

    def surrounds(self, swell: Burst) -> bool:
        """A swell overlaps every outage of a busy hour, so it belongs only to one that it starts and ends with."""
        has_cause = not all(map(self._is_consequence, self._problems))
        earliest = self.flares[0].first - (SHORTEST_GAP if has_cause else _AFTERMATH_SECONDS)
        if swell.first < earliest or swell.first > self.last:
            return False
        return swell.last <= self.last + SHORTEST_GAP or self._is_tied(swell.problem)

    def is_episode(self) -> bool:
        return any(_starts_episode(flare, self._traits) for flare in self.flares)

    def _is_consequence(self, problem: str) -> bool:
        return self._traits(problem).remoteness >= Remoteness.PROXIED

    def _is_tied(self, problem: str) -> bool:
        return problem in self._problems or any(
            self._traits(problem).is_tied_to(self._traits(own)) for own in self._problems
        )


def _outages(flares: Sequence[Burst], traits: TraitsOf) -> list[_Group]:
    """Swells are placed last, so that none can join two outages into one."""
    groups = [group for group in _grouped([each for each in flares if not each.is_swell], traits) if group.is_episode()]
    starts, apart = [group.flares[0].first for group in groups], []
    for swell in (each for each in flares if each.is_swell):
        index = bisect_right(starts, swell.first)
        if group := next((group for group in groups[max(index - 2, 0) : index + 1] if group.surrounds(swell)), None):
            group.flares.append(swell)
        else:
            apart.append(swell)
    groups += [group for group in _grouped(apart, traits) if group.is_episode()]
    return sorted(groups, key=lambda group: min(group.flares))


def _grouped(flares: Sequence[Burst], traits: TraitsOf) -> list[_Group]:
    groups: list[_Group] = []
    going: list[_Group] = []
    for index, flare in enumerate(flares):
        going = [group for group in going if flare.first <= group.last + _AFTERMATH_SECONDS]
        beside = [each for each in flares[index + 1 : index + 20] if each.first <= flare.first + SHORTEST_GAP]
        if group := next((group for group in reversed(going) if group.takes(flare, beside)), None):
            group.add(flare)
        else:
            groups.append(_Group(flare, traits))
            going.append(groups[-1])
    return groups


def _parts(flares: Sequence[Burst]) -> list[Part]:
    parts: dict[str, Part] = {}
    for flare in flares:
        part = parts.get(flare.problem) or Part(flare.problem, flare.first, flare.last, Counter(), is_swell=True)
        parts[flare.problem] = part._replace(last=max(part.last, flare.last), is_swell=part.is_swell and flare.is_swell)
        for span in flare.spans:
            part.services[span.service] += span.events
    return list(parts.values())


class _Suspects:
    def __init__(
        self,
        parts: Sequence[Part],
        traits: TraitsOf,
        followed: Mapping[str, set[str]],
        suffered: Mapping[str, set[str]],
    ) -> None:
        """From all episodes: the unrelated causes that each problem came after, and those that hit each service."""
        self._traits, self._followed, self._suffered = traits, followed, suffered
        self._loudest = sorted(parts, key=lambda part: -part.events)[:20]
        telling = [part for part in parts if traits(part.problem).remoteness < Remoteness.ANSWERED] or parts
        self._start = next((part for part in telling if not self._is_slight(part)), telling[0]).first
        self._length = max(max(part.last for part in parts) - self._start, 2 * SHORTEST_GAP)
        waiting = [part for part in self._loudest if traits(part.problem).remoteness is Remoteness.STALLED]
        self._least_exposure = min(
            (self._exposure(part) for part in waiting if not self._is_slight(part)), default=math.inf
        )

    def doubt(self, part: Part) -> tuple[float, float]:
        """What speaks against it as the cause, in steps of remoteness; and then when it began."""
        own = self._traits(part.problem)
        doubt = float(own.remoteness)
        doubt += 4 * max(part.first - self._start - _CLOCK_SLACK_SECONDS, 0) / self._length
        if own.ends_program:
            doubt -= 1
        elif self._is_slight(part):
            doubt += 2.5
        if own.remoteness is Remoteness.STALLED and self._exposure(part) > self._least_exposure:
            doubt += 0.75  # a caller may give up before the service that it waits for does
        if len(self._followed.get(part.problem, ())) > 1:  # it comes with any outage
            doubt += 1
        others = (self._traits(other.problem) for other in self._loudest if other.events * 2 >= part.events)
        if any(own.repeats(other) and not other.repeats(own) for other in others):
            doubt += 0.5
        return doubt, part.first

    def _is_slight(self, part: Part) -> bool:
        """Too rare, or too near its usual rate, to account for the rest. One crash is enough."""
        is_few = part.events < min(self._loudest[0].events / 5, SIZEABLE * 2)
        return (is_few or part.is_swell) and not self._traits(part.problem).ends_program

    def _exposure(self, part: Part) -> int:
        """A service suffers the outages of all that it calls, so the fewer it has had, the further back it stands."""
        return min(len(self._suffered.get(service, ())) for service in part.services)
