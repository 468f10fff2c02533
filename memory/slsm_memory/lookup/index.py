"""Reading the index of patterns: an SQLite file that is replaced, never changed, and can always be made again."""

import json
import sqlite3
from collections.abc import Iterable
from typing import Any, NamedTuple, Self

from slsm_memory.lookup.sieve import anchors_in, sift
from slsm_memory.lookup.similarity import Profile
from slsm_memory.lookup.sources import Sources
from slsm_memory.lookup.terms import Terms, Wording
from slsm_memory.playbook.patterns import Fix, Pattern
from slsm_reflect.rules import Mask, Rules

_IN_LIST = "IN (SELECT value FROM json_each(?))"


class Facts(NamedTuple):
    basis: str
    digest: str
    coverage: str  # a hash of all that decides which errors the playbooks cover
    rules: Rules
    faults: list[str]
    starter_votes: dict[str, tuple[int, int]]
    switched_off: list[str]


class Entry(NamedTuple):
    key: int
    general: bool
    position: int
    pattern: Pattern
    profile: Profile

    @property
    def is_starter(self) -> bool:
        return self.pattern.origin == "starter"


class Bridge(NamedTuple):
    starter: int
    entry: int
    needs: list[str]


class Index:
    def __init__(self, sources: Sources, db: sqlite3.Connection) -> None:
        self._sources = sources
        self._db = db
        self.facts = read_facts(db)

    @classmethod
    def open(cls, sources: Sources) -> Self:
        saved = None
        try:
            saved = sqlite3.connect(f"{sources.index_file.as_uri()}?mode=ro&immutable=1", uri=True)
            index = cls(sources, saved)
            if (index.facts.basis, index.facts.digest) == (sources.basis(), sources.digest()):
                return index
        except (sqlite3.DatabaseError, TypeError, ValueError):
            pass  # missing, damaged, or written by another version
        return cls(sources, _rebuild(sources, saved))

    @classmethod
    def afresh(cls, sources: Sources) -> Self:
        return cls(sources, _rebuild(sources, None))

    def close(self) -> None:
        self._db.close()

    def entries(self, keys: Iterable[int]) -> dict[int, Entry]:
        rows = self._rows(
            f"SELECT key, general, position, json(pattern), json(profile) FROM entries JOIN bodies ON entry = key "
            f"WHERE key {_IN_LIST}",
            list(keys),
        )
        return {row[0]: Entry(row[0], bool(row[1]), row[2], self._pattern(row[3]), _profile(row[4])) for row in rows}

    def keys(self, *, starters: bool) -> list[int]:
        return [key for (key,) in self._rows("SELECT key FROM entries WHERE starter = ?", starters)]

    def patterns(self, *, starters: bool) -> list[Pattern]:
        query = "SELECT json(pattern) FROM entries JOIN bodies ON entry = key WHERE starter = ? ORDER BY position"
        return [self._pattern(text) for (text,) in self._rows(query, starters)]

    def get(self, pattern_id: str) -> Pattern | None:
        query = f"SELECT json(pattern) FROM entries JOIN bodies ON entry = key WHERE id {_IN_LIST} ORDER BY position"
        return next((self._pattern(text) for (text,) in self._rows(query, [pattern_id])), None)

    def regex_candidates(self, text: str) -> dict[int, int]:
        """The entries whose regex may match, each with the length of the text that it spells out."""
        folded = text.casefold()
        query = f"SELECT entry, literals FROM anchors WHERE anchor {_IN_LIST}"
        return sift(self._rows(query, list(anchors_in(folded))), folded)

    def term_candidates(self, terms: Terms, *, starters: bool, limit: int) -> list[int]:
        """The entries that have most of these weighted terms."""
        query = (
            "SELECT entry FROM json_each(?) AS asked CROSS JOIN postings ON starter = ? AND term = asked.key "
            "GROUP BY entry ORDER BY sum(asked.value * weight) DESC, entry LIMIT ?"
        )
        return [entry for (entry,) in self._rows(query, terms, starters, limit)]

    def terms(self) -> list[str]:
        return [term for (term,) in self._rows("SELECT DISTINCT term FROM postings ORDER BY term")]

    def rarities(self, terms: Iterable[str]) -> Terms:
        return dict(self._rows(f"SELECT term, rarity FROM rarities WHERE term {_IN_LIST}", list(terms)))

    def bridges(self, end: str, keys: Iterable[int]) -> list[Bridge]:
        """The bridges that have one of these keys at their `end`: "starter" or "entry"."""
        rows = self._rows(f"SELECT starter, entry, json(needs) FROM bridges WHERE {end} {_IN_LIST}", list(keys))
        return [Bridge(starter, entry, json.loads(needs)) for starter, entry, needs in rows]

    def own_anchors(self) -> list[tuple[str, int, str]]:
        return self._rows("SELECT anchor, entry, literals FROM anchors JOIN entries ON key = entry WHERE NOT starter")

    def own_shapes(self) -> list[tuple[str, int]]:
        return self._rows("SELECT shape, entry FROM shapes JOIN entries ON key = entry ORDER BY position DESC")

    def _rows(self, query: str, *arguments: object) -> list[Any]:
        values = [json.dumps(value) if isinstance(value, list | dict) else value for value in arguments]
        try:
            return self._db.execute(query, values).fetchall()
        except sqlite3.DatabaseError:  # damage shows only when its page is read
            self._db.close()
            self._db = _rebuild(self._sources, None)
            return self._db.execute(query, values).fetchall()

    def _pattern(self, text: str) -> Pattern:
        pattern = Pattern._make(tuple(field) if isinstance(field, list) else field for field in json.loads(text))
        if pattern.origin == "starter":
            helpful, harmful = self.facts.starter_votes.get(pattern.id, (0, 0))
            pattern = pattern._replace(helpful=helpful, harmful=harmful)
        return pattern._replace(fixes=tuple(map(Fix._make, pattern.fixes)))


def read_facts(db: sqlite3.Connection) -> Facts:
    facts = Facts(*json.loads(db.execute("SELECT json FROM facts").fetchone()[0]))
    rules = Rules._make(map(tuple, facts.rules))
    return facts._replace(rules=rules._replace(masks=tuple(map(Mask._make, rules.masks))))


def _profile(text: str) -> Profile:
    wordings, near_misses, phrases, vocabulary, subject, names = json.loads(text)
    return Profile(_wordings(wordings), _wordings(near_misses), phrases, vocabulary, frozenset(subject), names)


def _wordings(rows: list[Any]) -> list[Wording]:
    return [Wording(terms, frozenset(signals)) for terms, signals in rows]


def _rebuild(sources: Sources, saved: sqlite3.Connection | None) -> sqlite3.Connection:
    from slsm_memory.lookup.indexing import rebuild  # most look-ups never need it, or the YAML reader behind it

    return rebuild(sources, saved)
