"""The frames of a stack trace, whichever runtime printed it."""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache

from slsm_reflect.compiling import lazy
from slsm_reflect.hints import Any
from slsm_reflect.runtimes import RUNTIMES
from slsm_reflect.runtimes.runtime import Frame, Groups

__all__ = ["Frame", "frames_in"]

_GENERATED = lazy(r"(?: _*+ (?: (?<![^\W_])(?=[a-f]*+\d)[\da-f]{8,}+(?![^\W_]) | \d{5,}+ ) )++ _*+")
_SYNTAXES = [syntax for runtime in RUNTIMES for syntax in runtime.frames]


def frames_in(trace: str) -> Iterator[tuple[Frame, re.Match[str]]]:
    """The frames of one exception, innermost first, each with where it stands in the text."""
    for syntax in _SYNTAXES:
        if any(hint in trace for hint in syntax.hints) and syntax.regex.search(trace):
            matches = syntax.regex.finditer(trace)
            ordered = reversed(list(matches)) if syntax.innermost_last else matches
            return ((_read(syntax.read, tuple(match.groupdict().items())), match) for match in ordered)
    return iter(())


@lru_cache(maxsize=4096)
def _read(read: Callable[[Groups], Frame], groups: tuple[tuple[str, Any], ...]) -> Frame:
    """A log has the same frames over and over."""
    frame = read(
        {name: text and text.replace("\\", "/") if name in ("path", "bare") else text for name, text in groups}
    )
    return frame._replace(module=_steady(frame.module), function=_steady(frame.function))


def _steady(name: str) -> str:
    """Without the numbers and hashes that a compiler of templates or scripts put into it."""
    steady, count = _GENERATED.subn("_", name)
    return steady.rstrip("_") if count else name
