"""One physical line, with its wrappers and header taken off."""

from collections.abc import Container, Sequence
from functools import cache
from io import BytesIO
from itertools import count

import stringzilla

from slsm_reflect.columns import Columns, Likeness, outline_of
from slsm_reflect.compiling import lazy
from slsm_reflect.digits import ZEROED_DIGITS
from slsm_reflect.events import Level
from slsm_reflect.hints import Any
from slsm_reflect.logs import deaths, opentelemetry, structured
from slsm_reflect.logs.fields import Fields, fields_of, parse_cut_json, parse_json, parse_logfmt
from slsm_reflect.logs.headers import Header, read_header
from slsm_reflect.logs.repeats import Repeats
from slsm_reflect.logs.stamps import FRACTION, Clock
from slsm_reflect.logs.verdicts import field_in, judge
from slsm_reflect.logs.wrappers import Unwrapped, has_controls, unwrap_json, unwrap_text, without_controls
from slsm_reflect.runtimes.stacks import PREFIXED_PART
from slsm_reflect.tuples import NamedTuple

_new = tuple.__new__  # twice as fast as calling a NamedTuple
_TIME_OF_DAY = lazy(r"\d\d?:[\d:.,]++")
_MAX_WRAPPERS, _OPENING_CHARS = 3, 500
_MAX_REMEMBERED, _UNTIMED = 10_000, float("-inf")
_MAX_KEY_BYTES = 1000  # a line of this length or more is not remembered


class Line(NamedTuple):
    text: str
    level: Level | None = None  # None if it states none
    stated: str = ""  # the word or number that decides the level, whatever follows it
    is_stamped: bool = False  # it has a time of its own, and not only its wrapper's
    is_headed: bool = False  # it has a real log's header, so plain text after it is more of its message
    starts_afresh: bool = False  # it has a level and a message, and continues nothing
    ends_program: bool = False
    lacks_date: bool = False  # it has no level, and only the time of day, as tools print among their other output
    time: float | None = None
    stream: str = ""
    service: str = ""
    fallback: Level | None = None  # the level that its wrapper gave it
    partial: bool = False  # `text` is the raw start of a line that goes on in the stream's next record
    records: tuple["Line", ...] = ()  # where one line holds several
    step: int = 0  # among the lines in which a process manager tells of one death

    def verdict(self) -> Level | None:
        """The level of the record that it would start. A blank line starts none."""
        return self.level or (self.fallback or judge(self.text) if self.text.strip() else None)


_TIME = Line._fields.index("time")
_OF_HEADER = slice(Line._fields.index("level"), _TIME)


class Placed(NamedTuple):
    first: int  # line numbers
    last: int
    offset: int  # in the block
    line: Line


class _Form(Likeness):
    """Where the parts of a plain line are. Lines that differ only in their digits share one."""

    def __init__(self, text: str, header: Header, line: Line) -> None:
        start, end = header.time
        found = FRACTION.search(text, start, end)
        before, after = found.span() if found else (end, end)
        self.stamp, self.seconds, self.zone = slice(start, end), slice(start, before), slice(after, end)
        self.fraction = slice(min(before + 1, after), after)
        self.per_second = 10 ** len(text[self.fraction])
        self.text, self.line = slice(header.start, len(text)), line
        self.message = slice(len(text) - len(line.text.lstrip()), len(text.rstrip()))
        super().__init__(outline_of(text[self.message]), line.level or Level.DEBUG, "", line.ends_program)


