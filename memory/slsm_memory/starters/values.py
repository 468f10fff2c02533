"""The values that an error holds for its fix's commands, such as the port, the path or the package."""

import json
import re
from collections.abc import Collection, Iterable
from contextlib import suppress

from slsm_memory.patterns import Pattern
from slsm_memory.starters import CASE_MARK
from slsm_memory.starters.packages import KINDS, packages
from slsm_reflect.compiling import lazy
from slsm_reflect.hints import cast
from slsm_reflect.tuples import NamedTuple

DERIVED = {"package", "well_known", "misspelt", "oldest", "culprit"}  # values that follow from others
SYSTEM_KINDS = ("program", "header", "library", "macro", "shared_object", "php_extension")

_MAX_TEXT_CHARS = 8_000
_MAX_VALUE_CHARS = 300
_PATHS = ("path", "file", "script", "key")
_CLASS_VERSION_OF_JAVA_0 = 44
_PORTS_OF_SCHEMES = {"http": "80", "https": "443"}
_SHORTEST_SLIP = 5
_MAX_WORDS = 12
_EVERYDAY_NAMES = (
    "check",
    "config",
    "file",
    "make",
    "time",
    "less",
    "as",
    "free",
    "top",
    "linux",
    "security",
    "identify",
)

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
_ABOUT_A_PATH = r"(?: Permission\ denied | No\ such\ file | Read-only\ file | No\ space )"
# Any starter's commands may use these. A starter's own `values` come first.
_COMMON = {
    "host": _ADDRESS,
    "port": _ADDRESS,
    "url": (rf"""{_BEFORE_URL} (?P<url> https?://[^\s'"]*[^\s'".,:)] )""",),
    "path": (
        r"""(?: \[Errno\ \d+\][^:\n]+: | E[A-Z]+:\ [^,\n]+,\ \w+ | (?:cannot|unable\ to|can't)\ [a-z ]{1,30} )
            \ ['‘] (?P<path>[^'’\n]+) ['’]""",
        rf"""\(\)\ "(?P<path>[^"\n]+)"\ failed | (?P<path_>[^\s:'"]+)\ \( {_ABOUT_A_PATH}""",
        # A bare word before the colon may be an errno or a verb, so it needs a slash, a suffix or a program before it.
        rf"""(?: (?:^|\ ) (?=[^\s:]*(?:/|\.[a-z])) | ^[a-z]+:\  | \b(?:open|mkdir|stat)\  )
             (?P<path>[^\s:'’"(]+) :\ {_ABOUT_A_PATH}""",
    ),
}
# The dependency in which an error arose. Of Python's frames the last counts, and of other languages' the first.
_CULPRITS = {
    "python": (
        "module",
        r"╰─> ([a-z][\w.-]*)$",
        r"(?:building wheel for|build wheels for|Failed to build `?)\s?((?!installable)[a-z][\w.-]*)",
        r"/pip-(?:install|build|wheel)-(?!env)[\w-]+/([a-z][a-z\d.-]*)[_/]",
        r"(?s)\A.*^Collecting ([a-z][\w.-]*)",
    ),
    "node": (
        "node_module",
        r"(?:ERR!|error) (?:cwd |path )?/\S*node_modules/((?:@[\w.-]+/)?\w[\w.-]*):?(?: Command failed.*)?$",
        r"/node_modules/(?!\S*node_modules/|npm/|node-gyp/)((?:@[\w.-]+/)?\w[\w.-]*)/",
    ),
    "ruby": ("gem", r"An error occurred while installing (\S+) \(", r"\A[^/]*/\S*/gems/([a-z][\w-]*?)-\d"),
    "rust": ("crate", r"registry/src/[^/]+/([a-z][\w-]*?)-\d+\.", r"build command for `([\w-]+) v"),
    "go": ("", r"pkg/mod/([\w./-]+)@v"),
}
_PYTHON_FRAME = lazy(r"""^ [\s|E]* (?: File\ " ([^"<]+) " | ([\w./-]+\.py) :\d+:\ )""", re.MULTILINE)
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
    texts = [*near, _searchable(around)]
    regexes = [regex for regex in pattern.values if CASE_MARK not in regex]
    found = _groups(regexes, texts, 0)
    commands = " ".join(command or "" for _, command, _ in (fix[-3:] for fix in pattern.variants or pattern.fixes))
    for name, common in _COMMON.items():
        if name not in found and f"<{name}>" in commands:
            found = _groups(common, near, re.VERBOSE, until=name) | found
    if port := _PORTS_OF_SCHEMES.get(found.get("scheme", "")):
        found.setdefault("port", port)
    values = _usable(found, " ".join(regexes)) | _of_case(pattern, texts[0])
    if "toolchain" in values:
        values = _culprit(values["toolchain"].text, texts[0], texts[2]) | values
    return _derived(values) | values


