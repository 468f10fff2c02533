"""`slsm similar`: the loose search."""

from pathlib import Path

import click

from slsm_cli import output
from slsm_cli.commands.base import TextCommand
from slsm_cli.lookup import open_library, query_text
from slsm_cli.views.answers import match_json, match_line
from slsm_memory.home import Home
from slsm_memory.lookup.library import Match
from slsm_reflect.redaction import redact


@click.command(cls=TextCommand, examples=['slsm similar "database connection"', "slsm similar certificate --limit 3"])
@click.argument("query", nargs=-1)
@click.option("-l", "--limit", type=click.IntRange(1), default=10, show_default=True, help="Show at most this many.")
@click.option("--service", "--category", "category", metavar="CATEGORY", help="Only patterns of this category.")
@click.option("--rebuild", is_flag=True, help="Make the index again first. It keeps itself up to date without this.")
def similar(query: tuple[str, ...], limit: int, category: str | None, rebuild: bool) -> None:
    """Search the patterns loosely, in plain words.

    Where `context` gives only what it is sure of, this lists whatever has to do with QUERY, most alike first.
    """
    words = query_text(query)
    if not words:
        raise click.UsageError("Give the words to search for.")
    with open_library(Home.from_environment(), Path(), afresh=rebuild) as library:
        matches = library.search(words, limit=limit, category=category)
        data = {"query": redact(words, library.rules), "limit": limit, "matchCount": len(matches)}
    output.reply(data | {"matches": [match_json(match) for match in matches]}, lambda: _show(matches))


def _show(matches: list[Match]) -> None:
    for match in matches:
        output.say(match_line(match))
    if matches:
        output.say(f"\nFor causes and fixes: slsm playbook get {matches[0].pattern.id}", "dim")
    else:
        output.say("Nothing is like that. Try other words, or see what there is with `slsm playbook list`.")
