"""A record: a line that may be followed by more of itself, and the rules for what belongs to it."""

from collections.abc import Iterable
from enum import Enum

from slsm_reflect.compiling import lazy
from slsm_reflect.events import Level
from slsm_reflect.logs.bodies import Body, Part, part_of
from slsm_reflect.logs.lines import Line, Placed
from slsm_reflect.logs.verdicts import announces_error, announces_warning, field_in, judge, reports_failure
from slsm_reflect.runtimes import python, ruby, stacks

MAX_PLAIN_LINES = 20  # of a message; more are another program's output
_MAX_WAITING, _MAX_WAITING_TEXTS = 80, 6  # lines, and those of them that start in the first column
_MAX_SECONDS_APART, _MAX_SECONDS_OF_DEATH = 2, 120  # between two lines of one error
_OPENING, _DIGITS = lazy(r"[\w.-]{3,}"), lazy(r"\d++")
_QUOTES_EXCEPTION = lazy(r"(?:Error|Exception|:\ error):(?:\ |$)")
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
    waiting: tuple[Placed, ...] = ()
    _waiting_texts = 0

    def __init__(self, placed: Placed, level: Level, time: float | None) -> None:
        self.first, self.last, self.offset, self.head = placed
        self.level, self.time = level, time
        self.body, self._latest = Body(self.head.text), self.head

    def take(self, placed: Placed) -> bool:
        """Whether the line is the record's, or may yet prove to be."""
        fate = self._fate_of(placed.line)
        if fate is Fate.JOIN:
            for each in self.waiting:
                self.body.add(each.line.text)
            self.body.add(placed.line.text)
            self.waiting, self._waiting_texts, self.last, self._latest = (), 0, placed.last, placed.line
        elif fate is Fate.WAIT:
            self.waiting += (placed,)
            self._waiting_texts += bool(placed.line.text[:1].strip())
        return fate is not Fate.END

    def is_among_frames(self, placed: Placed) -> bool:
        """Whether it has just taken a frame, or an indented line under one. More such would change only its length."""
        line, body = placed.line, self.body
        if self._latest is not line or self.last != placed.last or self.head.step or body.in_key or body.dropped:
            return False
        if line.level or line.is_stamped or "-----" in line.text:
            return False
        if body.in_traceback:
            return line.text[:1] == " " and bool(line.text.strip()) and "Traceback" not in line.text
        if part := part_of(line.text):
            return part is Part.FRAME or (part is Part.GO_FRAME and not body.in_parenthesis)
        return body.has_frames and not body.in_parenthesis and line.text[:1].isspace() and bool(line.text.strip())

    def take_frames(self, texts: list[str]) -> None:
        self.body.texts += texts
        self.last += len(texts)

    def waits_in_vain(self, following: Iterable[Line]) -> bool:
        """Whether these lines show that it will take no more. Once a text waits, only a part of a stack is joined."""
        head, body, texts = self.head, self.body, self._waiting_texts
        if not texts or body.in_parenthesis or head.text.startswith(stacks.REPORT_PREFIXES):
            return False
        if part_of(self.waiting[-1].line.text) is Part.TRACEBACK:
            return False
        for line in following:
            if line.stream != head.stream or line.partial or (line.time and not self.time):
                return False
            if line.level or part_of(line.text):
                return line.starts_afresh and line.level != head.level
            if (texts := texts + bool(line.text[:1].strip())) > _MAX_WAITING_TEXTS:
                return True
        return False

    def is_unfinished(self) -> bool:
        return self.level >= Level.WARNING and (self.body.in_traceback or self.body.expects_traceback)

    def ends_program(self, message: str) -> bool:
        """A trace under a header was caught and logged, unless the header says otherwise."""
        if self.head.level is not None:
            return self.head.ends_program
        return self.head.fallback is Level.FATAL or bool(stacks.DEATH.search(f"\n{message}"))

    def _fate_of(self, line: Line) -> Fate:
        head, body, text = self.head, self.body, line.text
        if head.step:
            is_later_step = line.step > self._latest.step and not self._is_apart(line, _MAX_SECONDS_OF_DEATH)
            return Fate.JOIN if is_later_step else Fate.END
        if line.is_stamped and text and (not head.is_stamped or self._is_apart(line, _MAX_SECONDS_APART)):
            return Fate.END
        if line.level is not None:
            is_alike = line.level == head.level or not (line.stated or head.stated or line.starts_afresh)
            return self._fate_of_prefixed(line) if is_alike else Fate.END
        if body.in_key:
            return Fate.JOIN if len(text) < 100 and " " not in text.strip().partition("-----")[0] else Fate.END
        if not text.strip():
            return self._wait()
        if body.in_traceback:
            return Fate.JOIN if python.continues_traceback(text, body.texts[-1]) else Fate.END
        part = part_of(text)
        if part is Part.FRAME and not self.waiting:
            return Fate.JOIN
        if body.in_parenthesis and len(self.waiting) < MAX_PLAIN_LINES and part is not Part.FRAME:
            return Fate.JOIN if text.endswith("):") else Fate.WAIT
        return ((part or self.waiting) and self._fate_of_part(line, part)) or self._fate_of_text(line)

    def _fate_of_prefixed(self, line: Line) -> Fate:
        """Some loggers put their header before every line of a stack trace."""
        head, body, text = self.head, self.body, line.text
        if not any(map(str.strip, body.texts)) and not line.records:  # Rails starts with a blank line
            return Fate.JOIN if head.is_stamped and not head.records else Fate.END
        if not text.strip():
            return self._wait() if self._latest.level and not line.records else Fate.END
        if line.is_headed and head.is_headed and (self._is_reason(line) or self._is_new_field(text)):
            return Fate.JOIN
        if body.in_traceback or text.startswith(python.CHAINS):
            return Fate.JOIN
        if line.starts_afresh:
            return Fate.END
        if (part := part_of(text)) is Part.TRACEBACK:
            return Fate.JOIN if "\n" not in text and (body.expects_traceback or not body.has_stack) else Fate.END
        is_part = part in (Part.FRAME, Part.LINK) or text.startswith("  ") or stacks.ECHO.match(text)
        return Fate.JOIN if is_part else Fate.END

    def _fate_of_part(self, line: Line, part: Part | None) -> Fate | None:
        body, text = self.body, line.text
        awaits_first_frame = bool(self.waiting) and part_of(self.waiting[-1].line.text) is Part.TRACEBACK
        if part is Part.TRACEBACK:
            if body.expects_traceback or (body.has_stack and text[0].isspace() and not self.waiting and "|" in text):
                return Fate.JOIN
            return Fate.WAIT if self._may_carry_stack() and not awaits_first_frame else Fate.END
        if awaits_first_frame:
            return Fate.END if python.MAIN.match(text.lstrip(" |")) and not self._is_logged_error() else Fate.JOIN
        match part:
            case Part.FRAME:
                return Fate.END if body.has_frames and self._has_text_waiting() else Fate.JOIN
            case Part.CHAIN | Part.LINK | Part.GO_FRAME:
                return Fate.JOIN
            case Part.RUBY_EXCEPTION:  # a logged `full_message`, or the cause that follows a trace
                is_cause = body.has_frames and not self.waiting and text not in body.texts and ":in " in body.texts[-1]
                return Fate.JOIN if is_cause or self._introduces_exception() else Fate.END
            case Part.CRASH:
                return Fate.JOIN if text.startswith("** (") and self._introduces_exception() else Fate.END
            case Part.CRASH_SITE:
                return None if self._is_in_long_message() else Fate.END
            case Part.EXCEPTION | Part.OPEN_EXCEPTION:
                return self._fate_of_exception(line)
        return None

    def _fate_of_exception(self, line: Line) -> Fate:
        """Right under a message, it is the message's own if it has a stack, unless that message is whole itself."""
        head, body = self.head, self.body
        if self._introduces_exception():
            return Fate.JOIN
        if head.is_headed and not (self.waiting or line.is_stamped) and body.would_repeat(line.text):
            return Fate.JOIN
        if len(body.texts) > 1 or self.waiting or self.level < (Level.WARNING if head.level else Level.ERROR):
            return Fate.END
        is_whole = body.has_exception or announces_error(head.text) or _QUOTES_EXCEPTION.search(head.text)
        return Fate.WAIT if head.level or not is_whole else Fate.END

    def _fate_of_text(self, line: Line) -> Fate:
        head, body, text = self.head, self.body, line.text
        if head.text.startswith(stacks.REPORT_PREFIXES) and text[:3] == head.text[:3]:
            return Fate.END if " code " in text[:15] else Fate.JOIN
        is_next = not self._has_text_waiting()
        if is_next and (
            (text[0].isspace() and not self.waiting)
            or stacks.FOOTNOTE.match(text)
            or stacks.ECHO.match(text)
            or text.startswith("-----BEGIN")
            or (self._is_reason(line) and not (self.waiting and announces_error(text)))
            or self._is_new_field(text)
            or (" " not in text and python.LISTS_FIELDS.search(body.texts[-1]))
            or ruby.repeats_place(text, body.texts)
        ):
            return Fate.JOIN
        if announces_error(text):  # some exceptions are just called "error"
            return Fate.WAIT if head.is_headed and not self.waiting and self._introduces_exception() else Fate.END
        if self._is_own_error(line):
            return Fate.END
        if is_next and self._is_more_of_message(line):
            return Fate.JOIN
        return self._wait() if self._may_have_stack_later() else Fate.END

    def _is_reason(self, line: Line) -> bool:
        """Whether the line says what the head's colon promised. One with a level may as well be the next error."""
        if line.starts_afresh or len(self.body.texts) > 1 or not self.head.text.rstrip().endswith((":", "：")):
            return False
        if line.is_stamped:
            return self.level >= Level.ERROR and not line.text.rstrip().endswith(":")
        return self.head.level is not None or (
            self.level >= Level.ERROR and not _start_alike(self.head.text, line.text)
        )

    def _is_new_field(self, text: str) -> bool:
        label = field_in(text) if self.level >= Level.ERROR and not self.body.has_stack else ""
        return bool(label) and not any(each.startswith(label) for each in self.body.texts)

    def _is_own_error(self, line: Line) -> bool:
        """Whether a line with no level is some other failure, and not more of this record's text."""
        head, body = self.head, self.body
        if judge(line.text) < Level.ERROR:
            return False
        if line.is_stamped:
            return not self._is_in_long_message()
        if not head.is_stamped and _QUOTES_EXCEPTION.search(line.text):
            return body.has_stack or not (head.level and body.has_exception)
        if self.level >= Level.ERROR or body.has_exception:
            return False
        return not any(text.rstrip().endswith((":", ",", "(", "{", "[")) or not text for text in body.texts[:2])

    def _is_more_of_message(self, line: Line) -> bool:
        """Plain text under a header is. A time alone is less of a header, and one with no date is none."""
        head, body = self.head, self.body
        if body.has_stack or body.plain_lines > MAX_PLAIN_LINES or line.is_stamped or line.fallback != head.fallback:
            return False
        is_timed_error = head.is_stamped and not (head.level or head.lacks_date) and self.level >= Level.ERROR
        has_header = head.is_headed or (is_timed_error and (len(body.texts) > 1 or judge(line.text) < Level.ERROR))
        return has_header and not reports_failure(line.text)

    def _is_in_long_message(self) -> bool:
        """Whether an exception's message has gone on past its first line, and no frame has come yet."""
        return len(self.body.texts) > 1 and not self.body.has_stack and bool(_QUOTES_EXCEPTION.search(self.head.text))

    def _is_apart(self, line: Line, seconds: float) -> bool:
        """Quiet records are passed over whatever their times, so only an error's are looked at."""
        last = self._latest.time or self.head.time
        return bool(self.level >= Level.ERROR and last and line.time and abs(line.time - last) > seconds)

    def _may_have_stack_later(self) -> bool:
        head, body = self.head, self.body
        if body.has_stack or body.has_exception or head.is_headed:
            return self.level >= Level.WARNING
        if self.level < Level.ERROR:
            return False
        if head.level or _QUOTES_EXCEPTION.search(head.text):
            return True
        if self.waiting:
            return self._waiting_texts == 1
        return len(body.texts) == 1 and announces_error(head.text)  # its source may be quoted first

    def _may_carry_stack(self) -> bool:
        """A trace after an INFO line is another matter, unless that line speaks of trouble."""
        if self.body.has_stack or (self.head.level is None and announces_warning(self.head.text)):
            return False
        return self.level >= Level.WARNING or bool(_SPEAKS_OF_TROUBLE.search(self.head.text))

    def _introduces_exception(self) -> bool:
        is_introduction = self.head.level or self.body.texts[-1].endswith(":") or stacks.LEAD_IN.match(self.head.text)
        return bool(is_introduction) and not self.body.has_exception and self._may_carry_stack()

    def _is_logged_error(self) -> bool:
        """A traceback from the top of a program is a crash, unless it was logged with an error."""
        is_logged = self.head.is_headed or _SPEAKS_OF_TROUBLE.search(self.head.text)
        return self.level >= Level.ERROR and bool(is_logged)

    def _wait(self) -> Fate:
        return Fate.WAIT if len(self.waiting) < _MAX_WAITING and self._waiting_texts < _MAX_WAITING_TEXTS else Fate.END

    def _has_text_waiting(self) -> bool:
        return bool(self._waiting_texts or (self.waiting and any(each.line.text.strip() for each in self.waiting)))


def _start_alike(one: str, other: str) -> bool:
    """As two records of one program do, and a message and its reason do not."""
    ours, theirs = (_DIGITS.sub("0", opening[0]) if (opening := _OPENING.match(text)) else "" for text in (one, other))
    return bool(ours) and ours == theirs
