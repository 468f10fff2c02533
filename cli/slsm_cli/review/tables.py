"""The queue and the decisions as tables."""

from collections.abc import Sequence

from slsm_cli.output import say
from slsm_cli.review.wording import outcome, tag
from slsm_cli.views.columns import show_columns
from slsm_memory.review.proposals import Headline
from slsm_memory.review.queue import Candidate, Item, Returned, figures
from slsm_memory.store.decisions import Decision
from slsm_memory.times import ago


def show_queue(items: Sequence[Item | Headline], now: float) -> None:
    show_columns(("ID", "Severity", "Count", "Last seen", "Title"), [_row(item, now) for item in items], {"Count"})
    say()
    for first_of_its_kind in {type(item): item for item in reversed(items) if not isinstance(item, Headline)}.values():
        say(_next_step(first_of_its_kind), "dim")


def show_decided(decisions: Sequence[Decision], now: float) -> None:
    rows = [(each.subject, ago(each.time, now), f"{outcome(each)}: {each.title}") for each in decisions]
    show_columns(("ID", "When", "Decision"), rows)
    say("\n`slsm review reopen ID` puts a rejected or snoozed one back in the queue.", "dim")


def _row(item: Item | Headline, now: float) -> tuple[str, ...]:
    severity, occurrences, last_seen = figures(item)
    label, _ = tag(item)
    count, when = (f"{occurrences:,}", ago(last_seen, now)) if last_seen else ("", "")
    return item.id, severity, count, when, f"({label}) {item.title}" if label else item.title


def _next_step(item: Item) -> str:
    if isinstance(item, Candidate):
        return f"Next: `slsm review show {item.id}`, then `slsm review accept {item.id} --fix STEP`."
    if isinstance(item, Returned):
        return f"A regression leaves the queue with `slsm review acknowledge {item.id}`."
    return f"Keep an agent's pattern with `slsm review confirm {item.id}`, or `discard` it."
