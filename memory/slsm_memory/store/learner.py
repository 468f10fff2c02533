"""Counting events under their shapes. It all happens inside the caller's transaction."""

import sqlite3
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from hashlib import blake2b

from slsm_memory.lookup.coverage import Coverage
from slsm_memory.store import clusters, samples
from slsm_memory.store.coverage import note_coverage, pattern_covering
from slsm_reflect.events import Event, Level
from slsm_reflect.limits import MAX_SHAPES
from slsm_reflect.problems.cause import cause_of
from slsm_reflect.problems.shapes import Shape, Shaper
from slsm_reflect.rules import Rules


class Learner:
    """Remembers nothing of the database between calls, so a rollback or another writer cannot mislead it."""

    def __init__(self, db: sqlite3.Connection, rules: Rules, coverage: Coverage, band: Level = Level.ERROR) -> None:
        """Each band of levels has shapes of its own, so that a warning never adds to the count of an error."""
        self._db, self._rules, self._coverage, self._band = db, rules, coverage, band
        self._shaper = Shaper(rules)
        self._room: int | None = None

    def learn(self, origin: str, events: Sequence[Event]) -> list[int]:
        """The id of each event's shape, or 0 for an event that is not counted because there are too many shapes."""
        return self._learn(origin, events, None)

    def learn_named(self, title: str, origin: str, events: Sequence[Event]) -> list[int]:
        """For a source that knows its events to be one problem, however they are worded."""
        title = samples.safe(title, self._rules)
        return self._learn(origin, events, title)

    def add_draft(self, message: str, kind: str, text: str, command: str, title: str | None = None) -> None:
        """Note a cause or a fix for an event that has been learnt, under that title if it had one."""
        digest = self._digest(self._shaper.shape_of(cause_of(message)), title and samples.safe(title, self._rules))
        self._db.execute(
            "INSERT INTO drafts SELECT id, ?, ?, ?, 1 FROM shapes WHERE digest = ? "
            "ON CONFLICT DO UPDATE SET times = times + 1",
            (kind, samples.safe(text, self._rules), samples.safe(command, self._rules), digest),
        )

    def _learn(self, origin: str, events: Sequence[Event], title: str | None) -> list[int]:
        origin = origin.encode(errors="replace").decode()
        piles, destinations = self._shaper.sort(events)
        self._room = None
        ids = {pile: self._count(shape, title, origin, pile.causes, pile.events) for shape, pile in piles.items()}
        note_coverage(self._db, self._coverage)
        return [ids[pile] for pile in destinations]

    def _count(self, shape: Shape, title: str | None, origin: str, causes: list[str], events: list[Event]) -> int:
        db, digest, level = self._db, self._digest(shape, title), max([event.level for event in events])
        row = db.execute("SELECT id, level, pattern_id FROM shapes WHERE digest = ?", (digest,)).fetchone()
        if not row and not self._take_room():
            return 0
        selection = samples.select(samples.stored_causes(db, row[0]) if row else set(), causes, events, self._rules)
        covering = None if row and not row[2] else pattern_covering(self._coverage, selection.new)
        if row:
            shape_id, stored = row[0], row[1:]
            current = max(level, row[1]), row[2] if covering or not selection.new else None
            if current != stored:
                db.execute("UPDATE shapes SET level = ?, pattern_id = ? WHERE id = ?", (*current, shape_id))
        else:
            cluster_id = (
                self._named(title, shape) if title else clusters.cluster_for(db, shape, is_covered=bool(covering))
            )
            shape_id = db.execute(
                "INSERT INTO shapes VALUES (NULL, ?, ?, ?, ?, ?, ?)",
                (digest, *shape, level, cluster_id, covering),
            ).lastrowid
        samples.store(db, shape_id, origin, selection)
        db.executemany(
            """INSERT INTO counts VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET events = events + excluded.events,
               first_seen = min(first_seen, excluded.first_seen), last_seen = max(last_seen, excluded.last_seen)""",
            [(shape_id, origin, *hour) for hour in _by_hour([event.time for event in events])],
        )
        return int(shape_id)

    def _take_room(self) -> bool:
        if self._room is None:
            self._room = MAX_SHAPES - self._db.execute("SELECT count(*) FROM shapes").fetchone()[0]
        self._room -= 1
        return self._room >= 0

    def _named(self, title: str, shape: Shape) -> int:
        found = self._db.execute("SELECT id FROM clusters WHERE title = ?", (title,)).fetchone()
        if found:
            return clusters.survivor(self._db, found[0]) or found[0]
        cluster_id = clusters.create(self._db, shape, ())
        self._db.execute("UPDATE clusters SET title = ?, pinned = 1 WHERE id = ?", (title, cluster_id))
        return cluster_id

    def _digest(self, shape: Shape, title: str | None) -> bytes:
        identity = f"{shape.template}\n{shape.signals}\n{title or ''}\n{self._band:d}"
        return blake2b(identity.encode(), digest_size=12).digest()


def _by_hour(times: list[float]) -> Iterator[tuple[int, int, float, float]]:
    """Each hour, with how many of the times are in it, and the first and last of them."""
    times.sort()
    start = 0
    while start < len(times):
        hour = int(times[start] // 3600)
        end = bisect_left(times, (hour + 1) * 3600, start)
        yield hour, end - start, times[start], times[end - 1]
        start = end
