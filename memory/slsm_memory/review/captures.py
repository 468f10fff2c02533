"""Captured fixes: what an agent changed between a command's failure and its success.

Nobody has checked one, so it is seen only in the repository where it worked, until a person confirms it there.
"""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from slsm_memory.lookup.library import Library
from slsm_memory.playbook.patterns import Fix, Pattern
from slsm_memory.playbook.regexes import compile_pattern
from slsm_memory.repo import find_repo, main_checkout
from slsm_memory.store.captures import StoredCapture, captured_in, record_rescue
from slsm_memory.store.database import Store
from slsm_reflect.commands.causes import Cause
from slsm_reflect.problems.cause import find_cause, place_fits
from slsm_reflect.rules import Rules


class Rescue(NamedTuple):
    """One session's way past one failure. All its text is redacted."""

    cause: str
    text: str  # the cause with its trace
    fixes: tuple[Fix, ...]
    folder: Path
    session: str
    time: float


class Capture(NamedTuple):
    pattern: Pattern  # what confirming it would write
    sessions: int  # that its steps rescued, alone or among others
    first_seen: float
    last_seen: float
    is_decided: bool

    @property
    def id(self) -> str:
        return self.pattern.id

    @property
    def title(self) -> str:
        return self.pattern.title


def keep(db: Store, rescue: Rescue, rules: Rules) -> str:
    """Inside the caller's transaction. Returns the id of the fix."""
    from slsm_memory.review.lessons import pattern_for  # a look-up reads captures, and has no time for this

    pattern = pattern_for(rescue.cause, rescue.text, rules)._replace(fixes=rescue.fixes)
    return record_rescue(db, _owner(rescue.folder), pattern, rescue.session, rescue.time)


def captures_of(db: Store, folder: Path) -> list[Capture]:
    """Those that rescued the most sessions first, and then the shortest and the latest."""
    stored = captured_in(db, _owner(folder))
    captures = [_counted(each, stored) for each in stored]
    return sorted(captures, key=lambda each: (-each.sessions, len(each.pattern.fixes), -each.last_seen))


def waiting(db: Store, folder: Path, library: Library) -> list[Capture]:
    """Those that nobody has decided on, for causes that the user's own patterns have no fix for."""
    undecided = (capture for capture in captures_of(db, folder) if not capture.is_decided)
    return [capture for capture in undecided if not is_answered(library, capture.pattern.symptoms[0])]


def captured_for(db: Store, folder: Path, causes: Sequence[Cause]) -> list[Capture]:
    return [
        capture
        for capture in captures_of(db, folder)
        if not capture.is_decided and any(cause.is_strong and _fits(capture.pattern, cause) for cause in causes)
    ]


def is_answered(library: Library, error: str) -> bool:
    matches = library.look_up(error, printed=True).matches
    own = (match.pattern for match in matches if match.pattern.origin != "starter" and not match.warning)
    return any(pattern.confirmed and pattern.fixes for pattern in own)


def _owner(folder: Path) -> Path:
    """A repository with all its worktrees. Outside one, the folder stands for it."""
    return main_checkout(find_repo(folder.resolve()) or folder)


def _counted(capture: StoredCapture, stored: list[StoredCapture]) -> Capture:
    pattern, sessions = capture.pattern, dict[str, float]()
    for other in stored:
        is_same_cause = (other.pattern.pattern, other.pattern.place) == (pattern.pattern, pattern.place)
        if is_same_cause and set(pattern.fixes) <= set(other.pattern.fixes):
            sessions |= other.sessions
    return Capture(pattern, len(sessions), min(sessions.values()), max(sessions.values()), capture.is_decided)


def _fits(pattern: Pattern, cause: Cause) -> bool:
    found = compile_pattern(pattern.pattern).search(cause.message)
    return bool(found) and place_fits(pattern.place, find_cause(cause.text).place)
