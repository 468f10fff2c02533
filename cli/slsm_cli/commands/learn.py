"""`slsm learn`: a pattern from the failure that was just fixed."""

import time
from pathlib import Path
from typing import Any

import click

from slsm_cli import output
from slsm_cli.commands.base import Command
from slsm_cli.forms.pattern_options import pattern_options, team_option, warn_if_broad
from slsm_cli.lookup import query_text
from slsm_cli.text import with_tilde
from slsm_cli.views.patterns import pattern_json, show_pattern
from slsm_cli.workspace import chosen_playbook
from slsm_memory.drafts.lessons import pattern_for
from slsm_memory.drafts.suggestions import Edits
from slsm_memory.errors import SlsmError
from slsm_memory.home import Home
from slsm_memory.lookup.clues import hit_in
from slsm_memory.lookup.library import Library
from slsm_memory.patterns import Pattern
from slsm_memory.playbook.writer import Playbook
from slsm_memory.store.database import open_state
from slsm_memory.store.failures import last_failure
from slsm_reflect.output.causes import causes_in
from slsm_reflect.rules import Rules

_STDERR_TOO = "Errors often go to stderr, so pipe with `2>&1 |`."


@click.command(
    cls=Command,
    examples=[
        "slsm learn --fix 'Generate the client first' --command 'make client'",
        "make 2>&1 | slsm learn - --repo --cause 'The VPN is down' --fix 'Connect to the VPN'",
    ],
)
@click.argument("piped", type=click.Choice(["-"]), required=False, metavar="[-]")
@pattern_options
@team_option
def learn(piped: str | None, fields: dict[str, Any], team: bool) -> None:
    """Keep the fix for the last failure in this folder.

    That is the last one that `slsm run` or an agent's hook saw. With `-`, it is the output on standard input.
    """
    if "fixes" not in fields and "root_causes" not in fields:
        raise click.UsageError("Say what fixes it, with --fix STEP or --command COMMAND.")
    playbook = chosen_playbook(team)
    message, text = _piped_cause(playbook.rules) if piped else _last_cause()
    edits = Edits(**fields)
    with Library.open(Home.from_environment(), None) as library:
        trace = message if library.is_same_anywhere(message) else text  # with no trace, it gets no place
    wanted = edits.applied_to(pattern_for(message, trace, playbook.rules))
    if not hit_in(wanted, message, text):
        raise SlsmError(f"the regex `{wanted.pattern}` does not match the cause, {message!r}. Give another --pattern.")
    pattern, is_new = _save(playbook, wanted, edits)
    warn_if_broad([pattern])

    def render() -> None:
        output.say(f"{'Saved' if is_new else 'Added to'} {pattern.id} in {with_tilde(playbook.path)}", "green")
        show_pattern(pattern)
        output.say(f"\nLearned from: {message}")
        output.say(f"It will match: {pattern.pattern}" + (f", in {pattern.place}" if pattern.place else ""))
        output.say(f"To take it back: slsm playbook undo{' --repo' if team else ''}", "dim")

    facts = {"added": is_new, "cause": message, "playbookPath": str(playbook.path)}
    output.reply(pattern_json(pattern) | facts, render)


def _piped_cause(rules: Rules) -> tuple[str, str]:
    text = query_text(["-"])
    if not (causes := causes_in(text, rules)):
        raise SlsmError(f"there is nothing on standard input. {_STDERR_TOO}")
    if not causes[0].is_error and "\n" in text.strip():
        raise SlsmError(f"no line reads as an error. {_STDERR_TOO} Or pipe in only the line that matters.")
    return causes[0].message, causes[0].text


def _last_cause() -> tuple[str, str]:
    with open_state(Home.from_environment()) as db:
        if failure := last_failure(db, Path.cwd(), time.time()):
            return failure.message, failure.text
    raise SlsmError(
        "slsm has seen no recent failure in this folder. "
        "Run the command as `slsm run -- COMMAND`, or pipe its output to `slsm learn - ...`."
    )


def _save(playbook: Playbook, wanted: Pattern, edits: Edits) -> tuple[Pattern, bool]:
    """A second lesson about the same error goes into the pattern that the first one made."""
    for known in playbook.read().patterns:
        if (known.pattern, known.place) == (wanted.pattern, wanted.place) and known.confirmed:
            return playbook.update(known.id, edits.added_to), False
    return playbook.add([wanted])[0], True
