"""Copies of the state database, and putting one back when the database is damaged, empty or gone.

A copy is whole, so its cursors fit its counts: after a restore, the logs are read on from where the copy left off.
Whoever writes in the folder of copies holds `Home.state_lock`.
"""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from slsm_memory.errors import notify
from slsm_memory.files import locked, replacing
from slsm_memory.home import Home
from slsm_memory.store.formats import flaw_in, version_of
from slsm_memory.times import moment

KEEP_DAYS = 30  # of all but the latest copy

_DAY = 86400
_IDS_PASSED_OVER = 1000  # proposals that were made since the copy must not lend their ids to others


def latest_copy(home: Home) -> Path:
    return home.backups / "latest.db"


def earlier_formats(home: Home) -> list[Path]:
    """The copies that were made before a migration, newest first."""
    return sorted(home.backups.glob("format-*.db"), reverse=True)


def keep_copy(home: Home) -> bool:
    """Call it after a commit. That stands whether or not the copy can be made."""
    try:
        with locked(home.state_lock):
            _copy(home, latest_copy(home))
    except (sqlite3.Error, OSError) as error:
        notify(f"{home.state} could not be copied to {home.backups}: {error}. Run `slsm doctor`.")
        return False
    return True


def keep_copy_of_format(home: Home, version: int) -> None:
    """The caller holds the lock."""
    _copy(home, home.backups / f"format-{version}.db")


def renew_daily(home: Home, now: float, *, has_decisions: bool) -> None:
    """Until a person has decided something, the logs say all that the database does."""
    latest = latest_copy(home)
    with suppress(OSError):
        for path in home.backups.glob("*.db"):
            if path != latest and now - path.stat().st_mtime > KEEP_DAYS * _DAY:
                path.unlink()
        if now - latest.stat().st_mtime > _DAY if latest.exists() else has_decisions:
            keep_copy(home)


def discard_copies(home: Home, *, but: list[Path]) -> None:
    """The caller holds the lock."""
    for path in home.backups.glob("*"):
        if path not in but:
            path.unlink()


def restore_if_lost(home: Home) -> str | None:
    """Says what it did, if anything."""
    with locked(home.state_lock):
        copy = next(filter(is_sound, (latest_copy(home), *earlier_formats(home))), None)
        return _restore(home, copy) if copy and not is_sound(home.state) else None


def is_damage(error: sqlite3.Error) -> bool:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def _restore(home: Home, copy: Path) -> str:
    is_damaged = home.state.exists() and home.state.stat().st_size > 0
    with replacing(home.state) as draft:
        with closing(sqlite3.connect(copy)) as source:
            source.execute("VACUUM INTO ?", (str(draft),))
        with closing(sqlite3.connect(draft, isolation_level=None)) as restored:
            restored.execute("UPDATE sqlite_sequence SET seq = seq + ? WHERE name = 'clusters'", (_IDS_PASSED_OVER,))
            restored.execute("PRAGMA journal_mode = WAL")
        if is_damaged:
            with suppress(OSError):
                (home.backups / "damaged.db").unlink(missing_ok=True)
                (home.backups / "damaged.db").hardlink_to(home.state.resolve())
        for suffix in ("-wal", "-shm", "-journal"):
            Path(f"{home.state.resolve()}{suffix}").unlink(missing_ok=True)
    return (
        f"{home.state} was {'damaged' if is_damaged else 'empty or missing'}, and has been restored from its copy "
        f"of {moment(copy.stat().st_mtime)}. Logs are read on from there."
    ) + ("" if is_damaged else f" To start afresh, delete {home.backups} too.")


def _copy(home: Home, path: Path) -> None:
    """VACUUM reads every row, so it fails rather than copy damage, and it leaves out what was deleted."""
    home.backups.mkdir(mode=0o700, exist_ok=True)
    for unfinished in home.backups.glob(".*"):
        unfinished.unlink()
    with closing(sqlite3.connect(f"{home.state.as_uri()}?mode=rw", uri=True)) as db, replacing(path) as draft:
        if not version_of(db):
            raise sqlite3.DatabaseError("it is empty")
        db.execute("VACUUM INTO ?", (str(draft),))


def is_sound(path: Path) -> bool:
    if not path.exists():
        return False
    try:
        with closing(sqlite3.connect(path)) as db:
            return version_of(db) > 0 and not flaw_in(db)
    except sqlite3.DatabaseError as error:
        if not is_damage(error):
            raise
        return False
