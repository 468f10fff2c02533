"""The systemd journal as a source."""

import contextlib
import os
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from slsm_daemon.sources.base import Batch, Cursors, Health, Move
from slsm_daemon.sources.journalctl import JOIN_GROUP, Entry, Page, journal_files, read_page, time_of
from slsm_memory.errors import SlsmError
from slsm_memory.settings import JournalSettings
from slsm_reflect.events import Event
from slsm_reflect.limits import MAX_LINE_BYTES
from slsm_reflect.reader import Reader

_RECHECK_SECONDS = 30.0  # ask journalctl this often even though no file seems to have changed
_SETTLE_SECONDS = 1.0  # a record that has not grown for this long is complete
_SETTLE_UNFINISHED_SECONDS = 10.0
_OWN_ENTRY = re.compile(rb'"(?:SYSLOG_IDENTIFIER|_SYSTEMD_UNIT|_SYSTEMD_USER_UNIT)" ?: ?"slsm(?:\.service)?"')


class _Rest(NamedTuple):
    """The state of things when the journal last had nothing to give."""

    saved: str | None
    files: list[tuple[Path, int, int]]
    time: float


class _Held(NamedTuple):
    """Entries that were left unread, because the first belongs to a record that may still grow."""

    first: str
    entries: int
    since: float


class JournalSource:
    """The stored cursor is the number of entries read so far, a space, and journalctl's cursor of the last one."""

    def __init__(self, settings: JournalSettings) -> None:
        self.origin = settings.label
        self._settings = settings
        self._health = Health(self.origin)
        self._notice: str | None = None
        self._rest: _Rest | None = None
        self._held: _Held | None = None

    def poll(self, reader: Reader, cursors: Cursors, now: float, *, final: bool) -> Iterator[Batch]:
        saved = cursors.get(self.origin)
        files = journal_files(self._settings)
        state = _Rest(saved, _stamps(files), now)
        if not final and self._is_resting(state):
            return
        self._rest = None
        count, cursor = _parse(saved)
        try:
            page = self._read(cursor, now)
        except SlsmError as error:
            self._health, self._rest = Health(self.origin, fault=str(error)), state
            return
        events, taken = self._settle(reader, page, count + 1, now, final=final)
        lag = sum(len(entry.line) for entry in page.entries[taken:])
        self._health = Health(self.origin, lag, notice=self._notice or self._unreadable(files))
        after = f"{count + taken} {page.entries[taken - 1].cursor}" if taken else saved
        if page.at_end and taken == len(page.entries):
            self._rest = state._replace(saved=after)  # if the batch is dropped, the stored cursor will differ
        if taken:
            size = sum(len(entry.line) for entry in page.entries[:taken])
            yield Batch(self.origin, events, [Move(self.origin, saved, after)], size)

    def health(self) -> Sequence[Health]:
        return [self._health]

    def close(self) -> None:
        """Nothing stays open between polls."""

    def _is_resting(self, state: _Rest) -> bool:
        """Starting journalctl costs far more than a look at its files."""
        rest = self._rest
        if rest is None or (rest.saved, rest.files) != (state.saved, state.files):
            return False
        return 0 <= state.time - rest.time < _RECHECK_SECONDS

    def _read(self, cursor: str | None, now: float) -> Page:
        page = read_page(self._settings, cursor, now)
        if cursor and page.stranded and (time_of(cursor) or 0) > now:
            # journalctl would stay silent until that day comes.
            self._notice = "The saved position was in the future and in no journal file, so reading began again."
            page = read_page(self._settings, None, now)
        if page.oversized:
            self._notice = f"An entry longer than {MAX_LINE_BYTES >> 20} MiB was skipped."
        return page

    def _settle(self, reader: Reader, page: Page, first: int, now: float, *, final: bool) -> tuple[list[Event], int]:
        """The complete events of a page, and how many of its entries they account for."""
        # slsm's own entries become blank lines, which keeps one line for each entry.
        lines = [b"\n" if _OWN_ENTRY.search(entry.line) else entry.line for entry in page.entries]
        block = b"".join(lines)
        reading = reader.read(block, first_line=first, now=now, final=final and page.at_end)
        if reading.lines or not lines:
            self._hold(page.entries[reading.lines :], now)
            return reading.events, reading.lines
        held = self._held
        if not page.at_end:
            settled = len(lines)  # a full page, and its first record is still open
        elif held is None or held.first != page.entries[0].cursor:
            self._hold(page.entries, now)
            return [], 0
        elif abs(now - held.since) < (_SETTLE_UNFINISHED_SECONDS if reading.unfinished else _SETTLE_SECONDS):
            return [], 0
        else:
            settled = min(held.entries, len(lines))
        events = reader.read(block, first_line=first, now=now, final=True).events
        last = _last_boundary(events, first + settled - 1)
        self._hold(page.entries[last - first + 1 :], now)
        return [event for event in events if event.end_line <= last], last - first + 1

    def _hold(self, entries: Sequence[Entry], now: float) -> None:
        self._held = _Held(entries[0].cursor, len(entries), now) if entries else None

    def _unreadable(self, files: Sequence[Path]) -> str | None:
        """journalctl passes over such files in silence."""
        closed = next((path for path in files if not os.access(path, os.R_OK)), None)
        return closed and f"{closed} may not be read by this user. To include it, {JOIN_GROUP}."


def _parse(saved: str | None) -> tuple[int, str | None]:
    """A cursor that journalctl would refuse for ever is taken as none."""
    count, _, cursor = (saved or "").partition(" ")
    return (int(count), cursor) if count.isdecimal() and time_of(cursor) is not None else (0, None)


def _stamps(files: Sequence[Path]) -> list[tuple[Path, int, int]]:
    stamps = []
    for path in files:
        with contextlib.suppress(OSError):  # rotated away just now
            status = path.stat()
            stamps.append((path, status.st_size, status.st_mtime_ns))
    return stamps


def _last_boundary(events: Sequence[Event], limit: int) -> int:
    """The last line up to `limit` that cuts no event in two. Services write at once, so events overlap."""
    for event in sorted(events, reverse=True):
        if event.line <= limit < event.end_line:
            limit = event.line - 1
    return limit
