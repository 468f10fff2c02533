"""The details that make two errors different problems, however alike they read."""

import errno
import re
from collections.abc import Callable, Collection
from functools import lru_cache
from typing import NamedTuple

from slsm_reflect.compiling import lazy
from slsm_reflect.words import ERRNO_TEXTS, SERVICE_PORTS

_ERRNO_NAMES = frozenset({*errno.errorcode.values(), "ENOTFOUND", "EAI_AGAIN"})

_OUTAGE_NAME = lazy(
    r"""(?=[A-Z]) (?: \b E(?: CONN[A-Z]+ | TIMEDOUT | (?:HOST|NET)UNREACH | NOTFOUND | AI_AGAIN | PIPE
                        | ADDR[A-Z]+ | NOSPC | DQUOT | [MN]FILE | NOMEM | ROFS | IO | ACCES ) \b
      | (?: Connect(?:ion)? (?:Refused|Reset|Aborted|Failure)? | Timeout | Socket | UnknownHost | NoRouteToHost
          | OutOfMemory | Memory | SSL\w* | Permission | AccessDenied ) (?:Error|Exception) \b )"""
)
_OUTAGE = lazy(  # in lower case
    r"""\b(?: connection\ (?:to\ \S+\ )?(?:was\ |is\ )?
             (?:refused|reset|closed|lost|aborted|terminated|failed|not\ available) | actively\ refused | econnrefused
        | (?:could\ ?n[o']t|can(?:no|')t|unable\ to|failed\ to)\ (?:re)?(?:connect|establish|reach|resolve\ host)
        | (?:lost|closed\ the|terminating)\ connection | socket\ hang\ up | side\ closed | broken\ pipe
        | timed\ out | (?:i/o|read|connect|connection|pool)\ timeout | deadline\ exceeded | has\ gone\ away
        | due\ to\ timeout | timeout\ (?:of\ \d|exceeded|expired|after|while) | execution\ expired
        | no\ route\ to | unreachable(?!\ code) | no\ such\ host | name\ or\ service | name\ resolution
        | translate\ host | link\ failure | address\ already | too\ many\ (?:open|connections|clients|requests)
        | no\ space\ left | dis[ck]\ (?:is\ )?(?:full|quota) | read-only\ file | input/output\ error
        | out\ of\ memory | allocate\ memory | permission\ denied(?!\ for) | authentication\ failed
        | certificate\ (?:verify|has\ expired|signed) | pool\ (?:is\ )?exhausted | database\ is\ locked
        | system\ is\ (?:starting|shutting|in\ recovery) | bad\ gateway | service\ unavailable | gateway\ time
        | not\ a\ database | image\ is\ malformed | disk\ i/o | bad\ connection | access\ denied\ for\ user
        | sqlstate\W{1,3}(?:08|53|57p)\d | (?:status|http|code)\W{1,3}(?:429|50[234])\b )"""
)
# Installing it, migrating or setting it cures the error everywhere.
_NOT_PROVIDED = lazy(
    r"""\b(?: No\ module\ named | Cannot\ find\ (?:module|package) | ClassNotFoundException | NoClassDefFoundError
      | cannot\ load\ such\ file | cannot\ open\ shared\ object | Could\ not\ load\ file\ or\ assembly
      | (?i: (?:relation|column|table|database|schema|role)\ [^:]{0,80}?does\ ?n[o']t\ exist | unknown\ column
          | no\ such\ (?:table|column) | env(?:ironment)?\ var(?:iable)?\b ) )"""
)
_QUOTED_NAME = lazy(r"""["'`] [\w.]++ ["'`]""")

