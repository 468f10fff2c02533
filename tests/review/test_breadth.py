"""Patterns as narrow as their problem, and warnings of those that are not."""

import pytest

from reflect.test_places import python

BUGS = [("'sku'", "cart.total"), ("'sku'", "mail.send"), ("'zone'", "ship.rate")]


@pytest.fixture
def proposals(slsm, tmp_path):
    """By their place."""
    library = "/v/site-packages/flask/app"
    traces = [python(f"KeyError: {key}", f"{library}.wsgi", f"{library}.run", "web.view", at) for key, at in BUGS]
    (tmp_path / "shop.log").write_text("".join(f"ERROR request failed\n{trace}\n" for trace in traces) * 3)
    slsm.run("reflect", tmp_path / "shop.log")
    return {proposal["place"]: proposal for proposal in slsm.json("review")["proposals"]}


def test_an_accepted_bug_is_known_only_at_its_place(slsm, proposals):
    assert proposals["cart.total"]["title"] == "KeyError: 'sku' in cart.total"
    accepted = slsm.run("review", "accept", proposals["cart.total"]["id"])
    assert "broad" not in accepted.stderr
    assert {each["place"] for each in slsm.json("review")["proposals"]} == {"mail.send", "ship.rate"}
    assert [each["amends"] for each in slsm.json("review")["proposals"]] == [None, None]

    def named(text, key="patterns"):
        return "slsm-001" in [match["id"] for match in slsm.json("context", text)[key]]

    assert named(python("KeyError: 'sku'", "cart.total"))
    assert not named(python("KeyError: 'sku'", "mail.send"))
    assert not named("KeyError: 'sku'")
    assert named("KeyError: 'sku'", "possible")


def test_attaching_an_error_from_elsewhere_lifts_the_place(slsm, proposals):
    slsm.run("review", "accept", proposals["cart.total"]["id"])
    slsm.run("review", "attach", proposals["mail.send"]["id"], "slsm-001")
    assert [each["place"] for each in slsm.json("review")["proposals"]] == ["ship.rate"]


def test_the_evidence_gives_the_reason_and_the_users_own_frames(slsm, proposals):
    shown = slsm.run("review", "show", proposals["cart.total"]["id"]).stdout
    for part in ("Each was raised in cart.total", "cart.total ← web.view", "… 2 library frames", "no other error"):
        assert part in shown
    assert "flask" not in shown


def test_a_typed_regex_is_warned_of_with_what_else_it_catches(slsm, tmp_path):
    (tmp_path / "db.log").write_text('ERROR column "tint" does not exist\nERROR column "hue" does not exist\n' * 3)
    slsm.run("reflect", tmp_path / "db.log")
    assert '`column "hue" does not exist`' in slsm.run("review", "accept", "p-1", "--pattern", "does not exist").stderr
    assert "broad" not in slsm.run("playbook", "edit", "slsm-001", "--pattern", 'column "tint"').stderr
    assert "broad" in slsm.run("playbook", "edit", "slsm-001", "--pattern", "column").stderr


@pytest.mark.parametrize(
    ("regex", "example"),
    [
        ("KeyError", "KeyError: 'user_id'"),
        ("^FAIL .*$", "FAIL src/basket.test.js"),
        ("Failed to start", "Failed to start nginx.service"),
        (r"\d+ failed", "0 failed, 48 passed"),
        ("certificate", "certificate"),
    ],
)
def test_adding_and_validating_flag_a_broad_regex(slsm, regex, example):
    assert example in slsm.run("playbook", "add", "--title", "Wide", "--pattern", regex).stderr
    [warning] = slsm.json("playbook", "validate")["warnings"]
    assert "slsm-001 is broad" in warning


def test_a_place_makes_a_short_regex_narrow(slsm):
    slsm.run("playbook", "add", "--title", "Unknown user", "--pattern", "KeyError", "--place", "users.tier")
    assert slsm.json("playbook", "validate")["warnings"] == []
