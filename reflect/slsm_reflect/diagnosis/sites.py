"""Where in the user's code an error was raised, as its traces tell."""

from collections.abc import Iterable
from functools import lru_cache

from slsm_reflect.compiling import lazy
from slsm_reflect.runtimes import stacks
from slsm_reflect.runtimes.frames import Frame, frames_in
from slsm_reflect.tuples import NamedTuple

_GO_PANIC = lazy(r"\n[ \t]*panic\(")
_MAX_REMEMBERED_CHARS = 30_000
_CALLERS = 3  # enough to see past a helper's own helpers


class Site(NamedTuple):
    """Where in the user's code an error was raised."""

    place: str = ""  # the innermost frame of their own, such as cart.total
    callers: str = ""  # their next few frames outwards, separated by spaces
    callee: str = ""  # the library's function that the place called, if the error came from there
    is_exact: bool = False  # the place is one function, and not a file or one of many closures

    @property
    def path(self) -> list[str]:
        """The place, and then its callers."""
        return [self.place, *self.callers.split()] if self.place else []


NO_SITE = Site()


def site_of(traces: list[str]) -> Site:
    """From the first trace with a frame of the user's own: a library may have wrapped its own error."""
    for trace in traces:
        if ".go:" in trace:  # what recovered from a panic stands above it
            trace = _GO_PANIC.split(trace)[-1]
        if site := _remembered_site(trace) if len(trace) < _MAX_REMEMBERED_CHARS else _own_site(trace):
            is_of_logger = ".go:" in trace and not any("goroutine " in each for each in traces)
            return site._replace(is_exact=False) if is_of_logger else site
    return NO_SITE


def _own_site(trace: str) -> Site | None:
    frames, callee = (frame for frame, _ in frames_in(trace)), ""
    for frame in frames:
        if frame.is_own:
            return _site_at(frame, (outer for outer in frames if outer.is_own))._replace(callee=callee)
        callee = frame.name
    return None


_remembered_site = lru_cache(maxsize=32)(_own_site)  # a trace comes again, under a message about another request


def site_in_package(trace: str) -> Site:
    """A program that was itself installed as a package has no frame of the user's own, but its bugs have a place."""
    frames = (frame for frame, match in frames_in(trace) if stacks.INSTALLED.search(match[0]))
    return _site_at(inner, frames) if (inner := next(frames, None)) else NO_SITE


def _site_at(inner: Frame, outers: Iterable[Frame]) -> Site:
    callers: dict[str, None] = {}
    for outer in outers:
        if not callers and inner.is_closure and outer.module == inner.module and inner.function in ("", outer.function):
            inner = outer  # a closure belongs to the function that runs it
        elif outer.name != inner.name:
            callers[outer.name] = None
        if len(callers) == _CALLERS:
            break
    return Site(inner.name, " ".join(callers), is_exact=not inner.is_closure)
