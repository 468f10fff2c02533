"""`slsm playbook add`, `edit`, `remove`, `disable`, `enable` and `undo`."""

from collections.abc import Callable
from functools import partial
from typing import Any

import click

from slsm_cli import output
from slsm_cli.commands.base import Command
from slsm_cli.forms.pattern_options import pattern_options, team_option, warn_if_broad
from slsm_cli.views.patterns import pattern_json, show_pattern
from slsm_cli.workspace import chosen_playbook, playbook_holding
from slsm_memory.errors import SlsmError
from slsm_memory.patterns import BY_A_PERSON, Pattern
from slsm_memory.playbook.admission import personal_details
from slsm_memory.playbook.hiding import redacted_pattern
from slsm_memory.playbook.regexes import compile_pattern

_LISTS = {
    "symptoms": "symptoms",
    "causes": "root_causes",
    "fixes": "fixes",
    "services": "services",
    "projects": "projects",
}
_symptom_option = click.option("--symptom", "symptoms", multiple=True, help="The error as printed. May be repeated.")
_place_option = click.option("--place", metavar="MODULE.FUNCTION", help="Answer only for errors in this function.")
_service_option = click.option("--service", "services", multiple=True, help="Only in this service. May be repeated.")


@click.command(
    cls=Command,
    examples=[
        "slsm playbook add --title 'Redis is down' --pattern 'ECONNREFUSED.*:6379' \\",
        "    --fix 'Start Redis' --command 'sudo systemctl start redis'",
    ],
)
@pattern_options
@_symptom_option
@_place_option
@_service_option
@team_option
def add(
    fields: dict[str, Any], symptoms: tuple[str, ...], place: str | None, services: tuple[str, ...], team: bool
) -> None:
    """Add a pattern. It needs --title and --pattern."""
    if missing := [f"--{name}" for name in ("title", "pattern") if name not in fields]:
        raise click.UsageError(f"Missing {' and '.join(missing)}.")
    playbook = chosen_playbook(team)
    mark = BY_A_PERSON if symptoms else ""  # or a regex that spells out its symptom would pass for slsm's
    wanted = Pattern("", **fields, symptoms=symptoms, place=place or "", services=services, drafted=mark)
    namesakes = playbook.ids_with_regex(playbook.admitted(wanted).pattern)
    [pattern] = playbook.add([wanted])
    is_new = pattern.id not in namesakes
    if is_new and namesakes:
        output.warn(f"{namesakes[0]} has the same regex. To keep one pattern, `undo` this and `edit` that.")
    _warn_of_masking(wanted, pattern)
    _warn_if_deaf(pattern, symptoms)
    warn_if_broad([pattern])

    def render() -> None:
        if is_new:
            output.say(f"Saved {pattern.id} in {playbook.path}", "green")
        else:
            output.say(f"This is {pattern.id} already. To change it: slsm playbook edit {pattern.id}", "yellow")
        show_pattern(pattern)

    output.reply(pattern_json(pattern) | {"added": is_new, "playbookPath": str(playbook.path)}, render)


@click.command(
    cls=Command,
    examples=[
        "slsm playbook edit slsm-001",
        "slsm playbook edit slsm-001 --severity high --cause 'The VPN is down'",
        "slsm playbook edit slsm-001 --clear fixes --fix 'Start it' --command 'docker compose up -d db'",
    ],
)
@click.argument("pattern_id", metavar="ID")
@pattern_options
@_symptom_option
@_place_option
@_service_option
@click.option("--clear", multiple=True, type=click.Choice(list(_LISTS)), help="Empty this list first.")
def edit(
    pattern_id: str,
    fields: dict[str, Any],
    symptoms: tuple[str, ...],
    place: str | None,
    services: tuple[str, ...],
    clear: tuple[str, ...],
) -> None:
    """Change a pattern, with flags or else in $EDITOR.

    Causes, fixes, symptoms and services are added to those that the pattern has. --place '' lifts the place.
    """
    playbook = playbook_holding(pattern_id)
    change: Callable[[Pattern], Pattern]
    fields |= {} if place is None else {"place": place}
    if fields or symptoms or services or clear:
        change = partial(
            _with_flags, fields | {"symptoms": symptoms, "services": services}, {_LISTS[name] for name in clear}
        )
    else:
        from slsm_cli.forms.pattern_editor import edit_pattern

        opened = playbook.get(pattern_id)
        change = partial(_with_edits, opened, edit_pattern(opened, notes=[pattern_id]) or opened)
    written = playbook.get(pattern_id)
    before, pattern = redacted_pattern(written, playbook.rules), playbook.update(pattern_id, change)
    is_changed = playbook.get(pattern_id) != written
    _warn_of_masking(change(written), pattern)
    if pattern.pattern != before.pattern:
        _warn_if_deaf(pattern, symptoms)
    if (pattern.pattern, pattern.place) != (before.pattern, before.place):
        warn_if_broad([pattern])

    def render() -> None:
        output.say(f"Changed {pattern.id}." if is_changed else f"{pattern.id} is unchanged.", "green")
        show_pattern(pattern)

    output.reply({"pattern": pattern_json(pattern), "changed": is_changed}, render)


