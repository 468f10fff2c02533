"""What is happening now. `status` and `tail` go by this."""

import math
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import ExitStack, suppress
from pathlib import Path

from slsm_memory.errors import SlsmError
from slsm_memory.home import Home
from slsm_memory.lookup.library import Library
from slsm_memory.patterns import Pattern
from slsm_memory.repo import trusted_with_playbook
from slsm_memory.reports.recent import recent_timeline
from slsm_memory.reports.timeline import Description, Timeline
from slsm_memory.reports.trends import DAY, HOUR
from slsm_memory.store.activity import Reason, Sighting, sightings_since, spans_since
from slsm_memory.store.database import Store, snapshot
from slsm_memory.store.problems import cluster_number
from slsm_reflect.episodes.episodes import Episode, Part
from slsm_reflect.episodes.flares import MINUTE, Span
from slsm_reflect.signs.kinds import Sign
from slsm_reflect.tuples import NamedTuple

QUIET_SECONDS = 5 * MINUTE  # a problem has stopped firing after this long without an error
MAX_FIRING = 200

_USUAL_RUNS = 6  # so many earlier ones in a day make a problem background, and so does one of this length:
_USUAL_LENGTH = 6 * HOUR
_GATHER_SECONDS = 3.0  # for the other logs to show the same outage
_RECHECK_SECONDS = 10.0


class Firing(NamedTuple):
    id: str
    title: str
    reason: Reason | None
    since: float
    last: float
    occurrences: int
    services: list[str]
    cause: str  # the problem that started its episode, which may be itself
    pattern: Pattern | None  # the one that covers it, or else a starter that a look-up is sure of
    has_recovered: bool  # its episode is over


def firing(db: Store, home: Home, repo: Path | None, now: float) -> list[Firing]:
    """By episode, each led by its cause, newest first. Stray errors come after those, and what has recovered last."""
    with snapshot(db), ExitStack() as stack:
        if not (sightings := sightings_since(db, now - QUIET_SECONDS)):
            return []
        timeline = recent_timeline(db, now)
        recent = [episode for episode in timeline.episodes if episode.end > now - QUIET_SECONDS]
        flaring = {part.problem: (episode, part) for episode in recent for part in episode.parts}
        likeliest = sorted(
            sightings,
            key=lambda each: (not each.reason, each.id not in flaring, -(cluster_number(each.id) or math.inf)),
        )
        sighted = {each.id: each for each in likeliest[:MAX_FIRING]}
        runs = {run.problem: run for run in _unusual_runs(sighted, spans_since(db, sighted, now - DAY), recent, now)}
        # A status may have followed several outages in a row, and is shown under the last.
        members = {id_: flaring[id_] for id_, run in runs.items() if id_ in flaring}
        members = {id_: found for id_, found in members.items() if runs[id_].last < found[0].over_at}
        libraries, found = libraries_for(home, repo, stack) if runs else [], []
        for problem_id, whole in runs.items():
            episode, part = members.get(problem_id, (None, whole))
            run, described = max(whole, part, key=lambda each: each.first), describe(timeline, problem_id, libraries)
            found.append(
                Firing(
                    id=problem_id,
                    title=described.title,
                    reason=sighted[problem_id].reason,
                    since=run.first,
                    last=whole.last,
                    occurrences=1 if described.sign is Sign.SILENCE else run.events,
                    services=[service for service, _ in run.services.most_common()],
                    cause=_cause_of(episode, members) if episode else problem_id,
                    pattern=described.pattern,
                    has_recovered=bool(episode and now > episode.over_at),
                )
            )
    starts = {each.id: each.since for each in found}
    alerting = {each.cause for each in found if each.reason or each.id in members}
    return sorted(
        found,
        key=lambda each: (
            each.has_recovered,
            each.cause not in alerting,
            -starts[each.cause],
            each.cause,
            each.id != each.cause,
            each.since,
        ),
    )


class Onset(NamedTuple):
    firing: Sequence[Firing] = ()
    started: Collection[str] = ()  # the ids of those among them that are news
    told_before: Collection[str] = ()


