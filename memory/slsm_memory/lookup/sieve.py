"""Narrowing thousands of regexes to the few whose literal text is in an error.

Each alternative of a regex is filed under one short piece of its text, its anchor.
"""

from collections.abc import Iterable

_ANCHOR_LENGTH = 4


def anchor_of(literals: Iterable[str]) -> str:
    """The middle of the longest word, or "" when there is none long enough."""
    word = max((word for literal in literals for word in literal.split()), key=len, default="")
    start = (len(word) - _ANCHOR_LENGTH) // 2
    return word[start : start + _ANCHOR_LENGTH] if start >= 0 else ""


def anchors_in(folded: str) -> set[str]:
    words = set(folded.split())
    return {"", *(word[at : at + _ANCHOR_LENGTH] for word in words for at in range(len(word) - _ANCHOR_LENGTH + 1))}


def sift(alternatives: Iterable[tuple[int, str]], folded: str) -> dict[int, int]:
    """From (entry, literals one to a line): the entries that may match, and how much text each spells out."""
    specificity: dict[int, int] = {}
    for entry, literals in alternatives:
        if all(literal in folded for literal in literals.split("\n")):
            specificity[entry] = max(len(literals), specificity.get(entry, 0))
    return specificity
