"""Reading some sources to their end, for `slsm reflect`."""

import os
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from slsm_daemon.ingest import BANDS, Band, Ingest, Stored
from slsm_daemon.sources.base import Health, Source, Surroundings, by_origin
from slsm_daemon.sources.files.piped import PipedSource, Spool, spooled
from slsm_daemon.sources.kinds import build_sources
from slsm_memory.config.habits import UNSTATED, Habits
from slsm_memory.config.settings import Settings
from slsm_memory.config.sources import FileSettings, SourceSettings
from slsm_memory.home import Home
from slsm_memory.store import signs
from slsm_memory.store.clusters import Threshold
from slsm_memory.store.coverage import CombinedCoverage
from slsm_memory.store.database import Store, open_state, scratch_state
from slsm_memory.store.rederivation import Progress
from slsm_memory.store.repeats import origins_repeated_by
from slsm_memory.store.retention import crowding, make_room, thin_spans
from slsm_memory.store.upkeep import bring_up_to_date, look_from, threshold_of
from slsm_reflect.events import Level
from slsm_reflect.tuples import NamedTuple

Listener = Callable[[Stored, Source], None]


class Request(NamedTuple):
    paths: Sequence[str]  # as the user named them, with `-` for stdin
    sources: Sequence[SourceSettings]
    level: Level
    since: float | None
    until: float | None
    dry_run: bool
    habits: Habits = UNSTATED


class Outcome(NamedTuple):
    db: Store
    origins: set[str]  # all that these sources' events were ever counted under
    health: list[Health]


@contextmanager
def read_once(
    home: Home, folder: Path, settings: Settings, request: Request, listener: Listener, progress: Progress
) -> Iterator[Outcome]:
    """The listener hears of each batch once it is stored."""
    with ExitStack() as stack:
        coverage = stack.enter_context(closing(CombinedCoverage(home)))
        db = stack.enter_context(scratch_state() if request.dry_run else open_state(home))
        bring_up_to_date(db, settings, coverage, time.time(), progress)
        make_room(db)
        spools = [stack.enter_context(_spool(path)) for path in request.paths if _is_pipe(path)]
        # A dry run starts from nothing, so one reading serves for all levels.
        bands = [Band(request.level)] if request.dry_run else [band for band in BANDS if band.lowest >= request.level]
        origins, reports = set[str](), list[Health]()
        for band in bands:
            ingest = Ingest(db, settings, coverage, band, request.since, keeps_signs=not request.dry_run)
            for source in _sources(home, settings, request, spools):
                with closing(source):
                    origins |= _drain(ingest, source, listener)
                    reports += source.health()
            origins.update(origin for report in reports for origin in (report.origin, *report.aliases))
        origins |= origins_repeated_by(db, origins)
        ingest.reconsider(origins, time.time())
        if not request.dry_run:
            _weigh(db, ingest, reports, threshold_of(settings, request.since))
        thin_spans(db)
        look_from(db, home, folder)
        reports += [Health(origin, notice=notice) for origin, notice in crowding(db).items() if origin in origins]
        yield Outcome(db, origins, list(by_origin(reports).values()))


def _weigh(db: Store, ingest: Ingest, reports: list[Health], threshold: Threshold) -> None:
    from slsm_daemon.weighing import note_silences, propose_leaders  # a dry run works out no episodes
    from slsm_memory.reports.timeline import Timeline

    note_silences(db, ingest.signs, by_origin(reports).values(), time.time())
    propose_leaders(db, Timeline(db), time.time(), threshold)
    signs.trim(db, time.time())


def _drain(ingest: Ingest, source: Source, listener: Listener) -> set[str]:
    origins: set[str] = set()
    busy = True
    while busy:
        busy = False
        for stored in ingest.turn(source, time.time(), final=True):
            busy = True
            origins.add(stored.batch.origin)
            listener(stored, source)
    return origins


def _sources(home: Home, settings: Settings, request: Request, spools: Sequence[Spool]) -> Iterator[Source]:
    beside_daemon = not request.dry_run and _has_daemon(home)
    surroundings = Surroundings(settings.rules, str(home.root), beside_daemon=beside_daemon, habits=request.habits)
    named = [FileSettings(path) for path in request.paths if not _is_pipe(path)]
    yield from build_sources(named, surroundings._replace(configured=False, watched=settings.sources))
    yield from build_sources(request.sources, surroundings)
    yield from (PipedSource(spool, request.habits) for spool in spools)


def _has_daemon(home: Home) -> bool:
    if not home.daemon_lock.exists():
        return False
    from slsm_daemon.service.liveness import running_pid  # slow to import

    return running_pid(home) is not None


def _is_pipe(path: str) -> bool:
    return path == "-" or (os.access(path, os.R_OK) and Path(path).is_fifo())


@contextmanager
def _spool(path: str) -> Iterator[Spool]:
    with open(sys.stdin.fileno() if path == "-" else path, "rb", closefd=path != "-") as pipe, spooled(pipe) as spool:
        yield spool
