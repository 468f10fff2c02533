"""`slsm setup`: connect your shell, a coding agent, or git."""

import os
import shlex
import shutil
import sys
from contextlib import suppress
from pathlib import Path

import click

from slsm_cli import output
from slsm_cli.agents.clients import CLIENTS
from slsm_cli.agents.setup.entries import Launcher, PermissionEntry
from slsm_cli.commands.base import Command
from slsm_memory.errors import SlsmError
from slsm_memory.files import replace_file
from slsm_memory.home import Home
from slsm_memory.repo import find_repo

_NAMES = ["shell", *CLIENTS, "git"]

# By (remove, dry run).
_VERBS = {
    (False, False): "Registered the {} in",
    (False, True): "Would register the {} in",
    (True, False): "Removed the {} from",
    (True, True): "Would remove the {} from",
}


@click.command(
    cls=Command,
    examples=[
        "slsm setup shell",
        "slsm setup claude --allow",
        "slsm setup codex --dry-run",
        "slsm setup cursor --project --remove",
        "slsm setup git",
    ],
)
@click.argument("name", metavar="|".join(_NAMES), type=click.Choice(_NAMES, case_sensitive=False))
@click.option("--project", is_flag=True, help="Edit this repo's settings instead of your own. Implied for vscode.")
@click.option("--allow", is_flag=True, help="Let the agent call slsm's MCP tools without asking you each time.")
@click.option("--remove", is_flag=True, help="Take slsm out again.")
@click.option("--dry-run", is_flag=True, help="Say what would change, and change nothing.")
@click.option("--print", "print_only", is_flag=True, help="Print the entries, to add them by hand.")
def setup(name: str, project: bool, allow: bool, remove: bool, dry_run: bool, print_only: bool) -> None:
    """Connect your shell, a coding agent or git to slsm.

    `shell` adds one line to the start-up file of bash, zsh or fish, so that a failed command gets its known fix.

    For an agent, it registers the MCP server and the hook. Other settings and comments stay as they are, and
    running it again changes nothing.

    `git` registers a merge driver for this repository's team playbook, so that branches keep each other's votes
    and patterns.
    """
    from slsm_cli.agents.setup.edits import files_of, plan_edit, preview

    if name in ("shell", "git"):
        (_set_up_git if name == "git" else _set_up_shell)(remove=remove, dry_run=dry_run, print_only=print_only)
        return
    client = CLIENTS[name]
    project = project or not files_of(client, None)
    files = {
        path: [entry for entry in entries if allow or remove or not isinstance(entry, PermissionEntry)]
        for path, entries in files_of(client, (find_repo(Path.cwd()) or Path.cwd()) if project else None).items()
    }
    launcher = _launcher(shared=project)
    if print_only:
        _show_texts({str(path): preview(path, entries, launcher) for path, entries in files.items()})
        return

    # Every file is read before any is written, so that a broken one stops the whole change.
    edits = [plan_edit(path, entries, None if remove else launcher) for path, entries in files.items()]
    changed = [edit for edit in edits if edit.content is not None]
    for edit in [] if dry_run else changed:
        if edit.content:
            replace_file(edit.path, edit.content)
        else:
            edit.path.unlink()

    def render() -> None:
        for edit in changed:
            entries = " and the ".join(entry.name for entry in edit.entries)
            output.say(f"{_VERBS[remove, dry_run].format(entries)} {edit.path}")
        if not changed:
            state = "not" if remove else "already"
            output.say(f"{client.title} is {state} connected to slsm in {' and '.join(map(str, files))}")
        elif not remove and not dry_run:
            output.say(client.next_step)
            if not allow and any(isinstance(entry, PermissionEntry) for entry in client.entries):
                output.say(f"{client.title} asks before each call of slsm's tools, unless: slsm setup {name} --allow")

    listed = [
        {"path": str(edit.path), "entries": [entry.name for entry in edit.entries], "changed": edit in changed}
        for edit in edits
    ]
    output.reply({"client": name, "dryRun": dry_run, "remove": remove, "files": listed}, render)


def _set_up_shell(*, remove: bool, dry_run: bool, print_only: bool) -> None:
    from slsm_cli.shell.startup import Startup, advice_on_terminal, readable_terminal
    from slsm_memory.lookup.library import Library

    startup, executable = Startup.of_user(), _launcher(shared=False).executable
    if print_only:
        _show_texts({str(startup.path): startup.line(executable)})
        return
    content = startup.edited(None if remove else executable)
    if content is not None and not dry_run:
        replace_file(startup.path, content)
    if not (remove or dry_run):
        with suppress(SlsmError, OSError), Library.open(Home.from_environment(), None):
            pass  # or the first failure would wait for the index

    def render() -> None:
        if content is None:
            output.say(f"The {startup.shell} hook is {'not' if remove else 'already'} registered in {startup.path}")
        else:
            output.say(f"{_VERBS[remove, dry_run].format(f'{startup.shell} hook')} {startup.path}")
        if not (remove or dry_run):
            output.say(f"In each new shell, a failed command gets its known fix. For this one: exec {startup.shell}")
            if not readable_terminal():
                output.say(advice_on_terminal(), "yellow")

    files = [{"path": str(startup.path), "entries": ["hook"], "changed": content is not None}]
    output.reply({"client": "shell", "dryRun": dry_run, "remove": remove, "files": files}, render)


def _set_up_git(*, remove: bool, dry_run: bool, print_only: bool) -> None:
    from slsm_memory.playbook.driver import Driver

    if not (repo := find_repo(Path.cwd())):
        raise SlsmError("the merge driver is for a repository's team playbook. Run this inside a git repository.")
    driver = Driver(repo, _launcher(shared=False).executable)
    if print_only:
        texts = {
            str(driver.config): shlex.join(["git", "config", *driver.setting]),
            str(driver.attributes): driver.attribute,
        }
        _show_texts(texts)
        return
    changed = {
        driver.config: driver.set_command(not remove, dry_run=dry_run),
        driver.attributes: driver.set_attribute(not remove, dry_run=dry_run),
    }

    def render() -> None:
        for path in filter(changed.get, changed):
            output.say(f"{_VERBS[remove, dry_run].format('merge driver')} {path}")
        if not any(changed.values()):
            output.say(f"The merge driver is {'not' if remove else 'already'} registered in {repo}")
        elif not remove and not dry_run:
            output.say(f"Commit {driver.attributes.relative_to(repo)}. Each teammate runs `slsm setup git` once.")

    files = [{"path": str(path), "entries": ["merge driver"], "changed": changed[path]} for path in changed]
    output.reply({"client": "git", "dryRun": dry_run, "remove": remove, "files": files}, render)


def _launcher(shared: bool) -> Launcher:
    """A client's PATH is often not the shell's, so the full path is safest, unless other people use the file too."""
    executable = str(Path(sys.argv[0]).absolute())
    if shared:
        return Launcher("slsm" if shutil.which("slsm") else executable)
    return Launcher(executable, str(Home.from_environment().root) if os.environ.get("SLSM_HOME") else None)


def _show_texts(texts: dict[str, str]) -> None:
    def render() -> None:
        for path, text in texts.items():
            output.say(f"Merge into {path}:", "bold")
            output.say(text)

    output.reply({"files": [{"path": path, "text": text} for path, text in texts.items()]}, render)
