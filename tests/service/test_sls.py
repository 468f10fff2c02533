import json
import sqlite3
import time
from contextlib import closing

import pytest

from slsm_daemon.sources.sls import SlsSource
from slsm_memory.config.sources import SlsSettings

START = int(time.time()) - 3600


@pytest.fixture
def database(home, tmp_path):
    (tmp_path / ".sls").mkdir()
    return tmp_path / ".sls" / "sls.db"


def execute(database, statement, rows=((),)):
    with closing(sqlite3.connect(database)) as db, db:
        db.executemany(statement, rows) if "?" in statement else db.execute(statement)


def write(database, *rows, columns="level, message"):
    """Each row is the seconds since START, and then a value for each column."""
    execute(database, f"CREATE TABLE IF NOT EXISTS log_entries (id INTEGER PRIMARY KEY, timestamp_utc, {columns})")
    marks = ", ".join("?" * len(rows[0]))
    execute(database, f"INSERT INTO log_entries VALUES (NULL, {START} + {marks})", rows)


def test_every_level_that_means_an_error_is_kept_with_its_id_and_time(database, ingest):
    levels = ["INFO", "EMERG", "ALERT", "CRIT", "ERROR", "error", "err", "WARN", "NOTICE", "DEBUG", "UNKNOWN", None]
    write(database, *((second, level, "the till is jammed") for second, level in enumerate(levels)))
    events = ingest(SlsSource(SlsSettings(str(database)))).drain()
    assert [(event.line, event.time) for event in events] == [(second + 1, START + second) for second in range(1, 7)]


def test_a_row_with_no_level_is_judged_by_its_words(database, ingest):
    write(
        database, (0, None, "Error: connect ECONNREFUSED 10.0.0.1:5432"), (1, "UNKNOWN", "fatal: not a git repository")
    )
    assert len(ingest(SlsSource(SlsSettings(str(database)))).drain()) == 2


def test_the_newer_column_names_are_read_too(database, ingest):
    rows = [(0, None, 17, "by number"), (1, "ERROR", None, "by text"), (2, "INFO", 9, "neither")]
    write(database, *rows, columns="severity_text, severity_number, body")
    assert ingest(SlsSource(SlsSettings(str(database)))).messages() == ["by number", "by text"]


def test_a_stray_byte_or_a_stack_trace_stays_in_its_row(database, ingest):
    write(database, (0, "ERROR", b"caf\xe9 is closed"), (1, "ERROR", "TypeError: x\n    at f (a.js:1:2)"))
    assert ingest(SlsSource(SlsSettings(str(database)))).messages() == [
        "caf\ufffd is closed",
        "TypeError: x\n    at f (a.js:1:2)",
    ]


def test_rows_are_read_once_and_the_database_is_not_changed(database, ingest):
    write(database, (0, "ERROR", "first"))
    reading = ingest(SlsSource(SlsSettings(str(database))))
    assert reading.messages() == ["first"]
    write(database, (0, "ERROR", "second"), (0, "ERROR", "third"))
    execute(database, "DELETE FROM log_entries WHERE id = 1")
    before = database.read_bytes()
    assert reading.messages() == ["second", "third"]
    assert reading.messages() == []
    assert database.read_bytes() == before


@pytest.mark.parametrize(
    "reindexed", [[], [(0, "ERROR", "first")], [(0, "INFO", "more")] * 5 + [(0, "ERROR", "first")]]
)
def test_a_rebuilt_database_gives_only_what_is_new(database, ingest, reindexed):
    write(database, (0, "ERROR", "first"), (1, "ERROR", "second"))
    reading = ingest(SlsSource(SlsSettings(str(database))))
    reading.drain()
    database.unlink()
    write(database, *reindexed, (2, "ERROR", "third"))
    assert reading.messages() == ["third"]


def test_a_large_database_is_read_in_turns_and_its_lag_is_told(database, ingest):
    write(database, *[(0, "INFO", "x " * 5000)] * 500, (1, "ERROR", "the last"))
    reading = ingest(SlsSource(SlsSettings(str(database))))
    assert reading.turn() == []
    assert 500_000 < reading.health.lag < 1_000_000
    assert reading.messages() == ["the last"]
    assert reading.health.lag == 0


@pytest.mark.parametrize(
    ("content", "words"),
    [(None, "There is no sls database"), (b"", "lacks a table log_entries"), (b"plain text\n" * 99, "not a database")],
    ids=["missing", "empty", "text"],
)
def test_what_is_no_sls_database_is_a_fault(database, ingest, content, words):
    if content is not None:
        database.write_bytes(content)
    reading = ingest(SlsSource(SlsSettings(str(database))))
    assert reading.drain() == []
    assert words in reading.health.fault
    assert database.exists() == (content is not None)


def test_a_bare_reflect_uses_the_database_when_nothing_else_is_configured(database, slsm):
    write(database, *((order, "ERROR", f"ledger rejected order {order + 1000}") for order in range(4)))
    assert [pattern["occurrences"] for pattern in slsm.json("reflect")["patterns"]] == [4]


def test_the_array_that_version_1_0_stored_as_its_cursor_is_read(database, ingest):
    write(database, (0, "ERROR", "counted then"))
    reading = ingest(SlsSource(SlsSettings(str(database))))
    reading.drain()
    ((key, saved),) = reading.cursors.items()
    reading.cursors[key] = f"[1, {json.loads(saved)['checksum']}, {START}.0, null]"
    write(database, (0, "ERROR", "written since"))
    assert reading.messages() == ["written since"]
