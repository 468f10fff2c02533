"""Counts over time as one line of text."""

import math
from collections.abc import Sequence

_BARS = "▁▂▃▄▅▆▇█"
_NOTHING = "·"


def sparkline(counts: Sequence[int], width: int | None = None) -> str:
    """Neighbours are added up to fit `width`. A single event still gets a bar, however high the peak."""
    if width and len(counts) > width:
        run = math.ceil(len(counts) / width)
        counts = [sum(counts[max(end - run, 0) : end]) for end in range(len(counts), 0, -run)][::-1]
    peak = max(counts, default=0)
    return "".join(_BARS[math.ceil(count * len(_BARS) / peak) - 1] if count else _NOTHING for count in counts)
