"""Reading the index of patterns: an SQLite file that is replaced, never changed, and can always be made again."""

import json
import sqlite3
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property

from slsm_memory.lookup.likeness import Profile
from slsm_memory.lookup.sieve import anchors_in, sift
from slsm_memory.lookup.terms import Terms, Wording
from slsm_memory.patterns import Fix, Origin, Pattern, Variant
from slsm_reflect.hints import TYPE_CHECKING, Any
from slsm_reflect.rules import Mask, Rules
from slsm_reflect.tuples import NamedTuple

if TYPE_CHECKING:
    from slsm_memory.lookup.breadth import Stock
    from slsm_memory.lookup.known import Known

_IN_LIST = "IN (SELECT value FROM json_each(?))"


class Stamp(NamedTuple):
    """Checksums of what an index was made from."""

    program: str
    config: str
    playbooks: str


class Facts(NamedTuple):
    stamp: Stamp
    coverage: str  # a hash of all that decides which errors the playbooks cover
    rules: Rules
    faults: list[str]
    broken: list[Origin]  # the playbooks that could not be read at all
    starter_votes: dict[str, tuple[int, int]]
    switched_off: list[str]


class Card(NamedTuple):
    """A pattern as the index holds it."""

    key: int
    general: bool
    position: int
    pattern: Pattern
    profile: Profile
    messages: Sequence[str] = ()  # the causal lines of the symptoms of one of the user's

    @property
    def is_starter(self) -> bool:
        return self.pattern.origin == "starter"

    @property
    def is_specific_starter(self) -> bool:
        return self.is_starter and not self.general


class Bridge(NamedTuple):
    starter: int
    card: int
    needs: list[str]


class Index:
    def __init__(self, db: sqlite3.Connection, rebuild: Callable[[], sqlite3.Connection] | None = None) -> None:
        self.db, self._rebuild = db, rebuild
        self.facts = read_facts(db)
        self._known: dict[int, Known] = {}

    def close(self) -> None:
        self.db.close()

    def cards(self, keys: Iterable[int]) -> dict[int, Card]:
        rows = self._rows(
            f"SELECT key, general, position, json(pattern), json(profile), json(messages) "
            f"FROM cards JOIN bodies ON card = key WHERE key {_IN_LIST}",
            list(keys),
        )
        return {
            key: Card(key, bool(general), position, self._pattern(pattern), _profile(profile), json.loads(messages))
            for key, general, position, pattern, profile, messages in rows
        }

    def known(self, card: Card) -> "Known":
        """For one of the user's patterns. Most errors come near none, and need not wait for this import."""
        from slsm_memory.lookup.known import Known

        if card.key not in self._known:
            self._known[card.key] = Known(card.pattern, self.facts.rules, card.messages, self)
        return self._known[card.key]

    @cached_property
    def stock(self) -> "Stock":
        from slsm_memory.lookup.breadth import Stock

        return Stock(self._rows("SELECT starter, symptom FROM starter_symptoms"))

    def is_broad(self, pattern: Pattern) -> bool:
        return not pattern.place and bool(self.stock.caught_by(pattern.pattern))

    def keys(self, *, starters: bool) -> list[int]:
        return [key for (key,) in self._rows("SELECT key FROM cards WHERE starter = ?", starters)]

    def patterns(self, *, starters: bool) -> list[Pattern]:
        query = "SELECT json(pattern) FROM cards JOIN bodies ON card = key WHERE starter = ? ORDER BY position"
        return [self._pattern(text) for (text,) in self._rows(query, starters)]

    def get(self, pattern_id: str) -> Pattern | None:
        query = f"SELECT json(pattern) FROM cards JOIN bodies ON card = key WHERE id {_IN_LIST} ORDER BY position"
        return next((self._pattern(text) for (text,) in self._rows(query, [pattern_id])), None)

    def regex_candidates(self, text: str) -> dict[int, int]:
        """The cards whose regex may match, each with the length of the text that it spells out."""
        folded = text.casefold()
        query = f"SELECT card, literals FROM anchors WHERE anchor {_IN_LIST}"
        return sift(self._rows(query, list(anchors_in(folded))), folded)

    def term_candidates(self, terms: Terms, *, starters: bool, limit: int) -> list[int]:
        """The cards that have most of these weighted terms."""
        query = (
            "SELECT card FROM json_each(?) AS asked CROSS JOIN postings ON starter = ? AND term = asked.key "
            "GROUP BY card ORDER BY sum(asked.value * weight) DESC, card LIMIT ?"
        )
        return [card for (card,) in self._rows(query, terms, starters, limit)]

    def terms(self) -> list[str]:
        return [term for (term,) in self._rows("SELECT DISTINCT term FROM postings ORDER BY term")]

    def rarities(self, terms: Iterable[str]) -> Terms:
        return dict(self._rows(f"SELECT term, rarity FROM rarities WHERE term {_IN_LIST}", list(terms)))

    def bridges(self, end: str, keys: Iterable[int]) -> list[Bridge]:
        """The bridges that have one of these keys at their `end`: "starter" or "card"."""
        rows = self._rows(f"SELECT starter, card, json(needs) FROM bridges WHERE {end} {_IN_LIST}", list(keys))
        return [Bridge(starter, card, json.loads(needs)) for starter, card, needs in rows]

    def own_anchors(self) -> list[tuple[str, int, str]]:
        return self._rows("SELECT anchor, card, literals FROM anchors JOIN cards ON key = card WHERE NOT starter")

    def own_shapes(self) -> list[tuple[str, int]]:
        return self._rows("SELECT shape, card FROM shapes JOIN cards ON key = card ORDER BY position")

    def _rows(self, query: str, *arguments: object) -> list[Any]:
        values = [json.dumps(value) if isinstance(value, list | dict) else value for value in arguments]
        try:
            return self.db.execute(query, values).fetchall()
        except sqlite3.DatabaseError:  # damage shows only when its page is read
            if not self._rebuild:
                raise
            self.db.close()
            self.db = self._rebuild()
            return self.db.execute(query, values).fetchall()

    def _pattern(self, text: str) -> Pattern:
        pattern = Pattern._make(tuple(field) if isinstance(field, list) else field for field in json.loads(text))
        if pattern.origin == "starter":
            helpful, harmful = self.facts.starter_votes.get(pattern.id, (0, 0))
            pattern = pattern._replace(helpful=helpful, harmful=harmful)
        fixes, variants = map(Fix._make, pattern.fixes), map(Variant._make, pattern.variants)
        return pattern._replace(fixes=tuple(fixes), variants=tuple(variants))


def read_facts(db: sqlite3.Connection) -> Facts:
    facts = Facts(*json.loads(db.execute("SELECT json FROM facts").fetchone()[0]))
    rules = Rules._make(map(tuple, facts.rules))
    return facts._replace(stamp=Stamp(*facts.stamp), rules=rules._replace(masks=tuple(map(Mask._make, rules.masks))))


def _profile(text: str) -> Profile:
    wordings, near_misses, phrases, vocabulary, subject, spelled = json.loads(text)
    return Profile(_wordings(wordings), _wordings(near_misses), phrases, vocabulary, frozenset(subject), spelled)


def _wordings(rows: list[Any]) -> list[Wording]:
    return [Wording(terms, frozenset(signals)) for terms, signals in rows]
