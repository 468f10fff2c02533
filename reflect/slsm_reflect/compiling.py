"""Regexes that cost nothing until they are used.

A look-up reads one error, and compiling every rule would take longer than all the rest of it.
"""

import re
from collections.abc import Callable
from functools import cache, lru_cache
from typing import Any, cast

_SET_BYTES = 32 << 20


class _Lazy:
    def __init__(self, source: str, flags: int) -> None:
        self.pattern, self._flags = source, flags

    def __getattr__(self, name: str) -> object:
        self.__dict__[name] = getattr(re.compile(self.pattern, self._flags), name)
        return self.__dict__[name]


def lazy(source: str, flags: int = 0) -> re.Pattern[str]:
    """A built-in regex, in verbose syntax."""
    return cast(re.Pattern[str], _Lazy(source, flags | re.VERBOSE))


@cache
def linear(source: str) -> re.Pattern[str]:
    """A regex that a user wrote. RE2 takes linear time whatever it says."""
    import re2

    compiled: Any = re2.compile(source)
    return cast(re.Pattern[str], compiled)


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
