"""Moving patterns between playbooks, with their votes and with the keys that slsm does not know."""

from collections import defaultdict
from typing import Any, NamedTuple

from slsm_memory.errors import SlsmError
from slsm_memory.patterns import Pattern
from slsm_memory.playbook.admission import redacted, redacted_entry
from slsm_memory.playbook.changes import Changes
from slsm_memory.playbook.entries import Entry, read_entry, revised_entry
from slsm_memory.playbook.file import encoding_faults, examine, sections
from slsm_memory.playbook.ids import written_id
from slsm_memory.playbook.regexes import check_pattern
from slsm_memory.playbook.writer import Playbook
from slsm_memory.yaml_text import Document, read_document
from slsm_reflect.rules import Rules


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
    """A playbook's data: all of it, or only the patterns of one category."""
    changes = Changes(read_document(playbook.path), playbook.origin, {})
    entries = [changes.entries[index] for index, pattern in changes.patterns().items() if pattern.is_in(category)]
    return {"patterns": entries} | ({"starters": changes.starters} if changes.starters and not category else {})


def import_document(playbook: Playbook, document: Document) -> Imported:
    """Merge another playbook into this one, in one write. Importing it again changes nothing."""
    result = Imported([], [], [], encoding_faults(document))
    arrivals = _arrivals(document, playbook.rules, result.faults)
    if not arrivals and not sections(document)[1] and (result.faults or "patterns" not in (document.data or {})):
        raise SlsmError(result.faults[0] if result.faults else f"{document.name} has no `patterns:` to import.")
    with playbook.changing(f"import {document.name}") as changes:
        _add(changes, _merge_known(changes, arrivals, result), result)
        if playbook.origin == "personal":
            changes.starters = redacted(sections(document)[1], playbook.rules) | changes.starters
    return result


def _arrivals(document: Document, rules: Rules, faults: list[str]) -> list[_Arrival]:
    arrivals = []
    for index, entry in enumerate(sections(document)[0]):
        if entry is None:
            continue
        pattern, problems = examine(entry, "", "personal")
        if pattern:
            safe = redacted_entry(entry, rules)
            arrival = _Arrival(safe, read_entry(safe, "", "personal")[0], pattern)
            try:
                check_pattern(arrival.pattern.pattern)
                arrivals.append(arrival)
            except SlsmError as error:
                problems["pattern"] = f"skipped, as without its secret {error}"
        problems.pop("id", None)  # it gets a good one here
        for field, problem in problems.items():
            faults.append(str(document.error(problem, "patterns", index, field)))
    return arrivals


def _merge_known(changes: Changes, arrivals: list[_Arrival], result: Imported) -> list[_Arrival]:
    """A pattern with the same regex, title and place is the same pattern. Returns the others."""
    own = changes.patterns()
    places = defaultdict(list)
    for index, pattern in own.items():
        places[pattern.pattern, pattern.title, pattern.place].append(index)
    strangers = []
    for arrival in arrivals:
        forms = (arrival.as_written, arrival.pattern)
        twins = [index for form in forms for index in places[form.pattern, form.title, form.place]]
        if same := next((own[at] for at in twins for form in forms if _merged(own[at], form) == own[at]), None):
            result.unchanged.append(same)
        elif twins:
            index = twins[0]
            old, own[index] = own[index], _merged(own[index], arrival.pattern)
            changes.entries[index] = revised_entry(changes.entries[index], old, own[index])
            result.merged.append(own[index])
        else:
            strangers.append(arrival)
    return strangers


def _merged(own: Pattern, other: Pattern) -> Pattern:
    """Votes are not added up, as both may have counted the same ones."""
    lists: dict[str, Any] = {
        name: (*getattr(own, name), *(item for item in getattr(other, name) if item not in getattr(own, name)))
        for name in ("symptoms", "root_causes", "fixes")
    }
    return own._replace(**lists, helpful=max(own.helpful, other.helpful), harmful=max(own.harmful, other.harmful))


def _add(changes: Changes, arrivals: list[_Arrival], result: Imported) -> None:
    # All claim their own ids first, so that one clash does not renumber those after it.
    claimed = [changes.id_source.claim(arrival.entry) for arrival in arrivals]
    for (entry, pattern, _), name in zip(arrivals, claimed, strict=True):
        name = name or changes.id_source.take(entry)
        changes.insert({"id": name} | entry | {"id": name})
        result.added.append((written_id(entry), pattern._replace(id=name, origin=changes.origin)))
