"""Judging a line that states no level."""

import re
from functools import lru_cache

from slsm_reflect.compiling import lazy
from slsm_reflect.events import Level
from slsm_reflect.runtimes import stacks
from slsm_reflect.words import ERRNO_TEXTS


def _phrases(text: str) -> list[str]:
    return [phrase.strip() for phrase in text.split(",")]


# These say that something failed, wherever they stand.
_FAILURES = _phrases("""error, fail, failed, failure, fatal, panic, panicked, exception, cannot, can't, could not,
    couldn't, unable to, denied, refused, timed out, timeout, not found, no such, no space left, aborted, crashed,
    segmentation fault, segfault, core dumped, out of memory, undefined reference, undefined symbol, too many open,
    too many connections, not permitted, already in use, unreachable, reset by peer, broken pipe, unbound variable,
    no route to, no module named, exceeded, not a directory, is a directory, does not exist,
    is not defined, is invalid, is missing, unavailable, is locked, can not, forbidden, violates, uncaught,
    call to undefined, is not a function, abnormally, rejected, not allowed, went wrong, lost connection,
    fehler, fehlgeschlagen, erreur, échec, échoué, impossible de, erro, falha, falhou, não foi possível, fallo, falló,
    no se pudo, errore, fallito, impossibile, mislukt, błąd, hata, gagal, lỗi, ошибка, не удалось""")
# These do so where they open a line or a clause. Elsewhere they describe data: "removed 3 invalid rows".
_OPENINGS = _phrases("""invalid, missing, unexpected, unknown, undefined, unauthorized, unhandled, unsupported,
    illegal, bad, wrong""")
# These need no space around them.
_SIGNS = _phrases("错误, 失败, 异常, 无法, 錯誤, 失敗, エラー, 오류, 실패, ❌, ✖, ✗, ✘, 🚨")
_WARNINGS = ("warning", "warnung", "avertissement", "advertencia", "aviso", "предупреждение", "警告", "⚠")
_NEGATIONS = "0|no|zero|without|on|if|keine?|ohne|sans|aucune?|sin|sem|senza"

# No line is a warning or an error without a word of those, an errno's name, or a piece of one of the forms below.
_FORM = lazy(
    r"""err | fatal | exception | traceback | throwable | fault | timeout | warn | deprecat | killed
      | conflict | overflow | read-only | \*\* | [ew]:\  | :: | :in\  | terminate\ called | \ 5\d\d\b"""
)
_KEY_WORDS = frozenset(max(phrase.split(), key=len) for phrase in (*_FAILURES, *_OPENINGS, *_WARNINGS))
_WORD = lazy(r"\w++(?:'t)?")
_FREE_WORD = lazy(r"(?<![\w/.=-]) \w++(?:'t)? (?![/=-]|\.\w)")  # no part of a name or a path
_FAILING_ERRNOS = sorted(set(ERRNO_TEXTS.values()) - {"EAGAIN", "EEXIST"})  # those two are often expected
_ERRNO = lazy(rf"(?<!\S) (?:{'|'.join(_FAILING_ERRNOS)}) (?=[:,]?(?:\s|$))")  # quoted, it is source or data

# An optional program or place, then the word: "fatal: ...", "a.c:1:2: error: ...", "a.ts(1,2): error TS2304: ...".
_DIAGNOSTIC = lazy(
    r"""\s{0,8} (?: \#\#\[ | \[[\w.:-]++\]\  | \(\w++:\d++\)\ (?:\[\w++\]\ )?
                  | [^\s:]++(?::\d++){0,2}:\ (?:line\ \d++:\ )? | \S++\ -\ | npm\ | yarn\ )??
        (?: (?P<error> (?:fatal\ |internal\ compiler\ |syntax\ )?error | fatal | err!(?=\ ) | (?-i:E(?=:\ )) )
          | (?P<warning> \w*warning | warn | (?-i:W(?=:\ )) | deprecat\w+ ) | note | info | debug | hint | notice )
        (?: \[[\w:-]++\] | \ [A-Z]{1,4}\d{3,5} )? (?: :(?!:) | \] | (?<=!) | (?<=npm\ error) | (?<=npm\ warn) )
        (?!\ *(?:null|nil|none|false|0|undefined|<nil>)?,?\ *$)""",
    re.IGNORECASE,
)
_NOT_A_REPORT = lazy(  # a command, a build's probe, a commit, an ignored failure, a passed test, a served request
    r"""[+$>]\ | (?:[Cc]hecking\ (?:for|whether|if)|--\ (?:Looking|Performing|Could\ NOT))[ ]
      | \[[\w/-]++\ [\da-f]{7,}\]\ | [\da-f]{7,40}\ \S | \S*make\b.*\(ignored\)$
      | ok\b | PASS | [✓✔✅] | ===\ RUN | ---\ (?:PASS|SKIP) | .*(?:\.\.\.\ (?:ok|ignored|skipped)|\ PASSED)\b
      | .*\b(?:GET|POST|PUT|DELETE|HEAD|PATCH)\ /\S*+.{0,12}\ [1-4]\d\d\b"""
)
_DECOY = lazy(  # of lower-case text, like those that follow
    rf"""\b(?:{_NEGATIONS})\ (?:\w++\ )? (?:err|fail|exc|feh|fal)\w*+
      | \b\w++["']?\ ?[:=]\ ?(?:(?:0|null|none|nil|false)\b(?![.:])|<nil>|""|''|\[\]|\{{\}})
      | \b(?:error|exception|failure|panic)[ ]
        (?:handl(?!ing\ (?!is|enabled|middle))|page|rate|log|report|count|code\ 0
           |budget|track|check|monitor|detector|threshold|polic|level)\w*+
      | \((?:allocation|evacuation|concurrent\ mode)\ failure[^)]*+\) | \(promotion\ failed\)
      | \b(?:new\ )\w*error\( | (?:=>?|\ in\ \()\ ?(?:'\w++'|"\w++")
      | \btimeout["']?\ ?(?:[:=]\ ?\W?\d|\ (?:is|set|of|to|value)\b|\ ?\(?\d)"""
)
_TROUBLE = lazy(
    rf"""(?:^\W{{0,4}}|[:\]]\ ) (?:{"|".join(_OPENINGS)}) :?\ (?!\d) | :\ (?:\*\*\*\ |read-only\ file) | \ killed$
       | \b(?:returned|responded|status|code)\ (?:with\ )?5\d\d (?:\ in\ |[,:.]?$)"""
)
_TROUBLE_IN_CAPITALS = lazy(r"[a-z](?:Error|Exception)(?::\ |[:)]$) | \bCONFLICT\ \(")
_PASSING = lazy(
    r"""\b(?:retrying|will\ retry|ignor(?:ed|ing)|falling\ back)\b
       | ^(?:not\ found|unauthorized|forbidden|bad\ request)(?:\ \(.*\))?:\ /  # Django, of a 4xx"""
)
_FIELD = lazy(
    r"""(?: (?:Error|Exception)\ (?i:message|code|name|type|details?|status|stack)
          | Message | Details? | Code | Reason | Stack(?i:\ ?trace)? ) :"""
)
_FROM_A_PROGRAM = lazy(r"[a-z./][\w./-]*+ (?:\[\d++\])? :\ .* :\ ")
_LONG_NUMBER = lazy(r"[0-9]{4,}+")
_MAX_JUDGED_CHARS, _MAX_REMEMBERED_CHARS = 2000, 500


