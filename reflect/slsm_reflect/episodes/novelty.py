"""The lines of one log around a moment, and which of them say what it has not said in calm times."""

import re
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from itertools import chain, islice, takewhile

from slsm_reflect.compiling import first_match
from slsm_reflect.diagnosis.masks import mask
from slsm_reflect.episodes.flares import Period
from slsm_reflect.events import Level
from slsm_reflect.limits import MAX_SAMPLE_CHARS
from slsm_reflect.logs.lines import Line
from slsm_reflect.redaction import redact, redact_together
from slsm_reflect.rules import Rules
from slsm_reflect.tuples import NamedTuple
from slsm_reflect.words import service_name

MAX_NEW_OF_WORDING = 3

_MAX_OUTLINES = 1500  # that are worded, in the calm lines and again in the others
_MAX_RECORD_LINES, _LINES_SHOWN, _CHARS_SHOWN, _CHARS_WORDED = 200, 12, 2000, 300
_NEIGHBOURS, _MAX_NEIGHBOURS = 2, 60  # lines on either side that are redacted with a record; and within a dump
_IN_DUMP = re.compile(r"""^\s*(?:- |[]}'"])|[,:[{(]\s*$""")
_VALUES_OF_VARIABLE = 3  # a word that has been so many different ones is a value
_FAILED_STATUS = re.compile(rb"""[ ":=](?:4(?P<client>)|5)\d\d[ ,}\r\n]""")
_STATUS = re.compile(r" → (\d{3})\b")
_KEY_BLOCK = re.compile(rb"-----BEGIN[A-Z ]{1,30}PRIVATE KEY.{0,20000}?(?:-----END|\Z)", re.DOTALL)
_VALUES = b"0123456789abcdef"

Wording = tuple[str, ...]


class Said(NamedTuple):
    """One record, redacted."""

    time: float
    service: str
    level: Level | None
    text: str
    is_new: bool
    wording: Wording

    @property
    def head(self) -> str:
        return self.text.partition("\n")[0]


