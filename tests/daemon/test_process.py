import json
import os
import resource
import shutil
import signal
import socket
import sqlite3
import subprocess
from contextlib import closing

import pytest

LOGROTATE = shutil.which("logrotate", path=f"{os.environ['PATH']}:/usr/sbin")


def test_an_error_goes_from_the_log_through_review_to_a_look_up(daemon, slsm):
    daemon.start().write(times=3)
    daemon.until(lambda: daemon.said("proposed"))
    [proposal] = slsm.json("review")["proposals"]
    assert f'"title": {json.dumps(proposal["title"])}' in daemon.own_log.read_text()
    slsm.json("review", "accept", proposal["id"], "--fix", "Open tray 2")
    assert slsm.json("context", "printer jammed on job 9")["patterns"][0]["fixes"] == [{"step": "Open tray 2"}]
    daemon.write(times=3)
    daemon.counts(6)
    assert slsm.json("review")["proposals"] == []


@pytest.mark.parametrize(("number", "code"), [(signal.SIGTERM, 0), (signal.SIGINT, 0), (signal.SIGKILL, -9)])
def test_it_resumes_where_it_stopped(daemon, number, code):
    daemon.write(times=30_000)
    daemon.start().until(daemon.counted)
    assert daemon.stop(number) == code
    daemon.write(times=5)
    daemon.start().counts(30_005)
    assert "Traceback" not in daemon.own_log.read_text()


def test_a_second_daemon_refuses_to_start(daemon, slsm):
    daemon.start()
    assert slsm.json("daemon", code=1)["pid"] == daemon.process.pid


@pytest.mark.parametrize(("broken", "code"), [("config", 1), ("state", 75)])
def test_under_systemd_only_a_broken_config_exits_with_the_code_that_is_not_restarted(slsm, home, broken, code):
    getattr(home, broken).write_text("sorces: []\n" * 99)
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as manager:
        manager.bind("notify")
        assert slsm.run("daemon", env={"NOTIFY_SOCKET": "notify"}).returncode == code
        assert manager.recv(4096, socket.MSG_DONTWAIT).startswith(b"STATUS=")
    assert "RestartPreventExitStatus=1\n" in slsm.run("service", "install", "--dry-run").stdout


def test_a_suspended_daemon_is_hung_and_its_lag_grows(daemon, slsm):
    daemon.start().write()
    daemon.counts(1)
    read = daemon.log.stat().st_size
    daemon.process.send_signal(signal.SIGSTOP)
    daemon.write(times=9)
    daemon.until(lambda: slsm.json("status")["hung"])
    lag = {source["name"]: source["lagBytes"] for source in slsm.json("status")["sources"]}
    assert lag[str(daemon.log)] == daemon.log.stat().st_size - read


def test_in_the_journal_its_log_is_plain_lines_with_a_priority(daemon):
    daemon.write(times=3)
    with daemon.own_log.open("ab") as stderr:
        stream = os.fstat(stderr.fileno())
        environment = {**os.environ, "JOURNAL_STREAM": f"{stream.st_dev}:{stream.st_ino}"}
        daemon.process = daemon.slsm.start("daemon", stderr=stderr, env=environment)
    daemon.until(lambda: "p-1" in daemon.own_log.read_text())
    assert "\n<6>INFO Proposed p-1: Printer jammed" in daemon.own_log.read_text()


def test_reflect_beside_it_counts_nothing_twice(daemon, slsm):
    daemon.start()
    for _ in range(3):
        daemon.write(times=5000)
        slsm.json("reflect")
    daemon.counts(15_000)


def test_it_never_learns_from_its_own_log(daemon):
    daemon.write(log=daemon.own_log)
    daemon.start().write(times=2)
    daemon.counts(2)


def test_a_reload_takes_a_good_config_and_keeps_the_old_one_over_a_bad(daemon, slsm, home, tmp_path):
    good = daemon.start().home.config.read_text()
    home.config.write_text("sorces: []\n")
    assert "Did you mean `sources`?" in slsm.json("service", "reload", code=1)["error"]
    assert "keeps to its old config" in daemon.faults()
    daemon.write()
    daemon.counts(1)
    home.config.write_text(good)
    daemon.write(log=tmp_path / "other.txt")
    slsm.json("watch", "add", tmp_path / "other.txt")
    assert daemon.said("reloaded") == 1
    daemon.counts(2)
    assert daemon.faults() == ""


