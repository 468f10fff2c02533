"""How a log's traffic ended, from the times of its lines."""

import random

import pytest

from slsm_reflect.signs.evenings import has_tailed_off, lines_by_slot, slot_of
from slsm_reflect.signs.kinds import Run
from slsm_reflect.signs.runs import runs_in

WANING = [100] * 200 + list(range(100, 0, -5))


def tally(runs):
    lines = lines_by_slot(runs, 0)
    return [lines.get(slot, 0) for slot in range(slot_of(runs[-1].last) + 1)]


def test_the_lines_of_a_run_are_spread_over_its_recent_slots():
    assert lines_by_slot([Run(0, 12, 24), Run(23, 23, 1)], 5) == pytest.approx({1: 10, 2: 4, 4: 1})


@pytest.mark.parametrize("period", [1, 7, 15.2, 30.3, 61])
def test_a_heartbeat_never_tails_off(period):
    beats = [Run(period * turn, period * turn, 3) for turn in range(int(1800 / period))]
    assert not any(has_tailed_off(tally(beats[:-cut])) for cut in range(1, 20))


def test_a_steady_backlog_has_not_tailed_off_wherever_its_runs_are_cut():
    for seconds in range(290, 950):
        block = b"".join(b"%d\n" % (1000 + second) for second in range(seconds))
        own = tally(runs_in(block, float, 700))[200:]
        assert not has_tailed_off(own), seconds


def test_visitors_who_come_in_clumps_have_seldom_tailed_off_when_a_fault_stops_them():
    chance, mistaken = random.Random(0), 0
    for _ in range(200):
        times = sorted(chance.uniform(0, 900) for _ in range(400))
        own = tally([Run(time, time, chance.randint(1, 15)) for time in times])
        mistaken += has_tailed_off(own)
    assert mistaken <= 2


def test_a_lower_pace_that_has_lasted_is_no_ending():
    settled = [100] * 200 + [10] * 60
    assert has_tailed_off(WANING)
    assert not has_tailed_off(settled)


def test_a_few_minutes_show_no_lulls_to_go_by():
    assert not has_tailed_off(WANING[-50:])
