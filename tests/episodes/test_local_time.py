"""People read and type local time, and programs get UTC."""

import time
from datetime import UTC, datetime

import pytest

from slsm_cli.forms.window import typed_time


@pytest.mark.parametrize(
    ("zone", "typed", "meant"),
    [
        ("Europe/Berlin", "2026-03-02T10:00", "2026-03-02 09:00"),
        ("Europe/Berlin", "2026-07-02", "2026-07-01 22:00"),
        ("Europe/Berlin", "2026-03-02T10:00Z", "2026-03-02 10:00"),
        ("Europe/Berlin", "2026-03-02 10:00 utc", "2026-03-02 10:00"),
        ("Europe/Berlin", "2026-03-02 10:00 CEST", "2026-03-02 08:00"),
        ("Europe/Berlin", "2026-10-25 02:30 CEST", "2026-10-25 00:30"),
        ("Europe/Berlin", "2026-10-25 02:30 CET", "2026-10-25 01:30"),
        ("Asia/Kolkata", "2026-03-02 10:00:00 IST", "2026-03-02 04:30"),
        ("America/Sao_Paulo", "2026-03-02 10:00 -03", "2026-03-02 13:00"),
    ],
)
def test_a_typed_time_is_local_unless_it_names_a_zone(machine_in, zone, typed, meant):
    machine_in(zone)
    assert f"{datetime.fromtimestamp(typed_time(typed), UTC):%Y-%m-%d %H:%M}" == meant


@pytest.mark.parametrize("hours_ago", [1, 23])
def test_a_time_of_day_is_the_latest_that_has_passed(machine_in, hours_ago):
    machine_in("Asia/Kolkata")
    then = int(time.time()) - hours_ago * 3600
    assert typed_time(time.strftime("%H:%M:%S", time.localtime(then))) == then


def test_the_time_in_a_log_finds_its_outage_and_is_shown_with_its_zone(slsm, machine_in):
    machine_in("CET-1")
    slsm.run("reflect", "-", stdin="".join(f"2026-03-02 10:05:0{n} ERROR kiln jammed\n" for n in range(6)))
    window = ("--since", "2026-03-02T10:00", "--until", "2026-03-02T10:30")
    assert slsm.json("timeline", *window)["episodes"][0]["start"] == "2026-03-02T09:05:00.000Z"
    for command in (["timeline"], ["report"], ["report", "--format", "markdown"], ["report", "--format", "html"]):
        shown = slsm.run(*command, *window).stdout
        assert "2026-03-02 10:05:00 CET" in shown
        assert "UTC" not in shown
