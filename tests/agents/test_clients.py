"""Each client's events, in the shapes that it sends, and the reply that it reads."""

import json

import pytest

from slsm_cli.agents.clients import CLIENTS
from slsm_memory.drafts.captures import captures_of
from slsm_memory.store.database import open_state
from transcripts.agents import Codex

KNOWN = "Error: connect ECONNREFUSED 127.0.0.1:7311"
NEW = "Error: the ledger schema is behind"
PATCH = "*** Begin Patch\n*** Add File: .env\n+PORT=1\n*** End Patch"

pytestmark = pytest.mark.usefixtures("indexed", "playbook")


def tool(event, name, given, **more):
    return {"hook_event_name": event, "session_id": "s1", "tool_name": name, "tool_input": given, **more}


def claude(command, code, output):
    if code:
        return tool("PostToolUseFailure", "Bash", {"command": command}, error=f"Exit code {code}\n{output}")
    return tool("PostToolUse", "Bash", {"command": command}, tool_response={"stdout": output})


def codex(command, code, output):
    """The event has only the last line, as after polling."""
    rollout = Codex().complete("exec-0", "make", NEW, 1).complete("exec-1", command, f"{output}\nbye", code)
    more = {"tool_use_id": "exec-1", "transcript_path": str(rollout.path), "turn_id": "t"}
    rollout.path.write_text(rollout.path.read_text().replace("file:///home/dev/shop", ""))
    return tool("PostToolUse", "Bash", {"command": command}, tool_response="bye", **more)


def gemini(command, code, output):
    ending = f"Exit Code: {code}\n" * bool(code) + "Process Group PGID: 7"
    content = f"<untrusted_context>\nOutput: {output}\n{ending}\n</untrusted_context>"
    return tool("AfterTool", "run_shell_command", {"command": command}, tool_response={"llmContent": content})


def copilot(command, code, output):
    result = {
        "result_type": "success",
        "text_result_for_llm": f"{output}\n<shellId: 0 completed with exit code {code}>",
    }
    return tool("PostToolUse", "Bash", {"command": command}, tool_result=result)


def opencode(command, code, output):
    return tool("tool.execute.after", "bash", {"command": command}, client="opencode", exit_code=code, output=output)


def cursor(command, code, output):
    result = json.dumps({"output": output, "exitCode": code})
    return tool("postToolUse", "Shell", {"command": command, "cwd": ""}, conversation_id="s1", tool_output=result)


def vscode(command, code, output, **given):
    response = output + f"\n\nCommand exited with code {code}" * bool(code)
    return tool("PostToolUse", "run_in_terminal", {"command": command, **given}, tool_response=response)


def nested(reply):
    return reply["hookSpecificOutput"]["additionalContext"]


DIALECTS = {
    "claude": (claude, tool("PostToolUse", "Write", {"file_path": ".env"}, tool_response={}), nested),
    "codex": (codex, tool("PostToolUse", "apply_patch", {"command": PATCH}, tool_response="Exit code: 0\nOutput:\n", turn_id="t"), nested),
    "gemini": (gemini, tool("AfterTool", "replace", {"file_path": ".env"}, tool_response={"llmContent": "Done"}), nested),
    "copilot": (copilot, tool("PostToolUse", "Write", {"path": ".env"}, tool_result={"result_type": "success"}), lambda reply: reply["additionalContext"]),
    "opencode": (opencode, tool("tool.execute.after", "write", {"filePath": ".env"}, client="opencode"), lambda reply: reply["note"]),
    "cursor": (cursor, {"hook_event_name": "afterFileEdit", "conversation_id": "s1", "file_path": ".env"}, lambda reply: reply["additional_context"]),
    "vscode": (vscode, tool("PostToolUse", "multi_replace_string_in_file", {"replacements": [{"filePath": ".env"}] * 2}, tool_response="Done"), nested),
}  # fmt: skip


