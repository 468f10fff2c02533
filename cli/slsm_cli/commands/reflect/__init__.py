"""`slsm reflect`: read logs once, and queue the errors that recur."""

import os
import time
from collections.abc import Sequence
from contextlib import ExitStack, closing
from pathlib import Path
from typing import TYPE_CHECKING

import click

from slsm_cli import output
from slsm_cli.commands.base import Command
from slsm_cli.forms.habits import habit_options
from slsm_cli.forms.window import Window, window_options
from slsm_cli.text import with_tilde
from slsm_cli.workspace import show_regrouping
from slsm_memory.config.habits import Habits
from slsm_memory.config.settings import Settings, load_settings
from slsm_memory.config.sources import AgentsSettings, JournalSettings, SlsSettings, SourceSettings
from slsm_memory.errors import SlsmError
from slsm_memory.home import Home
from slsm_reflect.events import Level

if TYPE_CHECKING:
    from slsm_cli.commands.reflect.outlook import Outlook
    from slsm_cli.commands.reflect.table import ReflectionTable
    from slsm_daemon.ingest import Stored
    from slsm_daemon.once import Request
    from slsm_daemon.sources.base import Health, Source
    from slsm_memory.reports.totals import Totals

_LEVELS = {"error": Level.ERROR, "warning": Level.WARNING, "all": Level.DEBUG}
_DEFAULT_DAYS = 7
_MAX_ROWS = 50


@click.command(
    cls=Command,
    examples=[
        "slsm reflect app.log /var/log/nginx",
        "docker compose logs | slsm reflect -",
        "slsm reflect --journal --days 30 --dry-run",
    ],
)
@click.argument("paths", nargs=-1, metavar="[PATH]...", type=click.Path(readable=False, allow_dash=True))
@click.option("--journal", is_flag=True, help="Read the systemd journal.")
@click.option("--agents", is_flag=True, help="Read the failed commands in coding agents' transcripts.")
@click.option("--min-count", type=click.IntRange(1, 10**9), metavar="N", help="Propose from N occurrences (default 3).")
@click.option(
    "--days",
    type=click.IntRange(1, 10**5),
    metavar="N",
    help=f"Report the last N days (default {_DEFAULT_DAYS}, or no limit with a PATH).",
)
@window_options
@click.option("--level", type=click.Choice(_LEVELS, case_sensitive=False), default="error", help="Lowest level kept.")
@habit_options
@click.option("--dry-run", is_flag=True, help="Read from the start, and store nothing.")
@click.option("--events", type=click.Path(path_type=Path), metavar="FILE", help="Write each event as a JSON line.")
def reflect(
    paths: tuple[str, ...],
    journal: bool,
    agents: bool,
    min_count: int | None,
    days: int | None,
    window: Window,
    level: str,
    habits: Habits,
    dry_run: bool,
    events: Path | None,
) -> int:
    """Find the errors that recur in logs, and queue them for review.

    A PATH is a file, which may be compressed, a folder, or - for stdin. With none, the configured sources are read.
    What was read before is not counted again.
    """
    from slsm_cli.commands.reflect.table import ReflectionTable
    from slsm_daemon.once import Request

    home = Home.from_environment()
    settings = load_settings(home)
    if min_count:
        settings = settings._replace(min_count=min_count, one_crash=False)
    sources = [source for source, wanted in ((JournalSettings(), journal), (AgentsSettings(), agents)) if wanted]
    days = days or (None if paths or window.since else _DEFAULT_DAYS)
    request = Request(
        paths=list(dict.fromkeys(paths)),
        sources=sources if sources or paths else _usual_sources(settings),
        level=_LEVELS[level],
        since=(window.until or time.time()) - days * 86400 if days else window.since,
        until=window.until,
        dry_run=dry_run,
        habits=habits,
    )
    totals, outlook, health = _read(home, settings, request, events)
    noun = "error" if level == "error" else "event"
    return _answer(ReflectionTable(totals, days, settings.min_count, dry_run, noun, window, health), outlook)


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
    home: Home, settings: Settings, request: "Request", events: Path | None
) -> tuple["Totals", "Outlook | None", list["Health"]]:
    from slsm_cli.commands.reflect.progress import ProgressBar
    from slsm_daemon.once import read_once
    from slsm_memory.reports.totals import totals
    from slsm_memory.store.upkeep import threshold_of

    with ExitStack() as stack:
        bar = stack.enter_context(closing(ProgressBar()))
        file = None
        if events:
            from slsm_cli.commands.reflect.event_file import EventFile

            file = stack.enter_context(closing(EventFile(events, settings.rules, request.since, request.until)))

        def listen(stored: "Stored", source: "Source") -> None:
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
        from slsm_cli.commands.reflect.outlook import outlook_of

        return found, outlook_of(found, db, home), health


def _answer(summary: "ReflectionTable", outlook: "Outlook | None") -> int:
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
