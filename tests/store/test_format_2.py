"""A store that release 1.1.0 wrote opens whole."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

FIXTURE = Path(__file__).parents[1] / "fixtures" / "format-2"


@pytest.fixture(autouse=True)
def released(home, indexed, tmp_path):
    shop = tmp_path / "shop"
    (shop / ".git").mkdir(parents=True)
    shutil.copy(FIXTURE / "playbook.yaml", home.playbook)
    with closing(sqlite3.connect(home.state)) as db:
        db.executescript((FIXTURE / "state.sql").read_text().replace("CAST('/srv/shop'", f"CAST('{shop}'"))
    return shop


def test_counts_ids_decisions_and_captured_fixes_are_all_there(slsm, released):
    errors = slsm.json("stats")["errors"]
    assert (errors["total"], errors["explained"], errors["rejected"]) == (39, 4, 13)
    queue = {each["id"]: each["occurrences"] for each in slsm.json("review")["proposals"]}
    assert queue == {"p-4": 4, "p-5": 6, "p-8": 3}
    assert "make upgrade" in slsm.run("review", "show", "fix-1", cwd=released).stdout
    assert [slsm.json("review", "undo")["undone"][0]["id"] for _ in range(5)] == ["p-1", "p-7", "p-6", "p-3", "p-2"]
    assert sum(each["occurrences"] for each in slsm.json("review")["proposals"]) == 39


def test_a_rejection_and_a_snooze_hold_for_all_that_they_were_made_about(log, waiting):
    unsampled = "cannot open /srv/shop/zones.csv for order 7"
    log(unsampled, "cannot lock /srv/shop/north.db", "cannot lock /srv/shop/south.db", times=3)
    assert waiting("cannot") == []


def test_it_is_copied_before_the_migration_and_the_copy_loses_its_secrets_too(slsm, home, holding):
    slsm.json("review")
    with closing(sqlite3.connect(home.backups / "format-2.db")) as copy:
        assert copy.execute("PRAGMA user_version").fetchone() == (2,)
        assert copy.execute("SELECT count(*) FROM decisions").fetchone() == (5,)
    assert holding("4111111111111111") == []
