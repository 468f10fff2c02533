"""What the store keeps true when rules, playbooks, limits and time change around it."""

import re
import time
from pathlib import Path

import pytest

from slsm_memory.store import counts, retention
from slsm_memory.store.database import open_state
from slsm_memory.times import iso

MASK = "masks:\n  - {name: job, pattern: '(nightly|hourly) export|photo resize'}\n"
NOISE = ["tray empty", "ledger closed", "belt halted", "door open", "fan loud"]


def test_only_the_store_holds_sql_of_the_state_database():
    root = Path(__file__).parents[2]
    sources = (path for name in ("cli", "daemon", "memory") for path in (root / name).rglob("*.py"))
    with_sql = {path for path in sources if re.search(r"\.execute(many|script)?\(", path.read_text())}
    of_others = ("sls.py", "machine.py")  # they read other programs' databases
    assert {path.parent.name for path in with_sql if path.name not in of_others} == {"store", "lookup"}  # and its index


def test_a_new_mask_keeps_a_rejection_and_extends_it_to_what_is_now_the_same(slsm, home, log, waiting):
    log("photo resize job jammed", "nightly export job jammed", "tray empty")
    slsm.json("review", "reject", "p-2")
    home.config.write_text(MASK)
    assert log("hourly export job jammed")["events"] == 16
    assert waiting() == ["p-3"]
    assert slsm.json("review", "show", "p-1")["proposal"]["status"] == "rejected"


def test_taking_a_mask_away_divides_a_proposal_and_loses_no_count(slsm, home, log):
    home.config.write_text(MASK)
    log("photo resize job jammed", "photo resize job jammed", "nightly export job jammed")
    home.config.write_text("")
    proposals = slsm.json("review")["proposals"]
    assert sorted((each["id"], each["occurrences"]) for each in proposals) == [("p-1", 8), ("p-2", 4)]


def test_dividing_a_rejected_problem_leaves_each_rare_part_its_event_and_the_decision(slsm, home, log, waiting):
    home.config.write_text("masks: [{name: part, pattern: '^[a-z]+ [a-z]+'}]\n")
    errors = [f"{noise} again" for noise in NOISE]
    for hour, error in enumerate(errors):
        log(error, times=1, stamp=f"2026-03-05T{hour:02}:00:00Z")
    slsm.json("review", "reject", "p-1")
    home.config.write_text("")
    assert [row["occurrences"] for row in log(*errors, times=2)["patterns"]] == [3] * len(errors)
    assert waiting() == []


def test_a_rejection_outlasts_new_rules_although_its_cause_was_cut_from_its_sample(slsm, home, log, waiting):
    def chained(error):
        frames = "".join(f'  File "/srv/shop/cart.py", line {n}, in step_{n}\n    go_on(cart)\n' for n in range(70))
        return f"Traceback (most recent call last):\n{frames}{error}"

    link = "\n\nThe above exception was the direct cause of the following exception:\n\n"
    error = (
        "checkout failed\n"
        + chained("ConnectionRefusedError: [Errno 111] Connection refused")
        + link
        + chained("RuntimeError: no cart")
    )
    log(error)
    slsm.json("review", "reject", "p-1")
    home.config.write_text(MASK)
    log(error)
    assert waiting() == []


def test_a_new_format_keeps_a_rejection(slsm, home, tmp_path, indexed, waiting):
    for _ in range(2):
        with (tmp_path / "odd.log").open("a") as file:
            file.write("~ bad ~ could not fire the kiln: failed\n" * 3)
        slsm.json("reflect", "odd.log", "--level", "all")
        if not home.config.exists():
            slsm.json("review", "reject", *waiting())
            home.config.write_text("formats: ['~ \\w+ ~ (?P<message>.*)']\n")
    assert waiting() == []


def test_folding_old_hours_does_not_end_a_snooze(slsm, home, log, waiting):
    for hour in range(12):
        log("kiln overheated", times=1, stamp=f"2025-03-05T{hour:02}:00:00Z")
    slsm.json("review", "snooze", "p-1")
    with open_state(home) as db:
        retention.prune(db, now=time.time(), keep_days=90)
        assert [hour.events for hour in counts.history_of_cluster(db, 1)] == [12]
    assert waiting() == []
    log("kiln overheated", times=10)
    assert waiting() == ["p-1"]


