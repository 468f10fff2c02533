"""When the daemon alerts, and about what."""

import subprocess
import time
from itertools import permutations

import pytest

from slsm_memory.times import iso

REFUSED = "connection refused by the ledger on port 7001"
PROXY = "upstream timed out while reading response header"
JAMMED = "printer jammed on job 7"
UNKNOWN = "template cart.html names an unknown field"
CRASH = "panic: {}\n\ngoroutine 1 [running]:\nmain.main()\n\t/app/main.go:12 +0x1d\nexit status 2\n"


def test_a_known_error_alerts_once_and_again_after_it_has_been_quiet(on_call):
    on_call.start().log(api=JAMMED, worker="one new error, which alerts nobody")
    assert on_call.wait(5) == [[("known", "slsm-003")]]
    assert on_call.messages[0]["alerts"][0]["fixes"] == [{"step": "Open tray 2"}]
    for _ in range(3):
        on_call.log(api=JAMMED)
        assert on_call.wait(200, step=20) == []
    assert on_call.wait(200, step=50) == [[("recovered", "slsm-003")]]
    on_call.log(api=JAMMED)
    assert on_call.wait() == [[("known", "slsm-003")]]


def test_an_unknown_outage_alerts_when_it_starts_and_a_minute_after_it_ends(on_call):
    on_call.start()
    assert on_call.wait(20, times=2, api=UNKNOWN) == [[("new", "p-1")]]
    assert on_call.wait(50, step=5) == []
    assert on_call.wait(15, step=5) == [[("recovered", "p-1")]]
    [[start], [end]] = [message["alerts"] for message in on_call.messages]
    assert (end["episode"], end["since"], end["occurrences"]) == (start["episode"], start["since"], 40)


@pytest.mark.parametrize("stamp", ["%F %T ", ""], ids=["in whole seconds", "with no time"])
def test_a_backlog_alerts_nobody_and_the_next_error_does(on_call, stamp):
    on_call.write("api", f"{time.strftime(stamp, time.localtime(on_call.now))}ERROR {JAMMED}\n" * 20)
    assert on_call.start().wait() == []
    on_call.write("api", f"{time.strftime(stamp, time.localtime(on_call.now))}ERROR {JAMMED}\n")
    assert on_call.wait() == [[("known", "slsm-003")]]


def test_a_crash_in_a_service_that_has_no_part_in_an_outage_alerts_too(on_call):
    assert on_call.start().wait(30, times=2, api=REFUSED) == [[("known", "slsm-001")]]
    on_call.log(level="FATAL", billing="java.lang.OutOfMemoryError: Java heap space")
    assert [reason for [(reason, _)] in on_call.wait(times=2, api=REFUSED)] == ["fatal"]


@pytest.mark.parametrize("crashed_before", [False, True])
@pytest.mark.parametrize(
    ("service", "after", "is_muted", "alerts"),
    [
        ("till", 20, False, 0),
        ("till", 20, True, 1),
        ("till", 80, False, 1),
        ("till", 80, True, 1),
        ("web", 80, True, 0),
    ],
)
def test_a_crash_with_no_reason_alerts_if_it_comes_late_in_an_outage_or_that_is_muted(
    on_call, slsm, service, after, is_muted, alerts, crashed_before
):
    on_call.start()
    for _ in range(2 * crashed_before):
        on_call.write(service, CRASH.format("books do not balance"))
        on_call.wait(600, step=30)
    slsm.json("mute", "2h", "--service", "api" if is_muted else "other")
    assert len(on_call.wait(after, step=2, times=3, api=REFUSED, web=PROXY)) == (not is_muted)
    on_call.write(service, CRASH.format("books do not balance"))
    told = on_call.wait(40, step=2, times=3, api=REFUSED, web=PROXY)
    assert [reason for [(reason, _)] in told] == ["fatal"] * alerts
    assert len(on_call.wait(600, step=20)) == alerts + (not is_muted)


