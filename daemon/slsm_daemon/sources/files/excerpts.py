"""Finding a moment in a log's files, without reading the rest of them."""

import sys
from bisect import bisect_left
from collections.abc import Callable, Sequence
from contextlib import closing
from functools import partial
from itertools import count

from slsm_daemon.sources.base import Cursors
from slsm_daemon.sources.files.autumn import TimedText, changes_near
from slsm_daemon.sources.files.bookmarks import Bookmark
from slsm_daemon.sources.files.chunks import Lens
from slsm_daemon.sources.files.encodings import Encoding
from slsm_daemon.sources.files.lenses import LensMaker
from slsm_daemon.sources.files.open_log import OpenLog, open_log
from slsm_daemon.sources.files.scan import FoundFile, fault_of, open_inode
from slsm_memory.errors import SlsmError
from slsm_reflect.episodes.flares import Period
from slsm_reflect.logs.lines import Line
from slsm_reflect.logs.reader import Reader
from slsm_reflect.tuples import NamedTuple

BYTES_EACH_WAY = 2 << 20  # from the moment
CALM_BYTES = 512 << 10  # before those, to tell what is usual

_STEP, _PACKED_STEP = 16 << 10, 256 << 10
_LINES_TRIED = 200
_LATE_WRITE_SECONDS = 60  # a file's clock may be a little behind its lines'


class Cutting(NamedTuple):
    text: bytes  # whole lines, as UTF-8
    parse: Callable[[bytes], Line]


def cut(files: Sequence[FoundFile], reader: Reader, cursors: Cursors, moment: float, window: Period) -> Cutting:
    """From one log and its rotated files. Raises SlsmError if there is no text and one of them says why."""
    files = sorted(files, key=lambda found: found.state.modified)
    older = sum(found.state.modified < window[0] - _LATE_WRITE_SECONDS for found in files)
    pieces: dict[bytes, Callable[[bytes], Line]] = {}  # a copy gives the same piece
    fault = None
    for found in files[max(older - 1, 0) :] if older < len(files) else ():  # one before the window, for its calm
        try:
            with closing(open_log(open_inode(found.path, found.inode))) as log:
                if found.state.size and not log.why_not_text(found.habits.encoding):
                    file = _File(
                        log, LensMaker().make(found, log, Bookmark(), reader, cursors, found.state.modified)[0]
                    )
                    if text := file.around(moment, window):
                        pieces[text] = file.parse
        except (OSError, SlsmError) as error:
            fault = fault_of(error) if isinstance(error, OSError) else str(error)
    if fault and not pieces:
        raise SlsmError(fault)
    parse = next(reversed(pieces.values()), lambda _: Line(""))
    return Cutting(b"".join(sorted(pieces, key=lambda text: _first_time(text, parse) or 0)), parse)


class _File:
    def __init__(self, log: OpenLog, lens: Lens) -> None:
        self._log, self._encoding, self._lens = log, lens.encoding, lens
        self._bounds = range(sys.maxsize)  # of the lines that can be put in order of time

    def parse(self, raw: bytes) -> Line:
        return self._lens.reader.line_of(raw, self._lens.now, self._lens.dating)

    def around(self, moment: float, window: Period) -> bytes:
        """In autumn's repeated hour, only of the moment's own pass."""
        lens = self._lens
        changes = changes_near(lens.dating.zone, *window)
        if not (change := min(changes, key=lambda each: abs(each.at - moment), default=None)):
            return self._around(moment, window)
        if self._log.packed:
            self._lens = lens._replace(dating=lens.dating._replace(set_back=0))
            text = self._around(moment, window)
            timed = TimedText.of(text, Encoding("utf-8"), lens.reader, lens.now, lens.dating)
        else:
            timed = TimedText(self._log.read, self._log.length(), lens.encoding, lens.reader, lens.now, lens.dating)
        if (turn := timed.turn_of(change)) is None:
            return text if self._log.packed else self._around(moment, window)
        is_second = moment >= change.at
        self._lens = lens._replace(dating=lens.dating._replace(set_back=change.at * is_second))
        self._bounds = range(turn, sys.maxsize) if is_second else range(turn)
        return text[self._bounds.start : self._bounds.stop] if self._log.packed else self._around(moment, window)

    def _around(self, moment: float, window: Period) -> bytes:
        if not (begins := self._time_at(self._bounds.start) or self._time_at(self._bounds.start + _STEP)):
            raise SlsmError("Its lines state no time.")
        if begins > window[1]:
            return b""
        if self._log.packed:  # it is read forwards only
            middle = next(at for at in count(0, _PACKED_STEP) if self._is_past(at, moment))
            start, end = middle - _PACKED_STEP - BYTES_EACH_WAY, middle + BYTES_EACH_WAY
        else:
            offsets = range(0, self._log.length(), _STEP)
            start, middle, end = (
                _STEP * bisect_left(offsets, True, key=partial(self._is_past, time=time))
                for time in (window[0], moment, window[1])
            )
            start, end = max(start - _STEP, middle - BYTES_EACH_WAY), min(end + _STEP, middle + BYTES_EACH_WAY)
        return self._lines(max(start - CALM_BYTES, 0), end)

    def _is_past(self, offset: int, time: float) -> bool:
        if offset not in self._bounds:
            return offset >= self._bounds.stop
        found = self._time_at(offset)
        return found >= time if found else not self._log.read(offset + _STEP, 1)

    def _time_at(self, offset: int) -> float | None:
        return _first_time(self._lines(offset, offset + _STEP), self.parse)

    def _lines(self, start: int, end: int) -> bytes:
        start, end = max(start, self._bounds.start), min(end, self._bounds.stop)
        block = self._log.read(start, max(end - start, 0))
        first = self._encoding.first_line(block) if start > self._bounds.start else 0
        last = self._encoding.whole_lines(block) if len(block) == end - start else len(block)
        text = self._encoding.to_utf_8(self._encoding.written_part(block[first:last]), has_strays=True)
        return text if text.endswith(b"\n") or not text else text + b"\n"


def _first_time(text: bytes, parse: Callable[[bytes], Line]) -> float | None:
    return next(filter(None, (parse(raw).time for raw in text.split(b"\n", _LINES_TRIED)[:-1])), None)
