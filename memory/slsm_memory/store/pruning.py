"""Bounding the database: old history is folded together, and old one-off errors are forgotten."""

import sqlite3

from slsm_memory.store import clusters
from slsm_memory.store.database import transaction
from slsm_reflect.limits import MAX_SHAPES

_CROWDED = MAX_SHAPES * 9 // 10
_ONE_OFFS = """
    SELECT clusters.id FROM clusters JOIN shapes ON cluster_id = clusters.id JOIN counts ON shape_id = shapes.id
    WHERE status = 'quiet' AND NOT pinned GROUP BY clusters.id HAVING count(pattern_id) = 0"""


def prune(db: sqlite3.Connection, *, now: float, keep_days: float) -> None:
    """Proposals, decisions and known errors stay, with their totals and their first and last times."""
    cutoff = now - keep_days * 86400
    with transaction(db):
        _forget(db, db.execute(f"{_ONE_OFFS} AND max(last_seen) < ?", (cutoff,)).fetchall())
        _fold_history(db, int(cutoff // 3600))
    make_room(db)


def make_room(db: sqlite3.Connection) -> None:
    """Near the limit on shapes the oldest one-offs go early, or no new error could be learnt until they grew old."""
    if (excess := db.execute("SELECT count(*) FROM shapes").fetchone()[0] - _CROWDED) > 0:
        with transaction(db):
            _forget(db, db.execute(f"{_ONE_OFFS} ORDER BY max(last_seen) LIMIT ?", (excess,)).fetchall())


def _forget(db: sqlite3.Connection, cluster_ids: list[tuple[int]]) -> None:
    for (cluster_id,) in cluster_ids:
        clusters.unindex(db, cluster_id)
    for table in ("counts", "samples", "drafts"):
        db.executemany(
            f"DELETE FROM {table} WHERE shape_id IN (SELECT id FROM shapes WHERE cluster_id = ?)", cluster_ids
        )
    db.executemany("DELETE FROM shapes WHERE cluster_id = ?", cluster_ids)
    db.executemany("DELETE FROM clusters WHERE id = ?", cluster_ids)
    while db.execute("DELETE FROM clusters WHERE merged_into NOT IN (SELECT id FROM clusters)").rowcount:
        pass  # each round removes one link of a chain of merges


def _fold_history(db: sqlite3.Connection, hour: int) -> None:
    """One row for each shape and source stands for all its hours before this one."""
    folded = db.execute(
        """SELECT shape_id, source, max(hour), sum(events), min(first_seen), max(last_seen) FROM counts
           WHERE hour < ? GROUP BY shape_id, source HAVING count(*) > 1""",
        (hour,),
    ).fetchall()
    db.executemany("DELETE FROM counts WHERE shape_id = ? AND source = ? AND hour <= ?", [row[:3] for row in folded])
    db.executemany("INSERT INTO counts VALUES (?, ?, ?, ?, ?, ?)", folded)
