"""Where a text line's header ends, and the level and time that it states."""

import re
from typing import NamedTuple

from slsm_reflect.compiling import lazy, linear
from slsm_reflect.events import Level
from slsm_reflect.logs.formats import FORMATS
from slsm_reflect.logs.levels import WORDS, level_named, level_of_status
from slsm_reflect.logs.stamps import STAMP

_MAX_HEADER_CHARS = 300
_MAX_WORDS_BEFORE_LEVEL = 2  # a host, a program or a logger; more would be a sentence

_HINTS = tuple({hint for listed in FORMATS for hint in listed.hints})
_LEADING_STAMP = lazy(rf"(?: [\[(] | (?:\[[^\]]{{1,40}}\]|[^\sa-z]{{1,40}})\ {{1,3}}\[? ){{0,5}}? (?P<time>{STAMP})")
_CLOCK = lazy(r"\d[:.]\d\d?[:.]\d | \d{6}[\ T]\d{6} | \d[AP]M")
_WORD = lazy(r"(?<![\w/=$@'\"-]) (?:(?<!\.)[A-Za-z]{3,13}|[A-Z]{3,13}) (?![\w=@'\"-]|\.\w)")
_BRACKETED = r"\[ (?: [^\[\]] | \[[^\[\]]*+\] )*+ \]"
_CLOSED = lazy(rf"{_BRACKETED} | \([^()]*+\)")
_PLAIN_WORD = lazy(r"(?<!\S) [A-Za-z]++ (?!\S)")
_SET_APART = lazy(r"[\]>)] | :(?!:) | \t | \ *[\]|] | \ \ | \ -\ ")
_LOGGER = r"[\w$/<>@-]++ (?:(?:\.|::?)[\w$/<>@-]++)"
_AFTER_LEVEL = lazy(
    rf"""(?: [ \t]*+ (?: (?!\[Errno) {_BRACKETED} | [|:>)-]{{1,3}}(?=\s|$) | \(\d+\) | \([\w\ -]++\)(?=\ \[|:)
                       | \d++(?=\ ---|\ \[) | {_LOGGER}+ (?=\ \[|\t) | (?P<time>{STAMP}) ) )*
         (?: [ \t]*+ (?: {_LOGGER}* \ ++[:|-]\ | {_LOGGER}+ (?<!Error)(?<!Exception) :\ (?!line\ ) ) )?
         (?: [ \t]++(?!at\ |File\ ) | \ )?"""
)
_AFTER_STAMP = lazy(r"[\])]? (?:[:,]?\ (?:[|-]\ )?|[\t|])?")


class Header(NamedTuple):
    level: Level | None
    time: tuple[int, int]  # a span of the line, empty if it has no time
    start: int
    end: int | None = None  # of the message, where a format has more to say after it
    status: str = ""  # an HTTP status from the header, which the message lacks
    by_number: bool = False  # other digits in the same line could give another level


NO_HEADER = Header(None, (0, 0), 0)


def read_header(line: str, user_formats: tuple[str, ...]) -> Header:
    for pattern in user_formats:
        if match := linear(pattern).match(line):
            return _of_match(match)._replace(by_number=True)
    present = set(filter(line.__contains__, _HINTS))
    for _, hints, regex, _ in FORMATS:
        if not present.isdisjoint(hints) and (match := regex.match(line)):
            return _of_match(match)
    return _read_unlisted(line[:_MAX_HEADER_CHARS])


def _of_match(match: re.Match[str]) -> Header:
    found = {name: match.span(match.re.groupindex[name]) for name, text in match.groupdict().items() if text}
    level, status = (match.string[slice(*found.get(name, (0, 0)))] for name in ("level", "status"))
    time = found.get("time", (0, 0))
    start, end = found.get("message", (match.end(), None))
    if status:
        return Header(level_of_status(status), time, start, end, "" if end else status, by_number=True)
    return Header(level_named(level) if level else None, time, start)


def _read_unlisted(line: str) -> Header:
    """A time near the start, a level near the time, and then whatever looks like a thread or a logger."""
    stamp = _LEADING_STAMP.match(line) if _CLOCK.search(line) else None
    time = stamp.span("time") if stamp else (0, 0)
    for word in _WORD.finditer(line):
        if (level := WORDS.get(word[0].lower())) is None:
            continue
        before = _CLOSED.sub(" ", line[time[1] : word.start()])
        if _is_level(word, before, stamped=bool(stamp)):
            opened = line.count("[", 0, word.start()) > line.count("]", 0, word.start())
            position = max(line.find("]", word.end()) + 1 if opened else 0, word.end())
            rest = _AFTER_LEVEL.match(line, position)
            return Header(level, time, max(rest.end() if rest else position, time[1]))
    if stamp and (rest := _AFTER_STAMP.match(line, time[1])):
        return Header(None, time, rest.end())
    return NO_HEADER


def _is_level(word: re.Match[str], before: str, *, stamped: bool) -> bool:
    line, text = word.string, word[0]
    bracketed = line.count("[", 0, word.start()) > line.count("]", 0, word.start())
    is_apart = _SET_APART.match(line, word.end())
    if not stamped:
        if bracketed:
            return before.strip() == "[" and bool(is_apart) and not line[0].isspace()
        return text.isupper() and not line[0].isspace() and (not before.strip() or before.endswith((" - ", " | ")))
    fields = before.split()
    if text.isupper():
        return len(_PLAIN_WORD.findall(before)) <= _MAX_WORDS_BEFORE_LEVEL and len(fields) <= 8
    if bracketed or before.rstrip().endswith(("|", "<")):
        return bool(is_apart) and len(fields) <= 4
    is_first = not before.strip(" \t]),:-")
    return is_first and (bool(is_apart) or (text.islower() and WORDS[text] < Level.ERROR))
