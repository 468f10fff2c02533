"""`slsm learn`: a pattern from the failure that was just fixed."""

import sys
import time
from pathlib import Path
from typing import Any

import click

from slsm_cli import output
from slsm_cli.commands.base import Command
from slsm_cli.forms.lesson import looked_over, show_lesson
from slsm_cli.forms.pattern_options import pattern_options, team_option, warn_if_broad
from slsm_cli.lookup import query_text
from slsm_cli.text import with_tilde
from slsm_cli.views.answers import shortened
from slsm_cli.views.patterns import fix_json, is_untrusted, pattern_json, show_pattern
from slsm_cli.workspace import chosen_playbook
from slsm_memory.drafts.draft import draft_of_one
from slsm_memory.drafts.scope import joined, scoped
from slsm_memory.drafts.suggestions import Edits
from slsm_memory.errors import SlsmError
from slsm_memory.home import Home
from slsm_memory.lookup.hits import hit_in
from slsm_memory.lookup.kinds import kind_of
from slsm_memory.lookup.known import Known
from slsm_memory.patterns import Pattern
from slsm_memory.playbook.writer import Playbook
from slsm_memory.starters.situation import marked
from slsm_memory.store.failures import KeptCause, last_failure
from slsm_memory.store.lessons import Lesson, offered_lesson, withdraw_lesson
from slsm_reflect.diagnosis.diagnose import Diagnosis
from slsm_reflect.identity.relations import Use
from slsm_reflect.output.causes import causes_in, with_rivals
from slsm_reflect.rules import Rules

_STDERR_TOO = "Errors often go to stderr, so pipe with `2>&1 |`."
_NO_STEPS = (
    "Say what fixes it, with --fix STEP or --command COMMAND. "
    "slsm has seen no steps mend a failure in this folder; it watches for them after `slsm setup shell`."
)


@click.command(
    cls=Command,
    examples=[
        "slsm learn --repo",
        "slsm learn --fix 'Generate the client first' --command 'make client'",
        "make 2>&1 | slsm learn - --repo --cause 'The VPN is down' --fix 'Connect to the VPN'",
    ],
)
@click.argument("piped", type=click.Choice(["-"]), required=False, metavar="[-]")
@click.option("--pick", type=click.IntRange(1), metavar="N", help="Which error to keep, where there are several.")
@click.option("-y", "--yes", is_flag=True, help="Take the steps that mended it as they are.")
@pattern_options
@team_option
def learn(piped: str | None, pick: int | None, yes: bool, fields: dict[str, Any], team: bool) -> None:
    """Keep the fix for the last failure in this folder.

    That is the last one that your shell, `slsm run` or an agent's hook saw. With `-`, it is the output on standard
    input. With no --fix, it offers the steps after which the command passed in your shell.
    """
    lesson = None if piped or "fixes" in fields else _lesson(has_cause="root_causes" in fields)
    if not lesson and "fixes" not in fields and "root_causes" not in fields:
        raise click.UsageError(_NO_STEPS)
    playbook = chosen_playbook(team)
    if lesson:
        causes, fields = [KeptCause(lesson.cause, lesson.text)], fields | {"fixes": marked(lesson.fixes)}
    else:
        causes = _piped_causes(playbook.rules) if piped else _last_causes()
    seen = Diagnosis(*_chosen(causes, pick, can_ask=not piped), playbook.rules, kind_of)
    message, edits = seen.message, Edits(**fields)
    if lesson and not yes:
        edits = _approved(seen, edits)
    wanted = scoped(edits.applied_to(draft_of_one(seen)), Path.cwd())
    if not hit_in(wanted, seen):
        raise SlsmError(f"the regex `{wanted.pattern}` does not match the cause, {message!r}. Give another --pattern.")
    pattern, is_new = _save(playbook, wanted, edits, seen)
    if lesson:
        withdraw_lesson(Path.cwd())
    warn_if_broad([pattern])

    def render() -> None:
        output.say(f"{'Saved' if is_new else 'Added to'} {pattern.id} in {with_tilde(playbook.path)}", "green")
        show_pattern(pattern)
        output.say(f"\nLearned from: {message}")
        output.say(f"It will match: {pattern.pattern}" + (f", in {pattern.place}" if pattern.place else ""))
        if is_untrusted(pattern):
            output.say("To be given this repository's fixes unasked: slsm trust", "yellow")
        output.say(f"To take it back: slsm playbook undo{' --repo' if team else ''}", "dim")

    facts = {"added": is_new, "cause": message, "playbookPath": str(playbook.path)}
    output.reply(pattern_json(pattern) | facts, render)


