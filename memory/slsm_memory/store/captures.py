"""The fixes that were captured in agents' sessions, and the sessions that each of them rescued."""

import json
import os
from pathlib import Path

from slsm_memory.patterns import Fix, Pattern, checksum
from slsm_memory.store.database import Store
from slsm_reflect.tuples import NamedTuple

ID_PREFIX = "fix-"
MAX_PER_REPO = 200  # those that have gone longest without a rescue make room


class StoredCapture(NamedTuple):
    pattern: Pattern  # unconfirmed
    text: str
    sessions: dict[str, float]  # when each was rescued
    is_decided: bool


def record_rescue(db: Store, repo: Path, pattern: Pattern, text: str, session: str, time: float, source: str) -> bool:
    """Inside the caller's transaction. A fix is new only if its steps or its cause are. Returns whether it waits."""
    fixes = json.dumps([{"step": fix.step, "command": fix.command} for fix in pattern.fixes])
    identity = os.fsencode(repo), pattern.pattern, pattern.place, fixes
    row = db.execute("SELECT id FROM captures WHERE (repo, pattern, place, fixes) = (?, ?, ?, ?)", identity).fetchone()
    insert = """INSERT INTO captures (repo, pattern, place, fixes, title, category, cause, text)
                VALUES (?, ?, ?, ?, ?, ?, ?, ?)"""
    rest = pattern.title, pattern.category, pattern.symptoms[0], text
    number = row[0] if row else db.execute(insert, (*identity, *rest)).lastrowid
    db.execute("INSERT OR IGNORE INTO rescues VALUES (?, ?, ?, ?)", (number, session, time, source))
    oldest = db.execute(
        """SELECT id FROM captures JOIN rescues ON capture_id = id WHERE repo = ?
           GROUP BY id ORDER BY max(time) DESC, id DESC LIMIT -1 OFFSET ?""",
        (identity[0], MAX_PER_REPO),
    ).fetchall()
    db.executemany("DELETE FROM rescues WHERE capture_id = ?", oldest)
    db.executemany("DELETE FROM captures WHERE id = ?", oldest)
    decided = db.execute("SELECT 1 FROM decisions WHERE subject = ? AND NOT undone", (f"{ID_PREFIX}{number}",))
    return not decided.fetchone()


def captured_in(db: Store, repo: Path) -> list[StoredCapture]:
    rows = db.execute(
        """SELECT :prefix || id, title, pattern, category, place, cause, text, fixes, json_group_object(session, time),
                  EXISTS (SELECT 1 FROM decisions WHERE subject = :prefix || captures.id AND NOT undone)
           FROM captures JOIN rescues ON capture_id = id WHERE repo = :repo GROUP BY id""",
        {"prefix": ID_PREFIX, "repo": os.fsencode(repo)},
    )
    return [
        StoredCapture(
            Pattern(
                id=id_,
                title=title,
                pattern=regex,
                drafted=checksum(regex),
                category=category,
                place=place,
                symptoms=(cause,),
                fixes=tuple(Fix(**fix) for fix in json.loads(fixes)),
                added_by="agent",
                confirmed=False,
            ),
            text,
            json.loads(sessions),
            bool(is_decided),
        )
        for id_, title, regex, category, place, cause, text, fixes, sessions, is_decided in rows
    ]
