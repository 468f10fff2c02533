"""`slsm review`: decide what becomes of the errors that recur."""

import math
import sys
from collections.abc import Callable, Sequence
from typing import Any

import click

from slsm_cli import output
from slsm_cli.commands.base import Group
from slsm_cli.forms.pattern_options import pattern_options, team_option, warn_if_broad
from slsm_cli.forms.window import window_options
from slsm_cli.review.replies import decision_json, evidence_json, queue_json
from slsm_cli.review.tables import show_decided, show_queue
from slsm_cli.review.wording import EMPTY_QUEUE, NOTHING_DECIDED, doubt_lines, folded_away, sentence
from slsm_cli.views.patterns import pattern_json, show_pattern, show_untrusted_symptoms
from slsm_cli.workspace import current_queue, warn_of_faults
from slsm_daemon.changes.proposals import findings_on
from slsm_memory.drafts.suggestions import Edits
from slsm_memory.review import acceptance, decisions
from slsm_memory.review.acceptance import Doubt, Wish
from slsm_memory.review.evidence import gather
from slsm_memory.review.incidents import untrusted_origin
from slsm_memory.review.queue import Queue
from slsm_memory.review.ranking import ORDERS, View
from slsm_memory.review.undo import undo as undo_last
from slsm_memory.store.database import snapshot
from slsm_memory.store.decisions import Decision
from slsm_memory.times import Window, parse_duration

_ROWS_IN_FULL = 200  # further down a table, no row says which pattern it would amend
_ids = click.argument("ids", metavar="ID...", nargs=-1, required=True)
_words = click.argument("words", nargs=-1)
_limit = click.option("-l", "--limit", type=click.IntRange(1, 10**9), metavar="N", help="List only the first N.")
_revision = click.option(
    "--revision", metavar="TEXT", help="Refuse if the proposal's `revision` is no longer the one that --json gave."
)


class _InWrittenOrder(Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)


@click.group(
    cls=_InWrittenOrder,
    invoke_without_command=True,
    examples=["slsm review", "slsm review show p-7", 'slsm review accept p-7 --fix "Start PostgreSQL"'],
)
@click.pass_context
def review(ctx: click.Context) -> None:
    """Turn the errors that recur into playbook patterns.

    On a terminal this opens the review screen. Anywhere else, and with --json, it lists the queue.
    """
    if ctx.invoked_subcommand:
        return
    if output.wants_json() or not (sys.stdin.isatty() and sys.stdout.isatty()):
        ctx.invoke(list_, words=())
        return
    from slsm_cli.review.screen.app import ReviewApp

    with current_queue():  # a broken playbook or config is one line of error, as in every other command
        pass
    app = ReviewApp()
    app.run()
    for decided_on_screen in app.review.transcript:
        output.say(decided_on_screen)
    ctx.exit(app.return_code or 0)


@review.command(
    "list",
    examples=["slsm review list", "slsm review list postgres --limit 5", "slsm review list --since 2h --sort count"],
)
@_words
@_limit
@click.option("--sort", "order", type=click.Choice(ORDERS, case_sensitive=False), default="urgent", help="The order.")
@window_options
@click.option("--all", "unfolded", is_flag=True, help="Also list what only echoes or follows another problem.")
def list_(words: tuple[str, ...], limit: int | None, order: str, window: Window, unfolded: bool) -> None:
    """List what waits, or only what mentions all of WORDS.

    What is happening, new, fatal or rising comes first.
    """
    view = View(
        order, window.since or 0, window.until or math.inf, folded=not (unfolded or words or output.wants_json())
    )
    with current_queue() as queue, snapshot(queue.db):
        rows = queue.outline(" ".join(words), limit, view)
        items = list(map(queue.in_full, rows if output.wants_json() else rows[:_ROWS_IN_FULL]))
        warn_of_faults(queue.library.faults)

    def render() -> None:
        if items:
            show_queue([*items, *rows[len(items) :]], queue.ranking, view, queue.now)
        elif words or any(window):
            output.say(f"Nothing in the queue {'mentions that' if words else 'has occurred in that time'}.")
        else:
            strays = queue.ranking.strays()
            output.say(folded_away(len(strays), "`slsm review list --all`") if strays else EMPTY_QUEUE)

    output.reply(queue_json(items), render)


