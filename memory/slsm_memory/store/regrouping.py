"""Changes that a person makes to clusters. Each runs inside the caller's transaction."""

import json
import sqlite3
from collections.abc import Sequence

from slsm_memory.store import clusters
from slsm_reflect.problems.placing import common_template
from slsm_reflect.problems.shapes import Shape


def merge_clusters(db: sqlite3.Connection, kept: int, other: int) -> None:
    clusters.absorb(db, kept, other)
    _pin(db, kept)


def split_cluster(db: sqlite3.Connection, cluster_id: int, shape_ids: Sequence[int]) -> int:
    """Returns the new cluster, which has those shapes."""
    [row] = db.execute("SELECT template, signals FROM clusters WHERE id = ?", (cluster_id,))
    new_id = clusters.create(db, Shape(*row), ())
    move_shapes(db, shape_ids, new_id)
    return new_id


def move_shapes(db: sqlite3.Connection, shape_ids: Sequence[int], cluster_id: int) -> None:
    chosen, ids = "id IN (SELECT value FROM json_each(?))", json.dumps(list(shape_ids))
    left = db.execute(f"SELECT DISTINCT cluster_id FROM shapes WHERE {chosen}", (ids,)).fetchall()
    db.execute(f"UPDATE shapes SET cluster_id = ? WHERE {chosen}", (cluster_id, ids))
    for (changed,) in {*left, (cluster_id,)}:
        _pin(db, changed)


def _pin(db: sqlite3.Connection, cluster_id: int) -> None:
    shapes = db.execute("SELECT template, signals FROM shapes WHERE cluster_id = ? ORDER BY id", (cluster_id,))
    if rows := shapes.fetchall():
        clusters.set_template(db, cluster_id, common_template(template for template, _ in rows))
        db.execute("UPDATE clusters SET pinned = 1, signals = ? WHERE id = ?", (rows[0][1], cluster_id))
