"""The text that a regex cannot match without, so that most regexes never need to be compiled."""

import re
import warnings
from re import _parser  # type: ignore[attr-defined]
from typing import Any

Literals = tuple[str, ...]

_MAX_ALTERNATIVES = 64
_GAP = "\n"  # stands for anything that is not literal text
_NAMED_GROUP = re.compile(r"\(\?<(?=\w)")
_READ_OTHERWISE_BY_PYTHON = re.compile(r"\[\^?\]|\[:\w+:\]")


def required_literals(regex: str) -> list[Literals]:
    """Alternatives, of which every match holds one in full. Case-folded; an empty one rules nothing out."""
    if _READ_OTHERWISE_BY_PYTHON.search(regex):
        return [()]
    try:
        with warnings.catch_warnings(action="ignore"):
            spellings = _sequence(_parser.parse(_NAMED_GROUP.sub("(?P<", regex)))
    except (re.error, OverflowError, RecursionError):
        return [()]
    return list(dict.fromkeys(tuple(filter(None, spelling.casefold().split(_GAP))) for spelling in spellings))


def _sequence(nodes: Any) -> list[str]:
    spellings = [""]
    for operator, argument in nodes:
        endings = _node(operator.name, argument)
        if min(len(spellings), len(endings)) > 1 and len(spellings) * len(endings) > _MAX_ALTERNATIVES:
            endings = [_GAP]
        spellings = [start + ending for start in spellings for ending in endings]
    return spellings


def _node(operator: str, argument: Any) -> list[str]:
    match operator:
        case "LITERAL":
            return [chr(argument)]
        case "SUBPATTERN":
            return _sequence(argument[-1])
        case "BRANCH":
            return [spelling for branch in argument[1] for spelling in _sequence(branch)]
        case "MAX_REPEAT" | "MIN_REPEAT" if argument[0] > 0:
            return [_GAP + spelling + _GAP for spelling in _sequence(argument[2])]
    return [_GAP]
