"""The files that some paths, folders and globs stand for."""

import math
import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing, suppress
from pathlib import Path

from slsm_daemon.sources.base import Batch, Cursors, FoundSource, Health, Kind, Move, Source, Surroundings
from slsm_daemon.sources.files.bookmarks import WATCH_PREFIX, Bookmarks, watch_key
from slsm_daemon.sources.files.chunks import SLICE_EVENTS
from slsm_daemon.sources.files.clocks import CLOCK_PREFIX, clock_key, known_clock
from slsm_daemon.sources.files.follower import Follower, ReadMode, Turn
from slsm_daemon.sources.files.identity import Recognizer
from slsm_daemon.sources.files.open_log import OpenLog, open_log
from slsm_daemon.sources.files.scan import NO_FILE, FoundFile, fault_of, live_path, open_inode, scan_files
from slsm_memory.config.sources import FileSettings, SourceSettings
from slsm_memory.errors import SlsmError
from slsm_reflect.logs.reader import Reader

MAX_OPEN_FILES = 400

_TURN_BYTES = 4 << 20
_LINGER_SECONDS = 60.0  # a file that was deleted or moved away is read until it has been quiet for this long
_SCAN_SECONDS = (2.0, 60.0)  # the longer a scan takes, the less often there is one
_IDLE_PER_SCAN = 400
_WOKEN_SHARE = 0.1  # of that interval, when a change has been reported


