"""Deriving the stored shapes again from their samples, after the rules of the analysis have changed.

Ids, counts and decisions carry over. A cluster whose samples now differ is divided: its commonest part keeps the id,
and the other parts share its decision. Clusters whose shapes have become the same are merged.
"""

import json
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

from slsm_memory.lookup.kinds import kind_of
from slsm_memory.repo import find_repo, main_checkout
from slsm_memory.store import claims, clusters, counts, decisions
from slsm_memory.store.claims import Claim
from slsm_memory.store.counts import HOUR
from slsm_memory.store.coverage import forget_coverage
from slsm_memory.store.database import IN_LIST, Store
from slsm_memory.store.ignoring import is_hidden_by
from slsm_memory.store.learner import Naming, band_of, digest_of, insert_shape, kin_of
from slsm_memory.store.retention import OVERFLOW
from slsm_memory.store.samples import CUT
from slsm_reflect.diagnosis.shapes import Shape, Shaper, analysis_version
from slsm_reflect.events import Level
from slsm_reflect.limits import MAX_SAMPLES
from slsm_reflect.logs.reader import past_its_header, without_header
from slsm_reflect.redaction import REDACTED
from slsm_reflect.rules import Rules
from slsm_reflect.signs.kinds import marked
from slsm_reflect.tuples import NamedTuple
from slsm_reflect.words import service_name

Progress = Callable[[int, int], None]  # done, and of how many

_CLOCK_SLACK_SECONDS = 60


class _OldShape(NamedTuple):
    shape: Shape
    id: int
    digest: bytes
    level: int
    ends_program: bool
    service: str  # empty in format 1, which kept only the source
    repo: str | None
    hidden_from: int | None
    title: str | None  # of its cluster
    events: float


class _Regrouped(NamedTuple):
    """The samples of an old shape that have one new shape."""

    shape: Shape
    samples: list[tuple[Any, ...]]  # cause, text, source, line, time, events

    @property
    def weight(self) -> int:
        return sum(sample[-1] for sample in self.samples) or 1


class _Part(NamedTuple):
    """What becomes one new shape."""

    service: str
    group: _Regrouped
    hours: list[tuple[Any, ...]]  # source, hour, first, last, events
    spans: list[tuple[Any, ...]]  # first, last, events


def is_shaped_by(db: Store, rules: Rules) -> bool:
    return db.setting("analysis") == analysis_version(rules)


def is_derived_by(db: Store, rules: Rules) -> bool:
    return is_shaped_by(db, rules) and is_hidden_by(db, rules.ignore)


