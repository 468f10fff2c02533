"""Fail, fix, pass; and what the next session and the person are told."""

import asyncio
import json
import subprocess
import time

import pytest

from slsm_cli.agents.clients import sender_of
from slsm_cli.agents.hook import respond
from slsm_cli.failures import OPEN_SECONDS
from slsm_cli.review.screen.app import ReviewApp
from transcripts import agents

ERROR = "Error: the ledger schema is behind"
ASSERTION = "=== FAILURES ===\n___ test_total ___\n\n>       assert total() == 3\nE       assert 1 == 3\n\ntest_cart.py:4: AssertionError"
BUG = 'Traceback (most recent call last):\n  File "cart.py", line 3, in total\n    item["sku"]\nKeyError: \'sku\''

pytestmark = pytest.mark.usefixtures("indexed")


class Session:
    """Claude Code's events. Each call gives the note that it got."""

    def __init__(self, name, folder):
        self.name, self.folder, self.now = name, folder, time.time()

    def send(self, name, **fields):
        event = {"hook_event_name": name, "session_id": self.name, "cwd": str(self.folder), **fields}
        return respond(sender_of(event), event, self.now)

    def fail(self, output=ERROR, command="make check"):
        given = {"command": command}
        return self.send("PostToolUseFailure", tool_name="Bash", tool_input=given, error=f"Exit code 1\n{output}").note

    def run(self, command="make check", output="ok"):
        given, response = {"command": command}, {"stdout": output}
        return self.send("PostToolUse", tool_name="Bash", tool_input=given, tool_response=response).note

    def edit(self, name):
        given = {"file_path": str(self.folder / name)}
        return self.send("PostToolUse", tool_name="Edit", tool_input=given, tool_response={}).note

    def solve(self, *commands, output=ERROR):
        self.fail(output)
        for command in commands:
            self.run(command)
        return self.run()


@pytest.fixture
def session(home, repo):
    names = iter(range(1000))
    return lambda folder=repo: Session(f"s{next(names)}", folder)


@pytest.fixture
def steps(slsm, repo):
    """Of each unconfirmed fix that `context` gives."""

    def ask(error=ERROR, folder=repo):
        found = slsm.json("context", "-", stdin=error, cwd=folder)["unconfirmed"]
        return [[fix.get("command") or fix["step"] for fix in capture["fixes"]] for capture in found]

    return ask


def test_the_next_session_is_told_that_a_fix_exists_and_context_gives_it(session, slsm, repo):
    first = session()
    assert [first.fail(), first.run("git status"), first.run("make upgrade"), first.edit(".env")] == [""] * 4
    assert "mcp__slsm__slsm_add_incident" in first.run("make check 2>&1 | tail")
    assert first.run() == ""

    second = session()
    note = second.fail()
    assert "an unconfirmed fix" in note
    assert "mcp__slsm__slsm_context" in note
    assert not [word for word in ("upgrade", ".env", "ledger") if word in note]
    assert second.fail() == ""

    (capture,) = slsm.json("context", ERROR, cwd=repo)["unconfirmed"]
    assert (capture["confirmed"], capture["sessions"]) == (False, 1)
    assert [fix["step"] for fix in capture["fixes"]] == ["Run `make upgrade`", "Edit .env"]
    shown = slsm.run("context", ERROR, cwd=repo).stdout
    assert "$ make upgrade" in shown
    assert "unconfirmed" in shown


def test_an_agent_is_asked_once_and_not_for_what_is_on_record(session, slsm, repo):
    first = session()
    assert first.solve("make upgrade")
    assert first.solve("make upgrade") == ""
    incident = {"type": "old-schema", "symptom": ERROR, "cause": "A migration was not run", "fix": "Run MARKER"}
    slsm.json("memory", "add", "--stdin-json", stdin=json.dumps(incident), cwd=repo)
    second = session()
    note = second.fail()
    assert "an unconfirmed fix and an incident record" in note
    assert "MARKER" not in note
    second.run("make upgrade")
    assert second.run() == ""


def test_a_fix_stays_in_its_repository_and_that_ones_worktrees(session, steps, repo, tmp_path):
    git = ["git", "-C", repo, "-c", "user.name=a", "-c", "user.email=a@example.com"]
    subprocess.run([*git, "commit", "-q", "--allow-empty", "-m", "Start"], check=True)
    subprocess.run([*git, "worktree", "add", "-q", tmp_path / "branch"], check=True)
    (other := tmp_path / "blog/.git").mkdir(parents=True)
    session().solve("make upgrade")
    assert steps(folder=tmp_path / "branch") == [["make upgrade"]]
    assert steps(folder=other.parent) == steps(folder=tmp_path) == []
    assert session(other.parent).fail() == ""


