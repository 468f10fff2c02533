"""The errors in a command's output."""

import json
import re
from typing import NamedTuple

from slsm_daemon.sources.transcripts.actions import Action
from slsm_daemon.sources.transcripts.formats import Outcome, Result
from slsm_reflect.commands.causes import causes_in
from slsm_reflect.events import Event, Level
from slsm_reflect.logs.reader import Reader
from slsm_reflect.problems.masks import mask
from slsm_reflect.problems.redaction import redact
from slsm_reflect.rules import Rules

MAX_ERRORS = 5
_MAX_EXAMINED = 50
_MAX_OUTPUT_CHARS = 200_000
_MAX_KEPT_CHARS = 3000
_ADDED_BY_HOOKS = re.compile(r"(?:<system-reminder>|^[^\n]{0,80}?\[slsm\]).*", re.DOTALL | re.MULTILINE)


class Error(NamedTuple):
    event: Event
    kept: str  # redacted and short enough for a cursor, yet of the event's shape
    shape: str


def errors_in(result: Result, action: Action, reader: Reader, rules: Rules, time: float) -> list[Error]:
    """Each distinct error once: a run that prints one error fifty times has not made it recur."""
    failed = result.outcome is Outcome.FAILED
    if not failed and not (action.hides_status and result.outcome is Outcome.SUCCEEDED):
        return []
    output = _ADDED_BY_HOOKS.sub("", result.output)
    if len(output) > _MAX_OUTPUT_CHARS:
        output = output[-_MAX_OUTPUT_CHARS:].partition("\n")[2]
    last_line = output.rstrip().rpartition("\n")[2].strip()
    # What `cat app.log missing.log` prints before its own complaint is the log's.
    events = _read(last_line if action.only_shows else output, reader, time)
    if failed and last_line and not events and not action.only_shows:
        # The exit status says that it is an error, though its words do not.
        events = _read(json.dumps({"level": "error", "message": last_line}), reader, time)
    distinct: dict[str, Error] = {}
    for event in events[:_MAX_EXAMINED]:
        for failure in causes_in(event.message, rules)[:1]:
            kept = redact(event.message, rules) if len(event.message) <= _MAX_KEPT_CHARS else failure.message
            shape = mask(failure.message, rules)
            distinct.setdefault(shape, Error(event, kept, shape))
    return list(distinct.values())[:MAX_ERRORS]


def _read(text: str, reader: Reader, time: float) -> list[Event]:
    events = reader.read(text.encode() + b"\n", first_line=1, now=time, final=True).events
    return [event for event in events if event.level >= Level.ERROR]
