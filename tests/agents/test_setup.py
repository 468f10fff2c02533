import json
import os
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from slsm_cli.agents.clients import CLIENTS
from slsm_cli.agents.setup import commented_json
from slsm_cli.routing import run

EXECUTABLE = str(Path(sys.executable).with_name("slsm"))
SERVERS = {
    "claude": (".claude.json", "mcpServers"),
    "codex": (".codex/config.toml", "mcp_servers"),
    "gemini": (".gemini/settings.json", "mcpServers"),
    "copilot": (".copilot/mcp-config.json", "mcpServers"),
    "cursor": (".cursor/mcp.json", "mcpServers"),
    "vscode": (".vscode/mcp.json", "servers"),
}


@pytest.fixture
def setup(home, monkeypatch, capsys):
    """Runs `slsm setup` in this process, with HOME and the working directory both in a scratch folder."""
    monkeypatch.setattr(sys, "argv", [EXECUTABLE])
    monkeypatch.setenv("PATH", os.defpath)

    def command(*arguments, code=0):
        assert run(["setup", *arguments]) == code
        return "".join(capsys.readouterr())

    return command


def write(name, content):
    path = Path.home() / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def read(name):
    path = Path.home() / name
    return (tomllib if path.suffix == ".toml" else json).loads(path.read_text())


def snapshot():
    return {path: (path.read_bytes(), path.stat().st_ino) for path in Path.home().rglob("*") if path.is_file()}


@pytest.mark.parametrize("client", SERVERS)
def test_a_client_is_connected_once_and_disconnected_without_a_trace(setup, client):
    name, key = SERVERS[client]
    theirs = {"theme": "dünn", key: {"other": {"command": "other"}}}
    as_toml = '# mine\ntheme = "dünn"  # why not\n\n[mcp_servers.other]\ncommand = "other"\n'
    text = as_toml if client == "codex" else json.dumps(theirs, indent=4, ensure_ascii=False) + "\n"
    path, before = write(name, text), snapshot()

    assert "Would register the MCP server" in setup(client, "--dry-run")
    assert snapshot() == before

    assert str(path) in setup(client)
    settings, connected = read(name), snapshot()
    server = settings[key].pop("slsm")
    assert (server["command"], server["args"]) == (EXECUTABLE, ["mcp"])
    assert {name: settings[name] for name in theirs} == theirs

    assert "already connected" in setup(client)
    assert "Would remove" in setup(client, "--remove", "--dry-run")
    assert snapshot() == connected

    setup(client, "--remove")
    assert path.read_text() == text
    assert not [content for content, _ in snapshot().values() if b"slsm" in content]


@pytest.mark.parametrize(
    ("client", "name", "matchers"),
    [
        ("claude", ".claude/settings.json", {"PostToolUseFailure": "Bash", "PostToolUse": "Bash|Edit|MultiEdit|Write"}),
        ("codex", ".codex/hooks.json", {"PostToolUse": "Bash|apply_patch"}),
        (
            "gemini",
            ".gemini/settings.json",
            {"AfterTool": "run_shell_command|write_file|replace", "PreCompress": "manual"},
        ),
    ],
)
def test_the_hook_is_registered_for_the_clients_shell_and_editing_tools(setup, client, name, matchers):
    setup(client)
    registered = {event: group.get("matcher") for event, (group,) in read(name)["hooks"].items()}
    assert registered == {**matchers, "SessionStart": None}


def test_the_registered_hook_delivers_a_fix_with_no_help_from_the_environment(slsm, playbook, tmp_path):
    slsm.json("setup", "claude")
    (hook,) = read(".claude/settings.json")["hooks"]["PostToolUseFailure"][0]["hooks"]
    event = {"hook_event_name": "PostToolUseFailure", "tool_name": "Bash", "tool_input": {"command": "npm test"}}
    stdin = json.dumps(event | {"error": "Error: connect ECONNREFUSED 127.0.0.1:7311"})
    env = {"HOME": str(tmp_path)}
    done = subprocess.run(hook["command"], shell=True, input=stdin, env=env, capture_output=True, text=True, check=True)
    assert "make ledger-up" in done.stdout
    assert read(".claude.json")["mcpServers"]["slsm"]["env"] == {"SLSM_HOME": str(playbook.parent)}


