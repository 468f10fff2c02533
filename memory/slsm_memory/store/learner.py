"""Counting events under their shapes. It all happens inside the caller's transaction."""

import zlib
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

from slsm_memory.lookup.kinds import kind_of
from slsm_memory.store import clusters, counts, families, neighbours, samples
from slsm_memory.store.coverage import CombinedCoverage, note_coverage, pattern_covering
from slsm_memory.store.database import Store
from slsm_memory.store.retention import OVERFLOW, note_crowded, room_for
from slsm_reflect import digests
from slsm_reflect.columns import Columns, picked
from slsm_reflect.diagnosis.shapes import ANY_SUBJECT, Pile, Shape, Shaper, analysis_version
from slsm_reflect.events import Event, Level
from slsm_reflect.identity.evidence import MAX_SUBJECTS
from slsm_reflect.rules import Rules
from slsm_reflect.signs.kinds import Sign, marked
from slsm_reflect.tuples import NamedTuple
from slsm_reflect.words import service_name


class Naming(NamedTuple):
    """From a source that knows its events to be one problem, however they are worded."""

    title: str
    repo: str | None = None  # the problem is seen only there


class Kin(NamedTuple):
    """A shape as it is stored for one service."""

    id: int = 0
    cluster_id: int = 0
    pattern_id: str | None = None


def digest_of(shape: Shape, band: int, naming: Naming | None) -> bytes:
    """A stored digest starts with this, so that one range holds the shape with all its subjects and services."""
    return digests.digest(ascii((*shape._replace(subject=""), int(band), *(naming or ()))).encode(), 10)


def kin_of(db: Store, digest: bytes) -> dict[str, dict[str, Kin]]:
    """By subject, and then by service."""
    query = "SELECT subject, service, id, cluster_id, pattern_id FROM shapes WHERE digest BETWEEN ? AND ?"
    kin: dict[str, dict[str, Kin]] = {}
    for subject, service, *row in db.execute(query, (digest, digest + b"\xff" * 8)):
        kin.setdefault(subject, {})[service] = Kin(*row)
    return kin


def insert_shape(db: Store, digest: bytes, shape: Shape, row: tuple[Any, ...], shape_id: int | None = None) -> int:
    """`row` holds the columns from `service` on."""
    own = b"".join(zlib.crc32(text.encode()).to_bytes(4) for text in (shape.subject, row[0]))
    inserted = db.execute(
        """INSERT INTO shapes (id, digest, template, signals, place, site, subject, service, source, repo, cluster_id,
           level, ends_program, pattern_id) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)""",
        (shape_id, digest + own, *shape, *row),
    )
    return inserted.lastrowid or 0


def band_of(level: int) -> int:
    """Each band of levels has shapes of its own, so that a warning never adds to the count of an error."""
    return next((band for band in (Level.ERROR, Level.WARNING, Level.DEBUG) if level >= band), level)


