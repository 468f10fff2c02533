"""A change, the problem that it is weighed against, and a change that something ties to that problem."""

from collections.abc import Sequence
from enum import IntEnum

from slsm_reflect.diagnosis.diagnose import Diagnosis
from slsm_reflect.hints import Literal
from slsm_reflect.tuples import NamedTuple

Kind = Literal["package", "commit", "file", "service"]

HOUR, DAY = 3600, 86400
_CLOCK_SLACK = 1  # many logs give whole seconds
_LEAST_WAIT = 120
_ERRORS_MISSED = 5


class Change(NamedTuple):
    kind: Kind
    what: str  # a package's name; a commit's short hash and subject; a file's path; a service and what it did
    at: float
    before: str = ""  # a package's versions. One is empty if it was added or removed
    after: str = ""


class Tie(IntEnum):
    """How closely a change is tied to an error, the closest first."""

    NAMED = 1  # the error names the thing that changed: a package, a file, a function, a service or its port
    RAISED_IN = 2  # the error was raised in what changed
    CALLED = 3  # what changed is further out in the trace
    NEAR = 4  # the failing file imports it, or it holds a value that the error names
    LOOSE = 5  # the service was restarted


class Reason(NamedTuple):
    tie: Tie
    clause: str  # follows "It"
    distance: int = 0  # from the failing line, among those of one tie

    @property
    def rank(self) -> tuple[Tie, int]:
        return self.tie, self.distance


class Step(NamedTuple):
    text: str
    command: str = ""


class Suspect(NamedTuple):
    """Of beginning a problem, or of ending it. All of its text is redacted."""

    change: Change
    tie: Tie
    why: str  # a sentence that says what ties it to the error
    cause: str = ""  # a draft of the cause, from one that began the problem: "Redis was stopped"
    fix: Step | None = None  # a draft of the fix: "Start redis"
    distance: int = 0  # as its reason has it


class Period(NamedTuple):
    start: float
    end: float

    def holds(self, time: float) -> bool:
        return self.start < time <= self.end


class Trouble(NamedTuple):
    """A problem, as far as changes are weighed against it."""

    diagnoses: Sequence[Diagnosis]  # a few of its errors, with their traces
    began: float
    ended: float | None = None  # its last error, if it has stopped
    log_went_on: bool = False  # after that. If not, nothing is known to have ended it
    services: Sequence[str] = ()  # that logged it. A command's failure has none
    pace: float = 0  # the usual seconds between its errors
    passed: float | None = None  # when it is last known to have worked
    is_absence: bool = False  # the problem is that its service went silent, or stopped

    def before(self, seconds: float) -> "Period":
        """When a change may have begun it: since it last worked, or else for so long."""
        slack = _CLOCK_SLACK if self.services else 0
        return Period(self.began - seconds if self.passed is None else self.passed, self.began + slack)

    def around(self, ended: float, seconds: float) -> "Period":
        """When a change that takes so long to have an effect may have ended it: before the next errors were due."""
        due = ended + max(_LEAST_WAIT, _ERRORS_MISSED * self.pace)
        return Period(max(ended - seconds, self.began + _CLOCK_SLACK), due)


class Explanation(NamedTuple):
    """Each list has the best first."""

    suspects: Sequence[Suspect] = ()
    ended_by: Sequence[Suspect] = ()