@pytest.fixture
def send(slsm):
    def run(event):
        done = slsm.run("hook", stdin=json.dumps(event))
        assert done.stderr == ""
        return json.loads(done.stdout or "null")

    return run


@pytest.mark.parametrize("name", CLIENTS)
def test_a_client_gets_its_note_and_its_fixes_are_kept(send, home, tmp_path, name):
    ran, edit, note_in = DIALECTS[name]
    if name != "vscode":  # which does not say that a command passed
        assert send(ran("make report", 0, KNOWN)) is None
    note = note_in(send(ran("npm test", 1, KNOWN)))
    assert "$ make ledger-up" in note
    assert f"tool {CLIENTS[name].tool_prefix}slsm_feedback" in note
    for event in (ran("make check", 2, NEW), ran("make upgrade", 0, ""), edit):
        assert send(event) is None
    assert "has kept" in note_in(send(ran("make check", 0, "ok")))
    with open_state(home) as db:
        (capture,) = captures_of(db, tmp_path)
    assert capture.pattern.symptoms == (NEW,)
    assert [fix.step for fix in capture.pattern.fixes] == ["Run `make upgrade`", "Edit .env"]


def test_with_no_exit_code_nothing_counts_as_a_success(send, deliveries):
    send(codex("npm test", 1, KNOWN))
    send(codex("npm test", 1, "the train has left"))
    send(codex("npm test", 0, "ok") | {"transcript_path": None})
    assert deliveries() == (1, 0)
    send(codex("npm test", 0, "ok"))
    assert deliveries() == (1, 1)


def test_cursors_other_shell_reports_a_failure_as_such(send):
    failure = tool("postToolUseFailure", "Shell", {"command": "npm test"}, conversation_id="s1", error_message=KNOWN)
    assert "$ make ledger-up" in send(failure)["additional_context"]


def test_in_vs_code_only_a_command_that_ended_with_no_error_has_passed(send, deliveries):
    assert "$ make ledger-up" in nested(send(vscode("npm test", 0, KNOWN)))
    send(vscode("npm test", 0, "", isBackground=True))
    send(vscode("npm test", 0, "Command is running in terminal with ID=7"))
    send(vscode("npm test", 0, "Note: Command timed out after 5000ms.\n\n3 passing"))
    send(vscode("npm test", 0, NEW))
    assert deliveries() == (1, 0)
    send(vscode("npm test", 0, "12 passing"))
    assert deliveries() == (1, 1)


def test_the_person_is_told_in_the_way_that_each_client_allows(send):
    for event in (claude("make check", 2, NEW), claude("make upgrade && make check", 0, "")):
        send(event)
    start = {"hook_event_name": "SessionStart", "session_id": "s2"}
    assert set(send(start | {"source": "startup"})) == {"systemMessage"}
    assert "Tell the user: slsm: 1 fix" in send(start | {"source": "new", "timestamp": "now"})["additionalContext"]


@pytest.mark.parametrize("command", ["npm test", "cat app.log | tail"])
def test_a_successful_command_imports_next_to_nothing(slsm, command):
    slsm.run("hook", stdin=json.dumps(claude(command, 0, "ok")))  # the first in a folder reads its packages
    done = slsm.run("hook", stdin=json.dumps(claude(command, 0, "ok")), env={"PYTHONPROFILEIMPORTTIME": "1"})
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "slsm_cli.agents.hook" in imported
    assert not imported & {"datetime", "hashlib", "msgspec", "pathlib", "sqlite3", "slsm_reflect.redaction"}


def test_a_failure_imports_nothing_heavy(slsm):
    event = json.dumps(claude("npm test", 1, "Error: connect ECONNREFUSED 127.0.0.1:5432"))
    slsm.run("hook", stdin=event)
    done = slsm.run("hook", stdin=event, env={"PYTHONPROFILEIMPORTTIME": "1"})
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "slsm_cli.agents.hook.session" in imported
    assert not imported & {"click", "hashlib", "msgspec", "yaml"}
