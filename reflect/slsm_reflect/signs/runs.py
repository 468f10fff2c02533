"""When a log was written and when it paused, from the times of as few of its lines as will tell."""

import heapq
from collections.abc import Callable, Iterable, Iterator
from itertools import pairwise

import stringzilla

from slsm_reflect.signs.kinds import Run

SHORTEST_PAUSE = 10.0  # seconds
LONGEST_RUN = 300.0  # so that runs show how a log's pace changes

_MAX_UNTIMED = 200  # lines in a row that are tried for a time

TimeOf = Callable[[bytes], float | None]
_Probe = tuple[int, float]  # where a line starts, and its time


def runs_in(block: bytes, time_of: TimeOf, probes: int) -> list[Run]:
    """It halves the longest stretch of time again and again, until none could hold a pause or the probes are spent.

    The block holds whole lines. Gives nothing if they state no time.
    """
    if not (ends := ends_of(block, time_of)):
        return []
    first, last = ends[0], ends[-1]
    times, waiting = dict((first, last)), [(first[1] - last[1], first, last)]
    while waiting and -waiting[0][0] >= SHORTEST_PAUSE and (probes := probes - 1) >= 0:
        _, early, late = heapq.heappop(waiting)
        start = block.find(b"\n", early[0]) + 1
        middle = max(block.rfind(b"\n", start, (start + late[0]) // 2) + 1, start)
        if probe := _next_timed(block, middle, late[0], time_of) or _last_timed(block, start, middle, time_of):
            times[probe[0]] = probe[1]
            heapq.heappush(waiting, (early[1] - probe[1], early, probe))
            heapq.heappush(waiting, (probe[1] - late[1], probe, late))
    unsure = {early[0] for length, early, _ in waiting if -length >= SHORTEST_PAUSE}
    pieces = []
    for (start, time), (end, later) in pairwise([*sorted(times.items()), (len(block), 0.0)]):
        blur = later - time if start in unsure else 0
        pieces.append(Run(time, time + blur, stringzilla.count(block, b"\n", start, end) or 1, blur))
    return list(joined(sorted(pieces)))


def ends_of(block: bytes, time_of: TimeOf) -> list[_Probe]:
    """Its first and its last line with a time."""
    return [probe for find in (_next_timed, _last_timed) if (probe := find(block, 0, len(block), time_of))]


def joined(runs: Iterable[Run]) -> Iterator[Run]:
    """They are in order of time, and of one service."""
    run = None
    for later in runs:
        if run and later.first - run.last < SHORTEST_PAUSE and later.first - run.first < LONGEST_RUN:
            run = Run(run.first, max(run.last, later.last), run.lines + later.lines, max(run.blur, later.blur), run[4])
            continue
        if run:
            yield run
        run = later
    if run:
        yield run


def _next_timed(block: bytes, start: int, end: int, time_of: TimeOf) -> _Probe | None:
    for _ in range(_MAX_UNTIMED):
        if start >= end:
            break
        newline = block.find(b"\n", start, end) + 1 or end
        if time := time_of(block[start:newline].removesuffix(b"\n")):
            return start, time
        start = newline
    return None


def _last_timed(block: bytes, start: int, end: int, time_of: TimeOf) -> _Probe | None:
    for _ in range(_MAX_UNTIMED):
        if start >= end:
            break
        line = max(block.rfind(b"\n", start, end - 1) + 1, start)
        if time := time_of(block[line:end].removesuffix(b"\n")):
            return line, time
        end = line
    return None
