"""Which bookmark a file continues.

A file is known by its inode and by the text before its bookmark. One that has no bookmark may be a log that was
copied, compressed or moved to another device, and then it inherits that log's. Two files that merely hold the same
text are two logs, and so are two runs of a program that write the same text to one file.
"""

import os
from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from functools import cached_property
from typing import NamedTuple, Protocol

from msgspec.structs import replace

from slsm_daemon.sources.base import Cursors, Move
from slsm_daemon.sources.files.bookmarks import Bookmark, BookmarkKey, Bookmarks, SavedBookmark, agree
from slsm_daemon.sources.files.open_log import ANCHOR_BYTES, OpenLog, open_log
from slsm_daemon.sources.files.scan import FileState, FoundFile, live_path, open_inode
from slsm_memory.errors import SlsmError

COPY_SECONDS = 3.0  # how long after a copy was made its original may yet be emptied

_ROTATION_SECONDS = 60.0  # the same where the copy is named like a rotated log: logrotate syncs it first
_WRITE_SECONDS = 1.0  # a write changes a file's time first and its size afterwards
_CLOCK_SLACK_SECONDS = 2.0
_OVERWRITTEN_KEPT = 4  # bookmarks for each inode, in case a copy of what it held turns up


class FollowedFile(Protocol):
    found: FoundFile
    state: FileState
    gone: bool
    outgrown: bool

    @property
    def at_rest(self) -> bool: ...

    def open(self) -> int:
        """A new descriptor of the file."""


class Sighting(NamedTuple):
    """A file whose bookmark is wanted."""

    found: FoundFile
    log: OpenLog
    status: os.stat_result  # from before it was read
    quiet: float  # for how many seconds it has not changed
    patient: bool = False  # it may be kept waiting although it goes on changing
    gone: bool = False


class ResumePoint(NamedTuple):
    key: BookmarkKey
    stored: str | None
    mark: Bookmark
    other_moves: tuple[Move, ...] = ()  # of the bookmarks that it takes over, or whose place it has taken


class StillChanging(Exception):
    """The file may be half of a rotation, a copy or a write that is under way. Ask again later."""


