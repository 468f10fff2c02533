"""`slsm reflect`: read logs once, and queue the errors that recur."""

from pathlib import Path

import click

from slsm_cli.commands.base import Command
from slsm_cli.forms.habits import habit_options
from slsm_cli.forms.window import window_options
from slsm_cli.reflection.options import DEFAULT_DAYS, LEVELS, Options
from slsm_memory.config.habits import Habits
from slsm_memory.times import Window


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
    help=f"Report the last N days (default {DEFAULT_DAYS}, or no limit with a PATH).",
)
@window_options
@click.option("--level", type=click.Choice(LEVELS, case_sensitive=False), default="error", help="Lowest level kept.")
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
    from slsm_cli.reflection.run import run

    return run(Options(paths, journal, agents, min_count, days, window, level, habits, dry_run, events))
