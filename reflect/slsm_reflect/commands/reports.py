"""Finding the known tools' reports among the lines of an output.

A report is known by its own lines, never by those before it. So a log that is read in batches gives the same ones.
"""

import re
from bisect import bisect
from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

from slsm_reflect.commands import ci
from slsm_reflect.commands.tools import TOOLS
from slsm_reflect.commands.tools.tool import DEEPER, Tool
from slsm_reflect.compiling import lazy
from slsm_reflect.limits import MAX_CAUSE_CHARS

MAX_REPORT_LINES = 5000
_MAX_BLANK_LINES = 4
_ZEROED = str.maketrans("123456789", "000000000")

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


def heads_in(lines: list[str]) -> Iterator[tuple[int, list[Tool]]]:
    """Each line that may start a report. Only a tool whose sign is there has its regexes compiled."""
    shortened = [line[:MAX_CAUSE_CHARS] for line in lines]
    text = "\n".join(("", *shortened, "")).translate(_ZEROED)
    offsets = list(accumulate((len(line) + 1 for line in shortened), initial=1))
    signed: dict[int, dict[str, Tool]] = {}
    for tool in TOOLS:
        for sign in tool.signs:
            at = text.find(sign)
            while at >= 0:
                index = bisect(offsets, at + 1) - 1
                signed.setdefault(index, {})[tool.name] = tool
                at = text.find(sign, offsets[index + 1] - 1)
    for index in sorted(signed):
        tools = [tool for tool in signed[index].values() if re.match(tool.head, shortened[index])]
        if tools and not is_record(lines[index]):
            yield index, tools


def reports_in(lines: list[str]) -> Iterator[Report]:
    """In order. They do not overlap, except that one with no tool is followed by those that stand if no more comes."""
    free = 0
    barren: dict[str, int] = {}  # up to here, a tool has looked in vain for the line that it needs
    for start, tools in heads_in(lines):
        for tool in tools:
            if start < free or start < barren.get(tool.name, 0):
                continue
            end, may_grow = _extent(tool, lines, start)
            if not tool.needs or any(map(re.compile(tool.needs).match, lines[start:end])):
                free = end
                yield Report(tool, start, end, may_grow)
            elif may_grow:
                barren[tool.name] = end
                yield Report(None, start, end, may_grow)
            elif end - start >= MAX_REPORT_LINES // 10:
                barren[tool.name] = end


def _extent(tool: Tool, lines: list[str], start: int) -> tuple[int, bool]:
    end = start + 1
    if not tool.body and not tool.until:
        return end, False
    body = rf"\s{{{_indent(lines[start]) + 1}}}" if tool.body is DEEPER else tool.body
    continues, ends, closes = (re.compile(source).match for source in (body, tool.until or "(?!)", tool.last or "(?!)"))
    for index in range(end, min(len(lines), start + MAX_REPORT_LINES)):
        line = lines[index][:MAX_CAUSE_CHARS]
        if ends(line) or index - end >= _MAX_BLANK_LINES or ci.interrupts(line):
            return end, False
        if closes(line):
            return index + 1, False
        if line and not continues(line):
            return end, False
        if line:
            end = index + 1
    return end, len(lines) < start + MAX_REPORT_LINES


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())
