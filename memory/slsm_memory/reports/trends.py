"""How an error behaves over time: new, rising, gone quiet, or back again."""

import math
from collections.abc import Mapping
from itertools import pairwise
from typing import Literal

from slsm_memory.store import counts, decisions
from slsm_memory.store.counts import History
from slsm_memory.store.database import Store
from slsm_reflect.tuples import NamedTuple

HOUR = counts.HOUR
DAY = 24 * HOUR
QUIET_SPELL = 7 * DAY
REGRESSION_SHOWN_FOR = 7 * DAY

_BUCKETS = 24
_BASELINE = 7 * DAY
_CHANGE_FACTOR = 2
_CHANGE_DEVIATIONS = 3  # chance alone varies a count of n by about its square root

Direction = Literal["new", "rising", "steady", "falling", "quiet"]


class Series(NamedTuple):
    start: float
    step: int  # seconds
    counts: tuple[int, ...]

    @property
    def end(self) -> float:
        return self.start + self.step * len(self.counts)


class Trend(NamedTuple):
    direction: Direction
    events: int
    first_seen: float
    last_seen: float
    series: Series


class Regression(NamedTuple):
    pattern_id: str
    quiet_since: float
    returned_at: float
    events: int  # since the return
    last_seen: float

    @property
    def quiet_days(self) -> int:
        return int((self.returned_at - self.quiet_since) // DAY)


class Shares(NamedTuple):
    """Events, by what has become of them."""

    explained: int
    unexplained: int
    rejected: int

    @property
    def total(self) -> int:
        return sum(self)


def for_cluster(db: Store, cluster_id: int, now: float) -> Trend | None:
    """None if nothing of it is counted."""
    return trend_of(history, now) if (history := counts.history_of_cluster(db, cluster_id)) else None


def for_pattern(db: Store, pattern_id: str, now: float) -> Trend | None:
    """None if no log has held it."""
    return trend_of(history, now) if (history := counts.history_of_pattern(db, pattern_id)) else None


def regressions(db: Store, now: float, histories: Mapping[str, History] | None = None) -> list[Regression]:
    """The patterns that came back lately, newest first. A return that a person has seen in review is left out."""
    seen = decisions.seen_until(db)
    histories = counts.histories_by_pattern(db, now) if histories is None else histories
    found = [regression_in(history, name, now - REGRESSION_SHOWN_FOR) for name, history in histories.items()]
    unseen = [each for each in found if each and each.returned_at > seen.get(each.pattern_id, 0)]
    return sorted(unseen, key=lambda regression: -regression.returned_at)


def trend_of(history: History, now: float) -> Trend:
    first_seen, last_seen = history[0].first_seen, history[-1].last_seen
    # The chart of an error that ended long ago would be one bar and then nothing, so it ends where the error did.
    end = max(now, last_seen) if now - last_seen <= max(last_seen - first_seen, DAY) else last_seen
    hours = int(end // HOUR - first_seen // HOUR) + 1
    step = math.ceil(hours / _BUCKETS) * HOUR
    series = series_of(history, (end // HOUR + 1) * HOUR - _BUCKETS * step, step, _BUCKETS)
    return Trend(direction_of(history, now), sum(hour.events for hour in history), first_seen, last_seen, series)


def series_of(history: History, start: float, step: int, buckets: int) -> Series:
    events = [0] * buckets
    for hour in history:
        if hour.last_seen >= start:
            events[min(int((hour.last_seen - start) // step), buckets - 1)] += hour.events
    return Series(start, step, tuple(events))


def direction_of(history: History, now: float, period: float = DAY) -> Direction:
    """Compares the last `period` with the time before it."""
    since = now - period
    if history[0].first_seen >= since:
        return "new"
    if now - history[-1].last_seen > max(period, _CHANGE_FACTOR * _usual_pause(history)):
        return "quiet"
    # An error that began just before the period counts as having had one whole period.
    baseline = min(max(period, _BASELINE), max(period, since - history[0].first_seen))
    recent = sum(hour.events for hour in history if hour.last_seen >= since)
    before = sum(hour.events for hour in history if since - baseline <= hour.last_seen < since) * period / baseline
    low, high = sorted((recent, before))
    if high < _CHANGE_FACTOR * low or high - low < _CHANGE_DEVIATIONS * math.sqrt(max(before, 1)):
        return "steady"
    return "rising" if recent > before else "falling"


def regression_in(history: History, pattern_id: str, since: float) -> Regression | None:
    """The latest return from a quiet spell, if it came after `since`. A job that fails every week is no regression."""
    for index in range(len(history) - 1, 0, -1):
        quiet_since, returned_at = history[index - 1].last_seen, history[index].first_seen
        if returned_at < since:
            break
        pause = returned_at - quiet_since
        if pause >= QUIET_SPELL and pause > _CHANGE_FACTOR * _usual_pause(history[:index]):
            events = sum(hour.events for hour in history[index:])
            return Regression(pattern_id, quiet_since, returned_at, events, history[-1].last_seen)
    return None


def _usual_pause(history: History) -> float:
    """The median pause between the days on which the error occurs. One pause is not yet a habit."""
    pauses = sorted(
        later.first_seen - earlier.last_seen
        for earlier, later in pairwise(history)
        if earlier.last_seen // DAY != later.first_seen // DAY
    )
    return pauses[(len(pauses) - 1) // 2] if len(pauses) > 1 else 0
