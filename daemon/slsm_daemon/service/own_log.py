"""The daemon's own log: plain lines for the journal and a terminal, and JSON for anything else.

Every line states its level, and none is an error, so slsm learns nothing from a copy of it.
"""

import os
from contextlib import suppress

import structlog
from structlog.typing import EventDict, Processor

_PRIORITIES = {"info": "<6>", "warning": "<4>"}  # journald takes this prefix off, and colours the line by it
_SUBJECT_KEYS = ("title", "reason")


class _Stderr:
    """A log that cannot be written, as on a full disk, must not stop the daemon."""

    def info(self, line: str) -> None:
        with suppress(OSError):
            os.write(2, line.encode() + b"\n")

    warning = info


def log_to_stderr() -> None:
    processors: list[Processor]
    if _is_journal():
        processors = [lambda _, level, event: _PRIORITIES[level] + plain_line(level, event)]
    elif os.isatty(2):
        stamp = structlog.processors.TimeStamper(fmt="%H:%M:%S", utc=False)
        processors = [stamp, lambda _, level, event: f"{event.pop('timestamp')} {plain_line(level, event)}"]
    else:
        stamp = structlog.processors.TimeStamper(fmt="iso")
        processors = [stamp, structlog.processors.add_log_level, structlog.processors.JSONRenderer()]
    structlog.configure(processors=processors, logger_factory=lambda *_: _Stderr())


def plain_line(level: str, event: EventDict) -> str:
    """Such as `INFO Proposed p-3: Printer jammed (source: /var/log/shop.log)`. Log text stays on that one line."""
    fields = {key: str(value) for key, value in event.items()}
    line = " ".join((level.upper(), fields.pop("event").replace("_", " ").capitalize(), fields.pop("id", ""))).rstrip()
    line += "".join(f": {fields.pop(key)}" for key in _SUBJECT_KEYS if key in fields)
    if fields:
        details = ", ".join(f"{key.replace('_', ' ')}: {value}" for key, value in fields.items())
        line += f" ({details})"
    return "".join(character if character.isprintable() else ascii(character)[1:-1] for character in line)


def _is_journal() -> bool:
    """The variable is inherited, so it counts only if it names this very stream."""
    with suppress(OSError):
        stream = os.fstat(2)
        return os.environ.get("JOURNAL_STREAM") == f"{stream.st_dev}:{stream.st_ino}"
    return False
