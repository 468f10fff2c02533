"""Telling which of a text's events were counted before, from another text that overlaps it.

An event is known by its time and a checksum of its message. Two replicas of a program may log one error in the same
second, so a match counts only where one text holds all that the other does in the time that they share.
"""

import json
from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from isal.isal_zlib import crc32

from slsm_memory.store.database import IN_LIST, Store
from slsm_reflect.columns import Columns
from slsm_reflect.events import Level
from slsm_reflect.tuples import NamedTuple

MAX_REMEMBERED = 1_000_000  # events

_ROW_WEIGHT = 20  # a row itself takes as much room as so many events

_Mark = tuple[float, int]


class Text(NamedTuple):
    """Where a batch's events come from."""

    name: str  # it stays through rotation, and starts with the name of any text that this one was read on from
    is_excerpt: bool  # a pipe, or a view of the journal, may hold the events of any other text
    written: float  # its file's time, which is also that of the events that state none
    first_written: float = 0  # and that when it was first read
    begins: float = 0  # its first time, taken as local like all the times here, since its zone may be learnt later
    shift: int = 0  # what turns an event's time into that


class _Row(NamedTuple):
    text: str
    origin: str
    is_excerpt: bool
    begins: float
    times: bytes
    checksums: bytes


def uncounted(db: Store, level: Level, origin: str, text: Text, events: Columns) -> Columns:
    """Call it in the transaction that counts them, since they are remembered from now on."""
    places: Sequence[int] = range(len(events))
    timed = events
    if text.written in events.times:
        timed = events.at(places := [at for at, time in enumerate(events.times) if time != text.written])
    if not (times := timed.times):
        return events
    times = [time + text.shift for time in times] if text.shift else times
    ordered = sorted(times)  # far quicker than min and max, since they are in order already
    checksums, span = _checksums(timed.messages), (ordered[0], ordered[-1])
    repeated, earlier = Counter[_Mark](), None
    for rows in _overlapping(db, level, origin, text, span):
        if set(checksums).isdisjoint(checksum for row in rows for checksum in array("I", row.checksums)):
            continue
        theirs = _marks(rows, span) - _marks(_own(db, level, text, span), span)
        shared = _shared(Counter(zip(times, checksums, strict=True)), theirs)
        # A log goes on in the second in which it was rotated, perhaps with the very same error.
        began = max(text.begins, rows[0].begins)
        if shared and (text.is_excerpt or rows[0].is_excerpt or max(shared)[0] > began):
            repeated, earlier = repeated | shared, rows[0].origin
    packed = array("d", times).tobytes(), checksums.tobytes()
    row = (
        level,
        text.name,
        text.is_excerpt,
        origin,
        earlier,
        text.begins,
        text.first_written,
        text.written,
        *span,
        *packed,
    )
    _remember(db, len(timed), row)
    if not repeated:
        return events
    dropped = set()
    for at, mark in zip(places, zip(times, checksums, strict=True), strict=True):
        if repeated[mark] > 0:
            repeated[mark] -= 1
            dropped.add(at)
    return events.at([at for at in range(len(events)) if at not in dropped])


def origins_repeated_by(db: Store, origins: Iterable[str]) -> set[str]:
    """Those under which some of these origins' events were counted."""
    found = db.execute(
        f"""WITH RECURSIVE earlier (name) AS (
                SELECT repeats FROM counted WHERE repeats NOT NULL AND origin {IN_LIST}
                UNION SELECT repeats FROM counted JOIN earlier ON origin = name WHERE repeats NOT NULL
            ) SELECT name FROM earlier""",
        [json.dumps(list(origins))],
    )
    return {name for (name,) in found}


def _checksums(messages: Sequence[str]) -> "array[int]":
    try:
        return array("I", map(crc32, map(str.encode, messages)))
    except UnicodeEncodeError:  # JSON can spell half a surrogate pair
        return array("I", (crc32(message.encode(errors="replace")) for message in messages))


def _overlapping(db: Store, level: Level, origin: str, text: Text, span: tuple[float, float]) -> Iterable[list[_Row]]:
    """The rows of each text that this one may repeat. Two files are two logs, unless one took the other's place."""
    found = db.execute(
        """SELECT text, origin, is_excerpt, begins, times, checksums FROM counted
           WHERE level = :level AND last >= :first AND first <= :last AND instr(:name || ' ', text || ' ') != 1
             AND (:is_excerpt OR is_excerpt
                  OR (origin = :origin AND (written <= :first_written OR :written <= first_written)))""",
        {"level": level, "first": span[0], "last": span[1], "origin": origin, **text._asdict()},
    )
    texts = defaultdict(list)
    for row in map(_Row._make, found):
        texts[row.text].append(row)
    return texts.values()


def _own(db: Store, level: Level, text: Text, span: tuple[float, float]) -> Iterable[_Row]:
    found = db.execute(
        """SELECT text, origin, is_excerpt, begins, times, checksums FROM counted
           WHERE level = ? AND last >= ? AND first <= ? AND instr(? || ' ', text || ' ') = 1""",
        (level, *span, text.name),
    )
    return map(_Row._make, found)


def _marks(rows: Iterable[_Row], span: tuple[float, float]) -> Counter[_Mark]:
    marks = (mark for row in rows for mark in zip(array("d", row.times), array("I", row.checksums), strict=True))
    return Counter(mark for mark in marks if span[0] <= mark[0] <= span[1])


def _shared(mine: Counter[_Mark], theirs: Counter[_Mark]) -> Counter[_Mark]:
    """Either may start or end within a second, and so lack some of its events."""
    if not (both := mine & theirs):
        return both
    first, last = max(min(mine), min(theirs))[0], min(max(mine), max(theirs))[0]
    differ = all(any(first < time < last for time, _ in rest) for rest in (mine - both, theirs - both))
    return Counter() if differ else both


def _remember(db: Store, events: int, row: tuple[object, ...]) -> None:
    """An id counts the events up to its row, so the oldest rows are found without adding them up."""
    row_id = db.execute("SELECT coalesce(max(id), 0) FROM counted").fetchone()[0] + events + _ROW_WEIGHT
    db.execute("INSERT INTO counted VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", (row_id, *row))
    db.execute("DELETE FROM counted WHERE id < ?", (row_id - MAX_REMEMBERED,))
