"""The small questions that an action asks. Each gives None when it is cancelled."""

from collections.abc import Sequence
from typing import ClassVar, Generic, TypeVar

from rich.table import Column, Table
from rich.text import Text
from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical, VerticalScroll
from textual.screen import ModalScreen
from textual.widgets import Input, OptionList, SelectionList, Static
from textual.widgets.option_list import Option

from slsm_cli.review.styling import line

T = TypeVar("T")


class Dialog(ModalScreen[T | None], Generic[T]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "dismiss")]

    def __init__(self, heading: str, keys: str) -> None:
        super().__init__()
        self._heading, self._keys = heading, keys

    def frame(self) -> Vertical:
        frame = Vertical(classes="dialog")
        frame.border_title, frame.border_subtitle = line(self._heading), line(self._keys)
        return frame


class Question(Dialog[str]):
    def __init__(self, heading: str, placeholder: str, verb: str) -> None:
        super().__init__(heading, f"enter {verb} · esc cancel")
        self._placeholder = placeholder

    def compose(self) -> ComposeResult:
        with self.frame():
            yield Input(placeholder=self._placeholder, compact=True)

    @on(Input.Submitted)
    def _answer(self, event: Input.Submitted) -> None:
        self.dismiss(event.value.strip())


class Choice(Dialog[str]):
    """One of these, by its key. Typing narrows them."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("up", "move(-1)"), Binding("down", "move(1)")]

    def __init__(self, heading: str, choices: dict[str, Text], verb: str) -> None:
        super().__init__(heading, f"↑↓ choose · enter {verb} · esc cancel")
        self._choices = choices
        self._list = OptionList(markup=False, compact=True)
        self._list.can_focus = False
        self._narrow("")

    def compose(self) -> ComposeResult:
        with self.frame():
            yield Input(placeholder="Type to narrow the list", compact=True)
            yield self._list

    def action_move(self, step: int) -> None:
        self._list.action_cursor_down() if step > 0 else self._list.action_cursor_up()

    @on(Input.Changed)
    def _typed(self, event: Input.Changed) -> None:
        self._narrow(event.value)

    @on(Input.Submitted)
    @on(OptionList.OptionSelected)
    def _choose(self) -> None:
        if option := self._list.highlighted_option:
            self.dismiss(option.id)

    def _narrow(self, words: str) -> None:
        self._list.set_options(
            Option(label, key)
            for key, label in self._choices.items()
            if all(word in label.plain.casefold() for word in words.casefold().split())
        )
        self._list.action_first()


class Confirmation(Dialog[T]):
    """What there is to know, and the ways to go on."""

    def __init__(self, heading: str, facts: Sequence[str], answers: Sequence[tuple[str, T]]) -> None:
        super().__init__(heading, "↑↓ choose · enter go on · esc cancel")
        self._facts, self._answers = facts, answers

    def compose(self) -> ComposeResult:
        with self.frame():
            yield from (Static(line(fact, "yellow")) for fact in self._facts)
            yield OptionList(*(label for label, _ in self._answers), markup=False, compact=True)

    @on(OptionList.OptionSelected)
    def _choose(self, event: OptionList.OptionSelected) -> None:
        self.dismiss(self._answers[event.option_index][1])


class Ticks(Dialog[list[int]]):
    """Some of these, by their keys. The one under the cursor is also shown in full."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter", "choose", priority=True)]

    def __init__(self, heading: str, choices: Sequence[tuple[Text, int]], verb: str) -> None:
        super().__init__(heading, f"space tick · enter {verb} · esc cancel")
        self._labels = [label for label, _ in choices]
        self._list = SelectionList[int](*choices, compact=True)

    def compose(self) -> ComposeResult:
        with self.frame():
            yield self._list
            yield Static(id="in-full")

    @on(SelectionList.SelectionHighlighted)
    def _show_in_full(self, event: SelectionList.SelectionHighlighted[int]) -> None:
        self.query_one("#in-full", Static).update(self._labels[event.selection_index])

    def action_choose(self) -> None:
        self.dismiss(self._list.selected or [self._list.get_option_at_index(self._list.highlighted or 0).value])


class Help(Dialog[None]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("question_mark,q,enter", "dismiss")]

    def __init__(self, keys: Sequence[tuple[str, str]]) -> None:
        super().__init__("Keys and marks", "esc close")
        self._table = Table.grid(Column(style="bold cyan", justify="right"), Column(), padding=(0, 2))
        for row in keys:
            self._table.add_row(*row)

    def compose(self) -> ComposeResult:
        with self.frame(), VerticalScroll():
            yield Static(self._table)
