"""The cause of an event: the line that says what went wrong."""

import re
from itertools import takewhile
from unicodedata import normalize

from slsm_reflect.compiling import lazy
from slsm_reflect.diagnosis.chains import ChainLink, links_in, links_that_matter
from slsm_reflect.diagnosis.faults import fault_of, is_environmental
from slsm_reflect.diagnosis.routes import missing_route, request_in
from slsm_reflect.diagnosis.signals import signals_in
from slsm_reflect.diagnosis.sites import NO_SITE, Site, site_in_package, site_of
from slsm_reflect.diagnosis.templates import GAP
from slsm_reflect.limits import MAX_CAUSE_CHARS
from slsm_reflect.runtimes import python, stacks
from slsm_reflect.runtimes.frames import frames_in
from slsm_reflect.tuples import NamedTuple
from slsm_reflect.words import OUTCOMES, SERVICE_PORTS, SERVICES

_ERROR_FIELD = lazy(
    r"""(?: (?<!\S)(?:err|error|exception|cause)= | "(?:err|error)":\ ?(?=") )
        (?: "((?:[^"\\]|\\.)++)" | '([^']++)' | (\S.*) )"""
)
_REASON_FIELD = lazy(r"(?i) \W*+ (?:error\ )? (?:message|reason|details?) :\ +(?=\S)")
_NEXT_FIELD = lazy(r"\ [\w.]++=")
_NO_ERROR = lazy(r"(?i: <?(?:nil|null|none|false|true)>? | [-\d\"']* )")
_STATUS_FIELD = lazy(
    r"""(?<![\w-]) (?:http_?|upstream_?|response_?)?status(?:_?code)? ["']?(?:=|:\ ?)["']? ([45]\d\d) \b""",
    re.IGNORECASE,
)
_CIRCUMSTANCES = lazy(
    r""",\ client:\  | \ at\ character\ \d+$ | ,\ referer:\  | \ \{$ | \ \{\ ?\[\w
      | (?<!:)\s\{"(?!(?:err|error|message|msg)")\w++":"""
)
_UPSTREAM = lazy(r""",\ upstream:\ "\w++:// ((?:[\d.]++|\[[\da-f:]++\]):\d++)""")
_FIELDS = lazy(r"\n\ \ [\w.@/-]++=.*")  # of a structured record, as it is written out
_TELLING_FIELD = lazy(
    r"""(?<=\ ) (?: (?: errno | (?:exit|err|error|return)_?code | exit_?status ) = (?!0\b)
                    (?: "((?:[^"\\]|\\.)++)" | ([^\s"]++) )
                  | (?: (?:\w++\.)?code | err(?:or)?_?type ) = (?P<name>[A-Za-z_]++) (?!\S)
                  | code = (?!0\b) (\d{1,5} | \d\d[A-Z\d]{3}) (?!\S)  # a database's, or another server's
                  | (?: port= | addr(?:ess)?=\S*: ) (?P<port>\d{2,5}) \b )"""
)
_REASON_IN_FIELD = lazy(  # which says more even than an error beside it
    r"""\ (?: (?P<key> reason | stderr | details? | (?:error_)?desc(?:ription)? ) =
              (?: "(?P<quoted>(?:[^"\\]|\\.)++)" | (?P<bare>[^\s"]++) )
            | (?P<code> code=[A-Z]\d{2,5} ) (?!\S) )"""
)
_GAVE_UP = lazy(r"(?i) \b(?: deadline\ exceeded | timed\ out | timeout | context\ cancel+ed ) \W*$")
# All that it says is that time ran out: a class of timeout or the plainest, and no word for what was waited for.
ONLY_TIMED_OUT = lazy(
    r"""(?=.*?(?i:time[d\ ]*+out))
        (?: (?:[\w$]++(?:\.|::|\\))*+ (?: \w*?(?i:time_?d?_?out)\w*+ | Error | Exception | OSError | IOException ) )
        (?: :\ (?:\[Errno\ \d++\]\ )? (?i:(?:the\ )?(?:\w++\ ){0,2}? (?:has\ )?time[d\ ]*+out)
            (?: \ (?:after|of)\ (?:[\d.]++\ ?\w++|<duration>) (?:\ exceeded)? )? | :\ null )? \W*+"""
)
_QUALIFIED_CLASS = lazy(r"(?:[a-z_]\w*+\.)++ [A-Z][a-z]\w*+ :\ \S")  # whatever it ends in, and with a message
_AFTER_ROUTE = lazy(r":?\ (?:\(from|at)\  | :$")  # the referrer, or the framework's own file
_CRASH_PREFIX = lazy(
    r"""Exception\ in\ thread\ "[^"]*+"\ | Unhandled\ exception[.:]\ | (?:PHP\ )?(?:Fatal\ error:\ +)?Uncaught\ """
)
_MONOLOG_OBJECT = lazy(r"\[object\]\ \( (.{1,1000}?) \ at\ \S+:\d+\)")
_NPM_FACT = lazy(r"npm\ (?:ERR!|error)\ *(?:$|(?:code|errno|syscall|path|\d+$)\b)")
_FUNCTION = lazy(r"^\s+at\ (?:[\w.]+/)?([\w.$<>]+)\( | ,\ in\ ([\w<>]+)$", re.MULTILINE)
_ADDRESS = lazy(
    r"""(?<![\w.]) (?: (?P<host>[A-Za-z][\w.-]*+|(?!127\.|0\.)[\d.]{7,15}) | [\d.]{7,15} | \[[\da-f:]++\] )
        (?<!\.py|\.js|\.go|\.rb)
        (?: (?:/[\d.]++)?: | ["']?,?\ port[\ =] ) (?P<port>\d{2,5}) (?![\w:]|\.\d)"""
)
_OF_A_SOCKET = lazy(r"[^\n]* IOException [^\n]*+ \n \s*+ at\ (?:[\w.]++/)? (?:sun\.nio\.ch|java\.net)\.")
_WORD = lazy(r"\w++")
_SAYS_NOTHING = ("NullPointerException", "AssertionError")
_MAX_FIELDS = 5
_MAX_OUTPUT_LINES = 100
_MIN_ROOT_WORDS = 3
_MAX_CLIENT_CHARS = 160  # a longer line quotes the request too


