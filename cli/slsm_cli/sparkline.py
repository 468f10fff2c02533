"""Counts over time as one line of text."""

import math
from collections.abc import Sequence

_BARS = "▁▂▃▄▅▆▇█"
_NOTHING = "·"


def sparkline(counts: Sequence[int]) -> str:
    """One character for each count. A single event still gets a bar, however high the peak."""
    peak = max(counts, default=0)
    return "".join(_BARS[math.ceil(count * len(_BARS) / peak) - 1] if count else _NOTHING for count in counts)
