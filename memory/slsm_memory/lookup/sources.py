"""The files that an index is made from, and whether they have changed."""

import os
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple, Self

import slsm_reflect
from slsm_memory.home import Home
from slsm_memory.playbook.patterns import Origin
from slsm_memory.repo import playbook_paths

_PACKAGE = Path(__file__).parents[1]
_ANALYSIS = (_PACKAGE / "lookup", _PACKAGE / "starters" / "data", _PACKAGE / "playbook", Path(*slsm_reflect.__path__))


class Sources(NamedTuple):
    home: Home
    playbooks: dict[Origin, Path]

    @classmethod
    def of(cls, home: Home, repo: Path | None) -> Self:
        return cls(home, playbook_paths(home, repo))

    @property
    def index_file(self) -> Path:
        return self.home.cache / f"index-{_checksum(os.fsencode(self.playbooks.get('repo', '')))}.db"

    def basis(self) -> str:
        """Changes with the config and with slsm itself, after which nothing in an index can be kept."""
        installed = sorted(stamp for folder in _ANALYSIS for stamp in _stamps(folder))
        return f"{_checksum(ascii(installed).encode())} {_content(self.home.config)}"

    def digest(self) -> str:
        """Of the content, because an edit may leave a file's size and time as they were."""
        return " ".join(map(_content, self.playbooks.values()))


def _stamps(folder: Path | str) -> Iterator[tuple[str, int, int]]:
    for file in os.scandir(folder):
        if file.is_file():
            yield file.path, file.stat().st_size, file.stat().st_mtime_ns
        elif file.name != "__pycache__":
            yield from _stamps(file.path)


def _content(path: Path) -> str:
    try:
        with path.open("rb") as file:
            checksum = 0
            while block := file.read(1 << 16):
                checksum = zlib.crc32(block, checksum)
            return f"{checksum:08x}:{file.tell()}"
    except FileNotFoundError:
        return "none"


def _checksum(content: bytes) -> str:
    return f"{zlib.crc32(content):08x}"
