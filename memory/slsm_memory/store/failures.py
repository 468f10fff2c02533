"""The last failure of a command in each folder, which `slsm learn` makes a pattern from."""

import os
from pathlib import Path
from typing import NamedTuple

from slsm_memory.store.database import Store, transaction
from slsm_reflect.limits import MAX_SAMPLE_CHARS

KEEP_DAYS = 7
MAX_FOLDERS = 200


class LastFailure(NamedTuple):
    """Its texts are redacted. The command line is not kept, since no rule finds every secret in one."""

    message: str  # the cause
    text: str  # the cause with its trace
    time: float


def record_failure(db: Store, folder: Path, failure: LastFailure) -> None:
    message, text, now = failure
    if len(text) > MAX_SAMPLE_CHARS:  # the frame that matters is at one end, and which depends on the language
        text = f"{text[: MAX_SAMPLE_CHARS // 2]}\n{text[-MAX_SAMPLE_CHARS // 2 :]}"
    with transaction(db):
        db.execute("REPLACE INTO last_failures VALUES (?, ?, ?, ?)", (_key(folder), message, text, now))
        db.execute(
            """DELETE FROM last_failures
               WHERE time < ? OR folder NOT IN (SELECT folder FROM last_failures ORDER BY time DESC LIMIT ?)""",
            (now - KEEP_DAYS * 86400, MAX_FOLDERS),
        )


def last_failure(db: Store, folder: Path, now: float) -> LastFailure | None:
    row = db.execute(
        "SELECT message, text, time FROM last_failures WHERE folder = ? AND time >= ?",
        (_key(folder), now - KEEP_DAYS * 86400),
    ).fetchone()
    return LastFailure(*row) if row else None


def _key(folder: Path) -> bytes:
    return os.fsencode(folder.resolve())
