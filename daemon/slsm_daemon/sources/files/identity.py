"""Which cursor a file continues.

A file is known by its inode, its first line and the bytes before its cursor, never by its path. One that has no
cursor may be a log that was copied, compressed or moved to another device, and then it inherits that log's.
Two files that merely hold the same text are two logs.
"""

import heapq
import os
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from typing import NamedTuple, Protocol

from slsm_daemon.sources.base import Cursors, Move
from slsm_daemon.sources.files.bookmarks import PREFIX, Bookmark, Key, key_prefix, parse
from slsm_daemon.sources.files.content import ANCHOR_BYTES, Content, content_of
from slsm_daemon.sources.files.discovery import Found, inode_of
from slsm_daemon.sources.files.names import live_path

COPY_SECONDS = 3.0  # how long after a copy was made its original may yet be emptied

_MAX_CANDIDATES = 32
_ROTATION_SECONDS = 60.0  # the same where the copy is named like a rotated log: logrotate syncs it first
_CLOCK_SLACK_SECONDS = 2.0


class Followed(Protocol):
    found: Found

    def open(self) -> int:
        """A new descriptor of the file."""


class Place(NamedTuple):
    """Where reading goes on."""

    key: Key
    stored: str | None
    mark: Bookmark
    released: tuple[Move, ...] = ()  # deletes the cursor that was taken over


class Undecided(Exception):
    """The file may be a copy of a log that is being rotated. Ask again later."""


class _Candidate(NamedTuple):
    key: Key
    mark: Bookmark
    stored: str


class Identities:
    def __init__(self, followed: Mapping[str, Followed]) -> None:
        self._followed = followed  # by inode

    def place_of(self, found: Found, content: Content, cursors: Cursors, quiet: float) -> Place:
        """`quiet` is for how many seconds the file has not changed. Raises Undecided."""
        head = content.head()
        own = max(_candidates(cursors, key_prefix(head, found.inode)), default=None)
        resumed = Place(own.key, own.stored, own.mark) if own and _holds(content, own.mark) else None
        # A cursor near the start may vouch for a banner alone, and the inode may have gone to a copy since.
        if resumed and not (found.rotated and resumed.mark.offset < ANCHOR_BYTES):
            return resumed
        key = Key(head, found.inode, own.key.generation + 1 if own else 0)
        others = _likeliest(found, content, _candidates(cursors, key_prefix(head)))
        if resumed:
            further = [other for other in others if other.mark.offset > resumed.mark.offset]
            others = [other for other in further if content.anchor(other.mark.offset) == other.mark.anchor]
        for offset in sorted({other.mark.offset for other in others}, reverse=True):
            # Logs that were read only as far as their banner tie, and any of them may be the one to wait for.
            heritages = [self._inherit(found, content, other, quiet) for other in others if other.mark.offset == offset]
            if inherited := next(filter(None, heritages), None):
                return Place(key, None, *inherited)
        written = os.fstat(content.descriptor).st_mtime
        return resumed or Place(key, None, Bookmark(first_written=written))

    def outdated(self, cursors: Cursors, before: float) -> list[Move]:
        """Deletes the cursors of logs that were last written before this time and are gone."""
        gone = []
        for key, mark, stored in _candidates(cursors, PREFIX):
            if mark.last_written < before:
                with self._original(key, mark) as original:
                    if not (original and original.head() == key.head and _holds(original, mark)):
                        gone.append(Move(str(key), stored, None))
        return gone

    def _inherit(
        self, found: Found, content: Content, other: _Candidate, quiet: float
    ) -> tuple[Bookmark, tuple[Move, ...]] | None:
        key, mark, stored = other
        same_log = live_path(found.path) == live_path(mark.path)
        rotated = same_log and found.path != live_path(found.path)
        repacked = same_log and content.packed != mark.packed
        if repacked and quiet < _ROTATION_SECONDS and _is_incomplete(content):
            raise Undecided
        with self._original(key, mark) as original:
            # In this order, or an original that is emptied in between would pass for another log.
            copied = bool(
                original and found.path and (repacked or not content.packed) and _begins(original, content, mark)
            )
            alive = bool(original and original.head() == key.head and _holds(original, mark))
        if alive and found.path and not (repacked and (copied or mark.packed)):
            if copied and quiet < (_ROTATION_SECONDS if rotated else COPY_SECONDS):
                raise Undecided
            return None
        if alive and copied and mark.offset < content.length() and key.inode in self._followed:
            raise Undecided  # the original is read first
        mark = mark._replace(finished_size=None)
        released = () if alive or not mark.path else (Move(str(key), stored, None),)
        if content.anchor(mark.offset) == mark.anchor:
            return mark, released
        is_live = same_log and not rotated
        if not is_live and (copied or (rotated and _made_meanwhile(content, mark))) and content.length() < mark.offset:
            # The log was written to, and read, after the copy was made. Its cursor stays, for any later copy.
            return mark._replace(offset=content.length(), anchor=content.anchor(content.length()) or 0), ()
        return None

    @contextmanager
    def _original(self, key: Key, mark: Bookmark) -> Iterator[Content | None]:
        """What a cursor's inode holds now, if it can be found."""
        followed = self._followed.get(key.inode)
        try:
            descriptor = followed.open() if followed else open_inode(mark.path, key.inode)
        except OSError:
            yield None
        else:
            with closing(content_of(descriptor)) as original:
                yield original


def open_inode(path: str, inode: str) -> int:
    descriptor = os.open(path, os.O_RDONLY | os.O_NONBLOCK)  # it may have become a pipe
    if inode_of(os.fstat(descriptor)) != inode:
        os.close(descriptor)
        raise FileNotFoundError(path)
    return descriptor


def _candidates(cursors: Cursors, prefix: str) -> list[_Candidate]:
    return [_Candidate(*parse(key, value), value) for key, value in cursors.under(prefix).items()]


def _likeliest(found: Found, content: Content, candidates: list[_Candidate]) -> list[_Candidate]:
    """A few of the logs that open with the same line."""
    name = os.path.basename(live_path(found.path))
    others = [other for other in candidates if other.key.inode != found.inode or other.mark.packed != content.packed]
    return heapq.nlargest(
        _MAX_CANDIDATES, others, key=lambda other: (f"/{name}" in other.mark.path, other.mark.last_written)
    )


def _holds(content: Content, mark: Bookmark) -> bool:
    if content.packed != mark.packed:
        return False
    return mark.finished_size == os.fstat(content.descriptor).st_size or content.anchor(mark.offset) == mark.anchor


def _is_incomplete(content: Content) -> bool:
    content.length()  # damage shows only at the end
    return content.damage is not None


def _begins(original: Content, copy: Content, mark: Bookmark) -> bool:
    if original.packed or original.length() < mark.offset:  # once emptied, it begins like any log with its banner
        return False
    length = copy.length()
    return original.anchor(length) == copy.anchor(length)


def _made_meanwhile(copy: Content, mark: Bookmark) -> bool:
    """Tells a copy of this log from an earlier or a later one that opens with the same banner."""
    if any(ours != theirs for ours, theirs in zip(copy.opening(), mark.opening, strict=False)):
        return False
    written = os.fstat(copy.descriptor).st_mtime
    return mark.first_written - _CLOCK_SLACK_SECONDS <= written <= mark.last_written + _CLOCK_SLACK_SECONDS
