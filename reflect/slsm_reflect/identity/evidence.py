"""Whether the values that stood in one spot of a message are names or data.

A few values that each recur are names, and keep problems apart. Many that do not are data. This rests on counts alone,
so it holds in any language.
"""

from collections.abc import Collection, Mapping

from slsm_reflect.diagnosis.routes import is_route
from slsm_reflect.diagnosis.shapes import ANY_SUBJECT, Shape
from slsm_reflect.identity.differences import Tie, compare, tie_between
from slsm_reflect.identity.relations import POLICY, Use

MAX_NAMES = 32  # more values than this are data, however they recur

_MIN_VALUES = 3  # two wordings are as likely to be two problems
_RECURRING = 3


def are_data(events: Collection[int], *, at_one_place: bool = False) -> bool:
    """`events` says how many had each value."""
    return len(events) >= _MIN_VALUES and not are_names(events, at_one_place=at_one_place)


def are_names(events: Collection[int], *, at_one_place: bool = False) -> bool:
    """One function is handed data far more often than names, so there it takes more to show them."""
    recurring = sum(count for count in events if count >= _RECURRING)
    return len(events) <= MAX_NAMES and recurring > sum(events) * (0.9 if at_one_place else 0.5)


def may_have_names(shape: Shape) -> bool:
    """Routes and the deaths of units have rules of their own."""
    return not (is_route(shape.template) or shape.is_death)


def takes(events: Mapping[Shape, int], shape: Shape) -> bool:
    """Whether a decision on these shapes holds for a new one: it has one of their names, or those are data."""
    if _are_many(events) or any(_has_name_of(each, shape, is_generous=bool(shape.place)) for each in events):
        return True
    return len(_by_name(events)) >= _MIN_VALUES


def problems_among(events: Mapping[Shape, int]) -> list[list[Shape]]:
    """Shapes that are alike but for their subjects, in the groups that one fix each cures. Their order is kept."""
    if _are_many(events):
        return [list(events)]
    by_name = _by_name(events)
    counts, is_placed = _counts(by_name, events), _is_placed(events)
    if are_names(counts, at_one_place=is_placed):
        return by_name
    return [list(events)] if are_data(counts, at_one_place=is_placed) else _by_name(events, is_generous=True)


def _by_name(shapes: Collection[Shape], *, is_generous: bool = False) -> list[list[Shape]]:
    groups: list[list[Shape]] = []
    for shape in shapes:
        if group := next((group for group in groups if _has_name_of(group[0], shape, is_generous)), None):
            group.append(shape)
        else:
            groups.append([shape])
    return groups


def _has_name_of(one: Shape, other: Shape, is_generous: bool) -> bool:
    if not is_generous and one.subject and other.subject and one.subject != other.subject:
        return False
    tie = tie_between(one, other) if is_generous else Tie.NONE
    return one.template == other.template or bool(
        POLICY[compare(one.template, other.template, tie).relation] & Use.GROUP
    )


def _counts(groups: list[list[Shape]], events: Mapping[Shape, int]) -> list[int]:
    return [sum(map(events.__getitem__, group)) for group in groups]


def _are_many(shapes: Collection[Shape]) -> bool:
    return len(shapes) > 2 * MAX_NAMES or any(shape.subject == ANY_SUBJECT for shape in shapes)


def _is_placed(shapes: Collection[Shape]) -> bool:
    return all(shape.place for shape in shapes)
