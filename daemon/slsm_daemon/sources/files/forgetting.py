"""What the store knows of the logs that a person names to `slsm forget`."""

import os
from collections.abc import Sequence
from fnmatch import fnmatchcase
from pathlib import Path

from slsm_daemon.sources.files.bookmarks import Bookmarks, SavedBookmark
from slsm_daemon.sources.files.clocks import clock_key
from slsm_daemon.sources.files.scan import live_path, origin_of, scan_files
from slsm_memory.config.settings import Settings
from slsm_memory.config.sources import FileSettings
from slsm_memory.errors import SlsmError
from slsm_memory.store.database import Store
from slsm_memory.store.forgetting import Subject, origins_in
from slsm_memory.store.sources import StoredCursors
from slsm_reflect.events import Level


def watched_origins(settings: Settings) -> set[str]:
    files = [source.full_path for source in settings.sources if isinstance(source, FileSettings)]
    return {file.origin for file in scan_files(files).files}


def logs_named(db: Store, paths: Sequence[str], watched: set[str]) -> Subject:
    """A watched log keeps its cursors, or the daemon would read it all in again. Of any other, nothing stays."""
    levels = (Level.ERROR, Level.WARNING, Level.DEBUG)
    saved = [each for level in levels for each in Bookmarks(StoredCursors(db, level)).all()]
    names = _names(origins_in(db), saved)
    origins = frozenset(origin for path in paths for origin in _named(names, path))
    unread = {origin for origin in origins if names[origin].isdisjoint(watched)}
    cursors = {str(key) for key, mark, _ in saved if mark.origins and unread.issuperset(mark.origins)}
    return Subject(origins, cursors=frozenset(cursors | set(map(clock_key, filter(os.path.isabs, unread)))))


def _names(origins: Sequence[str], saved: Sequence[SavedBookmark]) -> dict[str, set[str]]:
    """A log goes by its rotated files' names too, and by the one that it has since it was moved."""
    names = {origin: {origin} for origin in origins}
    for _, mark, _ in saved:
        for origin in mark.origins:
            names.setdefault(origin, {origin})
            if mark.path and not os.path.lexists(origin):
                names[origin].add(origin_of(mark.path))
    for origin in filter(os.path.isabs, names):
        names[origin] |= {live_path(origin), os.path.realpath(origin)}
    return names


def _named(names: dict[str, set[str]], path: str) -> set[str]:
    full = FileSettings(path).full_path
    wanted = {origin_of(each) for each in (full, os.path.realpath(full))} if path else set()

    def is_meant(name: str) -> bool:
        return any(_is_within(name, each) for each in wanted) if os.path.isabs(name) else fnmatchcase(name, path)

    if not (found := {origin for origin, known in names.items() if any(map(is_meant, known))}):
        raise SlsmError(f"nothing from {path} is stored. `slsm review show ID` names a problem's sources.")
    return found


def _is_within(name: str, wanted: str) -> bool:
    """A `*` stands for part of one name, as in a shell."""
    parts, patterns = Path(name).parts, Path(wanted).parts
    if "**" in patterns:
        return fnmatchcase(name, wanted.replace("**/", "*"))
    pairs = zip(parts, patterns, strict=False)
    return len(parts) >= len(patterns) and all(part == each or fnmatchcase(part, each) for part, each in pairs)
