"""The `slsm` command: finds the subcommand and runs it."""

import importlib
import itertools
import os

import click

from slsm_cli import output
from slsm_cli.commands.base import Group

# Each is `slsm_cli.commands.<name>.<name>`, listed in the order in which a newcomer meets them.
_SECTIONS = {
    "Get started": ("init", "setup", "doctor"),
    "When a command fails": ("context", "similar", "run", "shell", "learn", "mark"),
    "Learn from logs": ("reflect", "review", "timeline", "report", "why"),
    "Keep what you know": ("playbook", "memory", "stats", "trust", "forget"),
    "Watch logs in the background": ("watch", "service", "daemon", "status", "tail", "mute"),
    "Started by coding agents": ("mcp", "hook"),
}
_COMMANDS = tuple(itertools.chain(*_SECTIONS.values()))


class _LazyGroup(Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        command: click.Command = getattr(importlib.import_module(f"slsm_cli.commands.{cmd_name}"), cmd_name)
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for heading, names in _SECTIONS.items():
            commands = [(name, command) for name in names if (command := self.get_command(ctx, name))]
            with formatter.section(heading):
                formatter.write_dl([(f"{name:8}", command.get_short_help_str(66)) for name, command in commands])


@click.group(
    cls=_LazyGroup,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    examples=["slsm init", 'slsm context "ECONNREFUSED 127.0.0.1:5432"', "slsm reflect app.log", "slsm review"],
)
@click.version_option(None, "-V", "--version", package_name="slsm", message="%(version)s")
def slsm() -> None:
    """Remember the errors that keep coming back, and their fixes."""


def run(arguments: list[str]) -> int:
    """Parse and run one command line, and return its exit code. `entry` reports all failures but bad usage."""
    output.use_json(False)  # until the parser finds the flag, and not a value that looks like it
    try:
        return slsm.main(arguments, prog_name="slsm", standalone_mode=False) or 0
    except click.ClickException as error:
        options = itertools.takewhile(lambda argument: argument != "--", arguments)
        if any(option in output.JSON_FLAGS for option in options):  # the parser may not have come that far
            output.use_json(True)
            output.fail(error.format_message())
        else:
            error.show()
        return error.exit_code
    except click.Abort as abort:
        raise KeyboardInterrupt from abort
    except SystemExit as stop:
        if stop.code == 1 and "_SLSM_COMPLETE" not in os.environ:  # how Click and Rich end on a closed pipe
            raise BrokenPipeError from stop
        raise
