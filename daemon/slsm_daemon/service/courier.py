"""Handing JSON to other programs without ever waiting for them."""

import json
import os
import re
import signal
import subprocess
import threading
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from slsm_daemon.systemd.notify import child_environment
from slsm_reflect.tuples import NamedTuple

PATIENCE_SECONDS = 30.0
_PLACEHOLDER = re.compile(r"\{(count|id|title)\}")


class Outcome(NamedTuple):
    fault: str = ""  # it goes on from the program's name: "exited with 1"
    answer: bytes = b""


class Errand:
    """One run of a program, watched by a thread, so that it is ended on time however busy the daemon is."""

    def __init__(self, command: Sequence[str], message: Mapping[str, object], *, answers: bool = False) -> None:
        self.outcome: Outcome | None = None
        self._process: subprocess.Popen[bytes] | None = None
        self._thread = threading.Thread(target=self._watch, args=(json.dumps(message).encode() + b"\n",), daemon=True)
        try:
            # A pipe and not a file, since the disk may be full. A session of its own tells which processes are its.
            self._process = subprocess.Popen(
                command,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE if answers else subprocess.DEVNULL,
                env=child_environment(),
                start_new_session=True,
            )
        except OSError as error:
            self.outcome = Outcome(f"could not be run: {error.strerror}")
        self._thread.start()

    def finish(self, patience: float) -> None:
        """Wait so long for the program, and then end it."""
        self._thread.join(patience)
        if self._process and not self.outcome:
            _end_with_children(self._process.pid)
            self._thread.join(1)

    def _watch(self, message: bytes) -> None:
        if process := self._process:
            try:
                answer, _ = process.communicate(message, PATIENCE_SECONDS)
            except subprocess.TimeoutExpired:
                _end_with_children(process.pid)
                with process:  # closes its pipes
                    self.outcome = Outcome(f"was ended after {PATIENCE_SECONDS:.0f} seconds")
            else:
                self.outcome = Outcome(_fault_of(process.returncode), answer or b"")


def filled_in(command: Sequence[str], count: int, first_id: str, first_title: str) -> list[str]:
    values = {"count": str(count), "id": first_id, "title": _as_argument(first_title)}
    return [_PLACEHOLDER.sub(lambda match: values[match[1]], argument) for argument in command]


def _as_argument(text: str) -> str:
    """Log text on one line, unable to pass for an option (`-x`, `+x`) or a file to read (`@x`, `<x`)."""
    line = "".join(character if character.isprintable() else " " for character in text)
    return line if line[:1].isalnum() else f" {line}"


def _fault_of(code: int) -> str:
    return f"exited with {code}" if code > 0 else f"was ended by signal {-code}" if code else ""


def _end_with_children(leader: int) -> None:
    """Its process group is not enough: `timeout` makes another, and `setsid` a new session."""
    kin: dict[int, set[int]] = {}
    for stat in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError, ValueError):
            _, parent, _, session, *_ = stat.read_bytes().rpartition(b") ")[2].split()
            kin[int(stat.parent.name)] = {int(parent), int(session)}
    doomed = {leader}
    while more := {pid for pid, above in kin.items() if above & doomed} - doomed:
        doomed |= more
    for pid in (-leader, *doomed):
        with suppress(OSError):
            os.kill(pid, signal.SIGKILL)
