"""When each log was written, and which of its pauses were silences. What writes runs in the caller's transaction."""

import json
import math
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator

from slsm_memory.store import evenings
from slsm_memory.store.database import IN_LIST, Store
from slsm_reflect.signs import silence
from slsm_reflect.signs.kinds import Run
from slsm_reflect.signs.runs import LONGEST_RUN, joined
from slsm_reflect.tuples import NamedTuple

MAX_RUNS_OF_LOG = 2500
MAX_RUNS = 200_000

_DAY = 86400
_FRESH_SECONDS = 900
_HABIT_DAYS = (1, 7)
_RUN = "first, last, lines, blur"
_LATENESS = "late:"


class Silence(NamedTuple):
    service: str
    source: str
    start: float
    end: float  # so far


def add(db: Store, origin: str, runs: Iterable[Run], now: float) -> None:
    """Each names its service."""
    by_service = defaultdict(list)
    for run in runs:
        by_service[run.service].append(run._replace(service=""))
    for service, own in by_service.items():
        query = f"SELECT {_RUN} FROM runs WHERE service = ? AND source = ? AND first <= ? ORDER BY first DESC LIMIT 1"
        earlier = [Run(*row) for row in db.execute(query, (service, origin, min(own).first))]
        newest = db.execute(query, (service, origin, math.inf)).fetchone()
        evenings.tally(db, service, origin, own, Run(*newest).last if newest else 0, now)
        db.executemany(
            """INSERT INTO runs (service, source, first, last, lines, blur, due) VALUES (?, ?, ?, ?, ?, ?, 0)
               ON CONFLICT (service, first, source) DO UPDATE SET last = max(last, excluded.last),
               lines = excluded.lines, blur = excluded.blur, due = 0, is_evening = NULL""",
            [(service, origin, *run[:4]) for run in joined([*earlier, *sorted(own)]) if run not in earlier],
        )


def note_lateness(db: Store, service: str, seconds: float) -> None:
    """Its lines arrived so long after their times, as those of a buffered log do."""
    db.set(_LATENESS + service, str(min(max(seconds, _lateness(db, service)), LONGEST_RUN)))


def is_due(db: Store, now: float) -> bool:
    """Whether `silences` could have anything to do."""
    query = "SELECT 1 FROM runs WHERE due NOT NULL AND due <= ? AND last <= ?"
    return bool(db.execute(query, (now, now - silence.SHORTEST_SILENCE)).fetchone())


def silences(db: Store, read: Collection[str], now: float, was_seen: Callable[[Silence], bool]) -> Iterator[Silence]:
    """Those that have begun, grown or ended since the last call. `read` are the sources that were read to their end."""
    waiting = db.execute(
        f"""SELECT service, first, source, last, due, is_evening FROM runs INDEXED BY runs_unsettled
            WHERE due NOT NULL AND due <= ? AND last <= ? AND source {IN_LIST}""",
        (now, now - silence.SHORTEST_SILENCE, json.dumps(list(read))),
    ).fetchall()
    # Logs that all end long ago are copies, and say nothing of the time since.
    seen = min(now, latest(db))
    present = now if now - seen < _FRESH_SECONDS else seen
    for service, first, source, last, stored, is_evening in waiting:
        resumed, until = _resumed(db, service, last), present
        due = None if resumed - last < silence.SHORTEST_SILENCE else stored or due_after(db, service, first, last)
        is_overdue = due and due <= resumed and (resumed < math.inf or due + _lateness(db, service) <= now)
        if due and is_overdue and is_evening is None:  # only once, since the tallies do not last as a silence may
            is_evening = evenings.is_evening(db, service, last, due)
            db.execute("UPDATE runs SET is_evening = ? WHERE service = ? AND first = ?", (is_evening, service, first))
        if is_evening:
            due = None
        elif due and is_overdue:
            start, end = silence.witness_window(last, due - last, resumed)
            if is_seen := was_seen(Silence(service, source, last, resumed)):
                until = now
            if is_seen or _another_wrote(db, service, start, end):
                yield Silence(service, source, last, min(resumed, max(until, due), last + silence.LONGEST_SILENCE))
            elif seen > end:
                due = None
        if resumed < math.inf or until > last + silence.LONGEST_SILENCE:
            due = None
        if due != stored:
            db.execute("UPDATE runs SET due = ? WHERE service = ? AND first = ?", (due, service, first))


def latest(db: Store) -> float:
    """The time of the last line in any log."""
    return float(db.execute("SELECT max(last) FROM runs").fetchone()[0] or 0)


def last_lines(db: Store) -> dict[str, float]:
    return dict(db.execute("SELECT source, max(last) FROM runs GROUP BY source"))


def sources(db: Store) -> list[str]:
    """All that have been read, also by a release that kept no runs."""
    return [source for (source,) in db.execute("SELECT source FROM runs UNION SELECT source FROM shapes")]


