"""What might be worth an alert: episodes, and the known, returned and fatal errors that are too few to make one."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

from slsm_memory.reports.firing import QUIET_SECONDS
from slsm_memory.reports.recent import recent_timeline
from slsm_memory.reports.trends import DAY, HOUR
from slsm_memory.store import activity, pages
from slsm_memory.store.activity import Reason
from slsm_memory.store.database import Store
from slsm_reflect.episodes.blame import Part
from slsm_reflect.episodes.episodes import Episode
from slsm_reflect.episodes.flares import MINUTE, SHORTEST_GAP, SIZEABLE, Span
from slsm_reflect.episodes.traits import Remoteness
from slsm_reflect.signs.kinds import Sign
from slsm_reflect.tuples import NamedTuple

_AT_ONCE_SECONDS = 2.0
_MAX_COMPARED = 20
_TRICKLE_SECONDS, _PACES_TO_SHOW = 2.0, 3
_USUAL_RUNS = 6  # so many in a day make an error background


class Outage(NamedTuple):
    episode: Episode  # without the problems that have been put aside
    over_at: float
    is_stray: bool = False

    @property
    def quiet(self) -> float:
        """How long a pause may be before it is the end."""
        return self.over_at - self.episode.end

    @property
    def problems(self) -> list[str]:
        return [part.problem for part in self.episode.parts]


class Scene:
    """One moment of the store, in which errors from `since` on are news."""

    def __init__(self, db: Store, since: float, now: float, seen: Mapping[str, float], left_out: set[str]) -> None:
        """`seen` is the `latest` of an earlier scene. The problems that are `left_out` alert nobody."""
        self._db, self._since, self._now, self._seen = db, since, now, seen
        self.timeline, self._left_out = recent_timeline(db, now), left_out
        self._backlogs = pages.backlogs(db, "service")
        self._sighted = {each.id: each for each in activity.sightings_with_reason(db, since) if each.id not in left_out}
        self._has_news = activity.has_spans_since(db, since)
        self._episodes = self.timeline.episodes if self._has_news else []

    def reason_of(self, problem: str) -> Reason | None:
        return self._sighted[problem].reason if problem in self._sighted else None

    def latest(self) -> dict[str, float]:
        """When each problem last occurred."""
        spans = [*self.timeline.spans, *self.timeline.watch.spans] if self._has_news else []
        return {span.problem: span.last for span in sorted(spans, key=lambda span: span.last)}

    def was_seen(self, part: Part) -> bool:
        """Whether it was there at the earlier look, and has not just arrived late."""
        return part.last <= self._seen.get(part.problem, 0)

    def has_just_gone_silent(self, episode: Episode) -> bool:
        """A silence shows long after it began, and not in all its logs at one look."""
        return all(
            self.timeline.traits(part.problem).sign is Sign.SILENCE and self._seen.get(part.problem, 0) <= part.first
            for part in episode.parts
        )

    def episodes(self) -> Iterator[Outage]:
        """Oldest first. Where the cause is put aside, the next of the problems stands in."""
        fresh = [episode for episode in self._episodes if episode.end >= self._since]
        aside = activity.put_aside(self._db, {part.problem for episode in fresh for part in episode.parts})
        aside |= self._left_out
        for episode in fresh:
            parts = [part for part in episode.parts if not (part.problem in aside or self._was_always_there(part))]
            main = [part for part in parts if self._stands_out(part)]
            if any(part.last >= self._news_from(part.services) for part in main):
                parts = [part for part in parts if not self._only_precedes(part, main)]
                yield Outage(Episode(min(part.first for part in parts), episode.end, parts), episode.over_at)

    def strays(self) -> list[Outage]:
        """The latest run of each problem that has a reason for an alert, those nearest to a fault first."""
        runs: Iterable[str] = self._sighted
        for history in (2 * HOUR, DAY):  # what is chronic has many spans, and the short look rules it out
            runs = found = self._unusual_runs(runs, history)
        ordered = sorted(found.values(), key=lambda run: (self.remoteness(run.problem), run.first))
        return [Outage(Episode(run.first, run.last, [run]), run.last + QUIET_SECONDS, is_stray=True) for run in ordered]

    def subject_of(self, outage: Outage) -> Part:
        """The cause, unless the playbook knows that same fault by another of its errors."""
        cause, *others = outage.episode.parts
        if self.reason_of(cause.problem) in ("known", "returned"):
            return cause
        known = (part for part in others if self.reason_of(part.problem) == "known")
        return next((part for part in known if self._speaks_for(part.problem, cause.problem)), cause)

    def remoteness(self, problem: str) -> Remoteness:
        return self.timeline.traits(problem).remoteness

    def are_tied(self, problem: str, other: str) -> bool:
        return self.timeline.traits(problem).is_tied_to(self.timeline.traits(other))

    def lone_crashes(self, episode: Episode) -> list[Part]:
        """Oldest first. One that started it is none."""
        crashes = [part for part in episode.parts if self.timeline.traits(part.problem).ends_program]
        errors = [part for part in episode.parts if part not in crashes][:_MAX_COMPARED]
        if not errors or (episode.cause in crashes and episode.cause.first <= episode.start + _AT_ONCE_SECONDS):
            errors.append(crashes.pop(0))
        return sorted((part for part in crashes if self.is_lone_crash(part, errors)), key=lambda part: part.first)

    def without(self, outage: Outage, parts: Sequence[Part]) -> Outage:
        """If the cause is among them, the problem that is nearest to a fault stands in."""
        rest = [part for part in outage.episode.parts if part not in parts]
        if outage.episode.cause in parts:
            rest.sort(key=lambda part: self.remoteness(part.problem))
        return outage._replace(episode=outage.episode._replace(parts=rest))

    def is_lone_crash(self, crash: Part, others: Sequence[Part]) -> bool:
        """Nothing but its time says that it has to do with them."""
        own, services = self.timeline.traits(crash.problem), {name for part in others for name in part.services}
        if not own.ends_program or own.remoteness is not Remoteness.FAULT or services & crash.services.keys():
            return False
        return not (own.reports_death_of(services) or any(self.are_tied(crash.problem, x.problem) for x in others))

    def part_of(self, problem: str, first: float, last: float = math.inf) -> Part:
        """Its errors in that time, whether or not they stand out."""
        spans = activity.spans_since(self._db, [problem], first - MINUTE)
        within = [span for span in spans if span.last >= first and span.first <= last]
        return Part.of(within) if within else Part(problem, first, first, Counter())

    def _speaks_for(self, problem: str, cause: str) -> bool:
        own, causes = self.timeline.traits(problem), self.timeline.traits(cause)
        if own.remoteness > Remoteness.UNREACHABLE:
            return False
        # Of a server that is going away, its clients' refusals say more than its own last words.
        is_gone = own.remoteness is Remoteness.UNREACHABLE and causes.remoteness >= Remoteness.UNREACHABLE
        return is_gone or own.has_fault_of(causes) or own.repeats(causes) or own.ends_as(causes)

    def _stands_out(self, part: Part) -> bool:
        """A busy hour lifts a chronic error too, and that is no outage."""
        if part.is_swell:
            return False
        traits = self.timeline.traits(part.problem)
        return part.events >= SIZEABLE or traits.ends_program or (bool(traits.sign) and part.last > part.first)

    def _was_always_there(self, part: Part) -> bool:
        """In its first minutes slsm has nothing to compare with. A trickle that came with the first lines is usual."""
        if self.reason_of(part.problem) or not (period := self.timeline.watch.period) or part.events < 2:
            return False
        pace = (part.last - part.first) / (part.events - 1)
        return pace >= _TRICKLE_SECONDS and part.first - period[0] <= min(_PACES_TO_SHOW * pace, MINUTE)

    def _only_precedes(self, part: Part, main: Sequence[Part]) -> bool:
        """One crash makes an episode, and a stray error that happens to come before it is no part of that."""
        return all(
            each.events < SIZEABLE
            and self.timeline.traits(each.problem).ends_program
            and part.last + _AT_ONCE_SECONDS < each.first
            and not (part in main or self.are_tied(part.problem, each.problem))
            for each in main
        )

    def _news_from(self, services: Iterable[str]) -> float:
        return max(self._since, min((self._backlogs.get(service, 0) for service in services), default=0))

    def _unusual_runs(self, problems: Iterable[str], history: float) -> dict[str, Part]:
        spans: dict[str, list[Span]] = defaultdict(list)
        for span in activity.spans_since(self._db, problems, min(self._since, self._now) - history):
            if span.last > self._sighted[span.problem].resolved_at:
                spans[span.problem].append(span)
        known_from, found = pages.backlogs(self._db, "pattern"), {}
        for problem, own in spans.items():
            *earlier_runs, run = _runs(own)
            news_from = max(self._news_from({span.service for span in run}), known_from.get(problem, 0))
            if not (fresh := [span for span in run if span.last >= news_from]):
                continue
            onset = max(fresh[0].first, news_from)
            before = self._outside_episodes(span for span in own if onset - HOUR < span.first < onset)
            times = sum(bool(self._outside_episodes(each)) for each in earlier_runs)
            if times < _USUAL_RUNS and sum(_occasions(span, onset) for span in before) < SIZEABLE:
                found[problem] = Part.of(fresh)
        return found

    def _outside_episodes(self, spans: Iterable[Span]) -> list[Span]:
        """An outage that comes again is no more usual for that."""
        own = list(spans)
        parts = [part for each in self._episodes for part in each.parts if own and part.problem == own[0].problem]
        flares = [part for part in parts if part.events >= SIZEABLE]
        return [span for span in own if not any(part.first <= span.first <= part.last for part in flares)]


def _runs(spans: Sequence[Span]) -> list[list[Span]]:
    runs: list[list[Span]] = []
    end = -math.inf
    for span in spans:
        if span.first > end + QUIET_SECONDS:
            runs.append([])
        runs[-1].append(span)
        end = max(end, span.last)
    return runs


def _occasions(span: Span, before: float) -> float:
    """Errors that come together are one."""
    return min(span.events, 1 + (min(span.last, before) - span.first) // SHORTEST_GAP)
