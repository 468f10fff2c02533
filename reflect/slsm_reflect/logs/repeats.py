"""The lines that come again word for word, with only another time. A recurring error often does."""

from slsm_reflect.hints import Generic, TypeVar

_Reading = TypeVar("_Reading")

_MAX_LINE_BYTES, _MAX_BYTES = 8 << 10, 1 << 20


class Repeats(Generic[_Reading]):
    """A line's outline is its start, with its digits zeroed."""

    def __init__(self) -> None:
        self._stamps: dict[bytes, tuple[int, int]] = {}  # where each outline has its own
        self._readings: dict[tuple[bytes, bytes, bytes], _Reading] = {}
        self._size = 0

    def recall(self, raw: bytes, outline: bytes) -> tuple[_Reading, str] | None:
        """How it was read before, and its stamp now."""
        if not (span := self._stamps.get(outline)):
            return None
        reading = self._readings.get(_key(raw, outline, *span))
        return None if reading is None else (reading, raw[slice(*span)].decode(errors="replace"))

    def note(self, raw: bytes, outline: bytes, stamp: bytes, reading: _Reading) -> None:
        start = raw.find(stamp)
        if len(raw) > _MAX_LINE_BYTES or start < 0 or start + len(stamp) > len(outline) or raw.rfind(stamp) != start:
            return
        if self._size > _MAX_BYTES:
            self._stamps, self._readings, self._size = {}, {}, 0
        self._stamps[outline] = span = start, start + len(stamp)
        self._readings[_key(raw, outline, *span)] = reading
        self._size += len(raw) + len(outline)


def _key(raw: bytes, outline: bytes, start: int, end: int) -> tuple[bytes, bytes, bytes]:
    """The stamp's first digit stays, since that can decide whether a number is a time."""
    return raw[: start + 1], outline[start:end], raw[end:]
