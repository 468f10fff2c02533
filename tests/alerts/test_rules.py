"""When the daemon alerts, and about what. Real files and a real store, on a clock that the tests turn."""

import os
import subprocess
import time

import pytest

from slsm_daemon.service.alerter import Alerter
from slsm_daemon.service.courier import Courier
from slsm_daemon.service.tailer import Tailer
from slsm_memory.config.settings import load_settings
from slsm_memory.store.database import open_state
from slsm_memory.times import iso

REFUSED = "connection refused by the ledger on port 7001"
PROXY = "upstream timed out while reading response header"
JAMMED = "printer jammed on job 7"
CRASH = "panic: {}\n\ngoroutine 1 [running]:\nmain.main()\n\t/app/main.go:12 +0x1d\nexit status 2\n"


class OnCall:
    def __init__(self, home, db, logs):
        self.home, self.db, self.logs, self.now = home, db, logs, time.time()
        self.commands, self.messages = [], []

    def start(self, alert="{command: [pager]}"):
        self.home.config.write_text(f"{self.home.config.read_text()}alert: {alert}\n")
        settings = load_settings(self.home)
        self.tailer, self.alerter = Tailer(self.home, self.db, settings), Alerter(self.home, self.db)
        self.alerter.configure(settings, self.now)
        return self

    def write(self, service, text):
        with (self.logs / f"{service}.log").open("a") as log:
            log.write(text)
        os.utime(log.name, (self.now, self.now))

    def log(self, times=1, seconds_ago=0, **messages):
        for service, message in messages.items():
            self.write(service, f"{iso(self.now - seconds_ago)} ERROR {message}\n" * times)

    def wait(self, seconds=12, step=1):
        """The alerts of each message that goes out meanwhile."""
        before = len(self.messages)
        for _ in range(0, seconds, step):
            self.now += step
            for stored in self.tailer.turn(self.now):
                self.alerter.hear(stored, self.now)
            self.alerter.attend(self.now)
        return [[(each["reason"], each["id"]) for each in sent.get("alerts", ())] for sent in self.messages[before:]]


@pytest.fixture
def on_call(home, logs, monkeypatch):
    with open_state(home) as db:
        on_call = OnCall(home, db, logs)
        monkeypatch.setattr(Courier, "send", lambda _, command, message, now: on_call.messages.append(message))
        yield on_call
        on_call.tailer.close()


def test_a_known_error_alerts_once_and_again_after_it_has_been_quiet(on_call):
    on_call.start().log(api=JAMMED, worker="a new error, which alerts nobody")
    assert on_call.wait() == [[("known", "slsm-003")]]
    assert on_call.messages[0]["alerts"][0]["fixes"] == [{"step": "Open tray 2"}]
    for _ in range(3):
        on_call.log(api=JAMMED)
        assert on_call.wait(200, step=10) == []
    on_call.wait(200, step=50)
    on_call.log(api=JAMMED)
    assert on_call.wait(20) == [[("known", "slsm-003")]]


@pytest.mark.parametrize("stamp", ["%F %T ", ""], ids=["in whole seconds", "with no time"])
def test_a_backlog_alerts_nobody_and_the_next_error_does(on_call, stamp):
    line = f"{time.strftime(stamp, time.localtime(on_call.now))}ERROR {JAMMED}\n"
    on_call.write("api", line * 20)
    assert on_call.start().wait() == []
    on_call.write("api", line)
    assert on_call.wait() == [[("known", "slsm-003")]]


def test_an_old_log_that_is_copied_in_alerts_nobody(on_call):
    on_call.start().log(9, seconds_ago=60, api=JAMMED)
    assert on_call.wait() == []


def test_an_episode_is_one_alert_with_the_fix_for_its_cause(on_call):
    on_call.start()
    for second in range(30):
        on_call.log(3, nginx=PROXY, api=REFUSED)
        if second == 15:
            on_call.write("worker", CRASH.format("cannot go on"))
        on_call.wait(1)
    on_call.wait(30)
    [[alert]] = [message["alerts"] for message in on_call.messages]
    assert (alert["id"], alert["root_causes"], alert["services"]) == ("slsm-001", ["The ledger is down"], ["api"])
    assert [other["id"] for other in alert["others"]] == ["slsm-002"]


def test_a_late_consequence_is_no_news_but_a_second_fault_is(on_call):
    on_call.start()
    for second in range(40):
        on_call.log(
            3, api=REFUSED, **{"nginx": PROXY} if second > 10 else {}, **{"till": JAMMED} if second > 25 else {}
        )
        on_call.wait(1)
    assert [message["alerts"][0]["id"] for message in on_call.messages] == ["slsm-001", "slsm-003"]


def test_an_error_at_its_usual_rate_is_background_until_it_flares(on_call):
    for hours in range(20, 0, -1):
        on_call.log(seconds_ago=hours * 3600, api=JAMMED)
    on_call.start().wait(5)
    on_call.log(api=JAMMED)
    assert on_call.wait() == []
    on_call.log(40, api=JAMMED)
    assert on_call.wait(20) == [[("known", "slsm-003")]]


def test_a_resolved_problem_alerts_when_it_returns(on_call, slsm):
    on_call.log(3, seconds_ago=30, api="scale drifts badly")
    on_call.start().wait(5)
    slsm.json("review", "resolve", "p-1")
    on_call.now = max(on_call.now, time.time())
    on_call.log(api="scale drifts badly")
    assert on_call.wait() == [[("returned", "p-1")]]
    assert on_call.messages[0]["alerts"][0]["occurrences"] == 1


def test_what_is_over_the_limit_on_the_rate_goes_out_later_in_one_message(on_call):
    on_call.start("{command: [pager], per_hour: 1}").log(api=JAMMED)
    assert on_call.wait() == [[("known", "slsm-003")]]
    for message in (REFUSED, PROXY):
        on_call.log(api=message)
        assert on_call.wait(600, step=10) == []
    assert on_call.wait(2500, step=100) == [[("known", "slsm-001"), ("known", "slsm-002")]]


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


def test_log_text_pages_nobody_and_makes_no_link(on_call):
    on_call.start("{urls: ['json://127.0.0.1']}").write("worker", CRASH.format("@everyone <!here> see [this](there)"))
    on_call.wait()
    [message] = on_call.messages
    assert "@everyone <!here> see [this](there)" in message["title"].replace("\N{ZERO WIDTH SPACE}", "")
    assert not any(live in message["title"] + message["body"] for live in ("@everyone", "<!here", "]("))


def test_a_consequence_of_two_outages_in_a_row_is_counted_under_the_second(on_call):
    on_call.start()
    for cause in (JAMMED, REFUSED):
        on_call.log(9, nginx="GET /orders failed with status 502", api=cause)
        on_call.wait(240, step=4)
    [alert] = on_call.messages[1]["alerts"]
    assert [(other["occurrences"], other["since"]) for other in alert["others"]] == [(9, alert["since"])]
