"""When services stopped and started, by their own lines."""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Mapping, Sequence

from slsm_reflect.episodes.flares import Span
from slsm_reflect.signs.kinds import Sign

_RELOADING_SECONDS = 10  # a reload stops old workers and starts new ones, and the service stays up


class Restarts:
    def __init__(self, spans: Mapping[Sign, Sequence[Span]], known_until: float = math.inf) -> None:
        self.known_until = known_until  # the end of the logs
        lines = sorted(
            (span.first, sign is not Sign.RELOADED, sign, span) for sign, own in spans.items() for span in own
        )
        reloaded: dict[str, float] = {}
        self._lines: list[tuple[Sign, Span]] = []
        for time, _, sign, span in lines:
            if sign is Sign.RELOADED:
                reloaded[span.service] = time
            if sign is Sign.RELOADED or time > reloaded.get(span.service, 0) + _RELOADING_SECONDS:
                self._lines.append((sign, span))
        self._times = [span.first for _, span in self._lines]

    def between(self, start: float, end: float) -> list[tuple[Sign, Span]]:
        """Oldest first."""
        return self._lines[bisect_left(self._times, start) : bisect_right(self._times, end)]