class FileSource:
    def __init__(self, entries: Sequence[FileSettings], surroundings: Surroundings) -> None:
        """Configured logs are followed into their rotated files, and need not exist yet."""
        self.folders: set[str] = set()  # where a change is likeliest to matter
        self._patterns, self._configured = [entry.full_path for entry in entries], surroundings.configured
        self._stating, self._habits = [*surroundings.watched, *entries], surroundings.habits
        self._hidden_folder, self._hidden_inodes = surroundings.home_folder, surroundings.own_logs
        self._finishing = ReadMode.FINISH_BESIDE_DAEMON if surroundings.beside_daemon else ReadMode.FINISH
        self._followers: dict[str, Follower] = {}  # by inode, in the order of their turns
        self._unread: list[Health] = []
        self._scanned: float | None = None
        self._interval = _SCAN_SECONDS[0]
        self._woken = self._registered = self._was_cut_short = False

    def wake(self, now: float) -> bool:
        """Something changed in one of the folders. Returns whether the next poll will look."""
        self._woken = True
        return self._scan_due_in(now) <= 0

    @property
    def is_behind(self) -> bool:
        return self._was_cut_short or any(follower.behind for follower in self._followers.values())

    def due_in(self, now: float) -> float:
        """How long until a poll has something to do."""
        waits = [follower.due_in(now) for follower in self._followers.values() if not follower.at_rest]
        return min([self._scan_due_in(now), *waits])

    def poll(self, reader: Reader, cursors: Cursors, now: float, *, final: bool) -> Iterator[Batch]:
        if self._configured and not self._registered:
            if keys := {key for key in map(watch_key, self._patterns) if cursors.get(key) is None}:
                yield Batch("", [], [Move(key, None, str(now)) for key in keys])
            self._registered = not keys
        mode = self._finishing if final else ReadMode.FOLLOW
        turn = Turn(reader, cursors, Recognizer(self._followers, cursors), now, mode)
        if not final:
            if self._scan_due_in(now) <= 0:
                self._scan(now, {})
                yield from self._rescue(turn)
            yield from self._take_turns(turn)
        elif self._scanned is None:
            self._scan(now, {} if self._configured else turn.recognizer.bookmarks.last_read())
            yield from self._finish(turn)

    def health(self) -> Sequence[Health]:
        return [*self._unread, *(follower.health for follower in self._followers.values() if not follower.gone)]

    def outdated(self, cursors: Cursors, before: float) -> Batch:
        """Forgets the logs that are gone and were last written before this time, and the patterns given up."""
        watched = set(map(watch_key, self._patterns))
        given_up = [Move(key, value, None) for key, value in cursors.under(WATCH_PREFIX).items() if key not in watched]
        recognizer = Recognizer(self._followers, cursors)
        if clocks := cursors.under(CLOCK_PREFIX):
            in_use = {clock_key(saved.mark.path) for saved in recognizer.bookmarks.all()}
            given_up += [Move(key, value, None) for key, value in clocks.items() if key not in in_use]
        return Batch("", [], given_up + recognizer.outdated(before))

    def close(self) -> None:
        for follower in self._followers.values():
            follower.close()

    def _scan_due_in(self, now: float) -> float:
        if self._scanned is None:
            return 0
        return self._interval * (_WOKEN_SHARE if self._woken else 1) - abs(now - self._scanned)

    def _scan(self, now: float, last_read: Mapping[str, float]) -> None:
        """Of a log that is only named, the rotated files count that were written since it was `last_read`."""
        self._scanned, self._woken, started = now, False, time.thread_time()
        files, self.folders, self._unread = scan_files(
            self._patterns, rotated=self._configured or bool(last_read), hidden_folder=self._hidden_folder
        )
        if not self._configured:
            files = [
                found._replace(rotated=False)  # or it would pass for history
                for found in files
                if not found.rotated or found.state.modified >= last_read.get(found.origin, math.inf)
            ]
            nothing = "No file matches. Check the path."
            self._unread = [Health(h.origin, fault=nothing) if h.notice == NO_FILE else h for h in self._unread]
        stated = stated_habits(self._stating)
        if stated or any(self._habits):
            files = [found._replace(habits=self._habits.over(stated.get(found.inode, found).habits)) for found in files]
        present = {found.inode: found for found in files if found.inode not in self._hidden_inodes}
        for inode in self._followers.keys() - present.keys():
            self._linger(inode, now)
        departed = [follower for follower in self._followers.values() if follower.gone]
        # Originals before their copies, and otherwise in the order in which they were written.
        for found in sorted(present.values(), key=lambda found: (found.rotated, found.state.modified)):
            if known := self._followers.get(found.inode):
                follower = known
                follower.found, follower.gone, follower.outgrown = found, False, False
                follower.observe(found.state, now)
            else:
                follower = self._followers[found.inode] = Follower(found, now)
            if departed and not follower.at_rest and not (known and follower.packed):  # unpacking is slow
                log = live_path(found.path)
                for earlier in departed:
                    if earlier.gone and (earlier.found.path == found.path or earlier.found.path.startswith(log)):
                        earlier.give_way_to(follower)
        shortest, longest = _SCAN_SECONDS
        self._interval = min(max((time.thread_time() - started) * _IDLE_PER_SCAN, shortest), longest)

    def _linger(self, inode: str, now: float) -> None:
        follower = self._followers[inode]
        follower.gone = True
        follower.observe(None, now)
        done = follower.at_rest or follower.health.fault
        if not follower.is_open or (done and follower.quiet(now) >= _LINGER_SECONDS):
            self._followers.pop(inode).close()

    def _rescue(self, turn: Turn) -> Iterator[Batch]:
        """Only a scan after a file was emptied shows whether its copy is among the files, or in logrotate's olddir."""
        for follower in self._followers.values():
            while follower.cut_off and follower.is_due_for_rescue(turn.now):
                if batch := follower.rescue(follower.cut_off[0], turn):
                    yield batch
                del follower.cut_off[0]  # not before: the database may refuse the batch
            self._woken |= bool(follower.cut_off)

    def _take_turns(self, turn: Turn) -> Iterator[Batch]:
        """One chunk of each file that is due. Those with a backlog come last, and take turns among themselves."""
        due = [f for f in self._followers.values() if not f.at_rest and f.due_in(turn.now) <= 0]
        unpacking = next((follower for follower in due if follower.packed and follower.behind), None)
        size, events, self._was_cut_short = 0, 0, False
        for follower in sorted(due, key=lambda follower: (follower.behind, follower.found.rotated)):
            if size >= _TURN_BYTES or events >= SLICE_EVENTS:
                self._was_cut_short = True
                return
            if follower.packed and unpacking not in (None, follower):
                continue  # each open archive holds megabytes
            was_open, batch = follower.is_open, follower.take_turn(turn)
            self._woken |= bool(follower.cut_off)
            if follower.behind:
                self._followers[follower.found.inode] = self._followers.pop(follower.found.inode)
                unpacking = follower if follower.packed else unpacking
            if follower.packed and follower.at_rest:
                follower.close()
            elif not was_open:
                self._close_surplus(turn.now)
            if batch:
                size, events = size + batch.size, events + len(batch.events)
                yield batch

    def _close_surplus(self, now: float) -> None:
        """An open file can be read after it is deleted, but descriptors are few, so the quietest give up theirs."""
        if len(self._followers) > MAX_OPEN_FILES:
            held = [follower for follower in self._followers.values() if follower.is_open]
            if len(held) > MAX_OPEN_FILES:
                max(held, key=lambda follower: (not follower.packed, follower.quiet(now))).close()

    def _finish(self, turn: Turn) -> Iterator[Batch]:
        for _ in range(2):  # a copy may have had to wait for its original
            for follower in self._followers.values():
                while not follower.at_rest and (batch := follower.take_turn(turn)):
                    yield batch
                follower.close()


