"""Narrowing thousands of regexes to the few whose literal text is in an error, so that most are never compiled.

Each alternative of a regex is filed under one short piece of its text, its anchor.
"""

import re
import warnings
from collections.abc import Iterable
from re import _parser  # type: ignore[attr-defined]

from slsm_reflect.compiling import lazy
from slsm_reflect.hints import Any

Literals = tuple[str, ...]

_ANCHOR_LENGTH = 4
_MAX_ALTERNATIVES = 64
_GAP = "\n"  # stands for anything that is not literal text
_NAMED_GROUP = lazy(r"\(\?<(?=\w)")
_READ_OTHERWISE_BY_PYTHON = lazy(r"\[\^?\]|\[:\w+:\]")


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


def anchor_of(literals: Iterable[str]) -> str:
    """The middle of the longest word, or "" when there is none long enough."""
    word = max((word for literal in literals for word in literal.split()), key=len, default="")
    start = (len(word) - _ANCHOR_LENGTH) // 2
    return word[start : start + _ANCHOR_LENGTH] if start >= 0 else ""


def anchors_in(folded: str) -> set[str]:
    words = set(folded.split())
    return {"", *(word[at : at + _ANCHOR_LENGTH] for word in words for at in range(len(word) - _ANCHOR_LENGTH + 1))}


def sift(alternatives: Iterable[tuple[int, str]], folded: str) -> dict[int, int]:
    """From (card, literals one to a line): the cards that may match, and how much text each spells out."""
    specificity: dict[int, int] = {}
    for card, literals in alternatives:
        if all(literal in folded for literal in literals.split("\n")):
            specificity[card] = max(len(literals), specificity.get(card, 0))
    return specificity
