"""Piped text. It is known by its content, so the same text given twice is counted once."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import BinaryIO

from slsm_daemon.sources.base import Batch, Cursors, Health
from slsm_daemon.sources.files.follower import Follower, ReadMode, Turn
from slsm_daemon.sources.files.identity import Recognizer
from slsm_daemon.sources.files.scan import FileState, FoundFile
from slsm_memory.config.habits import Habits
from slsm_memory.errors import SlsmError
from slsm_reflect.logs.reader import Reader

_CHUNK_BYTES = 1 << 20

ORIGIN_PREFIX = "stdin:"


class Spool:
    def __init__(self, descriptor: int, digest: str) -> None:
        self.descriptor = descriptor
        self.found = FoundFile("", f"piped.{digest}", f"{ORIGIN_PREFIX}{digest}", FileState.of(os.fstat(descriptor)))


@contextmanager
def spooled(pipe: BinaryIO) -> Iterator[Spool]:
    """Only its end shows whether a text was seen before, so it waits in a private file that has no name."""
    import hashlib  # both are slow to load, and most runs have no pipe
    import tempfile

    digest = hashlib.sha256()
    with tempfile.TemporaryFile(buffering=0) as file:
        try:
            while chunk := pipe.read(_CHUNK_BYTES):
                digest.update(chunk)
                while chunk:
                    chunk = chunk[file.write(chunk) :]
        except OSError as error:
            folder = tempfile.gettempdir()
            raise SlsmError(f"Piped text cannot be held in {folder}: {error.strerror}. Set TMPDIR.") from error
        yield Spool(file.fileno(), digest.hexdigest()[:12])


class PipedSource:
    def __init__(self, spool: Spool, habits: Habits) -> None:
        from slsm_daemon.sources.files.tails import Tails

        found = spool.found._replace(habits=habits)
        self._tails = Tails(spool.descriptor, found.origin)
        self._repeated: dict[str, range] | None = None
        self._follower = Follower(found, found.state.modified, os.dup(spool.descriptor))

    def poll(self, reader: Reader, cursors: Cursors, now: float, *, final: bool) -> Iterator[Batch]:
        if self._repeated is None:
            self._repeated = self._tails.repeated(cursors)
        turn = Turn(reader, cursors, Recognizer({}, cursors), now, ReadMode.FINISH)
        if not self._follower.at_rest and (batch := self._follower.take_turn(turn)):
            yield self._without_repeats(batch, cursors) if batch.stretch and not batch.stretch.is_dated else batch

    def _without_repeats(self, batch: Batch, cursors: Cursors) -> Batch:
        """Errors that state their times are told apart by those, when they are stored."""
        if batch.moves and not self._follower.behind:
            batch = batch._replace(moves=[*batch.moves, self._tails.remembered(cursors, batch.moves[0].key)])
        if not (lines := set[int]().union(*(self._repeated or {}).values())):
            return batch
        signs = batch.signs._replace(lines=[each for each in batch.signs.lines if each[1].line not in lines])
        return batch._replace(events=[event for event in batch.events if event.line not in lines], signs=signs)

    def health(self) -> Sequence[Health]:
        health = self._follower.health
        return [health._replace(aliases=(*health.aliases, *(self._repeated or ())))]

    def close(self) -> None:
        self._follower.close()
