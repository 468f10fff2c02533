"""Narrowing a search of the queue loses nothing that a list shows."""

import pytest

from slsm_reflect.propose.ratings import category_of, may_be_in_category

ERRORS = ("Error: connect ECONNREFUSED 10.0.0.4:5432", "die Straße ist gesperrt", "no such key (KeyError)")


def test_a_word_is_found_in_any_field(log, waiting):
    log(*ERRORS)
    log("tray empty", name="kitchen.log", times=60)
    found = {
        "econnrefused :5432": ["p-1"],
        "10.0.0.4": ["p-1"],
        "database": ["p-1"],
        "STRASSE": ["p-2"],
        "keyerror:": ["p-3"],
        "p-3": ["p-3"],
        "kitchen.log": ["p-4"],
        "high general": ["p-4"],
        "tray gesperrt": [],
    }
    assert {words: waiting(words) for words in found} == found


@pytest.mark.parametrize("template", ["out of memory", "Token has expired", "timed out", "no module named x", "odd"])
def test_the_quick_test_of_a_category_agrees_with_the_real_one(template):
    assert may_be_in_category(category_of(template, ""))(template.casefold())
