"""Trends and regressions as replies show them."""

from slsm_cli.text import sparkline
from slsm_memory.reports.trends import DAY, HOUR, Regression, Series, Shares, Trend
from slsm_memory.times import ago, iso, moment

DIRECTION_STYLES = {"new": "cyan", "rising": "red", "steady": "none", "falling": "green", "quiet": "dim"}


def trend_json(trend: Trend) -> dict[str, object]:
    return {
        "direction": trend.direction,
        "occurrences": trend.events,
        "firstSeen": iso(trend.first_seen),
        "lastSeen": iso(trend.last_seen),
        "series": series_json(trend.series),
    }


def series_json(series: Series) -> dict[str, object]:
    return {"start": iso(series.start), "stepSeconds": series.step, "counts": list(series.counts)}


def regression_json(regression: Regression) -> dict[str, object]:
    return {
        "patternId": regression.pattern_id,
        "quietSince": iso(regression.quiet_since),
        "returnedAt": iso(regression.returned_at),
        "occurrences": regression.events,
        "lastSeen": iso(regression.last_seen),
    }


def shares_json(events: Shares) -> dict[str, object]:
    explained = round(events.explained / events.total, 4) if events.total else None
    return {"total": events.total, **events._asdict(), "explainedShare": explained}


def trend_line(trend: Trend, now: float) -> str:
    """Such as `··▁▃█ rising, over 3 d`."""
    series = trend.series
    span = series.end - series.start
    length = f"{round(span / DAY)} d" if span > 2 * DAY else f"{round(span / HOUR)} h"
    ending = "" if series.end >= now else f" to {moment(trend.last_seen, '%Y-%m-%d')}"
    return f"{sparkline(series.counts)} {trend.direction}, over {length}{ending}"


def regression_line(regression: Regression, now: float) -> str:
    times = "once" if regression.events == 1 else f"{regression.events:,} times"
    return f"back {ago(regression.returned_at, now)} after {regression.quiet_days} quiet days, seen {times} since"
