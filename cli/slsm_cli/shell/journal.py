"""The commands since a shell's first open failure. The shell holds them in a variable, so they are never on disk."""

import json
from collections.abc import Sequence
from typing import Self

from slsm_cli.failures import OPEN_SECONDS
from slsm_reflect.output.causes import Cause
from slsm_reflect.tuples import NamedTuple

_MAX_ENTRIES = 60
_MAX_AWAITED = 10
_MAX_CAUSES = 5
_MAX_TEXT_CHARS = 4000


class Entry(NamedTuple):
    folder: str
    command: str
    causes: Sequence[Sequence[str]] = ()  # of a failure: the message, text and fault of each


class Journal(NamedTuple):
    entries: Sequence[Entry] = ()
    awaited: Sequence[str] = ()  # the programs that failed
    given: Sequence[str] = ()  # the commands of the last fix that was shown
    open_until: float = 0

    @classmethod
    def read(cls, state: str, now: float) -> Self:
        try:
            entries, awaited, given, until = json.loads(state)
            return cls([Entry(*entry) for entry in entries], awaited, given, until) if until > now else cls()
        except (TypeError, ValueError):
            return cls()

    @property
    def state(self) -> str:
        return json.dumps(self) if self.entries else ""

    @property
    def errors(self) -> str:
        return "\n".join(text for entry in self.entries for _, text, _ in entry.causes)

    def passed(self, folder: str, command: str) -> Self:
        return self._with(Entry(folder, command)) if self.entries else self

    def failed(self, folder: str, command: str, causes: Sequence[Cause], programs: Sequence[str], now: float) -> Self:
        strong = [cause for cause in causes if cause.is_strong][:_MAX_CAUSES]
        kept = [
            (each.message, each.text if len(each.text) <= _MAX_TEXT_CHARS else each.message, each.diagnosis.fault.name)
            for each in strong
        ]
        awaited = list(dict.fromkeys((*self.awaited, *programs)))[-_MAX_AWAITED:]
        return self._with(Entry(folder, command, kept))._replace(awaited=awaited, open_until=now + OPEN_SECONDS)

    def _with(self, entry: Entry) -> Self:
        return self._replace(entries=[*self.entries, entry][-_MAX_ENTRIES:])
