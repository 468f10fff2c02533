"""Text formats whose header the general reader would get wrong. To add one, add an entry with samples."""

import re
from collections.abc import Callable

from slsm_reflect.compiling import lazy
from slsm_reflect.events import Level
from slsm_reflect.logs.levels import TRANSLATIONS
from slsm_reflect.tuples import NamedTuple


class Format(NamedTuple):
    """`header` matches the start of a line, and the rest is the message.

    Its groups, all optional: `time`, `level`, and `message` where that starts before the match ends.
    """

    name: str
    hints: tuple[str, ...]  # the header is tried only on a line that holds one of these
    header: re.Pattern[str]
    samples: dict[str, tuple[Level | None, str]]  # a line, its level and its message
    survives: tuple[str, ...] = ()  # its fatal levels that end one request or connection, and not the program
    footnote: str = ""  # a regex for the messages that continue the record before
    decode: Callable[[str], str] | None = None  # for a message that is not written as plain text
    errors: re.Pattern[str] | None = None  # the messages that are errors, though it logs them as warnings


_POSTGRES_TIME = r"(?P<time>\d{4}-\d\d-\d\d\ [\d:.]++\ [A-Z+\d-]++)"
_TRANSLATED = "|".join(" ".join(TRANSLATIONS.values()).split())
_POSTGRES_LEVEL = rf"(?P<level>DEBUG\d?|LOG|INFO|NOTICE|WARNING|ERROR?|FATAL|PANIC|{_TRANSLATED})"
_POSTGRES_PARTS = """DETAIL|HINT|CONTEXT|STATEMENT|QUERY|LOCATION | TIPP|ZUSAMMENHANG|ANWEISUNG
    | DETALLE|SUGERENCIA|CONTEXTO|SENTENCIA | DÉTAIL|ASTUCE|CONTEXTE|INSTRUCTION | DETALHE|DICA|COMANDO
    | DETTAGLI|SUGGERIMENTO|CONTESTO|ISTRUZIONE | ПОДРОБНОСТИ|ПОДСКАЗКА|КОНТЕКСТ|ОПЕРАТОР | 详细信息|提示|上下文|语句"""
_CSV_COLUMNS = {1: "DETAIL", 2: "HINT", 5: "CONTEXT", 6: "STATEMENT"}  # counted from the message


def _from_csvlog(columns: str) -> str:
    import csv

    values = next(csv.reader([columns[: csv.field_size_limit()].replace("\n", " ")]), None) or [""]
    parts = [f"{name}:  {values[index]}" for index, name in _CSV_COLUMNS.items() if any(values[index : index + 1])]
    return "\n".join((values[0], *parts))


_PHP_MESSAGE = lazy(r"(?:^|;\ ?|\n) PHP\ message:\ ")
_PHP_ENDING = lazy(r"PHP\ (?:Recoverable\ f|F)atal\ error: | PHP\ Parse\ error:")
_RELAYED_BY_APACHE = lazy(r"AH01071:\ Got\ error\ '(PHP\ message:\ .*?)(?:'(?:,\ referer:\ \S*)?)?$")


def _from_apache(message: str) -> str:
    """It puts all that PHP said of one request on one line. What ended the request comes last, and matters most."""
    if not (relayed := _RELAYED_BY_APACHE.match(message)):
        return message
    said = _PHP_MESSAGE.split(relayed[1].replace("\\n", "\n").replace("\\\\", "\\"))[1:]
    return "\n".join(each.strip() for each in sorted(said, key=lambda each: not _PHP_ENDING.match(each)))


