"""Finding the known tools' reports among the lines of an output.

A report is known by its own lines, never by those before it. So a log that is read in batches gives the same ones.
"""

import re
from bisect import bisect
from collections.abc import Callable, Iterator
from functools import cache
from itertools import accumulate, islice

from slsm_reflect.compiling import built_in, lazy
from slsm_reflect.digits import zeroed
from slsm_reflect.hints import Any
from slsm_reflect.limits import MAX_CAUSE_CHARS
from slsm_reflect.output import ci
from slsm_reflect.output.tools import TOOLS
from slsm_reflect.output.tools.tool import DEEPER, Tool
from slsm_reflect.tuples import NamedTuple

MAX_REPORT_LINES = 5000
_MAX_BLANK_LINES = 4

# A line of a server's log is JSON, or has the time of day near its start. A CI system's time does not count.
RECORD = r"\{ | [^\r\n:]{2,40}+ (?<=\d\d) :\d\d:\d\d (?! \.\d{7}Z | \.\d{6}Z\ \d\d[OE] )"
_RECORD = lazy(RECORD)


class Report(NamedTuple):
    tool: Tool | None  # None for a head whose lines have not yet shown whether it starts a report
    start: int
    end: int  # the index after its last line
    may_grow: bool  # only the end of the lines ended it


def is_record(line: str) -> bool:
    return bool(_RECORD.match(line))


class ReportFinder:
    """Is asked about the lines of one output, in order."""

    def __init__(self) -> None:
        self._barren: dict[str, int] = {}  # up to here, a tool has looked in vain for the line that it needs

    def report_at(self, start: int, tool: Tool, lines: Iterator[str]) -> Report | None:
        """`lines` are those from `start` on, and the first is a head of the tool's."""
        if start < self._barren.get(tool.name, 0):
            return None
        own, may_grow = _extent(tool, lines)
        end = start + len(own)
        if not tool.needs or any(map(built_in(tool.needs).match, own)):
            return Report(tool, start, end, may_grow)
        if may_grow or len(own) >= MAX_REPORT_LINES // 10:
            self._barren[tool.name] = end
        return Report(None, start, end, may_grow) if may_grow else None


def reports_in(lines: list[str]) -> Iterator[Report]:
    """Of a whole output, in order. They do not overlap."""
    finder, free = ReportFinder(), 0
    for start, signed in _signed_among(lines):
        for tool in with_head(signed, lines[start]) if start >= free else ():
            report = finder.report_at(start, tool, map(lines.__getitem__, range(start, len(lines))))
            if report and report.tool:
                free = report.end
                yield report
                break


def with_head(tools: list[Tool], line: str) -> list[Tool]:
    """Only a tool whose sign is there has its regexes compiled."""
    return [tool for tool in tools if built_in(tool.head).match(line[:MAX_CAUSE_CHARS]) and not is_record(line)]


def tools_signing(line: str) -> list[Tool]:
    """For a line of a log, where few have any sign. Its digits make no difference."""
    start = zeroed(line[:MAX_CAUSE_CHARS])
    return next(_signed_among([start]), (0, []))[1] if _any_sign().search(f"\n{start}\n".encode()) else []


@cache
def _any_sign() -> Any:
    import re2

    return re2.compile(b"|".join(re.escape(sign.encode()) for tool in TOOLS for sign in tool.signs))


def _signed_among(lines: list[str]) -> Iterator[tuple[int, list[Tool]]]:
    """The index of each line that holds a sign, and the tools whose sign it is."""
    shortened = [line[:MAX_CAUSE_CHARS] for line in lines]
    text = zeroed("\n".join(("", *shortened, "")))
    offsets = list(accumulate((len(line) + 1 for line in shortened), initial=1))
    signed: dict[int, dict[str, Tool]] = {}
    for tool in TOOLS:
        for sign in tool.signs:
            at = text.find(sign)
            while at >= 0:
                index = bisect(offsets, at + 1) - 1
                signed.setdefault(index, {})[tool.name] = tool
                at = text.find(sign, offsets[index + 1] - 1)
    return ((index, list(signed[index].values())) for index in sorted(signed))


def _extent(tool: Tool, lines: Iterator[str]) -> tuple[list[str], bool]:
    """The report's own lines, and whether only the end of the lines ended it."""
    seen, size = [next(lines)], 1
    if not tool.body and not tool.until:
        return seen, False
    body = rf"\s{{{_indent(seen[0]) + 1}}}" if tool.body is DEEPER else tool.body
    continues, ends, closes = _matchers(body, tool.until, tool.last)
    for whole in islice(lines, MAX_REPORT_LINES - 1):
        line = whole[:MAX_CAUSE_CHARS]
        if (tool.until and ends(line)) or len(seen) - size >= _MAX_BLANK_LINES or ci.interrupts(line):
            return seen[:size], False
        seen.append(whole)
        if tool.last and closes(line):
            return seen, False
        if line and not continues(line):
            return seen[:size], False
        if line:
            size = len(seen)
    return seen[:size], len(seen) < MAX_REPORT_LINES


@cache
def _matchers(*sources: str) -> list[Callable[[str], object]]:
    return [built_in(source).match for source in sources]


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())
