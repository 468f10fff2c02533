"""The evidence on a queue's item, laid out for any width. `review show` and the screen both draw it."""

import textwrap
from collections.abc import Iterator, Sequence
from pathlib import PurePath

from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.table import Column, Table
from rich.text import Text

from slsm_cli.output import plain
from slsm_cli.review.styling import PLACEHOLDER_STYLE, SEVERITY_STYLES, block, line, template
from slsm_cli.text import counted, some_of, with_tilde
from slsm_cli.views.around import brief, clock_of
from slsm_cli.views.captures import rescued
from slsm_cli.views.trends import DIRECTION_STYLES, regression_line, trend_line
from slsm_daemon.changes.wording import change_line
from slsm_memory.drafts.proposals import Proposal
from slsm_memory.drafts.suggestions import NO_EDITS, Edits, Suggestion
from slsm_memory.lookup.breadth import Overlap
from slsm_memory.lookup.pages import Section
from slsm_memory.patterns import Pattern
from slsm_memory.reports.trends import Trend
from slsm_memory.review.evidence import Evidence, Listing, PatternEvidence
from slsm_memory.review.queue import Candidate
from slsm_memory.starters.situation import marked
from slsm_memory.store.problems import Sample
from slsm_memory.times import ago
from slsm_reflect.changes.change import Suspect
from slsm_reflect.diagnosis.diagnose import Diagnosis
from slsm_reflect.diagnosis.templates import pieces
from slsm_reflect.diagnosis.traces import folded
from slsm_reflect.episodes.novelty import Said

_ROWS_SHOWN = 8  # of sources, shapes and overlaps; JSON has them all
_VALUES_SHOWN = 4


def evidence_view(evidence: Evidence | PatternEvidence, now: float, *, has_keys: bool = False) -> RenderableType:
    parts = _of_proposal(evidence, now, has_keys) if isinstance(evidence, Evidence) else _of_pattern(evidence, now)
    return Group(*parts)


def _of_proposal(evidence: Evidence, now: float, has_keys: bool) -> Iterator[RenderableType]:
    candidate, proposal = evidence.candidate, evidence.candidate.proposal
    yield from _head(evidence.draft.pattern, proposal.occurrences, evidence.trend, now)
    if standing := _standing(candidate):
        yield block(standing, "yellow")
    yield from _relations(candidate)
    yield from _next_step(evidence, has_keys)
    draft, findings = evidence.draft, evidence.findings
    if candidate.amends:
        advice = [*_advice(candidate.amends, f"Fix in {candidate.amends.id}")]
    else:
        advice = [*_advice(draft.pattern, "Suggested fix", _origin_of_advice(draft, proposal), draft.drafts)]
    found = [
        *_changes("Changed before it began", findings.changes.suspects),
        *_changes("Ended by", findings.changes.ended_by),
        *_docs(findings.docs),
        *_listing(findings.code),
        *_new_lines(candidate.id, findings.new_lines),
    ]
    # A small screen shows what a key would accept, unless that is only the usual advice on a bug.
    yield from found + advice if draft.starter and draft.starter.plain_bug else advice + found
    yield from _section("Template", template(proposal.template), *_values(proposal))
    yield from _section("Why this is one problem", block(proposal.reason))
    yield from _section("Regex", block(proposal.pattern), *_place(proposal.place), *_overlaps(evidence.overlaps))
    if evidence.similar:
        rows = [(line(each.id, "cyan"), block(f"{each.title} ({score}%)")) for each, score in evidence.similar]
        yield from _section("Similar patterns", _rows(rows))
    yield from _samples(proposal.samples, now)
    yield from _section(
        "Sources", *_some([(_times(n), block(with_tilde(source))) for source, n in proposal.sources.items()])
    )
    if len(proposal.shapes) > 1:
        rows = [
            (Text(f"#{each.id}", "cyan") + " " + _times(each.events), template(each.template))
            for each in proposal.shapes
        ]
        yield from _section("Shapes", *_some(rows), note="a split moves some of these out")