class EventCause(NamedTuple):
    text: str  # one line, not redacted yet; parts that stand apart in the message are joined by `GAP`
    line: int  # the index, among the message's lines, of the one that says it
    site: Site


def find_cause(message: str) -> EventCause:
    if "\n" not in message:
        has_file = ".php" in message or ".rs:" in message or ":in " in message
        return EventCause(
            _cut(request_in(message) or _of_line(message)), 0, site_of([message]) if has_file else NO_SITE
        )
    lines = message.split("\n")
    first = next((index for index, line in enumerate(lines) if line.strip()), 0)
    if links := links_in(lines):
        return cause_in_chain(links, ChainLink(lines[first].strip(), first, message))
    if request := request_in(message):  # a router that gives a code has answered in the server's place
        codes = _REASON_IN_FIELD.finditer(message) if " code=" in message else ()
        text = _with_reasons(request, message) if any(field["code"] for field in codes) else request
        return EventCause(_cut(text), 0, NO_SITE)
    index, text = _without_exception(lines, first)
    text = _with_fields(_with_function(_of_line(text), message), message)
    return EventCause(_cut(_with_status(text, message, is_root=index != first)), index, site_of([message]))


def cause_in_chain(chain: list[ChainLink], record: ChainLink | None = None) -> EventCause:
    """`chain` has the outermost exception first. `record` is the whole event, headed by what was logged above them."""
    record = record or chain[0]
    root, *wrappers = links = _from_client(links_that_matter(chain))
    is_head = root.line == record.line
    text = _of_line(root.head if is_head else _under(record.head, root.head))
    text = _with_address(_with_function(_with_later_words(text, root.trace), root.trace), [*wrappers, record])
    if not is_head and ("ime" in text or "IME" in text) and ONLY_TIMED_OUT.fullmatch(text):
        text = _with_errand(text, wrappers, record)
    if "=" in record.trace and (fields := _FIELDS.search(record.trace)):
        text = _with_reasons(text, fields[0], root.head)
    # The system words a socket's failure in its own language, so only the frame shows that it is no bug.
    is_of_socket = "IOException" in root.head and _OF_A_SOCKET.match(root.trace)
    site = NO_SITE if is_of_socket else site_of([link.trace for link in (*links, record)])
    site = site_in_package(root.trace) if site is NO_SITE and fault_of(root.head).is_own_mistake else site
    return EventCause(_cut(_with_status(text, record.trace, is_root=not is_head)), root.line, site)


def cause_of(message: str) -> str:
    return find_cause(message).text


