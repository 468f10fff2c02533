"""What speaks for each pattern, and weighing those clues against each other: which are sure, and which possible."""

import math
from collections.abc import Iterator, Sequence
from enum import IntEnum
from functools import partial
from typing import NamedTuple

from slsm_memory.lookup.index import Bridge, Card, Index
from slsm_memory.lookup.likeness import SURE, SURE_OF_DESCRIPTION, UNKNOWN_RARITY, Profile, Scale
from slsm_memory.lookup.query import Query
from slsm_memory.patterns import Pattern
from slsm_memory.playbook.regexes import compile_pattern
from slsm_memory.starters.situation import fixes_by_wording
from slsm_reflect.diagnosis.cause import find_cause, place_fits
from slsm_reflect.diagnosis.signals import conflict
from slsm_reflect.output.causes import Cause, CauseKind
from slsm_reflect.words import COMMON

_CANDIDATES = 16  # for each causal line, of the user's patterns and of the starters
_BEST_LIKENESS = 0.95  # only a regex gives certainty
_SURE_OF_STARTER = 0.68
_SURE_OF_STARTER_DESCRIPTION = 0.55  # there are so many that a few words fit one by chance
_WELL_DESCRIBED = 0.8
_POSSIBLE = 0.35
_ONLY_POSSIBLE = 0.44  # less than any sure score
_ELSEWHERE = 0.8
_SPEAKS_FOR_ITSELF = 0.85  # one of the user's patterns this alike stands, whatever a starter makes of the error
_MARGIN = 0.03  # behind the best, within which a match is as good
_OWN_MARGIN = 0.12  # the user has met their own problems before, so theirs get the benefit of more doubt
_ACROSS_BRIDGE = 0.95


class Hit(IntEnum):
    """Where in an error a regex matched."""

    AROUND = 0  # in a header, or across lines that the cause's text leaves out
    TEXT = 1
    MESSAGE = 2

    def merit(self, pattern: Pattern, specificity: int) -> float:
        """In points of score. The root cause outweighs any length of regex, and a narrow pattern beats a broad one."""
        return 50 * self + 3 * math.log1p(specificity) + 20 * bool(pattern.place)


_WHAT_WAS_HIT = {Hit.MESSAGE: "the error", Hit.TEXT: "the error's message", Hit.AROUND: "the text"}


class Clue(NamedTuple):
    card: Card
    score: float  # from 0 to 1
    why: str
    cause: int  # which of the query's causes it is about
    merit: float = 0  # points that order equal scores
    hit: Hit | None = None

    @property
    def is_certain(self) -> bool:
        return self.score == 1


def matches(pattern: Pattern, text: str) -> bool:
    return compile_pattern(pattern.pattern).search(text) is not None


def hit_in(pattern: Pattern, message: str, text: str) -> Hit | None:
    return Hit.MESSAGE if matches(pattern, message) else Hit.TEXT if matches(pattern, text) else None


def regex_hits(index: Index, query: Query) -> list[Clue]:
    """A clue for each cause that a regex matches. One of the user's that matches only other text is a weak clue."""
    texts = [text for cause in query.causes for text in (cause.message, cause.text)]
    candidates = index.regex_candidates("\n".join((*texts, query.whole)))
    lines, clues = query.whole.split("\n"), []
    for key, card in index.cards(candidates).items():
        hits = [_hit_in_cause(card, cause, lines) for cause in query.causes]
        clues += [
            Clue(
                card, 1, f"its regex matches {_WHAT_WAS_HIT[hit]}", rank, hit.merit(card.pattern, candidates[key]), hit
            )
            for rank, hit in enumerate(hits)
            if hit is not None
        ]
        if hits and not card.is_starter and set(hits) == {None} and matches(card.pattern, query.whole):
            clues.append(Clue(card, _ONLY_POSSIBLE, "its regex matches some of the text, but not the cause", 0))
    return clues


