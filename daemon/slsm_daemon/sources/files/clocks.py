"""Working out what a log's stamps leave unsaid: their zone, and the order of day and month.

A file's time is that of its last line, so the two differ by the log's offset. The time of a copy says nothing, and
must lead to no guess.
"""

import os
from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from itertools import islice, pairwise

from slsm_daemon.sources.base import Cursors, decoded
from slsm_daemon.sources.files.encodings import Encoding
from slsm_daemon.sources.files.open_log import ANCHOR_BYTES, OpenLog
from slsm_daemon.sources.files.scan import live_path, origin_of
from slsm_memory.store.sources import SHARED
from slsm_reflect.compiling import built_in
from slsm_reflect.logs.reader import Reader
from slsm_reflect.logs.stamps import LOCAL, Dating
from slsm_reflect.tuples import NamedTuple

CLOCK_PREFIX = f"{SHARED}clock:"

_HOUR, _DAY = 3600, 86400
_ODD_HOURS = (-9.5, -3.5, -2.5, 3.5, 4.5, 5.5, 5.75, 6.5, 8.75, 9.5, 10.5, 12.75, 13.75)
_OFFSETS = sorted(int(hours * _HOUR) for hours in (*range(-11, 15), *_ODD_HOURS))
# How long after its last stamp a file may have been written: for a zone that is to be expected, and for any other.
_LIKELY_LAG, _EXACT_LAG = (-60, 300), (-5, 10)
_SKEW_SECONDS = 900  # a stamp that is further ahead of its file is from another zone, and not from a wrong clock
_COPY_SECONDS, _COPY_BYTES_PER_SECOND = 0.25, 50e6
_STAMPS, _MAX_LINES = 5, 200  # that are looked at, at each end
_SPOTS, _SPOT_BYTES = 64, 4096
_ORDERS = ("ymd", "mdy", "dmy")
_NUMERIC_DATE = built_in(rb"(?<![\d/.-])(\d\d?)([-/.])(\d\d?)\2(\d\d(?:\d\d)?)(?![\d/.])")


class LogClock(NamedTuple):
    """It is kept for each log, and serves its rotated files too."""

    offset: int | None = None  # seconds ahead of UTC; None is this machine's zone, with its daylight saving
    order: str = ""

    @property
    def dating(self) -> Dating:
        return Dating(_zone(self.offset), self.order)


def clock_key(path: str) -> str:
    return CLOCK_PREFIX + origin_of(live_path(path))


def known_clock(cursors: Cursors, path: str) -> LogClock | None:
    stored = cursors.get(clock_key(path))
    return decoded(stored, LogClock) if stored else None


