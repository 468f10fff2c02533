"""The keys that decide. Each calls what the subcommand of the same name calls."""

from collections import Counter
from collections.abc import Callable
from typing import ClassVar, TypeVar

import click
from rapidfuzz import fuzz
from rich.text import Text
from textual.app import SuspendNotSupported
from textual.binding import Binding, BindingType

from slsm_cli.review.editor import accept_in_editor
from slsm_cli.review.screen.board import Board
from slsm_cli.review.screen.desk import on_queue
from slsm_cli.review.screen.dialogs import Choice, Confirmation, Dialog, Help, Question, Ticks
from slsm_cli.review.screen.form import AcceptForm, Subject
from slsm_cli.review.screen.rows import Row
from slsm_cli.review.styling import line, template
from slsm_cli.review.wording import doubt_lines, outcome, sentence
from slsm_cli.text import counted, some_of
from slsm_memory.drafts.captures import Capture
from slsm_memory.drafts.proposals import Headline
from slsm_memory.errors import SlsmError
from slsm_memory.patterns import Pattern
from slsm_memory.review import decisions
from slsm_memory.review.acceptance import Wish, accept, doubts_about
from slsm_memory.review.evidence import Evidence
from slsm_memory.review.queue import Candidate, Queue, Returned
from slsm_memory.review.undo import undo
from slsm_memory.store.decisions import Decision
from slsm_memory.times import parse_duration

T = TypeVar("T")
R = TypeVar("R", bound=Row)

_IDS_SHOWN = 5
_CHOICES_SHOWN = 500
_UNTIL_IT_ESCALATES = "escalates"
_SNOOZES = {_UNTIL_IT_ESCALATES: "Until it escalates", "1h": "1 hour", "1d": "1 day", "1w": "1 week", "30d": "30 days"}
_KEYS = (
    ("↑ ↓ j k", "Move through the list"),
    ("space b", "Scroll the evidence down, or up"),
    ("enter", "Give the evidence the whole width"),
    ("/", "Filter by words; esc clears the filter"),
    ("d", "Switch between the queue and what was decided"),
    ("S w", "Change the order; show only the last hour, day or week"),
    ("z", "Unfold what only echoes or follows another problem"),
    ("v V", "Tick this one, or all, for a, r, s, f or m"),
    ("a", "Accept, amend, confirm or acknowledge: see the last line"),
    ("y e", "Accept the draft that is shown; accept in $EDITOR"),
    ("n", "Accept an amendment as a new pattern instead"),
    ("t", "Attach to one of your patterns, as another symptom"),
    ("m", "Merge with another proposal"),
    ("x", "Split some of its shapes off"),
    ("r", "Reject, with its variants; discard an agent's fix"),
    ("s", "Snooze for a time, or until it escalates"),
    ("f", "Fixed: resolve it, and flag it if it returns"),
    ("o", "Reopen what was rejected, snoozed or resolved"),
    ("u q", "Undo the last decision, and again for the one before; quit"),
    ("! * -", "Marks: high, medium or low severity"),
    ("+3 ↳", "Three proposals are folded under it; it is one of those"),
)


def _actions_on(row: Row | None) -> set[str]:
    if isinstance(row, Candidate):
        accepting = {"amend", "new"} if row.amends else {"accept", "take"}
        return accepting | {"edit", "attach", "merge", "split", "reject", "snooze", "resolve"}
    if isinstance(row, Decision):
        return {"reopen"} if row.action in ("rejected", "snoozed", "resolved") else set()
    if isinstance(row, Returned):
        return {"acknowledge"}
    return {"confirm", "discard"} if row else set()


_ON_TICKED = {"accept", "reject", "snooze", "resolve", "merge"}
_NOT_IN_FOOTER = {"edit", "split", "take", "attach"}  # it has 80 columns
_ROW_KEYS = {
    "accept": "a", "amend": "a", "confirm": "a", "acknowledge": "a", "new": "n", "reject": "r", "discard": "r",
    "snooze": "s", "resolve": "f", "edit": "e", "attach": "t", "merge": "m", "split": "x", "reopen": "o",
    "take": "y",
}  # fmt: skip


