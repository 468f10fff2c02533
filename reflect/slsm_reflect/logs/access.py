"""Access logs: where each layout keeps the request and its status. To add one, add an entry with samples."""

import re

from slsm_reflect.compiling import lazy
from slsm_reflect.logs.stamps import STAMP
from slsm_reflect.tuples import NamedTuple

_METHODS = "GET|POST|PUT|DELETE|PATCH|HEAD|OPTIONS|CONNECT"
_METHOD = rf"(?P<method>{_METHODS}|PROPFIND|TRACE)"
_TARGET = r"""(?P<target>[^\s"]++)"""
_REQUEST = rf"""{_METHOD}\ {_TARGET}(?:\ HTTP/[\d.]++)?"""
_STATUS = r"(?P<status>[1-5]\d\d)(?![\w.]|\ ms\b)"
_VALUE = r"(?: [^\s\d]*+\d\S*+ | - | \[[^\]]*+\] )"  # an address, a time or a number, but no word
_MAX_CHARS = 3000

_ANY_METHOD = lazy(_METHODS)
_FIELD_START = lazy(r"(?<![\w.:/]) \w")
_ORIGIN = lazy(r"\w++://[^/]*+")


class AccessFormat(NamedTuple):
    name: str
    regex: re.Pattern[str]  # groups `method`, `target` and `status`
    sample: str  # of GET /a, answered with 502


class HttpRequest(NamedTuple):
    message: str
    status: str
    time: tuple[int, int]  # a span of the line, empty if it has none


ACCESS_FORMATS = (
    AccessFormat(
        "Common and Combined, as in Apache, nginx, Traefik, Envoy, S3 and Django",
        lazy(
            rf"""(?:[^\s\["]++\ ){{0,6}}+ (?:\[[^\]]++\]\ ?|(?<=\d\ )|(?<=-\ )) (?:[^\s"]++\ ){{0,8}}+
                 "{_REQUEST}"\ (?:from\ \S++\ -\ |status=)?"?{_STATUS}"""
        ),
        '::1 - bob [05/Jan/2026:10:00:00 +0000] "GET /a?b=1 HTTP/1.1" 502 157 "-" "curl/8"',
    ),
    AccessFormat(
        "AWS load balancers",
        lazy(rf"""(?:\S++\ ){{4,5}}? (?:[\d.-]++\ ){{3}} {_STATUS}\ \S++\ \d++\ \d++\ "{_REQUEST}"""),
        'h2 2026-01-05T10:00:00.0Z app/b/1 ::1:5 ::2:80 0.1 0.1 -1 502 - 4 2 "GET https://b.example:443/a HTTP/2.0"',
    ),
    AccessFormat(
        "HAProxy",
        lazy(rf"""\S++\ \[[^\]]++\]\ \S++\ \S++\ [-+\d/]++\ {_STATUS} [^"]++ "{_REQUEST}"""),
        '::1:5 [05/Jan/2026:10:00:00.000] in api/web 0/0/-1/-1/0 502 217 - - SC-- 1/1/0/0/0 0/0 "GET /a HTTP/1.1"',
    ),
    AccessFormat(
        "Gin and Fiber",
        lazy(rf"""[^|]{{8,40}}+\|\ *{_STATUS}\ *\| [^|]*+\| [^|]*+\|\ *{_METHOD}[\ |]++"?{_TARGET}"""),
        '[GIN] 2026/01/05 - 10:00:00 | 502 |  1.2ms |  ::1 | GET     "/a"',
    ),
    AccessFormat(
        "Squid",
        lazy(rf"[\d.]++\ ++\d++\ \S++\ [A-Z_]++/{_STATUS}\ \d++\ {_REQUEST}"),
        "1767607200.000     12 ::1 TCP_MISS/502 310 GET http://b.example/a - HIER_DIRECT/::2 text/html",
    ),
    AccessFormat(
        "W3C, as in IIS and CloudFront",  # 443 is the port
        lazy(
            rf"""\d{{4}}-\d\d-\d\d\s\d\d:\d\d:\d\d\s (?:(?![A-Z]++\s)\S++\s){{0,5}}? {_METHOD}\s (?:[^\s/]++\s)?
                 (?P<target>/\S*+) \s (?:(?![a-z]++\s[a-z\d])\S++\s){{0,10}}? (?!443){_STATUS}"""
        ),
        "2026-01-05 10:00:00 ::1 GET /a b=1 443 - ::2 curl/8 - 502 3 64 15",
    ),
    AccessFormat(
        "LTSV",
        lazy(rf"(?:\w++:[^\t]*+\t)*? req(?:uest)?:{_REQUEST}\t (?:\w++:[^\t]*+\t)*? status:{_STATUS}"),
        "time:[05/Jan/2026:10:00:00 +0000]\thost:::1\treq:GET /a HTTP/1.1\tstatus:502\tsize:5",
    ),
    AccessFormat(
        "uWSGI",
        lazy(rf"\[pid:.*?\]\ {_REQUEST}\ =>\ [^(]*+\(HTTP/[\d.]++\ {_STATUS}"),
        "[pid: 7] ::1 () {4 vars} [Mon Jan  5 10:00:00 2026] GET /a => generated 9 bytes in 3 msecs (HTTP/1.1 502)",
    ),
    AccessFormat(
        "bare requests, as in morgan and Next.js",
        lazy(rf"\ ?(?:{_VALUE}\ ){{0,5}}+ {_METHOD}\ (?=/){_TARGET}\ (?:HTTP/[\d.]++\ )?(?:-\ )?{_STATUS}"),
        "2026-01-05T10:00:00Z GET /a 502 12.5 ms - 9",
    ),
)


def names_a_method(line: str) -> bool:
    return bool(_ANY_METHOD.search(line, 0, _MAX_CHARS))


def request_in(line: str) -> HttpRequest | None:
    for _, regex, _ in ACCESS_FORMATS:
        if match := regex.match(line, 0, _MAX_CHARS):
            starts = _FIELD_START.finditer(line, 0, match.start("method"))
            stamp = next(filter(None, (STAMP.match(line, start.start()) for start in starts)), None)
            message = f"{wording(*match.group('method', 'target', 'status'))}\n  {line}"
            return HttpRequest(message, match["status"], stamp.span() if stamp else (0, 0))
    return None


def wording(method: str, target: str, status: str) -> str:
    """The one wording of a request in any log: "GET /products/48 → 502"."""
    origin = _ORIGIN.match(target)
    path = target[origin.end() if origin else 0 :].partition("?")[0]
    return f"{method} {path or '/'} → {status}".lstrip()
