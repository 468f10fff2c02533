"""Following one file: when to look at it, and what a look yields."""

import math
import os
from enum import Enum, auto
from typing import NamedTuple

from slsm_daemon.sources.base import Batch, Cursors, Health, Move
from slsm_daemon.sources.files.bookmarks import Bookmark, watch_key
from slsm_daemon.sources.files.content import Content, content_of
from slsm_daemon.sources.files.discovery import Found, Stamp, fault_of
from slsm_daemon.sources.files.identity import COPY_SECONDS, Identities, Place, Undecided, open_inode
from slsm_daemon.sources.files.stretches import Flush, Rewritten, Stretch, Stretches
from slsm_memory.errors import SlsmError
from slsm_reflect.limits import MAX_EVENT_LINES, MAX_LINE_BYTES
from slsm_reflect.logs.reader import Reader

# What is taken as complete once a file has been quiet for so many seconds.
_SETTLED_SECONDS, _LINES_SECONDS, _EVERYTHING_SECONDS = 1.0, 10.0, 300.0
_UNDECIDED_SECONDS = 0.5
_FAULT_SECONDS = 30.0
_MAX_ORIGINS = 16
_EARLIEST_TIME = 1e9  # images and archives often date their files 1970 or 1980
_SHORTENED = (
    f"A line longer than {MAX_LINE_BYTES >> 20} MiB, or an event of more than {MAX_EVENT_LINES:,} lines, was cut."
)
_ROTATING = "It looks like a copy of a log that is being rotated, so it was left for later."
_UNFINISHED = "Its last record is still being written, so it was left for later."


class Mode(Enum):
    FOLLOW = auto()
    FINISH = auto()  # no more text is expected
    FINISH_BESIDE_DAEMON = auto()  # nor waited for, but half a record that was written just now is left to the daemon


class Look(NamedTuple):
    reader: Reader
    cursors: Cursors
    identities: Identities
    now: float
    mode: Mode


