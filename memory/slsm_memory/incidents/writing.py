"""Appending to an incident log and archiving it, safely beside other writers and without touching git's state."""

import fcntl
import os
import re
import subprocess
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path

from slsm_memory.atomic import replace_file
from slsm_memory.errors import SlsmError
from slsm_memory.incidents.log import IncidentLog
from slsm_memory.incidents.records import BadRecord, Incident, to_incident

NO_BRANCH = "none"


def append_records(log: IncidentLog, records: Sequence[tuple[str, object]], now: float) -> list[Incident]:
    # To the millisecond, because two lines that agree in everything are taken for one incident.
    ts = datetime.fromtimestamp(now, UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")
    defaults = {"ts": ts, "tags": [], "branch": _current_branch(log.root)}
    incidents, lines = [], []
    for place, record in records:
        try:
            incident = to_incident(record, defaults)
            incident.encode()  # refuses a huge record before the time is spent to redact it
            incidents.append(incident.redacted(log.rules))
            lines.append(incidents[-1].encode())
        except BadRecord as fault:
            raise SlsmError(f"{place}: {fault}. Nothing was added.") from None
    with _locked(log):
        _ask_for_union_merges(log)
        _append(log.path, lines)
    return incidents


def archive_before(log: IncidentLog, time: float, *, dry_run: bool) -> tuple[int, int]:
    """Move older incidents to the archive, and return how many moved and how many stay. Bad lines stay too."""
    log.check_path()
    log.archive.check_path()
    if not log.path.exists():
        return 0, 0
    with _locked(log):
        old: dict[object, bytes] = {}
        rest, staying = [], set()
        for line, incident in log.lines():
            if incident and incident.time < time:
                old.setdefault(incident.identity, line.removeprefix(b"\xef\xbb\xbf").strip() + b"\n")
            else:
                rest.append(line)
                staying |= {incident.identity} if incident else set()
        if old and not dry_run:
            # The archive comes first: after a crash in between, the same command finishes the job.
            archived = {incident.identity for _, incident in log.archive.lines() if incident}
            _ask_for_union_merges(log.archive)
            _append(log.archive.path, [line for identity, line in old.items() if identity not in archived])
            replace_file(log.path, b"".join(rest))
    return len(old), len(staying)


@contextmanager
def _locked(log: IncidentLog) -> Iterator[None]:
    """Lock the log's folder: that outlasts the file being replaced, and leaves no lock file for git to see."""
    log.check_path()
    log.path.parent.mkdir(parents=True, exist_ok=True)
    descriptor = os.open(log.path.parent, os.O_RDONLY)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX)
        yield
    finally:
        os.close(descriptor)


def _append(path: Path, lines: Sequence[bytes]) -> None:
    with open(path, "ab+") as file:
        size = file.tell()
        unended = size > 0 and os.pread(file.fileno(), 1, size - 1) != b"\n"
        file.write(b"\n" * unended + b"".join(lines))
        file.flush()
        os.fsync(file.fileno())


def _ask_for_union_merges(log: IncidentLog) -> None:
    """Have git keep the lines of both branches, where it would otherwise stop at a conflict."""
    attributes = log.path.with_name(".gitattributes")
    if not (log.root / ".git").exists() or log.root not in Path(os.path.normpath(log.path)).parents:
        return
    if attributes.is_symlink():  # git does not follow it either
        return
    pattern = b"/" + re.sub(rb"[\s\\\[*]", b"?", os.fsencode(log.path.name))
    if not attributes.exists() or pattern not in attributes.read_bytes().split():
        _append(attributes, [pattern + b" merge=union\n"])


def _current_branch(root: Path) -> str:
    try:
        done = subprocess.run(["git", "-C", root, "branch", "--show-current"], capture_output=True, timeout=10)
    except (OSError, subprocess.TimeoutExpired):
        return NO_BRANCH
    return done.stdout.decode(errors="replace").strip() or NO_BRANCH
