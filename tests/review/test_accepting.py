"""From a proposal to a pattern."""

import re
import subprocess
import sys

import pytest

from review.shop import LEDGER, NAMES, POSTGRES, PRINTER, PRINTER_REWORDED, REDIS

KILLED_BEFORE_THE_DECISION = """
import os, signal
from slsm_cli.entry import main
from slsm_memory.store import decisions
decisions.record = lambda *_: os.kill(os.getpid(), signal.SIGKILL)
main()
"""


def test_an_accepted_proposal_answers_a_variant_with_the_fix(slsm, shop):
    proposal = shop.propose(PRINTER)
    flags = ["--title", "Label tray empty", "--cause", "Nobody refills it", "--fix", "Refill", "--command", "tray fill"]
    done = slsm.run("review", "accept", proposal, *flags)
    assert done.stdout.startswith(f"{proposal} accepted as slsm-001: Label tray empty\n")
    [found] = shop.json("context", PRINTER.format(987654))["patterns"]
    assert (found["id"], found["root_causes"]) == ("slsm-001", ["Nobody refills it"])
    assert found["fixes"] == [{"step": "Refill", "command": "tray fill"}]
    shop.log(PRINTER)
    assert shop.waiting() == []


def test_a_starter_pattern_supplies_the_fix_unless_one_is_given(shop):
    postgres, redis = shop.propose(POSTGRES), shop.propose(REDIS)
    suggestion = shop.review("show", postgres)["suggestion"]
    assert suggestion["starter"].startswith("starter-")
    assert shop.review("accept", postgres)["patterns"][0]["fixes"] == suggestion["fixes"] != []
    assert shop.review("accept", redis, "--fix", "Ours")["patterns"][0]["fixes"] == [{"step": "Ours"}]


def test_accepting_all_is_undone_as_one(shop):
    shop.log(PRINTER, LEDGER, POSTGRES)
    before = shop.waiting()
    assert [each["id"] for each in shop.review("accept", "--all")["patterns"]] == ["slsm-001", "slsm-002", "slsm-003"]
    assert shop.waiting() == []
    assert len(shop.review("undo")["undone"]) == 3
    assert (shop.waiting(), shop.patterns()) == (before, [])


@pytest.mark.parametrize(
    ("regex", "reason"),
    [("toner", "misses"), ("tray (is", "is invalid"), (".*", "matches everything"), ("", "everything")],
)
def test_an_unfit_regex_is_refused_and_nothing_is_written(shop, regex, reason):
    proposal = shop.propose(PRINTER)
    assert reason in shop.refusal("accept", proposal, "--pattern", regex)
    assert (shop.waiting(), shop.patterns()) == ([proposal], [])


def test_one_unknown_id_keeps_the_others_from_being_written(shop):
    proposal = shop.propose(PRINTER)
    assert "p-404" in shop.refusal("accept", proposal, "p-404")
    assert (shop.waiting(), shop.patterns()) == ([proposal], [])


@pytest.mark.parametrize("args", [[], ["p-1", "--all"], ["p-1", "p-2", "--title", "One title"]])
def test_an_unclear_request_is_a_usage_error(shop, args):
    assert shop.json("review", "accept", *args, code=2)["success"] is False


def test_a_broken_playbook_is_named_and_left_as_it_is(slsm, shop, home):
    proposal = shop.propose(PRINTER)
    home.playbook.write_text("patterns: [unclosed\n")
    done = slsm.run("review", "accept", proposal)
    assert done.returncode == 1
    assert re.fullmatch(r"slsm: .*playbook\.yaml, line \d.*\n", done.stderr)
    assert home.playbook.read_text() == "patterns: [unclosed\n"


def test_a_secret_in_a_fix_or_a_reason_is_not_stored(shop, home):
    secret = "postgres://shop:s3cr3tpassw0rd@db/shop"
    shop.review("accept", shop.propose(PRINTER), "--fix", "Connect", "--command", f"psql {secret}")
    shop.review("reject", shop.propose(LEDGER), "--reason", f"only on {secret}")
    assert [path for path in home.root.rglob("*") if path.is_file() and b"s3cr3tpassw0rd" in path.read_bytes()] == []


def test_repeating_an_accept_that_was_killed_half_way_finishes_it(slsm, shop):
    proposal = shop.propose(PRINTER)
    accept = ["review", "accept", proposal, "--fix", "Refill"]
    assert subprocess.run([sys.executable, "-c", KILLED_BEFORE_THE_DECISION, *accept]).returncode == -9
    assert (len(shop.patterns()), shop.review("decided")["decisions"]) == (1, [])
    assert slsm.json(*accept)["decisions"][0]["target"] == "slsm-001"
    shop.json(*accept)
    assert [pattern["id"] for pattern in shop.patterns()] == ["slsm-001"]
    assert [(each["id"], each["action"]) for each in shop.review("decided")["decisions"]] == [(proposal, "accepted")]


