"""How the daemon's inputs fare, kept for `slsm status`."""

import sqlite3
from collections.abc import Iterable

from slsm_daemon.sources.base import Health
from slsm_memory.store.database import transaction


def by_origin(reports: Iterable[Health]) -> dict[str, Health]:
    """A log and its rotated files share an origin, and so a report."""
    merged: dict[str, Health] = {}
    for report in reports:
        known = merged.get(report.origin, Health(report.origin))
        merged[report.origin] = Health(
            report.origin, known.lag + report.lag, known.fault or report.fault, known.notice or report.notice
        )
    return merged


def save_health(db: sqlite3.Connection, reports: Iterable[Health]) -> None:
    with transaction(db):
        db.execute("DELETE FROM health")
        rows = ((report.origin, report.lag, report.fault, report.notice) for report in reports)
        db.executemany("INSERT INTO health VALUES (?, ?, ?, ?)", rows)


def load_health(db: sqlite3.Connection) -> list[Health]:
    return [Health(*row) for row in db.execute("SELECT origin, lag, fault, notice FROM health ORDER BY origin")]


def last_events(db: sqlite3.Connection) -> dict[str, float]:
    """When each origin last had an event."""
    return dict(db.execute("SELECT source, max(last_seen) FROM counts GROUP BY source"))