def written_in(db: Store, since: float, until: float) -> set[str]:
    """The sources that had a line or an error in that time."""
    rows = db.execute(
        """SELECT source FROM runs WHERE last >= ?1 AND first <= ?2 UNION SELECT source FROM counts
           WHERE last_seen BETWEEN ?1 AND ?2 OR first_seen BETWEEN ?1 AND ?2""",
        (since, until),
    )
    return {source for (source,) in rows}


def went_on_after(db: Store, services: Iterable[str], time: float) -> bool:
    query = f"SELECT 1 FROM runs WHERE service {IN_LIST} AND last > ?"
    return bool(db.execute(query, (json.dumps(list(services)), time)).fetchone())


def watched(db: Store, since: float, until: float) -> tuple[float, float] | None:
    """From when to when in that time the logs held routine lines."""
    query = "SELECT min(first), max(last) FROM runs WHERE last >= ? AND first < ? AND lines > 0"
    first, last = db.execute(query, (since, until)).fetchone()
    return (max(first, since), min(last, until)) if last else None


def unsearched_until(db: Store, service: str, time: float) -> float:
    """The end of the last backlog before this time in which no warnings were looked for."""
    query = "SELECT max(last) FROM runs WHERE service = ? AND first <= ? AND blur = ?"
    return float(db.execute(query, (service, time, math.inf)).fetchone()[0] or 0)


def trim(db: Store) -> None:
    """A log's oldest runs become one, which still says since when it has been watched."""
    sizes = db.execute("SELECT service, source, count(*) FROM runs GROUP BY 1, 2").fetchall()
    most = max(min(MAX_RUNS_OF_LOG, MAX_RUNS // max(len(sizes), 1)), 2)
    for service, source, size in (each for each in sizes if each[2] > most):
        own = "FROM runs WHERE service = ?1 AND source = ?2"
        query = f"SELECT min(first), max(first), max(last), sum(lines) FROM (SELECT * {own} ORDER BY first LIMIT ?3)"
        first, latest, last, lines = db.execute(query, (service, source, size - most + 1)).fetchone()
        db.execute(f"DELETE {own} AND first <= ?3", (service, source, latest))
        db.execute("INSERT INTO runs VALUES (?, ?, ?, ?, ?, 0, NULL, NULL)", (service, first, source, last, lines))
    db.execute(f"DELETE FROM runs WHERE last < (SELECT last FROM runs ORDER BY last DESC LIMIT 1 OFFSET {MAX_RUNS})")


def _resumed(db: Store, service: str, last: float) -> float:
    """Another of the service's files, such as a replica's, may have been written meanwhile."""
    query = "SELECT first FROM runs WHERE service = ? AND first > ? AND last > ? ORDER BY first LIMIT 1"
    row = db.execute(query, (service, last - 2 * LONGEST_RUN, last)).fetchone()
    return float(row[0]) if row else math.inf


def due_after(db: Store, service: str, first: float, last: float, *, is_alone: bool = False) -> float | None:
    rows = db.execute(
        f"""SELECT is_evening, {_RUN} FROM runs WHERE service = :service AND first <= :first AND first >= coalesce(
            (SELECT max(first) FROM runs WHERE service = :service AND first < :start), 0) ORDER BY first""",
        {"service": service, "first": first, "start": last - silence.HISTORY_SECONDS},
    ).fetchall()
    evening = max((Run(*run).last for is_evening, *run in rows if is_evening), default=-math.inf)
    history = [each for _, *run in rows if (each := Run(*run)).last > evening]  # the day says nothing of the night
    if not history or (patience := silence.patience_after(history, is_alone=is_alone)) is None:
        return None
    earlier = (_pauses_near(db, service, last - days * _DAY) for days in _HABIT_DAYS)
    return None if any(silence.is_habit(pauses, patience) for pauses in earlier) else last + patience


def _pauses_near(db: Store, service: str, time: float) -> list[float]:
    """The lengths of those that began at about this time."""
    query = "SELECT last FROM runs WHERE service = ? AND first BETWEEN ? AND ? AND last >= ?"
    early, late = time - silence.SAME_TIME_OF_DAY, time + silence.SAME_TIME_OF_DAY
    ends = db.execute(query, (service, early - 2 * LONGEST_RUN, late, early)).fetchall()
    return [_resumed(db, service, end) - end for (end,) in ends]


def _another_wrote(db: Store, service: str, start: float, end: float) -> bool:
    query = "SELECT 1 FROM runs INDEXED BY runs_by_time WHERE last BETWEEN ? AND ? AND first <= ? AND service != ?"
    return bool(db.execute(query, (start, end + 2 * LONGEST_RUN, end, service)).fetchone())


def _lateness(db: Store, service: str) -> float:
    return float(db.setting(_LATENESS + service) or 0)
