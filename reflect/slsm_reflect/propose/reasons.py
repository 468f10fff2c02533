"""Why the events of a proposal are one problem, in a few sentences."""

from slsm_reflect.diagnosis.faults import is_environmental
from slsm_reflect.diagnosis.routes import is_route
from slsm_reflect.diagnosis.shapes import Shape
from slsm_reflect.diagnosis.signals import worded
from slsm_reflect.diagnosis.templates import WILDCARD


def reason_for(shape: Shape, *, has_many_callers: bool, is_pinned: bool) -> str:
    if is_pinned:
        return "These were put together by a person, or by the source that reported them."
    if is_route(shape.template):
        if shape.template.startswith(WILDCARD):
            return "Many routes began to answer with this status at once, so they share a cause."
        return "These requests have the same route and the same status."
    if shape.is_death:
        return "Each says that this unit died."
    if shape.place:
        sentences = [f"Each was raised in {shape.place}. The same error in another place is another problem."]
        sentences += ["Several callers lead there."] if has_many_callers else []
    elif is_environmental(shape.template):
        sentences = ["This is a fault of the environment, so it is one problem wherever it surfaces."]
    else:
        sentences = ["They have the same words apart from their values, and no frame of your code to tell them apart."]
    if shape.signals:
        sentences.append(f"All have {' and '.join(map(worded, shape.signals.split()))}.")
    if WILDCARD in shape.template:
        sentences.append(f"What stands at {WILDCARD} was seen to vary, so it counts as data.")
    return " ".join(sentences)
