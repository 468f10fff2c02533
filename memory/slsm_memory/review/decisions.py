"""The decisions that need no new pattern. Each returns what it recorded."""

from collections.abc import Sequence
from pathlib import Path

from slsm_memory.drafts.captures import Capture
from slsm_memory.drafts.proposals import Proposal, load_proposal
from slsm_memory.drafts.scope import scoped
from slsm_memory.errors import SlsmError
from slsm_memory.patterns import Pattern
from slsm_memory.playbook.writer import Playbook
from slsm_memory.repo import is_trusted
from slsm_memory.review.queue import ChangedError, Queue
from slsm_memory.review.snoozes import escalation_threshold
from slsm_memory.review.turns import turn_at
from slsm_memory.store import clusters
from slsm_memory.store.decisions import Action, Decision, Trail, cluster_state, record, set_status
from slsm_reflect.redaction import redact


def reject(opened: Queue, ids: Sequence[str], reason: str | None = None) -> list[Decision]:
    reason = redact(reason, opened.library.rules) if reason else None
    with turn_at(opened) as queue:
        made = []
        for proposal in _uncovered(queue, ids):
            trail = Trail(set_status(queue.db, proposal.cluster_id, "rejected"))
            made.append(Decision("rejected", proposal.id, proposal.title, queue.now, reason=reason, trail=trail))
        return record(queue.db, made)


def snooze(opened: Queue, ids: Sequence[str], seconds: float | None) -> list[Decision]:
    """Put proposals aside for that long or, with no time given, until they escalate."""
    with turn_at(opened) as queue:
        made = []
        for proposal in _uncovered(queue, ids):
            trail = Trail(set_status(queue.db, proposal.cluster_id, "snoozed"))
            snoozed = Decision("snoozed", proposal.id, proposal.title, queue.now, trail=trail)
            if seconds:
                made.append(snoozed._replace(until=queue.now + seconds))
            else:
                made.append(snoozed._replace(threshold=escalation_threshold(queue.db, proposal.cluster_id)))
        return record(queue.db, made)


def resolve(opened: Queue, ids: Sequence[str]) -> list[Decision]:
    """The bugs are fixed. An error from before now that is read later is no return."""
    with turn_at(opened) as queue:
        made = []
        for proposal in _uncovered(queue, ids):
            fixed_at = max(int(queue.now) - 0.001, proposal.last_seen)  # many logs give whole seconds
            trail = Trail(set_status(queue.db, proposal.cluster_id, "resolved", fixed_at))
            made.append(Decision("resolved", proposal.id, proposal.title, queue.now, trail=trail))
        return record(queue.db, made)


def reopen(opened: Queue, ids: Sequence[str]) -> list[Decision]:
    with turn_at(opened) as queue:
        made = []
        for proposal in _uncovered(queue, ids):
            if proposal.status == "pending":
                raise SlsmError(f"{proposal.id} is in the queue already. `slsm review decided` lists what is not.")
            trail = Trail(set_status(queue.db, proposal.cluster_id, "pending"))
            made.append(Decision("reopened", proposal.id, proposal.title, queue.now, trail=trail))
        return record(queue.db, made)


def merge(opened: Queue, ids: Sequence[str]) -> list[Decision]:
    """Make one proposal of several. The oldest id survives, and the others lead to it."""
    with turn_at(opened) as queue:
        kept, *others = sorted(_undecided(queue, ids), key=lambda proposal: proposal.cluster_id)
        if not others:
            raise SlsmError(f"there is only {kept.id} here. Name two different proposals to merge.")
        made = []
        for other in others:
            states = cluster_state(queue.db, other.cluster_id), cluster_state(queue.db, kept.cluster_id)
            trail = Trail(states, clusters.shape_ids(queue.db, other.cluster_id))
            clusters.merge(queue.db, kept.cluster_id, other.cluster_id)
            made.append(Decision("merged", other.id, other.title, queue.now, target=kept.id, trail=trail))
        set_status(queue.db, kept.cluster_id, "pending")
        return record(queue.db, made)


def split(opened: Queue, proposal_id: str, shape_ids: Sequence[int]) -> list[Decision]:
    """Move some of a proposal's shapes into a proposal of their own."""
    with turn_at(opened) as queue:
        [proposal] = _undecided(queue, [proposal_id])
        _check_split(proposal, set(shape_ids))
        trail = Trail((cluster_state(queue.db, proposal.cluster_id),), tuple(shape_ids))
        new_id = clusters.split(queue.db, proposal.cluster_id, list(shape_ids))
        set_status(queue.db, new_id, "pending")
        new = load_proposal(queue.db, new_id)
        return record(queue.db, [Decision("split", new.id, new.title, queue.now, target=proposal.id, trail=trail)])


