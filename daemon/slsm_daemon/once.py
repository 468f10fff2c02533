"""Reading some sources to their end, for `slsm reflect`."""

import os
import sqlite3
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import NamedTuple

from slsm_daemon.health import by_origin
from slsm_daemon.ingest import BANDS, TOO_MANY_SHAPES, Band, Ingest, Stored
from slsm_daemon.service.liveness import running_pid
from slsm_daemon.sources.base import Health, Source, Surroundings
from slsm_daemon.sources.files.piped import PipedSource, Spool, spooled
from slsm_daemon.sources.kinds import build_sources
from slsm_memory.config.settings import Settings
from slsm_memory.config.sources import FileSettings, SourceSettings
from slsm_memory.errors import SlsmError
from slsm_memory.home import Home
from slsm_memory.lookup.coverage import Coverage
from slsm_memory.store.coverage import refresh_coverage
from slsm_memory.store.database import open_state, scratch_state
from slsm_memory.store.pruning import make_room
from slsm_reflect.events import Level

Listener = Callable[[Stored, Source], None]


class Request(NamedTuple):
    paths: Sequence[str]  # as the user named them, with `-` for stdin
    sources: Sequence[SourceSettings]
    level: Level
    since: float | None
    dry_run: bool


class Outcome(NamedTuple):
    db: sqlite3.Connection
    origins: set[str]  # all that these sources' events were ever counted under
    health: list[Health]


@contextmanager
def read_once(
    home: Home, repo: Path | None, settings: Settings, request: Request, listener: Listener
) -> Iterator[Outcome]:
    """The listener hears of each batch once it is stored."""
    with ExitStack() as stack:
        coverage = stack.enter_context(Coverage.open(home, repo))
        db = stack.enter_context(scratch_state() if request.dry_run else open_state(home))
        make_room(db)
        refresh_coverage(db, coverage)
        spools = [stack.enter_context(_spool(path)) for path in request.paths if _is_pipe(path)]
        # A dry run starts from nothing, so one reading serves for all levels.
        bands = [Band(request.level)] if request.dry_run else [band for band in BANDS if band.lowest >= request.level]
        origins: set[str] = set()
        for band in bands:
            ingest, reports = Ingest(db, settings, coverage, band, request.since), list[Health]()
            for source in _sources(home, settings, request, spools):
                with closing(source):
                    origins |= _drain(ingest, source, listener)
                    reports += source.health()
            origins.update(origin for report in reports for origin in (report.origin, *report.aliases))
        ingest.reconsider(origins, time.time())
        yield Outcome(db, origins, list(by_origin(reports).values()))


def _drain(ingest: Ingest, source: Source, listener: Listener) -> set[str]:
    origins: set[str] = set()
    busy = True
    while busy:
        busy = False
        for stored in ingest.turn(source, time.time(), final=True):
            if 0 in stored.shape_ids:
                raise SlsmError(f"{stored.batch.origin}: {TOO_MANY_SHAPES}")
            busy = True
            origins.add(stored.batch.origin)
            listener(stored, source)
    return origins


def _sources(home: Home, settings: Settings, request: Request, spools: Sequence[Spool]) -> Iterator[Source]:
    beside_daemon = not request.dry_run and running_pid(home) is not None
    surroundings = Surroundings(settings.rules, str(home.root), beside_daemon=beside_daemon)
    named = [FileSettings(path) for path in request.paths if not _is_pipe(path)]
    yield from build_sources(named, surroundings._replace(configured=False))
    yield from build_sources(request.sources, surroundings)
    yield from map(PipedSource, spools)


def _is_pipe(path: str) -> bool:
    return path == "-" or (os.access(path, os.R_OK) and Path(path).is_fifo())


@contextmanager
def _spool(path: str) -> Iterator[Spool]:
    with open(sys.stdin.fileno() if path == "-" else path, "rb", closefd=path != "-") as pipe, spooled(pipe) as spool:
        yield spool
