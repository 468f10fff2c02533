"""What text must pass on its way into a playbook."""

from collections.abc import Iterator, Mapping

from slsm_memory.errors import SlsmError
from slsm_memory.patterns import SEVERITIES, Pattern, checksum
from slsm_memory.playbook.entries import read_entry, to_entry
from slsm_memory.playbook.hiding import redacted_entry, renewed
from slsm_memory.playbook.regexes import check_pattern, literal_text, without
from slsm_memory.sharing import to_mask
from slsm_reflect.diagnosis.diagnose import Diagnosis
from slsm_reflect.diagnosis.masks import mask
from slsm_reflect.diagnosis.templates import WILDCARD
from slsm_reflect.propose.values import with_subjects
from slsm_reflect.redaction import REDACTED, redact, replacements
from slsm_reflect.redaction.personal import Detail, with_stand_ins
from slsm_reflect.rules import NO_RULES, Rules

_MAX_NOTICES = 10
_NO_PATTERN = Pattern("", "", "")


def admitted(pattern: Pattern, rules: Rules, old: Pattern | None = None) -> Pattern:
    """The pattern without secrets, and a team's also without personal details; or SlsmError if it is unfit.

    What it shares with `old` is left alone.
    """
    if not pattern.title.strip():
        raise SlsmError("a pattern needs a title.")
    if pattern.severity not in SEVERITIES:
        raise SlsmError(f"the severity must be low, medium or high, not `{pattern.severity}`.")
    before, entry = to_entry(old) if old else {}, to_entry(pattern)
    hidden = redacted_entry(entry, rules)
    entry |= {key: value for key, value in hidden.items() if entry[key] != before.get(key)}
    safe = read_entry(entry, pattern.id, pattern.origin)[0]
    safe = masked(safe, old) if pattern.origin == "repo" else safe
    if not old or pattern.pattern != old.pattern:
        check_pattern(pattern.pattern)
        check_pattern(safe.pattern)
    return safe


def personal_details(pattern: Pattern) -> dict[str, Detail]:
    """Those that would be masked in a team's playbook."""
    spelled = literal_text(pattern.pattern)
    fix = "\n".join(f"{fix.step}\n{fix.command or ''}" for fix in pattern.fixes)
    errors = (*pattern.symptoms, *pattern.varies, pattern.title, spelled)
    names = (name.text for each in _drafted_from(pattern) for name in Diagnosis(each).wording.names)
    return to_mask(errors, pattern.root_causes, fix, subjects=" ".join((spelled, *names)))


def masked(pattern: Pattern, old: Pattern | None = None) -> Pattern:
    """It still matches its errors, and is sure of them whoever meets them."""
    if not (details := personal_details(pattern)):
        return pattern
    old = old or _NO_PATTERN

    def hide(texts: tuple[str, ...], kept: tuple[str, ...], stand_ins: Mapping[str, str]) -> tuple[str, ...]:
        return tuple(dict.fromkeys(text if text in kept else with_stand_ins(text, stand_ins) for text in texts))

    symptoms = hide(pattern.symptoms, old.symptoms, details)
    changed = [each for each in _drafted_from(pattern) if each not in symptoms]
    varies = (*pattern.varies, *(with_subjects(mask(each, NO_RULES), each) for each in changed))
    new = pattern._replace(
        pattern=pattern.pattern if pattern.pattern == old.pattern else without(pattern.pattern, details),
        title=hide((pattern.title,), (old.title,), dict.fromkeys(details, "…"))[0],
        symptoms=symptoms,
        varies=hide(varies, old.varies, dict.fromkeys(details, WILDCARD)),
        root_causes=hide(pattern.root_causes, old.root_causes, details),
    )
    return read_entry(renewed(to_entry(pattern), to_entry(new)), pattern.id, pattern.origin)[0]


def masked_remark(text: str, pattern: Pattern) -> str:
    """The reason for a vote, which often quotes the voter's own error."""
    return with_stand_ins(text, personal_details(pattern._replace(symptoms=(text,))))


def redaction_notices(typed: object, rules: Rules) -> list[str]:
    """A sentence for each text with a secret, among any lists and mappings of text."""
    notices = [
        f"replaced {' and '.join(f'a {each}' for each in found)} in `{_around_the_gap(redact(text, rules))}`."
        for text in dict.fromkeys(_texts(typed))
        if (found := replacements(text, rules))
    ][:_MAX_NOTICES]
    return [*notices, "slsm stores no secrets. In a command, use a variable such as $TOKEN."] if notices else []


def _drafted_from(pattern: Pattern) -> tuple[str, ...]:
    """Its symptoms, if its regex is still the one that slsm wrote for them."""
    return pattern.symptoms if pattern.drafted == checksum(pattern.pattern) else ()


def _texts(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict):
        yield from _texts(list(value.values()))
    elif isinstance(value, list | tuple):
        for item in value:
            yield from _texts(item)


def _around_the_gap(text: str) -> str:
    start = max(text.find(REDACTED) - 60, 0)
    return " ".join(text[start : start + 120].split())
