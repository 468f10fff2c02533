"""The episodes in the store, and the problems that they are made of."""

import math
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, cached_property, partial
from itertools import chain, islice
from operator import attrgetter
from typing import TYPE_CHECKING

from slsm_memory.drafts.proposals import headlines
from slsm_memory.lookup.kinds import kind_of
from slsm_memory.patterns import Pattern
from slsm_memory.reports.alerted import with_alerted
from slsm_memory.store import counts, neighbours, problems, runs, signs
from slsm_memory.store.database import Store
from slsm_memory.store.pages import load as load_pages
from slsm_memory.store.problems import Sample
from slsm_reflect.changes.change import Explanation
from slsm_reflect.diagnosis.diagnose import Diagnosis
from slsm_reflect.episodes.companions import Record, find_companions
from slsm_reflect.episodes.episodes import Episode, Watch, find_episodes
from slsm_reflect.episodes.flares import Span
from slsm_reflect.episodes.links import Link, find_links, with_companions
from slsm_reflect.episodes.traits import Traits
from slsm_reflect.signs.kinds import Sign
from slsm_reflect.tuples import NamedTuple

if TYPE_CHECKING:  # `reflect` needs only the episodes
    from slsm_memory.lookup.library import Library
    from slsm_memory.lookup.pages import Section
    from slsm_reflect.episodes.novelty import Said

MAX_SPANS_READ = 50_000  # the latest
MAX_PROBLEMS = 500  # the loudest, and as many of the densest and of the latest

_PEAK_SECONDS = 300
_FIRST = attrgetter("first")
_SAMPLES = 5


class Description(NamedTuple):
    id: str  # of its pattern, or else of its proposal
    title: str
    samples: list[Sample]
    is_known: bool
    pattern: Pattern | None  # what a look-up of it gives: its own pattern, or else a starter
    sign: Sign | None = None  # if it is no error


class Story(NamedTuple):
    """An episode with its problems described, in the same order."""

    episode: Episode
    problems: list[Description]
    spans: list[Span]  # of those problems, while it lasted
    changes: Explanation = Explanation()
    docs: Sequence["Section"] = ()  # on its cause
    new_lines: Sequence["Said"] = ()  # of all the logs, as it began


