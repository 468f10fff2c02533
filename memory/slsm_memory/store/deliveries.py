"""Which fixes were shown after a failed command, and whether the command then succeeded.

A command can start to work for any reason, so none of this is a vote.
"""

import zlib
from collections.abc import Iterable

from slsm_memory.store.database import Store, transaction
from slsm_reflect.tuples import NamedTuple

KEEP_DAYS = 365


class Outcomes(NamedTuple):
    shown: int
    succeeded: int


class Occasion(NamedTuple):
    """Of showing a fix."""

    session: str
    command: str  # that failed


def record_shown(db: Store, occasion: Occasion, pattern_id: str, now: float) -> None:
    """A fix counts once in a session."""
    with transaction(db):
        db.execute("DELETE FROM deliveries WHERE shown_at < ?", (now - KEEP_DAYS * 86400,))
        db.execute(
            "INSERT OR IGNORE INTO deliveries (session, pattern_id, command, shown_at) VALUES (?, ?, ?, ?)",
            (occasion.session, pattern_id, _checksum(occasion.command), now),
        )


def record_success(db: Store, session: str, commands: Iterable[str], now: float) -> bool:
    """Credit the fixes that this session was shown for these commands. Returns whether others still await a success."""
    rows = db.execute("SELECT command FROM deliveries WHERE session = ? AND succeeded_at IS NULL", (session,))
    awaited = {command for (command,) in rows}
    for checksum in (met := awaited.intersection(map(_checksum, commands))):
        db.execute(
            "UPDATE deliveries SET succeeded_at = ? WHERE session = ? AND command = ? AND succeeded_at IS NULL",
            (now, session, checksum),
        )
    return awaited != met


def outcomes(db: Store, pattern_id: str) -> Outcomes:
    counts = db.execute("SELECT count(*), count(succeeded_at) FROM deliveries WHERE pattern_id = ?", (pattern_id,))
    return Outcomes(*counts.fetchone())


def _checksum(command: str) -> int:
    return zlib.crc32(command.encode(errors="replace"))
