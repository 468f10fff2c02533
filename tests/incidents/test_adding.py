import json
import os
import pty
import resource
import select
import subprocess
import time
from datetime import datetime
from pathlib import Path

import pytest

from incidents.repos import FLAGS, STORY, incident, line
from slsm_memory.errors import SlsmError
from slsm_memory.incidents.log import IncidentLog
from slsm_memory.incidents.writing import add_incident


def test_flags_add_a_line_at_the_root_with_time_and_branch_filled_in(slsm, repo):
    (repo.root / "web").mkdir()
    before = time.time()
    slsm.json("memory", "add", *FLAGS, "--tag", "osgi, deploy", "--field", "environment=staging", cwd="web")
    [record] = repo.records()
    assert before - 1 <= datetime.fromisoformat(record.pop("ts")).timestamp() <= time.time()
    assert record == {**STORY, "tags": ["osgi", "deploy"], "branch": "feature/x", "environment": "staging"}
    assert repo.git("status", "--porcelain") == "?? .ldev/\n"


def test_json_keeps_its_own_fields_and_tags_default_to_empty(slsm, repo):
    given = {**STORY, "ts": "2026-04-08T10:00Z", "branch": "main", "environment": {"region": "eu", "nodes": [1, 2]}}
    reply = slsm.json("memory", "add", "--stdin-json", stdin=json.dumps(given))
    assert reply["incidents"] == repo.records() == [{**given, "tags": []}]


@pytest.mark.parametrize(
    "text",
    [
        line(1) + "\n" + line(2),
        "\ufeff" + json.dumps([incident(1), incident(2)], indent=2).replace("\n", "\r\n"),
    ],
)
def test_a_file_may_hold_lines_or_a_list_and_flags_override_it(slsm, repo, tmp_path, text):
    (tmp_path / "in.json").write_text(text)
    slsm.json("memory", "add", "--file", tmp_path / "in.json", "--branch", "hotfix")
    assert repo.records() == [incident(1, branch="hotfix"), incident(2, branch="hotfix")]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ((line(1) + line(2, fix=None)).encode(), 'in.json:2: "fix" is missing'),
        (b'{\n  "type": "x",\n  x\n}', "in.json:3: not JSON"),
        ((line(1) + line(2, cause="café")).encode("latin-1"), "in.json:2: not UTF-8"),
        (line().encode("utf-16"), "in.json is UTF-16"),
        (b"\n", "holds no incident"),
    ],
)
def test_one_bad_record_adds_nothing_and_is_named(slsm, repo, tmp_path, content, cause):
    (tmp_path / "in.json").write_bytes(content)
    assert cause in slsm.json("memory", "add", "--file", tmp_path / "in.json", code=1)["error"]
    assert not repo.log.exists()


def test_without_a_terminal_missing_fields_are_named_and_not_asked_for(slsm, repo):
    done = slsm.run("memory", "add", "--type", "db", "--symptom", "slow")
    assert done.returncode == 2
    assert "--cause, --fix" in done.stderr


def test_on_a_terminal_it_asks_for_what_is_missing_and_offers_the_types_in_use(slsm, repo):
    repo.write(line())
    screen, terminal = pty.openpty()
    process = slsm.start("memory", "add", "--cause", "No index", stdin=terminal, stdout=terminal)
    shown = b""
    for question, answer in [
        ("Type (", "db-timeout"),
        ("Symptom", "Too slow"),
        ("Fix", "Add one"),
        ("Tags", "db, sql"),
    ]:
        while question.encode() not in shown:
            assert select.select([screen], [], [], 60)[0], shown
            shown += os.read(screen, 4096)
        os.write(screen, f"{answer}\n".encode())
    assert process.wait(60) == 0
    os.close(screen)
    os.close(terminal)
    assert b"Types in use: osgi-resolved-bundle" in shown
    assert list(repo.records()[1].values())[1:6] == ["db-timeout", "Too slow", "No index", "Add one", ["db", "sql"]]


