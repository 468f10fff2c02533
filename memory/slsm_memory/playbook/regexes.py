r"""The regexes of patterns: JavaScript syntax, searched without regard to case, in bounded time.

RE2 runs in linear time and takes nearly all of them. The rest (lookaround, backreferences) go to PCRE2, which counts
its steps, so that the answer is the same on any machine. What PCRE2 cannot do goes to `regex`, which has only a clock:
a lookbehind of any length, and a text so long that one step may take a while. Each is imported when first needed.

Importing RE2 and compiling a regex for it take longer than the few searches that most regexes get. So a simple one,
which every engine reads alike in ASCII, goes first to an engine that is loaded already.
"""

import re
import sys
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cached_property, lru_cache
from itertools import accumulate

from slsm_memory.errors import SlsmError
from slsm_reflect.compiling import Hasty, built_in
from slsm_reflect.hints import Any

MAX_PATTERN_CHARS = 10_000
MAX_REPEATED_ATOMS = 20_000  # the backtracking engines unroll counted repeats, and compiling has no time limit
SEARCH_STEPS = 1_000_000
MAX_COUNTED_CHARS = 20_000  # more than any cause or sample has
SEARCH_SECONDS = 0.05

_SIMPLE_STEPS = 10_000_000  # in the worst case, which is then as long as SEARCH_SECONDS
_MAX_SIMPLE_CHARS = 400
_LONG_RUN = built_in(r"(?<!\S)\S{100}|(?<!\s)\s{100}")
_SIMPLE = built_in(r"(?: [$^|] | (?: [^$^|*+?{}()\[\]\\] | \\[\WSsdw] ) [*+]? )*+", re.VERBOSE)  # no group or class
_TOKEN = built_in(
    r"""(?P<atom>
          \\(?: u\{[0-9a-fA-F]+\} | u[0-9a-fA-F]{4} | x[0-9a-fA-F]{2} | [pPx]\{[^}]*\} | k<\w+> | c[A-Za-z] | \d+ | .)
        | \[ (?: \[:[a-z]+:\] | \\. | [^\]\\] )*+ \]?
        | \(\? (?: P?<\w+> | <?[=!] | [a-z-]*: | (?=[a-z-]+\)) [a-z-]+ )
        | [0-9]+
        | . )
        (?P<repeat> (?: [*+?] | \{\d{1,9}(?:,\d{0,9})?\} ) \?? )?""",
    re.VERBOSE | re.DOTALL,
)
_CODE_POINT = built_in(r"\\(?:u([0-9a-fA-F]{4})|[ux]\{([0-9a-fA-F]{1,5})\}|c([A-Za-z])|.)", re.DOTALL)
_SPACES = "\\s\v\xa0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000\ufeff"
_RESPELLED = {"[^]": r"[\s\S]", "[]": r"[^\s\S]", "{": r"\{"}
_SPACE_IN_CLASS = built_in(r"(\\s)|\\.", re.DOTALL)
_OF_ASCII = built_in(r"\\[bBdDwW]|\[.*\\[dDwW].*\]")
_OPEN = " $_ "
_REACH = 200  # how many tokens away a number may be continued
_NUMBER = built_in("[0-9]+")
_ANY_TEXT = built_in(r"\.|\\S|\[\^.*\]|\[\\s\\S\]")
_MAY_BE_DIGIT = built_in(r"[0-9]+|\.|\\[dwS]|\[\^.*\]|\[.*(?:[0-9]|\\[dwS]).*\]")
_UNRELATED_LINES = (
    "The quick brown fox jumps over 12 lazy dogs, and all is well with it today.",
    "Pack my box with five dozen liquor jugs (order 345) before Thursday evening",
)


_Token = tuple[str, str]  # an atom and its repeat