def test_a_crash_beside_a_muted_outage_alerts_once_and_the_outage_when_the_mute_ends(on_call, slsm):
    slsm.json("mute", "1h", "--service", "api")
    on_call.start().wait(20, times=3, api=REFUSED)
    on_call.write("till", CRASH.format("books do not balance"))
    assert on_call.wait(times=3, api=REFUSED) == [[("fatal", "p-2")]]
    slsm.json("mute", "off")
    assert on_call.wait(times=3, api=REFUSED) == [[("known", "slsm-001")]]
    assert on_call.wait(600, step=20) == [[("recovered", "slsm-001")], [("recovered", "p-2")]]


def test_muting_an_outage_that_has_alerted_sends_nothing_on_its_crash(on_call, slsm):
    on_call.start().wait(20, times=3, api=REFUSED)
    on_call.write("till", CRASH.format("books do not balance"))
    on_call.wait(5, times=3, api=REFUSED)
    slsm.json("mute", "1h", "--service", "api")
    assert on_call.wait(60, step=2, times=3, api=REFUSED) == []


@pytest.mark.parametrize("entry", ["{{path: {0}, timezone: UTC}}", "{{path: {0}}}, {{path: {0}/..}}"])
def test_a_change_of_sources_loses_no_alert_of_a_log_that_was_watched(on_call, logs, tmp_path, entry):
    on_call.start().log(level="INFO", api="up")
    on_call.wait()
    on_call.stop()
    on_call.log(api=JAMMED)
    on_call.now += 5
    (tmp_path / "api.log").write_text("INFO another log of that name\n")
    on_call.sources = f"sources: [{entry.format(logs).replace('/..', '/../*.log')}]\n"
    assert on_call.start().wait() == [[("known", "slsm-003")]]


@pytest.mark.parametrize("tail", ["/*.log", "/api.log"])
def test_a_source_that_is_put_another_way_loses_no_alert(on_call, logs, tail):
    on_call.start().wait()
    on_call.stop()
    on_call.log(api=JAMMED)
    on_call.now += 5
    on_call.sources = f"sources: [{{path: '{logs}{tail}'}}]\n"
    assert on_call.start().wait() == [[("known", "slsm-003")]]


@pytest.mark.parametrize("tail", ["", "/api.log", "/*.log", "/**/*.log"])
@pytest.mark.parametrize("is_watched", [False, True])
def test_a_deleted_log_alerts_only_if_it_was_watched(on_call, slsm, logs, tmp_path, tail, is_watched):
    on_call.sources = f"sources: [{{path: '{logs}{tail}'}}]\n"
    on_call.start().wait(2)
    path = (logs if is_watched else tmp_path) / "api.log"
    path.write_text(f"{iso(on_call.now)} ERROR {JAMMED}\n" * 8)
    slsm.json("reflect", path)
    path.unlink()
    assert on_call.wait(6) == [[("known", "slsm-003")]] * is_watched


@pytest.mark.parametrize("way", ["pipe", "file", "watched file", "watched file through a pipe"])
def test_only_a_watched_log_alerts_whoever_reads_it(on_call, slsm, logs, tmp_path, way):
    on_call.start().wait(2)
    path = (logs if "watched" in way else tmp_path) / "api.log"
    path.write_text(f"{iso(on_call.now)} ERROR {JAMMED}\n" * 8)
    slsm.json("reflect", "-" if "pipe" in way else path, stdin=path.read_text())
    assert on_call.wait() == ([[("known", "slsm-003")]] if "watched" in way else [])


def test_an_alert_whose_errors_are_forgotten_gets_its_all_clear(on_call, slsm):
    assert on_call.start().wait(10, times=2, api=UNKNOWN) == [[("new", "p-1")]]
    on_call.wait(3)
    slsm.json("forget", "--matching", "cart", "--yes")
    assert [reason for [(reason, _)] in on_call.wait(100, step=10)] == ["recovered"]
    [[start], [end]] = [message["alerts"] for message in on_call.messages]
    assert (end["episode"], "cart" in str(end)) == (start["episode"], False)


