"""Bringing the store in line with the user's rules and playbooks, before anything reads it or adds to it."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from slsm_memory.config.settings import Settings, load_settings
from slsm_memory.errors import notify
from slsm_memory.home import Home
from slsm_memory.repo import find_repo, main_checkout, playbook_paths, trusted_with_playbook
from slsm_memory.store import clusters, decisions, ignoring
from slsm_memory.store.backups import renew_daily
from slsm_memory.store.coverage import CombinedCoverage, refresh_coverage, refresh_repo_coverage
from slsm_memory.store.database import Store, open_state, regrouping, transaction
from slsm_memory.store.rederivation import Progress, Rederivation, is_shaped_by
from slsm_memory.store.scrubbing import Scrubber, is_scrubbed, purge


def unseen(_done: int, _total: int) -> None:
    """Progress that nobody watches."""


def threshold_of(settings: Settings, since: float | None = None) -> clusters.Threshold:
    return clusters.Threshold(settings.min_count, settings.one_crash, since)


def bring_up_to_date(
    db: Store, settings: Settings, coverage: CombinedCoverage, now: float, progress: Progress, *, may_lag: bool = False
) -> None:
    """It only reads while nothing has changed.

    With `may_lag`, it leaves a regrouping to the process that has begun it, unless that would show a secret.
    """
    rules = settings.rules
    if not (is_scrubbed(db, rules) and is_shaped_by(db, rules)):
        with regrouping(db) as is_first:
            if is_first or not (may_lag and is_scrubbed(db, rules)):
                _regroup(db, settings, coverage, now, progress)
            else:
                notify("another slsm is grouping the stored errors by the new rules. Until it is done, the old hold.")
    elif not ignoring.is_hidden_by(db, rules.ignore):
        with transaction(db):
            _propose(db, [], settings, coverage, now)
    refresh_coverage(db, coverage)
    purge(db)
    if db.home:
        renew_daily(db.home, now, has_decisions=decisions.has_any(db))


def _regroup(db: Store, settings: Settings, coverage: CombinedCoverage, now: float, progress: Progress) -> None:
    """All that is slow comes before the one transaction, so others go on reading and writing meanwhile."""
    rules, steps = settings.rules, _Steps(db, progress)
    scrubber, has_secrets = Scrubber(rules), not is_scrubbed(db, rules)
    rederivation = Rederivation(db, rules, now, scrubber.sample)
    rederivation.prepare(steps.take)
    if has_secrets:
        scrubber.read(db)
        if db.home:
            scrubber.scrub_files(db.home)
    with transaction(db):
        if not (is_scrubbed(db, rules) and is_shaped_by(db, rules)):  # unless another process was quicker
            if has_secrets:
                scrubber.scrub(db)
            _propose(db, rederivation.run(steps.take), settings, coverage, now)
    steps.finish()


def _propose(db: Store, derived: list[int], settings: Settings, coverage: CombinedCoverage, now: float) -> None:
    freed = [] if ignoring.is_hidden_by(db, settings.ignore) else ignoring.follow(db, settings.ignore)
    refresh_coverage(db, coverage)
    clusters.promote(db, derived + freed, threshold_of(settings), now)


class _Steps:
    """One for each sample, and one for each cluster."""

    def __init__(self, db: Store, progress: Progress) -> None:
        query = "SELECT (SELECT count(*) FROM samples) + (SELECT count(DISTINCT cluster_id) FROM shapes)"
        self._progress, self._done, self._total = progress, 0, db.execute(query).fetchone()[0]

    def take(self) -> None:
        if self._done + 1 < self._total:
            self._done += 1
            self._progress(self._done, self._total)

    def finish(self) -> None:
        if self._total:
            self._progress(self._total, self._total)


def look_from(db: Store, home: Home, folder: Path) -> None:
    """Also see what came from this folder's repository, and what its playbook covers even if it is not trusted."""
    repo = find_repo(folder)
    has_own = "repo" in playbook_paths(home, repo) and repo not in trusted_with_playbook(home)
    own = str(repo) if has_own else None
    if own:
        with closing(CombinedCoverage(home, repo)) as coverage:
            refresh_repo_coverage(db, own, coverage)
    db.look_from(str(main_checkout(repo or folder)), own)


def refresh(db: Store, home: Home, folder: Path, now: float, progress: Progress = unseen) -> None:
    with closing(CombinedCoverage(home)) as coverage:
        bring_up_to_date(db, load_settings(home), coverage, now, progress, may_lag=True)
    look_from(db, home, folder)


@contextmanager
def open_current(home: Home, folder: Path, now: float, progress: Progress = unseen) -> Iterator[Store]:
    """The store as a command that runs in `folder` sees it."""
    with open_state(home) as db:
        refresh(db, home, folder, now, progress)
        yield db
