"""The git repository that a command runs in, which may hold a team's playbook and incident log."""

from pathlib import Path


def find_repo(start: Path) -> Path | None:
    start = start.absolute()
    return next((folder for folder in (start, *start.parents) if (folder / ".git").exists()), None)


def team_playbook(repo: Path) -> Path:
    return repo / ".sls-memory" / "playbook.yaml"
