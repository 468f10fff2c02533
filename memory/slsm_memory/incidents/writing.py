"""Appending to an incident log and archiving it, safely beside other writers and without touching git's state."""

import os
import re
from codecs import BOM_UTF8
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

from slsm_memory.errors import SlsmError
from slsm_memory.files import locked, replace_file
from slsm_memory.incidents.log import MAX_ARCHIVE_BYTES, IncidentLog
from slsm_memory.incidents.records import BY_AN_AGENT, BadRecord, Incident, parse_time, to_incident
from slsm_memory.running_git import run_git
from slsm_memory.times import iso
from slsm_reflect.rules import Rules
from slsm_reflect.tuples import NamedTuple

NO_BRANCH = "none"


class Addition(NamedTuple):
    incident: Incident
    is_new: bool  # false if the log had it already, to the very timestamp


def add_incident(log: IncidentLog, record: Mapping[str, object], now: float) -> Incident:
    """Validate, redact, mask and append one incident that an agent gave. It fills in `ts`, `branch` and `tags`."""
    return append_records(log, [("The incident is not valid", {**record, **BY_AN_AGENT})], now)[0].incident


def append_records(log: IncidentLog, records: Sequence[tuple[str, object]], now: float) -> list[Addition]:
    """Append every record or none. Each comes with the place to name if it is at fault."""
    defaults = {"ts": iso(now), "tags": [], "branch": _current_branch(log.root)}
    incidents = [_admit(place, record, defaults, log.rules) for place, record in records]
    with _locked(log):
        present = {incident.identity for incident in log.unredacted().incidents}
        additions = []
        for incident in incidents:
            # Equal lines are one incident, so a repeat that was stamped here takes the next free millisecond.
            stamped_here = incident.ts == defaults["ts"]
            while stamped_here and incident.identity in present:
                now += 0.001
                ts, time = parse_time(iso(now))
                incident = incident._replace(ts=ts, time=time)
            additions.append(Addition(incident, incident.identity not in present))
            present.add(incident.identity)
        _ask_for_union_merges(log)
        _append(log.path, [incident.encode() for incident, is_new in additions if is_new])
    return additions


def archive_before(log: IncidentLog, time: float, *, dry_run: bool) -> tuple[int, int]:
    """Move older incidents to the archive, and return how many moved and how many stay. Bad lines stay too."""
    if not os.path.lexists(log.path):
        return 0, 0
    with _locked(log):
        old: dict[object, bytes] = {}
        rest, staying = bytearray(), set()
        for line, found in log.lines(MAX_ARCHIVE_BYTES):
            if isinstance(found, Incident) and found.time < time:
                old.setdefault(found.identity, line.removeprefix(BOM_UTF8).strip() + b"\n")
            else:
                rest += line
                staying |= {found.identity} if isinstance(found, Incident) else set()
        if old and not dry_run:
            # The archive comes first: after a crash in between, the same command finishes the job.
            earlier = log.archive.lines(MAX_ARCHIVE_BYTES)
            archived = {found.identity for _, found in earlier if isinstance(found, Incident)}
            _ask_for_union_merges(log.archive)
            _append(log.archive.path, [line for identity, line in old.items() if identity not in archived])
            replace_file(log.path, bytes(rest))
    return len(old), len(staying)


def _admit(place: str, record: object, defaults: Mapping[str, object], rules: Rules) -> Incident:
    try:
        incident = to_incident(record, defaults)
        incident.encode()  # refuses a huge record before the time is spent to redact it
        incident = incident.redacted(rules).masked()
        incident.encode()
    except BadRecord as fault:
        raise SlsmError(f"{place}: {fault}. Nothing was added.") from None
    return incident


@contextmanager
def _locked(log: IncidentLog) -> Iterator[None]:
    """Lock the log's folder: that outlasts the file being replaced, and leaves no lock file for git to see."""
    log.check_file()
    log.path.parent.mkdir(parents=True, exist_ok=True)
    with locked(log.path.parent):
        yield


def _append(path: Path, lines: Sequence[bytes]) -> None:
    """All of the lines or none: a full disk must not leave half of one."""
    with open(path, "ab+", buffering=0) as file:
        size = file.tell()
        unended = size > 0 and os.pread(file.fileno(), 1, size - 1) != b"\n"
        rest = b"\n" * unended + b"".join(lines)
        try:
            while rest:
                rest = rest[file.write(rest) :]
            os.fsync(file.fileno())
        except OSError as error:
            file.truncate(size)
            raise SlsmError(f"{path}: {error.strerror}. Nothing was added.") from error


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
    return run_git(root, "branch", "--show-current").text.strip() or NO_BRANCH
