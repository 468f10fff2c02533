"""The database of the companion tool `sls` as a source. It is only ever read."""

import json
import os
import sqlite3
import zlib
from collections.abc import Iterator, Sequence
from contextlib import closing
from pathlib import Path
from typing import Any, NamedTuple

from slsm_daemon.sources.base import Batch, Cursors, Health, Move
from slsm_memory.errors import SlsmError
from slsm_reflect.limits import MAX_HELD_BYTES, MAX_LINE_BYTES
from slsm_reflect.reader import Reader

DEFAULT_DATABASE = "~/.sls/sls.db"

_PATIENCE_SECONDS = 2.0
_MAX_MESSAGE_BYTES = MAX_LINE_BYTES // 8  # as JSON, a byte can take six
_OPENTELEMETRY_LEVELS = ("debug", "debug", "info", "warning", "error", "fatal")  # four numbers each, from 1


class _Row(NamedTuple):
    id: int
    line: bytes  # the row as a JSON log line

    @property
    def cursor(self) -> str:
        """The checksum tells this row from one that has its id in a rebuilt database."""
        return f"{self.id} {zlib.crc32(self.line)}"


class SlsSource:
    """An event's line is its row's id. Rows are not grouped by `fingerprint`, which sls uses to drop duplicates."""

    def __init__(self, path: Path | str) -> None:
        self._path = Path(os.path.abspath(os.path.expanduser(path)))
        self.origin = str(self._path)
        self._key = f"sls:{self._path}"
        self._health = Health(self.origin)

    def poll(self, reader: Reader, cursors: Cursors, now: float, *, final: bool) -> Iterator[Batch]:
        saved = cursors.get(self._key)
        rows = self._read(saved)
        if not rows:
            return
        block = b"".join(row.line for row in rows)
        events = reader.read(block, first_line=0, now=now, final=True).events
        events = [event._replace(line=rows[event.line].id, end_line=rows[event.end_line].id) for event in events]
        yield Batch(self.origin, events, [Move(self._key, saved, rows[-1].cursor)], len(block))

    def health(self) -> Sequence[Health]:
        return [self._health]

    def close(self) -> None:
        """Nothing stays open between polls."""

    def _read(self, saved: str | None) -> list[_Row]:
        rows, fault = [], None
        try:
            with closing(_connect(self._path)) as db:
                rows = _rows_after(db, saved)
        except SlsmError as error:
            fault = str(error)
        except sqlite3.Error as error:
            fault = f"The sls database cannot be read: {error}. Check its path and permissions."
        self._health = Health(self.origin, fault=fault)
        return rows


def _connect(path: Path) -> sqlite3.Connection:
    if not os.path.exists(path):
        raise SlsmError("There is no sls database here. Run `sls index`, or correct the path.")
    return sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True, timeout=_PATIENCE_SECONDS)


def _rows_after(db: sqlite3.Connection, saved: str | None) -> list[_Row]:
    query = _query(db)
    rows, size = [], 0
    for values in db.execute(query, [_first_unread(db, query, saved)]):
        rows.append(_row(*values))
        size += len(rows[-1].line)
        if size >= MAX_HELD_BYTES:
            break
    return rows


def _first_unread(db: sqlite3.Connection, query: str, saved: str | None) -> int:
    if saved is None:
        return 0
    last = int(saved.split()[0])
    values = db.execute(query, [last]).fetchone()
    row = values and _row(*values)
    rebuilt = not row or (row.id == last and row.cursor != saved)  # a later id means that old rows were pruned
    return 0 if rebuilt else last + 1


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
    return _Row(row_id, json.dumps(record).encode() + b"\n")
