"""Reading a log that may hold a build's or a test runner's output: one event for each failed test or diagnostic."""

import re
from collections.abc import Iterator
from functools import cached_property, lru_cache
from io import BytesIO
from itertools import islice

from slsm_reflect.columns import in_turn
from slsm_reflect.compiling import built_in
from slsm_reflect.digits import ZEROED_DIGITS
from slsm_reflect.events import Event, Level, Reading
from slsm_reflect.limits import MAX_HELD_BYTES, MAX_LINE_BYTES
from slsm_reflect.logs.lines import LineParser, Placed
from slsm_reflect.logs.reader import Reader, Stretch
from slsm_reflect.logs.stamps import parse_stamp
from slsm_reflect.logs.verdicts import judge
from slsm_reflect.output import ci
from slsm_reflect.output.blocks import Block, blocks_of
from slsm_reflect.output.ranking import is_reported
from slsm_reflect.output.reports import RECORD, Report, ReportFinder, is_record, tools_signing, with_head
from slsm_reflect.output.tools import TOOLS
from slsm_reflect.output.tools.tool import Role, Tool

_MAX_REMEMBERED_BYTES = 1000
_RECORD = built_in(RECORD.encode(), re.VERBOSE)
_LONE_CHATTER = {tool for tool in TOOLS if tool.role is Role.CHATTER and not tool.body and not tool.until}
_OTHER_HEADS = "|".join(tool.head for tool in TOOLS if tool not in _LONE_CHATTER)


class _CiLineParser(LineParser):
    """The parser of logs knows colours and times, but not lines that were overwritten or a CI system's marks."""

    def _as_shown(self, text: str) -> str:
        if not is_record(text) and ci.is_wrapped(text) and "\n" not in text:
            text = " ".join(filter(None, (ci.stamp_of(text), ci.unwrapped(text))))
        return super()._as_shown(text)


class _Reports:
    """The reports of one block."""

    def __init__(self, block: bytes, *, final: bool) -> None:
        self._block = block
        self._final, self._finder = final, ReportFinder()
        self.latest = Report(None, 0, 0, False)

    def one_starts(self, raw: bytes, placed: Placed) -> bool:
        """If so, it becomes the `latest`, by the numbers of its lines. That may grow only if it can be waited for."""
        number, _, offset, line = placed
        may_recur = not line.time and len(raw) < _MAX_REMEMBERED_BYTES
        for tool in _remembered_heads(raw) if may_recur else _tools_headed_by(raw):
            may_wait = not self._final and len(self._block) - offset < MAX_HELD_BYTES
            report = self._finder.report_at(number, tool, map(_shown, self.raws_from(offset)))
            if report and (report.tool or may_wait):
                self.latest = report._replace(may_grow=False) if report.may_grow and not may_wait else report
                return True
        return False

    def raws_from(self, offset: int) -> Iterator[bytes]:
        """With their newlines. It serves until the next is asked for."""
        self._lines.seek(offset)
        return self._lines

    @cached_property
    def _lines(self) -> BytesIO:
        return BytesIO(self._block if self._final else self._block[: self._block.rfind(b"\n") + 1])


class ReportReader(Reader):
    """Cuts the known tools' reports out of a block. What lies between them is read as any log is."""

    _parser_type = _CiLineParser

    def read(self, block: bytes, *, first_line: int, now: float, final: bool, before: bytes = b"") -> Reading:
        reports, readings = _Reports(block, final=final), list[Reading]()
        stretch = Stretch(before, block, 0, first_line)
        while True:
            log, stop = self._read_until(reports.one_starts, stretch, now, final=final)
            tool, start, end, may_grow = reports.latest
            if stop is not None and tool is None:  # its next lines will show whether it is a report or more of the log
                log, stop = self._read_until(None, stretch._replace(block=block[:stop]), now, final=False)
            readings.append(log)
            if stop is None or tool is None:
                break
            if may_grow:
                readings.append(Reading([], 0, 0, bool(tool.until or tool.last), 0))
                break
            raws = list(islice(reports.raws_from(stop), end - start))
            size = sum(map(len, raws))
            readings.append(Reading(self._events_of(tool, raws, start, now), size, len(raws), False, 0))
            stretch = Stretch(before, block, stop + size, end)
        events, consumed, lines, unfinished, shortened = zip(*readings, strict=True)
        return Reading(in_turn(events), sum(consumed), sum(lines), unfinished[-1], sum(shortened))

    def _is_foreign(self, raw: bytes) -> bool:
        return bool(_tools_headed_by(raw))

    def _trusts_level(self, raw: bytes) -> bool:
        """Some heads start with a quiet level, as sbt's "[info] - a test *** FAILED ***" does."""
        first_word = re.escape(_shown(raw).strip().partition(" ")[0])
        return super()._trusts_level(raw) and (bool(_RECORD.match(raw)) or f"{first_word} " not in _OTHER_HEADS)

    def _events_of(self, tool: Tool, raws: list[bytes], first: int, now: float) -> list[Event]:
        if not (blocks := _errors_in(tool, tuple(map(_shown, raws)))):
            return []
        stamp = ci.stamp_of(_decoded(raws[0]))
        time = (stamp and parse_stamp(stamp, now)) or now
        return [Event(first + block.start, first + block.end - 1, time, Level.ERROR, block.text) for block in blocks]


def _tools_headed_by(raw: bytes) -> list[Tool]:
    """A report of one line, such as a passed test, is left to the reader of logs if that finds it quiet too."""
    if _RECORD.match(raw):
        return []
    is_short = len(raw) < _MAX_REMEMBERED_BYTES
    return _heads(raw, _tools_signing(raw.translate(ZEROED_DIGITS)) if is_short else tools_signing(_shown(raw)))


_remembered_heads = lru_cache(maxsize=10_000)(_tools_headed_by)


def _heads(raw: bytes, signing: list[Tool]) -> list[Tool]:
    if not signing:
        return []
    tools = with_head(signing, line := _shown(raw))
    return [] if tools and _LONE_CHATTER.issuperset(tools) and judge(line) < Level.WARNING else tools


@lru_cache(maxsize=10_000)
def _tools_signing(zeroed: bytes) -> list[Tool]:
    return tools_signing(_shown(zeroed))


@lru_cache(maxsize=512)  # a broken build repeats its reports word for word
def _errors_in(tool: Tool, report: tuple[str, ...]) -> list[Block]:
    lines = list(report)
    blocks = blocks_of(Report(tool, 0, len(lines), False), lines)
    return [block for block in blocks if block.role is Role.ERROR or is_reported(block, lines)]


def _decoded(raw: bytes) -> str:
    return raw[:MAX_LINE_BYTES].removesuffix(b"\n").decode(errors="replace")


def _shown(raw: bytes) -> str:
    return _remembered_text(raw) if len(raw) < _MAX_REMEMBERED_BYTES else ci.unwrapped(_decoded(raw))


@lru_cache(maxsize=4096)
def _remembered_text(raw: bytes) -> str:
    return ci.unwrapped(_decoded(raw))
