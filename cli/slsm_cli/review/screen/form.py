"""The form in which a proposal becomes a pattern."""

from collections.abc import Sequence
from typing import ClassVar

from rich.text import Text
from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.widget import Widget
from textual.widgets import Checkbox, Input, Label, Select, Static, TextArea

from slsm_cli.output import plain
from slsm_cli.review.screen.desk import on_queue
from slsm_cli.review.screen.dialogs import Dialog
from slsm_cli.review.styling import line, with_match
from slsm_cli.text import counted, some_of
from slsm_memory.drafts.overlaps import Bystanders
from slsm_memory.drafts.suggestions import Edits, missed_samples, suggest
from slsm_memory.errors import SlsmError
from slsm_memory.patterns import SEVERITIES, Fix, Pattern, Severity
from slsm_memory.playbook.admission import redaction_notices
from slsm_memory.playbook.regexes import compile_pattern
from slsm_memory.review.acceptance import Wish, accept
from slsm_memory.review.evidence import Finder, Findings
from slsm_memory.review.queue import Candidate, ChangedError, Queue
from slsm_memory.store.decisions import Decision
from slsm_reflect.rules import Rules
from slsm_reflect.tuples import NamedTuple


class Subject(NamedTuple):
    """All that the form needs from the queue."""

    candidate: Candidate
    proposed: Pattern
    bystanders: Bystanders
    in_repo: bool
    rules: Rules
    findings: Findings

    @classmethod
    def load(cls, queue: Queue, proposal_id: str, find: Finder) -> "Subject":
        candidate = queue.candidate(proposal_id)
        findings = find(queue, candidate.proposal)
        proposed = suggest(queue.library, candidate.proposal, findings.changes).pattern
        bystanders = Bystanders.of_proposal(queue.db, queue.library, candidate.proposal.cluster_id)
        return cls(candidate, proposed, bystanders, queue.repo is not None, queue.library.rules, findings)


