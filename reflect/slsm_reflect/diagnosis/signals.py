"""The details that make two errors different problems, however alike they read."""

import errno
import re
from collections.abc import Callable, Collection

from slsm_reflect.compiling import lazy
from slsm_reflect.diagnosis.routes import masked_path, missing_route
from slsm_reflect.tuples import NamedTuple
from slsm_reflect.words import ERRNO_TEXTS, SERVICE_PORTS, is_common

LOCALHOST = "localhost"

_ERRNO_NAMES = frozenset({*errno.errorcode.values(), "ENOTFOUND", "EAI_AGAIN"})

_NAME = lazy(r"(?<![\w/]) [A-Z]\w++")
_NAMED_CODE = lazy(r"""(?<![?&])\b(?:[Ee]rror_?[Cc]|c)ode["']?\ ?[:=]\ ?["']? (?!E[A-Z]+\b) ([A-Z][A-Za-z_]{3,}+) \b""")
_EXACT_KINDS = {"errno", "http", "sqlstate", "code", "exit"}
_SIGNAL_NAMES = {"http": "status", "sqlstate": "SQLSTATE", "exit": "exit code"}
_FIRST_OF_CLIENTS, _NO_PORT = 32768, 100_000
_OF_A_RESOLVER = "port:53"  # it was only asked for the host
_CODE_NAME = ("ERR_", "ER_", "UND_ERR_")

