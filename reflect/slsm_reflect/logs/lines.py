"""One physical line, with its wrappers and header taken off."""

from itertools import count
from typing import NamedTuple

from slsm_reflect.events import Event, Level
from slsm_reflect.logs import structured
from slsm_reflect.logs.headers import Header, read_header
from slsm_reflect.logs.stacks import PREFIXED_PART
from slsm_reflect.logs.stamps import FRACTION, parse_stamp
from slsm_reflect.logs.wrappers import Unwrapped, unwrap_json, unwrap_text, without_colour
from slsm_reflect.problems.shapes import ZEROED_DIGITS
from slsm_reflect.problems.templates import GAP

_new = tuple.__new__  # twice as fast as calling a NamedTuple
_MAX_WRAPPERS = 3
_MAX_REMEMBERED = 10_000
_MAX_REMEMBERED_BYTES = 1000


class Line(NamedTuple):
    text: str
    level: Level | None  # None if it states none
    time: float | None
    stream: str = ""
    fallback: Level | None = None  # the level that its wrapper gave it
    partial: bool = False  # `text` is the raw start of a line that goes on in the stream's next record
    starts_afresh: bool = False  # it is known to have a level, a time and a message that continues nothing


class _Layout(NamedTuple):
    """Where the parts of a plain line are. Lines that differ only in their digits share one."""

    level: Level | None
    seconds: slice
    zone: slice
    message: slice
    starts_afresh: bool


_NO_LAYOUT = _Layout(None, slice(0), slice(0), slice(0), starts_afresh=False)


class LineParser:
    def __init__(self, formats: tuple[str, ...], now: float) -> None:
        self._formats, self._now = formats, now
        self._layouts: dict[bytes, _Layout] = {}
        self._headers: dict[bytes, Header] = {}
        self._times: dict[str, float | None] = {"": None}

    def set_clock(self, now: float) -> None:
        """A stamp with no year or no date means something else on another day."""
        if abs(now - self._now) > 60 or len(self._times) > _MAX_REMEMBERED:
            self._now, self._times = now, {"": None}

    def parse(self, raw: bytes) -> Line:
        text, key = _decoded(raw), raw.translate(ZEROED_DIGITS)
        if layout := self._layouts.get(key):
            level, seconds, zone, message, starts_afresh = layout
            stamp = text[seconds] + text[zone]
            time = self._times.get(stamp) or self._time_of(stamp)
            return _new(Line, (text[message], level, time, "", None, False, starts_afresh))
        return self._unwrap(Unwrapped(text), key)

    def parse_run(self, lines: bytes, first: int) -> tuple[list[Event], int]:
        """An event for each line, of whatever level, until one does not start afresh; and how many lines are left."""
        layouts, times, run = self._layouts, self._times, list[Event]()
        keys, texts = lines.translate(ZEROED_DIGITS).split(b"\n"), _decoded(lines).split("\n")
        for number, key, text in zip(count(first), keys, texts, strict=False):
            level, seconds, zone, message, starts_afresh = layouts.get(key) or self._first_layout(text, key)
            stamp = text[seconds] + text[zone]
            if not (starts_afresh and (time := times.get(stamp) or self._time_of(stamp))):
                break
            run.append(_new(Event, (number, number, time, level, text[message].strip(), "", False)))
        return run, len(keys) - len(run)

    def parse_joined(self, start: str, last: Line, raw: bytes) -> Line:
        """The line that partial records began, and that `raw` ends."""
        text = raw.decode(errors="replace").rstrip("\r")
        record = structured.parse_json(text) if text.startswith("{") else None
        outer = (unwrap_json(record) if record else unwrap_text(text)) or Unwrapped(last.text, last.stream)
        return self._unwrap(outer._replace(text=start + outer.text), None)

    def _first_layout(self, text: str, key: bytes) -> _Layout:
        self._unwrap(Unwrapped(text), key)
        return self._layouts.get(key, _NO_LAYOUT)

    def _unwrap(self, outer: Unwrapped, key: bytes | None) -> Line:
        original = outer.text
        for _ in range(_MAX_WRAPPERS):
            if outer.partial:
                return Line(outer.text, None, None, outer.stream, partial=True)
            text = without_colour(outer.text.removesuffix("\r"))
            record = structured.parse_json(text) if text.startswith("{") else None
            inner = unwrap_json(record) if record else unwrap_text(text)
            if inner is None:
                break
            outer = inner._replace(
                stream=outer.stream + inner.stream, stamp=outer.stamp or inner.stamp, level=inner.level or outer.level
            )
        else:
            text, record = outer.text, None
        if record := record or ("=" in text and structured.parse_logfmt(text)) or None:
            level, stamp, message = structured.read_record(record)
        else:
            level, stamp, message = self._split(text, key if text == original.removesuffix("\r") else None)
        # A wrapper's time has a zone more often than the program's own, unless it is syslog's with no year.
        stamps = (outer.stamp, stamp) if outer.stamp[:1].isdigit() else (stamp, outer.stamp)
        return Line(message, level, self._time_of(stamps[0]) or self._time_of(stamps[1]), outer.stream, outer.level)

    def _split(self, text: str, key: bytes | None) -> tuple[Level | None, str, str]:
        header = read_header(text, self._formats) if key else self._header_of(text)  # with a key, its layout is kept
        message = text[header.start : header.end]
        if header.status:
            message = f"{message}{GAP}status {header.status}"
        elif header.level and '{"' in message:
            message = structured.expand_context(message)
        elif key and len(key) < _MAX_REMEMBERED_BYTES and not header.by_number:
            self._remember(key, header.level, text, header.time, slice(header.start, len(text)))
        return header.level, text[slice(*header.time)], message

    def _header_of(self, text: str) -> Header:
        """A wrapped line has no layout, but its header can be remembered in the same way."""
        key = text.encode(errors="replace").translate(ZEROED_DIGITS)
        if header := self._headers.get(key):
            return header
        if len(self._headers) >= _MAX_REMEMBERED:
            self._headers.clear()
        header = read_header(text, self._formats)
        if len(key) < _MAX_REMEMBERED_BYTES and not header.by_number:
            self._headers[key] = header
        return header

    def _remember(self, key: bytes, level: Level | None, text: str, time: tuple[int, int], message: slice) -> None:
        if len(self._layouts) >= _MAX_REMEMBERED:
            self._layouts.clear()
        start, end = time
        fraction = FRACTION.search(text, start, end)
        before, after = fraction.span() if fraction else (end, end)
        starts_afresh = bool(level) and end > start and not PREFIXED_PART.match(text[message])
        self._layouts[key] = _Layout(level, slice(start, before), slice(after, end), message, starts_afresh)

    def _time_of(self, stamp: str) -> float | None:
        if stamp not in self._times:
            whole = FRACTION.sub("", stamp[:60])
            if whole not in self._times:
                self._times[whole] = parse_stamp(whole, self._now)
            return self._times[whole]
        return self._times[stamp]


def _decoded(raw: bytes) -> str:
    return raw.decode(errors="replace").replace("\xa0", " ")  # as in text copied from a page