class LineParser:
    def __init__(self, formats: tuple[str, ...], lowest: Level) -> None:
        self.clock = Clock()
        self._formats, self._lowest = formats, lowest
        self._forms: dict[bytes, _Form] = {}
        self._afresh: dict[bytes, _Form] = {}  # those of them that start afresh, by key and newline
        self._untimed: dict[bytes, Line] = {}  # frames and chatter come again word for word
        self._repeats, self._stamp = Repeats[Line](), ""  # the stamp is the one that told the latest line's time

    def parse(self, raw: bytes) -> Line:
        if (is_short := len(raw) < _MAX_KEY_BYTES) and (line := self._untimed.get(raw)):
            return line
        key = _key_of_raw(raw)
        if form := self._forms.get(key):
            text, line = _decoded(raw), form.line
            time = self.clock.time_of(text[form.seconds] + text[form.zone]) if line.is_stamped else None
            line = _like(line, text[form.text], time and time + int(text[form.fraction] or 0) / form.per_second)
        elif (repeat := self._repeats.recall(raw, key)) and (time := self.clock.time_of(repeat[1])):
            line = repeat[0]
            return _new(Line, (*line[:_TIME], time, *line[_TIME + 1 :]))
        else:
            self._stamp = ""
            line = self._unwrap(Unwrapped(_decoded(raw)))
            if line.time and self._stamp and self._stamp not in line.text:
                self._repeats.note(raw, key, self._stamp.encode(errors="replace"), line)
        if is_short and not (line.time or (line.is_stamped and b":" in raw)):
            if len(self._untimed) >= _MAX_REMEMBERED:
                self._untimed.clear()
            self._untimed[raw] = line
        return line

    def is_plain(self, raw: bytes) -> bool:
        """Whether lines like this one, which has been parsed, can be read in bulk."""
        return _key_of_raw(raw) in self._forms

    def parse_run(self, lines: bytes, numbers: Sequence[int]) -> tuple[Columns, int]:
        """An event for each line, of whatever level, until one does not start afresh; and how many lines are left.

        It is `parse` in bulk: each form is worked out once, and the lines are then only cut up.
        """
        lines = lines.replace(b"\r\n", b"\n").removesuffix(b"\r") if b"\r" in lines else lines
        keys = BytesIO(stringzilla.translate(lines + b"\n", ZEROED_DIGITS)).readlines()  # thrice as fast as `split`
        texts = _decoded(lines).split("\n")
        forms = self._afresh_forms(keys, texts)
        seconds, time_of, thousandths = self.clock.seconds, self.clock.time_of, _thousandths()
        times = [
            (seconds.get(stamp := text[form.seconds] + text[form.zone]) or time_of(stamp) or _UNTIMED)
            + (thousandths.get(digits := text[form.fraction]) or int(digits or 0) / form.per_second)
            for form, text in zip(forms, texts, strict=False)
        ]
        del times[times.index(_UNTIMED) if _UNTIMED in times else len(times) :]
        numbers, forms = list(numbers[: len(times)]), forms[: len(times)]
        messages = [text[form.message] for form, text in zip(forms, texts, strict=False)]
        return Columns(numbers, numbers, times, messages, forms), len(keys) - len(forms)

    def parse_piece(self, raw: bytes, streams: Container[str]) -> Line:
        """As `parse`. But a record of one of these streams, which await the rest of a line, is only unwrapped."""
        outer = _peel(_decoded(raw).rstrip("\r"))
        if isinstance(outer, Unwrapped) and outer.stream in streams:
            return Line(outer.text, stream=outer.stream, partial=outer.partial)
        return self.parse(raw)

    def parse_joined(self, start: str, last: Line, raw: bytes) -> Line:
        """The line that partial records began, and that `raw` ends. Of a quiet one, only the opening."""
        outer = _peel(_decoded(raw).rstrip("\r"))
        if not isinstance(outer, Unwrapped):
            outer = Unwrapped(last.text, last.stream)
        text = start + outer.text
        if "\r" not in text:  # or a later part could be written over the header
            opening = self._unwrap(outer._replace(text=text[:_OPENING_CHARS]))
            if opening.is_headed and opening.level and opening.level < self._lowest:
                return opening
        return self._unwrap(outer._replace(text=text))

    def parse_record(self, record: Fields) -> Line:
        """A JSON record that was spread over several lines."""
        peeled = _peel_record(record)
        if isinstance(peeled, Unwrapped):
            return self._unwrap(peeled._replace(partial=False))
        return self._of_fields(peeled, Unwrapped(""))

    def _afresh_forms(self, keys: list[bytes], texts: list[str]) -> list[_Form]:
        """Of these lines, until one is not plain or does not start afresh."""
        forms: list[Any] = list(map(self._afresh.get, keys))
        for at in () if all(forms) else [at for at, form in enumerate(forms) if not form]:
            if keys[at][:-1] not in self._forms:
                self._unwrap(Unwrapped(texts[at]))
            forms[at] = self._afresh.get(keys[at])
            if not forms[at]:
                return forms[:at]
        return forms

    def _unwrap(self, outer: Unwrapped) -> Line:
        for depth in count():
            if outer.partial:
                return Line(outer.text, stream=outer.stream, partial=True)
            text = outer.text
            if not (form := self._forms.get(_key_of(text))) and (text := self._as_shown(text)) != outer.text:
                form = self._forms.get(_key_of(text))
            inner = _peel(text) if depth < _MAX_WRAPPERS and not form else None
            if not isinstance(inner, Unwrapped):
                break
            outer = inner if not depth and not outer.stream else _nested(outer, inner)
        if isinstance(inner, dict):
            return self._of_fields(inner, outer)
        if deaths.is_retold(outer.program, text):
            return self._in(outer, Line(text, Level.WARNING, is_stamped=True, starts_afresh=True), "")
        if form:
            return self._in(outer, form.line, text[form.stamp], text[form.text])
        header = read_header(text, self._formats)
        line = _of_header(text, header)
        if deaths.may_tell_of_death(line.text, line.level):  # which its digits decide, so it is not remembered
            return _with_news(self._in(outer, line, text[slice(*header.time)]))
        if depth < _MAX_WRAPPERS and not header.by_number and line.text == text[header.start :]:
            self._remember(text, header, line)
        return self._in(outer, line, text[slice(*header.time)])

    def _as_shown(self, text: str) -> str:
        """As a terminal would leave it, except that a record is not lost under what was written over it."""
        if not has_controls(text):
            return text
        text = without_controls(text).replace("\r\n", "\n").rstrip("\r")
        if "\r" not in text:
            return text
        parts = [part for part in text.split("\r") if part.strip()] or [""]
        headed = (n for n in reversed(range(len(parts))) if read_header(parts[n], self._formats).level)
        return " ".join(parts[next(headed, 0 if text.startswith('{"') else -1) :])

    def _of_fields(self, fields: Fields, outer: Unwrapped) -> Line:
        if "resourceLogs" in fields:
            lines = [self._of_fields(fields_of(each), outer) for each in opentelemetry.records_in(fields)]
            highest = max(filter(None, map(Line.verdict, lines)), default=Level.DEBUG)
            return Line("", highest, is_stamped=True, stream=outer.stream, records=tuple(lines))
        level, stated, stamp, message, service = structured.read_record(fields, self._lowest)
        if has_controls(message):
            message = without_controls(message).replace("\r\n", "\n").replace("\r", " ")
        starts_afresh = bool(level) and not PREFIXED_PART.match(message)
        line = Line(message, level, stated, True, False, starts_afresh, level is Level.FATAL, service=service)
        return _with_news(self._in(outer, line, stamp))

    def _in(self, outer: Unwrapped, line: Line, stamp: str, text: str | None = None) -> Line:
        """A wrapper's time has a zone more often than the program's own, unless it is syslog's with no year."""
        first, second = (outer.stamp, stamp) if outer.stamp[:1].isdigit() else (stamp, outer.stamp)
        time = self.clock.time_of(first)
        self._stamp = first if time else "" if first else second
        time = time or self.clock.time_of(second)
        service = outer.service or line.service
        return _like(line, line.text if text is None else text, time, outer.stream, service, outer.level)

    def _remember(self, text: str, header: Header, line: Line) -> None:
        """Only a text that would be read in the same way as a line of its own. Other digits can spoil JSON."""
        if len(self._forms) >= _MAX_REMEMBERED:
            self._forms.clear()
            self._afresh.clear()
        key = _key_of(text)
        if len(key) < _MAX_KEY_BYTES and text[:1] != "{" and "\xa0" not in text and self._as_shown(text) == text:
            self._forms[key] = _Form(text, header, line)
            if line.starts_afresh:
                self._afresh[key + b"\n"] = self._forms[key]


