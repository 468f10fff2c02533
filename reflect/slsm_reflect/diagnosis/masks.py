"""Replacing the variable parts of a message with placeholders that say what stood there."""

import re

from slsm_reflect.compiling import lazy, linear
from slsm_reflect.diagnosis.faults import is_environmental
from slsm_reflect.diagnosis.names import Name, NameRole, name_at
from slsm_reflect.diagnosis.routes import is_route, masked_path, masked_route, missing_route
from slsm_reflect.diagnosis.signals import Slot, slots_in
from slsm_reflect.diagnosis.templates import PLACEHOLDER, escaped
from slsm_reflect.rules import Rules
from slsm_reflect.tuples import NamedTuple
from slsm_reflect.words import CODE_NOUNS, OUTCOMES, is_common

_HEX = "[\\da-fA-F]"
_DAY = "(?:(?:Mon|Tues?|Wed(?:nes)?|Thu(?:rs)?|Fri|Sat(?:ur)?|Sun)(?:day)?)"
_MONTH = """(?: (?:Jan|Feb)(?:r?uary)? | Mar(?:ch)? | Apr(?:il)? | May | June? | July? | Aug(?:ust)? | Oct(?:ober)?
              | (?:Sept?|Nov|Dec)(?:ember)? | Sep )"""
_DATE_IN_WORDS = rf"""(?:{_DAY},?\ )? (?: (?: {_MONTH}\.?\ +\d\d?(?:st|nd|rd|th)? | \d\d?(?:st|nd|rd|th)?[ /-]{_MONTH} )
                      (?: ,?[ /-]\d{{4}} | -\d\d )? | {_MONTH}\ \d{{4}} )"""
_CLOCK = r"\d{1,2}:\d\d:\d\d(?:[.,]\d+)?(?:Z|\ ?[+-]\d\d:?\d\d|\ [A-Z]{1,3}[TC]\b)?"
_SEGMENT = r"[\w.@%+~=$\#*-]"
_DOMAINS = "com|net|org|edu|gov|io|dev|cloud|local|internal|example|test|invalid|lan|svc|info|biz|co|[a-z]{2}"
_FILE_TYPES = (
    "c|cc|cpp|h|hpp|o|go|rs|py|rb|js|mjs|jsx|ts|tsx|java|kt|cs|php|sh|sql|"
    "txt|csv|json|ya?ml|toml|xml|html?|css|md|pdf|png|jpe?g|gif|svg|zip|gz|tar|jar|conf|cfg|ini|log|tmp|dat|xlsx?|docx?"
)

