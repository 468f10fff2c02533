"""A pattern's `feedback`: its counts, the reasons given, and in a team's playbook an id for each vote.

Counts cannot tell a second vote from the same one that came by a squash, a cherry-pick or an import. Ids can. The
counts stay the totals, and take in the votes without an id: personal ones, older ones and those typed by hand.
"""

import os
from typing import Any

from slsm_memory.playbook.entries import Entry, items, mapping, require_readable, votes

KINDS = ("helpful", "harmful")


def with_vote(entry: Entry, pattern_id: str, helpful: bool, reason: str | None, *, is_shared: bool = False) -> Entry:
    require_readable(entry, pattern_id, ["feedback"])
    feedback, vote = mapping(entry.get("feedback")), "helpful" if helpful else "harmful"
    counts = dict(zip(KINDS, votes(entry), strict=True))
    feedback = feedback | {name: count for name, count in counts.items() if name not in feedback}
    feedback[vote] = counts[vote] + 1
    mark = {"id": f"v{os.urandom(5).hex()}"} if is_shared else {}
    if is_shared:
        feedback["votes"] = _ids(entry) | {mark["id"]: vote}
    if reason:
        feedback["reasons"] = [*_reasons(entry), {"vote": vote, "reason": reason, **mark}]
    return entry | {"feedback": feedback}


def vote_reasons(entry: Entry) -> list[dict[str, str]]:
    reasons = map(mapping, _reasons(entry))
    return [{"vote": str(item.get("vote", "")), "reason": str(item["reason"])} for item in reasons if "reason" in item]


def joined_votes(base: Entry | None, ours: Entry, theirs: Entry) -> Entry:
    """The counts, ids and reasons of two copies of a pattern. With no `base`, both may have counted the same votes."""
    taken_back = _ids(base or {}).keys() - (_ids(ours).keys() & _ids(theirs).keys())
    ids = {name: vote for name, vote in (_ids(ours) | _ids(theirs)).items() if name not in taken_back}
    feedback: Entry = {}
    for kind in KINDS:
        before, own, other = (_without_id(side, kind) for side in (base or {}, ours, theirs))
        unnamed = max(own, other) if base is None else own + other - before
        feedback[kind] = max(unnamed + [*ids.values()].count(kind), 0)
    return feedback | {"votes": ids, "reasons": joined(_reasons(base or {}), _reasons(ours), _reasons(theirs))}


def joined(base: list[Any], ours: list[Any], theirs: list[Any]) -> list[Any]:
    """With what either side added, and without what either took out."""
    kept = [item for item in ours if item in theirs or item not in base]
    return kept + [item for item in theirs if item not in base and item not in ours]


def _ids(entry: Entry) -> Entry:
    return mapping(mapping(entry.get("feedback")).get("votes"))


def _reasons(entry: Entry) -> list[Any]:
    return items(mapping(entry.get("feedback")).get("reasons"))


def _without_id(entry: Entry, kind: str) -> int:
    return votes(entry)[KINDS.index(kind)] - [*_ids(entry).values()].count(kind)
