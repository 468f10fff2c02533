"""Many events, kept in columns.

A storm is read, sorted and counted a column at a time. Only the few events that are looked at become an `Event`.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, reduce
from itertools import chain, repeat
from operator import iadd, itemgetter

from slsm_reflect.digits import ZEROED_DIGITS
from slsm_reflect.events import Event, Level
from slsm_reflect.hints import Any, TypeVar, overload

_Value = TypeVar("_Value")


class Likeness:
    """What events share that differ only in their digits. It is compared by identity, which is the quickest."""

    __slots__ = ("ends_program", "level", "outline", "service")

    def __init__(self, outline: bytes, level: Level, service: str, ends_program: bool) -> None:
        self.outline, self.level, self.service, self.ends_program = outline, level, service, ends_program


class Columns(Sequence[Event]):
    lines: Sequence[int]
    end_lines: Sequence[int]
    times: Sequence[float]
    messages: Sequence[str]
    likenesses: Sequence[Likeness]

    def __init__(self, *columns: Sequence[Any]) -> None:
        self._columns = columns
        self.lines, self.end_lines, self.times, self.messages, self.likenesses = columns

    @classmethod
    def of(cls, events: Sequence[Event]) -> "Columns":
        if isinstance(events, Columns):
            return events
        fields = zip(*events, strict=True) if events else repeat((), len(Event._fields))
        lines, end_lines, times, levels, messages, services, ends_program = fields
        likenesses = map(Likeness, map(outline_of, messages), levels, services, ends_program)
        return cls(lines, end_lines, times, messages, list(likenesses))

    @cached_property
    def distinct(self) -> set[Likeness]:
        return set(self.likenesses)

    def at(self, places: Sequence[int]) -> "Columns":
        return Columns(*(picked(column, places) for column in self._columns))

    def __len__(self) -> int:
        return len(self.lines)

    def __iter__(self) -> Iterator[Event]:
        return map(_event, *self._columns)

    @overload
    def __getitem__(self, index: int) -> Event: ...
    @overload
    def __getitem__(self, index: slice) -> "Columns": ...
    def __getitem__(self, index: int | slice) -> "Event | Columns":
        values: list[Any] = [column[index] for column in self._columns]
        return Columns(*values) if isinstance(index, slice) else _event(*values)


def _event(line: int, end_line: int, time: float, message: str, like: Likeness) -> Event:
    return tuple.__new__(Event, (line, end_line, time, like.level, message, like.service, like.ends_program))


def picked(column: Sequence[_Value], places: Sequence[int]) -> Sequence[_Value]:
    """`itemgetter` is twice as fast as a loop, but gives a tuple only for several."""
    return itemgetter(*places)(column) if len(places) > 1 else [column[at] for at in places]


def outline_of(message: str) -> bytes:
    """The errors of a storm have few, since they differ in little but their digits."""
    return message.encode(errors="replace").translate(ZEROED_DIGITS)


def in_turn(pieces: Iterable[Sequence[Event]]) -> Sequence[Event]:
    """All their events. They are in columns if any of them were."""
    pieces = list(filter(None, pieces))
    if len(pieces) == 1:
        return pieces[0]
    if Columns not in map(type, pieces):
        return list(chain(*pieces))
    columns = zip(*(Columns.of(piece)._columns for piece in pieces), strict=True)
    return Columns(*(reduce(iadd, parts, []) for parts in columns))
