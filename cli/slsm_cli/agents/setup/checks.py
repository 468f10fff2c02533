"""What `slsm doctor` says of each agent that has slsm in its settings."""

import shutil
from collections.abc import Iterator
from pathlib import Path

from slsm_cli.agents.clients import CLIENTS
from slsm_cli.agents.setup.edits import Files, explaining, files_of, text_of, values_of
from slsm_cli.agents.setup.entries import HookEntry, Launcher, PermissionEntry, PluginEntry
from slsm_daemon.diagnostics.doctor import Finding, Status
from slsm_memory.errors import SlsmError
from slsm_memory.home import Home

_CHECK = "agents"


def check_agents(home: Home, project: Path) -> list[Finding]:
    findings = []
    for name, client in CLIENTS.items():
        own = files_of(client, None)
        for files, flag in ((own, ""), (files_of(client, project), " --project")):
            if any(_has_slsm(path, files) for path in files) and not (flag and project == Path.home() and own):
                problems = list(dict.fromkeys(_problems(files, home, f"`slsm setup {name}{flag}`")))
                connected: tuple[Status, str] = "ok", f"Connected in {' and '.join(map(str, files))}."
                findings += [
                    Finding(_CHECK, status, f"{client.title}: {text}") for status, text in problems or [connected]
                ]
    return findings or [Finding(_CHECK, "ok", "None is connected. `slsm setup claude` connects one.")]


def unconnected_agents() -> Iterator[str]:
    """The names of those that are on this machine, by their program or their folder of settings."""
    for name, client in CLIENTS.items():
        files = files_of(client, None)
        has_settings = any(path.exists() or (path.parent != Path.home() and path.parent.is_dir()) for path in files)
        if files and (has_settings or shutil.which(name)) and not any(_has_slsm(path, files) for path in files):
            yield name


def _has_slsm(path: Path, files: Files) -> bool:
    """A broken file counts if the name is in it, since it may be what keeps slsm from working."""
    try:
        return any(_launchers({path: files[path]}).values())
    except SlsmError:
        return b"slsm" in path.read_bytes()
    except OSError:
        return False


def _launchers(files: Files) -> dict[str, Launcher | None]:
    """By the entry's name."""
    launchers = {}
    for path, entries in files.items():
        with explaining(path, "Mend the file."):
            text = text_of(path)
            for entry in entries:
                if isinstance(entry, PluginEntry):
                    launchers[entry.name] = entry.launcher_in(text)
                elif not isinstance(entry, PermissionEntry):
                    launchers[entry.name] = entry.launcher_in(values_of(path, text))
    return launchers


def _problems(files: Files, home: Home, setup: str) -> Iterator[tuple[Status, str]]:
    try:
        launchers = _launchers(files)
    except (SlsmError, OSError) as error:
        yield "fault", str(error)
        return
    for name, launcher in launchers.items():
        if launcher is None:
            yield "warning", f"The {name} is not registered. Run {setup}."
        elif not shutil.which(launcher.executable):
            yield "fault", f"It starts {launcher.executable}, which is not found. Run {setup} again."
        elif launcher.home and Path(launcher.home).resolve() != home.root.resolve():
            yield "warning", f"It uses the slsm home {launcher.home}. To use this one, run {setup}."
    for path, entries in files.items():
        for hook in (entry for entry in entries if isinstance(entry, HookEntry) and launchers["hook"]):
            settings = values_of(path, text_of(path))
            if settings.get("disableAllHooks"):
                yield "warning", f"`disableAllHooks` in {path} switches the hook off. Take it out."
            elif not hook.is_complete(settings):
                yield "warning", f"The hook is not told of every event that it needs. Run {setup} again."
