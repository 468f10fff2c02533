"""A pattern as replies show it."""

from pathlib import Path

from slsm_cli.output import say
from slsm_cli.text import counted
from slsm_memory.home import Home
from slsm_memory.patterns import Fix, Pattern
from slsm_memory.repo import find_repo, is_trusted
from slsm_memory.starters.situation import marked

SEVERITY_MARKS = {"high": "!", "medium": "*", "low": "-"}


def pattern_json(pattern: Pattern) -> dict[str, object]:
    return {
        "id": pattern.id,
        "title": pattern.title,
        "fingerprint": pattern.fingerprint,
        "pattern": pattern.pattern,
        "place": pattern.place or None,
        "services": list(pattern.services),
        "projects": list(pattern.projects),
        "severity": pattern.severity,
        "category": pattern.category,
        "symptoms": list(pattern.symptoms),
        "root_causes": list(pattern.root_causes),
        "fixes": [fix_json(fix) for fix in marked(pattern.fixes)],
        "feedback": {"helpful": pattern.helpful, "harmful": pattern.harmful},
        "origin": pattern.origin,
        "addedBy": pattern.added_by,
        "confirmed": pattern.confirmed,
        "verified": pattern.verified or None,
    }


def fix_json(fix: Fix) -> dict[str, object]:
    return {key: value for key, value in fix._asdict().items() if value}


def show_pattern(pattern: Pattern, score: float | None = None) -> None:
    for text, style in pattern_lines(pattern, score):
        say(text, style)


def show_untrusted_symptoms(pattern: Pattern, repo: str) -> None:
    """With the pattern above it, this is all that a stranger's incidents have put into the personal playbook."""
    say("    Symptoms:")
    for symptom in pattern.symptoms:
        say(hanging("      - ", symptom))
    say(f"\nThis is from the incidents of {repo}, which you have not trusted, and now holds everywhere.", "yellow")
    say("To take it back: slsm review undo", "dim")


def is_untrusted(pattern: Pattern) -> bool:
    return pattern.origin == "repo" and not is_trusted(Home.from_environment(), find_repo(Path.cwd()))


def warn_if_untrusted(pattern: Pattern) -> None:
    if is_untrusted(pattern):
        say("    This fix is from the playbook of an untrusted repository. Read it before you use it.", "yellow")


def pattern_lines(pattern: Pattern, score: float | None = None) -> list[tuple[str, str | None]]:
    """The text block, each line with its style for `say`."""
    scored = "" if score is None else f" | Score: {round(score)}%"
    lines: list[tuple[str, str | None]] = [
        (f"[{SEVERITY_MARKS[pattern.severity]}] {pattern.id}: {pattern.title}", "bold"),
        (f"    Category: {pattern.category}{scored}", None),
    ]
    if scope := ", ".join(filter(None, (pattern.place, *pattern.services, *pattern.projects))):
        lines.append((f"    Only in: {scope}", None))
    if not pattern.confirmed:
        lines.append(("    Added by an agent, and not yet confirmed in `slsm review`", "yellow"))
    if pattern.root_causes:
        lines.append(("    Root causes:", None))
        lines += [(hanging("      - ", cause), None) for cause in pattern.root_causes]
    if pattern.fixes:
        lines.append(("    Fixes:", None))
    else:
        lines.append((f"    No fix yet. Add one: slsm playbook edit {pattern.id} --fix STEP --command COMMAND", "dim"))
    for number, fix in enumerate(marked(pattern.fixes), 1):
        step = hanging(f"      {number}. ", fix.step)
        lines.append((f"{step} (destructive)", "yellow") if fix.destructive else (step, None))
        if fix.command:
            lines.append((hanging("         $ ", fix.command), "cyan"))
    if votes := pattern.helpful + pattern.harmful:
        lines.append((f"    Feedback: {helpful_share(pattern)} helpful ({counted(votes, 'vote')})", None))
    return lines


def helpful_share(pattern: Pattern) -> str:
    return f"{pattern.helpful / max(pattern.helpful + pattern.harmful, 1):.0%}"


def hanging(lead: str, text: str) -> str:
    """`text` after `lead`, with its further lines aligned under its first."""
    return lead + text.replace("\n", "\n" + " " * len(lead))
