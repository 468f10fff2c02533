"""Reading what is known about a problem: its totals, shapes, samples and drafts."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import chain, zip_longest

from slsm_memory.lookup.breadth import Overlap
from slsm_memory.store import clusters
from slsm_memory.store.database import IN_LIST, Store
from slsm_reflect.diagnosis.shapes import Shape
from slsm_reflect.events import Level
from slsm_reflect.tuples import NamedTuple

_RIVAL_SAMPLES = 3  # of each neighbouring cluster
_IS_NO_SIGN = f"level >= {Level.DEBUG:d}"
_SHAPES_OF = f"""
    SELECT id FROM seen WHERE cluster_id = :cluster AND pattern_id IS NULL
        AND level NOT BETWEEN {Level.DEBUG:d} AND {Level.NOTICE:d}
    UNION ALL SELECT id FROM seen WHERE :cluster IS NULL AND pattern_id = :id"""


class Sample(NamedTuple):
    cause: str
    text: str
    source: str
    line: int
    time: float
    events: int
    shape_id: int


class CountedShape(NamedTuple):
    id: int
    template: str
    events: int
    service: str
    pattern_id: str | None
    level: int
    ends_program: bool
    first_seen: float
    last_seen: float
    subject: str = ""


class Tally(NamedTuple):
    """A cluster with its counts. Where a pattern covers some of its shapes, this is about the rest."""

    cluster_id: int
    shape: Shape
    status: str
    name: str | None
    resolved_at: float | None
    shapes: list[CountedShape]  # the commonest first

    @property
    def events(self) -> int:
        return sum(shape.events for shape in self.shapes)

    @property
    def first_seen(self) -> float:
        return min(shape.first_seen for shape in self.shapes)

    @property
    def ends_program(self) -> bool:
        return any(shape.ends_program for shape in self.shapes)

    @property
    def last_seen(self) -> float:
        return max(shape.last_seen for shape in self.shapes)

    @property
    def services(self) -> list[str]:
        return list(dict.fromkeys(shape.service for shape in self.shapes))


class Extent(NamedTuple):
    """As much of a tally as is quick to read for every cluster."""

    cluster_id: int
    events: int
    first_seen: float
    last_seen: float


class Draft(NamedTuple):
    """A cause or a fix that arrived with the events."""

    kind: str
    text: str
    command: str


_SAMPLE = ", ".join(f"samples.{name}" for name in Sample._fields)


def tallies(db: Store, cluster_ids: Iterable[int]) -> list[Tally]:
    """Of those that have a shape which can be seen from here."""
    ids = [json.dumps(list(cluster_ids))]
    shapes = defaultdict(list)
    for cluster_id, *row in db.execute(
        f"""SELECT cluster_id, id, template, sum(events), service, pattern_id, level, ends_program, min(first_seen),
            max(last_seen), subject FROM seen JOIN counts ON shape_id = id
            WHERE cluster_id {IN_LIST} GROUP BY id ORDER BY 4 DESC, id""",
        ids,
    ):
        shapes[cluster_id].append(CountedShape(*row))
    rows = db.execute(
        f"SELECT id, template, signals, place, status, title, resolved_at FROM clusters WHERE id {IN_LIST}", ids
    )
    return [
        Tally(row[0], Shape(*row[1:4]), row[4], row[5], row[6], [each for each in own if not each.pattern_id] or own)
        for row in rows
        if (own := shapes.get(row[0]))
    ]


def uncovered(db: Store, status: str) -> list[Tally]:
    return [tally for tally in tallies(db, clusters.with_status(db, status)) if not tally.shapes[0].pattern_id]


def extents(db: Store, status: str) -> list[Extent]:
    """Of the same clusters as `uncovered`."""
    rows = db.execute(
        """SELECT clusters.id, sum(events), min(first_seen), max(last_seen)
           FROM clusters CROSS JOIN seen ON cluster_id = clusters.id CROSS JOIN counts ON shape_id = seen.id
           WHERE status != 'quiet' AND status = ? AND pattern_id IS NULL GROUP BY 1""",
        (status,),
    )
    return list(map(Extent._make, rows))


def searched_texts(db: Store, status: str) -> Iterable[tuple[int, str]]:
    """For each cluster, in one text, all that is stored of what a list can show about it."""
    rows: Iterable[tuple[int, str]] = db.execute(
        """SELECT id, printf('p-%d %s %s %s %s %s', id, title, template, signals, place, (
               SELECT group_concat(printf('%s %s %s', service,
                   (SELECT group_concat(cause, ' ') FROM samples WHERE shape_id = seen.id),
                   (SELECT group_concat(DISTINCT source) FROM counts WHERE shape_id = seen.id)), ' ')
               FROM seen WHERE cluster_id = clusters.id))
           FROM clusters WHERE status != 'quiet' AND status = ?""",
        (status,),
    )
    return rows


def clusters_of_pattern(db: Store, pattern_id: str) -> list[int]:
    return [row[0] for row in db.execute("SELECT DISTINCT cluster_id FROM seen WHERE pattern_id = ?", (pattern_id,))]


def samples_of(db: Store, shape_ids: Sequence[int]) -> list[Sample]:
    """One of each shape before a second of any, so that the first few are varied."""
    query = f"SELECT {_SAMPLE} FROM samples WHERE shape_id = ? ORDER BY id"
    by_shape = [db.execute(query, (shape_id,)).fetchall() for shape_id in shape_ids]
    return [Sample(*row) for row in chain(*zip_longest(*by_shape)) if row]


def causes_by_shape(db: Store, shape_ids: Iterable[int]) -> dict[int, Counter[str]]:
    causes: dict[int, Counter[str]] = defaultdict(Counter)
    query = f"SELECT shape_id, cause, events FROM samples WHERE shape_id {IN_LIST} ORDER BY id"
    for shape_id, cause, events in db.execute(query, [json.dumps(list(shape_ids))]):
        causes[shape_id][cause] = events
    return causes


def latest_samples(db: Store, problem_id: str, limit: int) -> list[Sample]:
    query = f"SELECT {_SAMPLE} FROM samples WHERE shape_id IN ({_SHAPES_OF}) ORDER BY time DESC LIMIT :limit"
    return [Sample(*row) for row in db.execute(query, _named(problem_id) | {"limit": limit})]


def sources_of(db: Store, shape_ids: Iterable[int], since: float = 0) -> dict[str, int]:
    query = f"""SELECT source, sum(events) FROM counts WHERE shape_id {IN_LIST} AND last_seen >= ?
                GROUP BY 1 ORDER BY 2 DESC, 1"""
    return dict(db.execute(query, (json.dumps(list(shape_ids)), since)))


def shapes_of(db: Store, problem_id: str) -> list[int]:
    """`problem_id` is a pattern's, or else a proposal's."""
    return [shape_id for (shape_id,) in db.execute(_SHAPES_OF, _named(problem_id))]


def last_seen(db: Store, problem_id: str) -> float | None:
    query = f"SELECT max(last_seen) FROM counts WHERE shape_id IN ({_SHAPES_OF})"
    time: float | None = db.execute(query, _named(problem_id)).fetchone()[0]
    return time


def drafts_of(db: Store, shape_ids: Iterable[int]) -> list[Draft]:
    query = f"""SELECT kind, text, command FROM drafts WHERE shape_id {IN_LIST}
                GROUP BY 1, 2, 3 ORDER BY sum(times) DESC, 2, 3"""
    return [Draft(*row) for row in db.execute(query, [json.dumps(list(shape_ids))])]


def rivals_of(db: Store, cluster_id: int, shape: Shape) -> list[Overlap]:
    """Errors of the problems that are worded most like this one."""
    return [
        Overlap(f"p-{rival.id}", *row)
        for rival in sorted(clusters.neighbours(db, shape))
        if rival.id != cluster_id
        for row in db.execute(
            "SELECT cause, place FROM seen JOIN samples ON shape_id = seen.id WHERE cluster_id = ? LIMIT ?",
            (rival.id, _RIVAL_SAMPLES),
        )
    ]


def other_errors(db: Store, cluster_id: int, limit: int) -> list[Overlap]:
    """The newest wordings of all other problems."""
    rows = db.execute(
        f"""SELECT coalesce(pattern_id, 'p-' || cluster_id), cause, place FROM samples JOIN seen ON seen.id = shape_id
           WHERE cluster_id != ? AND {_IS_NO_SIGN} ORDER BY samples.id DESC LIMIT ?""",
        (cluster_id, limit),
    )
    return [Overlap(*row) for row in rows]


def recent_errors(db: Store, limit: int) -> list[Overlap]:
    """The newest wordings, each under its proposal's id even if a pattern covers it."""
    query = f"""SELECT 'p-' || cluster_id, cause, place FROM samples JOIN seen ON seen.id = shape_id
                WHERE {_IS_NO_SIGN} ORDER BY samples.id DESC LIMIT ?"""
    return [Overlap(*row) for row in db.execute(query, (limit,))]


def placements(db: Store) -> dict[int, tuple[int, str | None]]:
    """Each shape's cluster, and the pattern that covers it."""
    return {row[0]: row[1:] for row in db.execute("SELECT id, cluster_id, pattern_id FROM seen")}


def cluster_number(problem_id: str) -> int | None:
    """None for the id of a pattern."""
    return int(problem_id[2:]) if problem_id.startswith("p-") and problem_id[2:].isdecimal() else None


def _named(problem_id: str) -> dict[str, object]:
    return {"id": problem_id, "cluster": cluster_number(problem_id)}
