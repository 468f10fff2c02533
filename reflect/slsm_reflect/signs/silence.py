"""When a log's pause is a silence: it is far longer than the log's own pauses, and the machine is awake meanwhile."""

import math
from collections.abc import Iterable, Sequence
from itertools import pairwise

from slsm_reflect.signs.kinds import Run
from slsm_reflect.signs.runs import LONGEST_RUN, SHORTEST_PAUSE, joined

SHORTEST_SILENCE = 20.0  # seconds
LONGEST_SILENCE = 86400.0  # after that, the service is taken to have been retired
HISTORY_SECONDS = 3600.0
SAME_TIME_OF_DAY = 3600.0
SHORTEST_NIGHT = 3600.0

_MIN_HISTORY_SECONDS, _MIN_LINES = 180, 30
_TIMES_USUAL_PAUSE, _LINES_MISSED = 4, 12
_OUTAGES, _OUTAGES_SHARE = 3, 0.2  # so many of the longest pauses, and so much of the time, may have been silences
_WITNESS_SECONDS = 120.0
_MOST_SLOWING, _LONGEST_LONE_PATIENCE = 4, 900.0  # a log that needs longer may just have had no visitor


def title_of(service: str) -> str:
    return f"{service} went silent"


def patience_after(history: Sequence[Run], *, is_alone: bool = False) -> float | None:
    """How long a pause after these runs must be to count as a silence. None for a log that is not steady.

    They are the last hour's and one more, oldest first. `is_alone` asks for more, since with no other log going on
    an evening looks much the same.
    """
    runs = list(joined(history))
    end = runs[-1].last
    start = max(runs[0].first, end - HISTORY_SECONDS)
    pauses = sorted(max(later.first - max(run.last, start), 0) for run, later in pairwise(runs))
    runs = [run for run in runs if run.last >= start]
    lines, lately = sum(run.lines for run in runs), [run for run in runs if run.last > end - LONGEST_RUN]
    if end - start < _MIN_HISTORY_SECONDS or lines < _MIN_LINES:
        return None
    excused, outages = (end - start) * _OUTAGES_SHARE, list[float]()
    while pauses and len(outages) < _OUTAGES and (excused := excused - pauses[-1]) >= 0:
        outages.append(pauses.pop())
    usual, pace = max([*pauses[-1:], *(run.blur for run in runs)]), (end - start) / lines
    # Traffic that has tailed off, as it does in the evening, leaves longer pauses than the hour's pace would.
    late_pace = max(end - lately[0].first, min(LONGEST_RUN, end - start)) / max(sum(run.lines for run in lately), 1)
    slowing = min(max(late_pace / pace, 1), _MOST_SLOWING) if is_alone else 1
    for pause in reversed(outages) if is_alone else ():
        if SHORTEST_PAUSE <= pause < max(SHORTEST_SILENCE, _TIMES_USUAL_PAUSE * usual):  # so it was no outage
            usual = max(usual, pause)
    patience = max(SHORTEST_SILENCE, slowing * max(_TIMES_USUAL_PAUSE * usual, _LINES_MISSED * max(pace, late_pace)))
    return patience if patience < (_LONGEST_LONE_PATIENCE if is_alone else math.inf) else None


def witness_window(last: float, patience: float, resumed: float) -> tuple[float, float]:
    """When some other log must have been written. Those that stop or resume with it, as in a sleep, show nothing."""
    return last + patience / 2, min(resumed - patience / 4, last + max(3 * patience, _WITNESS_SECONDS))


def is_habit(pauses: Iterable[float], patience: float) -> bool:
    """Of the pauses that began at about the same time on another day. A night's is long, and an outage's seldom."""
    return any(pause >= max(patience, SHORTEST_NIGHT) for pause in pauses)
