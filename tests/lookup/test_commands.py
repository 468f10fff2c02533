import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from slsm_memory.lookup.query import MAX_QUERY_CHARS
from slsm_memory.repo import team_playbook

POSTGRES = {
    "title": "PostgreSQL connection refused",
    "pattern": "ECONNREFUSED.*:5432",
    "severity": "high",
    "category": "database",
    "root_causes": ["PostgreSQL service not running"],
    "fixes": [{"step": "Check if PostgreSQL is running", "command": "systemctl status postgresql"}],
    "feedback": {"helpful": 11, "harmful": 1},
}
REFUSED = "ECONNREFUSED 127.0.0.1:5432"


def ids(reply):
    return [match["id"] for match in reply["patterns"]]


def test_a_fresh_install_knows_the_postgresql_fix(slsm):
    (match,) = slsm.json("context", REFUSED)["patterns"]
    assert match["id"].startswith("starter-")
    assert "PostgreSQL" in match["title"]
    assert match["fixes"]


def test_the_text_gives_causes_fixes_votes_and_the_reason(write_playbook, slsm):
    write_playbook(POSTGRES)
    assert slsm.run("context", REFUSED, "--limit", 1).stdout == (
        "[!] slsm-001: PostgreSQL connection refused\n"
        "    Category: database | Score: 100%\n"
        "    Root causes:\n"
        "      - PostgreSQL service not running\n"
        "    Fixes:\n"
        "      1. Check if PostgreSQL is running\n"
        "         $ systemctl status postgresql\n"
        "    Feedback: 92% helpful (12 votes)\n"
        "    Why: its regex matches the error\n"
    )


def test_every_way_of_asking_gives_one_reply_with_the_original_keys(write_playbook, slsm):
    write_playbook(POSTGRES)
    reply = slsm.json("context", REFUSED)
    assert (reply["success"], reply["query"], reply["matchCount"], ids(reply)[0]) == (True, REFUSED, 2, "slsm-001")
    assert reply["patterns"][0].keys() >= {
        "title",
        "score",
        "severity",
        "category",
        "symptoms",
        "root_causes",
        "fixes",
        "feedback",
    }
    assert slsm.json("context", *REFUSED.split()) == reply
    assert slsm.json("context", "-", stdin=f"\ufeff{REFUSED}\r\n") == reply
    assert slsm.json("context", "-l", 5, stdin=REFUSED) == reply
    assert json.loads(slsm.run("context", REFUSED, "--robot").stdout) == reply


@pytest.mark.parametrize("text", ["-bash: frob: command not found", "--- FAIL: TestFrob (0.00s)", "-Werror=frob"])
def test_text_may_start_with_a_dash(write_playbook, slsm, text):
    write_playbook({"pattern": "frob"})
    reply = slsm.json("context", text)
    assert (reply["query"], ids(reply)[0]) == (text, "slsm-001")


@pytest.mark.parametrize(
    "arguments", [["context"], ["context", "--limt", "3", "x"], ["context", "-l", "0", "x"], ["similar"]]
)
def test_bad_usage_exits_2(slsm, arguments):
    assert slsm.json(*arguments, code=2)["success"] is False


def test_no_match_is_a_success_that_says_what_to_do_next(write_playbook, slsm):
    done = slsm.run("context", "ERROR: the flux capacitor wobbles")
    assert done.returncode == 0
    assert "slsm learn" in done.stdout


def test_a_secret_in_the_query_is_not_repeated(write_playbook, slsm):
    for command in ("context", "similar"):
        reply = slsm.json(command, "cannot reach postgres://app:hunter2secret@db:5432/shop")
        assert "hunter2secret" not in json.dumps(reply)
        assert "db:5432" in reply["query"]


def test_a_bad_pattern_is_reported_each_time_and_the_rest_still_answer(write_playbook, slsm):
    write_playbook({"pattern": "unclosed ("}, POSTGRES)
    for _ in range(2):
        done = slsm.run("context", REFUSED)
        assert "slsm-002" in done.stdout
        assert "slsm-001: skipped" in done.stderr


def test_a_broken_playbook_costs_only_its_own_patterns(tmp_path, home, write_playbook, slsm):
    (tmp_path / ".git").mkdir()
    write_playbook(POSTGRES | {"id": "team-db"}, path=team_playbook(tmp_path))
    home.playbook.write_text("patterns:\n  - id: [\n")
    done = slsm.run("context", REFUSED)
    assert (done.returncode, done.stderr.count("\n")) == (0, 1)
    assert str(home.playbook) in done.stderr
    assert "team-db" in done.stdout


def test_the_cause_leads_with_its_line_in_the_text_as_piped(indexed, slsm):
    piped = "\ufeff\r\n\r\nstarting\r\n\x1b[31mERROR\x1b[0m the flux capacitor wobbles\r\ndone\r\n"
    assert slsm.json("context", "-", stdin=piped)["causes"][0] == {
        "line": 4,
        "startLine": 4,
        "endLine": 4,
        "message": "the flux capacitor wobbles",
    }
    assert slsm.run("context", "-", stdin=piped).stdout.startswith("Cause, line 4: the flux capacitor wobbles\n")


