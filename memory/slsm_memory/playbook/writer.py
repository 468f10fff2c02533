"""The one way to change a playbook: locked, reread, spliced, and replaced atomically."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Self

from slsm_memory.errors import SlsmError
from slsm_memory.files import replace_file
from slsm_memory.home import Home
from slsm_memory.patterns import Origin, Pattern
from slsm_memory.playbook.admission import admitted, masked_remark
from slsm_memory.playbook.changes import Changes, unknown_pattern
from slsm_memory.playbook.entries import Entry, mapping, revised_entry, to_entry, votes
from slsm_memory.playbook.file import Contents, read_playbook, sections, starter_state
from slsm_memory.playbook.hiding import redacted, redacted_pattern
from slsm_memory.playbook.history import History
from slsm_memory.playbook.ids import STARTER_PREFIX, TEAM_PREFIX, full_id, ledger_of, written_id
from slsm_memory.playbook.votes import with_vote
from slsm_memory.repo import main_branch_playbook, team_playbook
from slsm_memory.starters import load_starters
from slsm_memory.yaml_text import edited, read_document
from slsm_reflect.rules import Rules

Change = Callable[[Pattern], Pattern]


class Playbook:
    def __init__(self, home: Home, path: Path, origin: Origin, rules: Rules, *, is_copy: bool = False) -> None:
        self.path, self._is_copy = path, is_copy
        self.origin = origin
        self.rules = rules
        self._history = History(home, path, rules)

    @classmethod
    def personal(cls, home: Home, rules: Rules) -> Self:
        return cls(home, home.playbook, "personal", rules)

    @classmethod
    def team(cls, home: Home, repo: Path | None, rules: Rules) -> Self:
        if repo is None:
            raise SlsmError("a team playbook lives in a git repository. Run this inside one.")
        if team_playbook(repo).resolve() == home.playbook.resolve():
            raise SlsmError(f"the playbook of {repo} is your personal one. Leave out --repo.")
        if not team_playbook(repo).resolve().is_relative_to(repo.resolve()):  # a clone's links are a stranger's
            raise SlsmError(f"{team_playbook(repo)} is a link that leads out of the repository. Put a file there.")
        copy = main_branch_playbook(repo)
        return cls(home, copy or team_playbook(repo), "repo", rules, is_copy=bool(copy))

    @classmethod
    def holding(cls, pattern_id: str, home: Home, repo: Path | None, rules: Rules) -> Self:
        """The playbook to change for this id. What the user says about starter patterns goes in the personal one."""
        return cls.team(home, repo, rules) if pattern_id.startswith(TEAM_PREFIX) else cls.personal(home, rules)

    def get(self, pattern_id: str) -> Pattern:
        """As it is written, so that a faulty regex can be mended and a secret taken out."""
        return Changes(read_document(self.path), self.origin, {}).find(pattern_id)[1]

    def ids_with_regex(self, regex: str) -> list[str]:
        patterns = Changes(read_document(self.path), self.origin, {}).patterns().values()
        return [pattern.id for pattern in patterns if pattern.pattern == regex]

    def read(self) -> Contents:
        return read_playbook(self.path, self.origin, self.rules)

    def admitted(self, pattern: Pattern) -> Pattern:
        """As `add` would write it."""
        return admitted(pattern._replace(origin=self.origin), self.rules)

    def add(self, patterns: Iterable[Pattern], edits: Mapping[str, Change] | None = None) -> list[Pattern]:
        """Add them, and make any `edits` to others by id, in one write. Returns the patterns with their ids.

        A pattern keeps the id it came with if that is free. One that is already there is returned as it is.
        """
        wanted = list(map(self.admitted, patterns))
        with self.changing() as changes:
            for pattern_id, change in (edits or {}).items():
                self._revise(changes, pattern_id, change)
            present = {_identity(pattern): pattern for pattern in changes.patterns().values()}
            added = []
            for pattern in wanted:
                if _identity(pattern) not in present:
                    entry = to_entry(pattern)
                    added.append(changes.id_source.claim(entry) or changes.id_source.take(entry))
                    present[_identity(pattern)] = pattern._replace(id=added[-1], origin=self.origin)
                    changes.insert(entry | {"id": added[-1]})
            done = [_describe(verb, ids) for verb, ids in (("add", added), ("edit", [*(edits or ())])) if ids]
            changes.description = " and ".join(done)
        return [redacted_pattern(present[_identity(pattern)], self.rules) for pattern in wanted]

    def update(self, pattern_id: str, change: Change) -> Pattern:
        """`change` runs under the lock, on the pattern as the file has it then."""
        with self.changing(f"edit {pattern_id}") as changes:
            return self._revise(changes, pattern_id, change)

    def remove(self, *pattern_ids: str) -> list[Pattern]:
        with self.changing(_describe("remove", pattern_ids)) as changes:
            found = dict(changes.find(pattern_id) for pattern_id in pattern_ids)
            changes.entries = [entry for index, entry in enumerate(changes.entries) if index not in found]
        return [redacted_pattern(pattern, self.rules) for pattern in found.values()]

    def vote(self, pattern_id: str, helpful: bool, reason: str | None = None) -> Pattern:
        starter = _find_starter(pattern_id) if pattern_id.startswith(STARTER_PREFIX) else None
        reason = redacted(reason, self.rules)
        with self.changing(f"mark {pattern_id} {'helpful' if helpful else 'harmful'}") as changes:
            if starter:
                pattern = starter
                entry = with_vote(_starter_entry(changes, pattern_id), pattern_id, helpful, reason)
                changes.starters[pattern_id] = entry
            else:
                index, pattern = changes.find(pattern_id)
                if (is_shared := self.origin == "repo") and reason:
                    reason = masked_remark(reason, pattern)
                entry = with_vote(changes.entries[index], pattern_id, helpful, reason, is_shared=is_shared)
                changes.entries[index] = entry
        helped, harmed = votes(entry)
        return redacted_pattern(pattern._replace(helpful=helped, harmful=harmed), self.rules)

    def switch_starter(self, pattern_id: str, enabled: bool) -> Pattern:
        if not pattern_id.startswith(STARTER_PREFIX):
            raise SlsmError(f"{pattern_id} is no starter pattern. `slsm playbook remove` takes out one of your own.")
        starter = _find_starter(pattern_id)
        with self.changing(f"{'enable' if enabled else 'disable'} {pattern_id}") as changes:
            if starter_state(changes.starters.get(pattern_id)).enabled != enabled:
                changes.starters[pattern_id] = _starter_entry(changes, pattern_id) | {"enabled": enabled}
        return starter

    def repair_ids(self) -> list[tuple[str, Pattern]]:
        """Give a new id to each pattern whose own is missing or taken. Returns them, each after its former id."""
        repaired = []
        with self.changing("repair ids") as changes:
            for index, pattern in changes.patterns().items():
                entry = changes.entries[index]
                if not written_id(entry) or full_id(written_id(entry), self.origin) != pattern.id:
                    changes.entries[index] = entry | {"id": changes.id_source.take(entry)}
                    safe = redacted_pattern(pattern, self.rules)
                    repaired.append((pattern.id, safe._replace(id=changes.entries[index]["id"])))
        return repaired

    def undo(self) -> str:
        """Take back the last change, and say what it was."""
        self._check_writable()
        with self._history.locked():
            return self._history.undo()

    @contextmanager
    def changing(self, description: str = "") -> Iterator[Changes]:
        """Yield the current entries, and write what became of them unless the block raises."""
        self._check_writable()
        with self._history.locked():
            changes = Changes(read_document(self.path), self.origin, self._history.ledger())
            changes.description = description
            yield changes
            if (changes.entries, changes.starters) != sections(changes.document):
                self._write(changes)

    def _check_writable(self) -> None:
        if self._is_copy:
            raise SlsmError(
                "an old commit is checked out, so the team's playbook is read from the main branch. "
                "Switch to a branch to change it."
            )

    def _revise(self, changes: Changes, pattern_id: str, change: Change) -> Pattern:
        index, old = changes.find(pattern_id)
        new = admitted(change(old)._replace(id=old.id, origin=old.origin), self.rules, old)
        changes.entries[index] = revised_entry(changes.entries[index], old, new)
        return redacted_pattern(new, self.rules)

    def _write(self, changes: Changes) -> None:
        before, after = changes.document.content, edited(changes.document, changes.data())
        if (self.path.read_bytes() if self.path.exists() else b"") != before:  # an editor takes no lock
            raise SlsmError(f"{self.path} was saved by another program just now, and is unchanged. Try again.")
        self._history.record_ids(changes.ledger | ledger_of(changes.entries))
        self._history.record_change(changes.description, before, after)
        if self.origin == "repo" and not self.path.exists():
            self.path.parent.mkdir(exist_ok=True)
            self.path.touch()  # with the usual mode, like the repository's other files
        replace_file(self.path, after)


def _find_starter(pattern_id: str) -> Pattern:
    starters = {starter.pattern.id: starter.pattern for starter in load_starters()}
    if pattern_id not in starters:
        raise unknown_pattern(pattern_id, list(starters))
    return starters[pattern_id]


def _starter_entry(changes: Changes, pattern_id: str) -> Entry:
    entry = changes.starters.get(pattern_id)
    return mapping(entry) or ({} if starter_state(entry).enabled else {"enabled": False})


def _describe(verb: str, ids: Sequence[str]) -> str:
    return f"{verb} {ids[0]}" if len(ids) == 1 else f"{verb} {len(ids)} patterns"


def _identity(pattern: Pattern) -> tuple[object, ...]:
    """Symptoms and votes grow with time, so they do not tell two patterns apart."""
    scope = pattern.place, pattern.services, pattern.projects
    return pattern.pattern, scope, pattern.title, pattern.root_causes, pattern.fixes
