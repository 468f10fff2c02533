"""Logs that are rewritten, replaced or alike, read by `slsm reflect` after each change."""

import gzip
import json
import os
import shutil
import sqlite3
import time
import zlib
from contextlib import closing

import pytest

from slsm_daemon.sources.files.open_log import OpenLog

FAILURE = "src/main.c:10:5: error: unknown type name 'foo_t'\n"
DATED = "2026-01-05T10:00:00Z ERROR ledger is closed\n"
BANNER = "=== shop starting ===\n"


@pytest.fixture
def counted(slsm, indexed):
    return lambda *paths: slsm.json("reflect", *paths, "--days", 100_000)["events"]


@pytest.fixture
def rewrite(tmp_path):
    """Writes a log from its start, a minute after the last time."""
    times = iter(range(int(time.time()) - 3600, 2**40, 60))

    def write(text, name="build.log"):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_text(text)
        os.utime(path, (0, next(times)))
        return path

    return write


def test_each_run_that_rewrites_a_log_counts_and_reading_it_again_does_not(counted, rewrite):
    runs = (FAILURE, FAILURE, "all built\n", FAILURE, "", FAILURE * 2)
    assert [counted(rewrite(text)) for text in runs] == [1, 2, 2, 3, 3, 5]
    assert counted("build.log") == 5


def test_the_bookmarks_of_earlier_runs_do_not_pile_up(counted, rewrite, home):
    assert [counted(rewrite(FAILURE)) for _ in range(9)][-1] == 9
    with closing(sqlite3.connect(home.state)) as db:
        assert db.execute("SELECT count(*) FROM cursors WHERE key LIKE 'file:%'").fetchone() == (5,)


def test_touching_a_log_is_no_new_run_even_if_it_is_viewed_later(counted, rewrite):
    path = rewrite(FAILURE)
    counted(path)
    path.touch()
    assert counted(path) == 1
    os.utime(path, ns=(time.time_ns() + 10**9, path.stat().st_mtime_ns))
    assert counted(path) == 1


@pytest.mark.parametrize("text", [FAILURE + "\0" * 99, FAILURE.ljust(4095) + "\n"], ids=["made in full", "disk full"])
def test_a_write_that_cannot_make_a_log_longer_is_no_new_run(counted, rewrite, text):
    assert [counted(rewrite(text)) for _ in range(2)] == [1, 1]


def test_text_that_states_its_times_is_counted_once_however_often_it_is_fetched(counted, rewrite):
    assert [counted(rewrite(text)) for text in (DATED, DATED, "", DATED * 2)] == [1, 1, 1, 2]


def test_a_rewritten_log_that_begins_and_ends_like_the_old_one_is_read_again(counted, rewrite):
    ending = "INFO cleaning up\n" * 3000
    assert counted(rewrite(BANNER + DATED + ending)) == 1
    assert counted(rewrite(BANNER + DATED.replace("10:00", "11:00") + ending + "INFO done\n")) == 2


@pytest.mark.parametrize("read_when_live", [True, False])
def test_the_same_line_after_each_compressed_rotation_counts_each_time(counted, slsm, tmp_path, read_when_live):
    path = tmp_path / "backup.log"
    path.touch()
    slsm.json("watch", "add", path)
    counted()
    for night in range(1, 5):
        path.write_text(FAILURE)
        if read_when_live:
            assert counted() == night
        for number in range(night - 1, 0, -1):
            os.rename(f"{path}.{number}.gz", f"{path}.{number + 1}.gz")
        (tmp_path / "backup.log.1.gz").write_bytes(gzip.compress(path.read_bytes()))
        path.unlink()
        path.touch()
        assert counted() == night


@pytest.mark.parametrize("copy", ["app.log.1", "old/app.log.1"])
def test_many_logs_with_one_name_and_banner_each_continue_their_own(counted, rewrite, tmp_path, copy):
    logs = [rewrite(f"{BANNER}ERROR order {number} failed\n", f"{number}/app.log") for number in range(50)]
    assert counted(f"{tmp_path}/*/**/app.log*") == 50
    for path in logs:
        (path.parent / "old").mkdir()
        shutil.copy(path, path.parent / copy)
        os.truncate(path, 0)
    counted(f"{tmp_path}/*/**/app.log*")
    assert counted(f"{tmp_path}/*/**/app.log*") == 50


def test_logs_that_share_a_banner_are_not_compared_with_one_another(counted, rewrite, monkeypatch):
    compared, holds = [], OpenLog.holds
    monkeypatch.setattr(OpenLog, "holds", lambda log, mark: compared.append(mark) or holds(log, mark))
    for number in range(60):
        rewrite(f"{BANNER}ERROR order {number} failed\n", f"logs/{number}.log")
    assert counted("logs") == 60
    assert len(compared) <= 60


def test_the_array_that_version_1_0_stored_as_a_bookmark_is_read(counted, rewrite, home, log):
    path = rewrite(FAILURE, "app.log")
    counted(path)
    crc, written = zlib.crc32(FAILURE.encode()), path.stat().st_mtime
    opening = [zlib.crc32(FAILURE.strip().encode())]
    released = [len(FAILURE), 1, crc, opening, str(path), [str(path)], written, written, False, None]
    with closing(sqlite3.connect(home.state)) as db, db:
        assert db.execute("UPDATE cursors SET value = ? WHERE key LIKE 'file:%'", [json.dumps(released)]).rowcount == 1
    assert counted(path) == 1
    assert counted(log("ERROR ledger is closed")) == 2
