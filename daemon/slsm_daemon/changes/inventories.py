"""Which versions an environment or a lock file holds, and how they have changed each time that slsm looked."""

import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from slsm_memory.project.dependencies import LOCK_FILES, MAX_LOCK_CHARS, locked_versions, normal
from slsm_memory.project.environments import USUAL_NAMES, Environment
from slsm_memory.project.files import Project, names_in, text_of
from slsm_memory.store import notes
from slsm_reflect.changes.change import DAY, Change
from slsm_reflect.changes.packages import Package
from slsm_reflect.compiling import lazy
from slsm_reflect.hints import Any
from slsm_reflect.tuples import NamedTuple

KEEP_SECONDS = 90 * DAY
MAX_HISTORY = 2_000

_VERSION = lazy(r'"version" \s*:\s* "([^"]++)')
_TOP_LEVEL = lazy(r"(?m) ^ (\w++) (?: / (?:__init__\.py,|(?=\w++/__init__\.py,)(\w++)) | \.py, | \.[\w.-]*so, )")


class Inventory(NamedTuple):
    path: str  # a site-packages or node_modules folder, or a lock file

    @property
    def language(self) -> str:
        name = os.path.basename(self.path)
        return LOCK_FILES.get(name) or ("node" if name == "node_modules" else "python")

    @property
    def is_lock(self) -> bool:
        return os.path.basename(self.path) in LOCK_FILES


class Held(NamedTuple):
    version: str
    time: float
    modules: Sequence[str]
    mark: str = ""  # while this stays the same, the rest is not read again


class Look(NamedTuple):
    held: dict[str, Held]
    history: list[Package]  # oldest first. What was there at the first look is listed as added


def inventories_around(folder: Path, environments: Iterable[str] = ()) -> tuple[list[Inventory], list[str]]:
    """Those of a project, and the paths whose times would show a change: to any of them, or the coming of another."""
    folders = [str(each) for each in Project(folder).folders]
    roots = [*environments, *(f"{each}/{name}" for each in folders for name in USUAL_NAMES)]
    paths = [str(path) for root in roots for path in Environment(Path(root)).site_packages()]
    paths += [f"{each}/{name}" for each in folders for name in ("node_modules", *LOCK_FILES)]
    found = [Inventory(path) for path in dict.fromkeys(map(os.path.realpath, filter(os.path.exists, paths)))]
    signs = [f"{each.path}/.package-lock.json" for each in found if each.language == "node" and not each.is_lock]
    return found, [*(f"{root}/lib" for root in roots), *paths, *signs]


def look_at(inventory: Inventory, home: str, now: float) -> Look:
    """Adds to its history whatever has changed since the last look."""
    note = notes.read(home, inventory.path)
    known = {name: Held(*row) for name, row in note.get("held", {}).items()}
    rows: list[Any] = note.get("history", [])
    try:
        status = os.stat(inventory.path)
    except OSError:
        return Look({}, [])
    mark = [status.st_mtime_ns, status.st_ctime_ns]
    if inventory.is_lock:
        held = known if note.get("mark") == mark else dict(_locked(inventory, status.st_mtime))
    else:
        held = dict((_in_node_modules if inventory.language == "node" else _in_site_packages)(inventory.path, known))
    if held != known or note.get("mark") != mark:
        rows = [*rows, *sorted(_differences(known, held, note.get("time", 0), status, now), key=lambda row: row[1])]
        rows = [row for row in rows if row[1] > now - KEEP_SECONDS][-MAX_HISTORY:]
        notes.write(home, inventory.path, {"mark": mark, "time": now, "held": held, "history": rows})
    return Look(held, [Package(Change("package", *row[:4]), row[4]) for row in rows])


def look_back(inventory: Inventory, home: str, entries: Sequence[str], at: float) -> None:
    """Takes an earlier listing of a site-packages folder for a look, unless slsm has looked since."""
    note = notes.read(home, inventory.path)
    if note.get("time", 0) >= at or os.stat(inventory.path).st_mtime < at - 1:  # or a look now would show the same
        return
    held = {name: Held(version, 0, modules_named(name, "python")) for name, version, _ in _distributions(entries)}
    held |= {name: known for name, row in note.get("held", {}).items() if (known := Held(*row)).mark in entries}
    notes.write(home, inventory.path, {"time": at, "held": held, "history": note.get("history", [])})


def modules_named(name: str, language: str) -> list[str]:
    """Where only a package's name is known."""
    bare = name.removeprefix("python-").removeprefix("py") if language == "python" else name
    return list(dict.fromkeys((name, *(each.replace("-", "_") for each in (name, bare) if language == "python"))))


def _differences(
    known: dict[str, Held], held: dict[str, Held], looked: float, status: os.stat_result, now: float
) -> Iterator[list[Any]]:
    """Files may be unpacked with old times, but cannot have come before the last look."""
    nothing = Held("", status.st_mtime, ())
    for name in {**known, **held}:
        before, after = known.get(name, nothing), held.get(name, nothing)
        if before.version != after.version:
            at = next((time for time in (after.time, status.st_ctime) if looked - 1 < time <= now), now)
            yield [name, at, before.version, after.version, sorted({*before.modules, *after.modules})]


def _locked(inventory: Inventory, time: float) -> Iterator[tuple[str, Held]]:
    text = text_of(inventory.path, MAX_LOCK_CHARS)
    for name, version in locked_versions(os.path.basename(inventory.path), text).items():
        yield name, Held(version, time, modules_named(name, inventory.language))


def _in_site_packages(folder: str, known: dict[str, Held]) -> Iterator[tuple[str, Held]]:
    for name, version, entry in _distributions(names_in(folder)):
        if name in known and known[name].mark == entry:
            yield name, known[name]
            continue
        with suppress(OSError):
            modules = _modules(f"{folder}/{entry}") or modules_named(name, "python")
            yield name, Held(version, os.stat(f"{folder}/{entry}").st_mtime, modules, entry)


def _distributions(entries: Iterable[str]) -> Iterator[tuple[str, str, str]]:
    """The name and version of each entry of a site-packages folder that has them, and the entry."""
    for entry in entries:
        stem, _, ending = entry.rpartition(".")
        if ending in ("dist-info", "egg-info") and "-" in stem and not stem.startswith("~"):
            yield normal(stem.split("-")[0]), stem.split("-")[1], entry


def _modules(record: str) -> list[str]:
    """Of a folder that several packages share, as `google` is, the part that this one has."""
    found = dict.fromkeys(_TOP_LEVEL.findall(text_of(f"{record}/RECORD", MAX_LOCK_CHARS)))
    names = [f"{top}.{part}" if part else top for top, part in found if not part or (top, "") not in found]
    return names or text_of(f"{record}/top_level.txt").split()


def _in_node_modules(folder: str, known: dict[str, Held]) -> Iterator[tuple[str, Held]]:
    entries = [name for name in names_in(folder) if not name.startswith(".")]
    scoped = [f"{scope}/{name}" for scope in entries if scope[0] == "@" for name in names_in(f"{folder}/{scope}")]
    for name in (*entries, *scoped):
        try:
            status = os.stat(f"{folder}/{name}/package.json")
            mark = f"{status.st_ino} {status.st_ctime_ns}"
            if name in known and known[name].mark == mark:
                yield name, known[name]
            elif found := _VERSION.search(text_of(f"{folder}/{name}/package.json")):
                time = max(status.st_mtime, os.lstat(f"{folder}/{name}").st_mtime)
                yield name, Held(found[1], time, [name], mark)
        except OSError:
            continue
