"""`slsm stats`: what the playbook holds, and how much of the logs it explains."""

import time
from collections import Counter
from collections.abc import Mapping, Sequence

import click

from slsm_cli import output
from slsm_cli.commands.base import Command
from slsm_cli.text import counted, share, sparkline
from slsm_cli.views.columns import show_columns
from slsm_cli.views.trends import regression_json, shares_json, trend_json
from slsm_cli.workspace import open_counts, read_shelf
from slsm_memory.home import Home
from slsm_memory.patterns import SEVERITIES, Pattern
from slsm_memory.reports import trends
from slsm_memory.reports.summary import shares
from slsm_memory.store.counts import histories_by_pattern
from slsm_memory.times import ago

_ROWS_SHOWN = 20
_SPARKLINE_WIDTH = 12


@click.command(cls=Command, examples=["slsm stats", "slsm stats --json | jq .withoutFix"])
def stats() -> None:
    """Show how the playbook is doing.

    Counts the patterns and votes, shows when each pattern was last seen and which lack a fix, and gives the share
    of the errors in your logs that the playbook explains.
    """
    shelf, now = read_shelf(), time.time()
    with open_counts() as db:
        histories = histories_by_pattern(db, now)
        regressions, events = trends.regressions(db, now, histories), shares(db)
    seen = {name: trends.trend_of(history, now) for name, history in histories.items()}
    patterns = sorted(shelf.patterns, key=lambda pattern: -seen[pattern.id].last_seen if pattern.id in seen else 0)
    categories = dict(Counter(pattern.category for pattern in patterns).most_common())
    severities: dict[str, int] = {
        name: sum(pattern.severity == name for pattern in patterns) for name in reversed(SEVERITIES)
    }
    helpful, harmful = shelf.votes()
    path = Home.from_environment().playbook

    def render() -> None:
        output.say(counted(len(patterns), "pattern"), "bold")
        for origin, document in shelf.documents.items():
            output.say(f"  {'Team:' if origin == 'repo' else 'Playbook:':<12}{document.name}")
        if patterns:
            output.say(f"  Categories: {_tally(categories)}")
            output.say(f"  Severities: {_tally(severities)}")
        output.say(f"  Votes:      {helpful:,} helpful, {harmful:,} harmful")
        _show_shares(events)
        _show_seen(patterns, seen, {regression.pattern_id for regression in regressions}, now)
        _show_without_fix([pattern for pattern in patterns if not pattern.fixes])

    reply = {
        "patternsTotal": len(patterns),
        "patternsByCategory": categories,
        "patternsBySeverity": severities,
        "feedbackStats": {"helpful": helpful, "harmful": harmful, "total": helpful + harmful},
        "playbookPath": str(path),
        "errors": shares_json(events),
        "patterns": [_pattern_json(pattern, seen.get(pattern.id)) for pattern in patterns],
        "withoutFix": [pattern.id for pattern in patterns if not pattern.fixes],
        "regressions": [regression_json(regression) for regression in regressions],
    }
    output.reply(reply, render)


def _pattern_json(pattern: Pattern, trend: trends.Trend | None) -> dict[str, object]:
    return {"id": pattern.id, "title": pattern.title, "trend": trend and trend_json(trend)}


def _tally(counts: Mapping[str, int]) -> str:
    return ", ".join(f"{name} {count:,}" for name, count in counts.items())


def _show_shares(events: trends.Shares) -> None:
    output.say()
    if not events.total:
        output.say("No errors are counted yet. Read a log with `slsm reflect LOG`.")
        return
    errors = counted(events.total, "error")
    output.say(f"The playbook explains {share(events.explained, events.total)} of {errors}.", "bold")
    if events.rejected:
        output.say(f"  {share(events.rejected, events.total)} are of proposals that you rejected.")
    if events.unexplained:
        output.say(f"  {share(events.unexplained, events.total)} are unexplained: `slsm review` has those that recur.")


def _show_seen(patterns: Sequence[Pattern], seen: Mapping[str, trends.Trend], regressed: set[str], now: float) -> None:
    rows = [
        [
            pattern.id,
            f"{trend.events:,}",
            ago(trend.last_seen, now),
            f"{sparkline(trend.series.counts, _SPARKLINE_WIDTH)} "
            + ("regressed" if pattern.id in regressed else trend.direction),
            pattern.title,
        ]
        for pattern in patterns
        if (trend := seen.get(pattern.id))
    ]
    if rows:
        output.say()
        show_columns(["ID", "SEEN", "LAST", "TREND", "TITLE"], rows[:_ROWS_SHOWN], right=["SEEN"])
        _show_rest(len(rows))
        if unseen := len(patterns) - len(rows):
            output.say(f"Not seen in any log: {counted(unseen, 'pattern')}.", "dim")


def _show_without_fix(patterns: Sequence[Pattern]) -> None:
    if patterns:
        output.say()
        output.say(f"{counted(len(patterns), 'pattern')} without a fix (slsm playbook edit ID --fix STEP):", "yellow")
        show_columns(["ID", "TITLE"], [[pattern.id, pattern.title] for pattern in patterns[:_ROWS_SHOWN]])
        _show_rest(len(patterns))


def _show_rest(rows: int) -> None:
    if rows > _ROWS_SHOWN:
        output.say(f"And {rows - _ROWS_SHOWN:,} more: --json lists all.", "dim")
