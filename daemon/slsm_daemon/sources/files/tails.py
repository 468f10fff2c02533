"""Which lines of a piped text with no times were in an earlier one, as when `docker logs --tail 100` is run twice.

Nothing but their order tells such lines from a repeat. So two texts overlap only if they agree all the way from where
the later one starts to where either ends.
"""

import json
import os
import zlib
from collections.abc import Iterator, Sequence

from slsm_daemon.sources.base import Cursors, Move
from slsm_reflect.tuples import NamedTuple

_KEY = "piped:tails"
_TEXTS_KEPT, _LINES_KEPT, _LINES_COMPARED = 8, 2000, 10_000
_BYTES_READ = 1 << 20  # at each end
_MIN_DISTINCT_LINES = 5  # fewer may well be said again
_FIRST_MARK, _MARKS = 0x100, 1 << 15  # a line is one character, which is too little to give its text away


class _Tail(NamedTuple):
    origin: str
    bookmark: str  # its key, which goes when the text is forgotten
    marks: str


class Tails:
    """The last lines of the latest texts, as seen from a new one."""

    def __init__(self, descriptor: int, origin: str) -> None:
        self._descriptor, self._origin = descriptor, origin

    def repeated(self, cursors: Cursors) -> dict[str, range]:
        """The numbers of the lines that each earlier text held too, by its origin."""
        if not (tails := self._others(cursors)):
            return {}
        marks = _marks(os.pread(self._descriptor, _BYTES_READ, 0).split(b"\n", _LINES_COMPARED)[:-1])
        found = {tail.origin: max(_overlaps(tail.marks, marks), key=len, default=range(0)) for tail in tails}
        return {origin: range(each.start + 1, each.stop + 1) for origin, each in found.items() if each}

    def remembered(self, cursors: Cursors, bookmark: str) -> Move:
        start = max(os.fstat(self._descriptor).st_size - _BYTES_READ, 0)
        lines = os.pread(self._descriptor, _BYTES_READ, start).rsplit(b"\n", _LINES_KEPT + 1)[:-1]
        own = _Tail(self._origin, bookmark, _marks(lines[bool(start) :][-_LINES_KEPT:]))
        tails = [*self._others(cursors), own][-_TEXTS_KEPT:]
        return Move(_KEY, cursors.get(_KEY), json.dumps(tails, ensure_ascii=False))

    def _others(self, cursors: Cursors) -> list[_Tail]:
        tails = map(_Tail._make, json.loads(cursors.get(_KEY) or "[]"))
        return [tail for tail in tails if tail.origin != self._origin and cursors.get(tail.bookmark)]


def _marks(lines: Sequence[bytes]) -> str:
    return "".join([chr(_FIRST_MARK + checksum % _MARKS) for checksum in map(zlib.crc32, lines)])


def _overlaps(old: str, new: str) -> Iterator[range]:
    """Of the new lines. Either text may be the one that starts earlier."""
    if (start := _start_within(old, new)) is not None:
        yield range(min(len(old) - start, len(new)))
    if (start := _start_within(new, old)) is not None:
        yield range(start, min(start + len(old), len(new)))


def _start_within(earlier: str, later: str) -> int | None:
    if len(distinct := list(dict.fromkeys(later))) < _MIN_DISTINCT_LINES:
        return None
    opening, start = later[: later.index(distinct[_MIN_DISTINCT_LINES - 1]) + 1], -1
    while (start := earlier.find(opening, start + 1)) >= 0:
        if earlier.startswith(later[: len(earlier) - start], start):
            return start
    return None
