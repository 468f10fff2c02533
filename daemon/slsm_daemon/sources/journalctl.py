"""Asking journalctl for the entries after a cursor.

It is run afresh for each turn, with `--cursor`. `--follow` stalls or loses the rest of an earlier boot, and
`--after-cursor` skips an unread entry once the saved one has been vacuumed.
"""

import os
import re
import subprocess
import tempfile
import threading
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from fnmatch import fnmatchcase
from pathlib import Path
from typing import IO

from slsm_daemon.systemd.notify import child_environment
from slsm_memory.config.sources import JournalSettings
from slsm_memory.errors import SlsmError
from slsm_reflect.limits import MAX_HELD_BYTES, MAX_LINE_BYTES
from slsm_reflect.tuples import NamedTuple

LOCAL_FOLDERS = (Path("/run/log/journal"), Path("/var/log/journal"))

_JOIN_GROUP = "run `sudo usermod -aG systemd-journal $USER` and log in again"
_PATIENCE_SECONDS = 30.0
_FIELDS = (
    "MESSAGE,MESSAGE_ID,PRIORITY,SYSLOG_IDENTIFIER,_HOSTNAME,_PID,_SYSTEMD_UNIT,_SYSTEMD_USER_UNIT,UNIT,USER_UNIT,"
    "COREDUMP_USER_UNIT,CONTAINER_NAME,CONTAINER_PARTIAL_MESSAGE"
)
_UNIT_FIELDS = ("_SYSTEMD_UNIT", "UNIT", "_SYSTEMD_USER_UNIT", "USER_UNIT")  # what it wrote, and its manager of it
_RARER_UNIT_FIELDS = ("COREDUMP_UNIT", "COREDUMP_USER_UNIT", "_SYSTEMD_SLICE", "_SYSTEMD_USER_SLICE")
_UNIT_SUFFIX = re.compile(r"\.(?:service|socket|target|device|mount|automount|swap|timer|path|slice|scope)$")
_WILDCARD = re.compile(r"[*?[]")
# A message cannot imitate a field, because its quotes are escaped.
_CURSOR_FIELD = re.compile(rb'"__CURSOR" ?: ?"([ -!#-~]+)"')
_CURSOR = re.compile(r"s=[0-9a-f]{32};i=[0-9a-f]+;(?P<entry>b=[0-9a-f]{32};m=[0-9a-f]+;t=(?P<time>[0-9a-f]+);x=\w+)")


class JournalEntry(NamedTuple):
    cursor: str
    line: bytes  # JSON, with its newline

    @property
    def time(self) -> float:
        return time_of(self.cursor) or 0.0


class Page(NamedTuple):
    entries: list[JournalEntry]
    at_end: bool
    oversized: int  # entries skipped for their length
    stranded: bool  # the cursor names no entry, and nothing lies after it


def read_page(settings: JournalSettings, cursor: str | None) -> Page:
    """About MAX_HELD_BYTES of the entries after `cursor`. Raises SlsmError if the journal cannot be read."""
    entries: list[JournalEntry] = []
    size = oversized = 0
    stranded = cursor is not None
    with _journalctl([*_selection(settings), *([f"--cursor={cursor}"] if cursor else [])]) as output:
        for position, entry in enumerate(_entries(output)):
            stranded = False
            if entry is None:
                oversized += 1
            elif position or not cursor or _identity(entry.cursor) != _identity(cursor):
                entries.append(entry)
                size += len(entry.line)
            if size >= MAX_HELD_BYTES:
                return Page(entries, False, oversized, stranded)
    if not entries and not cursor:
        _explain_silence(settings)
    return Page(entries, True, oversized, stranded)


def read_between(
    settings: JournalSettings, since: float, until: float, size: int, *, last: bool = False
) -> list[JournalEntry]:
    """About `size` bytes of the first entries in that time, or of the last. Oldest first."""
    entries, period = [], (f"--since=@{max(since, 0):.6f}", f"--until=@{until:.6f}")
    with _journalctl([*period, *["--reverse"] * last, *_selection(settings)]) as output:
        for entry in filter(None, _entries(output)):
            entries.append(entry)
            if (size := size - len(entry.line)) <= 0:
                break
    return entries[::-1] if last else entries


def has_entries(settings: JournalSettings) -> bool:
    """Raises SlsmError if the journal cannot be read."""
    with _journalctl([*_selection(settings), "--lines=1"]) as output:
        found = bool(output.read(1))
    if not found:
        _explain_silence(settings)
    return found


def time_of(cursor: str) -> float | None:
    """When the cursor's entry was written, or None if this is no cursor."""
    match = _CURSOR.match(cursor)
    return int(match["time"], 16) / 1e6 if match else None


def journal_files(settings: JournalSettings) -> list[Path]:
    """The files that can still grow, whether or not this user may read them. Archived ones have an @ in their name."""
    return [path for path in _all_files(settings) if "@" not in path.name]


