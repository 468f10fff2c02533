import subprocess

import pytest
import yaml

from playbook.books import HAND_WRITTEN, entries
from slsm_memory.errors import SlsmError

STARTER = "starter-postgres-refused"

pytestmark = pytest.mark.usefixtures("indexed")


def test_a_vote_changes_one_number_and_replies_as_sls_memory_did(slsm, book):
    assert slsm.json("mark", "slsm-001", "helpful") == {
        "success": True,
        "patternId": "slsm-001",
        "patternTitle": "PostgreSQL is down",
        "feedback": "helpful",
        "reason": None,
        "newCounts": {"helpful": 3, "harmful": 0},
    }
    assert book.read_text() == HAND_WRITTEN.replace("helpful: 2", "helpful: 3")


def test_twenty_parallel_votes_give_twenty(slsm, book):
    voters = [slsm.start("mark", "slsm-002", "helpful", stdout=subprocess.DEVNULL) for _ in range(20)]
    assert [voter.wait() for voter in voters] == [0] * 20
    assert book.read_text() == HAND_WRITTEN + "    feedback:\n      helpful: 20\n      harmful: 0\n"


def test_a_reason_is_kept_without_its_secret(slsm, home, book):
    done = slsm.run("mark", "slsm-002", "harmful", "--reason", "it wants password=hunter2hunter2")
    assert "carries a warning" in done.stdout
    assert "- harmful: it wants password=<redacted>" in slsm.run("playbook", "get", "slsm-002").stdout
    assert not [path for path in home.root.rglob("*") if path.is_file() and b"hunter2" in path.read_bytes()]


def test_a_symlinked_playbook_stays_a_link_and_keeps_its_mode(slsm, book, tmp_path):
    target = book.rename(tmp_path / "dotfiles.yaml")
    target.chmod(0o640)
    book.symlink_to(target)
    slsm.json("mark", "slsm-001", "harmful")
    assert book.is_symlink()
    assert entries(target)["slsm-001"]["feedback"] == {"helpful": 2, "harmful": 1}
    assert target.stat().st_mode & 0o777 == 0o640


def test_a_starter_is_voted_on_and_switched_off_in_the_personal_playbook(slsm, home):
    assert slsm.json("mark", STARTER, "helpful")["newCounts"] == {"helpful": 1, "harmful": 0}
    slsm.json("playbook", "disable", STARTER)
    assert STARTER not in slsm.run("context", "ECONNREFUSED 127.0.0.1:5432").stdout
    slsm.json("playbook", "enable", STARTER)
    [match] = slsm.json("context", "ECONNREFUSED 127.0.0.1:5432")["patterns"]
    assert (match["id"], match["feedback"]["helpful"]) == (STARTER, 1)
    assert yaml.safe_load(home.playbook.read_text())["patterns"] == []


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["slsm-009", "helpful"], "there is no pattern slsm-009"),
        (["starter-postgres-refuse", "helpful"], f"Did you mean {STARTER}?"),
        (["slsm-001", "great"], "must be helpful or harmful"),
    ],
)
def test_a_bad_vote_fails_and_changes_nothing(slsm, book, arguments, message):
    assert message in slsm.json("mark", *arguments, code=1)["error"]
    assert book.read_text() == HAND_WRITTEN


def test_a_count_written_with_a_point_goes_on_counting(store, book):
    book.write_text(HAND_WRITTEN.replace("helpful: 2", "helpful: 12.0"))
    assert store.vote("slsm-001", helpful=True).helpful == 13


def test_a_vote_does_not_overwrite_a_count_that_it_cannot_read(store, book):
    book.write_text(HAND_WRITTEN.replace("helpful: 2", "helpful: twelve"))
    with pytest.raises(SlsmError, match="`feedback` must be counts"):
        store.vote("slsm-001", helpful=True)
    assert "twelve" in book.read_text()