_NAME = lazy(r"(?<![\w/]) [A-Z]\w++")
_NAMED_CODE = lazy(r"""\b(?:[Ee]rror_?[Cc]|c)ode["']?\ ?[:=]\ ?["']? (?!E[A-Z]+\b) ([A-Z][A-Za-z_]{3,}+) \b""")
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
          | respon(?:se|ded)(?:\ with)? | exception ) [ :="'(\[]{1,3} (?P<http>\d{3}) (?![\w%]|[.,:]\d|\ (?:ms|bytes))
      | (?<![\w.:/-]) (?P<http_>\d{3}) (?= :?\ \(?(?: bad\ | unauthori | forbidden | not\ (?:found|allowed|impl)
          | method\ not | conflict | gone\b | payload | unprocessable | too\ many | internal\ server | gateway
          | service\ (?:un|temp) | request\ (?:time|entity) | (?:client|server)\ error )
          | [`'"]?\ (?:response|status)\b )
      | (?: \bport[ =:"']{1,3} | \d\.\d{1,3}: | \]: | ::\d?: | localhost: ) (?P<port>\d{2,5}) (?![\w]|[.:]\d)
      | (?<=[a-z]) (?<!\.py|\.js|\.ts|\.go|\.rb|\.rs|\.cc|\.cs) (?<!\.java) (?<!\.c) : (?P<port_>\d{4,5}) (?!\w|[.:]\d)
      | (?<![\w/-]) (?P<code>(?-i: (?:E|TS|CS|MSB|LNK|NU|AH|ORA-|MY-)\d{4,6} | E\d{3} )) \b
      | (?: \berror\ | \( ) (?P<code_>\d{4}) (?= \ \([\da-z]{5}\) | ,\ ["'] | :\ )
      | \b (?: err(?:or)?[ _.-]?(?:code|number|num|no) | (?:sql|result|return|reason|fault|status)[ _]?code | hresult
             | winerror | error | (?<!zip\ )(?<!post\ )(?<!postal\ )code | rc | ^msg )
        ["']? (?:\ ?[:=\#]\ ?|\ ) ["'(\[]?
        (?P<code__> -?\d{1,5} | \dx[\da-f]{1,8} | (?-i:[A-Z]{1,5}[-_]?\d{2,6}) ) (?![\w%/-]|[.,:]\d|\ (?:ms|bytes|of)\b)
      | \ →\  (?P<http__>\d{3}) $
      | ^(?:Failed\ to\ start\ )? (?!run-) (?P<unit>[\w.\\-]+?) (?=(?:@\S*)?\.(?:service|socket|mount|timer)\b[:. ])
      | ^(?-i:Failed\ to\ start\ (?P<unit_>[A-Z][^:]{0,80}+) (?<=\.)$ )""",
    re.IGNORECASE,
)
_MAY_HAVE_SLOT = lazy(r"\d | \.(?:service|socket|mount|timer) | ^Failed\ to\ start")

_MEANINGS: dict[str, Callable[[str], str | None]] = {
    "errno": lambda number: errno.errorcode.get(int(number), number),
    "http": lambda number: number if number[0] in "45" else None,
    "port": lambda number: number if int(number) in SERVICE_PORTS else None,
    "exit": lambda number: number if int(number) else None,
    "code": lambda code: code.upper() if code.strip("0xX") else None,
    "unit": lambda name: "_".join(name.rstrip(".").split()),
}


class Slot(NamedTuple):
    """A stretch of the text that may be a signal."""

    kind: str
    start: int
    end: int

    def signal_in(self, text: str) -> str | None:
        value = _MEANINGS.get(self.kind, str.upper)(text[self.start : self.end])
        return f"{self.kind}:{value}" if value else None


def slots_in(text: str) -> list[Slot]:
    matches = _SLOT.finditer(text) if _MAY_HAVE_SLOT.search(text) else ()
    return [Slot(name.rstrip("_"), *match.span(name)) for match in matches if (name := match.lastgroup)]


def signals_in(text: str) -> frozenset[str]:
    """Such as "errno:ENOENT", "class:KeyError", "http:502", "sqlstate:23505", "port:5432" and "exit:137"."""
    return signals_at(text, slots_in(text))


def signals_at(text: str, slots: list[Slot]) -> frozenset[str]:
    lowered = text.lower()
    signals = {f"errno:{name}" for wording, name in ERRNO_TEXTS.items() if wording in lowered}
    signals.update(filter(None, map(_named_signal, _NAME.findall(text))))
    signals.update(f"code:{name}" for name in (_NAMED_CODE.findall(text) if "code" in lowered else ()))
    signals.update(filter(None, (slot.signal_in(text) for slot in slots)))
    return frozenset(signals)


def conflict(ours: Collection[str], theirs: Collection[str], kinds: Collection[str] | None = None) -> bool:
    """Whether both have signals of some kind, and share none of that kind. To say nothing is no conflict."""
    ours_kinds, their_kinds, shared = (
        {signal.partition(":")[0] for signal in signals} for signals in (ours, theirs, set(ours) & set(theirs))
    )
    return any(kinds is None or kind in kinds for kind in (ours_kinds & their_kinds) - shared)


@lru_cache(maxsize=4096)
def is_environmental(cause: str) -> bool:
    """Whether the network, the machine, another service or the installation is at fault, and not the code."""
    said = _QUOTED_NAME.sub("", cause)
    return bool(_OUTAGE.search(said.lower()) or _OUTAGE_NAME.search(said) or _NOT_PROVIDED.search(cause))


def _named_signal(name: str) -> str | None:
    if name in _ERRNO_NAMES:
        return f"errno:{name}"
    if any(map(str.isdigit, name)):
        return None
    if name.startswith(_CODE_NAME):
        return f"code:{name}"
    return f"class:{name}" if name.endswith(("Error", "Exception")) and name not in ("Error", "Exception") else None