def test_a_second_accept_with_another_fix_is_not_dropped_in_silence(shop):
    proposal = shop.propose(PRINTER)
    shop.review("accept", proposal, "--fix", "Refill")
    assert "slsm playbook edit slsm-001" in shop.refusal("accept", proposal, "--fix", "Kick it")


def test_two_accepts_at_once_get_an_id_each(slsm, shop):
    shop.log(PRINTER, LEDGER)
    processes = [slsm.start("review", "accept", proposal, stdout=subprocess.DEVNULL) for proposal in shop.waiting()]
    assert [process.wait(60) for process in processes] == [0, 0]
    assert [pattern["id"] for pattern in shop.patterns()] == ["slsm-001", "slsm-002"]


def test_a_revision_outlasts_a_higher_count_but_not_a_new_shape(shop):
    shop.log_refusals(NAMES[:6])
    [read] = shop.review()["proposals"]
    shop.log_refusals(NAMES[:1])
    assert shop.review()["proposals"][0]["revision"] == read["revision"]
    shop.review("merge", read["id"], shop.propose(LEDGER))
    assert "has changed" in shop.refusal("accept", read["id"], "--revision", read["revision"])
    shop.review("accept", read["id"], "--revision", shop.review()["proposals"][0]["revision"])
    assert len(shop.patterns()) == 1


def test_a_near_miss_amends_the_pattern_and_undo_keeps_later_votes(shop):
    shop.review("accept", shop.propose(PRINTER), "--fix", "Refill")
    [before] = shop.patterns()
    near_miss = shop.propose(PRINTER_REWORDED)
    assert shop.review()["proposals"][0]["amends"] == "slsm-001"
    assert shop.review("accept", near_miss)["decisions"][0]["action"] == "amended"
    [after] = shop.patterns()
    assert all(re.search(after["pattern"], each.format(7)) for each in (PRINTER, PRINTER_REWORDED))
    assert after["fixes"] == before["fixes"]
    shop.json("mark", "slsm-001", "helpful")
    shop.review("undo")
    [restored] = shop.patterns()
    assert (restored["pattern"], restored["feedback"]["helpful"]) == (before["pattern"], 1)
    assert shop.review("accept", near_miss, "--new")["patterns"][0]["id"] == "slsm-002"


def test_the_same_words_with_another_port_are_no_near_miss(shop):
    shop.review("accept", shop.propose(POSTGRES))
    shop.log(REDIS)
    assert [proposal["amends"] for proposal in shop.review()["proposals"]] == [None]


def test_an_attached_proposal_gets_the_fix_of_its_pattern(slsm, shop):
    shop.review("accept", shop.propose(PRINTER), "--fix", "Refill")
    ledger = shop.propose(LEDGER)
    assert "not in your playbook" in shop.refusal("attach", ledger, "slsm-404")
    assert slsm.run("review", "attach", ledger, "slsm-001").stdout.startswith(f"{ledger} attached to slsm-001")
    assert shop.json("context", LEDGER.format(9))["patterns"][0]["fixes"] == [{"step": "Refill"}]
    assert (shop.waiting(), len(shop.patterns())) == ([], 1)


def test_a_proposal_returns_when_its_pattern_is_removed(shop):
    proposal = shop.propose(PRINTER)
    shop.review("accept", proposal)
    shop.json("playbook", "remove", "slsm-001")
    assert shop.waiting() == [proposal]
    assert shop.review("accept", proposal)["patterns"][0]["id"] == "slsm-001"  # the same problem gets its id back


def test_undo_spares_a_pattern_that_was_edited_since(shop):
    shop.review("accept", shop.propose(PRINTER))
    shop.json("playbook", "edit", "slsm-001", "--fix", "Refill")
    assert "has been edited" in shop.refusal("undo")
    assert shop.patterns()[0]["fixes"] == [{"step": "Refill"}]


def test_repo_writes_to_the_team_playbook_and_undo_works_from_anywhere(slsm, shop, team_playbook, monkeypatch):
    proposal = shop.propose(PRINTER)
    [pattern] = slsm.json("review", "accept", proposal, "--repo", "--fix", "Refill")["patterns"]
    assert [each["id"] for each in shop.patterns(team_playbook)] == [pattern["id"]]
    assert shop.patterns() == []
    monkeypatch.chdir(shop.path.parent)
    assert shop.waiting() == []
    shop.review("undo")
    assert (shop.waiting(), shop.patterns(team_playbook)) == ([proposal], [])
    assert "git repository" in shop.refusal("accept", proposal, "--repo")


def test_the_editor_decides_what_is_written(slsm, shop, editor):
    proposal = shop.propose(PRINTER)
    editor(': > "$1"')
    assert "stays in the queue" in slsm.json("review", "accept", proposal, "--edit", code=1)["error"]
    editor("""sed -i 's/^title:.*/title: From the editor/' "$1" """)
    assert slsm.json("review", "accept", proposal, "--edit")["patterns"][0]["title"] == "From the editor"
