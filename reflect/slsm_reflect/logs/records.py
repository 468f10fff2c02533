"""A record: a line that may be followed by more of itself, and the rules for what belongs to it."""

from enum import Enum

from slsm_reflect.compiling import lazy
from slsm_reflect.events import Level
from slsm_reflect.limits import MAX_EVENT_LINES
from slsm_reflect.logs import stacks
from slsm_reflect.logs.lines import Line
from slsm_reflect.logs.verdicts import announces_error

Placed = tuple[int, int, int, Line]  # its first and last line numbers, its offset in the block, and the line

_MAX_WAITING = 8
_WRAPS_A_TRACEBACK = lazy(r"(?i: error|exception|fail|fatal|crash|unhandled|uncaught|unexpected ) [^:]*+ :?$")


class Fate(Enum):
    JOIN = "join"
    WAIT = "wait"  # it belongs here only if more of the stack follows, as the lines of a long message do
    END = "end"


class Record:
    # Most records never get a second line, so these start as class attributes.
    waiting: tuple[Placed, ...] = ()
    in_traceback = False  # Python has printed frames but no exception yet
    in_key = False
    expects_traceback = False
    has_frames = False  # since the last exception line
    has_stack = False
    dropped = 0

    def __init__(self, placed: Placed, level: Level, time: float | None) -> None:
        self.first, self.last, self.offset, self.head = placed
        self.level, self.time = level, time
        self.texts = [self.head.text]

    def fate_of(self, line: Line) -> Fate:
        if line.level is not None:
            return self._fate_of_prefixed(line.text) if line.level == self.head.level else Fate.END
        if len(self.texts) == 1:
            self._note(self.head.text)
        text = line.text
        if self.in_key:
            return Fate.JOIN if len(text) < 100 and " " not in text.strip().partition("-----")[0] else Fate.END
        if not text.strip():
            return self._wait()
        if self.in_traceback:
            return Fate.JOIN if text[0].isspace() or stacks.PYTHON_EXCEPTION.match(text) else Fate.END
        return self._fate_of_stack(text) or self._fate_of_text(text)

    def join(self, placed: Placed) -> None:
        for _, last, _, line in (*self.waiting, placed):
            self._note(line.text)
            self.texts.append(line.text)
            self.last = last
        self.waiting = ()
        if len(self.texts) > MAX_EVENT_LINES:  # the middle goes, since a root cause is at one end or the other
            excess = len(self.texts) - MAX_EVENT_LINES
            del self.texts[MAX_EVENT_LINES // 2 : MAX_EVENT_LINES // 2 + excess]
            self.dropped += excess

    def is_unfinished(self) -> bool:
        return (
            self.in_traceback or self.expects_traceback or (len(self.texts) == 1 and _starts_traceback(self.texts[0]))
        )

    def _note(self, text: str) -> None:
        if "-----" in text:
            self.in_key = "PRIVATE KEY" in text and "-----END" not in text
        if _starts_traceback(text):
            self.in_traceback = "Group" not in text  # all the lines of a group are indented
            self.has_stack, self.expects_traceback = True, False
        elif self.in_traceback:
            self.in_traceback = text[:1].isspace() or not stacks.PYTHON_EXCEPTION.match(text)
        elif text.startswith(stacks.PYTHON_CHAINS):
            self.expects_traceback = True
        elif stacks.FRAME.match(text) or stacks.GO_FRAME.match(text):
            self.has_frames = self.has_stack = True
        elif stacks.CAUSED_BY.match(text):
            self.has_frames = False

    def _fate_of_prefixed(self, text: str) -> Fate:
        """Some loggers put their header before every line of a stack trace."""
        if not self.has_stack and not stacks.PREFIXED_PART.match(text):
            return Fate.END
        if not text.strip():
            return Fate.END if self.head.time else Fate.JOIN
        is_part = (
            self.in_traceback
            or text.startswith((*stacks.PYTHON_CHAINS, "  "))
            or (_starts_traceback(text) and "\n" not in text and (self.expects_traceback or not self.has_stack))
            or stacks.FRAME.match(text)
            or stacks.CAUSED_BY.match(text)
            or stacks.ECHO.match(text)
        )
        return Fate.JOIN if is_part else Fate.END

    def _fate_of_stack(self, text: str) -> Fate | None:
        if text.startswith(stacks.PYTHON_CHAINS) or stacks.CAUSED_BY.match(text) or stacks.GO_FRAME.match(text):
            return Fate.JOIN
        if _starts_traceback(text):
            if self.expects_traceback or (self.has_stack and text[0].isspace() and not self.waiting and "|" in text):
                return Fate.JOIN
            return Fate.END if self.has_stack or self._awaits_first_frame() else Fate.WAIT
        if self._awaits_first_frame():
            return Fate.END if stacks.PYTHON_MAIN.match(text.lstrip(" |")) and not self._is_wrapper() else Fate.JOIN
        if stacks.FRAME.match(text):
            return Fate.END if self.has_frames and self._has_text_waiting() else Fate.JOIN
        if stacks.CRASH.match(text) or stacks.NODE_CRASH_SITE.match(text):
            return Fate.END
        if stacks.EXCEPTION.match(text):
            is_introduced = self.head.level is not None or self.texts[-1].endswith(":")
            return Fate.JOIN if is_introduced and not self.has_stack and not self._names_exception() else Fate.END
        return None

    def _fate_of_text(self, text: str) -> Fate:
        if self.head.text.startswith(stacks.REPORT_PREFIXES) and text[:3] == self.head.text[:3]:
            return Fate.END if " code " in text[:15] else Fate.JOIN
        if not self._has_text_waiting():
            if stacks.FOOTNOTE.match(text) or stacks.ECHO.match(text) or text.startswith("-----BEGIN"):
                return Fate.JOIN
            if not self.waiting and (text[0].isspace() or self._is_heading()):
                return Fate.JOIN
        may_have_stack = self.head.level is not None or self.has_stack or self._names_exception()
        return self._wait() if may_have_stack and not announces_error(text) else Fate.END

    def _is_heading(self) -> bool:
        """Whether the message is on the next line. A mere colon at the end does not show that."""
        text = self.texts[-1]
        if len(self.texts) > 1 or not text.endswith(":"):
            return False
        return self.head.level is not None or announces_error(text) or bool(stacks.CRASH.match(text))

    def _wait(self) -> Fate:
        return Fate.WAIT if len(self.waiting) < _MAX_WAITING else Fate.END

    def _has_text_waiting(self) -> bool:
        return any(line.text.strip() for *_, line in self.waiting)

    def _awaits_first_frame(self) -> bool:
        return bool(self.waiting) and _starts_traceback(self.waiting[-1][-1].text)

    def _names_exception(self) -> bool:
        return any(stacks.EXCEPTION.match(text) or stacks.CRASH.match(text) for text in self.texts[:3])

    def _is_wrapper(self) -> bool:
        """A traceback from the top of a program is a crash, unless the line before says that it was caught."""
        return self.level >= Level.ERROR and bool(_WRAPS_A_TRACEBACK.search(self.head.text[:200]))


def _starts_traceback(text: str) -> bool:
    return "Traceback (" in text and (
        text.lstrip(" +|").startswith(stacks.TRACEBACK_STARTS) or text.endswith("(most recent call last):")
    )
