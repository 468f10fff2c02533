"""What every command shares: `--json`, and examples in its help."""

import re
from collections.abc import Sequence
from typing import Any

import click

from slsm_cli import output


class Command(click.Command):
    def __init__(self, *args: Any, examples: Sequence[str], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.examples = examples
        self.params.append(
            click.Option(
                output.JSON_FLAGS,
                is_flag=True,
                is_eager=True,
                expose_value=False,
                callback=lambda _ctx, _option, given: output.use_json(given or output.wants_json()),
                help="Reply with one JSON object.",
            )
        )

    def format_epilog(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        super().format_epilog(ctx, formatter)
        with formatter.section("Examples"):
            for example in self.examples:
                formatter.write(f"  {example}\n")


class Group(Command, click.Group):
    command_class = Command

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if not (ctx.resilient_parsing or args[0].startswith("-") or self.get_command(ctx, args[0])):
            from slsm_cli.hints import unknown_command

            raise unknown_command(ctx, args)
        return super().resolve_command(ctx, args)


_OPTION = re.compile(r"--?|-[A-Za-z][0-9]*|--[a-z][a-z-]*(=.*)?", re.DOTALL)


class TextCommand(Command):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """A space in front keeps "-bash: foo: command not found" from being read as the options -b, -a, -s and -h."""
        spaced = [f" {arg}" if arg.startswith("-") and not _OPTION.fullmatch(arg) else arg for arg in args]
        return super().parse_args(ctx, spaced)