def test_every_alert_is_in_the_timeline_also_days_later(on_call, slsm):
    on_call.now -= 3 * 86400
    start = on_call.start().now
    on_call.wait(400, step=2, api=UNKNOWN)
    on_call.wait(20, step=2, api=UNKNOWN, till="writing the archive: No space left on device")
    on_call.wait(2 * 86400, step=43200)
    on_call.log(api=JAMMED)
    assert on_call.wait() == [[("known", "slsm-003")]]
    causes = [each["cause"] for each in slsm.json("timeline")["episodes"]]
    assert [(each["id"], each["occurrences"]) for each in causes] == [("slsm-003", 1), ("p-2", 10), ("p-1", 210)]
    assert slsm.json("timeline", "--around", "p-1")["at"] == iso(start)


def test_an_old_log_that_is_copied_in_alerts_nobody(on_call):
    on_call.start().wait(7200, step=600)
    on_call.log(9, seconds_ago=3600, api=JAMMED)
    assert on_call.wait() == []


def test_an_episode_is_one_alert_with_the_fix_for_its_cause(on_call):
    on_call.start().wait(15, times=3, nginx=PROXY, api=REFUSED)
    on_call.write("worker", CRASH.format("cannot go on"))
    on_call.wait(15, times=3, nginx=PROXY, api=REFUSED)
    on_call.wait(30, step=5)
    [[alert]] = [message["alerts"] for message in on_call.messages]
    assert (alert["id"], alert["root_causes"], alert["services"]) == ("slsm-001", ["The ledger is down"], ["api"])
    assert [other["id"] for other in alert["others"]] == ["slsm-002"]


def test_a_symptom_s_fix_is_not_given_as_the_cause_s(on_call):
    on_call.start().wait(6, times=3, api=UNKNOWN, nginx=PROXY)
    [[alert]] = [message["alerts"] for message in on_call.messages]
    assert (alert["reason"], alert["services"], alert["fixes"]) == ("new", ["api"], [])
    assert [other["fixes"] for other in alert["others"]] == [[{"step": "Look behind the proxy"}]]


def test_an_alert_names_the_change_that_began_the_outage_and_the_one_that_ended_it(on_call):
    on_call.start().wait(30, step=5, level="INFO", api="served")
    on_call.log(level="INFO", ledger="Received SIGTERM, shutting down")
    on_call.wait(12, times=3, api=REFUSED)
    on_call.log(level="INFO", ledger="Ready to accept connections on port 7001")
    on_call.wait(80, step=5, level="INFO", api="served")
    [[start], [end]] = [message["alerts"] for message in on_call.messages]
    assert [each["what"] for each in start["suspects"] + end["endedBy"]] == ["ledger stopped", "ledger started"]


def test_an_alert_points_to_the_runbook_that_quotes_its_cause(on_call, tmp_path):
    subprocess.run(["git", "init", "--quiet", tmp_path / "shop"], check=True)
    (tmp_path / "shop/TROUBLESHOOTING.md").write_text(f"# The cart is blank\n\n```\n{UNKNOWN}\n```\n\nRoll it back.\n")
    on_call.start(f"{{command: [pager]}}\nchanges: [{tmp_path}/shop]").wait(8, times=2, api=UNKNOWN)
    [section] = on_call.messages[0]["alerts"][0]["docs"]
    assert (section["path"], section["heading"]) == (f"{tmp_path}/shop/TROUBLESHOOTING.md", "The cart is blank")


def test_a_few_known_errors_that_come_together_are_one_alert(on_call):
    on_call.start().log(nginx=PROXY, api=REFUSED)
    assert on_call.wait(5) == [[("known", "slsm-001")]]
    assert on_call.wait(10, times=3, nginx=PROXY, api=REFUSED) == []


