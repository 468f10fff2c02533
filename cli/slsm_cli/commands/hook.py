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

    Reads one event of Claude Code, Codex or Gemini CLI on stdin. Prints a note for the agent if there is a
    confirmed fix, or recent incidents at the start of a session, and otherwise nothing. Always exits 0.
    """
    from slsm_cli.agents.hook import serve

    return serve()
