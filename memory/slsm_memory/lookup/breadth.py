"""Whether a regex is broad: whether it matches healthy output, or stock errors that need different fixes."""

from collections.abc import Iterable

from slsm_memory.playbook.regexes import compile_pattern
from slsm_reflect.propose.bystanders import HEALTHY_OUTPUT, UNRELATED_ERRORS
from slsm_reflect.tuples import NamedTuple

_MIN_STARTERS = 3  # one or two are the same problem, in this language and the next


class Overlap(NamedTuple):
    """An error of another problem."""

    owner: str  # the id of its pattern, or else of its proposal
    cause: str
    place: str = ""


class Lines:
    """Few regexes match any of them, and one search of them all is far quicker than one of each."""

    def __init__(self, lines: Iterable[Overlap]) -> None:
        self._lines = list(lines)
        self._joined = "\n".join(line.cause for line in self._lines)

    def matching(self, regex: str) -> list[Overlap]:
        search, minds_its_ends = compile_pattern(regex).search, any(mark in regex for mark in ("^", "$", "(?"))
        return [line for line in self._lines if search(line.cause)] if minds_its_ends or search(self._joined) else []


_HEALTHY = Lines(Overlap("healthy", line) for line in HEALTHY_OUTPUT)
_UNRELATED = Lines(Overlap("unrelated", error) for row in UNRELATED_ERRORS for error in row)


class Stock:
    """The errors that slsm ships with."""

    def __init__(self, symptoms: Iterable[tuple[str, str]]) -> None:
        """Each of the starters' symptoms comes after its starter's id."""
        self._symptoms = Lines(Overlap(*row) for row in symptoms)

    def caught_by(self, regex: str) -> list[Overlap]:
        starters = one_of_each(self._symptoms.matching(regex))
        return everyday_caught_by(regex) + (starters if len(starters) >= _MIN_STARTERS else [])


def everyday_caught_by(regex: str) -> list[Overlap]:
    """One of the unrelated errors may be the very problem, but not both of a pair."""
    matched = {each.cause for each in _UNRELATED.matching(regex)}
    unrelated = [Overlap("unrelated", error) for row in UNRELATED_ERRORS if matched >= set(row) for error in row]
    return _HEALTHY.matching(regex) + unrelated


def one_of_each(overlaps: Iterable[Overlap]) -> list[Overlap]:
    return list({each.owner: each for each in overlaps}.values())
