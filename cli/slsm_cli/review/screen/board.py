"""The queue beside its evidence, kept up to date while the daemon runs."""

import asyncio
import time
from collections.abc import Iterable, Sequence
from typing import ClassVar

from rich.console import Group, RenderableType
from rich.text import Text
from textual import on, work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.screen import Screen
from textual.widgets import Footer, Input, OptionList, Static

from slsm_cli.review.evidence_view import evidence_view
from slsm_cli.review.screen.desk import Notebook, on_queue
from slsm_cli.review.screen.rows import LEGEND, Row, RowList
from slsm_cli.review.styling import block, line
from slsm_cli.review.wording import EMPTY_QUEUE, NOTHING_DECIDED, folded_away, outcome
from slsm_memory.errors import SlsmError
from slsm_memory.reports.trends import DAY, HOUR
from slsm_memory.review.evidence import Evidence, Finder, PatternEvidence, gather
from slsm_memory.review.queue import Queue
from slsm_memory.review.ranking import ORDERS, View
from slsm_memory.store.decisions import Decision
from slsm_memory.times import ago

ROWS_LOADED = 200
_AGES = {"": 0, "last hour": HOUR, "last day": DAY, "last week": 7 * DAY}
_WIDE_COLUMNS = 110  # from here on, the evidence is beside the queue and not under it
_REFRESH_SECONDS = 2
_REST_PER_WORK = 10  # a long queue is refreshed less often, so that an open screen stays cheap