def test_a_value_that_looks_like_the_json_flag_is_a_value(slsm):
    done = slsm.run("playbook", "add", "--title", "Frob", "--pattern", "frob is jammed", "--command", "--json")
    assert (done.returncode, done.stdout[0] == "{") == (0, False)
    assert slsm.json("playbook", "get", "slsm-001")["pattern"]["fixes"][0]["command"] == "--json"


def test_a_query_past_the_limit_is_refused_with_a_remedy(slsm):
    assert "tail" in slsm.json("context", "-", stdin="x" * (MAX_QUERY_CHARS + 1), code=1)["error"]


def test_lines_that_end_in_cr_alone_are_lines(indexed, slsm):
    reply = slsm.json("context", "-", stdin=f"starting\r{REFUSED}\rstopped\r")
    assert (reply["causes"][0]["line"], reply["patterns"][0]["id"]) == (2, "starter-postgres-refused")


def test_utf16_is_read(indexed, slsm):
    process = slsm.start("context", stdin=subprocess.PIPE, stdout=subprocess.PIPE)
    assert b"starter-postgres-refused" in process.communicate(REFUSED.encode("utf-16"))[0]


@pytest.mark.parametrize("arguments", [["context"], ["context", "-l", "1"], ["--help"], ["playbook", "list"]])
def test_a_closed_pipe_ends_it_quietly(write_playbook, slsm, arguments):
    write_playbook(POSTGRES)
    reader, writer = os.pipe()
    os.close(reader)
    environment = {**os.environ, "PYTHONUNBUFFERED": "1"}  # as when the reply is longer than the buffer
    process = slsm.start(*arguments, stdin=subprocess.PIPE, stdout=writer, stderr=subprocess.PIPE, env=environment)
    os.close(writer)
    assert process.communicate(REFUSED.encode())[1] == b""
    assert process.returncode == 141


@pytest.mark.parametrize(
    ("line", "code", "said"),
    [
        ("status >&-", 0, ""),
        ("reflect - <&-", 0, ""),
        ("--json status >/dev/full", 1, "slsm: stdout: No space left on device\n"),
    ],
)
def test_a_closed_or_full_stream_gives_no_traceback(home, line, code, said):
    done = subprocess.run(
        f"{Path(sys.executable).with_name('slsm')} {line}", shell=True, capture_output=True, text=True
    )
    assert (done.returncode, done.stderr) == (code, said)


def test_workspace_brings_in_that_repos_playbook(tmp_path, write_playbook, slsm):
    (tmp_path / "repo/.git").mkdir(parents=True)
    write_playbook({"id": "team-frob", "pattern": "frob jammed"}, path=team_playbook(tmp_path / "repo"))
    assert ids(slsm.json("context", "frob jammed", "--workspace", tmp_path / "repo")) == ["team-frob"]
    assert ids(slsm.json("context", "frob jammed")) == []


def test_memory_gives_the_latest_incidents_or_the_related_ones(tmp_path, write_playbook, slsm):
    write_playbook(POSTGRES)
    (tmp_path / ".git").mkdir()
    log = tmp_path / ".ldev/memory/incidents.jsonl"
    log.parent.mkdir(parents=True)
    incidents = [
        {"ts": "2026-04-08T10:00Z", "type": "db-down", "symptom": REFUSED, "cause": "Disk full", "fix": "Prune"},
        {"ts": "2026-04-09T10:00Z", "type": "osgi", "symptom": "Bundle stuck", "cause": "No import", "fix": "Refresh"},
    ]
    log.write_text("".join(json.dumps(incident | {"tags": [], "branch": "main"}) + "\n" for incident in incidents))
    assert slsm.run("context", "--memory").stdout == (
        "Recent incidents:\n- [osgi] No import → Refresh\n- [db-down] Disk full → Prune\n"
    )
    reply = slsm.json("context", "--memory", REFUSED)
    assert ([incident["type"] for incident in reply["incidents"]], ids(reply)[0]) == (["db-down"], "slsm-001")


def test_similar_lists_what_context_would_not_vouch_for(write_playbook, slsm):
    write_playbook(POSTGRES)
    assert slsm.json("context", "postgres")["patterns"] == []
    reply = slsm.json("similar", "postgres", "--limit", 4)
    assert (reply["query"], reply["limit"], reply["matchCount"]) == ("postgres", 4, 4)
    assert "slsm-001" in [match["id"] for match in reply["matches"]]


def test_a_warm_look_up_imports_nothing_heavy(write_playbook, slsm):
    write_playbook(POSTGRES)
    slsm.run("context", REFUSED)
    profile = slsm.run("context", REFUSED, env={"PYTHONPROFILEIMPORTTIME": "1"}).stderr
    imported = {line.rpartition("|")[2].strip() for line in profile.splitlines()}
    assert "sqlite3" in imported
    assert not imported & {
        "click",
        "dataclasses",
        "filelock",
        "msgspec",
        "rapidfuzz",
        "regex",
        "rich",
        "structlog",
        "yaml",
    }
