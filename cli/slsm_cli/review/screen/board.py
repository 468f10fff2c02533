"""The queue beside its evidence, kept up to date while the daemon runs."""

import asyncio
import time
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
from slsm_cli.review.screen.desk import on_queue
from slsm_cli.review.screen.rows import Row, RowList
from slsm_cli.review.styling import block, line
from slsm_cli.review.wording import EMPTY_QUEUE, NOTHING_DECIDED, outcome
from slsm_memory.errors import SlsmError
from slsm_memory.review.evidence import gather
from slsm_memory.review.queue import Queue
from slsm_memory.store.decisions import Decision
from slsm_memory.times import ago

ROWS_LOADED = 200
_REFRESH_SECONDS = 2
_REST_PER_WORK = 20  # a long queue is refreshed less often, so that an open screen stays cheap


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
        Binding("enter", "zoom", show=False),
        Binding("escape", "back", show=False),
    ]

    def __init__(self) -> None:
        super().__init__()
        self.list = RowList()
        self.showing_decided = False
        self.as_read: Row | None = None  # the row that the person last turned to, as it was then
        self._followed: tuple[str, type] | None = None
        self._filter = Input(placeholder="Filter", id="filter", compact=True)
        self._side = Vertical(self._filter, self.list, id="side")
        self._evidence = Static(id="evidence")
        self._pane = VerticalScroll(self._evidence, id="pane")
        self._status = Static(id="status")
        self._trouble = False

    def compose(self) -> ComposeResult:
        yield Horizontal(self._side, self._pane)
        yield self._status
        yield Footer(compact=True)

    def on_mount(self) -> None:
        self._side.border_subtitle = "/ filter · ? help"
        self._keep_fresh()

    def tell(self, text: str, style: str = "") -> None:
        self._status.update(line(text, style))
        self._trouble = False

    async def reload(self, select: str | None = None, *, unasked: bool = False) -> None:
        decided, words = self.showing_decided, self._filter.value
        try:
            rows = await on_queue(lambda queue: (queue.decided if decided else queue.items)(words, ROWS_LOADED))
        except SlsmError as error:
            self._complain(error)
            return
        if self._trouble:
            self.tell("")
        if (decided, words) == (self.showing_decided, self._filter.value):
            self.list.show(rows, time.time(), select)
            count = f"first {ROWS_LOADED}" if len(rows) == ROWS_LOADED else len(rows)
            self._side.border_title = f"{'Decided' if decided else 'Queue'} · {count}"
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
            self._evidence.update(await on_queue(lambda queue: _view(queue, row)) if row else self._empty_view())
        except SlsmError as error:
            self._evidence.update(block(str(error), "red"))
        self._pane.border_title = line(row.id if row else "")
        self._pane.border_subtitle = "space more · enter zoom" if row else ""

    @work(group="refresh")
    async def _keep_fresh(self) -> None:
        while True:
            started = time.process_time()
            await self.reload(unasked=True)
            spent = time.process_time() - started
            await asyncio.sleep(_REFRESH_SECONDS + _REST_PER_WORK * spent * (len(self.list.rows) / ROWS_LOADED))

    def _complain(self, error: SlsmError) -> None:
        """Stays up until the queue can be read again, as when a playbook was saved half written."""
        self.tell(str(error), "red")
        self._trouble = True

    def _empty_view(self) -> Text:
        if self._filter.value:
            return Text("Nothing matches the filter. Esc clears it.")
        text = Text(NOTHING_DECIDED if self.showing_decided else f"{EMPTY_QUEUE}\n\nNew proposals appear here at once.")
        text.highlight_regex("`[^`]+`", "cyan")
        return text


def _view(queue: Queue, row: Row) -> RenderableType:
    if not isinstance(row, Decision):
        return evidence_view(gather(queue, row), queue.now)
    verdict = block(f"{row.id} was {outcome(row)}, {ago(row.time, queue.now)}.\n", "cyan")
    if row.action == "discarded" and row.trail.before:
        return Group(verdict, evidence_view(gather(queue, row.trail.before), queue.now))
    written = queue.library.get(row.target or "")
    return Group(verdict, evidence_view(gather(queue, written or queue.item(row.id)), queue.now))
