"""The episodes in the store, and the problems that they are made of."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache, cached_property, partial
from typing import NamedTuple

from slsm_memory.drafts.proposals import headlines
from slsm_memory.lookup.kinds import kind_of
from slsm_memory.lookup.library import Library
from slsm_memory.lookup.pages import Section
from slsm_memory.patterns import Pattern
from slsm_memory.store import counts, neighbours, problems, runs, signs
from slsm_memory.store.database import Store
from slsm_memory.store.problems import Sample
from slsm_reflect.changes.change import Explanation
from slsm_reflect.diagnosis.diagnose import Diagnosis
from slsm_reflect.episodes.companions import Record, find_companions
from slsm_reflect.episodes.episodes import Episode, Watch, find_episodes
from slsm_reflect.episodes.flares import Span
from slsm_reflect.episodes.links import Link, find_links, with_companions
from slsm_reflect.episodes.traits import Traits
from slsm_reflect.signs.kinds import Sign

MAX_SPANS_READ = 50_000  # the latest
MAX_PROBLEMS = 500  # the loudest, and as many of the latest
_SAMPLES = 5


class Description(NamedTuple):
    id: str  # of its pattern, or else of its proposal
    title: str
    samples: list[Sample]
    is_known: bool
    pattern: Pattern | None  # what a look-up of it gives: its own pattern, or else a starter


class Story(NamedTuple):
    """An episode with its problems described, in the same order."""

    episode: Episode
    problems: list[Description]
    spans: list[Span]  # of those problems, while it lasted
    changes: Explanation = Explanation()
    docs: Sequence[Section] = ()  # on its cause


class Timeline:
    """One moment of the store. A problem's id is that of its pattern, or else of its proposal."""

    def __init__(self, db: Store, until: float = math.inf, most_spans: int = MAX_SPANS_READ, since: float = 0) -> None:
        self._db, self._since, self._until, self._most_spans = db, since, until, most_spans
        self.traits = cache(self._traits)

    @cached_property
    def spans(self) -> list[Span]:
        """Of errors, oldest first."""
        return _of_main_problems(self._latest)

    @cached_property
    def begins(self) -> float:
        """From when on it knows every span."""
        return self._latest[-1].first if len(self._latest) == self._most_spans else self._since

    @cached_property
    def watch(self) -> Watch:
        db = self._db
        spans = counts.latest_spans(db, self.begins, self._until, self._most_spans, of_signs=True)
        period = runs.watched(db, spans[-1].first if len(spans) == self._most_spans else self.begins, self._until)
        kinds = signs.kinds_of(db, {span.problem for span in spans})
        return Watch(_of_main_problems(spans), kinds.get, period, partial(runs.unsearched_until, db))

    @cached_property
    def _latest(self) -> list[Span]:
        return counts.latest_spans(self._db, self._since, self._until, self._most_spans)

    @cached_property
    def episodes(self) -> list[Episode]:
        """Oldest first."""
        return find_episodes(self.spans, self.traits, self.watch)

    @cached_property
    def links(self) -> dict[str, list[Link]]:
        """What one log shows, record beside record, is surer than what several show at about one time."""
        beside = find_companions(neighbours.among_problems(self._db), cache(self._record), self.traits)
        links = find_links([*self.spans, *self.watch.spans], self.episodes, self.traits)
        return with_companions(links, beside)

    def describe(self, problem_id: str, patterns: Mapping[str, Pattern], library: Library | None = None) -> Description:
        """With a library, it also finds the fix, with the error's values in it."""
        samples = problems.latest_samples(self._db, problem_id, _SAMPLES)
        cluster_id, pattern = problems.cluster_number(problem_id), patterns.get(problem_id)
        if cluster_id is None:
            title = pattern.title if pattern else problem_id
        else:
            title = next(headlines(self._db, problems.tallies(self._db, [cluster_id]))).title
        if library and samples:
            pattern = library.fix_for(library.diagnosis(*samples[0][:2]), pattern or library.get(problem_id))
        return Description(problem_id, title, samples, cluster_id is None, pattern)

    def stories(self, episodes: list[Episode], patterns: Mapping[str, Pattern], library: Library) -> list[Story]:
        describe = cache(lambda problem, with_fix: self.describe(problem, patterns, library if with_fix else None))
        found = []
        for episode in episodes:
            ids = [part.problem for part in episode.parts]
            spans = [
                span
                for span in (*self.spans, *self.watch.spans)
                if episode.start <= span.first <= episode.end and span.problem in ids
            ]
            found.append(Story(episode, [describe(problem, problem == ids[0]) for problem in ids], spans))
        return found

    def _record(self, problem_id: str) -> Record:
        shape_ids = problems.shapes_of(self._db, problem_id)
        cause, text, *_ = next(iter(problems.samples_of(self._db, shape_ids[:1])), ("", ""))
        return Record(Diagnosis(cause, text), neighbours.events_of(self._db, shape_ids), min(shape_ids, default=0))

    def _traits(self, problem_id: str) -> Traits:
        template, ends_program, level = counts.commonest_wording(
            self._db, shape_ids := problems.shapes_of(self._db, problem_id)
        )
        samples = problems.latest_samples(self._db, problem_id, _SAMPLES)
        diagnoses = [Diagnosis(each.cause, each.text, kinds=kind_of) for each in samples] or [Diagnosis(template)]
        return Traits(
            template, diagnoses, ends_program=ends_program, sign=Sign.stored_as(level), order=min(shape_ids, default=0)
        )


def _of_main_problems(newest_first: list[Span]) -> list[Span]:
    events: Counter[str] = Counter()
    for span in newest_first:
        events[span.problem] += span.events
    kept = {*list(events)[:MAX_PROBLEMS], *dict(events.most_common(MAX_PROBLEMS))}
    return [span for span in reversed(newest_first) if span.problem in kept]