def _of_line(line: str) -> str:
    """Nearly every line is its own cause, so each rule hides behind a quick test."""
    if "[object] (" in line and (thrown := _MONOLOG_OBJECT.match(line, line.index("[object] ("))):
        line = thrown[1]
    if ("=" in line or '"err' in line) and (field := _ERROR_FIELD.search(line)):
        error = (field[1] or field[2] or _NEXT_FIELD.split(field[3])[0]).replace('\\"', '"')
        if not _NO_ERROR.fullmatch(error):
            wrapper = _NEXT_FIELD.split(line[: field.start()] + " ")[0].partition("{")[0].strip(' \t"')
            line = _with_reasons(_under(wrapper, error), line, error)
    if ("client: " in line or "referer: " in line or " at ch" in line or "{" in line) and (
        tail := _CIRCUMSTANCES.search(line)
    ):
        upstream, said = _UPSTREAM.search(line, tail.start()), line[: tail.start()]
        line = said + GAP + upstream[1] if upstream and is_environmental(said) else said or line
    if (route := missing_route(line)) and _AFTER_ROUTE.match(line, route.end()):
        line = line[: route.end()]
    if line.startswith(("Exception in", "Un", "PHP", "Fatal")) and (prefix := _CRASH_PREFIX.match(line)):
        line = line[prefix.end() :] or line
    if ":in " in line and (place := stacks.CHAIN_MARK.match(line)) and place["placed"]:
        line = line[place.end() :] or line
    return line.strip()


def _under(wrapper: str, error: str) -> str:
    return error if _is_enough(error) or not wrapper else wrapper + GAP + error


def _is_enough(error: str) -> bool:
    """An error such as "EOF", "read timed out" or "exit status 1" needs more to say what it is about."""
    names_class = (stacks.EXCEPTION.match(error) and error.rstrip(": ") != "Error") or _QUALIFIED_CLASS.match(error)
    words = error.count(" ") + 1
    fits_anything = words == _MIN_ROOT_WORDS and (_GAVE_UP.search(error) or error.startswith("exit "))
    return bool(names_class) or (words >= _MIN_ROOT_WORDS and not fits_anything)


def _without_exception(lines: list[str], first: int) -> tuple[int, str]:
    head = lines[first].strip()
    rest = [(index, line) for index, line in enumerate(lines) if index > first and line.strip()]
    if head.startswith("npm ") and _NPM_FACT.match(head):
        return next(((index, line) for index, line in rest if not _NPM_FACT.match(line)), (first, head))
    for index, line in rest[:_MAX_FIELDS] if len(head.split()) <= _MAX_FIELDS else ():
        if (label := _REASON_FIELD.match(line)) and label[0].strip(": ") != "DETAIL":  # PostgreSQL's is about one row
            return index, _under(head.rstrip(":"), line[label.end() :].strip())
    if rest and head.endswith(":") and not stacks.FRAME.match(rest[0][1]):
        index, line = rest[0]
        return index, line if " panicked at " in head else head + GAP + line.strip()
    return first, head


def _with_later_words(cause: str, trace: str) -> str:
    """A class with nothing after its colon has its message below. That ends in its reason, after any quoted source."""
    if "\n" not in trace or not (cause.endswith(":") or python.LISTS_FIELDS.search(cause)):
        return cause
    if not stacks.EXCEPTION.match(cause.rpartition(" ")[2]):  # a sentence, which its next lines complete
        following = map(str.strip, trace.partition(cause[-_MAX_CLIENT_CHARS:] + "\n")[2].split("\n")[:2])
        parts = takewhile(lambda line: line[:1].isalpha() and not stacks.FRAME.match(line), following)
        return GAP.join((cause, *(part.partition(" [type=")[0] for part in parts)))
    below = takewhile(lambda line: not stacks.FRAME.match(line), trace.split("\n")[1:])
    said = [line.strip() for line in below if line.strip() and line[:1].isalpha()]
    return f"{cause.rstrip(':')}{GAP}{said[-1]}" if said else cause


def _with_function(cause: str, trace: str) -> str:
    """These say nothing by themselves, so a regex needs the function to tell one from the next."""
    if cause.endswith(_SAYS_NOTHING) and (functions := _FUNCTION.findall(trace)):
        return f"{cause}{GAP}{functions[0][0] or functions[-1][1]}"
    return cause


def _from_client(links: list[ChainLink]) -> list[ChainLink]:
    """A bare errno says less than the client library's line that repeats it with the address.

    A well-known port names its service anyway, and patterns in playbooks expect it after the errno.
    """
    root = links[0].head
    if len(links) > 1 and not _ADDRESS.search(root):
        errnos = {signal for signal in signals_in(root) if signal.startswith("errno:")}
        for depth, link in enumerate(links):
            address = _ADDRESS.search(link.head) if errnos and len(link.head) <= _MAX_CLIENT_CHARS else None
            if address and int(address["port"]) not in SERVICE_PORTS and errnos <= signals_in(link.head):
                is_of_library = not next((frame.is_own for frame, _ in frames_in(link.trace)), True)
                return links[depth:] if is_of_library else links
    return links


