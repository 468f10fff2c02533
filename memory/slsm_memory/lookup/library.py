"""All the patterns that can answer a query: the user's, the team's and the starters."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple, Self

from slsm_memory.home import Home
from slsm_memory.lookup.cache import Cache
from slsm_memory.lookup.clues import Clue, alike, judge, matches, regex_hits
from slsm_memory.lookup.index import Card, Index
from slsm_memory.lookup.query import Query, parse_query
from slsm_memory.lookup.terms import respelled
from slsm_memory.patterns import Pattern
from slsm_memory.playbook.regexes import compile_pattern
from slsm_memory.starters.situation import situation_of, tailored
from slsm_reflect.compiling import lazy
from slsm_reflect.diagnosis.signals import signals_in
from slsm_reflect.output.causes import Cause, CauseKind

_MAX_POSSIBLE = 3
_LOOSE = 0.2
_SEARCH_CANDIDATES = 200
_PRIOR_VOTES = 2  # of each kind, so that one vote says little and forty say much
_VOTE_POINTS = 20
_LATER_CAUSE_POINTS = 15
_WRAPPER_POINTS = 10  # a catch-all for a panic or a rejection says less than one for the error inside it
_STARTER_CREDIT = 2  # harmful votes that a starter outlasts: one misfit says little of stock advice
_QUOTED_VALUE = lazy(r"""(?<!\w) (["'`]) .*? \1 (?!\w)""")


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

    def look_up(
        self,
        text: str,
        *,
        limit: int = 5,
        category: str | None = None,
        printed: bool = False,
        folder: Path | None = None,
    ) -> Answer:
        """The patterns for an error or its description, the user's own first. Raises SlsmError if it is too long.

        Text that is known to be `printed` by a program is never given the latitude of a description.
        With a `folder`, the fixes are fitted to the error and to that folder. Without, they are as written.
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

        def shown(clues: list[Clue]) -> list[Match]:
            return [_match(clue, self._fitted(clue, query, "", folder) if folder else None) for clue in clues]

        return Answer(shown(sure[:limit]), shown(possible[: min(limit, _MAX_POSSIBLE)]), query.found)

    def unasked(self, output: str, command: str, folder: Path, *, quoting: bool = False) -> Answer:
        """The causes of a failure of `command`, and at most one match that is worth interrupting somebody for.

        With `quoting`, it is for a person: its commands may hold text from the output, and it may be unconfirmed
        or have no fix yet. Without, it is for an agent, which takes what it is told for an instruction.
        """
        query = parse_query(output, self.rules, command)._replace(in_plain_words=False)
        clues = self._ranked(judge(self._index, query)[0], None)

        def fitted(clue: Clue) -> Match:
            return _match(clue, self._fitted(clue, query, command, folder, quoting))

        own = [fitted(clue) for clue in clues if not clue.card.is_starter]
        own = [match for match in own if quoting or (match.pattern.confirmed and not match.warning)]
        # Only the best starter is considered: if that one is not worth giving, the next is a worse fit.
        best = [clue for clue in clues if clue.card.is_starter][:1]
        stock = [_harmless(fitted(clue)) for clue in best if _is_worth_telling(clue, query)]
        with_fix = [match for match in own + stock if match.pattern.fixes and not match.pattern.plain_bug]
        return Answer((with_fix or (own if quoting else []))[:1], [], query.found)

    def search(self, words: str, *, limit: int, category: str | None = None) -> list[Match]:
        """Whatever has something to do with these words, most alike first."""
        query = parse_query(words, self.rules)
        wordings = [respelled(wording, self._index.terms()) for wording in query.wordings]
        query = query._replace(wordings=wordings, in_plain_words=True)
        found = regex_hits(self._index, query)
        for starters in (False, True):
            found += alike(self._index, query, starters=starters, limit=_SEARCH_CANDIDATES + limit)
        ranked = self._ranked((clue for clue in found if clue.score >= _LOOSE), category)
        return list(map(_match, ranked[:limit]))

    def is_same_anywhere(self, message: str) -> bool:
        """Whether a starter knows it as one problem with one fix, so that its place in the code is beside the point."""
        hits = (hit.card for hit in regex_hits(self._index, parse_query(message, self.rules)))
        return any(card.is_specific_starter and not (card.pattern.several or card.pattern.plain_bug) for card in hits)

    def get(self, pattern_id: str) -> Pattern | None:
        return self._index.get(pattern_id)

    def patterns(self) -> list[Pattern]:
        """The personal playbook's, and then the team's."""
        return self._index.patterns(starters=False)

    def starters(self) -> list[Pattern]:
        return self._index.patterns(starters=True)

    def _fitted(self, clue: Clue, query: Query, command: str, folder: Path, quoting: bool = True) -> Pattern:
        situation = situation_of(query.causes[clue.cause], query.whole, self.rules, command, folder)
        return tailored(clue.card.pattern, situation._replace(takes_text=quoting))

    def _ranked(self, found: Iterable[Clue], category: str | None) -> list[Clue]:
        """The best clue for each pattern that may be shown, best first."""
        best: dict[int, Clue] = {}
        for clue in sorted(found, key=_rank):
            pattern = clue.card.pattern
            if pattern.is_in(category) and pattern.id not in self._index.facts.switched_off:
                best.setdefault(clue.card.key, clue)
        return list(best.values())


def _is_worth_telling(starter: Clue, query: Query) -> bool:
    """Stock advice is noise to somebody who has just made a mistake in their code."""
    # A catch-all that only fits a detail, such as the errno under "linker not found", misses the point.
    misses_the_point = starter.card.general and not matches(starter.card.pattern, query.causes[starter.cause].message)
    cause = query.causes[starter.cause]
    is_bug = cause.kind is not CauseKind.OTHER and not _only_looks_like_a_bug(cause, starter.card)
    return not (is_bug or misses_the_point or _vote_warning(starter.card.pattern))


def _only_looks_like_a_bug(cause: Cause, starter: Card) -> bool:
    """An old runtime or a wrong setting can end in a TypeError or a diagnostic, which its starter then knows."""
    span = None if starter.general else compile_pattern(starter.pattern.pattern).search(cause.message)
    if not span or any(value.start() < span[0] < value.end() for value in _QUOTED_VALUE.finditer(cause.message)):
        return False
    known = frozenset[str]().union(*(wording.signals for wording in starter.profile.wordings))
    return all(signal in known for signal in signals_in(cause.message) if signal.startswith("class:"))


def _harmless(match: Match) -> Match:
    fixes = tuple(fix for fix in match.pattern.fixes if not fix.destructive)
    return match._replace(pattern=match.pattern._replace(fixes=fixes))


def _rank(clue: Clue) -> tuple[bool, bool, float, bool, int]:
    pattern = clue.card.pattern
    points = 100 * clue.score + clue.merit + _merit_of_votes(pattern) - _LATER_CAUSE_POINTS * clue.cause
    points -= _WRAPPER_POINTS * (clue.card.general and pattern.plain_bug)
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


def _match(clue: Clue, fitted: Pattern | None = None) -> Match:
    return Match(fitted or clue.card.pattern, round(100 * clue.score), clue.why, _vote_warning(clue.card.pattern))
