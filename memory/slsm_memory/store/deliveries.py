"""Which fixes were shown after a failed command, and whether the command then succeeded.

A command can start to work for any reason, so none of this is a vote.
"""

import zlib
from collections.abc import Iterable
from typing import NamedTuple

from slsm_memory.store.database import Store, transaction

KEEP_DAYS = 365


class Outcomes(NamedTuple):
    shown: int
    succeeded: int


def was_shown(db: Store, session: str, pattern_id: str) -> bool:
    found = db.execute("SELECT 1 FROM deliveries WHERE session = ? AND pattern_id = ?", (session, pattern_id))
    return found.fetchone() is not None


def record_shown(db: Store, session: str, pattern_id: str, command: str, now: float) -> bool:
    """Return whether this is the first time in the session. Of several callers at once, one gets true."""
    with transaction(db):
        db.execute("DELETE FROM deliveries WHERE shown_at < ?", (now - KEEP_DAYS * 86400,))
        added = db.execute(
            "INSERT OR IGNORE INTO deliveries (session, pattern_id, command, shown_at) VALUES (?, ?, ?, ?)",
            (session, pattern_id, _checksum(command), now),
        )
        return added.rowcount == 1


def record_success(db: Store, session: str, commands: Iterable[str], now: float) -> None:
    """Credit the fixes that this session was shown for these commands. Usually there are none, and it only reads."""
    awaited = db.execute("SELECT command FROM deliveries WHERE session = ? AND succeeded_at IS NULL", (session,))
    for checksum in {row[0] for row in awaited}.intersection(map(_checksum, commands)):
        db.execute(
            "UPDATE deliveries SET succeeded_at = ? WHERE session = ? AND command = ? AND succeeded_at IS NULL",
            (now, session, checksum),
        )


def outcomes(db: Store, pattern_id: str) -> Outcomes:
    counts = db.execute("SELECT count(*), count(succeeded_at) FROM deliveries WHERE pattern_id = ?", (pattern_id,))
    return Outcomes(*counts.fetchone())


def _checksum(command: str) -> int:
    return zlib.crc32(command.encode(errors="replace"))
