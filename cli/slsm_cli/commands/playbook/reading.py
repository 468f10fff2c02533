"""`slsm playbook list` and `get`."""

import time

import click

from slsm_cli import output
from slsm_cli.commands.base import Command
from slsm_cli.text import counted
from slsm_cli.views.columns import show_columns
from slsm_cli.views.patterns import hanging, pattern_json, show_pattern
from slsm_cli.views.trends import regression_json, regression_line, trend_json, trend_line
from slsm_cli.workspace import open_counts, read_shelf
from slsm_memory.patterns import Pattern
from slsm_memory.reports import trends
from slsm_memory.store.deliveries import Outcomes, outcomes
from slsm_memory.times import ago

_REASONS_SHOWN = 5


@click.command("list", cls=Command, examples=["slsm playbook list", "slsm playbook list --starters --category network"])
@click.option("--category", help="Only patterns of this category.")
@click.option("--starters", is_flag=True, help="List the starter patterns that ship with slsm instead.")
def list_(category: str | None, starters: bool) -> None:
    """List your patterns and your team's."""
    shelf = read_shelf()
    everything = shelf.starters() if starters else shelf.patterns
    patterns = [pattern for pattern in everything if pattern.is_in(category)]

    def row(pattern: Pattern) -> list[str]:
        votes = f"+{pattern.helpful} -{pattern.harmful}" if pattern.helpful or pattern.harmful else ""
        notes = {
            "off": not shelf.is_enabled(pattern),
            "unconfirmed": not pattern.confirmed,
            "no fix": not pattern.fixes,
        }
        lead = "".join(f"({note}) " for note, applies in notes.items() if applies)
        return [pattern.id, pattern.severity, pattern.category, votes, lead + pattern.title]

    def render() -> None:
        if patterns:
            show_columns(["ID", "SEVERITY", "CATEGORY", "VOTES", "TITLE"], [row(pattern) for pattern in patterns])
        elif everything:
            categories = ", ".join(sorted({pattern.category for pattern in everything}))
            output.say(f"No pattern is in {category}. The categories are {categories}.")
        else:
            output.say("Your playbook is empty. Fill it with `slsm reflect LOG` and `slsm review`, or")
            output.say("with `slsm playbook add`. `slsm playbook list --starters` shows what slsm knows already.")

    listed = [pattern_json(pattern) | {"enabled": shelf.is_enabled(pattern)} for pattern in patterns]
    output.reply({"patterns": listed, "total": len(patterns)}, render)


@click.command(cls=Command, examples=["slsm playbook get slsm-001", "slsm playbook get starter-postgres-refused"])
@click.argument("pattern_id", metavar="ID")
def get(pattern_id: str) -> None:
    """Show one pattern, with its trend and votes."""
    shelf, now = read_shelf(), time.time()
    pattern, reasons = shelf.find(pattern_id)
    with open_counts() as db:
        trend = trends.for_pattern(db, pattern.id, now)
        regression = next((each for each in trends.regressions(db, now) if each.pattern_id == pattern.id), None)
        delivered = outcomes(db, pattern.id)

    def render() -> None:
        show_pattern(pattern)
        for reason in reasons[-_REASONS_SHOWN:]:
            output.say(hanging(f"      - {reason['vote']}: ", reason["reason"]))
        _show_wording(pattern)
        if not shelf.is_enabled(pattern):
            output.say(f"    Switched off. `slsm playbook enable {pattern.id}` brings it back.", "yellow")
        if pattern.origin == "starter":
            output.say(f"    Verified: {f'with {pattern.verified}' if pattern.verified else 'no'}")
        else:
            _show_history(trend, regression, now)
        _show_outcomes(delivered)

    reply = {
        "pattern": pattern_json(pattern) | {"enabled": shelf.is_enabled(pattern)},
        "reasons": reasons,
        "trend": trend and trend_json(trend),
        "regression": regression and regression_json(regression),
        "deliveries": delivered._asdict(),
    }
    output.reply(reply, render)


def _show_wording(pattern: Pattern) -> None:
    if pattern.origin != "starter":  # theirs are too long to read
        output.say(hanging("    Regex: ", pattern.pattern))
    if pattern.symptoms:
        output.say("    Symptoms:")
    for symptom in pattern.symptoms:
        output.say(hanging("      - ", symptom))


def _show_history(trend: trends.Trend | None, regression: trends.Regression | None, now: float) -> None:
    if not trend:
        output.say("    Not seen in the logs that slsm has read.", "dim")
        return
    first, last = ago(trend.first_seen, now), ago(trend.last_seen, now)
    output.say(f"    Seen: {counted(trend.events, 'time')}, first {first}, last {last}")
    output.say(f"    Trend: {trend_line(trend, now)}")
    if regression:
        output.say(f"    Regression: {regression_line(regression, now)}", "red")


def _show_outcomes(delivered: Outcomes) -> None:
    if delivered.shown:
        shown, succeeded = counted(delivered.shown, "failure"), counted(delivered.succeeded, "time")
        output.say(f"    Shown after {shown}; the command then succeeded {succeeded}")