class Excerpt:
    """Whole lines of one log, oldest first. Few of them are parsed, so it may be large."""

    def __init__(self, text: bytes, parse: Callable[[bytes], Line], service: str, rules: Rules) -> None:
        # A key may lie over several records, none of which shows what it is.
        text = _KEY_BLOCK.sub(lambda key: redact(key[0].decode(errors="replace"), rules).encode(), text)
        self._raws = text.removesuffix(b"\n").split(b"\n")
        # Lines that differ only in their numbers share an outline, unless one of those may be a failed status.
        marked = _FAILED_STATUS.sub(lambda found: b"<" if found.lastgroup else b">", text.replace(b"\n", b" \n"))
        self._outlines = marked.translate(None, _VALUES).split(b"\n")
        self._line = cache(lambda index: parse(self._raws[index][:MAX_SAMPLE_CHARS]))
        self._service, self._rules, self._wording = service, rules, cache(self._wording_of)

    def around(self, moment: float, window: Period, outages: Iterable[Period], most: int) -> tuple[list[Said], int]:
        """The first few of each new wording in the window, and up to `most` records on either side of the moment.

        Also how many lines the window holds. A wording is new unless it came earlier, and outside the `outages`.
        """
        start, middle, end = (self._first_from(time) for time in (window[0], moment, window[1]))
        if start >= end:
            return [], 0
        troubled = {index for outage in outages for index in range(*map(self._first_from, outage))}
        calm = {self._outlines[index]: index for index in range(start) if index not in troubled}
        is_usual = cache(
            lambda: _usual(map(self._wording, islice(self._heads(reversed(calm.values())), _MAX_OUTLINES)))
        )
        is_ignored = first_match(self._rules.ignore)

        def is_new(head: int) -> bool:
            if all(self._outlines[index] in calm for index in self._telling(head)):
                return False
            return not (is_usual()(self._wording(head)) or is_ignored(self._message(head)))

        heads = {
            *islice(self._heads(range(middle - 1, start - 1, -1)), most),
            *islice(self._heads(range(middle, end)), most),
        }
        unseen, repeats = self._heads(self._unseen(range(start, end), calm)), Counter[Wording]()
        for head in filter(is_new, islice(unseen, _MAX_OUTLINES)):
            repeats[wording := self._wording(head)] += 1
            if repeats[wording] <= MAX_NEW_OF_WORDING:
                heads.add(head)
        texts = self._redacted(heads)
        return [self._said(head, texts[head], is_new(head)) for head in sorted(heads)], end - start

    def _redacted(self, heads: set[int]) -> dict[int, str]:
        """Docker and the journal stamp each line of a dump, so a secret and its name may be in different records."""
        passages: list[list[int]] = []
        for index in sorted({index for head in heads for index in self._surroundings(head)}):
            if not passages or index > passages[-1][-1] + 1:
                passages.append([])
            passages[-1].append(index)
        texts: dict[int, str] = {}
        for passage in passages:
            by_service = defaultdict(list)
            for head in self._heads(passage):
                by_service[self._line(head).service].append(head)
            for own in by_service.values():
                texts |= zip(own, redact_together(list(map(self._message, own)), self._rules), strict=True)
        return texts

    def _surroundings(self, head: int) -> range:
        def reach(indices: range) -> int:
            in_dump = takewhile(lambda index: _IN_DUMP.search(self._line(index).text), indices)
            return min(len(list(in_dump)) + _NEIGHBOURS, len(indices))

        end = self._record(head).stop
        before, after = range(head - 1, -1, -1), range(end, len(self._raws))
        return range(head - reach(before[:_MAX_NEIGHBOURS]), end + reach(after[:_MAX_NEIGHBOURS]))

    def _unseen(self, indices: range, calm: dict[bytes, int]) -> Iterator[int]:
        repeats = Counter[bytes]()
        for index in indices:
            if (outline := self._outlines[index]) not in calm and not outline[:1].isspace():
                repeats[outline] += 1
                if repeats[outline] <= MAX_NEW_OF_WORDING:
                    yield index

    def _first_from(self, time: float) -> int:
        def time_at(index: int) -> float:
            return 0 if (head := self._head(index)) is None else self._line(head).time or 0

        return bisect_left(range(len(self._raws)), time, key=time_at)

    def _head(self, index: int) -> int | None:
        """The line that starts its record."""
        return next(
            (each for each in range(index, max(index - _MAX_RECORD_LINES, -1), -1) if self._line(each).time), None
        )

    def _heads(self, indices: Iterable[int]) -> Iterator[int]:
        seen: set[int | None] = {None}
        for index in indices:
            if (head := self._head(index)) not in seen and head is not None:
                seen.add(head)
                yield head

    def _record(self, head: int) -> range:
        last = min(head + _MAX_RECORD_LINES, len(self._raws))
        return range(head, next((each for each in range(head + 1, last) if self._line(each).time), last))

    def _telling(self, head: int) -> Sequence[int]:
        """Its first line, and the last that is no frame: a trace names its error in one of them."""
        later = (index for index in reversed(self._record(head)[1:]) if self._raws[index][:1].strip())
        return [head, *islice(later, 1)]

    def _message(self, head: int) -> str:
        rest = (self._raws[index][:MAX_SAMPLE_CHARS].decode(errors="replace") for index in self._record(head)[1:])
        return "\n".join(each.rstrip() for each in chain([self._line(head).text.strip()], rest)).rstrip()

    def _wording_of(self, head: int) -> Wording:
        text = " ".join(self._line(index).text[:_CHARS_WORDED] for index in self._telling(head))
        return f"{self._line(head).level or 0:d}", *_STATUS.findall(text), *mask(text, self._rules).split()

    def _said(self, head: int, message: str, is_new: bool) -> Said:
        line, lines = self._line(head), redact(message, self._rules).split("\n")
        if len(lines) > _LINES_SHOWN:
            lines[_LINES_SHOWN // 2 : -_LINES_SHOWN // 2] = ["…"]
        text = "\n".join(each if len(each) <= _CHARS_SHOWN else f"{each[:_CHARS_SHOWN]}…" for each in lines)
        service = service_name(redact(line.service, self._rules)) if line.service else self._service
        return Said(line.time or 0, service, line.verdict(), text, is_new, self._wording(head) if is_new else ())


def _usual(wordings: Iterable[Wording]) -> Callable[[Wording], bool]:
    """Masks leave names in, so a wording is usual too if it differs only where the others differ."""
    known, values = set(wordings), defaultdict(set)
    for wording in known:
        for blanked, word in _blanked(wording):
            values[blanked].add(word)
    return lambda wording: (
        wording in known or any(len(values.get(each, ())) >= _VALUES_OF_VARIABLE for each, _ in _blanked(wording))
    )


def _blanked(wording: Wording) -> Iterator[tuple[Wording, str]]:
    """The level and a status are no values."""
    for index, word in enumerate(wording):
        if not word.isdigit():
            yield (*wording[:index], "", *wording[index + 1 :]), word
