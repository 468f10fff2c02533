"""Judging a line that states no level."""

import re
from functools import lru_cache

from slsm_reflect.compiling import lazy
from slsm_reflect.events import Level
from slsm_reflect.runtimes import stacks
from slsm_reflect.words import ERRNO_TEXTS

# No level-less line is a warning or an error without one of these, in any letter case, or an errno's name.
_STEMS = (
    "err", "fail", "fatal", "panic", "exception", "traceback", "throwable", "fault", "warn", "deprecat", "cannot",
    "can't", "could", "unable", "denied", "refused", "timeout", "timed out", "not found", "no such", "no space",
    "killed", "abort", "dumped", "out of memory", "undefined", "***", "too many", "not permitted", "already in use",
    "unreachable", "reset by peer", "broken pipe", "conflict", "unbound", "not a ", "is a directory", "read-only",
    "e: ", "::", ":in ", "no route", "invalid", "unknown", "no module", "exceeded", "** (", "terminate called",
)  # fmt: skip
_STEM = lazy("|".join(map(re.escape, _STEMS)))
_FAILING_ERRNOS = sorted(set(ERRNO_TEXTS.values()) - {"EAGAIN", "EEXIST"})  # those two are often expected
_ERRNO = lazy(rf"(?<!\S) (?:{'|'.join(_FAILING_ERRNOS)}) (?=[:,]?(?:\s|$))")  # quoted, it is source or data

# An optional program or place, then the word: "fatal: ...", "a.c:1:2: error: ...", "a.ts(1,2): error TS2304: ...".
_DIAGNOSTIC = lazy(
    r"""\s{0,8} (?: \#\#\[ | [^\s:]++(?::\d++){0,2}:\ (?:line\ \d++:\ )? | \S++\ -\ | npm\ | yarn\ )??
        (?: (?P<error> (?:fatal\ |internal\ compiler\ |syntax\ )?error | fatal | err!(?=\ ) | (?-i:E(?=:\ )) )
          | (?P<warning> \w*warning | warn | (?-i:W(?=:\ )) | deprecat\w+ ) | note | info | debug | hint | notice )
        (?: \[[\w:-]++\] | \ [A-Z]{1,4}\d{3,5} )? (?: :(?!:) | \] | (?<=!) | (?<=npm\ error) | (?<=npm\ warn) )
        (?!\ *(?:null|nil|none|false|0|undefined|<nil>)?,?\ *$)""",
    re.IGNORECASE,
)
_NOT_A_REPORT = lazy(
    r"""[+$>]\ | ok\b | PASS | [✓✔] | ===\ RUN | ---\ (?:PASS|SKIP) | \[[\w/-]++\ [\da-f]{7,}\]\ | [\da-f]{7,40}\ \S
      | .*(?:\.\.\.\ (?:ok|ignored|skipped)|\ PASSED)\b
      | .*\b(?:GET|POST|PUT|DELETE|HEAD|PATCH)\ /\S*+.{0,12}\ [1-4]\d\d\b"""
)
_DECOY = lazy(
    r"""\b(?:0|no|zero|without|on|if)\ (?:\w++\ )?(?:errors?|failed|failures?|exceptions?)\b
      | \b(?:errors?|err|failed|failures?|exceptions?)["']?\ ?[:=]\ ?(?:0\b|null|none|nil|<nil>|false|""|''|\[\]|\{\})
      | \b(?:error|exception|failure|panic)[ ]
        (?:handl|page|rate|log|report|count|code\ 0|budget|track|check|monitor|detector|threshold|polic|level)\w*+
      | \b(?:fix|handle|add|test|improve)\w*+\ (?:\w++\ ){0,2}(?:error|exception|failure|panic)
      | (?-i: \((?:[A-Z]\w++\ )++Failure\) )  # a label, such as why a collector ran""",
    re.IGNORECASE,
)
_TROUBLE = lazy(
    r"""(?<![\w/.=-]) (?: error | fail(?:ed|ure)? | fatal | panic(?:ked)? | exception | cannot | can't | could\ not
          | couldn't | unable\ to | denied | refused | timed\ out | not\ found | no\ such | no\ space\ left | aborted
          | segmentation\ fault | segfault | core\ dumped | out\ of\ memory | killed$ | undefined\ (?:reference|symbol)
          | too\ many\ (?:open|conn) | not\ permitted | already\ in\ use | unreachable | reset\ by\ peer | broken\ pipe
          | unbound\ variable | no\ route\ to | no\ module\ named | deadline\ exceeded | (?-i:CONFLICT)
          | :\ (?:not\ a|is\ a\ directory|read-only|invalid|unknown|undefined) ) (?![\w/=-]|\.\w)
      | :\ (?:not\ a\ directory|is\ a\ directory|read-only\ file|invalid\ |unknown\ |undefined:\ |\*\*\*\ )
      | (?-i: [a-z](?:Error|Exception)(?::\ |\)$) )""",
    re.IGNORECASE,
)
_PASSING = lazy(r"\b(?:retrying|will\ retry|ignor(?:ed|ing)|falling\ back|warning)\b", re.IGNORECASE)
_FROM_A_PROGRAM = lazy(r"[a-z./][\w./-]*+ (?:\[\d++\])? :\ .* :\ ")
_OPENS_WITH_TROUBLE = lazy(r"(?:Failed|Unable)\ to\ | Could\ not\ | Couldn't\ | Can(?:not|'t)\ | Error\ [a-z]++ing\ ")
_MAX_JUDGED_CHARS = 2000


def judge(text: str) -> Level:
    return _judged(text[:_MAX_JUDGED_CHARS])


@lru_cache(maxsize=1024)
def _judged(text: str) -> Level:
    names_errno = "E" in text and _ERRNO.search(text)
    if not names_errno and not _STEM.search(text.lower()):
        return Level.INFO
    if stacks.ECHO.match(text):
        return Level.WARNING
    if stacks.CRASH.match(text):
        return Level.FATAL
    if announces_error(text):
        return Level.ERROR
    if diagnostic := _DIAGNOSTIC.match(text):
        return Level.WARNING if diagnostic["warning"] else Level.INFO
    if _is_part_of_something(text) or _NOT_A_REPORT.match(text):
        return Level.INFO
    if not names_errno and not _TROUBLE.search(_DECOY.sub(" ", text)):
        return Level.INFO
    return Level.WARNING if _PASSING.search(text) else Level.ERROR


def announces_error(text: str) -> bool:
    """Whether the line's form, and not merely a word in it, says that an error starts here."""
    if text.lstrip(" +").startswith(stacks.TRACEBACK_STARTS):
        return True
    if diagnostic := _DIAGNOSTIC.match(text):
        return bool(diagnostic["error"])
    return bool(stacks.EXCEPTION.match(text)) and not _DECOY.match(text)


def reports_failure(text: str) -> bool:
    """Whether the line is worded as a whole report, such as "sh: 1: convert: not found", and not as part of a text."""
    forms = (_FROM_A_PROGRAM, _OPENS_WITH_TROUBLE, stacks.LEAD_IN)
    return any(form.match(text) for form in forms) and judge(text) >= Level.ERROR


def _is_part_of_something(text: str) -> bool:
    return bool(
        text[0].isspace()
        or text.startswith(stacks.PYTHON_CHAINS)
        or stacks.FOOTNOTE.match(text)
        or stacks.FRAME.match(text)
        or stacks.CAUSED_BY.match(text)
    )
