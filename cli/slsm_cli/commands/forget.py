"""`slsm forget`: take a log that was read by mistake, or whatever matches a regex, out of the store."""

import os
import time
from pathlib import Path

import click

from slsm_cli import output
from slsm_cli.commands.base import Command
from slsm_cli.text import counted, some_of, with_tilde
from slsm_cli.views.answers import shortened
from slsm_cli.workspace import read_shelf, show_regrouping
from slsm_daemon.sources.files.forgetting import logs_named, watched_origins
from slsm_memory.config.settings import load_settings
from slsm_memory.errors import SlsmError
from slsm_memory.home import Home
from slsm_memory.playbook.entries import to_entry
from slsm_memory.store import forgetting
from slsm_memory.store.forgetting import Loss, Subject
from slsm_memory.store.repeats import origins_repeated_by
from slsm_memory.store.upkeep import open_current

_SHOWN = 5


@click.command(
    cls=Command, examples=["slsm forget /var/log/hr.log", "slsm forget --matching 'jane\\.doe@example\\.com' --yes"]
)
@click.argument("paths", metavar="[PATH]...", nargs=-1)
@click.option("--matching", "regex", metavar="REGEX", help="Forget what matches this, in any letter case.")
@click.option("-y", "--yes", is_flag=True, help="Do not ask.")
def forget(paths: tuple[str, ...], regex: str | None, yes: bool) -> None:
    """Take a log, or what matches a regex, out of the store for good.

    PATH is a file, a folder, a quoted glob, or a source as `slsm review show` names it, such as 'stdin:*'. The log
    itself and your playbook are not changed. It says what would go, and asks.
    """
    if bool(paths) == (regex is not None):
        raise click.UsageError("Name the logs to forget, or give --matching REGEX.")
    home = Home.from_environment()
    watched = watched_origins(load_settings(home))
    with open_current(home, Path.cwd(), time.time(), show_regrouping) as db:
        subject = logs_named(db, paths, watched) if regex is None else Subject(regex=_checked(regex))
        elsewhere = sorted(origins_repeated_by(db, subject.origins) - subject.origins)
        loss = None if yes else forgetting.preview(db, subject)
        if loss and _is_anything(loss):
            _ask(loss)
        loss = forgetting.forget(db, home, subject)
    quoting = [pattern.id for pattern in read_shelf().patterns if loss.is_quoted_in(to_entry(pattern))]
    followed = sorted(subject.origins & watched)

    def render() -> None:
        output.say(f"Forgot {_summary(loss)}." if _is_anything(loss) else "Nothing in the store matches.")
        if quoting:
            remedy = "`slsm playbook edit` or `remove` takes it out"
            output.say(f"A playbook still quotes it, in {some_of(quoting, _SHOWN)}. {remedy}.", "yellow")
        for origin in elsewhere:
            output.say(f"Some of its errors were first read from {with_tilde(origin)}. Forget that too.", "yellow")
        for origin in followed:
            output.say(f"New lines of {with_tilde(origin)} will be read. `slsm watch remove` stops that.", "yellow")

    output.reply(_loss_json(loss) | {"patterns": quoting, "watched": followed, "alsoIn": elsewhere}, render)


def _checked(regex: str) -> str:
    import re2

    options = re2.Options()
    options.log_errors = False
    try:
        matches_all = re2.compile(os.fsencode(regex), options).search(b"")
    except re2.error as error:
        reason = error.args[0].decode(errors="replace")
        raise SlsmError(f"the regex is not valid: {reason}. Its syntax is RE2's, which has no lookaround.") from error
    if matches_all:
        raise SlsmError("this regex matches empty text, and so everything. Look for a `*` or `|` too many.")
    return regex


def _ask(loss: Loss) -> None:
    refusal = SlsmError(f"nothing was forgotten. With --yes, {_summary(loss)} would go.", **_loss_json(loss))
    if output.wants_json():
        raise refusal
    output.say(f"This forgets {_summary(loss)}, for good.", "bold")
    for heading, counts in (("From:", loss.events), ("Such as:", loss.causes)):
        if counts:
            output.say(heading)
        for text, events in counts.most_common(_SHOWN):
            output.say(f"{events:9,}  {shortened(with_tilde(text))}")
        if len(counts) > _SHOWN:
            output.say(f"{'':9}  and {len(counts) - _SHOWN:,} more", "dim")
    try:
        is_sure = click.confirm("Forget it?", err=True)
    except click.Abort:
        is_sure = False
    if not is_sure:
        raise refusal


def _is_anything(loss: Loss) -> bool:
    return bool(loss.events or loss.decisions or loss.other_records)


def _summary(loss: Loss) -> str:
    amounts = ((loss.events.total(), "log record"), (loss.decisions, "decision"), (loss.other_records, "other record"))
    *first, last = [counted(*amount) for amount in amounts if amount[0]]
    return f"{', '.join(first)} and {last}" if first else last


def _loss_json(loss: Loss) -> dict[str, object]:
    counts = {"events": loss.events.total(), "decisions": loss.decisions, "otherRecords": loss.other_records}
    return {**counts, "sources": dict(loss.events)}
