"""What appears above the next prompt. Nobody asked for it, so it is short."""

from collections.abc import Sequence

from slsm_cli.around import Around
from slsm_cli.output import say
from slsm_cli.text import counted, one_line
from slsm_memory.lookup.library import Match
from slsm_memory.patterns import Fix
from slsm_reflect.shell.harm import is_destructive

_MARK = "[slsm]"
_STEPS = 2
_TEXT_CHARS = 160
_COMMAND_CHARS = 300
_OFFER_CHARS = 100


def is_worth_showing(match: Match) -> bool:
    """As for an agent: a fix that a person has confirmed, and that votes do not warn against."""
    return bool(match.pattern.fixes) and match.pattern.confirmed and not match.warning


def show_answer(match: Match | None, around: Around, key: str) -> str:
    """Returns the command for the key. What is known of this project comes before a starter."""
    suspect = next(iter(around.suspects), None)
    is_own = match and match.pattern.origin != "starter"
    fixes: Sequence[Fix] = ()
    hints = []
    if suspect:
        say(f"{_MARK} Before this failure, {one_line(suspect.cause or suspect.why, _TEXT_CHARS)}", "yellow")
    if suspect and suspect.fix and not is_own:
        command = suspect.fix.command or None
        fixes = [Fix(suspect.fix.text, command, bool(command and is_destructive(command)))]
    elif match:
        fixes, name = match.pattern.fixes, one_line(match.pattern.id, _TEXT_CHARS)
        say(f"{_MARK} {one_line(match.pattern.title, _TEXT_CHARS)} ({name})", "yellow")
        if more := len(fixes[_STEPS:]):
            hints.append(f"{counted(more, 'more step')}: slsm playbook get {name}")
    for number, fix in enumerate(fixes[:_STEPS], 1):
        _show_step(f"  {number}. " if len(fixes) > 1 else "  ", fix)
    if for_key := _for_key(fixes[:_STEPS]) if key else "":
        hints.insert(0, f"{key} types the {'first ' if sum(bool(fix.command) for fix in fixes) > 1 else ''}command.")
    if hints:
        say(f"  {' '.join(hints)}", "dim")
    for section in around.docs[:1]:
        say(f"{_MARK} This repository's docs cover it: {one_line(section.path, _TEXT_CHARS)}:{section.line}", "yellow")
    return for_key


def show_offer(fixes: Sequence[Fix]) -> None:
    steps = one_line("; ".join(fix.command or fix.step for fix in fixes), _OFFER_CHARS)
    say(f"{_MARK} It passes after `{steps}`. To keep that as the fix: slsm learn", "green")


def _show_step(lead: str, fix: Fix) -> None:
    if fix.destructive or fix.step != f"Run `{fix.command}`":  # which would say it twice
        say(f"{lead}{one_line(fix.step, _TEXT_CHARS)}{' (destructive)' * fix.destructive}")
        lead = " " * len(lead)
    if fix.command:
        shown = fix.command.strip() if _is_one_line(fix.command) else "(too long for here: see `slsm playbook get`)"
        say(f"{lead}$ {shown}", "cyan")


def _for_key(fixes: Sequence[Fix]) -> str:
    """The first command or none, since a later one may depend on it."""
    for fix in fixes:
        if fix.command:
            return fix.command.strip() if _is_one_line(fix.command) and not fix.destructive else ""
    return ""


def _is_one_line(command: str) -> bool:
    """Half a command could do harm, and so could one that hides a part of itself."""
    return len(command) <= _COMMAND_CHARS and command.strip().isprintable()
