"""Following what fires, for `slsm tail`. It reads the logs that no daemon is reading, and watches the store."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from pathlib import Path

from slsm_daemon.ingest import Ingest
from slsm_daemon.service.liveness import running_pid
from slsm_daemon.sources.base import Health, Source, Surroundings, by_origin
from slsm_daemon.sources.files.scan import scan_files
from slsm_daemon.sources.kinds import build_sources
from slsm_daemon.weighing import Weigher
from slsm_memory.config.settings import Settings
from slsm_memory.config.sources import FileSettings
from slsm_memory.home import Home
from slsm_memory.repo import find_repo
from slsm_memory.reports.firing import QUIET_SECONDS, Firing, Lookout
from slsm_memory.store.activity import sightings_since
from slsm_memory.store.coverage import CombinedCoverage
from slsm_memory.store.database import Store, open_state
from slsm_memory.store.upkeep import bring_up_to_date, look_from, threshold_of, unseen

_TURN_SECONDS = 0.5


def follow(
    home: Home, settings: Settings, paths: Sequence[str], folder: Path, on_fault: Callable[[Health], None]
) -> Iterator[Firing]:
    """Each problem as it starts, beginning with those that are firing already. It never ends."""
    with open_state(home) as db, closing(_Reading(home, db, settings, paths)) as reading:
        lookout, faults = Lookout(home, db, find_repo(folder)), set[str]()
        while True:
            now = time.time()
            is_behind = reading.take_turn(now)
            look_from(db, home, folder)
            reports = reading.health()
            for report in reports:
                if report.fault and report.origin not in faults:
                    on_fault(report)
            faults = {report.origin for report in reports if report.fault}
            origins = reading.named_origins() if paths else None
            lookout.notice(sightings_since(db, now - QUIET_SECONDS, origins), now)
            onset = lookout.look(now)
            yield from (each for each in onset.firing if each.id in onset.started)
            time.sleep(0 if is_behind else _TURN_SECONDS)


class _Reading:
    """A running daemon's logs are left to it."""

    def __init__(self, home: Home, db: Store, settings: Settings, paths: Sequence[str]) -> None:
        self._home, self._db, self._settings = home, db, settings
        self._named = [FileSettings(path) for path in paths]
        self._daemons_files: set[str] = set()  # inodes
        surroundings = Surroundings(settings.rules, str(home.root), self._daemons_files, configured=not paths)
        surroundings = surroundings._replace(watched=settings.sources if paths else ())
        self._sources = build_sources(self._named or settings.sources, surroundings)
        self._reading: Sequence[Source] = ()
        self._weigher = Weigher(db, threshold_of(settings))
        self._coverage: CombinedCoverage | None = None

    def take_turn(self, now: float) -> bool:
        """Returns whether there may be more to read."""
        ingest, beside_daemon = self._current_ingest(now), running_pid(self._home) is not None
        self._daemons_files.clear()
        if beside_daemon and self._named:
            watched = [each.full_path for each in self._settings.sources if isinstance(each, FileSettings)]
            self._daemons_files.update(file.inode for file in scan_files(watched, rotated=True).files)
        self._reading = self._sources if self._named or not beside_daemon else ()
        if has_news := bool(sum(1 for source in self._reading for _ in ingest.turn(source, now, final=False))):
            self._weigher.note_news(now)
        self._weigher.weigh(ingest.signs, lambda: by_origin(self.health()).values(), now)
        return has_news

    def health(self) -> list[Health]:
        return [report for source in self._reading for report in source.health()]

    def named_origins(self) -> set[str]:
        return {file.origin for file in scan_files([each.full_path for each in self._named]).files}

    def close(self) -> None:
        for part in filter(None, (*self._sources, self._coverage)):
            part.close()

    def _current_ingest(self, now: float) -> Ingest:
        if not self._coverage or self._coverage.stale():
            stale, self._coverage = self._coverage, CombinedCoverage(self._home)
            if stale:
                stale.close()
            bring_up_to_date(self._db, self._settings, self._coverage, now, unseen)
            self._ingest = Ingest(self._db, self._settings, self._coverage)
        return self._ingest
