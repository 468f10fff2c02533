"""Reading pasted text as a log is read, so that an error is recognised in either."""

from typing import NamedTuple

from slsm_reflect.events import Level
from slsm_reflect.logs.reader import Reader
from slsm_reflect.problems.cause import cause_of
from slsm_reflect.problems.redaction import redact
from slsm_reflect.rules import Rules


class Failure(NamedTuple):
    """Both fields are redacted."""

    cause: str
    text: str


def failures_in(text: str, rules: Rules) -> list[Failure]:
    """Only what reads as an error."""
    return _read(text, rules, Level.ERROR)


def read_query(text: str, rules: Rules) -> list[Failure]:
    """The errors in the text or, if none reads as one, its warnings, or else all that it says."""
    rules = rules._replace(ignore=())  # whoever asks about an error does not want it ignored
    if "\n" not in text.strip():
        return _read(text.strip(), rules, Level.DEBUG)
    return _read(text, rules, Level.ERROR) or _read(text, rules, Level.WARNING) or _read(text, rules, Level.DEBUG)


def _read(text: str, rules: Rules, lowest: Level) -> list[Failure]:
    events = Reader(rules, lowest).read(text.encode(errors="replace"), first_line=1, now=0, final=True).events
    return [Failure(redact(cause_of(event.message), rules), redact(event.message, rules)) for event in events]
