"""`reflect` and `tail` store the errors of any log. Those of a log that is not watched must page nobody."""

import os
from collections.abc import Sequence
from fnmatch import fnmatchcase

from slsm_daemon.sources.files.bookmarks import Bookmarks
from slsm_daemon.sources.files.piped import ORIGIN_PREFIX
from slsm_daemon.sources.files.scan import inode_of, live_path, scan_files
from slsm_memory.config.sources import FileSettings, SourceSettings
from slsm_memory.store import activity
from slsm_memory.store.database import Store
from slsm_memory.store.repeats import origins_repeated_by
from slsm_memory.store.sources import StoredCursors, load_health
from slsm_reflect.events import Level


def only_looked_at(db: Store, sources: Sequence[SourceSettings], since: float) -> set[str]:
    """The problems that have lately come only from pipes, and from files that are none of these sources."""
    if not (origins := activity.origins_by_problem(db, since)):
        return set()
    followed = {*(origin for origin, *_ in load_health(db)), *(each.label for each in sources)}
    if not any(map(followed.isdisjoint, origins.values())):  # as is usual, and a scan would be most of a look
        return set()
    patterns = [each.full_path for each in sources if isinstance(each, FileSettings)]
    files = scan_files(patterns, rotated=True).files
    watched = {*(each.origin for each in files), *(each.label for each in sources)}
    inodes, lately = {each.inode for each in files}, set[str]().union(*origins.values())
    unwatched = {origin for origin in lately - watched if _is_outside(origin, inodes, patterns)}
    if unwatched:  # a pipe may have brought a watched source's lines first
        marks = (saved.mark for saved in Bookmarks(StoredCursors(db, Level.ERROR)).all())
        watched.update(*[mark.origins for mark in marks if not watched.isdisjoint(mark.origins)])
        unwatched -= watched | origins_repeated_by(db, watched)
    return {problem for problem, own in origins.items() if own <= unwatched}


def _is_outside(origin: str, inodes: set[str], patterns: Sequence[str]) -> bool:
    try:
        return origin.startswith(ORIGIN_PREFIX) or (os.path.isabs(origin) and inode_of(os.stat(origin)) not in inodes)
    except OSError:  # it is gone, and only its name can tell
        return not any(_may_match(live_path(origin), each) or _may_match(origin, each) for each in patterns)


def _may_match(path: str, pattern: str) -> bool:
    """The pattern may be a folder, and either may lead through a link."""
    pairs = ((path, pattern), (os.path.realpath(path), os.path.realpath(pattern)))
    return any(
        f"{own}/".startswith(os.path.join(each, "")) or fnmatchcase(own, each.replace("**/", "*"))
        for own, each in pairs
    )
