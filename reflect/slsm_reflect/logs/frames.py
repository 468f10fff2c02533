"""The lines that have been frames of a stack trace, so that a run of them can be taken in one step."""

from collections.abc import Callable

from slsm_reflect.compiling import lazy
from slsm_reflect.digits import ZEROED_DIGITS
from slsm_reflect.limits import MAX_EVENT_LINES
from slsm_reflect.logs.bodies import Body
from slsm_reflect.logs.fields import opens_json
from slsm_reflect.logs.lines import Line

_MAX_FRAMES, _MAX_FRAME_BYTES = 5000, 1500
_TIME_OF_DAY = lazy(rb"\d\d:\d\d:\d\d [.\d]*+")


class KnownFrames:
    def __init__(self, is_foreign: Callable[[bytes], bool]) -> None:
        self._is_foreign, self._count = is_foreign, 0
        self._texts: dict[tuple[str, bool], dict[bytes, str]] = {}

    def run_after(self, line: Line, raw: bytes, block: bytes, span: range, body: Body) -> tuple[list[str], int]:
        """Notes a frame, or in Python's traces a line of source.

        Gives the known ones that start this span of the block, as far as the body has room, and where the rest starts.
        """
        if self._count >= _MAX_FRAMES:
            self._texts, self._count = {}, 0
        known, is_timed = self._texts.setdefault((line.stream, body.in_traceback), {}), line.time is not None
        if (key := _timeless(raw) if is_timed else raw) not in known and self._may_note(line, raw):
            known[key], self._count = line.text, self._count + 1
        texts, start, previous, limit = list[str](), span.start, span.start, span.stop
        for _ in range(MAX_EVENT_LINES - len(body.texts)):
            if (end := block.find(b"\n", start, limit)) < 0:
                break
            if not (text := known.get(_timeless(block[start:end]) if is_timed else block[start:end])):
                break
            texts.append(text)
            previous, start = start, end + 1
        return (texts[:-1], previous) if is_timed else (texts, start)  # the last one's time has to be read

    def _may_note(self, line: Line, raw: bytes) -> bool:
        if len(raw) > _MAX_FRAME_BYTES or self._is_foreign(raw) or opens_json(raw):
            return False
        return line.time is None or not _TIME_OF_DAY.search(line.text.encode(errors="replace"))


def _timeless(raw: bytes) -> bytes:
    """A wrapper gives each frame another time."""
    if not (found := _TIME_OF_DAY.search(raw)):
        return raw
    start, end = found.span()
    return raw[:start] + raw[start:end].translate(ZEROED_DIGITS) + raw[end:]
