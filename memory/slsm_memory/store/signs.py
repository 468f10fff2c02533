"""Keeping warnings, services' lines and silences as shapes, in a bounded share of the store and apart from errors."""

import json
import math
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from functools import partial
from typing import Protocol

from slsm_memory.store import counts, runs, shapes
from slsm_memory.store.coverage import CombinedCoverage
from slsm_memory.store.database import IN_LIST, Store, transaction
from slsm_memory.store.ignoring import set_aside
from slsm_memory.store.learner import Learner, Naming
from slsm_memory.store.problems import cluster_number
from slsm_reflect.compiling import first_match
from slsm_reflect.episodes.flares import MINUTE, Span
from slsm_reflect.events import Event, Level
from slsm_reflect.rules import Rules
from slsm_reflect.signs.kinds import Run, Sign, Signs
from slsm_reflect.signs.runs import SHORTEST_PAUSE
from slsm_reflect.signs.silence import title_of

MAX_OF_SOURCE = 500  # shapes
MAX_SIGNS = 10_000
MAX_SPANS = 30_000  # of those that are no proposal, and that no pattern covers

_NEW_AT_ONCE = 100  # shapes of one kind of sign, in one batch
_HOURS_KEPT_APART = 48
_TRIMMED = "signs trimmed"
_IS_SIGN = f"level < {Level.DEBUG:d}"
_IS_UNCLAIMED = f"""{_IS_SIGN} AND pattern_id IS NULL
    AND (SELECT status = 'quiet' FROM clusters WHERE clusters.id = cluster_id)"""


class Witness(Protocol):
    """A reader that would have seen any line that came."""

    def saw_begin(self, pause: runs.Silence) -> bool: ...

    def saw_last(self, pause: runs.Silence, due: float) -> bool:
        """Whether a pause that it saw begin went on until then."""


class SignLearner(Learner):
    """Of one kind of sign."""

    def _room_for(self, origin: str) -> int:
        return min(_room_for(self._db, origin), _NEW_AT_ONCE)


class SignKeeper:
    """It works inside the caller's transaction."""

    def __init__(self, db: Store, rules: Rules, coverage: CombinedCoverage) -> None:
        self._db, self._ignore = db, rules.ignore
        self._learners = {sign: SignLearner(db, rules, coverage, sign) for sign in Sign}

    def keep(self, origin: str, signs: Signs, now: float) -> None:
        origin = origin.encode(errors="replace").decode()
        by_sign: dict[Sign, list[Event]] = defaultdict(list)
        for sign, event in signs.lines:
            by_sign[sign].append(event if 0 <= event.time <= now + MINUTE else event._replace(time=now))
        if by_sign and _room_for(self._db, origin) < _NEW_AT_ONCE:
            _make_room(self._db, origin)
        for sign, events in by_sign.items():
            if shown := set_aside(self._db, self._learners[sign], self._ignore, origin, events):
                self._learners[sign].learn(origin, shown)
        name = self._learners[Sign.SILENCE].service_of
        written = [
            run._replace(last=min(run.last, now + MINUTE), service=name(origin, run.service))
            for run in signs.runs
            if 0 <= run.first <= now + MINUTE
        ]
        runs.add(self._db, origin, written, now)
        self._take_back_silences(written, now)

    def note_silences(self, read: Collection[str], now: float, witness: Witness | None) -> None:
        """A silence is counted once, and has a span for each of its minutes."""
        for service, source, start, end in list(runs.silences(self._db, read, now, partial(self._was_seen, witness))):
            if not (noted := self._last_span_of_silence(service, start, end)):
                event = Event(0, 0, start, Level.WARNING, title_of(service), service)
                if first_match(self._ignore)(event.message):
                    continue
                noted = start, self._learners[Sign.SILENCE].learn(source, [event], Naming(event.message))[0]
            firsts = (noted[0] + MINUTE * n for n in range(math.ceil((end - noted[0]) / MINUTE)))
            rows = [(first, noted[1], min(first + MINUTE, end)) for first in firsts]
            self._db.executemany("REPLACE INTO spans (first, shape_id, last, events) VALUES (?, ?, ?, 1)", rows)

    def _was_seen(self, witness: Witness | None, pause: runs.Silence) -> bool:
        """What one daemon saw holds for the next, and for a `reflect` beside it."""
        service, source, last, _ = pause
        if self._db.execute("SELECT 1 FROM stops WHERE service = ? AND at = ?", (service, last)).fetchone():
            return True
        if not (witness and witness.saw_begin(pause)):
            return False
        due = runs.due_after(self._db, service, last, last, is_alone=True)
        if not (due and witness.saw_last(pause, due)):
            return False
        self._db.execute("REPLACE INTO stops VALUES (?, ?, ?)", (service, source, last))
        return True

    def _take_back_silences(self, written: Sequence[Run], now: float) -> None:
        """Lines from within a silence have arrived after all."""
        for service, first in {run.service: run.first for run in sorted(written, reverse=True)}.items():
            within = first + SHORTEST_PAUSE
            if noted := self._last_span_of_silence(service, within - MINUTE, within, reaching=within):
                self._db.execute("DELETE FROM spans WHERE first >= ? AND shape_id = ?", noted)
                runs.note_lateness(self._db, service, now - first)

    def _last_span_of_silence(
        self, service: str, start: float, end: float, reaching: float = 0
    ) -> tuple[float, int] | None:
        """Its start and its shape."""
        found: tuple[float, int] | None = self._db.execute(
            f"""SELECT first, shape_id FROM spans CROSS JOIN shapes ON shape_id = id WHERE first >= ? AND first < ?
                AND last > ? AND level = {Sign.SILENCE:d} AND service = ? ORDER BY first DESC LIMIT 1""",
            (start, end, reaching, service),
        ).fetchone()
        return found


