"""The stored clusters: which one a new shape joins, what a person does to them, and how they enter the queue.

All of it runs inside the caller's transaction.
"""

import json
from collections import Counter
from collections.abc import Collection, Iterable, Sequence

from slsm_memory.store.claims import claimant
from slsm_memory.store.database import IN_LIST, Store
from slsm_reflect.diagnosis.routes import is_route
from slsm_reflect.diagnosis.shapes import Shape
from slsm_reflect.events import Level
from slsm_reflect.identity.clusters import Neighbour, common_template, keys_of, placement_of
from slsm_reflect.identity.evidence import may_have_names, takes
from slsm_reflect.tuples import NamedTuple

IGNORED = "ignored:"  # starts the `repo` of a shape that an ignore rule hides
IS_IGNORED = f"(repo NOT NULL AND repo GLOB '{IGNORED}*')"

_NEIGHBOURS_PER_KEY = 30  # the newest; this bounds the cost of a new shape, however many clusters there are
_NEIGHBOURS = (
    f"SELECT * FROM (SELECT cluster_id FROM cluster_keys WHERE key = ? ORDER BY 1 DESC LIMIT {_NEIGHBOURS_PER_KEY})"
)
_SHAPES_WEIGHED = 500  # far more than can be names, even with each in many services
_AT_ONCE_SECONDS = 120
_UNDECIDED = ("quiet", "pending")


class Cluster(NamedTuple):
    id: int
    template: str
    signals: str
    place: str
    status: str
    pinned: bool

    @property
    def shape(self) -> Shape:
        return Shape(self.template, self.signals, self.place)

    def is_decided(self) -> bool:
        return self.status not in _UNDECIDED

    def is_settled(self) -> bool:
        return self.pinned or self.is_decided()


class Threshold(NamedTuple):
    """What it takes to be proposed."""

    events: int
    one_crash: bool = False  # an error that ends a program is enough
    since: float | None = None  # earlier events do not count


_COLUMNS = ", ".join(Cluster._fields)


def get(db: Store, cluster_id: int) -> Cluster:
    return Cluster(*db.execute(f"SELECT {_COLUMNS} FROM clusters WHERE id = ?", (cluster_id,)).fetchone())


def with_status(db: Store, status: str) -> list[int]:
    rows = db.execute("SELECT id FROM clusters WHERE status != 'quiet' AND status = ?", (status,))  # picks the index
    return [cluster_id for (cluster_id,) in rows]


def survivor(db: Store, cluster_id: int) -> int | None:
    """The cluster that this id now means, after any merges. None if there is no such id."""
    while row := db.execute("SELECT merged_into FROM clusters WHERE id = ?", (cluster_id,)).fetchone():
        if row[0] is None:
            return cluster_id
        cluster_id = row[0]
    return None


def neighbours(db: Store, shape: Shape) -> list[Cluster]:
    return _under(db, keys_of(shape))


def cluster_for(
    db: Store,
    shape: Shape,
    time: float | None,
    *,
    is_covered: bool,
    among: Collection[int] | None = None,
    by_subject: bool = False,
    text: str = "",
) -> int:
    """The cluster that a new shape joins or founds, merging those that it shows to be one.

    A variant of an accepted problem that its pattern misses stays apart, and so comes up as an amendment.
    With `by_subject`, clusters that may differ in their subjects become a family, and `families` settles them.
    """
    keys, at_site = keys_of(shape), _at_site(db, shape)
    near = {
        cluster.id: cluster
        for cluster in (*_under(db, keys), *(get(db, cluster_id) for cluster_id in at_site))
        if (is_covered or cluster.status != "accepted") and (among is None or cluster.id in among)
    }
    at_once = _begun_at(db, near, time) if time is not None and is_route(shape.template) else ()
    by_subject = by_subject and may_have_names(shape)
    while True:
        others = [Neighbour(each.id, each.shape, each.id in at_site, each.id in at_once) for each in near.values()]
        template, ids = placement_of(shape, others) if others else ("", [])
        found = [near[cluster_id] for cluster_id in ids]
        decided = (each for each in found if by_subject and not is_covered and each.is_settled())
        if not (closed := [each.id for each in decided if not takes(shapes_in(db, [each.id])[1], shape)]):
            break
        near = {cluster_id: each for cluster_id, each in near.items() if cluster_id not in closed}
    if among is None and not any(each.is_settled() for each in found) and (claiming := claimant(db, shape, text)):
        return _part_of(db, get(db, claiming), shape)
    if not found:
        return create(db, shape, keys)
    kept = next((cluster for cluster in found if cluster.is_settled()), min(found))
    undecided = [other.id for other in found if other is not kept and not other.is_settled()]
    if by_subject and undecided and not kept.is_settled():
        _relate(db, [kept.id, *undecided])
    else:
        for other in undecided:
            absorb(db, kept.id, other)
    if template != kept.template and kept.status != "accepted":
        reshape(db, kept.id, shape._replace(template=template))
    return kept.id


