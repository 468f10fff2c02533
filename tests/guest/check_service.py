"""The service under a real systemd user manager. `make test-service` runs these, in order, on one guest."""

import json
import os
import re
import shlex
from pathlib import Path

import pytest

from guest.machine import Machine, until

HOME = "/home/dev"
CONFIG = f"{HOME}/.sls-memory/config.yaml"
LOG = f"{HOME}/shop.log"
GOOD = f"sources:\n  - path: {LOG}\n  - journal: {{user: true}}\n"


class Service:
    def __init__(self, machine):
        self.machine, self.dev, self.root, self.written = machine, machine.dev, machine.root, 0

    def write(self, path, text):
        self.dev(f"mkdir -p {os.path.dirname(path)} && printf %s {shlex.quote(text)} > {path}")

    def show(self, name, unit="slsm"):
        return self.dev(f"systemctl --user show --property={name} --value {unit}")

    def slsm(self, arguments):
        return json.loads(self.dev.run(f"slsm --json {arguments}").stdout)

    def doctor(self, check):
        return " ".join(each["message"] for each in self.slsm("doctor")["checks"] if each["check"] == check)

    def journal(self):
        return self.dev("journalctl --user --unit slsm --output cat")

    def log_errors(self, count):
        self.written += count
        self.root(
            f'seq -f "$(date +%FT%TZ) ERROR printer jammed on job %g" {self.written - count + 1} {self.written} >> {LOG}'
        )

    def counted(self, source):
        errors = "SELECT id FROM shapes WHERE level >= 10"  # below that are starts, stops and other signs
        query = f"SELECT total(events) FROM counts WHERE source = '{source}' AND shape_id IN ({errors})"
        script = f"import sqlite3; print(*sqlite3.connect('{HOME}/.sls-memory/state.db').execute({query!r}).fetchone())"
        return float(self.root(f"setpriv --reuid dev --regid dev --clear-groups python3 -c {shlex.quote(script)}"))

    def counts_exactly(self):
        until(lambda: self.counted(LOG) >= self.written, "the errors to be counted")
        assert self.counted(LOG) == self.written

    def is_running(self):
        return self.root.run("pgrep --uid dev --full 'slsm daemo[n]'").returncode == 0

    def crash_loop(self, name, command):
        limits = "[Unit]\nStartLimitBurst=5\nStartLimitIntervalSec=1h\n"
        text = f"{limits}[Service]\nExecStart={command}\nRestart=on-failure\nRestartSec=1\n"
        self.write(f"{HOME}/.config/systemd/user/{name}.service", text)
        self.dev(f"systemctl --user daemon-reload && systemctl --user start {name}")
        until(lambda: self.show("ActiveState", name) == "failed", f"{name} to give up")


@pytest.fixture(scope="module")
def service(tmp_path_factory):
    machine = Machine(Path(os.environ["GUEST"]).absolute(), tmp_path_factory.mktemp("guest"))
    try:
        machine.root.enter()
        machine.dev.enter()
        yield Service(machine)
    finally:
        machine.close()


def test_install_starts_it_with_its_priority_and_hardening_in_force(service):
    service.write(CONFIG, GOOD)
    service.dev(f"chmod 700 {HOME}/.sls-memory && touch {LOG} && slsm context 'index the starters'")
    assert "sudo loginctl enable-linger dev" in service.dev("slsm service install")
    assert service.show("ActiveState") == "active"
    pid = service.show("MainPID")
    assert {"NoNewPrivs:\t1", "Seccomp:\t2"} <= set(service.dev(f"cat /proc/{pid}/status").splitlines())
    assert service.dev(f"ps -o ni=,cls= {pid}").split() == ["10", "B"]


def test_a_recurring_error_is_proposed_by_its_title_in_the_journal(service):
    service.log_errors(3)
    service.counts_exactly()
    until(lambda: "Proposed" in service.journal(), "the proposal")
    assert re.search(r"\nINFO Proposed p-\d+: Printer jammed", service.journal())


def test_reload_returns_once_the_config_is_read_and_fails_on_a_broken_one(service):
    pid = service.show("MainPID")
    service.write(CONFIG, "sorces: []\n")
    assert service.dev.run("systemctl --user reload slsm").returncode != 0
    assert "Did you mean `sources`?" in service.show("StatusText")
    assert "WARNING Troubled" in service.dev("journalctl --user --unit slsm --priority warning --output cat")
    service.write(CONFIG, GOOD)
    assert service.dev("systemctl --user reload slsm && systemctl --user show --property=StatusText --value slsm") == ""
    assert (service.show("ActiveState"), service.show("MainPID")) == ("active", pid)


