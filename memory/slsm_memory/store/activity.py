"""Which problems have occurred lately, and where."""

import json
from collections import defaultdict
from collections.abc import Iterable
from typing import Literal

from slsm_memory.store.database import IN_LIST, Store
from slsm_memory.store.problems import cluster_number
from slsm_reflect.episodes.flares import MINUTE, Span
from slsm_reflect.events import Level
from slsm_reflect.signs.kinds import Sign
from slsm_reflect.tuples import NamedTuple

_PROBLEM = "coalesce(pattern_id, 'p-' || cluster_id)"
# A sign fires once a pattern covers it, or it has led an episode.
_CAN_FIRE = f"""(level >= {Level.ERROR:d} OR level < {Level.DEBUG:d} AND
    (pattern_id NOT NULL OR (SELECT status != 'quiet' FROM clusters AS own WHERE own.id = cluster_id)))"""
_HAS_REASON = "(pattern_id NOT NULL OR resolved_at NOT NULL OR ends_program)"
_SEEN_SINCE = "seen.id IN (SELECT shape_id FROM spans WHERE first > ? AND last >= ?)"
_PUT_ASIDE = "('rejected', 'snoozed', 'resolved')"

Reason = Literal["returned", "known", "fatal"]  # for an alert


class Sighting(NamedTuple):
    """A problem that has occurred, and that nobody has put aside."""

    id: str  # of its pattern, or else of its proposal
    reason: Reason | None
    resolved_at: float  # 0 unless it has returned


def sightings_of(db: Store, shape_ids: Iterable[int]) -> set[Sighting]:
    return _sightings(db, f"seen.id {IN_LIST}", json.dumps(list(shape_ids)))


def sightings_since(db: Store, since: float, origins: Iterable[str] | None = None) -> set[Sighting]:
    """With `origins`, only of the errors that those sources have held."""
    lately = "seen.id IN (SELECT shape_id FROM spans WHERE first > ? AND last > ?)"
    if origins is None:
        return _sightings(db, lately, since - MINUTE, since)
    there = f"EXISTS (SELECT 1 FROM counts WHERE shape_id = seen.id AND last_seen > ? AND source {IN_LIST})"
    return _sightings(db, f"{lately} AND {there}", since - MINUTE, since, since, json.dumps(list(origins)))


def sightings_with_reason(db: Store, since: float) -> set[Sighting]:
    return _sightings(db, f"{_SEEN_SINCE} AND {_HAS_REASON}", since - MINUTE, since)


def pulse(db: Store, since: float) -> dict[str, tuple[int, bool]]:
    """For each problem that has recurred since then or counts singly: how many events it had, and whether it does."""
    rows = db.execute(
        f"""SELECT {_PROBLEM}, sum(events), max({_HAS_REASON} OR level = {Sign.SILENCE:d}) AS singly
            FROM spans CROSS JOIN seen ON shape_id = seen.id CROSS JOIN clusters ON clusters.id = cluster_id
            WHERE first > ? AND last >= ? GROUP BY 1 HAVING singly OR sum(events) > 1""",
        (since - MINUTE, since),
    )
    return {problem: (events, bool(singly)) for problem, events, singly in rows}


def put_aside(db: Store, problem_ids: Iterable[str]) -> set[str]:
    query = f"SELECT 'p-' || id FROM clusters WHERE id {IN_LIST} AND status IN {_PUT_ASIDE}"
    return {problem for (problem,) in db.execute(query, [json.dumps(list(map(cluster_number, problem_ids)))])}


def origins_by_problem(db: Store, since: float) -> dict[str, set[str]]:
    """Of the events from then on."""
    rows = db.execute(
        f"""SELECT DISTINCT {_PROBLEM}, counts.source FROM seen CROSS JOIN counts ON shape_id = seen.id
            WHERE {_SEEN_SINCE} AND last_seen >= ?""",
        (since - MINUTE, since, since),
    )
    origins = defaultdict(set)
    for problem, origin in rows:
        origins[problem].add(origin)
    return origins


def has_spans_since(db: Store, since: float) -> bool:
    return bool(db.execute("SELECT 1 FROM spans WHERE first > ? AND last >= ?", (since - MINUTE, since)).fetchone())


def spans_since(db: Store, problem_ids: Iterable[str], since: float) -> list[Span]:
    """Oldest first."""
    rows = db.execute(
        f"""SELECT first, last, {_PROBLEM}, service, events FROM spans CROSS JOIN seen ON shape_id = seen.id
            WHERE first > ? AND shape_id IN (SELECT id FROM seen WHERE {_CAN_FIRE} AND {_PROBLEM} {IN_LIST})
            ORDER BY first""",
        (since, json.dumps(list(problem_ids))),
    )
    return [Span(*row) for row in rows]


def services_of(db: Store, pattern_id: str) -> list[str]:
    query = "SELECT DISTINCT service FROM seen WHERE pattern_id = ? ORDER BY 1"
    return [service for (service,) in db.execute(query, (pattern_id,))]


def _sightings(db: Store, condition: str, *values: object) -> set[Sighting]:
    rows = db.execute(
        f"""SELECT {_PROBLEM},
                CASE WHEN pattern_id NOT NULL THEN 'known' WHEN resolved_at NOT NULL THEN 'returned'
                     WHEN max(ends_program) THEN 'fatal' END,
                iif(pattern_id IS NULL, coalesce(resolved_at, 0), 0)
            FROM seen JOIN clusters ON clusters.id = cluster_id
            WHERE {condition} AND {_CAN_FIRE}
              AND (pattern_id NOT NULL OR status NOT IN {_PUT_ASIDE})
            GROUP BY 1""",
        values,
    )
    return {Sighting(*row) for row in rows}
