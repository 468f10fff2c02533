"""Moving patterns between playbooks, with their votes and with the keys that slsm does not know."""

from collections import defaultdict
from typing import Any

from slsm_memory.errors import SlsmError
from slsm_memory.patterns import Pattern
from slsm_memory.playbook.admission import masked, masked_remark
from slsm_memory.playbook.changes import Changes
from slsm_memory.playbook.entries import Entry, mapping, read_entry, require_readable, revised_entry
from slsm_memory.playbook.file import encoding_faults, examine, sections
from slsm_memory.playbook.hiding import redacted, redacted_entry
from slsm_memory.playbook.ids import written_id
from slsm_memory.playbook.regexes import check_pattern
from slsm_memory.playbook.votes import KINDS, joined_votes
from slsm_memory.playbook.writer import Playbook
from slsm_memory.yaml_text import Document, read_document
from slsm_reflect.tuples import NamedTuple


class Imported(NamedTuple):
    added: list[tuple[str, Pattern]]  # each after the id that it came with
    merged: list[Pattern]  # were there already, and gained something
    unchanged: list[Pattern]
    faults: list[str]


class _Arrival(NamedTuple):
    entry: Entry  # without secrets
    pattern: Pattern
    as_written: Pattern


def exported(playbook: Playbook, category: str | None) -> dict[str, Any]:
    """A playbook's data without its secrets: all of it, or only the patterns of one category."""
    changes = Changes(read_document(playbook.path), playbook.origin, {})
    entries = [changes.entries[index] for index, pattern in changes.patterns().items() if pattern.is_in(category)]
    starters = {"starters": redacted(changes.starters, playbook.rules)} if changes.starters and not category else {}
    return {"patterns": [redacted_entry(entry, playbook.rules) for entry in entries]} | starters


def import_document(playbook: Playbook, document: Document) -> Imported:
    """Merge another playbook into this one, in one write. Importing it again changes nothing."""
    result = Imported([], [], [], encoding_faults(document))
    arrivals = _arrivals(document, playbook, result.faults)
    if not arrivals and not sections(document)[1] and (result.faults or "patterns" not in (document.data or {})):
        raise SlsmError(result.faults[0] if result.faults else f"{document.name} has no `patterns:` to import.")
    with playbook.changing(f"import {document.name}") as changes:
        _add(changes, _merge_known(changes, arrivals, result), result)
        if playbook.origin == "personal":
            changes.starters = redacted(sections(document)[1], playbook.rules) | changes.starters
    return result


def _arrivals(document: Document, playbook: Playbook, faults: list[str]) -> list[_Arrival]:
    arrivals = []
    for index, entry in enumerate(sections(document)[0]):
        if entry is None:
            continue
        pattern, problems = examine(entry, "", "personal")
        if pattern:
            safe = redacted_entry(entry, playbook.rules)
            safe = _masked_entry(safe) if playbook.origin == "repo" else safe
            arrival = _Arrival(safe, read_entry(safe, "", "personal")[0], pattern)
            try:
                check_pattern(arrival.pattern.pattern)
                arrivals.append(arrival)
            except SlsmError as error:
                problems["pattern"] = f"skipped, as with its secrets and names hidden {error}"
        problems.pop("id", None)  # it gets a good one here
        for field, problem in problems.items():
            faults.append(str(document.error(problem, "patterns", index, field)))
    return arrivals


def _masked_entry(entry: Entry) -> Entry:
    entry = {key: value for key, value in entry.items() if key != "projects"}
    pattern = read_entry(entry, "", "repo")[0]
    entry = revised_entry(entry, pattern, masked(pattern))
    if not isinstance(reasons := mapping(entry.get("feedback")).get("reasons"), list):
        return entry
    return entry | {"feedback": entry["feedback"] | {"reasons": [_masked_reason(each, pattern) for each in reasons]}}


def _masked_reason(item: Any, pattern: Pattern) -> Any:
    return item | {"reason": masked_remark(str(item["reason"]), pattern)} if "reason" in mapping(item) else item


def _merge_known(changes: Changes, arrivals: list[_Arrival], result: Imported) -> list[_Arrival]:
    """A pattern with the same regex, title, place and projects is the same pattern. Returns the others."""
    own = changes.patterns()
    places = defaultdict(list)
    for index, pattern in own.items():
        places[pattern.pattern, pattern.title, pattern.place, pattern.projects].append(index)
    strangers = []
    for arrival in arrivals:
        forms = (arrival.as_written, arrival.pattern)
        twins = [index for form in forms for index in places[form.pattern, form.title, form.place, form.projects]]
        if not twins:
            strangers.append(arrival)
            continue
        whole = [at for at in twins if any(_with_lists_of(form, own[at]) == own[at] for form in forms)]
        index = (whole or twins)[0]
        old, entry = own[index], changes.entries[index]
        new = old if whole else _with_lists_of(arrival.pattern, old)
        changes.entries[index] = _with_votes_of(arrival.entry, revised_entry(entry, old, new), old.id)
        own[index] = read_entry(changes.entries[index], old.id, old.origin)[0]
        (result.unchanged if changes.entries[index] == entry else result.merged).append(own[index])
    return strangers


def _with_lists_of(other: Pattern, own: Pattern) -> Pattern:
    lists: dict[str, Any] = {
        name: (*getattr(own, name), *(item for item in getattr(other, name) if item not in getattr(own, name)))
        for name in ("symptoms", "varies", "root_causes", "fixes")
    }
    return own._replace(**lists)


def _with_votes_of(other: Entry, own: Entry, pattern_id: str) -> Entry:
    before = joined_votes(None, own, {})
    gained = {key: value for key, value in joined_votes(None, own, other).items() if value != before[key]}
    if not gained:
        return own
    require_readable(own, pattern_id, ["feedback"])
    return own | {"feedback": dict.fromkeys(KINDS, 0) | mapping(own.get("feedback")) | gained}


def _add(changes: Changes, arrivals: list[_Arrival], result: Imported) -> None:
    # All claim their own ids first, so that one clash does not renumber those after it.
    claimed = [changes.id_source.claim(arrival.entry) for arrival in arrivals]
    for (entry, pattern, _), name in zip(arrivals, claimed, strict=True):
        name = name or changes.id_source.take(entry)
        changes.insert({"id": name} | entry | {"id": name})
        result.added.append((written_id(entry), pattern._replace(id=name, origin=changes.origin)))
