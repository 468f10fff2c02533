"""`slsm memory`: the repository's incident log."""

import os
import sys
import time
from collections.abc import Sequence
from pathlib import Path
from typing import BinaryIO

import click

from slsm_cli import output
from slsm_cli.commands.base import Group
from slsm_cli.forms.incident import complete, split_tags
from slsm_cli.forms.pattern_options import warn_of_redaction
from slsm_cli.forms.window import typed_time
from slsm_cli.text import one_line
from slsm_cli.views.incidents import incident_json, show_incident, warn_of
from slsm_memory.config.settings import load_settings
from slsm_memory.errors import SlsmError
from slsm_memory.home import Home
from slsm_memory.incidents import validating
from slsm_memory.incidents.filters import matching
from slsm_memory.incidents.log import IncidentLog
from slsm_memory.incidents.records import BY_AN_AGENT, FIELDS, STORY_FIELDS, BadRecord
from slsm_memory.incidents.submitted import read_records
from slsm_memory.incidents.writing import Addition, append_records, archive_before
from slsm_reflect.redaction.personal import Detail

# Coding agents set these for the commands that they run.
AGENT_VARIABLES = (
    "AI_AGENT",
    "CLAUDECODE",
    "CODEX_SANDBOX",
    "CODEX_THREAD_ID",
    "CURSOR_AGENT",
    "GEMINI_CLI",
    "OPENCODE",
)
_NO_INCIDENTS = "No incidents yet. Record one with `slsm memory add`."


@click.group(cls=Group, examples=["slsm memory add", "slsm memory list --tag deploy", "slsm context --memory"])
def memory() -> None:
    """Keep a log of incidents in the repository.

    Each line of .ldev/memory/incidents.jsonl says what went wrong, why, and what fixed it. Commit it, and teammates
    and agents start from what you learned.
    """


@memory.command(
    examples=[
        "slsm memory add",
        'slsm memory add --type db-timeout --symptom "Query timed out" --cause "No index" --fix "Index orders.user_id"',
        "slsm memory add --stdin-json < incident.json",
    ]
)
@click.option("--type", help="A short name for this kind of incident. Reuse it when the incident recurs.")
@click.option("--symptom", help="The error, or what you saw.")
@click.option("--cause", help="Why it happened.")
@click.option("--fix", help="What ended it.")
@click.option("--tag", "--tags", "tags", multiple=True, help="Repeat it, or separate tags with commas.")
@click.option("--field", "fields", multiple=True, metavar="NAME=VALUE", help="A further field, such as environment.")
@click.option("--ts", metavar="TIME", help="When it happened, in ISO 8601.  [default: now]")
@click.option("--branch", help="[default: the current one]")
@click.option("--file", type=click.File("rb"), help="Read a JSON object, a list of them, or JSON Lines.")
@click.option("--stdin-json", is_flag=True, help="Read the same from standard input.")
def add(
    tags: tuple[str, ...], fields: tuple[str, ...], file: BinaryIO | None, stdin_json: bool, **flags: str | None
) -> None:
    """Record an incident.

    On a terminal it asks for what is missing. Flags override the fields of JSON input. Secrets are redacted, and
    nothing is committed.
    """
    if file and stdin_json:
        raise click.UsageError("Give --file or --stdin-json, not both.")
    log = _log()
    given = _further_fields(fields) | {name: value for name, value in flags.items() if value is not None}
    if tags:
        given["tags"] = split_tags(tags)
    if any(map(os.environ.get, AGENT_VARIABLES)):
        given |= BY_AN_AGENT
    if file or stdin_json:
        found = read_records(file, file.name) if file else read_records(sys.stdin.buffer, "<stdin>")
        records = [(place, record | given if isinstance(record, dict) else record) for place, record in found]
    else:
        records = [("The incident is not valid", _completed(given, log))]
    additions = append_records(log, records, time.time())
    warn_of_redaction([record for _, record in records])
    reply = {
        "path": str(log.path),
        "added": sum(addition.is_new for addition in additions),
        "incidents": [incident_json(addition.incident) for addition in additions],
    }
    incidents, faults = log.unredacted()
    warn_of(faults)
    same_type = sum(map(matching(additions[0].incident.type), incidents))
    output.reply(reply, lambda: _show_additions(additions, log, same_type))


@memory.command("list", examples=["slsm memory list", "slsm memory list --tag deploy", "slsm memory list stuck bundle"])
@click.argument("words", nargs=-1)
@click.option("--type", help="Only incidents of this type.")
@click.option("--tag", "--tags", "tags", multiple=True, help="Only incidents with this tag. Can be repeated.")
@click.option("-l", "--limit", type=click.IntRange(1), help="Show at most this many.")
@click.option("--archived", is_flag=True, help="List the archive instead.")
def list_incidents(
    words: tuple[str, ...], type: str | None, tags: tuple[str, ...], limit: int | None, archived: bool
) -> None:
    """List incidents, newest first.

    With WORDS, only those that have all of them in some field.
    """
    log = _log().archive if archived else _log()
    incidents, faults = log.read(limit, matching(type, split_tags(tags), " ".join(words)))
    warn_of(faults)

    def render() -> None:
        for position, incident in enumerate(incidents):
            if position:
                output.say()
            show_incident(incident)
        if incidents:
            return
        if words or type or tags:
            output.say("No incident matches. Leave out a filter to see more.")
        elif faults:
            output.say("No incident could be read.")
        else:
            output.say("Nothing is archived. See `slsm memory archive --help`." if archived else _NO_INCIDENTS)

    output.reply({"path": str(log.path), "incidents": list(map(incident_json, incidents)), "faults": faults}, render)


