"""One agent session's open business: calls without a result, and failures without a success."""

from collections.abc import Sequence

import msgspec

from slsm_daemon.sources.base import DraftFix
from slsm_daemon.sources.transcripts.actions import Action, Change, Part
from slsm_daemon.sources.transcripts.failures import Error

MAX_OPEN_FAILURES = 20
MAX_CHANGES = 12  # past this, nobody can say which of them was the fix
_MAX_CALLS = 32


class OpenFailure(msgspec.Struct, omit_defaults=True):
    goal: tuple[str, ...]  # the keys of the failed command's steps
    shape: str
    message: str
    variants: tuple[Change, ...] = ()  # those that it failed with
    changes: list[Change] = []
    gone: bool = False  # a later run failed in another way, so later changes are not for this error


class Ledger(msgspec.Struct, omit_defaults=True):
    """It lives in the transcript's cursor, so all its text is redacted."""

    calls: dict[str, Action] = {}
    answered: list[str] = []  # Codex reports each command twice
    failures: list[OpenFailure] = []

    def expect(self, call_id: str, action: Action) -> None:
        self.calls[call_id] = action
        if len(self.calls) > _MAX_CALLS:
            del self.calls[next(iter(self.calls))]

    def answer(self, call_id: str) -> Action | None:
        """The call that a result belongs to, unless it has had its result."""
        action = self.calls.pop(call_id, None)
        if action is None or call_id in self.answered:
            return None
        self.answered = [*self.answered, call_id][-_MAX_CALLS:]
        return action

    def failed(self, action: Action, errors: Sequence[Error]) -> None:
        goal = tuple(part.key for part in action.parts)
        variants = tuple(part.variant for part in action.parts if part.variant)
        shapes = {error.shape for error in errors}
        # An error that is back was not fixed by what has been tried so far, so it starts afresh.
        retried = [failure for failure in self.failures if _position(failure.goal, action) is not None]
        self.failures = [failure for failure in self.failures if not (failure in retried and failure.shape in shapes)]
        for failure in retried:
            self._credit(failure, action.parts[: _position(failure.goal, action)])
            failure.gone = True
        self.failures += [OpenFailure(goal, error.shape, error.kept, variants) for error in errors]
        # After `npm install && npm test` fails, the retry is usually `npm test` alone.
        if len(goal) > 1:
            self.failures += [OpenFailure(goal[-1:], error.shape, error.kept, variants) for error in errors]
        del self.failures[:-MAX_OPEN_FAILURES]

    def ran(self, action: Action) -> None:
        """Note a call whose changes may help, but that proves nothing."""
        for failure in self.failures:
            self._credit(failure, action.parts)
        self.failures = [failure for failure in self.failures if len(failure.changes) <= MAX_CHANGES]

    def succeeded(self, action: Action) -> list[DraftFix]:
        """Close the failures of this command, and return what preceded its success: each change once per error."""
        drafts: dict[tuple[str, Change], DraftFix] = {}
        ended = set()
        for failure in self.failures:
            position = _position(failure.goal, action)
            if position is None or failure.shape in ended:
                continue
            ended.add(failure.shape)
            self._credit(failure, action.parts[:position])
            retry = action.parts[position : position + len(failure.goal)]
            variants = [part.variant for part in retry if part.variant and part.variant not in failure.variants]
            for change in failure.changes + ([] if failure.gone else variants):
                drafts[failure.shape, change] = DraftFix(failure.message, change.step, change.command)
        self.failures = [failure for failure in self.failures if failure.shape not in ended]
        self.ran(action)
        return list(drafts.values())

    @staticmethod
    def _credit(failure: OpenFailure, parts: Sequence[Part]) -> None:
        for part in parts:
            if part.change and not failure.gone and part.key not in failure.goal and part.change not in failure.changes:
                failure.changes.append(part.change)


def _position(goal: tuple[str, ...], action: Action) -> int | None:
    """Where the action repeats a failed command's steps, as `npm install && npm test` repeats `npm test`."""
    keys = tuple(part.key for part in action.parts)
    return next((start for start in range(len(keys)) if keys[start : start + len(goal)] == goal), None)
