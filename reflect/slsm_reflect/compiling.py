"""Regexes that cost nothing until they are used.

A look-up reads one error, and compiling every rule would take longer than all the rest of it.
"""

import re
from functools import cache
from typing import Any, cast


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
