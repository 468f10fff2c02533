"""Turning an incident type that recurs into a proposal, with the causes and fixes that people wrote down."""

import hashlib
import sqlite3
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from slsm_memory.config.settings import load_settings
from slsm_memory.home import Home
from slsm_memory.incidents.log import IncidentLog
from slsm_memory.incidents.records import Incident, type_name
from slsm_memory.lookup.coverage import Coverage
from slsm_memory.store.database import transaction
from slsm_memory.store.learner import Learner
from slsm_memory.store.promotion import promote
from slsm_reflect.events import Event, Level


class _Entry(NamedTuple):
    """An incident and its two marks, so that rewording a line adds its new cause or fix but not an occurrence."""

    incident: Incident
    occurrence: bytes
    wording: bytes


def propose_recurring(db: sqlite3.Connection, home: Home, repo: Path | None, now: float) -> None:
    """Count each incident of a recurring type once, in whichever clone it is met. With no news, it only reads."""
    log = IncidentLog.of(home, repo or Path())
    incidents = log.unredacted().incidents
    if not incidents:
        return
    min_count = load_settings(home).min_count
    due = [
        entries
        for entries in _by_type(incidents)
        if (len(entries) >= min_count or any(_marked(db, entry.occurrence) for entry in entries))
        and not all(_marked(db, entry.wording) for entry in entries)
    ]
    if not due:
        return
    with Coverage.open(home, repo) as coverage, transaction(db):
        learner = Learner(db, log.rules, coverage)
        shape_ids = [shape_id for entries in due for shape_id in _learn(db, learner, log, entries, now)]
        promote(db, shape_ids, min_count=min_count, now=now)


def _by_type(newest_first: Sequence[Incident]) -> Iterator[list[_Entry]]:
    types: dict[str, list[_Entry]] = defaultdict(list)
    simultaneous: Counter[tuple[str, float]] = Counter()
    for incident in reversed(newest_first):
        name = type_name(incident.type)
        simultaneous[name, incident.time] += 1
        occurrence = _digest(name, incident.time, simultaneous[name, incident.time])
        types[name].append(_Entry(incident, occurrence, _digest(*incident.identity)))
    yield from types.values()


def _learn(db: sqlite3.Connection, learner: Learner, log: IncidentLog, entries: list[_Entry], now: float) -> list[int]:
    events, reworded = [], []
    for entry in entries:
        if _mark(db, entry.wording):
            incident = entry.incident.redacted(log.rules)
            reworded.append(incident)
            if _mark(db, entry.occurrence):
                events.append(
                    Event(incident.line, incident.line, min(incident.time, now), Level.ERROR, incident.symptom)
                )
    title = type_name(entries[0].incident.type)
    shape_ids = learner.learn_named(title, str(log.path), events)
    for incident in reworded:
        learner.add_draft(incident.symptom, "cause", incident.cause.strip(), "", title)
        learner.add_draft(incident.symptom, "fix", incident.fix.strip(), "", title)
    return shape_ids


def _marked(db: sqlite3.Connection, digest: bytes) -> bool:
    return db.execute("SELECT 1 FROM incident_marks WHERE digest = ?", (digest,)).fetchone() is not None


def _mark(db: sqlite3.Connection, digest: bytes) -> bool:
    """Whether the mark is new."""
    return db.execute("INSERT OR IGNORE INTO incident_marks VALUES (?)", (digest,)).rowcount == 1


def _digest(*values: object) -> bytes:
    return hashlib.blake2b(ascii(values).encode(), digest_size=12).digest()