@review.command(examples=["slsm review show p-7"])
@click.argument("item_id", metavar="ID")
def show(item_id: str) -> None:
    """Show the evidence on a proposal or pattern."""
    with current_queue() as queue:
        item = queue.item(item_id)
        evidence = gather(queue, item, findings_on)

    def render() -> None:
        from slsm_cli.review.evidence_view import evidence_view

        output.say(item.id, "cyan")
        output.console().print(evidence_view(evidence, queue.now))

    output.reply(evidence_json(evidence), render)


@review.command(
    examples=[
        'slsm review accept p-7 --cause "PostgreSQL is down" --fix "Start it" --command "systemctl start postgresql"',
        "slsm review accept p-7 --edit --repo",
        "slsm review accept --all",
    ]
)
@click.argument("ids", metavar="[ID]...", nargs=-1)
@click.option("--all", "everything", is_flag=True, help="Accept each that has a fix and a narrow regex.")
@click.option("--anyway", is_flag=True, help="With --all, accept the others too. --json implies it.")
@pattern_options
@click.option("--service", "services", multiple=True, help="Cover it only in this service. May be repeated.")
@click.option("--edit", is_flag=True, help="Open the pattern in $EDITOR first.")
@click.option("--new", is_flag=True, help="Make a new pattern of a proposal that would amend one.")
@team_option
@_revision
def accept(
    ids: tuple[str, ...],
    everything: bool,
    anyway: bool,
    fields: dict[str, Any],
    services: tuple[str, ...],
    edit: bool,
    new: bool,
    team: bool,
    revision: str | None,
) -> None:
    """Write proposals into the playbook.

    What you leave out stays as proposed, including any suggested causes and fixes. Drafts are taken only when you
    name one proposal. Its echoes, which are the same error in another program's words, become symptoms of its pattern.
    """
    edits = Edits(**fields)
    if bool(ids) == everything:
        raise click.UsageError("Name the proposals to accept, or give --all.")
    if len(ids) != 1 and (edits.title or edits.pattern or edit or revision):
        raise click.UsageError("--title, --pattern, --edit and --revision take one proposal at a time.")
    wish = Wish(edits, team=team, new=new, revision=revision, services=services)
    if edit:
        from slsm_cli.review.editor import accept_in_editor

        _reply_with_patterns(accept_in_editor(ids[0], wish), {})
        return
    with current_queue() as queue:
        if len(ids) == 1:
            wish = wish._replace(changes=findings_on(queue, queue.candidate(ids[0]).proposal).changes)
        if everything:
            made, skipped = acceptance.accept_all(queue, wish, anyway=anyway or output.wants_json())
        else:
            made, skipped = acceptance.accept(queue, ids, wish), {}
    _reply_with_patterns(made, skipped)


@review.command(examples=["slsm review attach p-9 slsm-004"])
@click.argument("proposal_id", metavar="ID")
@click.argument("pattern_id", metavar="PATTERN")
@_revision
def attach(proposal_id: str, pattern_id: str, revision: str | None) -> None:
    """Make a proposal one more symptom of a pattern."""
    with current_queue() as queue:
        made = acceptance.accept(queue, [proposal_id], Wish(attach_to=pattern_id, revision=revision))
    _reply_with_patterns(made, {})


@review.command(examples=['slsm review reject p-7 p-8 --reason "A scanner probing for admin pages"'])
@_ids
@click.option("--reason", metavar="TEXT", help="Why, for whoever looks later.")
def reject(ids: tuple[str, ...], reason: str | None) -> None:
    """Keep proposals, and their later variants, out of the queue."""
    _decide(lambda queue: decisions.reject(queue, ids, reason))


@review.command(examples=["slsm review snooze p-7", "slsm review snooze p-7 --for 3d"])
@_ids
@click.option("--for", "duration", metavar="TIME", help="Such as 30m, 12h, 3d or 2w.")
def snooze(ids: tuple[str, ...], duration: str | None) -> None:
    """Put proposals aside for a time, or until they escalate.

    A proposal escalates when one hour holds twice as many of its errors as any hour so far, and at least 10.
    """
    _decide(lambda queue: decisions.snooze(queue, ids, None if duration is None else parse_duration(duration)))


@review.command(examples=["slsm review resolve p-7"])
@_ids
def resolve(ids: tuple[str, ...]) -> None:
    """Take proposals out of the queue, because the bug is fixed.

    One more of its errors brings a proposal back, flagged as returned.
    """
    _decide(lambda queue: decisions.resolve(queue, ids))


@review.command(examples=["slsm review merge p-7 p-9"])
@_ids
def merge(ids: tuple[str, ...]) -> None:
    """Make one proposal of several that are the same problem."""
    _decide(lambda queue: decisions.merge(queue, ids))


