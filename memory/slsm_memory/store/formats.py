"""The formats of the state database, and the steps from each to the next."""

import sqlite3
from contextlib import closing
from pathlib import Path

VERSION = 4  # schema/vN holds the statements that lead from version N-1 to N

_SCHEMA = Path(__file__).with_name("schema")


def version_of(db: sqlite3.Connection) -> int:
    """0 for an empty database."""
    return int(db.execute("PRAGMA user_version").fetchone()[0])


def upgrade(db: sqlite3.Connection, to: int = VERSION) -> None:
    steps = [_SCHEMA / f"v{version}" for version in range(version_of(db) + 1, to + 1)]
    script = "".join(path.read_text() for step in steps for path in sorted(step.glob("*.sql")))
    db.executescript(f"BEGIN IMMEDIATE; {script} PRAGMA user_version = {to}; COMMIT;")


def columns_of(db: sqlite3.Connection) -> list[tuple[str, str, str]]:
    """The table, name and type of each. It serves for a database of any format."""
    return db.execute(
        """SELECT tables.name, columns.name, columns.type
           FROM sqlite_master AS tables, pragma_table_info(tables.name) AS columns
           WHERE tables.type = 'table' AND tables.name NOT GLOB 'sqlite_*'"""
    ).fetchall()


def flaw_in(db: sqlite3.Connection) -> str | None:
    """What is wrong with it, in words that follow its name."""
    if db.execute("PRAGMA integrity_check(1)").fetchone()[0] != "ok":
        return "is damaged"
    if version_of(db) > VERSION:
        return None
    with closing(sqlite3.connect(":memory:")) as whole:
        upgrade(whole, version_of(db))
        lacking = set(columns_of(whole)) - set(columns_of(db))
    return "lacks {}.{}".format(*min(lacking)) if lacking else None
