"""What the daemon has alerted on, and what was there too early to alert anybody."""

import json
from collections.abc import Iterable, Mapping, Sequence
from typing import Literal

from slsm_memory.store import problems
from slsm_memory.store.database import IN_LIST, Store
from slsm_reflect.tuples import NamedTuple

State = Literal["muted", "firing", "over"]
BacklogKind = Literal["service", "pattern"]

JUST_AFTER = 0.001  # seconds
MAX_OLD_PAGES = 1000  # that only the timeline needs


class Page(NamedTuple):
    """An outage that has been alerted on, or would have been but for a mute."""

    number: int | None  # None until it is saved
    state: State
    first: float
    last: float
    over_at: float
    leaders: Sequence[str]  # the problem that the alert was about, and then its causes
    members: Sequence[str]  # all that it named


def load(db: Store, since: float = 0) -> list[Page]:
    """Oldest first, with the problems as they are called now. Those that have been forgotten are left out."""
    found = db.execute("SELECT * FROM pages WHERE state != 'over' OR over_at >= ? ORDER BY id", (since,))
    rows = [(*row[:5], *map(json.loads, row[5:])) for row in found]
    query = f"SELECT id, coalesce(pattern_id, 'p-' || cluster_id) FROM seen WHERE id {IN_LIST}"
    names = dict(db.execute(query, [json.dumps([each for row in rows for each in (*row[5], *row[6])])]))

    def named(shape_ids: Iterable[int]) -> list[str]:
        return [names[each] for each in shape_ids if each in names]

    return [Page(*row[:5], named(row[5]), named(row[6])) for row in rows]  # type: ignore[call-arg]


def save(db: Store, page: Page) -> int:
    """Inside the caller's transaction. Returns its number."""

    def shapes(problem_ids: Iterable[str]) -> str:
        return json.dumps([min(own) for each in problem_ids if (own := problems.shapes_of(db, each))])

    row = *page[:5], shapes(page.leaders), shapes(page.members)
    return db.execute("REPLACE INTO pages VALUES (?, ?, ?, ?, ?, ?, ?)", row).lastrowid or 0


def forget_before(db: Store, time: float) -> None:
    old = "SELECT id FROM pages WHERE state = 'over' AND over_at < ? ORDER BY id DESC LIMIT -1 OFFSET ?"
    db.execute(f"DELETE FROM pages WHERE id IN ({old})", (time, MAX_OLD_PAGES))
    db.execute("DELETE FROM backlogs WHERE until < ?", (time,))


def backlogs(db: Store, kind: BacklogKind) -> dict[str, float]:
    """For each service or pattern, the time before which its errors are no news."""
    return dict(db.execute("SELECT name, until FROM backlogs WHERE kind = ?", (kind,)))


def note_backlog(db: Store, service: str, until: float) -> None:
    db.execute(
        """INSERT INTO backlogs VALUES ('service', ?, ?)
           ON CONFLICT (kind, name) DO UPDATE SET until = max(until, excluded.until)""",
        (service, until),
    )


def note_newly_known(db: Store, shape_ids: Iterable[int]) -> None:
    """Whoever accepts a pattern has just seen its errors, and needs no alert on those."""
    db.execute(
        f"""REPLACE INTO backlogs SELECT 'pattern', pattern_id, max(last_seen) + {JUST_AFTER}
            FROM shapes JOIN counts ON shape_id = id WHERE id {IN_LIST} GROUP BY pattern_id""",
        [json.dumps(list(shape_ids))],
    )


def blind_spots(db: Store) -> dict[str, float]:
    """The logs that an alert has called unreadable, and since when."""
    return dict(db.execute("SELECT source, since FROM blind_spots ORDER BY source"))


def save_blind_spots(db: Store, spots: Mapping[str, float]) -> None:
    """Inside the caller's transaction."""
    db.execute("DELETE FROM blind_spots")
    db.executemany("INSERT INTO blind_spots VALUES (?, ?)", spots.items())
