"""What text must pass on its way into a playbook."""

import re
from collections.abc import Iterator
from typing import Any

from slsm_memory.errors import SlsmError
from slsm_memory.patterns import SEVERITIES, Pattern
from slsm_memory.playbook.entries import Entry, read_entry, to_entry
from slsm_memory.playbook.regexes import check_pattern
from slsm_reflect.redaction import REDACTED, redact, replacements
from slsm_reflect.rules import Rules

_MAX_NOTICES = 10
_LITERAL_RUN = re.compile(r"(?<![\\\w-])\w[\w-]{3,}")


def admitted(pattern: Pattern, rules: Rules, old: Pattern | None = None) -> Pattern:
    """The pattern without secrets, or SlsmError if it is unfit. What it shares with `old` is left alone."""
    if not pattern.title.strip():
        raise SlsmError("a pattern needs a title.")
    if pattern.severity not in SEVERITIES:
        raise SlsmError(f"the severity must be low, medium or high, not `{pattern.severity}`.")
    before, entry = to_entry(old) if old else {}, to_entry(pattern)
    if not pattern.fingerprint:
        del entry["fingerprint"]  # so that it is made from the redacted title
    entry |= redacted_entry({key: value for key, value in entry.items() if value != before.get(key)}, rules)
    if not old or pattern.pattern != old.pattern:
        check_pattern(pattern.pattern)
        check_pattern(entry["pattern"])
    return read_entry(entry, pattern.id, pattern.origin)[0]


def redacted_entry(entry: Entry, rules: Rules) -> Entry:
    return {
        key: _redacted_regex(value, rules) if key == "pattern" and isinstance(value, str) else redacted(value, rules)
        for key, value in entry.items()
    }


def redacted(value: Any, rules: Rules) -> Any:
    if isinstance(value, dict):
        return {key: redacted(item, rules) for key, item in value.items()}
    if isinstance(value, list):
        return [redacted(item, rules) for item in value]
    return redact(value.encode(errors="replace").decode(), rules) if isinstance(value, str) else value


def redaction_notices(typed: object, rules: Rules) -> list[str]:
    """A sentence for each text with a secret, among any lists and mappings of text."""
    notices = [
        f"replaced {' and '.join(f'a {each}' for each in found)} in `{_around_the_gap(redact(text, rules))}`."
        for text in dict.fromkeys(_texts(typed))
        if (found := replacements(text, rules))
    ][:_MAX_NOTICES]
    return [*notices, "slsm stores no secrets. In a command, use a variable such as $TOKEN."] if notices else []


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


def _redacted_regex(regex: str, rules: Rules) -> str:
    r"""Widen a literal secret to `\S+`. Plain redaction would also wreck a harmless `password=(\w+)`."""
    regex = regex.encode(errors="replace").decode()
    safe = redact(regex, rules)
    return regex if safe == regex else _LITERAL_RUN.sub(lambda run: run[0] if run[0] in safe else r"\S+", regex)
