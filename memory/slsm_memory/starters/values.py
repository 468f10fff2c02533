"""The values that an error holds for its fix's commands, such as the port, the path or the package."""

import re
from collections.abc import Collection, Iterable
from contextlib import suppress
from typing import NamedTuple

from slsm_memory.patterns import Pattern
from slsm_memory.starters.packages import PACKAGES
from slsm_reflect.compiling import lazy

DERIVED = {"package", "well_known", "misspelt", "version"}  # values that follow from others

_MAX_TEXT_CHARS = 8_000
_MAX_VALUE_CHARS = 300
_PATHS = ("path", "file", "script", "key")
_CLASS_VERSION_OF_JAVA_0 = 44
_PORTS_OF_SCHEMES = {"http": "80", "https": "443"}
_ALIKE = 0.85

_HOST = r"(?P<host> \d{1,3}(?:\.\d{1,3}){3} | [a-z][a-z\d.-]{0,80} )"
_PORT = r"(?P<port>\d{2,5}) (?![\w]|[.:]\d)"
# A URL that was asked for, and not one that a message gives for further reading.
_BEFORE_URL = r"""(?: url:?\ | unable\ to\ access\ | request\ to\ | \b(?:Get|Post|Head)\ | ^\$\ .*?[ =] ) ['"]?"""
_ADDRESS = (
    r"""server\ at\ "(?P<host>[^"\s]+)" .{0,60}? port\ (?P<port>\d+)""",
    rf"host=' {_HOST} ',\ port= {_PORT}",
    rf"(?: to | host ) \ {_HOST} \ port\ {_PORT}",
    rf"\(' {_HOST} ',\ {_PORT}",
    rf"(?: (?-i:E[A-Z]{{6,12}}) | \btcp[46]? | connect\w*\ to | (?:Redis|server)\ at ) \ `? {_HOST} : {_PORT}",
    rf"(?<![\w.]) (?P<host> localhost | \d{{1,3}}(?:\.\d{{1,3}}){{3}} ) : {_PORT} (?!->)",
    rf"(?: \bport[ =:\"']{{1,3}} | \]: | ::1?: | \ : | \.s\.PGSQL\. ) {_PORT}",
    rf"{_BEFORE_URL} (?P<scheme>[a-z+]+):// (?:[^\s/@]+@)? {_HOST} (?: :{_PORT} | (?![\w:.-]) )",
)
# Any starter's commands may use these. A starter's own `values` come first.
_COMMON = {
    "host": _ADDRESS,
    "port": _ADDRESS,
    "url": (rf"""{_BEFORE_URL} (?P<url> https?://[^\s'"]*[^\s'".,:)] )""",),
    "path": (
        r"""(?: \[Errno\ \d+\][^:\n]+: | E[A-Z]+:\ [^,\n]+,\ \w+ | (?:cannot|unable\ to|can't)\ [a-z ]{1,30} )
            \ ['‘] (?P<path>[^'’\n]+) ['’]""",
        r"(?: ^|\ ) (?P<path>[^\s:'’]+) :\ (?: Permission\ denied | No\ such\ file | Read-only\ file | No\ space )",
    ),
}
_NUMBER_OR_LOCALHOST = lazy(r"[0-9][0-9.]{0,14} | localhost")
_LONG_WORD = lazy(rf"(?<!\S) \S{{{_MAX_VALUE_CHARS},}}")
_GROUP_OF_JAVASCRIPT = lazy(r"\(\?<(?=\w+>)")


class Filling(NamedTuple):
    text: str
    is_free_text: bool = True  # it is a program's words: neither a number nor from slsm's own tables
    source: str = ""  # the word of the error for which a table gave it


def starter_values(pattern: Pattern, cause: str, command: str, around: str) -> dict[str, Filling]:
    """The first value found for each name. The command is searched as a line that starts with `$ `."""
    near = [_searchable(cause), _searchable(f"$ {command}")]
    found = _groups(pattern.values, [*near, _searchable(around)], 0)
    commands = " ".join(command or "" for _, command, _ in (fix[-3:] for fix in pattern.variants or pattern.fixes))
    for name, regexes in _COMMON.items():
        if name not in found and f"<{name}>" in commands:
            found = _groups(regexes, near, re.VERBOSE, until=name) | found
    if port := _PORTS_OF_SCHEMES.get(found.get("scheme", "")):
        found.setdefault("port", port)
    values = _usable(found, " ".join(pattern.values))
    return values | _derived(values)


def own_values(pattern: Pattern, cause: str) -> dict[str, Filling]:
    """The named groups of the regex of one of the user's patterns."""
    if "(?<" not in pattern.pattern and "(?P<" not in pattern.pattern:
        return {}
    import re2

    options = re2.Options()
    options.case_sensitive = options.log_errors = False
    with suppress(re2.error, UnicodeError):
        if match := re2.search(_GROUP_OF_JAVASCRIPT.sub("(?P<", pattern.pattern), cause, options):
            return _usable({name: text for name, text in match.groupdict().items() if text})
    return {}


def _searchable(text: str) -> str:
    """Without the words that are too long to be values, over which a regex would take quadratic time."""
    return _LONG_WORD.sub("<redacted>", text[:_MAX_TEXT_CHARS])


def _groups(regexes: Iterable[str], texts: list[str], flags: int, until: str = "") -> dict[str, str]:
    found: dict[str, str] = {}
    for text in texts:
        for regex in regexes:
            if until in found:
                return found
            if match := re.search(regex, text, flags | re.IGNORECASE | re.MULTILINE):
                found = {name.rstrip("_"): value for name, value in match.groupdict().items() if value} | found
    return found


def _usable(found: dict[str, str], own_regexes: str = "") -> dict[str, Filling]:
    """Leaves out what could pass for an option or trouble a terminal, and what redaction has changed."""
    values = {}
    for name, text in found.items():
        text = f"./{text}" if name in _PATHS and text.startswith("-") else text
        if text.isprintable() and len(text) <= _MAX_VALUE_CHARS and text[0] not in "-+" and "<redacted" not in text:
            is_number = _NUMBER_OR_LOCALHOST.fullmatch(text)
            is_listed = text.replace("-", "").isalnum() and re.search(rf"[>|]{text}[|)]", own_regexes)
            values[name] = Filling(text, is_free_text=not (is_number or is_listed))
    return values


def _derived(values: dict[str, Filling]) -> dict[str, Filling]:
    if "class_version" in values:
        return {"version": Filling(str(int(values["class_version"].text) - _CLASS_VERSION_OF_JAVA_0), False)}
    for kind in values.keys() & PACKAGES.keys():
        name = values[kind].text
        separator = "." if kind == "module" else "/"
        parts = name.split(separator)
        for known in (separator.join(parts[:length]) for length in range(len(parts), 0, -1)):
            if package := PACKAGES[kind].get(known.lower()):
                return dict.fromkeys(("package", "well_known"), Filling(package, False, known))
        if kind in ("module", "node_module"):
            package = "/".join(parts[:2]) if name.startswith("@") else parts[0]
            meant = nearly(package, PACKAGES[kind])
            return {"package": Filling(package)} | ({"misspelt": Filling(meant, False)} if meant else {})
    return {}


def nearly(name: str, others: Collection[str]) -> str | None:
    """The one of `others`, which are in lower case, that `name` may be a slip of the keyboard for."""
    from difflib import get_close_matches

    name = name.lower()
    shuffled = (other for other in others if sorted(other) == sorted(name))
    return next(iter(get_close_matches(name, others, 1, _ALIKE)), None) or next(shuffled, None)
