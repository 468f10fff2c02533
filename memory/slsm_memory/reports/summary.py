"""What the logs held over the last days, by problem: a pattern where one covers the errors, or else a cluster."""

import math
from collections.abc import Iterable
from itertools import islice

from slsm_memory.drafts.proposals import headlines
from slsm_memory.lookup.library import Library
from slsm_memory.patterns import Pattern
from slsm_memory.reports import trends
from slsm_memory.reports.trends import DAY, HOUR, Direction, Regression, Series, Shares
from slsm_memory.store import counts, problems
from slsm_memory.store.counts import History
from slsm_memory.store.database import Store
from slsm_reflect.episodes.flares import MINUTE
from slsm_reflect.tuples import NamedTuple

_MAX_BARS = 30
_STEPS = tuple(minutes * MINUTE for minutes in (1, 2, 5, 10, 15, 60, 120, 180, 360, 720, 1440, 2880, 10080))
_FINE_UP_TO = 6 * HOUR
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
    length: int  # seconds
    until: float
    is_recent: bool  # it reaches to the present
    shares: Shares
    timeline: dict[str, Series]  # under the names of the shares
    previous_events: int
    last_seen: float | None  # of any error, also before these days
    first_seen: float | None  # also after them
    sections: dict[str, Section]  # regressed, rising, new, top

    @property
    def days(self) -> int:
        return math.ceil(self.length / DAY)

    @property
    def lists(self) -> dict[str, Section]:
        """The sections worth reading. On a first run everything is new, which says nothing."""
        is_all_new = self.sections["new"].total == self.sections["top"].total
        return {name: each for name, each in self.sections.items() if each.total and not (name == "new" and is_all_new)}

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


def latest_days(db: Store, last_seen: float, most: int) -> tuple[float, float]:
    """The start and end of the whole days that lead up to an error, without quiet ones at their start."""
    end = (last_seen // HOUR + 1) * HOUR
    histories = counts.histories_by_share(db, end - most * DAY, finely=False).values()
    times = (each.first_seen for history in histories for each in history if each.first_seen >= end - most * DAY)
    return end - math.ceil((end - min(times, default=last_seen)) / DAY) * DAY, end


def summarise(
    db: Store, patterns: Iterable[Pattern], library: Library, *, since: float, until: float, limit: int, now: float
) -> Summary:
    """The time is rounded to whole hours, since events are counted by the hour, or to minutes if it is short."""
    finely = until - since <= _FINE_UP_TO
    unit = MINUTE if finely else HOUR
    length, end = max(round((until - since) / unit), 1) * unit, math.ceil(until / unit) * unit
    fitting = (step for step in _STEPS if step >= unit and length <= step * _MAX_BARS)
    step = next(fitting, math.ceil(length / DAY) * HOUR)
    window = Series(end - length, step, (0,) * math.ceil(length / step))
    ever = counts.histories_by_share(db, window.start - length, finely=finely)
    found = _up_to(end, ever)
    by_share = {name: found.get(name, []) for name in Shares._fields}
    timeline = {name: _series(history, window) for name, history in by_share.items()}
    histories = _up_to(end, counts.histories_by_problem(db, window.start - length, finely=finely)).items()
    active = sorted(
        (
            _activity(key, history, window, length)
            for key, history in histories
            if history[-1].last_seen >= window.start
        ),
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
    described = {activity: _problem(db, activity, known, library) for activity in shown}
    return Summary(
        length,
        until,
        until >= now,
        Shares(**{name: sum(series.counts) for name, series in timeline.items()}),
        timeline,
        sum(_previous_events(history, window, length) for history in by_share.values()),
        max((history[-1].last_seen for history in by_share.values() if history), default=None),
        min((history[0].first_seen for history in ever.values() if history), default=None),
        {name: Section(len(listed), [described[each] for each in listed[:limit]]) for name, listed in chosen.items()},
    )


def _up_to(end: float, histories: dict[str, History]) -> dict[str, History]:
    cut = {name: [hour for hour in history if hour.first_seen <= end] for name, history in histories.items()}
    return {name: history for name, history in cut.items() if history}


def _series(history: History, window: Series) -> Series:
    return trends.series_of(history, window.start, window.step, len(window.counts))


def _previous_events(history: History, window: Series, length: int) -> int:
    return sum(hour.events for hour in history if window.start - length <= hour.last_seen < window.start)


def _activity(key: str, history: History, window: Series, length: int) -> Activity:
    end = window.start + length
    series = _series(history, window)
    direction = trends.direction_of(history, end, length)
    events, previous = sum(series.counts), _previous_events(history, window, length)
    if direction == "steady" and trends.direction_of(history, end) == "rising":
        direction = "rising"  # a surge that began today is news, however calm the rest of the month was
    if direction == "rising" and events <= previous:
        direction = "steady"
    return Activity(
        key,
        events,
        previous,
        direction,
        history[0].first_seen,
        history[-1].last_seen,
        series,
        None if problems.cluster_number(key) else trends.regression_in(history, key, window.start),
    )


def _problem(db: Store, activity: Activity, known: dict[str, Pattern], library: Library) -> Problem:
    newest = problems.latest_samples(db, activity.id, 1)
    sources = problems.sources_of(db, problems.shapes_of(db, activity.id), activity.series.start)
    evidence = (newest[0].text if newest else "", dict(islice(sources.items(), _SOURCES_SHOWN)), activity)
    if (cluster_id := problems.cluster_number(activity.id)) is None:
        if (pattern := known.get(activity.id)) and newest:
            pattern = library.fix_for(library.diagnosis(*newest[0][:2]), pattern)
        return Problem(activity.id, pattern.title if pattern else activity.id, "known", pattern, *evidence)
    [headline] = headlines(db, problems.tallies(db, [cluster_id]))
    return Problem(headline.id, headline.title, headline.tally.status, None, *evidence)