def unreadable_notice(files: Iterable[Path]) -> str | None:
    """journalctl passes over such files in silence."""
    closed = next((path for path in files if not os.access(path, os.R_OK)), None)
    return f"{closed} may not be read by this user. To include it, {_JOIN_GROUP}." if closed else None


def _all_files(settings: JournalSettings) -> list[Path]:
    roots = [Path(settings.directory).expanduser()] if settings.directory else LOCAL_FOLDERS
    stem = {"user": f"user-{os.getuid()}", "system": "system", None: ""}[settings.scope]
    return sorted(path for root in roots for depth in ("", "*/") for path in root.glob(f"{depth}{stem}*.journal"))


def _explain_silence(settings: JournalSettings) -> None:
    """Asked for JSON, journalctl does not say that there is no journal at all."""
    if _all_files(settings):
        return
    if settings.directory:
        raise SlsmError("The folder holds no journal files yet. Check its path.")
    if settings.scope == "user":
        raise SlsmError("This user has no journal. Set Storage=persistent in /etc/systemd/journald.conf.")
    raise SlsmError(f"There is no journal here that this user can see. If journald runs, {_JOIN_GROUP}.")


def _identity(cursor: str) -> str:
    """An entry that was copied to another file keeps its boot, times and hash, but not its sequence number."""
    match = _CURSOR.match(cursor)
    return match["entry"] if match else cursor


def _selection(settings: JournalSettings) -> list[str]:
    options = [f"--directory={Path(settings.directory).expanduser()}"] if settings.directory else []
    if settings.scope:
        flag = "--user-unit" if settings.scope == "user" else "--unit"
        return [*options, f"--{settings.scope}", *(f"{flag}={unit}" for unit in settings.units)]
    # --user-unit would pass over the units of every other user, even in a folder from another host.
    names = _unit_names(settings.units, options)
    matches = [("+", f"{field}={name}") for name in names for field in (*_UNIT_FIELDS, *_RARER_UNIT_FIELDS)]
    return options + [word for match in matches for word in match][1:]


def _unit_names(units: Sequence[str], options: list[str]) -> list[str]:
    """A glob stays among them, so that one which matches no unit yet selects nothing."""
    globs = list(filter(_WILDCARD.search, units))
    names = {unit if unit in globs or _UNIT_SUFFIX.search(unit) else f"{unit}.service" for unit in units}
    for field in _UNIT_FIELDS if globs else ():
        with _journalctl([*options, f"--field={field}"]) as output:
            logged = output.read().decode(errors="replace").splitlines()
        names.update(name for name in logged if any(fnmatchcase(name, glob) for glob in globs))
    return sorted(names)


def _entries(output: IO[bytes]) -> Iterator[JournalEntry | None]:
    """None stands for an entry that is too long to hold."""
    while line := output.readline(MAX_LINE_BYTES):
        if line.endswith(b"\n"):
            if field := _CURSOR_FIELD.search(line):
                yield JournalEntry(field[1].decode(), line)
            continue
        while line and not line.endswith(b"\n"):
            line = output.readline(MAX_LINE_BYTES)
        yield None


@contextmanager
def _journalctl(options: list[str]) -> Iterator[IO[bytes]]:
    # Without --all, a message of 4 KiB or more comes as null. No priority filter: stderr is logged at priority 6.
    command = ["journalctl", "--output=json", "--all", "--no-pager", f"--output-fields={_FIELDS}", *options]
    environment = {**child_environment(), "SYSTEMD_COLORS": "0", "SYSTEMD_LOG_TARGET": "console"}
    environment["LC_ALL"] = "C"  # its complaints are matched in English
    with tempfile.TemporaryFile() as stderr:
        try:
            process = subprocess.Popen(
                command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=stderr, env=environment
            )
        except FileNotFoundError as error:
            raise SlsmError("journalctl is not on PATH. Install systemd, or watch log files instead.") from error
        deadline = threading.Timer(_PATIENCE_SECONDS, process.kill)
        deadline.start()
        with process:
            assert process.stdout
            try:
                yield process.stdout
                left_early = bool(process.stdout.read(1))
                code = 0 if left_early else process.wait()
            finally:
                deadline.cancel()
                process.kill()
        stderr.seek(0)
        _check(code, stderr.read(4096).decode(errors="replace").strip())


def _check(code: int, complaint: str) -> None:
    if "insufficient permissions" in complaint or (code and "Permission denied" in complaint):
        raise SlsmError(f"The journal may not be read by this user. To allow it, {_JOIN_GROUP}.")
    if "No data available" in complaint:  # a glob of units that none has matched so far
        return
    if code < 0:
        raise SlsmError("journalctl crashed or took too long. Check the journal with `journalctl --verify`.")
    if code:
        reason = complaint.rpartition("\n")[2].rstrip(".") or f"exit code {code}"
        raise SlsmError(f"journalctl failed: {reason}. Check the source's folder and units.")
