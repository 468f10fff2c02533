"""The queue and its evidence, off the screen."""

import pytest

from review.shop import HOSTILE, LEDGER, PRINTER


def test_an_empty_queue_says_what_to_do(slsm):
    assert "slsm reflect PATH" in slsm.run("review").stdout


def test_the_list_is_ranked_and_can_be_narrowed(slsm, shop):
    printer, ledger = shop.propose(PRINTER), shop.propose(LEDGER, times=40)
    proposals = slsm.json("review")["proposals"]
    assert [(each["id"], each["occurrences"]) for each in proposals] == [(ledger, 40), (printer, 3)]
    assert proposals[0].keys() >= {"title", "template", "pattern", "firstSeen", "lastSeen", "samples"}
    assert [each["id"] for each in shop.review("list", "TRAY", "label")["proposals"]] == [printer]
    assert [each["id"] for each in shop.review("list", "--limit", 1)["proposals"]] == [ledger]


def test_the_evidence_has_the_values_and_a_stack_trace_with_its_place(slsm, shop):
    proposal = shop.propose("Error: kiosk 10.0.0.7 lost its lease\n    at renew (/srv/kiosk.js:4:2)")
    evidence = shop.review("show", proposal)
    assert evidence["placeholders"][0]["values"] == [{"value": "10.0.0.7", "occurrences": 3}]
    assert evidence["trend"]["direction"] == "new"
    shown = slsm.run("review", "show", proposal).stdout
    for part in ("shop.log:1", "at renew (/srv/kiosk.js:4:2)", "10.0.0.7 3×", "no other error"):
        assert part in shown


def test_the_evidence_names_what_else_the_regex_would_match(shop):
    short = shop.propose("conveyor belt halted")
    longer = shop.propose("controller {} reports ETIMEDOUT, so the conveyor belt halted until morning")
    assert [other["id"] for other in shop.review("show", short)["alsoMatches"]] == [longer]
    assert shop.review("show", longer)["alsoMatches"] == []


def test_log_text_stays_text(slsm, shop):
    proposal = shop.propose(HOSTILE)
    for args in (["list"], ["show", proposal], ["accept", proposal]):
        shown = slsm.run("review", *args, env={"FORCE_COLOR": "1", "COLUMNS": "200"}).stdout
        assert "[red]hot[/]" in shown
        assert not {"\x07", "\x9b", "\u202e"} & set(shown)
    assert shop.json("context", HOSTILE.format(5))["patterns"][0]["id"] == "slsm-001"


@pytest.mark.parametrize("name", ["p-404", "p-", "p-99999999999999999999", "slsm-404", "'; DROP TABLE clusters"])
def test_an_unknown_id_is_named(shop, name):
    shop.log(PRINTER)
    assert name in shop.refusal("show", name)
