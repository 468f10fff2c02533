"""All the patterns that can answer a query: the user's, the team's and the starters."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple, Self

from slsm_memory.home import Home
from slsm_memory.lookup.evidence import Evidence, alike, regex_hits
from slsm_memory.lookup.index import Index
from slsm_memory.lookup.judging import judge
from slsm_memory.lookup.question import read_question
from slsm_memory.lookup.sources import Sources
from slsm_memory.lookup.spelling import respelled
from slsm_memory.lookup.votes import merit_of_votes, vote_warning
from slsm_memory.playbook.patterns import Pattern

_MAX_POSSIBLE = 3
_LOOSE = 0.2
_SEARCH_CANDIDATES = 200


class Match(NamedTuple):
    pattern: Pattern
    score: int  # from 0 to 100
    why: str  # never quotes the query, so it is safe to show wherever the pattern is
    warning: str | None


class Answer(NamedTuple):
    matches: list[Match]
    possible: list[Match]


class Library:
    def __init__(self, index: Index) -> None:
        self._index = index
        self.faults = index.facts.faults
        self.rules = index.facts.rules

    @classmethod
    def open(cls, home: Home, repo: Path | None, *, afresh: bool = False) -> Self:
        sources = Sources.of(home, repo)
        return cls(Index.afresh(sources) if afresh else Index.open(sources))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._index.close()

    def look_up(self, text: str, *, limit: int = 5, category: str | None = None, printed: bool = False) -> Answer:
        """The patterns for an error or its description, the user's own first. Raises SlsmError if it is too long.

        Text that is known to be `printed` by a program is never given the latitude of a description.
        """
        question = read_question(text, self.rules)
        sure, unsure = judge(self._index, question._replace(in_plain_words=False) if printed else question)
        sure = sorted(self._ranked(sure, category), key=lambda evidence: evidence.entry.is_starter)
        taken = {evidence.entry.key for evidence in sure}
        possible = [
            evidence
            for evidence in self._ranked(unsure, category)
            if evidence.entry.key not in taken and not (sure and evidence.entry.is_starter)
        ]
        return Answer(_matches(sure[:limit]), _matches(possible[: min(limit, _MAX_POSSIBLE)]))

    def search(self, words: str, *, limit: int, category: str | None = None) -> list[Match]:
        """Whatever has something to do with these words, most alike first."""
        question = read_question(words, self.rules)
        wordings = [respelled(self._index, wording) for wording in question.wordings]
        question = question._replace(wordings=wordings, in_plain_words=True)
        found = regex_hits(self._index, question)
        for starters in (False, True):
            found += alike(self._index, question, starters=starters, limit=_SEARCH_CANDIDATES + limit)
        return _matches(self._ranked((evidence for evidence in found if evidence.score >= _LOOSE), category)[:limit])

    def get(self, pattern_id: str) -> Pattern | None:
        return self._index.get(pattern_id)

    def patterns(self) -> list[Pattern]:
        """The personal playbook's, and then the team's."""
        return self._index.patterns(starters=False)

    def _ranked(self, found: Iterable[Evidence], category: str | None) -> list[Evidence]:
        """The best evidence for each pattern that may be shown, best first."""
        best: dict[int, Evidence] = {}
        for evidence in sorted(found, key=_rank):
            pattern = evidence.entry.pattern
            if pattern.is_in(category) and pattern.id not in self._index.facts.switched_off:
                best.setdefault(evidence.entry.key, evidence)
        return list(best.values())


def _rank(evidence: Evidence) -> tuple[bool, bool, float, bool, int]:
    pattern = evidence.entry.pattern
    points = 100 * evidence.score + evidence.merit + merit_of_votes(pattern)
    harmful = vote_warning(pattern) is not None
    return harmful, not evidence.is_certain, -points, evidence.entry.is_starter, evidence.entry.position


def _matches(found: Iterable[Evidence]) -> list[Match]:
    return [
        Match(entry.pattern, round(100 * score), why, vote_warning(entry.pattern)) for entry, score, why, _ in found
    ]
