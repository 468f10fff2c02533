"""What is concluded between turns of reading: which logs have gone silent, and which signs have led an episode."""

import time
from collections.abc import Callable, Iterable

from slsm_daemon.sources.base import Health
from slsm_memory.reports.recent import recent_timeline
from slsm_memory.reports.timeline import Timeline
from slsm_memory.store import runs, signs
from slsm_memory.store.clusters import Threshold
from slsm_memory.store.database import Store, transaction
from slsm_memory.store.problems import cluster_number
from slsm_memory.store.signs import SignKeeper, Witness
from slsm_reflect.episodes.episodes import Episode
from slsm_reflect.episodes.flares import SIZEABLE

_SHORTEST_REST, _LONGEST_REST = 2.0, 45.0  # seconds; a silence that has not grown for a minute is over
_REST_PER_WORK = 300
_WAKEFUL_SECONDS = 600.0  # after the last news


def note_silences(
    db: Store, keeper: SignKeeper, health: Iterable[Health], now: float, witness: Witness | None = None
) -> None:
    """Only a source that has been read to its end can be silent."""
    if runs.is_due(db, now):
        read = [origin for each in health if not (each.fault or each.lag) for origin in (each.origin, *each.aliases)]
        with transaction(db):
            keeper.note_silences(read, now, witness)


def propose_leaders(db: Store, timeline: Timeline, now: float, threshold: Threshold) -> list[int]:
    """A sign that has led an episode becomes a proposal, as does a rare error that has spread to other services.

    A minimum that the user has stated holds for any error. Returns those that have just become proposals.
    """
    if not timeline.watch.spans:
        return []
    causes = {
        episode.cause.problem
        for episode in timeline.episodes
        if episode.end >= (threshold.since or 0)
        and (timeline.watch.sign_of(episode.cause.problem) or (threshold.one_crash and _has_spread(episode)))
    }
    if not (leaders := list(filter(None, map(cluster_number, causes)))):
        return []
    with transaction(db):
        return signs.propose(db, leaders, now)


def _has_spread(episode: Episode) -> bool:
    return any(
        part.events >= SIZEABLE and part.services.keys() != episode.cause.services.keys() for part in episode.parts
    )


class Weigher:
    """For a reader that follows its logs. Call it on every turn: it rests far longer than it works."""

    def __init__(self, db: Store, threshold: Threshold, witness: Witness | None = None) -> None:
        self._db, self._threshold, self._witness, self._news_at = db, threshold, witness, 0.0
        self._silences, self._leaders = _Rest(), _Rest()
        self._latest_sign = 0.0

    def note_news(self, now: float) -> None:
        self._news_at = now

    def weigh(self, keeper: SignKeeper, health: Callable[[], Iterable[Health]], now: float) -> list[int]:
        """Returns the clusters that have just become proposals."""
        db, proposed = self._db, []
        # With no witness, a silence needs some other log to have been written.
        if abs(now - self._news_at) > _WAKEFUL_SECONDS and not (self._witness and runs.is_due(db, now)):
            return []
        if self._silences.is_over(now):
            note_silences(db, keeper, health(), now, self._witness)
            self._silences.begin(now)
        if self._leaders.is_over(now):
            if (latest := signs.latest_unclaimed(db, now - _WAKEFUL_SECONDS)) != self._latest_sign:
                self._latest_sign = latest
                proposed = propose_leaders(db, recent_timeline(db, now), now, self._threshold)
            self._leaders.begin(now)
        return proposed


class _Rest:
    def __init__(self) -> None:
        self._began = self._length = self._work_began = 0.0

    def is_over(self, now: float) -> bool:
        self._work_began = time.thread_time()
        return abs(now - self._began) >= self._length  # the clock may be set back

    def begin(self, now: float) -> None:
        work = time.thread_time() - self._work_began
        self._began, self._length = now, min(max(work * _REST_PER_WORK, _SHORTEST_REST), _LONGEST_REST)
