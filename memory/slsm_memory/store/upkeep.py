"""Bringing the store in line with the user's rules and playbooks, before anything reads it or adds to it."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from slsm_memory.config.settings import Settings, load_settings
from slsm_memory.home import Home
from slsm_memory.repo import find_repo, main_checkout, playbook_paths, trusted_with_playbook
from slsm_memory.store import clusters
from slsm_memory.store.coverage import CombinedCoverage, refresh_coverage, refresh_repo_coverage
from slsm_memory.store.database import Store, open_state, transaction
from slsm_memory.store.rederivation import Progress, rederive
from slsm_memory.store.retention import forget_ignored


def unseen(_done: int, _total: int) -> None:
    """Progress that nobody watches."""


def threshold_of(settings: Settings, since: float | None = None) -> clusters.Threshold:
    return clusters.Threshold(settings.min_count, settings.one_crash, since)


def bring_up_to_date(db: Store, settings: Settings, coverage: CombinedCoverage, now: float, progress: Progress) -> None:
    """It only reads while nothing has changed."""
    derived = rederive(db, settings.rules, now, progress)
    forget_ignored(db, settings.ignore)
    refresh_coverage(db, coverage)
    if derived:
        with transaction(db):
            clusters.promote(db, derived, threshold_of(settings), now)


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
        bring_up_to_date(db, load_settings(home), coverage, now, progress)
    look_from(db, home, folder)


@contextmanager
def open_current(home: Home, folder: Path, now: float, progress: Progress = unseen) -> Iterator[Store]:
    """The store as a command that runs in `folder` sees it."""
    with open_state(home) as db:
        refresh(db, home, folder, now, progress)
        yield db
