"""The causes in a command's output, a pasted excerpt of a log, or a description in plain words."""

from enum import Enum
from typing import NamedTuple

from slsm_reflect.events import Event, Level
from slsm_reflect.logs.reader import Reader
from slsm_reflect.problems.cause import cause_of
from slsm_reflect.problems.redaction import redact
from slsm_reflect.rules import Rules

MAX_CAUSES = 20


class CauseKind(Enum):
    ASSERTION = "assertion"  # a test's expectation was not met
    BUG = "bug"  # a plain bug or a diagnostic in the user's own code
    OTHER = "other"  # anything else, such as the environment


class Cause(NamedTuple):
    """Lines count from 1, by the newlines of the text as given. `message` and `text` are redacted."""

    line: int  # says what went wrong
    start_line: int
    end_line: int
    message: str  # one line
    text: str  # the block with its trace, but without quoted source, expected values or tests' own logs
    kind: CauseKind
    is_error: bool  # it reads as an error, and is not merely the best that the text has to offer
    is_strong: bool  # patterns may be matched against it; the first cause always is


def causes_in(output: str, rules: Rules, command: str = "") -> list[Cause]:
    """Best first, and each message once. Only blank text has none. `rules.ignore` hides nothing from one who asks."""
    rules = rules._replace(ignore=())
    events = (
        _read(output, rules, Level.ERROR) or _read(output, rules, Level.WARNING) or _read(output, rules, Level.DEBUG)
    )
    causes: dict[str, Cause] = {}
    for event in events if len(events) <= MAX_CAUSES else events[: MAX_CAUSES // 2] + events[-MAX_CAUSES // 2 :]:
        message, text = redact(cause_of(event.message), rules), redact(event.message, rules)
        lines = event.line, event.line, event.end_line
        causes.setdefault(message, Cause(*lines, message, text, CauseKind.OTHER, event.level >= Level.ERROR, True))
    return list(causes.values())


def reads_as_error(output: str, rules: Rules) -> bool:
    """For output whose exit status is hidden. What `rules.ignore` matches does not count."""
    return bool(_read(output, rules, Level.ERROR))


def _read(text: str, rules: Rules, lowest: Level) -> list[Event]:
    return Reader(rules, lowest).read(text.encode(errors="replace"), first_line=1, now=0, final=True).events
