"""The record of what people decided, with what it takes to undo each decision."""

import sqlite3
from typing import Literal, NamedTuple

import msgspec

from slsm_memory.playbook.patterns import Pattern

Action = Literal[
    "accepted", "amended", "rejected", "snoozed", "reopened", "merged", "split",  # of proposals
    "confirmed", "discarded", "acknowledged",  # of patterns
]  # fmt: skip


class ClusterState(NamedTuple):
    id: int
    status: str
    pinned: int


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


_COLUMNS = ", ".join(Decision._fields)


def record(db: sqlite3.Connection, decisions: list[Decision]) -> list[Decision]:
    """Store the decisions of one command. Call it inside the transaction that carries them out."""
    (batch,) = db.execute("SELECT coalesce(max(id), 0) + 1 FROM decisions").fetchone()
    db.executemany(
        f"INSERT INTO decisions (batch, {_COLUMNS}) VALUES (?{', ?' * len(Decision._fields)})",
        [(batch, *decision[:-1], msgspec.json.encode(decision.trail).decode()) for decision in decisions],
    )
    return decisions


def latest(db: sqlite3.Connection, subject: str, *actions: Action) -> Decision | None:
    """The last of these actions on a proposal or pattern that still stands."""
    found = _select(db, "subject = ?", subject)
    return next((decision for decision in found if decision.action in actions), None)


def last_words(db: sqlite3.Connection) -> list[Decision]:
    """The last decision on each subject, newest first."""
    return _select(db, "id IN (SELECT max(id) FROM decisions WHERE NOT undone GROUP BY subject)")


def withdraw_last(db: sqlite3.Connection) -> list[Decision]:
    """Mark the last command's decisions as undone, and return them newest first."""
    (batch,) = db.execute("SELECT max(batch) FROM decisions WHERE NOT undone").fetchone()
    withdrawn = _select(db, "batch = ?", batch)
    db.execute("UPDATE decisions SET undone = 1 WHERE batch = ?", (batch,))
    return withdrawn


def cluster_state(db: sqlite3.Connection, cluster_id: int) -> ClusterState:
    return ClusterState(*db.execute("SELECT id, status, pinned FROM clusters WHERE id = ?", (cluster_id,)).fetchone())


def set_status(db: sqlite3.Connection, cluster_id: int, status: str) -> tuple[ClusterState]:
    """Change a cluster's status, and return how it stood for the decision's trail."""
    before = cluster_state(db, cluster_id)
    db.execute("UPDATE clusters SET status = ? WHERE id = ?", (status, cluster_id))
    return (before,)


def _select(db: sqlite3.Connection, condition: str, *values: object) -> list[Decision]:
    rows = db.execute(f"SELECT {_COLUMNS} FROM decisions WHERE NOT undone AND {condition} ORDER BY id DESC", values)
    return [Decision._make((*row[:-1], msgspec.json.decode(row[-1], type=Trail))) for row in rows]
