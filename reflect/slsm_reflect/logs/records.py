"""A record: a line that may be followed by more of itself, and the rules for what belongs to it."""

from enum import Enum

from slsm_reflect.compiling import lazy
from slsm_reflect.events import Level
from slsm_reflect.limits import MAX_EVENT_LINES
from slsm_reflect.logs.lines import Line
from slsm_reflect.logs.verdicts import announces_error, reports_failure
from slsm_reflect.runtimes import stacks

Placed = tuple[int, int, int, Line]  # its first and last line numbers, its offset in the block, and the line

MAX_PLAIN_LINES = 20  # of a message; more are another program's output
_MAX_WAITING = 8
_SPEAKS_OF_TROUBLE = lazy(
    r"""(?i: (?<![\w/.=-])(?<!0\ )(?<!no\ ) (?: error | exception | fail(?:ed|ure)? | retry(?:ing)? | ignor(?:ed|ing)
             | could\ not | cannot | unable | caught | (?:stack\ ?)?trace(?:back)? )
           (?![\w/.-]|[=:]\ ?\d|\ handl) ) | :$"""
)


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
    ends_prefixed = True  # its last line has a header
    plain_lines = 0
    dropped = 0

    def __init__(self, placed: Placed, level: Level, time: float | None) -> None:
        self.first, self.last, self.offset, self.head = placed
        self.level, self.time = level, time
        self.texts = [self.head.text]
        self._note(self.head.text)

    def fate_of(self, line: Line) -> Fate:
        if line.level is not None:
            return self._fate_of_prefixed(line) if line.level == self.head.level else Fate.END
        text = line.text
        if self.in_key:
            return Fate.JOIN if len(text) < 100 and " " not in text.strip().partition("-----")[0] else Fate.END
        if not text.strip():
            return self._wait()
        if self.in_traceback:
            return Fate.JOIN if text[0].isspace() or stacks.PYTHON_EXCEPTION.match(text) else Fate.END
        return self._fate_of_stack(text) or self._fate_of_text(line)

    def take(self, placed: Placed) -> bool:
        """Whether the line is the record's, or may yet prove to be."""
        fate = self.fate_of(placed[3])
        if fate is Fate.WAIT:
            self.waiting += (placed,)
        elif fate is Fate.JOIN:
            self._join(placed)
        return fate is not Fate.END

    def is_unfinished(self) -> bool:
        return self.level >= Level.WARNING and (self.in_traceback or self.expects_traceback)

    def ends_program(self, message: str) -> bool:
        """A trace under a header was caught and logged, unless the header says otherwise."""
        if self.head.level is not None:
            return self.head.ends_program
        return self.head.fallback is Level.FATAL or bool(stacks.DEATH.search(message))

    def _join(self, placed: Placed) -> None:
        for _, last, _, line in (*self.waiting, placed):
            self._note(line.text)
            self.texts.append(line.text)
            self.last = last
        self.waiting, self.ends_prefixed = (), placed[3].level is not None
        if len(self.texts) > MAX_EVENT_LINES:  # the middle goes, since a root cause is at one end or the other
            excess = len(self.texts) - MAX_EVENT_LINES
            del self.texts[MAX_EVENT_LINES // 2 : MAX_EVENT_LINES // 2 + excess]
            self.dropped += excess

    def _note(self, text: str) -> None:
        if "-----" in text:
            self.in_key = "PRIVATE KEY" in text and "-----END" not in text
        if _starts_traceback(text):
            self.in_traceback = "Group" not in text and "\n" not in text  # all the lines of a group are indented
            self.has_stack, self.expects_traceback = True, False
        elif self.in_traceback:
            self.in_traceback = text[:1].isspace() or not stacks.PYTHON_EXCEPTION.match(text)
        elif text.startswith(stacks.PYTHON_CHAINS):
            self.expects_traceback = True
        elif stacks.FRAME.match(text) or stacks.GO_FRAME.match(text):
            self.has_frames = self.has_stack = True
        elif stacks.CAUSED_BY.match(text):
            self.has_frames = False
        elif text[:1].strip():
            self.plain_lines += 1

    def _fate_of_prefixed(self, line: Line) -> Fate:
        """Some loggers put their header before every line of a stack trace."""
        text = line.text
        if not any(map(str.strip, self.texts)) and not line.records:  # Rails starts with a blank line
            return Fate.JOIN if self.head.is_stamped and not self.head.records else Fate.END
        if not text.strip():
            return self._wait() if self.ends_prefixed and not line.records else Fate.END
        if line.starts_afresh and not self.in_traceback and not text.startswith(stacks.PYTHON_CHAINS):
            return Fate.END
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
            return Fate.WAIT if self._may_carry_stack() and not self._awaits_first_frame() else Fate.END
        if self._awaits_first_frame():
            return Fate.END if stacks.PYTHON_MAIN.match(text.lstrip(" |")) and not self._caught(text) else Fate.JOIN
        if stacks.FRAME.match(text):
            return Fate.END if self.has_frames and self._has_text_waiting() else Fate.JOIN
        if stacks.RUBY_EXCEPTION.match(text):  # a logged `full_message`, or the cause that follows a trace
            is_cause = self.has_frames and not self.waiting and text not in self.texts and ":in " in self.texts[-1]
            return Fate.JOIN if is_cause or self._introduces_exception() else Fate.END
        if stacks.CRASH.match(text) or stacks.NODE_CRASH_SITE.match(text):
            return Fate.JOIN if text.startswith("** (") and self._introduces_exception() else Fate.END
        if stacks.EXCEPTION.match(text):
            return Fate.JOIN if self._introduces_exception() else Fate.END
        return None

    def _fate_of_text(self, line: Line) -> Fate:
        text = line.text
        if self.head.text.startswith(stacks.REPORT_PREFIXES) and text[:3] == self.head.text[:3]:
            return Fate.END if " code " in text[:15] else Fate.JOIN
        if not self._has_text_waiting():
            if stacks.FOOTNOTE.match(text) or stacks.ECHO.match(text) or text.startswith("-----BEGIN"):
                return Fate.JOIN
            if not self.waiting and (text[0].isspace() or (self._is_heading() and not line.is_stamped)):
                return Fate.JOIN
        if announces_error(text):  # some exceptions are just called "error"
            return Fate.WAIT if self.head.is_headed and not self.waiting and self._introduces_exception() else Fate.END
        if self.head.is_headed and not self.has_stack and self.plain_lines <= MAX_PLAIN_LINES:
            is_another = line.is_stamped or line.fallback != self.head.fallback or reports_failure(text)
            if not is_another and not self._has_text_waiting():
                return Fate.JOIN
        may_have_stack = self.head.level is not None or self.has_stack or self._names_exception()
        return self._wait() if may_have_stack and self.level >= Level.WARNING else Fate.END

    def _may_carry_stack(self) -> bool:
        """A trace after an INFO line is another matter, unless that line speaks of trouble."""
        return not self.has_stack and (self.level >= Level.WARNING or bool(_SPEAKS_OF_TROUBLE.search(self.head.text)))

    def _introduces_exception(self) -> bool:
        is_introduction = self.head.level or self.texts[-1].endswith(":") or stacks.LEAD_IN.match(self.head.text)
        return bool(is_introduction) and self._may_carry_stack() and not self._names_exception()

    def _caught(self, frame: str) -> bool:
        """A traceback from the top of a program is a crash, unless it was logged with an error."""
        is_logged = self.head.is_headed or _SPEAKS_OF_TROUBLE.search(self.head.text)
        return self.level >= Level.ERROR and "runpy" not in frame and bool(is_logged)

    def _is_heading(self) -> bool:
        """Whether the message is on the next line. A mere colon at the end does not show that."""
        text = self.texts[-1]
        if len(self.texts) > 1 or not text.endswith(":"):
            return False
        return self.head.level is not None or announces_error(text) or bool(stacks.CRASH.match(text))

    def _wait(self) -> Fate:
        return Fate.WAIT if len(self.waiting) < _MAX_WAITING else Fate.END

    def _has_text_waiting(self) -> bool:
        return bool(self.waiting) and any(line.text.strip() for *_, line in self.waiting)

    def _awaits_first_frame(self) -> bool:
        return bool(self.waiting) and _starts_traceback(self.waiting[-1][-1].text)

    def _names_exception(self) -> bool:
        return any(stacks.EXCEPTION.match(text) or stacks.CRASH.match(text) for text in self.texts[:3])


def _starts_traceback(text: str) -> bool:
    return "Traceback (" in text and (
        text.lstrip(" +|").startswith(stacks.TRACEBACK_STARTS) or text.endswith("(most recent call last):")
    )
