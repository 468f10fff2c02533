"""The layouts of a log's quiet lines, learned from the log itself, so that native code can pass over such lines.

A layout is a line that the parser found quiet, with its values left open. It ends after the level, if the line states
one. Nothing here knows a format or a level's spelling: a value is left open only if the parser still finds the line
quiet with an alarming value in its place.
"""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from enum import Enum
from functools import cache, lru_cache, partial
from itertools import accumulate

from slsm_reflect.compiling import built_in
from slsm_reflect.digits import ZEROED_DIGITS
from slsm_reflect.events import Level
from slsm_reflect.logs.automata import Openings, Reach, any_of, compiled, lines_holding, short_of
from slsm_reflect.logs.deaths import OVERRULING_HINTS, STEP_HINT
from slsm_reflect.logs.fields import opens_json
from slsm_reflect.logs.frames import KnownFrames
from slsm_reflect.logs.lines import Line, LineParser
from slsm_reflect.runtimes.stacks import CAUSED_BY, EXCEPTION
from slsm_reflect.tuples import NamedTuple

_MAX_LAYOUT_BYTES = 1500
_MAX_BYTES = 200_000  # of all layouts; past this the log has changed, or has no layout, and learning starts again
_FIRST_LESSON, _LONGEST_LESSON = 32, 50_000  # lines that no layout covered
_SAMPLE = 600  # of the lines of one lesson
_MAX_PLACES = 12  # that are tried for the level
_REST = rb"[^\n\r\x08]*"  # a carriage return or a backspace could write over the level

_FIVES, _ONES = (bytes.maketrans(b"0123456789", digit * 10) for digit in (b"5", b"1"))
_TEXT = rb'"(?:[^"\\]|\\.)*+"'
_FIXED = rb"(?P<fixed>(?:\x1b|\^\[)\[[\d;]*+m|\\u001b\[[\d;]*+m|\\.)"
_OPEN = {
    "text": rb'"(?:[^"\\\n]++|\\.)*+"',
    "path": rb'[^\s"\\\x08]++',
    "word": rb"[A-Za-z_]*+\d\w*+",
    "padding": rb"  ++",
    "hex": rb"[0-9a-f]++",
    "number": rb"\d++",
}
_ALARMING = {"text": b'"error"', "path": b"/error"}

# Where words decide, only numbers may vary. Before a stated level, any value may.
_NUMBERS = _FIXED + rb"|(?P<hex>\b(?:(?=[a-f]*+\d)|(?<=[0-9a-f]-))[0-9a-f]{4,}+\b)|(?P<number>\d++)"
_VALUES = (
    _FIXED
    + rb"""|(?P<key>%(text)s(?=\ ?:)) | (?P<text>(?<![^:=,\[\ ])(?!"\d++"|"[A-Z]++\ )%(text)s)
           |(?P<path>(?<![^\s="])(?:/|\w++://|[^\s"+]++\+[^\s"+]++\+)[^\s"\\]*+)
           |(?P<word>\b[A-Za-z_]*+\d\w*+) | (?P<padding>(?<=\S)\ \ ++)"""
    % {b"text": _TEXT}
)


_Test = Callable[[bytes], bool]


class _Value(NamedTuple):
    start: int
    end: int
    kind: str


class _Kind(Enum):
    RECORD = "several lines, such as a warning and its trace"
    STATED = "a line with a level, which ends the record before it"
    PLAIN = "any other line"


class _Layout(NamedTuple):
    pattern: bytes
    kind: _Kind