def test_a_hand_edit_of_the_playbook_takes_effect_and_a_broken_one_stops_nothing(daemon, slsm, home):
    daemon.start()
    home.playbook.write_text("patterns: [\n")
    daemon.until(lambda: daemon.said("troubled"))
    daemon.write()
    daemon.counts(1)
    home.playbook.write_text("patterns:\n  - {id: slsm-001, title: Jam, pattern: printer jammed}\n")
    daemon.until(lambda: daemon.said("recovered"))
    daemon.write(times=5)
    daemon.counts(6)
    assert not daemon.said("proposed")


def test_a_locked_database_pauses_it_and_loses_nothing(daemon, home):
    daemon.start()
    with closing(sqlite3.connect(home.state, isolation_level=None, timeout=30)) as db:
        db.execute("BEGIN IMMEDIATE")
        daemon.write(times=4)
        daemon.until(lambda: "paused" in daemon.own_log.read_text())
    daemon.counts(4)
    daemon.until(lambda: daemon.said("recovered"))


def test_a_disk_that_takes_no_more_pauses_it_and_loses_nothing(daemon):
    daemon.start().write()
    daemon.counts(1)
    unlimited = resource.prlimit(daemon.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(daemon.process.pid, resource.RLIMIT_FSIZE, (4096, unlimited[1]))
    daemon.write(times=4)
    daemon.until(lambda: "paused" in daemon.faults())
    assert daemon.counted() == 1
    resource.prlimit(daemon.process.pid, resource.RLIMIT_FSIZE, unlimited)
    daemon.counts(5)


def test_what_it_cannot_read_or_had_to_cut_shows_in_status(daemon, slsm):
    (daemon.logs / "core.log").write_bytes(bytes(range(256)))
    daemon.write("x" * (6 << 20))
    daemon.write()
    daemon.start().counts(2)

    def notices():
        return " ".join(source["notice"] or "" for source in slsm.json("status")["sources"])

    daemon.until(lambda: "Not a text file" in notices() and "was cut" in notices())


def test_a_folder_that_is_made_again_is_still_followed(daemon, home, tmp_path):
    folder = tmp_path / "later"
    home.config.write_text(f"sources:\n  - path: {folder}/**/*.log\n")
    daemon.start()
    for count in (1, 2):
        shutil.rmtree(folder, ignore_errors=True)
        (folder / "deep").mkdir(parents=True)
        daemon.write(log=folder / "deep" / "app.log")
        daemon.counts(count)


def test_systemd_hears_ready_watchdog_reload_and_stop(daemon, tmp_path):
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as manager:
        manager.bind("notify")
        manager.settimeout(60)

        def hears(word):
            while not manager.recv(4096).startswith(word):
                pass

        daemon.start(env={**os.environ, "NOTIFY_SOCKET": "notify", "WATCHDOG_USEC": "8000000"})
        assert [manager.recv(4096), manager.recv(4096)] == [b"READY=1", b"WATCHDOG=1"]
        daemon.process.send_signal(signal.SIGHUP)
        hears(b"RELOADING=1\nMONOTONIC_USEC=")
        hears(b"READY=1")
        assert daemon.stop() == 0
        hears(b"STOPPING=1")


@pytest.mark.skipif(not LOGROTATE, reason="logrotate is not installed")
@pytest.mark.parametrize(
    "options", ["create", "copytruncate", "create\ncompress", "copytruncate\ncompress\ndelaycompress"]
)
def test_logrotate_loses_and_repeats_nothing_whether_it_runs_or_not(daemon, tmp_path, options):
    config = tmp_path / "logrotate.conf"
    config.write_text(f"{daemon.log} {{\nrotate 5\n{options}\n}}\n")
    config.chmod(0o600)

    def rotate():
        daemon.write(times=100)
        subprocess.run([LOGROTATE, "--force", "--state", tmp_path / "logrotate.state", config], check=True)
        daemon.write(times=10)

    daemon.start().write()
    daemon.counts(1)
    rotate()
    daemon.counts(111)
    daemon.stop()
    rotate()
    rotate()
    daemon.start().counts(331)
    daemon.write()
    daemon.counts(332)
