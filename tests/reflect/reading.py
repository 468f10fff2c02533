from pathlib import Path
from unittest import mock

import yaml

from slsm_reflect.diagnosis.cause import cause_of
from slsm_reflect.events import Level
from slsm_reflect.logs.layouts import Layouts
from slsm_reflect.logs.reader import Reader
from slsm_reflect.logs.records import Record
from slsm_reflect.logs.repeats import Repeats
from slsm_reflect.rules import NO_RULES

NOW = 1_800_000_000.0  # 2027-01-15 08:00 UTC
KINDS = yaml.safe_load(Path(__file__).with_name("kinds.yaml").read_text())


def log_of(case):
    return "".join(line[2:] + "\n" for line in case["log"].splitlines())


def events(text, lowest=Level.ERROR, rules=NO_RULES):
    block = text if isinstance(text, bytes) else text.encode()
    return list(Reader(rules, lowest).read(block, first_line=1, now=NOW, final=True).events)


def line_by_line(text, lowest=Level.ERROR):
    """With no line passed over, taken in a run of frames, looked ahead to, or recalled."""
    with (
        mock.patch.object(Layouts, "note"),
        mock.patch.object(Record, "is_among_frames", return_value=False),
        mock.patch.object(Record, "waits_in_vain", return_value=False),
        mock.patch.object(Repeats, "note"),
    ):
        return events(text, lowest)


def in_batches(text, size):
    """With a new reader for each, as if the daemon had been restarted."""
    data, found, offset, line = text.encode(), [], 0, 1
    for end in [*range(size, len(data), size), len(data)]:
        reader, is_last = Reader(NO_RULES, Level.ERROR), end == len(data)
        reading = reader.read(data[offset:end], first_line=line, now=NOW, final=is_last, before=data[:offset])
        found, offset, line = [*found, *reading.events], offset + reading.consumed, line + reading.lines
    return found


def summary(text):
    return [[event.line, event.end_line, cause_of(event.message)] for event in events(text)]
