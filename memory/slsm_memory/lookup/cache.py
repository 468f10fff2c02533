"""The saved index: where it is, whether it still fits the files that it was made from, and replacing it."""

import contextlib
import marshal
import os
import sqlite3
import sys
import zlib
from collections.abc import Iterator
from pathlib import Path

import stringzilla

import slsm_reflect
from slsm_memory.home import Home
from slsm_memory.lookup.index import Index, Stamp
from slsm_memory.repo import playbook_paths

_PACKAGE = Path(__file__).parents[1]
_PROGRAM = (_PACKAGE / "lookup", _PACKAGE / "starters", _PACKAGE / "playbook", Path(*slsm_reflect.__path__))
_IN_URI = str.maketrans({mark: f"%{ord(mark):x}" for mark in "%?#"})
_KEPT_INDEXES = 32  # there is one for each team playbook in use
_WITHOUT_REFERENCES = 2  # a format of marshal, in which equal values give equal bytes
_LARGE_BYTES = 200_000  # of playbooks, which take about a second to index


class Cache:
    def __init__(self, home: Home, repo: Path | None) -> None:
        self._home, self._repo = home, repo
        self.playbooks = playbook_paths(home, repo)
        self._file = home.cache / f"index-{_checksum(os.fsencode(self.playbooks.get('repo', '')))}.db"

    def open(self, *, afresh: bool = False, only_for: str = "") -> Index:
        """If it is `only_for` one error, and would take long to make, it may lack the patterns that are far off."""
        saved = None if afresh else self._saved()
        if saved and saved.facts.stamp == self._stamp():
            return saved
        if only_for and (stopgap := self._stopgap(only_for, saved)):
            return stopgap
        return Index(self._rebuild(saved.db if saved else None), self._rebuild)

    def _saved(self) -> Index | None:
        with contextlib.suppress(sqlite3.DatabaseError, TypeError, ValueError):  # missing, damaged or another version's
            uri = f"file://{str(self._file).translate(_IN_URI)}"  # `as_uri` imports urllib
            return Index(sqlite3.connect(f"{uri}?mode=ro&immutable=1", uri=True), self._rebuild)
        return None

    def _is_saved(self) -> bool:
        if not (saved := self._saved()):
            return False
        saved.close()
        return saved.facts.stamp == self._stamp()

    def _stopgap(self, error: str, saved: Index | None) -> Index | None:
        """None if the playbooks are small, or if most of the saved index can be kept."""
        if sum(path.stat().st_size for path in self.playbooks.values() if path.exists()) < _LARGE_BYTES:
            return None
        from slsm_memory.config.settings import load_settings
        from slsm_memory.lookup.stopgap import index_for, index_in_background

        stamp, rules = self._stamp(), load_settings(self._home).rules
        if saved:
            if (saved.facts.stamp.program, saved.facts.rules) == (stamp.program, rules):
                return None
            saved.close()
        if index_in_background(self._home, self._repo, self._file.with_suffix(".lock"), self._is_saved):
            return self.open()
        return Index(index_for(error, stamp, self.playbooks, rules))

    def _stamp(self) -> Stamp:
        """By content, because an edit may leave a file's size and time as they were."""
        program = sorted(stat for folder in _PROGRAM for stat in _stats(folder))
        playbooks = " ".join(map(_content, self.playbooks.values()))
        return Stamp(_checksum(marshal.dumps(program, _WITHOUT_REFERENCES)), _content(self._home.config), playbooks)

    def _rebuild(self, saved: sqlite3.Connection | None = None) -> sqlite3.Connection:
        """Processes that do this at once each save a whole and correct file."""
        from slsm_memory.config.settings import load_settings
        from slsm_memory.lookup.indexer import build_index  # most look-ups never need it, or the YAML reader
        from slsm_memory.playbook.history import scrub_copies

        stamp, rules = self._stamp(), load_settings(self._home).rules
        with contextlib.suppress(OSError):
            scrub_copies(self._home, rules)
        db = build_index(stamp, self.playbooks, rules, saved)
        if self._stamp() == stamp:  # or it would be filed under what it was not made from
            with contextlib.suppress(OSError, sqlite3.OperationalError):  # a read-only or full disk costs only time
                self._save(db)
        return db

    def _save(self, db: sqlite3.Connection) -> None:
        from slsm_memory.files import replacing

        self._home.create()
        with replacing(self._file) as draft, contextlib.closing(sqlite3.connect(draft)) as saved:
            saved.executescript("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF")
            db.backup(saved)
        newest_first = sorted(self._home.cache.glob("index-*.db"), key=lambda path: -path.stat().st_mtime)
        for path in newest_first[_KEPT_INDEXES:]:
            path.unlink(missing_ok=True)


def _stats(folder: Path | str) -> Iterator[tuple[str, int, int]]:
    for file in os.scandir(folder):
        if file.is_file():
            yield file.path, (stat := file.stat()).st_size, stat.st_mtime_ns
        elif file.name != "__pycache__":
            yield from _stats(file.path)


def _content(path: Path) -> str:
    try:
        with path.open("rb") as file:
            checksum = 0
            while block := file.read(1 << 16):
                checksum = stringzilla.hash(block, checksum)  # eight times as fast as a CRC
            return f"{checksum:016x}:{file.tell()}"
    except FileNotFoundError:
        return "none"


def _checksum(content: bytes) -> str:
    return f"{zlib.crc32(content):08x}"


if __name__ == "__main__" and not os.fork():  # its parent ends at once, so that nobody has to wait for it
    Cache(Home(Path(sys.argv[1])), Path(sys.argv[2]) if sys.argv[2:] else None).open().close()
