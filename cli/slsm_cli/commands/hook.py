"""`slsm hook`, for the help and for a command line with options. The bare command does not go through Click."""

import click

from slsm_cli.commands.base import Command


@click.command(
    cls=Command,
    context_settings={"ignore_unknown_options": True, "allow_extra_args": True},  # exit code 2 would block the agent
    examples=["slsm setup claude    # registers it", "slsm hook < event.json"],
)
def hook() -> int:
    """Give an agent the known fix when its command fails.

    Reads one event of a coding agent on stdin, and prints a note for the agent if slsm knows the failure. When a
    failed command passes, it keeps what changed in between for `slsm review`. Always exits 0.

    `slsm hook bash`, `zsh` or `fish` prints the hook that `slsm setup shell` loads into that shell.
    """
    from slsm_cli.agents.hook import serve

    return serve()
