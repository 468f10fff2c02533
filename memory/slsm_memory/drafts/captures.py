"""Captured fixes: what an agent changed between a command's failure and its success.

Nobody has checked one, so it is seen only in the repository where it worked, until a person confirms it there.
"""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from slsm_memory.errors import SlsmError
from slsm_memory.home import Home
from slsm_memory.lookup.hits import matches
from slsm_memory.lookup.kinds import kind_of
from slsm_memory.patterns import Fix, Pattern
from slsm_memory.repo import find_repo, main_checkout
from slsm_memory.store.captures import StoredCapture, captured_in, record_rescue
from slsm_memory.store.database import Store, open_state
from slsm_reflect.diagnosis.diagnose import Diagnosis
from slsm_reflect.hints import TYPE_CHECKING
from slsm_reflect.identity.relations import Use
from slsm_reflect.rules import NO_RULES, Rules
from slsm_reflect.tuples import NamedTuple

if TYPE_CHECKING:
    from slsm_memory.incidents.log import IncidentLog
    from slsm_memory.lookup.library import Library

_PATIENCE_SECONDS = 0.25
_INCIDENTS = 5
_EXPLAINING_SECONDS = 86400  # or an incident that is dated years ahead would explain every later fix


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
    text: str  # the cause with its trace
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

    def diagnosis(self, library: "Library") -> Diagnosis:
        return library.diagnosis(self.pattern.symptoms[0], self.text)


def keep(db: Store, rescue: Rescue, rules: Rules, source: str = "") -> bool:
    """Inside the caller's transaction. Returns false if a person has decided on the same fix before."""
    from slsm_memory.drafts.draft import draft_of_one  # a look-up reads captures, and has no time for this

    pattern = draft_of_one(Diagnosis(rescue.cause, rescue.text, rules, kind_of))._replace(fixes=rescue.fixes)
    return record_rescue(db, _owner(rescue.folder), pattern, rescue.text, rescue.session, rescue.time, source)


def captures_of(db: Store, folder: Path) -> list[Capture]:
    """Those that rescued the most sessions first, and then the shortest and the latest."""
    stored = captured_in(db, _owner(folder))
    captures = [_counted(each, stored) for each in stored]
    return sorted(captures, key=lambda each: (-each.sessions, len(each.pattern.fixes), -each.last_seen))


def waiting(db: Store, folder: Path, library: "Library") -> list[Capture]:
    """Those that nobody has decided on, for causes that the user's own patterns have no fix for."""
    undecided = (capture for capture in captures_of(db, folder) if not capture.is_decided)
    return [
        capture for capture in undecided if not library.look_up(capture.diagnosis(library), folder=folder).has_own_fix
    ]


def captured_for(home: Home, folder: Path, causes: Sequence[Diagnosis]) -> list[Capture]:
    """A busy or broken database must not hold an answer back."""
    with suppress(SlsmError, OSError), open_state(home, _PATIENCE_SECONDS) as db:
        undecided = (capture for capture in captures_of(db, folder) if not capture.is_decided)
        return [_redacted(each, home) for each in undecided if any(_fits(each.pattern, cause) for cause in causes)]
    return []


def _redacted(capture: Capture, home: Home) -> Capture:
    """A look-up does not wait for the store to be scrubbed by a new rule."""
    from slsm_memory.config.settings import load_settings
    from slsm_memory.playbook.hiding import redacted_pattern

    return capture._replace(pattern=redacted_pattern(capture.pattern, load_settings(home).rules))


def explained(capture: Capture, log: "IncidentLog") -> Capture:
    """With the cause that the agent was asked to record, if it did."""
    since, until = int(capture.first_seen), capture.last_seen + _EXPLAINING_SECONDS
    incidents = log.search(capture.text, _INCIDENTS).incidents
    causes = tuple(incident.cause.strip() for incident in incidents if since <= incident.time <= until)[:1]
    return capture._replace(pattern=capture.pattern._replace(root_causes=causes))


def _owner(folder: Path) -> Path:
    """A repository with all its worktrees. Outside one, the folder stands for it."""
    return main_checkout(find_repo(folder.resolve()) or folder)


def _counted(capture: StoredCapture, stored: list[StoredCapture]) -> Capture:
    pattern, sessions = capture.pattern, dict[str, float]()
    for other in stored:
        if set(pattern.fixes) <= set(other.pattern.fixes) and _fits(
            pattern, Diagnosis(other.pattern.symptoms[0], other.text)
        ):
            sessions |= other.sessions
    return Capture(
        pattern, capture.text, len(sessions), min(sessions.values()), max(sessions.values()), capture.is_decided
    )


def _fits(pattern: Pattern, seen: Diagnosis) -> bool:
    """Nobody has checked the fix, so it is for the very error alone."""
    from slsm_memory.lookup.known import Known

    is_quoted = any(seen.message in symptom for symptom in pattern.symptoms)  # as when "Error: " is left off
    return (is_quoted or matches(pattern, seen.message)) and Known(pattern, NO_RULES).judge(seen).allows(Use.KNOWN)
