"""What speaks for each pattern, taken by itself: its regex matches the error, or its words are alike."""

from collections.abc import Iterator
from typing import NamedTuple

from slsm_memory.lookup.hits import Place, merit_of_hit, place_of_hit
from slsm_memory.lookup.index import Entry, Index
from slsm_memory.lookup.question import Question
from slsm_memory.lookup.similarity import UNKNOWN_RARITY, Profile, Scale, conflict, veto
from slsm_memory.lookup.terms import Wording

_CANDIDATES = 16  # for each causal line, of the user's patterns and of the starters
_BEST_LIKENESS = 0.95  # only a regex gives certainty
_PLACES = {Place.CAUSE: "the error", Place.MESSAGE: "the error's message", Place.ELSEWHERE: "the text"}


class Evidence(NamedTuple):
    entry: Entry
    score: float  # from 0 to 1
    why: str
    merit: float = 0  # points that order equal scores

    @property
    def is_certain(self) -> bool:
        return self.score == 1


def regex_hits(index: Index, question: Question) -> list[Evidence]:
    candidates = index.regex_candidates("\n".join((*question.causes, *question.messages, question.whole)))
    return [
        Evidence(entry, 1, f"its regex matches {_PLACES[place]}", merit_of_hit(place, candidates[key]))
        for key, entry in index.entries(candidates).items()
        if (place := place_of_hit(entry.pattern, question.causes, question.messages, question.whole)) is not None
    ]


def alike(index: Index, question: Question, *, starters: bool, limit: int = _CANDIDATES) -> list[Evidence]:
    """The starters, or else the user's patterns, that resemble one of the question's errors, best first."""
    errors, in_plain_words = question.wordings, question.in_plain_words
    rarity = index.rarities({term for error in errors for term in error.terms})
    keys: set[int] = set()
    for error in errors:
        weights = {term: emphasis * rarity.get(term, UNKNOWN_RARITY) for term, emphasis in error.terms.items()}
        keys.update(index.term_candidates(weights, starters=starters, limit=limit))
    entries = index.entries(keys)
    profiles = {key: entry.profile for key, entry in entries.items()}
    if in_plain_words and not starters:
        _borrow_words(index, profiles)
    scale = Scale(
        rarity | index.rarities({term for profile in profiles.values() for term in profile.terms()}),
        question.surroundings,
    )
    found = []
    for key, entry in entries.items():
        likenesses = (
            pair for error in errors for pair in _likenesses(scale, error, entry, profiles[key], in_plain_words)
        )
        score, why = max(likenesses, default=(0, ""))
        if score:
            found.append(Evidence(entry, score * _BEST_LIKENESS, why))
    return sorted(found, key=lambda evidence: (-evidence.score, evidence.entry.position))


def _borrow_words(index: Index, profiles: dict[int, Profile]) -> None:
    """A starter knows how people describe its problem, which the user's pattern for it seldom says."""
    bridges = [bridge for bridge in index.bridges("entry", profiles) if not bridge.needs]
    starters = index.entries(bridge.starter for bridge in bridges)
    for bridge in bridges:
        profiles[bridge.entry] = profiles[bridge.entry].joined(starters[bridge.starter].profile)


def _likenesses(
    scale: Scale, error: Wording, entry: Entry, profile: Profile, in_plain_words: bool
) -> Iterator[tuple[float, str]]:
    if conflict(error.signals, profile.subject, ("service", "language", "http")):
        return
    if in_plain_words and all(error.terms.keys() != miss.terms.keys() for miss in profile.near_misses):
        yield scale.described(error.terms, profile), "it fits the description"
    looks_alike_only = max((scale.printed(error, miss, profile) for miss in profile.near_misses), default=0)
    for wording in entry.profile.wordings:
        if not veto(error, wording) and (score := scale.printed(error, wording, entry.profile)) > looks_alike_only:
            yield score, "one of its symptoms is worded alike"
