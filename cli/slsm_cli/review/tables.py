"""The queue and the decisions as tables."""

from collections.abc import Sequence

from slsm_cli.output import say
from slsm_cli.review.wording import FOLLOWER_MARK, folded_away, outcome, services_of, tag
from slsm_cli.text import some_of
from slsm_cli.views.columns import shortened, show_columns
from slsm_memory.drafts.captures import Capture
from slsm_memory.drafts.proposals import Headline
from slsm_memory.review.queue import Candidate, Item, Returned, figures
from slsm_memory.review.ranking import Ranking, Standing, View
from slsm_memory.store.decisions import Decision
from slsm_memory.times import ago

_IDS_SHOWN = 6
_SERVICE_WIDTH = 24


def show_queue(items: Sequence[Item | Headline], ranking: Ranking, view: View, now: float) -> None:
    rows, hidden = [], set[str]()
    for item in items:
        standing = ranking.standing(item.id)
        rows.append(_row(item, standing, now))
        if view.folded and standing.followers:
            rows.append(("", "", "", "", "", f"{FOLLOWER_MARK} followed by {some_of(standing.followers, _IDS_SHOWN)}"))
            hidden.update(standing.followers)
    show_columns(("ID", "Severity", "Count", "Last seen", "Service", "Title"), rows, {"Count"})
    say()
    if view.folded and (hidden := hidden.union(ranking.strays())):
        say(folded_away(len(hidden), "`slsm review list --all`"), "dim")
    for first_of_its_kind in {type(item): item for item in reversed(items) if not isinstance(item, Headline)}.values():
        say(_next_step(first_of_its_kind), "dim")


def show_decided(decisions: Sequence[Decision], now: float) -> None:
    rows = [(each.subject, ago(each.time, now), f"{outcome(each)}: {each.title}") for each in decisions]
    show_columns(("ID", "When", "Decision"), rows)
    say("\n`slsm review reopen ID` puts a rejected, snoozed or resolved one back in the queue.", "dim")


def _row(item: Item | Headline, standing: Standing, now: float) -> tuple[str, ...]:
    severity, occurrences, last_seen = figures(item)
    label, _ = tag(item, standing)
    count, when = (f"{occurrences:,}", ago(last_seen, now)) if last_seen else ("", "")
    title = " ".join(filter(None, (FOLLOWER_MARK * bool(standing.follows), label and f"({label})", item.title)))
    return item.id, severity, count, when, shortened(some_of(services_of(item), 2), _SERVICE_WIDTH), title


def _next_step(item: Item) -> str:
    if isinstance(item, Candidate):
        return f"Next: `slsm review show {item.id}`, then `slsm review accept {item.id} --fix STEP`."
    if isinstance(item, Returned):
        return f"A regression leaves the queue with `slsm review acknowledge {item.id}`."
    if isinstance(item, Capture):
        return f"Read an agent's fix with `slsm review show {item.id}`, then `confirm` or `discard` it."
    return f"Keep an agent's pattern with `slsm review confirm {item.id}`, or `discard` it."
