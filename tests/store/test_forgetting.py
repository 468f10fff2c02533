"""What is forgotten, or has become a secret, is in no file that slsm keeps."""

import sqlite3
import time
from contextlib import closing

import pytest

from slsm_cli.agents.mcp.tools import NewFix, Tools
from slsm_memory.patterns import Fix
from slsm_memory.store import outbox
from slsm_memory.store.database import open_state, transaction
from slsm_memory.store.lessons import Lesson, offer_lesson
from slsm_memory.times import iso

SECRET = "ACME-7731-0042"


@pytest.fixture
def everywhere(slsm, home, tmp_path, log, agent_ran, holding):
    """The secret is wherever slsm keeps text, in the database and beside it."""
    log(f"licence {SECRET} has lapsed", f"key {SECRET} is unknown to the vendor", "tray empty")
    slsm.json("review", "reject", "p-2", "--reason", f"{SECRET} is the old one")
    slsm.json("review", "accept", "p-1", "--fix", "Renew it")
    slsm.json("playbook", "remove", "slsm-001")
    steps = NewFix(step="Stop the belt"), NewFix(step="Fill it", command=f"fill --licence {SECRET}")
    Tools(home, tmp_path, time.time).suggest_fix("p-3", "It is empty", steps)
    offer_lesson(tmp_path, Lesson(f"no {SECRET}", f"no {SECRET}", (Fix("Set it", f"set {SECRET}"),)), time.time())
    with open_state(home) as db, transaction(db):
        outbox.post(db, {"id": "p-3", "fixes": [{"step": f"Use {SECRET}"}]}, time.time())
    (tmp_path / "shop/FAQ.md").write_text(f"# Errors\n\n## Error: desk {SECRET} is taken\n\nMove.\n")
    slsm.json("context", f"Error: desk {SECRET} is taken", cwd=tmp_path / "shop")
    agent_ran("npm test", f"Error: seat {SECRET} is taken")
    agent_ran(f"make seats KEY={SECRET}")
    agent_ran("npm test")
    agent_ran("npm start", f"Error: desk {SECRET} is taken")
    assert {"state.db", "latest.db"} < set(holding(SECRET))
    assert any(name.startswith("pages-") for name in holding(SECRET))


def test_a_new_secrets_rule_scrubs_every_copy_and_keeps_the_decisions(slsm, home, log, waiting, holding, everywhere):
    home.config.write_text("secrets: ['ACME-[0-9-]+']\n")
    slsm.json("status")
    assert holding(SECRET) == []
    log("key ACME-1111-2222 is unknown to the vendor")
    assert waiting("vendor") == []


def test_the_next_look_up_follows_a_new_rule_in_a_captured_fix_too(slsm, home, tmp_path, everywhere):
    home.config.write_text("secrets: ['KEY=(ACME-[0-9-]+)']\n")
    reply = slsm.json("context", f"Error: seat {SECRET} is taken", cwd=tmp_path / "shop")
    assert [fix["command"] for fix in reply["unconfirmed"][0]["fixes"]] == ["make seats KEY=<redacted>"]


def test_what_matches_goes_from_every_copy(slsm, log, waiting, holding, everywhere):
    reply = slsm.json("forget", "--matching", r"acme-\d+", "--yes")
    assert (reply["events"], holding(SECRET)) == (8, [])
    assert (log()["events"], waiting()) == (4, ["p-3"])
    assert "Stop the belt" not in slsm.run("review", "show", "p-3").stdout  # half a fix is a wrong one


def test_no_table_remembers_a_log_or_the_lines_around_its_errors(slsm, home, tmp_path, indexed):
    lines = ("INFO server started, listening on :80", "WARN payroll is slow", "ERROR payroll is stuck")
    text = "".join(f"{iso(time.time() - ago)} {line}\n" for ago in range(15, 0, -1) for line in lines)
    (tmp_path / "staff.log").write_text(text)
    slsm.json("reflect", "staff.log")
    slsm.json("forget", "staff.log", "--yes")
    with closing(sqlite3.connect(home.state)) as db:
        assert {row.split('"')[1] for row in db.iterdump() if row.startswith("INSERT")} == {"meta", "sqlite_sequence"}


def test_a_log_goes_with_its_rotated_files_and_other_logs_keep_their_share(slsm, log, holding):
    log("dismissal letter is stuck", "tray empty", name="staff.log")
    log("dismissal letter is stuck", name="staff.log.1", stamp="2026-03-04T10:00:00Z")
    log("tray empty", "belt halted", times=3)
    slsm.json("review", "reject", "p-1")
    assert slsm.json("forget", "staff.log", "--yes")["events"] == 12
    assert holding("ismissal") + holding("staff.log") == []
    assert [each["occurrences"] for each in slsm.json("review")["proposals"]] == [3, 3]
    assert log(name="staff.log")["events"] == 8  # named again, it is a new log


def test_a_watched_log_is_not_read_in_again(slsm, log, tmp_path):
    log("dismissal letter is stuck")
    slsm.json("watch", "add", tmp_path / "api.log")
    assert slsm.json("forget", tmp_path, "--yes")["watched"] == [str(tmp_path / "api.log")]
    assert [row["title"] for row in log("tray empty")["patterns"]] == ["Tray empty"]


def test_it_names_the_pipe_that_a_logs_errors_were_counted_under(slsm, log, tmp_path):
    text = "".join(f"2026-03-05T10:00:0{second}Z ERROR tray empty\n" for second in range(5))
    slsm.json("reflect", "-", stdin=text)
    (tmp_path / "api.log").write_text("2026-03-05T09:00:00Z INFO up\n" + text)
    log()
    [pipe] = slsm.json("forget", "api.log", "--yes")["alsoIn"]
    assert slsm.json("forget", pipe, "--yes")["events"] == 5
    assert log()["events"] == 5


def test_it_says_what_would_go_and_asks(slsm, log, waiting):
    log("tray empty")
    refused = slsm.run("forget", "api.log", stdin="n\n")
    assert (refused.returncode, waiting()) == (1, ["p-1"])
    assert "This forgets 4 log records" in refused.stdout
    assert slsm.json("forget", "api.log", code=1)["events"] == 4
    assert (slsm.run("forget", "api.log", stdin="y\n").returncode, waiting()) == (0, [])


def test_a_pattern_that_quotes_it_is_named_and_left(slsm, log):
    log("tray empty")
    slsm.json("review", "accept", "p-1", "--fix", "Fill it")
    assert slsm.json("forget", "api.log", "--yes")["patterns"] == ["slsm-001"]
    assert len(slsm.json("playbook", "list")["patterns"]) == 1


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["other.log"], "nothing from other.log"),
        (["--matching", "a|"], "empty text"),
        (["--matching", "("], "not valid"),
    ],
)
def test_a_mistake_is_refused(slsm, arguments, said):
    assert said in slsm.json("forget", *arguments, "--yes", code=1)["error"]
