"""`slsm mark`: say whether a pattern's fix helped."""

import click

from slsm_cli import output
from slsm_cli.commands.base import Command
from slsm_cli.forms.pattern_options import warn_of_redaction
from slsm_cli.views.patterns import helpful_share
from slsm_cli.workspace import playbook_holding
from slsm_memory.errors import SlsmError
from slsm_reflect.redaction import redact


@click.command(
    cls=Command,
    examples=["slsm mark slsm-001 helpful", 'slsm mark starter-postgres-refused harmful --reason "Ours is in Docker"'],
)
@click.argument("pattern_id", metavar="ID")
@click.argument("vote", metavar="helpful|harmful")
@click.option("--reason", help="Why. It is kept with the vote, and `slsm playbook get` shows it.")
def mark(pattern_id: str, vote: str, reason: str | None) -> None:
    """Say whether a pattern's fix helped.

    Votes rank the patterns that match an error. One with mostly harmful votes sinks and carries a warning.
    """
    vote = vote.lower()
    if vote not in ("helpful", "harmful"):  # not a usage error: scripts written for sls-memory expect exit code 1
        raise SlsmError(f"the vote must be helpful or harmful, not `{vote}`.")
    playbook = playbook_holding(pattern_id)
    pattern = playbook.vote(pattern_id, vote == "helpful", reason)
    warn_of_redaction(reason)

    def render() -> None:
        output.say(f"Marked {pattern.id} as {vote}: {pattern.title}", "green")
        output.say(f"Now {pattern.helpful} helpful and {pattern.harmful} harmful ({helpful_share(pattern)} helpful).")
        if pattern.harmful > pattern.helpful:
            remedy = "disable" if pattern.origin == "starter" else "edit"
            output.say(f"It now carries a warning. If its fix is wrong: slsm playbook {remedy} {pattern.id}", "dim")

    reply = {
        "patternId": pattern.id,
        "patternTitle": pattern.title,
        "feedback": vote,
        "reason": redact(reason, playbook.rules) if reason else None,
        "newCounts": {"helpful": pattern.helpful, "harmful": pattern.harmful},
    }
    output.reply(reply, render)
