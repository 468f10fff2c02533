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
        found = spool.found._replace(habits=habits)
        self._follower = Follower(found, found.state.modified, os.dup(spool.descriptor))

    def poll(self, reader: Reader, cursors: Cursors, now: float, *, final: bool) -> Iterator[Batch]:
        turn = Turn(reader, cursors, Recognizer({}, cursors), now, ReadMode.FINISH)
        if not self._follower.at_rest and (batch := self._follower.take_turn(turn)):
            yield batch

    def health(self) -> Sequence[Health]:
        return [self._follower.health]

    def close(self) -> None:
        self._follower.close()
