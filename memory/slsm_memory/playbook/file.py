"""Reading a playbook. A broken file is an error for whoever would change it; a bad pattern is a fault."""

from collections.abc import Callable, Container, Iterator, Sequence
from difflib import get_close_matches
from functools import cache
from pathlib import Path

from slsm_memory.errors import SlsmError
from slsm_memory.patterns import Origin, Pattern
from slsm_memory.playbook.entries import FIELDS, Entry, is_off, mapping, read_entry, votes
from slsm_memory.playbook.hiding import redacted_entry
from slsm_memory.playbook.ids import full_id, working_ids, written_id
from slsm_memory.playbook.regexes import check_pattern
from slsm_memory.yaml_text import Document, parse_document, read_document
from slsm_reflect.hints import Any
from slsm_reflect.rules import NO_RULES, Rules
from slsm_reflect.tuples import NamedTuple

VERSION = 1  # of the format; a file need not state it
_DERIVED = ("drafted", "fingerprint")
# People's own keys, such as `service` and `started`, look like these and are no mistake.
_LIKE_OWN_KEYS = {"place", "services", "projects", "starter"}

Choice = Callable[[Sequence[Any]], Container[int]]  # given all the entries, the positions of those to read


class StarterState(NamedTuple):
    enabled: bool = True
    helpful: int = 0
    harmful: int = 0


class Contents(NamedTuple):
    patterns: list[Pattern]
    faults: list[str]
    starters: dict[str, StarterState]


def read_playbook(path: Path, origin: Origin, rules: Rules = NO_RULES) -> Contents:
    """A missing file is an empty playbook."""
    return contents_of(read_document(path), origin, rules)


def usable_playbook(
    path: Path, origin: Origin, rules: Rules = NO_RULES, choice: Choice | None = None
) -> tuple[Document, Contents]:
    """A broken file costs only its own patterns: it reads as an empty one with a fault."""
    try:
        document = read_document(path)
        return document, contents_of(document, origin, rules, choice)
    except SlsmError as error:
        return parse_document(b"", str(path)), Contents([], [f"{error} Until then, none of its patterns are used."], {})


def duplicates(document: Document, origin: Origin) -> tuple[list[str], list[str]]:
    """Faults for the patterns that are there twice, and warnings for those that only share their regex."""
    entries = sections(document)[0]
    first: dict[object, Pattern] = {}
    faults, warnings = list[str](), list[str]()
    for index, (entry, pattern_id) in enumerate(zip(entries, working_ids(entries, origin), strict=True)):
        pattern = read_entry(mapping(entry), pattern_id, origin)[0]
        scope = pattern.place, frozenset(pattern.services), frozenset(pattern.projects)
        twin = first.setdefault((pattern.pattern.casefold(), scope), pattern)
        if pattern.pattern and twin is not pattern:
            is_same = twin.title.casefold() == pattern.title.casefold()
            problem = f"{pattern_id} {'is a duplicate' if is_same else 'has the regex'} of {twin.id}."
            remedy = f"Move what it adds to {twin.id}, then run `slsm playbook remove {pattern_id}`."
            (faults if is_same else warnings).append(str(document.error(f"{problem} {remedy}", "patterns", index)))
    return faults, warnings


def contents_of(document: Document, origin: Origin, rules: Rules, choice: Choice | None = None) -> Contents:
    """The patterns come without their secrets, so that nothing can pass one on."""
    entries, starters = sections(document)
    states = {name: starter_state(entry) for name, entry in starters.items()}
    contents = Contents([], encoding_faults(document), states)
    chosen = choice(entries) if choice else range(len(entries))
    for index, (entry, pattern_id) in enumerate(zip(entries, working_ids(entries, origin), strict=True)):
        if entry is None or index not in chosen:
            continue
        safe = redacted_entry(entry, rules)
        pattern, problems = examine(safe, pattern_id, origin)
        problems = _secret_fields(entry, safe) | problems
        if pattern:
            contents.patterns.append(pattern)
        for field, problem in problems.items():
            contents.faults.append(str(document.error(f"{pattern_id}: {problem}", "patterns", index, field)))
    return contents


