"""The lines around an error, which a scan may have passed over: what they began, and what time they tell."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import islice

from slsm_reflect.compiling import built_in, lazy
from slsm_reflect.digits import zeroed
from slsm_reflect.events import Level
from slsm_reflect.hints import TYPE_CHECKING
from slsm_reflect.logs.lines import LineParser, Placed
from slsm_reflect.logs.records import MAX_PLAIN_LINES
from slsm_reflect.logs.stamps import STAMP

if TYPE_CHECKING:
    from slsm_reflect.logs.layouts import Layouts

BOM = b"\xef\xbb\xbf"
LOOK_BACK_BYTES = 1 << 15

_WORD = built_in(rb"\w+")
_CLOCK = built_in(rb":(?<=[\d ]\d:)\d\d:\d\d")
_STEP_BYTES = 1 << 11
_MAX_VAIN_BYTES = 1 << 16  # searched in a row with no time found, after which a block is taken to have none
_MAX_TRIED = 10  # lines in each step
_MAX_EDGE_BYTES = 60  # between a line's start or end and a clock that may be its own
_MAX_BANNER_BYTES = 2000

# What stands before a time in the text, if that is the present and not some deadline or past event.
_TELLS_TIME = lazy(
    r"""(?i) \W*+ (?: (?:date|time|timestamp|datum|zeit|fecha|hora|data)\b \W*+
                    | (?!.*\b(?:last|next|will|since|until)\b) (?:.{0,40}\b)? (?:start|beg[ia]n|launch|inici|processing)
                      .*(?:\ at|\ on|:)\ ++ )
      | [=*\#-]{2,}+ \D*?(?=\d|\b(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun|\w++\ ++\d\d?\b))"""
)


class Neighbours:
    def __init__(self, before: bytes, block: bytes, parser: LineParser, layouts: "Layouts | None", now: float) -> None:
        self._before, self._block, self._parser, self._layouts, self._now = before, block, parser, layouts, now
        self._searched_back = self._searched_ahead = self.vain_bytes = 0

    def lines_before(self, number: int, offset: int, stream: str) -> Iterator[Placed]:
        """The few before a line, nearest first. Given a stream, it may leave out those of others.

        Lines from before the block give no time: a crash that comes hours after them happened now.
        """
        if len(raws := self._raws_before(offset, _STEP_BYTES)) < MAX_PLAIN_LINES:
            raws = self._raws_before(offset, LOOK_BACK_BYTES)
        wanted = raws
        for word in reversed(words_of(stream)):  # the last tends to be the rarest
            wanted = [raw for raw in wanted if word in raw]
        wanted = wanted[-1:] if self._add_nothing_to_last(wanted) else wanted[:]
        while wanted:
            number, offset = number - 1, offset - len(raw := raws.pop()) - 1
            if raw is wanted[-1]:
                line = self._parser.parse(wanted.pop().removeprefix(BOM))
                yield tuple.__new__(Placed, (number, number, offset, line if offset >= 0 else line._replace(time=None)))

    def time_before(self, offset: int) -> float | None:
        """The nearest, back to where it last looked."""
        floor, self._searched_back = (
            max(self._searched_back, offset - LOOK_BACK_BYTES),
            max(self._searched_back, offset),
        )
        while offset > floor and self.vain_bytes < _MAX_VAIN_BYTES:
            start = self._block.rfind(b"\n", 0, max(offset - _STEP_BYTES, floor)) + 1
            if time := self._first_time(reversed(list(self._lines_with_clock(start, offset)))):
                self.vain_bytes = 0
                return time
            self.vain_bytes, offset = self.vain_bytes + offset - start, start
        return None

    def time_after(self, offset: int) -> float | None:
        """For the errors that come before a block's first time."""
        if self._searched_ahead or self.vain_bytes >= _MAX_VAIN_BYTES:
            return None
        self._searched_ahead = offset + LOOK_BACK_BYTES
        return self._first_time(self._lines_with_clock(offset, self._block.rfind(b"\n", 0, self._searched_ahead) + 1))

    def _raws_before(self, offset: int, size: int) -> list[bytes]:
        text = self._block[max(offset - size, 0) : offset]
        if offset < size:
            text = self._before[offset - size :] + text
        return text.rsplit(b"\n", MAX_PLAIN_LINES + 1)[len(text) == size : -1][-MAX_PLAIN_LINES:]

    def _lines_with_clock(self, position: int, end: int) -> Iterator[bytes]:
        while clock := _CLOCK.search(self._block, position, end):
            start = self._block.rfind(b"\n", 0, clock.start()) + 1
            position = self._block.find(b"\n", clock.end()) + 1 or len(self._block)
            is_at_edge = min(clock.start() - start, position - clock.end()) < _MAX_EDGE_BYTES
            if is_at_edge and not self._block[start : start + 1].isspace():
                yield self._block[start : min(position, start + _MAX_BANNER_BYTES)].rstrip().removeprefix(BOM)

    def _first_time(self, raws: Iterable[bytes]) -> float | None:
        return next(filter(None, map(self._time_told_by, islice(raws, _MAX_TRIED))), None)

    def _time_told_by(self, raw: bytes) -> float | None:
        line = self._parser.parse(raw)
        if line.time or not (lead := _lead_of_time(zeroed(line.text))):
            return line.time
        if not (stamp := STAMP.match(line.text, lead.end())):
            return None
        time = self._parser.clock.time_of(stamp[0])
        return time if time and time <= self._now and (line.verdict() or 0) < Level.ERROR else None

    def _add_nothing_to_last(self, raws: list[bytes]) -> bool:
        """Whether the layouts show that none of the lines states a level, or a time that the last one lacks."""
        layouts, parse = self._layouts, self._parser.parse
        if not layouts or len(raws) < 2:
            return False
        if (last := parse(raws[-1])).level or (layouts.has_plain_times and not last.time):
            return False
        others = map(parse, layouts.unknown_among(b"\n".join(raws) + b"\n"))
        return not any(line.level or (line.time and not last.time) for line in others)


@lru_cache(maxsize=256)
def _lead_of_time(text: str) -> re.Match[str] | None:
    return _TELLS_TIME.match(text)


@lru_cache(maxsize=256)
def words_of(stream: str) -> list[bytes]:
    """Each line of a stream holds every word of its name."""
    return _WORD.findall(stream.encode(errors="replace"))