# Specific before general. As in `signals`, a digit is never more than `\d`.
_MASKS = {
    "kept": rf"{PLACEHOLDER} | (?<=[<\N{{FULLWIDTH LESS-THAN SIGN}}])h\d>",
    "object": r"\#<[A-Z][\w:]*+ (?:[^<>]++|=>|<[^<>]*+>)*+ >",  # as Ruby prints one
    "quoted": r"""(?: "(?![\s:,)])(?:[^"\\]|\\.){0,400}+" | '(?![\s:,)])(?:[^']|(?<=\w)'(?=\w)){0,400}+'
              | `[^`']{0,400}+[`'] | ‘[^’]{0,400}+’ | “[^”]{0,400}+” ) (?!\w)""",
    "url": r"""[a-zA-Z][\w+:]{1,30}:// (?:<redacted>|[^\s"'<>])* (?<![.,:;)\]])""",
    "email": r"\w[\w.+-]{0,99}+ @ [\w-]++ (?:\.[\w-]++)+",
    "uuid": rf"{_HEX}{{8}} (?:-{_HEX}{{4}}){{3}} -{_HEX}{{12}} (?![\w-])",
    "time": rf"""(?=[\dA-Z]) (?: \d{{4}}[-/]\d\d[-/]\d\d (?:[T\ ]{_CLOCK})?
               | {_DATE_IN_WORDS} (?: (?:,?\ (?:at\ )?|:) {_CLOCK} (?:\ \d{{4}})? )? | {_DAY}(?<=day) | {_CLOCK}
               ) (?!\w|:\w)""",
    "mac": rf"{_HEX}{{2}} (?::{_HEX}{{2}}){{5}} (?!\w|:\w)",
    "ip": rf"""(?: /?(?:::ffff:)? \d{{1,3}}(?:\.\d{{1,3}}){{3}} (?![\w-]|\.\w)
               | \[{_HEX}*:[\da-fA-F:.]{{1,45}}(?:%\w+)?\]
               | /?(?: (?:{_HEX}{{1,4}}:){{7}}{_HEX}{{1,4}}
                     | (?=[a-fA-F:]*\d) (?:{_HEX}{{1,4}}(?::{_HEX}{{1,4}}){{0,6}})? ::
                       (?:{_HEX}{{1,4}}(?::{_HEX}{{1,4}}(?!\w)){{0,6}}?)?? ) (?=:\d{{4,5}}\b|(?!\w|:\w)) )""",
    "path": rf"""(?: (?: (?:~|\.\.?)?/(?!(?<=</)\w+>){_SEGMENT}++ | [A-Za-z]:(?=\\)
                       | \w{_SEGMENT}*+ (?= /{_SEGMENT}*+/ | /[\w-]*+\.\w ) )
                 (?:[/\\]++{_SEGMENT}*+)* ) (?:\?(?:<redacted>|[^\s"'<>])*(?<![.,:;)]))?""",
    "file": rf"(?<![.-]) \w[\w.-]*\.(?:{_FILE_TYPES}) (?![\w-]|\.\w|\((?!\d+[,)]))",
    "host": rf"(?<![.-]) (?: (?:[a-zA-Z\d-]++\.)+ (?:{_DOMAINS}) | localhost ) (?![\w(-]|\.\w)",
    "bool": r"(?:[Tt]rue|[Ff]alse) (?![\w-]|\.\w)",
    "size": r"\d[\d.,]*+ \ ?(?:[KMGTk]i?B|B) \b",
    "duration": r"(?:\d[\d.]*+[hm])* \d[\d.]*+ \ ?(?:[nµμum]?s|secs?|seconds?|min|minutes?|h) \b",
    "num": r"(?:(?<![\w>)\]])-)? \d++ (?:\.\d++)*+ (?:[.,]\d++)* (?:e[+-]?\d++)? (?!\w|-\w)",
    "id": r"""(?<!\w-) (?![a-z]{3,12}\d\.[A-Za-z_])  # sqlite3.Error names a module
            (?:\d++\.(?=\d))*+  # a number with any unit after it is one value
            (?: (?=[^\W\d]*+(?:-++[^\W\d]*+)*+\d) \w++(?:-++\w++)* | [a-f]{8,}+(?!\w) )""",
}
_ANY_MASK = lazy(rf"(?<!\w) (?=\S) (?:{'|'.join(f'(?P<{name}>{pattern})' for name, pattern in _MASKS.items())})")
_IDENTIFIER = lazy(r"(?:[^\W\d]|[$@.:/%\\-]){1,60} (?:\(\))? | \W{0,3}")
_NAME_GOES_ON = lazy(r"(?:\ [\w()&'-]++){0,7}? \ [\w()&'-]++ (?:[/\\][\w./\\-]*+|\.[A-Za-z]\w{1,4}\b(?![.(]\w))")
_FOLDER_MARK = lazy(r"[/\\]")
_PORT = lazy(r"(?: (?<=<ip>:) | (?<=<host>:) | (?<=\bport[ =]) | (?<=tcp\ :) | (?<=<ip>',\ ) ) <num>")
_WORD = lazy(r"[A-Za-z']+")
_NOUN_BEFORE = lazy(r"(\w++) (?::|\ named)?\ $")
_CODE_NAME = lazy(r"(?: [^\W\d]|[@$]|\.\.?/ ) (?: [^\W\d]|[./$@:-] )*+ (?: \d{1,2}+ (?:[^\W\d]|[./-])*+ )?")
_SUBJECT = lazy(
    r"""[a-z]++:// (?!localhost) [a-z.-]++ (?![\w@.-]|:\D)
      | /(?: home | Users | tmp | (?:[a-zA-Z_.-]++/)?[a-zA-Z_.-]++ ) /"""
)
_HAS_SUBJECT = lazy(r"/ | [a-z]\.[a-z]")
_LINE_NUMBER = lazy(r"[:(]\d")
_NOT_THERE = lazy(r"(?i) no\ ?such\ ?file | enoent")


class Masked(NamedTuple):
    template: str
    names: list[Name]  # that its placeholders hide


def mask(text: str, rules: Rules) -> str:
    text = apply_user_masks(escaped(text), rules)
    return mask_around(text, slots_in(text)).template


def apply_user_masks(text: str, rules: Rules) -> str:
    for name, pattern in rules.masks:
        text = linear(pattern).sub(f"<{name}>", text.encode(errors="replace").decode())
    return text


