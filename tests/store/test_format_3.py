"""A store in format 3 opens whole, and can be added to."""

import sqlite3
from contextlib import closing
from pathlib import Path

FIXTURE = Path(__file__).parents[1] / "fixtures" / "format-3"


def test_its_counts_and_decisions_hold_as_another_log_is_read(slsm, home, indexed, tmp_path):
    with closing(sqlite3.connect(home.state)) as db:
        db.executescript((FIXTURE / "state.sql").read_text())
    lines = ["INFO served order 7", "ERROR payment gateway declined order 8", "ERROR thumbnail queue is full"]
    (log := tmp_path / "api.log").write_text("".join(f"2026-03-05T11:0{n}:00Z {lines[n % 3]}\n" for n in range(9)))
    slsm.json("reflect", log)
    errors = slsm.json("stats")["errors"]
    assert (errors["total"], errors["rejected"]) == (16, 7)
    assert {each["id"]: each["occurrences"] for each in slsm.json("review")["proposals"]} == {"p-1": 9}
    assert "is sound" in slsm.run("doctor").stdout
