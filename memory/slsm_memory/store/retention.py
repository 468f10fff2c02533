"""Bounding the database: each source has a share, old history is folded, and old one-off errors are forgotten."""

from slsm_memory.store import counts, shapes
from slsm_memory.store.backups import renew_daily
from slsm_memory.store.clusters import IS_IGNORED
from slsm_memory.store.database import Store, transaction
from slsm_reflect.episodes.flares import SIZEABLE

MAX_SHAPES = 200_000
MAX_SHARE = 50_000
LEAST_SHARE = 1_000
MAX_SPANS = 200_000
OVERFLOW = "Too many distinct errors"

_CHRONIC_HOURS = 24
_CROWDED = "crowded:"
_ONE_OFFS = """
    SELECT shapes.id FROM shapes JOIN (
        SELECT cluster_id, max(last_seen) AS latest
        FROM clusters JOIN shapes ON cluster_id = clusters.id JOIN counts ON shape_id = shapes.id
        WHERE status = 'quiet' AND NOT pinned GROUP BY cluster_id HAVING count(pattern_id) = 0
    ) USING (cluster_id)"""
_IGNORED_ONE_OFFS = f"""
    SELECT id FROM shapes JOIN counts ON shape_id = id WHERE {IS_IGNORED}
    GROUP BY id HAVING sum(events) = 1 AND max(last_seen) < ?"""


def room_for(db: Store, origin: str) -> int:
    """How many more shapes a source may have. It never holds more than it leaves free, so there is always room."""
    query = f"SELECT count(*), total(source = ?) FROM shapes WHERE NOT {IS_IGNORED}"
    total, held = db.execute(query, (origin,)).fetchone()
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
        _remove(db, f"{_ONE_OFFS} WHERE latest < ?", cutoff)
        _remove(db, _IGNORED_ONE_OFFS, cutoff)
        counts.fold(db, cutoff)
    make_room(db)
    thin_spans(db)
    if db.home:
        renew_daily(db.home, now, has_decisions=False)


def make_room(db: Store) -> None:
    """A crowded source's oldest one-offs go early, or it could learn no new error until they grew old."""
    for origin in crowding(db):
        with transaction(db):
            _remove(db, f"{_ONE_OFFS} WHERE source = ? ORDER BY latest LIMIT ?", origin, MAX_SHARE // 10)


def thin_spans(db: Store) -> None:
    """Past the limit, the older half loses its stray errors first, so that old outages are the last to go.

    Those are the one-offs, what is ignored, and what is chronic unless it surges.
    """
    if (excess := db.execute("SELECT count(*) FROM spans").fetchone()[0] - MAX_SPANS) > 0:
        with transaction(db):
            db.execute(
                f"""WITH old AS (SELECT * FROM spans ORDER BY first LIMIT ?), habits AS (
                        SELECT shape_id, sum(events) AS total, avg(events) AS usual,
                               count(DISTINCT CAST(first / 3600 AS INTEGER)) AS hours FROM old GROUP BY 1)
                    DELETE FROM spans WHERE (first, shape_id) IN (
                    SELECT first, shape_id FROM old JOIN habits USING (shape_id)
                    ORDER BY total >= {SIZEABLE} AND (hours <= {_CHRONIC_HOURS} OR events >= 10 * usual)
                             AND shape_id NOT IN (SELECT id FROM shapes WHERE {IS_IGNORED}),
                             events >= {SIZEABLE} AND hours <= {_CHRONIC_HOURS}, first LIMIT ?)""",
                (excess + MAX_SPANS // 2, excess + MAX_SPANS // 10),
            )


def _remove(db: Store, query: str, *values: object) -> None:
    shapes.remove(db, [shape_id for (shape_id,) in db.execute(query, values)])
