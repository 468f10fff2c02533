"""Weighing the evidence for all patterns against each other: which are right, and which only possible."""

import math
import re
from collections.abc import Iterator, Sequence

from slsm_memory.lookup.evidence import Evidence, alike, regex_hits
from slsm_memory.lookup.index import Index
from slsm_memory.lookup.question import Question
from slsm_memory.lookup.similarity import conflict

_SURE = 0.58
_SURE_OF_STARTER = 0.68
_SURE_OF_DESCRIPTION = 0.45
_SURE_OF_STARTER_DESCRIPTION = 0.55  # there are so many that a few words fit one by chance
_WELL_DESCRIBED = 0.8
_POSSIBLE = 0.35
_SPEAKS_FOR_ITSELF = 0.85  # one of the user's patterns this alike stands, whatever a starter makes of the error
_MARGIN = 0.03  # behind the best, within which a match is as good
_OWN_MARGIN = 0.12  # the user has met their own problems before, so theirs get the benefit of more doubt
_ACROSS_BRIDGE = 0.95


def judge(index: Index, question: Question) -> tuple[list[Evidence], list[Evidence]]:
    """The confident matches and the possible ones. A pattern may be in either more than once."""
    hits = regex_hits(index, question)
    likenesses = [
        evidence
        for starters in (False, True)
        for evidence in alike(index, question, starters=starters)
        if evidence.score >= _POSSIBLE and (question.in_plain_words or _has_all(question, evidence.entry.profile.names))
    ]
    described = [each for each in likenesses if question.in_plain_words and each.score >= _WELL_DESCRIBED]
    if any(each.entry.is_starter and not each.entry.general for each in hits + described):
        hits = [hit for hit in hits if not hit.entry.general]
    sure = hits + [evidence for evidence in likenesses if _is_sure(evidence, hits + likenesses, question)]
    sure += _across_bridges(index, question, sure)
    return sure, [*likenesses, *_across_bridges(index, question, likenesses)]


def _is_sure(evidence: Evidence, everything: Sequence[Evidence], question: Question) -> bool:
    if evidence.score < _least_sure(evidence, question):
        return False
    return not any(_outweighs(rival, evidence, question) for rival in everything)


def _least_sure(evidence: Evidence, question: Question) -> float:
    if not question.in_plain_words:
        return _SURE_OF_STARTER if evidence.entry.is_starter else _SURE
    if len(question.whole.split()) < 2:  # one word names a topic, not a problem
        return math.inf
    return _SURE_OF_STARTER_DESCRIPTION if evidence.entry.is_starter else _SURE_OF_DESCRIPTION


def _outweighs(rival: Evidence, evidence: Evidence, question: Question) -> bool:
    if rival.entry.is_starter and not evidence.entry.is_starter:
        if evidence.score >= _SPEAKS_FOR_ITSELF or (rival.entry.general and rival.is_certain):
            return False
        return rival.score > evidence.score + _OWN_MARGIN
    if rival.entry.general and rival.is_certain and question.in_plain_words:
        return False
    return rival.score > evidence.score + _MARGIN


def _across_bridges(index: Index, question: Question, found: Sequence[Evidence]) -> Iterator[Evidence]:
    """The user's patterns for the same problems as these starters."""
    starters = {evidence.entry.key: evidence for evidence in reversed(found) if evidence.entry.is_starter}
    bridges = [bridge for bridge in index.bridges("starter", starters) if _has_all(question, bridge.needs)]
    entries = index.entries(bridge.entry for bridge in bridges)
    signals = frozenset().union(*(wording.signals for wording in question.wordings))
    for bridge in bridges:
        own, starter = entries[bridge.entry], starters[bridge.starter]
        if not conflict(signals, own.profile.subject, ("service", "http")):
            why = f"it and this error are both the problem of {starter.entry.pattern.id}"
            yield Evidence(own, starter.score * _ACROSS_BRIDGE, why, starter.merit / 50)


def _has_all(question: Question, names: Sequence[str]) -> bool:
    text = "\n".join(question.messages).casefold()
    return all(
        any(name in wording.terms for wording in question.wordings)
        or (name in text and re.search(rf"(?<!\w){re.escape(name)}(?!\w)", text))
        for name in names
    )
