"""Opening the state database, writing to it, and checking it."""

import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from slsm_memory.errors import SlsmError, notify
from slsm_memory.files import locked
from slsm_memory.home import Home
from slsm_memory.store.backups import is_damage, keep_copy_of_format, restore_if_lost
from slsm_memory.store.formats import VERSION, flaw_in, upgrade, version_of

IN_LIST = "IN (SELECT value FROM json_each(?))"
_PATIENCE_SECONDS = 30.0
_GLANCE_SECONDS = 0.1
_LOCKED_CODES = (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED)

StoreFailure = sqlite3.Error  # for a caller that carries on, as the daemon does on a full disk


class Store(sqlite3.Connection):
    """An open state database. Other packages only hand it to the operations of this one."""

    home: Home | None = None  # none for a dry run or a copy
    is_writing = is_patient = is_regrouping = False
    is_new = False  # this connection has made it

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
    """Open the home's database, creating, restoring or upgrading it. `patience` is how long to wait for a writer."""
    home.create()
    try:
        with closing(_opened(home, patience)) as db:
            yield db
    except sqlite3.DatabaseError as error:
        if is_damage(error) and (restored := _restore(home)):
            raise SlsmError(f"{restored} Run the command again.") from error
        raise SlsmError(f"{home.state}: {error}. Run `slsm doctor` for the remedy.") from error


@contextmanager
def scratch_state() -> Iterator[Store]:
    """An empty database that vanishes when closed, for dry runs."""
    with closing(connect("", 0)) as db:
        upgrade(db)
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
    _begin(db)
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


@contextmanager
def regrouping(db: Store) -> Iterator[bool]:
    """Let others know that this process groups the stored errors again. False if another is doing so already."""
    with ExitStack() as stack:
        with suppress(TimeoutError):
            if db.home:
                stack.enter_context(locked(_regrouping_lock(db.home), _GLANCE_SECONDS))
            db.is_regrouping = True
        try:
            yield db.is_regrouping
        finally:
            db.is_regrouping = False


def keep_small(db: Store) -> None:
    """For a process that stays, and writes a little at a time."""
    db.execute("PRAGMA cache_size = -2000")  # kB


def revision(db: Store) -> tuple[int, int]:
    """It differs once any process has written."""
    return db.total_changes, db.execute("PRAGMA data_version").fetchone()[0]


def is_lock(failure: StoreFailure) -> bool:
    return getattr(failure, "sqlite_errorcode", 0) & 0xFF in _LOCKED_CODES


def check_state(home: Home, patience: float) -> str | None:
    """Raises SlsmError, with the remedy, unless the database is sound and can be written, or could be restored.

    Says so if it was restored.
    """
    home.state.touch(mode=0o600)
    try:
        with closing(connect(home.state, patience)) as db:
            is_empty, flaw = not _known_version(db, home), flaw_in(db)
            if not flaw and not _is_being_regrouped(home):
                db.executescript("BEGIN IMMEDIATE; ROLLBACK")
    except sqlite3.Error as error:
        if error.sqlite_errorcode & 0xFF in _LOCKED_CODES:
            remedy = "Close the program that is writing to it; `fuser` names it."
            raise SlsmError(f"{home.state} stays locked. {remedy}") from error
        if not is_damage(error):
            remedy = "Check its permissions, and that its disk is neither full nor read-only."
            raise SlsmError(f"{home.state}: {error}. {remedy}") from error
        is_empty, flaw = False, "is damaged"
    restored = _restore(home) if is_empty or flaw else None
    if flaw and not restored:
        raise SlsmError(
            f"{home.state} {flaw}. Stop the daemon and move {home.state.name}* out of that folder. "
            "It has no sound copy. The logs will then be read again, and any rejections and snoozes are lost."
        )
    return restored


def connect(path: Path | str, patience: float = _PATIENCE_SECONDS) -> Store:
    db = sqlite3.connect(path, timeout=patience, isolation_level=None, factory=Store)
    db.is_patient = patience >= _PATIENCE_SECONDS
    return db


def _opened(home: Home, patience: float, *, may_restore: bool = True) -> Store:
    home.state.touch(mode=0o600)
    with ExitStack() as stack:
        db = stack.enter_context(closing(connect(home.state, patience)))
        if not (may_restore and home.backups.exists() and _seems_lost(db)):
            _prepare(db, home)
            stack.pop_all()
            return db
    if restored := _restore(home):
        notify(restored)
    return _opened(home, patience, may_restore=False)


def _seems_lost(db: Store) -> bool:
    """At a glance. Damage deeper in the file shows when it is read."""
    try:
        return not db.execute("SELECT count(*) FROM sqlite_master").fetchone()[0]
    except sqlite3.DatabaseError as error:
        return is_damage(error)


def _restore(home: Home) -> str | None:
    try:
        return restore_if_lost(home)
    except sqlite3.Error as error:
        raise SlsmError(f"{home.state} could not be restored: {error}. Check that its disk has room.") from error


def _prepare(db: Store, home: Home) -> None:
    db.home = home
    if _known_version(db, home) < VERSION:
        with locked(home.state_lock):  # SQLite does not wait its turn when two processes switch to WAL
            if 0 < version_of(db) < VERSION:
                keep_copy_of_format(home, version_of(db))
            db.is_new = not version_of(db)
            if not home.state.stat().st_size:  # with nothing to lose yet, it need not wait for the disk
                db.executescript("PRAGMA synchronous = OFF; PRAGMA journal_mode = MEMORY")
            db.execute("PRAGMA journal_mode = WAL")
            upgrade(db)
    db.execute("PRAGMA synchronous = NORMAL")
    db.execute("PRAGMA cache_size = -16000")  # kB; the indexes of hashes are read and written all over
    db.look_from()


def _begin(db: Store) -> None:
    """A person's command outwaits a regrouping, however large the store."""
    while True:
        try:
            db.execute("BEGIN IMMEDIATE")
            return
        except sqlite3.OperationalError as error:
            may_wait = error.sqlite_errorcode & 0xFF in _LOCKED_CODES and db.is_patient and not db.is_regrouping
            if not (may_wait and db.home and _is_being_regrouped(db.home)):
                raise
            notify("waiting for another slsm, which is grouping the stored errors again.")


def _is_being_regrouped(home: Home) -> bool:
    try:
        with locked(_regrouping_lock(home), 0, shared=True):
            return False
    except OSError as error:
        return isinstance(error, TimeoutError)


def _regrouping_lock(home: Home) -> Path:
    return home.root / "regrouping.lock"


def _known_version(db: Store, home: Home) -> int:
    if (version := version_of(db)) > VERSION:
        raise SlsmError(f"{home.state} was written by a newer slsm (format {version}). Upgrade slsm to use it.")
    return version
