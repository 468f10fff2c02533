"""`slsm trust`: let the hook use a repository's playbook and incident log."""

from pathlib import Path

import click

from slsm_cli import output
from slsm_cli.commands.base import Command
from slsm_memory.errors import SlsmError
from slsm_memory.home import Home
from slsm_memory.incidents.log import IncidentLog
from slsm_memory.repo import find_repo, grant, main_checkout, revoke, team_playbook, trusted_repos


@click.command(cls=Command, examples=["slsm trust", "slsm trust --list", "slsm trust --revoke ~/src/shop"])
@click.argument("path", required=False, type=click.Path(path_type=Path))
@click.option("--list", "listing", is_flag=True, help="List the trusted repositories.")
@click.option("--revoke", "revoking", is_flag=True, help="Stop trusting the repository.")
def trust(path: Path | None, listing: bool, revoking: bool) -> None:
    """Let slsm use a repository's playbook and incidents unasked.

    Anyone who can commit to a repository can write these files. So your shell, the agents' hook and the daemon leave
    them unread until you trust it. PATH is any folder in the repository, by default the current one.
    """
    home = Home.from_environment()
    if listing and (revoking or path):
        raise click.UsageError("--list takes neither PATH nor --revoke.")
    folder = (path or Path()).resolve()
    if listing:
        _list(home)
    elif revoking:
        _revoke(home, folder)
    else:
        _grant(home, folder)


def _grant(home: Home, folder: Path) -> None:
    repo = _repo_at(folder)
    files = (team_playbook(repo), IncidentLog.of(home, repo).path)
    changed = grant(home, repo)

    def render() -> None:
        output.say(f"{'Trusted' if changed else 'Already trusted:'} {main_checkout(repo)}", "green")
        output.say("slsm may now use these files unasked, with whatever is committed to them later:")
        for file in files:
            output.say(f"  {file}{'' if file.exists() else '  (not there yet)'}")
        output.say("Undo it with `slsm trust --revoke`.", "dim")

    output.reply({"repo": str(main_checkout(repo)), "trusted": True, "changed": changed}, render)


def _revoke(home: Home, folder: Path) -> None:
    repo = folder if str(folder) in trusted_repos(home) else main_checkout(_repo_at(folder))
    changed = revoke(home, repo)
    message = f"No longer trusted: {repo}" if changed else f"{repo} was not trusted."
    output.reply({"repo": str(repo), "trusted": False, "changed": changed}, lambda: output.say(message))


def _list(home: Home) -> None:
    listed = trusted_repos(home)
    replaced = [path for path, is_there in listed.items() if not is_there and Path(path).exists()]
    repos = [path for path in listed if path not in replaced]

    def render() -> None:
        for repo in repos:
            output.say(repo if listed[repo] else f"{repo}  (gone)")
        for path in replaced:
            output.say(f"{path}  (not trusted: another repository is there now)", "yellow")
        if not repos:
            output.say("No repository is trusted. Run `slsm trust` in one whose committers you trust.")

    output.reply({"repos": repos, "replaced": replaced}, render)


def _repo_at(folder: Path) -> Path:
    if not folder.exists():
        raise SlsmError(f"{folder} does not exist. `slsm trust --list` shows the trusted repositories.")
    if repo := find_repo(folder):
        return repo
    raise SlsmError(f"{folder} is not in a git repository. Run `slsm trust` inside one, or give its path.")
