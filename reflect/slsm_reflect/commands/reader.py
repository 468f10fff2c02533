"""Reading a log that may hold a build's or a test runner's output: one event for each failed test or diagnostic."""

import re
from functools import cache
from itertools import chain
from typing import Any

from slsm_reflect.commands import ci
from slsm_reflect.commands.blocks import blocks_of
from slsm_reflect.commands.ranking import is_reported
from slsm_reflect.commands.reports import RECORD, Report, is_record, reports_in
from slsm_reflect.commands.tools import TOOLS
from slsm_reflect.commands.tools.tool import Role
from slsm_reflect.compiling import lazy, linear
from slsm_reflect.events import Event, Level, Reading
from slsm_reflect.limits import MAX_CAUSE_CHARS, MAX_HELD_BYTES, MAX_LINE_BYTES
from slsm_reflect.logs.lines import ZEROED_DIGITS
from slsm_reflect.logs.reader import Reader, Stretch
from slsm_reflect.logs.stamps import parse_stamp
from slsm_reflect.logs.verdicts import judge
from slsm_reflect.rules import Rules

_WINDOW_BYTES, _MAX_WINDOW_BYTES = 400, 1 << 16  # it widens while reports come close together
_CONTEXT_BYTES = 1 << 15
_MAX_REMEMBERED = 10_000
_RECORD = re.compile(RECORD.encode(), re.VERBOSE)
_LONE = [tool for tool in TOOLS if tool.role is Role.CHATTER and not tool.body and not tool.until]
_LONE_CHATTER = lazy("|".join(f"(?-x:{tool.head})" for tool in _LONE))
_OTHER_HEAD = lazy("|".join(f"(?-x:{tool.head})" for tool in TOOLS if tool not in _LONE))


class ReportReader(Reader):
    """Cuts the known tools' reports out of a block. What lies between them is read as any log is."""

    def __init__(self, rules: Rules, lowest: Level) -> None:
        super().__init__(rules, lowest)
        self._ignoring = [linear(pattern) for pattern in rules.ignore]
        self._unsigned: set[bytes] = set()  # lines that hold no sign, with their digits zeroed

    def read(self, block: bytes, *, first_line: int, now: float, final: bool, before: bytes = b"") -> Reading:
        """The log is read up to a line that may start a report, and then a window around that line, in turn."""
        readings, done, number, window = list[Reading](), 0, first_line, _WINDOW_BYTES
        while True:
            log, stop = self._read_until(self._is_foreign, Stretch(before, block, done, number), now, final=final)
            readings.append(log)
            if stop is None:
                break
            window = min(window * 2, _MAX_WINDOW_BYTES) if stop - done < _WINDOW_BYTES else _WINDOW_BYTES
            done, number = done + log.consumed, number + log.lines
            around, is_last = self._read_window(Stretch(before, block, done, number), stop, window, now, final=final)
            readings.append(around)
            done, number = done + around.consumed, number + around.lines
            if is_last:
                break
        events, consumed, lines, unfinished, shortened = zip(*readings, strict=True)
        return Reading(list(chain(*events)), sum(consumed), sum(lines), unfinished[-1], sum(shortened))

    def _read_window(self, stretch: Stretch, stop: int, size: int, now: float, *, final: bool) -> tuple[Reading, bool]:
        """It widens until the line at `stop` is settled. Also whether it reached the end of the block."""
        before, block, start, first_line = stretch
        before = block[start - _CONTEXT_BYTES : start] if start >= _CONTEXT_BYTES else before + block[:start]
        while True:
            text, is_last = block[start : stop + size], stop + size >= len(block)
            reading = self._read_around_reports(before, text, first_line, now, final=final and is_last)
            if is_last or start + reading.consumed > stop:
                break
            size *= 4
        if not final and not reading.consumed and len(text) >= MAX_HELD_BYTES:
            reading = self._read_around_reports(before, text[: text.rfind(b"\n") + 1], first_line, now, final=True)
        return reading, is_last

    def _is_foreign(self, raw: bytes) -> bool:
        """Whether the line starts a report or is wrapped."""
        if _RECORD.match(raw) or (key := raw.translate(ZEROED_DIGITS)) in self._unsigned:
            return False
        if not _signs().search(b"\n%s\n" % raw):
            if len(self._unsigned) >= _MAX_REMEMBERED:
                self._unsigned.clear()
            self._unsigned.add(key[:MAX_CAUSE_CHARS])
            return False
        text = _decoded(raw)
        line = ci.unwrapped(text)[:MAX_CAUSE_CHARS]
        return _is_wrapped(text) or bool(
            _OTHER_HEAD.match(line) or (_LONE_CHATTER.match(line) and not _is_mere_chatter(line))
        )

    def _trusts_level(self, raw: bytes) -> bool:
        """Some heads start with a quiet level, as sbt's "[info] - a test *** FAILED ***" does."""
        first_word = re.escape(ci.unwrapped(_decoded(raw)).strip().partition(" ")[0])
        return super()._trusts_level(raw) and (bool(_RECORD.match(raw)) or f"{first_word} " not in _OTHER_HEAD.pattern)

    def _read_around_reports(self, before: bytes, block: bytes, first_line: int, now: float, *, final: bool) -> Reading:
        raws = block.split(b"\n")
        if not final or not raws[-1]:
            raws.pop()
        texts = [_decoded(raw) for raw in raws]
        lines = [ci.unwrapped(text) for text in texts]
        events, done, shortened, unfinished = list[Event](), 0, 0, False

        def read_up_to(end: int, *, is_complete: bool) -> Reading:
            if end == done:
                return Reading([], 0, 0, False, 0)
            between = b"".join(_for_the_log(raws[n], texts[n], lines[n]) + b"\n" for n in range(done, end))
            earlier = b"" if done else before  # no line belongs to a record on the other side of a report
            return self._read_until(None, Stretch(earlier, between, 0, first_line + done), now, final=is_complete)[0]

        rest, is_complete = len(lines), final
        for report in reports_in(lines):
            if report.may_grow and not final:
                rest, is_complete = report.start, report.tool is not None
                unfinished = bool(report.tool and (report.tool.until or report.tool.last))
                break
            if report.tool and not _is_mere_chatter(lines[report.start]):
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


def _is_mere_chatter(line: str) -> bool:
    """A report of one line, such as a passed test, that the reader of logs finds quiet too and so may pass over."""
    return bool(_LONE_CHATTER.match(line)) and judge(line) < Level.WARNING and not _OTHER_HEAD.match(line)


def _decoded(raw: bytes) -> str:
    return raw[:MAX_LINE_BYTES].decode(errors="replace")


def _for_the_log(raw: bytes, text: str, line: str) -> bytes:
    """The reader of logs knows colours and times, but not lines that were overwritten or a CI system's marks."""
    if not _is_wrapped(text):
        return raw
    return f"{stamp} {line}".encode() if (stamp := ci.stamp_of(text)) else line.encode()


def _is_wrapped(text: str) -> bool:
    return bool(_WRAPPED.search("\n" + text)) and not is_record(text)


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