class Rederivation:
    """`prepare` does the slow part and needs no lock. `run` remembers what that found, and reads the store again."""

    def __init__(self, db: Store, rules: Rules, now: float, safe: Callable[[str], str]) -> None:
        """`safe` redacts a sample."""
        self._db, self._rules, self._now, self._safe = db, rules, now, safe
        self._shaper = Shaper(rules, kind_of)
        self._analysed: dict[int, tuple[str, str | None, Shape]] = {}  # by the hash of a sample's text
        self._spans: dict[int, list[tuple[float, float, int]]] = defaultdict(list)
        self._derived: list[int] = []

    def prepare(self, step: Callable[[], None]) -> None:
        for (text,) in self._db.execute("SELECT text FROM samples"):
            self._analysis(self._safe(text))
            step()

    def run(self, step: Callable[[], None]) -> list[int]:
        """Inside the caller's transaction. Returns the shapes that it derived."""
        db = self._db
        db.execute("DELETE FROM cluster_keys")
        changed: dict[int, list[_OldShape]] = {}
        for cluster_id, old_shapes in self._stored().items():
            if all(map(self._stays, old_shapes)):
                clusters.index(db, cluster_id)
                step()
            else:
                changed[cluster_id] = old_shapes
        ids = [json.dumps([old.id for old_shapes in changed.values() for old in old_shapes])]
        for shape_id, *span in db.execute(
            f"SELECT shape_id, first, last, events FROM spans WHERE shape_id {IN_LIST}", ids
        ):
            self._spans[shape_id].append(tuple(span))
        busiest = {each: counts.busiest_hour(db, each) for each in clusters.with_status(db, "snoozed")}
        db.execute(f"DELETE FROM spans WHERE shape_id {IN_LIST}", ids)
        db.execute(f"UPDATE shapes SET digest = id WHERE id {IN_LIST}", ids)
        for cluster_id, old_shapes in changed.items():
            self._rebuild(cluster_id, old_shapes)
            step()
        for cluster_id, before in busiest.items():  # gaining another problem's events is no escalation
            if (after := counts.busiest_hour(db, cluster_id)) > before > 0:
                decisions.scale_threshold(db, cluster_id, after / before)
        forget_coverage(db)
        db.set("analysis", analysis_version(self._rules))
        return self._derived

    def _stored(self) -> dict[int, list[_OldShape]]:
        """By cluster, the commonest first."""
        stored: dict[int, list[_OldShape]] = defaultdict(list)
        for cluster_id, *row in self._db.execute(
            f"""SELECT cluster_id, {", ".join(Shape._fields)}, id, digest, level, ends_program, service, repo,
                       hidden_from, (SELECT title FROM clusters WHERE clusters.id = cluster_id),
                       (SELECT total(events) FROM counts WHERE shape_id = id) AS events
                FROM shapes ORDER BY cluster_id, events DESC, id"""
        ):
            stored[cluster_id].append(_OldShape(Shape(*row[: len(Shape._fields)]), *row[len(Shape._fields) :]))
        return stored

    def _stays(self, old: _OldShape) -> bool:
        digest = digest_of(old.shape, band_of(old.level), Naming(old.title, old.repo) if old.title else None)
        if not (old.service and old.digest.startswith(digest)):
            return False
        for cause, text in self._db.execute("SELECT cause, text FROM samples WHERE shape_id = ?", (old.id,)):
            *said, shape = self._analysis(text)
            if said != [cause, text] or old.shape not in (shape, shape.with_any_subject()):
                return False
        return True

    def _analysis(self, text: str) -> tuple[str, str, Shape]:
        """A sample's cause, text and shape by the new rules."""
        if (key := hash(text)) not in self._analysed:
            message = self._safe(without_header(text, self._rules))
            cause, shape = self._shaper.analysed(message)
            self._analysed[key] = self._safe(cause), None if message == text else message, shape
        cause, new_text, shape = self._analysed[key]
        return cause, new_text or text, shape

    def _rebuild(self, cluster_id: int, old_shapes: Sequence[_OldShape]) -> None:
        db, cluster, title = self._db, clusters.get(self._db, cluster_id), old_shapes[0].title
        family: set[int] = set()
        twins: set[int] = set()  # other clusters that now have one of its shapes
        for old in old_shapes:
            drafts = db.execute("SELECT * FROM drafts WHERE shape_id = ?", (old.id,)).fetchall()
            db.execute("DELETE FROM drafts WHERE shape_id = ?", (old.id,))
            db.execute("DELETE FROM shapes WHERE id = ?", (old.id,))
            is_claiming = cluster.status in ("rejected", "snoozed") and not title
            if is_claiming:
                claims.lay(db, cluster_id, self._read_otherwise(old))
            groups = self._groups(old)
            if is_claiming:
                claims.lay(db, cluster_id, _unsampled(old, groups))
            for number, part in enumerate(self._parts(old, groups)):
                source = part.hours[0][0]
                repo = (old.repo if old.service else _repo_of(source)) if title else None
                digest = digest_of(part.group.shape, band_of(old.level), Naming(title, repo) if title else None)
                kin = kin_of(db, digest).get(part.group.shape.subject, {})
                home = self._home(cluster, family, part.group.shape, [each.cluster_id for each in kin.values()], twins)
                if part.service in kin:
                    shape_id = kin[part.service].id
                else:
                    row = (part.service, source, repo, home, old.level, old.ends_program, None)
                    shape_id = insert_shape(db, digest, part.group.shape, row, None if number else old.id)
                    if old.hidden_from:
                        db.execute("UPDATE shapes SET hidden_from = ? WHERE id = ?", (old.hidden_from, shape_id))
                self._fill(shape_id, part, drafts)
        self._settle(cluster, family, twins)
        if title:  # only its source adds to it
            clusters.unindex(db, cluster_id)

    def _read_otherwise(self, old: _OldShape) -> Iterator[Claim]:
        """How its events would be read now, where their samples cannot show that."""
        query = "SELECT cause, text, events FROM samples WHERE shape_id = ?"
        stored = self._db.execute(query, (old.id,)).fetchall()
        is_whole = sum(events for *_, events in stored) >= old.events
        for cause, text, events in stored:
            new_cause, message, shape = self._analysis(text)
            lost_its_cause = new_cause != cause and CUT in text and cause not in text
            # Format 1 kept one trace for all the events of a cause. If that now says more, theirs may differ.
            may_differ = not old.service and events > 1 and self._analysis(cause)[2].template != shape.template
            if lost_its_cause or may_differ:
                yield Claim.on_line(cause)
            if (bare := self._analysis(past_its_header(message))[2]) != shape:
                yield Claim(bare.template, bare.signals, bare.place, bare.subject if is_whole else None)

    def _parts(self, old: _OldShape, groups: list[_Regrouped]) -> Iterator[_Part]:
        """Its events are shared out as its samples are, since only those show what they were."""
        weights = [group.weight for group in groups]
        shares = _shared(self._hours(old), weights), _shared(self._spans.pop(old.id, []), weights)
        for group, all_hours, spans in zip(groups, *shares, strict=True):
            for service, hours in _by_service(old, all_hours).items():
                coarse = [(first, last, events) for _, _, first, last, events in hours if last - first < HOUR]
                yield _Part(service, group, hours, spans if old.service else coarse)  # format 1 kept nothing finer

    def _groups(self, old: _OldShape) -> list[_Regrouped]:
        """Takes the samples out of the store. The commonest group comes first."""
        shaped: list[tuple[Shape, tuple[Any, ...]]] = []
        query = "SELECT text, source, line, time, events FROM samples WHERE shape_id = ? ORDER BY id"
        for text, source, line, time, events in self._db.execute(query, (old.id,)).fetchall():
            cause, message, shape = self._analysis(text)
            shape = marked(Shape(OVERFLOW, "") if old.shape.template == OVERFLOW else shape, old.level)
            shaped.append((shape, (cause, message, source, line, min(max(time, 0), self._now), events)))
        # A few samples of many events do not show how often each subject came.
        is_whole = (
            sum(sample[-1] for _, sample in shaped) >= old.events or len({each.subject for each, _ in shaped}) < 2
        )
        groups: dict[Shape, _Regrouped] = {}
        for shape, sample in shaped:
            shape = shape if is_whole and band_of(old.level) is Level.ERROR else shape.with_any_subject()
            groups.setdefault(shape, _Regrouped(shape, [])).samples.append(sample)
        self._db.execute("DELETE FROM samples WHERE shape_id = ?", (old.id,))
        return sorted(groups.values(), key=lambda group: -group.weight) or [
            _Regrouped(self._shaper.shape_of(self._safe(old.shape.template)), [])
        ]

    def _hours(self, old: _OldShape) -> list[tuple[Any, ...]]:
        """Takes the counts out of the store. An impossible time becomes the shape's last possible one."""
        query = "SELECT source, hour, first_seen, last_seen, events FROM counts WHERE shape_id = ?"
        rows = self._db.execute(query, (old.id,)).fetchall()
        self._db.execute("DELETE FROM counts WHERE shape_id = ?", (old.id,))
        possible = [row for row in rows if row[2] >= 0 and row[3] <= self._now + _CLOCK_SLACK_SECONDS]
        latest = max((row[3] for row in possible), default=self._now)
        mended = [(row[0], int(latest // HOUR), latest, latest, row[4]) for row in set(rows) - set(possible)]
        return sorted(possible + mended)

    def _home(
        self, cluster: clusters.Cluster, family: set[int], shape: Shape, of_kin: list[int], twins: set[int]
    ) -> int:
        """The cluster for one of the new shapes of `cluster`. `family` gathers the parts that it is divided into."""
        if not family:
            self._db.execute("UPDATE clusters SET status = 'quiet' WHERE id = ?", (cluster.id,))  # so parts can merge
            clusters.reshape(self._db, cluster.id, shape)
            family.add(cluster.id)
            twins.update(of_kin)
            return cluster.id
        if of_kin and cluster.is_decided() and not clusters.get(self._db, of_kin[0]).is_settled():
            family.add(of_kin[0])  # an open proposal that has turned out to be the same error
        if of_kin or cluster.pinned:
            return of_kin[0] if of_kin else cluster.id
        family.add(home := clusters.cluster_for(self._db, shape, None, is_covered=True, among=family))
        return home

    def _fill(self, shape_id: int, part: _Part, drafts: list[Any]) -> None:
        db, (_, group, hours, spans) = self._db, part
        self._derived.append(shape_id)
        counts.add_hours(
            db, [(shape_id, source, hour, events, first, last) for source, hour, first, last, events in hours]
        )
        counts.add_spans(db, [(shape_id, first, last, events) for first, last, events in spans])
        db.executemany(
            """INSERT INTO drafts VALUES (?, ?, ?, ?, ?)
               ON CONFLICT (shape_id, kind, text, command) DO UPDATE SET times = times + excluded.times""",
            [(shape_id, *draft[1:]) for draft in drafts],
        )
        causes = {cause for (cause,) in db.execute("SELECT cause FROM samples WHERE shape_id = ?", (shape_id,))}
        for sample in group.samples:
            if sample[0] not in causes and len(causes) < MAX_SAMPLES:
                causes.add(sample[0])
                db.execute("INSERT INTO samples VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)", (shape_id, *sample))

    def _settle(self, cluster: clusters.Cluster, family: set[int], twins: set[int]) -> None:
        db = self._db
        db.execute("UPDATE clusters SET status = ? WHERE id = ?", (cluster.status, cluster.id))
        if cluster.pinned:
            clusters.pin(db, cluster.id)
        if cluster.is_settled():
            clusters.bequeath(db, cluster.id, family - {cluster.id})
        for twin in sorted(twins - family)[:1]:  # a decision outlives an open proposal, and else the older id does
            other = clusters.get(db, clusters.survivor(db, twin) or twin)
            kept, gone = sorted((cluster, other), key=lambda each: (not each.is_settled(), each.id))
            if not clusters.shape_ids(db, cluster.id) and other.is_settled():
                kept, gone = other, cluster
            if not gone.is_settled() or gone.status == kept.status or not clusters.shape_ids(db, gone.id):
                clusters.absorb(db, kept.id, gone.id)
                db.execute("UPDATE claims SET cluster_id = ? WHERE cluster_id = ?", (kept.id, gone.id))


def _unsampled(old: _OldShape, groups: Sequence[_Regrouped]) -> Iterator[Claim]:
    """What its events may have been, besides what its samples show."""
    has_other_causes = sum(group.weight for group in groups) < old.events
    for group in groups:
        template, signals, place, _, subject = group.shape
        where = place if old.service else None  # format 1 kept one trace for each cause, wherever else it was raised
        if where is None and group.weight > len(group.samples):
            yield Claim(template, signals, None, subject)
        if has_other_causes and not old.shape.subject and claims.fits(group.shape, old.shape.template):
            yield Claim(old.shape.template, signals, where, None)
        elif (has_other_causes and not old.shape.subject) or REDACTED in template:
            yield Claim(template, signals, where, None)


def _by_service(old: _OldShape, hours: Sequence[tuple[Any, ...]]) -> dict[str, list[tuple[Any, ...]]]:
    by_service = defaultdict(list)
    for row in hours:
        by_service[old.service or service_name(row[0])].append(row)
    return by_service


def _shared(rows: Sequence[tuple[Any, ...]], weights: Sequence[int]) -> list[list[tuple[Any, ...]]]:
    """Each weight's part of rows that end in a count. What rounding keeps from one is owed to it in the next row."""
    parts: list[list[tuple[Any, ...]]] = [[] for _ in weights]
    owed = [0] * len(weights)  # in events times the sum of the weights
    for *row, events in rows:
        owed = [debt + events * weight for debt, weight in zip(owed, weights, strict=True)]
        for index, taken in enumerate(_apportioned(events, [max(debt, 0) for debt in owed])):
            owed[index] -= taken * sum(weights)
            parts[index] += [(*row, taken)] if taken else []
    return parts


def _apportioned(events: int, weights: Sequence[int]) -> list[int]:
    """By the largest remainder."""
    shares = [divmod(events * weight, sum(weights) or 1) for weight in weights]
    left = events - sum(whole for whole, _ in shares)
    rounded_up = sorted(range(len(shares)), key=lambda index: -shares[index][1])[:left]
    return [whole + (index in rounded_up) for index, (whole, _) in enumerate(shares)]


def _repo_of(incident_log: str) -> str:
    """Format 1 named problems only after incidents, and kept the path of their log."""
    path = Path(incident_log)
    return str(main_checkout(find_repo(path.parent) or path.parents[min(2, len(path.parents) - 1)]))