def build(entries: Sequence[FileSettings], surroundings: Surroundings) -> list[Source]:
    """Always one source, so that a file which several entries match is read once."""
    return [FileSource(entries, surroundings)]


def stated_habits(sources: Iterable[SourceSettings]) -> dict[str, FoundFile]:
    """The files whose zone or encoding is stated, by inode. Where two entries differ, the later holds."""
    stated: dict[str, FoundFile] = {}
    for entry in sources:
        if isinstance(entry, FileSettings) and any(entry.habits):
            for found in scan_files([entry.full_path], rotated=True).files:
                stated[found.inode] = found._replace(habits=entry.habits.over(stated.get(found.inode, found).habits))
    return stated


def probe(settings: FileSettings) -> list[Health]:
    found = scan_files([settings.full_path])
    return found.health + [_probe_file(file._replace(habits=settings.habits)) for file in found.files]


def lag(entries: Sequence[FileSettings], cursors: Cursors) -> Iterator[Health]:
    return (Health(file.origin, log.remaining(offset)) for file, log, offset in _positions(entries, cursors))


def neglected(entries: Sequence[FileSettings], cursors: Cursors, before: float) -> set[str]:
    """The origins that have a whole line unread, although they were last changed before this time."""
    return {
        file.origin
        for file, log, offset in _positions(entries, cursors)
        if file.state.changed < before and b"\n" in log.read(offset, _TURN_BYTES)
    }


def zones(sources: Sequence[SourceSettings], cursors: Cursors, origins: Iterable[str]) -> dict[str, str]:
    """Of the logs whose times are stated or found to be in a zone that they do not name."""
    clocks = {origin: known_clock(cursors, origin) for origin in origins}
    found = {origin: str(clock.dating.zone) for origin, clock in clocks.items() if clock and clock.dating.zone}
    return found | {each.origin: zone for each in stated_habits(sources).values() if (zone := each.habits.timezone)}


def _positions(entries: Sequence[FileSettings], cursors: Cursors) -> Iterator[tuple[FoundFile, OpenLog, int]]:
    """A rotated file counts only if it has a bookmark: without one it may be history, or a copy of what was read."""
    bookmarks, stated = Bookmarks(cursors), stated_habits(entries)
    for file in scan_files([entry.full_path for entry in entries], rotated=True).files:
        with suppress(OSError, SlsmError), closing(open_log(open_inode(file.path, file.inode))) as log:
            if not log.packed and not log.why_not_text(stated.get(file.inode, file).habits.encoding):
                marks = (saved.mark for saved in bookmarks.of_file(log.head(), file.inode))
                read = [m.offset for m in marks if not m.overwritten and log.anchor(m.offset) == m.anchor]
                if read or not file.rotated:
                    yield file, log, max(read, default=0)


def _probe_file(file: FoundFile) -> Health:
    try:
        with closing(open_log(open_inode(file.path, file.inode))) as log:
            problem = log.why_not_text(file.habits.encoding)
    except OSError as error:
        return Health(file.origin, fault=fault_of(error))
    except SlsmError as error:
        problem = str(error)
    # A folder may well hold files that are no logs.
    return Health(file.origin, fault=problem) if file.named else Health(file.origin, notice=problem)


def _suggest(working_folder: Path) -> Iterator[FoundSource]:
    from slsm_daemon.sources.files.suggestions import suggest_files  # which asks the journal

    return suggest_files(working_folder)


KIND = Kind(FileSettings, build, probe, _suggest, lag)
