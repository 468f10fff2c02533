"""Finding logs that this user can read and may want watched."""

import glob
import os
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from slsm_daemon.sources.journalctl import has_entries
from slsm_daemon.sources.sls import DEFAULT_DATABASE
from slsm_daemon.sources.transcripts import TranscriptSource
from slsm_memory.config.settings import JournalSettings, SourceSettings
from slsm_memory.errors import SlsmError

SYSTEM_LOGS = Path("/var/log")

_SYSLOG_FILES = {"syslog", "messages", "auth.log", "cron.log", "daemon.log", "kern.log", "mail.log", "user.log"}
_INSTALLER_LOGS = {"alternatives.log", "apt", "bootstrap.log", "dpkg.log", "fontconfig.log", "installer"}
_USER_FOLDERS = (".pm2/logs", ".local/state/*", "log", "logs")
_PROJECT_FOLDERS = ("log", "logs", "storage/logs", "var/log")


class Suggestion(NamedTuple):
    source: SourceSettings
    reason: str


def suggest_sources(working_folder: Path) -> list[Suggestion]:
    """Looks in the usual places only, and never walks a whole tree."""
    journal = _journal_is_readable(JournalSettings())
    # Where the system's journal is read, syslog's files would count its errors a second time.
    unwanted = _INSTALLER_LOGS | (_SYSLOG_FILES if _journal_is_readable(JournalSettings(system=True)) else set())
    found = [Suggestion(SourceSettings(journal=JournalSettings()), "the systemd journal")] if journal else []
    folders = [
        working_folder,
        *(working_folder / name for name in _PROJECT_FOLDERS),
        *(Path(folder) for name in _USER_FOLDERS for folder in sorted(glob.glob(f"{_escaped(Path.home())}/{name}"))),
    ]
    for folder in folders:
        found += _folder(folder)
    for path in map(Path, sorted(glob.glob(f"{_escaped(SYSTEM_LOGS)}/*"))):
        if path.name not in unwanted:
            found += _folder(path) if os.path.isdir(path) else _system_file(path)
    if os.access(os.path.expanduser(DEFAULT_DATABASE), os.R_OK):
        found.append(Suggestion(SourceSettings(sls=DEFAULT_DATABASE), "the database of sls"))
    if not TranscriptSource().health()[0].fault:
        found.append(Suggestion(SourceSettings(agents=True), "failed commands of coding agents"))
    return list({suggestion.source.label: suggestion for suggestion in found}.values())


def _folder(folder: Path) -> Iterator[Suggestion]:
    pattern = f"{_escaped(folder)}/*.log"
    if count := sum(map(_is_readable_log, glob.glob(pattern))):
        yield Suggestion(SourceSettings(path=pattern), "1 log" if count == 1 else f"{count} logs")


def _system_file(path: Path) -> Iterator[Suggestion]:
    if (path.suffix == ".log" or path.name in _SYSLOG_FILES) and _is_readable_log(str(path)):
        yield Suggestion(SourceSettings(path=str(path)), "a system log")


def _is_readable_log(path: str) -> bool:
    return os.path.isfile(path) and os.access(path, os.R_OK)


def _journal_is_readable(settings: JournalSettings) -> bool:
    try:
        return has_entries(settings)
    except SlsmError:
        return False


def _escaped(folder: Path) -> str:
    return glob.escape(str(folder))