@review.command(examples=["slsm review split p-7 12 15"])
@click.argument("proposal_id", metavar="ID")
@click.argument("shapes", metavar="SHAPE...", nargs=-1, type=int)
def split(proposal_id: str, shapes: tuple[int, ...]) -> None:
    """Move some of a proposal's shapes into a new proposal.

    `slsm review show ID` lists the shapes with their numbers.
    """
    _decide(lambda queue: decisions.split(queue, proposal_id, shapes))


@review.command(examples=["slsm review confirm slsm-012", "slsm review confirm fix-3 --repo"])
@_ids
@team_option
def confirm(ids: tuple[str, ...], team: bool) -> None:
    """Vouch for an agent's patterns or captured fixes."""
    made = _decide(lambda queue: decisions.confirm(queue, list(map(queue.from_agent, ids)), team=team))
    for pattern in () if output.wants_json() else (each.trail.after for each in made if each.trail.after):
        output.say()
        show_pattern(pattern)


@review.command(examples=["slsm review discard slsm-012"])
@_ids
def discard(ids: tuple[str, ...]) -> None:
    """Remove an agent's patterns or captured fixes."""
    _decide(lambda queue: decisions.discard(queue, list(map(queue.from_agent, ids))))


@review.command(examples=["slsm review acknowledge slsm-004"])
@_ids
def acknowledge(ids: tuple[str, ...]) -> None:
    """Stop flagging these patterns' return as a regression."""
    _decide(lambda queue: decisions.acknowledge(queue, ids))


@review.command(examples=["slsm review decided", "slsm review decided snoozed"])
@_words
@_limit
def decided(words: tuple[str, ...], limit: int | None) -> None:
    """List what was decided, newest first."""
    with current_queue() as queue:
        decisions = queue.decided(" ".join(words), limit)

    def render() -> None:
        if decisions:
            show_decided(decisions, queue.now)
        else:
            output.say("No decision mentions that." if words else NOTHING_DECIDED)

    output.reply({"decisions": list(map(decision_json, decisions))}, render)


@review.command(examples=["slsm review reopen p-7"])
@_ids
def reopen(ids: tuple[str, ...]) -> None:
    """Put rejected, snoozed or resolved proposals back in the queue."""
    _decide(lambda queue: decisions.reopen(queue, ids))


@review.command(examples=["slsm review undo"])
def undo() -> None:
    """Take back the last decision. Repeat it to go further back."""
    _decide(undo_last, undone=True)


def _decide(action: Callable[[Queue], list[Decision]], *, undone: bool = False) -> list[Decision]:
    with current_queue() as queue:
        made = action(queue)

    def render() -> None:
        for decision in made:
            output.say(sentence(decision, undone=undone))

    output.reply({"undone" if undone else "decisions": list(map(decision_json, made))}, render)
    return made


def _reply_with_patterns(made: Sequence[Decision], skipped: dict[str, str]) -> None:
    with current_queue() as queue:
        patterns = [queue.own_pattern(target) for target in dict.fromkeys(str(each.target) for each in made)]
        origins = [untrusted_origin(queue.db, queue.home, each.subject) for each in made if not each.repo]
    warn_if_broad(patterns)

    def render() -> None:
        for decision in made:
            output.say(sentence(decision), "green")
        if len(patterns) == 1:
            output.say()
            show_pattern(patterns[0])
            for repo in filter(None, origins):
                show_untrusted_symptoms(patterns[0], repo)
        elif unfixed := [pattern.id for pattern in patterns if not pattern.fixes]:
            output.say(f"\nWithout a fix: {len(unfixed)}. Add one with `slsm playbook edit {unfixed[0]} --fix STEP`.")
        elif not made and not skipped:
            output.say("No proposal waits for review.")
        _show_skipped(skipped)

    data = {"decisions": list(map(decision_json, made)), "patterns": list(map(pattern_json, patterns))}
    output.reply({**data, "skipped": skipped}, render)


def _show_skipped(skipped: dict[str, str]) -> None:
    for proposal_id, reason in skipped.items():
        if not isinstance(reason, Doubt):
            output.warn(f"{proposal_id} stays in the queue: {reason}")
    if lines := doubt_lines(skipped):
        output.say("\n".join(("Left in the queue:", *(f"  {line}" for line in lines))), "yellow")
        output.say("Go through them in `slsm review`, or take them as they are with --anyway.")
