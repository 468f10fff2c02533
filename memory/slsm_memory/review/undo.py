"""Taking back the last command's decisions, in the playbook as well as in the queue."""

from functools import partial
from pathlib import Path

from slsm_memory.drafts.proposals import resolve_id
from slsm_memory.errors import SlsmError
from slsm_memory.patterns import Pattern
from slsm_memory.playbook.writer import Playbook
from slsm_memory.review.queue import Queue
from slsm_memory.review.turns import turn_at
from slsm_memory.store import clusters
from slsm_memory.store.database import Store
from slsm_memory.store.decisions import Decision, Trail, cluster_state, restore, withdraw_last


def undo(opened: Queue) -> list[Decision]:
    """Returns the decisions that no longer stand. Each call reaches one command further back."""
    with turn_at(opened) as queue:
        withdrawn = withdraw_last(queue.db)
        if not withdrawn:
            raise SlsmError("there is no decision to undo. Did you mean `slsm playbook undo`?")
        for decision in withdrawn:
            _restore_clusters(queue.db, decision)
        for repo in {decision.repo for decision in withdrawn}:
            home, rules = queue.home, queue.library.rules
            playbook = Playbook.team(home, Path(repo), rules) if repo else Playbook.personal(home, rules)
            _restore_patterns(playbook, [decision.trail for decision in withdrawn if decision.repo == repo])
    opened.refresh()
    return withdrawn


def _restore_clusters(db: Store, decision: Decision) -> None:
    states = decision.trail.clusters
    if decision.action == "merged":
        clusters.move_shapes(db, list(decision.trail.moved_shapes), states[0].id)
    elif decision.action == "split":
        clusters.merge(db, states[0].id, resolve_id(db, decision.subject))
    elif states and cluster_state(db, states[0].id).status == "merged":
        survivor = f"p-{resolve_id(db, decision.subject)}"
        raise SlsmError(f"{decision.subject} has since become part of {survivor}. Decide on {survivor} instead.")
    for state in states:
        restore(db, state)


def _restore_patterns(playbook: Playbook, trails: list[Trail]) -> None:
    """Leaves alone what is undone already, so that a crash before the commit does no harm."""
    if not any(trail.before or trail.after for trail in trails):
        return
    current = {pattern.id: pattern for pattern in playbook.read().patterns}
    added = {trail.after.id: trail.after for trail in trails if trail.after and not trail.before}
    added = {pattern_id: pattern for pattern_id, pattern in added.items() if pattern_id in current}
    for pattern in added.values():
        if current[pattern.id] != pattern:
            raise SlsmError(
                f"{pattern.id} has been edited or voted on since it was accepted. "
                f"If it is to go all the same, run `slsm playbook remove {pattern.id}` and undo again."
            )
    removed = [trail.before for trail in trails if trail.before and not trail.after]
    reverts = {
        trail.before.id: partial(_reverted, trail.before, trail.after)
        for trail in trails
        if trail.before and trail.after and trail.before.id in current
    }
    if removed or reverts:
        playbook.add(removed, reverts)
    if added:
        playbook.remove(*added)


def _reverted(before: Pattern, after: Pattern, current: Pattern) -> Pattern:
    """Put back the fields that the decision changed, and keep later votes and edits of other fields."""
    fields = {}
    for name, old, new, now in zip(Pattern._fields, before, after, current, strict=True):
        if old != new and now not in (old, new):
            raise SlsmError(f"`{name}` of {current.id} has been edited since. Use `slsm playbook edit {current.id}`.")
        fields[name] = now if old == new else old
    return Pattern(**fields)  # type: ignore[arg-type]