def _hit_in_cause(card: Card, cause: Cause, lines: Sequence[str]) -> Hit | None:
    if hit := hit_in(card.pattern, cause.message, cause.text):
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
    rarity = index.rarities({term for error in query.wordings for term in error.terms})
    keys: set[int] = set()
    for error in query.wordings:
        weights = {term: emphasis * rarity.get(term, UNKNOWN_RARITY) for term, emphasis in error.terms.items()}
        keys.update(index.term_candidates(weights, starters=starters, limit=limit))
    cards = index.cards(keys)
    described_by = _descriptions(index, cards) if query.in_plain_words else {}
    profiles = [*(card.profile for card in cards.values()), *described_by.values()]
    scale = Scale(rarity | index.rarities({term for each in profiles for term in each.terms()}), query.surroundings)
    found = []
    for key, card in cards.items():
        for rank, error in enumerate(query.wordings):
            score, why = max(scale.likenesses(error, card.profile, described_by.get(key)), default=(0, ""))
            if score:
                found.append(Clue(card, score * _BEST_LIKENESS, why, rank))
    return sorted(found, key=lambda clue: (-clue.score, clue.card.position))


def _descriptions(index: Index, cards: dict[int, Card]) -> dict[int, Profile]:
    """A starter knows how people describe its problem, which the user's pattern for it seldom says."""
    profiles = {key: card.profile for key, card in cards.items()}
    bridges = [bridge for bridge in index.bridges("card", cards) if not bridge.needs]
    starters = index.cards(bridge.starter for bridge in bridges)
    for bridge in bridges:
        profiles[bridge.card] = profiles[bridge.card].joined(starters[bridge.starter].profile)
    return profiles


def judge(index: Index, query: Query) -> tuple[list[Clue], list[Clue]]:
    """The confident matches and the possible ones. A pattern may be in either more than once."""
    by_regex = [_placed(clue, query) for clue in regex_hits(index, query) if _may_answer(clue, query)]
    hits = [clue for clue in by_regex if clue.is_certain]
    likenesses = [
        _placed(clue, query)
        for starters in (False, True)
        for clue in alike(index, query, starters=starters)
        if clue.score >= _POSSIBLE and _may_answer(clue, query)
    ]
    likenesses = _doubting_other_cases(index, query, likenesses, hits)
    described = [clue for clue in likenesses if query.in_plain_words and clue.score >= _WELL_DESCRIBED]
    if any(clue.card.is_specific_starter for clue in hits + described):
        hits = [hit for hit in hits if not hit.card.general]
    hits, explained = _apart_from_consequences(index, hits)
    sure = hits + [clue for clue in likenesses if _is_sure(clue, hits + likenesses, query)]
    # Where a starter has several problems or fixes, the user's pattern may be for another of them.
    several = [clue._replace(score=_ONLY_POSSIBLE) for clue in sure if clue.card.pattern.several]
    sure += _across_bridges(index, query, [clue for clue in sure if not clue.card.pattern.several])
    beside = [clue for clue in by_regex if not clue.is_certain]
    return sure, [*beside, *explained, *likenesses, *_across_bridges(index, query, several + likenesses)]


def _doubting_other_cases(index: Index, query: Query, likenesses: list[Clue], hits: list[Clue]) -> list[Clue]:
    """One missing command reads much like the next. Likeness cannot tell such cases apart."""
    starters = {hit.card.key for hit in hits if hit.card.is_starter}
    if query.in_plain_words or not any(hit.card.pattern.several for hit in hits):
        return likenesses
    bridges = index.bridges("card", (clue.card.key for clue in likenesses))

    def is_this_case(bridge: Bridge) -> bool:
        subjects = [name for name in bridge.needs if name not in COMMON]
        return bridge.starter in starters and (not subjects or any(query.has_all([name]) for name in subjects))

    other_cases = {bridge.card for bridge in bridges} - {bridge.card for bridge in bridges if is_this_case(bridge)}
    other_cases |= {clue.card.key for clue in likenesses if any(_needs_another_fix(clue, hit, query) for hit in hits)}
    return [
        clue._replace(score=min(clue.score, _ONLY_POSSIBLE), why=f"{clue.why}, but it may be for another case")
        if clue.card.key in other_cases
        else clue
        for clue in likenesses
    ]


def _needs_another_fix(clue: Clue, hit: Clue, query: Query) -> bool:
    """Whether a starter knows this error and the pattern's own symptoms, and would fix them differently."""
    starter = hit.card.pattern
    if clue.card.is_starter or clue.cause != hit.cause or not (starter.several and starter.variants):
        return False
    known = [symptom for symptom in clue.card.pattern.symptoms if matches(starter, symptom)]
    fixes_for = partial(fixes_by_wording, starter)
    return bool(known) and fixes_for(query.causes[hit.cause].message) not in map(fixes_for, known)


