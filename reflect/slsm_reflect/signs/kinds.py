"""The kinds of sign, and what a stretch of a log yields of them."""

from collections.abc import Sequence
from enum import IntEnum
from typing import TYPE_CHECKING

from slsm_reflect.events import Event
from slsm_reflect.tuples import NamedTuple

if TYPE_CHECKING:
    from slsm_reflect.diagnosis.shapes import Shape


class Sign(IntEnum):
    """It is stored in place of a level. Each is below all levels, so that no count of errors takes it in."""

    SILENCE = 1
    STARTED = 2
    READY = 3
    RELOADED = 4
    STOPPED = 5
    KILLED = 6
    NOTICE = 7
    WARNING = 8

    @classmethod
    def stored_as(cls, level: int) -> "Sign | None":
        return cls(level) if level <= cls.WARNING else None

    @property
    def is_service_line(self) -> bool:
        return Sign.STARTED <= self <= Sign.KILLED


def marked(shape: "Shape", level: int) -> "Shape":
    """Only shapes with the same signals are one problem, so this keeps a sign out of the errors' problems."""
    if not (sign := Sign.stored_as(level)):
        return shape
    return shape._replace(signals=" ".join(sorted({*shape.signals.split(), f"sign:{sign.name.lower()}"})))


class Run(NamedTuple):
    """A time in which a log was written with no pause of note."""

    first: float
    last: float
    lines: int  # of routine: a log that holds nothing but trouble is meant to stop
    blur: float = 0  # a pause of up to so many seconds may have gone unseen; infinite where nothing was looked for
    service: str = ""  # where the log itself names one


class Signs(NamedTuple):
    lines: Sequence[tuple[Sign, Event]] = ()
    runs: Sequence[Run] = ()

    def and_then(self, later: "Signs") -> "Signs":
        return Signs([*self.lines, *later.lines], [*self.runs, *later.runs])


NO_SIGNS = Signs()
