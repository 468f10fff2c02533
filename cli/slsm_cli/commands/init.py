"""`slsm init`: a commented config, and the logs that are worth watching."""

import shlex
from pathlib import Path

import click

from slsm_cli import output
from slsm_cli.commands.base import Command
from slsm_cli.text import with_tilde
from slsm_memory.config.settings import load_settings
from slsm_memory.config.sources import FileSettings, SourceSettings
from slsm_memory.home import Home


@click.command(cls=Command, examples=["slsm init"])
def init() -> None:
    """Write a commented config, and suggest logs to watch.

    A config that exists is left as it is. Nothing is watched until you add it with `slsm watch add`.
    """
    from slsm_daemon.changes.suggestions import suggest_places
    from slsm_daemon.sources.kinds import suggest_sources
    from slsm_memory.config.editing import create_config

    home = Home.from_environment()
    created = create_config(home)
    watched = {source.label for source in load_settings(home).sources}
    found = [suggestion for suggestion in suggest_sources(Path.cwd()) if suggestion.source.label not in watched]
    commands = [_command_to_add(source) for source, _ in found]
    places = suggest_places(load_settings(home), Path.cwd(), (source for source, _ in found))

    def render() -> None:
        config = with_tilde(home.config)
        output.say(f"Wrote {config}." if created else f"{config} exists already, and is unchanged.", "green")
        if found:
            output.say("\nYou can read these. Add the ones that you want watched:")
            width = max(map(len, commands))
            for command, (_, reason) in zip(commands, found, strict=True):
                output.say(f"  {command:{width}}  # {reason}")
        else:
            output.say(f"\nNo {'other ' if watched else ''}logs in the usual places. Add yours: slsm watch add PATH")
        if places:
            output.say(f"\nTo learn what changed before an error, add to {config}:\n  changes:")
            for path, reason in places.items():
                output.say(f"    - {with_tilde(path)}  # {reason}")
        output.say("\nThen run `slsm reflect` to read them once, or `slsm service install` to keep reading.")

    suggestions = [
        {"source": source.entry, "reason": reason, "command": command}
        for command, (source, reason) in zip(commands, found, strict=True)
    ]
    changes = [{"path": path, "reason": reason} for path, reason in places.items()]
    reply = {"configPath": str(home.config), "created": created, "suggestions": suggestions, "changes": changes}
    output.reply(reply, render)


def _command_to_add(source: SourceSettings) -> str:
    if isinstance(source, FileSettings):
        return f"slsm watch add {shlex.quote(with_tilde(source.path))}"
    return f"slsm watch add --{source.key}"