class Recognizer:
    """It serves for one turn."""

    def __init__(self, followed: Mapping[str, FollowedFile], cursors: Cursors) -> None:
        self.bookmarks = Bookmarks(cursors)
        self._followed = followed  # by inode

    def resume_point(self, file: Sighting) -> ResumePoint:
        """Raises StillChanging."""
        head = file.log.head()
        own = self.bookmarks.of_file(head, file.found.inode)
        resumed = max((saved for saved in own if _continues(file, saved.mark)), key=_reach, default=None)
        key = BookmarkKey(head, file.found.inode, next_generation(own))
        if not resumed or _may_be_stale(file, resumed.mark):
            self._wait_for_original(file, head, resumed.mark.offset if resumed else 0)
            if inherited := self._inherit(file, key, resumed):
                return self._taking_the_place(file, inherited)
        if not resumed:
            _wait_for_the_rest(file, own)
            return self._taking_the_place(file, ResumePoint(key, None, Bookmark(first_written=file.status.st_mtime)))
        point = ResumePoint(resumed.key, resumed.stored, resumed.mark)
        return self._taking_the_place(file, point) if resumed.mark.overwritten else point

    def is_in_a_file(self, mark: Bookmark, *, other_than: str | None) -> bool:
        """Whether the text before a bookmark is in a followed file that was written since, as a copy would be."""
        for inode, followed in self._followed.items():
            if inode != other_than and followed.state.modified >= mark.last_written - _CLOCK_SLACK_SECONDS:
                with self._opened(inode, "") as log, suppress(OSError, SlsmError):
                    if log and log.holds(mark):
                        return True
        return False

    def outdated(self, before: float) -> list[Move]:
        """Deletes the bookmarks of logs that were last written before this time and are gone."""
        gone = []
        for saved in self.bookmarks.all():
            if saved.mark.last_written < before:
                with self._opened(saved.key.inode, saved.mark.path) as original:
                    if not _is_alive(saved, original):
                        gone.append(saved.deleted())
        return gone

    def _taking_the_place(self, file: Sighting, point: ResumePoint) -> ResumePoint:
        """Notes that what the file's inode and path held before is no longer there."""
        if not file.found.path:
            return point
        moves = {move.key: move for move in point.other_moves}
        path, inode = file.found.path, file.found.inode
        on_inode = self.bookmarks.on_inode(inode)
        for saved in on_inode[_OVERWRITTEN_KEPT:]:
            if saved.mark.overwritten and saved.key != point.key:
                moves.setdefault(str(saved.key), saved.deleted())
        for saved in (*on_inode, *self.bookmarks.at_path(path)):
            mark = replace(saved.mark, overwritten=saved.mark.overwritten or saved.key.inode == inode)
            if mark.path == path and not (mark.displaced or file.gone):
                mark = replace(mark, displaced=max(file.status.st_mtime, 1))
            if mark != saved.mark and saved.key != point.key:
                moves.setdefault(str(saved.key), saved.changed_to(mark))
        return point._replace(other_moves=tuple(moves.values()))

    def _wait_for_original(self, file: Sighting, head: int, offset: int) -> None:
        """Whatever the bookmarks say, a copy waits for its log to be emptied, and an archive for it to be read."""
        live = live_path(file.found.path)
        if live == file.found.path or (not file.log.packed and file.log.length() <= offset):
            return
        for other in self._by_log[live]:
            if file.log.packed:
                awaited = not other.at_rest and not self.bookmarks.of_file(head, other.found.inode)
            else:
                awaited = other.found.path == live and not other.gone and file.quiet < _ROTATION_SECONDS
            if awaited and other.found.inode != file.found.inode:
                with self._opened(other.found.inode, "") as original:
                    if original and not original.packed and original.head() == head and original.begins_with(file.log):
                        raise StillChanging

    @cached_property
    def _by_log(self) -> defaultdict[str, list[FollowedFile]]:
        files = defaultdict(list)
        for followed in self._followed.values():
            files[live_path(followed.found.path)].append(followed)
        return files

    def _inherit(self, file: Sighting, key: BookmarkKey, resumed: SavedBookmark | None) -> ResumePoint | None:
        if not file.status.st_size:
            return None
        reached = resumed.mark.offset if resumed else 0
        others = [
            other
            for other in self.bookmarks.alike(key.head, file.log.opening(), file.found.path)
            if (other.key.inode != key.inode or other.mark.packed != file.log.packed)
            and other.mark.offset >= reached
            and _may_be_a_copy(file, other.mark)
            and (not resumed or file.log.holds(other.mark))
        ]
        ranks = {other: (_is_packed_from(file, other.mark), other.mark.offset) for other in others}
        for rank in sorted(set(ranks.values()), reverse=True):
            # Logs that were read only as far as their banner tie, and any of them may be the one to wait for.
            heritages = [self._heritage(file, other) for other in others if ranks[other] == rank]
            if rank[1] > reached and (heritage := next(filter(None, heritages), None)):
                mark, moves = heritage
                mark = replace(mark, finished_size=None, overwritten=False, displaced=0, archived=False)
                return ResumePoint(key, None, mark, moves)
        return None

    def _heritage(self, file: Sighting, other: SavedBookmark) -> tuple[Bookmark, tuple[Move, ...]] | None:
        """Where the file goes on if it is a copy of the other log, and what then becomes of that log's bookmark."""
        path, log, mark = file.found.path, file.log, other.mark
        same_log = live_path(path) == live_path(mark.path)
        rotated = same_log and path != live_path(path)
        repacked = same_log and log.packed != mark.packed
        if repacked and file.quiet < _ROTATION_SECONDS and _is_incomplete(log):
            raise StillChanging
        whole = log.holds(mark)
        if not whole and log.length() >= mark.offset:
            return None
        with self._opened(other.key.inode, mark.path) as original:
            # In this order, or an original that is emptied in between would pass for another log.
            copied = bool(original and path and (repacked or not log.packed) and _is_copied(original, log, mark))
            alive = _is_alive(other, original)
        if alive and path and not (repacked and (copied or mark.packed) and self._is_repacked_as(other, path)):
            fresh = file.quiet < (_ROTATION_SECONDS if rotated else COPY_SECONDS)
            if (copied and fresh) or (whole and file.patient and self._may_succeed(file, other)):
                raise StillChanging
            return None
        if alive and copied and mark.offset < log.length() and other.key.inode in self._followed:
            raise StillChanging  # the original is read first
        if whole and alive:
            return mark, (other.changed_to(replace(mark, archived=True)),) if log.packed else ()
        if whole:
            return mark, (other.deleted(),) if mark.path else ()
        is_live = same_log and not rotated
        if not is_live and ((copied and mark.dated) or ((copied or rotated) and _made_meanwhile(file, mark))):
            # The log was written to, and read, after the copy was made. Its bookmark stays, for any later copy.
            length = log.length()
            return replace(mark, offset=length, anchor=log.anchor(length) or 0, start=0, start_size=0), ()
        return None

    def _may_succeed(self, file: Sighting, other: SavedBookmark) -> bool:
        """Whether a file that goes on from the other log's bookmark may be about to take that log's place."""
        path, log, followed = file.found.path, other.mark.path, self._followed.get(other.key.inode)
        if live_path(path) == live_path(log):  # the next scan or turn may find the log replaced, or written anew
            return followed is not None and (followed.gone or not followed.at_rest)
        return path.startswith(log) and file.quiet < COPY_SECONDS  # such as `app.log.tmp`, before it is renamed

    def _is_repacked_as(self, other: SavedBookmark, path: str) -> bool:
        """Whether a file that still exists, and not another with the same text, was packed or unpacked to this path."""
        followed = self._followed.get(other.key.inode)
        original = followed.found.path if followed else other.mark.path
        deleted = followed is not None and followed.gone
        return other.mark.dated or deleted or original.removesuffix(".gz") == path.removesuffix(".gz")

    @contextmanager
    def _opened(self, inode: str, path: str) -> Iterator[OpenLog | None]:
        """What an inode holds now, if it can be found."""
        followed = self._followed.get(inode)
        try:
            log = open_log(followed.open() if followed and not followed.outgrown else open_inode(path, inode))
        except OSError:
            yield None
        else:
            with closing(log):
                yield log