class Lookout:
    """Tells of each problem once, as it starts firing. It looks only at what it is told to notice."""

    def __init__(self, home: Home, db: Store, repo: Path | None = None) -> None:
        self._home, self._db, self._repo = home, db, repo
        self._noticed: set[Sighting] = set()
        self._unfamiliar_since: float | None = None
        self._looked_at = 0.0
        self._judged: dict[Sighting, float] = {}
        self._told: dict[tuple[str, Reason | None], float] = {}  # and the last error that it was seen firing with

    def notice(self, sightings: Iterable[Sighting], now: float) -> None:
        for sighting in sightings:
            self._noticed.add(sighting)
            if sighting not in self._judged and self._unfamiliar_since is None:
                self._unfamiliar_since = now

    def look(self, now: float) -> Onset:
        """Costs nothing until something is due, so call it on every turn."""
        self._judged = {each: at for each, at in self._judged.items() if abs(now - at) < QUIET_SECONDS}
        if not self._is_due(now):
            return Onset()
        found = firing(self._db, self._home, self._repo, now)
        noticed, started, told_before = {each.id for each in self._noticed}, set(), set()
        for each in found:
            key = each.id, each.reason
            if each.since <= self._told.get(key, -DAY) + QUIET_SECONDS:
                told_before.add(each.id)
            elif each.id in noticed:
                started.add(each.id)
            else:
                continue
            self._told[key] = each.last
        self._told = {key: last for key, last in self._told.items() if last > now - DAY}
        self._judged |= dict.fromkeys(self._noticed, now)
        self._noticed, self._unfamiliar_since, self._looked_at = set(), None, now
        return Onset(found, started, told_before)

    def _is_due(self, now: float) -> bool:
        if self._unfamiliar_since is not None:
            return abs(now - self._unfamiliar_since) >= _GATHER_SECONDS  # the clock may be set back
        return bool(self._noticed) and abs(now - self._looked_at) >= _RECHECK_SECONDS


def _unusual_runs(
    sighted: dict[str, Sighting], spans: Iterable[Span], going: Sequence[Episode], now: float
) -> Iterable[Part]:
    """What is chronic fires only while it is part of an episode."""
    runs: dict[str, list[list[Span]]] = defaultdict(list)
    ends: dict[str, float] = defaultdict(float)
    for span in spans:
        if span.last > sighted[span.problem].resolved_at:
            if span.first > ends[span.problem] + QUIET_SECONDS:
                runs[span.problem].append([])
            runs[span.problem][-1].append(span)
            ends[span.problem] = max(ends[span.problem], span.last)
    flaring = {part.problem: part for episode in going for part in episode.parts}
    for problem, (*earlier, latest) in runs.items():
        run = Part(problem, latest[0].first, ends[problem], Counter())
        for span in latest:
            run.services[span.service] += span.events
        is_chronic = len(earlier) >= _USUAL_RUNS or run.last - run.first > _USUAL_LENGTH
        if (unusual := flaring.get(problem) if is_chronic else run) and unusual.last > now - QUIET_SECONDS:
            yield unusual


def _cause_of(episode: Episode, members: Mapping[str, tuple[Episode, Part]]) -> str:
    """Where its cause has stopped or is put aside, the earliest of its other problems stands in."""
    return next(part.problem for part in episode.parts if members.get(part.problem) == (episode, part))


def libraries_for(home: Home, repo: Path | None, stack: ExitStack) -> list[Library]:
    """A playbook that cannot be read costs its fixes, and not the news that something is firing."""
    libraries = []
    for each in dict.fromkeys((repo, *trusted_with_playbook(home))):
        with suppress(SlsmError, OSError):
            libraries.append(stack.enter_context(Library.open(home, each)))
    return libraries


def describe(timeline: Timeline, problem_id: str, libraries: Sequence[Library]) -> Description:
    for library in libraries:
        if pattern := library.get(problem_id):
            return timeline.describe(problem_id, {problem_id: pattern}, library)
    return timeline.describe(problem_id, {}, libraries[0] if libraries else None)
