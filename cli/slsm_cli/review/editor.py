"""Accepting a proposal in the user's editor."""

from slsm_cli.forms.pattern_editor import edit_pattern
from slsm_cli.workspace import current_queue
from slsm_daemon.changes.proposals import findings_on
from slsm_memory.drafts.suggestions import Edits, suggest
from slsm_memory.errors import SlsmError
from slsm_memory.patterns import Pattern
from slsm_memory.review.acceptance import Wish, accept
from slsm_memory.review.queue import ChangedError
from slsm_memory.store.decisions import Decision


def accept_in_editor(proposal_id: str, wish: Wish) -> list[Decision]:
    """The queue is closed while the editor is open, so the proposal may change meanwhile."""
    with current_queue() as queue:
        candidate = queue.candidate(proposal_id)
        suggested = suggest(queue.library, candidate.proposal, findings_on(queue, candidate.proposal).changes).pattern
        proposed = wish.edits.applied_to(suggested)._replace(services=wish.services)
    revision = wish.revision or candidate.revision
    made: list[Decision] = []

    def accept_as(edited: Pattern) -> None:
        nonlocal revision
        edits = Edits._make(getattr(edited, name) for name in Edits._fields)
        as_edited = wish._replace(edits=edits, new=True, revision=revision, services=edited.services)
        with current_queue() as queue:
            try:
                made.extend(accept(queue, [proposal_id], as_edited))
            except ChangedError as error:
                changed = queue.candidate(proposal_id)
                revision = changed.revision
                raise SlsmError(f"{error} Its template is now `{changed.proposal.template}`.") from error

    samples = [f"  {sample.cause}" for sample in candidate.proposal.samples]
    if not edit_pattern(proposed, accept_as, [f"Accepting {candidate.id}. The regex must match:", *samples]):
        raise SlsmError(f"{candidate.id} stays in the queue, as the file was emptied.")
    return made
