"""How commands reach the playbooks and the queue that apply in the current folder. It stays light, for `context`."""

import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

from slsm_cli import output
from slsm_cli.text import counted
from slsm_memory.home import Home
from slsm_memory.repo import find_repo
from slsm_reflect.hints import TYPE_CHECKING

if TYPE_CHECKING:
    from slsm_memory.playbook.shelf import Shelf
    from slsm_memory.playbook.writer import Playbook
    from slsm_memory.reports.timeline import Story
    from slsm_memory.review.queue import Queue
    from slsm_memory.store.database import Store
    from slsm_memory.times import Window

_FAULTS_SHOWN = 3
_PROGRESS_STEP = 2000


def read_shelf() -> "Shelf":
    from slsm_memory.playbook.shelf import Shelf

    shelf = Shelf.read(Home.from_environment(), find_repo(Path()))
    warn_of_faults(shelf.faults)
    return shelf


def warn_of_faults(faults: Sequence[str]) -> None:
    for fault in faults[:_FAULTS_SHOWN]:
        output.warn(fault)
    if len(faults) > _FAULTS_SHOWN:
        output.warn(f"{counted(len(faults) - _FAULTS_SHOWN, 'more fault')}: run `slsm playbook validate`.")


def chosen_playbook(team: bool) -> "Playbook":
    from slsm_memory.config.settings import load_settings
    from slsm_memory.playbook.writer import Playbook

    home = Home.from_environment()
    rules = load_settings(home).rules
    return Playbook.team(home, find_repo(Path()), rules) if team else Playbook.personal(home, rules)


def playbook_holding(pattern_id: str) -> "Playbook":
    from slsm_memory.config.settings import load_settings
    from slsm_memory.playbook.writer import Playbook

    home = Home.from_environment()
    return Playbook.holding(pattern_id, home, find_repo(Path()), load_settings(home).rules)


@contextmanager
def open_counts() -> Iterator["Store"]:
    """One moment of the store, with every error counted under the pattern that covers it now."""
    from slsm_memory.store.database import snapshot
    from slsm_memory.store.upkeep import open_current

    with open_current(Home.from_environment(), Path.cwd(), time.time(), show_regrouping) as db, snapshot(db):
        yield db


def read_stories(db: "Store", window: "Window", limit: int | None) -> tuple[list["Story"], int]:
    """The latest episodes that reach into the window, newest first, and how many were found in all."""
    from slsm_daemon.changes.episodes import explained
    from slsm_memory.lookup.library import Library
    from slsm_memory.playbook.shelf import covering_patterns
    from slsm_memory.reports.timeline import pages

    home, repo, stories, total = Home.from_environment(), find_repo(Path()), list["Story"](), 0
    with Library.open(home, repo) as library:
        for timeline, episodes in pages(db, window.since or 0, window.until or float("inf")):
            if wanted := episodes[: limit and limit - len(stories)]:
                stories += timeline.stories(wanted, covering_patterns(home, repo), library)
            if (total := total + len(episodes)) > len(stories) and not window.since:
                break
    return explained(home, db, stories, time.time(), Path.cwd(), library.rules), total


def current_queue() -> AbstractContextManager["Queue"]:
    from slsm_memory.review.queue import open_queue

    return open_queue(Home.from_environment(), find_repo(Path.cwd()), time.time(), show_regrouping)


def show_regrouping(done: int, total: int) -> None:
    """A small store is done before anyone would wonder."""
    if total >= _PROGRESS_STEP and (done == 1 or done == total or done % _PROGRESS_STEP == 0):
        start = "\r" if sys.stderr.isatty() else ""
        text = f"{start}slsm: the rules have changed, so stored errors are grouped again: {done:,} of {total:,}"
        print(text, end="" if start and done < total else "\n", file=sys.stderr, flush=True)