# A digit is never more than `\d` here. Texts that differ only in their digits then have their slots in the same
# places, which lets `shapes` tell them apart without running any of this again.
_SLOT = lazy(
    r"""(?: errno[ :=]{1,2} | os\ error\ ) -? (?P<errno>\d{1,4}) \b
      | \( (?P<errno_>\d{1,3}) (?=:\ [a-z])
      | sqlstate [ :=\[("']{1,3} (?P<sqlstate>(?=[a-z]{0,2}\d)[\da-z]{5}) \b
      | (?: exit(?:ed)? (?:\ with)? (?:[ _]?(?:code|status|value)) | exited\ with | returncode ) [ :=(]{1,2}
        (?P<exit>\d{1,3}) \b
      | \b status= (?P<code___> \d{1,3}/[a-z]++ )
      | \b signal [ :]{1,2} (?P<signal>\d{1,2}) \b
      | (?: status(?:[ _]?code)? | http(?:/\d(?:\.\d)?)? | \b(?:code|error|returned|answered|got|received)
          | respon(?:se|ded)(?:\ with)? | exception | failed(?=:?\ [(\[]\d{3}[)\]]) )
        [ :="'(\[]{1,3} (?P<http>\d{3}) (?![\w%]|[.,:]\d|\ (?:ms|bytes))
      | (?<![\w.:/-]) (?P<http_>\d{3}) (?= :?\ \(?(?: bad\ | unauthori | forbidden | not\ (?:found|allowed|impl)
          | method\ not | conflict | gone\b | payload | unprocessable | too\ many | internal\ server | gateway
          | service\ (?:un|temp) | request\ (?:time|entity) | (?:client|server)\ error )
          | [`'"]?\ (?:response|status)\b )
      | (?: \bport[ =:"']{1,3} | \d\.\d{1,3}: | \]: | ::\d?: | localhost: | \b(?:tcp|udp|on|listen)\d?\ : |
         \(["'][\w.:-]++["'],\  )
        (?P<port>\d{2,5}) (?![\w]|[.:]\d)
      | (?=:) (?: (?<=[a-z]) | (?<=[a-z]{2}\d) | (?<=[a-z][\d-]\d) | (?<=[a-z]-\d\d) )
        (?<!id) (?<!\.py|\.js|\.ts|\.go|\.rb|\.rs|\.cc|\.cs) (?<!\.java) (?<!\.c)
        : (?P<port_>\d{4,5}) (?!\w|[.:]\d)
      | (?<![\w/-]) (?P<code>(?-i: (?:E|TS|CS|MSB|LNK|NU|AH|ORA-|MY-)\d{4,6} | E\d{3} )) \b
      | (?: \berror\ | \( ) (?P<code_>\d{4}) (?= \ \([\da-z]{5}\) | ,\ ["'] | :\ )
      | \b (?: err(?:or)?[ _.-]?(?:code|number|num|no) | (?:sql|result|return|reason|fault|status)[ _]?code | hresult
             | winerror | error | (?<!zip\ )(?<!post\ )(?<!postal\ )code | rc | ^msg )
        ["']? (?:\ ?[:=\#]\ ?|\ ) ["'(\[]?
        (?P<code__> -?\d{1,5} | \dx[\da-f]{1,8} | (?-i:[A-Z]{1,5}[-_]?\d{2,6}|\d\d[A-Z]\d\d) )
        (?![\w%/-]|[.,:]\d|\ (?:ms|bytes|of)\b)
      | (?<![\w.]) (?P<code____> \d{3} [\ -] \d\.\d\.\d{1,3} ) (?![\w.])  # SMTP
      | \b failed [ :(\[]{1,3} (?P<code_____> \dx[\da-f]{8} ) \b
      | (?<=[?&]) err(?:or)? (?:_?code)? = (?P<code______>\w{2,40}+)  # as OAuth sends one back
      | \ →\  (?P<http__>\d{3}) $
      | ^(?:Failed\ to\ start\ )? (?!run-) (?P<unit>[\w.\\-]+?) (?=(?:@\S*)?\.(?:service|socket|mount|timer)\b[:. ])
      | ^(?-i:Failed\ to\ start\ (?P<unit_>[A-Z][^:]{0,80}+) (?<=\.)$ )""",
    re.IGNORECASE,
)
# A field of a URL's query. Its `code` or `status` is what was asked, not the answer.
_QUERY = lazy(r"""[?&] (?!err) [\w.%\[\]-]++= [^\s"'<>&]*+""")
_TAKEN = r"in\ ?use | already\ allocated"
_OF_A_LISTENER = lazy(rf"(?i) refused | {_TAKEN} | \bdial\b | \bconnect(?:ing)?\b")
_UNREACHED = lazy(rf"{_OF_A_LISTENER.pattern} | econn | time(?:d\ ?)?out | unreach")
_OF_ITS_OWN = lazy(rf"(?i) {_TAKEN}")
_HOST = r"[A-Za-z][\w.-]*+ | \d++(?:\.\d++){3} | \[[\da-f:]++\] | ::1"
_BEFORE_PORT = lazy(  # a client may give a name, and then the address that it stood for
    rf"""(?<![\w.-]) ({_HOST}) ["']? (?: /([\d.]++) | /<unresolved> | \ \(([\da-f.:]++)\) )?
         (?: : | ,?\ (?:on\ )?port[\ =] | ,\  ) $"""
)
_CALLED = lazy(
    rf"""(?: (?i:\b(?: connect\w*+\ to(?:\ host)? | reach | host | server\ (?:at|on) | dial\ tcp )) [\ =]["']?
           | ://(?:[^\s/@]*+@)? ) (?=[\w-]*[\d.:]\w|[\w-]*\d|\[|localhost) ({_HOST})"""
)
_NAMED_HOST = lazy(  # beside an address, which may change while the name stays
    r"""(?: ://(?:[^\s/@]*+@)? | \bhost=["']? | \d:\d++\ \((?=[\w.-]++\)) ) ([A-Za-z][\w.-]*+) (?=.*\d\.\d++:\d)"""
)
_LOOPBACK = lazy(r"127\.[\d.]++ | 0\.0\.0\.0 | ::1?")
_MAY_HAVE_SLOT = lazy(r"\d | \.(?:service|socket|mount|timer) | ^Failed\ to\ start | [?&]err")

_MEANINGS: dict[str, Callable[[str], str | None]] = {
    "errno": lambda number: errno.errorcode.get(int(number), number),
    "http": lambda number: number if number[0] in "45" else None,
    "port": lambda number: number if int(number) in SERVICE_PORTS else None,
    "exit": lambda number: number if int(number) else None,
    "code": lambda code: code.upper().replace(" ", "-") if code.strip("0xX") else None,
    "unit": lambda name: "_".join(name.rstrip(".").split()),
}


class Slot(NamedTuple):
    """A stretch of the text that may be a signal."""

    kind: str
    start: int
    end: int
    target_below: int = 0  # a port below this is the one that could not be reached or taken

    def is_target_in(self, text: str) -> bool:
        return bool(self.target_below) and int(text[self.start : self.end]) < self.target_below

    def telling_in(self, text: str) -> str | None:
        """What its digits say, if they matter."""
        return text[self.start : self.end] if self.is_target_in(text) else self.signal_in(text)

    def signal_in(self, text: str) -> str | None:
        value = _MEANINGS.get(self.kind, str.upper)(text[self.start : self.end])
        return f"{self.kind}:{value}" if value else None


