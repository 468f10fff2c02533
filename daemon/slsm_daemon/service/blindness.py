"""Saying by alert that a watched log cannot be read, since its errors would otherwise pass for calm."""

import math
import os
from collections import defaultdict
from typing import Any

import structlog

from slsm_daemon.service.alerts import blind_alert
from slsm_daemon.sources.files.scan import NO_FILE, FoundFile, fault_of, fixed_part, live_path, scan_files
from slsm_daemon.sources.kinds import probe
from slsm_memory.config.sources import FileSettings
from slsm_memory.store import outbox, pages, runs, sources
from slsm_memory.store.database import Store, transaction

_LOOK_SECONDS = 4.0
_FAULT_SECONDS = 8.0  # a rotation may create a file before it hands it over
_CALM_SECONDS = 60.0
_MISSING = fault_of(FileNotFoundError())

log = structlog.get_logger()


class Blindness:
    """One alert for the logs that fail together, and one when the last of them is back or no longer watched."""

    def __init__(self, db: Store) -> None:
        self._db, self._looked_at = db, -math.inf
        self._was_read: dict[str, bool] = {}  # of each origin that is missing
        self._failing_since: dict[str, float] = {}
        self._mended_since: dict[str, float] = {}

    def attend(self, now: float) -> None:
        """Call it on every turn. Raises StoreFailure, and then loses nothing."""
        if abs(now - self._looked_at) < _LOOK_SECONDS:  # the clock may be set back
            return
        self._looked_at, faults, told = now, _unreadable(self._faults()), pages.blind_spots(self._db)
        failing = self._failing_since = {name: self._failing_since.get(name, now) for name in faults.keys() - told}
        mended = self._mended_since = {name: self._mended_since.get(name, now) for name in told.keys() - faults}
        spots = {name: since for name, since in told.items() if abs(now - mended.get(name, now)) < _CALM_SECONDS}
        alerts: list[dict[str, Any]] = []
        for since in sorted({*told.values()} - {*spots.values()}):
            names = [name for name in told if told[name] == since]
            alerts.append(blind_alert(names, [], since, max(mended[name] for name in names)))
        if abs(now - (since := min(failing.values(), default=now))) >= _FAULT_SECONDS:
            spots |= dict.fromkeys(names := sorted(failing), since)
            alerts.append(blind_alert(names, [faults[name] for name in names], since))
        if spots != told:
            with transaction(self._db):
                pages.save_blind_spots(self._db, spots)
                for alert in alerts:
                    outbox.post(self._db, alert, now)
        for alert in alerts:
            log.info("alerted", id=alert["id"], title=alert["title"], alert=alert["reason"])

    def _faults(self) -> dict[str, str]:
        """By origin. A log that has never been there is only expected, and the files of a folder may come and go."""
        faults = sources.faults(self._db)
        globs = (origin for origin, _, _, notice in sources.load_health(self._db) if notice == NO_FILE)
        faults |= {glob: _MISSING for glob in globs if not os.path.isdir(fixed_part(glob))}
        missing = {origin for origin, fault in faults.items() if fault == _MISSING}
        if missing != self._was_read.keys():
            read = set(runs.sources(self._db))  # slow
            self._was_read = {origin: origin in read or _holds_any(origin, read) for origin in missing}
        return {origin: fault for origin, fault in faults.items() if self._was_read.get(origin, True)}


def _holds_any(pattern: str, origins: set[str]) -> bool:
    folder = os.path.join(fixed_part(pattern), "")
    return any(origin.startswith(folder) for origin in origins)


def _unreadable(faults: dict[str, str]) -> dict[str, str]:
    """Each log whose next line would be missed, and why."""
    logs = {live_path(origin) if _is_file(origin) else origin: f"{origin}: {why}" for origin, why in faults.items()}
    files: dict[str, list[FoundFile]] = defaultdict(list)
    for file in scan_files(filter(_is_file, logs), rotated=True).files:
        files[file.pattern].append(file)
    return {name: why for name, why in logs.items() if not _is_of_history(files[name])}


def _is_file(origin: str) -> bool:
    return os.path.isabs(origin) and not os.path.isdir(origin)


def _is_of_history(files: list[FoundFile]) -> bool:
    """Whether a log's fault is only that of an older file, or that it has been rotated and not yet written again."""
    if not any(file.rotated for file in files):
        return False
    newest = max(files, key=lambda file: (not file.rotated, file.state.modified))
    return not any(report.fault for report in probe(FileSettings(newest.path)))
