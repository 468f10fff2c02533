"""Where a text line's header ends, and the level and time that it states."""

import re
from functools import lru_cache

from slsm_reflect.compiling import lazy, linear
from slsm_reflect.digits import zeroed
from slsm_reflect.events import Level
from slsm_reflect.logs.access import names_a_method, request_in
from slsm_reflect.logs.formats import FORMATS, Format
from slsm_reflect.logs.levels import CAPITALS, LETTERS, WORDS, level_named, level_of_status
from slsm_reflect.logs.stamps import STAMP
from slsm_reflect.tuples import NamedTuple

_MAX_HEADER_CHARS = 300
_MAX_FIELDS_BEFORE_STAMP = 6
_MAX_WORDS_BEFORE_LEVEL = 2  # a host, a program or a logger; more would be a sentence

_HINTS = tuple({hint for listed in FORMATS for hint in listed.hints})
_OPENING = lazy(r"(?:\#*+[\[(<【]\ ?)?")
_FIELD = lazy(  # before a stamp
    r"""(?: \[(?![^\]]*\d:\d\d:)[^\]]{1,100}\] | (?:^\ {1,5}(?=[A-Z]{4}))? [^\sa-z|]{1,40}
          | ^(?P<name>[A-Za-z][\w.-]{0,40}+:?) )
        (?:\ {1,5}|\t|\|) | \[(?![^\]]*\d:\d\d:)[^\]]{1,100}\]"""
)
_CLOCK = lazy(r"\d (?: [^\x00-9;-\xff]\d\d | [.:]\d\d?[.:]\d | [_T\ ]\d\d-\d\d- | \d{5}[\ T_-]\d{6} | \d{9} )")
_WORD = lazy(r"(?<![\w$@'\"]) [^\W\d_]{2,15} (?:(?<=DEBUG|TRACE)\d)? (?![\w=@'\"]|\.\w)")
_LETTER = f"(?P<level>[{''.join(LETTERS)}])"
_LONE_LETTER = lazy(rf"\b{_LETTER}(?![A-Za-z])")
_LETTER_AFTER_STAMP = lazy(  # the further from the stamp, the more it must stand out
    rf"""[\])>]? (?: (?: [\ \t|:-]++ (?:\d++|\[[^\]]{{2,40}}+\])? ){{0,4}}?
                     (?: [\[<(]\ ?(?=.\ ?[\]>)]) | (?<=[\s|]) (?=.(?:[|!:/\t]|\ (?![a-z]++\ ))|[EW]\ ) )
                   | (?: \ ++ (?![A-Z]{{3,}}+\ ) [^\s\[]++ ){{1,2}} \ ++ (?: \[(?=.\]\ ) | (?=.\ \ ) ) )
         {_LETTER} (?:\ ?[\]>)]|[!/])?"""
)
_LETTER_FIRST = lazy(rf"(?: \[(?=.\ ?\]|.\ ?\d) | (?=.\ \[?\d) ) {_LETTER} \]?\ ?\[?")
_REST_OF_BRACKET = lazy(r"(?:[^\[\]]{0,60}\])?")
_BRACKETED = r"\[ (?: [^\[\]] | \[[^\[\]]*+\] )*+ \]"
_CLOSED = lazy(rf"{_BRACKETED} | \([^()]*+\)")
_PLAIN_WORD = lazy(r"(?<!\S) [A-Za-z]++ (?!\S)")
_SET_APART = lazy(r"[\]>)】：] | :(?!:) | \t | \ *[\]|] | \ \ | \ -\ | \ :\ ")
_FENCES = ("()", "【】", "**", ";;", "::", "--", "\t\t")
_BEFORE_LATE_STAMP = lazy(rf"(?: [ \t]*+ (?: {_BRACKETED} | [|:>)-]{{1,3}} ) )*+ [ \t]*+")
_LOGGER = r"[\w$/<>@-]++ (?:(?:\.|::?)[\w$/<>@-]++)"
_CLASS = r"(?:[a-z]\w*+\.){2,}+ [A-Z][\w$]*+ (?:\.[\w$<>]++)*+ (?<!Error)(?<!Exception)"
_AFTER_LEVEL = lazy(
    rf"""(?: [ \t]*+ (?: (?!\[Errno) {_BRACKETED} | (?:[|:>)-]{{1,3}}|-{{4,}}+)(?=\s|$) | \|(?=\S)
                       | \([\w\ /-]++\)(?=\ \[|:) | (?<=\]\ )\([\w\ .:/\#-]++\)(?=\ )  # threads
                       | \d++(?=\ ---|\ \[) | (?:[\w.-]++@[\w.-]++\ )? <\d++\.\d++\.\d++>  # processes
                       | {_LOGGER}+ (?=\ \[|\t|\ ++[|>]\ |\|) | (?<=\|)\ *+[\w.-]++\ *+(?=\|) | {_CLASS}(?=\ ++[A-Z])
                       | [A-Z_]{{3,}}+(?=\ \ ++\[) | [\w/.-]+\.(?:go|rs|py|cc|cpp|java):\d++:?(?=\s) ) )*
         (?: [ \t]*+ (?: (?:{_LOGGER}*|[\w.]++\[\S++) \ ++[:|-][ ]
                      | {_LOGGER}+ (?<!Error)(?<!Exception) :\ (?!line\ ) ) )?
         (?: [ \t]++(?!at\ |File\ ) | \ )?"""
)
_AFTER_STAMP = lazy(r"(?:\ [A-Z]\w++/[\w/+-]++(?=\]))? [\])】]? (?:[:,]?\ (?:[|:-]\ )?|[\t|])? (?:\S+\.go:\d++:\ )?")
_JAVA_SOURCE = lazy(r"[^,]++,\ \d{4}\ [\d:]{7,8} (?:\ \S++){0,2}? \ [\w$]{2,}+(?:\.[\w$]++)++ (?:\ [\w$<>]++)? $")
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
    if (header := _read_zeroed(zeroed(opening))).stated.endswith("0"):  # such as DEBUG2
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
    if header.level is Level.WARNING and listed.errors:  # so the word that it states does not decide
        level = Level.ERROR if listed.errors.match(match.string, header.start) else Level.WARNING
        header = header._replace(level=level, stated="")
    return header._replace(is_survived=header.stated in listed.survives, message=message)


