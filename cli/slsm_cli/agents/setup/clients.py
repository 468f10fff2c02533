"""Where each client keeps its settings, and which entries go there."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from slsm_cli.agents.setup.entries import Entry, HookEntry, ServerEntry

Files = dict[Path, list[Entry]]

_HOOK_SECONDS = 30  # time to index a large playbook: a hook that is cut short would start again each time


class Client(NamedTuple):
    title: str
    files: Callable[[Path | None], Files]  # for that project, or else for the user
    next_step: str
    per_project: bool = False  # has no settings for the user that slsm edits


def _claude(project: Path | None) -> Files:
    server = ServerEntry("mcpServers", typed=True)
    hook = HookEntry("Bash", ("PostToolUseFailure", "PostToolUse"), _HOOK_SECONDS)
    if project:
        return {project / ".mcp.json": [server], project / ".claude/settings.json": [hook]}
    if folder := _folder_in("CLAUDE_CONFIG_DIR"):
        return {folder / ".claude.json": [server], folder / "settings.json": [hook]}
    return {Path.home() / ".claude.json": [server], Path.home() / ".claude/settings.json": [hook]}


def _codex(project: Path | None) -> Files:
    folder = project / ".codex" if project else _folder_in("CODEX_HOME") or Path.home() / ".codex"
    hook = HookEntry("Bash", ("PostToolUse",), _HOOK_SECONDS)
    return {folder / "config.toml": [ServerEntry("mcp_servers")], folder / "hooks.json": [hook]}


def _gemini(project: Path | None) -> Files:
    hook = HookEntry("run_shell_command", ("AfterTool",), _HOOK_SECONDS * 1000)
    return {(project or Path.home()) / ".gemini/settings.json": [ServerEntry("mcpServers"), hook]}


def _cursor(project: Path | None) -> Files:
    return {(project or Path.home()) / ".cursor/mcp.json": [ServerEntry("mcpServers")]}


def _vscode(project: Path | None) -> Files:
    return {project / ".vscode/mcp.json": [ServerEntry("servers", typed=True)]} if project else {}


def _folder_in(variable: str) -> Path | None:
    return Path(folder).expanduser() if (folder := os.environ.get(variable)) else None


CLIENTS = {
    "claude": Client("Claude Code", _claude, "Start a new session; /mcp and /hooks should both list slsm."),
    "codex": Client("Codex", _codex, "Start a new session and trust the hook, or Codex will not run it."),
    "gemini": Client("Gemini CLI", _gemini, "Start a new session; /mcp should list slsm."),
    "cursor": Client("Cursor", _cursor, "Restart Cursor; its MCP settings should list slsm."),
    "vscode": Client("VS Code", _vscode, "Start slsm from the command MCP: List Servers.", per_project=True),
}
