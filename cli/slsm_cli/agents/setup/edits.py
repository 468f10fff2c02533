"""Finding a client's settings files, and working out their new text in the layout that they have."""

import json
import os
import re
import tomllib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import tomlkit

from slsm_cli.agents.clients import Client
from slsm_cli.agents.setup import commented_json
from slsm_cli.agents.setup.entries import Entry, Launcher, PluginEntry, Table, UnexpectedShape
from slsm_memory.errors import SlsmError
from slsm_reflect.tuples import NamedTuple

Files = dict[Path, Sequence[Entry]]

_VARIABLE = re.compile(r"\$\{(\w+):-([^}]*)\}")


class Edit(NamedTuple):
    path: Path
    entries: Sequence[Entry]
    content: bytes | None  # None when the file is already as it should be, and empty when it is to be deleted


def files_of(client: Client, project: Path | None) -> Files:
    """For that project, or else for the user."""
    files: Files = {}
    for file in client.files:
        if project:
            path = project / file.project
        elif file.own:
            path = Path(_VARIABLE.sub(lambda found: os.environ.get(found[1]) or found[2], file.own)).expanduser()
        else:
            continue
        commented = path.with_suffix(".jsonc")
        files[commented if path.suffix == ".json" and commented.exists() and not path.exists() else path] = file.entries
    return files


def plan_edit(path: Path, entries: Sequence[Entry], launcher: Launcher | None) -> Edit:
    """Add the entries or, with no launcher, take them out. Raises SlsmError for a file that cannot be edited safely."""
    with explaining(path, "Nothing was changed: mend the file, or edit it by hand with --print."):
        text = text_of(path)
        if path.stem.startswith("slsm") and not launcher:  # the whole file is slsm's
            return Edit(path, entries, b"" if path.exists() else None)
        edited = _edited(path, text, entries, launcher)
        changed = edited != text if path.suffix == ".js" else values_of(path, edited) != values_of(path, text)
    # Half an emoji, which a client's JSON may hold, goes back as the escape that it came from.
    return Edit(path, entries, edited.encode(errors="backslashreplace") if changed else None)


def preview(path: Path, entries: Sequence[Entry], launcher: Launcher) -> str:
    """The entries alone, as that file spells them. The rest of it may hold the user's keys, so it is never shown."""
    return _edited(path, "", entries, launcher)


def text_of(path: Path) -> str:
    return path.read_bytes().decode("utf-8-sig") if path.exists() else ""


def values_of(path: Path, text: str) -> Table:
    values = tomllib.loads(text) if path.suffix == ".toml" else commented_json.loads(text)
    if not isinstance(values, dict):
        raise UnexpectedShape("it should hold one JSON object")
    return values


@contextmanager
def explaining(path: Path, remedy: str) -> Iterator[None]:
    """Turns whatever is wrong with the file into an SlsmError that says where."""
    try:
        yield
    except json.JSONDecodeError as error:
        raise SlsmError(f"{path}:{error.lineno}: not valid JSON ({error.msg}). {remedy}") from error
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise SlsmError(f"{path}:{line}: not UTF-8 text. {remedy}") from error
    except (ValueError, RecursionError, tomlkit.exceptions.TOMLKitError, UnexpectedShape) as error:
        raise SlsmError(f"{path}: {error}. {remedy}") from error


def _edited(path: Path, text: str, entries: Sequence[Entry], launcher: Launcher | None) -> str:
    if isinstance(entries[0], PluginEntry):
        return entries[0].text(launcher) if launcher else ""
    settings = tomlkit.parse(text) if path.suffix == ".toml" else values_of(path, text)
    for entry in entries:
        assert not isinstance(entry, PluginEntry), "a plugin has a file of its own"
        if launcher:
            entry.add(settings, launcher)
        else:
            entry.remove(settings)
    unix = text.replace("\r\n", "\n")
    edited = tomlkit.dumps(settings) if path.suffix == ".toml" else commented_json.edited(unix, settings)
    return re.sub(r"\r?\n", "\r\n" if "\r\n" in text else "\n", edited.rstrip("\r\n") + "\n")
