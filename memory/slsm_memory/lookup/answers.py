"""Weighing the clues of one query against each other, so that each pattern has a verdict."""

import math
from collections.abc import Iterator, Sequence

from slsm_memory.lookup.clues import BEST_LIKENESS, ONLY_POSSIBLE, Clue, alike, regex_hits
from slsm_memory.lookup.hits import Hit
from slsm_memory.lookup.index import Index
from slsm_memory.lookup.kinds import kind_named
from slsm_memory.lookup.likeness import SURE, SURE_OF_DESCRIPTION
from slsm_memory.lookup.query import Query
from slsm_reflect.diagnosis.faults import Fault
from slsm_reflect.diagnosis.signals import conflict
from slsm_reflect.identity.relations import Relation, Use, Verdict

_SURE_OF_STARTER = 0.68
_SURE_OF_STARTER_DESCRIPTION = 0.55  # there are so many that a few words fit one by chance
_WELL_DESCRIBED = 0.8
_POSSIBLE = 0.35
_SPEAKS_FOR_ITSELF = 0.85  # one of the user's patterns this alike stands, whatever a starter makes of the error
_MARGIN = 0.03  # behind the best, within which a match is as good
_OWN_MARGIN = 0.12  # the user has met their own problems before, so theirs get the benefit of more doubt


def weigh(index: Index, query: Query) -> list[Clue]:
    """A pattern may have several clues. Those that are no confident match score less than any that is."""
    found = [clue for clue in regex_hits(index, query) if _may_answer(clue, query)]
    hits = [_judged(index, query, clue) for clue in found if clue.is_certain]
    likenesses = [
        clue
        for starters in (False, True)
        for clue in alike(index, query, starters=starters)
        if clue.score >= _POSSIBLE and _may_answer(clue, query)
    ]
    described = [clue for clue in likenesses if query.in_plain_words and clue.score >= _WELL_DESCRIBED]
    if any(clue.card.is_specific_starter for clue in hits + described):
        hits = [hit for hit in hits if not hit.card.general]
    hits = _behind_their_causes(index, hits)
    rivals = [hit for hit in hits if hit.is_certain] + likenesses
    hit_cards = {(hit.card.key, hit.cause) for hit in hits}
    judged = [
        _judged(index, query, clue, is_alike=_is_alike(clue, rivals, query))
        for clue in likenesses
        if (clue.card.key, clue.cause) not in hit_cards
    ]
    clues = [*hits, *judged, *(clue for clue in found if not clue.is_certain)]
    clues += [clue for clue in _through_starters(index, query, clues) if (clue.card.key, clue.cause) not in hit_cards]
    return _without_guesses([clue for clue in clues if clue.verdict.allows(Use.MATCH | Use.POSSIBLE)])


def _may_answer(clue: Clue, query: Query) -> bool:
    """What a test expected, or got, may read like any error. So only the user's own regex answers for it."""
    is_own_regex = clue.is_certain and not clue.card.is_starter
    return is_own_regex or query.in_plain_words or query.causes[clue.cause].diagnosis.fault is not Fault.ASSERTION


def _judged(index: Index, query: Query, clue: Clue, *, is_alike: bool = False, kind: str = "") -> Clue:
    if clue.card.is_starter:
        return _with(clue, clue.verdict._replace(relation=Relation.ALIKE) if is_alike else clue.verdict)
    seen = query.causes[clue.cause].diagnosis
    verdict = index.known(clue.card).judge_as(
        seen, clue.hit, kind_named(kind) if kind else None, is_alike=is_alike, is_described=query.in_plain_words
    )
    if verdict.relation in (Relation.ALIKE, Relation.REWORDED) and clue.hit is None:
        verdict = verdict._replace(why=clue.verdict.why)
    return _with(clue, verdict)


