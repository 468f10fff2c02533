"""Removing stored shapes, with all that belongs to them. It happens inside the caller's transaction."""

import json
from collections.abc import Collection

from slsm_memory.store import clusters, counts
from slsm_memory.store.database import IN_LIST, Store
from slsm_reflect.limits import MAX_SAMPLES

_TABLES_BY_SHAPE = ("counts", "samples", "drafts", "spans", "repo_coverage")


def remove(db: Store, shape_ids: Collection[int]) -> list[int]:
    """Also the clusters that this leaves empty, whose ids it returns with those that led to them."""
    if not shape_ids:
        return []
    ids = [json.dumps(list(shape_ids))]
    touched = db.execute(
        f"SELECT cluster_id FROM shapes WHERE id {IN_LIST} UNION SELECT hidden_from FROM shapes WHERE id {IN_LIST}",
        ids * 2,
    ).fetchall()
    _delete(db, shape_ids)
    in_use = {cluster_id for (cluster_id,) in db.execute("SELECT hidden_from FROM shapes WHERE repo NOT NULL")}
    emptied = [each for (each,) in touched if each and each not in in_use and not clusters.shape_ids(db, each)]
    gone: list[int] = []
    while emptied:  # each round is one link of a chain of merges
        gone, listed = gone + emptied, [json.dumps(emptied)]
        for table, column in (("cluster_keys", "cluster_id"), ("claims", "cluster_id"), ("clusters", "id")):
            db.execute(f"DELETE FROM {table} WHERE {column} {IN_LIST}", listed)
        emptied = [each for (each,) in db.execute(f"SELECT id FROM clusters WHERE merged_into {IN_LIST}", listed)]
    return gone


def join(db: Store, joined: dict[int, int]) -> None:
    """The events of each of these shapes go to the shape that is given for it."""
    for old, new in joined.items():
        query = "SELECT ?, source, hour, events, first_seen, last_seen FROM counts WHERE shape_id = ?"
        counts.add_hours(db, db.execute(query, (new, old)).fetchall())
        db.execute(
            """UPDATE samples SET events = samples.events + theirs.events FROM samples AS theirs
               WHERE samples.shape_id = ? AND theirs.shape_id = ? AND theirs.cause = samples.cause""",
            (new, old),
        )
        db.execute(
            f"""UPDATE samples SET shape_id = :new WHERE id IN (
                SELECT id FROM samples WHERE shape_id = :old
                  AND cause NOT IN (SELECT cause FROM samples WHERE shape_id = :new)
                LIMIT (SELECT max({MAX_SAMPLES} - count(*), 0) FROM samples WHERE shape_id = :new))""",
            {"old": old, "new": new},
        )
        db.execute("UPDATE OR IGNORE drafts SET shape_id = ? WHERE shape_id = ?", (new, old))
    if joined:
        spans = db.execute(f"SELECT shape_id, first, last, events FROM spans WHERE shape_id {IN_LIST}", [_json(joined)])
        counts.add_spans(db, [(joined[old], first, last, events) for old, first, last, events in spans.fetchall()])
        _delete(db, joined)


def _delete(db: Store, shape_ids: Collection[int]) -> None:
    ids = [_json(shape_ids)]
    for table in _TABLES_BY_SHAPE:
        db.execute(f"DELETE FROM {table} WHERE shape_id {IN_LIST}", ids)
    db.execute(f"DELETE FROM shapes WHERE id {IN_LIST}", ids)
    db.execute(f"DELETE FROM neighbours WHERE first {IN_LIST} OR second {IN_LIST}", ids * 2)
    db.execute("DELETE FROM meta WHERE key GLOB 'coverage:*'")  # they count on the ids of samples to grow


def _json(shape_ids: Collection[int]) -> str:
    return json.dumps(list(shape_ids))