def test_a_moved_slsm_is_updated_in_place_beside_the_users_hooks(setup):
    theirs, ours = {"type": "command", "command": "lint"}, {"command": "'/old place/slsm' hook", "timeout": 3}
    write(".claude/settings.json", json.dumps({"hooks": {"PostToolUse": [{"matcher": "*", "hooks": [theirs, ours]}]}}))
    setup("claude")
    (group,) = read(".claude/settings.json")["hooks"]["PostToolUse"]
    assert group["hooks"][0] == theirs
    assert group["hooks"][1]["command"].endswith(f"{EXECUTABLE} hook")
    assert group["hooks"][1]["timeout"] == 3
    setup("claude", "--remove")
    assert read(".claude/settings.json") == {"hooks": {"PostToolUse": [{"matcher": "*", "hooks": [theirs]}]}}


def test_a_projects_settings_go_to_its_root_and_name_no_path(setup, repo, monkeypatch):
    monkeypatch.setenv("PATH", str(Path(EXECUTABLE).parent))
    (repo / "api").mkdir()
    monkeypatch.chdir(repo / "api")
    setup("claude", "--project")
    assert read("shop/.mcp.json") == {"mcpServers": {"slsm": {"type": "stdio", "command": "slsm", "args": ["mcp"]}}}
    assert read("shop/.claude/settings.json")["hooks"]["SessionStart"][0]["hooks"][0]["command"] == "slsm hook"


@pytest.mark.parametrize(
    ("client", "variable", "names"),
    [
        ("claude", "CLAUDE_CONFIG_DIR", {".claude.json", "settings.json"}),
        ("codex", "CODEX_HOME", {"config.toml", "hooks.json"}),
        ("gemini", "GEMINI_CLI_HOME", {".gemini/settings.json"}),
        ("copilot", "COPILOT_HOME", {"mcp-config.json", "hooks/slsm.json"}),
        ("opencode", "XDG_CONFIG_HOME", {"opencode/opencode.json", "opencode/plugins/slsm.js"}),
    ],
)
def test_a_clients_own_folder_variable_is_followed(setup, monkeypatch, tmp_path, client, variable, names):
    monkeypatch.setenv(variable, str(tmp_path / "elsewhere"))
    setup(client)
    assert set(snapshot()) == {tmp_path / "elsewhere" / name for name in names}


def test_a_linked_file_keeps_its_link_mode_and_line_ends(setup, tmp_path):
    real = write("dotfiles/cursor.json", b'\xef\xbb\xbf{\r\n\t"emoji": "\\ud83d"\r\n}\r\n')
    real.chmod(0o640)
    (tmp_path / ".cursor").mkdir()
    (tmp_path / ".cursor/mcp.json").symlink_to(real)
    setup("cursor")
    assert real.read_bytes().startswith(b'{\r\n\t"emoji": "\\ud83d",\r\n\t"mcpServers"')
    assert real.stat().st_mode & 0o777 == 0o640


@pytest.mark.parametrize(
    "text",
    ['mcp_servers = {other = {command = "x"}}\n', 'mcp_servers.other.command = "x"\n[tui]\nmouse = true\n'],
    ids=["inline", "dotted"],
)
def test_other_spellings_of_a_toml_table_are_extended(setup, text):
    write(".codex/config.toml", text)
    setup("codex")
    assert set(read(".codex/config.toml")["mcp_servers"]) == {"other", "slsm"}
    setup("codex", "--remove")
    assert read(".codex/config.toml") == tomllib.loads(text)


@pytest.mark.parametrize(
    ("client", "name", "content", "message"),
    [
        ("claude", ".claude/settings.json", '{\nmine\n"a": 1}', "settings.json:2: not valid JSON"),
        ("claude", ".claude/settings.json", '{"hooks": {"PostToolUse": "lint"}}', "`PostToolUse` should be a list"),
        ("gemini", ".gemini/settings.json", "[]", "one JSON object"),
        ("cursor", ".cursor/mcp.json", '{"a": 1}'.encode("utf-16"), "not UTF-8"),
        ("codex", ".codex/config.toml", "model = \n", "line 1"),
    ],
)
def test_a_file_that_cannot_be_edited_safely_stops_every_change(setup, client, name, content, message):
    write(name, content)
    before = snapshot()
    assert message in setup(client, code=1)
    assert "mcp" in setup(client, "--print")
    assert snapshot() == before


