"""Opening the state database, writing to it, and checking it."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from slsm_memory.errors import SlsmError
from slsm_memory.files import locked
from slsm_memory.home import Home

VERSION = 3  # schema/vN holds the statements that lead from version N-1 to N
IN_LIST = "IN (SELECT value FROM json_each(?))"
_SCHEMA = Path(__file__).with_name("schema")
_PATIENCE_SECONDS = 30.0
_LOCKED_CODES = (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED)
_DAMAGED_CODES = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)

StoreFailure = sqlite3.Error  # for a caller that carries on, as the daemon does on a full disk


class Store(sqlite3.Connection):
    """An open state database. Other packages only hand it to the operations of this one."""

    is_writing = False

    def setting(self, key: str) -> str | None:
        row = self.execute("SELECT value FROM meta WHERE key = ?", (key,)).fetchone()
        return row[0] if row else None

    def set(self, key: str, value: str) -> None:
        self.execute("REPLACE INTO meta VALUES (?, ?)", (key, value))

    def look_from(self, repo: str | None = None, playbook: str | None = None) -> None:
        """Operations read from the view `seen`: the shapes that are visible in `repo`, as `playbook` covers them."""
        repo, playbook = self.execute("SELECT quote(?), quote(?)", (repo, playbook)).fetchone()
        covered_here = f"(SELECT pattern_id FROM repo_coverage WHERE repo = {playbook} AND shape_id = id)"
        pattern = "pattern_id" if playbook == "NULL" else f"coalesce(pattern_id, {covered_here})"
        self.execute("DROP VIEW IF EXISTS seen")
        self.execute(
            f"""CREATE TEMP VIEW seen AS
                SELECT id, template, signals, place, subject, service, level, ends_program, cluster_id,
                       {pattern} AS pattern_id
                FROM shapes WHERE repo IS NULL OR repo = {repo}"""
        )


@contextmanager
def open_state(home: Home, patience: float = _PATIENCE_SECONDS) -> Iterator[Store]:
    """Open the home's database, creating or upgrading it. `patience` is how long to wait for another writer."""
    home.create()
    home.state.touch(mode=0o600)
    with _connected(home.state, patience) as db:
        try:
            _prepare(db, home)
            yield db
        except sqlite3.DatabaseError as error:
            raise SlsmError(f"{home.state}: {error}. Run `slsm doctor` for the remedy.") from error


@contextmanager
def scratch_state() -> Iterator[Store]:
    """An empty database that vanishes when closed, for dry runs."""
    with _connected("", 0) as db:
        _upgrade(db)
        db.look_from()
        yield db


@contextmanager
def transaction(db: Store) -> Iterator[None]:
    """Take the write lock at once, since a reader that later starts to write would fail instead of waiting.

    Inside another transaction, it is part of that one.
    """
    if db.is_writing:
        yield
        return
    db.execute("BEGIN IMMEDIATE")
    db.is_writing = True
    try:
        with db:
            yield
    finally:
        db.is_writing = False


@contextmanager
def snapshot(db: Store) -> Iterator[None]:
    """Read one state of the database, although the daemon merges clusters meanwhile."""
    db.execute("SAVEPOINT reading")
    try:
        yield
    finally:
        db.execute("RELEASE reading")


def check_state(home: Home, patience: float) -> None:
    """Raises SlsmError, with the remedy, unless the database is sound and can be written. It changes nothing."""
    damaged = SlsmError(
        f"{home.state} is damaged. Stop the daemon and move {home.state.name}* out of that folder. "
        "The logs will be read again and the playbook stays, but rejections and snoozes are lost."
    )
    try:
        with _connected(home.state, patience) as db:
            _known_version(db, home)
            if db.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
                raise damaged
            db.executescript("BEGIN IMMEDIATE; ROLLBACK")
    except sqlite3.Error as error:
        code = error.sqlite_errorcode & 0xFF
        if code in _DAMAGED_CODES:
            raise damaged from error
        if code in _LOCKED_CODES:
            remedy = "Close the program that is writing to it; `fuser` names it."
            raise SlsmError(f"{home.state} stays locked. {remedy}") from error
        remedy = "Check its permissions, and that its disk is neither full nor read-only."
        raise SlsmError(f"{home.state}: {error}. {remedy}") from error


def _connected(path: Path | str, patience: float) -> closing[Store]:
    return closing(sqlite3.connect(path, timeout=patience, isolation_level=None, factory=Store))


def _prepare(db: Store, home: Home) -> None:
    if _known_version(db, home) < VERSION:
        with locked(home.root / "state.lock"):  # SQLite does not wait its turn when two processes switch to WAL
            db.execute("PRAGMA journal_mode = WAL")
            _upgrade(db)
    db.execute("PRAGMA synchronous = NORMAL")
    db.execute("PRAGMA cache_size = -16000")  # kB; the indexes of hashes are read and written all over
    db.look_from()


def _upgrade(db: Store) -> None:
    steps = [_SCHEMA / f"v{version}" for version in range(_version(db) + 1, VERSION + 1)]
    script = "".join(path.read_text() for step in steps for path in sorted(step.glob("*.sql")))
    db.executescript(f"BEGIN IMMEDIATE; {script} PRAGMA user_version = {VERSION}; COMMIT;")


def _known_version(db: Store, home: Home) -> int:
    if (version := _version(db)) > VERSION:
        raise SlsmError(f"{home.state} was written by a newer slsm (format {version}). Upgrade slsm to use it.")
    return version


def _version(db: Store) -> int:
    return int(db.execute("PRAGMA user_version").fetchone()[0])
