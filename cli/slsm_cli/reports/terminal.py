"""The report in a terminal."""

from slsm_cli.output import say
from slsm_cli.reports import phrases
from slsm_cli.text import sparkline
from slsm_cli.views.columns import show_columns
from slsm_memory.reports.summary import Problem, Summary

_SPARKLINE_WIDTH = 10
_STYLES = {"regressed": "red", "rising": "yellow", "new": "cyan", "top": "bold"}


def show_report(summary: Summary) -> None:
    say(phrases.title(summary), "bold")
    say(phrases.headline(summary))
    if not summary.shares.total:
        return
    say(f"{sparkline(summary.counts)}  {phrases.period(summary)}")
    for name, section in summary.sections.items():
        if section.total:
            say()
            say(phrases.heading(name, section), _STYLES[name])
            rows = [_row(problem) for problem in section.problems]
            show_columns(["ID", "COUNT", "TREND", "CHANGE", "STATE", "ERROR"], rows, right=["COUNT"])
    say()
    say("More on one: `slsm review show p-N` or `slsm playbook get ID`.", "dim")


def _row(problem: Problem) -> list[str]:
    activity = problem.activity
    trend = sparkline(activity.series.counts, _SPARKLINE_WIDTH)
    return [problem.id, f"{activity.events:,}", trend, phrases.change(problem), phrases.state(problem), problem.title]
