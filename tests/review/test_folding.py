"""The records of one failure, in one log, are one entry in the queue."""

import time

import pytest

from slsm_memory.times import iso

BIND, RETRY, GIVE_UP = (
    "Bind address is not valid here",
    "Waiting before the next attempt",
    "Can't connect to the socket",
)
FUNDS, NONCE, WEIGHTS = "wallet lacks the funds for this trade", "nonce has been used before", "Weights add up to 100"


def leaders_after(shop, failures):
    """Each failure is some records in one second. Gives the titles that each proposal follows, by its title."""
    start = time.time() - 86400
    shop.path.write_text(
        "".join(f"{iso(start + 700 * n)} ERROR {record}\n" for n, records in enumerate(failures) for record in records)
    )
    shop.json("reflect", shop.path)
    proposals = shop.review()["proposals"]
    titles = {each["id"]: each["title"].lower() for each in proposals}
    return {titles[each["id"]]: {titles[leader] for leader in each["follows"]} for each in proposals}


def test_workers_that_fail_at_once_are_folded_too(shop):
    assert leaders_after(shop, [(BIND, BIND, RETRY, RETRY)] * 4) == {BIND.lower(): set(), RETRY.lower(): {BIND.lower()}}


def test_a_record_that_several_problems_share_follows_them_all(shop):
    failures = [(WEIGHTS, FUNDS)] * 6 + [(WEIGHTS, NONCE)] * 4
    assert leaders_after(shop, failures) == {FUNDS: set(), NONCE: set(), WEIGHTS.lower(): {FUNDS, NONCE}}


def test_a_line_that_ends_in_a_colon_follows_the_reason_after_it(shop):
    failures = [("Could not start:", "port 80 is taken")] * 4
    assert leaders_after(shop, failures) == {"port 80 is taken": set(), "could not start": {"port 80 is taken"}}


@pytest.mark.parametrize(("logged", "entries"), [("'sku'", 1), ("'price'", 2)])
def test_an_exception_that_was_logged_and_raised_again_is_one_entry(shop, logged, entries):
    leaders = leaders_after(shop, [(f"import was refused with errno 22: {logged}", "KeyError: 'sku'")] * 4)
    assert sorted(map(bool, leaders.values())).count(False) == entries


def test_a_reason_leads_though_it_ends_in_a_colon(shop):
    leaders = leaders_after(shop, [("AggregateError [ECONNREFUSED]:", RETRY)] * 4)
    assert leaders.pop(RETRY.lower()) == leaders.keys()


def test_a_rare_neighbour_does_not_unfold_a_record(shop):
    failures = [(BIND, RETRY)] * 8 + [(BIND, RETRY, GIVE_UP)] * 2
    assert leaders_after(shop, failures)[RETRY.lower()] == {BIND.lower()}
