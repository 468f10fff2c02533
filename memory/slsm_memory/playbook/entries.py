"""A pattern as the file spells it, and back."""

from collections.abc import Callable, Iterable

from slsm_memory.errors import SlsmError
from slsm_memory.patterns import SEVERITIES, Fix, Origin, Pattern, Severity, fingerprint
from slsm_reflect.compiling import built_in
from slsm_reflect.hints import Any

Entry = dict[str, Any]


class _Unreadable(Exception):
    """Carries what a field should have been."""


def read_entry(entry: Entry, pattern_id: str, origin: Origin) -> tuple[Pattern, dict[str, str]]:
    """The pattern, and what is wrong with each field that had to take its default."""
    fields: dict[str, Any] = {}
    problems = {}
    for name, read in _READERS.items():
        try:
            if entry.get(name) not in (None, ""):
                fields[name] = read(entry[name])
        except _Unreadable as expected:
            problems[name] = f"`{name}` must be {expected}."
    helpful, harmful = fields.pop("feedback", (0, 0))
    if origin == "repo":  # a team's playbook is read only in its own project
        fields.pop("projects", None)
    regex = fields.setdefault("pattern", "")
    fields.setdefault("fingerprint", fingerprint(fields.setdefault("title", regex)))
    return Pattern(pattern_id, **fields, helpful=helpful, harmful=harmful, origin=origin), problems


def to_entry(pattern: Pattern) -> Entry:
    return {
        "id": pattern.id,
        "fingerprint": pattern.fingerprint or fingerprint(pattern.title),
        "pattern": pattern.pattern,
        **({"drafted": pattern.drafted != "false" and pattern.drafted} if pattern.drafted else {}),
        **({"place": pattern.place} if pattern.place else {}),
        **({"services": list(pattern.services)} if pattern.services else {}),
        **({"projects": list(pattern.projects)} if pattern.projects else {}),
        "severity": pattern.severity,
        "category": pattern.category,
        "title": pattern.title,
        "symptoms": list(pattern.symptoms),
        **({"varies": list(pattern.varies)} if pattern.varies else {}),
        "root_causes": list(pattern.root_causes),
        "fixes": [_fix_entry(fix) for fix in pattern.fixes],
        **({"starter": pattern.starter} if pattern.starter else {}),
        "feedback": {"helpful": pattern.helpful, "harmful": pattern.harmful},
        **({"added_by": pattern.added_by} if pattern.added_by else {}),
        **({} if pattern.confirmed else {"confirmed": False}),
    }


def revised_entry(entry: Entry, old: Pattern, new: Pattern) -> Entry:
    """`entry` with the fields in which `new` differs from `old`. All else stays as the user wrote it."""
    before, after = to_entry(old), to_entry(new._replace(id=old.id))
    changes = {key: value for key, value in after.items() if value != before.get(key)}
    require_readable(entry, old.id, changes.keys() & _COLLECTIONS)
    revised = {key: value for key, value in entry.items() if key in after or key not in before} | changes
    if old.fixes and new.fixes != old.fixes:
        written = dict(zip(old.fixes, items(entry["fixes"]), strict=True))
        revised["fixes"] = [written.get(fix) or _fix_entry(fix) for fix in new.fixes]
    if after["feedback"] != before["feedback"]:
        revised["feedback"] = mapping(entry.get("feedback")) | after["feedback"]
    return revised


def votes(entry: Entry) -> tuple[int, int]:
    """Helpful and harmful."""
    try:
        return _feedback(entry.get("feedback"))
    except _Unreadable:
        return 0, 0


def mapping(value: Any) -> Entry:
    return value if isinstance(value, dict) else {}


def is_off(value: Any) -> bool:
    return str(value).lower() in ("false", "no", "off")


def require_readable(entry: Entry, pattern_id: str, fields: Iterable[str]) -> None:
    """What cannot be read counts as empty, so adding to it would overwrite it."""
    problems = read_entry(entry, pattern_id, "personal")[1]
    for field in fields:
        if field in problems:
            raise SlsmError(f"{pattern_id}: {problems[field]} Mend it first: `slsm playbook validate` gives the line.")


def _fix_entry(fix: Fix) -> Entry:
    return {key: value for key, value in fix._asdict().items() if value}


def items(value: Any) -> list[Any]:
    """A list, also where only one item was written. Blank items are left out."""
    return [item for item in (value if isinstance(value, list) else [value]) if item not in (None, "")]


def _text(value: Any) -> str:
    if isinstance(value, list | dict):
        raise _Unreadable("text. Put it in single quotes")
    return str(value).lower() if isinstance(value, bool) else str(value).strip("\n")


def _sentence(value: Any) -> str:
    if isinstance(value, dict) and len(value) == 1:  # `- Error: disk full` without quotes is a mapping to YAML
        [(head, rest)] = value.items()
        return f"{head}:" if rest is None else f"{head}: {_text(rest)}"
    return _text(value)


def _sentences(value: Any) -> tuple[str, ...]:
    return tuple(map(_sentence, items(value)))


def _names(value: Any) -> tuple[str, ...]:
    return tuple(name.strip() for item in items(value) for name in _text(item).split(",") if name.strip())


def _severity(value: Any) -> Severity:
    for severity in SEVERITIES:
        if severity == str(value).strip().lower():
            return severity
    raise _Unreadable("low, medium or high")


def _flag(value: Any) -> bool:
    if not is_off(value) and str(value).lower() not in ("true", "yes", "on"):
        raise _Unreadable("true or false")
    return not is_off(value)


def _fix(value: Any) -> Fix:
    if not isinstance(value, dict) or not value.keys() & {"step", "command"}:
        return Fix(_sentence(value))
    step, command, destructive = value.get("step"), value.get("command"), value.get("destructive")
    return Fix(
        "Run" if step in (None, "") else _text(step),
        None if command in (None, "") else _text(command),
        bool(destructive) and not is_off(destructive),
    )


def _feedback(value: Any) -> tuple[int, int]:
    helpful, harmful = (_COUNT.fullmatch(str(mapping(value).get(name) or 0)) for name in ("helpful", "harmful"))
    if not isinstance(value, dict) or not helpful or not harmful:
        raise _Unreadable("counts, as in {helpful: 2, harmful: 0}")
    return int(helpful[1]), int(harmful[1])


_COUNT = built_in(r"([0-9]{1,15})(?:\.0)?")
_COLLECTIONS = ("symptoms", "root_causes", "fixes", "feedback", "services", "projects", "varies")
_READERS: dict[str, Callable[[Any], Any]] = {
    "pattern": _text,
    "title": _text,
    "fingerprint": _text,
    "severity": _severity,
    "category": _text,
    "symptoms": _sentences,
    "root_causes": _sentences,
    "fixes": lambda value: tuple(map(_fix, items(value))),
    "feedback": _feedback,
    "added_by": _text,
    "confirmed": _flag,
    "place": lambda value: _text(value).strip(),
    "services": _names,
    "projects": _sentences,
    "drafted": _text,
    "varies": _sentences,
    "starter": _text,
}
FIELDS = ("id", *_READERS)
