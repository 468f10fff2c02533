"""Which bookmark a file continues.

A file is known by its inode and by the text before its bookmark. One that has no bookmark may be a log that was
copied, compressed or moved to another device, and then it inherits that log's. Two files that merely hold the same
text are two logs, and so are two runs of a program that write the same text to one file.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from functools import cached_property
from typing import Protocol

from slsm_daemon.sources.base import Cursors, Move
from slsm_daemon.sources.files.bookmarks import Bookmark, BookmarkKey, Bookmarks, SavedBookmark, agree
from slsm_daemon.sources.files.open_log import ANCHOR_BYTES, OpenLog, open_log
from slsm_daemon.sources.files.scan import FileState, FoundFile, live_path, open_inode, unpacked_path
from slsm_daemon.sources.files.sighting import (
    CLOCK_SLACK_SECONDS,
    ROTATION_SECONDS,
    SightedFile,
    StillChanging,
    still_holds,
)
from slsm_memory.errors import SlsmError
from slsm_reflect.tuples import NamedTuple

COPY_SECONDS = 3.0  # how long after any other copy than logrotate's was made its original may yet be emptied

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


class ResumePoint(NamedTuple):
    key: BookmarkKey
    stored: str | None
    mark: Bookmark
    other_moves: tuple[Move, ...] = ()  # of the bookmarks that it takes over, or whose place it has taken


class Recognizer:
    """It serves for one turn."""

    def __init__(self, followed: Mapping[str, FollowedFile], cursors: Cursors) -> None:
        self.bookmarks = Bookmarks(cursors)
        self._followed = followed  # by inode

    def resume_point(self, file: SightedFile) -> ResumePoint:
        """Raises StillChanging."""
        head = file.log.head()
        own = self.bookmarks.of_file(head, file.found.inode)
        resumed = max((saved for saved in own if file.continues(saved.mark)), key=_reach, default=None)
        key = BookmarkKey(head, file.found.inode, next_generation(own))
        if not resumed or file.may_be_stale(resumed.mark):
            self._wait_for_original(file, head, resumed.mark.offset if resumed else 0)
            if inherited := self._inherit(file, key, resumed):
                return self._taking_the_place(file, inherited)
        if not resumed:
            _wait_for_the_rest(file, own + self.bookmarks.at_path(file.found.path))
            return self._taking_the_place(file, ResumePoint(key, None, Bookmark(first_written=file.status.st_mtime)))
        point = ResumePoint(resumed.key, resumed.stored, resumed.mark)
        return self._taking_the_place(file, point) if resumed.mark.overwritten else point

    def is_in_a_file(self, mark: Bookmark, *, other_than: str | None) -> bool:
        """Whether the text before a bookmark is in a followed file that was written since, as a copy would be."""
        for inode, followed in self._followed.items():
            if inode != other_than and followed.state.modified >= mark.last_written - CLOCK_SLACK_SECONDS:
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

    def _taking_the_place(self, file: SightedFile, point: ResumePoint) -> ResumePoint:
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
            mark = saved.mark._replace(overwritten=saved.mark.overwritten or saved.key.inode == inode)
            if mark.path == path and not (mark.displaced or file.gone):
                mark = mark._replace(displaced=max(file.status.st_mtime, 1))
            if mark != saved.mark and saved.key != point.key:
                moves.setdefault(str(saved.key), saved.changed_to(mark))
        return point._replace(other_moves=tuple(moves.values()))

    def _wait_for_original(self, file: SightedFile, head: int, offset: int) -> None:
        """Whatever the bookmarks say, a copy waits for its log to be emptied, and an archive for it to be read."""
        live = live_path(file.found.path)
        if live == file.found.path or (not file.log.packed and file.log.length() <= offset):
            return
        for other in self._by_log[live]:
            if file.log.packed:
                awaited = not other.at_rest and not self._is_bookmarked(head, other)
            else:
                awaited = other.found.path == live and not other.gone and file.quiet < ROTATION_SECONDS
            if awaited and other.found.inode != file.found.inode:
                with self._opened(other.found.inode, "") as original:
                    if original and not original.packed and original.head() == head and original.begins_with(file.log):
                        raise StillChanging

    def _is_bookmarked(self, head: int, followed: FollowedFile) -> bool:
        """A bookmark of undated text may be that of an earlier run, until the file has had its turn."""
        marks = (saved.mark for saved in self.bookmarks.of_file(head, followed.found.inode))
        return any(mark.dated or mark.last_written == followed.state.modified for mark in marks)

    @cached_property
    def _by_log(self) -> defaultdict[str, list[FollowedFile]]:
        files = defaultdict(list)
        for followed in self._followed.values():
            files[live_path(followed.found.path)].append(followed)
        return files

    def _inherit(self, file: SightedFile, key: BookmarkKey, resumed: SavedBookmark | None) -> ResumePoint | None:
        if not file.status.st_size:
            return None
        reached = resumed.mark.offset if resumed else 0
        others = [
            other
            for other in self.bookmarks.alike(key.head, file.log.opening(), file.found.path)
            if (other.key.inode != key.inode or other.mark.packed != file.log.packed)
            and other.mark.offset >= reached
            and file.may_be_a_copy_of(other.mark)
            and (not resumed or file.log.holds(other.mark))
        ]
        ranks = {other: (file.is_packed_from(other.mark), other.mark.offset) for other in others}
        for rank in sorted(set(ranks.values()), reverse=True):
            # Logs that were read only as far as their banner tie, and any of them may be the one to wait for.
            heritages = [self._heritage(file, other) for other in others if ranks[other] == rank]
            if rank[1] > reached and (heritage := next(filter(None, heritages), None)):
                mark, moves = heritage
                mark = mark._replace(finished_size=None, overwritten=False, displaced=0, archived=False)
                return ResumePoint(key, None, mark, moves)
        return None

    def _heritage(self, file: SightedFile, other: SavedBookmark) -> tuple[Bookmark, tuple[Move, ...]] | None:
        """Where the file goes on if it is a copy of the other log, and what then becomes of that log's bookmark."""
        path, log, mark = file.found.path, file.log, other.mark
        same_log = live_path(path) == live_path(mark.path)
        rotated = same_log and path != live_path(path)
        repacked = same_log and log.packed != mark.packed
        if repacked and file.quiet < ROTATION_SECONDS and _is_incomplete(log):
            raise StillChanging
        whole = log.holds(mark)
        if not whole and log.length() >= mark.offset:
            return None
        with self._opened(other.key.inode, mark.path) as original:
            # In this order, or an original that is emptied in between would pass for another log.
            copied = bool(original and path and (repacked or not log.packed) and _is_copied(original, log, mark))
            alive = _is_alive(other, original)
        if alive and path and not (repacked and (copied or mark.packed) and self._is_repacked_as(other, path)):
            fresh = file.quiet < (ROTATION_SECONDS if rotated else COPY_SECONDS)
            if (copied and fresh) or (whole and file.patient and self._may_succeed(file, other)):
                raise StillChanging
            is_backup = rotated and copied and mark.dated  # all that it holds is read from the log itself
            return (_at_the_end(log, mark), ()) if is_backup else None
        if alive and copied and mark.offset < log.length() and other.key.inode in self._followed:
            raise StillChanging  # the original is read first
        if whole and alive:
            return mark, (other.changed_to(mark._replace(archived=True)),) if log.packed else ()
        if whole:
            return mark, (other.deleted(),) if mark.path else ()
        is_live = same_log and not rotated
        if not is_live and ((copied and mark.dated) or ((copied or rotated) and file.was_made_during(mark))):
            # The log was written to, and read, after the copy was made. Its bookmark stays, for any later copy.
            return _at_the_end(log, mark), ()
        return None

    def _may_succeed(self, file: SightedFile, other: SavedBookmark) -> bool:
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
        return other.mark.dated or deleted or unpacked_path(original) == unpacked_path(path)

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