class Follower:
    """It keeps no position. A file is at rest only after a look that found the stored cursor at its end."""

    def __init__(self, found: Found, now: float, descriptor: int | None = None) -> None:
        """Without a descriptor, the file is opened by its path when it is first looked at."""
        self.found = found
        self.gone = False  # no path leads to it any more
        self.behind = False  # the last look stopped short of the end
        self._stamp, self._changed_at = found.stamp, min(found.stamp.modified, now)
        self._due_at_quiet = 0.0
        self._open: tuple[Content, Stretches] | None = None
        self._health = Health(found.origin, lag=found.stamp.size)
        self._shortened = False
        if descriptor is not None:
            self._adopt(descriptor)

    @property
    def health(self) -> Health:
        notice = self._health.notice or (_SHORTENED if self._shortened else None)
        return self._health._replace(origin=self.found.origin, notice=notice)

    @property
    def at_rest(self) -> bool:
        return self._due_at_quiet == math.inf

    @property
    def is_open(self) -> bool:
        return self._open is not None

    @property
    def packed(self) -> bool:
        return self._open[0].packed if self._open else self.found.path.endswith(".gz")

    def quiet(self, now: float) -> float:
        return abs(now - self._changed_at)  # the clock may be set back

    def due_in(self, now: float) -> float:
        return self._due_at_quiet - self.quiet(now)

    def observe(self, stamp: Stamp | None, now: float) -> bool:
        """Whether the file has changed. With no stamp, the open file itself is asked."""
        if stamp is None:
            stamp = Stamp.of(os.fstat(self._open[0].descriptor)) if self._open else self._stamp
        if stamp == self._stamp:
            return False
        if self._open and (self.packed or self._stamp.size < 3) and stamp.size != self._stamp.size:
            self._adopt(self.open())  # what was unpacked is out of date, or it may only now show as gzip
        self._stamp, self._changed_at, self._due_at_quiet = stamp, now, 0.0
        return True

    def open(self) -> int:
        return os.dup(self._open[0].descriptor) if self._open else open_inode(self.found.path, self.found.inode)

    def close(self) -> None:
        if self._open:
            self._open[0].close()
        self._open = None

    def look(self, look: Look) -> Batch | None:
        self.behind = False
        try:
            content, stretches = self._open or self._adopt(self.open())
            if self.observe(None, look.now) and self._open:
                content, stretches = self._open
            return self._look(look, content, stretches)
        except Rewritten:
            self.behind = True
            return Batch(self.found.origin, [], [])
        except Undecided:
            self._wait(look, _UNDECIDED_SECONDS, notice=None if look.mode is Mode.FOLLOW else _ROTATING)
        except FileNotFoundError as error:  # when following, the next scan finds where it went
            self._wait(look, _UNDECIDED_SECONDS, fault=None if look.mode is Mode.FOLLOW else fault_of(error))
        except OSError as error:
            self._wait(look, _FAULT_SECONDS, fault=fault_of(error))
        except SlsmError as error:
            self._wait(look, math.inf, fault=str(error))
        return None

    def _adopt(self, descriptor: int) -> tuple[Content, Stretches]:
        self.close()
        content = content_of(descriptor)
        self._open = content, Stretches(content)
        return self._open

    def _look(self, look: Look, content: Content, stretches: Stretches) -> Batch | None:
        quiet = self.quiet(look.now)
        waited = quiet if look.mode is Mode.FOLLOW else max(quiet, COPY_SECONDS)
        place = look.identities.place_of(self.found, content, look.cursors, waited)
        self._health = Health(self.found.origin, aliases=place.mark.origins)
        if self._is_done(look, place):
            self._wait(look, math.inf)
            return None
        if not place.mark.offset and (reason := content.why_not_text()):
            named = self.found.named
            self._wait(look, math.inf, reason if named else None, None if named else f"Skipped. {reason}")
            return None
        flush, next_flush = self._flush(look.mode, quiet)
        # A line that states no time, or no year, was written when the file was.
        written = self._stamp.modified if _EARLIEST_TIME < self._stamp.modified < look.now else look.now
        stretch = stretches.next(place.mark, look.reader, written, flush)
        if not place.mark.offset and content.head() != place.key.head:
            raise Rewritten  # its first line arrived after it was recognised
        if stretch.at_end and flush is not Flush.NOTHING and look.mode is Mode.FOLLOW and self.observe(None, look.now):
            raise Rewritten  # it was not quiet after all
        self.behind = not stretch.at_end
        self._shortened |= stretch.shortened
        if batch := self._batch(place, stretch, content):
            return batch
        # Even with nothing held there is a second look, for a write within the same tick of the file's clock.
        waiting = stretch.held or flush is Flush.NOTHING
        unfinished = stretch.cut_short and flush is Flush.SETTLED and look.mode is not Mode.FOLLOW
        fault = content.damage if flush is not Flush.NOTHING else None
        self._wait(look, next_flush - quiet if waiting else math.inf, fault, _UNFINISHED if unfinished else None)
        return None

    def _is_done(self, look: Look, place: Place) -> bool:
        if place.stored is None:
            # A rotated file that nothing leads to is history, unless it was written since the watch began.
            history = self.found.rotated and not place.mark.origins
            return history and self._stamp.modified < float(look.cursors.get(watch_key(self.found.pattern)) or "inf")
        if self.packed:
            return place.mark.finished_size == self._stamp.size
        # One reading ends where the file did when it began, however fast the file grows.
        return look.mode is not Mode.FOLLOW and place.mark.offset >= self.found.stamp.size

    def _flush(self, mode: Mode, quiet: float) -> tuple[Flush, float]:
        """What is complete by now, and after how much quiet that changes."""
        retired = self.gone or self.found.rotated or self.packed
        if mode is Mode.FINISH or quiet >= (_EVERYTHING_SECONDS if mode is Mode.FOLLOW else _LINES_SECONDS):
            return Flush.EVERYTHING, math.inf
        if quiet >= _LINES_SECONDS:
            return (Flush.EVERYTHING, math.inf) if retired else (Flush.LINES, _EVERYTHING_SECONDS)
        if quiet >= _SETTLED_SECONDS or mode is not Mode.FOLLOW:
            return Flush.SETTLED, _LINES_SECONDS
        return Flush.NOTHING, _SETTLED_SECONDS

    def _batch(self, place: Place, stretch: Stretch, content: Content) -> Batch | None:
        origin, mark = self.found.origin, stretch.mark
        size = mark.offset - place.mark.offset
        finished = content.packed and stretch.at_end and not stretch.held and not content.damage
        if not (size or finished or (place.stored is None and mark.offset)):
            return Batch(origin, [], []) if self.behind else None
        mark = self._signed(mark, content)._replace(finished_size=self._stamp.size if finished else None)
        self._health = self._health._replace(lag=content.remaining(mark.offset) if self.behind else 0)
        return Batch(origin, stretch.events, [Move(str(place.key), place.stored, str(mark)), *place.released], size)

    def _signed(self, mark: Bookmark, content: Content) -> Bookmark:
        origins = tuple(dict.fromkeys((*mark.origins, self.found.origin)))[-_MAX_ORIGINS:]
        opening = max(mark.opening, content.opening()[: mark.lines], key=len)  # it may have been emptied by now
        return mark._replace(
            opening=opening,
            path=self.found.path,
            origins=origins,
            last_written=self._stamp.modified,
            packed=content.packed,
        )

    def _wait(self, look: Look, seconds: float, fault: str | None = None, notice: str | None = None) -> None:
        self._due_at_quiet = self.quiet(look.now) + seconds
        self._health = self._health._replace(lag=0, fault=fault, notice=notice)
