"""Which of the problems that have started are worth an alert, and what it says."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from slsm_memory.reports.firing import Firing, Onset
from slsm_memory.times import iso, moment
from slsm_reflect.episodes.traits import Remoteness

_OTHERS_SHOWN = 5
_CLOCK_SLACK_SECONDS = 1.0  # many logs give whole seconds
_OPENINGS = {"known": "Firing", "returned": "Returned", "fatal": "Fatal"}
# Chats page people for @here and <@id>, and make a link of [text](url), even in plain text.
_LIVE_MARKUP = re.compile(r"(?<!\w)@(?=[\w&!])|<(?=[!#])|\](?=\()")


class Alert(NamedTuple):
    subject: Firing
    cause: Firing  # what started the episode, which may be the subject
    others: list[Firing]  # all else in the episode


def alerts_for(onset: Onset) -> list[Alert]:
    episodes: dict[str, list[Firing]] = defaultdict(list)
    for each in onset.firing:
        episodes[each.cause].append(each)
    alerts = []
    for members in episodes.values():
        told = [each for each in members if each.id in onset.told_before]
        if news := [each for each in members if each.id in onset.started and _is_news(each, told)]:
            subject, cause = min(news, key=_remoteness_from_a_fix), members[0]
            alerts.append(Alert(subject, cause, [each for each in members if each not in (subject, cause)]))
    return alerts


def as_json(alert: Alert) -> dict[str, object]:
    return {
        **_problem_json(alert.subject),
        "cause": _problem_json(alert.cause),
        "others": list(map(_problem_json, alert.others)),
    }


def as_message(alerts: Sequence[Alert], count: int) -> tuple[str, str]:
    """A title and a body, in plain text."""
    title = _heading(alerts[0].subject) + f" (and {count - 1:,} more)" * (count > 1)
    paragraphs = ["\n".join(_lines(alert)) for alert in alerts]
    if count > len(alerts):
        paragraphs.append(f"And {count - len(alerts):,} more: slsm status")
    return title, "\n\n".join(paragraphs)


def _is_news(problem: Firing, told: Sequence[Firing]) -> bool:
    """An episode alerts again only for what may be a second fault."""
    if not told or problem.reason == "returned":
        return True
    if any(problem.traits.is_tied_to(each.traits) for each in told):
        return False
    if problem.reason == "known":
        return problem.traits.remoteness <= Remoteness.UNREACHABLE
    was_over = all(each.last + _CLOCK_SLACK_SECONDS < problem.since for each in told)
    return was_over and problem.traits.remoteness is Remoteness.FAULT


def _remoteness_from_a_fix(problem: Firing) -> tuple[bool, bool, bool, Remoteness, float]:
    """The advice for a consequence, such as a 502, is worth less than the name of what died."""
    remoteness, has_fix = (
        problem.traits.remoteness,
        problem.reason == "known" and problem.pattern and problem.pattern.fixes,
    )
    return remoteness >= Remoteness.PROXIED, not has_fix, problem.cause != problem.id, remoteness, problem.since


def _problem_json(problem: Firing) -> dict[str, object]:
    pattern = problem.pattern
    return {
        "reason": problem.reason,
        "id": problem.id,
        "title": problem.title,
        "services": problem.services,
        "occurrences": problem.occurrences,
        "since": iso(problem.since),
        "root_causes": list(pattern.root_causes) if pattern else [],
        "fixes": [{key: value for key, value in fix._asdict().items() if value} for fix in pattern.fixes]
        if pattern
        else [],
        "pattern": pattern.id if pattern else None,
    }


def _heading(problem: Firing) -> str:
    return f"{_OPENINGS[str(problem.reason)]}: {_named(problem)}"


def _named(problem: Firing) -> str:
    return _inert(f"{problem.title} ({problem.id}, in {', '.join(problem.services)})")


def _lines(alert: Alert) -> Iterator[str]:
    subject = alert.subject
    yield _heading(subject)
    yield f"{subject.occurrences:,}× since {moment(subject.since, '%H:%M:%S %Z')}"
    if alert.cause is not subject:
        yield f"It started with: {_named(alert.cause)}"
    if pattern := subject.pattern:
        if pattern.id != subject.id:
            yield f"It looks like {pattern.id}: {_inert(pattern.title)}"
        yield from (f"Cause: {_inert(cause)}" for cause in pattern.root_causes)
        for fix in pattern.fixes:
            yield f"Fix{' (destructive)' * fix.destructive}: {_inert(fix.step)}"
            yield from (f"  $ {_inert(line)}" for line in (fix.command or "").splitlines())
    if not (pattern and pattern.fixes):
        yield f"No fix is known. See: slsm review show {subject.id}"
    yield from (f"Also: {_named(other)}" for other in alert.others[:_OTHERS_SHOWN])
    if len(alert.others) > _OTHERS_SHOWN:
        yield f"And {len(alert.others) - _OTHERS_SHOWN:,} more: slsm timeline"


def _inert(text: str) -> str:
    """On one line, and with a space of no width inside whatever a chat would act on."""
    line = "".join(character if character.isprintable() else " " for character in text)
    return _LIVE_MARKUP.sub(lambda match: f"{match[0]}\N{ZERO WIDTH SPACE}", line)
