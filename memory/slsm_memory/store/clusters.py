"""The stored clusters, and the index that finds the ones near a template."""

import sqlite3
from collections.abc import Iterable
from typing import NamedTuple

from slsm_reflect.problems.placing import place
from slsm_reflect.problems.shapes import Shape
from slsm_reflect.problems.tokens import index_keys

_NEIGHBOURS_PER_KEY = 30  # the newest; this bounds the cost of a new shape, however many clusters there are
_NEIGHBOURS = (
    f"SELECT * FROM (SELECT cluster_id FROM cluster_keys WHERE key = ? ORDER BY 1 DESC LIMIT {_NEIGHBOURS_PER_KEY})"
)


class Cluster(NamedTuple):
    id: int
    template: str
    signals: str
    status: str
    pinned: bool

    def is_settled(self) -> bool:
        return self.pinned or self.status not in ("quiet", "pending")


def neighbours(db: sqlite3.Connection, template: str) -> list[Cluster]:
    return _under(db, index_keys(template))


def survivor(db: sqlite3.Connection, cluster_id: int) -> int | None:
    """The cluster that this id now means, after any merges. None if there is no such id."""
    while row := db.execute("SELECT merged_into FROM clusters WHERE id = ?", (cluster_id,)).fetchone():
        if row[0] is None:
            return cluster_id
        cluster_id = row[0]
    return None


def cluster_for(db: sqlite3.Connection, shape: Shape, *, is_covered: bool) -> int:
    """The cluster that a new shape joins or founds, merging those that it shows to be one.

    A variant of an accepted problem that its pattern misses stays apart, and so comes up as an amendment.
    """
    keys = index_keys(shape.template)
    near = {
        cluster.id: cluster
        for cluster in _under(db, keys)
        if cluster.signals == shape.signals and (is_covered or cluster.status != "accepted")
    }
    template, ids = place(shape.template, {key: each.template for key, each in near.items()}) if near else ("", [])
    if not ids:
        return create(db, shape, keys)
    found = [near[cluster_id] for cluster_id in ids]
    kept = next((cluster for cluster in found if cluster.is_settled()), min(found))
    for other in found:
        if other is not kept and not other.is_settled():
            absorb(db, kept.id, other.id)
    if template != kept.template and kept.status != "accepted":
        set_template(db, kept.id, template)
    return kept.id


def create(db: sqlite3.Connection, shape: Shape, keys: Iterable[int]) -> int:
    cluster_id = db.execute("INSERT INTO clusters (template, signals) VALUES (?, ?)", shape).lastrowid or 0
    db.executemany("INSERT INTO cluster_keys VALUES (?, ?)", [(key, cluster_id) for key in keys])
    return cluster_id


def set_template(db: sqlite3.Connection, cluster_id: int, template: str) -> None:
    unindex(db, cluster_id)
    db.execute("UPDATE clusters SET template = ? WHERE id = ?", (template, cluster_id))
    db.executemany("INSERT INTO cluster_keys VALUES (?, ?)", [(key, cluster_id) for key in index_keys(template)])


def absorb(db: sqlite3.Connection, kept: int, other: int) -> None:
    """The other's id goes on leading here, and its place in the queue is not lost."""
    unindex(db, other)
    db.execute("UPDATE shapes SET cluster_id = ? WHERE cluster_id = ?", (kept, other))
    db.execute(
        """UPDATE clusters SET status = 'pending', proposed_at = other.proposed_at
           FROM (SELECT proposed_at FROM clusters WHERE id = ? AND status = 'pending') AS other
           WHERE id = ? AND status = 'quiet'""",
        (other, kept),
    )
    db.execute("UPDATE clusters SET status = 'merged', merged_into = ? WHERE id = ?", (kept, other))


def unindex(db: sqlite3.Connection, cluster_id: int) -> None:
    [(template,)] = db.execute("SELECT template FROM clusters WHERE id = ?", (cluster_id,))
    keys = [(key, cluster_id) for key in index_keys(template)]
    db.executemany("DELETE FROM cluster_keys WHERE key = ? AND cluster_id = ?", keys)


def _under(db: sqlite3.Connection, keys: set[int]) -> list[Cluster]:
    near = " UNION ALL ".join([_NEIGHBOURS] * len(keys))
    rows = db.execute(f"SELECT id, template, signals, status, pinned FROM clusters WHERE id IN ({near})", [*keys])
    return [Cluster(*row) for row in rows]
