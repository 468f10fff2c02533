"""Log formats that the general header reader would get wrong. To add one, add an entry with samples."""

import re
from typing import NamedTuple

from slsm_reflect.compiling import lazy
from slsm_reflect.events import Level


class Format(NamedTuple):
    """`regex` matches the header, and the rest of the line is the message.

    Its groups, all optional: `time`; `level`, or an HTTP `status` that stands for one; `message`, where the message
    starts before the match ends.
    """

    name: str
    hints: tuple[str, ...]  # the regex is tried only on a line that holds one of these
    regex: re.Pattern[str]
    samples: dict[str, tuple[Level | None, str]]  # a line, its level and its message


_POSTGRES_PREFIX = r"(?P<time>\d{4}-\d\d-\d\d\ [\d:.]++\ [A-Z+\d-]++) [^\n]{0,150}?"

FORMATS = (
    Format(
        "postgresql",
        (":  ",),
        lazy(
            rf"""(?:{_POSTGRES_PREFIX})? \b (?: (?P<level>DEBUG\d?|LOG|INFO|NOTICE|WARNING|ERROR|FATAL|PANIC):\ \ (?=\S)
                 | (?P<message>(?:DETAIL|HINT|CONTEXT|STATEMENT|QUERY|LOCATION):\ \ ) )"""
        ),
        {
            "2026-01-05 10:00:00.1 UTC [7] shop@shop ERROR:  division by zero": (Level.ERROR, "division by zero"),
            "2026-01-05 10:00:00 UTC [7] LOG:  checkpoint starting": (Level.INFO, "checkpoint starting"),
            "2026-01-05 10:00:00 UTC [7] STATEMENT:  SELECT 1/0": (None, "STATEMENT:  SELECT 1/0"),
        },
    ),
    Format(
        "nginx",
        ("#",),
        lazy(r"(?P<time>\d{4}/\d\d/\d\d\ [\d:]{8})\ \[(?P<level>\w+)\]\ \d+\#\d+:\ (?:\*\d+\ )?"),
        {"2026/01/05 10:00:00 [crit] 29#29: *6 connect() failed": (Level.FATAL, "connect() failed")},
    ),
    Format(
        "access log",
        (" HTTP/",),
        lazy(
            r"""(?:\S++\ ){1,5}? \[(?P<time>\d\d/\w{3}/\d{4}[^\]]{1,24})\]
                \ (?P<message>"[^"]*+"\ (?P<status>\d{3}))\b"""
        ),
        {
            '::1 - bob [05/Jan/2026:10:00:00 +0000] "GET /a HTTP/1.1" 502 157 "-" "curl/8"': (
                Level.ERROR,
                '"GET /a HTTP/1.1" 502',
            ),
            '10.0.0.1 - - [05/Jan/2026 10:00:00] "GET /error.html HTTP/1.1" 200 -': (
                Level.INFO,
                '"GET /error.html HTTP/1.1" 200',
            ),
        },
    ),
    Format(
        "haproxy",
        (" HTTP/",),
        lazy(
            r"""\S++\ \[(?P<time>[^\]]{20,26})\]\ \S++\ \S++\ [-+\d/]++\ (?=(?P<status>\d{3})\ )
                (?P<message>\d{3}\ \S++\ \S++\ \S++\ \S{4})\ """
        ),
        {
            '::1:5 [05/Jan/2026:10:00:00.1] in api/web 0/0/-1/-1/0 503 217 - - SC-- 1/1/0/0/0 0/0 "GET / HTTP/1.1"': (
                Level.ERROR,
                "503 217 - - SC--",
            )
        },
    ),
    Format(
        "gin",
        ("[GIN]",),
        lazy(r"\[GIN\]\ (?P<time>[\d/]{10}\ -\ [\d:]{8})\ \|\ (?P<status>\d{3})\ \|[^|]*+\|[^|]*+\|\ "),
        {'[GIN] 2026/01/05 - 10:00:00 | 500 |  1.2ms |  ::1 | GET  "/a"': (Level.ERROR, 'GET  "/a"')},
    ),
    Format(
        "glog",
        ("] ",),
        lazy(r"(?P<level>[IWEF])(?P<time>\d{4}(?:\d{4})?\ [\d:.]{8,15})\ +\d+\ [^\s\]]++\]\ "),
        {"E0105 10:00:00.000001    17 sync.go:42] pod is gone": (Level.ERROR, "pod is gone")},
    ),
    Format(
        "logcat",
        (": ",),
        lazy(r"(?P<time>\d\d-\d\d\ [\d:.]{12})\ +\d+\ +\d+\ (?P<level>[VDIWEF])\ [^:]{1,60}:\ "),
        {"01-05 10:00:00.001  1702  2395 E Camera: no such device": (Level.ERROR, "no such device")},
    ),
    Format(
        "redis",  # "#" marks all that matters, from the version banner to a failed save
        (":M ", ":C ", ":S ", ":X "),
        lazy(r"\d+:[MCSX]\ (?P<time>\d\d\ \w{3}\ \d{4}\ [\d:.]++)\ (?:(?P<level>[.*-])|\#)\ "),
        {
            "7:M 05 Jan 2026 10:00:00.001 * Ready to accept connections": (Level.INFO, "Ready to accept connections"),
            "7:M 05 Jan 2026 10:00:00.001 # Background saving error": (None, "Background saving error"),
        },
    ),
    Format(
        "php",
        ("PHP ",),
        lazy(
            r"""(?:\[(?P<time>[^\]]{20,30}?)(?:\ \w+/\w+)?\]\ )?
                PHP\ (?P<level>(?:Recoverable\ f|F)atal\ error|Parse\ error|Warning|Notice|Deprecated):\ +"""
        ),
        {
            "[05-Jan-2026 10:00:00 UTC] PHP Fatal error:  Uncaught TypeError": (Level.FATAL, "Uncaught TypeError"),
            "PHP Warning:  Undefined variable $error": (Level.WARNING, "Undefined variable $error"),
        },
    ),
    Format(
        "python",
        (":",),
        lazy(r"(?P<level>DEBUG|INFO|WARNING|ERROR|CRITICAL):[\w.-]++:"),
        {"ERROR:app.db:pool is empty": (Level.ERROR, "pool is empty")},
    ),
    Format(
        "ruby",
        (", [",),
        lazy(r"[DIWEFA],\ \[(?P<time>[^\s\]]++)\ ?\#?\d*\]\ +(?P<level>[A-Z]+)\ --\ [^:]{0,80}:\ ?(?:\[[\w-]++\]\ )*"),
        {"E, [2026-01-05T10:00:00.000001 #7] ERROR -- shop: [a1-b2] no stock": (Level.ERROR, "no stock")},
    ),
    Format(
        ".NET",  # the message is on the next line
        ("]",),
        lazy(r"(?:(?P<time>[\d:.TZ+ -]{8,35})\ )?(?P<level>trce|dbug|info|warn|fail|crit):\ [\w.+`]++\[\d+\]\ ?"),
        {"fail: Shop.Orders.Worker[0]": (Level.ERROR, "")},
    ),
)
