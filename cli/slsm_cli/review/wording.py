"""The words for what waits in the queue, and for what was decided."""

from collections.abc import Mapping

from slsm_cli.text import counted, some_of
from slsm_memory.drafts.captures import Capture
from slsm_memory.drafts.proposals import Headline
from slsm_memory.patterns import Pattern
from slsm_memory.review.acceptance import Doubt
from slsm_memory.review.queue import Candidate, Item, Returned
from slsm_memory.review.ranking import Standing
from slsm_memory.store.decisions import Decision
from slsm_memory.times import moment

EMPTY_QUEUE = (
    "Nothing waits for review. `slsm reflect PATH` finds the errors that recur in a log, "
    "and `slsm watch add PATH` keeps looking."
)
NOTHING_DECIDED = "Nothing has been decided yet."
FOLLOWER_MARK = "↳"
_IDS_SHOWN = 6


def folded_away(count: int, remedy: str) -> str:
    return (
        f"Folded, because they only echo or follow other problems: {counted(count, 'proposal')}. {remedy} shows them."
    )


def doubt_lines(reasons: Mapping[str, str]) -> list[str]:
    """Such as `2 with no fix: p-4, p-9`."""
    by_doubt = {doubt: [name for name in reasons if reasons[name] is doubt] for doubt in Doubt}
    return [f"{len(ids):,} with {doubt}: {some_of(ids, _IDS_SHOWN)}" for doubt, ids in by_doubt.items() if ids]


def tag(item: Item | Headline, standing: Standing) -> tuple[str, str]:
    """What sets an item apart from a plain proposal, if anything, and its colour."""
    if isinstance(item, Returned):
        return "regression", "red"
    if isinstance(item, Pattern):
        return "added by an agent", "magenta"
    if isinstance(item, Capture):
        return "fixed by an agent", "magenta"
    if standing.follows:
        return f"follows {some_of(standing.follows, 2)}", "dim"
    labels, colour = list[str](standing.flags), "red" if {"returned", "fatal"} & {*standing.flags} else "yellow"
    if isinstance(item, Candidate) and item.amends:
        return ", ".join((f"amends {item.amends.id}", *labels)), "cyan"
    if isinstance(item, Candidate) and item.lost:
        return f"was {item.lost}", "yellow"
    return ", ".join(labels), colour


def services_of(item: Item | Headline) -> list[str]:
    if isinstance(item, Headline):
        return item.tally.services
    if isinstance(item, Candidate):
        return item.proposal.services
    return [] if isinstance(item, Capture) else list(item.services)


def outcome(decision: Decision) -> str:
    """What became of the subject, such as `accepted as slsm-004`."""
    playbook = " in the team playbook" if decision.repo else ""
    match decision.action:
        case "accepted":
            return f"accepted as {decision.target}{playbook}"
        case "confirmed" if decision.target:
            return f"confirmed as {decision.target}{playbook}"
        case "amended":
            return f"attached to {decision.target}{playbook}"
        case "merged":
            return f"merged into {decision.target}"
        case "split":
            return f"split off {decision.target}"
        case "snoozed" if decision.until:
            return f"snoozed until {moment(decision.until)}"
        case "snoozed":
            return f"snoozed until it occurs {decision.threshold:,} times in an hour"
        case "rejected" if decision.reason:
            return f"rejected ({decision.reason})"
    return decision.action


def sentence(decision: Decision, *, undone: bool = False) -> str:
    return f"{'Undone: ' * undone}{decision.subject} {outcome(decision)}: {decision.title}"
