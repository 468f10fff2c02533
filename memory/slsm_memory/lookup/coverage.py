"""Whether an error in a log is one that the user's playbooks already know."""

from collections import defaultdict
from pathlib import Path
from typing import Self

from slsm_memory.errors import SlsmError
from slsm_memory.home import Home
from slsm_memory.lookup.cache import Cache
from slsm_memory.lookup.clues import hit_in
from slsm_memory.lookup.index import Index
from slsm_memory.lookup.sieve import anchors_in, sift
from slsm_memory.patterns import Pattern
from slsm_memory.repo import playbook_paths
from slsm_reflect.diagnosis.cause import find_cause, place_fits
from slsm_reflect.diagnosis.masks import mask


class Coverage:
    """Stricter than a look-up: a covered error is never proposed, so being alike is not enough."""

    def __init__(self, home: Home, repo: Path | None) -> None:
        self._home, self._repo = home, repo
        self._stamp = self._current_stamp()
        cache = Cache(home, repo)
        self._index = cache.open() if any(path.exists() for path in cache.playbooks.values()) else None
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
        self._loaded: dict[int, tuple[Pattern, int]] = {}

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

    def covering(self, cause: str, text: str, service: str = "", place: str | None = None) -> str | None:
        """The id of the pattern whose regex matches best, or else of one that has a symptom of this very shape.

        Without a `place`, it is read from the text.
        """
        if not self._index or not self._anchored:
            return None
        folded = f"{cause}\n{text}".casefold()
        anchors = self._anchored.keys() & anchors_in(folded)
        candidates = sift((row for anchor in anchors for row in self._anchored[anchor]), folded)
        hits = [
            (hit.merit(pattern, specificity), -position, pattern)
            for key, specificity in candidates.items()
            for pattern, position in self._load(self._index, key)
            if (hit := hit_in(pattern, cause, text))
        ]
        patterns = [pattern for *_, pattern in sorted(hits, key=lambda hit: hit[:2], reverse=True)]
        if self._shapes:
            keys = self._shapes.get(mask(cause, self._index.facts.rules), ())
            patterns += [pattern for key in keys for pattern, _ in self._load(self._index, key)]
        if place is None:
            place = find_cause(text).place if any(pattern.place for pattern in patterns) else ""
        return next((pattern.id for pattern in patterns if _applies(pattern, service, place)), None)

    def _load(self, index: Index, key: int) -> list[tuple[Pattern, int]]:
        if key not in self._loaded:
            self._loaded |= {card.key: (card.pattern, card.position) for card in index.cards([key]).values()}
        return [self._loaded[key]] if key in self._loaded else []

    def _current_stamp(self) -> list[tuple[int, int, int]]:
        playbooks = playbook_paths(self._home, self._repo).values()
        stats = [path.stat() for path in playbooks if path.exists()]
        return [(stat.st_ino, stat.st_size, stat.st_ctime_ns) for stat in stats]


def _applies(pattern: Pattern, service: str, place: str) -> bool:
    in_its_services = not pattern.services or service.casefold() in map(str.casefold, pattern.services)
    return in_its_services and place_fits(pattern.place, place)
