"""The pattern for a problem, as review, `learn` and the capture of an agent's fix all write it. It has no fix yet."""

from collections.abc import Callable, Mapping, Sequence

from slsm_memory.lookup.breadth import Overlap, everyday_caught_by
from slsm_memory.patterns import Pattern, checksum
from slsm_memory.playbook.regexes import compile_pattern
from slsm_reflect.diagnosis.diagnose import Diagnosis
from slsm_reflect.diagnosis.shapes import Shape, shape_of
from slsm_reflect.identity.relate import place_fits
from slsm_reflect.identity.relations import Use
from slsm_reflect.identity.tokens import without_persons
from slsm_reflect.propose.ratings import category_of
from slsm_reflect.propose.regexes import Trial, regex_for
from slsm_reflect.propose.titles import title_of
from slsm_reflect.propose.values import varying, with_constants
from slsm_reflect.rules import NO_RULES
from slsm_reflect.tuples import NamedTuple

_SYMPTOMS_SHOWN = 3  # more are kept only where the pattern would not know them otherwise
_MAX_SYMPTOMS = 16


class Sighting(NamedTuple):
    """One wording of a problem."""

    template: str  # of its own shape
    events: int


Drafter = Callable[[Shape, Mapping[str, Sighting], Sequence[Overlap]], Pattern]


def draft(shape: Shape, causes: Mapping[str, Sighting], rivals: Sequence[Overlap] = ()) -> Pattern:
    """`shape` is the problem's, and `causes` are its wordings, the most varied first. The pattern knows them all."""
    events = {cause: sighting.events for cause, sighting in causes.items()}
    template, _ = with_constants(shape.template, events, shape.place)
    pattern = _with_regex(template, shape, causes, rivals)._replace(
        title=title_of(shape.template, shape.place, events),
        symptoms=tuple(causes)[:_SYMPTOMS_SHOWN],
        varies=varying(template, events, has_place=bool(shape.place)),
    )
    complete = knowing(pattern, list(causes))
    if len(complete.symptoms) == _MAX_SYMPTOMS:  # so many wordings show that all that differs in them is data
        complete = knowing(pattern._replace(varies=(template,)), list(causes))
    return complete._replace(place=shape.place)


def sketch(shape: Shape, causes: Mapping[str, Sighting], rivals: Sequence[Overlap] = ()) -> Pattern:
    """Only the draft's regex and category, which is all that a list shows of it."""
    template, _ = with_constants(shape.template, {cause: each.events for cause, each in causes.items()}, shape.place)
    return _with_regex(template, shape, causes, rivals)


def _with_regex(template: str, shape: Shape, causes: Mapping[str, Sighting], rivals: Sequence[Overlap]) -> Pattern:
    own_templates = {cause: sighting.template for cause, sighting in causes.items()}
    regex = regex_for(without_persons(template), own_templates, _trial_for(shape.place, rivals))
    return Pattern(
        id="", title="", pattern=regex, drafted=checksum(regex), category=category_of(template, shape.signals)
    )


def _trial_for(place: str, others: Sequence[Overlap]) -> Trial:
    """For the regexes that a proposal with this place might have."""
    rivals = [other.cause for other in others if place_fits(place, other.place)]
    return Trial(_search, rivals, lambda regex: not place and bool(everyday_caught_by(regex)), has_place=bool(place))


def _search(regex: str, text: str) -> tuple[int, int] | None:
    return compile_pattern(regex).search(text)


def draft_of_one(diagnosis: Diagnosis) -> Pattern:
    shape = shape_of(diagnosis)
    return draft(shape, {diagnosis.message: Sighting(shape.template, 1)})


def knowing(pattern: Pattern, causes: Sequence[str]) -> Pattern:
    """With as many of these as symptoms as it takes to be sure of them all."""
    from slsm_memory.lookup.known import Known  # a sketch needs nothing of the look-up

    known = Known(pattern._replace(place=""), NO_RULES)
    for cause in causes:
        if len(pattern.symptoms) < _MAX_SYMPTOMS and not known.judge(Diagnosis(cause)).allows(Use.KNOWN):
            pattern = pattern._replace(symptoms=tuple(dict.fromkeys((*pattern.symptoms, cause))))
            known = Known(pattern._replace(place=""), NO_RULES)
    return pattern
