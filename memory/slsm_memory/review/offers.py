"""An agent's cause and fix for a proposal. They stay a draft until a person accepts it."""

from slsm_memory.errors import SlsmError
from slsm_memory.patterns import Fix
from slsm_memory.review.queue import Candidate, Queue
from slsm_memory.starters.situation import marked
from slsm_memory.store import offers
from slsm_memory.store.database import transaction
from slsm_memory.store.offers import Offer
from slsm_memory.store.samples import safe


def make_offer(queue: Queue, proposal_id: str, offer: Offer) -> Candidate:
    rules = queue.library.rules
    fixes = (Fix(safe(step, rules), command and safe(command, rules), harms) for step, command, harms in offer.fixes)
    with transaction(queue.db):
        candidate = queue.candidate(proposal_id)
        if candidate.status != "pending" or candidate.covered_by:
            raise SlsmError(f"{candidate.id} does not wait for review, so nothing was attached.")
        offers.attach(queue.db, candidate.proposal.cluster_id, Offer(safe(offer.cause, rules), marked(fixes)))
    return candidate
