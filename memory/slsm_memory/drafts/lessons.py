"""A pattern from a single failure."""

from slsm_memory.drafts.breadth import trial_for
from slsm_memory.patterns import Pattern
from slsm_reflect.diagnosis.shapes import Shaper
from slsm_reflect.propose.ratings import category_of
from slsm_reflect.propose.regexes import regex_for
from slsm_reflect.propose.titles import title_of
from slsm_reflect.propose.values import with_constants
from slsm_reflect.rules import Rules

_AS_IF_SEEN = 100  # times unchanged, which is enough for any value to stay


def pattern_for(message: str, text: str, rules: Rules, *, literal: bool = False) -> Pattern:
    """`message` is the cause, and `text` the cause with its trace. The pattern has no fix yet.

    A `literal` one keeps the files and values too, for a fix that may be for those alone.
    """
    shaper = Shaper(rules)
    shape, place = shaper.shape_of(message), shaper.shape_of(text).place
    template, _ = with_constants(shape.template, {message: _AS_IF_SEEN if literal else 1}, "" if literal else place)
    return Pattern(
        id="",
        title=title_of(template, place, [message]),
        pattern=regex_for(template, {message: shape.template}, trial_for(place)),
        category=category_of(template, shape.signals),
        symptoms=(message,),
        place=place,
    )
