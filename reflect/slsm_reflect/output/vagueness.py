"""Messages that say that something failed, and not what."""

from slsm_reflect.compiling import lazy
from slsm_reflect.runtimes import stacks

# A message that holds nothing but these words, and numbers, says that something failed and not what.
_EMPTY_WORDS = """
    a aborted aborting above an and build code command commands compilation completed details during err error errors
    execution exit exited fail failed failing failure failures finished following for found has in is log more no not
    npm occurred of on one or output passed problem problems process rake report result returned run script see some
    status stopped suite suites summary task terminated test tests the there to total warning warnings was were with
"""
_EMPTY = frozenset(_EMPTY_WORDS.split())
_WORD = lazy(r"[^\W\d_]{2,}")
_PASSES_ON = lazy(
    r"""returned\ (?:a\ )?non-zero | did\ not\ complete\ successfully | exit\ (?:code|status):?\ \d+\W*$
      | (?:failed|exited)\ with\ (?:exit\ )?code:?\ \d\d?\W*$ | command\ failed(?::|$|\ with) | exit\ status\ \d
      | see\ above | see\ the\ (?:report|compiler\ error) | failed\ at\ the\ .*\ script | elifecycle | lifecycle\ script
      | failed\ \d+\ times | failed\.\ retrying | too\ many\ (?:retries|attempts|errors) | \d\ +aborted[ ]
      | \b\d+\ (?:errors?|failures?|failed(?=,)) (?:[,.)] | $ | \ \( | \ (?:in|during|found|generated)\b)"""
)


def is_vague(message: str) -> bool:
    """Whether it only says that something failed, or passes on another program's exit status."""
    return _EMPTY.issuperset(_WORD.findall(message.lower())) or bool(stacks.ECHO.match(message)) or passes_on(message)


def passes_on(message: str) -> bool:
    return bool(_PASSES_ON.search(message.lower()))


def count_telling(words: list[str]) -> int:
    """How many of these words, in lower case, say more than that something failed."""
    return sum(word not in _EMPTY for word in words)