def python_files(trace: str) -> list[str]:
    """Those of its frames, without the standard library's."""
    files = map("".join, _PYTHON_FRAME.findall(trace))
    return [file for file in files if "-packages/" in file or not re.search(r"/lib(64)?/python\d", file)]


def own_values(pattern: Pattern, cause: str) -> dict[str, Filling]:
    """The named groups of the regex of one of the user's patterns."""
    if "(?<" not in pattern.pattern and "(?P<" not in pattern.pattern:
        return {}
    match = _search(_GROUP_OF_JAVASCRIPT.sub("(?P<", pattern.pattern), cause)
    return _usable({name: text for name, text in match.groupdict().items() if text}) if match else {}


def _search(regex: str, text: str) -> re.Match[str] | None:
    """With RE2, which is safe for a user's regex and compiles a starter's many cases in no time."""
    import re2

    options = re2.Options()
    options.case_sensitive = options.log_errors = False
    with suppress(re2.error, UnicodeError):
        return cast(re.Match[str] | None, re2.search(regex, text, options))
    return None


def _of_case(pattern: Pattern, cause: str) -> dict[str, Filling]:
    values: dict[str, Filling] = {}
    for regex, _, constants in (each.partition(CASE_MARK) for each in pattern.values if CASE_MARK in each):
        if match := _search(regex, cause):
            source = "".join(re.findall(r"\w+", match[0])[-1:])
            values = {name: Filling(str(text), False, source) for name, text in json.loads(constants).items()} | values
    return values


def _culprit(language: str, cause: str, around: str) -> dict[str, Filling]:
    kind, *regexes = _CULPRITS.get(language, ("",))
    found = (re.search(regex, text, re.I | re.M) for regex in regexes for text in (cause, around))
    name = next((match[match.lastindex or 0] for match in found if match), "")
    if language == "python" and not name:
        name = "".join(
            re.findall(r"-packages/(?!setuptools/|pip/)([a-z]\w+)", "".join(python_files(cause)[-1:]), re.IGNORECASE)
        )
        name = packages(kind).get(name.lower(), name)
    is_known = bool(kind) and (name.lower() in packages(kind) or name.lower() in packages(kind).values())
    return {"culprit": Filling(name.lower() if is_known else name, not is_known)} if name else {}


def _searchable(text: str) -> str:
    """Its two ends, without the words that are too long to be values, over which a regex would take quadratic time."""
    if len(text) > _MAX_TEXT_CHARS:
        text = f"{text[: _MAX_TEXT_CHARS // 2]}<redacted>\n<redacted>{text[-_MAX_TEXT_CHARS // 2 :]}"
    return _LONG_WORD.sub("<redacted>", text)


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
        return {"oldest": Filling(str(int(values["class_version"].text) - _CLASS_VERSION_OF_JAVA_0), False)}
    for kind in (kind for kind in KINDS if kind in values):
        name, separator = values[kind].text, KINDS[kind][1]
        parts = name.split(separator)
        for known in (separator.join(parts[:length]) for length in range(len(parts), 0, -1)):
            if package := packages(kind).get(known.lower()):
                return dict.fromkeys(("package", "well_known"), Filling(package, False, known))
        if kind != "pytest_feature":
            package = "/".join(parts[:2]) if name.startswith("@") else parts[0]
            meant = nearly(package, packages(kind))
            return {"package": Filling(package)} | ({"misspelt": Filling(meant, False)} if meant else {})
    return _of_system(values)


def _of_system(values: dict[str, Filling]) -> dict[str, Filling]:
    """A `sentence` is what a configure script says in its own words, of which one may be a library's name."""
    names = [(kind, values[kind].text) for kind in SYSTEM_KINDS if kind in values]
    if "sentence" in values:
        words = re.findall(r"[a-z][\w+.-]*[\w+]", values["sentence"].text.lower())
        names += [("library", word) for word in words[:_MAX_WORDS] if word not in _EVERYDAY_NAMES]
    for kind, name in names:
        from slsm_memory.project.machine import provider

        if package := provider(kind, name):
            return dict.fromkeys(("package", "well_known", "of_system"), Filling(package, False, name))
    return {}


def nearly(name: str, others: Collection[str]) -> str | None:
    """The one of `others`, which are in lower case, that `name` may be a slip of the keyboard for."""
    name = name.lower()
    return next((other for other in others if abs(len(other) - len(name)) < 2 and _is_one_slip(name, other)), None)


def _is_one_slip(typed: str, meant: str) -> bool:
    """A letter added, dropped, changed or swapped with the next. Short names are too often that close by chance."""
    at = next((at for at, letter in enumerate(typed) if meant[at : at + 1] != letter), len(typed))
    ours, theirs = typed[at:], meant[at:]
    is_swap = ours[1::-1] + ours[2:] == theirs
    is_edit = theirs in (ours[1:], theirs[:1] + ours, theirs[:1] + ours[1:])
    return typed != meant and (is_swap or (is_edit and max(len(typed), len(meant)) >= _SHORTEST_SLIP))
