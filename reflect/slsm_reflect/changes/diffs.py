"""What git's patches say was changed."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from slsm_reflect.changes.outline import Outline
from slsm_reflect.compiling import lazy

MAX_CHANGED_LINES = 2_000  # of one file

_HUNK = lazy(r"\n@@\ -(\d++)(?:,\d++)?\ \+(\d++)(?:,\d++)?\ @@.*+")
_PATH = lazy(r"\n(?:---\ a|\+\+\+\ b)/([^\t\n]++)")


class ChangedLine(NamedTuple):
    text: str  # stripped
    is_added: bool
    number: int  # in the file afterwards. Of a line that went, that of the next
    within: list[str]  # as `Outline` has it


class Edit:
    """Of one file. Its hunks must hold whole functions, as git's --function-context makes them."""

    def __init__(self, path: str, patch: str) -> None:
        self.path, self.patch = path, patch

    @property
    def is_removal(self) -> bool:
        return "\n+++ /dev/null\n" in self.patch

    @cached_property
    def added(self) -> str:
        return self._side("+")

    @cached_property
    def removed(self) -> str:
        return self._side("-")

    @cached_property
    def lines(self) -> list[ChangedLine]:
        """Those of code. A comment changes nothing."""
        parts = _HUNK.split(self.patch)[1:]
        hunks = zip(map(int, parts[1::3]), parts[2::3], strict=True)
        return [line for start, hunk in hunks for line in _changed(start, hunk)][:MAX_CHANGED_LINES]

    def _side(self, sign: str) -> str:
        return "\n".join(line[1:] for line in self.patch.partition("\n@@")[2].split("\n") if line[:1] == sign)


def edits_in(patch: str) -> list[Edit]:
    files = f"\n{patch}".split("\ndiff --git ")[1:]
    return [Edit(found[1], text) for text in files if (found := _PATH.search(text.partition("\n@@")[0]))]


def _changed(start: int, hunk: str) -> Iterator[ChangedLine]:
    rows = [row for row in hunk.split("\n") if row[:1] in (" ", "+", "-")]
    sides = {sign: Outline([row[1:] for row in rows if row[0] in (" ", sign)]) for sign in "+-"}
    at = {"+": 0, "-": 0}
    for row in rows:
        sign = row[0]
        if sign != " " and sides[sign].is_code(at[sign]):
            yield ChangedLine(row[1:].strip(), sign == "+", start + at["+"], sides[sign].within(at[sign]))
        for each in sign.strip() or "+-":
            at[each] += 1
