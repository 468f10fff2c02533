"""What is firing, as `status` and `tail` show it."""

from slsm_cli.output import say
from slsm_cli.text import some_of
from slsm_cli.views.patterns import fix_json, hanging
from slsm_memory.reports.firing import Firing
from slsm_memory.times import iso, moment

_SERVICES_SHOWN = 3


def firing_json(firing: Firing) -> dict[str, object]:
    pattern = firing.pattern
    return {
        "id": firing.id,
        "title": firing.title,
        "since": iso(firing.since),
        "lastSeen": iso(firing.last),
        "occurrences": firing.occurrences,
        "services": firing.services,
        "reason": firing.reason,
        "known": firing.id if firing.reason == "known" else None,
        "follows": [] if firing.cause == firing.id else [firing.cause],
        "pattern": pattern.id if pattern else None,
        "root_causes": list(pattern.root_causes) if pattern else [],
        "fixes": list(map(fix_json, pattern.fixes)) if pattern else [],
    }


def show_firing(firing: Firing, most_fixes: int | None = None) -> None:
    """What only follows another problem gets a fix only from the user's own pattern."""
    leads = firing.cause == firing.id
    remarks = [some_of(firing.services, _SERVICES_SHOWN), f"{firing.occurrences:,}×"]
    remarks += [firing.reason] if firing.reason in ("fatal", "returned") else []
    remarks += [] if leads else [f"follows {firing.cause}"]
    since = moment(firing.since, "%H:%M:%S %Z")
    heading = f"{since}  {firing.id}  {firing.title}  ({', '.join(remarks)})"
    say(" ".join(heading.splitlines()), ("red" if firing.reason else "yellow") if leads else "dim")
    if not (pattern := firing.pattern) or not (leads or firing.reason == "known"):
        return
    indent = " " * (len(since) + 2)
    if pattern.id != firing.id:
        say(f"{indent}Looks like {pattern.id}: {pattern.title}", "dim")
    elif not pattern.confirmed:
        say(f"{indent}Added by an agent, and not yet confirmed in `slsm review`", "yellow")
    for fix in pattern.fixes[:most_fixes]:
        say(hanging(f"{indent}Fix{' (destructive)' * fix.destructive}: ", fix.step))
        if fix.command:
            say(hanging(f"{indent}  $ ", fix.command), "cyan")
