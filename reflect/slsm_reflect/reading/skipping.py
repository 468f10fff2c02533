"""Passing over the lines that cannot start a record, without looking at each in Python. Most of a log is such."""

import re
from functools import cache
from typing import Any

from slsm_reflect.events import Level
from slsm_reflect.reading.verdicts import STEMS

_OTHER_SIGNS = (
    r"crit|alert|emerg|severe|ftl|wrn|eror|fata|retrying|private key|\[\d+\]\r?$",
    r"(?-i:\b[EWFC](?:\d{4}|\b))",  # a level of one letter
    r'(?:level|severity|lvl|priority)\\?"? ?[:=] ?\\?"?(?:[0-4]\b|[4-9]\d|[3-9]\d\d)|<\d+>',
    r'(?:" |\| |\d/-?\d+ |(?:status|code)\\?"? ?[:=] ?\\?"?)5\d\d\b',
    r'exc|@x|thrown|stack|trace|std(?:out|err) P|[^n]", ?"stream"|"MESSAGE" ?: ?\[',
)


class Skipper:
    def __init__(self, lowest: Level) -> None:
        self._loud_line = _loud_line(b"|WARN|WARNING" if lowest > Level.WARNING else b"")

    def next_of_interest(self, block: bytes, start: int, end: int) -> int:
        """The start of a line at or after `start`, which itself follows a newline.

        It is the line before the first that may matter, since that one says when it happened, and may own it.
        """
        found = self._loud_line.search(block, start - 1, end)
        position = found.end() if found else end
        if position == start:
            sign = _signs().search(block, start, end)
            position = block.rfind(b"\n", 0, sign.start()) + 1 if sign else end
        return block.rfind(b"\n", 0, position - 1) + 1 if position > start else start


@cache
def _loud_line(more_levels: bytes) -> re.Pattern[bytes]:
    """Finds the next line that does not state a low level in one of the commonest ways."""
    level = rb"(?:INFO|DEBUG|TRACE%s)" % more_levels
    return re.compile(
        rb"""\n(?! \[?\d\d\d\d-\d\d-\d\d[ T]\d\d:\d\d:[\d.,]++Z?\]?\ (?:[-|]?\ )?(?:\[(?:main|[\w-]++(?<=\d))\]\ )?
                   \[?%s[ \]]
                 | \{(?:"(?:time|ts|timestamp)":[^,]{1,40},)?"level":(?:[123]0|"(?i:%s)"),
                 | (?:time|ts)=\S++\ level=(?i:%s)\ )"""
        % (level, level, level),
        re.VERBOSE,
    )


@cache
def _signs() -> Any:
    """Finds the next word that could make a line matter. RE2 scans for all of them at once."""
    import re2

    options = re2.Options()
    options.encoding = re2.Options.Encoding.LATIN1
    return re2.compile(f"(?im){'|'.join((*map(re.escape, STEMS), *_OTHER_SIGNS))}".encode(), options)
