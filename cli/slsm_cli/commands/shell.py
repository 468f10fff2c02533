"""`slsm shell`: the user's shell, in a terminal that slsm can read."""

import os

import click

from slsm_cli import output
from slsm_cli.commands.base import Command
from slsm_memory.errors import SlsmError


@click.command(cls=Command, examples=["slsm setup shell    # once", "slsm shell"])
def shell() -> int:
    """Start your shell so that slsm can see its errors.

    For terminals other than tmux, Zellij, kitty and WezTerm, which slsm reads by itself. The last command's output
    is held in memory, and never written to disk. `exit` ends it.
    """
    from slsm_cli.shell.recorder import run_recorded
    from slsm_cli.shell.startup import Startup
    from slsm_cli.shell.terminals import is_recorded

    if not (os.isatty(0) and os.isatty(1)):
        raise SlsmError("`slsm shell` needs a terminal. In a script, use `slsm run -- COMMAND`.")
    if is_recorded(os.ttyname(0)):
        raise SlsmError("this is `slsm shell` already.")
    if not Startup.of_user().executable():
        output.warn("no fix appears until the hook is loaded. Run `slsm setup shell`, and start this again.")
    code = run_recorded(os.environ["SHELL"])
    return 128 - code if code < 0 else code
