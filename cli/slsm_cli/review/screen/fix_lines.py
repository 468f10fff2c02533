"""Fixes as the form spells them: a step on each line, and its command under it after `$`."""

from collections.abc import Sequence

from slsm_memory.patterns import Fix


def fixes_to_text(fixes: Sequence[Fix]) -> str:
    lines = []
    for fix in fixes:
        lines.append(" ".join(fix.step.split()))
        lines += [f"$ {part}" for part in (fix.command or "").splitlines()]
    return "\n".join(lines)


def fixes_from_text(text: str, proposed: Sequence[Fix]) -> tuple[Fix, ...]:
    """A destructive fix keeps its warning for as long as its step or its command is left as proposed."""
    fixes: list[Fix] = []
    for row in filter(None, map(str.strip, text.splitlines())):
        if row == "$" or row.startswith("$ "):
            last = fixes.pop() if fixes else Fix("Run")
            fixes.append(last._replace(command="\n".join(filter(None, (last.command, row[2:]))) or None))
        else:
            fixes.append(Fix(row))
    warned = {part for fix in proposed if fix.destructive for part in (fix.step, fix.command) if part}
    return tuple(fix._replace(destructive=bool(warned & {fix.step, fix.command})) for fix in fixes)
