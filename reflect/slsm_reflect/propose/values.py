"""What stood in the places of a template's placeholders."""

import re
from collections import Counter
from collections.abc import Mapping

from slsm_reflect.compiling import lazy, linear
from slsm_reflect.problems.templates import pieces

_MAX_PLACEHOLDERS = 40
_WORD_WITH_DIGITS = lazy(r"[A-Za-z]{1,12}-?\d{1,3}[a-z]?")  # such as x509 and utf-8


def values_in(template: str, causes: Mapping[str, int]) -> list[Counter[str]]:
    """For each placeholder, how many events had each value. `causes` says how many had each cause."""
    parts = pieces(template)
    values: list[Counter[str]] = [Counter() for _, is_placeholder in parts if is_placeholder]
    if not values or len(values) > _MAX_PLACEHOLDERS:
        return values
    regex = linear("(?i)" + "".join(_capture(text) if is_slot else _literal(text) for text, is_slot in parts))
    for cause, events in causes.items():
        if match := regex.fullmatch(" ".join(cause.split())):
            for counter, value in zip(values, match.groups(), strict=True):
                counter[value.strip()] += events
    return values


def with_constants(template: str, values: list[Counter[str]]) -> tuple[str, list[Counter[str]]]:
    """Put back what was masked but never varied, if it may be part of the diagnosis. Also gives the other values."""
    text, remaining, each = "", [], iter(values)
    for part, is_placeholder in pieces(template):
        seen = next(each) if is_placeholder else Counter()
        only = next(iter(seen)) if len(seen) == 1 else ""
        if only and (part == "<port>" or (part == "<id>" and _WORD_WITH_DIGITS.fullmatch(only))):
            text += only
        else:
            text += part
            remaining += [seen] if is_placeholder else []
    return text, remaining


def _capture(placeholder: str) -> str:
    return r"(\S+)" if placeholder in ("<num>", "<port>", "<ip>", "<host>", "<uuid>") else "(.*?)"


def _literal(text: str) -> str:
    return re.escape(text).replace(r"\ ", " ?")  # a placeholder may stand for nothing
