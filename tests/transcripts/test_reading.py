"""Which records become events, and that each counts once."""

import json
import shutil
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from slsm_daemon.agents.actions import action_of
from slsm_daemon.agents.results import Call
from slsm_daemon.sources.passages import FILE_PREFIX, MAX_RECORD_BYTES
from slsm_reflect.rules import NO_RULES
from transcripts.agents import REFUSED, Claude, Codex, Gemini


def test_an_error_printed_many_times_by_one_run_counts_once(intake):
    Claude().fail(output=f"> jest\n{REFUSED}\n" * 5)
    assert intake.read().errors == [REFUSED]


@pytest.mark.parametrize("agent", [Claude, Codex, Gemini])
def test_an_error_counts_once_in_a_session(intake, agent):
    session = agent().fail().fail()
    intake.read()
    session.fail()
    agent().fail()
    assert intake.read().errors == [REFUSED] * 2


def test_an_archived_codex_session_is_read_and_counts_once(intake, tmp_path):
    early, late = Codex().recover("make db"), Codex()
    intake.read()
    (archive := tmp_path / ".codex/archived_sessions").mkdir()
    for session in (early, late.fail()):
        session.path.rename(archive / session.path.name)
    assert (intake.read().errors, intake.fixes) == ([REFUSED] * 2, ["make db"])


CURSOR_OF_1_0 = """{"offset":2015,"lines":7,"anchor":"a6f5600fe79128202fba","ledger":{"calls":{"ff137d427dc34502d9fe":{"parts":[{"key":"cc550e4ca301be7e","change":["Run npm run","npm run migrate"]}]}},"answered":["bbe341953cbae81dc2e4","7bc71010c7d69b6fc806","37da2b45ab6e4d6be09f"],"failures":[{"goal":["05969c52dcdea4ad"],"shape":"Error: connect ECONNREFUSED <ip>:5432","message":"Error: connect ECONNREFUSED 127.0.0.1:5432","variants":[["Run npm test","CI=1 npm test"]],"changes":[["Run docker compose","docker compose up -d db"],["Edit .env",""]]}]}}"""


def test_a_cursor_of_version_1_0_goes_on_with_its_open_call_and_failure(intake):
    session = Claude()
    shutil.copy(Path(__file__).with_name("read_by_1_0.jsonl"), session.path)
    intake[f"{FILE_PREFIX}{session.path}"] = CURSOR_OF_1_0
    session.write(type="user", message={"content": [{"type": "tool_result", "tool_use_id": "toolu_" + "a" * 24}]})
    assert '{"step":"Edit .env","is_edit":true}' in intake.read()[f"{FILE_PREFIX}{session.path}"]
    session.run("CI=1 npm test")
    assert (intake.read().errors, intake.fixes) == ([], ["docker compose up -d db", "Edit .env", "npm run migrate"])


def test_a_failure_that_does_not_read_as_an_error_is_known_by_its_last_line(intake):
    Claude().fail("./deploy.sh", "checking\nthe release train has left")
    assert intake.read().errors == ["the release train has left"]


def test_errors_that_were_only_read_or_quoted_by_slsm_are_not_events(intake):
    session = (
        Claude().run("cat app.log | tail", REFUSED).run("docker logs web | head", REFUSED).run("npm test", REFUSED)
    )
    session.fail("slsm context -", REFUSED).run("npm test", REFUSED, code=130)
    session.tool("Bash", {"command": "npm test"}, "The user rejected this tool use: error", "Error", is_error=True)
    session.write(type="attachment", message=json.loads(Claude().fail().path.read_text().splitlines()[1])["message"])
    session.fail("make", "Error: no rule\n<system-reminder>[slsm] Error: from the hook</system-reminder>")
    assert sorted(intake.read().errors) == [REFUSED, "Error: no rule"]


def test_content_may_be_a_list_of_blocks_and_end_in_half_a_character(intake):
    blocks = [{"type": "text", "text": f"Exit code 1\n{REFUSED} \ud83d"}]
    Claude().tool("Bash", {"command": "make \ud83d"}, blocks, "Error", is_error=True)
    assert intake.read().errors == [f"{REFUSED} ?"]