@click.command(cls=Command, examples=["slsm playbook remove slsm-004 slsm-007"])
@click.argument("pattern_ids", metavar="ID...", nargs=-1, required=True)
def remove(pattern_ids: tuple[str, ...]) -> None:
    """Remove patterns. `undo` brings them back."""
    playbook, *others = {each.origin: each for each in map(playbook_holding, pattern_ids)}.values()
    if others:
        raise SlsmError("these patterns are in two playbooks. Remove yours and the team's in separate commands.")
    removed = playbook.remove(*pattern_ids)

    def render() -> None:
        for pattern in removed:
            output.say(f"Removed {pattern.id}: {pattern.title}")
        output.say(f"To take this back: slsm playbook undo{' --repo' if playbook.origin == 'repo' else ''}", "dim")

    output.reply({"removed": [pattern_json(pattern) for pattern in removed]}, render)


@click.command(cls=Command, examples=["slsm playbook disable starter-postgres-refused"])
@click.argument("pattern_id", metavar="ID")
def disable(pattern_id: str) -> None:
    """Switch a starter pattern off."""
    _switch(pattern_id, enabled=False)


@click.command(cls=Command, examples=["slsm playbook enable starter-postgres-refused"])
@click.argument("pattern_id", metavar="ID")
def enable(pattern_id: str) -> None:
    """Switch a starter pattern on again."""
    _switch(pattern_id, enabled=True)


@click.command(cls=Command, examples=["slsm playbook undo", "slsm playbook undo --repo"])
@team_option
def undo(team: bool) -> None:
    """Take back slsm's last change to the playbook.

    Repeat it to go further back. It refuses if the file has been edited by hand since.
    """
    playbook = chosen_playbook(team)
    change = playbook.undo()
    output.reply({"undone": change, "playbookPath": str(playbook.path)}, lambda: output.say(f"Undid: {change}"))


def _switch(pattern_id: str, *, enabled: bool) -> None:
    pattern = chosen_playbook(team=False).switch_starter(pattern_id, enabled)
    message = f"Switched {'on' if enabled else 'off'} {pattern.id}: {pattern.title}"
    output.reply({"id": pattern.id, "title": pattern.title, "enabled": enabled}, lambda: output.say(message))


def _with_flags(fields: dict[str, Any], cleared: set[str], pattern: Pattern) -> Pattern:
    lists: dict[str, Any] = {}
    for name in _LISTS.values():
        kept = () if name in cleared else getattr(pattern, name)
        lists[name] = (*kept, *(item for item in fields.get(name, ()) if item not in kept))
    edited = pattern._replace(**fields | lists)
    return edited if edited.pattern == pattern.pattern else edited._replace(drafted=BY_A_PERSON)


def _with_edits(opened: Pattern, saved: Pattern, current: Pattern) -> Pattern:
    """Only the edited fields change, so a vote that came while the editor was open is kept."""
    edits = {name: value for name, value in saved._asdict().items() if value != getattr(opened, name)}
    return current._replace(**edits)


def _warn_of_masking(wanted: Pattern, saved: Pattern) -> None:
    if saved.origin == "repo" and (gone := personal_details(wanted).keys() - personal_details(saved).keys()):
        output.warn(f"masked {', '.join(sorted(gone))} for the team's file. What a fix names stays as it is.")


def _warn_if_deaf(pattern: Pattern, typed: tuple[str, ...]) -> None:
    if pattern.symptoms and not any(map(compile_pattern(pattern.pattern).search, (*pattern.symptoms, *typed))):
        output.warn(f"the regex of {pattern.id} matches none of its symptoms. Check it for a typing mistake.")
