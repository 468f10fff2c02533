"""A cluster as a proposal. It is worked out afresh from the stored shapes, so it can never be out of date."""

import re
import sqlite3
from hashlib import blake2b
from itertools import chain, zip_longest
from typing import NamedTuple

from slsm_memory.errors import SlsmError
from slsm_memory.playbook.patterns import SEVERITIES, Fix, Severity
from slsm_memory.playbook.regexes import compile_pattern
from slsm_memory.store.clusters import neighbours, survivor
from slsm_reflect.events import Level
from slsm_reflect.propose.ratings import category_of, severity_of
from slsm_reflect.propose.regexes import regex_for
from slsm_reflect.propose.titles import title_of
from slsm_reflect.propose.values import values_in, with_constants

_SHAPES_SAMPLED = 40  # the commonest
_SAMPLES_SHOWN = 5
_VALUES_SHOWN = 5
_DRAFTS_SHOWN = 5
_RIVAL_SAMPLES = 3  # of each neighbouring cluster


class Sample(NamedTuple):
    cause: str
    text: str
    source: str
    line: int
    time: float
    events: int
    shape_id: int


class Shape(NamedTuple):
    id: int
    template: str
    events: int


class Proposal(NamedTuple):
    """Where a pattern covers some of a cluster's shapes, this is about the rest."""

    id: str
    cluster_id: int
    status: str
    title: str
    template: str
    pattern: str
    category: str
    severity: Severity
    occurrences: int
    first_seen: float
    last_seen: float
    sources: dict[str, int]
    samples: list[Sample]
    shapes: list[Shape]
    values: list[list[tuple[str, int]]]  # the commonest for each placeholder, among the samples
    root_causes: list[str]
    fixes: list[Fix]

    @property
    def revision(self) -> str:
        """Changes with what the proposal says, but not with its counts."""
        said = (self.title, self.template, self.pattern, self.root_causes, self.fixes)
        return blake2b(ascii(said).encode(), digest_size=4).hexdigest()


def resolve_id(db: sqlite3.Connection, proposal_id: str) -> int:
    """The cluster that an id such as "p-7" means now."""
    number = re.fullmatch(r"(?:p-?)?([0-9]{1,15})", proposal_id.strip().lower())
    if not (cluster_id := number and survivor(db, int(number[1]))):
        raise SlsmError(f"there is no proposal {proposal_id}. `slsm review list` shows the queue.")
    return cluster_id


def pending_ids(db: sqlite3.Connection) -> list[int]:
    """The most severe first, and among those the most frequent."""
    rows = db.execute(
        """SELECT clusters.id, max(level), sum(events) FROM clusters
           JOIN shapes ON cluster_id = clusters.id JOIN counts ON shape_id = shapes.id
           WHERE status != 'quiet' AND status = 'pending'  -- the first test picks the index
             AND pattern_id IS NULL GROUP BY clusters.id"""
    )
    ranks = {id_: (-SEVERITIES.index(severity_of(level, events)), -events, id_) for id_, level, events in rows}
    return sorted(ranks, key=ranks.__getitem__)


def load_proposal(db: sqlite3.Connection, cluster_id: int) -> Proposal:
    [(template, signals, status, name)] = db.execute(
        "SELECT template, signals, status, title FROM clusters WHERE id = ?", (cluster_id,)
    )
    is_open = db.execute("SELECT 1 FROM shapes WHERE cluster_id = ? AND pattern_id IS NULL", (cluster_id,)).fetchone()
    own = f"shapes.id = shape_id AND cluster_id = {cluster_id:d}{' AND pattern_id IS NULL' if is_open else ''}"
    counted = f"FROM shapes JOIN counts ON {own}"
    [(level, events, first, last)] = db.execute(
        f"SELECT max(level), sum(events), min(first_seen), max(last_seen) {counted}"
    )
    shapes = [
        Shape(*row) for row in db.execute(f"SELECT id, template, sum(events) {counted} GROUP BY id ORDER BY 3 DESC, 1")
    ]
    samples = _samples(db, shapes[:_SHAPES_SAMPLED])
    template, values = with_constants(template, values_in(template, {each.cause: each.events for each in samples}))
    drafts = db.execute(
        f"SELECT kind, text, command FROM shapes JOIN drafts ON {own} GROUP BY 1, 2, 3 ORDER BY sum(times) DESC, 2, 3"
    ).fetchall()
    return Proposal(
        id=f"p-{cluster_id}",
        cluster_id=cluster_id,
        status=status,
        title=name or title_of(template),
        template=template,
        pattern=_regex(db, cluster_id, template, shapes, samples),
        category=category_of(template, signals),
        severity=severity_of(Level(level), events),
        occurrences=events,
        first_seen=first,
        last_seen=last,
        sources=dict(db.execute(f"SELECT source, sum(events) {counted} GROUP BY source ORDER BY 2 DESC, 1")),
        samples=samples[:_SAMPLES_SHOWN],
        shapes=shapes,
        values=[seen.most_common(_VALUES_SHOWN) for seen in values],
        root_causes=[text for kind, text, _ in drafts if kind == "cause"][:_DRAFTS_SHOWN],
        fixes=[Fix(text, command or None) for kind, text, command in drafts if kind == "fix"][:_DRAFTS_SHOWN],
    )


def _samples(db: sqlite3.Connection, shapes: list[Shape]) -> list[Sample]:
    """One of each shape before a second of any, so that the first few are varied."""
    query = f"SELECT {', '.join(Sample._fields)} FROM samples WHERE shape_id = ? ORDER BY id"
    by_shape = [db.execute(query, (shape.id,)).fetchall() for shape in shapes]
    return [Sample(*row) for row in chain(*zip_longest(*by_shape)) if row]


def _regex(db: sqlite3.Connection, cluster_id: int, template: str, shapes: list[Shape], samples: list[Sample]) -> str:
    templates = {shape.id: shape.template for shape in shapes[:_SHAPES_SAMPLED]}
    rivals = [
        cause
        for rival in sorted(neighbours(db, shapes[0].template))
        if rival.id != cluster_id
        for (cause,) in db.execute(
            "SELECT cause FROM shapes JOIN samples ON shape_id = shapes.id WHERE cluster_id = ? LIMIT ?",
            (rival.id, _RIVAL_SAMPLES),
        )
    ]
    causes = {sample.cause: templates[sample.shape_id] for sample in samples}
    return regex_for(template, causes, rivals, lambda regex, text: compile_pattern(regex).search(text))