@pytest.mark.parametrize("times", [1, 20], ids=["once", "in a burst"])
def test_a_late_consequence_is_no_news_but_a_second_fault_is(on_call, times):
    on_call.start().wait(10, times=3, api=REFUSED)
    on_call.wait(15, times=3, api=REFUSED, nginx=PROXY)
    on_call.log(times, till=JAMMED)
    on_call.wait(12, times=3, api=REFUSED, nginx=PROXY)
    assert [message["alerts"][0]["id"] for message in on_call.messages] == ["slsm-001", "slsm-003"]


@pytest.mark.parametrize("later", [0, 2, 6])
@pytest.mark.parametrize("times", [1, 5])
def test_unrelated_faults_that_begin_together_each_alert_and_recover(on_call, later, times):
    on_call.start().wait(later, times=times, api=REFUSED, nginx=PROXY)
    on_call.wait(20, times=times, api=REFUSED, nginx=PROXY, backup="writing the archive: No space left on device")
    on_call.wait(90, step=5)
    told = sorted(reasons_and_services(on_call))
    assert told == [("known", "api"), ("new", "backup"), ("recovered", "api"), ("recovered", "backup")]


def reasons_and_services(on_call):
    return [(alert["reason"], *alert["services"]) for message in on_call.messages for alert in message["alerts"]]


@pytest.mark.parametrize("times", [1, 5])
def test_timeouts_of_a_stranger_that_begin_with_an_outage_alert_too(on_call, times):
    refused = f"{REFUSED}, from postgres"
    on_call.start().wait(20, times=times, shop=refused, nginx=PROXY, worker="the call to redis timed out")
    on_call.wait(90, step=5)
    told = sorted(reasons_and_services(on_call))
    assert told == [("known", "shop"), ("new", "worker"), ("recovered", "shop"), ("recovered", "worker")]


def test_timeouts_that_go_on_long_after_an_outage_get_their_own_alert(on_call):
    on_call.start().wait(20, shop=REFUSED, worker="context deadline exceeded")
    on_call.wait(480, step=4, worker="context deadline exceeded")
    assert sorted(reasons_and_services(on_call)) == [("known", "shop"), ("new", "worker"), ("recovered", "shop")]
    on_call.wait(120, step=5)
    assert reasons_and_services(on_call)[3:] == [("recovered", "worker")]


def test_what_an_alert_listed_as_a_consequence_alerts_once_it_proves_a_fault_of_its_own(on_call):
    on_call.start().wait(28, step=7, api=UNKNOWN)
    on_call.log(till="drawer will not open")
    on_call.wait(7, step=7, api=UNKNOWN)
    on_call.wait(3)
    on_call.wait(20, times=2, till="drawer will not open")
    told = [(alert["id"], [each["id"] for each in alert["others"]]) for m in on_call.messages for alert in m["alerts"]]
    assert told == [("p-1", ["p-2"]), ("p-2", [])]


def test_an_outage_whose_lines_arrive_late_alerts(on_call):
    on_call.start().log(web="one stray error")
    on_call.wait(600, step=60)
    on_call.log(9, seconds_ago=120, api=UNKNOWN)
    assert on_call.wait()[0] == [("new", "p-2")]


def test_errors_that_come_to_count_only_after_they_have_stopped_alert_nobody(on_call, slsm):
    on_call.start().wait(1, times=9, api=UNKNOWN)
    slsm.json("review", "reject", "p-1")
    on_call.wait(200, step=20)
    slsm.json("review", "reopen", "p-1")
    assert on_call.wait(30, step=10) == []


def test_failed_requests_and_the_timeouts_that_follow_them_are_one_alert(on_call):
    on_call.start().wait(5, times=2, proxy="GET /orders 504")
    on_call.wait(11)
    on_call.wait(8, times=2, nginx="health check timeout on the backend")
    assert len(on_call.messages) == 1