def confirm(opened: Queue, items: Sequence[Capture | Pattern], *, team: bool = False) -> list[Decision]:
    """Vouch for what agents added or solved, as it was read. `team` is where a captured fix is to go."""
    home, rules = opened.home, opened.library.rules
    # A capture's cause is from the incident log. A stranger's enters the personal playbook only where it is shown.
    with_causes = team or len(items) == 1 or is_trusted(home, opened.repo)
    if team and (misplaced := [item.id for item in items if isinstance(item, Pattern)]):
        raise SlsmError(f"--repo is for captured fixes, and {misplaced[0]} is in a playbook already.")
    with turn_at(opened) as queue:
        made = []
        for item in _still_unconfirmed(queue, items):
            if isinstance(item, Capture):
                playbook = Playbook.team(home, queue.repo, rules) if team else Playbook.personal(home, rules)
                causes = item.pattern.root_causes if with_causes else ()
                lesson = scoped(
                    item.pattern._replace(id="", confirmed=True, root_causes=causes), queue.repo or Path.cwd()
                )
                (added,) = playbook.add([lesson])
                confirmed = Decision("confirmed", item.id, item.title, queue.now, trail=Trail(after=added))
                made.append(confirmed._replace(target=added.id, repo=queue.repo_holding(added)))
            else:
                after = queue.playbook_holding(item.id).update(item.id, lambda now: now._replace(confirmed=True))
                made.append(_on_pattern(queue, "confirmed", item, after))
        return record(queue.db, made)


def discard(opened: Queue, items: Sequence[Capture | Pattern]) -> list[Decision]:
    """Remove patterns that agents added, and stop offering captured fixes."""
    with turn_at(opened) as queue:
        made = []
        for item in _still_unconfirmed(queue, items):
            if isinstance(item, Capture):
                made.append(Decision("discarded", item.id, item.title, queue.now))
            else:
                queue.playbook_holding(item.id).remove(item.id)
                made.append(_on_pattern(queue, "discarded", item, None))
        return record(queue.db, made)


def acknowledge(opened: Queue, pattern_ids: Sequence[str]) -> list[Decision]:
    """Stop flagging these returns. The next return after a quiet spell is flagged again."""
    with turn_at(opened) as queue:
        returns = {returned.id: returned for returned in queue.regressions()}
        made = []
        for pattern_id in dict.fromkeys(pattern_ids):
            if pattern_id not in returns:
                raise SlsmError(f"{pattern_id} is not flagged as a regression. `slsm review list` shows what is.")
            pattern, regression, _ = returns[pattern_id]
            made.append(Decision("acknowledged", pattern_id, pattern.title, queue.now, until=regression.returned_at))
        return record(queue.db, made)


def _on_pattern(queue: Queue, action: Action, before: Pattern, after: Pattern | None) -> Decision:
    trail = Trail(before=before, after=after)
    return Decision(action, before.id, before.title, queue.now, repo=queue.repo_holding(before), trail=trail)


def _uncovered(queue: Queue, ids: Sequence[str]) -> list[Proposal]:
    candidates = queue.candidates(ids)
    for candidate in candidates:
        if candidate.covered_by:
            raise SlsmError(
                f"{candidate.id} is covered by {candidate.covered_by}. "
                f"It returns to the queue after `slsm playbook remove {candidate.covered_by}`."
            )
    return [candidate.proposal for candidate in candidates]


def _undecided(queue: Queue, ids: Sequence[str]) -> list[Proposal]:
    proposals = _uncovered(queue, ids)
    for proposal in proposals:
        if proposal.status in ("rejected", "snoozed", "resolved"):
            raise SlsmError(f"{proposal.id} is {proposal.status}. Run `slsm review reopen {proposal.id}` first.")
    return proposals


def _check_split(proposal: Proposal, chosen: set[int]) -> None:
    own = {shape.id for shape in proposal.shapes}
    remedy = f"`slsm review show {proposal.id}` lists its shapes."
    if len(own) == 1:
        raise SlsmError(f"all the errors of {proposal.id} have one shape, so there is nothing to split off.")
    if chosen - own:
        raise SlsmError(f"{proposal.id} has no shape {min(chosen - own)}. {remedy}")
    if not chosen or chosen == own:
        raise SlsmError(f"choose some of the shapes of {proposal.id}, but not all. {remedy}")


def _still_unconfirmed(queue: Queue, items: Sequence[Capture | Pattern]) -> list[Capture | Pattern]:
    for item in items:
        current = queue.from_agent(item.id)
        if current.is_decided if isinstance(current, Capture) else current.confirmed:
            raise SlsmError(f"{item.id} is not waiting for confirmation. `slsm review list` shows what is.")
        if _said_by(current) != _said_by(item):
            raise ChangedError(f"{item.id} has changed since you read it.")
    return list(dict.fromkeys(items))


def _said_by(item: Capture | Pattern) -> Pattern:
    return item.pattern if isinstance(item, Capture) else item
