"""What some sources have held, problem by problem."""

import json
import sqlite3
from collections.abc import Iterable
from typing import NamedTuple

from slsm_memory.review.proposals import Proposal, load_proposal
from slsm_reflect.events import Level


class Row(NamedTuple):
    proposal: Proposal
    occurrences: int  # in these sources alone, as are the times
    first_seen: float
    last_seen: float
    known: str | None  # the pattern that covers it


class Totals(NamedTuple):
    events: int
    recurring: int  # problems
    new: int  # of those, the ones that wait in the queue
    known: int
    rows: list[Row]  # the commonest of the recurring problems


def totals(
    db: sqlite3.Connection, origins: Iterable[str], *, level: Level, since: float | None, min_count: int, limit: int
) -> Totals:
    """A pattern is one row, however many clusters it covers."""
    problems = db.execute(
        """SELECT min(cluster_id), sum(events), min(first_seen), max(last_seen), pattern_id, min(status)
           FROM counts JOIN shapes ON shapes.id = shape_id JOIN clusters ON clusters.id = cluster_id
           WHERE source IN (SELECT value FROM json_each(:origins)) AND (:since IS NULL OR last_seen >= :since)
             AND level >= :level
           GROUP BY coalesce(pattern_id, cluster_id) ORDER BY 2 DESC, 1""",
        {"origins": json.dumps(list(origins)), "since": since, "level": level},
    ).fetchall()
    recurring = [problem for problem in problems if problem[1] >= min_count]
    return Totals(
        events=sum(problem[1] for problem in problems),
        recurring=len(recurring),
        new=sum(not known and status == "pending" for *_, known, status in recurring),
        known=sum(bool(known) for *_, known, _ in recurring),
        rows=[Row(load_proposal(db, cluster_id), *figures) for cluster_id, *figures, _ in recurring[:limit]],
    )


def placements(db: sqlite3.Connection) -> dict[int, tuple[int, str | None]]:
    """Each shape's cluster, and the pattern that covers it."""
    rows = db.execute("SELECT id, cluster_id, pattern_id FROM shapes")
    return {shape_id: (cluster_id, pattern_id) for shape_id, cluster_id, pattern_id in rows}
