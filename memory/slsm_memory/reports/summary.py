"""What the logs held over the last days, by problem: a pattern where one covers the errors, or else a cluster."""

import math
from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple

from slsm_memory.playbook.patterns import Pattern
from slsm_memory.reports import trends
from slsm_memory.reports.trends import DAY, HOUR, Direction, Regression, Series, Shares
from slsm_memory.review.proposals import headlines
from slsm_memory.store import counts, problems
from slsm_memory.store.counts import History
from slsm_memory.store.database import Store

_MAX_BARS = 30
_HOURS_PER_BAR = (1, 2, 3, 6, 12, 24, 48, 168)
_SOURCES_SHOWN = 5


class Activity(NamedTuple):
    id: str  # of its pattern, or else of its proposal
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
        return [sum(bar) for bar in zip(*(series.counts for series in self.timeline.values()), strict=True)]


def shares(db: Store) -> Shares:
    """Of all that is stored."""
    events = counts.events_by_share(db)
    return Shares(*(events.get(name, 0) for name in Shares._fields))


def summarise(db: Store, patterns: Iterable[Pattern], *, days: int, limit: int, now: float) -> Summary:
    """The days end with the current hour, since events are counted by the hour."""
    end = (now // HOUR + 1) * HOUR
    hours = next((hours for hours in _HOURS_PER_BAR if days * 24 <= hours * _MAX_BARS), days)
    window = Series(end - days * DAY, hours * HOUR, (0,) * math.ceil(days * 24 / hours))
    found = counts.histories_by_share(db, window.start - days * DAY)
    by_share = {name: found.get(name, []) for name in Shares._fields}
    timeline = {name: _series(history, window) for name, history in by_share.items()}
    histories = counts.histories_by_problem(db, window.start - days * DAY).items()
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
    described = {activity: _problem(db, activity, known) for activity in shown}
    return Summary(
        days,
        now,
        Shares(**{name: sum(series.counts) for name, series in timeline.items()}),
        timeline,
        sum(_previous_events(history, window, days) for history in by_share.values()),
        max((history[-1].last_seen for history in by_share.values() if history), default=None),
        {name: Section(len(listed), [described[each] for each in listed[:limit]]) for name, listed in chosen.items()},
    )


def _series(history: History, window: Series) -> Series:
    return trends.series_of(history, window.start, window.step, len(window.counts))


def _previous_events(history: History, window: Series, days: int) -> int:
    return sum(hour.events for hour in history if window.start - days * DAY <= hour.last_seen < window.start)


def _activity(key: str, history: History, window: Series, days: int) -> Activity:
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
        None if problems.cluster_number(key) else trends.regression_in(history, key, window.start),
    )


def _problem(db: Store, activity: Activity, known: dict[str, Pattern]) -> Problem:
    newest = problems.latest_samples(db, activity.id, 1)
    sources = problems.sources_of(db, problems.shapes_of(db, activity.id), activity.series.start)
    evidence = (newest[0].text if newest else "", dict(islice(sources.items(), _SOURCES_SHOWN)), activity)
    if (cluster_id := problems.cluster_number(activity.id)) is None:
        pattern = known.get(activity.id)
        return Problem(activity.id, pattern.title if pattern else activity.id, "known", pattern, *evidence)
    [headline] = headlines(db, problems.tallies(db, [cluster_id]))
    return Problem(headline.id, headline.title, headline.tally.status, None, *evidence)
