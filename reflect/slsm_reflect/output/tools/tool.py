"""How a tool's report is described."""

from enum import Enum

from slsm_reflect.tuples import NamedTuple


class Role(Enum):
    TEST = "a failed test"
    DIAGNOSTIC = "what a compiler or linter found"
    FAILURE = "a tool's account of why it stopped"
    ERROR = "an error in no known report"
    WARNING = "a warning in no known report"
    SUMMARY = "repeats causes that were reported before"
    ECHO = "says only that something failed"
    CHATTER = "may hold an error's words, and is none"
    TEXT = "any other line"


class Tool(NamedTuple):
    """All regexes match at the start of a line. With neither `body` nor `until`, a report is one line."""

    name: str
    role: Role
    signs: tuple[str, ...]  # a head holds one of these, where 0 is any digit and \n the line's start or end
    head: str
    body: str = ""  # the lines that continue the report, with blank lines between them
    until: str = ""  # the first line after the report
    last: str = ""  # the report's last line
    needs: str = ""  # without such a line, the head was something else
    margin: str = ""  # taken off every line
    aside: str = ""  # from such a line on, the report quotes what the test logged
    says: tuple[str, ...] = ()  # the line with the cause, by preference; its group, or if that is empty the next line
    because: str = ""  # the last such line after the cause says what lay behind it, as a line of `says` would
    nests: bool = False  # it quotes another program's output, where the cause is looked for first
    only_if_said: bool = False  # with no line that `says` finds, nothing failed; otherwise the head is the cause


DEEPER = "lines that are indented further than the head"

THROWN = r"\s*(?:[\w$]+(?:\.|::|\\))*[\w$]*(?:Error|Exception|Failure|Timeout|Exit)\b(?: \[\w+\])?(?::|$)"
FIRST_LINE = r"\s*\S"
