"""Running the user's notification command when there are new proposals."""

import json
import re
import subprocess
import tempfile
from collections.abc import Iterable, Sequence

import structlog

from slsm_daemon.systemd.notify import child_environment
from slsm_memory.config.notifications import NotifySettings
from slsm_memory.review.proposals import Proposal, load_proposal, pending_ids
from slsm_memory.store.database import Store

_PATIENCE_SECONDS = 30.0
_MAX_DESCRIBED = 20
_PLACEHOLDER = re.compile(r"\{(count|id|title)\}")

log = structlog.get_logger()


class Announcer:
    """Gathers new proposals and announces them together, at most once per interval and one command at a time."""

    def __init__(self, settings: NotifySettings | None) -> None:
        self._settings = settings
        self._waiting: set[int] = set()
        self._started: float | None = None
        self._process: subprocess.Popen[bytes] | None = None

    def configure(self, settings: NotifySettings | None) -> None:
        """Take new settings. What waits, and the time of the last announcement, are kept."""
        self._settings = settings

    def announce(self, db: Store, cluster_ids: Iterable[int], now: float) -> None:
        """Never waits. Call it on every turn, so that what the rate limit held back goes out later."""
        elapsed = float("inf") if self._started is None else abs(now - self._started)  # the clock may be set back
        self._collect(overdue=elapsed > _PATIENCE_SECONDS)
        if self._settings is None:
            return
        self._waiting.update(cluster_ids)
        if not self._waiting or self._process or elapsed < self._settings.min_interval_seconds:
            return
        # Some may have been decided or merged while they waited.
        ranked = [cluster_id for cluster_id in pending_ids(db) if cluster_id in self._waiting]
        proposals = [load_proposal(db, cluster_id) for cluster_id in ranked[:_MAX_DESCRIBED]]
        self._waiting.clear()
        if proposals:
            self._started = now
            self._start(self._settings.command, proposals, len(ranked))

    def _start(self, command: Sequence[str], proposals: Sequence[Proposal], count: int) -> None:
        values = {"count": str(count), "id": proposals[0].id, "title": _as_argument(proposals[0].title)}
        arguments = [_PLACEHOLDER.sub(lambda match: values[match[1]], argument) for argument in command]
        report = {"count": count, "proposals": [_describe(proposal) for proposal in proposals]}
        try:
            # A file and not a pipe, which would block the daemon on a command that does not read it.
            with tempfile.TemporaryFile() as stdin:
                stdin.write(json.dumps(report).encode() + b"\n")
                stdin.seek(0)
                self._process = subprocess.Popen(
                    arguments, stdin=stdin, stdout=subprocess.DEVNULL, env=child_environment()
                )
        except OSError as error:
            log.warning("notify_failed", program=command[0], reason=error.strerror)

    def _collect(self, *, overdue: bool) -> None:
        if self._process is None:
            return
        code = self._process.poll()
        if code is None:
            if overdue:
                self._process.kill()
            return
        self._process = None
        if code:
            log.warning("notify_failed", exit_code=code)


def _as_argument(text: str) -> str:
    """Log text on one line, unable to pass for an option (`-x`, `+x`) or a file to read (`@x`, `<x`)."""
    line = "".join(character if character.isprintable() else " " for character in text)
    return line if line[:1].isalnum() else f" {line}"


def _describe(proposal: Proposal) -> dict[str, object]:
    return {
        "id": proposal.id,
        "title": proposal.title,
        "template": proposal.template,
        "category": proposal.category,
        "severity": proposal.severity,
        "occurrences": proposal.occurrences,
    }