class Board(Screen[None]):
    AUTO_FOCUS = "#rows"
    # Priority bindings run in the order of the key presses, however far a person types ahead.
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("down,j", "move(1)", show=False, priority=True),
        Binding("up,k", "move(-1)", show=False, priority=True),
        Binding("space,pagedown", "page(1)", show=False, priority=True),
        Binding("b,pageup", "page(-1)", show=False, priority=True),
        Binding("slash", "filter", show=False, priority=True),
        Binding("d", "switch_list", show=False, priority=True),
        Binding("v", "tick", show=False, priority=True),
        Binding("V", "tick_all", show=False, priority=True),
        Binding("z", "rearrange('fold')", show=False, priority=True),
        Binding("S", "rearrange('order')", show=False, priority=True),
        Binding("w", "rearrange('age')", show=False, priority=True),
        Binding("enter", "zoom", show=False),
        Binding("escape", "back", show=False),
    ]

    def __init__(self) -> None:
        super().__init__()
        self.list = RowList()
        self.showing_decided = False
        self.as_read: Row | None = None  # the row that the person last turned to, as it was then
        self.notebook = Notebook()
        self.shown: Evidence | PatternEvidence | None = None  # in the pane
        self._followed: tuple[str, type] | None = None
        self._filter = Input(placeholder="Filter", id="filter", compact=True)
        self._side = Vertical(self._filter, self.list, id="side")
        self._evidence = Static(id="evidence")
        self._pane = VerticalScroll(self._evidence, id="pane")
        self._status = Static(LEGEND, id="status")
        self._trouble = False
        self._order, self._age, self._folded, self._strays = "urgent", "", True, 0

    def compose(self) -> ComposeResult:
        yield Horizontal(self._side, self._pane, id="halves")
        yield self._status
        yield Footer(compact=True)

    def on_mount(self) -> None:
        self._keep_fresh()

    def on_resize(self) -> None:
        self.list.is_wide = self.size.width < _WIDE_COLUMNS
        self.set_class(self.list.is_wide, "-narrow")

    def tell(self, text: str, style: str = "") -> None:
        self._status.update(line(text, style) if text else LEGEND)
        self._trouble = False

    async def reload(self, select: str | None = None, *, unasked: bool = False) -> None:
        asked = decided, words, order, age, folded = self._listing

        def load(queue: Queue) -> tuple[Sequence[Row], int]:
            if decided:
                return queue.decided(words, ROWS_LOADED), 0
            view = View(order, queue.now - _AGES[age] if age else 0, folded=folded)
            return queue.items(words, ROWS_LOADED, view), len(queue.ranking.strays())

        try:
            rows, self._strays = await on_queue(load)
        except SlsmError as error:
            self._complain(error)
            return
        if self._trouble:
            self.tell("")
        if asked == self._listing:
            self.list.show(rows, time.time(), select)
            count = f"first {ROWS_LOADED}" if len(rows) == ROWS_LOADED else len(rows)
            remarks = () if decided else (age, f"by {order}" * (order != "urgent"))
            self._side.border_title = f"{'Decided' if decided else 'Queue'} · {count}"
            self._side.border_subtitle = " · ".join(filter(None, remarks)) or "/ filter"
            read = self.as_read
            self._follow_cursor()
            if unasked and read and rows:  # a row that slid under the cursor has not been read
                self.as_read = read

    def action_move(self, step: int) -> None:
        if self._pane.has_focus:
            self._pane.scroll_relative(y=step, animate=False)
        elif self.list.highlighted is not None:
            self.list.highlighted = max(self.list.highlighted + step, 0)
            self._follow_cursor()

    def action_tick(self) -> None:
        if row := self.list.current:
            self._tick([row])
            self.action_move(1)

    def action_tick_all(self) -> None:
        self._tick(self.list.rows)

    async def action_rearrange(self, aspect: str) -> None:
        if aspect == "order":
            self._order = _next(ORDERS, self._order)
        elif aspect == "age":
            self._age = _next(_AGES, self._age)
        else:
            self._folded = not self._folded
        self.list.forget_order()
        await self.reload()

    def action_page(self, step: int) -> None:
        self._pane.scroll_relative(y=step * (self._pane.size.height - 1), animate=False)

    def action_filter(self) -> None:
        self._side.display = self._filter.display = True
        self.set_focus(self._filter)

    async def action_switch_list(self) -> None:
        self.showing_decided = not self.showing_decided
        await self.reload()

    @on(OptionList.OptionSelected)
    def action_zoom(self) -> None:
        self._side.display = not self._side.display
        self.set_focus(self.list if self._side.display else self._pane)

    async def action_back(self) -> None:
        if not self._side.display:
            self.action_zoom()
        elif self.list.ticked:
            self._tick(list(self.list.ticked.values()))
        elif self._filter.display:
            self._filter.clear()
            self._leave_filter()
        elif self.showing_decided:
            await self.action_switch_list()

    @on(Input.Submitted)
    def _leave_filter(self) -> None:
        self._filter.display = bool(self._filter.value)
        self.set_focus(self.list)

    @on(Input.Changed)
    @work(exclusive=True, group="filter")
    async def _apply_filter(self) -> None:
        await self.reload()

    @on(OptionList.OptionHighlighted)
    def _follow_cursor(self) -> None:
        row = self.list.current
        followed = (row.id, type(row)) if row else None
        if followed != self._followed:
            self._followed, self.as_read = followed, row
            self._pane.scroll_home(animate=False)
        self.refresh_bindings()
        self._show_evidence(row)

    @work(exclusive=True, group="evidence")
    async def _show_evidence(self, row: Row | None) -> None:
        try:
            found = await on_queue(lambda queue: _view(queue, row, self.notebook.find)) if row else None
            self.shown, view = found or (None, self._empty_view())
            self._evidence.update(view)
        except SlsmError as error:
            self.shown = None
            self._evidence.update(block(str(error), "red"))
        self._pane.border_title = line(row.id if row else "")
        self._pane.border_subtitle = "space more · enter zoom" if row else ""

    @work(group="refresh")
    async def _keep_fresh(self) -> None:
        while True:
            started = time.process_time() - time.thread_time()  # drawing, in this thread, is left out
            await self.reload(unasked=True)
            spent = time.process_time() - time.thread_time() - started
            await asyncio.sleep(_REFRESH_SECONDS + _REST_PER_WORK * spent)

    @property
    def _listing(self) -> tuple[bool, str, str, str, bool]:
        return self.showing_decided, self._filter.value, self._order, self._age, self._folded

    def _tick(self, rows: Sequence[Row]) -> None:
        self.list.tick(rows, time.time())
        self.tell(f"{len(self.list.ticked):,} ticked. Esc clears them." if self.list.ticked else "")
        self.refresh_bindings()

    def _complain(self, error: SlsmError) -> None:
        """Stays up until the queue can be read again, as when a playbook was saved half written."""
        self.tell(str(error), "red")
        self._trouble = True

    def _empty_view(self) -> Text:
        if self._filter.value:
            return Text("Nothing matches the filter. Esc clears it.")
        if not self.showing_decided and self._age:
            return Text(f"Nothing in the queue has occurred in the {self._age}. Press w to look further back.")
        if self._strays:
            return Text(folded_away(self._strays, "The z key"))
        text = Text(NOTHING_DECIDED if self.showing_decided else f"{EMPTY_QUEUE}\n\nNew proposals appear here at once.")
        text.highlight_regex("`[^`]+`", "cyan")
        return text


def _next(choices: Iterable[str], current: str) -> str:
    names = list(choices)
    return names[(names.index(current) + 1) % len(names)]


def _view(queue: Queue, row: Row, find: Finder) -> tuple[Evidence | PatternEvidence, RenderableType]:
    if not isinstance(row, Decision):
        evidence = gather(queue, row, find)
        return evidence, evidence_view(evidence, queue.now, has_keys=True)
    verdict = block(f"{row.id} was {outcome(row)}, {ago(row.time, queue.now)}.\n", "cyan")
    discarded = row.trail.before if row.action == "discarded" else None
    evidence = gather(queue, discarded or queue.library.get(row.target or "") or queue.item(row.id), find)
    return evidence, Group(verdict, evidence_view(evidence, queue.now))