class AcceptForm(Dialog[list[Decision]]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+s", "accept", priority=True)]

    def __init__(self, subject: Subject) -> None:
        super().__init__(f"Accept {subject.candidate.id}", "tab next · enter or ctrl+s accept · esc cancel")
        self._subject = subject
        proposed = subject.proposed
        self._title = Input(line(proposed.title).plain, id="title", compact=True)
        self._category = Input(line(proposed.category).plain, id="category", compact=True)
        self._severity = Select[Severity].from_values(
            SEVERITIES, value=proposed.severity, allow_blank=False, id="severity", compact=True
        )
        self._team = Checkbox("Team playbook", id="team", compact=True)
        self._team.display = subject.in_repo
        seen_in = line(some_of(subject.candidate.proposal.services, 2)).plain
        self._services = Input(placeholder=f"Any. It has occurred in {seen_in}", id="services", compact=True)
        self._causes = _area("causes", "\n".join(proposed.root_causes), "Why it happens, one cause on each line")
        self._fixes = _area("fixes", fixes_to_text(proposed.fixes), "A step on each line\n$ and its command under it")
        self._regex = Input(plain(proposed.pattern), id="regex", compact=True, select_on_focus=False)
        self._as_proposed = self._typed()
        self._announced: list[str] = []

    def compose(self) -> ComposeResult:
        with self.frame():
            yield _field("Title", self._title)
            yield _field("Category", self._category, Label("Severity"), self._severity, self._team)
            yield _field("Causes", self._causes)
            yield _field("Fixes", self._fixes)
            yield _field("Regex", self._regex)
            yield Static(id="check")
            yield _field("Only in", self._services)
            yield Static(id="refusal")

    @on(Input.Changed, "#regex")
    def _check_regex(self) -> None:
        self.query_one("#check", Static).update(_verdict(self._regex.value, self._subject))

    @on(Input.Submitted)
    async def action_accept(self) -> None:
        candidate = self._subject.candidate
        services = tuple(self._services.value.replace(",", " ").split())
        wish = Wish(self._edits(), team=self._team.value, new=True, revision=candidate.revision, services=services)
        wish = wish._replace(changes=self._subject.findings.changes)
        try:
            self._announce_redaction(wish.edits)
            try:
                self.dismiss(await on_queue(lambda queue: accept(queue, [candidate.id], wish)))
            except ChangedError as error:
                await self._catch_up()
                raise SlsmError(f"{error} Check the regex and the samples, then accept again.") from error
        except SlsmError as error:
            refusal = self.query_one("#refusal", Static)
            refusal.update(line(str(error)))
            refusal.display = True

    def _announce_redaction(self, edits: Edits) -> None:
        """A fix with a hole in it does not run, so the first try only says what would be taken out."""
        notices = redaction_notices(edits, self._subject.rules)
        if notices and notices != self._announced:
            self._announced = notices
            raise SlsmError(f"Not saved yet. slsm would have {' '.join(notices)} Accept again to save it like that.")

    async def _catch_up(self) -> None:
        """Take in the proposal as it is now, and keep what was typed."""
        was = self._subject
        self._subject = await on_queue(lambda queue: Subject.load(queue, was.candidate.id, lambda *_: was.findings))
        now = self._subject.proposed
        if self._title.value == self._as_proposed.title:
            self._title.value = line(now.title).plain
        if self._regex.value == self._as_proposed.pattern:
            self._regex.value = plain(now.pattern)
        self._as_proposed = Edits(title=line(now.title).plain, pattern=plain(now.pattern))
        self._check_regex()

    def _typed(self) -> Edits:
        return Edits(
            title=self._title.value,
            category=self._category.value.strip() or None,
            severity=self._severity.selection,
            pattern=self._regex.value,
            root_causes=tuple(filter(None, map(str.strip, self._causes.text.splitlines()))),
            fixes=fixes_from_text(self._fixes.text, self._subject.proposed.fixes),
        )

    def _edits(self) -> Edits:
        """A field that was left alone keeps its exact text, which the form may have had to respell."""
        fields = zip(self._typed(), self._as_proposed, Edits(), strict=True)
        return Edits._make(unset if typed == proposed else typed for typed, proposed, unset in fields)


def _area(name: str, text: str, placeholder: str) -> TextArea:
    """Typing starts on a line of its own, under any suggestion."""
    area = TextArea(
        text and f"{plain(text)}\n", id=name, placeholder=placeholder, compact=True, highlight_cursor_line=False
    )
    area.cursor_location = area.document.end
    return area


def _field(label: str, *widgets: Widget) -> Horizontal:
    return Horizontal(Label(label), *widgets, id=f"{label.lower().split()[0]}-field", classes="field")


def _verdict(regex: str, subject: Subject) -> Text:
    samples = subject.candidate.proposal.samples
    try:
        missed = missed_samples(regex, subject.candidate.proposal)
    except SlsmError as error:
        return line(f"✗ {error}", "red")
    compiled, others = compile_pattern(regex), subject.bystanders.caught_by(regex, subject.proposed.place)
    if missed:
        summary = Text(f"✗ Misses {len(missed)} of {counted(len(samples), 'sample')}", "red")
    elif others:
        summary = Text(f"! Matches every sample, and {counted(len(others), 'other error')} too", "yellow")
    else:
        summary = Text("✓ Matches every sample, and no other error seen", "green")
    rows = [Text.assemble(("✗ ", "red"), line(sample.cause)) for sample in missed]
    rows += [Text.assemble(line(f"! {owner} ", "yellow"), with_match(cause, compiled)) for owner, cause, _ in others]
    rows += [Text("  ") + with_match(sample.cause, compiled) for sample in samples if sample not in missed]
    return Text("\n").join([summary, *rows])


def fixes_to_text(fixes: Sequence[Fix]) -> str:
    lines = []
    for fix in fixes:
        lines.append(" ".join(fix.step.split()))
        lines += [f"$ {part}" for part in (fix.command or "").splitlines()]
    return "\n".join(lines)


def fixes_from_text(text: str, proposed: Sequence[Fix]) -> tuple[Fix, ...]:
    """A destructive fix keeps its warning for as long as its step or its command is left as proposed."""
    fixes: list[Fix] = []
    for row in filter(None, map(str.strip, text.splitlines())):
        if row == "$" or row.startswith("$ "):
            last = fixes.pop() if fixes else Fix("Run")
            fixes.append(last._replace(command="\n".join(filter(None, (last.command, row[2:]))) or None))
        else:
            fixes.append(Fix(row))
    warned = {part for fix in proposed if fix.destructive for part in (fix.step, fix.command) if part}
    return tuple(fix._replace(destructive=bool(warned & {fix.step, fix.command})) for fix in fixes)
