"""Near misses of a pattern: recognising them, and widening the pattern to take them in."""

from slsm_memory.drafts.draft import knowing
from slsm_memory.drafts.proposals import Proposal
from slsm_memory.lookup.hits import matches
from slsm_memory.lookup.library import Library
from slsm_memory.patterns import Pattern, checksum
from slsm_reflect.identity.relate import place_fits
from slsm_reflect.identity.relations import Use, Verdict
from slsm_reflect.tuples import NamedTuple


class Amendment(NamedTuple):
    pattern: Pattern
    verdict: Verdict  # on the sample that is furthest from it


def amendment_for(library: Library, proposal: Proposal) -> Amendment | None:
    """The one pattern of the user's that every sample is a near miss of."""
    found: list[Amendment] = []
    for sample in proposal.samples:
        answer = library.look_up(library.diagnosis(sample.cause, sample.text))
        own = (match for match in (*answer.matches, *answer.possible) if match.pattern.origin != "starter")
        near = [match for match in own if match.verdict.allows(Use.AMEND) and match.pattern.confirmed]
        near = [match for match in near if place_fits(match.pattern.place, proposal.place)]
        nearest = [match for match in near if match.verdict.distance == min(each.verdict.distance for each in near)]
        if len(nearest) != 1 or (found and found[0].pattern != nearest[0].pattern):
            return None
        found.append(Amendment(nearest[0].pattern, nearest[0].verdict))
    return max(found, key=lambda each: each.verdict.distance, default=None)


def widened(pattern: Pattern, proposal: Proposal) -> Pattern:
    """The pattern with the proposal's regex as one more alternative, and its errors among its symptoms."""
    causes = [sample.cause for sample in proposal.samples]
    regex = pattern.pattern
    wider = regex if all(matches(pattern, cause) for cause in causes) else f"{regex}|{proposal.pattern}"
    is_slsms = pattern.drafted == checksum(regex)
    pattern = pattern._replace(
        pattern=wider,
        drafted=checksum(wider) if is_slsms else pattern.drafted,
        symptoms=tuple(dict.fromkeys([*pattern.symptoms, *causes[:1]])),
        varies=tuple(dict.fromkeys((*pattern.varies, *proposal.draft.varies))) if is_slsms else pattern.varies,
        place=pattern.place if place_fits(pattern.place, proposal.place) else "",  # a person says it helps there too
    )
    return knowing(pattern, causes)