def encoding_faults(document: Document) -> list[str]:
    line = document.undecodable_line
    return [f"{document.name}, line {line}: some text is not UTF-8. Save the file as UTF-8."] if line else []


def sections(document: Document) -> tuple[list[Any], dict[str, Any]]:
    """The entries under `patterns` and `starters`. Raises SlsmError unless the document is a playbook."""
    data = {} if document.data is None else document.data
    if not isinstance(data, dict):
        raise document.error("a playbook starts with `patterns:`, followed by the list of patterns.")
    major = str(data.get("version") or VERSION).removeprefix("v").partition(".")[0]
    if major not in map(str, range(VERSION + 1)):
        raise document.error(f"this slsm reads playbooks up to version {VERSION}, not {major}. Upgrade it.", "version")
    if "patterns" not in data and (strays := [k for k, v in data.items() if k != "starters" and _holds_patterns(v)]):
        raise document.error(f"the list of patterns must be under `patterns:`, not `{strays[0]}:`.", strays[0])
    entries, starters = data.get("patterns") or [], data.get("starters") or {}
    if not isinstance(entries, list):
        raise document.error("`patterns` must be a list. Start each pattern with `- `.", "patterns")
    if not isinstance(starters, dict):
        raise document.error("`starters` must map ids to settings, as in `starter-x: {enabled: false}`.", "starters")
    return entries, starters


def starter_state(entry: Any) -> StarterState:
    return StarterState(not is_off(mapping(entry).get("enabled", entry)), *votes(mapping(entry)))


def _holds_patterns(value: Any) -> bool:
    return isinstance(value, list) and any("pattern" in mapping(item) for item in value)


def examine(entry: Any, pattern_id: str, origin: Origin) -> tuple[Pattern | None, dict[str, str]]:
    """The pattern if it is usable, and the problem of each faulty field."""
    if not isinstance(entry, dict):
        return None, {"": "skipped, as it is not a mapping. Give it a `title` and a `pattern`."}
    pattern, problems = read_entry(entry, pattern_id, origin)
    problems |= _misspellings(entry)
    written = written_id(entry)
    if not written or full_id(written, origin) != pattern_id:
        fault = f"the id {written} is used twice" if written else "it has no id"
        problems["id"] = f"{fault}. Run `slsm playbook repair{' --repo' if origin == 'repo' else ''}`."
    if not pattern.pattern:
        reason = problems.get("pattern", "it has no `pattern`. Add the regex that finds its error.")
        return None, problems | {"pattern": f"skipped, as {reason}"}
    try:
        check_pattern(pattern.pattern)
    except SlsmError as error:
        return None, problems | {"pattern": f"skipped, as {error}"}
    return pattern, problems


def _secret_fields(entry: Any, safe: Any) -> dict[str, str]:
    remedy = "Take it out and replace it. In a command, use a variable such as $TOKEN."
    changed = [key for key, value in mapping(safe).items() if value != entry.get(key) and key not in _DERIVED]
    return {key: f"`{key}` seems to hold a secret, which slsm hides. {remedy}" for key in changed}


def _misspellings(entry: Entry) -> Iterator[tuple[str, str]]:
    """Unknown keys are the user's own business, unless one looks like a field that the entry lacks."""
    for key in entry:
        if key not in FIELDS and (meant := _nearest_field(key)) and meant not in entry:
            yield key, f"`{key}` is not read. Did you mean `{meant}`?"


@cache
def _nearest_field(key: str) -> str | None:
    return next(iter(get_close_matches(key.lower(), set(FIELDS) - _LIKE_OWN_KEYS, n=1, cutoff=0.75)), None)