def test_removing_what_is_not_there_creates_nothing(setup):
    assert "not connected" in setup("claude", "--remove")
    assert snapshot() == {}


def test_comments_and_trailing_commas_stay(setup):
    text = '// mine\n{\n  "url": "http://a/*b*/", /* why */\n  "mcp": {\n    "other": {}, // theirs\n  },\n  "last": 1 // end\n}\n'
    path = write(".config/opencode/opencode.jsonc", text)
    setup("opencode")
    assert commented_json.loads(path.read_text())["mcp"]["slsm"]["command"] == [EXECUTABLE, "mcp"]
    assert set(text.splitlines()) <= set(path.read_text().splitlines())
    assert EXECUTABLE in (path.parent / "plugins/slsm.js").read_text()
    setup("opencode", "--remove")
    assert set(snapshot()) == {path}
    assert path.read_text() == text.replace("{}, //", "{} //")


VALUES = st.recursive(
    st.sampled_from([2, "//", ",}", None]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from("abc"), inner),
    max_leaves=6,
)
OBJECTS = st.dictionaries(st.sampled_from("abc"), VALUES)


@settings(max_examples=150)
@given(OBJECTS, OBJECTS, st.sampled_from([None, 2]), st.sampled_from(["\n", " // a, ]\n", " /* a */\n"]))
def test_any_change_can_be_spliced_in(before, after, indent, ending):
    text = (json.dumps(before, indent=indent) + "\n").replace("\n", ending)
    assert commented_json.loads(commented_json.edited(text, after)) == after


def test_the_permission_is_offered_and_added_only_when_asked_for(setup):
    theirs = {"permissions": {"allow": ["Bash(ls)"]}}
    write(".claude/settings.json", json.dumps(theirs))
    assert "--allow" in setup("claude")
    assert read(".claude/settings.json")["permissions"] == theirs["permissions"]
    setup("claude", "--allow")
    setup("claude")
    assert read(".claude/settings.json")["permissions"] == {"allow": ["Bash(ls)", "mcp__slsm"]}
    setup("claude", "--remove")
    assert read(".claude/settings.json") == theirs


def findings(slsm, code=0):
    checks = slsm.json("doctor", code=code)["checks"]
    return [f"{check['status']}: {check['message']}" for check in checks if check["check"] == "agents"]


def test_doctor_checks_each_agent_that_is_set_up(slsm):
    write(".claude.json", '{"projects": {"/home/dev/slsm": {}}}')
    assert findings(slsm) == ["ok: None is connected. `slsm setup claude` connects one."]
    for name in CLIENTS:
        slsm.json("setup", name)
    assert [line.partition(": Connected in")[0] for line in findings(slsm)] == [
        f"ok: {c.title}" for c in CLIENTS.values()
    ]


def test_doctor_names_what_keeps_an_agent_from_working_and_setup_mends_it(slsm):
    old = {"matcher": "Bash", "hooks": [{"type": "command", "command": "/gone/slsm hook"}]}
    write(".claude/settings.json", json.dumps({"hooks": {"PostToolUse": [old]}}))
    assert findings(slsm, code=1) == [
        "warning: Claude Code: The MCP server is not registered. Run `slsm setup claude`.",
        "fault: Claude Code: It starts /gone/slsm, which is not found. Run `slsm setup claude` again.",
        "warning: Claude Code: The hook is not told of every event that it needs. Run `slsm setup claude` again.",
    ]
    slsm.json("setup", "claude")
    assert len(read(".claude/settings.json")["hooks"]["PostToolUse"]) == 1
    assert findings(slsm)[0].startswith("ok")
    write(".claude.json", "{")
    assert ".claude.json:1: not valid JSON" in findings(slsm, code=1)[0]