@pytest.mark.parametrize("output", [ASSERTION, BUG], ids=["assertion", "bug"])
def test_an_edit_that_mends_the_code_is_ordinary_work(session, steps, output):
    editing = session()
    editing.fail(output)
    editing.run("npm install")
    editing.edit("cart.py")
    assert editing.run() == ""
    for command in ("sed -i s/1/3/ cart.py", "git stash", "npm ci; python - <<EOF\nrewrite()\nEOF"):
        assert session().solve(command, output=output) == ""
    assert steps(output) == []
    assert session().solve("make seed", output=output)
    assert steps(output) == [["make seed"]]


def test_what_came_before_an_ordinary_failure_is_still_kept(session, steps):
    agent = session()
    agent.fail()
    agent.run("make upgrade")
    agent.fail(ASSERTION)
    agent.edit("cart.py")
    agent.run()
    assert (steps(), steps(ASSERTION)) == ([["make upgrade"]], [])


def test_only_a_proven_success_after_a_change_is_kept(session, steps):
    session().solve()
    retries = [("make check || true", ""), ("make check > /dev/null; echo $?", "2"), ("make check | tail", ERROR)]
    for command, output in retries:
        agent = session()
        agent.fail()
        agent.run("make upgrade")
        assert "kept" not in agent.run(command, output)
    late = session()
    late.fail()
    late.run("make upgrade")
    late.now += OPEN_SECONDS + 1
    late.run()
    assert steps() == []


def test_a_step_that_failed_in_front_of_the_retry_gives_way_to_the_next_try(session, steps):
    agent = session()
    agent.fail()
    agent.fail("ERROR: No matching distribution found for ledger", "pip install ledger && make check")
    agent.run("pip install pyledger && make check")
    assert steps() == [["pip install pyledger"]]


def test_a_step_names_the_folder_that_it_ran_in(session, steps, repo):
    (repo / "api").mkdir()
    agent = session(repo / "api")
    agent.fail(command="cd api && make check")  # the event names the folder that the command ended in
    agent.run("rm -rf build")
    agent.run()
    assert steps() == [["cd api && rm -rf build"]]


def test_no_secret_is_stored(session, steps, home):
    error = f"{ERROR}, password=hunter2pass"
    agent = session()
    agent.fail(error)
    agent.run("docker login --password hunter2pass registry.example.com")
    agent.run("PGPASSWORD=hunter2pass make check")
    assert len(steps(error)[0]) == 2
    assert not [file for file in home.root.rglob("*") if file.is_file() and b"hunter2pass" in file.read_bytes()]


def test_nothing_is_kept_for_an_error_that_the_users_playbook_answers(session, steps, playbook):
    error = "Error: connect ECONNREFUSED 127.0.0.1:7311"
    assert session().solve("make ledger-up", output=error) == ""
    playbook.unlink()
    assert steps(error) == []


def test_after_a_compaction_the_note_is_given_again(session, playbook, deliveries):
    agent, error = session(), "Error: connect ECONNREFUSED 127.0.0.1:7311"
    note = agent.fail(error)
    agent.send("SessionStart", source="resume")
    assert agent.fail(error) == ""
    agent.send("SessionStart", source="compact")
    assert agent.fail(error) == note != ""
    agent.run()
    assert deliveries() == (1, 1)


def test_at_a_sessions_start_the_person_is_told_what_waits_here(session, tmp_path):
    assert session().send("SessionStart", source="startup") == ("", "")
    session().solve("make upgrade")
    note, notice = session().send("SessionStart", source="startup")
    assert (note, notice) == ("", "slsm: 1 fix that an agent found waits for you in `slsm review`.")
    assert session().send("SessionStart", source="compact").notice == ""
    assert session(tmp_path).send("SessionStart", source="startup").notice == ""


def test_a_damaged_memory_of_a_session_is_started_afresh(session, steps, home):
    agent = session()
    agent.fail()
    (file,) = (home.root / "sessions").iterdir()
    for content in ("{", '{"ledger": 3, "open_until": "soon"}', '{"told": 1, "ledger": {"failures": [{}, 2]}}'):
        file.write_text(content)
        assert agent.run() == ""
    agent.solve("make upgrade")
    assert steps() == [["make upgrade"]]


def test_a_fix_is_found_for_its_error_without_the_label_but_not_for_a_vaguer_part(session, steps):
    agent = session()
    agent.fail("Error: connect ECONNREFUSED 127.0.0.1:5432")
    agent.run("docker compose up -d db")
    agent.run()
    assert steps("connect ECONNREFUSED 127.0.0.1:5432") == [["docker compose up -d db"]]
    assert steps("Error: connect") == steps("connect ECONNREFUSED 127.0.0.1:543") == []


def waiting(slsm, folder):
    return [(each["id"], each["sessions"]) for each in slsm.json("review", cwd=folder)["unconfirmed"]]


