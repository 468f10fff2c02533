"""Hiding the errors that an `ignore` rule matches, and bringing them back when it is taken out.

They are counted like any others, but in one cluster for each rule, which no repository sees.
"""

import zlib
from collections import defaultdict
from collections.abc import Sequence
from itertools import groupby

from slsm_memory.store import clusters, families, shapes
from slsm_memory.store.clusters import IGNORED, IS_IGNORED
from slsm_memory.store.database import Store
from slsm_memory.store.learner import Learner, Naming, band_of, digest_of, kin_of
from slsm_reflect.compiling import first_match
from slsm_reflect.diagnosis.shapes import Shape
from slsm_reflect.events import Event, Level
from slsm_reflect.tuples import NamedTuple

MAX_HIDDEN, MAX_HIDDEN_BY_RULE = 50_000, 10_000  # shapes


class _Stored(NamedTuple):
    id: int
    cluster_id: int
    hidden_from: int | None
    repo: str | None
    service: str
    level: int
    digest: bytes


def set_aside(
    db: Store, learner: Learner, rules: tuple[str, ...], origin: str, events: Sequence[Event]
) -> Sequence[Event]:
    """Count those that a rule matches out of sight, inside the caller's transaction, and return the others."""
    db.execute("UPDATE meta SET value = 'mixed' WHERE key = 'ignore' AND value != ?", (_version(rules),))
    if not rules:
        return events
    by_rule, rule_for = defaultdict(list), first_match(rules)
    for event in events:
        by_rule[rule_for(event.message)].append(event)
    others = by_rule.pop(None, [])
    held = dict(db.execute(f"SELECT repo, count(*) FROM shapes WHERE {IS_IGNORED} GROUP BY 1")) if by_rule else {}
    for rule, hidden in by_rule.items():
        naming = _naming(str(rule))
        if held.get(naming.repo, 0) < MAX_HIDDEN_BY_RULE and sum(held.values()) < MAX_HIDDEN:
            learner.learn(origin, hidden, naming)
    return others


def is_hidden_by(db: Store, rules: Sequence[str]) -> bool:
    return (db.setting("ignore") or "[]") == _version(rules)


def follow(db: Store, rules: tuple[str, ...]) -> list[int]:
    """Hide the undecided shapes that the rules match in every sample, and free those that none hides any more.

    Call it in a transaction. Returns the shapes whose problems have gained events.
    """
    standing, joined, left, freed = {_naming(rule).repo for rule in rules}, dict[int, int](), set(), []
    for stored, shape, rule in _judged(db, rules):
        if stored.repo not in standing and (stored.repo or rule):
            left.add(stored.cluster_id)
            shape_id = _move(db, stored, shape, _naming(rule) if rule else None)
            joined |= {} if shape_id == stored.id else {stored.id: shape_id}
            freed += [] if rule else [shape_id]
    shapes.join(db, joined)
    for cluster_id in left:
        if not clusters.shape_ids(db, cluster_id):
            clusters.vacate(db, cluster_id)
    db.execute("DELETE FROM meta WHERE key GLOB 'coverage*' AND ?", (bool(freed),))
    db.set("ignore", _version(rules))
    return freed + families.settle(db, freed)


def _judged(db: Store, rules: tuple[str, ...]) -> list[tuple[_Stored, Shape, str | None]]:
    """The hidden and the undecided shapes, each with a rule that matches it, if all its samples have one."""
    columns = ", ".join(f"shapes.{name}" for name in (*_Stored._fields, *Shape._fields))
    rows = db.execute(
        f"""SELECT text, {columns} FROM shapes JOIN samples ON shapes.id = shape_id
            JOIN clusters ON clusters.id = cluster_id
            WHERE {IS_IGNORED} OR (status IN ('quiet', 'pending') AND repo IS NULL) ORDER BY shapes.id"""
    )
    judged, rule_for, size = [], first_match(rules), len(_Stored._fields)
    for row, samples in groupby(rows, lambda row: row[1:]):
        matching = [rule_for(text) for text, *_ in samples]
        judged.append((_Stored(*row[:size]), Shape(*row[size:]), matching[0] if all(matching) else None))
    return judged


def _move(db: Store, stored: _Stored, shape: Shape, naming: Naming | None) -> int:
    """Under a rule, or else into sight. Returns the shape that is to have its events: itself, or its like there."""
    digest = digest_of(shape, band_of(stored.level), naming)
    kin = kin_of(db, digest).get(shape.subject, {})
    if stored.service in kin:
        return kin[stored.service].id
    former = stored.hidden_from if stored.repo else stored.cluster_id
    if naming:
        home = clusters.named(db, *naming, shape)
    elif former and (home := clusters.survivor(db, former) or 0):
        if not clusters.shape_ids(db, home):
            clusters.reshape(db, home, shape)
    elif kin:
        home = min(kin.values()).cluster_id
    else:
        home = clusters.cluster_for(db, shape, None, is_covered=False, by_subject=stored.level >= Level.ERROR)
    db.execute(
        "UPDATE shapes SET digest = ?, cluster_id = ?, repo = ?, hidden_from = ? WHERE id = ?",
        (digest + stored.digest[len(digest) :], home, naming and naming.repo, naming and former, stored.id),
    )
    return stored.id


def _naming(rule: str) -> Naming:
    name = f"{IGNORED}{zlib.crc32(rule.encode()):08x}"
    return Naming(name, name)


def _version(rules: Sequence[str]) -> str:
    return ascii(sorted(zlib.crc32(rule.encode()) for rule in rules))
