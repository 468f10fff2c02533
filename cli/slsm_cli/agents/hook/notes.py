"""What the hook tells an agent. It arrives as a system message, so it must not carry a stranger's words.

A pattern's title, symptoms and regex are often taken from a log as they stood, so a note leaves them out.
Its causes and fixes were written or accepted by a person.
"""

from slsm_cli.agents.clients import Client
from slsm_cli.output import plain
from slsm_cli.text import one_line
from slsm_cli.views.patterns import hanging
from slsm_memory.patterns import Fix, Pattern
from slsm_reflect.changes.change import Suspect
from slsm_reflect.hints import TYPE_CHECKING

if TYPE_CHECKING:
    from slsm_memory.lookup.pages import Section

MARK = "[slsm]"
_CAUSES = 3
_FIXES = 5
_TEXT_CHARS = 200
_COMMAND_CHARS = 300
_SOURCES = {"personal": "the user's playbook", "repo": "the team's playbook", "starter": "slsm's starter patterns"}


def unconfirmed_note(client: Client, *, fix: bool, incident: bool) -> str:
    """It says only that they exist. Their text reaches the model as a tool's result, which has no authority."""
    what = " and ".join(["an unconfirmed fix"] * fix + ["an incident record"] * incident)
    return (
        f"{MARK} This failure has been solved before, and slsm has {what} for it. "
        f"Before you debug it, pass the error to the tool {client.tool_prefix}slsm_context."
    )


def upgrade_note(suspect: Suspect) -> str:
    """Its sentence is left out, since that may quote the error."""
    note = f"{MARK} Shortly before this failure, {suspect.cause}, and the error is tied to that package."
    if suspect.fix and suspect.fix.command:
        return f"{note} To go back (check that it applies here):\n{hanging('   $ ', plain(suspect.fix.command))}"
    return note


def docs_note(section: "Section") -> str:
    """It only points, since a page's text would arrive with the authority of a system message."""
    place = f"{one_line(section.path, _TEXT_CHARS)}, line {section.line}"
    return f"{MARK} This repository's docs have a section on this error. Read {place}."


def request_note(client: Client, *, in_repo: bool) -> str:
    tool = "slsm_add_incident" if in_repo else "slsm_add_pattern"
    return (
        f"{MARK} This command failed earlier and now passes. slsm has kept what you changed as an unconfirmed fix. "
        f"If you know why it worked, record the error, its cause and the fix with the tool {client.tool_prefix}{tool}."
    )


def fix_note(client: Client, pattern: Pattern) -> str:
    name = one_line(pattern.id, _TEXT_CHARS)
    title = f": {pattern.title}" if pattern.origin == "starter" else ""
    lines = [f"{MARK} This failure matches {name} in {_SOURCES[pattern.origin]}{title}."]
    lines += [f"Possible cause: {one_line(cause, _TEXT_CHARS)}" for cause in pattern.root_causes[:_CAUSES]]
    lines.append("Known fix (check that it applies here):")
    lines += [f"{number}. {_fix_line(fix)}" for number, fix in enumerate(pattern.fixes[:_FIXES], 1)]
    if len(pattern.fixes) > _FIXES or any(len(fix.command or "") > _COMMAND_CHARS for fix in pattern.fixes):
        lines.append(f"This is shortened; `slsm playbook get {name}` has all of it.")
    lines.append(f"If you try it, report whether it helped with the tool {client.tool_prefix}slsm_feedback.")
    return "\n".join(lines)


def _fix_line(fix: Fix) -> str:
    line = one_line(fix.step, _TEXT_CHARS)
    if fix.destructive:
        line += " (destructive: ask the user first)"
    if fix.command and len(fix.command) <= _COMMAND_CHARS:  # half a command could do harm
        line += "\n" + hanging("   $ ", plain(fix.command.strip()))
    return line
