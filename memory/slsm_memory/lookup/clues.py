"""What brings a pattern and an error together: its regex, or their words. `answers` weighs these clues."""

from collections.abc import Sequence

from slsm_memory.lookup.hits import Hit, by_regex, hit_in, matches, merit_of
from slsm_memory.lookup.index import Card, Index
from slsm_memory.lookup.likeness import UNKNOWN_RARITY, Profile, Scale
from slsm_memory.lookup.query import Query
from slsm_memory.playbook.regexes import compile_pattern
from slsm_reflect.identity.relations import Relation, Verdict
from slsm_reflect.output.causes import Cause
from slsm_reflect.tuples import NamedTuple

BEST_LIKENESS = 0.95  # only a regex gives certainty
ONLY_POSSIBLE = 0.44  # less than any sure score

_CANDIDATES = 16  # for each causal line, of the user's patterns and of the starters
_BESIDE = Verdict(Relation.REWORDED, "its regex matches some of the text, but not the cause")


class Clue(NamedTuple):
    card: Card
    score: float  # from 0 to 1
    verdict: Verdict
    cause: int  # which of the query's causes it is about
    merit: float = 0  # points that order equal scores
    hit: Hit | None = None

    @property
    def is_certain(self) -> bool:
        return self.score == 1


def regex_hits(index: Index, query: Query) -> list[Clue]:
    """A clue for each cause that a regex matches. One of the user's that matches only other text is a weak clue."""
    texts = [text for cause in query.causes for text in (cause.message, cause.text)]
    candidates = index.regex_candidates("\n".join((*texts, query.whole)))
    lines, clues = query.whole.split("\n"), []
    for key, card in index.cards(candidates).items():
        hits = [_hit_in_cause(card, cause, lines) for cause in query.causes]
        clues += [
            Clue(card, 1, by_regex(hit), rank, merit_of(hit, card.pattern, candidates[key]), hit)
            for rank, hit in enumerate(hits)
            if hit is not None
        ]
        if hits and not card.is_starter and set(hits) == {None} and matches(card.pattern, query.whole):
            clues.append(Clue(card, ONLY_POSSIBLE, _BESIDE, 0))
    return clues


def _hit_in_cause(card: Card, cause: Cause, lines: Sequence[str]) -> Hit | None:
    if hit := hit_in(card.pattern, cause.diagnosis):
        return hit
    if card.is_starter:
        return None
    # People write regexes for an error as it is printed. But a line of source that a trace quotes is no error.
    if any(matches(card.pattern, lines[number - 1]) for number in {cause.start_line, cause.line}):
        return Hit.AROUND
    block = "\n".join(lines[cause.start_line - 1 : cause.end_line])
    span = compile_pattern(card.pattern.pattern).search(block)
    return Hit.AROUND if span and "\n" in block[slice(*span)] else None


def alike(index: Index, query: Query, *, starters: bool, limit: int = _CANDIDATES) -> list[Clue]:
    """The starters, or else the user's patterns, that resemble one of the query's errors, best first."""
    cards = index.cards(sharing_terms(index, query, starters=starters, limit=limit))
    described_by = descriptions(index, cards) if query.in_plain_words else {}
    scale, found = scale_for(index, query, [*(card.profile for card in cards.values()), *described_by.values()]), []
    for key, card in cards.items():
        for rank, error in enumerate(query.wordings):
            if likeness := max(scale.likenesses(error, card.profile, described_by.get(key)), default=None):
                found.append(Clue(card, likeness.score * BEST_LIKENESS, Verdict(Relation.REWORDED, likeness.why), rank))
    return sorted((clue for clue in found if clue.score), key=lambda clue: (-clue.score, clue.card.position))


def sharing_terms(index: Index, query: Query, *, starters: bool, limit: int = _CANDIDATES) -> set[int]:
    rarity = index.rarities({term for error in query.wordings for term in error.terms})
    keys: set[int] = set()
    for error in query.wordings:
        weights = {term: emphasis * rarity.get(term, UNKNOWN_RARITY) for term, emphasis in error.terms.items()}
        keys.update(index.term_candidates(weights, starters=starters, limit=limit))
    return keys


def scale_for(index: Index, query: Query, profiles: Sequence[Profile]) -> Scale:
    terms = {term for error in query.wordings for term in error.terms}.union(*(each.terms() for each in profiles))
    return Scale(index.rarities(terms), query.surroundings)


def descriptions(index: Index, cards: dict[int, Card]) -> dict[int, Profile]:
    """A starter knows how people describe its problem, which the user's pattern for it seldom says."""
    profiles = {key: card.profile for key, card in cards.items()}
    bridges = [bridge for bridge in index.bridges("card", cards) if not bridge.needs]
    starters = index.cards(bridge.starter for bridge in bridges)
    for bridge in bridges:
        profiles[bridge.card] = profiles[bridge.card].joined(starters[bridge.starter].profile)
    return profiles
