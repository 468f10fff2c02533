"""Flares that belong together, and the one that started them."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence

from slsm_reflect.episodes.blame import Part, by_blame
from slsm_reflect.episodes.coincidence import Coincidences
from slsm_reflect.episodes.flares import MINUTE, SHORTEST_GAP, SIZEABLE, Burst, Period, Periods, Span, flares_in
from slsm_reflect.episodes.restarts import Restarts
from slsm_reflect.episodes.traits import Remoteness, TraitsOf
from slsm_reflect.signs.kinds import Sign
from slsm_reflect.signs.wordings import says_strain
from slsm_reflect.tuples import NamedTuple

__all__ = ["Episode", "Part", "Watch", "find_episodes", "latest_with"]

CASUALTY_SECONDS = MINUTE  # from an outage's start, in which a crash with no reason is put down to it

_CHANCE_TO_JOIN = 0.05
_CHANCE_TO_START = 1e-4
_CHANCE_TO_SWELL = 1e-8  # visitors come in clumps, and so do their chronic errors
_MOSTLY = 0.7
_AT_ONCE_SECONDS = 8.0  # what one fault brings about directly begins within this time, or within two of its own paces
_AFTERMATH_SECONDS = MINUTE
_WARNING_SECONDS = 3.0  # a shorter burst of warnings is one operation's chatter
_CALM_SECONDS = 2 * MINUTE  # in which a log must have been seen without a warning, for its burst to be news
_QUIET_IN_PACES, _QUIET_AFTER_CRASH, _LONGEST_QUIET = 8, 5 * MINUTE, 15 * MINUTE
_MAX_COMPARED = 20  # of an episode's problems


class Episode(NamedTuple):
    start: float
    end: float
    parts: list[Part]  # the cause, and then the others in the order in which they began

    @property
    def cause(self) -> Part:
        return self.parts[0]

    @property
    def over_at(self) -> float:
        """When it counts as over if nothing more comes: after a quiet that fits its pace."""
        busiest = max(self.parts, key=lambda part: part.events)
        if busiest.events == 1:  # a silence, which is over once the log is back; or else one crash
            return self.end + (MINUTE if busiest.last > busiest.first else _QUIET_AFTER_CRASH)
        pace = (busiest.last - busiest.first) / (busiest.events - 1)
        return self.end + min(max(_QUIET_IN_PACES * pace, MINUTE), _LONGEST_QUIET)


class Watch(NamedTuple):
    """What is known of the logs besides their errors."""

    spans: Sequence[Span] = ()  # of signs
    sign_of: Callable[[str], Sign | None] = lambda _: None
    period: Period | None = None  # in which they held routine lines
    unsearched_until: Callable[[str, float], float] = lambda *_: 0  # for a service, before a time


def find_episodes(spans: Iterable[Span], traits: TraitsOf, watch: Watch = Watch()) -> list[Episode]:  # noqa: B008
    """Oldest first. Give it more history than you mean to show, since that tells what is usual."""
    by_sign = defaultdict(list)
    for span in sorted(watch.spans):
        by_sign[watch.sign_of(span.problem)].append(span)
    service_lines = {sign: own for sign, own in by_sign.items() if sign and sign.is_service_line}
    restarts = Restarts(service_lines, watch.period[1] if watch.period else math.inf)
    measured = [*spans, *by_sign[None], *by_sign[Sign.NOTICE], *by_sign[Sign.WARNING]]
    grouping = _Grouping(traits, watch, restarts)
    flares = sorted([*grouping.beyond_chance(measured), *_silences(by_sign[Sign.SILENCE])])
    groups = [_parts(sorted(group.flares)) for group in grouping.outages(flares)]
    return [
        Episode(min(part.first for part in parts), max(part.last for part in parts), parts)
        for parts in by_blame(groups, traits, restarts)
    ]


def latest_with(problem: str, episodes: Sequence[Episode]) -> Episode | None:
    return next((each for each in reversed(episodes) if any(part.problem == problem for part in each.parts)), None)


def _silences(spans: Iterable[Span]) -> Iterable[Burst]:
    runs: dict[str, list[list[Span]]] = defaultdict(list)
    for span in spans:
        own = runs[span.problem]
        if not own or span.first > own[-1][-1].last + 1:
            own.append([])
        own[-1].append(span)
    return (Burst.of(run)._replace(events=1) for own in runs.values() for run in own)


class _Group:
    def __init__(self, flare: Burst) -> None:
        self.flares, self.last = [flare], flare.last
        self.leaders: list[Burst] = []  # those that could make an episode, and that say more than a status
        self.is_parted = False  # from an outage that says what is wrong, and so has the better claim to a symptom

    @property
    def first(self) -> float:
        return (self.leaders or self.flares)[0].first


class _Grouping:
    def __init__(self, traits: TraitsOf, watch: Watch, restarts: Restarts) -> None:
        self._traits, self._watch, self._restarts = traits, watch, restarts
        self._coincidences = Coincidences(traits, restarts)

    def beyond_chance(self, spans: Sequence[Span]) -> list[Burst]:
        """Of many chronic errors, one will cluster by chance. A slight flare counts if its problem keeps to outages."""
        flares = [
            flare
            for flare in flares_in(spans, self._watch.period)
            if flare.chance < _CHANCE_TO_JOIN and (flare.events >= SIZEABLE or not self._watch.sign_of(flare.problem))
        ]
        outages = Periods((flare[:2] for flare in flares if self._starts_episode(flare)), slack=SHORTEST_GAP)
        events, within = Counter[str](), Counter[str]()
        for span in spans:
            events[span.problem] += span.events
            within[span.problem] += span.events * outages.hold(span.first)
        return [
            flare
            for flare in flares
            if flare.chance < _CHANCE_TO_START
            or (not flare.is_swell and within[flare.problem] >= _MOSTLY * events[flare.problem])
            or self._traits(flare.problem).ends_program
        ]

    def outages(self, flares: Sequence[Burst]) -> list[_Group]:
        """What could lead is placed first, so that no status, stray or swell can join two outages into one."""
        leads = {
            flare: self._starts_episode(flare) and not flare.is_swell and not self._is_status(flare) for flare in flares
        }
        groups = self._grouped([flare for flare in flares if leads[flare]], [])
        for parted in [each for group in groups for each in self._grouped(self._take_strangers(group), [])]:
            parted.is_parted = True
            groups.append(parted)
        for group in groups:
            group.leaders = group.flares[:]
        rest = [flare for flare in flares if not leads[flare]]
        apart = self._attach(rest, groups)
        groups += [group for group in self._grouped(apart, []) if any(map(self._starts_episode, group.flares))]
        return sorted(groups, key=lambda group: min(group.flares))

    def _take_strangers(self, group: _Group) -> list[Burst]:
        """Only the whole outage shows them, and its symptoms stay with it whichever came first."""
        if len(group.flares) > _MAX_COMPARED or not (strangers := self._coincidences.strangers(group.flares)):
            return []
        group.flares = [flare for flare in group.flares if flare not in strangers]
        group.last = max(flare.last for flare in group.flares)
        return strangers

    def _grouped(self, flares: Sequence[Burst], groups: list[_Group]) -> list[_Group]:
        going: list[_Group] = []
        for flare in flares:
            going = [group for group in going if flare.first <= group.last + _AFTERMATH_SECONDS][-_MAX_COMPARED:]
            claims = [(claim, group.first, n) for n, group in enumerate(going) if (claim := self._claim(group, flare))]
            if claims:
                group = going[max(claims)[2]]
                group.flares.append(flare)
                group.last = max(group.last, flare.last)
            else:
                groups.append(_Group(flare))
                going.append(groups[-1])
        return groups

    def _claim(self, group: _Group, flare: Burst) -> int:
        """How surely a flare that began no earlier belongs to the group, or 0 if it is another fault's."""
        own, is_going = self._traits(flare.problem), flare.first <= group.last + SHORTEST_GAP
        if any(each.problem == flare.problem for each in group.flares):
            is_alone = all(each.problem == flare.problem for each in group.flares)
            if is_alone and group.flares[1:] and self._coincidences.is_vague(flare):  # it comes and goes by itself
                return 4
            return 2 if is_going or own.remoteness < Remoteness.STALLED or len(group.flares) == 1 else 1
        if flare.first <= group.first + self._at_once(flare) and is_going:
            return self._claim_at_once(group, flare)
        if any(own.is_tied_to(self._traits(each.problem)) for each in group.flares[:_MAX_COMPARED]):
            return 2 if is_going or own.remoteness < Remoteness.STALLED or own.ports else 0
        if self._follows_restart(group, flare):
            return 2
        if not is_going or self._coincidences.stands_apart(flare, group.flares[:_MAX_COMPARED]):
            return 0
        is_casualty = own.ends_program and self._may_have_killed(group, flare)
        if not (own.remoteness >= Remoteness.STALLED or is_casualty or says_strain(own.template)):
            return int(not own.has_reason and self._ended_with(group, flare))
        # A slow log comes back later than those that it stopped with, by up to a pause of its own.
        pause = (flare.last - flare.first) / 2 if own.sign is Sign.SILENCE else 0
        outlasts = flare.last > group.last + max(self._at_once(flare), (flare.first - group.first) / 2, pause)
        is_worsening = not own.sign and self._is_unexplained(group)
        return int(not outlasts or own.remoteness >= Remoteness.RELAYED or is_worsening)

    def _may_have_killed(self, group: _Group, crash: Burst) -> bool:
        """A program that has outlived an outage's first minute without a complaint does not depend on what failed."""
        own, services = self._traits(crash.problem), {name for each in group.flares for name in each.services}
        if crash.services & services or own.reports_death_of(services):
            return True
        may_follow = own.remoteness is not Remoteness.FAULT or crash.first <= group.first + CASUALTY_SECONDS
        return not own.says_what_is_wrong and (may_follow or self._is_unexplained(group))

    def _claim_at_once(self, group: _Group, flare: Burst) -> int:
        """Of two faults that began together, a symptom goes with the one that it is tied to, or shares a log with."""
        own, others = self._traits(flare.problem), group.flares[:_MAX_COMPARED]
        if any(own.is_tied_to(self._traits(each.problem)) for each in others):
            return 4
        if self._coincidences.stands_apart(flare, others):
            return 0
        return 3 if any(flare.services & each.services for each in others) else 2

    def _ended_with(self, group: _Group, flare: Burst) -> bool:
        """While two go on, nothing shows whether one cure will end both."""
        is_over = self._watch.period and self._watch.period[1] > flare.last + 2 * self._at_once(flare)
        return bool(is_over) and abs(flare.last - group.last) <= min(2 * flare.pace + 1, SHORTEST_GAP)

    def _is_unexplained(self, group: _Group) -> bool:
        """It has only shown strain so far, which may get worse."""
        return all(self._traits(each.problem).remoteness >= Remoteness.STALLED for each in group.flares[:_MAX_COMPARED])

    def _follows_restart(self, group: _Group, flare: Burst) -> bool:
        """A service that could not be reached comes up broken, or one that was in trouble is restarted."""
        if flare.first > group.last + 2 * _AT_ONCE_SECONDS:
            return False
        around = self._restarts.between(flare.first - _AT_ONCE_SECONDS, flare.first + 1)
        restarted = {span.service for sign, span in around if sign is not Sign.RELOADED}
        unreachable = [each for each in group.flares if self._traits(each.problem).remoteness is Remoteness.UNREACHABLE]
        if self._traits(flare.problem).remoteness is Remoteness.UNREACHABLE and not unreachable:
            return any(restarted & each.services for each in group.flares)
        return any(restarted & flare.services - each.services for each in unreachable)

    def _attach(self, flares: Sequence[Burst], groups: Sequence[_Group]) -> list[Burst]:
        """Gives each flare to the outage that fits it best. Returns those that none takes."""
        apart, going, waiting = [], list[_Group](), sorted(groups, key=lambda group: -group.first)
        for flare in flares:
            while waiting and waiting[-1].first <= flare.first + _AFTERMATH_SECONDS + MINUTE:
                going.append(waiting.pop())
            going = [group for group in going if flare.first <= group.last + _AFTERMATH_SECONDS]
            if fitting := [group for group in going[-_MAX_COMPARED:] if self._surrounds(group, flare)]:
                best = min(fitting, key=lambda group: self._misfit(group, flare)) if fitting[1:] else fitting[0]
                best.flares.append(flare)
            else:
                apart.append(flare)
        return apart

    def _surrounds(self, group: _Group, flare: Burst) -> bool:
        is_late, is_early = flare.first > group.last + SHORTEST_GAP, flare.last < group.first - SHORTEST_GAP
        if flare.is_swell:  # it overlaps every outage of a busy hour
            if is_late or flare.first < group.first - SHORTEST_GAP:
                return False
            return flare.last <= group.last + SHORTEST_GAP or self._is_tied(group, flare)
        if self._is_status(flare):  # a cause may be logged only after a timeout
            is_timeout = self._traits(group.leaders[0].problem).remoteness >= Remoteness.STALLED
            return not is_early or (is_timeout and flare.last >= group.first - _AFTERMATH_SECONDS)
        if self._coincidences.is_stranger(flare, group.leaders[:_MAX_COMPARED]):
            return False
        beyond = max(group.first - flare.first, flare.last - group.last)
        return beyond <= _AT_ONCE_SECONDS or (beyond <= _AFTERMATH_SECONDS and self._is_tied(group, flare))

    def _misfit(self, group: _Group, flare: Burst) -> tuple[bool, bool, float]:
        is_elsewhere = group.is_parted and not any(flare.services & each.services for each in group.leaders)
        distance = abs(group.first - flare.first) + abs(group.last - flare.last)
        return not self._is_tied(group, flare), is_elsewhere, distance

    def _is_tied(self, group: _Group, flare: Burst) -> bool:
        own = self._traits(flare.problem)
        return not self._is_status(flare) and any(
            own.is_tied_to(self._traits(each.problem)) for each in group.leaders[:_MAX_COMPARED]
        )

    def _at_once(self, flare: Burst) -> float:
        pace = 0 if self._traits(flare.problem).sign is Sign.SILENCE else flare.pace
        return max(_AT_ONCE_SECONDS, 2 * pace)

    def _is_status(self, flare: Burst) -> bool:
        return self._traits(flare.problem).remoteness is Remoteness.ANSWERED

    def _starts_episode(self, flare: Burst) -> bool:
        is_sizeable = flare.events >= SIZEABLE and flare.chance < (
            _CHANCE_TO_SWELL if flare.is_swell else _CHANCE_TO_START
        )
        if not (sign := self._watch.sign_of(flare.problem)):
            return is_sizeable or self._traits(flare.problem).ends_program
        if sign is Sign.SILENCE:
            return True
        if not (is_sizeable and self._watch.period) or flare.is_swell or flare.last - flare.first < _WARNING_SECONDS:
            return False
        unsearched = max(self._watch.unsearched_until(service, flare.first) for service in flare.services)
        return (
            flare.first >= max(self._watch.period[0], unsearched) + _CALM_SECONDS
            and "deprecat" not in self._traits(flare.problem).words
        )


def _parts(flares: Sequence[Burst]) -> list[Part]:
    parts: dict[str, Part] = {}
    for flare in flares:
        part = parts.get(flare.problem) or Part(flare.problem, flare.first, flare.last, Counter(), is_swell=True)
        parts[flare.problem] = part._replace(last=max(part.last, flare.last), is_swell=part.is_swell and flare.is_swell)
        for span in flare.spans[: flare.events]:  # a silence is one event, whatever its length
            part.services[span.service] += span.events
    return list(parts.values())
