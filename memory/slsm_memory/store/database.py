"""Opening the state database, and writing to it."""

import fcntl
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from slsm_memory.errors import SlsmError
from slsm_memory.home import Home

VERSION = 1  # schema/vN holds the statements that lead from version N-1 to N
_SCHEMA = Path(__file__).with_name("schema")
_PATIENCE_SECONDS = 30.0


@contextmanager
def open_state(home: Home, patience: float = _PATIENCE_SECONDS) -> Iterator[sqlite3.Connection]:
    """Open the home's database, creating or upgrading it. `patience` is how long to wait for another writer."""
    home.create()
    home.state.touch(mode=0o600)
    with closing(sqlite3.connect(home.state, timeout=patience, isolation_level=None)) as db:
        try:
            _prepare(db, home)
            yield db
        except sqlite3.DatabaseError as error:
            raise SlsmError(f"{home.state}: {error}. Run `slsm doctor` for the remedy.") from error


@contextmanager
def scratch_state() -> Iterator[sqlite3.Connection]:
    """An empty database that vanishes when closed, for dry runs."""
    with closing(sqlite3.connect("", isolation_level=None)) as db:
        _upgrade(db)
        yield db


@contextmanager
def transaction(db: sqlite3.Connection) -> Iterator[None]:
    """Take the write lock at once, since a reader that later starts to write would fail instead of waiting."""
    db.execute("BEGIN IMMEDIATE")
    with db:
        yield


def _prepare(db: sqlite3.Connection, home: Home) -> None:
    version = _version(db)
    if version > VERSION:
        raise SlsmError(f"{home.state} was written by a newer slsm (format {version}). Upgrade slsm to use it.")
    if version < VERSION:
        # SQLite does not wait its turn when two processes switch to WAL at once. Importing filelock takes 0.1 s.
        with (home.root / "state.lock").open("a") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            db.execute("PRAGMA journal_mode = WAL")
            _upgrade(db)
    db.execute("PRAGMA synchronous = NORMAL")
    db.execute("PRAGMA cache_size = -16000")  # kB; the indexes of hashes are read and written all over


def _upgrade(db: sqlite3.Connection) -> None:
    for version in range(_version(db) + 1, VERSION + 1):
        script = "".join(path.read_text() for path in sorted((_SCHEMA / f"v{version}").glob("*.sql")))
        db.executescript(f"BEGIN IMMEDIATE; {script} PRAGMA user_version = {version}; COMMIT;")


def _version(db: sqlite3.Connection) -> int:
    return int(db.execute("PRAGMA user_version").fetchone()[0])
