"""Reading the logs, and answering."""

import os
import time
from collections.abc import Sequence
from contextlib import ExitStack, closing
from pathlib import Path
from typing import TYPE_CHECKING

from slsm_cli import output
from slsm_cli.reflection.options import DEFAULT_DAYS, LEVELS, Options
from slsm_cli.reflection.progress import ProgressBar
from slsm_cli.reflection.table import ReflectionTable
from slsm_cli.text import with_tilde
from slsm_cli.workspace import show_regrouping
from slsm_daemon.ingest import Stored
from slsm_daemon.once import Request, read_once
from slsm_daemon.sources.base import Health, Source
from slsm_memory.config.settings import Settings, load_settings
from slsm_memory.config.sources import AgentsSettings, JournalSettings, SlsSettings, SourceSettings
from slsm_memory.errors import SlsmError
from slsm_memory.home import Home
from slsm_memory.reports.totals import Totals, totals
from slsm_memory.store.upkeep import threshold_of

if TYPE_CHECKING:
    from slsm_cli.reflection.outlook import Outlook

_MAX_ROWS = 50


def run(options: Options) -> int:
    """Returns the exit code."""
    home, paths, window = Home.from_environment(), options.paths, options.window
    settings = load_settings(home)
    if options.min_count:
        settings = settings._replace(min_count=options.min_count, one_crash=False)
    sources: list[SourceSettings] = [JournalSettings()] * options.journal
    sources += [AgentsSettings()] * options.agents
    days = options.days or (None if paths or window.since else DEFAULT_DAYS)
    request = Request(
        paths=list(dict.fromkeys(paths)),
        sources=sources if sources or paths else _usual_sources(settings),
        level=LEVELS[options.level],
        since=(window.until or time.time()) - days * 86400 if days else window.since,
        until=window.until,
        dry_run=options.dry_run,
        habits=options.habits,
    )
    found, outlook, health = _read(home, settings, request, options.events)
    noun = "error" if options.level == "error" else "event"
    return _answer(ReflectionTable(found, days, settings.min_count, options.dry_run, noun, window, health), outlook)


def _usual_sources(settings: Settings) -> Sequence[SourceSettings]:
    if settings.sources:
        return settings.sources
    sls = SlsSettings()
    if os.path.exists(sls.full_path):
        return [sls]
    raise SlsmError(
        "No log to read. Name one, as in `slsm reflect app.log`, or add a source with `slsm watch add PATH`.",
        dbPath=sls.full_path,
    )


def _read(
    home: Home, settings: Settings, request: Request, events: Path | None
) -> tuple[Totals, "Outlook | None", list[Health]]:
    with ExitStack() as stack:
        bar = stack.enter_context(closing(ProgressBar()))
        file = None
        if events:
            from slsm_cli.reflection.event_file import EventFile

            file = stack.enter_context(closing(EventFile(events, settings.rules, request.since, request.until)))

        def listen(stored: Stored, source: Source) -> None:
            bar.advance(stored.batch.size, source)
            if file:
                file.add(stored)

        db, origins, health = stack.enter_context(
            read_once(home, Path.cwd(), settings, request, listen, show_regrouping)
        )
        found = totals(
            db,
            origins,
            level=request.level,
            threshold=threshold_of(settings, request.since),
            until=request.until,
            limit=_MAX_ROWS,
        )
        if file:
            file.write(db)
            if file.count < found.events and not request.dry_run:
                output.warn(f"{events} holds only the events that were not read before. Add --dry-run for all.")
        if output.wants_json():
            return found, None, health
        from slsm_cli.reflection.outlook import outlook_of

        return found, outlook_of(found, db, home), health


def _answer(summary: ReflectionTable, outlook: "Outlook | None") -> int:
    def show() -> None:
        assert outlook, "only JSON has none"
        summary.show(outlook, time.time())

    health = summary.health
    for report in health:
        if report.notice:
            output.warn(f"{with_tilde(report.origin)}: {report.notice}")
    faults = [f"{with_tilde(report.origin)}: {report.fault}" for report in health if report.fault]
    if not faults and not summary.totals.events and health and all(report.skipped for report in health):
        faults = ["Every file was skipped, so nothing was read."]
    if not faults:
        output.reply(summary.as_json(), show)
    elif output.wants_json():
        output.fail(" ".join(faults), **summary.as_json())
    else:
        if summary.totals.events or summary.unread < len(health):
            show()
        for fault in faults:
            output.warn(fault)
    return 1 if faults else 0
