"""What reading a log yields."""

from collections.abc import Sequence
from enum import IntEnum

from slsm_reflect.tuples import NamedTuple


class Level(IntEnum):
    DEBUG = 10
    INFO = 20
    NOTICE = 25
    WARNING = 30
    ERROR = 40
    FATAL = 50


class Event(NamedTuple):
    """One log record with its continuation lines.

    `message` is the record without wrappers and header. It is not redacted yet: redacting only the few messages
    that are kept is much faster, so whoever stores or shows one passes it through `redact` first.
    """

    line: int
    end_line: int
    time: float
    level: Level
    message: str
    service: str = ""  # the unit, container or program, where the log itself names one
    ends_program: bool = False  # a crash or a unit's death, and not a fatal end of one request or connection


class Reading(NamedTuple):
    """The events in a block of bytes, and how far into the block they reach."""

    events: Sequence[Event]
    consumed: int  # bytes; the rest belongs to a record that may still grow, and is to be read again
    lines: int  # physical lines in the consumed bytes
    unfinished: bool  # the rest is plainly cut short, such as a traceback with no exception yet
    shortened: int  # events that were cut to fit the limits