def _with(clue: Clue, verdict: Verdict) -> Clue:
    if not verdict.allows(Use.MATCH):
        return clue._replace(verdict=verdict, score=ONLY_POSSIBLE * min(clue.score / SURE, 1))
    least = BEST_LIKENESS if verdict.relation is Relation.SAME else SURE * verdict.allows(Use.TELL)
    return clue._replace(verdict=verdict, score=max(clue.score, least))


def _behind_their_causes(index: Index, hits: list[Clue]) -> list[Clue]:
    """One known problem can end in another's words. A regex that matches only those is for the consequence."""
    causes = {(hit.cause, hit.card.key) for hit in hits if hit.hit is Hit.MESSAGE and hit.card.is_specific_starter}
    bridges = index.bridges("card", (hit.card.key for hit in hits if hit.hit is not Hit.MESSAGE)) if causes else []

    def only_follows(hit: Clue) -> bool:
        its_problems = {bridge.starter for bridge in bridges if bridge.card == hit.card.key}
        its_problems |= {hit.card.key} if hit.card.is_starter else set()
        at_fault = {starter for cause, starter in causes if cause == hit.cause}
        return bool(hit.hit is not Hit.MESSAGE and its_problems and at_fault and its_problems.isdisjoint(at_fault))

    follows = Verdict(Relation.NEW_REASON, "its regex matches what follows from another known problem")
    return [_with(hit, follows) if only_follows(hit) else hit for hit in hits]


def _without_guesses(clues: list[Clue]) -> list[Clue]:
    """A broad regex gives way to whatever knows the very error."""
    known = {clue.cause for clue in clues if clue.verdict.allows(Use.TELL)}
    return [
        _with(clue, Verdict(Relation.REWORDED, f"{clue.verdict.why}, and another pattern knows this very error"))
        if clue.verdict.relation is Relation.BROAD and clue.cause in known
        else clue
        for clue in clues
    ]


def _is_alike(clue: Clue, everything: Sequence[Clue], query: Query) -> bool:
    return clue.score >= _least_sure(clue, query) and not any(_outweighs(rival, clue, query) for rival in everything)


def _least_sure(clue: Clue, query: Query) -> float:
    if not query.in_plain_words:
        return _SURE_OF_STARTER if clue.card.is_starter else SURE * BEST_LIKENESS
    if query.is_one_word:
        return math.inf
    return _SURE_OF_STARTER_DESCRIPTION if clue.card.is_starter else SURE_OF_DESCRIPTION * BEST_LIKENESS


def _outweighs(rival: Clue, clue: Clue, query: Query) -> bool:
    if rival.card.is_starter and not clue.card.is_starter:
        is_catch_all = rival.card.pattern.several or rival.card.general
        if clue.score >= _SPEAKS_FOR_ITSELF or (is_catch_all and rival.is_certain):
            return False
        return rival.score > clue.score + _OWN_MARGIN
    if rival.card.general and rival.is_certain and query.in_plain_words:
        return False
    return rival.score > clue.score + _MARGIN


def _through_starters(index: Index, query: Query, found: Sequence[Clue]) -> Iterator[Clue]:
    """The user's patterns for the problems of the starters that answer."""
    starters = {
        clue.card.key: clue for clue in reversed(found) if clue.card.is_starter and clue.verdict.allows(Use.MATCH)
    }
    bridges = [bridge for bridge in index.bridges("starter", starters) if query.has_all(bridge.needs)]
    cards = index.cards(bridge.card for bridge in bridges)
    signals = frozenset().union(*(wording.signals for wording in query.wordings))
    for bridge in bridges:
        own, starter = cards[bridge.card], starters[bridge.starter]
        if not conflict(signals, own.profile.subject, ("service", "http")):
            verdict = Verdict(Relation.REWORDED, f"it is for one of the problems of {starter.card.pattern.id}")
            clue = Clue(own, starter.score * BEST_LIKENESS, verdict, starter.cause, starter.merit / 50)
            yield _judged(index, query, clue, kind=starter.card.pattern.id)
