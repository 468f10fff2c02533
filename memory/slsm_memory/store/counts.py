"""When errors occurred: by the hour for as long as they are kept, and in spans for the latest ones."""

import json
import math
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby

from slsm_memory.store.database import IN_LIST, Store
from slsm_reflect.episodes.flares import MINUTE, SHORTEST_GAP, SIZEABLE, Span
from slsm_reflect.events import Level
from slsm_reflect.tuples import NamedTuple

HOUR = 3600
_MANY_ROWS = 100_000
_HOURS_KEPT_APART = 16 * 24  # as far back as a trend's direction looks

_IS_TROUBLE = f"level >= {Level.WARNING:d}"  # `reflect --level all` stores every line
_IS_SIGN = f"level < {Level.DEBUG:d}"
# The signs that a pattern matches count only if no error does: a program often warns of an error that it logs too.
_COUNTS_FOR_PATTERN = f"""(NOT {_IS_SIGN} OR pattern_id NOT IN
    (SELECT pattern_id FROM seen WHERE pattern_id NOT NULL AND NOT {_IS_SIGN}))"""
_IS_REJECTED = "cluster_id IN (SELECT id FROM clusters WHERE status != 'quiet' AND status = 'rejected')"
_SHARE = f"iif(pattern_id NOT NULL, 'explained', iif({_IS_REJECTED}, 'rejected', 'unexplained'))"
_PROBLEM = "coalesce(pattern_id, 'p-' || cluster_id)"
_COUNTED = "seen JOIN counts ON shape_id = seen.id"
_IS_ONE_HOUR = f"first_seen >= hour * {HOUR}"  # and not a row into which `fold` has put several
# Of an hour that a window cuts in two, the spans tell how much lies inside.
_EVENTS_WITHIN = f"""iif(first_seen >= :since AND last_seen < :until, events, min(events, (
    SELECT coalesce(sum(spans.events), 0) FROM spans
    WHERE spans.shape_id = counts.shape_id AND last >= max(first_seen, :since)
      AND first BETWEEN max(first_seen, :since) - {MINUTE} AND min(last_seen, :until))))"""

# Kinds of span.
OF_SIGNS, OF_ERRORS = _IS_SIGN, f"level >= {Level.ERROR:d}"
OF_NO_ONE_OFFS = f"""{OF_ERRORS} AND (events >= {SIZEABLE} OR ends_program OR pattern_id NOT NULL OR {SIZEABLE} <=
    (SELECT sum(events) FROM (SELECT counts.events FROM shapes JOIN counts ON counts.shape_id = shapes.id
                              WHERE shapes.cluster_id = seen.cluster_id LIMIT {SIZEABLE})))"""


class Hour(NamedTuple):
    """The events of one hour on the clock, or of a longer time where history is old."""

    events: int
    first_seen: float
    last_seen: float


History = list[Hour]  # oldest first, without the hours in which nothing happened


class Total(NamedTuple):
    cluster_id: int
    events: int
    first_seen: float
    last_seen: float
    pattern_id: str | None
    status: str
    ends_program: bool


def add(db: Store, origin: str, times: Mapping[int, list[float]]) -> None:
    """Count the events of these shapes, inside the caller's transaction."""
    for own in times.values():
        own.sort()
    add_hours(db, [(shape_id, origin, *hour) for shape_id, own in times.items() for hour in _by_hour(own)])
    earliest = min((own[0] for own in times.values()), default=0)
    recent = db.execute(
        "SELECT shape_id, first, last FROM spans WHERE first BETWEEN ? AND ?", (earliest - MINUTE, earliest + MINUTE)
    )
    latest = {shape_id: (first, last) for shape_id, first, last in recent if shape_id in times}
    add_spans(db, [(shape_id, *span) for shape_id, own in times.items() for span in _spans(own, latest.get(shape_id))])