@memory.command(examples=["slsm memory validate", "slsm memory validate .ldev/memory/incidents.archive.jsonl"])
@click.argument("file", required=False, type=click.Path(exists=True, dir_okay=False, resolve_path=True, path_type=Path))
def validate(file: Path | None) -> None:
    """Check every line of the log, or of FILE.

    Exits 1 if a line is bad, so it can run in CI or before a commit.
    """
    log = _log().archive._replace(path=file) if file else _log()
    valid, faults, warnings = validating.validate(log)
    reply = {"path": str(log.path), "valid": valid, "faults": faults, "warnings": warnings}
    if not output.wants_json():
        for text in faults:
            output.say(text, "red")
        for text in warnings:
            output.say(text, "yellow")
    if faults:
        raise SlsmError(f"{_shown(log.path)} is not valid. It has {_count(valid)} with no fault.", **reply)
    message = f"{_shown(log.path)} is valid: {_count(valid)}." if log.path.exists() else _NO_INCIDENTS
    output.reply(reply, lambda: output.say(message))


@memory.command(examples=["slsm memory archive --before 2026-01-01"])
@click.option("--before", required=True, metavar="DATE", help="An ISO 8601 date or time; local unless it names a zone.")
@click.option("--dry-run", is_flag=True, help="Count them and change nothing.")
def archive(before: str, dry_run: bool) -> None:
    """Move old incidents to an archive beside the log.

    Agents are no longer told of them, and `slsm memory list --archived` still finds them.
    """
    try:
        cutoff = typed_time(before)
    except BadRecord as fault:
        raise click.BadParameter(f"{before!r} {fault}.", param_hint="--before") from None
    log = _log()
    moved, kept = archive_before(log, cutoff, dry_run=dry_run)
    warn_of(log.unredacted().faults)
    verb = "Would move" if dry_run else "Moved"
    message = f"{verb} {_count(moved)} to {_shown(log.archive.path)}, leaving {kept}."
    reply = {"path": str(log.path), "archivePath": str(log.archive.path), "archived": moved, "kept": kept}
    output.reply(
        reply | {"dryRun": dry_run}, lambda: output.say(message if moved else f"No incident is older than {before}.")
    )


def _log() -> IncidentLog:
    return IncidentLog.of(Home.from_environment(), Path.cwd())


def _further_fields(pairs: Sequence[str]) -> dict[str, object]:
    fields: dict[str, object] = {}
    for name, equals, value in (pair.partition("=") for pair in pairs):
        if not (name and equals):
            raise click.BadParameter("write it as NAME=VALUE, such as environment=staging.", param_hint="--field")
        if name.casefold() in FIELDS:
            raise click.BadParameter(f"{name} has a flag of its own, --{name.casefold()}.", param_hint="--field")
        fields[name] = value
    return fields


def _completed(given: dict[str, object], log: IncidentLog) -> dict[str, object]:
    missing = [f"--{name}" for name in STORY_FIELDS if name not in given]
    if not missing:
        return given
    if output.wants_json() or not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise click.UsageError(f"Give {', '.join(missing)}, or pass JSON with --stdin-json or --file.")
    log.check_file()  # before the person has typed it all
    return complete(given, log)


def _show_additions(additions: Sequence[Addition], log: IncidentLog, same_type: int) -> None:
    new = [addition.incident for addition in additions if addition.is_new]
    what = f"[{one_line(new[0].type, 60)}]" if len(new) == 1 else _count(len(new))
    if new:
        output.say(f"Added {what} to {_shown(log.path)}.", "green")
    if len(new) < len(additions):
        output.say(f"Skipped {_count(len(additions) - len(new))} that the log has already, with the same time.")
    if any(b"<redacted>" in incident.encode() for incident in new):
        output.say("What looked like a secret is written as <redacted>.")
    if any(detail.encode() in incident.encode() for incident in new for detail in Detail):
        output.say("Addresses, users and hosts are masked, as in user0000, unless the fix names them.")
    if len(additions) == len(new) == 1 and same_type == load_settings(Home.from_environment()).min_count:
        output.say(f"That makes {same_type} of this type. Turn them into a playbook pattern with `slsm review`.")


def _shown(path: Path) -> Path:
    return path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path


def _count(incidents: int) -> str:
    return f"{incidents} incident{'' if incidents == 1 else 's'}"
