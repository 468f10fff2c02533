"""A proposal as replies give it."""

from slsm_memory.drafts.proposals import Proposal
from slsm_memory.store.offers import Offer
from slsm_memory.times import iso
from slsm_reflect.diagnosis.templates import unescaped


def proposal_json(proposal: Proposal) -> dict[str, object]:
    return {
        "id": proposal.id,
        "title": proposal.title,
        "template": unescaped(proposal.template),
        "place": proposal.place,
        "pattern": proposal.pattern,
        "category": proposal.category,
        "severity": proposal.severity,
        "occurrences": proposal.occurrences,
        "firstSeen": iso(proposal.first_seen),
        "lastSeen": iso(proposal.last_seen),
        "sources": proposal.sources,
        "services": proposal.services,
        "samples": [sample.cause for sample in proposal.samples],
        "unconfirmedFix": proposal.offer and _offer_json(proposal.offer),
    }


def _offer_json(offer: Offer) -> dict[str, object]:
    from slsm_cli.views.patterns import fix_json  # few proposals have an offer, and `reflect` needs nothing else there

    return {"cause": offer.cause, "fixes": list(map(fix_json, offer.fixes))}
