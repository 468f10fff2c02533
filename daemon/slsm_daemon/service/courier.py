"""Handing JSON to other programs without ever waiting for them."""

import json
import re
import subprocess
import tempfile
from collections.abc import Mapping, Sequence

import structlog

from slsm_daemon.systemd.notify import child_environment

_PATIENCE_SECONDS = 30.0
_PLACEHOLDER = re.compile(r"\{(count|id|title)\}")

log = structlog.get_logger()


class Courier:
    def __init__(self, failure: str) -> None:
        """`failure` is what the daemon's log calls a program that did not succeed."""
        self._failure = failure
        self._started: dict[subprocess.Popen[bytes], float] = {}

    @property
    def is_busy(self) -> bool:
        return bool(self._started)

    def send(self, command: Sequence[str], message: Mapping[str, object], now: float) -> None:
        try:
            # A file and not a pipe, which would block the daemon on a command that does not read it.
            with tempfile.TemporaryFile() as stdin:
                stdin.write(json.dumps(message).encode() + b"\n")
                stdin.seek(0)
                process = subprocess.Popen(command, stdin=stdin, stdout=subprocess.DEVNULL, env=child_environment())
        except OSError as error:
            log.warning(self._failure, program=command[0], reason=error.strerror)
        else:
            self._started[process] = now

    def collect(self, now: float) -> None:
        """Note how the programs ended, and end those that are overdue."""
        for process, started in list(self._started.items()):
            if (code := process.poll()) is not None:
                del self._started[process]
                if code:
                    log.warning(self._failure, exit_code=code)
            elif abs(now - started) > _PATIENCE_SECONDS:  # the clock may be set back
                process.kill()


def filled_in(command: Sequence[str], count: int, first_id: str, first_title: str) -> list[str]:
    values = {"count": str(count), "id": first_id, "title": _as_argument(first_title)}
    return [_PLACEHOLDER.sub(lambda match: values[match[1]], argument) for argument in command]


def _as_argument(text: str) -> str:
    """Log text on one line, unable to pass for an option (`-x`, `+x`) or a file to read (`@x`, `<x`)."""
    line = "".join(character if character.isprintable() else " " for character in text)
    return line if line[:1].isalnum() else f" {line}"
