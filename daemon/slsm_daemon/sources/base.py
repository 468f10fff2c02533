"""What the ingest step asks of a source, and what the rest of slsm asks of a kind of source."""

import json
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Generic, Protocol, TypeVar

from slsm_memory.config.habits import UNSTATED, Habits
from slsm_memory.config.sources import SourceSettings
from slsm_memory.drafts.captures import Rescue
from slsm_memory.store.repeats import Text
from slsm_reflect.events import Event
from slsm_reflect.logs.reader import Reader
from slsm_reflect.rules import Rules
from slsm_reflect.signs.kinds import NO_SIGNS, Signs
from slsm_reflect.tuples import NamedTuple

_Settings = TypeVar("_Settings", bound=SourceSettings)
_Cursor = TypeVar("_Cursor", bound=NamedTuple)


class Move(NamedTuple):
    """A cursor's step. None stands for no cursor: not yet written, or to be deleted."""

    key: str
    before: str | None
    after: str | None


class Stretch(NamedTuple):
    """Where in a file a batch was read."""

    offset: int
    file_size: int
    is_dated: bool  # or else the events have the time of their file


class Batch(NamedTuple):
    """Events with the cursor moves that account for them. They are stored together, or not at all."""

    origin: str  # the name that counts and samples carry, such as a file's path
    events: Sequence[Event]
    moves: Sequence[Move]
    size: int = 0  # bytes read, for progress
    rescues: Sequence[Rescue] = ()  # from failures that have been counted already
    text: Text | None = None  # for events that another text may have held too
    signs: Signs = NO_SIGNS
    stretch: Stretch | None = None


class Health(NamedTuple):
    """How one input of a source fares, for `slsm status`."""

    origin: str
    lag: int = 0  # bytes not read yet
    fault: str | None = None  # why it cannot be read, with the remedy
    notice: str | None = None  # what was cut or skipped
    aliases: Sequence[str] = ()  # other origins that its events were counted under, as before a file was renamed
    skipped: bool = False  # the notice says why a file was not read


class Cursors(Protocol):
    def get(self, key: str) -> str | None: ...

    def under(self, prefix: str) -> Mapping[str, str]: ...


def encoded(cursor: NamedTuple) -> str:
    """As JSON, without the fields that have their defaults."""
    defaults = cursor._field_defaults
    stated = {
        name: value for name, value in cursor._asdict().items() if name not in defaults or value != defaults[name]
    }
    return json.dumps(stated, separators=(",", ":"))


def decoded(text: str, kind: type[_Cursor], listed: Sequence[str] = ()) -> _Cursor:
    """Version 1.0 stored an array, and `listed` names its fields."""
    fields = json.loads(text)
    fields = kind._field_defaults | (dict(zip(listed, fields, strict=True)) if isinstance(fields, list) else fields)
    return kind._make(tuple(value) if isinstance(value, list) else value for value in map(fields.get, kind._fields))


class Source(Protocol):
    def poll(self, reader: Reader, cursors: Cursors, now: float, *, final: bool) -> Iterator[Batch]:
        """Yield one bounded turn of batches; nothing once the source has been read to its end.

        The stored cursors are the only truth: a batch may be dropped, because another process moved its cursor
        first or the disk is full. With `final`, no more text is expected, so nothing is held back.
        """

    def health(self) -> Sequence[Health]:
        """Every input that the last poll met, whether or not it had news."""

    def close(self) -> None: ...


class Surroundings(NamedTuple):
    """What a source is built with, beside its own settings."""

    rules: Rules
    home_folder: str  # never read as logs
    own_logs: Collection[str] = ()  # nor are the inodes that this process writes to
    configured: bool = True  # from config.yaml, and not named for one reading
    beside_daemon: bool = False
    watched: Sequence[SourceSettings] = ()  # what these state of a log also holds when it is named for one reading
    habits: Habits = UNSTATED  # stated for this reading, of every file


class FoundSource(NamedTuple):
    """A source that this user can read and may want watched."""

    source: SourceSettings
    reason: str


class Kind(NamedTuple, Generic[_Settings]):
    """All that slsm knows about a kind of source."""

    settings: type[_Settings]  # gives its key in config.yaml, and its label
    build: Callable[[Sequence[_Settings], Surroundings], Iterable[Source]]  # from all the entries of this kind
    probe: Callable[[_Settings], Iterable[Health]]  # whether each input can be read, without reading it through
    suggest: Callable[[Path], Iterable[FoundSource]]  # for `slsm init`, which gives its working folder
    # How much lies after the stored cursors. Left out, one poll of the source tells.
    lag: Callable[[Sequence[_Settings], Cursors], Iterable[Health]] | None = None


def by_origin(reports: Iterable[Health]) -> dict[str, Health]:
    """A log and its rotated files share an origin, and so a report."""
    merged: dict[str, Health] = {}
    for report in reports:
        if (known := merged.setdefault(report.origin, report)) is report:
            continue
        noticed = report if report.skipped > known.skipped or not known.notice else known
        merged[report.origin] = noticed._replace(lag=known.lag + report.lag, fault=known.fault or report.fault)
    return merged