def test_a_restart_that_fails_alerts_with_its_own_error_and_not_with_the_refusals(on_call):
    on_call.start().wait(30, step=5, level="INFO", api="served")
    on_call.log(level="INFO", ledger="Received SIGTERM, shutting down")
    on_call.wait(1, times=3, api=REFUSED)
    on_call.log(ledger="unknown entry 'max_childs' in ledger.conf")
    on_call.wait(8, times=3, api=REFUSED)
    [[alert]] = [message["alerts"] for message in on_call.messages]
    assert (alert["services"], alert["fixes"]) == (["ledger"], [])


def test_a_trickle_that_came_with_the_first_lines_is_no_outage_and_hides_none(on_call):
    on_call.start().log(level="INFO", api="ready")
    for _ in range(12):
        on_call.log(level="INFO", api="served")
        assert on_call.wait(5, step=5, web="logo is missing from the folder") == []
    on_call.wait(10, times=2, api=UNKNOWN)
    assert [message["alerts"][0]["services"] for message in on_call.messages] == [["api"]]


def test_a_storm_of_distinct_errors_hides_no_other_log_s_outage(on_call, monkeypatch):
    monkeypatch.setattr("slsm_memory.reports.recent.MAX_SPANS", 40)
    on_call.start().log(9, api=UNKNOWN)
    on_call.now += 1
    for first, second in permutations(("kiln", "loom", "press", "lathe", "mill", "forge", "anvil", "crane"), 2):
        on_call.log(noisy=f"{first}{second} {second}{first} {first * 2}{second}")
    on_call.wait(8)
    assert ["api"] in [alert["services"] for message in on_call.messages for alert in message["alerts"]]


def test_a_stray_error_does_not_swallow_the_outage_after_it(on_call):
    on_call.start().log(2, api=REFUSED)
    assert on_call.wait(200, step=10) == [[("known", "slsm-001")]]
    assert on_call.wait(10, times=3, api=REFUSED) == [[("known", "slsm-001")]]
    assert on_call.wait(600, step=20) == [[("recovered", "slsm-001")]]


def test_a_crash_soon_after_an_unrelated_error_alerts(on_call):
    on_call.start().log(api=JAMMED)
    on_call.wait(6)
    on_call.log(level="FATAL", worker="cannot start: dial tcp 10.0.0.9:27000: connect: connection refused")
    assert [reason for [(reason, _)] in on_call.wait()] == ["fatal"]


def test_an_error_at_its_usual_rate_is_background_until_it_flares(on_call):
    for hours in range(20, 0, -1):
        on_call.log(seconds_ago=hours * 3600, api=JAMMED)
    on_call.start().wait(5)
    on_call.log(api=JAMMED)
    assert on_call.wait() == []
    on_call.log(40, api=JAMMED)
    assert on_call.wait() == [[("known", "slsm-003")]]


@pytest.mark.parametrize("is_chronic", [True, False])
def test_accepting_a_pattern_alerts_nobody_and_nor_does_its_usual_rate(on_call, slsm, is_chronic):
    on_call.start()
    for _ in range(20 if is_chronic else 1):
        on_call.log(api="scale drifts badly")
        on_call.wait(30, step=10, level="INFO", api="served")
    slsm.json("playbook", "add", "--title", "Scale", "--pattern", "scale drifts", "--fix", "Calibrate it")
    on_call.wait(10, step=5)
    assert on_call.messages == []
    assert on_call.wait(90, step=30, api="scale drifts badly") == ([] if is_chronic else [[("known", "slsm-004")]])


def test_accepting_an_outage_s_cause_does_not_alert_on_it_again(on_call, slsm):
    assert on_call.start().wait(8, times=2, api=UNKNOWN) == [[("new", "p-1")]]
    slsm.json("review", "accept", "p-1", "--fix", "Name the field")
    assert on_call.wait(12, times=2, api=UNKNOWN) == []
    assert on_call.wait(80, step=10) == [[("recovered", "slsm-004")]]


def test_a_pattern_that_matches_warnings_alerts(on_call):
    on_call.start().log(level="WARN", api=JAMMED)
    assert on_call.wait() == [[("known", "slsm-003")]]


