"""The report as Markdown, to paste into a ticket or a wiki."""

import re
from collections.abc import Sequence

from slsm_cli.output import plain
from slsm_cli.reports import phrases
from slsm_cli.text import sparkline
from slsm_cli.views.episodes import extent, when
from slsm_daemon.changes.wording import change_name
from slsm_memory.reports.summary import Problem, Summary
from slsm_memory.reports.timeline import Story
from slsm_memory.times import moment

_SPARKLINE_WIDTH = 15
_TABLE_HEAD = (
    "| ID | Error | Count | Change | Trend | Last seen | State |",
    "|---|---|--:|---|---|---|---|",
)


def markdown_report(summary: Summary, stories: Sequence[Story]) -> str:
    lines = [f"# {phrases.title(summary)}", "", phrases.headline(summary)]
    if summary.shares.total:
        lines += ["", f"`{sparkline(summary.counts)}` {phrases.period(summary)}"]
    if stories:
        lines += ["", "## Episodes", "", "| Start | Extent | Cause | Changed | Ended by |", "|---|---|---|---|---|"]
        lines += map(_episode, stories)
    for name, section in summary.lists.items():
        lines += ["", f"## {phrases.heading(name, section)}", "", phrases.MEANINGS[name], "", *_TABLE_HEAD]
        lines += map(_row, section.problems)
    return "\n".join(lines) + "\n"


def _episode(story: Story) -> str:
    changes = (_code(change_name(found[0].change)) if found else "" for found in story.changes)
    return f"| {' | '.join((when(story.episode), extent(story), _code(story.problems[0].title), *changes))} |"


def _row(problem: Problem) -> str:
    activity = problem.activity
    cells = (
        _code(problem.id),
        _code(problem.title),
        f"{activity.events:,}",
        phrases.change(problem),
        _code(sparkline(activity.series.counts, _SPARKLINE_WIDTH)),
        moment(activity.last_seen),
        phrases.state(problem),
    )
    return f"| {' | '.join(cells)} |"


def _code(text: str) -> str:
    """Only in a code span does text become neither markup, nor a link, nor a mention of someone."""
    text = " ".join(plain(text).split()).replace("|", "\\|")
    fence = "`" * (max(map(len, re.findall("`+", text)), default=0) + 1)
    return f"{fence} {text} {fence}" if "`" in text else f"`{text}`"
