"""What is kept about the sources: how far each has been read, and how it fares."""

from collections.abc import Iterable, Mapping, Sequence

from slsm_memory.store.database import Store, transaction
from slsm_reflect.events import Level

SHARED = "shared:"  # starts the key of a cursor that all the bands have in common

_LAST_CHARACTER = "\U0010ffff"

HealthRow = tuple[str, int, str | None, str | None]  # origin, lag, fault, notice


class StoredCursors:
    """The cursors of one band of levels, which is named by its lowest."""

    def __init__(self, db: Store, level: Level) -> None:
        self._db, self._level = db, level

    def get(self, key: str) -> str | None:
        row = self._db.execute("SELECT value FROM cursors WHERE level = ? AND key = ?", self._row(key)).fetchone()
        return row[0] if row else None

    def under(self, prefix: str) -> Mapping[str, str]:
        query = "SELECT key, value FROM cursors WHERE level = ? AND key BETWEEN ? AND ?"
        return dict(self._db.execute(query, (*self._row(prefix), prefix + _LAST_CHARACTER)))

    def advance(self, moves: Sequence[tuple[str, str | None, str | None]]) -> bool:
        """Make all the moves, or none if another process has moved one of the cursors. Call it in a transaction."""
        if any(self.get(key) != before for key, before, _ in moves):
            return False
        for key, _, after in moves:
            if after is None:
                self._db.execute("DELETE FROM cursors WHERE level = ? AND key = ?", self._row(key))
            else:
                self._db.execute("INSERT OR REPLACE INTO cursors VALUES (?, ?, ?)", (*self._row(key), after))
        return True

    def _row(self, key: str) -> tuple[Level, str]:
        return Level.ERROR if key.startswith(SHARED) else self._level, key


def save_health(db: Store, rows: Iterable[HealthRow]) -> None:
    with transaction(db):
        db.execute("DELETE FROM health")
        db.executemany("INSERT INTO health VALUES (?, ?, ?, ?)", rows)


def load_health(db: Store) -> list[HealthRow]:
    return db.execute("SELECT origin, lag, fault, notice FROM health ORDER BY origin").fetchall()


def last_events(db: Store) -> dict[str, float]:
    """When each origin last had an event."""
    signs = f"SELECT id FROM shapes WHERE level < {Level.DEBUG:d}"
    return dict(db.execute(f"SELECT source, max(last_seen) FROM counts WHERE shape_id NOT IN ({signs}) GROUP BY 1"))


def faults(db: Store) -> dict[str, str]:
    """Why each origin cannot be read, by the daemon's last report."""
    return dict(db.execute("SELECT origin, fault FROM health WHERE fault NOT NULL ORDER BY origin"))
