"""Taking what has become a secret out of the store, its copies and the hook's session files."""

import json
import re
import sqlite3
from contextlib import closing, suppress
from functools import cached_property, partial
from typing import Any

from slsm_memory.errors import notify
from slsm_memory.files import locked
from slsm_memory.home import Home
from slsm_memory.playbook.hiding import renewed
from slsm_memory.playbook.history import scrub_copies, secret_rules_version
from slsm_memory.playbook.regexes import literal_text, without
from slsm_memory.store import backups, sessions, texts
from slsm_memory.store.database import Store, connect
from slsm_memory.store.decisions import named_trail
from slsm_memory.store.texts import Column
from slsm_reflect.compiling import linear
from slsm_reflect.redaction import REDACTED, redact, secrets_in
from slsm_reflect.rules import Rules

_MAX_FOLLOWED = 1000
_FOLLOWED_LENGTHS = range(6, 100)
_TRAIL, _SAMPLE = Column("decisions", "trail"), Column("samples", "text")
_PURGE_PATIENCE_SECONDS = 5.0


def is_scrubbed(db: Store, rules: Rules) -> bool:
    """A process that held other rules has marked the analysis as mixed, if it has stored anything."""
    return db.setting("scrubbed") == secret_rules_version(rules) and db.setting("analysis") != "mixed"


class Scrubber:
    """It reads first, which takes long and needs no lock, and remembers what it found for when it writes."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._redacted: dict[int, str | None] = {}  # by the hash of a text; None if it has no secret
        self._secrets: dict[str, None] = {}

    def read(self, db: Store) -> None:
        for column in _columns(db):
            for (text,) in db.execute(f'SELECT "{column.name}" FROM "{column.table}" WHERE {column.has_text}'):
                for each, _ in texts.texts_in(texts.structure_of(column, text)):
                    self.sample(each)

    def sample(self, text: str) -> str:
        """Just as a new event's text is redacted, or the two would have different shapes."""
        if (key := hash(text)) not in self._redacted:
            storable = text.encode(errors="replace").decode()
            is_safe = (safe := redact(storable, self._rules)) == storable
            self._redacted[key] = None if is_safe else safe
            if not is_safe and len(self._secrets) < _MAX_FOLLOWED:
                self._secrets |= {value: None for _, value in secrets_in(storable, self._rules)}
        return self._redacted[key] or text

    def scrub(self, db: Store) -> None:
        """Inside the transaction that then derives the shapes again."""
        self._update(db, _columns(db))
        db.execute("UPDATE clusters SET template = '', signals = '', place = '' WHERE status = 'merged'")
        db.set("scrubbed", secret_rules_version(self._rules))
        if self._redacted or not db.is_new:
            note_residue(db)

    def scrub_files(self, home: Home) -> None:
        scrub_copies(home, self._rules)
        sessions.change_all(home.sessions, lambda memory: texts.changed(memory, self._text, ""))
        with locked(home.state_lock):
            earlier = backups.earlier_formats(home)
            backups.discard_copies(home, but=[backups.latest_copy(home), *earlier])
            for path in earlier:
                try:
                    with closing(connect(path)) as copy:
                        self._update(copy, texts.text_columns(copy))
                        copy.execute("VACUUM")
                except sqlite3.Error:
                    path.unlink()

    def _update(self, db: Store, columns: list[Column]) -> None:
        for column in columns:
            db.create_function("scrubbed", 1, partial(self._value, column))
            table, name = f'"{column.table}"', f'"{column.name}"'
            differs = f"iif({column.has_text}, scrubbed({name}) != {name}, 0)"
            db.execute(f"UPDATE OR REPLACE {table} SET {name} = scrubbed({name}) WHERE {differs}")

    def _value(self, column: Column, text: str) -> str:
        if column.table == _SAMPLE.table:
            return self.sample(text)
        old: Any = named_trail(text) if column == _TRAIL else texts.structure_of(column, text)
        new = texts.changed(old, self._text, column.name)
        if column == _TRAIL:  # so that `undo` still knows the pattern
            new |= {key: renewed(old[key], new[key]) for key in ("before", "after") if old[key]}
        return text if new == old else new if isinstance(new, str) else json.dumps(new)

    def _text(self, text: str, key: str) -> str:
        """A title or a regex may have a secret without the words that gave it away."""
        if key == "pattern":
            spelled = literal_text(text.encode(errors="replace").decode())
            found = [value for _, value in secrets_in(spelled, self._rules)]
            return without(text, found + (self._followed.findall(spelled) if self._followed else []))
        safe = self.sample(text)
        is_followed = self._followed and self._followed.search(storable := safe.encode(errors="replace").decode())
        return self._followed.sub(REDACTED, storable) if self._followed and is_followed else safe

    @cached_property
    def _followed(self) -> re.Pattern[str] | None:
        """The secrets that were read, but for those that could be words."""
        values = [value for value in self._secrets if len(value) in _FOLLOWED_LENGTHS and not value.isalpha()]
        return linear("(?i)" + "|".join(map(re.escape, sorted(values, key=len, reverse=True)))) if values else None


def note_residue(db: Store) -> None:
    """In the transaction that deletes text for good, so that it is purged even after a crash."""
    db.set("residue", "in the file")


def purge(db: Store) -> bool:
    """Deleted text lingers in free pages, in the log of writes and in the copy. Returns whether none is left."""
    if not db.home or not (residue := db.setting("residue")):
        return True
    is_fresh = residue == "in the file"
    try:
        with closing(connect(db.home.state, _PURGE_PATIENCE_SECONDS * is_fresh)) as own:
            if is_fresh:
                _renew_copy(db.home)
                own.execute("VACUUM")
                own.set("residue", "in the log of writes")
            if own.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]:
                return False
            own.execute("DELETE FROM meta WHERE key = 'residue' AND value != 'in the file'")
    except sqlite3.Error as error:
        if backups.is_damage(error):
            raise
        if is_fresh:
            notify(f"{db.home.state} still holds deleted text: {error}. The next command tries again.")
        return False
    return True


def _renew_copy(home: Home) -> None:
    if backups.latest_copy(home).exists() and not backups.keep_copy(home):
        with suppress(OSError):
            backups.latest_copy(home).unlink()


def _columns(db: Store) -> list[Column]:
    """Shapes, and the wording of clusters, are derived from the samples."""
    return [
        column
        for column in texts.text_columns(db)
        if column.table != "shapes" and (column.table != "clusters" or column.name == "title")
    ]