def _is_alive(saved: SavedBookmark, original: OpenLog | None) -> bool:
    if original is None or (saved.mark.overwritten and not saved.mark.dated):
        return False
    return original.head() == saved.key.head and still_holds(original, saved.mark)


def _wait_for_the_rest(file: SightedFile, earlier: list[SavedBookmark]) -> None:
    """A log that is being overwritten with a longer copy of itself is at first a shorter one."""
    if file.patient and file.quiet < COPY_SECONDS and file.status.st_size and not file.log.packed:
        opening = file.log.opening()
        longer = (mark for _, mark, _ in earlier if mark.dated and mark.offset > file.status.st_size)
        if any(agree(mark.opening, opening) for mark in longer):
            raise StillChanging


def _at_the_end(copy: OpenLog, mark: Bookmark) -> Bookmark:
    """The bookmark, moved to the end of a copy."""
    length = copy.length()
    lines = copy.read(0, length).count(b"\n") if length <= ANCHOR_BYTES else mark.lines
    mark = mark._replace(offset=length, lines=lines, opening=copy.opening(), start=0, start_size=0)
    return mark._replace(anchor=copy.anchor(length) or 0)


def _is_incomplete(log: OpenLog) -> bool:
    log.length()  # damage shows only at the end
    return log.damage is not None


def _is_copied(original: OpenLog, copy: OpenLog, mark: Bookmark) -> bool:
    # Once emptied, the original begins like any log with its banner.
    return not original.packed and original.length() >= mark.offset and original.begins_with(copy)
