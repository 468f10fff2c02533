"""Making the index of patterns, or bringing an older one up to date."""

import contextlib
import hashlib
import json
import sqlite3
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from slsm_memory.config.settings import load_settings
from slsm_memory.files import replace_file
from slsm_memory.lookup.bridging import Bridger
from slsm_memory.lookup.hits import matches
from slsm_memory.lookup.index import Entry, Facts, Index, read_facts
from slsm_memory.lookup.literals import Literals, required_literals
from slsm_memory.lookup.profiles import profile_of, rarities
from slsm_memory.lookup.sieve import anchor_of
from slsm_memory.lookup.sources import Sources
from slsm_memory.playbook.file import read_playbook
from slsm_memory.playbook.patterns import Pattern
from slsm_memory.starters import load_starters
from slsm_reflect.commands.causes import causes_in
from slsm_reflect.problems.masks import mask
from slsm_reflect.rules import Rules

_KEPT_INDEXES = 8  # there is one for each team playbook in use
_TABLES_BY_ENTRY = ("bodies", "anchors", "postings", "bridges", "shapes")


def rebuild(sources: Sources, saved: sqlite3.Connection | None) -> sqlite3.Connection:
    """An up-to-date index in memory. Processes that do this at once each save a whole and correct file."""
    basis, digest = sources.basis(), sources.digest()
    rules = load_settings(sources.home).rules
    contents = [read_playbook(path, origin) for origin, path in sources.playbooks.items()]
    starters = contents[0].starters
    patterns = [pattern for playbook in contents for pattern in playbook.patterns]
    facts = Facts(
        basis,
        digest,
        f"{_hash((rules, [(pattern.id, pattern.pattern, pattern.symptoms) for pattern in patterns])):x}",
        rules,
        faults=[fault for playbook in contents for fault in playbook.faults],
        starter_votes={name: (state.helpful, state.harmful) for name, state in starters.items()},
        switched_off=[name for name, state in starters.items() if not state.enabled],
    )
    db = _copy_of(saved, basis) or _of_starters()
    db.execute("DELETE FROM facts")
    db.execute("INSERT INTO facts VALUES (?)", [_json(facts)])
    _update(db, Index(sources, db), patterns)
    db.commit()
    if (sources.basis(), sources.digest()) == (basis, digest):  # or it would be filed under what it was not made from
        with contextlib.suppress(OSError):  # a read-only or full disk costs only time
            _save(sources, db)
    return db


def _copy_of(saved: sqlite3.Connection | None, basis: str) -> sqlite3.Connection | None:
    if saved is None:
        return None
    db = sqlite3.connect(":memory:")
    with contextlib.closing(saved), contextlib.suppress(sqlite3.DatabaseError, TypeError, ValueError):
        saved.backup(db)
        if read_facts(db).basis == basis and db.execute("PRAGMA quick_check").fetchone() == ("ok",):
            return db
    db.close()
    return None


def _of_starters() -> sqlite3.Connection:
    db = sqlite3.connect(":memory:")
    db.executescript(Path(__file__).with_name("index.sql").read_text())
    profiles = []
    for position, (pattern, keywords, near_misses, general) in enumerate(load_starters()):
        literals = required_literals(pattern.pattern)
        profiles.append(profile_of(pattern, pattern.symptoms, literals, keywords, near_misses))
        _insert(db, Entry(_hash(pattern), general, position, pattern, profiles[-1]), literals)
    db.executemany("INSERT INTO rarities VALUES (?, ?)", rarities(profiles).items())
    return db


def _update(db: sqlite3.Connection, index: Index, patterns: Sequence[Pattern]) -> None:
    seen: Counter[Pattern] = Counter()
    wanted = {}
    for position, pattern in enumerate(patterns):
        wanted[_hash((pattern, seen[pattern]))] = position
        seen[pattern] += 1
    held = {key for (key,) in db.execute("SELECT key FROM entries WHERE NOT starter")}
    gone = [_json(held - wanted.keys())]
    db.execute("DELETE FROM entries WHERE key IN (SELECT value FROM json_each(?))", gone)
    for table in _TABLES_BY_ENTRY:
        db.execute(f"DELETE FROM {table} WHERE entry IN (SELECT value FROM json_each(?))", gone)
    db.executemany("UPDATE entries SET position = ? WHERE key = ?", [(at, key) for key, at in wanted.items()])
    bridger = Bridger(index)
    for key, position in wanted.items():
        if key not in held:
            _add_own(db, bridger, key, position, patterns[position], index.facts.rules)


def _add_own(db: sqlite3.Connection, bridger: Bridger, key: int, position: int, pattern: Pattern, rules: Rules) -> None:
    literals = required_literals(pattern.pattern)
    causes = [failure.message for symptom in pattern.symptoms for failure in causes_in(symptom, rules)[:1]]
    entry = Entry(key, False, position, pattern, profile_of(pattern, causes, literals))
    _insert(db, entry, literals)
    # Where the regex matches a symptom, it has the last word on that symptom's variants.
    shapes = [(mask(cause, rules), key) for cause in causes if not matches(pattern, cause)]
    db.executemany("INSERT OR IGNORE INTO shapes VALUES (?, ?)", shapes)
    bridges = [(bridge.starter, key, _json(bridge.needs)) for bridge in bridger.bridges(entry, literals)]
    db.executemany("INSERT INTO bridges VALUES (?, ?, ?)", bridges)


def _insert(db: sqlite3.Connection, entry: Entry, literals: list[Literals]) -> None:
    key, general, position, pattern, profile = entry
    db.execute("INSERT INTO entries VALUES (?, ?, ?, ?, ?)", (key, pattern.id, entry.is_starter, general, position))
    db.execute("INSERT INTO bodies VALUES (?, ?, ?)", (key, _json(pattern), _json(profile)))
    db.executemany(
        "INSERT OR IGNORE INTO anchors VALUES (?, ?, ?)",
        [(anchor_of(parts), key, "\n".join(parts)) for parts in literals],
    )
    db.executemany(
        "INSERT INTO postings VALUES (?, ?, ?, ?)",
        [(entry.is_starter, term, key, weight) for term, weight in profile.vocabulary.items()],
    )


def _save(sources: Sources, db: sqlite3.Connection) -> None:
    sources.home.create()
    replace_file(sources.index_file, db.serialize())
    newest_first = sorted(sources.home.cache.glob("index-*.db"), key=lambda path: -path.stat().st_mtime)
    for path in newest_first[_KEPT_INDEXES:]:
        path.unlink(missing_ok=True)


def _hash(value: object) -> int:
    return int.from_bytes(hashlib.blake2b(_json(value).encode(), digest_size=6).digest())


def _json(value: object) -> str:
    return json.dumps(value, default=sorted, separators=(",", ":"))
