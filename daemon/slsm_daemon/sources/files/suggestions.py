"""The log files that this user can read and may want watched."""

import glob
import os
from collections.abc import Iterator
from pathlib import Path

from slsm_daemon.sources import journal
from slsm_daemon.sources.base import FoundSource
from slsm_memory.config.sources import FileSettings, JournalSettings

SYSTEM_LOGS = Path("/var/log")

_SYSLOG_FILES = {"syslog", "messages", "auth.log", "cron.log", "daemon.log", "kern.log", "mail.log", "user.log"}
_INSTALLER_LOGS = {"alternatives.log", "apt", "bootstrap.log", "dpkg.log", "fontconfig.log", "installer"}
_USER_FOLDERS = (".pm2/logs", ".local/state/*", "log", "logs")
_PROJECT_FOLDERS = ("log", "logs", "storage/logs", "var/log")


def suggest_files(working_folder: Path) -> Iterator[FoundSource]:
    """Looks in the usual places only, and never walks a whole tree."""
    # Where the system's journal is read, syslog's files would count its errors a second time.
    unwanted = _INSTALLER_LOGS | (_SYSLOG_FILES if journal.is_readable(JournalSettings(system=True)) else set())
    folders = [
        working_folder,
        *(working_folder / name for name in _PROJECT_FOLDERS),
        *(Path(folder) for name in _USER_FOLDERS for folder in sorted(glob.glob(f"{_escaped(Path.home())}/{name}"))),
    ]
    for folder in folders:
        yield from _folder(folder)
    for path in map(Path, sorted(glob.glob(f"{_escaped(SYSTEM_LOGS)}/*"))):
        if path.name not in unwanted:
            yield from _folder(path) if os.path.isdir(path) else _system_file(path)


def _folder(folder: Path) -> Iterator[FoundSource]:
    pattern = f"{_escaped(folder)}/*.log"
    if count := sum(map(_is_readable_log, glob.glob(pattern))):
        yield FoundSource(FileSettings(pattern), "1 log" if count == 1 else f"{count} logs")


def _system_file(path: Path) -> Iterator[FoundSource]:
    if (path.suffix == ".log" or path.name in _SYSLOG_FILES) and _is_readable_log(str(path)):
        yield FoundSource(FileSettings(str(path)), "a system log")


def _is_readable_log(path: str) -> bool:
    return os.path.isfile(path) and os.access(path, os.R_OK)


def _escaped(folder: Path) -> str:
    return glob.escape(str(folder))
