"""Which incidents speak of an error. Each is compared as a pattern with its symptom and cause would be."""

from collections.abc import Sequence

from slsm_memory.incidents.records import Incident
from slsm_memory.lookup.kinds import kind_of
from slsm_memory.lookup.likeness import SURE, SURE_OF_DESCRIPTION, Profile, Scale, profile_of
from slsm_memory.lookup.query import Query, parse_query
from slsm_memory.patterns import Pattern
from slsm_reflect.diagnosis.diagnose import Diagnosis
from slsm_reflect.identity.relations import Use
from slsm_reflect.limits import MAX_CAUSE_CHARS
from slsm_reflect.rules import Rules

_CANDIDATES = 200


def related(incidents: Sequence[Incident], error_text: str, rules: Rules) -> list[Incident]:
    """Best first, and the newest first among those that are about as good."""
    query = parse_query(error_text, rules)
    least = SURE_OF_DESCRIPTION if query.in_plain_words else SURE
    scored = [(score, each) for each in _candidates(incidents, query) if (score := _likeness(each, query)) >= least]
    scored = [(score, each) for score, each in scored if not _has_another_subject(each, query)]
    scored.sort(key=lambda pair: (round(pair[0], 1), pair[1].time, pair[1].line), reverse=True)
    return [incident for _, incident in scored]


def _has_another_subject(incident: Incident, query: Query) -> bool:
    """With another module or column, it is another incident."""
    from slsm_reflect.identity.relate import relate  # the hook seldom comes this far

    known = Diagnosis(incident.symptom[:MAX_CAUSE_CHARS], kinds=kind_of)
    verdicts = (relate(known, cause.diagnosis) for cause in query.causes)
    return all(each.learned and each.found and not each.allows(Use.MATCH) for each in verdicts)


def _likeness(incident: Incident, query: Query) -> float:
    profile, scale = _profile(incident), Scale({}, query.surroundings)
    described_by = profile if query.in_plain_words else None
    return max(
        (pair[0] for error in query.wordings for pair in scale.likenesses(error, profile, described_by)), default=0
    )


def _profile(incident: Incident) -> Profile:
    """Its type is only a label, which an error need not repeat, so the symptom stands for a title."""
    pattern = Pattern("", incident.symptom, "", category=" ".join(incident.tags), root_causes=(incident.cause,))
    return profile_of(pattern, [incident.symptom], [], keywords=[incident.type])


def _candidates(incidents: Sequence[Incident], query: Query) -> list[Incident]:
    """Narrow a long log by plain substring search, since finding terms and signals costs far more."""
    words = {term for error in query.wordings for term in error.terms}
    words.update(*(cause.message.casefold().split() for cause in query.causes))

    def shared(incident: Incident) -> int:
        story = " ".join((incident.type, incident.symptom, *incident.tags, incident.cause))
        return sum(map(story[: 2 * MAX_CAUSE_CHARS].casefold().__contains__, words))

    return sorted(incidents, key=shared, reverse=True)[:_CANDIDATES]
