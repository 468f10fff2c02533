"""The flags that describe a pattern, the same wherever one is written."""

from collections.abc import Callable, Sequence
from functools import wraps
from itertools import zip_longest
from typing import Any

import click

from slsm_cli import output
from slsm_memory.home import Home
from slsm_memory.patterns import SEVERITIES, Fix, Pattern

_OPTIONS = (
    click.option("--title", help="What the problem is called."),
    click.option("--pattern", metavar="REGEX", help="Finds the error, whatever its letter case."),
    click.option("--category", help="Such as database or network."),
    click.option("--severity", type=click.Choice(SEVERITIES, case_sensitive=False), help="How bad it is."),
    click.option("--cause", "causes", multiple=True, help="A root cause. May be repeated."),
    click.option("--fix", "steps", multiple=True, metavar="STEP", help="A step of the fix. May be repeated."),
    click.option("--command", "commands", multiple=True, metavar="COMMAND", help="The command of each --fix, in turn."),
)

team_option = click.option("--repo", "team", is_flag=True, help="Use the team playbook of the current repository.")


def pattern_options(command: Callable[..., None]) -> Callable[..., None]:
    """Adds the flags. The command gets those that were given as `fields`, under the names that `Pattern` has."""

    @wraps(command)
    def with_fields(*, causes: tuple[str, ...], steps: Sequence[str], commands: Sequence[str], **rest: Any) -> None:
        fields = {name: rest.pop(name) for name in ("title", "pattern", "category", "severity")}
        fields |= {"root_causes": tuple(filter(None, causes)) or None, "fixes": _fixes(steps, commands) or None}
        command(fields={name: value for name, value in fields.items() if value is not None}, **rest)
        warn_of_redaction([fields, rest.get("symptoms")])

    for option in reversed(_OPTIONS):
        option(with_fields)
    return with_fields


def _fixes(steps: Sequence[str], commands: Sequence[str]) -> tuple[Fix, ...]:
    if len(steps) > 1 and commands and len(commands) != len(steps):
        raise click.UsageError("Give each --fix its own --command, and --command '' to a step that has none.")
    return tuple(
        Fix(step or "Run", command or None) for step, command in zip_longest(steps, commands) if step or command
    )


def breadth_warnings(patterns: Sequence[Pattern]) -> list[str]:
    """A sentence for each pattern that would give its fix for other problems too."""
    from slsm_memory.drafts.overlaps import Bystanders

    return list(filter(None, map(Bystanders.of(Home.from_environment()).warning_for, patterns))) if patterns else []


def warn_if_broad(patterns: Sequence[Pattern]) -> None:
    for warning in breadth_warnings(patterns):
        output.warn(warning)


def warn_of_redaction(typed: object) -> None:
    """Say what was taken out of text that a person typed, since a fix with a hole in it does not run."""
    from slsm_memory.config.settings import load_settings
    from slsm_memory.playbook.admission import redaction_notices

    for notice in redaction_notices(typed, load_settings(Home.from_environment()).rules):
        output.warn(notice)
