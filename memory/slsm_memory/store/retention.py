"""Bounding the database: each source has a share, old history is folded, and old one-off errors are forgotten."""

import json
import zlib
from collections.abc import Sequence
from itertools import groupby

from slsm_memory.store import clusters, counts
from slsm_memory.store.database import IN_LIST, Store, transaction
from slsm_reflect.compiling import linear
from slsm_reflect.episodes.flares import SIZEABLE

MAX_SHAPES = 200_000
MAX_SHARE = 50_000
LEAST_SHARE = 1_000
MAX_SPANS = 200_000
OVERFLOW = "Too many distinct errors"

_CROWDED = "crowded:"
_ONE_OFFS = """
    SELECT shapes.id FROM shapes JOIN (
        SELECT cluster_id, max(last_seen) AS latest
        FROM clusters JOIN shapes ON cluster_id = clusters.id JOIN counts ON shape_id = shapes.id
        WHERE status = 'quiet' AND NOT pinned GROUP BY cluster_id HAVING count(pattern_id) = 0
    ) USING (cluster_id)"""


def room_for(db: Store, origin: str) -> int:
    """How many more shapes a source may have. It never holds more than it leaves free, so there is always room."""
    total, held = db.execute("SELECT count(*), total(source = ?) FROM shapes", (origin,)).fetchone()
    least = LEAST_SHARE if total < MAX_SHAPES * 5 // 4 else 0
    return int(max(min(MAX_SHARE, (MAX_SHAPES - total + held) // 2), least) - held)


def note_crowded(db: Store, origin: str) -> None:
    db.set(_CROWDED + origin, "")


def crowding(db: Store) -> dict[str, str]:
    """For each source that has used up its share, what that means and the remedy."""
    keys = db.execute("SELECT key FROM meta WHERE key GLOB ?", (_CROWDED + "*",)).fetchall()
    return {
        origin: "It has used up its share of distinct errors, so its new ones are counted as one problem. "
        "Add a mask or an ignore rule to config.yaml for the text that varies."
        for origin in (key.removeprefix(_CROWDED) for (key,) in keys)
        if room_for(db, origin) <= 0
    }


def prune(db: Store, *, now: float, keep_days: float) -> None:
    """Proposals, decisions and known errors stay, with their totals and their first and last times."""
    cutoff = now - keep_days * 86400
    with transaction(db):
        _forget(db, db.execute(f"{_ONE_OFFS} WHERE latest < ?", (cutoff,)).fetchall())
        counts.fold(db, cutoff)
    make_room(db)
    thin_spans(db)


def make_room(db: Store) -> None:
    """A crowded source's oldest one-offs go early, or it could learn no new error until they grew old."""
    for origin in crowding(db):
        with transaction(db):
            query = f"{_ONE_OFFS} WHERE source = ? ORDER BY latest LIMIT ?"
            _forget(db, db.execute(query, (origin, MAX_SHARE // 10)).fetchall())


def thin_spans(db: Store) -> None:
    """Past the limit, the older half loses its stray errors first, so that old outages are the last to go."""
    if (excess := db.execute("SELECT count(*) FROM spans").fetchone()[0] - MAX_SPANS) > 0:
        with transaction(db):
            db.execute(
                f"""DELETE FROM spans WHERE (first, shape_id) IN (
                    SELECT first, shape_id FROM (SELECT * FROM spans ORDER BY first LIMIT ?)
                    ORDER BY events >= {SIZEABLE}, first LIMIT ?)""",
                (excess + MAX_SPANS // 2, excess + MAX_SPANS // 10),
            )


def forget_ignored(db: Store, rules: Sequence[str]) -> None:
    """When the ignore rules have changed, free the undecided shapes that they match in every sample."""
    digest = ascii(sorted(zlib.crc32(rule.encode()) for rule in rules))
    if (db.setting("ignore") or "[]") == digest:
        return
    regexes = [linear(rule) for rule in rules]
    with transaction(db):
        rows = db.execute(
            """SELECT shape_id, text FROM samples JOIN shapes ON shapes.id = shape_id
               JOIN clusters ON clusters.id = cluster_id
               WHERE status IN ('quiet', 'pending') AND repo IS NULL ORDER BY shape_id"""
        )
        ignored = [
            (shape_id,)
            for shape_id, own in groupby(rows, lambda row: row[0])
            if all(any(regex.search(text) for regex in regexes) for _, text in own)
        ]
        _forget(db, ignored)
        db.set("ignore", digest)


def _forget(db: Store, shapes: Sequence[tuple[int]]) -> None:
    if not shapes:
        return
    ids = [json.dumps([shape_id for (shape_id,) in shapes])]
    touched = db.execute(f"SELECT DISTINCT cluster_id FROM shapes WHERE id {IN_LIST}", ids).fetchall()
    for table in ("counts", "samples", "drafts", "spans", "repo_coverage"):
        db.execute(f"DELETE FROM {table} WHERE shape_id {IN_LIST}", ids)
    db.execute(f"DELETE FROM shapes WHERE id {IN_LIST}", ids)
    db.execute(f"DELETE FROM neighbours WHERE first {IN_LIST} OR second {IN_LIST}", [*ids, *ids])
    db.execute("DELETE FROM meta WHERE key GLOB 'coverage:*'")  # they count on the ids of samples to grow
    emptied = [json.dumps([cluster_id for (cluster_id,) in touched if not clusters.shape_ids(db, cluster_id)])]
    db.execute(f"DELETE FROM cluster_keys WHERE cluster_id {IN_LIST}", emptied)
    db.execute(f"DELETE FROM clusters WHERE id {IN_LIST}", emptied)
    while db.execute("DELETE FROM clusters WHERE merged_into NOT IN (SELECT id FROM clusters)").rowcount:
        pass  # each round removes one link of a chain of merges
