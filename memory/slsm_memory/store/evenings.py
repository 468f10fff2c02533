"""How busy each log has lately been, and which pauses began as evenings. It works in the caller's transaction."""

import json
from collections.abc import Iterable

from slsm_memory.store.clusters import IS_IGNORED
from slsm_memory.store.database import IN_LIST, Store
from slsm_reflect.events import Level
from slsm_reflect.signs.evenings import TALLIED_SLOTS, Tally, has_tailed_off, lines_by_slot, slot_of
from slsm_reflect.signs.kinds import Run, Sign
from slsm_reflect.signs.runs import LONGEST_RUN
from slsm_reflect.signs.silence import HISTORY_SECONDS, SHORTEST_NIGHT

_DAY = 86400
_LIKE_DAYS, _BUSY_SECONDS = (1, 7), 3 * 3600  # both days, since one alone may be of another sort
_DRAINING_SECONDS = 120  # for which a service that was told to stop may go on serving
_MAX_LATENESS = 30  # seconds
_IS_TROUBLE = f"(level IN ({Sign.STOPPED:d}, {Sign.KILLED:d}, {Sign.WARNING:d}) OR level >= {Level.WARNING:d})"


def tally(db: Store, service: str, source: str, runs: Iterable[Run], read_until: float, now: float) -> None:
    """Only lines that are read as they come show a log's lulls, so a backlog starts the tally afresh.

    A file that was rewritten is read again, and what it held before must not count twice.
    """
    if not (new := [run for run in runs if run.last > read_until]):
        return
    if max(min(new).first, read_until) < now - _MAX_LATENESS:
        db.execute("DELETE FROM tallies WHERE service = ? AND source = ?", (service, source))
        return
    db.execute("DELETE FROM tallies WHERE slot < ?", (slot_of(now) - TALLIED_SLOTS,))
    db.executemany(
        """INSERT INTO tallies VALUES (?, ?, ?, ?)
           ON CONFLICT (slot, service, source) DO UPDATE SET lines = lines + excluded.lines""",
        [(slot, service, source, lines) for slot, lines in lines_by_slot(new, read_until).items()],
    )


def is_evening(db: Store, service: str, last: float, due: float) -> bool:
    """Whether the pause after this line began as a night does, in a log that may have nights."""
    if not has_tailed_off(_tally_until(db, service, last)):
        return False
    if all(_was_busy(db, service, last - days * _DAY, due - last) for days in _LIKE_DAYS):
        return False
    return not (_has_new_trouble(db, last - _DRAINING_SECONDS, due) or _runs_all_day(db, service, last))


def _tally_until(db: Store, service: str, last: float) -> Tally:
    slots = range(slot_of(last) - TALLIED_SLOTS, slot_of(last) + 1)
    query = f"SELECT slot, sum(lines) FROM tallies WHERE slot {IN_LIST} AND service = ? GROUP BY slot"
    lines = dict(db.execute(query, (json.dumps(list(slots)), service)))
    return [lines.get(slot, 0) for slot in range(min(lines, default=slots.stop), slots.stop)]


def _has_new_trouble(db: Store, start: float, end: float) -> bool:
    """In any log, since a kill is seldom told by its victim. What came in the hour before too is background."""
    query = f"""SELECT 1 FROM spans CROSS JOIN shapes ON shape_id = id WHERE first BETWEEN ? AND ? AND {_IS_TROUBLE}
                AND NOT {IS_IGNORED} AND (SELECT status FROM clusters WHERE clusters.id = cluster_id) != 'rejected'
                GROUP BY cluster_id HAVING min(first) >= ?"""
    return bool(db.execute(query, (start - HISTORY_SECONDS, end, start)).fetchone())


def _was_busy(db: Store, service: str, time: float, pause: float) -> bool:
    """Whether it never paused so long, from then until well after an evening that came late."""
    query = """SELECT first, last FROM runs WHERE service = ?1 AND first BETWEEN ?2 - ?4 AND ?3
               AND last - first <= ?4 AND blur < ?5 ORDER BY first"""  # any other run may hide a pause
    written_until, end = time, time + _BUSY_SECONDS
    for first, last in db.execute(query, (service, time, end, 2 * LONGEST_RUN, pause)).fetchall():
        if first - written_until >= pause:
            return False
        written_until = max(written_until, last)
    return end - written_until < pause


def _runs_all_day(db: Store, service: str, last: float) -> bool:
    query = "SELECT first, last FROM runs WHERE service = ? AND last >= ? AND first <= ? ORDER BY first"
    written_until = last - _DAY
    for first, end in db.execute(query, (service, written_until, last)).fetchall():
        if first - written_until >= SHORTEST_NIGHT:
            return False
        written_until = max(written_until, end)
    return True
