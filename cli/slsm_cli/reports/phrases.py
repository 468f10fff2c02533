"""The sentences that every form of the report shares. None of them holds text from a log."""

import math

from slsm_cli.text import counted, share
from slsm_memory.reports.summary import Problem, Section, Summary
from slsm_memory.reports.trends import DAY, HOUR
from slsm_memory.times import moment

_STATES = {"pending": "to review", "snoozed": "snoozed", "accepted": "unexplained", "quiet": "not proposed"}
MEANINGS = {
    "regressed": "Known errors that came back after a quiet spell.",
    "rising": "More frequent than before, by more than chance explains.",
    "new": "First seen in this time.",
    "top": "The most frequent errors.",
}


def title(summary: Summary) -> str:
    if summary.is_recent:
        return f"Errors of the last {_span(summary)}"
    return f"Errors of the {_span(summary)} to {moment(summary.until)}"


def period(summary: Summary) -> str:
    return f"{moment(summary.since)} to {moment(summary.until)}"


def headline(summary: Summary) -> str:
    events = summary.shares
    if not events.total:
        return _why_empty(summary)
    rejected = f", and you rejected {share(events.rejected, events.total)}" if events.rejected else ""
    return (
        f"{counted(events.total, 'error')} ({comparison(summary)}). "
        f"The playbook explains {share(events.explained, events.total)}{rejected}."
    )


def comparison(summary: Summary) -> str:
    if not summary.previous_events:
        return f"none in the {_span(summary)} before"
    return f"{summary.previous_events:,} in the {_span(summary)} before"


def heading(name: str, section: Section) -> str:
    shown = f"{len(section.problems):,} of " if len(section.problems) < section.total else ""
    return f"{name.capitalize()} ({shown}{section.total:,})"


def change(problem: Problem) -> str:
    activity = problem.activity
    if activity.regression:
        return f"quiet {activity.regression.quiet_days} d"
    return "new" if activity.direction == "new" else f"was {activity.previous_events:,}"


def state(problem: Problem) -> str:
    if problem.status == "known":
        return "has a fix" if problem.pattern and problem.pattern.fixes else "no fix"
    return _STATES.get(problem.status, problem.status)


def _span(summary: Summary) -> str:
    for unit, name in ((DAY, "day"), (HOUR, "hour")):
        if summary.length % unit == 0 and summary.length > unit:
            return counted(summary.length // unit, name)
    return counted(summary.length // 60, "minute")


def _why_empty(summary: Summary) -> str:
    if summary.first_seen is None:
        return "No errors are counted yet. Read a log with `slsm reflect LOG`."
    if summary.last_seen is None:
        return f"No errors. The first came later, at {moment(summary.first_seen)}."
    days = math.ceil((summary.until - summary.last_seen) / DAY) + summary.days
    latest, flags = ("latest", "") if summary.is_recent else ("latest before then", " with this `--until`")
    return f"No errors. The {latest} was at {moment(summary.last_seen)}, which `--days {days}`{flags} takes in."
