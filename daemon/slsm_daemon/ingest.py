"""The ingest step, which the daemon repeats and `slsm reflect` runs to the end."""

import sqlite3
from collections.abc import Sequence
from typing import NamedTuple

from slsm_daemon.cursors import StoredCursors
from slsm_daemon.sources.base import Batch
from slsm_memory.lookup.coverage import Coverage
from slsm_memory.settings import Settings
from slsm_memory.state.database import transaction
from slsm_memory.state.learning import Learner
from slsm_memory.state.promotion import promote


class Stored(NamedTuple):
    shape_ids: Sequence[int] = ()  # one for each event; 0 where the limit on shapes was reached
    proposed: Sequence[int] = ()  # the clusters that have just become pending


class Ingest:
    def __init__(
        self, db: sqlite3.Connection, settings: Settings, coverage: Coverage, since: float | None = None
    ) -> None:
        """Only events from `since` on count towards a proposal."""
        self._db, self._min_count, self._since = db, settings.min_count, since
        self._learner = Learner(db, settings.rules, coverage)

    def store(self, batch: Batch, cursors: StoredCursors, now: float) -> Stored:
        """Cursors, counts and proposals change together, and not at all if another process was there first."""
        if not batch.moves:
            return Stored()
        with transaction(self._db):
            if not cursors.advance(batch.moves):
                return Stored()
            shape_ids = self._learner.learn(batch.origin, batch.events) if batch.events else []
            for draft in batch.drafts:
                self._learner.add_draft(draft.failure, "fix", draft.step, draft.command)
            return Stored(shape_ids, self._promote(set(shape_ids) - {0}, now))

    def reconsider(self, origins: Sequence[str], now: float) -> None:
        """Propose what was counted earlier, under a higher minimum or a shorter window."""
        with transaction(self._db):
            wanted = set(origins)
            counted = self._db.execute("SELECT DISTINCT shape_id, source FROM counts")
            self._promote({shape_id for shape_id, origin in counted if origin in wanted}, now)

    def _promote(self, shape_ids: set[int], now: float) -> list[int]:
        return promote(self._db, sorted(shape_ids), min_count=self._min_count, now=now, since=self._since)
