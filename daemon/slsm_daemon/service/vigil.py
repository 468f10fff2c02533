"""What only a running daemon knows of a pause: that it was awake, and would have read any line that came."""

import math
from collections.abc import Iterable

from slsm_daemon.sources.base import Batch
from slsm_reflect.signs.runs import LONGEST_RUN, SHORTEST_PAUSE
from slsm_reflect.signs.silence import HISTORY_SECONDS


class Vigil:
    """It outlasts a reload. What it has seen counts only once it is in the store, as a stop."""

    def __init__(self) -> None:
        self._ticked = -math.inf
        self._since: dict[str, float] = {}  # from when each source has been followed without a break
        self._newest: dict[str, float] = {}  # the time of its latest line
        self._delays: dict[str, tuple[float, float]] = {}  # the longest that its lines have lately taken, and when

    def tick(self, now: float) -> None:
        """A sleep, a frozen process and a clock that is set all show as a leap from one turn to the next."""
        if abs(now - self._ticked) >= SHORTEST_PAUSE:
            self._since = {}
        self._ticked = now

    def follow(self, origins: Iterable[str], now: float) -> None:
        """These are all that can be read now."""
        self._since = {origin: self._since.get(origin, now) for origin in origins}
        self._newest = {origin: time for origin, time in self._newest.items() if origin in self._since}
        self._delays = {origin: delay for origin, delay in self._delays.items() if now - delay[1] < HISTORY_SECONDS}

    def hear(self, batch: Batch, now: float) -> None:
        if not (runs := batch.signs.runs):
            return
        origin, newest = batch.origin, self._newest.get(batch.origin, -math.inf)
        self._newest[origin] = max(newest, *(run.last for run in runs))
        if self._newest[origin] >= self._since.get(origin, math.inf):  # or else it is a backlog
            delay = min(now - max(min(runs).first, newest), LONGEST_RUN)
            self._delays[origin] = max((delay, now), self._delays.get(origin, (0, now)))

    def saw_stop(self, origin: str, last: float, due: float) -> bool:
        """Whether no line came from `last` until `due`. A log that is buffered, or whose clock is slow, gets longer."""
        delay, _ = self._delays.get(origin, (0, 0))
        return self._since.get(origin, math.inf) <= last and due + delay <= self._ticked
