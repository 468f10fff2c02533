"""The report in a terminal."""

from collections.abc import Sequence

from slsm_cli.output import say
from slsm_cli.reports import phrases
from slsm_cli.text import sparkline
from slsm_cli.views.columns import show_columns
from slsm_cli.views.episodes import extent, when
from slsm_daemon.changes.wording import change_name, labelled
from slsm_memory.reports.summary import Problem, Summary
from slsm_memory.reports.timeline import Story

_SPARKLINE_WIDTH = 10
_STYLES = {"regressed": "red", "rising": "yellow", "new": "cyan", "top": "bold"}


def show_report(summary: Summary, stories: Sequence[Story]) -> None:
    say(phrases.title(summary), "bold")
    say(phrases.headline(summary))
    if not summary.shares.total:
        return
    say(f"{sparkline(summary.counts)}  {phrases.period(summary)}")
    if stories:
        say()
        say("Episodes, newest first (`slsm timeline` has more on each)", "bold")
        show_columns(["START", "EXTENT", "CAUSE"], [row for story in stories for row in _episode(story)])
    for name, section in summary.lists.items():
        say()
        say(phrases.heading(name, section), _STYLES[name])
        rows = [_row(problem) for problem in section.problems]
        show_columns(["ID", "COUNT", "TREND", "CHANGE", "STATE", "ERROR"], rows, right=["COUNT"])
    say()
    say("More on one: `slsm review show p-N` or `slsm playbook get ID`.", "dim")


def _episode(story: Story) -> list[list[str]]:
    changes = [["", "", f"{label}: {change_name(found[0].change)}"] for label, found in labelled(story.changes).items()]
    return [[when(story.episode), extent(story), story.problems[0].title], *changes]


def _row(problem: Problem) -> list[str]:
    activity = problem.activity
    trend = sparkline(activity.series.counts, _SPARKLINE_WIDTH)
    return [problem.id, f"{activity.events:,}", trend, phrases.change(problem), phrases.state(problem), problem.title]