class ReviewScreen(Board):
    BINDINGS: ClassVar[list[BindingType]] = [
        *(
            Binding(key, action, action, show=action not in _NOT_IN_FOOTER, priority=True)
            for action, key in _ROW_KEYS.items()
        ),
        Binding("u", "undo", "undo", priority=True),
        Binding("q", "app.quit", "quit", priority=True),
        Binding("question_mark", "help", "help", priority=True),
    ]

    def __init__(self) -> None:
        super().__init__()
        self.transcript: list[str] = []

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action not in _ROW_KEYS or action in (_ON_TICKED if self.list.ticked else _actions_on(self.list.current))

    async def action_accept(self) -> None:
        if self.list.ticked:
            await self._accept_ticked()
        elif (candidate := self._unchanged(Candidate)) and (
            subject := await self._ask(lambda queue: Subject.load(queue, candidate.id, self.notebook.find))
        ):
            await self.app.push_screen(AcceptForm(subject._replace(candidate=candidate)), self._report)

    action_new = action_accept

    async def action_take(self) -> None:
        """Only a draft that is on the screen is taken."""
        if not (candidate := self._unchanged(Candidate)):
            return
        shown = self.shown
        if isinstance(shown, Evidence) and shown.candidate.id == candidate.id and any(shown.draft.drafts):
            wish = Wish(revision=shown.candidate.revision, changes=shown.findings.changes)
            await self._decide(lambda queue: accept(queue, [candidate.id], wish))
        else:
            self.tell(f"No draft is shown for {candidate.id}. Press a to write its fix.", "yellow")

    async def action_amend(self) -> None:
        if candidate := self._unchanged(Candidate):
            await self._decide(lambda queue: accept(queue, [candidate.id], Wish(revision=candidate.revision)))

    async def action_edit(self) -> None:
        if not (candidate := self._unchanged(Candidate)):
            return
        made = None
        try:
            with self.app.suspend():
                try:
                    made = accept_in_editor(candidate.id, Wish())
                except (SlsmError, OSError, click.ClickException, click.Abort) as error:
                    self.tell(str(error), "red")  # caught here, or the screen would not resume
        except SuspendNotSupported:
            self.tell("This terminal cannot open an editor. Press a for the form.", "red")
        await self._report(made)

    async def action_attach(self) -> None:
        if not (candidate := self._unchanged(Candidate)):
            return
        patterns = await self._ask(lambda queue: queue.library.patterns())
        met = await self._ask(lambda queue: queue.companions(candidate.id)) or Counter()
        if patterns == []:
            self.tell("Your playbook has no pattern to attach this to yet. Press a to make one.", "yellow")
        elif patterns:
            choices = _likeliest_first(candidate, met, [(each, (*each.symptoms, each.title)[0]) for each in patterns])
            await self._decide_after(
                Choice(f"Attach {candidate.id} to", choices, "attach"),
                lambda queue, chosen: accept(
                    queue, [candidate.id], Wish(attach_to=chosen, revision=candidate.revision)
                ),
            )

    async def action_merge(self) -> None:
        if self.list.ticked:
            if ids := self._chosen():
                await self._decide(lambda queue: decisions.merge(queue, ids))
            return
        if not (candidate := self._unchanged(Candidate)):
            return
        found = await self._ask(lambda queue: (queue.outline(), queue.companions(candidate.id)))
        rows, met = found or ([], Counter())
        others = [row for row in rows if isinstance(row, Headline) and row.id != candidate.id]
        if not others:
            self.tell("The queue holds no other proposal to merge this with.", "yellow")
            return
        choices = _likeliest_first(candidate, met, [(other, other.template) for other in others])
        await self._decide_after(
            Choice(f"Merge {candidate.id} with", choices, "merge"),
            lambda queue, chosen: decisions.merge(queue, [candidate.id, chosen]),
        )

    async def action_split(self) -> None:
        if not (candidate := self._unchanged(Candidate)):
            return
        proposal = candidate.proposal
        if len(proposal.shapes) == 1:
            self.tell(f"All the errors of {proposal.id} have one shape, so there is nothing to split off.", "yellow")
            return
        shapes = [(Text(f"{each.events:,}× ") + template(each.template), each.id) for each in proposal.shapes]
        await self._decide_after(
            Ticks(f"Split off {proposal.id}", shapes, "split"),
            lambda queue, chosen: decisions.split(queue, proposal.id, chosen),
        )

    async def action_reject(self) -> None:
        if not (ids := self._chosen()):
            return
        await self._decide_after(
            Question(f"Reject {some_of(ids, _IDS_SHOWN)}", "Why? You can leave this empty.", "reject"),
            lambda queue, reason: decisions.reject(queue, ids, reason),
        )

    async def action_snooze(self) -> None:
        if not (ids := self._chosen()):
            return
        await self._decide_after(
            Choice(
                f"Snooze {some_of(ids, _IDS_SHOWN)}", {key: Text(label) for key, label in _SNOOZES.items()}, "snooze"
            ),
            lambda queue, chosen: decisions.snooze(
                queue, ids, None if chosen == _UNTIL_IT_ESCALATES else parse_duration(chosen)
            ),
        )

    async def action_resolve(self) -> None:
        if ids := self._chosen():
            await self._decide(lambda queue: decisions.resolve(queue, ids))

    async def action_confirm(self) -> None:
        if item := self._from_agent():
            await self._decide(lambda queue: decisions.confirm(queue, [item]))

    async def action_discard(self) -> None:
        if item := self._from_agent():
            await self._decide(lambda queue: decisions.discard(queue, [item]))

    async def action_acknowledge(self) -> None:
        if returned := self._unchanged(Returned):
            await self._decide(lambda queue: decisions.acknowledge(queue, [returned.id]))

    async def action_reopen(self) -> None:
        if decision := self._unchanged(Decision):
            await self._decide(lambda queue: decisions.reopen(queue, [decision.id]))

    async def action_undo(self) -> None:
        if withdrawn := await self._ask(undo):
            self.transcript += [sentence(decision, undone=True) for decision in withdrawn]
            self.tell(f"Undone: {withdrawn[-1].id} {outcome(withdrawn[-1])}{_and_more(withdrawn)}", "yellow")
            await self._reload_after_decision(withdrawn[-1].id)

    async def action_help(self) -> None:
        await self.app.push_screen(Help(_KEYS))

    async def _accept_ticked(self) -> None:
        """No form shows what is about to be written, so it asks."""
        if not (ids := self._chosen()):
            return
        ticked = list(self.list.ticked.values())
        if (doubts := await self._ask(lambda queue: doubts_about(queue, ticked, Wish()))) is None:
            return
        sound = [each for each in ids if each not in doubts]
        answers = [(f"Accept the other {len(sound):,}", sound)] if doubts and sound else []
        answers.append(("Accept them all anyway" if doubts else "Accept them as proposed", ids))
        await self._decide_after(
            Confirmation(f"Accept {counted(len(ids), 'proposal')}?", doubt_lines(doubts), answers),
            lambda queue, chosen: accept(queue, chosen, Wish()),
        )

    def _chosen(self) -> list[str]:
        """The ticked proposals, or else the current one. None, if one of them has changed since it was read."""
        if not (ticked := self.list.ticked):
            return [candidate.id] if (candidate := self._unchanged(Candidate)) else []
        current = {row.id: row for row in self.list.rows if isinstance(row, Candidate) and row.id in ticked}
        if changed := [name for name, row in current.items() if row.revision != ticked[name].revision]:
            self.list.ticked = current
            self.tell(f"{some_of(changed, _IDS_SHOWN)} changed. Look again, then press the key once more.", "yellow")
            return []
        return list(current)

    def _from_agent(self) -> Capture | Pattern | None:
        return self._unchanged(Capture) if isinstance(self.list.current, Capture) else self._unchanged(Pattern)

    def _unchanged(self, kind: type[R]) -> R | None:
        """The current row, unless it changed under the cursor. In that case the person gets one more look."""
        row, read, self.as_read = self.list.current, self.as_read, self.list.current
        assert isinstance(row, kind), "check_action allows only the actions of this kind of row"
        if read is None or _substance(row) == _substance(read):
            return row
        news = f"{row.id} changed while on screen" if row.id == read.id else f"{read.id} has left, and this is {row.id}"
        self.tell(f"{news}. Look again, then press the key once more.", "yellow")
        return None

    async def _ask(self, job: Callable[[Queue], T]) -> T | None:
        try:
            return await on_queue(job)
        except SlsmError as error:
            self.tell(str(error), "red")
            await self._reload_after_decision()
            return None

    async def _decide(self, decide: Callable[[Queue], list[Decision]]) -> None:
        await self._report(await self._ask(decide))

    async def _decide_after(self, dialog: Dialog[T], decide: Callable[[Queue, T], list[Decision]]) -> None:
        async def answered(answer: T | None) -> None:
            if answer is not None:
                await self._decide(lambda queue: decide(queue, answer))

        await self.app.push_screen(dialog, answered)

    async def _report(self, made: list[Decision] | None) -> None:
        if made:
            self.transcript += map(sentence, made)
            decision, self.list.ticked = made[0], {}
            self.tell(f"✓ {decision.id} {outcome(decision)}{_and_more(made)}", "green")
            await self._reload_after_decision(decision.target if decision.action == "merged" else decision.id)

    async def _reload_after_decision(self, select: str | None = None) -> None:
        await self.reload(select)
        self.as_read = self.list.current


def _substance(row: Row) -> object:
    """What a decision on the row rests on. Counts may grow meanwhile."""
    if isinstance(row, Candidate):
        return row.id, row.revision
    if isinstance(row, Capture):
        return row.pattern
    return (row.id, row.regression.returned_at) if isinstance(row, Returned) else row


def _and_more(made: list[Decision]) -> str:
    return f", and {len(made) - 1:,} more" * (len(made) > 1)


def _likeliest_first(
    candidate: Candidate, met: Counter[str], others: list[tuple[Pattern | Headline, str]]
) -> dict[str, Text]:
    """What occurs together with it, and then what is worded most like it."""
    ranked = sorted(
        others, key=lambda other: (-met[other[0].id], -fuzz.token_sort_ratio(candidate.proposal.template, other[1]))
    )
    return {
        other.id: Text.assemble(
            line(f"{other.id:9} ", "cyan"), ("together " * bool(met[other.id]), "yellow"), line(other.title)
        )
        for other, _ in ranked[:_CHOICES_SHOWN]
    }
