"""The report as JSON."""

from slsm_cli.views.trends import regression_json, series_json, shares_json
from slsm_memory.reports.summary import Problem, Summary
from slsm_memory.times import iso


def summary_json(summary: Summary) -> dict[str, object]:
    return {
        "days": summary.days,
        "since": iso(summary.since),
        "errors": shares_json(summary.shares) | {"previousTotal": summary.previous_events},
        "totals": {name: section.total for name, section in summary.sections.items()},
        **{name: list(map(_problem_json, section.problems)) for name, section in summary.sections.items()},
    }


def _problem_json(problem: Problem) -> dict[str, object]:
    activity = problem.activity
    return {
        "id": problem.id,
        "title": problem.title,
        "status": problem.status,
        "direction": activity.direction,
        "occurrences": activity.events,
        "previousOccurrences": activity.previous_events,
        "firstSeen": iso(activity.first_seen),
        "lastSeen": iso(activity.last_seen),
        "series": series_json(activity.series),
        "regression": activity.regression and regression_json(activity.regression),
        "sources": problem.sources,
        "sample": problem.sample,
    }
