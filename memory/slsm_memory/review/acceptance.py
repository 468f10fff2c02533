"""Turning proposals into patterns, or into amendments of patterns.

The database's write lock is held throughout, so the daemon cannot add a shape between the check and the decision.
The playbook is written first: after a crash the proposal is covered already, and accepting it again only records that.
"""

from collections.abc import Mapping, Sequence
from enum import StrEnum
from functools import partial, reduce

from slsm_memory.drafts.amendments import widened
from slsm_memory.drafts.overlaps import Bystanders
from slsm_memory.drafts.proposals import Proposal
from slsm_memory.drafts.suggestions import NO_EDITS, Edits, check_against_samples, suggest
from slsm_memory.errors import SlsmError
from slsm_memory.patterns import BY_A_PERSON, Pattern
from slsm_memory.playbook.admission import admitted
from slsm_memory.playbook.writer import Playbook
from slsm_memory.review.incidents import untrusted_origin
from slsm_memory.review.queue import Candidate, ChangedError, Queue
from slsm_memory.review.turns import turn_at
from slsm_memory.store import decisions
from slsm_memory.store.decisions import Decision, Trail
from slsm_memory.store.retention import OVERFLOW
from slsm_reflect.changes.change import Explanation
from slsm_reflect.identity.relations import Use
from slsm_reflect.tuples import NamedTuple


class Wish(NamedTuple):
    """How to accept."""

    edits: Edits = NO_EDITS
    team: bool = False  # write new patterns to the repo's playbook
    new: bool = False  # never amend
    attach_to: str | None = None  # amend this pattern
    revision: str | None = None  # refuse unless the proposal is still as it was read
    services: tuple[str, ...] = ()  # limit new patterns to these
    changes: Explanation | None = None  # as the person sees them. With none, no draft is taken, not even an agent's


class Doubt(StrEnum):
    """Why a proposal should be read before it is accepted."""

    NO_FIX = "no fix"
    BROAD = "a regex that matches other errors too"


def accept(opened: Queue, ids: Sequence[str], wish: Wish) -> list[Decision]:
    """If one of them is refused, nothing is written."""
    with turn_at(opened) as queue:
        candidates = [_as_wished(queue, queue.with_standing(each), wish) for each in queue.candidates(ids)]
        if len(candidates) > 1:
            for candidate in candidates:
                _check_trust(queue, candidate, wish)
        made = _carry_out(queue, candidates, wish)
    opened.refresh()
    return made


def accept_all(opened: Queue, wish: Wish, *, anyway: bool = True) -> tuple[list[Decision], dict[str, str]]:
    """Accept what waits, but the doubtful only `anyway`. Also returns, by id, why any of them stay in the queue."""
    candidates, skipped = [], {}
    with turn_at(opened) as queue:
        for candidate in queue.proposals():
            try:
                wished = _as_wished(queue, candidate, wish, is_unseen=True)
                _check_trust(queue, wished, wish)
                candidates.append(wished)
            except SlsmError as refusal:
                skipped[candidate.id] = str(refusal)
        skipped |= {} if anyway else doubts_about(queue, candidates, wish)
        made = _carry_out(queue, [each for each in candidates if each.id not in skipped], wish)
    opened.refresh()
    taken = {decision.subject for decision in made}  # an echo goes with its leader, and has that one's fix
    return made, {name: reason for name, reason in skipped.items() if name not in taken}


def doubts_about(queue: Queue, candidates: Sequence[Candidate], wish: Wish) -> dict[str, Doubt]:
    """By id. Accepting one of these unread would hide an error that has no fix, or give its fix for other errors."""
    bystanders, doubts = Bystanders.in_store(queue.db, queue.library), {}
    for candidate in (each for each in candidates if not each.covered_by):
        proposal = candidate.proposal
        if not (wish.edits.fixes or _has_fix(queue, candidate)):
            doubts[candidate.id] = Doubt.NO_FIX
        elif bystanders.caught_by(proposal.pattern, proposal.place, (candidate.id, *candidate.standing.echoes)):
            doubts[candidate.id] = Doubt.BROAD
    return doubts


