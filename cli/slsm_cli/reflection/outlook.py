"""How a reflection's problems stand in the queue and the playbook. Only a person's table needs it."""

import time
from collections.abc import Mapping, Set
from pathlib import Path

from slsm_memory.home import Home
from slsm_memory.lookup.library import Library
from slsm_memory.patterns import Fix
from slsm_memory.repo import find_repo
from slsm_memory.reports.totals import Row, Totals
from slsm_memory.review.queue import Queue
from slsm_memory.store.database import Store, snapshot
from slsm_reflect.tuples import NamedTuple


class Outlook(NamedTuple):
    folded: Set[str] = frozenset()  # those of its proposals that review shows only under another
    waiting: int = 0  # the proposals that review lists, of any log
    fixes: Mapping[str, tuple[Fix, ...]] = {}  # by the proposal of each row


def outlook_of(totals: Totals, db: Store, home: Home) -> Outlook:
    if not totals.rows:
        return Outlook()
    repo = find_repo(Path.cwd())
    with Library.open(home, repo) as library, snapshot(db):
        ranking = Queue(db, library, home, repo, time.time()).ranking
        waiting, all_folded = ranking.counts()
        folded = set(filter(ranking.is_folded, totals.new))
        return Outlook(folded, waiting - all_folded, {row.proposal.id: _fixes(row, library) for row in totals.rows})


def _fixes(row: Row, library: Library) -> tuple[Fix, ...]:
    own = library.get(row.known) if row.known else None
    if not row.proposal.samples or (row.known and not own) or (not own and row.proposal.status == "rejected"):
        return ()
    sample = row.proposal.samples[0]
    pattern = library.fix_for(library.diagnosis(sample.cause, sample.text), own)
    return pattern.fixes if pattern and pattern.confirmed and not pattern.plain_bug else ()