def _of_pattern(evidence: PatternEvidence, now: float) -> Iterator[RenderableType]:
    pattern = evidence.pattern
    if capture := evidence.capture:
        yield block(pattern.title, "bold")
        yield Text(f"{rescued(capture)} · last {ago(capture.last_seen, now)}")
    else:
        yield from _head(pattern, evidence.trend.events if evidence.trend else 0, evidence.trend, now)
    if evidence.regression:
        yield Text(f"Regression: {regression_line(evidence.regression, now)}.", "red")
    if capture and not capture.is_decided:
        yield Text("A failed command passed after these steps. Read them before you confirm it.", "yellow")
    elif not pattern.confirmed and not capture:
        yield Text("An agent added this. Read its commands before you confirm it.", "yellow")
    yield from _advice(pattern, "Fix")
    yield from _section("Regex", block(pattern.pattern), *_place(pattern.place))
    if pattern.symptoms:
        yield from _section("Symptoms", _rows([(Text("-"), block(symptom)) for symptom in pattern.symptoms]))
    yield from _samples(evidence.samples, now)


def _head(pattern: Pattern, occurrences: int, trend: Trend | None, now: float) -> Iterator[Text]:
    yield block(pattern.title, "bold")
    facts = [Text(pattern.severity, SEVERITY_STYLES[pattern.severity]), line(pattern.category)]
    facts.append(Text(counted(occurrences, "time") if occurrences else "in no log yet"))
    if trend:
        facts.append(Text(f"first {ago(trend.first_seen, now)} · last {ago(trend.last_seen, now)}", "dim"))
    yield Text(" · ").join(facts)
    if trend:
        yield Text(trend_line(trend, now), DIRECTION_STYLES[trend.direction])


def _standing(candidate: Candidate) -> str | None:
    if candidate.covered_by:
        return f"Covered by {candidate.covered_by}."
    if candidate.status != "pending":
        return f"Not in the queue: it is {candidate.status}."
    if candidate.amends:
        why = f": {candidate.verdict.why}" if candidate.verdict else ""
        return (
            f"A near miss of {candidate.amends.id}, “{candidate.amends.title}”{why}. Accepting it widens that pattern."
        )
    return f"Accepted as {candidate.lost}, which no longer covers it." if candidate.lost else None


def _relations(candidate: Candidate) -> Iterator[Text]:
    flags, follows, followers, echoes = candidate.standing
    yield block(" · ".join((f"in {some_of(candidate.proposal.services, _ROWS_SHOWN)}", *flags)))
    if follows:
        yield block(f"It has occurred only with {some_of(follows, _ROWS_SHOWN)}, which it echoes or follows.", "yellow")
    if echoes:
        yield block(f"Accepting it takes in {some_of(echoes, _ROWS_SHOWN)}: the same error in other words.", "cyan")
    if consequences := [each for each in followers if each not in echoes]:
        yield block(f"Followed by {some_of(consequences, _ROWS_SHOWN)}.", "cyan")


def _next_step(evidence: Evidence, has_keys: bool) -> Iterator[Text]:
    candidate = evidence.candidate
    if evidence.is_fixed:
        how = "Press f to resolve it." if has_keys else f"Resolve it: slsm review resolve {candidate.id}"
        yield Text(f"A commit seems to have fixed this. {how}", "green")
    elif has_keys and any(evidence.draft.drafts) and candidate.status == "pending" and not candidate.amends:
        yield Text("Press y to accept the draft below, or a to edit it.", "green")


def _changes(heading: str, suspects: Sequence[Suspect]) -> Iterator[RenderableType]:
    rows = [(Text("-"), block(change_line(each.change)) + "\n" + block(each.why, "dim")) for each in suspects]
    if rows:
        yield from _section(heading, _rows(rows))


def _new_lines(proposal_id: str, lines: Sequence[Said]) -> Iterator[RenderableType]:
    if rows := [(Text(clock_of(each), "dim"), line(each.service, "cyan") + " " + block(brief(each))) for each in lines]:
        yield from _section("New in the logs as it began", _rows(rows), note=f"slsm timeline --around {proposal_id}")


def _docs(sections: Sequence[Section]) -> Iterator[RenderableType]:
    for section in sections:
        yield from _section("In the docs", block(section.text), note=f"{with_tilde(section.path)}:{section.line}")


def _listing(code: Listing | None) -> Iterator[RenderableType]:
    if code:
        lines = enumerate(textwrap.dedent(code.text.expandtabs(4)).split("\n"), code.start_line)
        marked = ((n, text, "bold" if n == code.line else "dim") for n, text in lines)
        rows = [(Text(f"{'→ ' * (n == code.line)}{n}", style), block(text, style)) for n, text, style in marked]
        yield from _section("Code", _rows(rows), note=f"{code.path}:{code.line}")


