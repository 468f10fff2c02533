"""The ingest step, which the daemon repeats and `slsm reflect` runs to the end."""

import math
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from slsm_daemon.cursors import StoredCursors
from slsm_daemon.sources.base import Batch, Source
from slsm_memory.config.settings import Settings
from slsm_memory.lookup.coverage import Coverage
from slsm_memory.store.database import transaction
from slsm_memory.store.learner import Learner
from slsm_memory.store.promotion import promote, shapes_from
from slsm_reflect.events import Level
from slsm_reflect.limits import MAX_SHAPES
from slsm_reflect.logs.reader import Reader

TOO_MANY_SHAPES = (
    f"slsm holds {MAX_SHAPES:,} distinct errors, which is its limit, so new ones are not counted. "
    "Add a mask or an ignore rule to config.yaml for the text that varies."
)


class Band(NamedTuple):
    """Errors, warnings and the rest are read apart, so that asking for more later counts nothing twice."""

    lowest: Level
    below: float = math.inf


ERRORS = Band(Level.ERROR)
BANDS = (ERRORS, Band(Level.WARNING, Level.ERROR), Band(Level.DEBUG, Level.WARNING))


class Stored(NamedTuple):
    batch: Batch  # with no events if another process was there first
    shape_ids: Sequence[int] = ()  # one for each event; 0 where the limit on shapes was reached
    proposed: Sequence[int] = ()  # the clusters that have just become pending


class Ingest:
    def __init__(
        self,
        db: sqlite3.Connection,
        settings: Settings,
        coverage: Coverage,
        band: Band = ERRORS,
        since: float | None = None,
    ) -> None:
        """Only events from `since` on count towards a proposal."""
        self.cursors = StoredCursors(db, band.lowest)
        self._db, self._min_count, self._below, self._since = db, settings.min_count, band.below, since
        self._reader = Reader(settings.rules, band.lowest)
        self._learner = Learner(db, settings.rules, coverage, band.lowest)

    def turn(self, source: Source, now: float, *, final: bool) -> Iterator[Stored]:
        """Store what one poll of the source yields."""
        for batch in source.poll(self._reader, self.cursors, now, final=final):
            if self._below < math.inf:
                batch = batch._replace(events=[event for event in batch.events if event.level < self._below])
            yield self.store(batch, now)

    def store(self, batch: Batch, now: float) -> Stored:
        """Cursors, counts and proposals change together, and not at all if another process was there first."""
        dropped = Stored(batch._replace(events=()))
        if not batch.moves:
            return dropped
        with transaction(self._db):
            if not self.cursors.advance(batch.moves):
                return dropped
            shape_ids = self._learner.learn(batch.origin, batch.events) if batch.events else []
            for draft in batch.drafts:
                self._learner.add_draft(draft.failure, "fix", draft.step, draft.command)
            return Stored(batch, shape_ids, self._promote(shape_ids, now))

    def reconsider(self, origins: Iterable[str], now: float) -> list[int]:
        """Propose what was counted earlier, under a higher minimum or a shorter window."""
        with transaction(self._db):
            return self._promote(shapes_from(self._db, origins), now)

    def _promote(self, shape_ids: Iterable[int], now: float) -> list[int]:
        return promote(self._db, shape_ids, min_count=self._min_count, now=now, since=self._since)
