"""The record of what people decided, with what it takes to undo each decision."""

import json
from typing import Any, Literal

from slsm_memory.patterns import Fix, Pattern
from slsm_memory.store.database import Store
from slsm_reflect.tuples import NamedTuple

Action = Literal[
    "accepted", "amended", "rejected", "snoozed", "reopened", "merged", "split", "resolved",  # of proposals
    "confirmed", "discarded", "acknowledged",  # of patterns
]  # fmt: skip


class ClusterState(NamedTuple):
    id: int
    status: str
    pinned: int
    resolved_at: float | None = None


class Trail(NamedTuple):
    """How things stood before a decision, and how it left the pattern that it touched."""

    clusters: tuple[ClusterState, ...] = ()
    moved_shapes: tuple[int, ...] = ()  # out of the first cluster
    before: Pattern | None = None
    after: Pattern | None = None


class Decision(NamedTuple):
    action: Action
    subject: str
    title: str
    time: float
    target: str | None = None
    repo: str | None = None
    reason: str | None = None
    until: float | None = None
    threshold: int | None = None
    trail: Trail = Trail()

    @property
    def id(self) -> str:
        return self.subject


# Trails are stored with the names of their fields. Format 1 stored them by position, in these orders.
_FORMAT_1_ORDERS: dict[type, str] = {
    Trail: "clusters moved_shapes before after",
    ClusterState: "id status pinned",
    Fix: "step command destructive",
    Pattern: "id title pattern fingerprint severity category symptoms root_causes fixes helpful harmful origin "
    "added_by confirmed",
}
_RECORDS_UNDER: dict[str, type] = {"clusters": ClusterState, "before": Pattern, "after": Pattern, "fixes": Fix}
_COLUMNS = ", ".join(Decision._fields)


def record(db: Store, decisions: list[Decision]) -> list[Decision]:
    """Store the decisions of one command. Call it inside the transaction that carries them out."""
    (batch,) = db.execute("SELECT coalesce(max(id), 0) + 1 FROM decisions").fetchone()
    db.executemany(
        f"INSERT INTO decisions (batch, {_COLUMNS}) VALUES (?{', ?' * len(Decision._fields)})",
        [(batch, *decision[:-1], json.dumps(_named(decision.trail))) for decision in decisions],
    )
    return decisions


def latest(db: Store, subject: str, *actions: Action) -> Decision | None:
    """The last of these actions on a proposal or pattern that still stands."""
    found = _select(db, "subject = ?", subject)
    return next((decision for decision in found if decision.action in actions), None)


def latest_on_cluster(db: Store, cluster_id: int, *actions: Action) -> Decision | None:
    """A part that new rules divided from a cluster goes by that cluster's decision, until it has one of its own."""
    (parent,) = db.execute("SELECT parent FROM clusters WHERE id = ?", (cluster_id,)).fetchone()
    return latest(db, f"p-{cluster_id}", *actions) or (latest(db, f"p-{parent}", *actions) if parent else None)


def scale_threshold(db: Store, cluster_id: int, factor: float) -> None:
    update = "UPDATE decisions SET threshold = CAST(threshold * ? AS INTEGER) WHERE subject = ? AND NOT undone"
    db.execute(update, (factor, f"p-{cluster_id}"))


def has_any(db: Store) -> bool:
    return db.execute("SELECT 1 FROM decisions").fetchone() is not None


def seen_until(db: Store) -> dict[str, float]:
    """For each pattern, how far a person had seen its errors when they last decided on it."""
    return dict(
        db.execute(
            """SELECT iif(action = 'acknowledged', subject, target), max(until) FROM decisions
               WHERE action IN ('acknowledged', 'accepted', 'amended') AND until NOT NULL AND NOT undone GROUP BY 1"""
        )
    )


def last_words(db: Store) -> list[Decision]:
    """The last decision on each subject, newest first."""
    return _select(db, "id IN (SELECT max(id) FROM decisions WHERE NOT undone GROUP BY subject)")


def withdraw_last(db: Store) -> list[Decision]:
    """Mark the last command's decisions as undone, and return them newest first."""
    (batch,) = db.execute("SELECT max(batch) FROM decisions WHERE NOT undone").fetchone()
    withdrawn = _select(db, "batch = ?", batch)
    db.execute("UPDATE decisions SET undone = 1 WHERE batch = ?", (batch,))
    return withdrawn


def cluster_state(db: Store, cluster_id: int) -> ClusterState:
    query = f"SELECT {', '.join(ClusterState._fields)} FROM clusters WHERE id = ?"
    return ClusterState(*db.execute(query, (cluster_id,)).fetchone())


def set_status(db: Store, cluster_id: int, status: str, resolved_at: float | None = None) -> tuple[ClusterState]:
    """Change a cluster's status, and return how it stood for the decision's trail."""
    before = cluster_state(db, cluster_id)
    restore(db, before._replace(status=status, resolved_at=resolved_at), with_heirs=status == "pending")
    return (before,)


def restore(db: Store, state: ClusterState, *, with_heirs: bool = True) -> None:
    if with_heirs:
        db.execute(
            """UPDATE clusters SET status = :status
               WHERE status != 'quiet' AND parent = :id AND status = (SELECT status FROM clusters WHERE id = :id)
                 AND NOT EXISTS (SELECT 1 FROM decisions WHERE subject = 'p-' || clusters.id AND NOT undone)""",
            state._asdict(),
        )
    db.execute(
        """UPDATE clusters SET status = :status, pinned = :pinned, resolved_at = :resolved_at, merged_into = NULL
           WHERE id = :id""",
        state._asdict(),
    )


def named_trail(stored: str) -> dict[str, Any]:
    """As it would be stored today."""
    return dict(_named(_read(Trail, json.loads(stored))))


def _select(db: Store, condition: str, *values: object) -> list[Decision]:
    rows = db.execute(f"SELECT {_COLUMNS} FROM decisions WHERE NOT undone AND {condition} ORDER BY id DESC", values)
    return [Decision._make((*row[:-1], _read(Trail, json.loads(row[-1])))) for row in rows]


def _named(value: Any) -> Any:
    if hasattr(value, "_asdict"):
        return {name: _named(field) for name, field in value._asdict().items()}
    return list(map(_named, value)) if isinstance(value, tuple) else value


def _read(kind: Any, stored: Any) -> Any:
    """A field that was added since takes its default, and one that has gone is passed over."""
    fields = stored if isinstance(stored, dict) else dict(zip(_FORMAT_1_ORDERS[kind].split(), stored, strict=True))
    return kind(**{name: _field(name, value) for name, value in fields.items() if name in kind._fields})


def _field(name: str, value: Any) -> Any:
    kind = _RECORDS_UNDER.get(name)
    if kind is Pattern:
        return value and _read(kind, value)
    return tuple(_read(kind, item) if kind else item for item in value) if isinstance(value, list) else value
