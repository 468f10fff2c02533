"""`slsm timeline`: each outage, with its cause and what followed."""

import time

import click

from slsm_cli import output
from slsm_cli.commands.base import Command
from slsm_cli.forms.window import Window, window_options
from slsm_cli.views.episodes import episode_json, show_stories
from slsm_cli.workspace import open_counts, read_stories

_DEFAULT_LIMIT = 10


@click.command(
    cls=Command,
    examples=["slsm timeline", "slsm timeline --since 15m", "slsm timeline --since 2026-03-02 --until 2026-03-03"],
)
@window_options
@click.option("-l", "--limit", type=click.IntRange(1), metavar="N", help="Only the latest N.")
def timeline(window: Window, limit: int | None) -> None:
    """Show each outage with its cause and its fix.

    Problems that flare up together are one episode. Errors that go on at their usual rate belong to none. Without
    --since, --limit or --json, it shows the latest ten.
    """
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
