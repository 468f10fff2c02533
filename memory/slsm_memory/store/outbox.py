"""The alerts that wait, and how far each receiver has got with them."""

import json
from collections.abc import Callable, Collection, Iterable, Mapping
from typing import Any

from slsm_memory.store.database import Store, transaction
from slsm_reflect.tuples import NamedTuple

MAX_WAITING = 1000
KEPT_SECONDS = 7 * 86400


class Receiver(NamedTuple):
    key: str
    name: str  # such as "URL 2 (ntfy://)"
    taken: int  # the number of the last alert that it has taken
    allowance: float  # how many messages the limit on the rate left it, as of `allowed_at`
    allowed_at: float = 0
    failures: int = 0  # in a row
    fault: str = ""  # of the last try. It goes on from the name: "answered 401"


class Waiting(NamedTuple):
    number: int
    made: float
    alert: dict[str, Any]


def post(db: Store, alert: Mapping[str, object], now: float) -> int:
    """Inside the caller's transaction. Returns how many old alerts had to make way."""
    number = db.execute("INSERT INTO outbox (made, alert) VALUES (?, ?)", (now, json.dumps(alert))).lastrowid or 0
    limits = now - KEPT_SECONDS, number - MAX_WAITING
    return db.execute("DELETE FROM outbox WHERE made < ? OR id <= ?", limits).rowcount


def withdraw(db: Store, problems: Collection[str], is_unwanted: Callable[[dict[str, Any]], bool]) -> int:
    """Drop the alerts that name one of these or are unwanted, inside the caller's transaction. Returns how many.

    Their pages go too, so that what is left of an outage alerts afresh.
    """
    dropped = 0
    for number, text in db.execute("SELECT id, alert FROM outbox").fetchall():
        alert = json.loads(text)
        named = (alert, alert.get("cause", alert), *alert.get("others", ()))
        if any(each["id"] in problems for each in named) or is_unwanted(alert):
            db.execute("DELETE FROM pages WHERE id = ? AND state = 'firing'", (alert.get("episode"),))
            dropped += db.execute("DELETE FROM outbox WHERE id = ?", (number,)).rowcount
    return dropped


def latest_number(db: Store) -> int:
    return int(db.execute("SELECT coalesce(max(id), 0) FROM outbox").fetchone()[0])


def waiting_after(db: Store, taken: int) -> list[Waiting]:
    """Oldest first."""
    rows = db.execute("SELECT id, made, alert FROM outbox WHERE id > ? ORDER BY id", (taken,))
    return [Waiting(number, made, json.loads(alert)) for number, made, alert in rows]


def receivers(db: Store) -> list[Receiver]:
    return [Receiver(*row) for row in db.execute("SELECT * FROM receivers ORDER BY name")]


def save_receivers(db: Store, all_of_them: Iterable[Receiver]) -> None:
    """What all of them have taken is forgotten."""
    with transaction(db):
        db.execute("DELETE FROM receivers")
        db.executemany("INSERT INTO receivers VALUES (?, ?, ?, ?, ?, ?, ?)", all_of_them)
        db.execute("DELETE FROM outbox WHERE id <= coalesce((SELECT min(taken) FROM receivers), id)")
