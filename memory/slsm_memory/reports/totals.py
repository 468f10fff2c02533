"""What some sources have held, problem by problem."""

from collections.abc import Iterable

from slsm_memory.drafts.draft import sketch
from slsm_memory.drafts.proposals import Proposal, load_proposal
from slsm_memory.store import counts
from slsm_memory.store.clusters import Threshold
from slsm_memory.store.database import Store
from slsm_reflect.events import Level
from slsm_reflect.tuples import NamedTuple


class Row(NamedTuple):
    proposal: Proposal
    occurrences: int  # in these sources alone, as are the times
    first_seen: float
    last_seen: float
    known: str | None  # the pattern that covers it


class Totals(NamedTuple):
    events: int
    recurring: int  # problems
    new: list[str]  # of those, the proposals that wait in the queue
    known: int
    rows: list[Row]  # the commonest of the recurring problems


def totals(
    db: Store, origins: Iterable[str], *, level: Level, threshold: Threshold, until: float | None, limit: int
) -> Totals:
    problems = counts.totals(db, origins, level, threshold.since, until)
    recurring = [
        each for each in problems if each.events >= threshold.events or (threshold.one_crash and each.ends_program)
    ]
    return Totals(
        events=sum(problem.events for problem in problems),
        recurring=len(recurring),
        new=[f"p-{each.cluster_id}" for each in recurring if not each.pattern_id and each.status == "pending"],
        known=sum(bool(problem.pattern_id) for problem in recurring),
        rows=[Row(load_proposal(db, each.cluster_id, sketch), *each[1:5]) for each in recurring[:limit]],
    )
