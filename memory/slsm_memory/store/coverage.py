"""Keeping each shape's record of the playbook pattern that covers it."""

import sqlite3
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import Any

from slsm_memory.lookup.coverage import Coverage
from slsm_memory.store.database import transaction


def refresh_coverage(db: sqlite3.Connection, coverage: Coverage) -> None:
    """Only reads, unless the playbooks are not those that the shapes were last compared with."""
    if db.execute("SELECT 1 FROM meta WHERE key = 'coverage' AND value = ?", (coverage.digest,)).fetchone():
        return
    with transaction(db):
        rows = db.execute(
            "SELECT cause, text, shapes.id, pattern_id FROM shapes JOIN samples ON shape_id = shapes.id ORDER BY 3"
        )
        changes = [
            (current, shape_id)
            for (shape_id, stored), samples in groupby(rows, key=lambda row: row[2:])
            if (current := pattern_covering(coverage, samples)) != stored
        ]
        db.executemany("UPDATE shapes SET pattern_id = ? WHERE id = ?", changes)
        db.execute("REPLACE INTO meta VALUES ('coverage', ?)", (coverage.digest,))


def note_coverage(db: sqlite3.Connection, coverage: Coverage) -> None:
    """After shapes were compared with other playbooks than the rest, as when the daemon sees no repo's."""
    db.execute("DELETE FROM meta WHERE key = 'coverage' AND value != ?", (coverage.digest,))


def pattern_covering(coverage: Coverage, samples: Iterable[Sequence[Any]]) -> str | None:
    """The first sample's pattern, provided that every sample has one. A sample starts with its cause and text."""
    first = None
    for cause, text, *_ in samples:
        if not (pattern_id := coverage.covering(cause, text)):
            return None
        first = first or pattern_id
    return first
