"""The system's packages, from the logs that dpkg, dnf and pacman keep."""

import os
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from slsm_reflect.changes.change import DAY, Change, Period
from slsm_reflect.compiling import lazy
from slsm_reflect.decoding import text_of

LOG_FOLDER = Path("/var/log")
MAX_READ_BYTES = 1 << 20  # the end of each log

_DAY = lazy(r"\n \[? (\d{4}-\d\d-\d\d)")
_DPKG = lazy(r"\n(.{19})\ (?:upgrade|install|remove)\ ([^\s:]++)\S*+\ (\S++)\ (\S++)")
_PACMAN = lazy(r"^\[([^]]++)\]\ \[ALPM\]\ (\w+ed)\ (\S++)\ \((?:(\S++)\ ->\ )?([^\s)]++)\)", re.MULTILINE)
_DNF = lazy(
    r"^(\S++)\ \w++\ ((?:Up|Down)graded?|Installed|Erased?):\ (\S+)-([^\s-]++-[^\s-]+)\.\w++\s*?$", re.MULTILINE
)

_Row = tuple[str, str, str, str]  # time, name, before, after


def system_changes(named: Sequence[Path], period: Period, *, with_new: bool) -> Iterator[tuple[str, Change]]:
    """Each with its package manager. `changes` may name the logs of a container or a chroot, or their folder.

    Without `with_new`, packages that were only installed are left out. On a new machine they are nearly all.
    """
    first_day = datetime.fromtimestamp(max(period.start - DAY, DAY)).date().isoformat()
    for name, (manager, rows_in) in _LOGS.items():
        paths = [path if path.name == name else path / name for path in (LOG_FOLDER, *named)]
        for path in dict.fromkeys(paths):
            text = f"\n{_end_of(f'{path}.1', period, first_day)}{_end_of(str(path), period, first_day)}"
            rows = [row for row in rows_in(text) if row[0] >= first_day]
            wanted = {package for _, package, before, _ in rows if before or with_new}
            for time, package, before, after in (row for row in rows if row[1] in wanted):
                with suppress(ValueError, OverflowError):
                    if period.holds(at := datetime.fromisoformat(time).timestamp()):
                        yield manager, Change("package", package, at, before, after)


def _end_of(path: str, period: Period, first_day: str) -> str:
    """At least back to that day. Most of a log is months old."""
    text = ""
    with suppress(OSError):
        if os.path.isfile(path) and os.stat(path).st_mtime > period.start:
            with open(path, "rb") as file:
                for size in (MAX_READ_BYTES >> 6, MAX_READ_BYTES >> 3, MAX_READ_BYTES):
                    start = file.seek(max(os.fstat(file.fileno()).st_size - size, 0))
                    text = text_of(file.read(size)) + "\n"
                    if not start or ((day := _DAY.search(text)) and day[1] < first_day):
                        break
    return text


def _of_dpkg(text: str) -> Iterator[_Row]:
    for time, name, before, after in _DPKG.findall(text):
        is_back = before == after and f"{time} install {name}" in text  # only its settings had stayed
        yield time, name, "" if is_back else before.replace("<none>", ""), after.replace("<none>", "")


def _of_pacman(text: str) -> Iterator[_Row]:
    for time, action, name, before, after in _PACMAN.findall(text):
        if action != "reinstalled":
            yield (time, name, after, "") if action == "removed" else (time, name, before, after)


def _of_dnf(text: str) -> Iterator[_Row]:
    """It logs the new version as it comes, and then the old one as it goes."""
    coming: dict[str, str] = {}
    for time, action, name, version in _DNF.findall(text):
        if action in ("Upgrade", "Downgrade"):
            coming[name] = version
        elif action == "Installed":
            yield time, name, "", version
        elif action.startswith("Erase") or name in coming:
            yield time, name, version, coming.pop(name, "")


_LOGS: dict[str, tuple[str, Callable[[str], Iterator[_Row]]]] = {
    "dpkg.log": ("apt", _of_dpkg),
    "dnf.rpm.log": ("dnf", _of_dnf),
    "pacman.log": ("pacman", _of_pacman),
}
