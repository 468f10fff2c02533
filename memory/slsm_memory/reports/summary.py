"""What the logs held over the last days, by problem: a pattern where one covers the errors, or else a cluster."""

import math
import sqlite3
from collections.abc import Iterable
from typing import NamedTuple

from slsm_memory.playbook.patterns import Pattern
from slsm_memory.reports import trends
from slsm_memory.reports.trends import DAY, HOUR, Direction, History, Regression, Series, Shares
from slsm_memory.review.proposals import load_proposal
from slsm_reflect.events import Level

_MAX_BARS = 30
_HOURS_PER_BAR = (1, 2, 3, 6, 12, 24, 48, 168)
_SOURCES_SHOWN = 5
_IS_TROUBLE = f"level >= {Level.WARNING:d}"  # `reflect --level all` stores every line
_IS_REJECTED = "cluster_id IN (SELECT id FROM clusters WHERE status = 'rejected')"
_PROBLEM = "coalesce('pattern:' || pattern_id, 'cluster:' || cluster_id)"


class Activity(NamedTuple):
    key: str  # "pattern:" and its id, or "cluster:" and its number
    events: int
    previous_events: int  # in as many days before
    direction: Direction
    first_seen: float
    last_seen: float
    series: Series
    regression: Regression | None


class Problem(NamedTuple):
    id: str
    title: str
    status: str  # "known", or its cluster's
    pattern: Pattern | None
    sample: str
    sources: dict[str, int]
    activity: Activity


class Section(NamedTuple):
    total: int
    problems: list[Problem]  # the busiest of them


class Summary(NamedTuple):
    days: int
    now: float
    shares: Shares
    timeline: dict[str, Series]  # under the names of the shares
    previous_events: int
    last_seen: float | None  # of any error, also before these days
    sections: dict[str, Section]  # regressed, rising, new, top

    @property
    def since(self) -> float:
        return self.timeline["explained"].start

    @property
    def counts(self) -> list[int]:
        return [sum(counts) for counts in zip(*(series.counts for series in self.timeline.values()), strict=True)]


def shares(db: sqlite3.Connection) -> Shares:
    """Of all that is stored."""
    totals = {name: sum(hour.events for hour in history) for name, history in _histories_by_share(db).items()}
    return Shares(**totals)


def summarise(db: sqlite3.Connection, patterns: Iterable[Pattern], *, days: int, limit: int, now: float) -> Summary:
    """The days end with the current hour, since events are counted by the hour."""
    end = (now // HOUR + 1) * HOUR
    hours = next((hours for hours in _HOURS_PER_BAR if days * 24 <= hours * _MAX_BARS), days)
    window = Series(end - days * DAY, hours * HOUR, (0,) * math.ceil(days * 24 / hours))
    by_share = _histories_by_share(db)
    timeline = {name: _series(history, window) for name, history in by_share.items()}
    histories = trends.histories(db, _PROBLEM, f"{_IS_TROUBLE} AND (pattern_id NOT NULL OR NOT {_IS_REJECTED})")
    active = sorted(
        (_activity(key, history, window, days) for key, history in histories if history[-1].last_seen >= window.start),
        key=lambda activity: (-activity.events, -activity.last_seen),
    )
    chosen = {
        "regressed": [each for each in active if each.regression],
        "rising": [each for each in active if each.direction == "rising" and not each.regression],
        "new": [each for each in active if each.direction == "new"],
        "top": active,
    }
    known = {pattern.id: pattern for pattern in patterns}
    shown = {activity for activities in chosen.values() for activity in activities[:limit]}
    problems = {activity: _problem(db, activity, known) for activity in shown}
    return Summary(
        days,
        now,
        Shares(**{name: sum(series.counts) for name, series in timeline.items()}),
        timeline,
        sum(_previous_events(history, window, days) for history in by_share.values()),
        max((history[-1].last_seen for history in by_share.values() if history), default=None),
        {name: Section(len(found), [problems[each] for each in found[:limit]]) for name, found in chosen.items()},
    )


def _histories_by_share(db: sqlite3.Connection) -> dict[str, History]:
    share = f"iif(pattern_id NOT NULL, 'explained', iif({_IS_REJECTED}, 'rejected', 'unexplained'))"
    found = dict(trends.histories(db, share, _IS_TROUBLE))
    return {name: found.get(name, []) for name in Shares._fields}


def _series(history: History, window: Series) -> Series:
    return trends.series_of(history, window.start, window.step, len(window.counts))


def _previous_events(history: History, window: Series, days: int) -> int:
    return sum(hour.events for hour in history if window.start - days * DAY <= hour.last_seen < window.start)


def _activity(key: str, history: History, window: Series, days: int) -> Activity:
    kind, _, name = key.partition(":")
    end = window.start + days * DAY
    series = _series(history, window)
    direction = trends.direction_of(history, end, days * DAY)
    if direction in ("steady", "falling") and trends.direction_of(history, end) == "rising":
        direction = "rising"  # a surge that began today is news, however calm the rest of the month was
    return Activity(
        key,
        sum(series.counts),
        _previous_events(history, window, days),
        direction,
        history[0].first_seen,
        history[-1].last_seen,
        series,
        trends.regression_in(history, name, window.start) if kind == "pattern" else None,
    )


def _problem(db: sqlite3.Connection, activity: Activity, known: dict[str, Pattern]) -> Problem:
    kind, _, name = activity.key.partition(":")
    shapes = "pattern_id = ?" if kind == "pattern" else "cluster_id = ? AND pattern_id IS NULL"
    shapes = f"shape_id IN (SELECT id FROM shapes WHERE {shapes} AND {_IS_TROUBLE})"
    newest = db.execute(f"SELECT text FROM samples WHERE {shapes} ORDER BY time DESC LIMIT 1", (name,)).fetchone()
    sources = db.execute(
        f"SELECT source, sum(events) FROM counts WHERE {shapes} AND last_seen >= ? GROUP BY 1 ORDER BY 2 DESC LIMIT ?",
        (name, activity.series.start, _SOURCES_SHOWN),
    )
    evidence = (newest[0] if newest else "", dict(sources), activity)
    if kind == "pattern":
        pattern = known.get(name)
        return Problem(name, pattern.title if pattern else name, "known", pattern, *evidence)
    proposal = load_proposal(db, int(name))
    return Problem(proposal.id, proposal.title, proposal.status, None, *evidence)
