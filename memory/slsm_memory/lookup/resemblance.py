"""Whether an error that a pattern's regex misses is its problem all the same, in another program's or a person's words.

No single sign decides that, so their weights are learned: `training/train_resemblance.py` writes `resemblance.json`.
"""

import json
import math
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import takewhile
from pathlib import Path

from slsm_memory.lookup.clues import Clue, descriptions, scale_for, sharing_terms
from slsm_memory.lookup.index import Bridge, Card, Index
from slsm_memory.lookup.likeness import Likeness, Profile, Scale
from slsm_memory.lookup.query import Query
from slsm_memory.lookup.terms import components_in
from slsm_reflect.diagnosis.signals import conflict
from slsm_reflect.tuples import NamedTuple

WEIGHTS_FILE = Path(__file__).with_name("resemblance.json")

Signs = dict[str, float]

_LEAST_LIKENESS = 0.2
_MOST_COMPARED = 4  # for each cause
_OPENING_TERMS = 2
_REASON_TERMS = 2


class Resemblance(NamedTuple):
    card: Card
    cause: int
    likeness: Likeness
    starter: Clue | None  # one that answers, and whose problem the pattern is for
    signs: Signs

    @property
    def strength(self) -> float:
        return max(self.likeness.score, self.starter.score if self.starter else 0)


def chance_of(signs: Signs, *, is_described: bool) -> float:
    weights = _weights()["described" if is_described else "printed"]
    return 1 / (1 + math.exp(-weights[""] - sum(weights.get(name, 0) * value for name, value in signs.items())))


def resemblances(index: Index, query: Query, starters: Sequence[Clue]) -> Iterator[Resemblance]:
    """The user's patterns that come nearest each cause. `starters` are the clues to those that may know it."""
    through = index.bridges("starter", (clue.card.key for clue in starters))
    cards = index.cards(sharing_terms(index, query, starters=False) | {bridge.card for bridge in through})
    if not cards:
        return
    bridges, joined = index.bridges("card", cards), descriptions(index, cards)
    scale = scale_for(index, query, list(joined.values()))
    spans = {key: [each for each in bridges if each.card == key] for key in cards}
    for rank in range(len(query.causes)):
        answering = [clue for clue in starters if clue.cause == rank]
        found = [
            _resemblance(card, joined[key], spans[key], answering, query, rank, scale) for key, card in cards.items()
        ]
        found = sorted((each for each in found if each.strength >= _LEAST_LIKENESS), key=_order)
        for each in found[:_MOST_COMPARED]:
            own = {bridge.starter for bridge in spans[each.card.key]}
            others = [clue for clue in answering if clue.card.key not in own]
            each.signs.update(_signs_of(each, joined[each.card.key], others, query, scale))
            rivals = (other.likeness.score for other in found if other is not each)
            each.signs["lead"] = max(each.likeness.score, _LEAST_LIKENESS) - max([*rivals, _LEAST_LIKENESS])
            yield each


def ends_otherwise(each: Resemblance, query: Query) -> bool:
    """Whether it starts as a symptom does, lacks a word of the regex, and ends in words that the pattern never uses."""
    terms, profile = query.wordings[each.cause].terms, each.card.profile
    ending = takewhile(lambda term: term not in profile.vocabulary, reversed(terms))
    return (
        any(list(wording.terms)[:1] == list(terms)[:1] for wording in profile.wordings)
        and not any(spelled.keys() <= {*terms, *query.surroundings} for spelled in profile.spelled)
        and sum(terms[term] for term in ending) >= _REASON_TERMS
    )


def _fits_any_bug(starter: Card) -> bool:
    """As the one for a status of 500 does. That two errors share it says nothing."""
    return starter.general and starter.pattern.plain_bug


def _order(each: Resemblance) -> tuple[float, int]:
    return -each.strength - each.likeness.score, each.card.position


def _resemblance(
    card: Card, joined: Profile, bridges: list[Bridge], starters: list[Clue], query: Query, rank: int, scale: Scale
) -> Resemblance:
    error, profile = query.wordings[rank], card.profile
    likeness = max(scale.likenesses(error, profile, joined if query.in_plain_words else None), default=Likeness())
    is_barred = conflict(error.signals, profile.subject, ("service", "http"))
    own = {bridge.starter for bridge in bridges if not is_barred and query.has_all(bridge.needs)}
    starter = max(
        (clue for clue in starters if clue.card.key in own),
        key=lambda clue: clue.score,
        default=None,
    )
    return Resemblance(card, rank, likeness, starter, {})


def _signs_of(each: Resemblance, joined: Profile, others: list[Clue], query: Query, scale: Scale) -> Signs:
    """`others` are the starters that answer, and whose problem the pattern is not for."""
    error, profile, likeness, starter = query.wordings[each.cause], each.card.profile, each.likeness, each.starter
    sort = (
        ""
        if not starter
        else "catch-all"
        if starter.card.general
        else "several"
        if starter.card.pattern.several
        else "one"
    )
    ours, theirs = components_in(" ".join(profile.vocabulary)), components_in(" ".join(query.surroundings))
    opening = list(error.terms)[:_OPENING_TERMS]
    signs = {
        "likeness": likeness.score,
        "found": likeness.found,
        "explained": likeness.explained,
        "title": scale.present(profile.phrases[0], error),
        "regex": max((scale.present(terms, error) for terms in profile.spelled), default=0),
        "as its starters describe it": max(scale.likenesses(error, joined, joined), default=Likeness()).score,
        "another starter": max((clue.score for clue in others if not clue.card.general), default=0),
        "another component": bool(ours and theirs and not ours & theirs),
        "same component": bool(ours & theirs),
        "same opening": any(list(wording.terms)[:_OPENING_TERMS] == opening for wording in profile.wordings),
    }
    if starter and not _fits_any_bug(starter.card):
        signs |= {f"starter, {sort}": starter.score, "starter's regex": starter.is_certain}
    return signs


@cache
def _weights() -> dict[str, Signs]:
    weights: dict[str, Signs] = json.loads(WEIGHTS_FILE.read_bytes())
    return weights
