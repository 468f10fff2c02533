"""One agent session's failures that have had no success yet, and what has changed since each."""

from collections.abc import Iterable, Sequence

from slsm_daemon.agents.actions import Action, ActionPart, Change
from slsm_daemon.agents.results import Ending, Result
from slsm_memory.patterns import Fix
from slsm_reflect.diagnosis.diagnose import Diagnosis, diagnose
from slsm_reflect.identity.relate import relate
from slsm_reflect.identity.relations import Use
from slsm_reflect.output.causes import Cause, reads_as_error
from slsm_reflect.rules import Rules
from slsm_reflect.tuples import NamedTuple

MAX_OPEN_FAILURES = 20
MAX_CHANGES = 12  # past this, nobody can say which of them was the fix
_MAX_KEPT_CHARS = 3000


class OpenFailure:
    """All its text is redacted."""

    def __init__(
        self, goal: tuple[str, ...], message: str, cause: str, variants: tuple[Change, ...], *, is_ordinary: bool
    ) -> None:
        self.goal = goal  # the keys of the failed command's parts
        self.message, self.cause = message, cause  # the first has the trace too
        self.variants = variants  # those that it failed with
        self.is_ordinary = is_ordinary  # a failing assertion or a plain bug, which any edit may have mended
        self.changes: list[Change] = []
        self.gone = False  # a later run failed in another way, so later changes are not for this error
        self.in_doubt = False  # that later failure may have been its last change's own

    @property
    def diagnosis(self) -> Diagnosis:
        return Diagnosis(self.cause, self.message) if self.cause else diagnose(self.message)


class Solved(NamedTuple):
    cause: str
    text: str
    fixes: tuple[Fix, ...]


class Ledger:
    def __init__(self, failures: Iterable[OpenFailure] = ()) -> None:
        self.failures = list(failures)

    def failed(self, action: Action, causes: Sequence[Cause]) -> None:
        if not causes or action.only_shows:
            return
        # An error that is back was not fixed by what has been tried so far, so it starts afresh.
        self.failures = [
            each for each in self.failures if _position(each, action) is None or not _is_among(each, causes)
        ]
        for failure in self.failures:
            if (position := _position(failure, action)) is not None and not failure.gone:
                _credit(failure, action.parts[:position])
                failure.gone, failure.in_doubt = True, position > 0
        cause, goal = causes[0], tuple(part.key for part in action.parts)
        text, ordinary = text_of(cause), cause.diagnosis.fault.is_own_mistake
        variants = tuple(part.variant for part in action.parts if part.variant)
        # After `npm install && npm test` fails, the retry is usually `npm test` alone.
        for each in dict.fromkeys((goal, goal[-1:])):
            self.failures.append(OpenFailure(each, text, cause.message, variants, is_ordinary=ordinary))
        del self.failures[:-MAX_OPEN_FAILURES]

    def ran(self, action: Action) -> None:
        """Note a call whose changes may help, but that proves nothing."""
        for failure in self.failures:
            _credit(failure, action.parts)
        edited = any(map(_edits, action.parts))
        self.failures = [
            each for each in self.failures if len(each.changes) <= MAX_CHANGES and not (each.is_ordinary and edited)
        ]

    def succeeded(self, action: Action) -> list[Solved]:
        """Close the failures of this command, and return those that a change preceded."""
        ended: dict[str, Solved] = {}
        for failure in self.failures:
            position = _position(failure, action)
            if position is None or failure.message in ended:
                continue
            before, retry = action.parts[:position], action.parts[position : position + len(failure.goal)]
            if not retry[-1].unproven:
                _credit(failure, before)
                changes = [] if failure.is_ordinary and any(map(_edits, before)) else _changes(failure, retry)
                fixes = tuple(Fix(change.step, change.command or None) for change in changes)
                ended[failure.message] = Solved(failure.diagnosis.message, failure.message, fixes)
        self.failures = [failure for failure in self.failures if failure.message not in ended]
        self.ran(action)
        return [solved for solved in ended.values() if solved.fixes]


def outcome_of(action: Action, result: Result, rules: Rules) -> Ending:
    """Where the exit code is hidden or missing, an error in the output makes it a failure."""
    in_doubt = action.hides_status if result.outcome is Ending.SUCCEEDED else result.outcome is Ending.UNKNOWN
    if in_doubt and not action.may_quote and reads_as_error(result.output, rules):
        return Ending.FAILED
    return Ending.SUCCEEDED if result.passed_unless_error else result.outcome


def text_of(cause: Cause) -> str:
    """With its trace, if that is short and a log's reader would find the same cause in it."""
    is_usable = len(cause.text) <= _MAX_KEPT_CHARS and diagnose(cause.text).message == diagnose(cause.message).message
    return cause.text if is_usable else cause.message


def _is_among(failure: OpenFailure, causes: Sequence[Cause]) -> bool:
    return any(cause.is_strong and relate(failure.diagnosis, cause.diagnosis).allows(Use.KNOWN) for cause in causes)


def _changes(failure: OpenFailure, retry: Sequence[ActionPart]) -> list[Change]:
    tried = {text for variant in failure.variants for text in (variant.step, variant.command)}
    new = [each for part in retry if (each := part.variant) and tried.isdisjoint((each.step, each.command))]
    return failure.changes + ([] if failure.gone else new)


def _credit(failure: OpenFailure, parts: Sequence[ActionPart]) -> None:
    for part in parts:
        if not part.change or part.key in failure.goal or part.change in failure.changes:
            continue
        if not failure.gone:
            failure.changes.append(part.change)
        elif failure.in_doubt and failure.changes and _is_another_try(part.change, failure.changes[-1]):
            failure.changes[-1] = part.change


def _is_another_try(change: Change, earlier: Change) -> bool:
    """As `pip install pyyaml` is, after `pip install yaml && pytest` failed."""
    return bool(change.command) and change.command.split()[:-1] == earlier.command.split()[:-1]


def _edits(part: ActionPart) -> bool:
    return part.may_edit or bool(part.change and part.change.is_edit)


def _position(failure: OpenFailure, action: Action) -> int | None:
    """Where the action repeats a failed command's parts, as `npm install && npm test` repeats `npm test`."""
    keys, goal = tuple(part.key for part in action.parts), failure.goal
    return next((start for start in range(len(keys)) if keys[start : start + len(goal)] == goal), None)
