"""Making the index of patterns, or bringing an older one up to date."""

import contextlib
import json
import sqlite3
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from slsm_memory.lookup.bridges import Bridger
from slsm_memory.lookup.hits import matches
from slsm_memory.lookup.index import Card, Facts, Index, Stamp, read_facts
from slsm_memory.lookup.likeness import profile_of, rarities
from slsm_memory.lookup.sieve import Literals, anchor_of, required_literals
from slsm_memory.patterns import Origin, Pattern, checksum
from slsm_memory.playbook.file import Choice, usable_playbook
from slsm_memory.starters import load_starters
from slsm_reflect.diagnosis.diagnose import Diagnosis
from slsm_reflect.digests import digest
from slsm_reflect.output.causes import causes_in
from slsm_reflect.rules import Rules

_TABLES_BY_CARD = ("bodies", "anchors", "postings", "bridges", "shapes")


def build_index(
    stamp: Stamp, playbooks: dict[Origin, Path], rules: Rules, saved: sqlite3.Connection | None
) -> sqlite3.Connection:
    """An up-to-date index in memory, with all that can be kept of the `saved` one."""
    db = _copy_of(saved, stamp.program)
    if db and (kept := read_facts(db)).stamp.playbooks == stamp.playbooks and kept.rules == rules:
        _write_facts(db, kept._replace(stamp=stamp))  # of the config, only the rules matter
    else:
        db = db or index_of_starters(stamp, rules)
        add_playbooks(db, stamp, playbooks, rules)
    db.commit()
    return db


def add_playbooks(
    db: sqlite3.Connection, stamp: Stamp, playbooks: dict[Origin, Path], rules: Rules, choice: Choice | None = None
) -> None:
    facts, patterns = _read(stamp, playbooks, rules, choice)
    _write_facts(db, facts)
    _update(db, Index(db), patterns)


def _read(
    stamp: Stamp, playbooks: dict[Origin, Path], rules: Rules, choice: Choice | None
) -> tuple[Facts, list[Pattern]]:
    read = {origin: usable_playbook(path, origin, rules, choice) for origin, path in playbooks.items()}
    starters = read["personal"][1].starters
    patterns = [pattern for _, contents in read.values() for pattern in contents.patterns]
    covered = [each._replace(helpful=0, harmful=0) for each in patterns]  # even a fix can narrow what a pattern covers
    facts = Facts(
        stamp,
        f"{_hash((stamp.program, rules, covered)):x}",
        rules,
        faults=[fault for _, contents in read.values() for fault in contents.faults],
        broken=[origin for origin, (document, contents) in read.items() if document.data is None and contents.faults],
        starter_votes={name: (state.helpful, state.harmful) for name, state in starters.items()},
        switched_off=[name for name, state in starters.items() if not state.enabled],
    )
    return facts, patterns


def _write_facts(db: sqlite3.Connection, facts: Facts) -> None:
    db.execute("DELETE FROM facts")
    db.execute("INSERT INTO facts VALUES (?)", [_json(facts)])


def _copy_of(saved: sqlite3.Connection | None, program: str) -> sqlite3.Connection | None:
    if saved is None:
        return None
    db = sqlite3.connect(":memory:")
    with contextlib.closing(saved), contextlib.suppress(sqlite3.DatabaseError, TypeError, ValueError):
        saved.backup(db)
        db.execute("PRAGMA secure_delete = ON")  # a pattern that goes may hold what is now a secret
        if read_facts(db).stamp.program == program and db.execute("PRAGMA quick_check").fetchone() == ("ok",):
            return db
    db.close()
    return None


def index_of_starters(stamp: Stamp, rules: Rules) -> sqlite3.Connection:
    db = sqlite3.connect(":memory:")
    db.executescript(Path(__file__).with_name("index.sql").read_text())
    _write_facts(db, Facts(stamp, "", rules, [], [], {}, []))
    profiles = []
    for position, (pattern, keywords, near_misses, general) in enumerate(load_starters()):
        literals = required_literals(pattern.pattern)
        profiles.append(profile_of(pattern, pattern.symptoms, literals, keywords, near_misses))
        _insert(db, Card(_hash(pattern), general, position, pattern, profiles[-1]), literals)
        db.executemany("INSERT INTO starter_symptoms VALUES (?, ?)", [(pattern.id, each) for each in pattern.symptoms])
    db.executemany("INSERT INTO rarities VALUES (?, ?)", rarities(profiles).items())
    return db


def _update(db: sqlite3.Connection, index: Index, patterns: Sequence[Pattern]) -> None:
    seen: Counter[Pattern] = Counter()
    wanted, rules = {}, _hash(index.facts.rules)
    for position, pattern in enumerate(patterns):
        wanted[_hash((pattern, seen[pattern], rules))] = position
        seen[pattern] += 1
    held = {key for (key,) in db.execute("SELECT key FROM cards WHERE NOT starter")}
    gone = [_json(held - wanted.keys())]
    db.execute("DELETE FROM cards WHERE key IN (SELECT value FROM json_each(?))", gone)
    for table in _TABLES_BY_CARD:
        db.execute(f"DELETE FROM {table} WHERE card IN (SELECT value FROM json_each(?))", gone)
    db.executemany("UPDATE cards SET position = ? WHERE key = ?", [(at, key) for key, at in wanted.items()])
    bridger = Bridger(index)
    for key, position in wanted.items():
        if key not in held:
            _add_own(db, bridger, key, position, patterns[position], index.facts.rules)


def _add_own(db: sqlite3.Connection, bridger: Bridger, key: int, position: int, pattern: Pattern, rules: Rules) -> None:
    literals = required_literals(pattern.pattern)
    causes = [cause.message for symptom in pattern.symptoms for cause in causes_in(symptom, rules)[:1]]
    card = Card(key, False, position, pattern, profile_of(pattern, causes, literals), causes)
    _insert(db, card, literals)
    # Where a person's regex matches a symptom, it has the last word on that symptom's variants.
    is_drafted = pattern.drafted == checksum(pattern.pattern)
    shapes = [
        (Diagnosis(cause, rules=rules).wording.template, key)
        for cause in causes
        if is_drafted or not matches(pattern, cause)
    ]
    db.executemany("INSERT OR IGNORE INTO shapes VALUES (?, ?)", shapes)
    bridges = [(bridge.starter, key, _json(bridge.needs)) for bridge in bridger.bridges(card, literals)]
    db.executemany("INSERT INTO bridges VALUES (?, ?, ?)", bridges)


def _insert(db: sqlite3.Connection, card: Card, literals: list[Literals]) -> None:
    key, general, position, pattern, profile, messages = card
    db.execute("INSERT INTO cards VALUES (?, ?, ?, ?, ?)", (key, pattern.id, card.is_starter, general, position))
    db.execute("INSERT INTO bodies VALUES (?, ?, ?, ?)", (key, _json(pattern), _json(profile), _json(messages)))
    db.executemany(
        "INSERT OR IGNORE INTO anchors VALUES (?, ?, ?)",
        [(anchor_of(parts), key, "\n".join(parts)) for parts in literals],
    )
    db.executemany(
        "INSERT INTO postings VALUES (?, ?, ?, ?)",
        [(card.is_starter, term, key, weight) for term, weight in profile.vocabulary.items()],
    )


def _hash(value: object) -> int:
    return int.from_bytes(digest(_json(value).encode(), 6))


def _json(value: object) -> str:
    return json.dumps(value, default=sorted, separators=(",", ":"))
