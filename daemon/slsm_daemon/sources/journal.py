"""The systemd journal as a source."""

import contextlib
import itertools
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from slsm_daemon.sources.base import Batch, Cursors, FoundSource, Health, Kind, Move, decoded, encoded
from slsm_daemon.sources.journalctl import (
    JournalEntry,
    Page,
    has_entries,
    journal_files,
    read_page,
    time_of,
    unreadable_notice,
)
from slsm_memory.config.sources import JournalSettings
from slsm_memory.errors import SlsmError
from slsm_memory.store.repeats import Text
from slsm_reflect.events import Event, Reading
from slsm_reflect.limits import MAX_LINE_BYTES
from slsm_reflect.logs.reader import Reader
from slsm_reflect.signs.kinds import Run, Signs
from slsm_reflect.signs.runs import joined
from slsm_reflect.tuples import NamedTuple

_RECHECK_SECONDS = 30.0  # ask journalctl this often even though no file seems to have changed
_BREATHER_SECONDS = 0.25  # and no more often than this, once its end has been reached
_UPLOAD_SECONDS = 5.0  # how late one host's entries may arrive after another's
_SETTLE_SECONDS = 1.0  # a record that has not grown for this long is complete
_SETTLE_UNFINISHED_SECONDS = 10.0
# What slsm writes, and what the manager and systemd-coredump write about its unit.
_OWN_ENTRY = re.compile(
    rb'"(?:SYSLOG_IDENTIFIER|(?:_SYSTEMD_|COREDUMP_)?(?:USER_)?UNIT)" ?: ?"slsm(?:\.service)?"',
)
_CONTAINER = re.compile(rb'"CONTAINER_NAME" ?: ?"([\w.-]+)"')
_UNIT = re.compile(rb'"_SYSTEMD_(?:USER_)?UNIT" ?: ?"(?!user@)([\w@:.-]+\.service)"')


class _Position(NamedTuple):
    """The stored cursor."""

    entries: int = 0  # read so far
    cursor: str | None = None  # journalctl's, of the last one


class _Visit(NamedTuple):
    """The state of things when journalctl was run."""

    saved: str | None
    files: list[tuple[Path, int, int]]
    time: float
    exhausted: bool = False  # it had nothing more to give


class _Held(NamedTuple):
    """Entries that were left unread, because the first belongs to a record that may still grow."""

    first: str
    entries: int
    since: float


class JournalSource:
    def __init__(self, settings: JournalSettings) -> None:
        self.origin = settings.label
        self._settings = settings
        self._health = Health(self.origin)
        self._notice: str | None = None
        self._last: _Visit | None = None  # the last visit, if it reached the journal's end
        self._held: _Held | None = None

    def poll(self, reader: Reader, cursors: Cursors, now: float, *, final: bool) -> Iterator[Batch]:
        saved = cursors.get(self.origin)
        files = journal_files(self._settings)
        visit = _Visit(saved, _stamps(files), now)
        if not final and self._can_skip(visit):
            return
        position = _position_in(saved)
        try:
            page = self._read(position.cursor, now)
        except SlsmError as error:
            self._health, self._last = Health(self.origin, fault=str(error)), visit._replace(exhausted=True)
            return
        due = page
        if self._settings.directory and len(files) > 1:
            # There is one cursor, which a host that is quick or whose clock is fast would carry past the others.
            due = _until(page, now if final else now - _UPLOAD_SECONDS)
        events, taken = self._settle(reader, due, position.entries + 1, now, final=final)
        size = sum(len(entry.line) for entry in page.entries[:taken])
        # journalctl cannot tell how much lies beyond a full page, so that counts as one more.
        lag = sum(len(entry.line) for entry in page.entries) - (size if page.at_end else 0)
        self._health = Health(self.origin, lag, notice=self._notice or unreadable_notice(files))
        after = encoded(_Position(position.entries + taken, page.entries[taken - 1].cursor)) if taken else saved
        # If the batch is dropped, the stored cursor will differ from this one.
        self._last = visit._replace(saved=after, exhausted=taken == len(page.entries)) if due.at_end else None
        if taken:
            text = Text(self.origin, is_excerpt=True, written=now)
            signs = _signs(reader, page.entries[:taken], events, position.entries + 1, now)
            yield Batch(self.origin, events, [Move(self.origin, saved, after)], size, text=text, signs=signs)

    def health(self) -> Sequence[Health]:
        return [self._health]

    def close(self) -> None:
        """Nothing stays open between polls."""

    def _can_skip(self, visit: _Visit) -> bool:
        """Starting journalctl costs far more than a look at its files."""
        last = self._last
        if last is None or last.saved != visit.saved:
            return False
        unchanged = last.exhausted and last.files == visit.files
        return 0 <= visit.time - last.time < (_RECHECK_SECONDS if unchanged else _BREATHER_SECONDS)

    def _read(self, cursor: str | None, now: float) -> Page:
        page = read_page(self._settings, cursor)
        if cursor and page.stranded and (time_of(cursor) or 0) > now:
            # journalctl would stay silent until that day comes.
            self._notice = "The saved position was in the future and in no journal file, so reading began again."
            page = read_page(self._settings, None)
        if page.oversized:
            self._notice = f"An entry longer than {MAX_LINE_BYTES >> 20} MiB was skipped."
        return page

    def _settle(
        self, reader: Reader, page: Page, first: int, now: float, *, final: bool
    ) -> tuple[Sequence[Event], int]:
        """The complete events of a page, and how many of its entries they account for."""
        lines = _lines(page.entries)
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

    def _hold(self, entries: Sequence[JournalEntry], now: float) -> None:
        self._held = _Held(entries[0].cursor, len(entries), now) if entries else None


