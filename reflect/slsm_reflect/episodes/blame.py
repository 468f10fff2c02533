"""Which of an outage's problems started it."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Self

from slsm_reflect.diagnosis.faults import Fault
from slsm_reflect.episodes.flares import SHORTEST_GAP, SIZEABLE, Span
from slsm_reflect.episodes.restarts import Restarts
from slsm_reflect.episodes.traits import Remoteness, TraitsOf
from slsm_reflect.signs.kinds import Sign
from slsm_reflect.tuples import NamedTuple
from slsm_reflect.words import is_proxy

_CLOCK_SLACK_SECONDS = 1.0  # many logs give whole seconds
_STARTING_SECONDS = 15.0
_LATELY_SECONDS = 2.0
_MAX_COMPARED = 20


class Part(NamedTuple):
    """One problem's share in an episode."""

    problem: str
    first: float
    last: float
    services: Counter[str]
    is_swell: bool = False

    @classmethod
    def of(cls, spans: Sequence[Span]) -> Self:
        """They are of one problem, and the oldest is first."""
        part = cls(spans[0].problem, spans[0].first, max(span.last for span in spans), Counter())
        for span in spans:
            part.services[span.service] += span.events
        return part

    @property
    def events(self) -> int:
        return self.services.total()


def by_blame(outages: Sequence[list[Part]], traits: TraitsOf, restarts: Restarts) -> Iterator[list[Part]]:
    """Each with its cause moved to the front. What the others were like is evidence too."""
    times = Counter(part.problem for parts in outages for part in parts)
    suffered = Counter(name for parts in outages for name in {name for part in parts for name in part.services})
    for parts in outages:
        doubt = _Suspects(parts, traits, restarts, suffered).doubt
        # Many logs give whole seconds. Of one second's lines, that which has come with fewer outages says more.
        cause = min(parts, key=lambda part: (doubt(part), part.first, times[part.problem], traits(part.problem).order))
        own = traits(cause.problem)
        if own.remoteness >= Remoteness.STALLED and not own.sign:  # it says no more than that some server failed
            cause = _stop_behind(cause, restarts) or cause
        yield [cause, *(part for part in parts if part is not cause)]


def _stop_behind(part: Part, restarts: Restarts) -> Part | None:
    """The line of another service that said it was stopping as this began, and that stayed away."""
    lines = restarts.between(part.first - SHORTEST_GAP, max((part.first + part.last) / 2, part.first + SHORTEST_GAP))
    back = {span.service for sign, span in lines if sign is Sign.READY and span.first < part.last - SHORTEST_GAP}
    for sign, span in lines:
        is_stop = sign in (Sign.STOPPED, Sign.KILLED) and span.first <= part.first + SHORTEST_GAP
        if is_stop and span.service not in back and span.service not in part.services:
            return Part(span.problem, span.first, span.last, Counter({span.service: span.events}))
    return None