class Regex:
    def __init__(self, text: str) -> None:
        if len(text) > MAX_PATTERN_CHARS:
            raise SlsmError(f"the regex is longer than {MAX_PATTERN_CHARS:,} characters. Shorten it.")
        self._text = text
        self._numbers = {atom for atom, _ in self._tokens if atom.isdigit()} if _NUMBER.search(text) else set()
        is_simple = text.isascii() and len(text) <= _MAX_SIMPLE_CHARS and _SIMPLE.fullmatch(text)
        self._simple = f"(?i){text}".encode() if is_simple else b""
        if is_simple:  # and so valid
            return
        if not self._linear and _unrolled_size(self._tokens) > MAX_REPEATED_ATOMS:
            raise SlsmError(f"the regex `{text}` repeats too much. Use + or * in place of large counts.")
        if not self._linear and not self._counting:
            _ = self._timed  # compile it now, so that an invalid regex is refused now

    def search(self, text: str) -> tuple[int, int] | None:
        """The span of the first match. A number in the regex does not match inside a longer number."""
        if engine := self._engine_for(text):
            encoded = text.encode(errors="replace")  # RE2 would take far longer to count the characters of a str
            match = engine.search(encoded)
            if not match:
                return None
            if self._numbers and self._has_longer_number(text):
                with suppress(SlsmError):  # RE2 takes a few forms that the other engines refuse
                    return self._backtrack(text)
            start, end = match.span()
            return len(encoded[:start].decode(errors="ignore")), len(encoded[:end].decode(errors="ignore"))
        return self._backtrack(text)

    def _engine_for(self, text: str) -> Any:
        """None if it needs one that backtracks."""
        if not (self._simple and text.isascii()) or text.endswith("\n"):  # before which only RE2's `$` does not match
            return self._linear
        if "pcre2" in sys.modules:
            return self._linear if _has_long_run(text) else self._hasty
        repeats = self._text.count("*") + self._text.count("+")  # Python's engine may try each at every length
        is_quick = len(self._text) * len(text) ** (repeats + 1) <= _SIMPLE_STEPS
        return re.compile(self._simple) if is_quick else self._linear

    def _has_longer_number(self, text: str) -> bool:
        found = set(_NUMBER.findall(text))
        return any(number in other and number != other for number in self._numbers for other in found)

    def _backtrack(self, text: str) -> tuple[int, int] | None:
        """A search that runs out of steps or of time finds nothing."""
        import pcre2

        try:
            if len(text) <= MAX_COUNTED_CHARS and self._counting:
                match = self._counting.match(text.encode(errors="replace").decode())
            else:
                match = self._timed.search(text, timeout=SEARCH_SECONDS)
        except (pcre2.LibraryError, TimeoutError):
            return None
        return (match.start(), match.end()) if match else None

    @cached_property
    def _tokens(self) -> list[_Token]:
        return [(_portable(atom), repeat) for atom, repeat in _TOKEN.findall(self._text)]

    @cached_property
    def _hasty(self) -> Hasty:
        return Hasty(self._simple, lambda: self._linear)

    @cached_property
    def _linear(self) -> Any:
        return _compile_linear("".join(_with_all_spaces(atom) + repeat for atom, repeat in self._tokens))

    @cached_property
    def _counting(self) -> Any:
        import pcre2

        source = "".join(_with_all_spaces(atom) + repeat for atom, repeat in _with_whole_numbers(self._tokens))
        flags = pcre2.IGNORECASE | pcre2.ASCII | pcre2.NOOPT
        try:
            pcre2.compile(source, flags, jit=False)  # by itself, so that `a)(b` stays invalid
            # PCRE2 would count afresh at each start, so the regex does the searching.
            return pcre2.compile(rf"(*LIMIT_MATCH={SEARCH_STEPS})(?s:.*?)\K(?:{source})", flags, jit=False)
        except (pcre2.LibraryError, ValueError):
            return None

    @cached_property
    def _timed(self) -> Any:
        import regex

        atoms = ((_with_all_spaces(atom), repeat) for atom, repeat in _with_whole_numbers(self._tokens))
        source = "".join((f"(?a:{atom})" if _OF_ASCII.fullmatch(atom) else atom) + repeat for atom, repeat in atoms)
        try:
            return regex.compile(source, regex.IGNORECASE)
        except (regex.error, RecursionError, ValueError) as error:
            reason = getattr(error, "msg", "it cannot be compiled")
            raise SlsmError(
                f"the regex `{self._text[:200]}` is invalid: {reason}. Put \\ before a character that is meant as text."
            ) from error


@lru_cache(maxsize=1024)
def compile_pattern(text: str) -> Regex:
    """Raises SlsmError for an invalid regex."""
    return Regex(text)


def check_pattern(text: str) -> None:
    """Refuse a regex that is invalid, or that would offer its fix for every error."""
    compiled = compile_pattern(text)
    if all(compiled.search(line) for line in _UNRELATED_LINES):
        raise SlsmError(f"the regex `{text}` matches everything. Give it some words of the error.")


def alternatives_of(regex: str) -> list[str]:
    """The regex, cut at each `|` that is in no group."""
    parts, depth = [""], 0
    for atom, repeat in _TOKEN.findall(regex):
        depth += (atom[0] == "(") - (atom == ")")
        if atom == "|" and not depth:
            parts.append("")
        else:
            parts[-1] += atom + repeat
    return parts


def literal_text(regex: str) -> str:
    """What the regex spells out, with a variable in place of all else, which no rule takes for a secret."""
    return "".join(_spelled(*token) for token in _TOKEN.findall(regex))


