"""What the hook tells an agent. It arrives as a system message, so it must not carry a stranger's words.

A pattern's title, symptoms and regex are often taken from a log as they stood, so a note leaves them out.
Its causes and fixes were written or accepted by a person.
"""

from pathlib import Path

from slsm_cli.output import plain
from slsm_cli.views.incidents import digest, one_line, warn_of
from slsm_cli.views.patterns import hanging
from slsm_memory.home import Home
from slsm_memory.incidents.log import IncidentLog
from slsm_memory.playbook.patterns import Fix, Pattern
from slsm_memory.repo import find_repo, is_trusted

_MARK = "[slsm]"
_INCIDENTS = 5
_CAUSES = 3
_FIXES = 5
_TEXT_CHARS = 200
_COMMAND_CHARS = 300
_SOURCES = {"personal": "the user's playbook", "repo": "the team's playbook", "starter": "slsm's starter patterns"}


def incident_note(home: Home, folder: Path) -> str:
    if not _trusted_repo(home, folder):
        return ""
    incidents, faults = IncidentLog.of(home, folder).read(_INCIDENTS)
    warn_of(faults)
    return f"{_MARK} {digest(incidents)}" if incidents else ""


def known_fix(output: str, command: str, home: Home, folder: Path, now: float) -> Pattern | None:
    from slsm_cli.failures import answer_failure

    answer = answer_failure(home, folder, _trusted_repo(home, folder), command, output, now)
    return next((match.pattern for match in answer.matches), None)


def fix_note(pattern: Pattern) -> str:
    name = one_line(pattern.id, _TEXT_CHARS)
    title = f": {pattern.title}" if pattern.origin == "starter" else ""
    lines = [f"{_MARK} This failure matches {name} in {_SOURCES[pattern.origin]}{title}."]
    lines += [f"Possible cause: {one_line(cause, _TEXT_CHARS)}" for cause in pattern.root_causes[:_CAUSES]]
    lines.append("Known fix (check that it applies here):")
    lines += [f"{number}. {_fix_line(fix)}" for number, fix in enumerate(pattern.fixes[:_FIXES], 1)]
    if len(pattern.fixes) > _FIXES or any(len(fix.command or "") > _COMMAND_CHARS for fix in pattern.fixes):
        lines.append(f"This is shortened; `slsm playbook get {name}` has all of it.")
    lines.append(f"If you try it, report the result: `slsm mark {name} helpful` or `harmful`.")
    return "\n".join(lines)


def _fix_line(fix: Fix) -> str:
    line = one_line(fix.step, _TEXT_CHARS)
    if fix.destructive:
        line += " (destructive: ask the user first)"
    if fix.command and len(fix.command) <= _COMMAND_CHARS:  # half a command could do harm
        line += "\n" + hanging("   $ ", plain(fix.command.strip()))
    return line


def _trusted_repo(home: Home, folder: Path) -> Path | None:
    repo = find_repo(folder)
    return repo if repo and is_trusted(home, repo) else None
