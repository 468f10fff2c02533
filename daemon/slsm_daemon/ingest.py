"""The ingest step, which the daemon repeats and `slsm reflect` runs to the end."""

import math
from collections.abc import Iterable, Iterator, Sequence

from slsm_daemon.sources.base import Batch, Source
from slsm_memory.config.settings import Settings
from slsm_memory.drafts import captures
from slsm_memory.store.clusters import promote
from slsm_memory.store.counts import shapes_from
from slsm_memory.store.coverage import CombinedCoverage
from slsm_memory.store.database import Store, transaction
from slsm_memory.store.ignoring import set_aside
from slsm_memory.store.learner import Learner
from slsm_memory.store.repeats import uncounted
from slsm_memory.store.retention import thin_spans
from slsm_memory.store.signs import SignKeeper
from slsm_memory.store.sources import StoredCursors
from slsm_memory.store.upkeep import threshold_of
from slsm_reflect.columns import Columns
from slsm_reflect.events import Event, Level
from slsm_reflect.output.reader import ReportReader
from slsm_reflect.tuples import NamedTuple

_CLOCK_SLACK_SECONDS = 60
_LARGE_BATCH = 5000  # events


class Band(NamedTuple):
    """Errors, warnings and the rest are read apart, so that asking for more later counts nothing twice."""

    lowest: Level
    below: float = math.inf


ERRORS = Band(Level.ERROR)
BANDS = (ERRORS, Band(Level.WARNING, Level.ERROR), Band(Level.DEBUG, Level.WARNING))


class Stored(NamedTuple):
    batch: Batch  # without the events that are ignored, or had been counted already, as by another process
    shape_ids: Sequence[int] = ()  # one for each event
    proposed: Sequence[int] = ()  # the clusters that have just become pending


class Ingest:
    def __init__(
        self,
        db: Store,
        settings: Settings,
        coverage: CombinedCoverage,
        band: Band = ERRORS,
        since: float | None = None,
        *,
        keeps_signs: bool = True,
    ) -> None:
        """Only events from `since` on count towards a proposal. Signs are found in the reading for errors alone."""
        self.cursors, self._level = StoredCursors(db, band.lowest), band.lowest
        self._db, self._threshold, self._below = db, threshold_of(settings, since), band.below
        self._rules, self.signs = settings.rules, SignKeeper(db, settings.rules, coverage)
        self._reader = ReportReader(settings.rules, band.lowest, finds_signs=keeps_signs and band == ERRORS)
        self._learner = Learner(db, settings.rules, coverage, band.lowest)

    def turn(self, source: Source, now: float, *, final: bool) -> Iterator[Stored]:
        """Store what one poll of the source yields."""
        for batch in source.poll(self._reader, self.cursors, now, final=final):
            if self._below < math.inf:
                batch = batch._replace(events=[event for event in batch.events if event.level < self._below])
            yield self.store(batch, now)
            if len(batch.events) >= _LARGE_BATCH:
                thin_spans(self._db)

    def store(self, batch: Batch, now: float) -> Stored:
        """Cursors, counts and proposals change together, and not at all if another process was there first."""
        dropped = Stored(batch._replace(events=()))
        if not batch.moves:
            return dropped
        with transaction(self._db):
            if not self.cursors.advance(batch.moves):
                return dropped
            events = Columns.of(batch.events)
            if batch.text:
                events = uncounted(self._db, self._level, batch.origin, batch.text, events)
            dated = _with_possible_times(events, now)
            batch = batch._replace(events=set_aside(self._db, self._learner, self._rules.ignore, batch.origin, dated))
            shape_ids = self._learner.learn(batch.origin, batch.events) if batch.events else []
            if batch.signs.runs or batch.signs.lines:
                self.signs.keep(batch.origin, batch.signs, now)
            for rescue in batch.rescues:
                captures.keep(self._db, rescue, self._rules, batch.origin)
                for fix in rescue.fixes:
                    self._learner.add_draft(rescue.text, "fix", fix.step, fix.command or "")
            return Stored(batch, shape_ids, self._promote({*shape_ids, *self._learner.regrouped}, now))

    def reconsider(self, origins: Iterable[str], now: float) -> list[int]:
        """Propose what was counted earlier, under a higher minimum or a shorter window."""
        with transaction(self._db):
            return self._promote(shapes_from(self._db, origins), now)

    def _promote(self, shape_ids: Iterable[int], now: float) -> list[int]:
        return promote(self._db, shape_ids, self._threshold, now)


def _with_possible_times(events: Columns, now: float) -> Sequence[Event]:
    """An error cannot have happened in the future. It takes the time of its neighbour, or else the present."""
    times, latest = sorted(events.times), now + _CLOCK_SLACK_SECONDS
    if not times or (times[0] >= 0 and times[-1] <= latest):
        return events
    time, mended = next((event.time for event in events if 0 <= event.time <= latest), now), []
    for event in events:
        time = event.time if 0 <= event.time <= latest else time
        mended.append(event._replace(time=time))
    return mended
