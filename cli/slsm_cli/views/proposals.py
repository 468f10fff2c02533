"""A proposal as replies give it."""

from slsm_cli.text import iso
from slsm_memory.review.proposals import Proposal


def proposal_json(proposal: Proposal) -> dict[str, object]:
    return {
        "id": proposal.id,
        "title": proposal.title,
        "template": proposal.template,
        "pattern": proposal.pattern,
        "category": proposal.category,
        "severity": proposal.severity,
        "occurrences": proposal.occurrences,
        "firstSeen": iso(proposal.first_seen),
        "lastSeen": iso(proposal.last_seen),
        "sources": proposal.sources,
        "samples": [sample.cause for sample in proposal.samples],
    }
