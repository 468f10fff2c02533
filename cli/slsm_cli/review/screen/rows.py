"""The list of the queue or of the decisions."""

import time
from collections.abc import Sequence

from rich.text import Text
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from slsm_cli.review.styling import SEVERITY_STYLES, line
from slsm_cli.review.wording import FOLLOWER_MARK, outcome, services_of, tag
from slsm_cli.text import some_of
from slsm_cli.views.patterns import SEVERITY_MARKS
from slsm_memory.review.queue import Candidate, Item, figures
from slsm_memory.review.ranking import Standing
from slsm_memory.store.decisions import Decision
from slsm_memory.times import ago

Row = Item | Decision

_TICK = Text("✓", "bold green")
_LEAST_TITLE_CELLS = 30
LEGEND = Text("  ").join(
    Text.assemble(mark, (f" {meaning}", "dim"))
    for mark, meaning in (
        *((Text(SEVERITY_MARKS[name], style), name) for name, style in SEVERITY_STYLES.items()),
        (Text("+3", "cyan"), "folded under it"),
        (Text(FOLLOWER_MARK), "follows another"),
        (_TICK, "ticked"),
    )
)


class RowList(OptionList):
    def __init__(self) -> None:
        super().__init__(id="rows", markup=False)
        self.rows: list[Row] = []
        self.ticked: dict[str, Candidate] = {}  # as they were read
        self.is_wide = False  # it has the screen's width, and one line holds a row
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
        self.ticked = {name: row for name, row in self.ticked.items() if name in ids}
        with self.prevent(OptionList.OptionHighlighted):
            if ids == [row.id for row in before]:
                for row in self.rows:
                    self.replace_option_prompt(row.id, self._prompt(row, now))
            else:
                self.set_options(Option(self._prompt(row, now), row.id) for row in self.rows)
            place = next((ids.index(name) for name in wanted if name in ids), min(place, len(ids) - 1))
            self.highlighted = place if ids else None

    def tick(self, rows: Sequence[Row], now: float) -> None:
        """Tick these proposals or, if all of them are ticked, clear them."""
        proposals = {row.id: row for row in rows if isinstance(row, Candidate)}
        if proposals.keys() <= self.ticked.keys():
            self.ticked = {name: row for name, row in self.ticked.items() if name not in proposals}
        else:
            self.ticked |= proposals
        self.show(self.rows, now)

    def forget_order(self) -> None:
        self._places.clear()

    def on_resize(self) -> None:
        self.show(self.rows, time.time())

    def _prompt(self, row: Row, now: float) -> Text:
        title, facts = _title_and_facts(row, now, is_ticked=row.id in self.ticked)
        if not self.is_wide:
            return Text.assemble(title, "\n  ", facts)
        room = self.size.width - 3  # less the gap and the scroll bar
        title.truncate(max(room - facts.cell_len, _LEAST_TITLE_CELLS), overflow="ellipsis", pad=True)
        return Text.assemble(title, "  ", facts)

    def _in_steady_order(self, rows: Sequence[Row]) -> list[Row]:
        """Proposals keep the rank that they were first shown with, so that none moves while a person works down."""
        proposals = [row for row in rows if isinstance(row, Candidate)]
        for proposal in proposals:
            self._places.setdefault(proposal.id, len(self._places))
        others = [row for row in rows if not isinstance(row, Candidate)]
        return [*others, *sorted(proposals, key=lambda proposal: self._places[proposal.id])]


def _title_and_facts(row: Row, now: float, *, is_ticked: bool) -> tuple[Text, Text]:
    if isinstance(row, Decision):
        return line(row.title), Text.assemble(line(f"{row.id} ", "dim"), line(outcome(row), "cyan"))
    severity, occurrences, last_seen = figures(row)
    standing = row.standing if isinstance(row, Candidate) else Standing()
    label, colour = tag(row, standing)
    facts = [line(row.id, "dim"), line(some_of(services_of(row), 1), "blue"), line(label, colour)]
    if last_seen:
        facts += [Text(f"{occurrences:,}×", "dim"), Text(ago(last_seen, now), "dim")]
    mark = Text(SEVERITY_MARKS[severity], SEVERITY_STYLES[severity])
    if is_ticked or standing.follows:
        mark = _TICK if is_ticked else Text(FOLLOWER_MARK, "dim")
    followers = Text(f"+{len(standing.followers)} " * bool(standing.followers), "cyan")
    return Text.assemble(mark, " ", followers, line(row.title)), Text(" ").join(filter(None, facts))
