"""`slsm playbook export`, `import`, `validate`, `merge` and `repair`."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from slsm_cli import output
from slsm_cli.commands.base import Command
from slsm_cli.forms.pattern_options import breadth_warnings, team_option
from slsm_cli.text import counted
from slsm_cli.workspace import chosen_playbook
from slsm_memory.errors import SlsmError
from slsm_memory.home import Home
from slsm_memory.patterns import Origin, Pattern
from slsm_memory.repo import find_repo, playbook_paths, team_playbook

if TYPE_CHECKING:
    from slsm_memory.yaml_text import Document

_FILE = click.Path(allow_dash=True, path_type=Path)


@click.command(
    cls=Command, examples=["slsm playbook export > backup.yaml", "slsm playbook export --category database > db.yaml"]
)
@click.option("--category", help="Only patterns of this category.")
@team_option
def export(category: str | None, team: bool) -> None:
    """Print the playbook as YAML, for `import`."""
    from slsm_memory.playbook.exchange import exported
    from slsm_memory.yaml_text import to_yaml

    data = exported(chosen_playbook(team), category)
    output.reply(data, lambda: click.echo(to_yaml(data).encode(), nl=False))


@click.command(
    "import",
    cls=Command,
    examples=["slsm playbook import db.yaml", "slsm playbook export --category build | slsm playbook import --repo -"],
)
@click.argument("file", type=_FILE, default="-")
@team_option
def import_(file: Path, team: bool) -> None:
    """Merge another playbook into this one.

    FILE is YAML or JSON; with `-`, or with none, it is read from standard input. A pattern whose id is taken gets
    a new one. One that is here already, with the same regex and title, gains what the file adds to it.
    """
    from slsm_memory.playbook.exchange import import_document

    playbook = chosen_playbook(team)
    added, merged, unchanged, faults = import_document(playbook, _document(file))
    for fault in faults:
        output.warn(fault)

    def render() -> None:
        tally = f"{len(added):,} added, {len(merged):,} merged, {len(unchanged):,} there already"
        output.say(f"Imported into {playbook.path}: {tally}.", "green")
        for former, pattern in added:
            if former and former != pattern.id:
                output.say(f"  {former} is now {pattern.id}: {pattern.title}")

    reply = {
        "added": [{"id": pattern.id, "formerId": former or None, "title": pattern.title} for former, pattern in added],
        "merged": [pattern.id for pattern in merged],
        "unchanged": [pattern.id for pattern in unchanged],
        "faults": faults,
        "playbookPath": str(playbook.path),
    }
    output.reply(reply, render)


@click.command(cls=Command, examples=["slsm playbook validate", "slsm playbook validate .sls-memory/playbook.yaml"])
@click.argument("file", type=_FILE, required=False)
def validate(file: Path | None) -> None:
    """Check your playbook and your team's, or FILE.

    Exits with 1 if there is a fault, so that it can guard a team's playbook in CI.
    """
    from slsm_memory.config.settings import load_settings
    from slsm_memory.playbook.file import contents_of, duplicates
    from slsm_memory.yaml_text import read_document

    home = Home.from_environment()
    repo, rules = find_repo(Path()), load_settings(home).rules
    paths = playbook_paths(home, repo)
    if repo and "repo" in paths:  # the file that is checked out, also where the main branch's answers
        paths["repo"] = team_playbook(repo)
    documents: dict[Origin, Document] = (
        {"personal": _document(file)} if file else {origin: read_document(path) for origin, path in paths.items()}
    )
    patterns, faults, warnings = list[Pattern](), list[str](), list[str]()
    for origin, document in documents.items():
        contents, (twins, namesakes) = contents_of(document, origin, rules), duplicates(document, origin)
        patterns += contents.patterns
        faults += contents.faults + twins
        warnings += namesakes
    warnings += breadth_warnings(patterns)
    if not output.wants_json():
        for text in faults + warnings:
            output.say(text, "red" if text in faults else "yellow")
    usable, reply = counted(len(patterns), "pattern"), {"total": len(patterns), "faults": faults, "warnings": warnings}
    if faults:
        raise SlsmError(f"{counted(len(faults), 'fault')}; {usable} can be used.", **reply)
    output.reply(reply, lambda: output.say(f"{usable}, no faults.", "green"))


@click.command(cls=Command, examples=["slsm setup git    # makes git call it", "slsm playbook merge %O %A %B"])
@click.argument("versions", metavar="BASE OURS THEIRS", nargs=3, type=click.Path(exists=True, path_type=Path))
def merge(versions: tuple[Path, Path, Path]) -> None:
    """Merge two branches' playbooks, as git's merge driver.

    Votes add up, and both sides' patterns, causes and fixes are kept. The result replaces OURS. Where both changed
    one field in different ways, it leaves conflict markers there and exits with 1.
    """
    from slsm_memory.playbook.merge import merge_files

    if conflicts := merge_files(*versions):
        raise SlsmError(
            f"the playbook has conflicts, which are marked in it: {'; '.join(conflicts)}", conflicts=conflicts
        )
    output.reply({"conflicts": []}, lambda: None)


@click.command(cls=Command, examples=["slsm playbook repair"])
@team_option
def repair(team: bool) -> None:
    """Renumber patterns whose id is missing or used twice.

    The first pattern with an id keeps it.
    """
    repaired = chosen_playbook(team).repair_ids()

    def render() -> None:
        for former, pattern in repaired:
            output.say(f"{former} is now {pattern.id}: {pattern.title}")
        if not repaired:
            output.say("Every pattern has an id of its own.")

    changes = [{"id": pattern.id, "formerId": former, "title": pattern.title} for former, pattern in repaired]
    output.reply({"repaired": changes}, render)


def _document(file: Path) -> "Document":
    from slsm_memory.yaml_text import MAX_FILE_BYTES, parse_document

    is_piped = str(file) == "-"
    if is_piped and sys.stdin.isatty():
        raise click.UsageError("Name a file, or pipe one in.")
    with click.open_file(file, "rb") as stream:
        return parse_document(stream.read(MAX_FILE_BYTES + 1), "standard input" if is_piped else str(file))
