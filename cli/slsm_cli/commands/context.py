"""`slsm context`: the fix for an error."""

from pathlib import Path

import click

from slsm_cli.commands.base import TextCommand
from slsm_cli.lookup import DEFAULT_LIMIT, ask, query_text


@click.command(
    cls=TextCommand,
    examples=[
        'slsm context "ECONNREFUSED 127.0.0.1:5432"',
        "make 2>&1 | slsm context",
        'slsm context "cannot write to the disk"',
        "slsm context --memory",
    ],
)
@click.argument("error", nargs=-1)
@click.option(
    "-l", "--limit", type=click.IntRange(1), default=DEFAULT_LIMIT, show_default=True, help="Show at most this many."
)
@click.option("--service", "--category", "category", metavar="CATEGORY", help="Only patterns of this category.")
@click.option(
    "--workspace",
    type=click.Path(path_type=Path),
    default=Path(),
    help="Use the team playbook and incidents of this folder's repository.",
)
@click.option("--memory", is_flag=True, help="Add the related incidents; with no ERROR, show the latest.")
def context(error: tuple[str, ...], limit: int, category: str | None, workspace: Path, memory: bool) -> None:
    """Find the known fix for an error.

    ERROR is a message, a whole traceback or a description in plain words. With `-`, or with none, it is read from
    standard input.
    """
    text = query_text(error) if error or not memory else ""
    if not text and not memory:
        raise click.UsageError("Give the error as an argument, or pipe it in.")
    ask(text, limit, category, workspace.expanduser(), memory)
