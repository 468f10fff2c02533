"""All the patterns that can answer a query: the user's, the team's and the starters."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple, Self

from slsm_memory.home import Home
from slsm_memory.lookup.cache import Cache
from slsm_memory.lookup.clues import Clue, alike, judge, regex_hits
from slsm_memory.lookup.index import Index
from slsm_memory.lookup.query import Query, parse_query
from slsm_memory.lookup.terms import respelled
from slsm_memory.playbook.patterns import Pattern
from slsm_reflect.commands.causes import Cause, CauseKind

_MAX_POSSIBLE = 3
_LOOSE = 0.2
_SEARCH_CANDIDATES = 200
_PRIOR_VOTES = 2  # of each kind, so that one vote says little and forty say much
_VOTE_POINTS = 20
_LATER_CAUSE_POINTS = 15
_STARTER_CREDIT = 2  # harmful votes that a starter outlasts: one misfit says little of stock advice


class Match(NamedTuple):
    pattern: Pattern
    score: int  # from 0 to 100
    why: str  # never quotes the query, so it is safe to show wherever the pattern is
    warning: str | None


class Answer(NamedTuple):
    matches: list[Match]
    possible: list[Match]
    causes: Sequence[Cause] = ()  # best first


class Library:
    def __init__(self, index: Index) -> None:
        self._index = index
        self.faults = index.facts.faults
        self.rules = index.facts.rules

    @classmethod
    def open(cls, home: Home, repo: Path | None, *, afresh: bool = False) -> Self:
        return cls(Cache(home, repo).open(afresh=afresh))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._index.close()

    def look_up(self, text: str, *, limit: int = 5, category: str | None = None, printed: bool = False) -> Answer:
        """The patterns for an error or its description, the user's own first. Raises SlsmError if it is too long.

        Text that is known to be `printed` by a program is never given the latitude of a description.
        """
        query = parse_query(text, self.rules)
        sure, unsure = judge(self._index, query._replace(in_plain_words=False) if printed else query)
        sure = sorted(self._ranked(sure, category), key=lambda clue: clue.card.is_starter)
        taken = {clue.card.key for clue in sure}
        possible = [
            clue
            for clue in self._ranked(unsure, category)
            if clue.card.key not in taken and not (sure and clue.card.is_starter)
        ]
        return Answer(_matches(sure[:limit]), _matches(possible[: min(limit, _MAX_POSSIBLE)]), query.found)

    def unasked(self, output: str, command: str, folder: Path, *, quoting: bool = False) -> Answer:
        """The causes of a failure of `command`, and at most one match that is worth interrupting somebody for.

        With `quoting`, it is for a person: its commands may hold text from the output, and it may be unconfirmed
        or have no fix yet. Without, it is for an agent, which takes what it is told for an instruction.
        """
        query = parse_query(output, self.rules, command)._replace(in_plain_words=False)
        sure = [clue for clue in judge(self._index, query)[0] if _is_worth_telling(clue, query)]
        found = _matches(sorted(self._ranked(sure, None), key=lambda clue: clue.card.is_starter))
        found = [_harmless(match) for match in found if quoting or (match.pattern.confirmed and not match.warning)]
        with_fix = [match for match in found if match.pattern.fixes]
        return Answer((with_fix or (found if quoting else []))[:1], [], query.found)

    def search(self, words: str, *, limit: int, category: str | None = None) -> list[Match]:
        """Whatever has something to do with these words, most alike first."""
        query = parse_query(words, self.rules)
        wordings = [respelled(wording, self._index.terms()) for wording in query.wordings]
        query = query._replace(wordings=wordings, in_plain_words=True)
        found = regex_hits(self._index, query)
        for starters in (False, True):
            found += alike(self._index, query, starters=starters, limit=_SEARCH_CANDIDATES + limit)
        return _matches(self._ranked((clue for clue in found if clue.score >= _LOOSE), category)[:limit])

    def get(self, pattern_id: str) -> Pattern | None:
        return self._index.get(pattern_id)

    def patterns(self) -> list[Pattern]:
        """The personal playbook's, and then the team's."""
        return self._index.patterns(starters=False)

    def starters(self) -> list[Pattern]:
        return self._index.patterns(starters=True)

    def _ranked(self, found: Iterable[Clue], category: str | None) -> list[Clue]:
        """The best clue for each pattern that may be shown, best first."""
        best: dict[int, Clue] = {}
        for clue in sorted(found, key=_rank):
            pattern = clue.card.pattern
            if pattern.is_in(category) and pattern.id not in self._index.facts.switched_off:
                best.setdefault(clue.card.key, clue)
        return list(best.values())


def _is_worth_telling(clue: Clue, query: Query) -> bool:
    """Stock advice is noise to somebody whose test has failed, or who has just made a mistake in their code."""
    if not clue.card.is_starter:
        return True
    return query.causes[clue.cause].kind is CauseKind.OTHER and not _vote_warning(clue.card.pattern)


def _harmless(match: Match) -> Match:
    """Without a starter's destructive steps. The user's own are theirs to see."""
    if match.pattern.origin != "starter":
        return match
    fixes = tuple(fix for fix in match.pattern.fixes if not fix.destructive)
    return match._replace(pattern=match.pattern._replace(fixes=fixes))


def _rank(clue: Clue) -> tuple[bool, bool, float, bool, int]:
    pattern = clue.card.pattern
    points = 100 * clue.score + clue.merit + _merit_of_votes(pattern) - _LATER_CAUSE_POINTS * clue.cause
    harmful = _vote_warning(pattern) is not None
    return harmful, not clue.is_certain, -points, clue.card.is_starter, clue.card.position


def _merit_of_votes(pattern: Pattern) -> float:
    """In points of score, from -10 to 10."""
    ratio = (pattern.helpful + _PRIOR_VOTES) / (pattern.helpful + pattern.harmful + 2 * _PRIOR_VOTES)
    return _VOTE_POINTS * (ratio - 0.5)


def _vote_warning(pattern: Pattern) -> str | None:
    if pattern.harmful > pattern.helpful + (_STARTER_CREDIT if pattern.origin == "starter" else 0):
        return f"mostly voted harmful ({pattern.harmful} of {pattern.helpful + pattern.harmful} votes)"
    return None


def _matches(found: Iterable[Clue]) -> list[Match]:
    return [Match(card.pattern, round(100 * score), why, _vote_warning(card.pattern)) for card, score, why, *_ in found]