def _part_of(db: Store, claiming: Cluster, shape: Shape) -> int:
    """Another place is another problem, which goes by the same decision."""
    query = """SELECT id FROM clusters WHERE status != 'quiet' AND status = :status AND place = :place
               AND (id = :id OR parent = :id)"""
    if row := db.execute(query, claiming._replace(place=shape.place)._asdict()).fetchone():
        return int(row[0])
    bequeath(db, claiming.id, [heir := create(db, shape, keys_of(shape))])
    return heir


def bequeath(db: Store, cluster_id: int, heirs: Iterable[int]) -> None:
    """These parts of a cluster share its decision."""
    db.executemany(
        """UPDATE clusters SET (status, resolved_at, parent) =
           (SELECT status, resolved_at, coalesce(parent, id) FROM clusters WHERE id = ?)
           WHERE id = ? AND status != 'merged'""",
        [(cluster_id, heir) for heir in heirs],
    )


def shapes_in(db: Store, cluster_ids: Sequence[int]) -> tuple[list[tuple[int, int, Shape]], Counter[Shape]]:
    """The first shapes of these clusters, each after its id and its cluster's; and the events of each."""
    rows = db.execute(
        f"""SELECT id, cluster_id, (SELECT total(events) FROM counts WHERE shape_id = id), {", ".join(Shape._fields)}
            FROM shapes WHERE cluster_id {IN_LIST} LIMIT ?""",
        (json.dumps(cluster_ids), _SHAPES_WEIGHED),
    )
    shapes, events = [], Counter[Shape]()
    for shape_id, cluster_id, count, *fields in sorted(rows):
        shapes.append((shape_id, cluster_id, Shape(*fields)))
        events[shapes[-1][2]] += int(count)
    return shapes, events


def _relate(db: Store, cluster_ids: list[int]) -> None:
    ids = json.dumps(cluster_ids)
    families = [row[0] for row in db.execute(f"SELECT coalesce(family, id) FROM clusters WHERE id {IN_LIST}", (ids,))]
    update = f"UPDATE clusters SET family = ? WHERE id {IN_LIST} OR family {IN_LIST}"
    db.execute(update, (min(families), ids, json.dumps(families)))


def named(db: Store, title: str, repo: str | None, shape: Shape) -> int:
    """The cluster of a source that names its problems."""
    found = db.execute(
        """SELECT id FROM clusters WHERE title = ? AND EXISTS
           (SELECT 1 FROM shapes WHERE cluster_id = coalesce(merged_into, clusters.id) AND repo IS ?)""",
        (title, repo),
    ).fetchone()
    if found:
        return survivor(db, found[0]) or found[0]
    cluster_id = create(db, shape, ())
    db.execute("UPDATE clusters SET title = ?, pinned = 1 WHERE id = ?", (title, cluster_id))
    return cluster_id


def create(db: Store, shape: Shape, keys: Iterable[int]) -> int:
    row = shape.template, shape.signals, shape.place
    cluster_id = db.execute("INSERT INTO clusters (template, signals, place) VALUES (?, ?, ?)", row).lastrowid or 0
    db.executemany("INSERT INTO cluster_keys VALUES (?, ?)", [(key, cluster_id) for key in keys])
    return cluster_id


def reshape(db: Store, cluster_id: int, shape: Shape) -> None:
    unindex(db, cluster_id)
    row = shape.template, shape.signals, shape.place, cluster_id
    db.execute("UPDATE clusters SET template = ?, signals = ?, place = ? WHERE id = ?", row)
    db.executemany("INSERT INTO cluster_keys VALUES (?, ?)", [(key, cluster_id) for key in keys_of(shape)])


def absorb(db: Store, kept: int, other: int) -> None:
    """The other's id goes on leading here, and its place in the queue is not lost."""
    unindex(db, other)
    db.execute("UPDATE shapes SET cluster_id = ? WHERE cluster_id = ?", (kept, other))
    db.execute(
        """UPDATE clusters SET status = 'pending', proposed_at = other.proposed_at
           FROM (SELECT proposed_at FROM clusters WHERE id = ? AND status = 'pending') AS other
           WHERE id = ? AND status = 'quiet'""",
        (other, kept),
    )
    db.execute("UPDATE clusters SET status = 'merged', merged_into = ? WHERE id = ?", (kept, other))


def vacate(db: Store, cluster_id: int) -> None:
    """It has no shapes for now, but keeps its id and its place in the queue for when they return."""
    unindex(db, cluster_id)
    db.execute("UPDATE clusters SET template = '', signals = '', place = '', family = NULL WHERE id = ?", (cluster_id,))


def index(db: Store, cluster_id: int) -> None:
    """One that its source has named is found by that name alone."""
    query = "SELECT template, signals, place FROM clusters WHERE id = ? AND title IS NULL"
    for row in db.execute(query, (cluster_id,)).fetchall():
        db.executemany("INSERT INTO cluster_keys VALUES (?, ?)", [(key, cluster_id) for key in keys_of(Shape(*row))])