def test_a_crowded_log_still_alerts_on_what_is_known(on_call, monkeypatch):
    monkeypatch.setattr("slsm_memory.store.learner.room_for", lambda *_: 0)
    for place in ("in the hall", "by the door", "upstairs"):
        on_call.log(seconds_ago=7200, api=f"printer jammed {place}")
    on_call.start().log(api=JAMMED)
    assert on_call.wait() == [[("known", "slsm-003")]]
    assert on_call.db.execute("SELECT count(*) FROM shapes WHERE pattern_id NOT NULL").fetchone() == (1,)


def test_a_resolved_problem_alerts_when_it_returns(on_call, slsm):
    on_call.log(3, seconds_ago=30, api="scale drifts badly")
    on_call.start().wait(5)
    slsm.json("review", "resolve", "p-1")
    on_call.now = max(on_call.now, time.time())
    on_call.log(api="scale drifts badly")
    assert on_call.wait() == [[("returned", "p-1")]]
    assert on_call.messages[0]["alerts"][0]["occurrences"] == 1


def test_a_trusted_repository_s_pattern_alerts_with_its_fix(on_call, slsm, tmp_path):
    subprocess.run(["git", "init", "--quiet", tmp_path / "repo"], check=True)
    add = ("playbook", "add", "--repo", "--title", "Scale", "--pattern", "scale drifts", "--fix", "Calibrate it")
    slsm.json(*add, cwd="repo")
    on_call.start().log(api="scale drifts badly")
    assert on_call.wait() == []
    slsm.json("trust", cwd="repo")
    on_call.log(api="scale drifts badly")
    on_call.wait()
    assert [message["alerts"][0]["fixes"] for message in on_call.messages] == [[{"step": "Calibrate it"}]]


def test_a_crash_alerts_unless_it_was_rejected(on_call, slsm):
    on_call.start().write("worker", CRASH.format("books do not balance"))
    assert on_call.wait() == [[("fatal", "p-1")]]
    slsm.json("review", "reject", "p-1")
    on_call.wait(400, step=50)
    on_call.write("worker", CRASH.format("books do not balance"))
    assert on_call.wait(20) == []


def test_a_consequence_of_two_outages_in_a_row_is_counted_under_the_second(on_call):
    on_call.start()
    for cause in (JAMMED, REFUSED):
        on_call.log(9, nginx="GET /orders failed with status 502", api=cause)
        on_call.wait(6)
        on_call.wait(240, step=20)
    [alert] = on_call.messages[2]["alerts"]
    assert [(other["occurrences"], other["since"]) for other in alert["others"]] == [(9, alert["since"])]


@pytest.mark.parametrize("goes_on", [True, False])
def test_a_mute_holds_back_an_outage_and_what_still_fires_at_its_end_is_sent(on_call, slsm, goes_on):
    on_call.start()
    slsm.json("mute", "1m")
    assert on_call.wait(20, times=2, api=REFUSED) == []
    later = on_call.wait(80, step=2, **{"api": REFUSED} if goes_on else {}) + on_call.wait(400, step=20)
    assert later == ([[("known", "slsm-001")], [("recovered", "slsm-001")]] if goes_on else [])


def test_a_mute_of_one_service_leaves_the_others(on_call, slsm):
    slsm.json("mute", "1h", "--service", "till")
    assert [each["service"] for each in slsm.json("status")["mutes"]] == ["till"]
    on_call.start().log(till=JAMMED, api=REFUSED)
    assert on_call.wait() == [[("known", "slsm-001")]]
    assert slsm.json("mute", "off")["mutes"] == []
    assert on_call.wait() == [[("known", "slsm-003")]]


@pytest.mark.parametrize(("duration", "said"), [("soon", "30m"), ("0m", "30m"), ("52w", "at most 30 days")])
def test_mute_refuses_what_is_no_sensible_time(slsm, duration, said):
    assert said in slsm.json("mute", duration, code=1)["error"]
