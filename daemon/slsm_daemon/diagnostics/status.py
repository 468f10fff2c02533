"""What `slsm status` reports. A broken config, playbook or database is part of the report and hides nothing else."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from slsm_daemon.service.liveness import BEAT_SECONDS, RESTART, Note, running_daemon
from slsm_daemon.service.postman import delivery_faults
from slsm_daemon.sources.base import Health, Surroundings, by_origin
from slsm_daemon.sources.files.source import neglected, zones
from slsm_daemon.sources.kinds import measure_lag, probe
from slsm_memory.config.settings import load_settings
from slsm_memory.config.sources import FileSettings
from slsm_memory.errors import SlsmError
from slsm_memory.home import Home
from slsm_memory.reports.firing import Firing, firing
from slsm_memory.review.queue import Returned, open_queue
from slsm_memory.store.database import open_state
from slsm_memory.store.mutes import mutes
from slsm_memory.store.retention import crowding
from slsm_memory.store.runs import last_lines
from slsm_memory.store.sources import StoredCursors, last_events, load_health
from slsm_reflect.events import Level
from slsm_reflect.tuples import NamedTuple

NEGLECT_SECONDS = 90.0  # the daemon looks at every file at least once a minute


class Input(NamedTuple):
    origin: str
    lag: int | None  # bytes; only a running daemon knows
    last_event: float | None
    last_line: float | None  # of any level
    fault: str | None
    notice: str | None
    zone: str | None  # of the times that name none, unless that is this machine's


class Overview(NamedTuple):
    pid: int | None
    hung: bool
    faults: list[str]
    inputs: list[Input]  # the troubled first, then by their last event
    pending: int | None = None  # None if the queue cannot be read
    folded: int = 0  # of those, the ones that only echo or follow another problem
    unconfirmed: int | None = None
    regressions: Sequence[Returned] = ()
    firing: Sequence[Firing] = ()
    mutes: Mapping[str, float] = {}


def overview(home: Home, repo: Path | None, now: float) -> Overview:
    daemon = running_daemon(home)
    pid, hung = (daemon.pid, daemon.hung) if daemon else (None, None)
    faults = daemon_faults(home, daemon, now) if daemon else []
    reports: list[Health] = []
    events, lines = dict[str, float](), dict[str, float]()
    with _noting(faults), open_state(home) as db:
        events, lines = last_events(db), last_lines(db)
        lines |= {origin: time for origin, time in events.items() if time > lines.get(origin, 0)}
        # What a daemon left behind may be long out of date.
        reports = [Health(*row) for row in load_health(db)] if pid else []
    if daemon and (faults or daemon.silence > 2 * BEAT_SECONDS):  # then its own report may be out of date
        with _noting(faults):
            reports = _with_true_lag(reports, home, now)
    measured, zone_of = bool(reports), dict[str, str]()
    with _noting(faults):
        sources = load_settings(home).sources
        reports = reports or [*by_origin(report for source in sources for report in probe(source)).values()]
        with open_state(home) as db:
            zone_of = zones(sources, StoredCursors(db, Level.ERROR), [report.origin for report in reports])
    inputs = [
        Input(
            origin, lag if measured else None, events.get(origin), lines.get(origin), fault, notice, zone_of.get(origin)
        )
        for origin, lag, fault, notice, *_ in reports
    ]
    inputs.sort(key=lambda each: (not each.fault, not each.lag, -(each.last_event or 0), not each.notice, each.origin))
    seen = Overview(pid, bool(hung), faults, inputs)
    with _noting(faults), open_queue(home, repo, now) as queue:
        (pending, folded), unconfirmed = queue.ranking.counts(), len(queue.unconfirmed()) + len(queue.captured())
        seen = seen._replace(pending=pending, folded=folded, unconfirmed=unconfirmed, regressions=queue.regressions())
    with _noting(faults), open_state(home) as db:
        faults += [f"{origin}: {notice}" for origin, notice in crowding(db).items()]
        faults += delivery_faults(db, now)
        return seen._replace(firing=firing(db, home, repo, now), mutes=mutes(db, now))
    return seen


def daemon_faults(home: Home, daemon: Note, now: float) -> list[str]:
    """Why a daemon that runs does not read all that it should, each with its remedy."""
    if faults := list(filter(None, (daemon.why_astray(home), daemon.hung, daemon.trouble))):
        return faults
    with suppress(SlsmError):  # a broken config or database is reported as such
        sources = load_settings(home).sources
        if not daemon.follows(sources):
            return ["The daemon does not know that the sources have changed. Run `slsm service reload`."]
        with open_state(home) as db:
            said_to_be_read = {origin for origin, *troubles in load_health(db) if not any(troubles)}
            files = [source for source in sources if isinstance(source, FileSettings)]
            unread = said_to_be_read & neglected(files, StoredCursors(db, Level.ERROR), now - NEGLECT_SECONDS)
        if unread:
            return [f"The daemon runs, but has left lines of {min(unread)} unread. {RESTART}"]
    return []


def _with_true_lag(reports: list[Health], home: Home, now: float) -> list[Health]:
    settings = load_settings(home)
    surroundings = Surroundings(settings.rules, str(home.root))
    with open_state(home) as db:
        measured = by_origin(measure_lag(settings.sources, surroundings, StoredCursors(db, Level.ERROR), now))
    reported = {each.origin: each._replace(lag=measured.get(each.origin, each).lag) for each in reports}
    return list((measured | reported).values())


@contextmanager
def _noting(faults: list[str]) -> Iterator[None]:
    try:
        yield
    except SlsmError as error:
        if not any(str(error) in fault for fault in faults):
            faults.append(str(error))
