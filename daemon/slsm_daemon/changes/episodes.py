"""What began an episode, and what ended it."""

from collections.abc import Sequence
from pathlib import Path

from slsm_daemon.changes.explain import explain
from slsm_daemon.changes.runbooks import runbooks_for
from slsm_memory.home import Home
from slsm_memory.lookup.kinds import kind_of
from slsm_memory.repo import find_repo
from slsm_memory.reports.timeline import Story
from slsm_memory.store import problems, runs, signs
from slsm_memory.store.database import Store
from slsm_reflect.changes.change import Explanation, Trouble
from slsm_reflect.changes.services import ABSENCES
from slsm_reflect.diagnosis.diagnose import Diagnosis
from slsm_reflect.episodes.episodes import Episode
from slsm_reflect.rules import Rules

MAX_EXPLAINED = 50  # of one list; each may run git
_SAMPLES = 5


def explain_episode(home: Home, db: Store, episode: Episode, now: float, folder: Path | None = None) -> Explanation:
    """Changes are weighed against its cause. Nothing has ended it until it is over."""
    cause, services = episode.cause, {service for part in episode.parts for service in part.services}
    samples = problems.latest_samples(db, cause.problem, _SAMPLES)
    if not samples:
        return Explanation()
    own = [each for each in samples if cause.first <= each.time <= cause.last] or samples
    trouble = Trouble(
        [Diagnosis(each.cause, each.text) for each in own],
        cause.first,
        episode.end if now > episode.over_at else None,
        runs.went_on_after(db, services, episode.end),
        list(cause.services),
        (cause.last - cause.first) / (cause.events - 1) if cause.events > 1 else 0,
        is_absence=signs.kinds_of(db, [cause.problem]).get(cause.problem) in ABSENCES,
    )
    return explain(home, trouble, folder, db)


def explained(home: Home, db: Store, stories: Sequence[Story], now: float, folder: Path, rules: Rules) -> list[Story]:
    """`stories` has the newest first."""
    repo = find_repo(folder)

    def with_findings(story: Story) -> Story:
        errors = [Diagnosis(each.cause, each.text, rules, kind_of) for each in story.problems[0].samples[:1]]
        changes = explain_episode(home, db, story.episode, now, folder)
        return story._replace(changes=changes, docs=runbooks_for(home, repo, errors, rules))

    return [*map(with_findings, stories[:MAX_EXPLAINED]), *stories[MAX_EXPLAINED:]]
