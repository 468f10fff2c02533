"""Passing over the lines that cannot start a record, without looking at each in Python. Most of a log is such."""

import re
from functools import cache
from typing import Any

from slsm_reflect.events import Level
from slsm_reflect.logs.verdicts import STEMS
from slsm_reflect.problems.shapes import ZEROED_DIGITS

_OTHER_SIGNS = (
    r"crit|alert|emerg|severe|ftl|wrn|eror|fata|retrying|private key|\[\d+\]\r?$",
    r"(?-i:\b[EWFC](?:\d{4}|\b))",  # a level of one letter
    r'(?:level|severity|lvl|priority)\\?"? ?[:=] ?\\?"?(?:[0-4]\b|[4-9]\d|[3-9]\d\d)|<\d+>',
    r'(?:" |\| |\d/-?\d+ |(?:status|code)\\?"? ?[:=] ?\\?"?)5\d\d\b',
    r'exc|@x|thrown|stack|trace|std(?:out|err) P|[^n]", ?"stream"|"MESSAGE" ?: ?\[',
)
_QUIET_START = rb"""
      \[?\d\d\d\d-\d\d-\d\d[ T]\d\d:\d\d:[\d.,]++Z?\]?\ (?:[-|]?\ )?(?:\[(?:main|[\w-]++(?<=\d))\]\ )?\[?LEVEL[ \]]
    | \{(?:"(?:time|ts|timestamp)":[^,]{1,40},)?"level":(?:[123]0|"(?i:LEVEL)"),
    | (?:time|ts)=\S++\ level=(?i:LEVEL)\ """
_SAMPLED_BYTES = 4096


class Skipper:
    """For one block. Lines that state a low level in one of the commonest ways are passed over the fastest."""

    def __init__(self, lowest: Level, block: bytes, end: int) -> None:
        levels = b"(?:INFO|DEBUG|TRACE|WARN|WARNING)" if lowest > Level.WARNING else b"(?:INFO|DEBUG|TRACE)"
        quiet = _QUIET_START.replace(b"LEVEL", levels)
        # Most lines of a log start alike, and testing for that very start takes half as long as the general test.
        sample = block[:_SAMPLED_BYTES].translate(ZEROED_DIGITS)  # which leaves out a level that is a number
        starts = re.findall(rb"(?x) \n(%s)" % quiet, sample)
        usual = re.escape(max(starts, key=starts.count)).replace(b"0", b".") if starts else b"(?!)"
        self._loud_line = re.compile(rb"(?x) \n (?!%s) (?!%s)" % (usual, quiet)).search
        self._block, self._last = block, block.rfind(b"\n", 0, end - 1) + 1

    def past_quiet(self, start: int) -> int:
        """The start of the first line from `start` on that is not plainly quiet, or else of the block's last."""
        found = self._loud_line(self._block, start - 1)
        return found.end() if found and found.end() < self._last else self._last

    def next_of_interest(self, start: int) -> int:
        """As `past_quiet`, but also past lines of any format that hold no sign of trouble."""
        if (position := self.past_quiet(start)) > start:
            return position
        sign = _signs().search(self._block, start, self._last)
        return self._block.rfind(b"\n", 0, sign.start()) + 1 if sign else self._last


@cache
def _signs() -> Any:
    """Finds the next word that could make a line matter. RE2 scans for all of them at once."""
    import re2

    options = re2.Options()
    options.encoding = re2.Options.Encoding.LATIN1
    return re2.compile(f"(?im){'|'.join((*map(re.escape, STEMS), *_OTHER_SIGNS))}".encode(), options)