def probe(settings: JournalSettings) -> list[Health]:
    try:
        found = has_entries(settings)
    except SlsmError as error:
        return [Health(settings.label, fault=str(error))]
    silence = None if found else f"No entries so far.{' Check the names of the units.' if settings.units else ''}"
    return [Health(settings.label, notice=unreadable_notice(journal_files(settings)) or silence)]


def suggest(_: Path) -> list[FoundSource]:
    return [FoundSource(JournalSettings(), "the systemd journal")] if is_readable(JournalSettings()) else []


def is_readable(settings: JournalSettings) -> bool:
    try:
        return has_entries(settings)
    except SlsmError:
        return False


def _lines(entries: Sequence[JournalEntry]) -> list[bytes]:
    """slsm's own entries become blank lines, which keeps one line for each entry."""
    return [b"\n" if _OWN_ENTRY.search(entry.line) else entry.line for entry in entries]


def _signs(reader: Reader, entries: Sequence[JournalEntry], events: Sequence[Event], first: int, now: float) -> Signs:
    """Each service keeps a pace of its own, so that one can go silent while the journal goes on."""
    block = b"".join(lines := _lines(entries))
    signs = reader.signs_in(block, Reading(events, len(block), len(lines), False, 0), first, now)
    if not signs.runs:
        return signs
    trouble = {
        line
        for event in (*events, *(each[1] for each in signs.lines))
        for line in range(event.line, event.end_line + 1)
    }
    by_service = defaultdict(list)
    for number, (entry, line) in enumerate(zip(entries, lines, strict=True), first):
        if writer := _CONTAINER.search(line) or _UNIT.search(line):
            time, service = entry.time, writer[1].decode()
            by_service[service].append(Run(time, time, int(number not in trouble), service=service))
    routine = [run for own in by_service.values() for run in joined(sorted(own))]
    return signs._replace(runs=routine or [run._replace(lines=0) for run in signs.runs])


def _until(page: Page, horizon: float) -> Page:
    entries = list(itertools.takewhile(lambda entry: entry.time <= horizon, page.entries))
    return page if len(entries) == len(page.entries) else page._replace(entries=entries, at_end=True)


def _position_in(saved: str | None) -> _Position:
    if saved and saved.startswith("{"):
        position = decoded(saved, _Position)
    else:  # version 1.0 wrote both fields with a space between them
        entries, _, cursor = (saved or "").partition(" ")
        position = _Position(int(entries), cursor) if entries.isdecimal() else _Position()
    # A cursor that journalctl would refuse for ever is taken as none.
    return position if time_of(position.cursor or "") is not None else _Position()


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


KIND = Kind(JournalSettings, lambda each, _: map(JournalSource, each), probe, suggest)
