"""Times as slsm writes them: local for people, and in UTC for programs, which compare them across machines."""

import re
from datetime import UTC, datetime, timedelta

from slsm_memory.errors import SlsmError
from slsm_reflect.tuples import NamedTuple

_UNITS = (("y", 365 * 86400), ("d", 86400), ("h", 3600), ("min", 60))
_SECONDS_IN = {"m": 60, "h": 3600, "d": 86400, "w": 7 * 86400}
_DURATION = r"(?i)(\d{1,4}(?:\.\d+)?) ?(min(?:ute)?s?|m|h(?:ours?)?|d(?:ays?)?|w(?:eeks?)?)"


class Window(NamedTuple):
    since: float | None = None
    until: float | None = None


def iso(time: float) -> str:
    return datetime.fromtimestamp(time, UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")


def moment(time: float, spelling: str = "%Y-%m-%d %H:%M %Z") -> str:
    return _local(time).strftime(spelling)


def local_offset(time: float) -> int:
    """How many seconds this machine's clock was ahead of UTC then."""
    return int((_local(time).utcoffset() or timedelta()).total_seconds())


def _local(time: float) -> datetime:
    return datetime.fromtimestamp(time, UTC).astimezone()


def ago(time: float, now: float) -> str:
    age = now - time
    return next((f"{int(age // length)} {unit} ago" for unit, length in _UNITS if age >= length), "just now")


def duration(seconds: float) -> str:
    """In the largest unit that it holds two of."""
    unit, length = next(((unit, length) for unit, length in _UNITS if seconds >= 2 * length), ("s", 1))
    return f"{seconds / length:.0f} {unit}"


def parse_duration(text: str) -> float:
    parts = re.findall(_DURATION, text) if not re.sub(_DURATION, "", text).strip() else []
    if not (seconds := sum(float(count) * _SECONDS_IN[unit[0].lower()] for count, unit in parts)):
        raise SlsmError(f"{text!r} is not a length of time. Write one such as 30m, 12h, 3d or 2w.")
    return float(seconds)
