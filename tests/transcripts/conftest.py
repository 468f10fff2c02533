import time

import pytest

from slsm_daemon.sources.transcripts import TranscriptSource
from slsm_reflect.events import Level
from slsm_reflect.logs.reader import Reader
from slsm_reflect.rules import NO_RULES


class Intake(dict):
    """The cursors, and all that the transcripts have yielded so far."""

    def __init__(self):
        self.errors, self.rescues = [], []

    def under(self, prefix):
        return {key: value for key, value in self.items() if key.startswith(prefix)}

    def read(self, final=True):
        """Each read is by a new source, as after a restart."""
        self.source = TranscriptSource()
        while self._turn(final):
            pass
        return self

    @property
    def fixes(self):
        return [fix.command or fix.step for rescue in self.rescues for fix in rescue.fixes]

    def _turn(self, final):
        batch = None
        for batch in self.source.poll(Reader(NO_RULES, Level.ERROR), self, time.time(), final=final):
            self.errors += [event.message for event in batch.events]
            self.rescues += batch.rescues
            for key, before, after in batch.moves:
                assert self.pop(key, None) == before
                self.update({key: after} if after else {})
        return batch


@pytest.fixture
def intake(home):
    return Intake()
