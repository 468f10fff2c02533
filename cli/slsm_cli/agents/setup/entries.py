"""The entries that slsm owns in a client's settings. All else there is left as it was."""

import json
import os
import re
import shlex
from collections.abc import Mapping, MutableMapping

from slsm_reflect.hints import Any
from slsm_reflect.tuples import NamedTuple

Table = MutableMapping[str, Any]

_NAME = "slsm"
_HOOK_COMMAND = r"""(?:^|[\s/])slsm['"]? hook$"""
_HOOK_SECONDS = 30  # time to index a large playbook: a hook that is cut short would start again each time
_PLUGIN_LAUNCHER = r"(?m)(?<=^const LAUNCHER = ).*(?=;$)"


class Launcher(NamedTuple):
    """How a client starts slsm."""

    executable: str
    home: str | None = None  # SLSM_HOME, which clients do not pass on by themselves


class UnexpectedShape(Exception):
    pass


class ServerEntry(NamedTuple):
    key: str  # of the table that lists the client's servers
    type: str = ""
    as_one_list: bool = False  # the command with its arguments, as OpenCode has it

    @property
    def name(self) -> str:
        return "MCP server"

    def add(self, settings: Table, launcher: Launcher) -> None:
        server, variables = _table(_table(settings, self.key), _NAME), self._variables
        if self.type:
            server["type"] = self.type
        command = [launcher.executable, "mcp"]
        server.update({"command": command} if self.as_one_list else {"command": command[0], "args": command[1:]})
        if launcher.home:
            _table(server, variables)["SLSM_HOME"] = launcher.home
        elif variables in server:
            _table(server, variables).pop("SLSM_HOME", None)

    def remove(self, settings: Table) -> None:
        if self.key in settings and _NAME in _table(settings, self.key):
            _discard(settings, self.key, _NAME)

    def launcher_in(self, settings: Table) -> Launcher | None:
        if not (server := _table(_table(settings, self.key), _NAME)):
            return None
        command = server.get("command")
        executable = command[0] if command and isinstance(command, list) else command
        return Launcher(str(executable), _table(server, self._variables).get("SLSM_HOME"))

    @property
    def _variables(self) -> str:
        return "environment" if self.as_one_list else "env"


class HookEntry(NamedTuple):
    events: Mapping[str, str]  # each with its matcher: mostly tools' names, between bars
    in_groups: bool = True  # a matcher stands over a list of hooks, and not in the hook
    timeout_key: str = "timeout"
    units_per_second: int = 1

    @property
    def name(self) -> str:
        return "hook"

    def add(self, settings: Table, launcher: Launcher) -> None:
        command = f"{shlex.quote(launcher.executable)} hook"
        if launcher.home:
            command = f"SLSM_HOME={shlex.quote(launcher.home)} {command}"
        if not self.in_groups:
            settings.setdefault("version", 1)
        for event, matcher in self.events.items():
            present = self._registered(settings, event)
            for hook in present:
                hook["command"] = command
            if not present:
                _remove_hooks(settings, event)  # an earlier slsm's, for fewer tools
                hook = {"type": "command", "command": command, self.timeout_key: _HOOK_SECONDS * self.units_per_second}
                group = ({"matcher": matcher} if matcher else {}) | ({"hooks": [hook]} if self.in_groups else hook)
                _tables(_table(settings, "hooks"), event).append(group)

    def remove(self, settings: Table) -> None:
        for event in self.events:
            _remove_hooks(settings, event)

    def launcher_in(self, settings: Table) -> Launcher | None:
        groups = [group for event in self.events for group in _tables(_table(settings, "hooks"), event)]
        for hook in (hook for group in groups for hook in _own_hooks(group)):
            words = shlex.split(hook["command"])
            variables = dict(word.split("=", 1) for word in words if "=" in word)
            return Launcher(next(word for word in words if "=" not in word), variables.get("SLSM_HOME"))
        return None

    def is_complete(self, settings: Table) -> bool:
        return all(self._registered(settings, event) for event in self.events)

    def _registered(self, settings: Table, event: str) -> list[Table]:
        wanted = set(self.events[event].split("|"))
        return [
            hook
            for group in _tables(_table(settings, "hooks"), event)
            if (matcher := str(group.get("matcher") or "*")) in ("*", ".*") or wanted - {""} <= set(matcher.split("|"))
            for hook in _own_hooks(group)
        ]


class PermissionEntry(NamedTuple):
    """Lets the agent call slsm's MCP tools without asking. It is added only when the user wants it."""

    tables: tuple[str, ...]
    key: str
    value: list[str] | bool

    @property
    def name(self) -> str:
        return "permission"

    def add(self, settings: Table, _: Launcher) -> None:
        for name in self.tables:
            settings = _table(settings, name)
        if isinstance(self.value, bool):
            settings[self.key] = self.value
        elif not isinstance(listed := settings.setdefault(self.key, []), list):
            raise UnexpectedShape(f"`{self.key}` should be a list")
        else:
            listed += [rule for rule in self.value if rule not in listed]

    def remove(self, settings: Table) -> None:
        """A permission inside the server's own entry goes with that."""
        section = self.tables[0]
        if isinstance(self.value, list) and section in settings:
            listed = _table(settings, section).get(self.key)
            if isinstance(listed, list) and any(rule in listed for rule in self.value):
                listed[:] = [rule for rule in listed if rule not in self.value]
                if not listed:
                    _discard(settings, section, self.key)


class PluginEntry(NamedTuple):
    """A whole file, which calls the hook for a client that has none."""

    source: str  # beside this module
    events: Mapping[str, str]

    @property
    def name(self) -> str:
        return "hook"

    def text(self, launcher: Launcher) -> str:
        with open(os.path.join(os.path.dirname(__file__), self.source), encoding="utf-8") as file:
            return re.sub(_PLUGIN_LAUNCHER, lambda _: json.dumps(launcher._asdict()), file.read())

    def launcher_in(self, text: str) -> Launcher | None:
        found = re.search(_PLUGIN_LAUNCHER, text)
        given = json.loads(found[0]) if found else None
        return Launcher(str(given.get("executable")), given.get("home")) if isinstance(given, dict) else None


Entry = ServerEntry | HookEntry | PermissionEntry | PluginEntry


def _own_hooks(group: Table) -> list[Table]:
    hooks = _tables(group, "hooks") if "hooks" in group else [group]
    return [hook for hook in hooks if re.search(_HOOK_COMMAND, str(hook.get("command")))]


def _remove_hooks(settings: Table, event: str) -> None:
    if "hooks" not in settings or event not in _table(settings, "hooks"):
        return
    groups = _tables(settings["hooks"], event)
    for group in [group for group in groups if _own_hooks(group)]:
        own = _own_hooks(group)
        if others := [hook for hook in group.get("hooks", ()) if hook not in own]:
            group["hooks"] = others
        else:
            groups.remove(group)
        if not groups:
            _discard(settings, "hooks", event)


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
