"""The text of a record so far, and where in a stack trace it has got to."""

from enum import Enum, auto
from functools import lru_cache

from slsm_reflect.limits import MAX_EVENT_LINES
from slsm_reflect.runtimes import go, javascript, python, ruby, stacks

_MAX_PART_CHARS = 500  # a longer line is not remembered


class Part(Enum):
    """What a line is in a stack trace."""

    TRACEBACK = auto()  # Python's first line
    CHAIN = auto()  # Python's sentence between two tracebacks
    LINK = auto()
    FRAME = auto()
    GO_FRAME = auto()
    RUBY_EXCEPTION = auto()
    CRASH = auto()
    CRASH_SITE = auto()
    EXCEPTION = auto()
    OPEN_EXCEPTION = auto()  # Rails', with more of its message on the next lines


_PARTS = (
    (stacks.CAUSED_BY, Part.LINK),
    (go.FRAME, Part.GO_FRAME),
    (stacks.FRAME, Part.FRAME),
    (ruby.EXCEPTION, Part.RUBY_EXCEPTION),
    (stacks.CRASH, Part.CRASH),
    (javascript.CRASH_SITE, Part.CRASH_SITE),
    (stacks.EXCEPTION, Part.EXCEPTION),
    (ruby.OPEN_HEAD, Part.OPEN_EXCEPTION),
)
_FRAMES = (Part.FRAME, Part.GO_FRAME)
_EXCEPTIONS = (Part.EXCEPTION, Part.OPEN_EXCEPTION, Part.RUBY_EXCEPTION, Part.CRASH)


def part_of(text: str) -> Part | None:
    """A log has the same frames over and over."""
    return _remembered_part(text) if len(text) < _MAX_PART_CHARS else _part(text)


def _part(text: str) -> Part | None:
    if python.starts_traceback(text):
        return Part.TRACEBACK
    if text.startswith(python.CHAINS):
        return Part.CHAIN
    for regex, part in _PARTS:
        if regex.match(text):
            return part
    return None


_remembered_part = lru_cache(maxsize=4096)(_part)


class Body:
    # Most records never get a second line, so these start as class attributes.
    in_traceback = False  # Python has printed frames but no exception yet
    in_key = False
    in_parenthesis = False  # Rails has not closed the message of its exception yet
    expects_traceback = False
    has_frames = False  # since the last exception line
    has_stack = False
    has_exception = False  # in its first few lines
    is_repeated = False  # its exception has come a second time
    plain_lines = 0
    dropped = 0

    def __init__(self, text: str) -> None:
        self.texts: list[str] = []
        self.add(text)

    def add(self, text: str) -> None:
        texts = self.texts
        part = None if self.in_traceback and "Traceback" not in text else part_of(text)
        if "-----" in text:
            self.in_key = "PRIVATE KEY" in text and "-----END" not in text
        if part in _FRAMES and not self.in_traceback:
            self.has_frames, self.has_stack, self.in_parenthesis = True, True, False
        elif part is Part.TRACEBACK:
            self.in_traceback = "Group" not in text and "\n" not in text  # all the lines of a group are indented
            self.has_stack, self.expects_traceback = True, False
        elif self.in_traceback:
            self.in_traceback = not python.ends_traceback(text, texts[-1])
        elif part is Part.CHAIN:
            self.expects_traceback = True
        elif part is Part.LINK:
            self.has_frames = False
        elif part and self.would_repeat(text):
            self.has_frames, self.is_repeated = False, True
        else:
            self.plain_lines += bool(text[:1].strip())
            self.has_exception |= part in _EXCEPTIONS and len(texts) < 3
            self.in_parenthesis = (self.in_parenthesis or part is Part.OPEN_EXCEPTION) and not text.endswith("):")
        texts.append(text)
        if len(texts) > MAX_EVENT_LINES:  # the middle goes, since a root cause is at one end or the other
            del texts[MAX_EVENT_LINES // 2]
            self.dropped += 1

    def would_repeat(self, text: str) -> bool:
        """A logger prints the exception after the message, even if the message holds it already."""
        return self.has_frames and not self.is_repeated and text in self.texts[1:3] and part_of(text) is Part.EXCEPTION
