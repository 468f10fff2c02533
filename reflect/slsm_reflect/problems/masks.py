"""Replacing the variable parts of a message with placeholders that say what stood there."""

import re

from slsm_reflect.compiling import lazy, linear
from slsm_reflect.problems.signals import Slot, slots_in
from slsm_reflect.rules import Rules
from slsm_reflect.words import OUTCOMES, is_common

_HEX = "[\\da-fA-F]"
_DAY = "(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun)"
_MONTH = "(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)"
_CLOCK = r"\d{1,2}:\d\d:\d\d(?:[.,]\d+)?(?:Z|\ ?[+-]\d\d:?\d\d|\ [A-Z]{1,3}[TC]\b)?"
_SEGMENT = r"[\w.@%+~=$\#*-]"
_DOMAINS = "com|net|org|edu|gov|io|dev|cloud|local|internal|example|test|invalid|lan|svc|info|biz|co|[a-z]{2}"
_FILE_TYPES = (
    "c|cc|cpp|h|hpp|o|go|rs|py|rb|js|mjs|jsx|ts|tsx|java|kt|cs|php|sh|sql|"
    "txt|csv|json|ya?ml|toml|xml|html?|css|md|pdf|png|jpe?g|gif|svg|zip|gz|tar|jar|conf|cfg|ini|log|tmp|dat|xlsx?|docx?"
)

# Specific before general. As in `signals`, a digit is never more than `\d`.
_MASKS = {
    "kept": r"<(?:\w+|\*)>",
    "quoted": r"""(?: "(?![\s:,)])(?:[^"\\]|\\.){0,400}+" | '(?![\s:,)])(?:[^']|(?<=\w)'(?=\w)){0,400}+'
              | `[^`']{0,400}+[`'] | ‘[^’]{0,400}+’ | “[^”]{0,400}+” ) (?!\w)""",
    "url": r"""[a-zA-Z][\w+:]{1,30}:// (?:<redacted>|[^\s"'<>])* (?<![.,:;)\]])""",
    "email": r"\w[\w.+-]{0,99}+ @ [\w-]++ (?:\.[\w-]++)+",
    "uuid": rf"{_HEX}{{8}} (?:-{_HEX}{{4}}){{3}} -{_HEX}{{12}} (?![\w-])",
    "time": rf"""(?: \d{{4}}[-/]\d\d[-/]\d\d (?:[T\ ]{_CLOCK})?
               | (?:{_DAY},?\ )? (?:{_MONTH}\ +\d\d?,?|\d\d?[ /-]{_MONTH}) (?:[ /-]\d{{4}})? [ :]{_CLOCK} (?:\ \d{{4}})?
               | {_CLOCK} ) (?!\w|:\w)""",
    "mac": rf"{_HEX}{{2}} (?::{_HEX}{{2}}){{5}} (?!\w|:\w)",
    "ip": rf"""(?: /?(?:::ffff:)? \d{{1,3}}(?:\.\d{{1,3}}){{3}} (?![\w-]|\.\w)
               | \[{_HEX}*:[\da-fA-F:.]{{1,45}}(?:%\w+)?\]
               | /?(?: (?:{_HEX}{{1,4}}:){{7}}{_HEX}{{1,4}}
                     | (?=[a-fA-F:]*\d) (?:{_HEX}{{1,4}}(?::{_HEX}{{1,4}}){{0,6}})? ::
                       (?:{_HEX}{{1,4}}(?::{_HEX}{{1,4}}(?!\w)){{0,6}}?)?? ) (?=:\d{{4,5}}\b|(?!\w|:\w)) )""",
    "path": rf"""(?: (?: (?:~|\.\.?)?/(?!(?<=</)\w+>){_SEGMENT}++ | [A-Za-z]:(?=\\)
                       | \w{_SEGMENT}*+ (?= /{_SEGMENT}*+/ | /[\w-]*+\.\w ) )
                 (?:[/\\]++{_SEGMENT}*+)* ) (?:\?(?:<redacted>|[^\s"'<>])*(?<![.,:;)]))?""",
    "file": rf"(?<![.-]) \w[\w.-]*\.(?:{_FILE_TYPES}) (?![\w(-]|\.\w)",
    "host": rf"(?<![.-]) (?: (?:[a-zA-Z\d-]++\.)+ (?:{_DOMAINS}) | localhost ) (?![\w(-]|\.\w)",
    "size": r"\d[\d.,]*+ \ ?(?:[KMGTk]i?B|B) \b",
    "duration": r"(?:\d[\d.]*+[hm])* \d[\d.]*+ \ ?(?:[nµμum]?s|secs?|seconds?|min|minutes?|h) \b",
    "num": r"(?:(?<![\w>)\]])-)? \d++ (?:[.,]\d++)* (?:e[+-]?\d++)? (?!\w|-\w)",
    "id": r"""(?<!\w-) (?![a-z]{3,12}\d\.[A-Za-z_])  # sqlite3.Error names a module
            (?: (?=[^\W\d]*+(?:-++[^\W\d]*+)*+\d) \w++(?:-++\w++)* | [a-f]{8,}+(?!\w) )""",
}
_ANY_MASK = lazy(rf"(?<!\w) (?=\S) (?:{'|'.join(f'(?P<{name}>{pattern})' for name, pattern in _MASKS.items())})")
_IDENTIFIER = lazy(r"(?:[^\W\d]|[$@.:/%-]){1,60} (?:\(\))? | \W{0,3}")
_NAME_GOES_ON = lazy(r"(?:\ [\w()&'-]++){0,4}? \ [\w()&'-]++ (?:/[\w./-]*+|\.[A-Za-z]\w{1,4}\b(?![.(]\w))")
_PORT = lazy(r"(?: (?<=<ip>:) | (?<=<host>:) | (?<=\bport[ =]) ) <num>")
_WORD = lazy(r"[A-Za-z']+")