def test_fixes_wait_in_review_ranked_by_the_separate_sessions_that_they_rescued(session, slsm, repo, tmp_path):
    session().solve("make upgrade", "make clean")
    for _ in range(2):
        session().solve("make upgrade")
    busy = session()
    for _ in range(4):
        busy.solve("make keys", output="Error: the signing key has lapsed")
    assert waiting(slsm, repo) == [("fix-2", 3), ("fix-3", 1), ("fix-1", 1)]
    assert "3 unconfirmed fixes" in slsm.run("status", cwd=repo).stdout
    assert waiting(slsm, tmp_path) == []
    assert "only in the repository" in slsm.json("review", "confirm", "fix-2", code=1)["error"]
    assert slsm.json("review", "accept", "--all", cwd=repo)["patterns"] == []


def test_a_confirmed_fix_is_quoted_in_its_project_until_that_is_undone(session, slsm, repo, tmp_path, steps):
    session().solve("make upgrade")
    session().solve("make upgrade", "make clean")
    incident = {"type": "old-schema", "symptom": ERROR, "cause": "A migration was not run", "fix": "Upgrade"}
    slsm.json("memory", "add", "--stdin-json", stdin=json.dumps(incident), cwd=repo)
    assert "rescued 2 sessions" in slsm.run("review", "show", "fix-1", cwd=repo).stdout
    assert "fix-1 confirmed as slsm-001" in slsm.run("review", "confirm", "fix-1", cwd=repo).stdout
    assert "make upgrade" not in session(tmp_path).fail()
    note = session().fail()
    assert "Possible cause: A migration was not run" in note
    assert "$ make upgrade" in note
    assert (waiting(slsm, repo), steps()) == ([], [])
    assert "not waiting" in slsm.json("review", "confirm", "fix-1", cwd=repo, code=1)["error"]
    slsm.json("review", "undo", cwd=repo)
    assert session(tmp_path).fail() == ""
    assert waiting(slsm, repo) == [("fix-1", 2), ("fix-2", 1)]
    slsm.json("review", "confirm", "fix-1", "--repo", cwd=repo)
    assert "make upgrade" in (repo / ".sls-memory/playbook.yaml").read_text()


def test_a_cause_from_an_untrusted_incident_log_is_confirmed_only_where_it_is_shown(session, slsm, repo):
    for command in ("make upgrade", "make clean"):
        session().solve(command)
    incident = {"type": "old-schema", "symptom": ERROR, "cause": "MARKER", "fix": "Upgrade"}
    slsm.json("memory", "add", "--stdin-json", stdin=json.dumps(incident), cwd=repo)
    slsm.json("review", "confirm", "fix-1", "fix-2", cwd=repo)
    assert "MARKER" not in str(slsm.json("playbook", "list"))
    slsm.json("review", "undo", cwd=repo)
    assert "MARKER" in slsm.run("review", "confirm", "fix-1", cwd=repo).stdout


def test_an_incident_that_is_dated_years_ahead_explains_no_fix(session, slsm, repo):
    incident = {"ts": "2099-01-01", "type": "old-schema", "symptom": ERROR, "cause": "MARKER", "fix": "Upgrade"}
    (repo / ".ldev/memory").mkdir(parents=True)
    (repo / ".ldev/memory/incidents.jsonl").write_text(json.dumps(incident) + "\n")
    session().solve("make upgrade")
    assert "MARKER" not in str(slsm.json("review", "show", "fix-1", cwd=repo)["pattern"])


def test_a_discarded_fix_stays_away_and_other_steps_may_still_come(session, slsm, repo, steps):
    session().solve("make clean")
    slsm.json("review", "discard", "fix-1", cwd=repo)
    assert session().solve("make clean") == ""
    assert session().fail() == ""
    session().solve("make upgrade")
    assert steps() == [["make upgrade"]]


def test_a_key_on_the_screen_confirms_it(session, slsm, repo, monkeypatch):
    session().solve("make upgrade")
    monkeypatch.chdir(repo)

    async def press():
        app = ReviewApp()
        async with app.run_test() as pilot, asyncio.timeout(30):
            while not app.review.list.current:
                await pilot.pause(0.02)
            await pilot.press("a")
            while not app.review.transcript:
                await pilot.pause(0.02)

    asyncio.run(press())
    assert "$ make upgrade" in session().fail()


def test_a_transcript_adds_its_session_unless_the_hook_has_seen_it(session, slsm, repo, monkeypatch):
    monkeypatch.setattr(agents, "CWD", str(repo))
    (followed := session()).solve("make upgrade")
    for name in (followed.name, "earlier"):
        transcript = agents.Codex().write(type="session_meta", payload={"id": name, "cwd": str(repo)})
        transcript.fail("make check", ERROR).run("make upgrade").run("make check")
    slsm.json("reflect", "--agents")
    assert waiting(slsm, repo) == [("fix-1", 2)]
