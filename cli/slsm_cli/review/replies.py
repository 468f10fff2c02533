"""The queue, its evidence and its decisions as JSON."""

from collections.abc import Sequence

from slsm_cli.views.around import line_json
from slsm_cli.views.captures import capture_json
from slsm_cli.views.patterns import fix_json, pattern_json
from slsm_cli.views.proposals import proposal_json
from slsm_cli.views.trends import regression_json, trend_json
from slsm_daemon.changes.wording import explanation_json
from slsm_memory.drafts.captures import Capture
from slsm_memory.patterns import Pattern
from slsm_memory.review.evidence import Evidence, PatternEvidence
from slsm_memory.review.queue import Candidate, Item, Returned
from slsm_memory.starters.situation import marked
from slsm_memory.store.decisions import Decision
from slsm_memory.store.problems import Sample
from slsm_memory.times import iso
from slsm_reflect.diagnosis.templates import pieces, unescaped

Json = dict[str, object]


def queue_json(items: Sequence[Item]) -> Json:
    return {
        "proposals": [_candidate_json(item) for item in items if isinstance(item, Candidate)],
        "regressions": [_returned_json(item) for item in items if isinstance(item, Returned)],
        "unconfirmed": [
            *(capture_json(item) for item in items if isinstance(item, Capture)),
            *(pattern_json(item) for item in items if isinstance(item, Pattern)),
        ],
    }


def evidence_json(evidence: Evidence | PatternEvidence) -> Json:
    trend = {"trend": trend_json(evidence.trend) if evidence.trend else None}
    if isinstance(evidence, PatternEvidence):
        return trend | {
            "pattern": capture_json(evidence.capture) if evidence.capture else pattern_json(evidence.pattern),
            "regression": regression_json(evidence.regression) if evidence.regression else None,
            "excerpts": [_excerpt_json(sample) for sample in evidence.samples],
        }
    proposal, (suggested, starter, drafts) = evidence.candidate.proposal, evidence.draft
    code = evidence.findings.code
    placeholders = [text for text, is_placeholder in pieces(proposal.template) if is_placeholder]
    return {
        "proposal": _candidate_json(evidence.candidate),
        **explanation_json(evidence.findings.changes),
        "newLines": list(map(line_json, evidence.findings.new_lines)),
        "code": code and {"path": code.path, "line": code.line, "startLine": code.start_line, "text": code.text},
        "docs": [section._asdict() for section in evidence.findings.docs],
        **trend,
        "placeholders": [
            {"name": name, "values": [{"value": value, "occurrences": events} for value, events in values]}
            for name, values in zip(placeholders, proposal.values, strict=False)
        ],
        "excerpts": [_excerpt_json(sample) for sample in proposal.samples],
        "shapes": [
            {
                "id": shape.id,
                "template": unescaped(shape.template),
                "occurrences": shape.events,
                "service": shape.service,
            }
            for shape in proposal.shapes
        ],
        "why": proposal.reason,
        "alsoMatches": [{"id": owner, "sample": cause} for owner, cause, _ in evidence.overlaps],
        "similar": [{"id": pattern.id, "title": pattern.title, "score": score} for pattern, score in evidence.similar],
        "suggestion": {
            "root_causes": list(suggested.root_causes),
            "fixes": [
                fix_json(fix) | ({"draft": True} if fix in (drafts.fixes or ()) else {})
                for fix in marked(suggested.fixes)
            ],
            "draft": any(drafts),
            "draftedCauses": list(drafts.root_causes or ()),
            "addedBy": "agent" if proposal.offer else None,
            "action": "resolve" if evidence.is_fixed else "accept",
            "starter": starter.id if starter else None,
        },
    }


def decision_json(decision: Decision) -> Json:
    snoozed_until = iso(decision.until) if decision.action == "snoozed" and decision.until else None
    return {
        "id": decision.subject,
        "action": decision.action,
        "title": decision.title,
        "time": iso(decision.time),
        "target": decision.target,
        "reason": decision.reason,
        "until": snoozed_until,
        "untilPerHour": decision.threshold,
    }


def _candidate_json(candidate: Candidate) -> Json:
    return proposal_json(candidate.proposal) | {
        "status": candidate.status,
        "revision": candidate.revision,
        "amends": candidate.amends.id if candidate.amends else None,
        "known": candidate.covered_by,
        "follows": list(candidate.standing.follows),
        "echoes": list(candidate.standing.echoes),
        "flags": list(candidate.standing.flags),
    }


def _returned_json(returned: Returned) -> Json:
    return {"title": returned.title, **regression_json(returned.regression)}


def _excerpt_json(sample: Sample) -> Json:
    return {"source": sample.source, "line": sample.line, "time": iso(sample.time), "text": sample.text}
