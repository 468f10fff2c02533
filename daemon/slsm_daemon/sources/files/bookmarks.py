"""The cursor of a file."""

import json
from functools import lru_cache
from typing import NamedTuple

from slsm_daemon.sources.files.names import origin_of

PREFIX = "file:"
WATCH_PREFIX = "watch:"


class Key(NamedTuple):
    """The first line comes first, so that one query finds all the files that a new one could be a copy of."""

    head: int
    inode: str
    generation: int  # one inode holds many logs in turn, and they may all open with the same banner

    def __str__(self) -> str:
        return f"{key_prefix(self.head, self.inode)}{self.generation}"


class Bookmark(NamedTuple):
    offset: int = 0
    lines: int = 0  # newlines before the offset
    anchor: int = 0  # a checksum of the bytes just before the offset
    opening: tuple[int, ...] = ()  # checksums of the first few lines, by which a shorter copy is known
    path: str = ""  # where the file was last read; empty for piped text
    origins: tuple[str, ...] = ()  # what its events were counted under
    first_written: float = 0  # its time of modification when it was first read
    last_written: float = 0  # and when it was last read
    packed: bool = False
    finished_size: int | None = None  # of an archive that was read to its end, which need not be unpacked again

    def __str__(self) -> str:
        return json.dumps(self)


def key_prefix(head: int, inode: str | None = None) -> str:
    return f"{PREFIX}{head:08x}:{inode}:" if inode else f"{PREFIX}{head:08x}:"


def watch_key(pattern: str) -> str:
    """Its cursor says when the pattern was first scanned."""
    return WATCH_PREFIX + origin_of(pattern)


@lru_cache(maxsize=8192)
def parse(key: str, value: str) -> tuple[Key, Bookmark]:
    _, head, inode, generation = key.split(":")
    mark = Bookmark(*json.loads(value))
    return Key(int(head, 16), inode, int(generation)), mark._replace(
        opening=tuple(mark.opening), origins=tuple(mark.origins)
    )
