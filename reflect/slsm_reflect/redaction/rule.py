"""What a rule of redaction is, and the syntax that several of them read."""

import re
from collections.abc import Callable, Iterator

from slsm_reflect.compiling import lazy
from slsm_reflect.tuples import NamedTuple

REDACTED = "<redacted>"

Span = tuple[int, int]
Finder = Callable[[str], Iterator[Span]]  # gives them from left to right
Judge = Callable[[str, re.Match[str]], bool]

_CONTEXT_CHARS = 60
RESCANNED_CHARS = 300  # of an innocent value, which keeps the time linear

# Between the items of a list that has one to a line: as YAML does, or a string that a record has escaped.
NEXT_LINE = r"(?: (?:\\r)?\\n | \r?\n ) [ \t]{0,40}+ (?:-\ )?"
# After the comma of a list of strings, which a long one pads or breaks.
PADDING = r"(?:\s|\\n){0,80}+"

_QUOTED = r"""\\{1,3}" ((?:[^\\\n]|\\[^"\\\n])++) | [bruNE]?" ((?:[^"\\\n]|\\.)++)
            | [bruNE]?''?(?=[^'\s,)]|(?<!'')[^']) ((?:[^'\\\n]|\\.|''(?=\w))++)
            | &quot; ([^&\n]++) | %22 ([^%\s]++)"""
# A bare value may hold any sign, so it ends only where the next field starts.
_BARE = r"""((?: (?! [&;,][\w.\ -]{1,40}= | ,[A-Z]\w{1,40}: | &amp; | %26 | %3[Bb] | \\[nrt"] | \\u001b | </ )
                 [^\s"'] ){1,4000} (?<![)\]},;.:&\\|]))"""
_VALUE = lazy(f"{_QUOTED} | {_BARE}")


class Secret(NamedTuple):
    name: str
    hints: tuple[str, ...]  # if it has any, it is tried only where the lower-cased text holds one
    find: Finder
    stand_in: Callable[[str], str] = lambda _: REDACTED


class Value(NamedTuple):
    text: str
    span: Span
    is_quoted: bool


def value_at(text: str, position: int) -> Value | None:
    """The word or the quoted text that starts here."""
    if not (match := _VALUE.match(text, position)):
        return None
    start, end = match.span(match.lastindex or 0)
    if start > position and text[start] in " |;<>&,.+)]}/" and _closes_a_quote(text, position):
        return None
    return Value(text[start:end], (start, end), start > position)


def _closes_a_quote(text: str, position: int) -> bool:
    """As in `grep 'password=' app.ini`, and `"token=" + token`."""
    quote = text[position]
    return quote in "\"'" and (text[position + 1] == " " or line_before(text, position, 200).count(quote) % 2 == 1)


def line_before(text: str, position: int, chars: int = _CONTEXT_CHARS) -> str:
    return text[max(position - chars, 0) : position].rpartition("\n")[2]


def matches_of(regex: re.Pattern[str], judge: Judge = lambda _value, _match: True) -> Finder:
    """The last group that took part is the value."""

    def find(text: str) -> Iterator[Span]:
        position = 0
        while match := regex.search(text, position):
            start, end = match.span(match.lastindex or 0)
            if judge(text[start:end], match):
                yield start, end
                position = end
            else:  # an innocent value may hold a secret of its own
                position = max(start, end - RESCANNED_CHARS) if start > match.start() else end

    return find


def values_after(regex: re.Pattern[str], judge: Judge) -> Finder:
    def find(text: str) -> Iterator[Span]:
        position = 0
        while match := regex.search(text, position):
            position = match.end()
            if (value := value_at(text, position)) and judge(value.text, match):
                yield value.span
                position = value.span[1]

    return find
