"""Choosing the clusters that a new shape belongs with."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from slsm_reflect.problems.comparing import Comparison, compare
from slsm_reflect.problems.templates import WILDCARD
from slsm_reflect.problems.tokens import tokens_of
from slsm_reflect.words import is_common

_MIN_VALUES = 3  # two wordings are as likely to be two problems
_MIN_SUBJECTS = 5  # the first word of a short message more often names a part of the program
_SHORT_WORDS = 4


class Placement(NamedTuple):
    template: str
    cluster_ids: list[int]  # all that are one problem with the shape, the closest first; none if it is a new problem


def place(template: str, candidates: Mapping[int, str]) -> Placement:
    """`candidates` holds the templates of clusters that have the shape's signals."""
    comparisons = {
        cluster_id: comparison
        for cluster_id in sorted(candidates)
        if (comparison := compare(candidates[cluster_id], template))
    }
    found = _closest(comparisons) or _by_evidence(comparisons)
    if not found:
        return Placement(template, [])
    widened = comparisons[found[0]].template
    if widened != candidates[found[0]]:  # a wider template may fit clusters that were apart until now
        for cluster_id in sorted(candidates.keys() - {found[0]}):
            comparison = compare(widened, candidates[cluster_id])
            if comparison and (cluster_id in found or not comparison.doubts):
                widened = comparison.template
                found += [] if cluster_id in found else [cluster_id]
    return Placement(widened, found)


def common_template(templates: Iterable[str]) -> str:
    """For shapes that a person put together. Those unlike the first have no part in it."""
    widened, *others = templates
    for template in others:
        if comparison := compare(widened, template):
            widened = comparison.template
    return widened


def _closest(comparisons: Mapping[int, Comparison]) -> list[int]:
    certain = [cluster_id for cluster_id, comparison in comparisons.items() if not comparison.doubts]
    return sorted(certain, key=lambda cluster_id: -comparisons[cluster_id].shared)[:1]


def _by_evidence(comparisons: Mapping[int, Comparison]) -> list[int]:
    """Clusters that differ from the shape in the same places, with enough names there between them."""
    alike: dict[tuple[str, ...], list[int]] = defaultdict(list)
    for cluster_id, comparison in comparisons.items():
        outline = (token.key for token in tokens_of(comparison.template))
        alike[(*outline, *(theirs for _, theirs in comparison.doubts))].append(cluster_id)
    for cluster_ids in sorted(alike.values(), key=lambda ids: -comparisons[ids[0]].shared):
        places = zip(*(comparisons[cluster_id].doubts for cluster_id in cluster_ids), strict=False)
        template, shared, _ = comparisons[cluster_ids[0]]
        needed = _MIN_SUBJECTS if template.startswith(WILDCARD) and shared < _SHORT_WORDS else _MIN_VALUES
        if all(_count_names(value for doubt in doubts for value in doubt) >= needed for doubts in places):
            return cluster_ids
    return []


def _count_names(values: Iterable[str]) -> int:
    """Everyday words are no names, and values that differ only in those count once."""
    return len({tuple(word for word in value.split() if not is_common(word)) for value in values} - {()})
