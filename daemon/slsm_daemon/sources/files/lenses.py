"""How one file is read: by which encoding and clock, and under which name its events are remembered."""

import os
from collections.abc import Sequence
from contextlib import closing, suppress
from datetime import datetime

from slsm_daemon.sources.base import Cursors, Move, encoded
from slsm_daemon.sources.files.bookmarks import Bookmark, BookmarkKey
from slsm_daemon.sources.files.chunks import Chunk, Lens
from slsm_daemon.sources.files.clocks import LogClock, Stamps, clock_key, known_clock
from slsm_daemon.sources.files.encodings import Encoding
from slsm_daemon.sources.files.identity import ResumePoint
from slsm_daemon.sources.files.open_log import OpenLog, open_log
from slsm_daemon.sources.files.scan import FoundFile, live_path, open_inode, scan_files
from slsm_memory.config.habits import Habits, zone_named
from slsm_memory.errors import SlsmError
from slsm_memory.store.repeats import Text
from slsm_memory.times import local_offset
from slsm_reflect.events import Event
from slsm_reflect.logs.reader import Reader

_LAST_TIME = 1e11


class LensMaker:
    """For one file. Its clock is worked out again whenever it has been written to."""

    def __init__(self) -> None:
        self._clock, self._as_of = LogClock(), 0.0

    def make(
        self, found: FoundFile, log: OpenLog, mark: Bookmark, reader: Reader, cursors: Cursors, written: float
    ) -> tuple[Lens, list[Move]]:
        """Also the move that keeps what has been learnt of its clock."""
        habits, is_live = found.habits, bool(found.path) and found.path == live_path(found.path)
        encoding = Encoding(mark.wide) if mark.wide else log.encoding(habits.encoding)
        known = known_clock(cursors, found.path) if found.path else None
        if written != self._as_of:
            self._clock, self._as_of = known or _clock_of_live_file(found, reader) or LogClock(), written
            if not (log.packed and self._clock != LogClock()):
                with suppress(SlsmError):  # a bomb is reported when it is read
                    stamps = Stamps(log, encoding, reader, written, is_piped=not found.path)
                    self._clock = stamps.clock(self._clock, mark.offset)
        dating, moves = self._clock.dating, []
        if habits.timezone:
            dating = dating._replace(zone=zone_named(habits.timezone))
        if (is_live or (found.path and not known)) and self._clock != (known or LogClock()):
            moves.append(Move(key := clock_key(found.path), cursors.get(key), encoded(self._clock)))
        return Lens(reader, encoding, dating, written), moves


def reading_again(mark: Bookmark, habits: Habits) -> Bookmark:
    """Back at its start, if errors before it were misread for want of the encoding that is now stated."""
    if not (mark.has_strays and habits.encoding):
        return mark
    start = mark._replace(offset=0, lines=0, anchor=0, start=0, start_size=0, finished_size=None)
    return start._replace(has_strays=False, misread_lines=mark.lines + 1)


def without_reread(chunk: Chunk, lens: Lens) -> Sequence[Event]:
    """Of the lines that are read again, only those that now say something else are counted."""
    if not (misread := chunk.mark.misread_lines):
        return chunk.events
    return [event for event in chunk.events if event.line >= misread or lens.encoding.was_misread(event.message)]


def identified(found: FoundFile, log: OpenLog, point: ResumePoint, mark: Bookmark, lens: Lens) -> Bookmark:
    """A chunk's bookmark, with what later readings need to know of its text."""
    if found.habits.encoding:
        mark = mark._replace(has_strays=False)
    if mark.offset == point.mark.offset:
        return mark
    if lens.encoding.width > 1:
        mark = mark._replace(wide=lens.encoding.codec)
    if mark.dated and not mark.text:
        stamps = Stamps(log, lens.encoding, lens.reader, lens.now, is_piped=not found.path)
        mark = mark._replace(text=str(point.key), begins=stamps.beginning(lens.dating.order) or 0)
    # A pipe that goes on from a file's bookmark leaves that bookmark behind, so the file may yet bring the same.
    if mark.dated and not found.path and not mark.text.endswith(str(point.key)):
        mark = mark._replace(text=f"{mark.text} {point.key}")
    return mark


def text_of(found: FoundFile, key: BookmarkKey, chunk: Chunk, lens: Lens) -> Text | None:
    """None if it gave no timed event."""
    mark = chunk.mark
    if not (mark.dated and chunk.events):
        return None
    time = min(max(chunk.events[0].time, 0), _LAST_TIME)
    ahead = datetime.fromtimestamp(time, lens.dating.zone).utcoffset()  # None for local time
    shift = 0 if ahead is None else int(ahead.total_seconds()) - local_offset(time)
    return Text(mark.text or str(key), not found.path, lens.now, mark.first_written, mark.begins or time + shift, shift)


def _clock_of_live_file(rotated: FoundFile, reader: Reader) -> LogClock | None:
    """A rotated file may be read first, and its own time is often that of the rotation."""
    path = live_path(rotated.path)
    for live in scan_files([path]).files if path != rotated.path and os.path.isfile(path) else ():
        with suppress(OSError, SlsmError), closing(open_log(open_inode(live.path, live.inode))) as log:
            encoding = log.encoding(rotated.habits.encoding)
            return Stamps(log, encoding, reader, live.state.modified, is_piped=False).clock(LogClock())
    return None
