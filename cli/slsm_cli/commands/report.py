"""`slsm report`: the last days' errors at a glance."""

import time
from pathlib import Path

import click

from slsm_cli import output
from slsm_cli.commands.base import Command
from slsm_cli.forms.window import window_options
from slsm_cli.reports.data import summary_json
from slsm_cli.reports.markdown import markdown_report
from slsm_cli.reports.page import html_report
from slsm_cli.reports.terminal import show_report
from slsm_cli.views.episodes import episode_json
from slsm_cli.workspace import open_counts, read_shelf, read_stories
from slsm_daemon.around import with_new_lines
from slsm_memory.config.settings import load_settings
from slsm_memory.home import Home
from slsm_memory.lookup.library import Library
from slsm_memory.playbook.shelf import covering_patterns
from slsm_memory.repo import find_repo
from slsm_memory.reports.summary import latest_days, summarise
from slsm_memory.reports.timeline import MAX_SPANS_READ
from slsm_memory.store.counts import latest_spans
from slsm_memory.times import Window

_DEFAULT_DAYS = 7
_EPISODES_ON_A_PAGE = 50
_FORMAT_OF_SUFFIX = {".md": "markdown", ".markdown": "markdown", ".html": "html", ".htm": "html"}


@click.command(
    cls=Command,
    examples=["slsm report", "slsm report --days 30 --format markdown", "slsm report --output errors.html"],
)
@click.option("--days", type=click.IntRange(1, 36500), metavar="N", help=f"Days to cover.  [default: {_DEFAULT_DAYS}]")
@window_options
@click.option("--limit", type=click.IntRange(1), metavar="N", default=10, help="Rows in each list.  [default: 10]")
@click.option(
    "--format",
    "form",
    type=click.Choice(["terminal", "markdown", "html"], case_sensitive=False),
    help="By default as the suffix of --output says, or else for the terminal.",
)
@click.option("-o", "--output", "file", type=click.Path(dir_okay=False, path_type=Path), help="Write to this file.")
def report(days: int | None, window: Window, limit: int, form: str | None, file: Path | None) -> None:
    """Summarise the episodes, and the errors that stand out.

    It covers the last week or, if that had no errors, the latest days that had some.

    The HTML page is one file with its charts inside. It loads nothing and runs no script.
    """
    form = form or (_FORMAT_OF_SUFFIX.get(file.suffix.lower()) if file else None)
    if file and form not in _FORMAT_OF_SUFFIX.values():
        raise click.UsageError("Name the file .md or .html, or add --format markdown or --format html.")
    now, is_page = time.time(), form == "html"
    until = min(window.until or now, now)
    since = window.since or until - (days or _DEFAULT_DAYS) * 86400
    home = Home.from_environment()
    patterns = [*read_shelf().patterns, *covering_patterns(home, None).values()]
    with open_counts() as db, Library.open(home, find_repo(Path())) as library:
        summary = summarise(db, patterns, library, since=since, until=until, limit=limit, now=now)
        if not (summary.shares.total or days or any(window) or output.wants_json()) and summary.last_seen:
            output.warn(f"the last {_DEFAULT_DAYS} days had no errors, so this is of the latest that had some.")
            since, until = latest_days(db, summary.last_seen, _DEFAULT_DAYS)
            window = Window(since, until)
            summary = summarise(db, patterns, library, since=since, until=until, limit=limit, now=now)
        stories, _ = read_stories(db, Window(summary.since, window.until), _EPISODES_ON_A_PAGE if is_page else limit)
        spans = latest_spans(db, since, until, MAX_SPANS_READ) if is_page else []
        stories = with_new_lines(db, load_settings(home), stories) if is_page and stories else stories
    reply = summary_json(summary) | {"episodes": list(map(episode_json, stories))}
    if form in (None, "terminal"):
        output.reply(reply, lambda: show_report(summary, stories))
        return
    text = html_report(summary, stories, spans) if is_page else markdown_report(summary, stories)
    if file:
        file.write_bytes(text.encode())
        output.reply(reply | {"output": str(file)}, lambda: output.say(f"Wrote {file}"))
    else:
        output.reply(reply, lambda: click.echo(text.encode(), nl=False))