def _apart_from_consequences(index: Index, hits: list[Clue]) -> tuple[list[Clue], list[Clue]]:
    """The hits that stand, and those for a known problem that here only follows from another."""
    causes = {(hit.cause, hit.card.key) for hit in hits if hit.hit is Hit.MESSAGE and hit.card.is_specific_starter}
    bridges = index.bridges("card", (hit.card.key for hit in hits if hit.hit is not Hit.MESSAGE)) if causes else []

    def only_follows(hit: Clue) -> bool:
        its_problems = {bridge.starter for bridge in bridges if bridge.card == hit.card.key}
        its_problems |= {hit.card.key} if hit.card.is_starter else set()
        at_fault = {starter for cause, starter in causes if cause == hit.cause}
        return bool(hit.hit is not Hit.MESSAGE and its_problems and at_fault and its_problems.isdisjoint(at_fault))

    why = "its regex matches what follows from another known problem"
    following = [hit._replace(score=_ONLY_POSSIBLE, why=why) for hit in hits if only_follows(hit)]
    return [hit for hit in hits if not only_follows(hit)], following


def _may_answer(clue: Clue, query: Query) -> bool:
    if query.in_plain_words or (not clue.card.is_starter and clue.is_certain):
        return True
    # What a test expected, or got, may read like any error. So only the user's own regex answers for it.
    is_assertion = query.causes[clue.cause].kind is CauseKind.ASSERTION
    return not is_assertion and (clue.is_certain or query.has_all(clue.card.profile.names))


def _placed(clue: Clue, query: Query) -> Clue:
    """A pattern that names its place is only possible for an error that is not seen to be there."""
    wanted = clue.card.pattern.place
    if not wanted:
        return clue
    place = find_cause(query.causes[clue.cause].text).place
    if place_fits(wanted, place):
        return clue
    doubt = "this error comes from elsewhere" if place else "this text has no trace to show where it comes from"
    return clue._replace(
        score=clue.score * _ONLY_POSSIBLE * (_ELSEWHERE if place else 1), why=f"{clue.why}, but {doubt}"
    )


def _is_sure(clue: Clue, everything: Sequence[Clue], query: Query) -> bool:
    return clue.score >= _least_sure(clue, query) and not any(_outweighs(rival, clue, query) for rival in everything)


def _least_sure(clue: Clue, query: Query) -> float:
    if not query.in_plain_words:
        return _SURE_OF_STARTER if clue.card.is_starter else SURE * _BEST_LIKENESS
    if query.is_one_word:
        return math.inf
    return _SURE_OF_STARTER_DESCRIPTION if clue.card.is_starter else SURE_OF_DESCRIPTION * _BEST_LIKENESS


def _outweighs(rival: Clue, clue: Clue, query: Query) -> bool:
    if rival.card.is_starter and not clue.card.is_starter:
        is_catch_all = rival.card.pattern.several or rival.card.general
        if clue.score >= _SPEAKS_FOR_ITSELF or (is_catch_all and rival.is_certain):
            return False
        return rival.score > clue.score + _OWN_MARGIN
    if rival.card.general and rival.is_certain and query.in_plain_words:
        return False
    return rival.score > clue.score + _MARGIN


def _across_bridges(index: Index, query: Query, found: Sequence[Clue]) -> Iterator[Clue]:
    """The user's patterns for the same problems as these starters."""
    starters = {clue.card.key: clue for clue in reversed(found) if clue.card.is_starter}
    bridges = [bridge for bridge in index.bridges("starter", starters) if query.has_all(bridge.needs)]
    cards = index.cards(bridge.card for bridge in bridges)
    signals = frozenset().union(*(wording.signals for wording in query.wordings))
    for bridge in bridges:
        own, starter = cards[bridge.card], starters[bridge.starter]
        if not conflict(signals, own.profile.subject, ("service", "http")):
            why = f"it and this error are both the problem of {starter.card.pattern.id}"
            yield Clue(own, starter.score * _ACROSS_BRIDGE, why, starter.cause, starter.merit / 50)
