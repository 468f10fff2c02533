"""What sort of thing a cause's message says."""

from enum import Enum

from slsm_reflect.compiling import lazy
from slsm_reflect.output.tools.tool import Role
from slsm_reflect.runtimes import stacks


class CauseKind(Enum):
    ASSERTION = "assertion"  # a test's expectation was not met, or an error that it staged was not handled
    BUG = "bug"  # a plain bug or a diagnostic in the user's own code
    OTHER = "other"  # anything else, such as the environment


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
_BUG = lazy(
    r"""\b(?: Name|Type|Key|Attribute|Index|Value|Syntax|Indentation|Tab|ZeroDivision|UnboundLocal|Recursion|Reference
            | Range|NoMethod|Argument|Parse|FunctionClause|Match|NotImplemented )Error\b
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

# A message that holds nothing but these words, and numbers, says that something failed and not what.
_EMPTY_WORDS = """
    a abort aborted aborting above again an and are at bail been build building but by check code command commands
    compilation compile compiler complete completed could details did during encountered err error errors execution exit
    exited exiting fail failed failing failure failures fatal finished following for found had happened has have in is
    it job log more no non not npm occurred of on one oops or output overall passed please previous problem problems
    process rake report result results returned run running script see some something status step stop stopped stopping
    successfully suite suites summary task terminated test tests the there this to total unsuccessful warning warnings
    was went were while with wrong zero
"""
_EMPTY = frozenset(_EMPTY_WORDS.split())
_WORD = lazy(r"[^\W\d_]{2,}")
_PASSES_ON = lazy(
    r"""returned\ (?:a\ )?non-zero | did\ not\ complete\ successfully | exit\ (?:code|status):?\ \d+\W*$
      | (?:failed|exited)\ with\ (?:exit\ )?(?:code|status):?\ \d\d?\W*$ | command\ failed(?::|$)
      | see\ above | failed\ at\ the\ .*\ script | exit\ status\ \d | failed\ \d+\ times | failed\.\ retrying
      | elifecycle | lifecycle\ script | see\ the\ (?:report|compiler\ error) | \d\ +aborted[ ] | ^aborted\ \(core
      | \b\d+\ (?:errors?|failures?|problems?|failed(?=,)) (?:[,.)] | $ | \ \( | \ (?:in|during|found|generated)\b)"""
)


def kind_of(message: str, role: Role) -> CauseKind:
    if role is Role.TEST and not stacks.EXCEPTION.match(message) and _COMPARISON.search(message):
        return CauseKind.ASSERTION
    if ("ssert" in message or "xpect" in message or role is Role.TEST) and _ASSERTION.match(message):
        return CauseKind.ASSERTION
    if role is Role.DIAGNOSTIC or ((":" in message or role is Role.TEST) and _BUG.search(message)):
        is_missing = _MISSING.search(message.lower()) and not _LOCAL_NAME.search(message)
        return CauseKind.OTHER if is_missing else CauseKind.BUG
    return CauseKind.OTHER


def is_vague(message: str) -> bool:
    """Whether it only says that something failed, or passes on another program's exit status."""
    lowered = message.lower()
    return _EMPTY.issuperset(_WORD.findall(lowered)) or bool(stacks.ECHO.match(message) or _PASSES_ON.search(lowered))
