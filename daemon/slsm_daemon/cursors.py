"""The sources' cursors in the state database."""

import sqlite3
from collections.abc import Mapping, Sequence

from slsm_daemon.sources.base import Move
from slsm_reflect.events import Level

_LAST_CHARACTER = "\U0010ffff"


class StoredCursors:
    """The cursors of one band of levels, which is named by its lowest."""

    def __init__(self, db: sqlite3.Connection, level: Level) -> None:
        self._db, self._level = db, level

    def get(self, key: str) -> str | None:
        row = self._db.execute("SELECT value FROM cursors WHERE level = ? AND key = ?", (self._level, key)).fetchone()
        return row[0] if row else None

    def under(self, prefix: str) -> Mapping[str, str]:
        query = "SELECT key, value FROM cursors WHERE level = ? AND key BETWEEN ? AND ?"
        return dict(self._db.execute(query, (self._level, prefix, prefix + _LAST_CHARACTER)))

    def advance(self, moves: Sequence[Move]) -> bool:
        """Make all the moves, or none if another process has moved one of the cursors. Call it in a transaction."""
        if any(self.get(move.key) != move.before for move in moves):
            return False
        for key, _, after in moves:
            if after is None:
                self._db.execute("DELETE FROM cursors WHERE level = ? AND key = ?", (self._level, key))
            else:
                self._db.execute("INSERT OR REPLACE INTO cursors VALUES (?, ?, ?)", (self._level, key, after))
        return True
