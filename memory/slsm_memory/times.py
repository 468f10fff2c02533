"""Times as slsm writes them. All are in UTC, so that they compare across machines and with JSON replies."""

from datetime import UTC, datetime

_UNITS = (("y", 365 * 86400), ("d", 86400), ("h", 3600), ("min", 60))


def iso(time: float) -> str:
    return datetime.fromtimestamp(time, UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")


def moment(time: float, spelling: str = "%Y-%m-%d %H:%M") -> str:
    return datetime.fromtimestamp(time, UTC).strftime(spelling)


def ago(time: float, now: float) -> str:
    age = now - time
    return next((f"{int(age // length)} {unit} ago" for unit, length in _UNITS if age >= length), "just now")
