"""The files that `changes` names, by their times. Their text is searched, and neither kept nor quoted."""

import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cached_property
from itertools import islice
from pathlib import Path

from slsm_daemon.changes.places import MAX_SOURCE_CHARS, Places, is_inside
from slsm_memory.project.files import text_of
from slsm_reflect.changes.change import DAY, HOUR, Change, Period, Reason, Step, Suspect, Tie, Trouble
from slsm_reflect.changes.files import tie_by_path, tie_by_service, tie_by_text
from slsm_reflect.compiling import lazy
from slsm_reflect.tuples import NamedTuple

MAX_FILES = 10_000  # of each place
MAX_READ = 100  # the latest of a period
BEFORE_SECONDS = DAY
NEAR_SECONDS = HOUR  # for a file that the error does not name
RELOAD_SECONDS = 900

_NOT_SETTINGS = (".git", "node_modules", "site-packages", "__pycache__", "log", "logs")
# Programs write these by themselves, and editors leave them behind.
_NO_EDIT = lazy(
    r"(?: \.(?:log|out|err|jsonl|pid|lock|sw[po]|bak|orig|old|tmp|db|sqlite3?|dpkg-\w++) (?:[.-].*)? | [~-] )$"
)
_OF_RIGHTS = lazy(r"(?i) permission | EACCES | not\ permitted")


class Written(NamedTuple):
    path: str
    time: float
    is_edit: bool = True  # or else its owner or its mode changed


class Files:
    def __init__(self, places: Places) -> None:
        self._places, self._leads = places, places.leads

    def suspects(self, trouble: Trouble) -> Iterable[Suspect]:
        for change, reason in self._tied(trouble.before(BEFORE_SECONDS)):
            if reason.tie is not Tie.NEAR or trouble.before(NEAR_SECONDS).holds(change.at):
                yield Suspect(change, reason.tie, f"It {reason.clause}.", f"A change to {change.what}")

    def ended_by(self, trouble: Trouble, ended: float) -> Iterable[Suspect]:
        for change, reason in self._tied(trouble.around(ended, RELOAD_SECONDS)):
            yield Suspect(change, reason.tie, f"It {reason.clause}.", fix=Step(f"Correct {change.what}"))

    def _tied(self, period: Period) -> Iterator[tuple[Change, Reason]]:
        files = sorted((file for file in self._files if period.holds(file.time)), key=lambda file: -file.time)
        for file in files[:MAX_READ]:
            if (reason := self._tie(file)) and not self._is_for_git(file):
                yield Change("file", file.path, file.time), reason

    def _tie(self, file: Written) -> Reason | None:
        reason = tie_by_path(file.path, self._leads)
        if reason or not file.is_edit:
            return reason
        may_read = any(is_inside(file.path, place) for place in self._places.named)
        text = text_of(file.path, MAX_SOURCE_CHARS) if may_read else ""
        if "\0" in text:
            return None
        return tie_by_text(text, self._leads) or tie_by_service(file.path, self._leads)

    def _is_for_git(self, file: Written) -> bool:
        """Git can tell what changed in a file that it tracks, which is a better tie or none."""
        tree = self._places.tree_of(file.path)
        if not (tree and tree.is_repo and file.is_edit):
            return False
        return not tree.git.untracked([f":(literal){os.path.relpath(file.path, tree.root)}"])

    @cached_property
    def _files(self) -> list[Written]:
        is_of_rights, found = bool(_OF_RIGHTS.search(self._leads.said)), []
        for place in self._places.named:
            for path in islice(files_in(place, self._places.home.root), MAX_FILES):
                with suppress(OSError):
                    status = os.lstat(path)
                    found += [] if _NO_EDIT.search(path) else [Written(path, status.st_mtime)]
                    if is_of_rights and status.st_ctime > status.st_mtime + 1:
                        found.append(Written(path, status.st_ctime, is_edit=False))
        return list(dict.fromkeys(found))


def files_in(place: Path, home: Path) -> Iterator[str]:
    """The shallowest first. Links to folders are not followed."""
    folders = [str(place)]
    for folder in folders:
        try:
            with os.scandir(folder) as entries:
                for entry in entries:
                    if not entry.is_dir(follow_symlinks=False):
                        yield entry.path
                    elif entry.name not in _NOT_SETTINGS and entry.path != str(home) and len(folders) < MAX_FILES:
                        folders.append(entry.path)
        except NotADirectoryError:
            yield folder
        except OSError:
            continue