def _has_fix(queue: Queue, candidate: Candidate) -> bool:
    """A starter's advice on a plain bug is none."""
    if candidate.amends:
        return bool(candidate.amends.fixes)
    starter = suggest(queue.library, candidate.proposal).starter
    return bool(candidate.proposal.fixes or (starter and starter.fixes and not starter.plain_bug))


def _carry_out(queue: Queue, candidates: list[Candidate], wish: Wish) -> list[Decision]:
    home, rules = queue.home, queue.library.rules
    playbook = Playbook.team(home, queue.repo, rules) if wish.team else Playbook.personal(home, rules)
    echoes = {each.id: [echo.proposal for echo in queue.candidates(each.standing.echoes)] for each in candidates}
    taken = {echo.id for own in echoes.values() for echo in own}
    candidates = [each for each in candidates if each.id not in taken]
    written = _write(queue, playbook, [each for each in candidates if not each.covered_by], echoes, wish)
    made = []
    for candidate in candidates:
        decision = _decide(queue, candidate, written.get(candidate.id))
        made += [decision, *(_decide_with(queue, decision, echo) for echo in echoes[candidate.id])]
    repeated = {each.id for each in candidates if each.covered_by and each.proposal.status == "accepted"}
    decisions.record(queue.db, [decision for decision in made if decision.subject not in repeated])
    return made


def _as_wished(queue: Queue, candidate: Candidate, wish: Wish, *, is_unseen: bool = False) -> Candidate:
    if candidate.covered_by:
        _check_repeat(queue, candidate, queue.own_pattern(candidate.covered_by), wish)
        return candidate
    if candidate.proposal.template == OVERFLOW:
        raise SlsmError(f"{candidate.id} is many errors and no one problem. Add a mask or an ignore rule for them.")
    if wish.revision not in (None, candidate.revision):
        raise ChangedError(f"{candidate.id} has changed since you read it.", revision=candidate.revision)
    proposal = candidate.proposal._replace(draft=Edits(pattern=wish.edits.pattern).applied_to(candidate.proposal.draft))
    check_against_samples(proposal.pattern, proposal)
    amends = candidate.amends
    if wish.attach_to:
        amends = queue.own_pattern(wish.attach_to)
    elif wish.new or wish.edits.title or wish.services or (wish.team and amends and amends.origin != "repo"):
        amends = None
    elif candidate.verdict and not candidate.verdict.allows(Use.MATCH) and (is_unseen or wish.edits.fixes):
        amends = None  # only a person who has seen the difference can say that the old fix holds for it
    _check_services(proposal, wish.services)
    echoes = tuple(each for each in candidate.standing.echoes if not untrusted_origin(queue.db, queue.home, each))
    if wish.services or (amends and (amends.place or amends.services)):  # the pattern would not cover an echo
        echoes = ()
    return candidate._replace(proposal=proposal, amends=amends, standing=candidate.standing._replace(echoes=echoes))


def _check_trust(queue: Queue, candidate: Candidate, wish: Wish) -> None:
    """The personal playbook holds everywhere, so a stranger's words enter it only one proposal at a time, and shown."""
    stays_in_repo = candidate.amends.origin == "repo" if candidate.amends else wish.team
    if not (stays_in_repo or candidate.covered_by) and (repo := untrusted_origin(queue.db, queue.home, candidate.id)):
        raise SlsmError(
            f"{candidate.id} is from the incidents of {repo}, which you have not trusted. "
            f"Read it with `slsm review show {candidate.id}`, and then accept it on its own."
        )


def _check_services(proposal: Proposal, services: Sequence[str]) -> None:
    if services and {*map(str.casefold, services)}.isdisjoint(map(str.casefold, proposal.services)):
        raise SlsmError(f"{proposal.id} has occurred only in {', '.join(proposal.services)}. Name one of its services.")


