"""All the patterns that can answer a query: the user's, the team's and the starters."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from slsm_memory.home import Home
from slsm_memory.lookup.answers import weigh
from slsm_memory.lookup.cache import Cache
from slsm_memory.lookup.clues import Clue, alike, regex_hits
from slsm_memory.lookup.hits import Hit, hit_in, matches
from slsm_memory.lookup.index import Index
from slsm_memory.lookup.kinds import kind_of
from slsm_memory.lookup.query import Query, parse_query, query_of
from slsm_memory.lookup.terms import respelled
from slsm_memory.patterns import Pattern
from slsm_memory.starters.borrowing import lender_of
from slsm_memory.starters.situation import Situation, situation_of, tailored
from slsm_reflect.diagnosis.diagnose import Diagnosis
from slsm_reflect.hints import TYPE_CHECKING, Self
from slsm_reflect.identity.relations import Use, Verdict
from slsm_reflect.output.causes import Cause
from slsm_reflect.tuples import NamedTuple

if TYPE_CHECKING:
    from slsm_memory.lookup.breadth import Stock

_MAX_POSSIBLE = 3
_LOOSE = 0.2
_SEARCH_CANDIDATES = 200
_PRIOR_VOTES = 2  # of each kind, so that one vote says little and forty say much
_VOTE_POINTS = 20
_LATER_CAUSE_POINTS = 15
_WRAPPER_POINTS = 10  # a catch-all for a panic or a rejection says less than one for the error inside it
_STARTER_CREDIT = 2  # harmful votes that a starter outlasts: one misfit says little of stock advice


class Match(NamedTuple):
    pattern: Pattern
    score: int  # from 0 to 100
    verdict: Verdict  # that of a confident match never quotes the error
    warning: str | None
    cause: Cause | None = None  # the one that it answers

    @property
    def why(self) -> str:
        return self.verdict.why


class Answer(NamedTuple):
    matches: list[Match]
    possible: list[Match]
    causes: Sequence[Cause] = ()  # best first

    @property
    def has_own_fix(self) -> bool:
        """One that a person has written or confirmed, and that has not been voted down."""
        own = (match.pattern for match in self.matches if match.pattern.origin != "starter" and not match.warning)
        return any(pattern.confirmed and pattern.fixes for pattern in own)


class Library:
    def __init__(self, index: Index) -> None:
        self._index = index
        self.faults = index.facts.faults
        self.rules = index.facts.rules

    @classmethod
    def open(cls, home: Home, repo: Path | None, *, afresh: bool = False, only_for: str = "") -> Self:
        """With `only_for`, it serves only to look that error up, and never waits for a large index to be made."""
        return cls(Cache(home, repo).open(afresh=afresh, only_for=only_for))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._index.close()

    @property
    def stock(self) -> "Stock":
        return self._index.stock

    def diagnosis(self, message: str, text: str = "") -> Diagnosis:
        """Of a cause that was stored with its trace."""
        return Diagnosis(message, text, self.rules, kind_of)

    def look_up(
        self, error: str | Diagnosis, *, limit: int = 5, category: str | None = None, folder: Path | None = None
    ) -> Answer:
        """The patterns for an error or its description, the user's own first. Raises SlsmError if it is too long.

        With a `folder`, other projects' lessons are only possible, and fixes are fitted. Without, they are as written.
        """
        query = parse_query(error, self.rules) if isinstance(error, str) else query_of(error)
        clues = self._ranked(weigh(self._index, query, folder), category)
        sure = [clue for clue in clues if clue.verdict.allows(Use.MATCH)]
        sure.sort(key=lambda clue: (not query.causes[clue.cause].is_own, clue.card.is_starter))
        possible = [
            clue for clue in clues if not clue.verdict.allows(Use.MATCH) and not (sure and clue.card.is_starter)
        ]

        def shown(clues: list[Clue]) -> list[Match]:
            return [_match(clue, query, self._fitted(clue, query, "", folder) if folder else None) for clue in clues]

        return Answer(shown(sure[:limit]), shown(possible[: min(limit, _MAX_POSSIBLE)]), query.found)

    def unasked(self, output: str, command: str, folder: Path, *, quoting: bool = False) -> Answer:
        """The causes of a failure of `command`, and at most one match that is worth interrupting somebody for.

        With `quoting`, it is for a person: its commands may hold text from the output, and it may be unconfirmed
        or have no fix yet. Without, it is for an agent, which takes what it is told for an instruction.
        """
        query = parse_query(output, self.rules, command)._replace(in_plain_words=False)
        told = (clue for clue in weigh(self._index, query, folder) if clue.verdict.allows(Use.TELL))
        clues = self._ranked((clue for clue in told if query.causes[clue.cause].is_own), None)

        def fitted(clue: Clue) -> Match:
            return _match(clue, query, self._fitted(clue, query, command, folder, quoting))

        own = [fitted(clue) for clue in clues if not clue.card.is_starter]
        own = [match for match in own if quoting or (match.pattern.confirmed and not match.warning)]
        # Only the best starter is considered: if that one is not worth giving, the next is a worse fit.
        best = [clue for clue in clues if clue.card.is_starter][:1]
        stock = [_harmless(fitted(clue)) for clue in best if _is_worth_telling(clue, query)]
        with_fix = [match for match in own + stock if match.pattern.fixes and not match.pattern.plain_bug]
        return Answer((with_fix or (own if quoting else []))[:1], [], query.found)

    def fix_for(self, seen: Diagnosis, pattern: Pattern | None = None, folder: Path | None = None) -> Pattern | None:
        """For an error from a log: the pattern that covers it, or else a starter that is sure, ready to be shown."""
        if pattern is None:
            sure = (match.pattern for match in self.look_up(seen).matches)
            pattern = next((each for each in sure if each.origin == "starter"), None)
        cause = query_of(seen).causes[0]
        return pattern and self._rendered(pattern, seen, situation_of(cause, seen.text, self.rules, folder=folder))

    def judge(self, pattern_id: str, seen: Diagnosis, folder: Path | None = None) -> Verdict | None:
        """How an error stands to one pattern. None if nothing brings the two together."""
        clues = [clue for clue in weigh(self._index, query_of(seen), folder) if clue.card.pattern.id == pattern_id]
        return min(clues, key=_rank).verdict if clues else None

    def search(self, words: str, *, limit: int, category: str | None = None) -> list[Match]:
        """Whatever has something to do with these words, most alike first."""
        query = parse_query(words, self.rules)
        wordings = [respelled(wording, self._index.terms()) for wording in query.wordings]
        query = query._replace(wordings=wordings, in_plain_words=True)
        found = regex_hits(self._index, query)
        for starters in (False, True):
            found += alike(self._index, query, starters=starters, limit=_SEARCH_CANDIDATES + limit)
        ranked = self._ranked((clue for clue in found if clue.score >= _LOOSE), category)
        return [_match(clue, query) for clue in ranked[:limit]]

    def get(self, pattern_id: str) -> Pattern | None:
        return self._index.get(pattern_id)

    def patterns(self) -> list[Pattern]:
        """The personal playbook's, and then the team's."""
        return self._index.patterns(starters=False)

    def starters(self) -> list[Pattern]:
        return self._index.patterns(starters=True)

    def _fitted(self, clue: Clue, query: Query, command: str, folder: Path, quoting: bool = True) -> Pattern:
        cause = query.causes[clue.cause]
        situation = situation_of(cause, query.whole, self.rules, command, folder)
        return self._rendered(clue.card.pattern, cause.diagnosis, situation._replace(takes_text=quoting))

    def _rendered(self, pattern: Pattern, seen: Diagnosis, situation: Situation) -> Pattern:
        """Every fix that is given for an error passes through here."""
        lender = self.get(lender_of(pattern)) if pattern.starter else None
        if not lender or lender.origin != "starter":
            return tailored(pattern, situation)
        # The pattern may have been widened to an echo of its error, from which the starter could read nothing.
        is_echo = not hit_in(lender, seen) and any(matches(lender, each) for each in pattern.symptoms)
        return tailored(pattern, situation, None if is_echo else lender)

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
    misses_the_point = starter.card.general and starter.hit is not Hit.MESSAGE
    is_bug = query.causes[starter.cause].diagnosis.fault.is_own_mistake
    return not (is_bug or misses_the_point or _vote_warning(starter.card.pattern))


def _harmless(match: Match) -> Match:
    fixes = tuple(fix for fix in match.pattern.fixes if not fix.destructive)
    return match._replace(pattern=match.pattern._replace(fixes=fixes))


def _rank(clue: Clue) -> tuple[bool, bool, bool, float, bool, int]:
    pattern = clue.card.pattern
    points = 100 * clue.score + clue.merit + _merit_of_votes(pattern) - _LATER_CAUSE_POINTS * clue.cause
    points -= _WRAPPER_POINTS * (clue.card.general and pattern.plain_bug)
    harmful = _vote_warning(pattern) is not None
    return (
        not clue.verdict.allows(Use.MATCH),
        harmful,
        not clue.is_certain,
        -points,
        clue.card.is_starter,
        clue.card.position,
    )


def _merit_of_votes(pattern: Pattern) -> float:
    """In points of score, from -10 to 10."""
    ratio = (pattern.helpful + _PRIOR_VOTES) / (pattern.helpful + pattern.harmful + 2 * _PRIOR_VOTES)
    return _VOTE_POINTS * (ratio - 0.5)


def _vote_warning(pattern: Pattern) -> str | None:
    if pattern.harmful > pattern.helpful + (_STARTER_CREDIT if pattern.origin == "starter" else 0):
        return f"mostly voted harmful ({pattern.harmful} of {pattern.helpful + pattern.harmful} votes)"
    return None


def _match(clue: Clue, query: Query, fitted: Pattern | None = None) -> Match:
    pattern, cause = clue.card.pattern, next(iter(query.causes[clue.cause :]), None)
    return Match(fitted or pattern, round(100 * clue.score), clue.verdict, _vote_warning(pattern), cause)