class Timeline:
    """One moment of the store. A problem's id is that of its pattern, or else of its proposal."""

    def __init__(self, db: Store, until: float = math.inf, most_spans: int = MAX_SPANS_READ, since: float = 0) -> None:
        self._db, self._since, self._until, self._most_spans = db, since, until, most_spans
        self.traits = cache(partial(_traits, db))  # a method would make a cycle, and the daemon would keep them all

    @cached_property
    def spans(self) -> list[Span]:
        """Of errors, oldest first."""
        return _of_main_problems(self._latest[0])

    @property
    def begins(self) -> float:
        """From when on it knows every error that could make an episode."""
        return self._latest[1]

    @cached_property
    def watch(self) -> Watch:
        db = self._db
        spans = counts.latest_spans(db, self.begins, self._until, self._most_spans, counts.OF_SIGNS)
        period = runs.watched(db, spans[-1].first if len(spans) == self._most_spans else self.begins, self._until)
        kinds = signs.kinds_of(db, {span.problem for span in spans})
        return Watch(_of_main_problems(spans), kinds.get, period, cache(partial(signs.unknown_until, db)))

    @cached_property
    def _latest(self) -> tuple[list[Span], float]:
        """Where there are too many, one-offs give way, so that a storm of them hides no outage."""
        read = partial(counts.latest_spans, self._db, self._since, self._until, self._most_spans)
        if len(spans := read()) < self._most_spans:
            return spans, self._since
        recurring = read(counts.OF_NO_ONE_OFFS)
        begins = recurring[-1].first if len(recurring) == self._most_spans else self._since
        return sorted((Counter(spans[:MAX_PROBLEMS]) | Counter(recurring)).elements(), reverse=True), begins

    @cached_property
    def episodes(self) -> list[Episode]:
        """Oldest first."""
        return find_episodes(self.spans, self.traits, self.watch)

    @cached_property
    def shown_episodes(self) -> list[Episode]:
        """With what the daemon has alerted on. That says nothing of what is usual, or of what follows what."""
        return with_alerted(self.episodes, load_pages(self._db, self.begins), chain(self.spans, self.watch.spans))

    @cached_property
    def links(self) -> dict[str, list[Link]]:
        """What one log shows, record beside record, is surer than what several show at about one time."""
        beside = find_companions(neighbours.among_problems(self._db), cache(self._record), self.traits)
        links = find_links([*self.spans, *self.watch.spans], self.episodes, self.traits)
        return with_companions(links, beside)

    def describe(
        self, problem_id: str, patterns: Mapping[str, Pattern], library: "Library | None" = None
    ) -> Description:
        """With a library, it also finds the fix, with the error's values in it."""
        samples = problems.latest_samples(self._db, problem_id, _SAMPLES)
        cluster_id, pattern = problems.cluster_number(problem_id), patterns.get(problem_id)
        if cluster_id is None:
            title = pattern.title if pattern else problem_id
        else:
            title = next(headlines(self._db, problems.tallies(self._db, [cluster_id]))).title
        if library and samples:
            pattern = library.fix_for(library.diagnosis(*samples[0][:2]), pattern or library.get(problem_id))
        return Description(problem_id, title, samples, cluster_id is None, pattern, self.watch.sign_of(problem_id))

    def stories(self, episodes: list[Episode], patterns: Mapping[str, Pattern], library: "Library") -> list[Story]:
        describe = cache(lambda problem, with_fix: self.describe(problem, patterns, library if with_fix else None))
        found, spans = [], sorted((*self.spans, *self.watch.spans))
        for episode in episodes:
            ids = [part.problem for part in episode.parts]
            during = spans[bisect_left(spans, episode.start, key=_FIRST) : bisect_right(spans, episode.end, key=_FIRST)]
            described = [describe(problem, problem == ids[0]) for problem in ids]
            found.append(Story(episode, described, [span for span in during if span.problem in ids]))
        return found

    def _record(self, problem_id: str) -> Record:
        shape_ids = problems.shapes_of(self._db, problem_id)
        cause, text, *_ = next(iter(problems.samples_of(self._db, shape_ids[:1])), ("", ""))
        return Record(Diagnosis(cause, text), neighbours.events_of(self._db, shape_ids), min(shape_ids, default=0))


def _traits(db: Store, problem_id: str) -> Traits:
    template, ends_program, level = counts.commonest_wording(db, shape_ids := problems.shapes_of(db, problem_id))
    samples = problems.latest_samples(db, problem_id, _SAMPLES)
    diagnoses = [Diagnosis(each.cause, each.text, kinds=kind_of) for each in samples] or [Diagnosis(template)]
    return Traits(
        template, diagnoses, ends_program=ends_program, sign=Sign.stored_as(level), order=min(shape_ids, default=0)
    )


def pages(
    db: Store, since: float = 0, until: float = math.inf, most_spans: int = MAX_SPANS_READ
) -> Iterator[tuple[Timeline, list[Episode]]]:
    """All the episodes that reach into this time, newest first, from as many timelines as it takes.

    These overlap, so that each episode is seen whole and with some history before it.
    """
    end = until
    while True:
        timeline = Timeline(db, until, most_spans)
        times = [span.first for span in timeline.spans if span.first >= timeline.begins] if timeline.begins else []
        start, until = (times[len(times) // 10], times[len(times) // 5]) if times else (0, 0)
        own = (each for each in reversed(timeline.shown_episodes) if start <= each.start < end)
        yield timeline, [episode for episode in own if episode.end >= since]
        if (end := start) <= max(since, 0):
            return


def _of_main_problems(newest_first: list[Span]) -> list[Span]:
    events, peaks = Counter[str](), Counter[tuple[str, float]]()
    for span in newest_first:
        events[span.problem] += span.events
        peaks[span.problem, span.first // _PEAK_SECONDS] += span.events
    if len(events) <= MAX_PROBLEMS:
        return newest_first[::-1]
    densest = dict.fromkeys(problem for (problem, _), _ in peaks.most_common())
    kept = {*islice(events, MAX_PROBLEMS), *islice(densest, MAX_PROBLEMS), *dict(events.most_common(MAX_PROBLEMS))}
    return [span for span in reversed(newest_first) if span.problem in kept]