def propose(db: Store, cluster_ids: Iterable[int], now: float) -> list[int]:
    """For what has led an episode. Returns those that have become proposals, or have come back."""
    rows = db.execute(
        f"""SELECT id FROM clusters WHERE id {IN_LIST} AND (status = 'quiet' OR status = 'resolved' AND resolved_at <
                (SELECT max(last_seen) FROM shapes JOIN counts ON shape_id = shapes.id WHERE cluster_id = clusters.id))
            AND NOT EXISTS (  -- `reflect --level warning` has proposed it already
                SELECT 1 FROM shapes JOIN clusters AS twin ON twin.id = cluster_id
                WHERE level BETWEEN {Level.DEBUG:d} AND {Level.WARNING:d} AND twin.status != 'quiet'
                  AND shapes.template IN (SELECT template FROM shapes WHERE cluster_id = clusters.id))""",
        (json.dumps(list(cluster_ids)),),
    ).fetchall()
    db.executemany(
        "UPDATE clusters SET status = 'pending', proposed_at = ? WHERE id = ?", [(now, *row) for row in rows]
    )
    return [cluster_id for (cluster_id,) in rows]


def kinds_of(db: Store, problem_ids: Collection[str]) -> dict[str, Sign]:
    """Of those that are nothing but signs. A pattern may cover errors too."""
    rows = db.execute(
        f"""SELECT coalesce(pattern_id, 'p-' || cluster_id), max(level) FROM seen
            WHERE cluster_id {IN_LIST} AND pattern_id IS NULL OR pattern_id {IN_LIST} GROUP BY 1""",
        (json.dumps(list(map(cluster_number, problem_ids))), json.dumps(list(problem_ids))),
    )
    return {problem_id: sign for problem_id, level in rows if (sign := Sign.stored_as(level))}


def service_lines(db: Store, since: float, until: float) -> list[tuple[Sign, Span]]:
    """When services said that they started, were ready, reloaded, stopped or were killed. Oldest first."""
    rows = db.execute(
        f"""SELECT level, first, last, coalesce(pattern_id, 'p-' || cluster_id), service, events
            FROM spans CROSS JOIN seen ON shape_id = seen.id
            WHERE first BETWEEN ? AND ? AND level BETWEEN {Sign.STARTED:d} AND {Sign.KILLED:d} ORDER BY first, level""",
        (since, until),
    )
    return [(Sign(level), Span(*span)) for level, *span in rows]


def greetings(db: Store) -> dict[str, list[str]]:
    """The lines with which each service has started, or said that it was ready."""
    query = f"""SELECT service, cause FROM shapes CROSS JOIN samples ON shape_id = shapes.id
                WHERE {_IS_SIGN} AND level IN ({Sign.STARTED:d}, {Sign.READY:d})"""
    found = defaultdict(list)
    for service, line in db.execute(query):
        found[service].append(line)
    return found


def latest_unclaimed(db: Store, since: float) -> float:
    """When a sign last came that could yet lead an episode and so become a proposal, or 0 if none has since then."""
    query = f"""SELECT max(last) FROM spans CROSS JOIN shapes ON shape_id = shapes.id WHERE first > ? AND {_IS_SIGN}
                AND pattern_id IS NULL
                AND (SELECT status IN ('quiet', 'resolved') FROM clusters WHERE id = cluster_id)"""
    return float(db.execute(query, (since,)).fetchone()[0] or 0)


def unknown_until(db: Store, service: str, time: float) -> float:
    """The last moment before this time up to which its warnings were not looked for, or have been trimmed."""
    trimmed = float(db.setting(_TRIMMED) or 0)
    return max(runs.unsearched_until(db, service, time), trimmed if trimmed <= time else 0)


def trim(db: Store, now: float) -> None:
    """The signs that nobody has taken up keep only their latest spans and hours."""
    unclaimed = f"shape_id IN (SELECT id FROM shapes WHERE {_IS_UNCLAIMED} AND level != {Sign.SILENCE:d})"
    with transaction(db):
        query = f"SELECT first FROM spans WHERE {unclaimed} ORDER BY first DESC LIMIT 1 OFFSET {MAX_SPANS}"
        for (oldest,) in db.execute(query).fetchall():
            db.execute(f"DELETE FROM spans WHERE {unclaimed} AND first < ?", (oldest,))
            db.set(_TRIMMED, str(oldest))
        counts.fold(db, now - _HOURS_KEPT_APART * counts.HOUR, unclaimed)
        runs.trim(db)


def _room_for(db: Store, origin: str) -> int:
    total, held = db.execute(f"SELECT count(*), total(source = ?) FROM shapes WHERE {_IS_SIGN}", (origin,)).fetchone()
    return int(min(MAX_OF_SOURCE - held, MAX_SIGNS - total))


def _make_room(db: Store, origin: str) -> None:
    """From the source that holds most, unless this one is at its own limit. Old one-offs go first."""
    query = (
        f"SELECT source FROM shapes WHERE {_IS_SIGN} GROUP BY 1 ORDER BY count(*) + {_NEW_AT_ONCE} * (source = ?) DESC"
    )
    spare = db.execute(
        f"""SELECT id FROM shapes JOIN counts ON shape_id = id WHERE {_IS_UNCLAIMED} AND shapes.source = ({query})
            GROUP BY id ORDER BY sum(events) > 2, max(last_seen) LIMIT {2 * _NEW_AT_ONCE}""",
        (origin,),
    )
    shapes.remove(db, [shape_id for (shape_id,) in spare])