def _values(proposal: Proposal) -> Iterator[RenderableType]:
    names = [text for text, is_placeholder in pieces(proposal.template) if is_placeholder]
    table = Table.grid(Column(no_wrap=True), Column(ratio=1, no_wrap=True), padding=(0, 1), expand=True)
    for name, values in zip(names, proposal.values, strict=False):
        shown = [line(value) + " " + _times(events) for value, events in values[:_VALUES_SHOWN]]
        if shown:
            table.add_row(line(name, PLACEHOLDER_STYLE), Text("  ").join(shown))
    if table.row_count:
        yield Padding(table, (0, 0, 0, 2))


def _origin_of_advice(draft: Suggestion, proposal: Proposal) -> str:
    offered = 1 + len(proposal.offer.fixes) if proposal.offer else 0
    origins = ["what changed"] * (len((*(draft.drafts.root_causes or ()), *(draft.drafts.fixes or ()))) > offered)
    origins += ["an agent (unconfirmed)"] * bool(offered)
    origins += ["what was done before"] * bool(proposal.root_causes or proposal.fixes)
    origins += [draft.starter.id] if draft.starter else []
    return f"from {' and '.join(origins)}"


def _advice(pattern: Pattern, heading: str, note: str = "", drafts: Edits = NO_EDITS) -> Iterator[RenderableType]:
    rows, draft = [], Text(" (draft)", "yellow")
    for number, fix in enumerate(marked(pattern.fixes), 1):
        step = block(f"{fix.step} (destructive)", "yellow") if fix.destructive else block(fix.step)
        rows.append((Text(f"{number}."), step + draft if fix in (drafts.fixes or ()) else step))
        if fix.command:
            rows.append((Text("$", "dim"), block(fix.command, "cyan")))
    if rows:
        yield from _section(heading, _rows(rows), note=note)
    if pattern.root_causes:
        causes = (block(each) + (draft if each in (drafts.root_causes or ()) else "") for each in pattern.root_causes)
        yield from _section("Causes", _rows([(Text("-"), cause) for cause in causes]))


def _place(place: str) -> Iterator[Text]:
    if place:
        yield block(f"Only for errors raised in {place}.")


def _overlaps(overlaps: Sequence[Overlap]) -> Iterator[RenderableType]:
    if not overlaps:
        yield Text("✓ It matches no other error seen.", "green")
        return
    yield Text(f"! It also matches {counted(len(overlaps), 'other error')}:", "yellow")
    yield from _some([(line(owner, "cyan"), block(cause, "dim")) for owner, cause, _ in overlaps])


def _samples(samples: Sequence[Sample], now: float) -> Iterator[RenderableType]:
    for number, sample in enumerate(samples, 1):
        place = PurePath(sample.source).name + (f":{sample.line}" if sample.line else "")
        text = block(folded(sample.text), "dim" if sample.cause != sample.text and sample.cause in sample.text else "")
        text.highlight_words([plain(sample.cause)], "not dim")
        own = (
            [block(f"In your code: {' ← '.join(path)}", "cyan")]
            if (path := Diagnosis(sample.cause, sample.text).site.path)
            else []
        )
        yield from _section(f"Sample {number}", *own, text, note=f"{place} · {ago(sample.time, now)}")


def _section(heading: str, *body: RenderableType, note: str = "") -> Iterator[RenderableType]:
    yield Text()
    yield Text.assemble(line(heading, "bold blue"), " ", line(note, "dim"), overflow="fold")
    yield from body


def _some(rows: Sequence[tuple[Text, Text]]) -> Iterator[RenderableType]:
    yield _rows(rows[:_ROWS_SHOWN])
    if len(rows) > _ROWS_SHOWN:
        yield Text(f"and {len(rows) - _ROWS_SHOWN:,} more", "dim")


def _rows(rows: Sequence[tuple[Text, Text]]) -> Table:
    """Each text hangs beside its mark."""
    table = Table.grid(Column(justify="right", no_wrap=True), Column(overflow="fold"), padding=(0, 1))
    for row in rows:
        table.add_row(*row)
    return table


def _times(events: int) -> Text:
    return Text(f"{events:,}×", "dim")
