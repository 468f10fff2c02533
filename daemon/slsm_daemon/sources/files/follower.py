"""Following one file: when it is due for a turn, and what a turn yields."""

import math
import os
from contextlib import closing, suppress
from enum import Enum, auto

from slsm_daemon.sources.base import Batch, Cursors, Health, Move, Stretch, encoded
from slsm_daemon.sources.files.bookmarks import Bookmark, BookmarkKey, watch_key
from slsm_daemon.sources.files.chunks import Chunk, ChunkReader, Flush, HeldText, Rewritten
from slsm_daemon.sources.files.identity import (
    COPY_SECONDS,
    Recognizer,
    ResumePoint,
    next_generation,
)
from slsm_daemon.sources.files.lenses import LensMaker, identified, reading_again, text_of, without_reread
from slsm_daemon.sources.files.open_log import MAGIC_BYTES, OpenLog, open_log
from slsm_daemon.sources.files.scan import FileState, FoundFile, fault_of, open_inode, unpacked_path
from slsm_daemon.sources.files.sighting import SightedFile, StillChanging
from slsm_memory.errors import SlsmError
from slsm_reflect.limits import MAX_EVENT_LINES, MAX_LINE_BYTES
from slsm_reflect.logs.reader import Reader
from slsm_reflect.tuples import NamedTuple

# What is taken as complete once a file has been quiet for so many seconds.
_SETTLED_SECONDS, _LINES_SECONDS, _EVERYTHING_SECONDS = 1.0, 10.0, 300.0
_RETRY_SECONDS = 0.5
_REFILL_SECONDS = 2.0
_PATIENCE_SECONDS = 10.0  # with a file that is never quiet and may be a copy in the making
_FAULT_SECONDS = 30.0
_MAX_ORIGINS = 16
_EARLIEST_TIME = 1e9  # images and archives often date their files 1970 or 1980
_SHORTENED = (
    f"A line longer than {MAX_LINE_BYTES >> 20} MiB, or an event of more than {MAX_EVENT_LINES:,} lines, was cut."
)
_STRAYS = (
    "Some errors are not UTF-8, and were read as Windows-1252. If they look wrong, "
    "name the log's code page as the source's `encoding`, or with --encoding."
)
_ROTATING = "It looks like a copy of a log that is being rotated, so it was left for later."
_UNFINISHED = "Its last record is still being written, so it was left for later."


class ReadMode(Enum):
    FOLLOW = auto()
    FINISH = auto()  # no more text is expected
    FINISH_BESIDE_DAEMON = auto()  # nor waited for, but half a record that was written just now is left to the daemon


class Turn(NamedTuple):
    reader: Reader
    cursors: Cursors
    recognizer: Recognizer
    now: float
    mode: ReadMode


class LastRecord(NamedTuple):
    """The end of a file, which was seen and not counted because it might still grow."""

    key: BookmarkKey
    held: HeldText

    def is_lost_from(self, log: OpenLog) -> bool:
        mark = self.held.first_line
        return log.anchor(mark.offset) != mark.anchor


