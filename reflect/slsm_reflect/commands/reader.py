"""Reading a log that may hold a build's or a test runner's output: one event for each failed test or diagnostic."""

import re
from functools import cache
from typing import Any

from slsm_reflect.commands import ci
from slsm_reflect.commands.blocks import blocks_of
from slsm_reflect.commands.ranking import is_reported
from slsm_reflect.commands.reports import RECORD, Report, heads_in, is_record, reports_in
from slsm_reflect.commands.tools import TOOLS
from slsm_reflect.commands.tools.tool import Role
from slsm_reflect.compiling import lazy, linear
from slsm_reflect.events import Event, Level, Reading
from slsm_reflect.limits import MAX_CAUSE_CHARS, MAX_HELD_BYTES, MAX_LINE_BYTES
from slsm_reflect.logs.reader import Reader
from slsm_reflect.logs.stamps import parse_stamp
from slsm_reflect.rules import Rules

_OTHER_THAN_A_RECORD = re.compile(rf"\n(?!{RECORD})[^\n]*".encode(), re.VERBOSE)
_ANY_HEAD = lazy("|".join(f"(?-x:{tool.head})" for tool in TOOLS))


class ReportReader(Reader):
    """Cuts the known tools' reports out of a block. What lies between them is read as any log is."""

    def __init__(self, rules: Rules, lowest: Level) -> None:
        super().__init__(rules, lowest)
        self._ignoring = [linear(pattern) for pattern in rules.ignore]

    def read(self, block: bytes, *, first_line: int, now: float, final: bool, before: bytes = b"") -> Reading:
        if not _has_report(block):
            return super().read(block, first_line=first_line, now=now, final=final, before=before)
        reading = self._read_around_reports(before, block, first_line, now, final=final)
        if not final and not reading.consumed and len(block) >= MAX_HELD_BYTES:
            whole_lines = block[: block.rfind(b"\n") + 1]
            return self._read_around_reports(before, whole_lines, first_line, now, final=True)
        return reading

    def _read_around_reports(self, before: bytes, block: bytes, first_line: int, now: float, *, final: bool) -> Reading:
        raws = block.split(b"\n")
        if not final or not raws[-1]:
            raws.pop()
        texts = [_decoded(raw) for raw in raws]
        lines = [ci.unwrapped(text) for text in texts]
        events, done, shortened, unfinished = list[Event](), 0, 0, False

        def read_up_to(end: int, *, is_complete: bool) -> Reading:
            between = b"".join(_for_the_log(raws[n], texts[n], lines[n]) + b"\n" for n in range(done, end))
            earlier = b"" if done else before  # no line belongs to a record on the other side of a report
            return Reader.read(self, between, first_line=first_line + done, now=now, final=is_complete, before=earlier)

        rest, is_complete = len(lines), final
        for report in reports_in(lines):
            if report.may_grow and not final:
                rest, is_complete = report.start, report.tool is not None
                unfinished = bool(report.tool and (report.tool.until or report.tool.last))
                break
            if report.tool:
                gap = read_up_to(report.start, is_complete=True)
                events += gap.events + self._events_of(report, texts, lines, first_line, now)
                done, shortened = report.end, shortened + gap.shortened
        last = read_up_to(rest, is_complete=is_complete)
        done += last.lines
        consumed = min(sum(map(len, raws[:done])) + done, len(block))
        return Reading(events + last.events, consumed, done, unfinished or last.unfinished, shortened + last.shortened)

    def _events_of(self, report: Report, texts: list[str], lines: list[str], first: int, now: float) -> list[Event]:
        stamp = ci.stamp_of(texts[report.start])
        time = (stamp and parse_stamp(stamp, now)) or now
        return [
            Event(first + block.start, first + block.end - 1, time, Level.ERROR, block.text)
            for block in blocks_of(report, lines)
            if block.role is Role.ERROR or is_reported(block, lines)
            if not any(regex.search(block.text) for regex in self._ignoring)
        ]


def _decoded(raw: bytes) -> str:
    return raw[:MAX_LINE_BYTES].decode(errors="replace")


def _for_the_log(raw: bytes, text: str, line: str) -> bytes:
    """The reader of logs knows colours and times, but not lines that were overwritten or a CI system's marks."""
    if not _is_wrapped(text):
        return raw
    return f"{stamp} {line}".encode() if (stamp := ci.stamp_of(text)) else line.encode()


def _is_wrapped(text: str) -> bool:
    return bool(_WRAPPED.search("\n" + text)) and not is_record(text)


def _has_report(block: bytes) -> bool:
    """Whether any line starts a report or is wrapped. A server's records are passed over in one search."""
    others, position = b"".join(_OTHER_THAN_A_RECORD.findall(b"\n" + block)) + b"\n", 0
    while not others.isspace() and (sign := _signs().search(others, position)):
        start, position = others.rfind(b"\n", 0, sign.end() - 1) + 1, others.index(b"\n", sign.end() - 1)
        text = _decoded(others[start:position])
        line = ci.unwrapped(text)[:MAX_CAUSE_CHARS]
        if _is_wrapped(text) or (_ANY_HEAD.match(line) and any(heads_in([line]))):
            return True
    return False


def _source_of(sign: str) -> str:
    """For a sign in the raw line, where a time may stand before the line's start, and blanks before its end."""
    source = re.escape(sign.strip("\n")).replace("0", r"\d")
    before = r"(?:\n(?:\xef\xbb\xbf)?|\dZ\ )" if sign.startswith("\n") else ""
    return before + source + (r"[ \t\r]*\n" if sign.endswith("\n") else "")


_WRAPPED = lazy("|".join((r"\r[^\r\n]|\x08", *map(_source_of, ci.SIGNS))))


@cache
def _signs() -> Any:
    """RE2 scans for all signs at once. A colour may stand in the middle of one, so it counts as a sign itself."""
    import re2

    options = re2.Options()
    options.encoding = re2.Options.Encoding.LATIN1
    sources = (r"\x1b", _WRAPPED.pattern, *(_source_of(sign) for tool in TOOLS for sign in tool.signs))
    return re2.compile("|".join(sources).encode(), options)
