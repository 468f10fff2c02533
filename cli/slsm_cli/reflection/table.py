"""The totals of a reflection, as JSON and as a table."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from slsm_cli import output
from slsm_cli.text import counted
from slsm_cli.views.columns import show_columns
from slsm_cli.views.proposals import proposal_json
from slsm_daemon.sources.base import Health
from slsm_memory.patterns import Fix
from slsm_memory.reports.totals import Row, Totals
from slsm_memory.times import Window, ago, iso, moment
from slsm_reflect.diagnosis.routes import is_route
from slsm_reflect.diagnosis.templates import unescaped
from slsm_reflect.tuples import NamedTuple

if TYPE_CHECKING:
    from slsm_cli.reflection.outlook import Outlook


class ReflectionTable(NamedTuple):
    totals: Totals
    days: int | None
    min_count: int
    dry_run: bool
    noun: str  # what the events are called
    window: Window
    health: Sequence[Health]

    @property
    def unread(self) -> int:
        """How many inputs were skipped, or could not be read to their end."""
        return sum(bool(report.skipped or report.fault) for report in self.health)

    def as_json(self) -> dict[str, object]:
        return {
            "days": self.days,
            "minCount": self.min_count,
            "dryRun": self.dry_run,
            "events": self.totals.events,
            "totalRecurringErrors": self.totals.recurring,
            "newPatternsFound": len(self.totals.new),
            "knownPatternMatches": self.totals.known,
            "patterns": [_row_json(row) for row in self.totals.rows],
            "notices": [
                {"name": report.origin, "notice": report.notice, "skipped": report.skipped}
                for report in self.health
                if report.notice
            ],
        }

    def show(self, outlook: "Outlook", now: float) -> None:
        rows, cells = [row for row in self.totals.rows if row.proposal.id not in outlook.folded], []
        for row in rows:
            cells.append((f"{row.occurrences:,}", ago(row.last_seen, now), self._standing(row), _wording(row)))
            if fixes := outlook.fixes[row.proposal.id]:
                cells.append(("", "", "", _fix_line(fixes)))
        if rows:
            show_columns(("COUNT", "LAST SEEN", "STATUS", "TEMPLATE"), cells, right={"COUNT"})
            if hidden := self.totals.recurring - len(outlook.folded) - len(rows):
                output.say(f"and {hidden:,} more", "dim")
            output.say()
        output.say(self._headline(len(outlook.folded)))
        if outlook.folded:
            output.say(f"Folded, because they only echo or follow other problems: {len(outlook.folded):,} more.", "dim")
        if advice := self._advice(outlook):
            output.say(advice, "bold")

    def _standing(self, row: Row) -> str:
        if row.known:
            return f"known {row.known}"
        word = "new" if row.proposal.status == "pending" else row.proposal.status
        return word if self.dry_run else f"{word} {row.proposal.id}"

    def _headline(self, folded: int) -> str:
        totals = self.totals
        window = f" in the last {counted(self.days, 'day')}" if self.days else ""
        if self.window.since or self.window.until:
            window = "".join(f" {word} {moment(time)}" for word, time in self.window._asdict().items() if time)
        if not totals.events and self.unread:
            return f"{counted(self.unread, 'source')} could not be read in full. The rest held no {self.noun}{window}."
        if not totals.events:
            return f"No {self.noun}s{window}."
        found = f"{counted(totals.events, self.noun)}{window}"
        if not totals.recurring:
            return f"{found}, and none recurs {counted(self.min_count, 'time')} or more."
        problems = counted(totals.recurring - folded, "recurring problem")
        return f"{found}. {problems}: {len(totals.new) - folded:,} new, {totals.known:,} known."

    def _advice(self, outlook: "Outlook") -> str | None:
        totals = self.totals
        if new := len(totals.new) - len(outlook.folded):
            if self.dry_run:
                return "Nothing was stored. Run it without --dry-run to queue them."
            others = max(outlook.waiting - new, 0)
            return "Next: slsm review" + f" (with {counted(others, 'proposal')} from earlier)" * bool(others)
        if known := next((row.known for row in totals.rows if row.known), None):
            return f"Next: slsm playbook get {known}"
        if totals.events and not totals.recurring:
            return "To see them all, add --min-count 1."
        if not totals.events and self.days:
            return "To look further back, raise --days."
        return None


def _wording(row: Row) -> str:
    """Several bugs may have one message, and only their places tell them apart."""
    template, place = unescaped(row.proposal.template), row.proposal.place
    if is_route(row.proposal.template):
        return row.proposal.title
    return f"{template}  (in {place})" if place else template


def _fix_line(fixes: Sequence[Fix]) -> str:
    first, lead = fixes[0], f"Step 1 of {len(fixes)}" if fixes[1:] else "Fix"
    step = f"{first.step}{' (destructive)' * first.destructive}"
    return f"→ {lead}: {step}" + f": `{first.command}`" * bool(first.command)


def _row_json(row: Row) -> dict[str, object]:
    return {
        **proposal_json(row.proposal),
        "occurrences": row.occurrences,
        "firstSeen": iso(row.first_seen),
        "lastSeen": iso(row.last_seen),
        "status": row.proposal.status,
        "isNew": not row.known and row.proposal.status == "pending",
        "known": row.known,
    }
