"""The database of the companion tool `sls` as a source. It is only ever read."""

import json
import os
import sqlite3
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from slsm_daemon.sources.base import Batch, Cursors, FoundSource, Health, Kind, Move, decoded, encoded
from slsm_memory.config.sources import SlsSettings
from slsm_memory.errors import SlsmError
from slsm_reflect.events import Event
from slsm_reflect.limits import MAX_HELD_BYTES, MAX_LINE_BYTES
from slsm_reflect.logs.reader import Reader
from slsm_reflect.signs.kinds import Signs
from slsm_reflect.tuples import NamedTuple

_PATIENCE_SECONDS = 1.0
_MAX_MESSAGE_BYTES = MAX_LINE_BYTES // 8  # as JSON, a byte can take six
_OPENTELEMETRY_LEVELS = ("debug", "debug", "info", "warning", "error", "fatal")  # four numbers each, from 1


class _Row(NamedTuple):
    id: int
    time: float
    line: bytes  # the row as a JSON log line


class _Cursor(NamedTuple):
    id: int  # of the last row read
    checksum: int  # tells that row from one that has its id in a rebuilt database
    newest: float  # the latest time read
    floor: float | None  # after a rebuild, rows up to this time have been counted already


class SlsSource:
    """An event's line is its row's id. Rows are not grouped by `fingerprint`, which sls uses to drop duplicates."""

    def __init__(self, settings: SlsSettings) -> None:
        self._path, self.origin = Path(settings.full_path), settings.label
        self._health = Health(self.origin)

    def poll(self, reader: Reader, cursors: Cursors, now: float, *, final: bool) -> Iterator[Batch]:
        saved = cursors.get(self.origin)
        cursor = decoded(saved, _Cursor, listed=("id", "checksum", "newest", "floor")) if saved else None
        try:
            with _connect(self._path) as db:
                query = _query(db)
                first, floor = _resume(db, query, cursor)
                rows = _page(db.execute(query, [first]))
                (last_id,) = db.execute("SELECT max(id) FROM log_entries").fetchone()
        except SlsmError as error:
            self._health = Health(self.origin, fault=str(error))
            return
        size = sum(len(row.line) for row in rows)
        self._health = Health(self.origin, lag=(last_id - rows[-1].id) * size // len(rows) if rows else 0)
        if rows:
            newest = max(min(max(row.time for row in rows), now), cursor.newest if cursor else 0)
            after = encoded(_Cursor(rows[-1].id, zlib.crc32(rows[-1].line), newest, floor))
            events, signs = _read(reader, [row for row in rows if floor is None or row.time > floor], now)
            yield Batch(self.origin, events, [Move(self.origin, saved, after)], size, signs=signs)

    def health(self) -> Sequence[Health]:
        return [self._health]

    def close(self) -> None:
        """Nothing stays open between polls."""


def probe(settings: SlsSettings) -> list[Health]:
    try:
        with _connect(Path(settings.full_path)) as db:
            _query(db)
    except SlsmError as error:
        return [Health(settings.label, fault=str(error))]
    return [Health(settings.label)]


def suggest(_: Path) -> list[FoundSource]:
    usual = SlsSettings()
    return [FoundSource(usual, "the database of sls")] if os.access(usual.full_path, os.R_OK) else []


@contextmanager
def _connect(path: Path) -> Iterator[sqlite3.Connection]:
    if not os.path.isfile(path):
        raise SlsmError("There is no sls database here. Run `sls index`, or correct the path.")
    try:
        with closing(sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True, timeout=_PATIENCE_SECONDS)) as db:
            db.execute("BEGIN")  # one view of the rows, although sls goes on writing
            yield db
    except sqlite3.Error as error:
        raise SlsmError(f"The sls database cannot be read: {error}. Check its path and permissions.") from error


def _resume(db: sqlite3.Connection, query: str, cursor: _Cursor | None) -> tuple[int, float | None]:
    """The first id to read, and the floor."""
    if cursor is None:
        return 0, None
    values = db.execute(query, [cursor.id]).fetchone()
    row = values and _row(*values)
    pruned = row and row.id > cursor.id
    if pruned or (row and zlib.crc32(row.line) == cursor.checksum):
        return cursor.id + 1, cursor.floor
    return 0, cursor.newest


def _page(found: Iterable[Any]) -> list[_Row]:
    rows, size = [], 0
    for values in found:
        rows.append(_row(*values))
        size += len(rows[-1].line)
        if size >= MAX_HELD_BYTES:
            break
    return rows


def _read(reader: Reader, rows: Sequence[_Row], now: float) -> tuple[list[Event], Signs]:
    reading = reader.read(block := b"".join(row.line for row in rows), first_line=1, now=now, final=True)
    events = [
        each._replace(line=rows[each.line - 1].id, end_line=rows[each.end_line - 1].id) for each in reading.events
    ]
    # Its rows arrive only when sls indexes, so a pause among them says nothing.
    return events, reader.signs_in(block, reading, 1, now)._replace(runs=())


def _query(db: sqlite3.Connection) -> str:
    """Releases of sls name the columns in two ways."""
    columns = {row[1].lower() for row in db.execute("PRAGMA table_info(log_entries)")}

    def first_of(*names: str) -> str:
        return next((name for name in names if name in columns), "NULL")

    message = first_of("message", "body")
    if message == "NULL" or not {"id", "timestamp_utc"} <= columns:
        raise SlsmError(
            "This is no sls database: it lacks a table log_entries with id, timestamp_utc and message or body. "
            "Correct the path."
        )
    # Text is fetched as bytes, since one stray byte would otherwise fail the whole query.
    return f"""
        SELECT id, CAST(timestamp_utc AS REAL), CAST({first_of("level", "severity_text")} AS BLOB),
            CAST({first_of("severity_number")} AS INTEGER), substr(CAST({message} AS BLOB), 1, {_MAX_MESSAGE_BYTES})
        FROM log_entries WHERE id >= ? ORDER BY id
    """


def _row(row_id: int, time: float | None, level: bytes | None, number: int | None, message: bytes | None) -> _Row:
    record: dict[str, Any] = {"time": time, "message": (message or b"").decode(errors="replace")}
    if number and 1 <= number <= 4 * len(_OPENTELEMETRY_LEVELS):
        record["level"] = _OPENTELEMETRY_LEVELS[(number - 1) // 4]
    elif level and level.lower() != b"unknown":
        record["level"] = level.decode(errors="replace")
    return _Row(row_id, time or 0.0, json.dumps(record).encode() + b"\n")


KIND = Kind(SlsSettings, lambda each, _: map(SlsSource, each), probe, suggest)
