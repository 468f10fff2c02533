"""Deciding in turn, when several commands decide at once."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from slsm_memory.lookup.library import Library
from slsm_memory.review.queue import Queue
from slsm_memory.store.backups import keep_copy
from slsm_memory.store.coverage import CombinedCoverage, refresh_coverage
from slsm_memory.store.database import transaction
from slsm_memory.store.upkeep import look_from


@contextmanager
def turn_at(opened: Queue) -> Iterator[Queue]:
    """The queue under the write lock. It is read again, since whoever held the lock may have changed a playbook.

    What is decided is then in the database's copy too.
    """
    db, home, repo = opened.db, opened.home, opened.repo
    with transaction(db), Library.open(home, repo) as library:
        with closing(CombinedCoverage(home)) as coverage:
            refresh_coverage(db, coverage)
        look_from(db, home, repo or Path.cwd())
        yield Queue(db, library, home, repo, opened.now)
    keep_copy(home)
