"""Putting the clusters that recur, and that no pattern covers, into the queue."""

import json
import sqlite3
from collections.abc import Iterable


def promote(
    db: sqlite3.Connection, shape_ids: Iterable[int], *, min_count: int, now: float, since: float | None = None
) -> list[int]:
    """Look at the clusters of these shapes, inside the caller's transaction. Returns those that are now proposals."""
    rows = db.execute(
        """UPDATE clusters SET status = 'pending', proposed_at = :now
           WHERE status = 'quiet'
             AND id IN (SELECT cluster_id FROM shapes WHERE id IN (SELECT value FROM json_each(:shapes)))
             AND :min_count <= (SELECT sum(events) FROM shapes JOIN counts ON shape_id = shapes.id
                                WHERE cluster_id = clusters.id AND pattern_id IS NULL
                                  AND (:since IS NULL OR last_seen >= :since))
           RETURNING id""",
        {"shapes": json.dumps(list(set(shape_ids))), "min_count": min_count, "now": now, "since": since},
    )
    return sorted(cluster_id for (cluster_id,) in rows)


def shapes_from(db: sqlite3.Connection, origins: Iterable[str]) -> list[int]:
    """All that these sources ever held, so that a lower `min_count` applies to what was read before."""
    rows = db.execute(
        "SELECT DISTINCT shape_id FROM counts WHERE source IN (SELECT value FROM json_each(?))",
        (json.dumps(list(origins)),),
    )
    return [shape_id for (shape_id,) in rows]
