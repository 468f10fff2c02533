"""A store that the first release wrote opens whole."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

FIXTURE = Path(__file__).parents[1] / "fixtures" / "format-1"


def key_error(key, function):
    frame = f'  File "/srv/shop/cart.py", line 9, in {function}\n    return row[key]'
    return f"request failed\nTraceback (most recent call last):\n{frame}\nKeyError: '{key}'"


@pytest.fixture(autouse=True)
def released(home, indexed, tmp_path):
    shop = tmp_path / "shop"
    (shop / ".git").mkdir(parents=True)
    (shop / ".ldev/memory").mkdir(parents=True)
    shutil.copy(FIXTURE / "incidents.jsonl", shop / ".ldev/memory")
    shutil.copy(FIXTURE / "playbook.yaml", home.playbook)
    with closing(sqlite3.connect(home.state)) as db:
        db.executescript((FIXTURE / "state.sql").read_text().replace("/srv/shop/.ldev", f"{shop}/.ldev"))
    return shop


def test_counts_ids_and_decisions_are_all_there(slsm, released):
    errors = slsm.json("stats", cwd=released)["errors"]
    assert (errors["total"], errors["explained"], errors["rejected"]) == (43, 4, 12)
    queue = {each["id"]: each["occurrences"] for each in slsm.json("review")["proposals"]}
    assert queue == {"p-3": 4, "p-5": 8, "p-7": 4, "p-8": 4}
    decided = [(each["id"], each["action"]) for each in slsm.json("review", "decided")["decisions"]]
    assert decided == [("p-1", "accepted"), ("p-6", "merged"), ("p-4", "snoozed"), ("p-2", "rejected")]


def test_its_decisions_can_be_undone(slsm, waiting):
    assert [slsm.json("review", "undo")["undone"][0]["id"] for _ in range(4)] == ["p-1", "p-6", "p-4", "p-2"]
    assert slsm.json("playbook", "list")["patterns"] == []
    assert [len(waiting(word)) for word in ("ECONNREFUSED", "belt", "tray", "kiln", "KeyError")] == [1, 1, 1, 1, 3]


def test_a_rejection_covers_its_own_errors_and_no_new_look_alike(log, waiting):
    log(key_error("sku", "total"), key_error("rate", "tax"), key_error("zone", "ship"), "kiln overheated while firing")
    assert waiting("KeyError") + waiting("kiln") == []
    log(key_error("email", "invoice"))
    assert len(waiting("KeyError")) == 1


def test_a_snooze_covers_the_other_traces_of_a_cause_that_was_kept_with_one(home, log, waiting):
    def failed(error):
        return f"java.lang.IllegalStateException: kiln overheated while firing\n\tat a.Kiln.fire(Kiln.java:3)\n{error}"

    with closing(sqlite3.connect(home.state)) as db, db:
        text = failed("Caused by: java.io.IOException: the fan is stuck")
        db.execute("UPDATE samples SET text = ? WHERE shape_id = 6", (text,))
    log(
        failed("Caused by: java.net.BindException: Address already in use"),
        "the kiln overheated while firing tiles twice",
    )
    assert (len(waiting("BindException")), len(waiting("tiles"))) == (0, 1)


def test_a_snooze_holds_for_a_log_whose_header_was_read_only_in_part(slsm, home, tmp_path, waiting):
    line = "kiln/fire.go:28:Heat() [E] kiln overheated while firing"
    with closing(sqlite3.connect(home.state)) as db, db:
        db.execute("UPDATE samples SET text = :line, cause = :line WHERE shape_id = 6", {"line": line})
    (tmp_path / "forge.log").write_text(f"2026/03/05 10:00:00 {line}\n" * 3)
    assert slsm.json("reflect", "forge.log")["events"] == 3
    assert waiting("kiln") == []


def test_later_errors_join_their_old_proposal(log):
    assert [row["id"] for row in log("nightly export job jammed", "belt has halted")["patterns"]] == ["p-3", "p-5"]


def test_a_secret_that_the_old_rules_missed_leaves_the_file(slsm, home):
    assert b"swordfish9" in home.state.read_bytes()
    slsm.json("review")
    assert not any(b"swordfish9" in path.read_bytes() for path in home.root.glob("state.db*"))


def test_a_time_in_the_future_is_mended(slsm):
    assert slsm.json("review", "show", "p-8")["proposal"]["lastSeen"].startswith("2026-03-02T14")


def test_its_incidents_go_back_to_their_repository_and_count_once(slsm, waiting, released):
    assert waiting("stale-cache") == []
    [proposal] = slsm.json("review", "list", "stale-cache", cwd=released)["proposals"]
    assert proposal["occurrences"] == 3
