"""Finding the files that paths, folders and globs stand for, and the logs that they were rotated out of."""

import contextlib
import fnmatch
import os
import stat
from collections.abc import Iterable, Sequence
from typing import Self

from slsm_daemon.sources.base import Health
from slsm_memory.config.habits import UNSTATED, Habits
from slsm_reflect.compiling import built_in
from slsm_reflect.tuples import NamedTuple

NO_FILE = "No file here yet."

_WILDCARD = built_in(r"[*?[]")
_PACKED = built_in(r"\.(?:gz|xz|bz2|zstd?)$")
_DATE = r"\d{4}-?\d\d-?\d\d[\d._T-]{0,20}"
_SUFFIXED = built_in(rf"(.+?)(?:\.\d{{1,4}}|\.old|\.bak|[._-]{_DATE})")  # app.log.1, app.log-20260105
_INFIXED = built_in(rf"(.+?)[._-]{_DATE}(\.[a-z]+)")  # app-2026-01-05.log


class FileState(NamedTuple):
    """Differs after any write, rename or change of permissions."""

    modified: float
    changed: float
    size: int

    @classmethod
    def of(cls, status: os.stat_result) -> Self:
        return cls(status.st_mtime, status.st_ctime, status.st_size)


class FoundFile(NamedTuple):
    path: str  # empty for piped text
    inode: str
    origin: str
    state: FileState
    pattern: str = ""
    rotated: bool = False  # it does not match the pattern, but the log that it was rotated out of does
    habits: Habits = UNSTATED

    @property
    def named(self) -> bool:
        """Whether the user asked for this very file."""
        return self.path == self.pattern


class Scan(NamedTuple):
    files: list[FoundFile]  # each inode once
    folders: set[str]  # where a change is likeliest to matter
    health: list[Health]  # of the patterns and folders that gave nothing


def scan_files(patterns: Iterable[str], *, rotated: bool = False, hidden_folder: str = "") -> Scan:
    """The patterns are absolute. `rotated` adds the logs' rotated files."""
    walk = _Walk(rotated, hidden_folder)
    for pattern in patterns:
        walk.follow(pattern)
    return Scan(list(walk.files.values()), walk.folders, walk.health)


def live_name(name: str) -> str:
    """The name of the log that a file was rotated out of, or else its own."""
    plain = unpacked_path(name)
    rotated = _SUFFIXED.fullmatch(plain) or _INFIXED.fullmatch(plain)
    return "".join(rotated.groups()) if rotated else plain


def unpacked_path(path: str) -> str:
    return _PACKED.sub("", path)


def live_path(path: str) -> str:
    folder, name = os.path.split(path)
    return os.path.join(folder, live_name(name))


def fixed_part(pattern: str) -> str:
    """The folder before a glob's first wildcard, or else the whole path."""
    wildcard = _WILDCARD.search(pattern)
    return os.path.dirname(pattern[: wildcard.start()]) if wildcard else pattern


def origin_of(path: str) -> str:
    """A path as text that can be stored, although a name may be any bytes."""
    return os.fsencode(path).decode(errors="backslashreplace")


def inode_of(status: os.stat_result) -> str:
    return f"{status.st_dev}.{status.st_ino}"


def open_inode(path: str, inode: str) -> int:
    """Raises FileNotFoundError if the path has gone to another inode."""
    flags = os.O_RDONLY | os.O_NONBLOCK  # it may have become a pipe
    try:
        descriptor = os.open(path, flags | os.O_NOATIME)  # the time of access is what tells `touch` from a write
    except PermissionError:  # only the owner may ask for that
        descriptor = os.open(path, flags)
    if inode_of(os.fstat(descriptor)) != inode:
        os.close(descriptor)
        raise FileNotFoundError(path)
    return descriptor


def fault_of(error: OSError) -> str:
    if isinstance(error, PermissionError):
        return "Permission denied. Give this user read access, for example through the group that owns it."
    if isinstance(error, FileNotFoundError):
        return "No such file or folder. Check the path."
    return f"{error.strerror}."


