"""What an alert holds. This JSON waits in the outbox, goes to the command as it is, and is worded for the URLs."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from slsm_daemon.changes.episodes import explain_episode
from slsm_daemon.changes.runbooks import runbooks_for
from slsm_daemon.changes.wording import explanation_json
from slsm_daemon.service.outages import Scene
from slsm_daemon.service.pager import Change
from slsm_memory.home import Home
from slsm_memory.lookup.kinds import kind_of
from slsm_memory.lookup.library import Library
from slsm_memory.patterns import Pattern
from slsm_memory.reports.firing import describe
from slsm_memory.store import problems
from slsm_memory.store.database import Store
from slsm_memory.store.pages import Page
from slsm_memory.times import iso
from slsm_reflect.diagnosis.diagnose import Diagnosis
from slsm_reflect.episodes.blame import Part
from slsm_reflect.episodes.episodes import Episode
from slsm_reflect.rules import Rules

_MAX_OTHERS, _MAX_FAULTS = 20, 5
_NO_FINDINGS: dict[str, Any] = {"suspects": [], "endedBy": [], "docs": []}
_FIND_OUT = {"step": "Find out why. Reading resumes by itself where it stopped", "command": "slsm doctor"}


def episode_of(change: Change, scene: Scene) -> Episode:
    """One that has left the scene, or never made an episode, is known by its page."""
    page, outage, _ = change
    if outage and not (outage.is_stray and page.state == "over"):
        return outage.episode
    return Episode(page.first, page.last, [scene.part_of(page.leaders[-1], page.first, page.last)])


def outage_alert(change: Change, scene: Scene, libraries: Sequence[Library]) -> dict[str, Any]:
    """It lacks the number of its page, and the findings."""
    if not (page := change.page).leaders:
        return _closing_alert(page)
    episode = episode_of(change, scene)
    parts = {part.problem: part for part in episode.parts}
    subject = parts.get(page.leaders[0]) or scene.part_of(page.leaders[0], page.first, page.last)
    others = [part for part in episode.parts[1:] if part is not subject][:_MAX_OTHERS]

    def described(part: Part) -> dict[str, Any]:
        found = describe(scene.timeline, part.problem, libraries)
        sample = found.samples[0].cause if found.samples else None
        return _problem(scene.reason_of(part.problem), found.title, part, found.pattern) | {"sample": sample}

    alert = described(subject)
    cause = dict(alert) if episode.cause is subject else described(episode.cause)
    alert |= {"reason": alert["reason"] or "new", "cause": cause, "others": list(map(described, others))}
    alert |= _NO_FINDINGS
    if page.state == "over":
        alert |= {"reason": "recovered", "since": iso(page.first), "until": iso(page.last)}
    return alert


def _closing_alert(page: Page) -> dict[str, Any]:
    """For an outage of which nothing is left to tell."""
    fix = {"step": "See whether anything still fires", "command": "slsm status"}
    return _own_outage("An outage whose errors were forgotten or are now ignored", [], fix, page.first, page.last)


def findings(home: Home, db: Store, episode: Episode, rules: Rules, now: float) -> dict[str, object]:
    """The changes and the runbooks that bear on its cause. It may run git."""
    samples = problems.latest_samples(db, episode.cause.problem, 1)
    docs = runbooks_for(home, None, [Diagnosis(each.cause, each.text, rules, kind_of) for each in samples], rules)
    return explanation_json(explain_episode(home, db, episode, now)) | {"docs": [each._asdict() for each in docs]}


def pause_alert(why: str, since: float, until: float | None = None) -> dict[str, Any]:
    return _own_outage("slsm cannot write its store, and reads no logs", [why], _FIND_OUT, since, until)


def blind_alert(logs: Sequence[str], faults: Sequence[str], since: float, until: float | None = None) -> dict[str, Any]:
    title = f"slsm cannot read {logs[0]}" + f" and {len(logs) - 1:,} more" * (len(logs) > 1)
    return _own_outage(title, faults[:_MAX_FAULTS], _FIND_OUT, since, until)


def crash_alert(error: Exception, now: float) -> dict[str, Any]:
    """It leaves out the error's message, which may quote a log that has not been redacted."""
    fix = {"step": "See whether it runs again. Its own log has the trace", "command": "slsm status"}
    return _own_outage("slsm's daemon has crashed", [f"An unexpected {type(error).__name__}"], fix, now)


def _own_outage(
    title: str, causes: Sequence[str], fix: dict[str, str], since: float, until: float | None = None
) -> dict[str, Any]:
    """In the same form as any other."""
    own = _problem("paused", title, Part("slsm", since, since, Counter()), None)
    own |= {"occurrences": 1, "root_causes": list(causes), "fixes": [fix], "sample": None}
    alert: dict[str, Any] = own | {"episode": None, "cause": own, "others": []} | _NO_FINDINGS
    return alert if until is None else alert | {"reason": "recovered", "until": iso(until)}


def _problem(reason: str | None, title: str, part: Part, pattern: Pattern | None) -> dict[str, Any]:
    fixes = pattern.fixes if pattern else ()
    return {
        "reason": reason,
        "id": part.problem,
        "title": title,
        "services": [service for service, _ in part.services.most_common()],
        "occurrences": part.events,
        "since": iso(part.first),
        "root_causes": list(pattern.root_causes) if pattern else [],
        "fixes": [{key: value for key, value in fix._asdict().items() if value} for fix in fixes],
        "pattern": pattern.id if pattern else None,
        "patternTitle": pattern.title if pattern else None,
        "confirmed": pattern.confirmed if pattern else None,
    }
