"""The list on the left."""

from collections.abc import Sequence

from rich.text import Text
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from slsm_cli.review.styling import SEVERITY_STYLES, line
from slsm_cli.review.wording import outcome, tag
from slsm_cli.views.patterns import SEVERITY_MARKS
from slsm_memory.review.queue import Candidate, Item, figures
from slsm_memory.store.decisions import Decision
from slsm_memory.times import ago

Row = Item | Decision


class RowList(OptionList):
    def __init__(self) -> None:
        super().__init__(id="rows", markup=False)
        self.rows: list[Row] = []
        self._places: dict[str, int] = {}

    @property
    def current(self) -> Row | None:
        return None if self.highlighted is None else self.rows[self.highlighted]

    def show(self, rows: Sequence[Row], now: float, select: str | None = None) -> None:
        """The cursor goes to `select`, or else stays on its row, or else in its place."""
        wanted = [select, self.current.id if self.current else None]
        place = self.highlighted or 0
        before, self.rows = self.rows, self._in_steady_order(rows)
        ids = [row.id for row in self.rows]
        with self.prevent(OptionList.OptionHighlighted):
            if ids == [row.id for row in before]:
                for row in self.rows:
                    self.replace_option_prompt(row.id, _prompt(row, now))
            else:
                self.set_options(Option(_prompt(row, now), row.id) for row in self.rows)
            place = next((ids.index(name) for name in wanted if name in ids), min(place, len(ids) - 1))
            self.highlighted = place if ids else None

    def _in_steady_order(self, rows: Sequence[Row]) -> list[Row]:
        """Proposals keep the rank that they were first shown with, so that none moves while a person works down."""
        proposals = [row for row in rows if isinstance(row, Candidate)]
        for proposal in proposals:
            self._places.setdefault(proposal.id, len(self._places))
        others = [row for row in rows if not isinstance(row, Candidate)]
        return [*others, *sorted(proposals, key=lambda proposal: self._places[proposal.id])]


def _prompt(row: Row, now: float) -> Text:
    if isinstance(row, Decision):
        return Text.assemble(line(row.title), "\n", line(f"{row.id} ", "dim"), line(outcome(row), "cyan"))
    severity, occurrences, last_seen = figures(row)
    label, colour = tag(row)
    facts = [line(row.id, "dim"), line(label, colour)]
    if last_seen:
        facts += [Text(f"{occurrences:,}×", "dim"), Text(ago(last_seen, now), "dim")]
    mark = Text(SEVERITY_MARKS[severity], SEVERITY_STYLES[severity])
    return Text.assemble(mark, " ", line(row.title), "\n  ", Text("  ").join(fact for fact in facts if fact))
