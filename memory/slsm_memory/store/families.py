"""Dividing and joining undecided problems as their counts show their subjects to be names or data.

It depends on the counts alone, so a log gives the same problems whether it is read in one go or as it grows.
"""

import json
from collections.abc import Iterable

from slsm_memory.store import clusters
from slsm_memory.store.database import IN_LIST, Store
from slsm_reflect.diagnosis.shapes import Shape
from slsm_reflect.identity.clusters import common_template, keys_of
from slsm_reflect.identity.evidence import may_have_names, problems_among

_UNDECIDED = "status IN ('quiet', 'pending') AND NOT pinned"


def settle(db: Store, counted: Iterable[int]) -> list[int]:
    """Look at the families of these shapes, inside the caller's transaction. Returns the shapes that it moved."""
    families = db.execute(
        f"""SELECT DISTINCT coalesce(family, id) FROM clusters
            WHERE id IN (SELECT cluster_id FROM shapes WHERE id {IN_LIST}) AND {_UNDECIDED}
              AND (family NOT NULL OR (SELECT 1 FROM shapes WHERE cluster_id = clusters.id LIMIT 1 OFFSET 1))""",
        (json.dumps(list(counted)),),
    )
    return [shape_id for (family,) in families.fetchall() for shape_id in _settle(db, family)]


def _settle(db: Store, family: int) -> list[int]:
    query = f"SELECT id FROM clusters WHERE (id = :family OR family = :family) AND {_UNDECIDED} ORDER BY id"
    members = [cluster_id for (cluster_id,) in db.execute(query, {"family": family})]
    shapes, events = clusters.shapes_in(db, members)
    if not shapes or not may_have_names(shapes[0][2]):
        return []
    groups = problems_among(events)
    if len(groups) == 1:
        for other in members[1:]:
            clusters.absorb(db, members[0], other)
        if members[1:]:
            _retemplate(db, members[0], groups[0])
        return [shape_id for shape_id, cluster_id, _ in shapes if cluster_id != members[0]]
    homes: dict[int, int] = {}  # by the id of a shape
    for group in groups:
        own = [(shape_id, cluster_id) for shape_id, cluster_id, shape in shapes if shape in group]
        free = (cluster_id for _, cluster_id in own if cluster_id not in homes.values())
        home = next(free, None) or clusters.create(db, group[0], keys_of(group[0]))
        homes |= {shape_id: home for shape_id, _ in own}
        _retemplate(db, home, group)
    moved = [shape_id for shape_id, cluster_id, _ in shapes if homes[shape_id] != cluster_id]
    if moved:
        _move(
            db, family, {shape_id: homes[shape_id] for shape_id in moved}, {each[1]: homes[each[0]] for each in shapes}
        )
    return [shape_id for shape_id, *_ in shapes] if moved else []


def _move(db: Store, family: int, homes: dict[int, int], heirs: dict[int, int]) -> None:
    """`heirs` gives, for each cluster, one that has some of its shapes now."""
    db.executemany("UPDATE shapes SET cluster_id = ? WHERE id = ?", [(home, each) for each, home in homes.items()])
    everyone = json.dumps([*heirs, *homes.values()])
    db.execute(f"UPDATE clusters SET family = ? WHERE id {IN_LIST}", (family, everyone))
    for cluster_id, heir in heirs.items():
        if not clusters.shape_ids(db, cluster_id):
            clusters.absorb(db, heir, cluster_id)
    db.execute(f"UPDATE clusters SET status = 'quiet' WHERE id {IN_LIST} AND status = 'pending'", (everyone,))


def _retemplate(db: Store, cluster_id: int, shapes: list[Shape]) -> None:
    template = common_template(shapes)
    if template != clusters.get(db, cluster_id).template:
        clusters.reshape(db, cluster_id, shapes[0]._replace(template=template))