def judge(text: str) -> Level:
    return _remembered_level(text[:_MAX_JUDGED_CHARS])


@lru_cache(maxsize=1024)
def _remembered_level(text: str) -> Level:
    """Ids and ports make most lines new, but no rule minds the digits of so long a number."""
    return _judged(_LONG_NUMBER.sub(lambda number: "1" * len(number[0]), text))


@lru_cache(maxsize=1024)
def _judged(text: str) -> Level:
    lowered = text.lower()
    names_errno = "E" in text and _ERRNO.search(text)
    if not (names_errno or _FORM.search(lowered) or _has_key_word(lowered)):
        return Level.INFO
    if stacks.ECHO.match(text):
        return Level.WARNING
    if stacks.CRASH.match(text):
        return Level.FATAL
    if announces_error(text) or stacks.LEAD_IN.match(text):
        return Level.ERROR
    if diagnostic := _DIAGNOSTIC.match(text):
        return Level.WARNING if diagnostic["warning"] else Level.INFO
    if _is_part_of_something(text) or _NOT_A_REPORT.match(text):
        return Level.INFO
    warning = next((word for word in _WARNINGS if word in lowered), "")
    if names_errno or _says_failure(_DECOY.sub(" ", lowered.replace("：", ":"))) or _TROUBLE_IN_CAPITALS.search(text):
        is_warning = warning and (not warning.isascii() or warning in _FREE_WORD.findall(lowered))
        return Level.WARNING if is_warning or _PASSING.search(lowered) else Level.ERROR
    return (
        Level.WARNING
        if warning and lowered.startswith((f"{warning}:", f"{warning}：", f"{warning}!", "⚠"))
        else Level.INFO
    )


def _has_key_word(lowered: str) -> bool:
    has_sign = not lowered.isascii() and any(sign in lowered for sign in (*_SIGNS, *_WARNINGS))
    return has_sign or not _KEY_WORDS.isdisjoint(_WORD.findall(lowered))


def _says_failure(lowered: str) -> bool:
    words = f" {' '.join(_FREE_WORD.findall(lowered))} "
    is_said = any(f" {phrase} " in words for phrase in _FAILURES) or any(sign in lowered for sign in _SIGNS)
    return is_said or bool(_TROUBLE.search(lowered))


def field_in(text: str) -> str:
    """The label of a line that gives one more fact about the error before it, such as "Error code:"."""
    return field[0] if (field := _FIELD.match(text)) else ""


def announces_warning(text: str) -> bool:
    return bool((diagnostic := _DIAGNOSTIC.match(text)) and diagnostic["warning"])


def announces_error(text: str) -> bool:
    """Whether the line's form, and not merely a word in it, says that an error starts here."""
    return _remembered_announcement(text) if len(text) < _MAX_REMEMBERED_CHARS else _announces_error(text)


def _announces_error(text: str) -> bool:
    if text.lstrip(" +╭─").startswith(stacks.TRACEBACK_STARTS):
        return True
    if diagnostic := _DIAGNOSTIC.match(text):
        return bool(diagnostic["error"])
    return bool(stacks.EXCEPTION.match(text)) and not _DECOY.match(text[:200].lower())


_remembered_announcement = lru_cache(maxsize=1024)(_announces_error)


def reports_failure(text: str) -> bool:
    """Whether the line is worded as a whole report, such as "sh: 1: convert: not found", and not as part of a text."""
    return bool(_FROM_A_PROGRAM.match(text) or stacks.LEAD_IN.match(text)) and judge(text) >= Level.ERROR


def _is_part_of_something(text: str) -> bool:
    return bool(
        text[0].isspace()
        or text.startswith(stacks.PYTHON_CHAINS)
        or stacks.FOOTNOTE.match(text)
        or stacks.FRAME.match(text)
        or stacks.CAUSED_BY.match(text)
    )
