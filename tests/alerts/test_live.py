"""Alerts, `status` and `tail`, with real processes."""

import json
import select
import socket
import subprocess
import sys
import time

import pytest

from slsm_memory.times import iso

LEDGER = """import socket
server = socket.create_server(("127.0.0.1", 0))
print(server.getsockname()[1], flush=True)
while True:
    server.accept()[0].close()"""


def until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.1)


def append(path, message, times=1, seconds_ago=0):
    with path.open("a") as log:
        log.write(f"{iso(time.time() - seconds_ago)} ERROR {message}\n" * times)


def start_daemon(slsm, home, alert):
    home.config.write_text(f"{home.config.read_text()}alert: {json.dumps(alert)}\n")
    own_log = home.root / "daemon.log"
    with own_log.open("w") as stderr:
        slsm.start("daemon", stderr=stderr)
    until(lambda: "started" in own_log.read_text())
    return own_log


def next_line(process):
    assert select.select([process.stdout], [], [], 60)[0]
    return process.stdout.readline().decode()


def test_stopping_a_dependency_sends_one_alert_with_the_fix(slsm, home, logs, receiver, tmp_path):
    urls = [f"json://{receiver.address}/slow", f"ntfy://{receiver.address}/ops?mode=private", "nonsense://token"]
    own_log = start_daemon(slsm, home, {"urls": urls, "command": ["sh", "-c", "cat >> paged"]})
    ledger = subprocess.Popen([sys.executable, "-c", LEDGER], stdout=subprocess.PIPE)
    slsm.started.append(ledger)
    port, failures = int(ledger.stdout.readline()), []

    def serve_a_request():
        try:
            socket.create_connection(("127.0.0.1", port)).close()
        except OSError as error:
            failures.append(error)
            append(logs / "api.log", f"{error} while calling the ledger on port {port}")
            append(logs / "nginx.log", "upstream prematurely closed connection while reading response header")

    serve_a_request()
    assert slsm.json("status")["firing"] == []
    ledger.kill()
    ledger.wait()
    until(lambda: serve_a_request() or receiver.received)
    for _ in range(10):
        serve_a_request()
    until(lambda: slsm.json("status")["firing"][0]["occurrences"] == len(failures))  # while /slow has not answered

    [sent] = receiver.received
    assert sent["title"] == "Firing: The ledger refuses connections (slsm-001, in api)"
    assert f"Connection refused while calling the ledger on port {port}\n" in sent["message"]
    assert "Fix: Start it\n  $ systemctl start ledger\nAlso: Upstream" in sent["message"]
    [alert] = json.loads((tmp_path / "paged").read_text())["alerts"]
    assert (alert["reason"], alert["fixes"]) == ("known", [{"step": "Start it", "command": "systemctl start ledger"}])
    until(lambda: "URL 3 (nonsense://) is not valid" in own_log.read_text())
    assert "token" not in own_log.read_text()


def test_a_daemon_that_starts_on_an_unusable_store_says_so_and_waits_for_it(slsm, home, tmp_path):
    home.config.write_text(f"{home.config.read_text()}alert: {{command: [sh, -c, 'cat > part && mv part paged']}}\n")
    home.state.write_bytes(b"not a database " * 100)
    with (tmp_path / "daemon.log").open("w") as stderr:
        slsm.start("daemon", stderr=stderr)
    until((tmp_path / "paged").exists)
    [alert] = json.loads((tmp_path / "paged").read_text())["alerts"]
    assert (alert["reason"], "not a database" in alert["root_causes"][0]) == ("paused", True)
    home.state.unlink()
    until(lambda: "started" in (tmp_path / "daemon.log").read_text())


def test_doctor_names_a_url_that_cannot_work_without_showing_it(slsm, home):
    home.config.write_text("alert: {urls: ['json://127.0.0.1', 'nonsense://token'], command: [no-such-pager]}")
    said = slsm.run("doctor").stdout
    assert "URL 2 (nonsense://)" in said
    assert "`no-such-pager` is not found" in said
    assert "token" not in said


def test_status_leads_with_what_is_firing(slsm, logs):
    append(logs / "till.log", "printer jammed on job 7", times=3, seconds_ago=900)
    append(logs / "api.log", "connection refused by the ledger", times=9)
    append(logs / "nginx.log", "upstream prematurely closed connection", times=9)
    slsm.json("reflect")
    firing = slsm.json("status")["firing"]
    assert [(each["occurrences"], each["services"], each["follows"]) for each in firing] == [
        (9, ["api"], []),
        (9, ["nginx"], ["slsm-001"]),
    ]
    heading, first, fix, *_ = slsm.run("status").stdout.splitlines()
    assert (heading, fix.strip()) == ("Firing now:", "Fix: Start it")
    assert "slsm-001  The ledger refuses connections  (api, 9×)" in first


@pytest.mark.parametrize(("named", "beside_daemon"), [(False, False), (True, False), (True, True)])
def test_tail_prints_each_problem_once_with_its_fix(slsm, home, logs, tmp_path, named, beside_daemon):
    append(logs / "api.log", "printer jammed on job 7", times=3, seconds_ago=900)
    if beside_daemon:
        start_daemon(slsm, home, {"command": ["sh", "-c", "cat >> paged"]})
        append(logs / "other.log", "an error of a log that was not named")
    tail = slsm.start("tail", "--json", *[logs / "api.log"] * named, stdout=subprocess.PIPE, bufsize=0)
    append(logs / "api.log", "connection refused by the ledger")
    first = json.loads(next_line(tail))
    assert (first["id"], first["fixes"][0]["step"]) == ("slsm-001", "Start it")
    append(logs / "api.log", "connection refused by the ledger")
    append(logs / "api.log", "printer jammed on job 8")
    assert json.loads(next_line(tail))["id"] == "slsm-003"
    if beside_daemon:
        until(lambda: (tmp_path / "paged").exists() and "slsm-003" in (tmp_path / "paged").read_text())


def test_tail_says_what_it_lacks(slsm, home):
    home.config.write_text("")
    assert "No log to follow" in slsm.json("tail", code=1)["error"]
    assert "is a pipe" in slsm.json("tail", "-", code=1)["error"]
