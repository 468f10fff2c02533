"""The decisions that write no new pattern."""

import time

import pytest

from review.shop import DAY, LEDGER, NAMES, PRINTER
from slsm_memory.errors import SlsmError
from slsm_memory.review.queue import open_queue
from slsm_memory.times import parse_duration


def counts(shop):
    return {proposal["id"]: proposal["occurrences"] for proposal in shop.review()["proposals"]}


def test_a_rejection_holds_for_later_variants_until_it_is_reopened(slsm, shop):
    shop.log_refusals(NAMES[:6])
    [proposal] = shop.waiting()
    slsm.json("review", "reject", proposal, "--reason", "Expected")
    shop.log_refusals(NAMES[6:] * 3)
    assert shop.waiting() == []
    assert "rejected (Expected)" in slsm.run("review", "decided").stdout
    slsm.json("review", "reopen", proposal)
    assert counts(shop) == {proposal: 12}
    assert shop.review("decided")["decisions"] == []


def test_a_snooze_for_a_time_ends_with_it(slsm, shop, home):
    proposal = shop.propose(PRINTER)
    slsm.json("review", "snooze", proposal, "--for", "3d")
    for days, expected in ((2.9, []), (3.1, [proposal])):
        with open_queue(home, None, time.time() + days * DAY) as queue:
            assert [item.id for item in queue.items()] == expected


def test_a_snooze_without_a_time_ends_when_an_hour_is_twice_as_busy(shop):
    proposal = shop.propose(PRINTER, times=6, days_ago=2)
    assert shop.review("snooze", proposal)["decisions"][0]["untilPerHour"] == 12
    shop.log(PRINTER, times=11, days_ago=1)
    assert shop.waiting() == []
    shop.log(PRINTER, times=12)
    assert shop.waiting() == [proposal]


@pytest.mark.parametrize(
    ("text", "seconds"), [("30m", 1800), ("1.5H", 5400), (" 2 days ", 2 * DAY), ("1w", 7 * DAY), ("1h30m", 5400)]
)
def test_lengths_of_time(text, seconds):
    assert parse_duration(text) == seconds


@pytest.mark.parametrize("text", ["", "3", "0d", "-1d", "2 months", "99999999999w"])
def test_what_is_no_length_of_time(text):
    with pytest.raises(SlsmError, match="such as 30m"):
        parse_duration(text)


def test_merged_proposals_share_the_older_id_and_one_regex(slsm, shop):
    printer, ledger = shop.propose(PRINTER), shop.propose(LEDGER, times=4)
    slsm.json("review", "merge", ledger, printer)
    assert counts(shop) == {printer: 7}
    assert "only" in shop.refusal("merge", ledger, printer)
    shop.review("accept", ledger)
    for message in (PRINTER, LEDGER):
        assert shop.json("context", message.format(9))["patterns"][0]["id"] == "slsm-001"


def test_undo_goes_back_one_command_at_a_time(slsm, shop):
    printer, ledger = shop.propose(PRINTER), shop.propose(LEDGER, times=4)
    before = shop.review()
    shop.review("merge", printer, ledger)
    shop.review("reject", printer)
    assert slsm.run("review", "undo").stdout.startswith(f"Undone: {printer} rejected")
    assert counts(shop) == {printer: 7}
    shop.review("undo")
    assert shop.review() == before
    assert shop.refusal("undo") == "there is no decision to undo. Did you mean `slsm playbook undo`?"


def test_split_shapes_stay_apart_as_more_errors_come(slsm, shop):
    shop.log_refusals(NAMES[:6])
    [proposal] = shop.waiting()
    shapes = shop.review("show", proposal)["shapes"]
    [alice] = [shape["id"] for shape in shapes if "alice" in shape["template"]]
    assert "but not all" in shop.refusal("split", proposal, *(shape["id"] for shape in shapes))
    assert "has no shape 404" in shop.refusal("split", proposal, 404)
    new = slsm.json("review", "split", proposal, alice)["decisions"][0]["id"]
    shop.log_refusals(["alice", "bob", "heidi"])
    assert counts(shop) == {proposal: 7, new: 2}
    shop.review("undo")
    assert counts(shop) == {proposal: 9}


def test_an_agents_pattern_waits_until_a_person_confirms_it(slsm, shop):
    shop.add_as_agent()
    shop.review("accept", "--all")
    assert "slsm review confirm slsm-001" in shop.refusal("accept", "slsm-001")
    assert [pattern["id"] for pattern in shop.review()["unconfirmed"]] == ["slsm-001"]
    slsm.json("review", "confirm", "slsm-001")
    assert shop.review()["unconfirmed"] == []
    assert "not waiting" in shop.refusal("discard", "slsm-001")
    shop.review("undo")
    assert shop.patterns()[0]["confirmed"] is False


def test_a_discarded_pattern_comes_back_unconfirmed_on_undo(slsm, shop):
    shop.add_as_agent()
    before = shop.review()["unconfirmed"]
    slsm.json("review", "discard", "slsm-001")
    assert shop.patterns() == []
    shop.review("undo")
    assert shop.review()["unconfirmed"] == before


def test_a_regression_is_flagged_until_it_is_acknowledged(slsm, shop):
    shop.regress()
    [regression] = shop.review()["regressions"]
    assert (regression["patternId"], regression["occurrences"]) == ("slsm-001", 2)
    slsm.json("review", "acknowledge", "slsm-001")
    shop.log(PRINTER)
    assert shop.review()["regressions"] == []
    assert "not flagged" in shop.refusal("acknowledge", "slsm-001")


def test_a_resolved_problem_returns_with_one_new_error_but_not_with_an_old_one(shop):
    proposal = shop.propose(PRINTER, days_ago=2)
    assert shop.review("resolve", proposal)["decisions"][0]["action"] == "resolved"
    shop.log(PRINTER, days_ago=1)
    assert shop.waiting() == []
    shop.review("reopen", proposal)
    shop.review("undo")
    assert [each["action"] for each in shop.review("decided")["decisions"]] == ["resolved"]
    shop.log(PRINTER, times=1)
    assert shop.waiting() == [proposal]


def test_a_merge_is_named_after_its_commonest_error(shop):
    first, second = shop.propose(PRINTER), shop.propose(LEDGER, times=9)
    shop.review("merge", first, second)
    [merged] = shop.review()["proposals"]
    assert merged["id"] == first
    assert merged["title"].startswith("Ledger export")