def mask(text: str, rules: Rules) -> str:
    text = apply_user_masks(text, rules)
    return mask_around(text, slots_in(text))


def apply_user_masks(text: str, rules: Rules) -> str:
    for name, pattern in rules.masks:
        text = linear(pattern).sub(f"<{name}>", text.encode(errors="replace").decode())
    return text


def mask_around(text: str, slots: list[Slot]) -> str:
    """Mask all but the signals: port 5432 is the diagnosis."""
    parts, position = [], 0
    for slot in slots:
        if slot.signal_in(text):
            parts += [_masked(text[position : slot.start]), text[slot.start : slot.end]]
            position = slot.end
    template = " ".join("".join([*parts, _masked(text[position:])]).split())
    return _PORT.sub("<port>", template) if "<num>" in template else template


def _masked(text: str) -> str:
    parts, position = [], 0
    while match := _ANY_MASK.search(text, position):
        parts += [text[position : match.start()], _replacement(match)]
        position = _end_of_path(match) if match.lastgroup == "path" else match.end()
    return "".join([*parts, text[position:]])


def _replacement(match: re.Match[str]) -> str:
    text = match[0]
    if match.lastgroup == "quoted":
        return text[0] + _quoted(text[1:-1]) + text[-1]
    return text if match.lastgroup == "kept" else f"<{match.lastgroup}>"


def _quoted(value: str) -> str:
    """A name stays, so that a playbook can tell one missing module from another. So does a quoted error."""
    inner = _masked(value)
    if " " not in inner and (inner.count("<") == 1 and inner[0] + inner[-1] == "<>"):
        return inner
    if inner == value and _IDENTIFIER.fullmatch(value):
        return value
    words = _WORD.findall(value.lower()) if " " in value and not inner.startswith("<path>") else []
    is_error = len(words) > 1 and len(OUTCOMES.intersection(words)) > (len(words) < 3 and words[0] in ("no", "not"))
    return inner if is_error else "<str>"


def _end_of_path(match: re.Match[str]) -> int:
    """A path may have spaces in it, but is not followed by a sentence that happens to end in a file name."""
    text, end = match.string, match.end()
    while "." not in text[match.start() : end].rpartition("/")[2] and (more := _NAME_GOES_ON.match(text, end)):
        between = more[0].split()[:-1]
        if any(word.lower() in OUTCOMES or (is_common(word) and len(word) < 4) for word in between):
            break
        end = more.end()
    return end - (text[end - 1] == "." and end - match.start() > 2)
