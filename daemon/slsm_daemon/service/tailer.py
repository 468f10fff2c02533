"""What the daemon does on each turn. It has no clock and never sleeps: the loop gives it the time."""

from collections.abc import Collection, Iterator

import structlog

from slsm_daemon.ingest import Ingest, Stored
from slsm_daemon.service.vigil import Vigil
from slsm_daemon.sources.base import Batch, Health, Surroundings, by_origin
from slsm_daemon.sources.files.source import FileSource
from slsm_daemon.sources.kinds import build_sources
from slsm_daemon.weighing import Weigher
from slsm_memory.config.settings import Settings
from slsm_memory.errors import SlsmError
from slsm_memory.home import Home
from slsm_memory.review.snoozes import wake_snoozed
from slsm_memory.store import signs
from slsm_memory.store.coverage import CombinedCoverage
from slsm_memory.store.database import Store
from slsm_memory.store.rederivation import Progress, is_derived_by
from slsm_memory.store.retention import prune
from slsm_memory.store.sources import save_health
from slsm_memory.store.upkeep import bring_up_to_date, threshold_of, unseen

_HEALTH_SECONDS = 2.0
_PLAYBOOK_RETRY_SECONDS = 5.0
_SNOOZE_SECONDS = 60.0
_PRUNE_SECONDS = 3600.0
_HELD_BYTES = 16 << 10

log = structlog.get_logger()


class Tailer:
    """Follows the sources of one config."""

    def __init__(
        self,
        home: Home,
        db: Store,
        settings: Settings,
        own_logs: Collection[str] = (),
        progress: Progress = unseen,
        vigil: Vigil | None = None,
    ) -> None:
        """`own_logs` are the inodes that the daemon writes to."""
        self._home, self._db, self._settings = home, db, settings
        self._coverage = CombinedCoverage(home)
        self._ingest = Ingest(db, settings, self._coverage)
        self._sources = build_sources(settings.sources, Surroundings(settings.rules, str(home.root), own_logs))
        self.files = next(source for source in self._sources if isinstance(source, FileSource))
        self._health: dict[str, Health] | None = None
        self._last_done: dict[str, float] = {}
        self._playbook_fault = ""
        self._covered = False
        self._vigil = vigil or Vigil(db)
        self._weigher = Weigher(db, threshold_of(settings), self._vigil)
        self._progress = progress  # of grouping the stored errors again, which can take minutes

    @property
    def troubles(self) -> list[str]:
        return [self._playbook_fault] if self._playbook_fault else []

    def is_behind(self) -> bool:
        """After a turn that yielded something: whether a source has more than its last record still to give."""
        others = (report for source in self._sources if source is not self.files for report in source.health())
        return self.files.is_behind or any(report.lag > _HELD_BYTES for report in others)

    def is_outdated(self) -> bool:
        """Whether a command has since grouped the store by other rules, as it does after the config is edited."""
        return self._covered and not is_derived_by(self._db, self._settings.rules)

    def turn(self, now: float) -> Iterator[Stored]:
        """One bounded turn of each source. It yields nothing once all have been read to their end."""
        self._vigil.tick(now)
        self._follow_playbook(now)
        for source in self._sources:
            for stored in self._ingest.turn(source, now, final=False):
                self._weigher.note_news(now)
                self._vigil.hear(stored.batch, now)
                yield stored
        if proposed := self._weigher.weigh(self._ingest.signs, lambda: self._reports().values(), now):
            yield Stored(Batch("", [], []), proposed=proposed)
        if self._is_due("health", _HEALTH_SECONDS, now):
            self._report_health(now)
        if self._is_due("snoozes", _SNOOZE_SECONDS, now):  # a problem whose snooze has ended alerts again
            wake_snoozed(self._db, now)
        if self._is_due("pruning", _PRUNE_SECONDS, now):
            yield from self._tidy(now)

    def close(self) -> None:
        for source in self._sources:
            source.close()
        self._coverage.close()

    def _follow_playbook(self, now: float) -> None:
        if self._coverage.stale() and self._is_due(
            "playbook", bool(self._playbook_fault) * _PLAYBOOK_RETRY_SECONDS, now
        ):
            try:
                coverage = CombinedCoverage(self._home)
            except (SlsmError, OSError) as error:
                self._playbook_fault = f"The daemon keeps to the last playbook that it could read. {error}"
                return
            self._coverage.close()
            self._coverage, self._covered, self._playbook_fault = coverage, False, ""
            self._ingest = Ingest(self._db, self._settings, coverage)
        if not self._covered:
            bring_up_to_date(self._db, self._settings, self._coverage, now, self._progress)
            self._covered = True

    def _reports(self) -> dict[str, Health]:
        return by_origin(report for source in self._sources for report in source.health())

    def _report_health(self, now: float) -> None:
        health = self._reports()
        self._vigil.follow((origin for origin, report in health.items() if not report.fault), now)
        if health == self._health:
            return
        save_health(self._db, (report[:4] for report in health.values()))
        for origin, report in health.items():
            if report.fault and report.fault != (self._health or {}).get(origin, Health(origin)).fault:
                log.warning("source_unreadable", source=origin, reason=report.fault)
        self._health = health

    def _tidy(self, now: float) -> Iterator[Stored]:
        keep_days = self._settings.keep_days
        prune(self._db, now=now, keep_days=keep_days)
        signs.trim(self._db, now)
        outdated = self.files.outdated(self._ingest.cursors, now - keep_days * 86400)
        self._ingest.store(outdated, now)
        if proposed := self._ingest.reconsider(self._health or (), now):  # `min_count` may have been lowered
            yield Stored(outdated, proposed=proposed)

    def _is_due(self, chore: str, seconds: float, now: float) -> bool:
        if abs(now - self._last_done.get(chore, 0.0)) < seconds:  # the clock may be set back
            return False
        self._last_done[chore] = now
        return True