class Layouts:
    def __init__(self, parser: LineParser, lowest: Level, is_foreign: _Test, trusts_level: _Test) -> None:
        self._parse, self._lowest, self._is_foreign, self._trusts_level = parser.parse, lowest, is_foreign, trusts_level
        self._missed: list[bytes] = []
        self._missed_lines, self._lesson = 0, _FIRST_LESSON
        self._block, self._has_overwriting = b"", False
        self._deaths: list[int] = []  # where the block's lines start that may be louder than their level
        self.frames = KnownFrames(is_foreign)
        self._forget()

    def skipper_for(self, block: bytes) -> Reach:
        """What finds the block's next line that has no known layout."""
        if block is not self._block:
            self._block, self._has_overwriting = block, b"\r" in block or b"\x08" in block
            self._deaths = lines_holding(OVERRULING_HINTS, block)
        if self._has_overwriting:
            reach = self._reach(_quiet_lines)
        else:
            reach = self._by_starts or self._reach(_quiet_lines_never_overwritten)
        return partial(_stopped_at, self._deaths, reach) if self._deaths else reach

    def unknown_in(self, block: bytes, start: int, end: int) -> Iterator[int]:
        """Where the lines start that have no known layout."""
        past_quiet = self.skipper_for(block)
        return (
            past_quiet.others(block, start, end)
            if isinstance(past_quiet, Openings)
            else _each(past_quiet, block, start, end)
        )

    def short_of_deaths(self, block: bytes, start: int, end: int) -> int:
        """No line that ends before this offset is a step of a death."""
        return max(short_of(STEP_HINT, block, start, end), start)

    def unknown_among(self, text: bytes) -> Iterator[bytes]:
        """The text's lines, except for those that are known to state no level."""
        position, past_plain = 0, self._reach(_plain_lines)
        while (position := past_plain(text, position, len(text))) < len(text):
            start, position = position, text.index(b"\n", position) + 1
            yield text[start : position - 1]

    def note(self, raw: bytes, lines: int = 1) -> None:
        """A quiet line or record that was not passed over. Compiling is dear, so lessons get rarer as they go."""
        if lines == 1 and opens_json(raw):  # only the lines after it show what it is
            return
        self._missed.append(raw[: _MAX_LAYOUT_BYTES + 1] if lines == 1 else raw)
        self._missed_lines += lines
        if self._missed_lines >= self._lesson:
            self._learn(self._missed[:: self._missed_lines // min(self._lesson // 2, _SAMPLE) or 1])
            self._missed, self._missed_lines, self._lesson = [], 0, min(self._lesson * 2, _LONGEST_LESSON)

    def _forget(self) -> None:
        self._layouts: list[_Layout] = []  # as they were learned, so the commonest come first
        self._sightings: Counter[bytes] = Counter()
        self._deciding: dict[bytes, set[int]] = {}  # for each outline, the values that may not vary
        self._reach = cache(partial(compiled, self._layouts))
        self._by_starts: Openings | None = None  # if every layout leaves the rest of its line open
        self.has_wrappers = False  # of JSON
        self.are_all_heads = True  # each starts a record of a log that has one stream
        self.has_plain_times = False  # some layout has a time and no level

    def _learn(self, samples: list[bytes]) -> None:
        if (
            sum(len(layout.pattern) for layout in self._layouts) > _MAX_BYTES
            or max(len(self._sightings), len(self._deciding)) > 20 * _SAMPLE
        ):
            self._forget()
        samples = [raw for raw in samples if not any(map(self._is_foreign, raw.split(b"\n")))]
        found = (self._of_record(raw) if b"\n" in raw else self._of_line(raw) for raw in samples)
        new = sorted(
            {layout for layout in found if layout} - set(self._layouts), key=lambda layout: len(layout.pattern)
        )
        sizes = accumulate(len(layout.pattern) for layout in new)
        if learned := [layout for layout, size in zip(new, sizes, strict=True) if size <= _MAX_BYTES]:
            self._layouts += learned
            self._reach.cache_clear()
            self._by_starts = _by_starts(self._layouts)

    def _is_usual(self, outline: bytes) -> bool:
        self._sightings[outline] += 1
        return self._sightings[outline] > 1

    def _of_line(self, raw: bytes) -> _Layout | None:
        line = self._parse(raw)
        is_stated = line.level is not None and self._trusts_level(raw)
        level = self._place_of_level(raw, line) if is_stated else None
        if not self._is_quiet(line) or (level is None and len(raw) > _MAX_LAYOUT_BYTES):
            return None
        raw = raw.removesuffix(b"\r")
        spans = [(0, level[0]), (level[1], level[2])] if level else [(0, len(raw))]
        values = _values(_VALUES if is_stated else _NUMBERS, raw, spans)
        known, rest = raw[: spans[-1][1]], b"" if not level else _REST + rb"\} *" if raw.startswith(b"{") else _REST
        if not self._is_usual(outline := _pattern(known, values) + rest):
            return None
        self.has_wrappers |= bool(line.stream) and raw.startswith(b"{")
        self.has_plain_times |= line.level is None and (line.is_stamped or line.time is not None)
        self.are_all_heads &= line.level is not None and not line.stream
        fixed = self._deciding_in(outline, values, raw, line)
        varying = [value for n, value in enumerate(values) if n not in fixed]
        return _Layout(_pattern(known, varying) + rest, _Kind.STATED if line.level else _Kind.PLAIN)

    def _of_record(self, raw: bytes) -> _Layout | None:
        """Its words may be why it owns its trace, so of all that it says only the exceptions' messages may vary."""
        patterns = []
        for index, each in enumerate(raw.split(b"\n")):
            line = self._parse(each)
            if index == 0 and line.level is Level.WARNING and line.is_headed and (head := self._of_line(each)):
                patterns.append(head.pattern)
                continue
            name = line.text.partition(": ")[0].encode(errors="replace") + b": "
            is_open = line.level is None and (EXCEPTION.match(line.text) or CAUSED_BY.match(line.text))
            known = each[: each.find(name) + len(name)] if is_open and name in each else each.removesuffix(b"\r")
            values = _values(_NUMBERS, known, [(0, len(known))])
            fixed = set[int]()
            if line.fallback or self._is_quiet(line):
                outline = b"\n" + _pattern(known, values) + each[len(known) :]  # no line's own has a newline
                fixed = self._deciding_in(outline, values, each, line)
            varying = [value for n, value in enumerate(values) if n not in fixed]
            patterns.append(_pattern(known, varying) + (_REST if is_open and name in each else b""))
        pattern = rb"\r?\n".join(patterns)
        head_line = self._parse(raw.partition(b"\n")[0])
        self.are_all_heads &= head_line.level is not None and not head_line.stream
        return _Layout(pattern, _Kind.RECORD) if self._is_usual(pattern) else None

    def _place_of_level(self, raw: bytes, line: Line) -> tuple[int, int, int] | None:
        """Where the level starts and ends, and where enough has followed to show that it is one."""
        stated = line.stated.encode(errors="replace")
        places = [match.span() for match in re.finditer(re.escape(stated), raw)] if stated else []
        other = b"5" * len(stated) if stated.isdigit() else b"E" if len(stated) == 1 else b"ERROR"
        for start, end in reversed(places[:_MAX_PLACES]):
            if len(places) == 1 or self._parse(raw[:start] + other + raw[end:]).stated != line.stated:
                # glog's level is one letter, and only the time after it makes it one.
                after = re.match(rb"[\d :.]{0,24}" if start == 0 and len(stated) == 1 else rb" ?[\W]?", raw[end:])
                return start, end, end + len(after[0] if after else b"")
        return None

    def _deciding_in(self, outline: bytes, values: list[_Value], raw: bytes, line: Line) -> set[int]:
        if outline not in self._deciding:
            self._deciding[outline] = self._deciding_among(values, raw, line)
        return self._deciding[outline]

    def _deciding_among(self, values: list[_Value], raw: bytes, line: Line) -> set[int]:
        def may_vary(chosen: list[_Value]) -> bool:
            fives, ones, zeros = (_alarmed(raw, chosen, digits) for digits in (_FIVES, _ONES, ZEROED_DIGITS))
            if self._is_foreign(fives) or self._is_foreign(zeros):
                return False
            probes = [self._parse(each) for each in (fives, ones, zeros, _alarmed(raw, chosen, _FIVES, least=2))]
            is_stated_alike = all((probe.level is None) == (line.level is None) for probe in probes[:2])
            return is_stated_alike and all(map(self._is_quiet, probes))

        return set() if may_vary(values) else {n for n, value in enumerate(values) if not may_vary([value])}

    def _is_quiet(self, line: Line) -> bool:
        return not line.partial and (line.verdict() or 0) < self._lowest


def _each(past_quiet: Reach, block: bytes, start: int, end: int) -> Iterator[int]:
    while start:
        yield (start := past_quiet(block, start, end))
        start = block.find(b"\n", start) + 1


def _stopped_at(stops: list[int], reach: Reach, text: bytes, start: int, end: int) -> int:
    index = bisect_left(stops, start)
    end = min([end, *stops[index : index + 1]])
    return reach(text, start, end) if start < end else start


def _values(kinds: bytes, raw: bytes, spans: list[tuple[int, int]]) -> list[_Value]:
    found = (match for span in spans for match in built_in(kinds, re.VERBOSE).finditer(raw, *span))
    return [_Value(*match.span(), match.lastgroup) for match in found if match.lastgroup in _OPEN]


def _alarmed(raw: bytes, values: list[_Value], digits: bytes, least: int = 1) -> bytes:
    """Fives make a failed request, a count of failures or a high level, and ones an urgent priority.

    Each value gets at `least` so many characters, since a level of one digit may be followed by one of two.
    """
    for start, end, kind in reversed(values):
        raw = raw[:start] + _ALARMING.get(kind, raw[start:end].ljust(least, b"0").translate(digits)) + raw[end:]
    return raw


_escaped = lru_cache(maxsize=512)(re.escape)  # most of what stands between values is one sign


def _pattern(raw: bytes, values: list[_Value]) -> bytes:
    pieces, position = list[bytes](), 0
    for start, end, kind in values:
        pieces += _escaped(raw[position:start]), _OPEN[kind]
        position = end
    return b"".join(pieces) + re.escape(raw[position:])


def _quiet_lines(layouts: Sequence[_Layout]) -> bytes:
    """A record is passed over only before a line that ends it, or more of its trace could follow."""
    records, stated, plain = (_any_of(layouts, kind) for kind in _Kind)
    return rb"(?:%s(?:\r?\n)*+(?=%s)|%s|%s)*+" % (records, stated, stated, plain)


def _quiet_lines_never_overwritten(layouts: Sequence[_Layout]) -> bytes:
    return _quiet_lines(layouts).replace(_REST, rb"[^\n]*")  # which is twice as fast


def _by_starts(layouts: Sequence[_Layout]) -> Openings | None:
    if all(kind is _Kind.STATED and pattern.endswith(_REST) for pattern, kind in layouts):
        return Openings(pattern.removesuffix(_REST) for pattern, _ in layouts)
    return None


def _plain_lines(layouts: Sequence[_Layout]) -> bytes:
    return b"(?:%s)*+" % _any_of(layouts, _Kind.PLAIN)


def _any_of(layouts: Sequence[_Layout], kind: _Kind) -> bytes:
    return any_of(layout.pattern for layout in layouts if layout.kind is kind) + rb"\r?\n"
