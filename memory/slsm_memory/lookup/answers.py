"""Weighing the clues of one query against each other, so that each pattern has a verdict."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from slsm_memory.lookup.clues import BEST_LIKENESS, ONLY_POSSIBLE, Clue, alike, regex_hits
from slsm_memory.lookup.hits import Hit
from slsm_memory.lookup.index import Index
from slsm_memory.lookup.kinds import is_known_alike, kind_named
from slsm_memory.lookup.likeness import SURE
from slsm_memory.lookup.query import Query
from slsm_memory.lookup.resemblance import Resemblance, chance_of, ends_otherwise, resemblances
from slsm_reflect.diagnosis.faults import Fault
from slsm_reflect.identity.relations import Relation, Use, Verdict
from slsm_reflect.words import SERVICES

_SURE_OF_STARTER = 0.68
_SURE_OF_STARTER_DESCRIPTION = 0.55  # there are so many that a few words fit one by chance
_WELL_DESCRIBED = 0.8
_POSSIBLE = 0.35
_MARGIN = 0.03  # behind the best, within which a starter is as good
LIKELY = 0.5


def weigh(index: Index, query: Query, folder: Path | None = None) -> list[Clue]:
    """A pattern may have several clues. Those that are no confident match score less than any that is.

    `folder` is where the error arose. A log has none, and then a lesson's project is not held against it.
    """
    hits, starters = nominated(index, query)
    clues = [*hits, *(_as_starter(clue, [*hits, *starters], query) for clue in starters)]
    judged = list(in_other_words(index, query, hits, starters))
    is_described = is_description(query, (each for each, _ in judged))
    for each, verdict in judged:
        score = each.strength
        if is_open(index, each, verdict):
            says_enough = not query.is_one_word or each.signs.get("starter's regex")  # as an error's code does
            chance = chance_of(each.signs, is_described=is_described) if says_enough else 0
            score, verdict = (chance, verdict) if chance >= LIKELY else (score, Verdict(Relation.REWORDED, verdict.why))
        if verdict.allows(Use.MATCH) or score >= _POSSIBLE:
            clues.append(_with(Clue(each.card, score * BEST_LIKENESS, verdict, each.cause), verdict))
    clues = [_in_scope(clue, folder) for clue in clues] if folder else clues
    return _without_guesses([clue for clue in clues if clue.verdict.allows(Use.MATCH | Use.POSSIBLE)])


def is_description(query: Query, near: Iterable[Resemblance]) -> bool:
    """Programs print plain words too. What opens as a symptom does, and keeps to its sentence, came from one."""
    return query.in_plain_words and not any(each.signs["same opening"] and each.signs["same sentence"] for each in near)


def is_open(index: Index, each: Resemblance, verdict: Verdict) -> bool:
    """A regex that a person made narrow speaks against even a starter's word, so the weights decide there too."""
    is_doubted = verdict.relation is Relation.SAME_KIND and not index.known(each.card).is_drafted
    return is_doubted or verdict.relation is Relation.ALIKE


def in_other_words(
    index: Index, query: Query, hits: Sequence[Clue], starters: Sequence[Clue]
) -> Iterator[tuple[Resemblance, Verdict]]:
    """The user's patterns that no regex brought in, each with the verdict that it has if it resembles enough."""
    taken = {(hit.card.key, hit.cause) for hit in hits if hit.hit is not None}
    answered = {hit.cause for hit in hits if not hit.card.is_starter and hit.verdict.allows(Use.TELL)}
    for each in resemblances(
        index, query, [*(hit for hit in hits if hit.card.is_starter and hit.is_certain), *starters]
    ):
        is_needless = each.cause in answered and each.strength < _POSSIBLE
        if (each.card.key, each.cause) not in taken and _may_answer(query, each.cause) and not is_needless:
            kind = kind_named(each.starter.card.pattern.id) if each.starter and each.starter.is_certain else None
            seen = query.causes[each.cause].diagnosis
            known = index.known(each.card)
            verdict = known.judge_resemblance(seen, kind, is_described=query.in_plain_words)
            each.signs["beside the cause"] = any(hit.card.key == each.card.key and hit.hit is None for hit in hits)
            each.signs["same sentence"] = known.has_sentence_of(seen)
            each.signs["same words of its starter"] = bool(
                kind
                and not kind.is_general
                and any(is_known_alike(kind, seen.message, own) for own in each.card.messages)
            )
            each.signs["has another subject"] = bool(verdict.learned and verdict.found)
            if verdict.relation is Relation.ALIKE and not query.in_plain_words and ends_otherwise(each, query):
                verdict = verdict._replace(relation=Relation.NEW_REASON, why="this goes on with another reason")
            why = each.likeness.why or f"it is for a problem of {each.starter and each.starter.card.pattern.id}"
            yield each, verdict._replace(why=why) if verdict.relation is Relation.ALIKE else verdict


def nominated(index: Index, query: Query) -> tuple[list[Clue], list[Clue]]:
    """What regexes found, judged; and the starters that only resemble the error."""
    hits = [clue for clue in regex_hits(index, query) if not clue.card.is_starter or _may_answer(query, clue.cause)]
    starters = [
        clue
        for clue in alike(index, query, starters=True)
        if clue.score >= _POSSIBLE and _may_answer(query, clue.cause)
    ]
    described = [clue for clue in starters if query.in_plain_words and clue.score >= _WELL_DESCRIBED]
    if any(clue.card.is_specific_starter for clue in hits + described):
        hits = [hit for hit in hits if not hit.card.general]
    taken = {(hit.card.key, hit.cause) for hit in hits}
    judged = _behind_their_causes(index, [_judged(index, query, hit) for hit in hits])
    return judged, [clue for clue in starters if (clue.card.key, clue.cause) not in taken]


def _may_answer(query: Query, cause: int) -> bool:
    """What a test expected, or got, may read like any error. So only the user's own regex answers for it."""
    return query.in_plain_words or query.causes[cause].diagnosis.fault is not Fault.ASSERTION


def _judged(index: Index, query: Query, clue: Clue) -> Clue:
    if clue.card.is_starter or clue.hit is None:
        return clue
    return _with(clue, index.known(clue.card).judge_as(query.causes[clue.cause].diagnosis, clue.hit))


def _in_scope(clue: Clue, folder: Path) -> Clue:
    if not (projects := clue.card.pattern.projects) or not clue.verdict.allows(Use.MATCH):
        return clue
    from slsm_memory.project.names import is_one_of  # most look-ups never need it

    elsewhere = Verdict(Relation.OTHER_PROJECT, f"it was learned in {projects[0]}, and its steps belong there")
    return clue if is_one_of(projects, folder) else _with(clue, elsewhere)


def _as_starter(clue: Clue, rivals: Sequence[Clue], query: Query) -> Clue:
    least = _SURE_OF_STARTER_DESCRIPTION if query.in_plain_words else _SURE_OF_STARTER
    best = max(
        rival.score for rival in rivals if not (query.in_plain_words and rival.card.general and rival is not clue)
    )
    services = {signal for signal in clue.card.profile.subject if signal.startswith("service:")}
    named = {f"service:{SERVICES[term]}" for term in query.surroundings if term in SERVICES}
    may_be_anothers = services and services.isdisjoint(named) and not query.in_plain_words
    is_alike = clue.score >= max(least, best - _MARGIN) and not (query.is_one_word or may_be_anothers)
    return _with(clue, clue.verdict._replace(relation=Relation.ALIKE) if is_alike else clue.verdict)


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
