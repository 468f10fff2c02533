"""Choosing the clusters that a new shape is one problem with."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from slsm_reflect.diagnosis.cause import ONLY_TIMED_OUT
from slsm_reflect.diagnosis.routes import is_route, join_routes
from slsm_reflect.diagnosis.shapes import Shape
from slsm_reflect.diagnosis.templates import GAP, WILDCARD
from slsm_reflect.identity.differences import Comparison, Tie, compare, tie_between
from slsm_reflect.identity.relations import POLICY, Use
from slsm_reflect.identity.tokens import index_keys, key_of, tokens_of
from slsm_reflect.tuples import NamedTuple
from slsm_reflect.words import is_common

_MIN_VALUES = 3  # two wordings are as likely to be two problems
_MIN_SUBJECTS = 5  # in "x is down", the first word more often names a part of the system than a value
_SHORT_WORDS = 4


class Neighbour(NamedTuple):
    """A cluster that may be the same problem as a new shape."""

    id: int
    shape: Shape
    shares_site: bool = False  # one of its shapes was raised just where the new one was
    is_at_once: bool = False  # one of its shapes first appeared when the new one did


class Placement(NamedTuple):
    template: str
    cluster_ids: list[int]  # all that are one problem with the shape, the closest first; none if it is a new problem


def keys_of(shape: Shape) -> set[int]:
    """Clusters that may be one problem share at least one of these."""
    if is_route(shape.template):
        return {key_of(shape.template), key_of(shape.signals)}
    return index_keys(shape.template, shape.place) | ({key_of(shape.signals)} if shape.is_death else set())


def placement_of(shape: Shape, neighbours: Sequence[Neighbour]) -> Placement:
    near = {each.id: each for each in sorted(neighbours) if _may_be_one(shape, each.shape)}
    templates = {cluster_id: each.shape.template for cluster_id, each in near.items()}
    if is_route(shape.template):
        return Placement(
            *join_routes(shape.template, templates, [each.id for each in near.values() if each.is_at_once])
        )
    if shape.is_death and (deaths := [cluster_id for cluster_id, each in near.items() if each.shape.is_death]):
        return Placement(common_template([near[deaths[0]].shape, shape]), deaths)
    tie = Tie.CALL if shape.is_in_library else Tie.SITE
    comparisons = {
        cluster_id: comparison
        for cluster_id, each in near.items()
        if (comparison := compare(each.shape.template, shape.template, tie if each.shares_site else Tie.NONE)).template
    }
    # With a site to go by, names that differ between callers are no evidence: each caller asks for its own.
    found = _closest(comparisons) or ([] if shape.site else _by_evidence(comparisons))
    return _with_those_it_now_fits(comparisons[found[0]].template, found, templates) if found else Placement("", [])


def common_template(shapes: Sequence[Shape]) -> str:
    """For shapes that are known to be one problem. Those unlike the first have no part in it."""
    widened = shapes[0].template
    for shape in shapes[1:]:
        tie = Tie.CALL if tie_between(shapes[0], shape) is Tie.CALL else Tie.SITE
        widened = compare(widened, shape.template, tie).template or widened
    return widened


def _may_be_one(ours: Shape, theirs: Shape) -> bool:
    """Stricter than `signals.conflict`: a cluster with no signal would otherwise join two that conflict."""
    short, long = sorted((ours.template, theirs.template), key=len)
    is_bare = long.endswith(GAP + short) and ONLY_TIMED_OUT.fullmatch(short)  # it would join those of all messages
    is_alike = is_route(ours.template) == is_route(theirs.template) and not is_bare
    return is_alike and (ours.signals, ours.place) == (theirs.signals, theirs.place)


def _closest(comparisons: Mapping[int, Comparison]) -> list[int]:
    certain = [cluster_id for cluster_id, each in comparisons.items() if POLICY[each.relation] & Use.GROUP]
    return sorted(certain, key=lambda cluster_id: -comparisons[cluster_id].shared)[:1]


def _by_evidence(comparisons: Mapping[int, Comparison]) -> list[int]:
    """Clusters that differ from the shape in the same places, with enough names there between them."""
    alike: dict[tuple[str, ...], list[int]] = defaultdict(list)
    for cluster_id, comparison in comparisons.items():
        outline = (token.key for token in tokens_of(comparison.template))
        alike[(*outline, *(theirs for _, theirs in comparison.doubts))].append(cluster_id)
    for cluster_ids in sorted(alike.values(), key=lambda ids: -comparisons[ids[0]].shared):
        places = zip(*(comparisons[cluster_id].doubts for cluster_id in cluster_ids), strict=False)
        template, shared = comparisons[cluster_ids[0]].template, comparisons[cluster_ids[0]].shared
        needed = _MIN_SUBJECTS if template.startswith(WILDCARD) and shared < _SHORT_WORDS else _MIN_VALUES
        if all(_count_names(value for doubt in doubts for value in doubt) >= needed for doubts in places):
            return cluster_ids
    return []


def _count_names(values: Iterable[str]) -> int:
    """Everyday words are no names, and values that differ only in those count once."""
    return len({tuple(word for word in value.lower().split() if not is_common(word)) for value in values} - {()})


def _with_those_it_now_fits(widened: str, found: list[int], templates: Mapping[int, str]) -> Placement:
    """A wider template may fit clusters that were apart until now."""
    if widened != templates[found[0]]:
        for cluster_id in sorted(templates.keys() - {found[0]}):
            comparison = compare(widened, templates[cluster_id])
            if comparison.template and (cluster_id in found or POLICY[comparison.relation] & Use.GROUP):
                widened = comparison.template
                found += [] if cluster_id in found else [cluster_id]
    return Placement(widened, found)
