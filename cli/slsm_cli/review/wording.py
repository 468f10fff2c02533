"""The words for what waits in the queue, and for what was decided."""

from slsm_memory.review.proposals import Headline
from slsm_memory.review.queue import Candidate, Item, Returned
from slsm_memory.store.decisions import Decision
from slsm_memory.times import moment

EMPTY_QUEUE = (
    "Nothing waits for review. `slsm reflect PATH` finds the errors that recur in a log, "
    "and `slsm watch add PATH` keeps looking."
)
NOTHING_DECIDED = "Nothing has been decided yet."


def tag(item: Item | Headline) -> tuple[str, str]:
    """What sets an item apart from a plain proposal, if anything, and its colour."""
    if isinstance(item, Headline):
        return "", ""
    if isinstance(item, Returned):
        return "regression", "red"
    if not isinstance(item, Candidate):
        return "added by an agent", "magenta"
    if item.amends:
        return f"amends {item.amends.id}", "cyan"
    return f"was {item.lost}" if item.lost else "", "yellow"


def outcome(decision: Decision) -> str:
    """What became of the subject, such as `accepted as slsm-004`."""
    playbook = " in the team playbook" if decision.repo else ""
    match decision.action:
        case "accepted":
            return f"accepted as {decision.target}{playbook}"
        case "amended":
            return f"attached to {decision.target}{playbook}"
        case "merged":
            return f"merged into {decision.target}"
        case "split":
            return f"split off {decision.target}"
        case "snoozed" if decision.until:
            return f"snoozed until {moment(decision.until)} UTC"
        case "snoozed":
            return f"snoozed until it occurs {decision.threshold:,} times in an hour"
        case "rejected" if decision.reason:
            return f"rejected ({decision.reason})"
    return decision.action


def sentence(decision: Decision, *, undone: bool = False) -> str:
    return f"{'Undone: ' * undone}{decision.subject} {outcome(decision)}: {decision.title}"
