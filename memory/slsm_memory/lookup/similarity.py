"""How alike an error and a pattern are, from 0 to 1."""

from collections.abc import Iterable
from typing import NamedTuple

from slsm_memory.lookup.terms import Terms, Wording

UNKNOWN_RARITY = 0.8  # a word that no starter uses is either the heart of the matter or somebody's name
_EXACT_KINDS = ("errno", "http", "sqlstate", "code", "exit")
_FOUND, _EXPLAINED, _TITLED = 0.45, 0.35, 0.2
_NEARBY = 0.7  # what a term counts for when it is not in the causal line itself


class Profile(NamedTuple):
    wordings: list[Wording]  # as programs print the error
    near_misses: list[Wording]
    phrases: list[Terms]  # as people describe it
    vocabulary: Terms  # all that the pattern says, by how prominently
    subject: frozenset[str]  # the signals of its title and regex, which hold for every wording
    names: list[str]  # an error without these is another problem, however alike

    def terms(self) -> set[str]:
        return {*self.vocabulary, *(term for miss in self.near_misses for term in miss.terms)}

    def joined(self, other: "Profile") -> "Profile":
        words = {term: max(weight, self.vocabulary.get(term, 0)) for term, weight in other.vocabulary.items()}
        return self._replace(phrases=self.phrases + other.phrases, vocabulary=self.vocabulary | words)


def conflict(ours: frozenset[str], theirs: frozenset[str], kinds: Iterable[str]) -> str | None:
    """The first kind of signal that both have and on which they disagree, put into words."""
    for kind in kinds:
        left, right = _values(ours, kind), _values(theirs, kind)
        if left and right and left.isdisjoint(right):
            return f"{min(right)}, not {min(left)}"
    return None


def veto(error: Wording, wording: Wording) -> str | None:
    """One errno or status has a different exception class in each language, so agreeing on it excuses the class."""
    agreed = any(signal.startswith(_EXACT_KINDS) for signal in error.signals & wording.signals)
    return conflict(error.signals, wording.signals, ("service", *_EXACT_KINDS, *(() if agreed else ("class",))))


class Scale(NamedTuple):
    """Weighs terms by their rarity."""

    rarity: Terms
    surroundings: Terms  # of all the text that the error came in

    def printed(self, error: Wording, wording: Wording, profile: Profile) -> float:
        """How much of the wording and of the title is in the error, and how much of the error they explain."""
        present = dict.fromkeys(self.surroundings, _NEARBY) | dict.fromkeys(error.terms, 1.0)
        found, titled = self._share(wording.terms, present), self._share(profile.phrases[0], present)
        explained = self._share(error.terms, dict.fromkeys((*profile.vocabulary, *wording.terms), 1.0))
        return _FOUND * found + _EXPLAINED * explained + _TITLED * titled

    def described(self, words: Terms, profile: Profile) -> float:
        """Mostly how much of the description the pattern explains, since people leave most of an error out."""
        explained = self._share(words, profile.vocabulary)
        said = dict.fromkeys(words, 1.0)
        found = max(self._share(terms, said) for terms in (*profile.phrases, *(w.terms for w in profile.wordings)))
        return float(explained**0.65 * found**0.35)

    def _share(self, terms: Terms, within: Terms) -> float:
        whole = part = 0.0
        for term, emphasis in terms.items():
            weight = emphasis * self.rarity.get(term, UNKNOWN_RARITY)
            whole += weight
            part += weight * within.get(term, 0)
        return part / whole if whole else 0.0


def _values(signals: frozenset[str], kind: str) -> set[str]:
    return {signal[len(kind) + 1 :] for signal in signals if signal.startswith(f"{kind}:")}
