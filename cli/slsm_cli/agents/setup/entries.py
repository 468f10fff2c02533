"""The entries that slsm owns in a client's settings. All else there is left as it was."""

import re
import shlex
from collections.abc import MutableMapping
from typing import Any, NamedTuple

Table = MutableMapping[str, Any]

_NAME = "slsm"
_HOOK_COMMAND = re.compile(r"""(?:^|[\s/])slsm['"]? hook$""")


class Launcher(NamedTuple):
    """How a client starts slsm."""

    executable: str
    home: str | None = None  # SLSM_HOME, which clients do not pass on by themselves


class UnexpectedShape(Exception):
    pass


class ServerEntry(NamedTuple):
    key: str  # of the table that lists the client's servers
    typed: bool = False

    @property
    def name(self) -> str:
        return "MCP server"

    def add(self, settings: Table, launcher: Launcher) -> None:
        server = _table(_table(settings, self.key), _NAME)
        if self.typed:
            server["type"] = "stdio"
        server["command"] = launcher.executable
        server["args"] = ["mcp"]
        if launcher.home:
            _table(server, "env")["SLSM_HOME"] = launcher.home
        elif "env" in server:
            _table(server, "env").pop("SLSM_HOME", None)

    def remove(self, settings: Table) -> None:
        if self.key in settings and _NAME in _table(settings, self.key):
            _discard(settings, self.key, _NAME)


class HookEntry(NamedTuple):
    tool: str  # what the client calls its shell tool
    tool_events: tuple[str, ...]
    timeout: int  # in the client's unit

    @property
    def name(self) -> str:
        return "hook"

    def add(self, settings: Table, launcher: Launcher) -> None:
        command = f"{shlex.quote(launcher.executable)} hook"
        if launcher.home:
            command = f"SLSM_HOME={shlex.quote(launcher.home)} {command}"
        for event in (*self.tool_events, "SessionStart"):
            groups = _tables(_table(settings, "hooks"), event)
            present = [hook for group in groups for hook in _own_hooks(group)]
            for hook in present:
                hook["command"] = command
            if not present:
                matcher = {"matcher": self.tool} if event in self.tool_events else {}
                groups.append({**matcher, "hooks": [{"type": "command", "command": command, "timeout": self.timeout}]})

    def remove(self, settings: Table) -> None:
        for event in (*self.tool_events, "SessionStart"):
            if "hooks" not in settings or event not in _table(settings, "hooks"):
                continue
            groups = _tables(settings["hooks"], event)
            for group in [group for group in groups if _own_hooks(group)]:
                own = _own_hooks(group)
                group["hooks"] = [hook for hook in group["hooks"] if hook not in own]
                if not group["hooks"]:
                    groups.remove(group)
                if not groups:
                    _discard(settings, "hooks", event)


Entry = ServerEntry | HookEntry


def _own_hooks(group: Table) -> list[Table]:
    hooks = _tables(group, "hooks") if "hooks" in group else []
    return [hook for hook in hooks if _HOOK_COMMAND.search(str(hook.get("command")))]


def _discard(settings: Table, section: str, key: str) -> None:
    del settings[section][key]
    if not settings[section]:
        del settings[section]


def _table(parent: Table, key: str) -> Table:
    if key not in parent:
        parent[key] = {}
    table = parent[key]
    if not isinstance(table, MutableMapping):
        raise UnexpectedShape(f"`{key}` should hold names and their settings")
    return table


def _tables(parent: Table, key: str) -> list[Table]:
    tables = parent.setdefault(key, [])
    if not isinstance(tables, list) or not all(isinstance(table, dict) for table in tables):
        raise UnexpectedShape(f"`{key}` should be a list of objects")
    return tables
