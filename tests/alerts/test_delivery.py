"""No alert is lost, and none is repeated."""

import sqlite3
from itertools import pairwise
from pathlib import Path

import pytest

from slsm_daemon.service.courier import Errand
from slsm_daemon.service.pauses import Pauses

JAMMED, REFUSED = "printer jammed on job 7", "connection refused by the ledger on port 7001"
TWO_RECEIVERS = "{command: [pager], urls: ['json://127.0.0.1/old']}"


def test_what_happens_between_two_daemons_alerts_and_a_restart_repeats_nothing(on_call):
    on_call.start().wait(2)
    on_call.log(api=JAMMED)
    on_call.now += 3600
    assert on_call.start().wait()[0] == [("known", "slsm-003")]
    assert on_call.wait(8, times=3, api=REFUSED) == [[("known", "slsm-001")]]
    assert on_call.start().wait(8, times=3, api=REFUSED) == []
    assert on_call.start().wait(80, step=10) == [[("recovered", "slsm-001")]]


def test_a_daemon_that_catches_up_over_several_turns_misses_nothing(on_call, monkeypatch):
    monkeypatch.setattr("slsm_daemon.sources.files.source._TURN_BYTES", 1)
    on_call.start().wait(2)
    for service in ("api", "till", "web"):
        on_call.log(2, level="INFO", **{service: "served"})
        on_call.now += 1
    on_call.log(worker=JAMMED)
    on_call.now += 3600
    assert on_call.start().wait()[0] == [("known", "slsm-003")]


def test_what_another_process_read_alerts(on_call, slsm):
    on_call.start().wait(2)
    on_call.log(api=JAMMED)
    slsm.json("reflect")
    assert on_call.wait() == [[("known", "slsm-003")]]


def test_a_backlog_that_another_process_read_hides_no_later_error(on_call, slsm):
    on_call.log(500, seconds_ago=60, level="INFO", api="served")
    on_call.start()
    slsm.json("reflect")
    on_call.log(api=JAMMED)
    assert on_call.wait() == [[("known", "slsm-003")]]


def test_a_receiver_that_fails_is_tried_again_apart_until_it_takes_the_alert(on_call, slsm):
    on_call.failing = {"json://127.0.0.1/old"}
    on_call.start(TWO_RECEIVERS).log(api=JAMMED)
    assert on_call.wait(80) == [[("known", "slsm-003")]]
    times = [time for receiver, time in on_call.tries if receiver != "pager"]
    assert [later - earlier for earlier, later in pairwise(times)] == [5, 9, 17, 33]
    assert "URL 1 (json://) answered 503. 1 waiting" in slsm.json("status")["faults"][0]
    assert "URL 1 (json://) answered 503" in str(slsm.json("doctor", code=1))

    on_call.start(TWO_RECEIVERS.replace("old", "mended")).wait(2)
    assert [message.get("url") for message in on_call.messages] == [None, "json://127.0.0.1/mended"]
    assert slsm.json("status")["faults"] == []
    assert on_call.db.execute("SELECT count(*) FROM outbox").fetchone() == (0,)


def test_a_waiting_alert_is_forgotten_with_its_log_and_the_rest_of_its_outage_alerts_afresh(on_call, slsm, logs):
    on_call.failing = {"pager"}
    on_call.start().wait(12, times=3, staff="dismissal letter is stuck", api=REFUSED)
    on_call.wait(3)
    assert slsm.json("forget", logs / "staff.log", "--yes")["otherRecords"] == 1
    on_call.failing = set()
    assert on_call.wait(30, times=3, api=REFUSED) == [[("known", "slsm-001")]]
    assert "ismissal" not in str(on_call.messages)


def test_what_is_over_the_limit_on_the_rate_goes_out_later_in_one_message_even_after_a_restart(on_call):
    limited = "{command: [pager, '{title}'], per_hour: 1}"
    on_call.start(limited).log(api=JAMMED)
    assert on_call.wait() == [[("known", "slsm-003")]]
    on_call.log(api=REFUSED)
    assert on_call.wait(20, step=5) == on_call.start(limited).wait(3000, step=100) == []
    [message] = on_call.wait(700, step=100)
    assert sorted(message) == [
        ("known", "slsm-001"),
        ("recovered", "slsm-001"),
        ("recovered", "slsm-003"),
    ]


def test_a_store_that_cannot_be_written_is_an_alert_and_loses_none(on_call):
    on_call.start().log(api=JAMMED)
    on_call.wait(2)
    pauses = Pauses()
    on_call.db.execute("PRAGMA query_only = 1")
    for _ in range(10):
        on_call.now += 2
        with pytest.raises(sqlite3.Error) as failure:
            on_call.wait(2)
        on_call.postman.tell(pauses.after_failure(str(failure.value), on_call.now, is_lock=False))
        on_call.postman.attend(on_call.now)
    assert [alert["reason"] for message in on_call.messages for alert in message["alerts"]] == ["paused"]
    on_call.db.execute("PRAGMA query_only = 0")
    assert on_call.wait(60, step=10) == [[("known", "slsm-003")]]
    on_call.postman.tell(pauses.after_success(on_call.now))
    assert on_call.wait(1) == [[("recovered", "slsm")]]


def test_an_alert_goes_out_although_the_search_for_changes_fails(on_call, monkeypatch):
    monkeypatch.setattr("slsm_daemon.service.alerts.explain_episode", lambda *_: 1 / 0)
    on_call.start().log(api=JAMMED)
    assert on_call.wait(5) == [[("known", "slsm-003")]]
    assert on_call.messages[0]["alerts"][0]["suspects"] == []


def test_a_daemon_that_keeps_crashing_says_so_once_an_hour(on_call):
    for minutes, wanted in ((0, 1), (1, 0), (60, 1)):
        on_call.now += minutes * 60
        on_call.start().alerter.tell_of_crash(KeyError("password=hunter2"), on_call.now)
        assert on_call.start().wait(2) == [[("paused", "slsm")]] * wanted
    assert on_call.messages[0]["alerts"][0]["root_causes"] == ["An unexpected KeyError"]


def test_a_command_that_hangs_is_ended_with_its_children(tmp_path, eventually):
    told = tmp_path / "child"
    errand = Errand(["sh", "-c", f"setsid sh -c 'echo $$ > {told}; exec sleep 600' & wait"], {})
    eventually(lambda: told.exists() and told.read_text())
    errand.finish(0)
    stat = Path(f"/proc/{int(told.read_text())}/stat")
    eventually(lambda: not stat.exists() or ") Z" in stat.read_text())
    assert errand.outcome.fault == "was ended by signal 9"
