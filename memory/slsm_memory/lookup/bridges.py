"""Which starter problems one of the user's patterns is about, so that it can answer in their other wordings."""

from collections.abc import Set
from functools import cached_property

from slsm_memory.lookup.clues import alike
from slsm_memory.lookup.hits import matches
from slsm_memory.lookup.index import Bridge, Card, Index
from slsm_memory.lookup.kinds import kind_of
from slsm_memory.lookup.query import Query
from slsm_memory.lookup.sieve import Literals
from slsm_memory.lookup.terms import read_wording

_WELL_NAMED = 0.75
_MIN_TITLE_TERMS = 3
_MAX_BRIDGES = 4  # a regex that matches more starters than this is about none of them


class Bridger:
    def __init__(self, index: Index) -> None:
        self._index = index

    def bridges(self, own: Card, literals: list[Literals]) -> list[Bridge]:
        if own.pattern.place:  # it is about one bug, which has no other wordings
            return []
        keys = self._matching_its_symptoms(own) or self._matched_by_its_regex(own, literals)
        keys |= self._named_by_its_title(own)
        return [Bridge(key, own.key, _needs(own, literals, self._starters[key])) for key in keys]

    def _matching_its_symptoms(self, own: Card) -> set[int]:
        kinds = {kind.id for kind in map(kind_of, own.messages) if kind}
        return {key for key, starter in self._starters.items() if starter.pattern.id in kinds} if kinds else set()

    def _matched_by_its_regex(self, own: Card, literals: list[Literals]) -> set[int]:
        hits = [
            self._starters[key]
            for parts in literals
            if max(parts, key=len, default="") in self._all_symptoms
            for key, symptom in self._symptoms
            if all(part in symptom for part in parts) and matches(own.pattern, symptom)
        ]
        keys = {starter.key for starter in hits if starter.general} or {starter.key for starter in hits}
        return keys if len(keys) <= _MAX_BRIDGES else set()

    def _named_by_its_title(self, own: Card) -> set[int]:
        """A title often says more of what its author meant than a regex written after one sighting."""
        title = read_wording(own.pattern.title)
        if len(title.terms) < _MIN_TITLE_TERMS or not self._is_familiar(title.terms.keys()):
            return set()
        found = alike(self._index, Query("", [], [], [title], {}, True), starters=True)
        return {each.card.key for each in found[:1] if each.score >= _WELL_NAMED and not each.card.general}

    def _is_familiar(self, terms: Set[str]) -> bool:
        """Saves comparing a large playbook of one application's own errors with the starters."""
        return len(terms & self._vocabulary) > len(terms) / 2

    @cached_property
    def _starters(self) -> dict[int, Card]:
        return self._index.cards(self._index.keys(starters=True))

    @cached_property
    def _vocabulary(self) -> set[str]:
        return {term for starter in self._starters.values() for term in starter.profile.vocabulary}

    @cached_property
    def _symptoms(self) -> list[tuple[int, str]]:
        return [(key, text.casefold()) for key, starter in self._starters.items() for text in starter.pattern.symptoms]

    @cached_property
    def _all_symptoms(self) -> str:
        return "\n".join(symptom for _, symptom in self._symptoms)


def _needs(own: Card, literals: list[Literals], starter: Card) -> list[str]:
    """What makes the user's pattern narrower than a catch-all, and so must be in an error that it answers."""
    if not starter.general:
        return []
    spelled = starter.pattern.pattern.replace("\\", "").casefold()
    insisted = set.intersection(*(set(read_wording(" ".join(parts)).terms) for parts in literals))
    needs = {term for term in insisted - starter.profile.vocabulary.keys() if term not in spelled}
    return sorted(
        needs | {signal.removeprefix("service:") for signal in own.profile.subject if signal.startswith("service:")}
    )
