"""The programs of this machine, and its packages."""

import os
import re
from contextlib import closing, suppress
from functools import cache
from pathlib import Path

from slsm_memory.project.files import text_of

MANAGERS = ("apt", "dnf", "pacman", "brew")  # in the order of the table's columns
COMMANDS_INDEX = Path("/var/lib/command-not-found/commands.db")  # Debian's and Ubuntu's

_MANAGER_OF = {
    "apt-get": "apt",
    "apt": "apt",
    "dnf": "dnf",
    "pacman": "pacman",
    "apk": "apk",
    "zypper": "zypper",
    "brew": "brew",
}


def which(program: str, skipping: str = "\0") -> Path | None:
    """Like shutil's, which is slow to import. It passes over relative folders, and those with `skipping` in them."""
    paths = (f"{folder}/{program}" for folder in os.get_exec_path() if folder[:1] == "/" and skipping not in folder)
    return next((Path(path) for path in paths if os.access(path, os.X_OK) and os.path.isfile(path)), None)


def package_manager() -> str:
    """The first on the PATH, though on Linux the system's own comes before Homebrew. With none, it is apt."""
    folders = sorted(os.get_exec_path(), key=lambda folder: "linuxbrew" in folder)
    found = (
        name for folder in folders for program, name in _MANAGER_OF.items() if os.access(f"{folder}/{program}", os.X_OK)
    )
    return next(found, "apt")


def provider(kind: str, name: str) -> str | None:
    """apt's name for the package that has a program, header, library, macro, shared_object or php_extension."""
    table = _table().lower()
    for spelling in _spellings(kind, name.lower()):
        if row := _line_with(table, spelling):
            return row.split()[0]
    return None


def package_name(apt_name: str, manager: str) -> str | None:
    """What another manager calls the package, if it has one and the table knows it."""
    if manager == "apt":
        return apt_name
    found = re.search(rf"\n{re.escape(apt_name)} [^:]*", _table())
    name = found[0].split()[MANAGERS.index(manager)] if found and manager in MANAGERS else "-"
    return {"=": apt_name, "-": None}.get(name, name)


def indexed_provider(program: str) -> str | None:
    """From the one index of a system that answers in a millisecond. The others are asked by the fix itself."""
    if not os.path.isfile(COMMANDS_INDEX):
        return None
    import sqlite3

    query = "SELECT name FROM commands JOIN packages USING (pkgID) WHERE command = ? ORDER BY priority DESC LIMIT 1"
    with suppress(sqlite3.Error), closing(sqlite3.connect(f"{COMMANDS_INDEX.as_uri()}?immutable=1", uri=True)) as db:
        return next((str(name) for (name,) in db.execute(query, [program])), None)
    return None


@cache
def _table() -> str:
    return text_of(Path(__file__).with_name("system-packages.txt"))


def _line_with(table: str, word: str) -> str:
    """Searching the text is far quicker than making a dictionary of it."""
    for ending in " \n":
        at = -1
        while (at := table.find(f" {word}{ending}", at + 1)) >= 0:
            start = table.rfind("\n", 0, at) + 1
            if ":" in table[start:at] and table[start] != "#":
                return table[start : table.index("\n", at)]
    return ""


def _spellings(kind: str, name: str) -> list[str]:
    if kind == "header":
        folders = name.split("/")[:-1]
        return [name, *("/".join(folders[:length]) + "/" for length in range(len(folders), 0, -1))]
    if kind == "library":  # as the linker, pkg-config, CMake or a configure script calls it
        bare = name.removeprefix("lib")
        forms = ("{}.pc", "lib{}.pc", "-l{}", "~{}", "{}/", "{}.h", "{}")
        return [form.format(each) for each in dict.fromkeys((name, bare)) for form in forms if each]
    return [f"ext-{name}"] if kind == "php_extension" else [name]