class Stamps(NamedTuple):
    """The lines of one file that state a time."""

    log: OpenLog
    encoding: Encoding
    reader: Reader
    written: float
    is_piped: bool

    def clock(self, known: LogClock, unread_from: int = 0) -> LogClock:
        """As the text that has not been read yet confirms or corrects it."""
        if self.log.packed and not any(self._is_zoneless(raw) or _NUMERIC_DATE.search(raw) for raw in self._first()):
            return known  # its end is costly to reach
        length = self.log.length()
        start = max(length - ANCHOR_BYTES, unread_from)
        lines = self._lines(start, length - start)[start > unread_from :]
        last = list(islice(self._timed(reversed(lines[-_MAX_LINES:])), _STAMPS))
        order = self._order(last, known.order)
        zoneless = list(filter(self._is_zoneless, last))
        return LogClock(self._offset(zoneless, known.offset, order) if zoneless else known.offset, order)

    def beginning(self, order: str) -> float | None:
        """The first time in the file, taken as local."""
        return next((self._time(raw, Dating(None, order)) for raw in self._first()), None)

    def _offset(self, latest: Sequence[bytes], known: int | None, order: str) -> int | None:
        def lag(raw: bytes, offset: int | None) -> float:
            return self.written - self._time(raw, Dating(_zone(offset), order))

        def fitting(raw: bytes, offsets: Iterable[int | None], bounds: tuple[int, int]) -> list[int | None]:
            return [offset for offset in offsets if bounds[0] <= lag(raw, offset) <= bounds[1]]

        last, likely = latest[0], list(dict.fromkeys((None, known, 0)))
        if found := fitting(last, likely, _LIKELY_LAG):
            return found[0]
        is_ahead = lag(last, known) < -_SKEW_SECONDS
        if abs(lag(last, 0)) < _DAY and (is_ahead or not self._may_be_a_copy()):
            found = fitting(last, _OFFSETS, _EXACT_LAG)
        # The last line may be a stray one.
        if found := found or [offset for raw in latest[1:] for offset in fitting(raw, likely, _LIKELY_LAG)]:
            return found[0]
        if not is_ahead:
            return known
        # No line is written after its file. Left in the future, hours of errors would be piled onto one moment.
        return next((offset for offset in (*likely, *_OFFSETS) if lag(last, offset) >= _LIKELY_LAG[0]), known)

    def _order(self, latest: Sequence[bytes], known: str) -> str:
        """That in which the dates are possible, end when the file did, run forwards, and lie closest together."""
        if not (last := next(filter(_NUMERIC_DATE.search, latest), None)):
            return known

        def faults(raws: Sequence[bytes], order: str) -> tuple[float, ...]:
            times = [self._time(raw, Dating(UTC, order)) for raw in raws]
            impossible = sum(not _is_written_as(raw, time, order) for raw, time in zip(raws, times, strict=True))
            is_long_before = abs(self.written - times[-1]) > 2 * _DAY
            backwards = sum(later < earlier - _DAY for earlier, later in pairwise(times))
            return impossible, is_long_before, bool(known) and order != known, backwards, max(times) - min(times)

        if known and not any(faults([last], known)):
            return known
        sample = [*filter(_NUMERIC_DATE.search, self._spread()), last]
        ranks = {order: faults(sample, order) for order in _ORDERS}
        best = [order for order, rank in ranks.items() if rank == min(ranks.values())]
        return best[0] if len(best) == 1 else known

    def _may_be_a_copy(self) -> bool:
        """Whether the file was made in one go, so that its time may be that of a download or a checkout."""
        born, size = self.log.birth(), os.fstat(self.log.descriptor).st_size
        return self.is_piped or not born or abs(self.written - born) < _COPY_SECONDS + size / _COPY_BYTES_PER_SECOND

    def _first(self) -> Iterator[bytes]:
        return islice(self._timed(self._lines(0, _SPOT_BYTES)), _STAMPS)

    def _spread(self) -> Iterator[bytes]:
        length = self.log.length()
        for start in range(0, length, length // _SPOTS + 1):
            yield from islice(self._timed(self._lines(start, _SPOT_BYTES)[bool(start) :]), 1)

    def _lines(self, start: int, size: int) -> list[bytes]:
        text = self.log.read(start - start % self.encoding.width, max(size, 0))
        return self.encoding.to_utf_8(text).split(b"\n")

    def _timed(self, raws: Iterable[bytes]) -> Iterator[bytes]:
        return (raw for raw in raws if self._time(raw, LOCAL))

    def _is_zoneless(self, raw: bytes) -> bool:
        return self._time(raw, Dating(UTC)) != self._time(raw, Dating(_zone(_HOUR)))

    def _time(self, raw: bytes, dating: Dating) -> float:
        return self.reader.time_of(raw, self.written, dating) or 0


def _is_written_as(raw: bytes, time: float, order: str) -> bool:
    """The reader takes another order where a date is impossible in this one, or in the future."""
    date = _NUMERIC_DATE.search(raw)
    written = dict(zip(order, map(int, date.group(1, 3, 4) if date else ()), strict=False))
    days = (datetime.fromtimestamp(min(max(time, _DAY), 1e11) + shift, UTC) for shift in (0, -_DAY, _DAY))  # its zone
    return any((day.month, day.day) == (written.get("m"), written.get("d")) for day in days)


def _zone(offset: int | None) -> tzinfo | None:
    return None if offset is None else timezone(timedelta(seconds=offset))
