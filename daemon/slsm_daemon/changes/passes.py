"""Remembering when each command last passed in a folder, and the versions that it passed with.

This runs after every command. Unless a package has changed, it looks at a few times and imports next to nothing.
"""

import os
import zlib
from collections.abc import Sequence
from contextlib import suppress

from slsm_memory.home import root_folder
from slsm_memory.store import notes
from slsm_reflect.hints import Any
from slsm_reflect.shell.parsing import parse

MAX_COMMANDS = 300  # of one folder
_MAX_STAGES = 20
_ACTIVE = ("VIRTUAL_ENV", "CONDA_PREFIX")


def remember_pass(folder: str, command: str, now: float, *, at: float = 0) -> None:
    """`command` is a line for the shell, and is not kept. `at` is when it passed, if not now. It never fails."""
    from slsm_reflect.shell.programs import program_line

    with suppress(OSError, ValueError):
        home, folder = root_folder(), os.path.realpath(folder)
        note = notes.read(home, folder)
        stages = stages_of(command)
        environments = environments_of(folder, stages)
        watched = note.get("watched", {})
        is_known = watched and all(f"{root}/lib" in watched for root in environments)
        if not is_known or any(_time_of(path) != time for path, time in watched.items()):
            note |= _look(home, folder, environments, note.get("inventories", []), now)
        keys = [key for words in stages for key in keys_of(program_line(words))]
        earlier = [(key, time) for key, time in note.get("passed", {}).items() if key not in keys]
        passed = [*earlier, *((key, at or now) for key in keys)]
        notes.write(home, folder, note | {"passed": dict(passed[-MAX_COMMANDS:])})


def remember_listing(paths: Sequence[str], at: float) -> None:
    """The `.dist-info` folders that a shell saw then. It lists them itself, since it starts no process for a pass."""
    from slsm_daemon.changes.inventories import Inventory, look_back

    folders: dict[str, list[str]] = {}
    for folder, name in map(os.path.split, paths):
        folders.setdefault(folder, []).append(name)
    with suppress(OSError, ValueError):
        for folder, names in {os.path.realpath(folder): names for folder, names in folders.items()}.items():
            look_back(Inventory(folder), root_folder(), names, at)


def stages_of(command: str) -> Sequence[Sequence[str]]:
    return [stage.words for pipeline in parse(command).pipelines for stage in pipeline.stages][:_MAX_STAGES]


def keys_of(line: str) -> list[str]:
    """For the very command, for its program with its first operand, and for its program.

    They are checksums, and too short to confirm a guess at a password.
    """
    program, *rest = line.split(" ")
    operand = next((os.path.basename(word) for word in rest if not word.startswith("-")), "")
    texts = (line, f"{program.rstrip('0123456789.')}\0{operand}", f"{program}\0\0")
    return [f"{zlib.crc32(text.encode(errors='replace')) >> 12:x}" for text in texts]


def environments_of(folder: str, stages: Sequence[Sequence[str]]) -> list[str]:
    """Those that are active, or that a command runs a program of."""
    programs = (word.rpartition("/bin/")[0] for words in stages for word in words[:2] if "/bin/" in word)
    roots = (os.path.normpath(os.path.join(folder, os.path.expanduser(root))) for root in programs if root)
    typed = [root for root in roots if os.path.exists(f"{root}/pyvenv.cfg")]
    return [*typed, *filter(None, map(os.environ.get, _ACTIVE))]


def _look(home: str, folder: str, environments: list[str], earlier: list[str], now: float) -> dict[str, Any]:
    from pathlib import Path

    from slsm_daemon.changes.inventories import Inventory, inventories_around, look_at

    found, watched = inventories_around(Path(folder), environments)
    paths = list(dict.fromkeys((*(each.path for each in found), *filter(os.path.exists, earlier))))[:_MAX_STAGES]
    times = {path: _time_of(path) for path in (*watched, *paths)}
    for path in paths:
        look_at(Inventory(path), home, now)
    return {"watched": times, "inventories": paths}


def _time_of(path: str) -> int:
    try:
        return os.stat(path).st_ctime_ns
    except OSError:
        return 0
