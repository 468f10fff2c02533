"""What the user may want to list under `changes`."""

import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from slsm_daemon.changes.places import is_inside
from slsm_memory.config.settings import Settings
from slsm_memory.config.sources import FileSettings, SourceSettings
from slsm_memory.repo import find_repo

SYSTEM_SETTINGS = Path("/etc")


def suggest_places(settings: Settings, folder: Path | None, more: Iterable[SourceSettings] = ()) -> dict[str, str]:
    """Each path with its reason: the repository of `folder`, and whatever belongs to a watched log or one of `more`."""
    logs = [
        Path(os.path.expanduser(each.path)) for each in (*settings.sources, *more) if isinstance(each, FileSettings)
    ]
    named = [os.path.realpath(os.path.expanduser(path)) for path in settings.changes]
    found: dict[str, str] = {}
    with suppress(OSError):
        for path, reason in _candidates(folder, logs):
            if os.access(path, os.R_OK) and path != Path.home() and not any(is_inside(path, each) for each in named):
                found.setdefault(str(path), reason)
    return found


def _candidates(folder: Path | None, logs: list[Path]) -> Iterator[tuple[Path, str]]:
    if repo := folder and find_repo(folder):
        yield repo, "this repository"
    for log in logs:
        if repo := find_repo(log):
            yield repo, "the repository of a log"
        for name in (log.parent.name, log.name.partition(".")[0]):
            if name not in ("", "log") and os.path.isdir(SYSTEM_SETTINGS / name):
                yield SYSTEM_SETTINGS / name, f"the settings of {name}"