def mask_around(text: str, slots: list[Slot]) -> Masked:
    """Mask all but the diagnosis: port 5432, the name of a column, the host or the folder that is at fault."""
    if is_route(text):
        return Masked(masked_route(text), [])
    if route := missing_route(text):
        before, after = (_masked(each, False) for each in (text[: route.start("path")], text[route.end("path") :]))
        return Masked(" ".join(f"{before}{masked_path(route['path'])}{after}".split()), [])
    parts, position = [], 0
    names = [Name(text[slot.start : slot.end], NameRole.PORT) for slot in slots if slot.is_target_in(text)]
    keeps_subject = bool(_HAS_SUBJECT.search(text)) and (is_environmental(text) or bool(_NOT_THERE.search(text)))
    for slot in slots:
        if slot.signal_in(text):
            parts += [_masked(text[position : slot.start], keeps_subject, names), text[slot.start : slot.end]]
            position = slot.end
    template = " ".join("".join([*parts, _masked(text[position:], keeps_subject, names)]).split())
    return Masked(_PORT.sub("<port>", template) if "<num>" in template else template, names)


def _masked(text: str, keeps_subject: bool, names: list[Name] | None = None) -> str:
    parts, position = [], 0
    while match := _ANY_MASK.search(text, position):
        parts += [text[position : match.start()], _replacement(match, keeps_subject)]
        position = _end_of_path(match) if match.lastgroup == "path" else match.end()
        if names is not None and (name := name_at(text, match.start(), position, str(match.lastgroup), parts[-1])):
            is_call = keeps_subject and "://" in name.text  # it failed for its host, which the template has
            names += [] if is_call else [name]
    return "".join([*parts, text[position:]])


def _replacement(match: re.Match[str], keeps_subject: bool) -> str:
    text, kind = match[0], match.lastgroup
    if kind == "kept" or (kind in ("quoted", "id", "host", "file", "path") and _is_code_name(match)):
        return text
    if kind == "quoted":
        return text[0] + _quoted(text[1:-1], keeps_subject) + text[-1]
    if keeps_subject and kind in ("url", "path") and (subject := _SUBJECT.match(text)):
        return f"{subject[0]}<path>"
    is_named = kind == "host" or (kind == "file" and not _LINE_NUMBER.match(match.string, match.end()))
    is_subject = keeps_subject and is_named and text != "localhost" and not any(map(str.isdigit, text))
    return text if is_subject else f"<{kind}>"


def _is_code_name(match: re.Match[str]) -> bool:
    """Such as the module 'psycopg2' and the property 'db.host', which look like an id and a host."""
    noun = _NOUN_BEFORE.search(match.string, max(match.start() - 30, 0), match.start())
    if not noun or noun[1].lower() not in CODE_NOUNS or noun[1].lower() in ("key", "keyerror", "index"):
        return False
    name = match[0][1:-1] if match.lastgroup == "quoted" else match[0]
    return bool(_CODE_NAME.fullmatch(name)) and (match.lastgroup != "path" or _end_of_path(match) == match.end())


def _quoted(value: str, keeps_subject: bool) -> str:
    """A name stays, so that a playbook can tell one missing module from another. So does a quoted error."""
    inner = _masked(value, keeps_subject)
    if " " not in inner and inner.count("<") == 1 and inner[-1] == ">" and (inner[0] == "<" or _SUBJECT.match(inner)):
        return inner
    if inner == value and _IDENTIFIER.fullmatch(value):
        return value
    words = _WORD.findall(value.lower()) if " " in value and "<path>" not in inner.partition(" ")[0] else []
    is_error = len(words) > 1 and len(OUTCOMES.intersection(words)) > (len(words) < 3 and words[0] in ("no", "not"))
    return inner if is_error else "<str>"


def _end_of_path(match: re.Match[str]) -> int:
    """A path may have spaces in it, but is not followed by a sentence that happens to end in a file name."""
    text, end = match.string, match.end()
    while "." not in (last := _FOLDER_MARK.split(text[match.start() : end])[-1]):
        if not (more := _NAME_GOES_ON.match(text, end)):
            break
        between = more[0].split()[:-1]
        is_sentence = not last[:1].isupper() and any(is_common(word) and len(word) < 4 for word in between)
        if is_sentence or any(word.lower() in OUTCOMES for word in between):
            break
        end = more.end()
    return end - (text[end - 1] == "." and end - match.start() > 2)