def _of_match(match: re.Match[str]) -> Header:
    found = {name: match.span(match.re.groupindex[name]) for name, text in match.groupdict().items() if text}
    stated = match.string[slice(*found.get("level", (0, 0)))]
    start = found["message"][0] if "message" in found else match.end()
    return Header(level_named(stated) if stated else None, found.get("time", (0, 0)), start, stated, is_listed=True)


def _read_unlisted(line: str) -> Header:
    """A time near the start, a level near the time, and then whatever looks like a thread, a node or a logger."""
    stamp, is_after_name = _leading_stamp(line) if (has_clock := _CLOCK.search(line)) else (None, False)
    time = stamp.span() if stamp else (0, 0)
    if has_clock and _LONE_LETTER.search(line):
        if (letter := _LETTER_FIRST.match(line)) and (late := STAMP.match(line, letter.end())):
            return _with_level(line, letter["level"], late.span(), _end(_REST_OF_BRACKET, line, late.end()))
        if stamp and not is_after_name and (letter := _LETTER_AFTER_STAMP.match(line, time[1])):
            return _with_level(line, letter["level"], time, letter.end())
    for word in _WORD.finditer(line):
        name = word[0].lower().rstrip("0123456789")
        if name in WORDS and word.span() == (0, time[0] - 1):  # no sentence goes on with a date
            return _with_level(line, word[0], time, word.end())
        if (name in WORDS or (name in CAPITALS and word[0].isupper())) and (end := _end_of_level(word, time[1])):
            if has_clock and not stamp and (late := STAMP.match(line, _end(_BEFORE_LATE_STAMP, line, end))):
                time = late.span()
            return _with_level(line, word[0], time, end)
    if not stamp or is_after_name:
        return NO_HEADER
    is_java = _JAVA_SOURCE.match(line)  # java.util.logging has the level and the message on the next line
    return Header(None, time, len(line) if is_java else _end(_AFTER_STAMP, line, time[1]))


_read_zeroed = lru_cache(maxsize=1024)(_read_unlisted)  # long lines differ mostly after their opening


