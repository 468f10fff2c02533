"""The git repository that a command runs in, which may hold a team's playbook and incident log."""

from pathlib import Path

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
