"""The causes and fixes that agents have attached to proposals."""

from slsm_memory.patterns import Fix
from slsm_memory.store.database import Store
from slsm_reflect.tuples import NamedTuple


class Offer(NamedTuple):
    cause: str
    fixes: tuple[Fix, ...]


def attach(db: Store, cluster_id: int, offer: Offer) -> None:
    """It takes the place of an earlier one. Call it in a transaction."""
    db.execute("DELETE FROM offers WHERE cluster_id = ?", (cluster_id,))
    rows = [(cluster_id, position, *fix) for position, fix in enumerate((Fix(offer.cause), *offer.fixes))]
    db.executemany("INSERT INTO offers VALUES (?, ?, ?, ?, ?)", rows)


def offer_for(db: Store, cluster_id: int) -> Offer | None:
    query = "SELECT text, command, destructive FROM offers WHERE cluster_id = ? ORDER BY position"
    rows = [Fix(text, command, bool(destructive)) for text, command, destructive in db.execute(query, (cluster_id,))]
    return Offer(rows[0].step, tuple(rows[1:])) if rows else None
