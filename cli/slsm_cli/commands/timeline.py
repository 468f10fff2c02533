"""`slsm timeline`: each outage, with its cause and what followed."""

import re
import time

import click

from slsm_cli import output
from slsm_cli.commands.base import Command
from slsm_cli.forms.window import moment_of, window_options
from slsm_cli.views.episodes import episode_json, show_stories
from slsm_cli.workspace import open_counts, read_stories
from slsm_memory.errors import SlsmError
from slsm_memory.home import Home
from slsm_memory.times import Window

_DEFAULT_LIMIT = 10
_DEFAULT_LINES, _JSON_LINES = 100, 1000


@click.command(
    cls=Command,
    examples=[
        "slsm timeline",
        "slsm timeline --since 30d",
        "slsm timeline --around p-12",
        "slsm timeline --around 14:05 --new",
    ],
)
@window_options
@click.option("-l", "--limit", type=click.IntRange(1), metavar="N", help="Only the latest N, or N lines.")
@click.option("--around", metavar="ID|TIME", help="Show what all the logs said when this problem began, or then.")
@click.option("--new", "only_new", is_flag=True, help="With --around, only the first line of each new wording.")
def timeline(window: Window, limit: int | None, around: str | None, only_new: bool) -> None:
    """Show each outage with its cause and its fix.

    Problems that flare up together are one episode. Errors that go on at their usual rate belong to none. Without
    --since, --limit or --json, it shows the latest ten.

    --around reads the logs themselves, a minute each way or from --since to --until, and marks the lines that are new.
    """
    if around is not None:
        _show_lines(around, window, limit or (_JSON_LINES if output.wants_json() else _DEFAULT_LINES), only_new)
        return
    if only_new:
        raise click.UsageError("--new goes with --around.")
    with open_counts() as db:
        stories, total = read_stories(
            db, window, limit or (None if window.since or output.wants_json() else _DEFAULT_LIMIT)
        )

    def render() -> None:
        show_stories(stories, time.time())
        if total > len(stories):
            output.say(f"\nAnd {total - len(stories):,} earlier: raise --limit, or give --since.", "dim")
        elif not stories:
            then = " in that time" if window.since or window.until else ""
            output.say(f"No episode{then}. `slsm reflect PATH` reads logs, and `slsm report` shows all their errors.")

    output.reply({"episodes": list(map(episode_json, stories)), "total": total}, render)


def _show_lines(around: str, window: Window, limit: int, only_new: bool) -> None:
    from slsm_cli.views.around import around_json, show_around
    from slsm_daemon.around import SECONDS_EACH_WAY, Logs
    from slsm_memory.config.settings import load_settings
    from slsm_memory.reports.timeline import Timeline

    moment = None if re.match(r"[A-Za-z_]\S*$", around) else moment_of(around, "--around")
    with open_counts() as db:
        until = moment + SECONDS_EACH_WAY if moment else window.until or float("inf")
        logs = Logs(db, load_settings(Home.from_environment()), Timeline(db, until).episodes)
        if not (moment := moment or logs.onset_of(around)):
            raise SlsmError(f"{around} has occurred in no log. Give an id that `slsm timeline` shows, or a time.")
        period = window.since or moment - SECONDS_EACH_WAY, window.until or moment + SECONDS_EACH_WAY
        if not period[0] <= moment <= period[1]:
            raise click.UsageError("--around must lie between --since and --until.")
        found = logs.around(moment, max(limit, _JSON_LINES) if only_new else limit, period)
    if only_new:
        found = found._replace(lines=found.first_of_new(limit))
    output.reply(around_json(found), lambda: show_around(found, only_new=only_new))
