"""Decisions survive the loss of the state database."""

import sqlite3
from contextlib import closing

import pytest

from slsm_memory.store import clusters
from slsm_memory.store.database import open_state, regrouping

MASK = "masks: [{name: job, pattern: 'nightly export|photo resize'}]\n"


def overwrite(path, start, size):
    with path.open("r+b") as file:
        file.seek(start)
        file.write(b"\xa5" * size)


LOSSES = {
    "header": lambda path: overwrite(path, 0, 4096),
    "pages": lambda path: overwrite(path, 5 * 4096, path.stat().st_size - 5 * 4096),
    "emptied": lambda path: path.write_bytes(b""),
    "deleted": lambda path: path.unlink(),
}


@pytest.fixture
def decided(slsm, log):
    log("tray empty", "belt halted", "kiln overheated")
    slsm.json("review", "reject", "p-1")
    slsm.json("review", "snooze", "p-2")


@pytest.mark.parametrize("loss", LOSSES)
def test_doctor_restores_the_decisions_and_the_logs_are_read_on(slsm, home, log, waiting, decided, loss):
    log("kiln overheated", "door open")
    LOSSES[loss](home.state)
    assert "has been restored" in slsm.run("doctor").stdout
    totals = {row["title"]: row["occurrences"] for row in log()["patterns"]}
    assert (totals["Kiln overheated"], totals["Door open"]) == (8, 4)
    assert waiting("tray") + waiting("belt") == []
    assert waiting("door") != ["p-4"]  # an id that was given out since the copy is not given out again


def test_doctor_restores_a_database_that_lacks_a_table(slsm, home, waiting, decided):
    with closing(sqlite3.connect(home.state)) as db:
        db.execute("DROP TABLE tallies")
    assert "has been restored" in slsm.run("doctor").stdout
    assert "is sound" in slsm.run("doctor").stdout
    assert (waiting("tray"), waiting("belt"), waiting("kiln")) == ([], [], ["p-3"])


def test_any_command_restores_an_empty_database_and_says_so(slsm, home, decided):
    home.state.write_bytes(b"")
    done = slsm.run("review", "decided")
    assert "has been restored" in done.stderr
    assert f"To start afresh, delete {home.backups} too" in done.stderr
    assert "Tray empty" in done.stdout


def test_a_damaged_copy_is_made_again_and_never_restored(slsm, home, decided):
    copy = home.backups / "latest.db"
    LOSSES["pages"](copy)
    assert "made again" in slsm.run("doctor").stdout
    LOSSES["pages"](copy)
    LOSSES["header"](home.state)
    assert "no sound copy" in slsm.run("doctor").stdout


def test_a_regrouping_that_fails_while_proposing_changes_nothing(slsm, home, log, monkeypatch):
    log("nightly export job jammed", "photo resize job jammed", times=2)
    home.config.write_text(MASK)
    with monkeypatch.context() as patch:
        patch.setattr(clusters, "promote", lambda db, *_: db.execute("SELECT full_disk"))
        slsm.json("review", code=1)
    with closing(sqlite3.connect(home.state)) as db:
        assert db.execute("SELECT count(*) FROM shapes").fetchone() == (2,)
    assert [each["occurrences"] for each in slsm.json("review")["proposals"]] == [4]


def test_the_queue_can_be_read_while_another_process_regroups(slsm, home, log):
    log("tray empty")
    home.config.write_text(MASK)
    with open_state(home) as db, regrouping(db):
        db.execute("BEGIN IMMEDIATE")
        done = slsm.run("review", "list")
    assert "another slsm is grouping" in done.stderr
    assert "Tray empty" in done.stdout
