"""Whether an error in a log is one that the user's playbooks already know."""

from collections import defaultdict
from pathlib import Path
from typing import TYPE_CHECKING, Self

from slsm_memory.errors import SlsmError
from slsm_memory.home import Home
from slsm_memory.lookup.hits import hit_in, merit_of
from slsm_memory.lookup.kinds import kind_of
from slsm_memory.lookup.sieve import anchors_in, sift
from slsm_memory.patterns import Pattern
from slsm_memory.repo import playbook_paths
from slsm_reflect.diagnosis.diagnose import Diagnosis
from slsm_reflect.identity.relations import Use

if TYPE_CHECKING:
    from slsm_memory.lookup.index import Card, Index


class Coverage:
    """Stricter than a look-up: a covered error is never proposed, so being alike is not enough."""

    def __init__(self, home: Home, repo: Path | None) -> None:
        self._home, self._repo = home, repo
        self._stamp = self._current_stamp()
        self._index = _index_of(home, repo) if self._stamp else None
        if self._index and "personal" in self._index.facts.broken:  # or every known error would be proposed again
            self._index.close()
            raise SlsmError(self._index.facts.faults[0])
        self.digest = self._index.facts.coverage if self._index else "none"
        self._shapes: dict[str, list[int]] = defaultdict(list)
        for shape, card in self._index.own_shapes() if self._index else ():
            self._shapes[shape].append(card)
        self._anchored: dict[str, list[tuple[int, str]]] = defaultdict(list)
        for anchor, card, literals in self._index.own_anchors() if self._index else ():
            self._anchored[anchor].append((card, literals))
        self._loaded: dict[int, Card] = {}

    @classmethod
    def open(cls, home: Home, repo: Path | None) -> Self:
        return cls(home, repo)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        if self._index:
            self._index.close()

    def stale(self) -> bool:
        """Whether a playbook has been written, made or removed since this was opened."""
        return self._current_stamp() != self._stamp

    def covering(self, cause: str, text: str, service: str = "") -> str | None:
        """The id of the pattern that knows this error. Of several, the one whose regex spells out most of it."""
        if not self._index or not self._anchored:
            return None
        seen, folded = Diagnosis(cause, text, self._index.facts.rules, kind_of), f"{cause}\n{text}".casefold()
        anchors = self._anchored.keys() & anchors_in(folded)
        candidates = sift((row for anchor in anchors for row in self._anchored[anchor]), folded)
        same_shape = self._shapes.get(seen.wording.template, ()) if self._shapes else ()
        candidates = dict.fromkeys(same_shape, 0) | candidates
        found = []
        for key, specificity in candidates.items():
            card = self._load(self._index, key)
            hit = hit_in(card.pattern, seen)
            if (hit or key in same_shape) and _is_for(card.pattern, service):
                verdict = self._index.known(card).judge_as(seen, hit)
                merit = merit_of(hit, card.pattern, specificity) if hit else 0
                found += (
                    [(verdict.distance, -merit, card.position, card.pattern.id)] if verdict.allows(Use.KNOWN) else []
                )
        return min(found)[-1] if found else None

    def _load(self, index: "Index", key: int) -> "Card":
        if key not in self._loaded:
            self._loaded |= index.cards([key])
        return self._loaded[key]

    def _current_stamp(self) -> list[tuple[int, int, int]]:
        playbooks = playbook_paths(self._home, self._repo).values()
        stats = [path.stat() for path in playbooks if path.exists()]
        return [(stat.st_ino, stat.st_size, stat.st_ctime_ns) for stat in stats]


def _index_of(home: Home, repo: Path | None) -> "Index":
    from slsm_memory.lookup.cache import Cache

    return Cache(home, repo).open()


def _is_for(pattern: Pattern, service: str) -> bool:
    return not pattern.services or service.casefold() in map(str.casefold, pattern.services)
