"""Telling an evening from an outage by how the traffic ended: visitors leave one by one, and a fault stops them all."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import accumulate, zip_longest

from slsm_reflect.signs.kinds import Run
from slsm_reflect.signs.runs import SHORTEST_PAUSE

SLOT_SECONDS = 5
TALLIED_SLOTS = 360

_ENDINGS = (3, 6, 12, 24)  # slots; the busier a log, the shorter the ending that tells
_MIN_SLOTS = 60  # fewer hold no lull to go by
_LULL = 0.05  # a quantile
_THIN = 0.6

Tally = Sequence[float]  # the lines of each slot, up to that of the last line


def slot_of(time: float) -> int:
    return int(time // SLOT_SECONDS)


def lines_by_slot(runs: Iterable[Run], since: float) -> dict[int, float]:
    """A run's lines are taken to be evenly spread."""
    lines: dict[int, float] = defaultdict(float)
    ordered = sorted(runs)
    for run, later in zip_longest(ordered, ordered[1:]):
        if not run.lines or run.last < since:
            continue
        # Where a long stretch was cut into runs, the lines up to the next were counted with this one.
        end = later.first if later and 0 < later.first - run.last < SHORTEST_PAUSE else run.last
        start, length = max(run.first, since), end - run.first
        for slot in range(slot_of(start), slot_of(end) + 1):
            within = min(end, (slot + 1) * SLOT_SECONDS) - max(start, slot * SLOT_SECONDS)
            lines[slot] += run.lines * (within / length if length else 1)
    return lines


def has_tailed_off(tally: Tally) -> bool:
    """It ended far thinner than in its lulls. A heartbeat keeps its pace to the last."""
    if len(tally) < _MIN_SLOTS:
        return False
    totals = [0, *accumulate(tally)]
    for slots in _ENDINGS:
        before = len(tally) - 1 - slots  # the last slot is cut short, and so comes on top
        earlier = sorted(totals[end] - totals[end - slots] for end in range(slots, before + 1))
        if len(earlier) >= 2 * slots and totals[-1] - totals[before] < _THIN * earlier[int(len(earlier) * _LULL)]:
            return True
    return False
