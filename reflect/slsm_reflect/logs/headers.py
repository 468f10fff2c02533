"""Where a text line's header ends, and the level and time that it states."""

import re
from typing import NamedTuple

from slsm_reflect.compiling import lazy, linear
from slsm_reflect.events import Level
from slsm_reflect.logs.access import names_a_method, request_in
from slsm_reflect.logs.formats import FORMATS, Format
from slsm_reflect.logs.levels import LETTERS, WORDS, level_named, level_of_status
from slsm_reflect.logs.stamps import STAMP

_MAX_HEADER_CHARS = 300
_MAX_LETTER_CHARS = 120
_MAX_WORDS_BEFORE_LEVEL = 2  # a host, a program or a logger; more would be a sentence

_HINTS = tuple({hint for listed in FORMATS for hint in listed.hints})
_LEADING_STAMP = lazy(
    rf"""(?: \#*+[\[(<] | (?:\[[^\]]{{1,40}}\]|[^\sa-z]{{1,40}})(?:\ {{1,3}}|\t|\|)\[? | \[[^\]]{{1,12}}\]\[ ){{0,5}}?
         (?P<time>{STAMP})"""
)
_CLOCK = lazy(r"\d (?: [:.]\d\d?[:.]\d | \d{5}[\ T]\d{6} | [AP]M | \d{9} )")
_WORD = lazy(r"(?<![\w/=$@'\"-]) (?:(?<!\.)[A-Za-z]{3,13}|[A-Z]{3,13}) (?![\w=@'\"-]|\.\w)")
_LETTER = f"(?P<level>[{''.join(LETTERS)}])"
_LONE_LETTER = lazy(rf"\b{_LETTER}(?![A-Za-z])")
_LETTER_AFTER_STAMP = lazy(  # the further from the stamp, the more it must stand out
    rf"""[\])>]? (?: (?: [\ \t|:-]++ (?:\d++|\[[^\]]{{2,40}}+\])? ){{0,4}}?
                     (?: [\[<(]\ ?(?=.\ ?[\]>)]) | (?<=[\s|]) (?=.(?:[|!:/\t]|\ (?![a-z]++\ ))|[EW]\ ) )
                   | (?: \ ++ (?![A-Z]{{3,}}+\ ) [^\s\[]++ ){{1,2}} \ ++ (?: \[(?=.\]\ ) | (?=.\ \ ) ) )
         {_LETTER} (?:\ ?[\]>)]|[!/])?"""
)
_LETTER_FIRST = lazy(
    rf"(?: \[(?=.\ ?\]|.\ ?\d) | (?=.\ \[?\d) ) {_LETTER} \]?\ ?\[? (?P<time>{STAMP}) (?:[^\[\]]{{0,60}}\])?"
)
_BRACKETED = r"\[ (?: [^\[\]] | \[[^\[\]]*+\] )*+ \]"
_CLOSED = lazy(rf"{_BRACKETED} | \([^()]*+\)")
_PLAIN_WORD = lazy(r"(?<!\S) [A-Za-z]++ (?!\S)")
_SET_APART = lazy(r"[\]>)] | :(?!:) | \t | \ *[\]|] | \ \ | \ -\ ")
_LOGGER = r"[\w$/<>@-]++ (?:(?:\.|::?)[\w$/<>@-]++)"
_CLASS = r"(?:[a-z]\w*+\.){2,}+ [A-Z][\w$]*+ (?<!Error)(?<!Exception) (?:\.[\w$<>]++)?"
_AFTER_LEVEL = lazy(
    rf"""(?: [ \t]*+ (?: (?!\[Errno) {_BRACKETED} | (?:[|:>)-]{{1,3}}|-{{4,}}+)(?=\s|$) | \|(?=\S) | (?P<time>{STAMP})
                       | \(\d+\) | \([\w\ /-]++\)(?=\ \[|:) | (?<=\]\ )\([\w\ .:/\#-]++\)(?=\ )  # threads
                       | \d++(?=\ ---|\ \[|\ {_LOGGER}+\ \[) | (?:[\w.-]++@[\w.-]++\ )? <\d++\.\d++\.\d++>  # processes
                       | {_LOGGER}+ (?=\ \[|\t|\ ++[|>]\ |\|) | (?<=\|)\ *+[\w.-]++\ *+(?=\|) | {_CLASS}(?=\ ++[A-Z])
                       | [A-Z_]{{3,}}+(?=\ \ ++\[) | [\w/.-]+\.(?:go|rs|py|cc|cpp|java):\d++:?(?=\s) ) )*
         (?: [ \t]*+ (?: {_LOGGER}* \ ++[:|-]\ | {_LOGGER}+ (?<!Error)(?<!Exception) :\ (?!line\ ) ) )?
         (?: [ \t]++(?!at\ |File\ ) | \ )?"""
)
_AFTER_STAMP = lazy(r"[\])]? (?:[:,]?\ (?:[|-]\ )?|[\t|])?")
_NAMES_A_DIGIT = lazy(r"(?<![{,\d]) (?!0-9|(?<=0-)9) \d")


