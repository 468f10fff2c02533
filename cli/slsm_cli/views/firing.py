"""What is firing, as `status` and `tail` show it."""

from collections.abc import Sequence
from itertools import groupby

from slsm_cli.output import say
from slsm_cli.text import counted, some_of
from slsm_cli.views.patterns import hanging
from slsm_memory.reports.firing import Firing
from slsm_memory.times import ago, iso, moment

_SERVICES_SHOWN = 3
_EPISODES_SHOWN, _RECOVERED_SHOWN = 5, 3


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
        "recovered": firing.has_recovered,
        "known": firing.id if firing.reason == "known" else None,
        "follows": [] if firing.cause == firing.id else [firing.cause],
        "pattern": pattern.id if pattern else None,
        "root_causes": list(pattern.root_causes) if pattern else [],
        "fixes": [fix._asdict() for fix in pattern.fixes] if pattern else [],
    }


def show_episodes(firing: Sequence[Firing], now: float, *, in_full: bool) -> None:
    """Each as its cause, with one line for all that came with it."""
    episodes = [list(own) for _, own in groupby(firing, lambda each: each.cause)]
    going = [each for each in episodes if not each[0].has_recovered]
    shown, over = going[: None if in_full else _EPISODES_SHOWN], episodes[len(going) :]
    if going:
        say("Firing now:", "bold")
    for cause, *others in shown:
        for each in (cause, *others) if in_full else (cause,):
            show_firing(each, most_fixes=1)
        if others and not in_full:
            services = some_of([*dict.fromkeys(name for each in others for name in each.services)], _SERVICES_SHOWN)
            indent = " " * len(_since(cause))
            say(f"{indent}  With {counted(len(others), 'more problem')} in {services}: `slsm timeline`", "dim")
    if hidden := len(going) - len(shown):
        say(f"and {hidden:,} more: `slsm status --all`", "dim")
    for episode in over[: None if in_full else _RECOVERED_SHOWN]:
        title, last = " ".join(episode[0].title.splitlines()), max(each.last for each in episode)
        say(f"Recovered {ago(last, now)}: {episode[0].id}  {title}", "green")
    if firing:
        say()


def show_firing(firing: Firing, most_fixes: int | None = None) -> None:
    """What only follows another problem gets a fix only from the user's own pattern."""
    leads = firing.cause == firing.id
    remarks = [some_of(firing.services, _SERVICES_SHOWN), f"{firing.occurrences:,}×"]
    remarks += [firing.reason] if firing.reason in ("fatal", "returned") else []
    remarks += [] if leads else [f"follows {firing.cause}"]
    since = _since(firing)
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


def _since(firing: Firing) -> str:
    return moment(firing.since, "%H:%M:%S %Z")
