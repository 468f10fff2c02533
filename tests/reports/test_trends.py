import pytest

from slsm_cli.text import sparkline
from slsm_memory.reports.trends import DAY, HOUR, direction_of, regression_in, trend_of
from slsm_memory.store.counts import Hour

NOW = 20_000 * DAY + 12 * HOUR + 1800


def history(events_by_days_ago):
    times = {NOW - days * DAY - 60: events for days, events in events_by_days_ago.items()}
    return [Hour(events, time, time) for time, events in sorted(times.items())]


def daily(events, first, last=1):
    return dict.fromkeys(range(last, first + 1), events)


@pytest.mark.parametrize(
    ("events", "direction"),
    [
        ({0.5: 3, 0: 400}, "new"),
        (daily(10, 9) | {0: 40}, "rising"),
        (daily(10, 9) | {0: 14}, "steady"),
        (daily(1, 9) | {0: 3}, "steady"),
        (daily(100, 9) | {0: 150}, "steady"),
        (daily(100, 9) | {0: 5}, "falling"),
        ({1.1: 50, 0: 60}, "steady"),
        (daily(10, 9, 4), "quiet"),
        ({24: 1, 17: 1, 10: 1, 3: 1}, "steady"),
    ],
)
def test_the_direction_tells_change_from_chance(events, direction):
    assert direction_of(history(events), NOW) == direction


def test_a_return_after_a_quiet_spell_is_a_regression():
    regression = regression_in(history(daily(5, 30, 20) | {2: 4, 0: 3}), "slsm-001", NOW - 7 * DAY)
    assert (regression.quiet_days, regression.events, regression.returned_at) == (18, 7, NOW - 2 * DAY - 60)


def test_a_second_return_is_a_regression_too():
    assert regression_in(history({60: 5, 20: 5, 0: 1}), "slsm-001", NOW - 7 * DAY).quiet_days == 20


@pytest.mark.parametrize(
    "events",
    [{4: 9, 0: 9}, {21.3: 1, 14.2: 1, 7.1: 1, 0: 1}, {40: 5} | daily(5, 10, 0), {0: 5}],
    ids=["long weekend", "weekly job", "came back long ago", "first sighting"],
)
def test_other_pauses_are_no_regression(events):
    assert regression_in(history(events), "slsm-001", NOW - 7 * DAY) is None


@pytest.mark.parametrize("events", [{0: 1}, {1: 2, 0: 1}, {80: 7, 33: 1, 5: 2}, {3000: 4, 2999: 5}, {1: 1, -1: 2}])
def test_the_series_holds_every_event(events):
    trend = trend_of(history(events), NOW)
    assert sum(trend.series.counts) == trend.events == sum(events.values())
    assert trend.series.start <= trend.first_seen <= trend.last_seen < trend.series.end


def test_a_sparkline_tells_one_event_from_none():
    assert sparkline([0, 1, 500, 1000]) == "·▁▄█"


def test_a_narrow_sparkline_adds_neighbours_from_the_newest_back():
    assert sparkline([8, 0, 0, 2, 2], width=3) == "█·▄"
