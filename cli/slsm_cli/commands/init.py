"""`slsm init`: a commented config, and the logs, shell and agents that are worth setting up."""

import shlex
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

import click

from slsm_cli import output
from slsm_cli.commands.base import Command
from slsm_cli.text import with_tilde
from slsm_memory.config.settings import load_settings
from slsm_memory.config.sources import FileSettings, SourceSettings
from slsm_memory.errors import SlsmError
from slsm_memory.home import Home
from slsm_reflect.tuples import NamedTuple


class Offer(NamedTuple):
    """Something that `slsm watch add` or `slsm setup` would do."""

    question: str
    reason: str
    command: str
    argument: str

    @property
    def line(self) -> str:
        return f"slsm {self.command} {shlex.quote(self.argument)}"


@click.command(cls=Command, examples=["slsm init", "slsm init --no-input"])
@click.option("--no-input", is_flag=True, help="Ask nothing, and print the commands instead.")
def init(no_input: bool) -> None:
    """Find your shell, agents and logs, and offer to set each up.

    It writes a commented config, unless there is one. On a terminal it then asks before each change. Anywhere else,
    it prints the commands that would make them.
    """
    from slsm_daemon.changes.suggestions import suggest_places
    from slsm_daemon.sources.kinds import suggest_sources
    from slsm_memory.config.editing import create_config

    home = Home.from_environment()
    created, config = create_config(home), with_tilde(home.config)
    watched = {source.label for source in load_settings(home).sources}
    found = [suggestion for suggestion in suggest_sources(Path.cwd()) if suggestion.source.label not in watched]
    setups, logs = [*_shell(), *_agents()], [_log(*each) for each in found]
    places = suggest_places(load_settings(home), Path.cwd(), (source for source, _ in found))

    def render() -> None:
        output.say(f"Wrote {config}." if created else f"{config} exists already, and is unchanged.", "green")
        if not no_input and sys.stdin.isatty() and sys.stdout.isatty():
            _ask(setups, logs)
        else:
            _list("To get the known fix when a command fails:", setups)
            _list("You can read these. Add the ones that you want watched:", logs)
        if not logs:
            output.say(f"\nNo {'other ' if watched else ''}logs in the usual places. Add yours: slsm watch add PATH")
        if places:
            output.say(f"\nTo learn what changed before an error, add to {config}:\n  changes:")
            for path, reason in places.items():
                output.say(f"    - {with_tilde(path)}  # {reason}")
        reading = "slsm reflect" if load_settings(home).sources else "slsm reflect PATH"
        output.say(f"\nNext: `{reading}` finds the errors that recur, and `slsm review` gives them fixes.", "bold")

    suggestions = [
        {"source": source.entry, "reason": reason, "command": offer.line}
        for offer, (source, reason) in zip(logs, found, strict=True)
    ]
    reply = {
        "configPath": str(home.config),
        "created": created,
        "suggestions": suggestions,
        "setups": [{"name": each.argument, "reason": each.reason, "command": each.line} for each in setups],
        "changes": [{"path": path, "reason": reason} for path, reason in places.items()],
    }
    output.reply(reply, render)


def _shell() -> Iterator[Offer]:
    from slsm_cli.shell.startup import Startup

    with suppress(SlsmError, OSError, ValueError):  # a shell that slsm has no hook for
        if not (startup := Startup.of_user()).executable():
            question = f"Show the fix when a command fails in {startup.shell}?"
            yield Offer(question, f"adds a line to {with_tilde(startup.path)}", "setup", "shell")


def _agents() -> Iterator[Offer]:
    from slsm_cli.agents.clients import CLIENTS
    from slsm_cli.agents.setup.checks import unconnected_agents

    for name in unconnected_agents():
        title = CLIENTS[name].title
        yield Offer(f"Give {title} the fixes?", f"adds a hook and an MCP server to {title}", "setup", name)


def _log(source: SourceSettings, reason: str) -> Offer:
    if isinstance(source, FileSettings):
        return Offer(f"Watch {with_tilde(source.path)}?", reason, "watch add", with_tilde(source.path))
    return Offer(f"Watch {source.key}?", reason, "watch add", f"--{source.key}")


def _list(heading: str, offers: Sequence[Offer]) -> None:
    if offers:
        output.say(f"\n{heading}")
    for offer in offers:
        output.say(f"  {offer.line:{max(len(each.line) for each in offers)}}  # {offer.reason}")


def _ask(setups: Sequence[Offer], logs: Sequence[Offer]) -> None:
    from slsm_cli.commands.setup import setup
    from slsm_cli.commands.watch import add

    for offer in setups:
        output.say()
        if _is_wanted(offer):
            _carry_out(setup, [offer])
    if logs:
        output.say()
    if wanted := list(filter(_is_wanted, logs)):
        _carry_out(add, wanted)


def _is_wanted(offer: Offer) -> bool:
    return click.confirm(output.plain(f"{offer.question} ({offer.reason})"), default=True)


def _carry_out(command: click.Command, offers: Sequence[Offer]) -> None:
    """One agent's broken settings do not keep the rest from being offered."""
    try:
        command.main([offer.argument for offer in offers], standalone_mode=False)
    except (SlsmError, OSError, click.ClickException) as error:
        output.warn(str(error))