class _Walk:
    """Unlike `glob`, it reports the folders that it may not read, and `**` follows no link, so it cannot loop."""

    def __init__(self, rotated: bool, hidden_folder: str) -> None:
        self.files: dict[str, FoundFile] = {}
        self.folders: set[str] = set()
        self.health: list[Health] = []
        self._rotated, self._hidden_folder = rotated, hidden_folder
        self._listings: dict[str, list[os.DirEntry[str]]] = {}
        self._rotations: dict[str, dict[str, list[str]]] = {}
        self._pattern, self._matches = "", 0

    def follow(self, pattern: str) -> None:
        self._pattern, self._matches, faults = pattern, 0, len(self.health)
        if os.path.isdir(pattern):
            self._descend(pattern, ["**", "*"])
        elif os.path.lexists(pattern) or not _WILDCARD.search(pattern):
            self._take_named(pattern)
        else:
            parts = pattern.split("/")
            fixed = next(number for number, part in enumerate(parts) if _WILDCARD.search(part))
            rest = [*parts[fixed:], "*"] if parts[-1] == "**" else parts[fixed:]
            self._descend("/".join(parts[:fixed]) or "/", rest)
        if not self._matches and len(self.health) == faults:
            self.health.append(Health(origin_of(pattern), notice=NO_FILE))

    def _take_named(self, path: str) -> None:
        self.folders.add(os.path.dirname(path))
        self._take_rotations(path, path)
        try:
            if not self._take(path, path):
                self.health.append(Health(origin_of(path), fault="Not a regular file. Name a log file or a folder."))
        except OSError as error:
            self.health.append(Health(origin_of(path), fault=fault_of(error)))

    def _descend(self, start: str, parts: Sequence[str]) -> None:
        self.folders.add(start)
        waiting = [(start, 0)]
        while waiting:
            folder, depth = waiting.pop()
            part, entries = parts[depth], self._list(folder, complain=True)
            if depth == len(parts) - 1:
                self._take_matching(folder, entries, part)
            elif part == "**":
                below = [e.path for e in entries if e.is_dir(follow_symlinks=False) and _matches(e.name, "*")]
                waiting += [(folder, depth + 1), *((path, depth) for path in below if path != self._hidden_folder)]
            else:
                waiting += [(e.path, depth + 1) for e in entries if _matches(e.name, part) and os.path.isdir(e.path)]

    def _take_matching(self, folder: str, entries: list[os.DirEntry[str]], part: str) -> None:
        for entry in entries:
            if _matches(entry.name, part):
                with contextlib.suppress(OSError):  # a dangling link, or rotated away just now
                    self._take(entry.path, entry.path)
        for name in self._rotations_in(folder):
            if _matches(name, part):
                self._take_rotations(os.path.join(folder, name), os.path.join(folder, name))

    def _take(self, path: str, log: str) -> bool:
        status = os.lstat(path)
        target = os.path.realpath(path) if stat.S_ISLNK(status.st_mode) else path
        if target != path:
            self._take_rotations(target, log)
            status = os.stat(path)
        if not stat.S_ISREG(status.st_mode):
            return False
        inode, rotated = inode_of(status), path != log
        if inode not in self.files or (self.files[inode].rotated and not rotated):
            self.files[inode] = FoundFile(path, inode, origin_of(log), FileState.of(status), self._pattern, rotated)
        self.folders.add(os.path.dirname(target))
        self._matches += 1
        return True

    def _take_rotations(self, path: str, log: str) -> None:
        folder, name = os.path.split(path)
        for rotation in self._rotations_in(folder).get(name, ()):
            with contextlib.suppress(OSError):
                self._take(rotation, log)

    def _rotations_in(self, folder: str) -> dict[str, list[str]]:
        """The paths of the folder's rotated files, by the name of their log."""
        if folder not in self._rotations:
            rotations = self._rotations[folder] = {}
            for entry in self._list(folder, complain=False) if self._rotated else ():
                if (name := live_name(entry.name)) != entry.name and entry.is_file(follow_symlinks=False):
                    rotations.setdefault(name, []).append(entry.path)
        return self._rotations[folder]

    def _list(self, folder: str, *, complain: bool) -> list[os.DirEntry[str]]:
        if folder not in self._listings:
            self._listings.clear()  # a large tree must not be held whole
            self._listings[folder] = []
            try:
                with os.scandir(folder) as entries:
                    self._listings[folder] = sorted(entries, key=lambda entry: entry.name)
            except OSError as error:
                if complain and not isinstance(error, FileNotFoundError):
                    self.health.append(Health(origin_of(folder), fault=fault_of(error)))
        return self._listings[folder]


def _matches(name: str, part: str) -> bool:
    """As in a shell, a wildcard passes over hidden names."""
    return fnmatch.fnmatchcase(name, part) and (part.startswith(".") or not name.startswith("."))