class Header(NamedTuple):
    level: Level | None
    time: tuple[int, int]  # a span of the line, empty if it has no time
    start: int  # of the message
    stated: str = ""  # the level as the line spells it, or the status that stands for one
    is_listed: bool = False  # a known format's, or one that the user described
    is_survived: bool = False  # the program goes on, even if the level is fatal
    message: str | None = None  # where it is not simply the rest of the line
    by_number: bool = False  # other digits in the same line could give another header


NO_HEADER = Header(None, (0, 0), 0)


def read_header(line: str, user_formats: tuple[str, ...]) -> Header:
    for pattern in user_formats:
        if match := linear(pattern).match(line):
            header = _of_match(match)
            return header._replace(by_number=header.stated.isdigit() or bool(_NAMES_A_DIGIT.search(pattern)))
    opening = line[:_MAX_HEADER_CHARS]
    if present := set(filter(opening.__contains__, _HINTS)):
        for listed in FORMATS:
            if not present.isdisjoint(listed.hints) and (match := listed.header.match(line)):
                return _of_format(listed, match)
    header = _read_unlisted(opening)
    if header.level is not None or not names_a_method(line):
        return header
    if request := request_in(line):
        message, status, time = request
        header = Header(level_of_status(status), time, 0, status, message=message)
    return header._replace(by_number=True)


def _of_format(listed: Format, match: re.Match[str]) -> Header:
    header = _of_match(match)
    message = listed.decode(match.string[header.start :]) if listed.decode else None
    return header._replace(is_survived=header.stated in listed.survives, message=message)


def _of_match(match: re.Match[str]) -> Header:
    found = {name: match.span(match.re.groupindex[name]) for name, text in match.groupdict().items() if text}
    stated = match.string[slice(*found.get("level", (0, 0)))]
    start = found["message"][0] if "message" in found else match.end()
    return Header(level_named(stated) if stated else None, found.get("time", (0, 0)), start, stated, is_listed=True)


def _read_unlisted(line: str) -> Header:
    """A time near the start, a level near the time, and then whatever looks like a thread, a node or a logger."""
    stamp = None
    if _CLOCK.search(line):
        stamp = _LEADING_STAMP.match(line)
        letter = _LONE_LETTER.search(line, 0, _MAX_LETTER_CHARS) and (
            _LETTER_FIRST.match(line) or (stamp and _LETTER_AFTER_STAMP.match(line, stamp.end()))
        )
        if letter:
            time = (letter if "time" in letter.re.groupindex else stamp or letter).span("time")
            return _with_level(line, letter["level"], time, letter.end())
    time = stamp.span("time") if stamp else (0, 0)
    for word in _WORD.finditer(line):
        if word[0].lower() in WORDS and _is_level(word, _CLOSED.sub(" ", line[time[1] : word.start()]), bool(stamp)):
            closed = line.find("]", word.end()) + 1 if _is_bracketed(word) else 0
            return _with_level(line, word[0], time, max(closed, word.end()))
    if stamp and (rest := _AFTER_STAMP.match(line, time[1])):
        return Header(None, time, rest.end())
    return NO_HEADER


def _with_level(line: str, stated: str, time: tuple[int, int], position: int) -> Header:
    if rest := _AFTER_LEVEL.match(line, position):
        position, time = rest.end(), rest.span("time") if rest["time"] and not time[1] else time
    return Header(level_named(stated), time, max(position, time[1]), stated)


def _is_bracketed(word: re.Match[str]) -> bool:
    return word.string.count("[", 0, word.start()) > word.string.count("]", 0, word.start())


def _is_level(word: re.Match[str], before: str, is_stamped: bool) -> bool:
    line, text = word.string, word[0]
    is_apart = _SET_APART.match(line, word.end())
    if not is_stamped:
        if _is_bracketed(word):
            return before.strip() == "[" and bool(is_apart) and not line[0].isspace()
        if line[0].isspace():
            return False
        return text.isupper() and (not before.strip() or before.endswith((" - ", " | ")))
    fields = before.split()
    if text.isupper():
        is_in_a_request = '"' in before and " /" in before
        return len(_PLAIN_WORD.findall(before)) <= _MAX_WORDS_BEFORE_LEVEL and len(fields) <= 8 and not is_in_a_request
    if _is_bracketed(word) or before.rstrip().endswith(("|", "<")):
        return bool(is_apart) and len(fields) <= 4
    is_first = not before.strip(" \t]),:-")
    return is_first and (bool(is_apart) or (text.islower() and WORDS[text] < Level.ERROR))