class _Suspects:
    def __init__(self, parts: Sequence[Part], traits: TraitsOf, restarts: Restarts, suffered: Counter[str]) -> None:
        """`suffered` says in how many outages each service has had a part."""
        self._traits, self._restarts, self._suffered = traits, restarts, suffered
        self._loudest = sorted(parts, key=lambda part: -part.events)[:_MAX_COMPARED]
        crashes = [part for part in parts if traits(part.problem).ends_program][:_MAX_COMPARED]
        last_words = [(part, crash) for crash in crashes for part in parts if self._explains(part, crash)]
        self._explained = {crash.problem for _, crash in last_words}
        self._fatal = {part.problem for part in (*crashes, *(part for part, _ in last_words))}
        refusals = [part for part in parts if traits(part.problem).remoteness is Remoteness.UNREACHABLE]
        self._refused = {service for part in refusals for service in part.services}
        self._refused_from = min((part.first for part in refusals), default=0)
        self._refused_until = max((part.last for part in refusals), default=0)
        telling = [part for part in parts if traits(part.problem).remoteness < Remoteness.ANSWERED] or parts
        telling = [part for part in telling if traits(part.problem).sign is not Sign.SILENCE] or telling
        self._start = next((part for part in telling if not self._is_slight(part)), telling[0]).first
        self._length = max(max(part.last for part in parts) - self._start, 2 * SHORTEST_GAP)
        waiting = [part for part in self._loudest if traits(part.problem).remoteness is Remoteness.STALLED]
        self._least_exposure = min(
            (self._exposure(part) for part in waiting if not self._is_slight(part)), default=math.inf
        )

    def doubt(self, part: Part) -> float:
        """What speaks against it as the cause, in steps of remoteness."""
        own = self._traits(part.problem)
        if own.sign is Sign.SILENCE:  # if the service behind had stopped, the proxy would have complained
            is_in_front = any(map(is_proxy, part.services))
            return Remoteness.PROXIED - 0.25 - is_in_front / 8
        if self._spoils_restart(part):
            return -1
        doubt = float(Remoteness.RELAYED if part.problem in self._explained else own.remoteness)
        doubt += 4 * max(part.first - self._start - _CLOCK_SLACK_SECONDS, 0) / self._length
        if part.problem in self._fatal:
            doubt -= 1
        elif self._is_slight(part):
            doubt += 2.5
        if own.sign:
            doubt += 0.25
        is_unexplained = own.remoteness is Remoteness.FAULT and own.diagnosis.fault is not Fault.ENVIRONMENT
        if is_unexplained and not own.ends_program and self._is_refused(part):
            doubt += 1.5  # it is how a program takes being refused
        elif is_unexplained and not own.has_reason:
            doubt += 0.5
        if own.remoteness is Remoteness.STALLED and self._exposure(part) > self._least_exposure:
            doubt += 0.75  # a caller may give up before the service that it waits for does
        others = (self._traits(other.problem) for other in self._loudest if other.events * 2 >= part.events)
        if any(own.repeats(other) and not other.repeats(own) and not other.sign for other in others):
            doubt += 0.5
        return doubt

    def _is_refused(self, part: Part) -> bool:
        return self._refused >= part.services.keys() or bool(self._refused and _stop_behind(part, self._restarts))

    def _explains(self, part: Part, crash: Part) -> bool:
        """It is a program's last words, before its manager says that it has ended."""
        own = self._traits(part.problem)
        return (
            self._traits(crash.problem).tells_of_death
            and not (own.sign or own.tells_of_death or part.is_swell or own.remoteness >= Remoteness.RELAYED)
            and not crash.services.keys().isdisjoint(part.services)
            and part.first - _CLOCK_SLACK_SECONDS <= crash.first <= part.last + SHORTEST_GAP
        )

    def _spoils_restart(self, part: Part) -> bool:
        """An error of the service that others cannot reach, which keeps it from coming up or comes with its start."""
        own = self._traits(part.problem)
        if own.sign or own.remoteness is not Remoteness.FAULT or not self._refused or self._refused & {*part.services}:
            return False
        around = self._restarts.between(part.first - _STARTING_SECONDS, part.first + _STARTING_SECONDS)
        lines = [(sign, span.first) for sign, span in around if span.service in part.services]
        if not any(time <= part.first + _CLOCK_SLACK_SECONDS for _, time in lines):
            return part.first <= self._refused_from + SHORTEST_GAP and self._ended_the_refusals(part)
        came_up = any(sign is Sign.READY and time >= part.first - SHORTEST_GAP for sign, time in lines)
        go_on = self._refused_until >= self._restarts.known_until - _LATELY_SECONDS  # an alert cannot wait to see
        if came_up or (self._refused_until < part.first + SHORTEST_GAP and not go_on):
            return part.events >= SIZEABLE and part.last - part.first >= SHORTEST_GAP
        return True

    def _ended_the_refusals(self, part: Part) -> bool:
        """Its service started as they ended, and so is the one that was away."""
        around = self._restarts.between(self._refused_until - SHORTEST_GAP, self._refused_until + _STARTING_SECONDS)
        return any(sign in (Sign.STARTED, Sign.READY) and span.service in part.services for sign, span in around)

    def _is_slight(self, part: Part) -> bool:
        """Too rare, or too near its usual rate, to account for the rest. One crash is enough."""
        own, most = self._traits(part.problem), self._loudest[0].events
        kin = (other for other in self._loudest if other is not part and own.ends_as(self._traits(other.problem)))
        events = part.events + sum(other.events for other in kin)  # one fault may be a problem for each user or path
        is_few = events < max(min(most, SIZEABLE), min(most / 5, SIZEABLE * 2))
        return (is_few or part.is_swell) and part.problem not in self._fatal

    def _exposure(self, part: Part) -> int:
        """A service suffers the outages of all that it calls, so the fewer it has had, the further back it stands."""
        return min(self._suffered[service] for service in part.services)
