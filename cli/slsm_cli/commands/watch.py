"""`slsm watch`: the sources in config.yaml."""

import os
from collections.abc import Sequence
from difflib import get_close_matches
from typing import Any

import click

from slsm_cli import output
from slsm_cli.commands.base import Group
from slsm_cli.forms.habits import habit_options
from slsm_cli.text import counted, with_tilde
from slsm_memory.config.habits import Habits
from slsm_memory.config.settings import load_settings
from slsm_memory.config.sources import AgentsSettings, FileSettings, JournalSettings, SlsSettings, SourceSettings
from slsm_memory.errors import SlsmError
from slsm_memory.home import Home

_EXAMPLES = [
    "slsm watch add '~/apps/**/*.log'",
    "slsm watch add --journal",
    "slsm watch add --unit nginx --unit postgresql",
    "slsm watch add --journal-directory /var/log/journal/remote",
]
_MANY_FILES = 3
_RELOAD_PATIENCE_SECONDS = 5


@click.group(cls=Group, examples=[_EXAMPLES[0], "slsm watch list", "slsm watch remove journal"])
def watch() -> None:
    """Choose the logs that the daemon reads."""


@watch.command(examples=_EXAMPLES)
@click.argument("paths", nargs=-1, type=click.Path(readable=False))
@click.option("--journal", is_flag=True, help="The systemd journal: all of it that you may read.")
@click.option("--user", is_flag=True, help="Your own journal only.")
@click.option("--system", is_flag=True, help="The system's journal only.")
@click.option("--unit", "units", multiple=True, metavar="NAME", help="This unit's journal entries only. Repeatable.")
@click.option("--journal-directory", "directory", metavar="FOLDER", help="The journal files in this folder.")
@click.option("--sls", is_flag=True, help="The database of sls.")
@click.option("--agents", is_flag=True, help="Failed commands in coding agents' transcripts.")
@habit_options
def add(
    paths: tuple[str, ...],
    journal: bool,
    user: bool,
    system: bool,
    units: tuple[str, ...],
    directory: str | None,
    sls: bool,
    agents: bool,
    habits: Habits,
) -> None:
    """Watch files, folders, globs or the journal.

    Quote a glob, so that files which appear later are watched too. A running daemon takes the change at once.
    """
    from slsm_memory.config.editing import add_sources

    sources: list[SourceSettings] = [FileSettings(_portable(path), habits) for path in paths]
    if journal or user or system or units or directory:
        folder = None if directory is None else _portable(directory)
        sources.append(JournalSettings(user, system, tuple(dict.fromkeys(units)), folder))
    if sls:
        sources.append(SlsSettings())
    if agents:
        sources.append(AgentsSettings())
    if not sources:
        raise click.UsageError("Give a path, or --journal, --sls or --agents. `slsm init` suggests some.")
    if any(habits) and not paths:
        raise click.UsageError("--timezone and --encoding are for files. Give a path.")
    if "" in units:
        raise click.UsageError("--unit needs a name.")
    home = Home.from_environment()
    added = add_sources(home, sources)
    rows = [_row(source) for source in added]
    reloaded = bool(added) and _reload_daemon(home)

    def render() -> None:
        for source in sources:
            if source.label not in {each.label for each in added}:
                output.say(f"Already watched: {with_tilde(source.label)}")
        if not added:
            return
        _show(rows, "Added ")
        if len(paths) > _MANY_FILES and all(map(os.path.isfile, paths)):
            output.say("If your shell expanded a glob, files that appear later are not watched. Quote it.", "yellow")
        starting = "The daemon is not running. Start it with `slsm service install`, or read once with `slsm reflect`."
        output.say("The daemon has been told." if reloaded else starting)

    output.reply({"added": rows, "reloaded": reloaded}, render)


@watch.command("list", examples=["slsm watch list"])
def list_sources() -> None:
    """List the sources, and whether each can be read."""
    home = Home.from_environment()
    rows = [_row(source) for source in load_settings(home).sources]

    def render() -> None:
        _show(rows)
        if not rows:
            output.say("Nothing is watched. `slsm init` suggests logs, and `slsm watch add PATH` adds one.")

    output.reply({"sources": rows, "configPath": str(home.config)}, render)


@watch.command(examples=["slsm watch remove '~/apps/**/*.log'", "slsm watch remove journal:user"])
@click.argument("names", nargs=-1, required=True)
def remove(names: tuple[str, ...]) -> None:
    """Stop watching sources, named as `slsm watch list` shows them. What was learned from them stays."""
    from slsm_memory.config.editing import remove_sources

    home = Home.from_environment()
    watched = [source.label for source in load_settings(home).sources]
    labels = list(dict.fromkeys(_label(name, watched) for name in names))
    remove_sources(home, labels)
    reloaded = _reload_daemon(home)

    def render() -> None:
        for label in labels:
            output.say(f"Removed {with_tilde(label)}")
        if reloaded:
            output.say("The daemon has been told.")

    output.reply({"removed": labels, "reloaded": reloaded}, render)


def _portable(path: str) -> str:
    if not path.isprintable() or not path.strip() or path == "-":
        raise click.UsageError(f"{path!a} cannot be watched. Give a file, a folder or a glob.")
    return with_tilde(FileSettings(path).label)


def _label(name: str, watched: Sequence[str]) -> str:
    path = FileSettings(name).label if name else name
    if exact := [label for label in watched if label in (name, path)]:
        return exact[0]
    narrower = [label for label in watched if label.startswith(f"{name}:")]  # `journal` for `journal:user`
    if len(narrower) == 1:
        return narrower[0]
    nearest = narrower or get_close_matches(path, watched, n=1, cutoff=0.8)
    advice = f"Did you mean {' or '.join(nearest)}?" if nearest else "`slsm watch list` shows those that are."
    raise SlsmError(f"{name} is not a source. {advice}")


def _row(source: SourceSettings) -> dict[str, Any]:
    from slsm_daemon.sources.kinds import probe

    reports = probe(source)

    def first(kind: str) -> str | None:
        found = [(report.origin, text) for report in reports if (text := getattr(report, kind))]
        if not found:
            return None
        (origin, text), others = found[0], len(found) - 1
        place = "" if origin == source.label else f"{with_tilde(origin)}: "
        return f"{place}{text}{f' (and {others:,} more: see `slsm doctor`)' if others else ''}"

    files = sum(not (report.fault or report.notice) for report in reports) if isinstance(source, FileSettings) else None
    problems = {kind: first(kind) for kind in ("fault", "notice")}
    return {"name": source.label, "source": source.entry, "files": files, **problems}


def _show(rows: Sequence[dict[str, Any]], prefix: str = "") -> None:
    for row in rows:
        files = f"  ({counted(row['files'], 'file')})" if row["files"] and not os.path.isfile(row["name"]) else ""
        stated = "".join(f"  {key}: {row['source'][key]}" for key in Habits._fields if key in row["source"])
        output.say(f"{prefix}{with_tilde(row['name'])}{files}{stated}")
        if problem := row["fault"] or row["notice"]:
            output.say(f"  {problem}", "red" if row["fault"] else "yellow")


def _reload_daemon(home: Home) -> bool:
    """The config has been changed by now, so a daemon that is slow to take it is no reason to fail."""
    from slsm_daemon.service.liveness import reload_daemon

    try:
        return reload_daemon(home, _RELOAD_PATIENCE_SECONDS)
    except PermissionError:
        return False
    except SlsmError as error:
        output.warn(str(error))
        return True
