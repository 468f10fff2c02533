"""Finding the signs in a block that has been read for its errors, at a cost that has a bound whatever it holds."""

import math
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator

import stringzilla

from slsm_reflect.columns import Columns
from slsm_reflect.compiling import built_in
from slsm_reflect.events import Event, Level
from slsm_reflect.limits import MAX_SAMPLE_CHARS
from slsm_reflect.logs.automata import lines_matching
from slsm_reflect.logs.lines import Line, LineParser
from slsm_reflect.logs.neighbours import BOM
from slsm_reflect.logs.stamps import STAMP
from slsm_reflect.signs.kinds import Run, Sign, Signs
from slsm_reflect.signs.runs import ends_of, runs_in
from slsm_reflect.signs.wordings import HINT, sign_of

# Of each block:
_MAX_WORDINGS = 200  # among its hinted lines. One line of each is parsed
_MAX_TIMED = 1000  # of those lines; past that, one stands for several like it
_MAX_PROBES = 700
_FRESH_LINES = 50  # at its end, which were written when the file was, unless they say otherwise

_MAX_STAMP_END, _DRIFT = 300, 30  # characters; what comes before a stamp, such as a client's address, varies in length
_VALUES, _KEY_BYTES = b"0123456789abcdef", 300
_MAY_HAVE_TIME = built_in(rb":\d\d[:.]\d\d|\d{10}|\d\d[-/.]\d\d[-/.]\d")


class SignFinder:
    """For one block. The parser's clock is set."""

    def __init__(self, block: bytes, parser: LineParser) -> None:
        self._block, self._parser = block, parser
        self._stamp_at: int | None = None  # where the parser last found a line's time

    def signs(self, errors: Columns, first_line: int, now: float) -> Signs:
        """`errors` are the block's own."""
        runs, lines = runs_in(self._block, self._time_of, _MAX_PROBES), stringzilla.count(self._block, b"\n")
        found: list[tuple[Sign, Event]] = []
        in_errors = sum(errors.end_lines) - sum(errors.lines) + len(errors)
        for group in _thinned(self._alike(errors, first_line) if in_errors < max(lines, 1) else []):
            line = self._parse(raw := group[0][1])
            is_record = line.time or line.level or not (runs or raw[:1].isspace())
            if not (sign := is_record and not line.partial and sign_of(line)):
                continue
            for number, raw, times in group:
                time = self._time_of(raw) if line.time and len(group) > 1 else line.time
                if time or number >= first_line + lines - _FRESH_LINES:
                    found += [(sign[0], Event(number, number, time or now, Level.WARNING, *sign[1:]))] * times
        trouble = len(found) + in_errors
        routine = max(1 - trouble / max(lines, 1), 0)
        return Signs(found, [run._replace(lines=round(run.lines * routine)) for run in runs or [Run(now, now, lines)]])

    def extent(self, lines: int) -> Signs:
        """For a block that is not searched: only that the log went on."""
        times = sorted(time for _, time in ends_of(self._block, self._time_of))
        return Signs(runs=[Run(times[0], times[-1], lines, math.inf)] if times else [])

    def _alike(self, errors: Columns, first_line: int) -> list[list[tuple[int, bytes]]]:
        alike: dict[tuple[bytes, bool], list[tuple[int, bytes]]] = defaultdict(list)
        for number, raw in lines_matching(HINT, self._block, first_line):
            index = bisect_right(errors.lines, number)
            if not (index and number <= errors.end_lines[index - 1]):
                alike[raw.translate(None, _VALUES)[-_KEY_BYTES:], b"429" in raw].append((number, raw))
        return list(alike.values())

    def _parse(self, raw: bytes) -> Line:
        return self._parser.parse(raw[:MAX_SAMPLE_CHARS].removeprefix(BOM))

    def _time_of(self, raw: bytes) -> float | None:
        """Parsing a whole line takes twenty times as long as reading a stamp where the last one stood."""
        if self._parser.is_plain(raw):
            return self._parse(raw).time
        if not _MAY_HAVE_TIME.search(raw):
            return None
        text, clock = raw[:_MAX_STAMP_END].decode(errors="replace"), self._parser.clock
        stamp = STAMP.search(text)
        if stamp and self._stamp_at is not None and abs(stamp.start() - self._stamp_at) <= _DRIFT:
            return clock.time_of(stamp[0])
        time = self._parse(raw).time
        if time and stamp and abs((clock.time_of(stamp[0]) or 0) - time) < 1:
            self._stamp_at = stamp.start()
        return time


def _thinned(groups: list[list[tuple[int, bytes]]]) -> Iterator[list[tuple[int, bytes, int]]]:
    """Each line with how many it stands for. The commonest wordings are the ones that are thinned."""
    groups = sorted(groups, key=len)
    if len(groups) > _MAX_WORDINGS:
        rare, common = groups[: -_MAX_WORDINGS // 2], groups[-_MAX_WORDINGS // 2 :]
        groups = rare[:: _steps(len(rare), _MAX_WORDINGS // 2)] + common
    left = _MAX_TIMED
    for done, group in enumerate(groups):
        step = _steps(len(group), max(left // (len(groups) - done), 1))
        left -= len(group) // step
        yield [(*group[index], min(step, len(group) - index)) for index in range(0, len(group), step)]


def _steps(count: int, most: int) -> int:
    return -(count // -most)