def add_hours(db: Store, rows: Iterable[tuple[int, str, int, int, float, float]]) -> None:
    db.executemany(
        """INSERT INTO counts VALUES (?, ?, ?, ?, ?, ?)
           ON CONFLICT (shape_id, source, hour) DO UPDATE SET events = events + excluded.events,
           first_seen = min(first_seen, excluded.first_seen), last_seen = max(last_seen, excluded.last_seen)""",
        rows,
    )


def add_spans(db: Store, rows: Iterable[tuple[int, float, float, int]]) -> None:
    db.executemany(
        """INSERT INTO spans (shape_id, first, last, events) VALUES (?, ?, ?, ?)
           ON CONFLICT (first, shape_id) DO UPDATE
           SET events = events + excluded.events, last = max(last, excluded.last)""",
        rows,
    )


def fold(db: Store, before: float, condition: str = "1") -> None:
    """One row for each shape and source stands for all its hours before this time."""
    folded = db.execute(
        f"""SELECT shape_id, source, max(hour), sum(events), min(first_seen), max(last_seen) FROM counts
            WHERE hour < ? AND {condition} GROUP BY shape_id, source HAVING count(*) > 1""",
        (int(before // HOUR),),
    ).fetchall()
    db.executemany("DELETE FROM counts WHERE shape_id = ? AND source = ? AND hour <= ?", [row[:3] for row in folded])
    add_hours(db, folded)


def busiest_hour(db: Store, cluster_id: int) -> int:
    busiest = db.execute(
        f"SELECT sum(events) FROM {_COUNTED} WHERE cluster_id = ? AND {_IS_ONE_HOUR} GROUP BY hour ORDER BY 1 DESC",
        (cluster_id,),
    ).fetchone()
    return int(busiest[0]) if busiest else 0


def history_of_cluster(db: Store, cluster_id: int) -> History:
    return _histories(db, "''", "cluster_id = ?", [cluster_id]).get("", [])


def history_of_pattern(db: Store, pattern_id: str) -> History:
    return _histories(db, "''", f"pattern_id = ? AND {_COUNTS_FOR_PATTERN}", [pattern_id]).get("", [])


def histories_by_pattern(db: Store, now: float) -> dict[str, History]:
    return _histories(
        db, "pattern_id", f"pattern_id NOT NULL AND {_COUNTS_FOR_PATTERN}", days_before=now - _HOURS_KEPT_APART * HOUR
    )


def histories_by_share(db: Store, since: float, *, finely: bool) -> dict[str, History]:
    """Under "explained", "unexplained" and "rejected". What comes before `since` may be counted by the day.

    With `finely`, what comes after it is counted in spans.
    """
    return _histories(db, _SHARE, _IS_TROUBLE, days_before=since, spans_from=since if finely else None)


def histories_by_problem(db: Store, since: float, *, finely: bool) -> dict[str, History]:
    """By the id of the pattern, or else of the proposal. Rejected problems are left out."""
    condition = f"{_IS_TROUBLE} AND (pattern_id NOT NULL OR NOT {_IS_REJECTED})"
    days_before = since - _HOURS_KEPT_APART * HOUR
    return _histories(db, _PROBLEM, condition, days_before=days_before, spans_from=since if finely else None)


def events_by_share(db: Store) -> dict[str, int]:
    events = "(SELECT sum(events) FROM counts WHERE shape_id = id)"
    return dict(db.execute(f"SELECT {_SHARE}, sum({events}) FROM seen WHERE {_IS_TROUBLE} GROUP BY 1"))


def totals(db: Store, origins: Iterable[str], level: Level, since: float | None, until: float | None) -> list[Total]:
    """What these sources have held, the commonest first. A pattern is one row, however many clusters it covers."""
    rows = db.execute(
        f"""SELECT min(cluster_id), sum({_EVENTS_WITHIN}) AS within, max(min(first_seen), :since),
                   min(max(last_seen), :until), pattern_id, min(status),
            max(ends_program)
            FROM {_COUNTED} JOIN clusters ON clusters.id = cluster_id
            WHERE source IN (SELECT value FROM json_each(:origins))
              AND level >= :level AND last_seen >= :since AND first_seen < :until
            GROUP BY coalesce(pattern_id, cluster_id) HAVING within > 0 ORDER BY 2 DESC, 1""",
        {"origins": json.dumps(list(origins)), "level": level, "since": since or 0, "until": until or math.inf},
    )
    return [Total(*row) for row in rows]


def commonest_wording(db: Store, shape_ids: Iterable[int]) -> tuple[str, bool, int]:
    """The commonest of these shapes' templates, whether any of them ended a program, and their highest level."""
    rows = db.execute(
        f"""SELECT template, ends_program, level FROM {_COUNTED} WHERE id {IN_LIST}
            GROUP BY id ORDER BY {_IS_SIGN}, sum(events) DESC""",
        [json.dumps(list(shape_ids))],
    ).fetchall()
    return rows[0][0] if rows else "", any(row[1] for row in rows), max((row[2] for row in rows), default=Level.ERROR)


def shapes_from(db: Store, origins: Iterable[str]) -> list[int]:
    rows = db.execute(f"SELECT DISTINCT shape_id FROM counts WHERE source {IN_LIST}", (json.dumps(list(origins)),))
    return [shape_id for (shape_id,) in rows]


def latest_spans(db: Store, since: float, until: float, limit: int, kind: str = OF_ERRORS) -> list[Span]:
    """Newest first, each under the id of its pattern or else of its proposal."""
    rows = db.execute(
        f"""SELECT first, last, {_PROBLEM}, service, events FROM spans CROSS JOIN seen ON shape_id = seen.id
            WHERE first >= ? AND first < ? AND {kind} ORDER BY first DESC LIMIT ?""",
        (since, until, limit),
    )
    return [Span(*row) for row in rows]


def _histories(
    db: Store,
    name: str,
    condition: str,
    values: Sequence[object] = (),
    days_before: float = 0,
    spans_from: float | None = None,
) -> dict[str, History]:
    is_large = days_before and db.execute(f"SELECT 1 FROM counts LIMIT 1 OFFSET {_MANY_ROWS}").fetchone()
    first_whole_hour = int(days_before // HOUR // 24 * 24) if is_large else 0
    cut = math.inf if spans_from is None else spans_from // HOUR
    rows = db.execute(
        f"""SELECT {name}, sum(events), min(first_seen), max(last_seen), iif(hour < ?, hour / 24 * 24, hour)
            FROM seen CROSS JOIN counts ON shape_id = seen.id WHERE hour < ? AND {condition} GROUP BY 1, 5
            UNION ALL SELECT {name}, events, first, last, first / {HOUR}
            FROM spans CROSS JOIN seen ON shape_id = seen.id WHERE first >= ? AND {condition} ORDER BY 1, 5""",
        (first_whole_hour, cut, *values, cut * HOUR, *values),
    )
    return {key: [Hour(*row[1:4]) for row in group] for key, group in groupby(rows, lambda row: row[0])}


def _by_hour(times: list[float]) -> Iterator[tuple[int, int, float, float]]:
    """Each hour, with how many of the times are in it, and the first and last of them."""
    start = 0
    while start < len(times):
        hour = int(times[start] // HOUR)
        end = bisect_left(times, (hour + 1) * HOUR, start)
        yield hour, end - start, times[start], times[end - 1]
        start = end


def _spans(times: list[float], stored: tuple[float, float] | None) -> Iterator[tuple[float, float, int]]:
    """Runs with no gap that could part two outages. The first may continue `stored`."""
    start = 0
    while start < len(times):
        first = times[start]
        if not start and stored and stored[0] <= first <= min(stored[1] + SHORTEST_GAP, _latest_of_span(stored[0])):
            first = stored[0]
        end, latest = start + 1, _latest_of_span(first)
        while (further := bisect_right(times, min(times[end - 1] + SHORTEST_GAP, latest), end)) > end:
            end = further
        yield first, times[end - 1], end - start
        start = end


def _latest_of_span(first: float) -> float:
    """It lasts at most a minute, and ends with its hour, or both hours would count it."""
    return min(first + MINUTE, math.nextafter((first // HOUR + 1) * HOUR, 0))
