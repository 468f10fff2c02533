"""What sort of fault an error is. It decides whether the place matters, and whether stock advice is welcome."""

from collections.abc import Callable
from enum import Enum
from functools import lru_cache

from slsm_reflect.compiling import lazy
from slsm_reflect.diagnosis.routes import missing_route
from slsm_reflect.runtimes import stacks
from slsm_reflect.tuples import NamedTuple


class Fault(Enum):
    ENVIRONMENT = "environment"  # the network, the machine, another service or the installation
    CODE = "code"  # a plain bug, or what a compiler found
    ASSERTION = "assertion"  # a test's expectation was not met, or an error that it staged was not handled
    UNKNOWN = "unknown"

    @property
    def is_own_mistake(self) -> bool:
        return self in (Fault.CODE, Fault.ASSERTION)


class Kind(NamedTuple):
    """What the starter that knows an error says of it."""

    id: str
    fault: Fault  # unknown for one that belongs to its place, and yet is no plain bug
    is_general: bool = False  # a catch-all, such as for any refused connection
    is_several: bool = False  # more than one problem
    takes_names: bool = False  # its commands differ with the subject, as the one that installs a module does
    classes: tuple[str, ...] = ()  # the exceptions that it is known to come as


Kinds = Callable[[str], Kind | None]  # by an error's message


def no_kinds(_message: str) -> None:
    """Where the starters are not at hand."""


_OUTAGE_NAME = lazy(
    r"""(?=[A-Z]) (?: \b E(?: CONN[A-Z]+ | TIMEDOUT | (?:HOST|NET)UNREACH | NOTFOUND | AI_AGAIN | PIPE
                        | ADDR[A-Z]+ | NOSPC | DQUOT | [MN]FILE | NOMEM | ROFS | IO | ACCES | PERM | BUSY | STALE ) \b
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
_OF_THE_MACHINE = (  # as the C library words them
    "operation not permitted", "resource temporarily unavailable", "device or resource busy", "exec format error",
    "cannot assign requested address", "stale file handle", "no buffer space", "host is down", "cross-device link",
)  # fmt: skip
# Installing it, migrating or setting it cures the error everywhere.
_NOT_PROVIDED = lazy(
    r"""\b(?: No\ module\ named | Cannot\ find\ (?:module|package) | ClassNotFoundException | NoClassDefFoundError
      | cannot\ load\ such\ file | cannot\ open\ shared\ object | Could\ not\ load\ file\ or\ assembly
      | (?i: (?:relation|column|table|database|schema|role)\ [^:]{0,80}?does\ ?n[o']t\ exist | unknown\ column
          | no\ such\ (?:table|column) | env(?:ironment)?\ var(?:iable)?\b ) )"""
)
_QUOTED_NAME = lazy(r"""["'`] [\w.]++ ["'`]""")

_ASSERTION = lazy(
    r"""(?:\S+\ )?assert(?:ion)?\b
      | .*?(?: Assert\w*(?:Error|Exception|Fail) | Comparison(?:Failure|Exception) | XCTAssert | ExpectationNotMet
             | \bexpect\( | \bAssert\.\w | Failed\ asserting | DID\ NOT\ RAISE | [Aa]ssertion\b.*\ failed )"""
)
# In a test's report, these words are enough.
_COMPARISON = lazy(
    r"""(?i: \b(?:expect(?:ed|s|ing)?|want(?:ed)?|got|should|equal|actual|(?<!file\ )mismatch)\b ) | \ [!=]==?[ ]
      | ^Failed\ test | ^not\ ok | '\ failed$"""
)
_PLAIN_BUG = lazy(
    r"""\b(?: Name|Type|Key|Attribute|Index|Value|Syntax|Indentation|Tab|ZeroDivision|UnboundLocal|Recursion|Reference
            | Overflow|Range|NoMethod|Argument|Parse|FunctionClause|Match|NotImplemented )Error\b
      | \b(?: NullPointer|NullReference|\w*IndexOutOf\w+|ClassCast|Arithmetic|NumberFormat|IllegalArgument|InvalidCast
            | ConcurrentModification|NoSuchElement|KeyNotFound|DivideByZero )Exception\b
      | StackOverflow | panic:\ (?:runtime\ error|assignment\ to) | index\ out\ of\ bounds | Option::unwrap
      | attempt\ to\ \w+\ (?:with\ overflow|by\ zero) | goroutines\ are\ asleep"""
)
# A compiler, or an exception of the plainest type, may yet report something that the machine or the project lacks.
_MISSING = lazy(
    r"""no\ such\ file | (?:file|module)\ not\ found | not\ installed | package\ \S+\ (?:does\ not\ exist|is\ not\ in)
      | (?:cannot|can't|could\ not|failed\ to)\ (?:find|resolve|open|load)\ (?!symbol|name|value|type\ `|function|macro)
      | no\ required\ module | go\.(?:sum|mod) | requires\ (?:go|rust) | unstable | environment\ variable
      | \berr_[a-z]{3} | outside\ a\ module | \bes\ module | fetch\ failed | partially\ initialized"""
)
_LOCAL_NAME = lazy(r"""["'`]\.\.?/""")


def fault_of(message: str, *, in_test: bool = False, is_diagnostic: bool = False) -> Fault:
    """By its words alone, and by whether a test runner or a compiler reported it."""
    if in_test and not stacks.EXCEPTION.match(message) and _COMPARISON.search(message):
        return Fault.ASSERTION
    if ("ssert" in message or "xpect" in message or in_test) and _ASSERTION.match(message):
        return Fault.ASSERTION
    is_bug = is_diagnostic or ((":" in message or in_test or " " not in message) and _PLAIN_BUG.search(message))
    if is_bug and (not _MISSING.search(message.lower()) or _LOCAL_NAME.search(message)):
        return Fault.CODE
    return Fault.ENVIRONMENT if is_environmental(message) else Fault.UNKNOWN


def as_known(fault: Fault, kind: Kind | None) -> Fault:
    """A starter knows better. An old runtime or a wrong setting can end in a TypeError or a diagnostic."""
    if kind is None or kind.fault is Fault.CODE:
        return fault
    return kind.fault if fault is Fault.UNKNOWN or (fault is Fault.CODE and not kind.is_general) else fault


@lru_cache(maxsize=4096)
def is_environmental(message: str) -> bool:
    """Whether it holds the words of an outage, or of something that is not installed or routed."""
    said = _QUOTED_NAME.sub("", message)
    lowered = said.lower()
    is_outage = _OUTAGE.search(lowered) or _OUTAGE_NAME.search(said) or any(map(lowered.__contains__, _OF_THE_MACHINE))
    return bool(is_outage or _NOT_PROVIDED.search(message) or missing_route(message))
