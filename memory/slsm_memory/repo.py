"""The git repository that a command runs in, which may hold a team's playbook and incident log, and its trust."""

import json
import os
from collections.abc import Callable
from pathlib import Path

from slsm_memory.errors import SlsmError
from slsm_memory.files import locked, replace_file
from slsm_memory.home import Home
from slsm_memory.patterns import Origin


def find_repo(start: Path) -> Path | None:
    start = start.absolute()
    return next((folder for folder in (start, *start.parents) if (folder / ".git").exists()), None)


def team_playbook(repo: Path) -> Path:
    return repo / ".sls-memory" / "playbook.yaml"


def playbook_paths(home: Home, repo: Path | None) -> dict[Origin, Path]:
    """The playbooks that apply in a repository, the personal one first."""
    paths: dict[Origin, Path] = {"personal": home.playbook}
    if repo and (team := team_playbook(repo)).exists() and team.resolve() != home.playbook.resolve():
        paths["repo"] = team
    return paths


def is_trusted(home: Home, repo: Path | None) -> bool:
    """A list that cannot be read trusts nothing."""
    try:
        return repo is not None and str(main_checkout(repo)) in trusted_repos(home)
    except (SlsmError, OSError):
        return False


def trusted_repos(home: Home) -> list[str]:
    path = _list_path(home)
    try:
        content = json.loads(path.read_bytes().decode("utf-8-sig", "replace"))
    except FileNotFoundError:
        return []
    except (ValueError, RecursionError):
        content = None
    match content:
        case {"repos": list(repos)} if all(isinstance(repo, str) for repo in repos):
            return repos
    raise SlsmError(f'{path} is not of the form {{"repos": ["/path", ...]}}. Mend it, or delete it and trust again.')


def trusted_with_playbook(home: Home) -> list[Path]:
    """The repositories whose playbooks hold everywhere."""
    try:
        return [repo for repo in map(Path, trusted_repos(home)) if "repo" in playbook_paths(home, repo)]
    except (SlsmError, OSError):
        return []


def grant(home: Home, repo: Path) -> bool:
    """Trust a repository, and say whether that changed anything."""
    return _change(home, lambda repos: repos | {str(main_checkout(repo))})


def revoke(home: Home, repo: Path) -> bool:
    """Stop trusting a repository, which need not exist any more, and say whether that changed anything."""
    return _change(home, lambda repos: repos - {str(main_checkout(repo)), str(repo.absolute())})


def main_checkout(repo: Path) -> Path:
    """The folder that stands for a repository and all of its linked worktrees."""
    repo = Path(os.path.realpath(repo))
    pointer = repo / ".git"
    if not pointer.is_file():
        return repo
    try:
        entry = (repo / pointer.read_text().removeprefix("gitdir:").strip()).resolve()
        # Any folder can claim to be a worktree, so the repository has to name it in return.
        named = (entry / (entry / "gitdir").read_text().strip()).resolve()
    except (OSError, ValueError, RuntimeError):
        return repo
    return entry.parents[2] if named == pointer and entry.parts[-3:-1] == (".git", "worktrees") else repo


def _change(home: Home, change: Callable[[set[str]], set[str]]) -> bool:
    home.create()
    with locked(home.root / "trusted.lock"):
        before = set(trusted_repos(home))
        after = change(before)
        if after != before:
            replace_file(_list_path(home), json.dumps({"repos": sorted(after)}, indent=2).encode() + b"\n")
    return after != before


def _list_path(home: Home) -> Path:
    return home.root / "trusted.json"
