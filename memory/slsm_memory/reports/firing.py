"""What is happening now. `status`, `tail` and the alerts all go by this."""

import math
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import NamedTuple

from slsm_memory.errors import SlsmError
from slsm_memory.home import Home
from slsm_memory.lookup.library import Library
from slsm_memory.patterns import Pattern
from slsm_memory.repo import trusted_with_playbook
from slsm_memory.reports.timeline import Description, Timeline
from slsm_memory.reports.trends import DAY, HOUR
from slsm_memory.store.activity import Reason, Sighting, sightings_since, spans_since
from slsm_memory.store.database import Store, snapshot
from slsm_memory.store.problems import cluster_number
from slsm_reflect.episodes.episodes import Episode, Part
from slsm_reflect.episodes.flares import MINUTE, Span
from slsm_reflect.episodes.traits import Traits

QUIET_SECONDS = 5 * MINUTE  # a problem has stopped firing after this long without an error
MAX_FIRING = 200

_USUAL_RUNS = 6  # so many earlier ones in a day make a problem background, and so does one of this length:
_USUAL_LENGTH = 6 * HOUR
_SPANS_CONSULTED = 5000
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
    traits: Traits


def firing(db: Store, home: Home, repo: Path | None, now: float) -> list[Firing]:
    """By episode, each led by its cause: those with a reason for an alert first, and then the newest."""
    with snapshot(db), ExitStack() as stack:
        if not (sightings := sightings_since(db, now - QUIET_SECONDS)):
            return []
        # Those with a reason for an alert, and then the newest proposals.
        likeliest = sorted(sightings, key=lambda each: (not each.reason, -(cluster_number(each.id) or math.inf)))
        sighted = {each.id: each for each in likeliest[:MAX_FIRING]}
        timeline = Timeline(db, most_spans=_SPANS_CONSULTED)
        going = [episode for episode in timeline.episodes if episode.end > now - QUIET_SECONDS]
        runs = {run.problem: run for run in _unusual_runs(sighted, spans_since(db, sighted, now - DAY), going, now)}
        causes, libraries = _causes(runs, going), libraries_for(home, repo, stack) if runs else []
        effects = {part.problem: part for episode in going for part in episode.parts}
        found = []
        for problem_id, whole in runs.items():
            cause = causes.get(problem_id, problem_id)
            # A status may have followed several outages in a row, and is shown under the last.
            run = whole if cause == problem_id else max(whole, effects[problem_id], key=lambda part: part.first)
            described = describe(timeline, problem_id, libraries)
            found.append(
                Firing(
                    id=problem_id,
                    title=described.title,
                    reason=sighted[problem_id].reason,
                    since=run.first,
                    last=whole.last,
                    occurrences=run.events,
                    services=[service for service, _ in run.services.most_common()],
                    cause=cause,
                    pattern=described.pattern,
                    traits=timeline.traits(problem_id),
                )
            )
    starts = {each.id: each.since for each in found}
    alerting = {each.cause for each in found if each.reason}
    return sorted(
        found,
        key=lambda each: (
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


def _causes(runs: dict[str, Part], going: Sequence[Episode]) -> dict[str, str]:
    """Where an episode's cause has stopped or is put aside, the earliest of its other problems stands in."""
    causes: dict[str, str] = {}
    for episode in going:
        members = [part.problem for part in episode.parts if part.problem in runs]
        causes |= dict.fromkeys(members, members[0])
    return {problem: cause if causes[cause] == cause else problem for problem, cause in causes.items()}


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
