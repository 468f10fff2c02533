"""Many patterns as one piece of native code, which says how far a text matches them."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cache, partial
from itertools import groupby, takewhile
from typing import Any, TypeVar

import pcre2
import stringzilla

from slsm_reflect.compiling import built_in

Reach = Callable[[bytes, int, int], int]  # given a text, a start and an end: where the match at the start ends

_Item = TypeVar("_Item")

_NOTHING = rb"[^\x00-\xff]"
_BETWEEN_FIELDS = built_in(rb"(?=\\ |,)")
_NOT_FOR_RE2 = built_in(rb"(\\.)|\(\?<?[=!][^()]*\)|\s")
_NOT_PLAIN = built_in(rb"^[^(]*\||.?[?*{]|[\\(\[.+^$]")
_NEWLINE = ord("\n")
_SHORT_BYTES, _LOOKAROUND_BYTES = 12, 8
_MAX_FORKS = 40  # one inside another


def any_of(patterns: Iterable[bytes]) -> bytes:
    """What they start with in common is matched once. A pattern may have no group around a space or a comma."""
    rows = sorted(map(_BETWEEN_FIELDS.split, patterns), reverse=True)  # a longer one is tried before its own start
    return _factored(rows, _MAX_FORKS) if rows else _NOTHING


def compiled(items: Sequence[_Item], source_of: Callable[[Sequence[_Item]], bytes]) -> Reach:
    """The source of any of the items must match the empty text, and be possessive where backtracking would be slow.

    PCRE2 takes only about 30 kB at once. More is matched in parts, so give the commonest items first.
    """
    if items and (whole := _as_machine_code(rb"\G" + source_of(items))):
        return whole
    if len(items) < 2:
        return lambda text, start, end: start
    first, second = compiled(items[: len(items) // 2], source_of), compiled(items[len(items) // 2 :], source_of)

    def in_turn(text: bytes, start: int, end: int) -> int:
        start = first(text, start, end)
        while (further := second(text, start, end)) > start and (start := first(text, further, end)) > further:
            pass
        return start

    return in_turn


class Openings:
    """A reach past the lines that start in one of these ways, from a start that follows a newline.

    PCRE2 searches for a newline far faster than it matches a line's rest.
    """

    def __init__(self, patterns: Iterable[bytes]) -> None:
        self._before_other = machine_code(rb"\n(?!%s)" % any_of(patterns))

    def __bool__(self) -> bool:
        """False if there are too many for PCRE2."""
        return bool(self._before_other)

    def __call__(self, text: bytes, start: int, end: int) -> int:
        return max(_reach(self._before_other, text, start - 1, end), start) if start else start

    def others(self, text: bytes, start: int, end: int) -> Iterator[int]:
        """Where each other line starts. It is twice as fast as reaching them one by one, and may stop early."""
        with suppress(pcre2.LibraryError):
            yield from map(pcre2.Match.end, self._before_other.finditer(text, start - 1, end))


def lines_holding(sources: Iterable[bytes], text: bytes) -> list[int]:
    """Where they start. Each source starts with a phrase, and one at a time is found far faster than any of several."""
    starts = set()
    for find in filter(None, (_finder(source) for source in sources if _may_hold(text, source))):
        position = 0
        while (end := find(text, position, len(text))) > position and text[end - 1] != _NEWLINE:
            starts.add(text.rfind(b"\n", 0, end) + 1)
            position = text.find(b"\n", end) + 1 or len(text)
    return sorted(starts)


def _may_hold(text: bytes, source: bytes) -> bool:
    phrase = _NOT_PLAIN.split(source)[0]
    return not phrase or bool(stringzilla.contains(text, phrase))


def short_of(source: bytes, text: bytes, start: int, end: int) -> int:
    """No line that ends before this offset holds a match."""
    return find(text, start, end) - 1 if (find := _finder(source)) else start


def lines_matching(source: bytes, text: bytes, first: int) -> Iterator[tuple[int, bytes]]:
    """Each with its number. The source is verbose. RE2 finds likely lines six times as fast as PCRE2 finds any."""
    likely, exact, position = _without_lookaround(source), _finder(source), 0
    proven = set[bytes]()  # short matches, each with all that its lookarounds can see
    for found in likely.finditer(text):
        at, end = found.span()
        if (nearby := text[max(at - _LOOKAROUND_BYTES, 0) : at + _SHORT_BYTES + _LOOKAROUND_BYTES]) not in proven:
            if not exact or (reached := exact(text, at, end)) <= at:
                continue
            if reached <= at + _SHORT_BYTES and at >= _LOOKAROUND_BYTES:
                proven.add(nearby)
        start = text.rfind(b"\n", 0, at) + 1
        first, position = first + stringzilla.count(text, b"\n", position, start), start
        yield first, text[start:end]


@cache
def _without_lookaround(source: bytes) -> re.Pattern[bytes]:
    import re2

    options = re2.Options()
    options.encoding, options.never_capture = re2.Options.Encoding.LATIN1, True
    loose = _NOT_FOR_RE2.sub(rb"\1", source).replace(b"(?ix)", b"(?i)")
    return re2.compile(rb"(?:%s)[^\n]*" % loose, options)  # type: ignore[no-any-return]


@cache
def _finder(source: bytes) -> Reach | None:
    """It reaches the end of the first match, or else the end of the last whole line."""
    return _as_machine_code(source)


def _as_machine_code(source: bytes) -> Reach | None:
    return partial(_reach, pattern) if (pattern := machine_code(source)) else None


def machine_code(source: str | bytes) -> Any:
    """None if it is too large."""
    try:
        pattern = pcre2.compile(source, jit=False)
    except pcre2.LibraryError:
        return None
    with suppress(pcre2.LibraryError):  # where no code may be made at run time, it is interpreted
        pattern.jit_compile()
    return pattern


def _reach(pattern: Any, text: bytes, start: int, end: int) -> int:
    try:
        found = pattern.search(text, start, end)  # `match` would not use the machine code
    except pcre2.LibraryError:  # it ran out of stack or of steps, so the caller reads the line itself
        return start
    return int(found.end()) if found else text.rfind(b"\n", start, end) + 1


def _factored(rows: list[list[bytes]], forks: int) -> bytes:
    if len(rows) == 1 or not forks:
        return b"(?:%s)" % b"|".join(map(b"".join, rows))
    shared = [one for one, _ in takewhile(lambda pair: pair[0] == pair[1], zip(rows[0], rows[-1], strict=False))]
    branches = groupby((row[len(shared) :] for row in rows), key=lambda rest: rest[:1])
    return b"%s(?:%s)" % (b"".join(shared), b"|".join(_factored(list(each), forks - 1) for _, each in branches))
