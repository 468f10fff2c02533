"""Forgiving the typing mistakes in a search."""

from slsm_memory.lookup.index import Index
from slsm_memory.lookup.terms import Wording

_MIN_LETTERS = 5  # a shorter word is one letter away from too many others
_MAX_RESPELLED = 20
_CLOSE = 0.75


def respelled(index: Index, wording: Wording) -> Wording:
    """With the nearest term that a pattern uses in place of each that none does."""
    from rapidfuzz import distance, process

    known = index.terms()
    unknown = [term for term in wording.terms if len(term) >= _MIN_LETTERS and term not in known]
    nearest = {
        term: found[0]
        for term in unknown[:_MAX_RESPELLED]
        if (found := process.extractOne(term, known, scorer=distance.OSA.normalized_similarity, score_cutoff=_CLOSE))
    }
    return wording._replace(terms={nearest.get(term, term): emphasis for term, emphasis in wording.terms.items()})
