"""Turning an incident type that recurs into a proposal, with the causes and fixes that people wrote down.

Anyone who can commit to a repository can write its incidents, so the proposal is seen only inside that repository.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import closing
from pathlib import Path

from slsm_memory.config.settings import load_settings
from slsm_memory.drafts.proposals import resolve_id
from slsm_memory.home import Home
from slsm_memory.incidents.log import IncidentLog
from slsm_memory.incidents.records import Incident, type_name
from slsm_memory.repo import is_trusted, main_checkout
from slsm_memory.store.clusters import Threshold, promote, repos_of
from slsm_memory.store.counts import shapes_from
from slsm_memory.store.coverage import CombinedCoverage
from slsm_memory.store.database import Store, transaction
from slsm_memory.store.learner import Learner, Naming, is_marked
from slsm_reflect.digests import digest
from slsm_reflect.events import Event, Level
from slsm_reflect.tuples import NamedTuple


class _Entry(NamedTuple):
    """An incident and its two marks, so that rewording a line adds its new cause or fix but not an occurrence."""

    incident: Incident
    occurrence: bytes
    wording: bytes


def propose_recurring(db: Store, home: Home, repo: Path | None, now: float) -> bool:
    """Count each incident of a recurring type once, and say whether any was new. If none is, it only reads."""
    log = IncidentLog.of(home, repo or Path())
    incidents = log.unredacted().incidents
    if not incidents:
        return False
    min_count, origin = load_settings(home).min_count, str(main_checkout(log.root))
    # Format 1 made marks that name no repository. They count only for the log that they were made from.
    prefix = _digest(origin)
    prefixes = (prefix, b"") if shapes_from(db, [str(log.path)]) else (prefix,)

    def is_known(mark: bytes) -> bool:
        return any(is_marked(db, each + mark) for each in prefixes)

    due = [
        entries
        for entries in _by_type(incidents)
        if (len(entries) >= min_count or any(is_known(entry.occurrence) for entry in entries))
        and not all(is_known(entry.wording) for entry in entries)
    ]
    if not due:
        return False
    with closing(CombinedCoverage(home)) as coverage, transaction(db):
        learner = Learner(db, log.rules, coverage)
        for entries in due:
            reworded = [entry for entry in entries if not is_known(entry.wording)]
            new = [entry for entry in reworded if not is_known(entry.occurrence)]
            learner.mark(prefix + mark for entry in reworded for mark in (entry.wording, entry.occurrence))
            naming = Naming(type_name(entries[0].incident.type), origin)
            promote(db, _learn(learner, log, naming, new, reworded, now), Threshold(min_count), now)
    return True


def untrusted_origin(db: Store, home: Home, proposal_id: str) -> str | None:
    """The repository whose incidents are in this proposal, if it is not trusted."""
    return next((repo for repo in repos_of(db, resolve_id(db, proposal_id)) if not is_trusted(home, Path(repo))), None)


def _by_type(newest_first: Sequence[Incident]) -> Iterator[list[_Entry]]:
    types: dict[str, list[_Entry]] = defaultdict(list)
    simultaneous: Counter[tuple[str, float]] = Counter()
    for incident in reversed(newest_first):
        name = type_name(incident.type)
        simultaneous[name, incident.time] += 1
        occurrence = _digest(name, incident.time, simultaneous[name, incident.time])
        types[name].append(_Entry(incident, occurrence, _digest(*incident.identity)))
    yield from types.values()


def _learn(
    learner: Learner, log: IncidentLog, naming: Naming, new: list[_Entry], reworded: list[_Entry], now: float
) -> list[int]:
    events = [
        Event(each.line, each.line, min(each.time, now), Level.ERROR, each.redacted(log.rules).symptom)
        for each, _, _ in new
    ]
    shape_ids = learner.learn(str(log.path), events, naming)
    for incident in (entry.incident.redacted(log.rules) for entry in reworded):
        learner.add_draft(incident.symptom, "cause", incident.cause.strip(), "", naming)
        learner.add_draft(incident.symptom, "fix", incident.fix.strip(), "", naming)
    return shape_ids


def _digest(*values: object) -> bytes:
    return digest(ascii(values).encode(), 12)
