"""What a project is called, in a way that holds for its other clones: by its remotes, or else by its folder."""

import os
import re
from pathlib import Path

from slsm_memory.project.files import Project
from slsm_memory.project.git import Git
from slsm_memory.repo import find_repo, main_checkout

_MAX_HOPS = 3  # from a clone to the folder that it was cloned from
_ADDRESS = r"(?:[a-z+]+://(?:[^/]*@)?([^/:]+)(?::\d+)?/|(?:[^/@]+@)?([^/:]+):(?!//))/?([^?#]+)"


def lasting_names(folder: Path) -> tuple[str, ...]:
    """For a lesson to keep. A folder may hold another project one day, so it serves only where no remote does."""
    remotes, folders = _names(folder)
    return tuple(remotes or folders)


def is_one_of(projects: tuple[str, ...], folder: Path) -> bool:
    """Outside a repository, a folder is part of those above it."""
    remotes, folders = _names(folder)
    above = () if find_repo(folder) else map(_short, folder.resolve().parents)
    return not {*remotes, *folders, *above}.isdisjoint(
        _short(Path(os.path.expanduser(name))) if name.startswith(("/", "~")) else _address(name) or name.lower()
        for name in projects
    )


def _names(folder: Path, hops: int = _MAX_HOPS) -> tuple[list[str], list[str]]:
    repo = find_repo(folder)
    root = main_checkout(repo) if repo else folder.resolve()
    remotes, folders = list[str](), [_short(root)]
    for url in Git(Project(repo)).urls():
        if address := _address(url):
            remotes.append(address)
        elif hops:
            source = Path(os.path.realpath(root / url.removeprefix("file://").removesuffix("/.git")))
            its = _names(source, hops - 1) if os.path.exists(source / ".git") else ([], [_short(source)])
            remotes, folders = remotes + its[0], folders + its[1]
    return list(dict.fromkeys(remotes)), list(dict.fromkeys(folders))


def _address(url: str) -> str:
    """`github.com/acme/shop`, whatever the protocol, and without a login."""
    found = re.match(_ADDRESS, url.lower())
    return f"{found[1] or found[2]}/{found[3].rstrip('/').removesuffix('.git')}" if found else ""


def _short(folder: Path) -> str:
    home = Path(os.path.realpath(os.path.expanduser("~")))
    return str("~" / folder.relative_to(home) if folder.is_relative_to(home) else folder)