def test_secrets_never_reach_the_file(slsm, repo, home):
    home.config.write_text("secrets: ['acme_[a-z0-9]+']\n")
    given = incident(
        symptom="cannot reach postgres://app:hunter2pass@db.example.com/shop",
        fix="rotate acme_k9x2",
        environment={"password": "swordfish9", "region": "eu"},
    )
    done = slsm.run("memory", "add", "--stdin-json", stdin=json.dumps(given))
    [record] = repo.records()
    assert record["symptom"] == "cannot reach postgres://app:<redacted>@host0000.example/shop"
    assert record["fix"] == "rotate <redacted>"
    assert record["environment"] == {"password": "<redacted>", "region": "eu"}
    assert "<redacted>" in done.stdout


def test_a_last_line_with_no_newline_is_left_whole(slsm, repo):
    repo.write(line(1).rstrip())
    slsm.json("memory", "add", "--stdin-json", stdin=line(2))
    assert repo.records() == [incident(1), incident(2)]


def test_parallel_adds_and_an_archive_lose_nothing(slsm, repo):
    repo.write(line(1), line(2).rstrip())
    commands = [("add", *FLAGS, "--cause", f"{number} " + "long " * 3000) for number in range(6)]
    commands.insert(3, ("archive", "--before", "2026-04-02"))
    processes = [slsm.start("memory", *command, stdout=subprocess.DEVNULL) for command in commands]
    assert [process.wait(120) for process in processes] == [0] * 7
    assert sorted(record["cause"].split()[0] for record in repo.records()) == [*"012345", "Missing"]


def test_importing_a_file_twice_adds_it_once(slsm, repo):
    repo.write(line(1))
    reply = slsm.json("memory", "add", "--stdin-json", stdin=line(1) + line(1, environment="staging"))
    assert reply["added"] == 1
    assert repo.records() == [incident(1), incident(1, environment="staging")]


def test_the_same_story_told_twice_in_one_millisecond_is_two_incidents(repo, home):
    log = IncidentLog.of(home, repo.root)
    stamps = [add_incident(log, STORY, now=1775642400.0).ts for _ in range(2)]
    assert stamps[0] == "2026-04-08T10:00:00.000Z" != stamps[1]
    assert len(log.read().incidents) == 2


def test_two_branches_that_each_add_an_incident_merge_without_conflict(repo, home):
    log = IncidentLog.of(home, repo.root)
    add_incident(log, incident(1), now=0)
    repo.commit()
    repo.git("switch", "--create", "other")
    add_incident(log, incident(3), now=0)
    repo.commit()
    repo.git("switch", "feature/x")
    add_incident(log, incident(2), now=0)
    repo.commit()
    repo.git("merge", "other")
    incidents, faults = log.read()
    assert ([each.ts[8:10] for each in incidents], faults) == (["03", "02", "01"], [])


def test_the_log_can_be_moved_in_the_settings(slsm, repo, home):
    home.config.write_text("incident_log: ops/incidents.jsonl\n")
    slsm.json("memory", "add", "--stdin-json", stdin=line())
    assert (repo.root / "ops/incidents.jsonl").read_text() == line()


def test_outside_a_repository_the_log_is_under_the_working_directory(slsm, tmp_path):
    assert slsm.json("memory", "add", *FLAGS)["incidents"][0]["branch"] == "none"
    assert os.listdir(tmp_path / ".ldev/memory") == ["incidents.jsonl"]


def test_a_committed_link_is_not_written_through(repo, home, tmp_path):
    (tmp_path / "notes").write_text("mine\n")
    repo.log.parent.mkdir(parents=True)
    repo.log.symlink_to(tmp_path / "notes")
    with pytest.raises(SlsmError, match="symbolic link"):
        add_incident(IncidentLog.of(home, repo.root), STORY, now=0)
    assert (tmp_path / "notes").read_text() == "mine\n"


def test_a_utf16_log_is_not_appended_to(repo, home):
    repo.write(line().encode("utf-16"))
    with pytest.raises(SlsmError, match="UTF-16"):
        add_incident(IncidentLog.of(home, repo.root), STORY, now=0)
    assert repo.log.read_text("utf-16") == line()


def test_a_full_disk_leaves_no_half_line(slsm, repo):
    flags = ["memory", "add", "--type", "db", "--cause", "c", "--fix", "f", "--symptom"]
    log = Path(slsm.json(*flags, "first")["path"])
    before = log.read_bytes()
    done = slsm.run(*flags, "long " * 2000, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096)))
    assert (done.returncode, log.read_bytes()) == (1, before)
    assert "Nothing was added" in done.stderr
