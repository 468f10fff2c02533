"""Where in an error a pattern's regex matches."""

import math
from enum import IntEnum

from slsm_memory.patterns import Pattern
from slsm_memory.playbook.regexes import compile_pattern
from slsm_reflect.diagnosis.diagnose import Diagnosis
from slsm_reflect.identity.relations import Relation, Verdict


class Hit(IntEnum):
    AROUND = 0  # in a header, or across lines that the cause's text leaves out
    TEXT = 1
    MESSAGE = 2


_WHAT_WAS_HIT = {Hit.MESSAGE: "the error", Hit.TEXT: "the error's message", Hit.AROUND: "the text"}


def matches(pattern: Pattern, text: str) -> bool:
    return compile_pattern(pattern.pattern).search(text) is not None


def hit_in(pattern: Pattern, seen: Diagnosis) -> Hit | None:
    return Hit.MESSAGE if matches(pattern, seen.message) else Hit.TEXT if matches(pattern, seen.text) else None


def by_regex(hit: Hit) -> Verdict:
    return Verdict(Relation.SAME, f"its regex matches {_WHAT_WAS_HIT[hit]}")


def merit_of(hit: Hit, pattern: Pattern, specificity: int) -> float:
    """In points of score. The root cause outweighs any length of regex, and a narrow pattern beats a broad one."""
    return 50 * hit + 3 * math.log1p(specificity) + 20 * bool(pattern.place)