@cache
def _thousandths() -> dict[str, float]:
    """Looking them up is twice as fast as working them out."""
    return {f"{number:03}": number / 1000 for number in range(1000)}


def _like(
    line: Line, text: str, time: float | None, stream: str = "", service: str = "", fallback: Level | None = None
) -> Line:
    """Another line with the same header. `_replace` would take three times as long."""
    of_header: Any = line[_OF_HEADER]
    return _new(Line, (text, *of_header, time, stream, service, fallback, False, (), 0))


def _with_news(line: Line) -> Line:
    """The steps of one death are a stream of their own, since other lines come between them."""
    if not (news := deaths.news_in(line.text, line.level)):
        return line
    return line._replace(
        level=news.level,
        stated="",
        is_headed=False,
        starts_afresh=not news.step,
        ends_program=news.level is Level.FATAL,
        stream=deaths.STREAM_MARK + news.name if news.step else line.stream,
        service=news.name or line.service,
        step=news.step,
    )


def _key_of_raw(raw: bytes) -> bytes:
    return raw.removesuffix(b"\r")[:_MAX_KEY_BYTES].translate(ZEROED_DIGITS)


def _key_of(text: str) -> bytes:
    return outline_of(text[:_MAX_KEY_BYTES])


def _peel(text: str) -> Unwrapped | Fields | None:
    """What is inside the text's outermost wrapper, or its fields if it is a record."""
    if text.startswith("{"):
        record = parse_json(text) or parse_cut_json(text)
        return _peel_record(record) if record else None
    return unwrap_text(text) or (parse_logfmt(text) if "=" in text else None)


def _peel_record(record: Fields) -> Unwrapped | Fields:
    if "resourceLogs" in record:
        return record
    return unwrap_json(record) or structured.shipped_line(fields := fields_of(record)) or fields


def _nested(outer: Unwrapped, inner: Unwrapped) -> Unwrapped:
    return inner._replace(
        stream=f"{outer.stream} {inner.stream}".strip(),
        stamp=outer.stamp or inner.stamp,
        level=inner.level or outer.level,
        service=inner.service or outer.service,
    )


def _of_header(text: str, header: Header) -> Line:
    level, is_stamped = header.level, header.time[1] > 0
    message = text[header.start :] if header.message is None else header.message
    if header.by_number and header.message:  # a request, which is whole on its line
        return Line(message, level, header.stated, is_stamped=True, starts_afresh=True)
    if level is None:
        return Line(message, is_stamped=is_stamped, lacks_date=bool(_TIME_OF_DAY.fullmatch(text, *header.time)))
    if '{"' in message:
        message = structured.expand_context(message)
    is_headed = is_stamped or header.is_listed
    may_go_on = level >= Level.ERROR and not header.stated  # under the next header
    starts_afresh = not (may_go_on or PREFIXED_PART.match(message) or field_in(message))
    ends_program = level is Level.FATAL and not header.is_survived
    return Line(message, level, header.stated, is_stamped, is_headed, starts_afresh, ends_program)


def _decoded(raw: bytes) -> str:
    return raw.decode(errors="replace").replace("\xa0", " ")  # as in text copied from a page
