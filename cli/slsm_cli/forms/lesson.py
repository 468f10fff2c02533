"""Letting a person look over the steps that mended a failure, before any is kept."""

import click

from slsm_cli import output
from slsm_cli.forms.pattern_editor import edit_pattern
from slsm_cli.views.answers import shortened
from slsm_cli.views.patterns import hanging
from slsm_memory.patterns import Pattern

_QUESTION = "Enter saves, a step's number drops it, e edits, q quits"


def show_lesson(cause: str, pattern: Pattern) -> None:
    output.say(f"Cause: {shortened(cause)}", "bold")
    output.say("It passed after:")
    for number, fix in enumerate(pattern.fixes, 1):
        output.say(hanging(f"  {number}. ", fix.step + " (destructive)" * fix.destructive))
        if fix.command:
            output.say(hanging("     $ ", fix.command), "cyan")


def looked_over(cause: str, pattern: Pattern) -> Pattern | None:
    """The pattern as the person wants it, or None if they want nothing kept."""
    while pattern.fixes:
        show_lesson(cause, pattern)
        answer = click.prompt(_QUESTION, default="", show_default=False).strip().lower()
        numbers = answer.replace(",", " ").split()
        if answer in ("", "y", "yes"):
            return pattern
        if answer in ("q", "n", "no"):
            break
        if answer == "e":
            pattern = edit_pattern(pattern) or pattern
        elif numbers and set(numbers) <= {str(number + 1) for number in range(len(pattern.fixes))}:
            kept = (fix for number, fix in enumerate(pattern.fixes, 1) if str(number) not in numbers)
            pattern = pattern._replace(fixes=tuple(kept))
        else:
            output.warn(f"there is no step or choice {answer!r}.")
        output.say()
    return None
