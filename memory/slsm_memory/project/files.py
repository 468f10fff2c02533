"""The files of the project around a folder."""

import json
import os
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from itertools import islice
from pathlib import Path

from slsm_memory.repo import find_repo
from slsm_reflect.hints import Any

MAX_MANIFEST_CHARS = 200_000
MAX_ENTRIES = 2_000  # of one folder
MAX_SOURCES = 600

_NOT_SOURCE = ("node_modules", "venv", "env", "vendor", "target", "site-packages", "__pycache__")


class Project:
    """With no folder, it has no files."""

    def __init__(self, folder: Path | None) -> None:
        self.folder = folder and folder.absolute()
        self._parsed: dict[str, object] = {}

    @cached_property
    def folders(self) -> list[Path]:
        """From the folder up to the root of its repository."""
        if not self.folder:
            return []
        folders = [self.folder, *self.folder.parents]
        with suppress(OSError, ValueError):
            return folders[: folders.index(find_repo(self.folder) or self.folder) + 1]
        return folders[:1]

    def find(self, name: str) -> Path | None:
        """The nearest file or folder of that name."""
        return next((folder / name for folder in self.folders if os.path.exists(f"{folder}/{name}")), None)

    def relative(self, path: Path) -> str:
        """As a command in the folder would name it."""
        return os.path.relpath(path, self.folder)

    def text(self, name: str, limit: int = MAX_MANIFEST_CHARS) -> str:
        path = self.find(name)
        return text_of(path, limit) if path else ""

    def value(self, name: str, *keys: str) -> object:
        """What a TOML or JSON file has under these keys, or None."""
        if name not in self._parsed:
            self._parsed[name] = _parse(name, self.text(name))
        value = self._parsed[name]
        for key in keys:
            value = value.get(key) if isinstance(value, dict) else None
        return value

    def table(self, name: str, *keys: str) -> dict[str, Any]:
        value = self.value(name, *keys)
        return value if isinstance(value, dict) else {}

    def sources(self, depth: int = 3) -> Iterator[str]:
        """The paths of its own files and folders, below the folder, shallowest first."""
        level, left = [""] if self.folder else [], MAX_SOURCES
        for _ in range(depth):
            names = ((up, name) for up in level for name in names_in(f"{self.folder}/{up}"))
            paths = [up + name for up, name in islice(names, left) if name[0] != "." and name not in _NOT_SOURCE]
            yield from paths
            level, left = [f"{path}/" for path in paths if "." not in path], left - len(paths)


def text_of(path: Path | str, limit: int = MAX_MANIFEST_CHARS) -> str:
    """Its beginning. A pipe or a device, which could block, has no text."""
    with suppress(OSError, ValueError):
        if os.path.isfile(path):
            with open(path, encoding="utf-8-sig", errors="replace") as file:
                return file.read(limit)
    return ""


def names_in(folder: Path | str) -> list[str]:
    with suppress(OSError, ValueError), os.scandir(folder) as entries:
        return sorted(entry.name for entry in islice(entries, MAX_ENTRIES))
    return []


def _parse(name: str, text: str) -> object:
    with suppress(ValueError, RecursionError):
        if text and name.endswith(".json"):
            return json.loads(text)
        if text:
            import tomllib

            return tomllib.loads(text)
    return None
