"""Logs that all stop at once: an outage if the daemon was awake to see it, and otherwise none."""

import math
import random

import pytest

from slsm_daemon.service.vigil import Uptime, uptime
from slsm_memory.reports.firing import firing
from slsm_memory.reports.recent import recent_timeline
from slsm_reflect.signs.evenings import SLOT_SECONDS

SILENT = [[("new", "p-1")]]
RECOVERED = [[("recovered", "p-1")]]


@pytest.fixture(autouse=True)
def shortest_rests(monkeypatch):
    """Rests grow with the time that the work took, which must not decide a test."""
    monkeypatch.setattr("slsm_daemon.weighing._REST_PER_WORK", 0)


def routine(services):
    return {service: f"{service} served a request" for service in services}


def serve(on_call, seconds, *services):
    return on_call.wait(seconds, step=2, level="INFO", **routine(services))


def steady(on_call, *services):
    """Ten minutes of history, and then a few lines that the daemon sees arrive."""
    for ago in range(600, 0, -2):
        on_call.log(seconds_ago=ago, level="INFO", **routine(services))
    assert serve(on_call.start(), 10, *services) == []


def episodes(on_call):
    return recent_timeline(on_call.db, on_call.now).episodes


@pytest.mark.parametrize("services", [["web"], ["web", "api", "db"]])
def test_logs_that_stop_while_the_daemon_is_awake_are_one_outage_until_they_are_back(on_call, services):
    steady(on_call, *services)
    [[(reason, problem)]] = on_call.wait(40, step=2)
    [alert] = on_call.messages[0]["alerts"]
    assert reason == "new"
    assert {each["title"] for each in (alert, *alert["others"])} == {f"{each} went silent" for each in services}
    assert on_call.wait(1200, step=8) == []
    assert serve(on_call, 80, *services) == [[("recovered", problem)]]
    assert len(episodes(on_call)) == 1


def test_the_alert_waits_a_moment_for_the_proxy_that_stopped_with_the_rest(on_call):
    steady(on_call, "db", "nginx")
    serve(on_call, 2, "nginx")
    on_call.wait(40, step=2)
    assert [message["alerts"][0]["title"] for message in on_call.messages] == ["nginx went silent"]


def test_a_slow_log_that_stopped_with_a_fast_one_is_no_second_outage(on_call):
    for ago in range(3600, 0, -30):
        on_call.log(seconds_ago=ago, level="INFO", jobs="ran a job")
    steady(on_call, "web")
    on_call.log(level="INFO", jobs="ran a job")
    serve(on_call, 26, "web")
    assert on_call.wait(500, step=5) == SILENT
    later = serve(on_call, 28, "web")
    for _ in range(4):
        on_call.log(level="INFO", jobs="ran a job")
        later += serve(on_call, 30, "web")
    assert later == RECOVERED
    assert [len(episode.parts) for episode in episodes(on_call)] == [2]


def test_a_silence_outlasts_a_restart_and_a_sleep(on_call):
    steady(on_call, "web")
    assert on_call.wait(40, step=2) == SILENT
    assert on_call.start().wait(200, step=5) == []
    on_call.now += 3600
    assert on_call.wait(200, step=5) == []
    assert [each.occurrences for each in firing(on_call.db, on_call.home, None, on_call.now)] == [1]
    assert serve(on_call, 80, "web") == RECOVERED


@pytest.mark.parametrize("is_restarted", [False, True], ids=["a sleep", "a long stop of the daemon"])
@pytest.mark.parametrize("resumes", [False, True])
def test_a_pause_that_the_daemon_did_not_see_is_no_silence(on_call, is_restarted, resumes):
    steady(on_call, "web", "db")
    on_call.wait(6, step=2)
    on_call.now += 300
    if is_restarted:
        on_call.start()
    assert on_call.wait(60, step=5) + serve(on_call, 60, *["web", "db"] * resumes) == []
    assert episodes(on_call) == []


def restart(on_call, seconds):
    on_call.stop()
    on_call.now += seconds
    return on_call.start()


@pytest.mark.parametrize("gaps", [[2], [15], [120], [15, 15, 15]], ids=str)
def test_logs_that_stop_while_the_daemon_is_restarted_went_silent(on_call, gaps):
    steady(on_call, "web", "db")
    for seconds in gaps:
        assert restart(on_call, seconds).wait(4, step=2) == []
    assert len(on_call.wait(40, step=2)) == 1
    assert [[reason for reason, _ in each] for each in serve(on_call, 80, "web", "db")] == [["recovered"]]


def test_a_clock_that_was_set_back_during_a_restart_hides_no_silence(on_call):
    on_call.start().wait(4, step=2)
    serve(restart(on_call, -3600), 400, "web")
    assert on_call.wait(60, step=2) == SILENT


def test_what_one_daemon_left_for_the_next_may_be_damaged(on_call):
    on_call.db.set("vigil", "garbage")
    steady(on_call, "web")
    assert on_call.wait(60, step=2) == SILENT