@pytest.mark.parametrize(
    ("name", "command", "output"),
    [
        ("shell", ["bash", "-lc", "make"], json.dumps({"output": REFUSED, "metadata": {"exit_code": 2}})),
        ("shell_command", "make", f"Exit code: 2\nWall time: 1 seconds\nOutput:\n{REFUSED}"),
    ],
)
def test_other_codex_shell_tools_are_read(intake, name, command, output):
    session = Codex()
    session.answer(session.call(name, {"command": command}), output)
    assert intake.read().errors == [REFUSED]


def test_a_slow_codex_command_counts_when_it_ends(intake):
    session = Codex()
    call_id = session.call("exec_command", {"cmd": "npm test"})
    session.answer(call_id, "Process running with session ID 7\nOutput:\n")
    assert intake.read().errors == []
    session.complete(call_id, "npm test", REFUSED, 1)
    assert intake.read().errors == [REFUSED]


@pytest.mark.parametrize("agent", [Claude, Codex, Gemini])
def test_a_transcript_read_while_it_is_written_gives_the_same_result(intake, agent):
    path = agent().recover("make db").path
    content = path.read_bytes()
    for size in [*range(0, len(content), 97), len(content)]:
        path.write_bytes(content[:size])
        intake.read(final=False)
    assert (intake.errors, intake.fixes) == ([REFUSED], ["make db"])


def test_a_forked_or_rewritten_session_counts_only_what_is_new(intake):
    session, fork = Claude().recover("make db"), Claude()
    intake.read()
    shutil.copy(session.path, fork.path)
    fork.fail(output="Error: no rule")
    session.path.write_text('{"type": "summary"}\n' + session.path.read_text())
    assert (intake.read().errors, intake.fixes) == ([REFUSED, "Error: no rule"], ["make db"])


def test_the_cursor_of_a_deleted_transcript_is_dropped(intake):
    path = Claude().fail().path
    assert intake.read().under(FILE_PREFIX)
    path.unlink()
    assert not intake.read().under(FILE_PREFIX)


def test_a_bom_crlf_and_bad_lines_change_nothing(intake):
    path = Claude().recover("make db").path
    path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b'\r\n\r\n{"tool_use" \xe9\r\n', 3).rstrip())
    assert (intake.read().errors, intake.fixes) == ([REFUSED], ["make db"])


def test_a_record_past_the_limit_is_skipped_with_a_notice(intake):
    session = Claude().write(type="user", image="x" * MAX_RECORD_BYTES).fail()
    assert intake.read().errors == [REFUSED]
    assert intake.source.health()[0].notice == f"skipped {session.path}:1: longer than 8 MiB"


def test_utf16_does_not_pass_for_a_session_with_no_failure(intake):
    path = Claude().fail().path
    path.write_text(path.read_text(), "utf-16")
    assert "UTF-16" in intake.read().source.health()[0].notice


def test_the_agents_folders_can_be_moved(intake, tmp_path, monkeypatch):
    for session, variable in ((Claude(), "CLAUDE_CONFIG_DIR"), (Codex(), "CODEX_HOME")):
        folder = tmp_path / session.fail().path.relative_to(tmp_path).parts[0]
        monkeypatch.setenv(variable, str(folder.rename(tmp_path / variable)))
    Gemini().fail()
    (tmp_path / "elsewhere").mkdir()
    (tmp_path / ".gemini").rename(tmp_path / "elsewhere/.gemini")
    monkeypatch.setenv("GEMINI_CLI_HOME", str(tmp_path / "elsewhere"))
    assert intake.read().errors == [REFUSED] * 3


SHELL_WORDS = [
    "cd",
    "sudo",
    "make",
    "cat",
    "A=1",
    "x",
    "|",
    "&&",
    ";",
    "\n",
    ">",
    "2>&1",
    "<<E",
    "E",
    "'",
    '"',
    "(",
    "#",
]


@settings(max_examples=300, suppress_health_check=[HealthCheck.too_slow])
@given(st.lists(st.sampled_from(SHELL_WORDS), max_size=8).map(" ".join))
def test_a_proposed_command_is_made_only_of_what_the_agent_typed(command):
    action = action_of(Call(command, cwd="/srv"), NO_RULES)
    proposed = [part.change.command for part in action.parts if part.change] if action else []
    assert all(piece in command for each in proposed for piece in each.split(" && ") if piece[:3] != "cd ")
