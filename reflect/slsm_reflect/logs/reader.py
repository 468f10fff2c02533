"""From a block of log bytes to its events."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property

from slsm_reflect.columns import Columns
from slsm_reflect.compiling import linear
from slsm_reflect.events import Level, Reading
from slsm_reflect.hints import TYPE_CHECKING
from slsm_reflect.limits import MAX_HELD_BYTES
from slsm_reflect.logs.joining import Joiner
from slsm_reflect.logs.lines import Line, LineParser
from slsm_reflect.logs.neighbours import BOM, Neighbours
from slsm_reflect.logs.scanning import Scan, Stop, Stretch
from slsm_reflect.logs.stamps import LOCAL, Dating
from slsm_reflect.rules import Rules

if TYPE_CHECKING:
    from slsm_reflect.logs.layouts import Layouts
    from slsm_reflect.signs.kinds import Signs

__all__ = ["Reader", "Stretch", "past_its_header", "without_header"]

_MIN_SKIPPED_BYTES = 1 << 14  # until a reader has seen this much, reading every line is quicker than learning to skip


class Reader:
    """What it learns from one block makes the next faster, and never changes its events."""

    _parser_type = LineParser

    def __init__(self, rules: Rules, lowest: Level, *, finds_signs: bool = False) -> None:
        self.lowest, self.finds_signs = lowest, finds_signs
        self._sign_parser = self._parser_type(rules.formats, Level.DEBUG)
        self._parser = self._parser_type(rules.formats, lowest)
        self._has_formats, self._bytes_seen = bool(rules.formats), 0
        self._dating, self._vain_bytes = LOCAL, 0

    @contextmanager
    def dated(self, dating: Dating) -> Iterator[None]:
        """Meanwhile it reads a log that keeps time in this way."""
        self._dating = dating
        try:
            yield
        finally:
            self._dating = LOCAL

    def time_of(self, raw: bytes, now: float, dating: Dating) -> float | None:
        """The time that a line of any level states. It has a zone if `dating.zone` makes no difference."""
        return self.line_of(raw, now, dating).time

    def line_of(self, raw: bytes, now: float, dating: Dating) -> Line:
        self._parser.clock.set(now, dating)
        return self._parser.parse(raw.removeprefix(BOM))

    def read(self, block: bytes, *, first_line: int, now: float, final: bool, before: bytes = b"") -> Reading:
        """What is left unconsumed starts the next block. With `final`, the last record is complete as it stands.

        `before` is the text that the block follows. It gives no event, but a line may belong to a record in it.
        """
        return self._read_until(None, Stretch(before, block, 0, first_line), now, final=final)[0]

    def signs_in(self, block: bytes, reading: Reading, first_line: int, now: float, *, closely: bool = True) -> "Signs":
        """In the part of the block that this reading consumed. Unless `closely`, it only notes that the log went on."""
        if not (self.finds_signs and reading.consumed):
            from slsm_reflect.signs.kinds import NO_SIGNS

            return NO_SIGNS
        from slsm_reflect.signs.finding import SignFinder

        self._sign_parser.clock.set(now, self._dating)
        finder = SignFinder(block[: reading.consumed], self._sign_parser)
        return finder.signs(Columns.of(reading.events), first_line, now) if closely else finder.extent(reading.lines)

    @cached_property
    def _layouts(self) -> "Layouts":
        from slsm_reflect.logs.layouts import Layouts  # a look-up seldom reads enough to need them

        return Layouts(self._parser, self.lowest, self._is_foreign, self._trusts_level)

    def _is_foreign(self, raw: bytes) -> bool:
        """For a reader that knows more than logs: whether the line is one that it must see."""
        return False

    def _trusts_level(self, raw: bytes) -> bool:
        """Whether a quiet level makes the line quiet whatever follows. In a user's format, another may come later."""
        return not self._has_formats

    def _read_until(
        self, stops: Stop | None, stretch: Stretch, now: float, *, final: bool
    ) -> tuple[Reading, int | None]:
        """Also the offset of the line that stopped it, which ends the last record."""
        before, block, start, first_line = stretch
        self._parser.clock.set(now, self._dating)
        may_skip = self.lowest > Level.INFO and self._bytes_seen + len(block) - start > _MIN_SKIPPED_BYTES
        layouts = self._layouts if may_skip else None
        neighbours = Neighbours(before, block, self._parser, layouts, now)
        neighbours.vain_bytes = self._vain_bytes if start else 0  # a block with no times is searched only once
        scan = Scan(self._parser, layouts, stretch, Joiner(self.lowest, now, neighbours), final=final)
        is_full = len(block) - start >= MAX_HELD_BYTES
        stop = scan.run(stops, may_wait=not final and not is_full)
        self._bytes_seen += scan.position - start
        cut, cut_line = (start, first_line) if (is_over := stop is not None or final) else scan.first_unsettled()
        if is_over or (cut == start and is_full):
            scan.finish()
            cut, cut_line = scan.position, scan.number
        self._vain_bytes = neighbours.vain_bytes
        events = scan.joiner.events_before(cut_line)
        shortened = scan.overlong + [record.first for record in scan.joiner.long if record.body.dropped]
        counts = min(cut, len(block)) - start, cut_line - first_line
        is_unfinished = stop is None and scan.is_unfinished()
        return Reading(events, *counts, is_unfinished, sum(line < cut_line for line in shortened)), stop


def without_header(message: str, rules: Rules) -> str:
    """A message that was stored before the user described its format, as it would be read now."""
    first, newline, rest = message.partition("\n")
    match = next(filter(None, (linear(pattern).match(first) for pattern in rules.formats)), None)
    return ((match and match["message"]) or first) + newline + rest


def past_its_header(message: str) -> str:
    """A stored message as it would be read now, if it starts with a part of its header that was once not understood."""
    first, newline, rest = message.partition("\n")
    line = LineParser((), Level.DEBUG).parse(f"2000-01-01 00:00:00 {first}".encode())
    return line.text + newline + rest if line.level and line.text else message