def unindex(db: Store, cluster_id: int) -> None:
    keys = [(key, cluster_id) for key in keys_of(get(db, cluster_id).shape)]
    db.executemany("DELETE FROM cluster_keys WHERE key = ? AND cluster_id = ?", keys)


def shape_ids(db: Store, cluster_id: int) -> tuple[int, ...]:
    return tuple(shape_id for (shape_id,) in db.execute("SELECT id FROM shapes WHERE cluster_id = ?", (cluster_id,)))


def repos_of(db: Store, cluster_id: int) -> list[str]:
    query = "SELECT DISTINCT repo FROM seen JOIN shapes USING (id) WHERE seen.cluster_id = ? AND repo NOT NULL"
    return [repo for (repo,) in db.execute(query, (cluster_id,))]


def merge(db: Store, kept: int, other: int) -> None:
    absorb(db, kept, other)
    pin(db, kept)


def split(db: Store, cluster_id: int, moved: Sequence[int]) -> int:
    """Returns the new cluster, which has those shapes."""
    new_id = create(db, get(db, cluster_id).shape, ())
    move_shapes(db, moved, new_id)
    return new_id


def move_shapes(db: Store, moved: Sequence[int], cluster_id: int) -> None:
    ids = json.dumps(list(moved))
    left = db.execute(f"SELECT DISTINCT cluster_id FROM shapes WHERE id {IN_LIST}", (ids,)).fetchall()
    db.execute(f"UPDATE shapes SET cluster_id = ? WHERE id {IN_LIST}", (cluster_id, ids))
    for (changed,) in {*left, (cluster_id,)}:
        pin(db, changed)


def pin(db: Store, cluster_id: int) -> None:
    """Its shapes were chosen for it, and the commonest of them speaks for all."""
    rows = db.execute(
        """SELECT template, signals, place FROM shapes JOIN counts ON shape_id = id WHERE cluster_id = ?
           GROUP BY id ORDER BY sum(events) DESC, id""",
        (cluster_id,),
    )
    if shapes := [Shape(*row) for row in rows]:
        places = {shape.place for shape in shapes}
        template = common_template(shapes)
        reshape(db, cluster_id, Shape(template, shapes[0].signals, places.pop() if len(places) == 1 else ""))
        db.execute("UPDATE clusters SET pinned = 1 WHERE id = ?", (cluster_id,))


def promote(db: Store, counted: Iterable[int], threshold: Threshold, now: float) -> list[int]:
    """Look at the clusters of these shapes. Returns those that have become proposals, or have come back."""
    rows = db.execute(
        f"""SELECT id, status = 'resolved' OR proposed_at IS NULL FROM clusters
           WHERE status IN ('quiet', 'resolved')
             AND id IN (SELECT cluster_id FROM shapes WHERE level >= {Level.DEBUG:d}  -- no sign
                        AND id IN (SELECT value FROM json_each(:shapes)) AND NOT {IS_IGNORED})
             AND (SELECT iif(status = 'resolved', max(last_seen) > resolved_at,
                             sum(events) >= :events OR (:one_crash AND max(ends_program)))
                  FROM shapes JOIN counts ON shape_id = shapes.id
                  WHERE cluster_id = clusters.id AND pattern_id IS NULL AND (:since IS NULL OR last_seen >= :since))
           ORDER BY id""",
        {"shapes": json.dumps(list(set(counted))), **threshold._asdict()},
    ).fetchall()
    update = "UPDATE clusters SET status = 'pending', proposed_at = iif(?2, ?3, proposed_at) WHERE id = ?1"
    db.executemany(update, [(*row, now) for row in rows])
    return [cluster_id for cluster_id, is_news in rows if is_news]


def _at_site(db: Store, shape: Shape) -> set[int]:
    """The clusters of the newest shapes that were raised just where this one was."""
    query = """SELECT cluster_id FROM shapes WHERE site != '' AND (place, site) = (?, ?) AND repo IS NULL
               ORDER BY id DESC LIMIT ?"""
    rows = db.execute(query, (shape.place, shape.site, _NEIGHBOURS_PER_KEY)) if shape.site else ()
    return {cluster_id for (cluster_id,) in rows}


def _begun_at(db: Store, cluster_ids: Iterable[int], time: float) -> set[int]:
    """Those with a new shape at about this time. Counts would not do, since they depend on where a batch ends."""
    query = """SELECT (SELECT time FROM samples WHERE shape_id = shapes.id ORDER BY id LIMIT 1) FROM shapes
               WHERE cluster_id = ? ORDER BY id DESC LIMIT 1"""
    newest = {cluster_id: db.execute(query, (cluster_id,)).fetchone() or (None,) for cluster_id in cluster_ids}
    return {key for key, (begun,) in newest.items() if begun is not None and abs(begun - time) <= _AT_ONCE_SECONDS}


def _under(db: Store, keys: set[int]) -> list[Cluster]:
    near = " UNION ALL ".join([_NEIGHBOURS] * len(keys))
    return [Cluster(*row) for row in db.execute(f"SELECT {_COLUMNS} FROM clusters WHERE id IN ({near})", [*keys])]