def test_a_notify_command_must_be_on_the_services_path_and_then_runs(service):
    service.write(f"{HOME}/.local/bin/bell", f'#!/bin/sh\necho "$1" > {HOME}/rung\n')
    service.dev(f"chmod +x {HOME}/.local/bin/bell")
    service.write(CONFIG, GOOD + "notify: {command: [bell]}\n")
    assert f"Give its full path: {HOME}/.local/bin/bell" in service.doctor("config")
    service.dev("systemctl --user stop slsm")
    assert f"Give its full path: {HOME}/.local/bin/bell" in service.doctor("config")
    service.write(CONFIG, GOOD + f"  - path: {HOME}/till.log\nnotify: {{command: [~/.local/bin/bell, '{{title}}']}}\n")
    service.write(f"{HOME}/till.log", "ERROR the till is empty\n" * 3)
    service.dev("systemctl --user start slsm")
    until(lambda: "till is empty" in service.dev.run("cat rung").stdout, "the notification")


def test_a_broken_config_fails_the_service_once_and_doctor_says_why(service):
    service.write(CONFIG, "sorces: []\n")
    assert service.dev.run("systemctl --user restart slsm").returncode != 0
    said = service.doctor("service")
    assert (service.show("ActiveState"), service.show("NRestarts")) == ("failed", "0")
    assert "line 1: unknown key `sorces`" in said
    service.write(CONFIG, GOOD)
    service.dev("systemctl --user restart slsm")


def test_a_hung_daemon_shows_its_lag_until_the_watchdog_restarts_it(service):
    service.write(f"{HOME}/.config/systemd/user/slsm.service.d/quick.conf", "[Service]\nWatchdogSec=60\nRestartSec=2\n")
    service.dev("systemctl --user daemon-reload && systemctl --user restart slsm")
    pid, read = service.show("MainPID"), int(service.dev(f"stat -c %s {LOG}"))
    service.dev(f"kill -STOP {pid}")
    service.log_errors(10)
    status = service.slsm("status")
    lag = {source["name"]: source["lagBytes"] for source in status["sources"]}
    assert (status["hung"], lag[LOG]) == (True, int(service.dev(f"stat -c %s {LOG}")) - read)
    service.counts_exactly()
    assert "Watchdog timeout" in service.journal()
    assert service.show("MainPID") != pid


def test_it_has_learned_nothing_from_its_own_failures(service):
    until(lambda: not any(source["lagBytes"] for source in service.slsm("status")["sources"]), "the journal to be read")
    assert "Failed to start" in service.journal()
    assert service.counted("journal:user") == 0


def test_the_failure_of_each_unit_in_a_crash_loop_is_proposed_with_its_count(service):
    service.crash_loop("mailer", "/bin/sh -c 'kill -SEGV $$$$'")
    service.crash_loop("backup", "/usr/local/bin/backup")
    service.crash_loop("cart", """/usr/bin/python3 -c "{}['sku']" """)

    def proposals(word):
        return [each for each in review["proposals"] if word in json.dumps([each["title"], each["samples"]])]

    until(lambda: not any(source["lagBytes"] for source in service.slsm("status")["sources"]), "the journal to be read")
    review = service.slsm("review")
    counts = {word: [each["occurrences"] for each in proposals(word)] for word in ("SEGV", "bin/backup", "KeyError")}
    assert counts == {"SEGV": [5], "bin/backup": [5], "KeyError": [5]}
    assert "mailer" in proposals("SEGV")[0]["title"].lower()
    assert not proposals("Failed to start")


def test_a_units_death_follows_its_own_traceback_and_no_other_units(service):
    proposals = service.slsm("review")["proposals"]
    traceback, death, segfault, missing = (
        next(each for each in proposals if word in json.dumps(each["samples"]))
        for word in ("KeyError", "status=1/FAILURE", "SEGV", "bin/backup")
    )
    assert "cart" in death["title"].lower()
    assert (death["occurrences"], death["follows"]) == (5, [traceback["id"]])
    assert [each["follows"] for each in (traceback, segfault, missing)] == [[], [], []]


def test_it_stops_at_logout_unless_the_user_lingers(service):
    assert "sudo loginctl enable-linger dev" in service.doctor("service")
    assert "Access denied" in service.dev.run("loginctl enable-linger").stderr  # the guest has no polkit
    service.dev.leave()
    until(lambda: not service.is_running(), "the service to stop")
    service.log_errors(7)
    service.root("loginctl enable-linger dev")
    service.counts_exactly()


@pytest.mark.parametrize("how", ["systemctl reboot", "echo b > /proc/sysrq-trigger"], ids=["reboot", "power cut"])
def test_it_comes_back_with_nobody_logged_in_and_counts_exactly(service, how):
    service.log_errors(5000)
    service.root("sync")
    service.machine.restart(how)
    until(service.is_running, "the service to start")
    service.log_errors(3)
    service.counts_exactly()


def test_uninstall_stops_it_and_keeps_what_it_learned(service):
    service.dev.enter()
    assert service.slsm("service uninstall")["stopped"]
    assert not service.is_running()
    service.counts_exactly()
