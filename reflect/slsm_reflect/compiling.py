"""Regexes that cost nothing until they are used, and little then.

A look-up reads one error, and compiling every rule would take longer than all the rest of it. Python's compiler of
regexes is itself written in Python, so what it makes is kept in `programs`, which a process can save for the next.
"""

import _sre
import re
import zlib
from array import array
from collections.abc import Callable
from contextlib import suppress
from functools import cache, lru_cache
from re import _compiler, _parser  # type: ignore[attr-defined]

from slsm_reflect.hints import Any, AnyStr, cast

Program = tuple[int, bytes, int, dict[str, int]]  # flags, packed code, how many groups, and their names

programs: dict[tuple[str | bytes, int], Program] = {}

_VERBOSE = int(re.VERBOSE)
_SET_BYTES = 32 << 20
_HASTY_STEPS, _HASTY_CHARS = 1000, 10_000  # PCRE2 counts steps afresh from each start


class _Lazy:
    def __init__(self, source: str | bytes, flags: int) -> None:
        self.pattern, self._flags = source, flags

    def __getattr__(self, name: str) -> object:
        self.__dict__[name] = getattr(_compiled(self.pattern, self._flags), name)
        return self.__dict__[name]


def lazy(source: AnyStr, flags: int = 0) -> re.Pattern[AnyStr]:
    """A built-in regex, in verbose syntax."""
    return cast("re.Pattern[AnyStr]", _Lazy(source, int(flags) | _VERBOSE))


def built_in(source: AnyStr, flags: int = 0) -> re.Pattern[AnyStr]:
    """As `re.compile`. The source is saved, so it must hold nothing from a log."""
    return cast("re.Pattern[AnyStr]", _compiled(source, int(flags)))


@cache
def _compiled(source: str | bytes, flags: int) -> object:
    if (key := (source, flags)) not in programs:
        programs[key] = _program_of(*key)
    flags, code, groups, numbers = programs[key]
    names = {number: name for name, number in numbers.items()}
    by_number = tuple(map(names.get, range(groups + 1)))
    return _sre.compile(source, flags, array("I", zlib.decompress(code)).tolist(), groups, numbers, by_number)


def _program_of(source: str | bytes, flags: int) -> Program:
    parsed = _parser.parse(source, flags)
    code = zlib.compress(array("I", _compiler._code(parsed, flags)))
    return flags | parsed.state.flags, code, parsed.state.groups - 1, parsed.state.groupdict


@cache
def linear(source: str) -> re.Pattern[str]:
    """A regex that a user wrote. RE2 takes linear time whatever it says."""
    import re2

    compiled: Any = re2.compile(source)
    return cast(re.Pattern[str], compiled)


class Hasty:
    """For a regex that is tried on few texts. PCRE2 is ready ten times as soon as RE2, which takes any long search."""

    def __init__(self, source: str | bytes, in_linear_time: Callable[[], Any]) -> None:
        import pcre2

        limit, self._in_linear_time = f"(*LIMIT_MATCH={_HASTY_STEPS})", in_linear_time
        self._refusal, self._counting = pcre2.LibraryError, None
        with suppress(self._refusal):  # it is too large
            self._counting = pcre2.compile(
                limit + source if isinstance(source, str) else limit.encode() + source, jit=False
            )

    def search(self, text: AnyStr) -> re.Match[AnyStr] | None:
        return self._run("search", text)

    def fullmatch(self, text: AnyStr) -> re.Match[AnyStr] | None:
        return self._run("fullmatch", text)

    def _run(self, method: str, text: AnyStr) -> re.Match[AnyStr] | None:
        engine = self._counting if self._counting and len(text) <= _HASTY_CHARS else self._in_linear_time()
        try:
            found: re.Match[AnyStr] | None = getattr(engine, method)(text)
        except self._refusal:
            found = getattr(self._in_linear_time(), method)(text)
        return found


@lru_cache(maxsize=4)
def first_match(sources: tuple[str, ...]) -> Callable[[str], str | None]:
    """Gives the first of a user's regexes that a text matches. One pass over the text tries them all."""
    if not sources:
        return lambda _: None
    import re2

    options = re2.Options()
    options.max_mem, options.log_errors = _SET_BYTES, False
    together = re2.Set.SearchSet(options)
    try:
        for source in sources:
            together.Add(source)
        together.Compile()
    except re2.error:  # too large
        if len(sources) == 1:
            return lambda text: (
                sources[0] if linear(sources[0]).search(text.encode(errors="replace").decode()) else None
            )
        one, other = first_match(sources[: len(sources) // 2]), first_match(sources[len(sources) // 2 :])
        return lambda text: one(text) or other(text)
    return lambda text: sources[min(found)] if (found := together.Match(text.encode(errors="replace"))) else None
