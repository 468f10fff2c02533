"""Which regexes match an error, and which of them match best."""

import math
from collections.abc import Sequence
from enum import IntEnum

from slsm_memory.playbook.patterns import Pattern
from slsm_memory.playbook.regexes import compile_pattern


class Place(IntEnum):
    ELSEWHERE = 0  # in a header, or in the output around the error
    MESSAGE = 1
    CAUSE = 2


def matches(pattern: Pattern, text: str) -> bool:
    return compile_pattern(pattern.pattern).search(text) is not None


def place_of_hit(pattern: Pattern, causes: Sequence[str], messages: Sequence[str], whole: str = "") -> Place | None:
    for place, texts in ((Place.CAUSE, causes), (Place.MESSAGE, messages), (Place.ELSEWHERE, (whole,))):
        if any(text and matches(pattern, text) for text in texts):
            return place
    return None


def merit_of_hit(place: Place, specificity: int) -> float:
    """In points of score. The root cause outweighs any length of regex, and a longer regex beats a shorter."""
    return 50 * place + 3 * math.log1p(specificity)
