"""`slsm report`: the last days' errors at a glance."""

import time
from pathlib import Path

import click

from slsm_cli import output
from slsm_cli.commands.base import Command
from slsm_cli.reports.data import summary_json
from slsm_cli.reports.markdown import markdown_report
from slsm_cli.reports.page import html_report
from slsm_cli.reports.terminal import show_report
from slsm_cli.workspace import open_counts, read_shelf
from slsm_memory.reports.summary import summarise

_WRITERS = {"markdown": markdown_report, "html": html_report}
_FORMAT_OF_SUFFIX = {".md": "markdown", ".markdown": "markdown", ".html": "html", ".htm": "html"}


@click.command(
    cls=Command,
    examples=["slsm report", "slsm report --days 30 --format markdown", "slsm report --output errors.html"],
)
@click.option("--days", type=click.IntRange(1, 36500), metavar="N", default=7, help="Days to cover.  [default: 7]")
@click.option("--limit", type=click.IntRange(1), metavar="N", default=10, help="Rows in each list.  [default: 10]")
@click.option(
    "--format",
    "form",
    type=click.Choice(["terminal", *_WRITERS], case_sensitive=False),
    help="By default as the suffix of --output says, or else for the terminal.",
)
@click.option("-o", "--output", "file", type=click.Path(dir_okay=False, path_type=Path), help="Write to this file.")
def report(days: int, limit: int, form: str | None, file: Path | None) -> None:
    """Summarise new, rising, regressed and top errors.

    The HTML page is one file with its charts inside. It loads nothing and runs no script.
    """
    form = form or (_FORMAT_OF_SUFFIX.get(file.suffix.lower()) if file else None)
    write = _WRITERS.get(form or "")
    if file and not write:
        raise click.UsageError("Name the file .md or .html, or add --format markdown or --format html.")
    patterns = read_shelf().patterns
    with open_counts() as db:
        summary = summarise(db, patterns, days=days, limit=limit, now=time.time())
    if file and write:
        file.write_bytes(write(summary).encode())
        output.reply(summary_json(summary) | {"output": str(file)}, lambda: output.say(f"Wrote {file}"))
    elif write:
        output.reply(summary_json(summary), lambda: click.echo(write(summary).encode(), nl=False))
    else:
        output.reply(summary_json(summary), lambda: show_report(summary))
