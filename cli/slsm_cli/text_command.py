"""A command whose argument is pasted text, which may start with a dash."""

import re

import click

from slsm_cli.command import Command

_OPTION = re.compile(r"--?|-[A-Za-z][0-9]*|--[a-z][a-z-]*(=.*)?", re.DOTALL)


class TextCommand(Command):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """A space in front keeps "-bash: foo: command not found" from being read as the options -b, -a, -s and -h."""
        spaced = [f" {arg}" if arg.startswith("-") and not _OPTION.fullmatch(arg) else arg for arg in args]
        return super().parse_args(ctx, spaced)