def _with_address(cause: str, wrappers: list[ChainLink]) -> str:
    """The root of a network fault seldom says what was called."""
    if not is_environmental(cause) or _ADDRESS.search(cause):
        return cause
    address = next(filter(None, (_ADDRESS.search(link.head[:MAX_CAUSE_CHARS]) for link in wrappers)), None)
    if not address:
        return cause
    host = address["host"] if address["host"] != "localhost" else None
    return cause + GAP + " ".join(filter(None, (host, "port", address["port"])))


def _with_errand(timeout: str, wrappers: list[ChainLink], record: ChainLink) -> str:
    """Any peer can be slow. With no address, a wrapper may name it. If none does, what was being done stands for it."""

    def own(text: str) -> str:
        text = text.replace(timeout, "").removesuffix(timeout.rpartition(": ")[2])
        return _cut(text, _MAX_CLIENT_CHARS).rstrip(": ")

    for link in wrappers:
        if "://" in link.head or not SERVICES.keys().isdisjoint(_WORD.findall(link.head.lower())):
            return GAP.join(filter(None, (own(link.head), timeout)))
    is_of_trace = python.starts_traceback(record.head) or any(link.line == record.line for link in wrappers)
    logged = own(record.head) if " " in record.head and not (is_of_trace or stacks.CRASH.match(record.head)) else ""
    said = [*(own(link.words) for link in wrappers), logged]  # the nearest first, unless it is a mere "call failed"
    errand = next((each for each in said if each.count(" ") + 1 >= _MIN_ROOT_WORDS), logged or said[0])
    return GAP.join(filter(None, (errand or site_of([record.trace]).place, timeout)))


def _with_fields(cause: str, message: str) -> str:
    """A structured record that holds no error gives its reason in other fields."""
    if not (fields := _FIELDS.search(message)):
        return cause
    cause, said = _with_reasons(cause, fields[0]), []
    for field in _TELLING_FIELD.finditer(fields[0]):
        value = field[field.lastindex or 0]
        if field["port"]:  # one that is not well known may be a client's
            is_telling = int(value) in SERVICE_PORTS and is_environmental(cause)
        else:
            is_telling = _says_something(value)
        if is_telling and value.lower() not in cause.lower():
            said.append(field["name"] or field[0].replace('"', ""))  # a code may be a coupon's, so the counts decide
    return GAP.join((cause, *said))


def _with_reasons(cause: str, fields: str, error: str = "") -> str:
    """Beside an `error` that says enough, the other fields may be a user's words: a ticket's, or a request's."""
    if not (" reason=" in fields or " stderr=" in fields or " code=" in fields or "desc" in fields or " det" in fields):
        return cause
    is_explained = _is_enough(error)
    for field in _REASON_IN_FIELD.finditer(fields):
        key, value = field["key"], field["code"] or field["quoted"] or field["bare"]
        if key and key.endswith(("desc", "description", "detail", "details")) and is_explained:
            continue
        if key and key != "reason":
            value = _complaint_in(value.replace("\\n", "\n").replace('\\"', '"'), is_output=key == "stderr")
        if value != "0" and _says_something(value) and value.lower() not in cause.lower():
            quote = '"' * is_explained  # which leaves it to the counts, as they judge any input
            cause += GAP + (f"reason={quote}{value}{quote}" if key == "reason" else value)
    return cause


def _says_something(value: str) -> bool:
    return value.lstrip("-").isdigit() or not _NO_ERROR.fullmatch(value)


def _complaint_in(text: str, *, is_output: bool) -> str:
    """Free text may be data, such as a product's description. A program's output has its progress around its error."""
    lines = text.strip().split("\n")
    if len(lines) > 1 and links_in(lines):
        return _cut(cause_of(text), _MAX_CLIENT_CHARS)
    lines = [line[:MAX_CAUSE_CHARS] for line in lines[:_MAX_OUTPUT_LINES]]
    for line in sorted(lines, key=lambda line: not signals_in(line)):  # a tool's first complaint may be its vaguest
        words = _WORD.findall(line.lower())
        tells = not OUTCOMES.isdisjoint(words) or (is_output and len(lines) == 1) or is_environmental(line)
        if tells and len(words) > 1 and words[0] != "warning":
            return _cut(line.strip(), _MAX_CLIENT_CHARS)
    return ""


def _with_status(cause: str, message: str, *, is_root: bool) -> str:
    if "status" not in message.lower() or not (status := _STATUS_FIELD.search(message)) or status[1] in cause:
        return cause
    is_effect = is_root and status[1] == "500"  # what the server answered because of the error
    return cause if is_effect else f"{cause}{GAP}status {status[1]}"


def _cut(cause: str, most: int = MAX_CAUSE_CHARS) -> str:
    """At a space, since half a secret would no longer look like one. An accent is spelled one way."""
    cause = cause if cause.isascii() else normalize("NFC", cause)
    return cause if len(cause) <= most else cause[:most].rpartition(" ")[0] or "…"