def _lesson(*, has_cause: bool) -> Lesson | None:
    """A --cause is for the last failure, which may be a later one than the lesson's."""
    lesson = offered_lesson(Path.cwd(), time.time())
    if lesson and has_cause:
        causes = last_failure(Home.from_environment(), Path.cwd(), time.time())
        return lesson if any(cause.message == lesson.cause for cause in causes) else None
    return lesson


def _approved(seen: Diagnosis, edits: Edits) -> Edits:
    draft = draft_of_one(seen)
    offered = edits.applied_to(draft)
    if output.wants_json() or not sys.stdin.isatty():
        if not output.wants_json():
            show_lesson(seen.message, offered)
        fixes = list(map(fix_json, offered.fixes))
        raise SlsmError("nothing is saved yet. To take these steps, add --yes.", cause=seen.message, fixes=fixes)
    if not (wanted := looked_over(seen.message, offered)):
        output.say("Nothing was saved.")
        raise click.exceptions.Exit
    changed = (name for name in Edits._fields if getattr(wanted, name) != getattr(draft, name))
    return Edits(**{name: getattr(wanted, name) for name in changed})


def _piped_causes(rules: Rules) -> list[KeptCause]:
    text = query_text(["-"])
    if not (causes := causes_in(text, rules)):
        raise SlsmError(f"there is nothing on standard input. {_STDERR_TOO}")
    if not causes[0].is_error and "\n" in text.strip():
        raise SlsmError(f"no line reads as an error. {_STDERR_TOO} Or pipe in only the line that matters.")
    return [KeptCause(cause.message, cause.text) for cause in with_rivals(causes)]


def _last_causes() -> list[KeptCause]:
    if causes := last_failure(Home.from_environment(), Path.cwd(), time.time()):
        return causes
    raise SlsmError(
        "slsm has seen no recent failure with an error in this folder. "
        "Run the command as `slsm run -- COMMAND`, or pipe its output to `slsm learn - ...`."
    )


def _chosen(causes: list[KeptCause], pick: int | None, *, can_ask: bool) -> KeptCause:
    """A fix that is filed under the wrong error would be given for it from now on, so slsm does not guess."""
    listed = "\n".join(f"  {number}. {shortened(cause.message)}" for number, cause in enumerate(causes, 1))
    if pick is None and len(causes) > 1 and can_ask and sys.stdin.isatty() and not output.wants_json():
        output.say(f"The output has several errors:\n{listed}")
        pick = click.prompt("Which one does this fix", type=click.IntRange(1, len(causes)))
    if (pick is None and len(causes) > 1) or (pick or 1) > len(causes):
        messages = [cause.message for cause in causes]
        raise SlsmError(f"say which error this fixes, with --pick N:\n{listed}", causes=messages)
    return causes[(pick or 1) - 1]


def _save(playbook: Playbook, wanted: Pattern, edits: Edits, seen: Diagnosis) -> tuple[Pattern, bool]:
    """A second lesson about the same error goes into the pattern that the first one made."""
    for pattern in playbook.read().patterns:
        if pattern.confirmed and pattern.place == wanted.place and hit_in(pattern, seen):
            known = Known(pattern, playbook.rules)
            is_as_narrow = pattern.pattern == wanted.pattern or (known.is_drafted and not edits.pattern)
            projects = joined(pattern, playbook.admitted(wanted), Path.cwd())
            if is_as_narrow and projects is not None and known.judge(seen).allows(Use.KNOWN):
                return playbook.update(pattern.id, edits._replace(projects=projects).added_to), False
    return playbook.add([wanted])[0], True