def test_a_long_first_turn_is_part_of_the_restart(on_call):
    steady(on_call, "web")
    restart(on_call, 5).wait(1)
    on_call.now += 60
    assert on_call.wait(40, step=2) == SILENT


def test_lines_that_came_during_a_restart_do_not_pass_for_late(on_call):
    steady(on_call, "web")
    on_call.stop()
    on_call.now += 150
    for ago in range(150, 10, -2):
        on_call.log(seconds_ago=ago, level="INFO", **routine(["web"]))
    assert on_call.start().wait(40, step=2) == SILENT


@pytest.mark.parametrize(
    "after", [Uptime("second", 0), Uptime("first", 30), Uptime()], ids=["a reboot", "a sleep", "unknown"]
)
def test_a_restart_in_which_the_machine_was_away_is_no_silence(on_call, monkeypatch, after):
    monkeypatch.setattr("slsm_daemon.service.vigil.uptime", lambda: Uptime("first", 0))
    steady(on_call, "web")
    monkeypatch.setattr("slsm_daemon.service.vigil.uptime", lambda: after)
    assert restart(on_call, 30).wait(60, step=5) + restart(on_call, 5).wait(60, step=5) == []


def test_this_machine_tells_its_uptime():
    assert uptime().is_same_as(uptime())


def test_a_freeze_is_no_silence_though_a_restart_comes_before_and_after(on_call):
    steady(on_call, "web")
    serve(restart(on_call, 2), 10, "web")
    on_call.now += 30
    assert on_call.wait(60, step=5) + restart(on_call, 5).wait(60, step=5) == []


def test_logs_that_were_restarted_with_the_daemon_and_come_back_are_no_silence(on_call):
    steady(on_call, "web")
    assert restart(on_call, 60).wait(10, step=2) + serve(on_call, 60, "web") == []


def test_a_restart_does_not_forget_that_a_log_is_buffered(on_call):
    def write(seconds):
        for ago in range(seconds, 0, -2):
            on_call.log(seconds_ago=ago, level="INFO", web="served a request")

    write(600)
    on_call.start().wait(60, step=2)
    write(60)
    assert on_call.wait(6, step=2) + restart(on_call, 4).wait(50, step=2) == []
    assert on_call.wait(60, step=2) == SILENT


@pytest.mark.parametrize("is_watched", [False, True])
def test_a_copy_that_ends_while_the_daemon_is_awake_is_no_silence(on_call, slsm, tmp_path, is_watched):
    on_call.now -= 300
    on_call.start().wait(300, step=5)
    for ago in range(600, 100, -2):
        on_call.log(seconds_ago=ago, level="INFO", web="served a request")
    if not is_watched:
        slsm.json("reflect", (on_call.logs / "web.log").rename(tmp_path / "web.log"))
    assert on_call.wait(60, step=5) == []
    assert episodes(on_call) == []


@pytest.mark.parametrize(("stopped_ago", "alerts"), [(24 * 3600, []), (12 * 3600, SILENT)])
def test_a_pause_that_came_at_this_time_yesterday_is_a_night(on_call, stopped_ago, alerts):
    for ago in (*range(stopped_ago + 600, stopped_ago, -5), *range(4000, 600, -5)):
        on_call.log(seconds_ago=ago, level="INFO", web="served a request")
    steady(on_call, "web")
    assert on_call.wait(120, step=5) == alerts


def test_an_evening_in_which_visitors_tail_off_is_no_silence(on_call):
    chance = random.Random(0)
    on_call.start()
    for second in range(-1800, 5400, 8):
        if chance.random() < math.exp(-second / 600):
            on_call.log(10, level="INFO", web="served a request")
        assert on_call.wait(8, step=8) == []


def fade(on_call, seconds, *, always=(), **rates):
    """Ten minutes of so many lines a second, which then fall to none. `always` are logs that keep their pace."""
    chance, alerts = random.Random(0), []
    on_call.now -= on_call.now % SLOT_SECONDS  # or the time of day would decide which lines share a slot
    for second in range(-600, seconds, 2):
        ago, share = max(-second - 300, 0), min(1 - second / seconds, 1)
        for service, rate in rates.items():
            if lines := sum(chance.random() < share / 4 for _ in range(round(8 * rate))):
                on_call.log(lines, ago, "INFO", **routine([service]))
        on_call.log(1, ago, "INFO", **routine(always))
        if not ago:
            alerts += (on_call if on_call.tailer else on_call.start()).wait(2, step=2)
    return alerts


@pytest.mark.parametrize("seconds", [60, 240])
@pytest.mark.parametrize("going_on", [[], ["cron"]], ids=["alone", "beside another"])
def test_traffic_that_ends_within_minutes_is_an_evening_even_the_first_time(on_call, seconds, going_on):
    assert fade(on_call, seconds, always=going_on, web=5) == []
    assert on_call.wait(600, step=8, level="INFO", **routine(going_on)) == []
    assert episodes(on_call) == []


