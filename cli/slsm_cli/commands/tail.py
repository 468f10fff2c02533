"""`slsm tail`: each problem as it starts, with its fix."""

import json
import os
import sys
from pathlib import Path

import click

from slsm_cli import output
from slsm_cli.commands.base import Command
from slsm_cli.text import with_tilde
from slsm_memory.config.settings import load_settings
from slsm_memory.errors import SlsmError
from slsm_memory.home import Home


@click.command(cls=Command, examples=["slsm tail", "slsm tail app.log /var/log/nginx", "slsm tail --json | jq .title"])
@click.argument("paths", nargs=-1, metavar="[PATH]...", type=click.Path(readable=False))
def tail(paths: tuple[str, ...]) -> None:
    """Print each problem as it starts, with its fix.

    It follows these files and folders, or else the configured sources, with or without a daemon. It begins with what
    is firing already, and runs until Ctrl-C. With --json, each problem is one object on a line.
    """
    from slsm_cli.views.firing import firing_json, show_firing
    from slsm_daemon.live import follow

    home = Home.from_environment()
    settings = load_settings(home)
    if not paths and not settings.sources:
        raise SlsmError("No log to follow. Name one, as in `slsm tail app.log`, or add one with `slsm watch add PATH`.")
    if pipe := next((path for path in paths if path == "-" or Path(path).is_fifo()), None):
        raise SlsmError(f"{pipe} is a pipe, which cannot be followed. Send that output to a file, and name the file.")
    if os.isatty(2):
        output.say("Waiting for errors. Ctrl-C stops.", "dim", sys.stderr)
    for firing in follow(
        home, settings, paths, Path.cwd(), lambda each: output.warn(f"{with_tilde(each.origin)}: {each.fault}")
    ):
        if output.wants_json():
            print(json.dumps(firing_json(firing)))
        else:
            show_firing(firing)
        sys.stdout.flush()
