"""How alike an error and a known problem are, from 0 to 1. A known problem is a pattern or an incident."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from slsm_memory.lookup.sieve import Literals
from slsm_memory.lookup.terms import Terms, Wording, read_wording
from slsm_memory.patterns import Pattern
from slsm_reflect.diagnosis.signals import conflict, telling_apart
from slsm_reflect.tuples import NamedTuple

UNKNOWN_RARITY = 0.8  # a word that no starter uses is either the heart of the matter or somebody's name
SURE = 0.6  # of a printed error
SURE_OF_DESCRIPTION = 0.47

_FOUND, _EXPLAINED, _TITLED = 0.45, 0.35, 0.2
_NEARBY = 0.7  # what a term counts for when it is not in the causal line itself
_MAX_WORDINGS = 24


class Profile(NamedTuple):
    """What is kept about a known problem in order to compare errors with it."""

    wordings: list[Wording]  # as programs print the error
    near_misses: list[Wording]
    phrases: list[Terms]  # as people describe it
    vocabulary: Terms  # all that the pattern says, by how prominently
    subject: frozenset[str]  # the signals of its title and regex, which hold for every wording
    spelled: list[Terms]  # what each alternative of a user's regex insists on

    def terms(self) -> set[str]:
        return {*self.vocabulary, *(term for miss in self.near_misses for term in miss.terms)}

    def joined(self, other: "Profile") -> "Profile":
        words = {term: max(weight, self.vocabulary.get(term, 0)) for term, weight in other.vocabulary.items()}
        return self._replace(phrases=self.phrases + other.phrases, vocabulary=self.vocabulary | words)


class Likeness(NamedTuple):
    score: float = 0
    why: str = ""
    found: float = 0  # how much of the known problem is in the error
    explained: float = 0  # and how much of the error is in the known problem


class Scale(NamedTuple):
    """Weighs terms by their rarity."""

    rarity: Terms
    surroundings: Terms  # of all the text that the error came in

    def likenesses(self, error: Wording, profile: Profile, described_by: Profile | None) -> Iterator[Likeness]:
        """Each way in which the error is like the problem. Only plain words are `described_by`."""
        if conflict(error.signals, profile.subject, ("service", "language", "http")):
            return
        if described_by and all(error.terms.keys() != miss.terms.keys() for miss in profile.near_misses):
            yield self._described(error.terms, described_by)
        looks_alike_only = max((self._printed(error, miss, profile).score for miss in profile.near_misses), default=0)
        for wording in profile.wordings:
            likeness = self._printed(error, wording, profile)
            if likeness.score > looks_alike_only and not telling_apart(_hard(error), _hard(wording)):
                yield likeness

    def present(self, terms: Terms, error: Wording) -> float:
        """How much of these terms is in the error, or near it."""
        return self._share(terms, dict.fromkeys(self.surroundings, _NEARBY) | dict.fromkeys(error.terms, 1.0))

    def _printed(self, error: Wording, wording: Wording, profile: Profile) -> Likeness:
        """How much of the wording and of the title is in the error, and how much of the error they explain."""
        found, titled = self.present(wording.terms, error), self.present(profile.phrases[0], error)
        explained = self._share(error.terms, dict.fromkeys((*profile.vocabulary, *wording.terms), 1.0))
        score = _FOUND * found + _EXPLAINED * explained + _TITLED * titled
        return Likeness(score, "it is worded alike", found, explained)

    def _described(self, words: Terms, profile: Profile) -> Likeness:
        """Mostly how much of the description the problem explains, since people leave most of an error out."""
        explained = self._share(words, profile.vocabulary)
        said = dict.fromkeys(words, 1.0)
        found = max(self._share(terms, said) for terms in (*profile.phrases, *(w.terms for w in profile.wordings)))
        return Likeness(float(explained**0.65 * found**0.35), "it fits the description", found, explained)

    def _share(self, terms: Terms, within: Terms) -> float:
        whole = part = 0.0
        for term, emphasis in terms.items():
            weight = emphasis * self.rarity.get(term, UNKNOWN_RARITY)
            whole += weight
            part += weight * within.get(term, 0)
        return part / whole if whole else 0.0


def _hard(wording: Wording) -> set[str]:
    """One problem is met in many languages, and one service has several ports."""
    return {signal for signal in wording.signals if not signal.startswith(("language:", "port:", "unit:", "signal:"))}


def profile_of(
    pattern: Pattern,
    causes: Sequence[str],
    literals: Sequence[Literals],
    keywords: Sequence[str] = (),
    near_misses: Sequence[str] = (),
) -> Profile:
    """`causes` are the causal lines of the pattern's symptoms, and `literals` those of its regex."""
    title = read_wording(pattern.title)
    own_literals = () if pattern.origin == "starter" else literals
    spelled = [read_wording(" ".join(parts)) for parts in own_literals[:_MAX_WORDINGS]]
    wordings = [read_wording(cause) for cause in causes[:_MAX_WORDINGS]] or spelled
    phrases = [title.terms, *(read_wording(keyword).terms for keyword in keywords)]
    vocabulary = _merged(
        (1.0, phrases),
        (0.8, [wording.terms for wording in (*wordings, *spelled, read_wording(pattern.category))]),
        (0.7, [read_wording(text).terms for text in pattern.root_causes]),
        (0.5, [read_wording(fix.step).terms for fix in pattern.fixes]),
    )
    subject = title.signals
    if spelled:
        common = frozenset.intersection(*(wording.signals for wording in spelled))
        subject |= {signal for signal in common if signal.startswith(("service:", "http:"))}
    return Profile(
        wordings, list(map(read_wording, near_misses)), phrases, vocabulary, subject, [each.terms for each in spelled]
    )


def rarities(profiles: Sequence[Profile]) -> Terms:
    """For each term, from near 0 if every pattern uses it to near 1 if only one does."""
    counts = Counter(term for profile in profiles for term in profile.vocabulary)
    return {term: round(1 - math.log(count) / math.log(len(profiles) + 1), 3) for term, count in counts.items()}


def _merged(*fields: tuple[float, Iterable[Terms]]) -> Terms:
    merged: Terms = {}
    for weight, texts in fields:
        for terms in texts:
            for term, emphasis in terms.items():
                merged[term] = max(weight * emphasis, merged.get(term, 0))
    return merged
