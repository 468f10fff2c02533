"""Whether the values that stood in one spot of a message are names or data.

A few values that each recur are names, and keep problems apart. Many that do not are data. This rests on counts alone,
so it holds in any language.
"""

from collections.abc import Collection, Mapping

from slsm_reflect.compiling import lazy
from slsm_reflect.diagnosis.routes import is_route
from slsm_reflect.diagnosis.shapes import ANY_SUBJECT, Shape
from slsm_reflect.identity.differences import Tie, compare, tie_between
from slsm_reflect.identity.relations import POLICY, Relation, Use
from slsm_reflect.identity.tokens import tokens_of
from slsm_reflect.tuples import NamedTuple

MAX_SUBJECTS = 32  # of one shape; any more are counted together

_MIN_VALUES = 3  # two wordings are as likely to be two problems
_RECURRING = 3
_FEW, _FEW_IDENTIFIERS = 12, 6
_IDENTIFIER = lazy(r"""(?: (?<!\w)["'`‘“„] | [«「]\ ? ) ([\w.$-]++|<id>) (?: ["'`’”“](?!\w) | \ ?[»」] )""")
_SHARE_OF_NAMES, _SHARE_WHERE_DATA_IS_USUAL = 0.6, 0.85  # of the events, that repeated values must have


class Seen(NamedTuple):
    """What stood in one spot."""

    events: Collection[int]  # how many had each value
    nameless: int = 0  # how many had a number, an id or nothing there
    is_usually_data: bool = False  # as is what one function is handed, and the text that was refused

    @property
    def are_names(self) -> bool:
        recurring = sum(count >= _RECURRING for count in self.events)
        repeated = sum(count for count in self.events if count >= (_RECURRING if self.is_usually_data else 2))
        share = _SHARE_WHERE_DATA_IS_USUAL if self.is_usually_data else _SHARE_OF_NAMES
        return self.is_usually_data < recurring <= _FEW and repeated > share * (sum(self.events) + self.nameless)

    @property
    def are_data(self) -> bool:
        return len(self.events) + bool(self.nameless) >= _MIN_VALUES and not self.are_names


def may_have_names(shape: Shape) -> bool:
    """Routes and the deaths of units have rules of their own."""
    return not (is_route(shape.template) or shape.is_death)


def takes(events: Mapping[Shape, int], shape: Shape) -> bool:
    """Whether a decision on these shapes holds for a new one: it has one of their names, or they have had several."""
    is_generous = bool(shape.place) or shape.has_input
    if _are_many(events) or any(_has_name_of(each, shape, is_generous) for each in events):
        return True
    return len(_by_name(events)) >= _MIN_VALUES


def problems_among(events: Mapping[Shape, int]) -> list[list[Shape]]:
    """Shapes that are alike but for their subjects, in the groups that one fix each cures. Their order is kept."""
    if _are_many(events):
        return [list(events)]
    by_name = _by_name(events)
    counts = {group[0]: sum(map(events.__getitem__, group)) for group in by_name}
    bare = [shape for shape in counts if any(_lacks_name_of(other, shape) for other in counts)]
    seen = Seen(
        [count for shape, count in counts.items() if shape not in bare],
        sum(counts[shape] for shape in bare),
        all(shape.place for shape in events) or any(shape.has_input for shape in events),
    )
    if seen.are_names or _are_few_identifiers(counts):
        return by_name
    return [list(events)] if seen.are_data else _by_name(events, is_generous=True)


def _are_few_identifiers(shapes: Collection[Shape]) -> bool:
    """A program quotes the name of a table or a setting as one word. The input that it refuses comes in all forms."""
    if len(shapes) > _FEW_IDENTIFIERS or any(shape.place or shape.has_input for shape in shapes):
        return False
    quoted = [(tuple(_IDENTIFIER.findall(shape.template)), shape.subject) for shape in shapes]
    words = {each for each, _ in quoted}
    return len({*quoted}) == len(quoted) and len(words) > 1 and len({*map(len, words)}) == 1


def _by_name(shapes: Collection[Shape], *, is_generous: bool = False) -> list[list[Shape]]:
    groups: list[list[Shape]] = []
    for shape in shapes:
        if group := next((group for group in groups if _has_name_of(group[0], shape, is_generous)), None):
            group.append(shape)
        else:
            groups.append([shape])
    return groups


def _has_name_of(one: Shape, other: Shape, is_generous: bool) -> bool:
    """Generously, what a mask hides and what varies at one site is taken for data."""
    fewer, more = sorted((one.names, other.names), key=len)
    has_its_names = all(any(map(name.is_same, more)) for name in fewer)
    if one.template == other.template:
        return is_generous or (has_its_names and len(fewer) == len(more))
    comparison = compare(one.template, other.template, tie_between(one, other) if is_generous else Tie.NONE)
    is_same_name = has_its_names and not comparison.has_word_for_value
    return bool(POLICY[comparison.relation] & Use.GROUP) and (is_generous or is_same_name)


def _lacks_name_of(named: Shape, shape: Shape) -> bool:
    """Whether it has only a number or an id where the other has a name."""
    if shape.subject or shape is named:
        return False
    if shape.template == named.template:
        return bool(named.subject)
    words = [sum(token.is_word for token in tokens_of(each.template)) for each in (shape, named)]
    return (
        words[0] < words[1] + bool(named.subject) and compare(named.template, shape.template).relation is Relation.SAME
    )


def _are_many(shapes: Collection[Shape]) -> bool:
    return len(shapes) > 2 * MAX_SUBJECTS or any(shape.subject == ANY_SUBJECT for shape in shapes)
