"""The `slsm` command: finds the subcommand, runs it, and turns failures into one line and an exit code."""

import importlib
import itertools
import os
import signal
import sys

import click

from slsm_cli import output
from slsm_cli.command import Group
from slsm_memory.errors import SlsmError

# Each is `slsm_cli.commands.<name>.<name>`, listed in the order in which a newcomer meets them.
_SECTIONS = {
    "Find a fix": ("context", "similar", "run", "mark"),
    "Learn from logs": ("reflect", "review", "report", "stats"),
    "Keep what you know": ("playbook", "memory", "trust"),
    "Run in the background": ("init", "watch", "service", "daemon", "status", "doctor"),
    "Serve coding agents": ("setup", "mcp", "hook"),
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
    examples=['slsm context "ECONNREFUSED 127.0.0.1:5432"', "slsm reflect app.log", "slsm review"],
)
@click.version_option(None, "-V", "--version", package_name="slsm", message="%(version)s")
def slsm() -> None:
    """Remember the errors that keep coming back, and their fixes."""


def run(arguments: list[str]) -> int:
    """Run one command line and return its exit code."""
    # Known before parsing, so that a usage error is JSON too.
    options = itertools.takewhile(lambda argument: argument != "--", arguments)
    output.use_json(any(option in ("--json", "--robot") for option in options))
    try:
        code = _dispatch(arguments)
        sys.stdout.flush()
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python's last flush fails too
        return 128 + signal.SIGPIPE
    return code


def _dispatch(arguments: list[str]) -> int:
    try:
        return slsm.main(arguments, prog_name="slsm", standalone_mode=False) or 0
    except click.ClickException as error:
        if output.wants_json():
            output.fail(error.format_message())
        else:
            error.show()
        return error.exit_code
    except click.Abort:
        return 128 + signal.SIGINT
    except SlsmError as error:
        output.fail(str(error), **error.details)
    except BrokenPipeError:
        raise
    except OSError as error:
        output.fail(f"{error.filename}: {error.strerror}" if error.filename else str(error))
    return 1
