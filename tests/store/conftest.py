import json

import pytest


@pytest.fixture
def log(slsm, indexed, tmp_path):
    """Appends errors to a log, reads it, and gives the reply."""

    def add(*messages, name="api.log", times=4, stamp="2026-03-05T10:00:00Z", flags=(), **options):
        with (tmp_path / name).open("a") as file:
            file.writelines(f"{stamp} ERROR {message}\n" for message in messages * times)
        return slsm.json("reflect", tmp_path / name, *flags, **options)

    return add


@pytest.fixture
def waiting(slsm):
    """The ids of the proposals that mention these words."""
    return lambda *words, **options: [
        each["id"] for each in slsm.json("review", "list", *words, **options)["proposals"]
    ]


@pytest.fixture
def holding(home):
    """The files that slsm keeps whose bytes have this text. The config is the user's."""
    return lambda text: [
        path.name
        for path in home.root.rglob("*")
        if path.is_file() and path != home.config and text.encode() in path.read_bytes()
    ]


@pytest.fixture
def agent_ran(slsm, tmp_path):
    """Tells the hook of a command in the repository `shop`, and gives its note."""
    (tmp_path / "shop/.git").mkdir(parents=True, exist_ok=True)

    def ran(command, error=None, session="one"):
        event = {"session_id": session, "tool_name": "Bash", "tool_input": {"command": command}}
        ending = {"error": error} if error else {"tool_response": {"stdout": ""}}
        event |= {"cwd": str(tmp_path / "shop"), "hook_event_name": "PostToolUse" + "Failure" * bool(error), **ending}
        return slsm.run("hook", stdin=json.dumps(event), cwd=tmp_path / "shop").stdout

    return ran