def test_a_thin_ending_is_no_evening_beside_a_backlog_whose_lulls_were_not_seen(on_call):
    for ago in range(1800, 0, -2):
        on_call.log(4, ago, "INFO", web="served a request")
    serve(on_call.start(), 30, "web")
    assert on_call.wait(60, step=2) == SILENT


@pytest.mark.parametrize(("pause", "lines"), [(32, 1), (400, 40)], ids=["health checks", "late visitors"])
def test_what_still_comes_at_night_is_not_held_to_the_pace_of_the_day(on_call, pause, lines):
    alerts = fade(on_call, 90, always=["cron"], web=5)
    for _ in range(0, 800, pause):
        alerts += on_call.wait(pause, step=8, level="INFO", cron="ran a job")
        on_call.log(lines, level="INFO", web="served a request")
    assert alerts == []


def test_a_log_that_is_busy_again_after_an_evening_can_go_silent(on_call):
    assert fade(on_call, 90, web=5) + on_call.wait(300, step=5) + serve(on_call, 240, "web") == []
    assert on_call.wait(60, step=2) == SILENT


def test_a_heartbeat_that_stops_as_the_traffic_ends_went_silent(on_call):
    fade(on_call, 90, always=["clock"], web=10)
    on_call.wait(120, step=2)
    assert [message["alerts"][0]["title"] for message in on_call.messages] == ["clock went silent"]


@pytest.mark.parametrize(
    ("service", "level", "line"),
    [
        ("web", "INFO", "received SIGTERM, shutting down"),
        ("web", "WARNING", "the pool has no free slot"),
        ("db", "ERROR", "the journal is stuck"),
    ],
)
def test_traffic_that_tails_off_with_a_stop_or_a_new_error_is_an_outage(on_call, service, level, line):
    fade(on_call, 90, web=5)
    on_call.log(level=level, **{service: line})
    assert len(on_call.wait(300, step=5)) == 1


def test_a_log_that_is_read_again_still_shows_its_evening(on_call):
    fade(on_call, 60, web=5)
    on_call.wait(2)
    on_call.write("web", "")  # a new time and the same size: it may have been rewritten
    assert on_call.wait(300, step=5) + serve(on_call, 240, "web") == []
    assert on_call.wait(60, step=2) == SILENT


def test_a_chronic_error_makes_no_outage_of_an_evening(on_call):
    on_call.log(seconds_ago=900, web="no such icon")
    fade(on_call, 90, web=5)
    on_call.log(web="no such icon")
    assert on_call.wait(300, step=5) == []


@pytest.mark.parametrize(("night", "alerts"), [(range(0), SILENT), (range(30_000, 50_000), [])])
def test_a_log_that_was_written_round_the_clock_has_no_evening(on_call, night, alerts):
    for ago in range(90_000, 540, -20):
        if ago not in night:
            on_call.log(100 if ago < 1900 else 1, ago, "INFO", web="served a request")
    assert fade(on_call, 90, web=5) + on_call.wait(900, step=8) == alerts


@pytest.mark.parametrize(("hours", "alerts"), [((4, 4), SILENT), ((4, 2), []), ((2, 4), []), ((4, 0), [])])
def test_traffic_that_tails_off_hours_before_it_did_yesterday_and_a_week_ago_is_an_outage(on_call, hours, alerts):
    on_call.start()
    for days, busy_hours in zip((7, 1), hours, strict=True):
        for hour in range(busy_hours):  # or so much would be read at once that a pause could hide in it
            for second in range(0, 3600, 8):
                on_call.log(1, days * 86400 - hour * 3600 - second, "INFO", web="served a request")
            on_call.wait(2)
    on_call.stop()
    for ago in range(4500, 540, -4):
        on_call.log(20 if ago < 1900 else 1, ago, "INFO", web="served a request")
    assert fade(on_call, 90, web=5) + on_call.wait(900, step=8) == alerts


def test_a_sparse_log_that_stops_alone_may_just_have_had_no_visitor(on_call):
    on_call.start()
    for _ in range(6):
        on_call.log(10, level="INFO", web="served a request")
        on_call.wait(240, step=8)
    assert on_call.wait(1200, step=8) == []


@pytest.mark.parametrize(("lump", "behind"), [(60, 0), (2, 45)], ids=["buffered", "with a slow clock"])
def test_a_log_whose_lines_come_late_is_silent_only_once_they_are_overdue(on_call, lump, behind):
    def write(seconds):
        for ago in range(seconds, 0, -2):
            on_call.log(seconds_ago=ago + behind, level="INFO", web="served a request")

    write(600)
    on_call.start()
    for _ in range(0, 240, lump):
        assert on_call.wait(lump, step=2) == []
        write(lump)
    assert on_call.wait(120, step=2) == SILENT
