"""The last failure of a command in each folder, which `slsm learn` makes a pattern from."""

import json
import os
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from slsm_memory.errors import SlsmError
from slsm_memory.home import Home
from slsm_memory.store.database import open_state, transaction
from slsm_memory.store.deliveries import Occasion, record_shown
from slsm_reflect.limits import MAX_SAMPLE_CHARS
from slsm_reflect.tuples import NamedTuple

KEEP_DAYS = 7
MAX_FOLDERS = 200
_PATIENCE_SECONDS = 0.25  # a busy or broken database must not hold up the command


class KeptCause(NamedTuple):
    """Its texts are redacted. The command line is not kept, since no rule finds every secret in one."""

    message: str
    text: str  # with its trace


def record_failure(
    home: Home, folder: Path, causes: Sequence[KeptCause], now: float, shown: Sequence[tuple[Occasion, str]] = ()
) -> None:
    """The cause and then its rivals. A failure with none still takes the place of the one before.

    The patterns that were `shown` for it are recorded too, since opening and closing the database is most of the work.
    """
    if not (causes or shown or home.state.exists()):
        return
    kept = [(message, _shortened(text)) for message, text in causes]
    try:
        with open_state(home, _PATIENCE_SECONDS) as db, transaction(db):
            db.execute("DELETE FROM last_failures WHERE folder = ?", (_key(folder),))
            for cause in kept[:1]:
                row = _key(folder), *cause, now, json.dumps(kept[1:])
                db.execute("INSERT INTO last_failures VALUES (?, ?, ?, ?, ?)", row)
            db.execute(
                """DELETE FROM last_failures
                   WHERE time < ? OR folder NOT IN (SELECT folder FROM last_failures ORDER BY time DESC LIMIT ?)""",
                (now - KEEP_DAYS * 86400, MAX_FOLDERS),
            )
            for occasion, pattern_id in shown:
                record_shown(db, occasion, pattern_id, now)
    except (SlsmError, OSError):
        with suppress(OSError):
            _missed(home).write_text(repr(now))


def last_failure(home: Home, folder: Path, now: float) -> list[KeptCause]:
    """Empty if the last one here had no cause, is too old, or could not be kept."""
    since = now - KEEP_DAYS * 86400
    with suppress(OSError, ValueError):
        since = max(since, float(_missed(home).read_text()))
    with open_state(home) as db:
        query = "SELECT message, text, rivals FROM last_failures WHERE folder = ? AND time > ?"
        row = db.execute(query, (_key(folder), since)).fetchone()
    return [KeptCause(*each) for each in (row[:2], *json.loads(row[2]))] if row else []


def _missed(home: Home) -> Path:
    """Holds when a failure last found the database busy, so that an older one is not taken for it."""
    return home.cache / "missed-failure"


def _shortened(text: str) -> str:
    """The frame that matters is at one end, and which depends on the language."""
    half = MAX_SAMPLE_CHARS // 2
    return text if len(text) <= MAX_SAMPLE_CHARS else f"{text[:half]}\n{text[-half:]}"


def _key(folder: Path) -> bytes:
    return os.fsencode(folder.resolve())