def _leading_stamp(line: str) -> tuple[re.Match[str] | None, bool]:
    """Also whether a word comes first. That is a program's name if a level follows, and else a sentence's start."""
    position, is_after_name = 0, False
    for _ in range(_MAX_FIELDS_BEFORE_STAMP):
        if stamp := STAMP.match(line, _end(_OPENING, line, position)):
            return stamp, is_after_name
        if not (field := _FIELD.match(line, position)):
            break
        position, is_after_name = field.end(), is_after_name or bool(field["name"])
    return None, False


def _end(regex: re.Pattern[str], line: str, position: int) -> int:
    return match.end() if (match := regex.match(line, position)) else position


def _with_level(line: str, stated: str, time: tuple[int, int], position: int) -> Header:
    if position <= time[1]:
        position = time[1] + line.startswith(("]", ")"), time[1])
    return Header(level_named(stated), time, _end(_AFTER_LEVEL, line, position), stated)


def _end_of_level(word: re.Match[str], stamp_end: int) -> int | None:
    """Where the level ends, with its bracket or fence; or None if the word is part of a name or of the message."""
    line, (start, end) = word.string, word.span()
    before = _CLOSED.sub(" ", line[stamp_end:start])
    around = line[start - 1 : start] + line[end : end + 1]
    if line.count("[", 0, start) > line.count("]", 0, start):
        return max(line.find("]", end) + 1, end) if _is_level_in_bracket(word, before, bool(stamp_end)) else None
    if around in _FENCES and (stamp_end or around[0] in "(【"):
        is_early = (
            len(before.split()) <= 1 if around[0] in "(【" or not _is_in_capitals(word) else before.count(" ") < 4
        )
        if is_early and (_is_in_capitals(word) or around[0] not in "-:"):
            return end + 1
    if around.startswith(("/", "=", "-")) or around.endswith("-") or (around[0:1] == "." and not word[0].isupper()):
        return end if stamp_end and before.endswith("level=") and len(before.split()) <= 3 else None
    is_level = _is_level_after_stamp(word, before) if stamp_end else _is_level_with_no_stamp(word, before)
    return end + line.startswith("：", end) if is_level else None


def _is_in_capitals(word: re.Match[str]) -> bool:
    """Or in a script that has none."""
    return word[0] == word[0].upper()


def _is_level_in_bracket(word: re.Match[str], before: str, is_stamped: bool) -> bool:
    """In capitals it may share the bracket with anything, as in "[Server thread/ERROR]"."""
    line = word.string
    if word[0] == "LOG" or line.startswith("-", word.end()):
        return False
    outside, _, inside = before.rpartition("[")
    is_apart = bool(_SET_APART.match(line, word.end()))
    if not is_stamped:
        is_first = not outside.strip() and not line[0].isspace()
        is_shared = _is_in_capitals(word) and inside[-1:] in "/|:" and (is_apart or line.startswith("/", word.end()))
        return is_first and (is_shared or (is_apart and not inside.strip()))
    if _is_in_capitals(word):
        return _is_before_message(outside)
    is_in_name = inside.endswith((".", "-", "=")) or (inside.endswith("/") and word[0].islower())
    return is_apart and len(before.split()) <= 4 and not is_in_name


def _is_level_with_no_stamp(word: re.Match[str], before: str) -> bool:
    """One space may set it off as a badge. More are the indentation of some longer text."""
    is_indented = word.string[0].isspace() and not word.string.startswith(f" {word[0]} ")
    return _is_in_capitals(word) and not is_indented and (not before.strip() or before.endswith((" - ", " | ")))


def _is_level_after_stamp(word: re.Match[str], before: str) -> bool:
    if _is_in_capitals(word):
        return _is_before_message(before)
    is_apart = bool(_SET_APART.match(word.string, word.end()))
    if before.rstrip().endswith(("|", "<")) or (before.endswith(" - ") and word.string.startswith(" - ", word.end())):
        return is_apart and len(before.split()) <= 4
    is_first = not before.strip(" \t]),:-")
    return is_first and (is_apart or (word[0].islower() and word[0].isascii() and WORDS[word[0]] < Level.ERROR))


def _is_before_message(before: str) -> bool:
    return len(_PLAIN_WORD.findall(before)) <= _MAX_WORDS_BEFORE_LEVEL and len(before.split()) <= 8