def test_pruning_forgets_old_one_offs_only(slsm, home, log):
    log("tray empty", stamp="2020-01-01T00:00:00Z")
    log("door open", times=1, stamp="2020-01-01T00:00:00Z")
    log("fan loud", times=1, stamp=iso(time.time()))
    with open_state(home) as db:
        retention.prune(db, now=time.time(), keep_days=90)
    assert [row["title"] for row in log(flags=("--min-count", 1))["patterns"]] == ["Tray empty", "Fan loud"]


def test_a_team_playbook_covers_in_its_repository_and_everywhere_once_trusted(slsm, log, waiting, tmp_path):
    repo = tmp_path / "shop"
    (repo / ".git").mkdir(parents=True)
    slsm.json("playbook", "add", "--repo", "--title", "Tray", "--pattern", "tray empty", cwd=repo)
    assert log("tray empty", cwd=repo)["knownPatternMatches"] == 1
    assert [waiting(), waiting(cwd=repo), waiting()] == [["p-1"], [], ["p-1"]]
    slsm.json("trust", repo)
    assert waiting() == []
    slsm.json("trust", "--revoke", repo)
    assert waiting() == ["p-1"]


def test_a_pattern_for_one_service_leaves_the_same_error_elsewhere_to_review(slsm, log):
    slsm.json("playbook", "add", "--title", "Tray", "--pattern", "tray empty", "--service", "api")
    log("tray empty")
    log("tray empty", name="worker.log.1", times=3)
    assert [(each["service"], each["occurrences"]) for each in slsm.json("review", "show", "p-1")["shapes"]] == [
        ("worker", 3)
    ]


@pytest.mark.parametrize("stamp", ["9999-12-31T23:59:59-05:00", iso(time.time() + 3 * 86400)], ids=["far", "near"])
def test_an_error_from_the_future_takes_its_neighbours_time(slsm, tmp_path, indexed, stamp):
    (tmp_path / "a.log").write_text(f"2026-03-05T10:00:00Z ERROR tray empty\n{stamp} ERROR tray empty\n" * 2)
    assert slsm.json("reflect", "a.log")["patterns"][0]["lastSeen"].startswith("2026-03-05T10")


def test_a_noisy_source_overflows_into_one_problem_until_a_rule_frees_it(slsm, home, log, waiting, monkeypatch):
    monkeypatch.setattr(retention, "MAX_SHARE", 2)
    monkeypatch.setattr(retention, "LEAST_SHARE", 1)
    reply = log(*NOISE, name="noisy.log")
    assert (reply["events"], [row["occurrences"] for row in reply["patterns"]]) == (20, [12, 4, 4])
    assert "no one problem" in slsm.json("review", "accept", *waiting("distinct"), code=1)["error"]
    assert "noisy.log: It has used up its share" in slsm.json("status")["faults"][0]
    assert "used up its share" in str(slsm.json("doctor", code=1)["checks"])
    assert log("database is on fire")["patterns"][0]["title"] == "Database is on fire"
    home.config.write_text("ignore: [tray, ledger, belt]\n")
    assert slsm.json("status")["faults"] == []
    assert len(waiting()) == 1


def test_no_source_takes_more_than_it_leaves(home, log, monkeypatch):
    monkeypatch.setattr(retention, "MAX_SHAPES", 8)
    monkeypatch.setattr(retention, "LEAST_SHARE", 0)
    log(*NOISE[:4], name="a.log")
    with open_state(home) as db:
        assert retention.room_for(db, "b.log") == 2


def test_spans_part_at_a_pause_and_the_oldest_stray_ones_go_first(home, log, monkeypatch):
    for second, times in ((0, 6), (3, 1), (20, 1), (30, 1), (40, 1)):
        log("tray empty", times=times, stamp=f"2026-03-05T10:00:{second:02}Z")
    monkeypatch.setattr(retention, "MAX_SPANS", 3)
    with open_state(home) as db:
        assert [span.events for span in counts.latest_spans(db, 0, 2e9, 9)] == [1, 1, 1, 7]
        retention.thin_spans(db)
        assert [span.first % 60 for span in counts.latest_spans(db, 0, 2e9, 9)] == [40, 30, 0]
