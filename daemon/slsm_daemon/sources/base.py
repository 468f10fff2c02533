"""What the ingest step asks of a source."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple, Protocol

from slsm_reflect.events import Event
from slsm_reflect.logs.reader import Reader


class Move(NamedTuple):
    """A cursor's step. None stands for no cursor: not yet written, or to be deleted."""

    key: str
    before: str | None
    after: str | None


class DraftFix(NamedTuple):
    """A command that helped to end a failure which has been counted already."""

    failure: str  # the event's message
    step: str
    command: str


class Batch(NamedTuple):
    """Events with the cursor moves that account for them. They are stored together, or not at all."""

    origin: str  # the name that counts and samples carry, such as a file's path
    events: Sequence[Event]
    moves: Sequence[Move]
    size: int = 0  # bytes read, for progress
    drafts: Sequence[DraftFix] = ()


class Health(NamedTuple):
    """How one input of a source fares, for `slsm status`."""

    origin: str
    lag: int = 0  # bytes not read yet
    fault: str | None = None  # why it cannot be read, with the remedy
    notice: str | None = None  # what was cut or skipped
    aliases: Sequence[str] = ()  # other origins that its events were counted under, as before a file was renamed


class Cursors(Protocol):
    def get(self, key: str) -> str | None: ...

    def under(self, prefix: str) -> Mapping[str, str]: ...


class Source(Protocol):
    def poll(self, reader: Reader, cursors: Cursors, now: float, *, final: bool) -> Iterator[Batch]:
        """Yield one bounded turn of batches; nothing once the source has been read to its end.

        The stored cursors are the only truth: a batch may be dropped, because another process moved its cursor
        first or the disk is full. With `final`, no more text is expected, so nothing is held back.
        """

    def health(self) -> Sequence[Health]:
        """Every input that the last poll met, whether or not it had news."""

    def close(self) -> None: ...