class Follower:
    """It keeps no position. A file is at rest only after a turn that found the stored cursor at its end."""

    def __init__(self, found: FoundFile, now: float, descriptor: int | None = None) -> None:
        """Without a descriptor, the file is opened by its path on its first turn."""
        self.found, self.state = found, found.state
        self.gone = False  # no path leads to it any more
        self.outgrown = False  # and a later file of the same log begins with all of its text
        self.behind = False  # the last turn stopped short of the end
        self.cut_off: list[LastRecord] = []  # what the file was emptied of, for `rescue`
        self._cut_off_at = 0.0
        self._last_record: LastRecord | None = None
        self._changed_at = min(found.state.modified, now)
        self._due_at_quiet = 0.0
        self._waiting_since: float | None = None
        self._open: tuple[OpenLog, ChunkReader] | None = None
        self._health = Health(found.origin, lag=found.state.size)
        self._shortened = self._has_strays = False
        self._lenses = LensMaker()
        if descriptor is not None:
            self._adopt(descriptor)

    @property
    def health(self) -> Health:
        notice = self._health.notice or (_SHORTENED if self._shortened else _STRAYS if self._has_strays else None)
        if self._health.origin == self.found.origin and self._health.notice == notice:
            return self._health  # every file is asked every few seconds
        return self._health._replace(origin=self.found.origin, notice=notice)

    @property
    def at_rest(self) -> bool:
        return self._due_at_quiet == math.inf

    @property
    def is_open(self) -> bool:
        return self._open is not None

    @property
    def packed(self) -> bool:
        return self._open[0].packed if self._open else unpacked_path(self.found.path) != self.found.path

    def quiet(self, now: float) -> float:
        return abs(now - self._changed_at)  # the clock may be set back

    def due_in(self, now: float) -> float:
        return self._due_at_quiet - self.quiet(now)

    def is_due_for_rescue(self, now: float) -> bool:
        """Not at once: the file may be being overwritten with a longer copy of itself."""
        return self.quiet(now) >= _REFILL_SECONDS or abs(now - self._cut_off_at) >= _PATIENCE_SECONDS

    def observe(self, state: FileState | None, now: float) -> bool:
        """Whether the file has changed. With no state, the open file itself is asked."""
        if state is None:
            state = FileState.of(os.fstat(self._open[0].descriptor)) if self._open else self.state
        if state == self.state:
            return False
        if state.size != self.state.size:
            self.outgrown = False
            if self._open and (self.packed or self.state.size < MAGIC_BYTES):
                self._adopt(self.open())  # what was unpacked is out of date, or it may only now show as packed
        self.state, self._changed_at, self._due_at_quiet = state, now, 0.0
        return True

    def give_way_to(self, successor: "Follower") -> None:
        """A file that was replaced by a longer copy of itself is read no further: the copy takes its bookmark."""
        with suppress(OSError, SlsmError), closing(open_log(successor.open())) as log:
            if self._open and self.state.size and not self.packed and log.begins_with(self._open[0]):
                # An archive of just this text leaves the file open to the late writes that only it will get.
                self.outgrown |= not log.packed or bool(log.read(self.state.size, 1))

    def open(self) -> int:
        return os.dup(self._open[0].descriptor) if self._open else open_inode(self.found.path, self.found.inode)

    def close(self) -> None:
        if self._open:
            self._open[0].close()
        self._open = None

    def take_turn(self, turn: Turn) -> Batch | None:
        self.behind, following = False, turn.mode is ReadMode.FOLLOW
        try:
            log, chunks = self._open or self._adopt(self.open())
            if self.observe(None, turn.now) and self._open:
                log, chunks = self._open
            if not self.outgrown:
                return self._read(turn, log, chunks)
            self._wait(turn, math.inf)
        except Rewritten:
            self.behind = True
            return Batch(self.found.origin, [], [])
        except StillChanging:
            self._waiting_since = self._waiting_since or turn.now
            self._wait(turn, _RETRY_SECONDS, skipped=None if following else _ROTATING)
        except FileNotFoundError as error:  # when following, the next scan finds where it went
            self._wait(turn, _RETRY_SECONDS, fault=None if following else fault_of(error))
        except OSError as error:
            self._wait(turn, _FAULT_SECONDS, fault=fault_of(error))
        except SlsmError as error:
            self._wait(turn, math.inf, fault=str(error))
        return None

    def rescue(self, record: LastRecord, turn: Turn) -> Batch | None:
        """Counts a record that the file was emptied of, unless it can be read from a copy or has been by now."""
        key, held = record
        chunk = held.finish()
        elsewhere = None if chunk.mark.dated else key.inode  # the same undated text in the same file is a repeat
        if not chunk.events or turn.recognizer.is_in_a_file(held.first_line, other_than=elsewhere):
            return None
        own = turn.recognizer.bookmarks.of_file(key.head, key.inode)
        saved = next((saved for saved in own if saved.key == key and saved.mark.overwritten), None)
        if saved and saved.mark.offset > held.mark.offset:
            return None
        if saved is None:  # there was none yet, or the next log goes on from it
            key = key._replace(generation=next_generation(own))
        mark = chunk.mark._replace(overwritten=True, displaced=self.state.modified)
        turn.recognizer.bookmarks.note(key, mark)
        move = Move(str(key), saved.stored if saved else None, encoded(mark))
        return Batch(self.found.origin, chunk.events, [move], text=text_of(self.found, key, chunk, held.lens))

    def _adopt(self, descriptor: int) -> tuple[OpenLog, ChunkReader]:
        self.close()
        log = open_log(descriptor)
        self._open = log, ChunkReader(log)
        return self._open

    def _read(self, turn: Turn, log: OpenLog, chunks: ChunkReader) -> Batch | None:
        quiet, following = self.quiet(turn.now), turn.mode is ReadMode.FOLLOW
        if (last := self._last_record) and last.is_lost_from(log):
            self._cut_off_at = self._cut_off_at if self.cut_off else turn.now
            self.cut_off.append(last)
            self._last_record = None
        point = self._resume_point(turn, log)
        point = point._replace(mark=reading_again(point.mark, self.found.habits))
        self._health = Health(self.found.origin, aliases=point.mark.origins)
        self._has_strays = point.mark.has_strays
        if self._is_done(turn, point):
            self._wait(turn, math.inf)
            return self._batch(turn, point, Chunk(point.mark, []), log) if point.stored else None
        if not point.mark.offset and (reason := log.why_not_text(self.found.habits.encoding)):
            named = self.found.named
            self._wait(turn, math.inf, reason if named else None, skipped=None if named else f"Skipped. {reason}")
            return None
        flush, next_flush = self._flush(turn.mode, quiet)
        # A line that states no time, or no year, was written when the file was.
        written = self.state.modified if _EARLIEST_TIME < self.state.modified < turn.now else turn.now
        lens, clock_moves = self._lenses.make(self.found, log, point.mark, turn.reader, turn.cursors, written)
        chunk = chunks.next(point.mark, lens, flush, in_slices=following)
        if not point.mark.offset and log.head() != point.key.head:
            raise Rewritten  # its first line arrived after it was recognised
        if chunk.at_end and flush is not Flush.NOTHING and following and self.observe(None, turn.now):
            raise Rewritten  # it was not quiet after all
        mark = identified(self.found, log, point, chunk.mark, lens)
        chunk = chunk._replace(mark=mark, events=without_reread(chunk, lens))
        self.behind, self._has_strays = not chunk.at_end, mark.has_strays
        self._shortened |= chunk.shortened
        self._last_record = None
        if chunk.mark.dated:  # the file may have been given the same text again
            self.cut_off = [record for record in self.cut_off if record.is_lost_from(log)]
        if chunk.held and not log.packed:
            mark = self._signed(chunk.mark._replace(opening=log.opening()), log)
            self._last_record = LastRecord(point.key, chunk.held._replace(mark=mark))
        if batch := self._batch(turn, point, chunk, log):
            return batch._replace(moves=[*batch.moves, *clock_moves], text=text_of(self.found, point.key, chunk, lens))
        # Even with nothing held there is a second turn, for a write within the same tick of the file's clock.
        waiting = chunk.held or flush is Flush.NOTHING
        unfinished = chunk.cut_short and flush is Flush.SETTLED and not following
        fault = log.damage if flush is not Flush.NOTHING else None
        self._wait(turn, next_flush - quiet if waiting else math.inf, fault, _UNFINISHED if unfinished else None)
        return None

    def _resume_point(self, turn: Turn, log: OpenLog) -> ResumePoint:
        quiet, following = self.quiet(turn.now), turn.mode is ReadMode.FOLLOW
        patient = following and abs(turn.now - (self._waiting_since or turn.now)) < _PATIENCE_SECONDS
        waited = quiet if following else max(quiet, COPY_SECONDS)
        status = os.fstat(log.descriptor)
        if FileState.of(status) != self.state and following:
            waited = 0
        point = turn.recognizer.resume_point(SightedFile(self.found, log, status, waited, patient, self.gone))
        self._waiting_since = None
        return point

    def _is_done(self, turn: Turn, point: ResumePoint) -> bool:
        if point.stored is None:
            # A rotated file that nothing leads to is history, unless it was written since the watch began.
            history = self.found.rotated and not point.mark.origins
            return history and self.state.modified < float(turn.cursors.get(watch_key(self.found.pattern)) or "inf")
        if self.packed:
            return point.mark.finished_size == self.state.size
        # One reading ends where the file did when it began, however fast the file grows.
        return turn.mode is not ReadMode.FOLLOW and point.mark.offset >= self.found.state.size

    def _flush(self, mode: ReadMode, quiet: float) -> tuple[Flush, float]:
        """What is complete by now, and after how much quiet that changes."""
        retired = self.gone or self.found.rotated or self.packed
        if mode is ReadMode.FINISH or quiet >= (_EVERYTHING_SECONDS if mode is ReadMode.FOLLOW else _LINES_SECONDS):
            return Flush.EVERYTHING, math.inf
        if quiet >= _LINES_SECONDS:
            return (Flush.EVERYTHING, math.inf) if retired else (Flush.LINES, _EVERYTHING_SECONDS)
        if quiet >= _SETTLED_SECONDS or mode is not ReadMode.FOLLOW:
            return Flush.SETTLED, _LINES_SECONDS
        return Flush.NOTHING, _SETTLED_SECONDS

    def _batch(self, turn: Turn, point: ResumePoint, chunk: Chunk, log: OpenLog) -> Batch | None:
        origin, mark, moves = self.found.origin, chunk.mark, list(point.other_moves)
        size = mark.offset - point.mark.offset
        if log.packed and chunk.at_end:
            mark = mark._replace(finished_size=None if chunk.held or log.damage else self.state.size)
        elif size:
            mark = mark._replace(finished_size=None, archived=mark.archived and self.gone)
        # What became of a file is noted too, to tell a repeat of undated text from a copy, and an archive from another.
        news = mark.overwritten or ((log.packed or not mark.dated) and mark.path and self._signed(mark, log) != mark)
        if size or mark.finished_size != point.mark.finished_size or (mark.offset and (point.stored is None or news)):
            mark = self._signed(mark, log)
            moves.insert(0, Move(str(point.key), point.stored, encoded(mark)))
            turn.recognizer.bookmarks.note(point.key, mark)
            self._health = self._health._replace(lag=log.remaining(mark.offset) if self.behind else 0)
        stretch = Stretch(point.mark.offset, self.state.size, mark.dated)
        batch = Batch(origin, chunk.events, moves, size, signs=chunk.signs, stretch=stretch)
        return batch if moves or self.behind else None

    def _signed(self, mark: Bookmark, log: OpenLog) -> Bookmark:
        return mark._replace(
            opening=max(mark.opening, log.opening()[: mark.lines], key=len),  # it may have been emptied by now
            path=self.found.path,
            origins=tuple(dict.fromkeys((*mark.origins, self.found.origin)))[-_MAX_ORIGINS:],
            last_written=self.state.modified,
            last_size=self.state.size,
            packed=log.packed,
            overwritten=False,
            displaced=mark.displaced if self.gone else 0,
        )

    def _wait(self, turn: Turn, seconds: float, fault: str | None = None, skipped: str | None = None) -> None:
        self._due_at_quiet = self.quiet(turn.now) + seconds
        self._health = self._health._replace(lag=0, fault=fault, notice=skipped, skipped=bool(skipped))
