"""What `slsm status` reports. A broken config, playbook or database is part of the report and hides nothing else."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from slsm_daemon.service.liveness import BEAT_SECONDS, running_daemon
from slsm_daemon.sources.base import Health, Surroundings, by_origin
from slsm_daemon.sources.kinds import measure_lag, probe
from slsm_memory.config.settings import load_settings
from slsm_memory.errors import SlsmError
from slsm_memory.home import Home
from slsm_memory.reports.firing import Firing, firing
from slsm_memory.review.queue import Returned, open_queue
from slsm_memory.store.database import open_state
from slsm_memory.store.retention import crowding
from slsm_memory.store.sources import StoredCursors, last_events, load_health
from slsm_reflect.events import Level


class Input(NamedTuple):
    origin: str
    lag: int | None  # bytes; only a running daemon knows
    last_event: float | None
    fault: str | None
    notice: str | None


class Overview(NamedTuple):
    pid: int | None
    hung: bool
    faults: list[str]
    inputs: list[Input]  # the troubled first, then by their last event
    pending: int | None  # None if the queue cannot be read
    folded: int  # of those, the ones that only echo or follow another problem
    unconfirmed: int | None
    regressions: list[Returned]
    firing: list[Firing]


def overview(home: Home, repo: Path | None, now: float) -> Overview:
    daemon = running_daemon(home)
    pid, hung = (daemon.pid, daemon.hung) if daemon else (None, None)
    faults = [problem for problem in (hung, daemon and daemon.trouble) if problem]
    reports: list[Health] = []
    events: dict[str, float] = {}
    with _noting(faults), open_state(home) as db:
        events = last_events(db)
        # What a daemon left behind may be long out of date.
        reports = [Health(*row) for row in load_health(db)] if pid else []
    if daemon and (faults or daemon.silence > 2 * BEAT_SECONDS):  # then its own report may be out of date
        with _noting(faults):
            reports = _with_true_lag(reports, home, now)
    measured = bool(reports)
    with _noting(faults):
        sources = load_settings(home).sources
        reports = reports or [*by_origin(report for source in sources for report in probe(source)).values()]
    inputs = [
        Input(report.origin, report.lag if measured else None, events.get(report.origin), report.fault, report.notice)
        for report in reports
    ]
    inputs.sort(key=lambda each: (not each.fault, not each.lag, -(each.last_event or 0), not each.notice, each.origin))
    with _noting(faults), open_queue(home, repo, now) as queue:
        faults += [f"{origin}: {notice}" for origin, notice in crowding(queue.db).items()]
        return Overview(
            pid,
            bool(hung),
            faults,
            inputs,
            *queue.ranking.counts(),
            len(queue.unconfirmed()) + len(queue.captured()),
            queue.regressions(),
            firing(queue.db, home, repo, now),
        )
    return Overview(pid, bool(hung), faults, inputs, None, 0, None, [], [])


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
