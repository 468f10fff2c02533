"""A command that opened the queue before another decided goes by that decision."""

import time

import pytest

from review.shop import PRINTER
from slsm_memory.drafts.suggestions import Edits
from slsm_memory.errors import SlsmError
from slsm_memory.patterns import Fix
from slsm_memory.review import decisions
from slsm_memory.review.acceptance import Wish, accept, accept_all
from slsm_memory.review.queue import open_queue

OTHER_FIX = Wish(Edits(fixes=(Fix("Kick it"),)))


@pytest.fixture
def late(shop, home):
    shop.propose(PRINTER)
    with open_queue(home, None, time.time()) as queue:
        assert len(queue.items()) == 1
        shop.review("accept", "p-1", "--fix", "Refill")
        yield queue
    assert [pattern["fixes"] for pattern in shop.patterns()] == [[{"step": "Refill"}]]
    assert [each["action"] for each in shop.review("decided")["decisions"]] == ["accepted"]


def test_a_second_accept_is_refused(late):
    with pytest.raises(SlsmError, match="covered by slsm-001 already"):
        accept(late, ["p-1"], OTHER_FIX)


def test_accepting_all_finds_nothing_left(late):
    assert accept_all(late, OTHER_FIX) == ([], {})


def test_a_rejection_is_refused(late):
    with pytest.raises(SlsmError, match="covered by slsm-001"):
        decisions.reject(late, ["p-1"])
