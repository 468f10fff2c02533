"""The cursor of a file, and finding the few stored ones that a file could continue."""

import os
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import islice

from slsm_daemon.sources.base import Cursors, Move, decoded, encoded
from slsm_daemon.sources.files.scan import live_path, origin_of
from slsm_reflect.tuples import NamedTuple

PREFIX = "file:"
WATCH_PREFIX = "watch:"

_OF_ONE_LOG = 32  # how many of a log's own earlier files a new file is compared with
_OF_OTHER_LOGS = 8  # and how many others, for each way of being alike
_FIELDS_OF_1_0 = (
    *("offset", "lines", "anchor", "opening", "path", "origins"),
    *("first_written", "last_written", "packed", "finished_size"),
)


class BookmarkKey(NamedTuple):
    head: int  # a checksum of the first line
    inode: str
    generation: int  # one inode holds many logs in turn, and they may all open with the same banner

    def __str__(self) -> str:
        return f"{PREFIX}{self.head:08x}:{self.inode}:{self.generation}"


class Bookmark(NamedTuple):
    offset: int = 0
    lines: int = 0  # newlines before the offset
    anchor: int = 0  # a checksum of the bytes just before the offset
    start: int = 0  # and one of the file's first `start_size` bytes
    start_size: int = 0
    opening: tuple[int, ...] = ()  # checksums of the first few lines, by which a shorter copy is known
    path: str = ""  # where the file was last seen; empty for piped text
    origins: tuple[str, ...] = ()  # what its events were counted under
    first_written: float = 0  # its time of modification when it was first read
    last_written: float = 0  # and when it was last read
    last_size: int | None = None  # its size at that time
    packed: bool = False
    finished_size: int | None = None  # of an archive that was read to its end, which need not be unpacked again
    # Text that states its times is the same text wherever it turns up. Other text may be written twice, by two runs
    # of a program, and then only what became of its file tells a repeat from a copy.
    dated: bool = False
    overwritten: bool = False  # its inode has held another log since
    displaced: float = 0  # when another log took its path, by that log's time of modification
    archived: bool = False  # an archive has taken it over, although the file itself was still there
    text: str = ""  # names it in the record of counted events, through copies and archives
    begins: float = 0  # the first time that it states, taken as local
    wide: str = ""  # its encoding, if that is UTF-16 or UTF-32
    has_strays: bool = False  # errors in it were not UTF-8, and no encoding was stated
    misread_lines: int = 0  # so many were read in that way, and are being read again now that one is


class SavedBookmark(NamedTuple):
    key: BookmarkKey
    mark: Bookmark
    stored: str

    def changed_to(self, mark: Bookmark) -> Move:
        return Move(str(self.key), self.stored, encoded(mark))

    def deleted(self) -> Move:
        return Move(str(self.key), self.stored, None)


class Bookmarks:
    """The stored bookmarks, for one turn. An index says where to look, and each answer is read afresh."""

    def __init__(self, cursors: Cursors) -> None:
        self._cursors = cursors

    def all(self) -> list[SavedBookmark]:
        return [_parsed(*row) for row in self._cursors.under(PREFIX).items()]

    def last_read(self) -> dict[str, float]:
        """For each origin, the time of modification that its log had when it was last read."""
        marks = sorted((saved.mark for saved in self.all()), key=lambda mark: mark.last_written)
        return {origin: mark.last_written for mark in marks for origin in mark.origins}

    def of_file(self, head: int, inode: str) -> list[SavedBookmark]:
        return [_parsed(*row) for row in self._cursors.under(f"{PREFIX}{head:08x}:{inode}:").items()]

    def on_inode(self, inode: str) -> list[SavedBookmark]:
        """Newest first, like the answers below."""
        return self._afresh(self._newest(("inode", inode)))

    def at_path(self, path: str) -> list[SavedBookmark]:
        return self._afresh(self._newest(("path", path), _OF_ONE_LOG))

    def alike(self, head: int, opening: Sequence[int], path: str) -> list[SavedBookmark]:
        """A few that open with the same lines, however many logs share a banner."""
        log = live_path(path)
        openings = (("opening", head, *opening[:lines]) for lines in range(len(opening), -1, -1))
        near = list(self._newest(("log", head, log), _OF_ONE_LOG))
        for group in (("name", head, os.path.basename(log)), *openings, ("head", head)):
            near += self._newest(group, _OF_OTHER_LOGS)
        return self._afresh((key, mark) for key, mark in near if agree(mark.opening, opening))

    def note(self, key: BookmarkKey, mark: Bookmark) -> None:
        """It is about to be stored."""
        if "_index" in vars(self):
            for group in _groups(key, mark):
                self._index[group][key] = mark

    @cached_property
    def _index(self) -> defaultdict[Hashable, dict[BookmarkKey, Bookmark]]:
        index: defaultdict[Hashable, dict[BookmarkKey, Bookmark]] = defaultdict(dict)
        for key, mark, _ in sorted(self.all(), key=lambda saved: saved.mark.last_written):
            for group in _groups(key, mark):
                index[group][key] = mark
        return index

    def _newest(self, group: Hashable, limit: int | None = None) -> Iterator[tuple[BookmarkKey, Bookmark]]:
        return islice(reversed(self._index.get(group, {}).items()), limit)

    def _afresh(self, indexed: Iterable[tuple[BookmarkKey, Bookmark]]) -> list[SavedBookmark]:
        keys = map(str, dict(indexed))
        return [_parsed(key, stored) for key in keys if (stored := self._cursors.get(key))]


def agree(one: Sequence[int], other: Sequence[int]) -> bool:
    """Whether two openings are the same as far as both go."""
    return one[: len(other)] == other[: len(one)]


def watch_key(pattern: str) -> str:
    """Its cursor says when the pattern was first scanned."""
    return WATCH_PREFIX + origin_of(pattern)


@lru_cache(maxsize=8192)
def _groups(key: BookmarkKey, mark: Bookmark) -> tuple[Hashable, ...]:
    log = live_path(mark.path)
    return (
        ("inode", key.inode),
        ("path", mark.path),
        ("log", key.head, log),
        ("name", key.head, os.path.basename(log)),
        ("opening", key.head, *mark.opening),
        ("head", key.head),
    )


@lru_cache(maxsize=8192)
def _parsed(key: str, stored: str) -> SavedBookmark:
    _, head, inode, generation = key.split(":")
    mark = decoded(stored, Bookmark, listed=_FIELDS_OF_1_0)
    if stored.startswith("["):  # version 1.0 took the same text for the same log, always
        mark = mark._replace(dated=True)
    return SavedBookmark(BookmarkKey(int(head, 16), inode, int(generation)), mark, stored)