def next_generation(own: list[SavedBookmark]) -> int:
    return max((saved.key.generation + 1 for saved in own), default=0)


def _reach(saved: SavedBookmark) -> tuple[int, int]:
    return saved.mark.offset, saved.key.generation


def _continues(file: Sighting, mark: Bookmark) -> bool:
    """Whether the file is the log that its inode held when this bookmark was made."""
    if (not mark.dated and (mark.overwritten or _went_back(file, mark))) or not _still_holds(file.log, mark):
        return False
    if not _is_written_anew(file, mark):
        return True
    if file.quiet < _WRITE_SECONDS:
        raise StillChanging
    return False


def _went_back(file: Sighting, mark: Bookmark) -> bool:
    """No log goes from `app.log.3` to `app.log.1`, or back to a path that it lost: its inode has been used again."""
    path = file.found.path
    if file.status.st_mtime == mark.last_written:
        return False
    if path == mark.path:
        return mark.displaced > 0 and os.path.exists(path) and os.path.samestat(os.stat(path), file.status)
    return live_path(path) == live_path(mark.path) and (len(path), path) < (len(mark.path), mark.path)


def _still_holds(log: OpenLog, mark: Bookmark) -> bool:
    if log.packed != mark.packed:
        return False
    status = os.fstat(log.descriptor)
    if log.packed and mark.finished_size == status.st_size:
        return True
    if (status.st_size, status.st_mtime) == (mark.last_size, mark.last_written):
        return log.anchor(mark.offset) == mark.anchor  # the file is as it was, so the quick half will do
    return log.holds(mark)


