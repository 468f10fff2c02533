"""What git's patches say was changed."""

from collections.abc import Iterator
from functools import cached_property

from slsm_reflect.changes.outline import Outline
from slsm_reflect.compiling import lazy
from slsm_reflect.tuples import NamedTuple

MAX_CHANGED_LINES = 2_000  # of one file

_HUNK = lazy(r"\n@@\ -(\d++)(?:,\d++)?\ \+(\d++)(?:,\d++)?\ @@.*+")
_PATH = lazy(r"\n(?:---\ a|\+\+\+\ b)/([^\t\n]++)")


class ChangedLine(NamedTuple):
    text: str  # stripped
    is_added: bool
    number: int  # in the file afterwards. Of a line that went, that of the next
    within: list[str]  # as `Outline` has it
    hunk: "Hunk"

    @property
    def matters(self) -> bool:
        """Not if its function does just what it did before."""
        return not (self.within and self.hunk.only_restyles(self.within[0]))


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
        hunks = (Hunk(self.path, int(start), text) for start, text in zip(parts[1::3], parts[2::3], strict=True))
        return [line for hunk in hunks for line in hunk.changed()][:MAX_CHANGED_LINES]

    def _side(self, sign: str) -> str:
        return "\n".join(line[1:] for line in self.patch.partition("\n@@")[2].split("\n") if line[:1] == sign)


def edits_in(patch: str) -> list[Edit]:
    files = f"\n{patch}".split("\ndiff --git ")[1:]
    return [Edit(found[1], text) for text in files if (found := _PATH.search(text.partition("\n@@")[0]))]


class Hunk:
    def __init__(self, path: str, start: int, text: str) -> None:
        self._is_python, self._start = path.endswith(".py"), start
        self._rows = [row for row in text.split("\n") if row[:1] in (" ", "+", "-")]
        self._sides = {sign: Outline([row[1:] for row in self._rows if row[0] in (" ", sign)]) for sign in "+-"}
        self._restyled: dict[str, bool] = {}

    def changed(self) -> Iterator[ChangedLine]:
        at = {"+": 0, "-": 0}
        for row in self._rows:
            sign = row[0]
            if sign != " " and (side := self._sides[sign]).is_code(at[sign]):
                yield ChangedLine(row[1:].strip(), sign == "+", self._start + at["+"], side.within(at[sign]), self)
            for each in sign.strip() or "+-":
                at[each] += 1

    def only_restyles(self, function: str) -> bool:
        from slsm_reflect.changes.essence import essence_of  # only a tie needs the parser

        if function not in self._restyled:
            after, before = (
                [
                    essence_of(side.lines[each.start : each.stop], is_python=self._is_python)
                    for each in side.find(function)
                ]
                for side in self._sides.values()
            )
            self._restyled[function] = bool(after) and after == before
        return self._restyled[function]
