"""Watched logs that cannot be read. Root may read any file, so these put something else in a log's place."""

import os
import shutil

import pytest

from slsm_memory.store.sources import faults

PAUSED, RECOVERED = [[("paused", "slsm")]], [[("recovered", "slsm")]]


@pytest.fixture
def logs(logs, home):
    home.config.write_text(f"sources: [{{path: {logs}/api.log}}, {{path: {logs}/web.log}}]\n")
    return logs


def read_both(on_call):
    on_call.start().log(level="INFO", api="served a call", web="served a page")
    assert on_call.wait(4) == []


def spoil(path):
    path.unlink()
    os.mkfifo(path)


def test_an_unreadable_log_alerts_once_across_restarts_and_recovers(on_call, logs):
    read_both(on_call)
    spoil(logs / "api.log")
    assert on_call.wait(20) == PAUSED
    assert on_call.start().wait(200, step=5) == []
    (logs / "api.log").unlink()
    on_call.log(level="INFO", api="served again")
    assert on_call.wait(80, step=5) == RECOVERED
    [[start], [end]] = [message["alerts"] for message in on_call.messages]
    assert start["title"] == end["title"] == f"slsm cannot read {logs}/api.log"
    assert start["root_causes"] == [f"{logs}/api.log: Not a regular file. Name a log file or a folder."]
    assert start["since"] == end["since"]


def test_logs_that_fail_together_are_one_alert_that_no_mute_holds_back(on_call, logs, slsm):
    read_both(on_call)
    slsm.json("mute", "1h")
    spoil(logs / "api.log")
    (logs / "web.log").unlink()
    assert on_call.wait(20) == PAUSED
    assert on_call.messages[0]["alerts"][0]["title"].endswith("api.log and 1 more")
    on_call.log(level="INFO", web="served again")
    assert on_call.wait(80, step=5) == []
    (logs / "api.log").unlink()
    on_call.log(level="INFO", api="served again")
    assert on_call.wait(80, step=5) == RECOVERED


def test_a_log_that_is_rotated_to_an_unreadable_one_alerts(on_call, logs):
    read_both(on_call)
    (logs / "api.log").rename(logs / "api.log.1")
    (logs / "api.log").write_bytes(bytes(range(256)) * 40)
    assert on_call.wait(20) == PAUSED


def test_a_fault_that_passes_in_seconds_alerts_nobody(on_call, logs):
    read_both(on_call)
    spoil(logs / "api.log")
    on_call.wait(5)
    (logs / "api.log").unlink()
    on_call.log(level="INFO", api="served again")
    on_call.wait(80, step=2)
    assert on_call.messages == []


def test_a_log_that_is_yet_to_come_or_to_come_back_from_a_rotation_alerts_nobody(on_call, logs):
    on_call.start().log(level="INFO", api="served a call")
    on_call.wait(4)
    (logs / "api.log").rename(logs / "api.log.1")
    assert on_call.wait(60, step=2) == []


@pytest.mark.parametrize("tail", ["", "/*.log", "/**/*.log"])
def test_a_deleted_folder_alerts_and_one_that_is_only_empty_or_yet_to_come_does_not(on_call, logs, tail):
    on_call.sources = f"sources: [{{path: '{logs}{tail}'}}, {{path: '{logs}/later{tail}'}}]\n"
    read_both(on_call)
    for log in logs.iterdir():
        log.unlink()
    assert on_call.wait(30, step=2) == []
    shutil.rmtree(logs)
    assert on_call.wait(20) == PAUSED
    assert on_call.messages[0]["alerts"][0]["root_causes"] == [f"{logs}{tail}: No such file or folder. Check the path."]
    assert on_call.start().wait(100, step=5) == []
    logs.mkdir()
    assert on_call.wait(80, step=5) == RECOVERED


def test_a_damaged_archive_of_a_readable_log_alerts_nobody(on_call, logs):
    read_both(on_call)
    archive = logs / "api.log.1.gz"
    archive.write_bytes(b"\x1f\x8b\x08" + bytes(range(256)))
    os.utime(archive, (on_call.now, on_call.now))
    assert on_call.wait(60, step=2) == []
    assert faults(on_call.db)