def _is_alive(saved: SavedBookmark, original: OpenLog | None) -> bool:
    if original is None or (saved.mark.overwritten and not saved.mark.dated):
        return False
    return original.head() == saved.key.head and _still_holds(original, saved.mark)


def _is_written_anew(file: Sighting, mark: Bookmark) -> bool:
    """Whether text that states no time has been written once more, to the same length, as by `make > build.log`."""
    status = file.status
    if mark.dated or not mark.path or status.st_size != mark.last_size or status.st_mtime <= mark.last_written:
        return False
    touched = status.st_atime_ns == status.st_mtime_ns == status.st_ctime_ns
    # A write that fails on a full disk, or fills in a file that was made at its full size, changes only the time too.
    stuck = status.st_size % status.st_blksize == 0 or os.pread(file.log.descriptor, 1, status.st_size - 1) == b"\0"
    return not touched and (file.log.packed or not stuck)


def _may_be_stale(file: Sighting, mark: Bookmark) -> bool:
    """A bookmark may vouch for a banner alone, and its inode may have gone to a copy of a longer log since."""
    path = file.found.path
    elsewhere = file.found.rotated or path != mark.path or path != live_path(path)
    return elsewhere and mark.offset < ANCHOR_BYTES and file.status.st_size != mark.last_size


def _may_be_a_copy(file: Sighting, mark: Bookmark) -> bool:
    """Text that states no time may be a repeat. It is a copy only if it went the way that logs go."""
    path, status = file.found.path, file.status
    if mark.dated or not path or not mark.path:
        return True
    if mark.archived or 0 < mark.displaced < status.st_mtime - _ROTATION_SECONDS:
        return False
    if status.st_mtime == mark.last_written:  # gunzip and mv keep the time
        return True
    numbered = os.path.splitext(path)[1] != os.path.splitext(live_path(path))[1]  # unlike `app-2026-01-05.log`
    if path == mark.path and not (numbered or file.found.rotated):
        written_in_place = status.st_ctime_ns == status.st_mtime_ns  # and not renamed to here when it was complete
        return not (mark.displaced or (written_in_place and _is_written_anew(file, mark)))
    was_rotated = mark.path != live_path(mark.path) == live_path(path)
    return not was_rotated or (file.log.packed and not mark.packed)


def _wait_for_the_rest(file: Sighting, own: list[SavedBookmark]) -> None:
    """A log that is being overwritten with a longer copy of itself is at first a shorter one."""
    if file.patient and file.quiet < COPY_SECONDS and not file.log.packed:
        opening = file.log.opening()
        if any(mark.dated and mark.offset > file.status.st_size and agree(mark.opening, opening) for _, mark, _ in own):
            raise StillChanging


def _is_packed_from(file: Sighting, mark: Bookmark) -> bool:
    """An archive keeps its original's time, which singles that out among files with the same undated text."""
    timely = file.log.packed and not mark.dated and file.status.st_mtime == mark.last_written
    return timely and live_path(file.found.path) == live_path(mark.path)


def _is_incomplete(log: OpenLog) -> bool:
    log.length()  # damage shows only at the end
    return log.damage is not None


def _is_copied(original: OpenLog, copy: OpenLog, mark: Bookmark) -> bool:
    # Once emptied, the original begins like any log with its banner.
    return not original.packed and original.length() >= mark.offset and original.begins_with(copy)


def _made_meanwhile(copy: Sighting, mark: Bookmark) -> bool:
    """Tells a copy of this log from an earlier or a later one that opens with the same banner."""
    return mark.first_written - _CLOCK_SLACK_SECONDS <= copy.status.st_mtime <= mark.last_written + _CLOCK_SLACK_SECONDS