def _check_repeat(queue: Queue, candidate: Candidate, pattern: Pattern, wish: Wish) -> None:
    """Saying the same again is harmless, but a new fix must not be dropped in silence."""
    wished = admitted(wish.edits.added_to(pattern), queue.library.rules, pattern)
    same_text = wish.edits._replace(root_causes=None, fixes=None, pattern=None).applied_to(pattern) == pattern
    same_advice = {*wished.root_causes, *wished.fixes} == {*pattern.root_causes, *pattern.fixes}
    same_place = wish.attach_to in (None, pattern.id) and (pattern.origin == "repo" or not wish.team)
    same_text &= not wish.services or {*wish.services} == {*pattern.services}
    if not (same_text and same_advice and same_place and (wish.edits.pattern or "") in pattern.pattern):
        raise SlsmError(
            f"{candidate.id} is covered by {pattern.id} already. Change that with `slsm playbook edit {pattern.id}`."
        )


def _write(
    queue: Queue, playbook: Playbook, candidates: list[Candidate], echoes: Mapping[str, list[Proposal]], wish: Wish
) -> dict[str, Trail]:
    """One write for each playbook that changes. Returns what became of each proposal's pattern."""
    fresh = [candidate.proposal for candidate in candidates if not candidate.amends]
    patterns = [_new_pattern(queue, proposal, echoes[proposal.id], wish) for proposal in fresh]
    variants: dict[Pattern, list[Proposal]] = {}
    for candidate in candidates:
        if candidate.amends:
            variants.setdefault(candidate.amends, []).extend((candidate.proposal, *echoes[candidate.id]))

    trails: dict[str, Trail] = {}
    holders = {holder.origin: holder for holder in (queue.playbook_holding(pattern.id) for pattern in variants)}
    for holder in (holders | ({playbook.origin: playbook} if fresh else {})).values():
        amended = [pattern for pattern in variants if pattern.origin == holder.origin]
        changes = {pattern.id: partial(_amend, variants[pattern], wish.edits) for pattern in amended}
        added = holder.add(patterns if holder is playbook else [], changes)
        trails |= {proposal.id: Trail(after=pattern) for proposal, pattern in zip(fresh, added, strict=False)}
        current = {pattern.id: pattern for pattern in holder.read().patterns} if amended else {}
        for old in amended:
            trails |= {proposal.id: Trail(before=old, after=current[old.id]) for proposal in variants[old]}
    return trails


def _new_pattern(queue: Queue, proposal: Proposal, echoes: list[Proposal], wish: Wish) -> Pattern:
    """A regex that a person wrote stays as it is, and its symptoms alone then cover the echoes."""
    edited = wish.edits.applied_to(suggest(queue.library, proposal, wish.changes).pattern)
    pattern = reduce(widened, echoes, edited)._replace(services=wish.services)
    return pattern._replace(pattern=edited.pattern) if edited.drafted == BY_A_PERSON else pattern


def _amend(proposals: list[Proposal], edits: Edits, pattern: Pattern) -> Pattern:
    return edits.added_to(reduce(widened, proposals, pattern))


def _decide(queue: Queue, candidate: Candidate, trail: Trail | None) -> Decision:
    trail = trail or Trail()
    pattern = trail.after or queue.own_pattern(str(candidate.covered_by))
    return Decision(
        "amended" if trail.before else "accepted",
        candidate.id,
        pattern.title,
        queue.now,
        target=pattern.id,
        repo=queue.repo_holding(pattern),
        until=candidate.proposal.last_seen,
        trail=trail._replace(clusters=decisions.set_status(queue.db, candidate.proposal.cluster_id, "accepted")),
    )


def _decide_with(queue: Queue, leaders: Decision, echo: Proposal) -> Decision:
    """Undoing the leader's decision takes the echo out of the pattern, so this trail holds no pattern."""
    trail = Trail(decisions.set_status(queue.db, echo.cluster_id, "accepted"))
    return leaders._replace(action="amended", subject=echo.id, until=echo.last_seen, trail=trail)
