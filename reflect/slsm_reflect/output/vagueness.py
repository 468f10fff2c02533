"""Messages that say that something failed, and not what."""

from slsm_reflect.compiling import lazy
from slsm_reflect.runtimes import stacks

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


def is_vague(message: str) -> bool:
    """Whether it only says that something failed, or passes on another program's exit status."""
    lowered = message.lower()
    return _EMPTY.issuperset(_WORD.findall(lowered)) or bool(stacks.ECHO.match(message) or _PASSES_ON.search(lowered))
