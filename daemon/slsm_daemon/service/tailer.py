"""What the daemon does on each turn. It has no clock and never sleeps: the loop gives it the time."""

import sqlite3
from collections.abc import Collection, Iterator

import structlog

from slsm_daemon.health import by_origin, save_health
from slsm_daemon.ingest import TOO_MANY_SHAPES, Ingest, Stored
from slsm_daemon.sources.base import Health, Surroundings
from slsm_daemon.sources.files.source import FileSource
from slsm_daemon.sources.kinds import build_sources
from slsm_memory.config.settings import Settings
from slsm_memory.errors import SlsmError
from slsm_memory.home import Home
from slsm_memory.lookup.coverage import Coverage
from slsm_memory.store.coverage import refresh_coverage
from slsm_memory.store.pruning import prune

_HEALTH_SECONDS = 2.0
_PLAYBOOK_RETRY_SECONDS = 5.0
_PRUNE_SECONDS = 3600.0
_CROWDED_PRUNE_SECONDS = 60.0

log = structlog.get_logger()


class Tailer:
    """Follows the sources of one config."""

    def __init__(self, home: Home, db: sqlite3.Connection, settings: Settings, own_logs: Collection[str] = ()) -> None:
        """`own_logs` are the inodes that the daemon writes to."""
        self._home, self._db, self._settings = home, db, settings
        self._coverage = Coverage.open(home, None)
        self._ingest = Ingest(db, settings, self._coverage)
        self._sources = build_sources(settings.sources, Surroundings(settings.rules, str(home.root), own_logs))
        self.files = next(source for source in self._sources if isinstance(source, FileSource))
        self._health: dict[str, Health] | None = None
        self._last_done: dict[str, float] = {}
        self._playbook_fault = ""
        self._covered = self._crowded = False

    @property
    def troubles(self) -> list[str]:
        return list(filter(None, (self._playbook_fault, TOO_MANY_SHAPES if self._crowded else "")))

    def turn(self, now: float) -> Iterator[Stored]:
        """One bounded turn of each source. It yields nothing once all have been read to their end."""
        self._follow_playbook(now)
        for source in self._sources:
            for stored in self._ingest.turn(source, now, final=False):
                self._crowded |= 0 in stored.shape_ids
                yield stored
        if self._is_due("health", _HEALTH_SECONDS, now):
            self._report_health()
        if self._is_due("pruning", _CROWDED_PRUNE_SECONDS if self._crowded else _PRUNE_SECONDS, now):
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
                coverage = Coverage.open(self._home, None)
            except (SlsmError, OSError) as error:
                self._playbook_fault = f"The daemon keeps to the last playbook that it could read. {error}"
                return
            self._coverage.close()
            self._coverage, self._covered, self._playbook_fault = coverage, False, ""
            self._ingest = Ingest(self._db, self._settings, coverage)
        if not self._covered:
            refresh_coverage(self._db, self._coverage)
            self._covered = True

    def _report_health(self) -> None:
        health = by_origin(report for source in self._sources for report in source.health())
        if health == self._health:
            return
        save_health(self._db, health.values())
        for origin, report in health.items():
            if report.fault and report.fault != (self._health or {}).get(origin, Health(origin)).fault:
                log.warning("source_unreadable", source=origin, reason=report.fault)
        self._health = health

    def _tidy(self, now: float) -> Iterator[Stored]:
        keep_days = self._settings.keep_days
        prune(self._db, now=now, keep_days=keep_days)
        outdated = self.files.outdated(self._ingest.cursors, now - keep_days * 86400)
        self._ingest.store(outdated, now)
        self._crowded = False
        if proposed := self._ingest.reconsider(self._health or (), now):  # `min_count` may have been lowered
            yield Stored(outdated, proposed=proposed)

    def _is_due(self, chore: str, seconds: float, now: float) -> bool:
        if abs(now - self._last_done.get(chore, 0.0)) < seconds:  # the clock may be set back
            return False
        self._last_done[chore] = now
        return True
