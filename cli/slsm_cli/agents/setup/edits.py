"""Working out the new text of a client's JSON or TOML settings file, in the layout that it has."""

import json
import re
import tomllib
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import tomlkit

from slsm_cli.agents.setup.entries import Entry, Launcher, Table, UnexpectedShape
from slsm_memory.errors import SlsmError


class Edit(NamedTuple):
    path: Path
    entries: Sequence[Entry]
    content: bytes | None  # None when the file is already as it should be


def plan_edit(path: Path, entries: Sequence[Entry], launcher: Launcher | None) -> Edit:
    """Add the entries or, with no launcher, take them out. Raises SlsmError for a file that cannot be edited safely."""
    try:
        text = path.read_bytes().decode("utf-8-sig") if path.exists() else ""
        settings = _parse(path, text)
        for entry in entries:
            if launcher:
                entry.add(settings, launcher)
            else:
                entry.remove(settings)
        edited = _format(path, settings, like=text)
        changed = _values(path, edited) != _values(path, text)
    except json.JSONDecodeError as error:
        raise _refusal(f"{path}:{error.lineno}", f"not plain JSON, which has no comments ({error.msg})") from error
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise _refusal(f"{path}:{line}", "not UTF-8 text") from error
    except (ValueError, RecursionError, tomlkit.exceptions.TOMLKitError, UnexpectedShape) as error:
        raise _refusal(str(path), str(error)) from error
    # Half an emoji, which a client's JSON may hold, goes back as the escape that it came from.
    return Edit(path, entries, edited.encode(errors="backslashreplace") if changed else None)


def preview(path: Path, entries: Sequence[Entry], launcher: Launcher) -> str:
    """The entries alone, as that file spells them. The rest of it may hold the user's keys, so it is never shown."""
    settings = _parse(path, "")
    for entry in entries:
        entry.add(settings, launcher)
    return _format(path, settings, like="")


def _refusal(place: str, problem: str) -> SlsmError:
    return SlsmError(f"{place}: {problem}. Nothing was changed: mend the file, or edit it by hand with --print.")


def _parse(path: Path, text: str) -> Table:
    return tomlkit.parse(text) if path.suffix == ".toml" else _values(path, text)


def _values(path: Path, text: str) -> Table:
    values = tomllib.loads(text) if path.suffix == ".toml" else json.loads(text.rstrip() or "{}")
    if not isinstance(values, dict):
        raise UnexpectedShape("it should hold one JSON object")
    return values


def _format(path: Path, settings: Table, like: str) -> str:
    if path.suffix == ".toml":
        text = tomlkit.dumps(settings).rstrip("\r\n")
    else:
        indent = re.search(r'^[ \t]+(?=")', like, re.MULTILINE)
        text = json.dumps(settings, indent=indent[0] if indent else 2, ensure_ascii=False)
    return re.sub(r"\r?\n", "\r\n" if "\r\n" in like else "\n", text + "\n")