FORMATS = (
    Format(
        "PostgreSQL's csvlog",
        (',"',),
        lazy(rf"""{_POSTGRES_TIME}, (?: (?:"[^"]*+")*+ [^,"]*+ , ){{10}} {_POSTGRES_LEVEL},\w{{5}},"""),
        {
            '2026-01-05 10:00:00.1 UTC,"a","b",7,"::1:5",6.7,2,"idle",2026-01-05 10:00:00 UTC,3/9,0,ERROR,42P01,'
            '"no ""c""",,,,,,"TABLE c",,,""': (Level.ERROR, 'no "c"\nSTATEMENT:  TABLE c'),
        },
        survives=("FATAL",),
        decode=_from_csvlog,
    ),
    Format(
        "PostgreSQL",
        (":  ",),
        lazy(
            rf"""(?:{_POSTGRES_TIME} (?:(?!\ (?:INFO|DEBUG|WARN)\ ).){{0,150}}?)?
                 \b (?: {_POSTGRES_LEVEL}:\ \ (?=\S) | (?P<message>(?:{_POSTGRES_PARTS})\ ?:\ \ ) )"""
        ),
        {
            "2026-01-05 10:00:00.1 UTC [7] shop@shop ERROR:  division by zero": (Level.ERROR, "division by zero"),
            "2026-01-05 10:00:00 UTC [7] LOG:  checkpoint starting": (Level.INFO, "checkpoint starting"),
            "2026-01-05 10:00:00 UTC [7] STATEMENT:  SELECT 1/0": (None, "STATEMENT:  SELECT 1/0"),
        },
        survives=("FATAL",),
        footnote=rf"(?:{_POSTGRES_PARTS}|LINE\ \d+)\ ?:",
    ),
    Format(
        "MySQL",
        ("[MY-",),
        lazy(r"(?P<time>\S{19,32})\ \d++\ \[(?P<level>\w++)\]\ \[MY-\d++\]\ \[\w++\]\ "),
        {"2026-01-05T10:00:00.1Z 0 [System] [MY-010229] [Server] XA crash": (Level.INFO, "XA crash")},
    ),
    Format(
        "nginx",
        ("#",),
        lazy(r"(?P<time>\d{4}/\d\d/\d\d\ [\d:]{8})\ \[(?P<level>\w+)\]\ \d+\#\d+:\ (?:\*\d+\ )?"),
        {
            "2026/01/05 10:00:00 [crit] 29#29: *6 connect() failed": (Level.FATAL, "connect() failed"),
            "2026/01/05 10:00:00 [info] 29#29: *6 recv() failed": (Level.INFO, "recv() failed"),
        },
        survives=("crit", "alert"),
    ),
    Format(
        "Apache, relaying PHP-FPM",
        ("AH01071",),
        lazy(r"\[(?P<time>[^\]]{20,35})\]\ \[proxy_fcgi:(?P<level>error)\]\ (?:\[[^\]]++\]\ )++(?=AH01071)"),
        {
            "[Mon Jan 05 10:00:00.1 2026] [proxy_fcgi:error] [pid 7:tid 8] [client ::1:5] AH01071: Got error "
            "'PHP message: PHP Warning:  no key; PHP message: PHP Fatal error:  Uncaught A\\B: no stock\\n#0 {main}'": (
                Level.ERROR,
                "PHP Fatal error:  Uncaught A\\B: no stock\n#0 {main}\nPHP Warning:  no key",
            ),
        },
        decode=_from_apache,
    ),
    Format(
        "glog",
        ("] ", ".go:"),
        lazy(r"(?P<level>[IWEF])(?P<time>\d{4}(?:\d\d){0,2}\ [\d:.]{8,15})\ +\d+\ [^\s\]]++[\]\ ]\ ?"),
        {
            "E0105 10:00:00.000001    17 sync.go:42] pod is gone": (Level.ERROR, "pod is gone"),
            "I0105 10:00:00.000001    17 sync.go:42] probe failed": (Level.INFO, "probe failed"),
        },
    ),
    Format(
        "logcat",
        (": ",),
        lazy(r"""(?P<time>\d\d-\d\d\ [\d:.]{12}) (?:\ +\d+\ +\d+)? \ (?P<level>[VDIWEF]) [\ /] [^:]{1,60}:\ """),
        {
            "01-05 10:00:00.001  1702  2395 E Camera: no such device": (Level.ERROR, "no such device"),
            "01-05 10:00:00.001 W/Camera( 1702): open failed": (Level.WARNING, "open failed"),
        },
    ),
    Format(
        "Redis",  # "#" marks all that matters, from the version banner to a failed save
        (":M ", ":C ", ":S ", ":X "),
        lazy(r"\d+:[MCSX]\ (?P<time>\d\d\ \w{3}\ \d{4}\ [\d:.]++)\ (?:(?P<level>[.*-])|\#)\ "),
        {
            "7:M 05 Jan 2026 10:00:00.001 * Ready to accept connections": (Level.INFO, "Ready to accept connections"),
            "7:M 05 Jan 2026 10:00:00.001 # Background saving error": (None, "Background saving error"),
        },
    ),
    Format(
        "PHP",
        ("PHP ",),
        lazy(
            r"""(?:\[(?P<time>[^\]]{20,30}?)(?:\ \w+/\w+)?\]\ )?
                PHP\ (?P<level>(?:Recoverable\ f|F)atal\ error|Parse\ error|Warning|Notice|Deprecated):\ +"""
        ),
        {
            "[05-Jan-2026 10:00:00 UTC] PHP Fatal error:  Uncaught TypeError": (Level.FATAL, "Uncaught TypeError"),
            "PHP Warning:  Undefined variable $error": (Level.WARNING, "Undefined variable $error"),
        },
        survives=("Fatal error",),
    ),
    Format(
        "Monolog",
        (".CRITICAL: ",),
        lazy(r"\[(?P<time>[^\]]{19,35})\]\ [\w.-]+\.(?P<level>CRITICAL):\ "),
        {"[2026-01-05 10:00:00] request.CRITICAL: no stock": (Level.FATAL, "no stock")},
        survives=("CRITICAL",),
    ),
    Format(
        "Python",
        (":",),
        lazy(r"(?P<level>DEBUG|INFO|WARNING|ERROR|CRITICAL):[\w.-]++:"),
        {"ERROR:app.db:pool is empty": (Level.ERROR, "pool is empty")},
    ),
    Format(
        "Ruby",  # Rails logs each exception that reaches it as FATAL
        (", [",),
        lazy(
            r"""[DIWEFA],\ \[(?P<time>[^\s\]]++)\ ?\#?\d*\]\ +(?P<level>[A-Z]+)\ --\ [^:]{0,80}:\ ?
                (?:\[[\w-]++\](?:\ |$))*"""
        ),
        {"E, [2026-01-05T10:00:00.000001 #7] ERROR -- shop: [a1-b2] no stock": (Level.ERROR, "no stock")},
        survives=("FATAL",),
    ),
    Format(
        ".NET",  # the message is on the next line
        ("]",),
        lazy(r"(?:(?P<time>[\d:.TZ+ -]{8,35})\ )?(?P<level>trce|dbug|info|warn|fail|crit):\ [\w.+`]++\[\d+\]\ ?"),
        {"fail: Shop.Orders.Worker[0]": (Level.ERROR, "")},
    ),
    Format(
        "Play",  # the message is on the next line
        ("] - from ", "] from "),
        lazy(
            r"(?P<time>[\d:,\ -]{19,23}?)\ (?:-\ )?\[(?P<level>[A-Z]++)\]\ (?:-\ )?from\ \S++\ in\ \S++(?:\ -\ |\ ?$)"
        ),
        {"2026-01-05 10:00:00,001 - [ERROR] - from play in pool-1": (Level.ERROR, "")},
    ),
    Format(
        "Sidekiq",
        (" tid=", " TID-"),
        lazy(r"(?P<time>\S{20,30})\ (?:pid=)?\d++\ (?:tid=|TID-)\w++\ (?:\S++\ ){0,5}?(?P<level>[A-Z]{4,5}):\ "),
        {
            "2026-01-05T10:00:00.1Z pid=7 tid=a1 WARN: KeyError: no sku": (Level.ERROR, "KeyError: no sku"),
            "2026-01-05T10:00:00.1Z pid=7 tid=a1 WARN: Terminating": (Level.WARNING, "Terminating"),
        },
        errors=lazy(r"[A-Z]\w*+ (?: (?:::\w++)++ | (?<=Error) | (?<=Exception) ) :\ "),
    ),
    Format(
        "winston",
        (' {"',),
        lazy(r"""(?P<level>error|warn|info|verbose|debug):\ (?=.*"timestamp":"(?P<time>[^"]++)")"""),
        {
            'warn: no stock {"timestamp":"2026-01-05 10:00:00"}': (
                Level.WARNING,
                'no stock {"timestamp":"2026-01-05 10:00:00"}',
            )
        },
    ),
    Format(
        "Erlang",  # the message is on the next line
        (" REPORT==== ",),
        lazy(r"=(?P<level>[A-Z]++)\ REPORT====\ (?P<time>\S++)\ ==="),
        {"=CRASH REPORT==== 5-Jan-2026::10:00:00 ===": (Level.ERROR, "")},
    ),
    Format(
        "Kubernetes events",
        ("  Warning ", "  Normal "),
        lazy(
            r"(?:[a-z][\w-]*+\ ++)? \d\w++ (?:\ \(x[^)]++\))? \ ++ (?P<level>Normal|Warning) \ ++\w++\ ++ \S+/\S++ \ ++"
        ),
        {"2m    Warning   Unhealthy   pod/shop   Readiness probe failed": (Level.WARNING, "Readiness probe failed")},
    ),
)
