"""The episodes in the store, and the problems that they are made of."""

import math
from collections import Counter
from collections.abc import Mapping
from functools import cache, cached_property
from typing import NamedTuple

from slsm_memory.drafts.proposals import headlines
from slsm_memory.lookup.library import Library
from slsm_memory.patterns import Pattern
from slsm_memory.store import counts, neighbours, problems
from slsm_memory.store.database import Store
from slsm_memory.store.problems import Sample
from slsm_reflect.diagnosis.diagnose import Diagnosis
from slsm_reflect.episodes.companions import Record, find_companions
from slsm_reflect.episodes.episodes import Episode, find_episodes
from slsm_reflect.episodes.flares import Span
from slsm_reflect.episodes.links import Link, find_links, with_companions
from slsm_reflect.episodes.traits import Traits, read_traits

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


class Timeline:
    """One moment of the store. A problem's id is that of its pattern, or else of its proposal."""

    def __init__(self, db: Store, until: float = math.inf, most_spans: int = MAX_SPANS_READ) -> None:
        self._db, self._until, self._most_spans = db, until, most_spans
        self.traits = cache(self._traits)

    @cached_property
    def spans(self) -> list[Span]:
        """Oldest first."""
        spans = counts.latest_spans(self._db, self._until, self._most_spans)
        events: Counter[str] = Counter()
        for span in spans:
            events[span.problem] += span.events
        kept = {*list(events)[:MAX_PROBLEMS], *dict(events.most_common(MAX_PROBLEMS))}
        return [span for span in reversed(spans) if span.problem in kept]

    @cached_property
    def episodes(self) -> list[Episode]:
        """Oldest first."""
        return find_episodes(self.spans, self.traits)

    @cached_property
    def links(self) -> dict[str, list[Link]]:
        """What one log shows, record beside record, is surer than what several show at about one time."""
        beside = find_companions(neighbours.among_problems(self._db), cache(self._record), self.traits)
        links = find_links(self.spans, self.episodes, self.traits)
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
            spans = [span for span in self.spans if episode.start <= span.first <= episode.end and span.problem in ids]
            found.append(Story(episode, [describe(problem, problem == ids[0]) for problem in ids], spans))
        return found

    def _record(self, problem_id: str) -> Record:
        shape_ids = problems.shapes_of(self._db, problem_id)
        cause, text, *_ = next(iter(problems.samples_of(self._db, shape_ids[:1])), ("", ""))
        return Record(Diagnosis(cause, text), neighbours.events_of(self._db, shape_ids), min(shape_ids, default=0))

    def _traits(self, problem_id: str) -> Traits:
        template, ends_program = counts.commonest_wording(self._db, problems.shapes_of(self._db, problem_id))
        samples = problems.latest_samples(self._db, problem_id, _SAMPLES)
        return read_traits(template, [(each.cause, each.text) for each in samples], ends_program=ends_program)
