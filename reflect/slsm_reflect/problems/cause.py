"""Finding the line of an event that says what went wrong, under wrappers such as "job 7 failed"."""

import re

from slsm_reflect.compiling import lazy
from slsm_reflect.limits import MAX_CAUSE_CHARS
from slsm_reflect.logs import stacks
from slsm_reflect.problems.signals import signals_in
from slsm_reflect.problems.templates import GAP

_ERROR_FIELD = lazy(r"""[ \t](?:err|error|exception|cause)= (?: "((?:[^"\\]|\\.)++)" | '([^']++)' | (\S.*) )""")
_NEXT_FIELD = lazy(r"\ [\w.]++=")
_NO_ERROR = lazy(r"(?i: <?(?:nil|null|none|false|true)>? | [-\d\"']* )")
_STATUS_FIELD = lazy(
    r"""(?<![\w-]) (?:http_?|upstream_?|response_?)?status(?:_?code)? ["']?(?:=|:\ ?)["']? ([45]\d\d) \b""",
    re.IGNORECASE,
)
_CIRCUMSTANCES = lazy(r",\ client:\ | \ at\ character\ \d+$ | ,\ referer:\ | \ \{$ | \ \{\ ?\[\w")
_CRASH_PREFIX = lazy(
    r"""Exception\ in\ thread\ "[^"]*+"\ | Unhandled\ exception[.:]\ | (?:PHP\ )?(?:Fatal\ error:\ +)?Uncaught\ """
)
_MONOLOG_OBJECT = lazy(r"\[object\]\ \( (.{1,1000}?) \ at\ \S+:\d+\)")
_RUBY_PLACE = lazy(r"\S+:\d+:in\ [`'][^']*+':\ ")
_NPM_FACT = lazy(r"npm\ (?:ERR!|error)\ *(?:$|(?:code|errno|syscall|path|\d+$)\b)")
_FUNCTION = lazy(r"^\s+at\ (?:[\w.]+/)?([\w.$<>]+)\( | ,\ in\ ([\w<>]+)$", re.MULTILINE)
_SAYS_NOTHING = ("NullPointerException", "AssertionError")
_MIN_ROOT_WORDS = 3


def cause_of(message: str) -> str:
    """One line, which is not redacted yet. Parts that stand apart in the message are joined by `GAP`."""
    if "\n" in message:
        lines = [line for line in message.split("\n") if line.strip()] or [""]
        root = _root(lines)
        cause = _with_details(_of_line(root or lines[0]), message, is_root=bool(root))
    else:
        cause = _of_line(message)
    return _cut(cause) if len(cause) > MAX_CAUSE_CHARS else cause


def _of_line(line: str) -> str:
    """Nearly every line is its own cause, so each rule hides behind a quick test."""
    if "[object] (" in line and (thrown := _MONOLOG_OBJECT.match(line, line.index("[object] ("))):
        line = thrown[1]
    if "=" in line and (field := _ERROR_FIELD.search(line)):
        error = (field[1] or field[2] or _NEXT_FIELD.split(field[3])[0]).replace('\\"', '"')
        if not _NO_ERROR.fullmatch(error):
            line = _under(_NEXT_FIELD.split(line)[0].strip(' "'), error)
    if ("client: " in line or "referer: " in line or " at ch" in line or "{" in line) and (
        tail := _CIRCUMSTANCES.search(line)
    ):
        line = line[: tail.start()] or line
    if line.startswith(("Exception in", "Un", "PHP", "Fatal")) and (prefix := _CRASH_PREFIX.match(line)):
        line = line[prefix.end() :] or line
    if ":in " in line and (place := _RUBY_PLACE.match(line)):
        line = line[place.end() :] or line
    return line.strip()


def _under(wrapper: str, error: str) -> str:
    """An error as short as "EOF" needs the wrapper to say what it is about."""
    is_enough = error.count(" ") + 1 >= _MIN_ROOT_WORDS or stacks.EXCEPTION.match(error)
    return error if is_enough or not wrapper else wrapper + GAP + error


def _root(lines: list[str]) -> str | None:
    if python := _python_root(lines):
        return python
    if nested := _last_cause(lines):
        return _under(lines[0].strip(), nested)
    head = lines[0].strip()
    if head.startswith("npm "):
        return next((line for line in lines if not _NPM_FACT.match(line)), None)
    if exception := next((line.strip() for line in lines[1:] if stacks.EXCEPTION.match(line.lstrip())), None):
        return None if stacks.EXCEPTION.match(head) else exception
    if len(lines) > 1 and not stacks.FRAME.match(lines[1]):
        if " panicked at " in head and head.endswith(":"):
            return lines[1]
        if head.endswith(":") or not head:
            return head + GAP + lines[1].strip()
    return None


def _python_root(lines: list[str]) -> str | None:
    """Python prints the root of a chain first, and the members of a group after the group."""
    margin, group = None, None
    for line in lines:
        text = line.lstrip(" |+")
        depth = len(line) - len(text)
        if text.startswith(stacks.TRACEBACK_STARTS):
            margin = depth
        elif margin is not None and depth <= margin and stacks.PYTHON_EXCEPTION.match(text):
            if "ExceptionGroup" not in text.partition(":")[0]:
                return text
            margin, group = depth + 2, group or text
    return group


def _last_cause(lines: list[str]) -> str | None:
    """The JVM, Node and .NET print the root last. A suppressed exception has causes of its own."""
    root, suppressed_at = None, None
    for index, line in enumerate(lines):
        depth = len(line) - len(line.lstrip())
        if suppressed_at is not None and depth >= suppressed_at:
            continue
        suppressed_at = depth if line.lstrip().startswith("Suppressed: ") else None
        if caused := stacks.CAUSED_BY.match(line):
            root = line[caused.end() :].strip() or _last_of_list(lines[index + 1 :]) or root
    return root


def _last_of_list(lines: list[str]) -> str:
    """Rust lists its causes under one heading, each indented and perhaps numbered."""
    last = ""
    for line in lines:
        if not line[0].isspace():
            break
        number, _, text = line.strip().partition(": ")
        last = text if number.isdigit() else last or line.strip()
    return last


def _with_details(cause: str, message: str, *, is_root: bool) -> str:
    """Add what tells this problem from others with the same words, where the event has it on another line."""
    if cause.endswith(_SAYS_NOTHING) and (functions := _FUNCTION.findall(message.partition(cause)[2] or message)):
        return f"{cause}{GAP}{functions[0][0] or functions[-1][1]}"
    if "tatus" in message and (status := _STATUS_FIELD.search(message)) and status[1] not in cause:
        is_effect = is_root and status[1] == "500"  # what the server answered because of the error
        return cause if is_effect else f"{cause}{GAP}status {status[1]}"
    if is_root and "onnection refused" in cause and not any(map(str.isdigit, cause.rpartition("]")[2])):
        wrappers = "\n".join(line[:MAX_CAUSE_CHARS] for line in message.split("\n") if not line[:1].isspace())
        if ports := sorted(signal for signal in signals_in(wrappers) if signal.startswith("port:")):
            return cause + GAP + ports[0].replace(":", " ")
    return cause


def _cut(cause: str) -> str:
    """At a space, since half a secret would no longer look like one."""
    return cause[:MAX_CAUSE_CHARS].rpartition(" ")[0] or "…"
