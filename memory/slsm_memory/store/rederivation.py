"""Deriving the stored shapes again from their samples, after the rules of the analysis have changed.

Ids, counts and decisions carry over. A cluster whose samples now differ is divided: its commonest part keeps the id,
and the other parts share its decision. Clusters whose shapes have become the same are merged.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from slsm_memory.lookup.kinds import kind_of
from slsm_memory.repo import find_repo, main_checkout
from slsm_memory.store import clusters, counts
from slsm_memory.store.counts import HOUR
from slsm_memory.store.coverage import forget_coverage
from slsm_memory.store.database import Store, transaction
from slsm_memory.store.learner import Naming, band_of, digest_of, insert_shape, kin_of
from slsm_memory.store.retention import OVERFLOW
from slsm_reflect.diagnosis.shapes import Shape, Shaper, analysis_version
from slsm_reflect.events import Level
from slsm_reflect.limits import MAX_SAMPLES
from slsm_reflect.logs.reader import without_header
from slsm_reflect.redaction import redact
from slsm_reflect.rules import Rules
from slsm_reflect.words import service_name

Progress = Callable[[int, int], None]  # done, and of how many

_CLOCK_SLACK_SECONDS = 60
_TEXTS = {
    "clusters": ("template", "title"),
    "decisions": ("title", "reason"),
    "drafts": ("text", "command"),
    "offers": ("text", "command"),
}


class _OldShape(NamedTuple):
    id: int
    template: str
    level: int
    ends_program: bool
    service: str  # empty in format 1, which kept only the source
    repo: str | None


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


def is_derived_by(db: Store, rules: Rules) -> bool:
    return db.setting("analysis") == analysis_version(rules)


def rederive(db: Store, rules: Rules, now: float, progress: Progress) -> list[int]:
    """Does nothing while the rules are those of the stored shapes. Returns the shapes that it derived."""
    if is_derived_by(db, rules):
        return []
    with transaction(db):
        if is_derived_by(db, rules):  # another process has just done it
            return []
        rederivation = _Rederivation(db, rules, now)
        derived = rederivation.run(progress)
        db.set("analysis", analysis_version(rules))
    if rederivation.found_secrets:  # their bytes are still in free pages and in the log of writes
        db.execute("DROP VIEW seen")
        db.executescript("VACUUM; PRAGMA wal_checkpoint(TRUNCATE)")
        db.look_from()
    return derived


class _Rederivation:
    def __init__(self, db: Store, rules: Rules, now: float) -> None:
        self.found_secrets = False
        self._db, self._rules, self._now, self._shaper = db, rules, now, Shaper(rules, kind_of)
        self._spans: dict[int, list[tuple[float, float, int]]] = defaultdict(list)
        self._derived: list[int] = []

    def run(self, progress: Progress) -> list[int]:
        db = self._db
        self._redact_the_rest()
        old: dict[int, list[_OldShape]] = defaultdict(list)
        for cluster_id, *row in db.execute(
            f"""SELECT cluster_id, {", ".join(_OldShape._fields)} FROM shapes
                ORDER BY cluster_id, (SELECT sum(events) FROM counts WHERE shape_id = id) DESC, id"""
        ):
            old[cluster_id].append(_OldShape(*row))
        for shape_id, *span in db.execute("SELECT shape_id, first, last, events FROM spans"):
            self._spans[shape_id].append(tuple(span))
        for statement in ("DELETE FROM spans", "DELETE FROM cluster_keys", "UPDATE shapes SET digest = id"):
            db.execute(statement)
        for done, (cluster_id, shapes) in enumerate(old.items()):
            self._rebuild(cluster_id, shapes)
            progress(done + 1, len(old))
        forget_coverage(db)
        return self._derived

    def _rebuild(self, cluster_id: int, old_shapes: Sequence[_OldShape]) -> None:
        db, cluster = self._db, clusters.get(self._db, cluster_id)
        (title,) = db.execute("SELECT title FROM clusters WHERE id = ?", (cluster_id,)).fetchone()
        family: set[int] = set()
        twins: set[int] = set()  # other clusters that now have one of its shapes
        for old in old_shapes:
            drafts = db.execute("SELECT * FROM drafts WHERE shape_id = ?", (old.id,)).fetchall()
            db.execute("DELETE FROM drafts WHERE shape_id = ?", (old.id,))
            db.execute("DELETE FROM shapes WHERE id = ?", (old.id,))
            for number, part in enumerate(self._parts(old)):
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
                self._fill(shape_id, part, drafts)
        self._settle(cluster, family, twins)

    def _parts(self, old: _OldShape) -> Iterator[_Part]:
        """Its events are shared out as its samples are, since only those show what they were."""
        all_hours, spans = self._hours(old), self._spans.pop(old.id, [])
        groups = self._groups(old, sum(row[-1] for row in all_hours))
        weights = [group.weight for group in groups]
        for service, hours in _by_service(old, all_hours).items():
            if not old.service:  # format 1 kept nothing finer
                spans = [(first, last, events) for _, _, first, last, events in hours if last - first < HOUR]
            shares = zip(groups, _shared(hours, weights), _shared(spans, weights), strict=True)
            yield from (_Part(service, *share) for share in shares if share[1])

    def _groups(self, old: _OldShape, counted: int) -> list[_Regrouped]:
        """Takes the samples out of the store. The commonest group comes first."""
        shaped: list[tuple[Shape, tuple[Any, ...]]] = []
        query = "SELECT cause, text, source, line, time, events FROM samples WHERE shape_id = ? ORDER BY id"
        for cause, text, source, line, time, events in self._db.execute(query, (old.id,)).fetchall():
            self._redacted(cause)
            message = self._redacted(without_header(text, self._rules))
            cause, shape = self._shaper.analysed(message)
            shape = Shape(OVERFLOW, "") if old.template == OVERFLOW else shape
            sample = (self._redacted(cause), message, source, line, min(max(time, 0), self._now), events)
            shaped.append((shape, sample))
        # A few samples of many events do not show how often each subject came.
        is_whole = sum(sample[-1] for _, sample in shaped) >= counted or len({each.subject for each, _ in shaped}) < 2
        groups: dict[Shape, _Regrouped] = {}
        for shape, sample in shaped:
            shape = shape if is_whole and band_of(old.level) is Level.ERROR else shape.with_any_subject()
            groups.setdefault(shape, _Regrouped(shape, [])).samples.append(sample)
        self._db.execute("DELETE FROM samples WHERE shape_id = ?", (old.id,))
        return sorted(groups.values(), key=lambda group: -group.weight) or [
            _Regrouped(self._shaper.shape_of(old.template), [])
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
            db.executemany(
                """UPDATE clusters SET (status, resolved_at, parent) =
                   (SELECT status, resolved_at, coalesce(parent, id) FROM clusters WHERE id = ?)
                   WHERE id = ? AND status != 'merged'""",
                [(cluster.id, heir) for heir in family - {cluster.id}],
            )
        for twin in sorted(twins - family)[:1]:  # a decision outlives an open proposal, and else the older id does
            other = clusters.get(db, clusters.survivor(db, twin) or twin)
            kept, gone = (cluster, other) if cluster.is_settled() and not other.is_settled() else (other, cluster)
            if not gone.is_settled() or gone.status == kept.status or not clusters.shape_ids(db, gone.id):
                clusters.absorb(db, kept.id, gone.id)

    def _redact_the_rest(self) -> None:
        for table, columns in _TEXTS.items():
            for column in columns:
                texts = self._db.execute(f"SELECT DISTINCT {column} FROM {table} WHERE {column} NOT NULL").fetchall()
                changed = [(safe, text) for (text,) in texts if (safe := self._redacted(text)) != text]
                self._db.executemany(f"UPDATE OR REPLACE {table} SET {column} = ? WHERE {column} = ?", changed)

    def _redacted(self, text: str) -> str:
        safe = redact(text, self._rules)
        self.found_secrets |= safe != text
        return safe


def _by_service(old: _OldShape, hours: Sequence[tuple[Any, ...]]) -> dict[str, list[tuple[Any, ...]]]:
    by_service = defaultdict(list)
    for row in hours:
        by_service[old.service or service_name(row[0])].append(row)
    return by_service


def _shared(rows: Sequence[tuple[Any, ...]], weights: Sequence[int]) -> Iterator[list[tuple[Any, ...]]]:
    """Each weight's part of rows that end in a count. No event is lost in the rounding."""
    given: Counter[int] = Counter()
    parts: list[list[tuple[Any, ...]]] = [[] for _ in weights]
    for *row, events in rows:
        left, due = events, (given.total() + events) / sum(weights)
        for index in reversed(range(len(weights))):
            taken = min(max(round(due * weights[index]) - given[index], 0), left) if index else left
            given[index], left = given[index] + taken, left - taken
            parts[index] += [(*row, taken)] if taken else []
    yield from parts


def _repo_of(incident_log: str) -> str:
    """Format 1 named problems only after incidents, and kept the path of their log."""
    path = Path(incident_log)
    return str(main_checkout(find_repo(path.parent) or path.parents[min(2, len(path.parents) - 1)]))