class Learner:
    """Remembers nothing of the database between calls, so a rollback or another writer cannot mislead it."""

    def __init__(self, db: Store, rules: Rules, coverage: CombinedCoverage, band: Level | Sign = Level.ERROR) -> None:
        self._db, self._rules, self._coverage, self._band = db, rules, coverage, band
        self._shaper, self._version = Shaper(rules, kind_of), analysis_version(rules)
        self._room: int | None = None
        self.regrouped: list[int] = []  # the shapes whose problems the last call divided or joined

    def learn(self, origin: str, events: Sequence[Event], naming: Naming | None = None) -> list[int]:
        """Returns the id of each event's shape, or 0 for a sign that there was no room for."""
        origin, naming = origin.encode(errors="replace").decode(), self._safe(naming)
        piles = self._shaper.sort(events := Columns.of(events))
        if is_sign := isinstance(self._band, Sign):
            piles.sort(key=lambda pile: -len(pile.places))  # there may be no room for all
            for pile in piles:
                pile.shape = marked(pile.shape, self._band)
        self._room = None
        ids: dict[Pile, int] = {}
        times: dict[int, list[float]] = defaultdict(list)
        overflow: list[Pile] = []
        shares = self._within_room_for_subjects([pile for pile in piles if pile.shape.subject], naming)
        for pile in dict.fromkeys(shares.get(pile, pile) for pile in piles):
            if shape_id := self._keep(pile, naming, origin, self.service_of(origin, pile.service)):
                ids[pile] = shape_id
            else:
                overflow.append(pile)
        if overflow and not is_sign:
            ids |= dict.fromkeys(overflow, self._keep_overflow(overflow[0], origin))
        for pile, shape_id in ids.items():
            times[shape_id] += picked(events.times, pile.places)
        counts.add(self._db, origin, times)
        note_coverage(self._db, self._coverage)
        # Events that were shaped by other rules than the rest, as by a daemon that has not reloaded.
        self._db.execute("UPDATE meta SET value = 'mixed' WHERE key = 'analysis' AND value != ?", (self._version,))
        shape_ids = [0] * len(events)
        for pile, shape_id in ids.items():
            for at in pile.places:
                shape_ids[at] = shape_id
        if self._band is Level.ERROR and not naming:
            self.regrouped = families.settle(self._db, times)
            neighbours.add(self._db, events, shape_ids)
        return shape_ids

    def service_of(self, origin: str, named: str) -> str:
        return service_name(samples.safe(named, self._rules) if named else origin)

    def add_draft(self, message: str, kind: str, text: str, command: str, naming: Naming | None = None) -> None:
        """Note a cause or a fix for an event that has been learnt, under that naming if it had one."""
        shape = self._shaper.shape_of(message)
        kin = kin_of(self._db, digest_of(shape, self._band, self._safe(naming)))
        self._db.executemany(
            """INSERT INTO drafts VALUES (?, ?, ?, ?, 1)
               ON CONFLICT (shape_id, kind, text, command) DO UPDATE SET times = times + 1""",
            [
                (each.id, kind, samples.safe(text, self._rules), samples.safe(command, self._rules))
                for each in sorted((kin.get(shape.subject) or kin.get(ANY_SUBJECT, {})).values())[-1:]
            ],
        )

    def mark(self, digests: Iterable[bytes]) -> None:
        """Note what has been learnt from, where there is no cursor to say so."""
        self._db.executemany("INSERT OR IGNORE INTO incident_marks VALUES (?)", [(digest,) for digest in digests])

    def _within_room_for_subjects(self, piles: Sequence[Pile], naming: Naming | None) -> dict[Pile, Pile]:
        """Only a shape's first subjects are counted apart, and only among errors. Gives the pile of any other."""
        subjects: dict[Shape, set[str]] = {}
        shared: dict[tuple[Shape, str], Pile] = {}
        shares = {}
        for pile in piles:
            shape = pile.shape.with_any_subject()
            if shape not in subjects:
                subjects[shape] = set(kin_of(self._db, digest_of(shape, self._band, naming)))
            if pile.shape.subject in subjects[shape] or (
                len(subjects[shape]) < MAX_SUBJECTS and self._band is Level.ERROR
            ):
                subjects[shape].add(pile.shape.subject)
                continue
            if (kind := (shape, pile.service)) in shared:
                shared[kind].take(pile)
            else:
                shared[kind] = pile.copy_as(*kind)
            shares[pile] = shared[kind]
        return shares

    def _keep(self, pile: Pile, naming: Naming | None, origin: str, service: str) -> int:
        """Store the pile's shape and samples. Returns the shape's id, or 0 if its source has used up its share."""
        db, digest = self._db, digest_of(pile.shape, self._band, naming)
        kin = kin_of(db, digest).get(pile.shape.subject, {})
        shape_id, _, covering = kin.get(service, Kin())
        if not (shape_id or naming or self._take_room(origin)) and (other := self._stand_in(pile, service)) is not None:
            return other
        selection = samples.select(samples.stored_causes(db, shape_id) if shape_id else set(), pile, self._rules)
        if selection.new and (covering or not shape_id):
            found = pattern_covering(self._coverage, selection.new, service)
            covering = found and (covering or found)
        level = self._band if isinstance(self._band, Sign) else max(like.level for like in pile.likenesses)
        traits = level, any(like.ends_program for like in pile.likenesses), covering
        if shape_id:
            db.execute(
                """UPDATE shapes SET level = max(level, ?), ends_program = ends_program OR ?, pattern_id = ?
                   WHERE id = ?""",
                (*traits, shape_id),
            )
        else:
            cluster_id = self._cluster_for(pile, naming, kin.values(), is_covered=bool(covering))
            row = (service, origin, naming and naming.repo, cluster_id, *traits)
            shape_id = insert_shape(db, digest, pile.shape, row)
        samples.store(db, shape_id, origin, selection)
        return shape_id

    def _stand_in(self, pile: Pile, service: str) -> int | None:
        """With no room left, a known error counts under a shape of its pattern. None if it is to be the first one."""
        cause, text = (samples.safe(text, self._rules) for text in (pile.causes[pile.places[0]], pile.first.message))
        if not (pattern_id := self._coverage.covering(cause, text, service)):
            return 0
        query = "SELECT id, level FROM shapes WHERE pattern_id = ? AND service = ? ORDER BY id DESC"
        rows = self._db.execute(query, (pattern_id, service))
        return next((shape_id for shape_id, level in rows if band_of(level) == self._band), None)

    def _cluster_for(self, pile: Pile, naming: Naming | None, kin: Iterable[Kin], *, is_covered: bool) -> int:
        if naming:
            return clusters.named(self._db, *naming, pile.shape)
        for _, cluster_id, _ in kin:  # the same error in another service
            if is_covered or clusters.get(self._db, cluster_id).status != "accepted":
                return cluster_id
        first, by_subject = pile.first, self._band is Level.ERROR
        return clusters.cluster_for(
            self._db, pile.shape, first.time, is_covered=is_covered, by_subject=by_subject, text=first.message
        )

    def _keep_overflow(self, first: Pile, origin: str) -> int:
        """All that a source holds past its share is one problem, with a few of its errors as samples."""
        note_crowded(self._db, origin)
        pile = first.copy_as(Shape(OVERFLOW, ""), "")
        return self._keep(pile, Naming(f"{OVERFLOW} in {origin}"), origin, service_name(origin))

    def _take_room(self, origin: str) -> bool:
        if self._room is None:
            self._room = self._room_for(origin)
        self._room -= 1
        return self._room >= 0

    def _room_for(self, origin: str) -> int:
        return room_for(self._db, origin)

    def _safe(self, naming: Naming | None) -> Naming | None:
        return naming and naming._replace(title=samples.safe(naming.title, self._rules))


def is_marked(db: Store, digest: bytes) -> bool:
    return db.execute("SELECT 1 FROM incident_marks WHERE digest = ?", (digest,)).fetchone() is not None
