"""The playbooks that apply in one place: the personal one, the repository's, and the starter patterns beneath."""

from pathlib import Path
from typing import Self

from slsm_memory.config.settings import load_settings
from slsm_memory.home import Home
from slsm_memory.patterns import Origin, Pattern
from slsm_memory.playbook.changes import Changes, unknown_pattern
from slsm_memory.playbook.entries import mapping
from slsm_memory.playbook.file import StarterState, usable_playbook
from slsm_memory.playbook.hiding import redacted, redacted_pattern
from slsm_memory.playbook.ids import STARTER_PREFIX
from slsm_memory.playbook.votes import vote_reasons
from slsm_memory.repo import playbook_paths, trusted_with_playbook
from slsm_memory.starters import load_starters
from slsm_memory.yaml_text import Document
from slsm_reflect.rules import Rules
from slsm_reflect.tuples import NamedTuple


class Shelf(NamedTuple):
    documents: dict[Origin, Document]
    patterns: list[Pattern]  # the usable ones, personal before team
    faults: list[str]
    starter_states: dict[str, StarterState]
    rules: Rules

    @classmethod
    def read(cls, home: Home, repo: Path | None) -> Self:
        shelf = cls({}, [], [], {}, load_settings(home).rules)
        for origin, path in playbook_paths(home, repo).items():
            shelf.documents[origin], contents = usable_playbook(path, origin, shelf.rules)
            shelf.patterns.extend(contents.patterns)
            shelf.faults.extend(contents.faults)
            if origin == "personal":
                shelf.starter_states.update(contents.starters)
        return shelf

    def starters(self) -> list[Pattern]:
        """With the user's votes, and with those that are switched off."""
        patterns = [starter.pattern for starter in load_starters()]
        states = [self.starter_states.get(pattern.id, StarterState()) for pattern in patterns]
        return [
            pattern._replace(helpful=state.helpful, harmful=state.harmful)
            for pattern, state in zip(patterns, states, strict=True)
        ]

    def votes(self) -> tuple[int, int]:
        """Helpful and harmful, with those on starter patterns."""
        voted: list[Pattern | StarterState] = [*self.patterns, *self.starter_states.values()]
        return sum(each.helpful for each in voted), sum(each.harmful for each in voted)

    def is_enabled(self, pattern: Pattern) -> bool:
        return self.starter_states.get(pattern.id, StarterState()).enabled

    def find(self, pattern_id: str) -> tuple[Pattern, list[dict[str, str]]]:
        """Any pattern, also one whose regex is faulty, and the reasons that were given with its votes."""
        opened = [Changes(document, origin, {}) for origin, document in self.documents.items()]
        if pattern_id.startswith(STARTER_PREFIX):
            entries = [(pattern, mapping(opened[0].starters.get(pattern.id))) for pattern in self.starters()]
        else:
            entries = [
                (pattern, changes.entries[at]) for changes in opened for at, pattern in changes.patterns().items()
            ]
        for pattern, entry in entries:
            if pattern.id == pattern_id:
                return redacted_pattern(pattern, self.rules), redacted(vote_reasons(entry), self.rules)
        near = [pattern.id for pattern, _ in entries if pattern.origin == "starter"]
        raise unknown_pattern(pattern_id, near)


def covering_patterns(home: Home, repo: Path | None) -> dict[str, Pattern]:
    """All that may cover a stored error, by id: the patterns that apply here, and those of trusted repositories."""
    repos = (*trusted_with_playbook(home), repo)
    playbooks = {path: origin for each in repos for origin, path in playbook_paths(home, each).items()}
    rules = load_settings(home).rules
    contents = (usable_playbook(path, origin, rules)[1] for path, origin in playbooks.items())
    return {pattern.id: pattern for each in contents for pattern in each.patterns}
