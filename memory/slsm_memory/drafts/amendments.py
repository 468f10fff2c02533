"""Near misses of a pattern: recognising them, and widening the pattern to take them in."""

from slsm_memory.drafts.proposals import Proposal
from slsm_memory.lookup.library import Library
from slsm_memory.lookup.likeness import overlap
from slsm_memory.patterns import Pattern
from slsm_memory.playbook.regexes import compile_pattern
from slsm_reflect.diagnosis.cause import place_fits
from slsm_reflect.diagnosis.masks import mask
from slsm_reflect.diagnosis.signals import signals_in
from slsm_reflect.identity.tokens import code_names
from slsm_reflect.rules import NO_RULES

_SHARED_TERMS = 0.75


def pattern_to_amend(library: Library, proposal: Proposal) -> Pattern | None:
    """The user's pattern that every sample is a near miss of.

    Look-up also names a pattern for another error that has the same remedy. That is worth showing to whoever hit
    the error, but an amendment is for good, so the wording and the signals must agree with a known symptom too.
    """
    named: Pattern | None = None
    for sample in proposal.samples:
        matches = library.look_up(sample.text if proposal.place else sample.cause).matches
        own = [match.pattern for match in matches if match.pattern.origin != "starter"]
        if len(own) != 1 or named not in (None, own[0]) or not own[0].confirmed:
            return None
        named = own[0]
        is_there = place_fits(named.place, proposal.place)
        if not is_there or not any(_is_variant(sample.cause, symptom) for symptom in named.symptoms):
            return None
    return named


def widened(pattern: Pattern, proposal: Proposal) -> Pattern:
    """The pattern with the proposal's regex as one more alternative, and its error as one more symptom."""
    causes = [sample.cause for sample in proposal.samples]
    regex = compile_pattern(pattern.pattern)
    wider = pattern.pattern if all(map(regex.search, causes)) else f"{pattern.pattern}|{proposal.pattern}"
    symptoms = tuple(dict.fromkeys([*pattern.symptoms, *causes[:1]]))
    place = pattern.place if place_fits(pattern.place, proposal.place) else ""  # a person says that it helps there too
    return pattern._replace(pattern=wider, symptoms=symptoms, place=place)


def _is_variant(cause: str, symptom: str) -> bool:
    ours, theirs = ((signals_in(text), code_names(mask(text, NO_RULES))) for text in (cause, symptom))
    return ours == theirs and overlap(cause, symptom) >= _SHARED_TERMS