def without(regex: str, values: Iterable[str]) -> str:
    """The regex, taking anything where it spells out one of these values."""
    for value in sorted(values, key=len, reverse=True):
        tokens, whole = _TOKEN.findall(regex), rf"(?<![^\W_]){re.escape(value)}(?![^\W_])"
        starts = list(accumulate((len(_spelled(*token)) for token in tokens), initial=0))
        for found in reversed([*re.finditer(whole, literal_text(regex), re.IGNORECASE)]):
            first, last = bisect_right(starts, found.start()) - 1, bisect_left(starts, found.end())
            tokens[first:last] = [("." if " " in value else r"\S", "+")]
        regex = "".join(map("".join, tokens))
    return regex


def _spelled(atom: str, repeat: str) -> str:
    """People seldom escape a dot."""
    if atom in (r"\s", " "):
        return " "
    text = atom[1] if len(atom) == 2 and atom[0] == "\\" and not atom[1].isalnum() else None
    if text is None and (atom.isdigit() or (len(atom) == 1 and atom not in "()|^$")):
        text = atom
    return text if text and not repeat else _OPEN


@lru_cache(maxsize=64)
def _has_long_run(text: str) -> bool:
    r"""To PCRE2, all that `\w+` takes is one step, so its limit does not bound the time."""
    return len(text) >= 100 and bool(_LONG_RUN.search(text))


def _compile_linear(source: str) -> Any:
    import re2

    options = re2.Options()
    options.case_sensitive = False
    options.log_errors = False
    options.never_capture = True
    try:
        return re2.compile(source.encode(errors="replace"), options)
    except re2.error:
        return None


@lru_cache(maxsize=1024)
def _portable(atom: str) -> str:
    """Spell an atom so that every engine reads it as JavaScript does."""
    if atom.startswith(r"\k<"):
        return f"(?P={atom[3:-1]})"
    return _RESPELLED.get(atom) or (_CODE_POINT.sub(_character, atom) if "\\" in atom else atom)


@lru_cache(maxsize=1024)
def _with_all_spaces(atom: str) -> str:
    if atom in (r"\s", r"\S"):
        return f"[{'^' * atom.isupper()}{_SPACES}]"
    if atom.startswith("[") and r"\S" not in atom:  # a range cannot start or end at the `\s` that closes each side
        return _SPACE_IN_CLASS.sub(lambda escape: _SPACES + escape[1] if escape[1] else escape[0], atom)
    return atom


def _character(escape: re.Match[str]) -> str:
    digits, control = escape[1] or escape[2], escape[3]
    if not digits and not control:
        return escape[0]
    code = int(digits, 16) if digits else ord(control) % 32
    return f"\\x{code:02x}" if code < 256 else chr(code)


def _with_whole_numbers(tokens: list[_Token]) -> Iterator[_Token]:
    for index, (atom, repeat) in enumerate(tokens):
        if not atom.isdigit():
            yield atom, repeat
            continue
        before, after = tokens[max(index - _REACH, 0) : index], tokens[index + 1 : index + _REACH]
        yield "" if _continues_number(reversed(before), enters=")") else "(?<![0-9])", ""
        yield atom, repeat
        yield "" if repeat or _continues_number(after, enters="(") else "(?![0-9])", ""


def _continues_number(neighbours: Iterable[_Token], *, enters: str) -> bool:
    r"""Whether the regex itself asks for more digits on this side, as `50[23]` and `(4|5)\d\d` do."""
    depth = 0
    in_other_branch = False
    for atom, repeat in neighbours:
        if atom[0] in "()" and not atom.startswith("(?P="):
            depth += 1 if atom[0] == enters else -1
            if depth < 0:
                depth, in_other_branch = 0, False
        elif atom == "|":
            in_other_branch = in_other_branch or not depth
        elif not in_other_branch:
            is_gap = repeat and _ANY_TEXT.fullmatch(atom)
            if not is_gap and _MAY_BE_DIGIT.fullmatch(atom):
                return True
            if not depth and (is_gap or not repeat.startswith(("?", "*"))):
                return False
    return False


def _unrolled_size(tokens: list[_Token]) -> int:
    sizes = [0]  # one for each open group
    for atom, repeat in tokens:
        if atom[0] == "(" and not atom.startswith("(?P="):
            sizes.append(0)
            continue
        size = sizes.pop() if atom == ")" and len(sizes) > 1 else 1
        count = _NUMBER.search(repeat)
        sizes[-1] += size * (max(int(count[0]), 1) if count else 1)
    return sum(sizes)
