"""What systemd says when a unit dies. It says so several times, and never at the priority of an error."""

from typing import NamedTuple

from slsm_reflect.compiling import lazy
from slsm_reflect.events import Level

_UNIT = r"(?P<unit>[\w@:.\\-]+\.(?:service|scope|socket|mount))"

# Statuses from 200 to 245 with a name are systemd's own, and "Failed at step" has said more about them.
_DEATH = lazy(
    rf"""{_UNIT}:\ (?: \w++\ process\ exited,\ code=\w++,?\ status=(?!0\b|2[0-4]\d/[A-Z])
                     | Failed\ at\ step\ | Failed\ with\ result\ '(?:timeout|resources|protocol)' )"""
)
_RETOLD = lazy(
    rf"""{_UNIT}:\ (?: \w++\ process\ exited | Failed\ with\ result | Failed\ to\ (?:locate\ executable|execute)
                     | Start\ request\ repeated | Unit\ entered\ failed | A\ process\ of\ this\ unit )
       | Failed\ to\ start\ | Dependency\ failed\ for\ """
)


class UnitNews(NamedTuple):
    level: Level
    unit: str


def unit_news(program: str, text: str) -> UnitNews | None:
    """A death is fatal, once. A unit's process is called "(name)" until systemd has started it."""
    if program != "systemd" and not program.startswith("("):
        return None
    if death := _DEATH.match(text):
        return UnitNews(Level.FATAL, death["unit"])
    retold = _RETOLD.match(text)
    return retold and UnitNews(Level.WARNING, retold["unit"] or "")
