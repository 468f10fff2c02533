"""What `slsm reflect` was asked for."""

from collections.abc import Sequence
from pathlib import Path

from slsm_memory.config.habits import UNSTATED, Habits
from slsm_memory.times import Window
from slsm_reflect.events import Level
from slsm_reflect.tuples import NamedTuple

LEVELS = {"error": Level.ERROR, "warning": Level.WARNING, "all": Level.DEBUG}
DEFAULT_DAYS = 7


class Options(NamedTuple):
    paths: Sequence[str]
    journal: bool = False
    agents: bool = False
    min_count: int | None = None
    days: int | None = None
    window: Window = Window()
    level: str = "error"
    habits: Habits = UNSTATED
    dry_run: bool = False
    events: Path | None = None