def slots_in(text: str) -> list[Slot]:
    matches = _SLOT.finditer(text) if _MAY_HAVE_SLOT.search(text) else ()
    slots = [Slot(name.rstrip("_"), *match.span(name)) for match in matches if (name := match.lastgroup)]
    if slots and "?" in text:
        queries = [range(*match.span()) for match in _QUERY.finditer(text)]
        slots = [slot for slot in slots if slot.kind == "port" or not any(slot.start in query for query in queries)]
    if (ports := [index for index, slot in enumerate(slots) if slot.kind == "port"]) and _UNREACHED.search(text):
        below = _NO_PORT if _OF_A_LISTENER.search(text) else _FIRST_OF_CLIENTS  # a client can time out too
        slots[ports[-1]] = slots[ports[-1]]._replace(target_below=below)  # an earlier one may be the client's own
    return slots


def hosts_in(text: str) -> list[str]:
    """The names and addresses of the machine that could not be reached. This machine is always "localhost"."""
    if not _UNREACHED.search(text) or _OF_ITS_OWN.search(text):
        return []
    ports = (slot for slot in slots_in(text) if slot.is_target_in(text) and slot.signal_in(text) != _OF_A_RESOLVER)
    found = next((_BEFORE_PORT.search(text, 0, slot.start) for slot in ports), None)
    found = found if found and not is_common(found[1]) else _CALLED.search(text)
    hosts = (
        host.strip("[].").lower() for host in (*_NAMED_HOST.findall(text), *(found.groups() if found else ())) if host
    )
    return list(dict.fromkeys(LOCALHOST if _LOOPBACK.fullmatch(host) else host for host in hosts))


def signals_in(text: str) -> frozenset[str]:
    """Such as "errno:ENOENT", "class:KeyError", "http:502", "sqlstate:23505", "port:5432" and "exit:137"."""
    return signals_at(text, slots_in(text))


def signals_at(text: str, slots: list[Slot]) -> frozenset[str]:
    lowered = text.lower()
    signals = {f"errno:{name}" for wording, name in ERRNO_TEXTS.items() if wording in lowered}
    signals.update(filter(None, map(_named_signal, _NAME.findall(text))))
    signals.update(f"code:{name}" for name in (_NAMED_CODE.findall(text) if "code" in lowered else ()))
    signals.update(filter(None, (slot.signal_in(text) for slot in slots)))
    signals.update([f"route:{masked_path(route['path'])}"] if (route := missing_route(text)) else ())
    return frozenset(signals)


def conflict(ours: Collection[str], theirs: Collection[str], kinds: Collection[str] | None = None) -> bool:
    """Whether both have signals of some kind, and share none of that kind. To say nothing is no conflict."""
    ours_kinds, their_kinds, shared = (
        {signal.partition(":")[0] for signal in signals} for signals in (ours, theirs, set(ours) & set(theirs))
    )
    return any(kinds is None or kind in kinds for kind in (ours_kinds & their_kinds) - shared)


def telling_apart(ours: Collection[str], theirs: Collection[str]) -> tuple[str, str] | None:
    """A signal of each that shows them to differ. Agreeing on an errno or a code excuses another language's class."""
    shared = {signal.partition(":")[0] for signal in set(ours) & set(theirs)}
    excused = shared | ({"class"} if shared & _EXACT_KINDS else set())
    by_kind = {signal.partition(":")[0]: signal for signal in sorted(theirs)}
    pairs = (
        (signal, by_kind.get(kind)) for signal in sorted(ours) if (kind := signal.partition(":")[0]) not in excused
    )
    return next(((one, other) for one, other in pairs if other), None)


def worded(signal: str) -> str:
    """Such as "status 502"."""
    kind, _, value = signal.partition(":")
    return f"{_SIGNAL_NAMES.get(kind, kind)} {value}"


def _named_signal(name: str) -> str | None:
    if name in _ERRNO_NAMES:
        return f"errno:{name}"
    if any(map(str.isdigit, name)):
        return None
    if name.startswith(_CODE_NAME):
        return f"code:{name}"
    return f"class:{name}" if name.endswith(("Error", "Exception")) and name not in ("Error", "Exception") else None
