"""Which errors are logged one right after the other."""

import json
from collections import Counter
from collections.abc import Sequence

from slsm_memory.store.database import IN_LIST, Store
from slsm_reflect.columns import Columns
from slsm_reflect.episodes.companions import adjacent

_MAX_PAIRS_PER_BATCH = 300  # the commonest; in a storm, every pair is another
_MAX_PAIRS_READ = 5000


def add(db: Store, events: Columns, shape_ids: Sequence[int]) -> None:
    db.executemany(
        """INSERT INTO neighbours VALUES (?, ?, ?)
           ON CONFLICT (first, second) DO UPDATE SET times = times + excluded.times""",
        [(*pair, times) for pair, times in adjacent(events, shape_ids).most_common(_MAX_PAIRS_PER_BATCH)],
    )


def among_problems(db: Store) -> Counter[tuple[str, str]]:
    """By the ids of their patterns, or else of their proposals."""
    rows = db.execute(
        """SELECT coalesce(one.pattern_id, 'p-' || one.cluster_id),
                  coalesce(other.pattern_id, 'p-' || other.cluster_id), sum(times)
           FROM neighbours JOIN seen AS one ON one.id = first JOIN seen AS other ON other.id = second
           WHERE one.cluster_id != other.cluster_id GROUP BY 1, 2 HAVING sum(times) > 1 ORDER BY 3 DESC LIMIT ?""",
        (_MAX_PAIRS_READ,),
    )
    return Counter({(first, second): times for first, second, times in rows if first != second})


def events_of(db: Store, shape_ids: Sequence[int]) -> int:
    query = f"SELECT total(events) FROM counts WHERE shape_id {IN_LIST}"
    return int(db.execute(query, [json.dumps(shape_ids)]).fetchone()[0])
