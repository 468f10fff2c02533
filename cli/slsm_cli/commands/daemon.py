"""`slsm daemon`: follow the configured sources."""

import click

from slsm_cli import output
from slsm_cli.commands.base import Command
from slsm_memory.home import Home


@click.command(cls=Command, examples=["slsm daemon", "slsm daemon 2>> daemon.log"])
def daemon() -> None:
    """Follow the configured logs, in the foreground.

    It queues a proposal for each error that recurs. SIGHUP rereads the config; SIGTERM or Ctrl-C stops it, and it
    resumes where it stopped. `slsm service install` runs it in the background.
    """
    from slsm_daemon.service.loop import run_daemon

    run_daemon(Home.from_environment())
    output.reply({}, lambda: None)
