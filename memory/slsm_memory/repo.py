"""The git repository that a command runs in, which may hold a team's playbook and incident log, and its trust."""

import json
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from slsm_memory.errors import SlsmError
from slsm_memory.files import locked, replace_file
from slsm_memory.home import Home
from slsm_memory.patterns import Origin

# What shows that the repository at a path is the one that was trusted: the name of a mark in its .git folder, which
# no clone carries. Where none could be left, it is a time since which the repository has to have been there.
_Proof = str | int


def find_repo(start: Path) -> Path | None:
    start = start.absolute()
    return next((folder for folder in (start, *start.parents) if (folder / ".git").exists()), None)


def team_playbook(repo: Path) -> Path:
    return repo / ".sls-memory" / "playbook.yaml"


def main_branch_playbook(repo: Path) -> Path | None:
    """A copy of it, if an old tag or commit is checked out. That is when the team's lessons are needed most."""
    with suppress(OSError, ValueError, RuntimeError):
        head = git_folder(repo) / "HEAD"
        if head.is_file() and not head.read_bytes().startswith(b"ref:"):
            from slsm_memory.old_checkouts import current_copy

            return current_copy(team_playbook(repo), repo, head)
    return None


def playbook_paths(home: Home, repo: Path | None) -> dict[Origin, Path]:
    """The playbooks that apply in a repository, the personal one first."""
    paths: dict[Origin, Path] = {"personal": home.playbook}
    team = repo and (main_branch_playbook(repo) or team_playbook(repo))
    if team and team.exists() and team.resolve() != home.playbook.resolve():
        paths["repo"] = team
    return paths


def is_trusted(home: Home, repo: Path | None) -> bool:
    """A list that cannot be read trusts nothing. A trusted repository that has moved is listed under its new path."""
    if repo is None:
        return False
    try:
        root, proofs = main_checkout(repo), _proofs(home)
        if not _former_path(root, proofs):
            return _is_proven(root, proofs.get(str(root)))
        with _changing(home, root) as proofs:
            return _is_proven(root, proofs.get(str(root)))
    except (SlsmError, OSError):
        return False


def trusted_repos(home: Home) -> dict[str, bool]:
    """Each listed path, and whether the repository that was trusted is still there."""
    return {path: _is_proven(Path(path), proof) for path, proof in _proofs(home).items()}


def trusted_with_playbook(home: Home) -> list[Path]:
    """The repositories whose playbooks hold everywhere."""
    try:
        repos = [Path(path) for path, is_there in trusted_repos(home).items() if is_there]
        return [repo for repo in repos if "repo" in playbook_paths(home, repo)]
    except (SlsmError, OSError):
        return []


def grant(home: Home, repo: Path) -> bool:
    """Trust a repository, and say whether that changed anything."""
    root = main_checkout(repo)
    with _changing(home, root) as proofs:
        if is_new := not _is_proven(root, proofs.get(str(root))):
            proofs[str(root)] = _new_proof(root)
    return is_new


def revoke(home: Home, repo: Path) -> bool:
    """Stop trusting a repository, which need not exist any more, and say whether that changed anything."""
    root = main_checkout(repo)
    with _changing(home, root) as proofs:
        listed = [proofs.pop(path) for path in {str(root), str(repo.absolute())} & proofs.keys()]
    for proof in listed:
        with suppress(OSError, ValueError):
            _mark(root, proof).unlink()
    return bool(listed)


def main_checkout(repo: Path) -> Path:
    """The folder that stands for a repository and all of its linked worktrees."""
    repo = Path(os.path.realpath(repo))
    pointer = repo / ".git"
    if not pointer.is_file():
        return repo
    try:
        entry = _pointed_at(pointer)
        # Any folder can claim to be a worktree, so the repository has to name it in return.
        named = (entry / (entry / "gitdir").read_text().strip()).resolve()
    except (OSError, ValueError, RuntimeError):
        return repo
    return entry.parents[2] if named == pointer and entry.parts[-3:-1] == (".git", "worktrees") else repo


def _proofs(home: Home) -> dict[str, _Proof]:
    """A path with no proof was listed by release 1.1 or by hand, at the latest when the list was last written."""
    path = _list_path(home)
    try:
        content = json.loads(path.read_bytes().decode("utf-8-sig", "replace"))
    except FileNotFoundError:
        return {}
    except (ValueError, RecursionError):
        content = None
    match content:
        case {"repos": list(repos)} if all(isinstance(repo, str) for repo in repos):
            given = content["proofs"] if isinstance(content.get("proofs"), dict) else {}
            return {repo: given.get(repo, path.stat().st_mtime_ns) for repo in repos}
    raise SlsmError(f'{path} is not of the form {{"repos": ["/path", ...]}}. Mend it, or delete it and trust again.')


@contextmanager
def _changing(home: Home, root: Path) -> Iterator[dict[str, _Proof]]:
    home.create()
    with locked(home.root / "trusted.lock"):
        before = _proofs(home)
        proofs = {
            path: _new_proof(Path(path)) if isinstance(proof, int) and _is_proven(Path(path), proof) else proof
            for path, proof in before.items()
        }
        if former := _former_path(root, proofs):
            proofs[str(root)] = proofs.pop(former)
        yield proofs
        if proofs != before:
            content = {"repos": sorted(proofs), "proofs": dict(sorted(proofs.items()))}
            replace_file(_list_path(home), json.dumps(content, indent=2).encode() + b"\n")


def _new_proof(root: Path) -> _Proof:
    proof = os.urandom(16).hex()
    try:
        _mark(root, proof).touch()
    except (OSError, ValueError):  # it is another user's, or read-only
        return time.time_ns()
    return proof


def _is_proven(root: Path, proof: _Proof | None) -> bool:
    try:
        return _was_there_at(root, proof) if isinstance(proof, int) else bool(proof) and _mark(root, proof).exists()
    except (OSError, ValueError):
        return False


def _was_there_at(root: Path, time_ns: int) -> bool:
    """By the times of last change, which no archive can set. Git leaves some of its files as it first wrote them."""
    git, folder = root / ".git", root.stat()
    was_moved_since = folder.st_ctime_ns > max(folder.st_mtime_ns, time_ns)
    parts = [git, *git.iterdir()] if git.is_dir() and not git.is_symlink() else [git]
    return not was_moved_since and any(part.lstat().st_ctime_ns <= time_ns for part in parts)


def _former_path(root: Path, proofs: dict[str, _Proof]) -> str | None:
    """Not of a copy, nor of a folder that only points at a trusted repository."""
    if not (root / ".git").is_dir() or (root / ".git").is_symlink():
        return None
    marked = (path for path, proof in proofs.items() if isinstance(proof, str) and _is_proven(root, proof))
    return next((path for path in marked if not _is_proven(Path(path), proofs[path])), None)


def _mark(root: Path, proof: object) -> Path:
    return git_folder(root) / f"slsm-trust-{proof}"


def git_folder(root: Path) -> Path:
    git = root / ".git"
    return _pointed_at(git) if git.is_file() else git  # as in a linked worktree or a submodule


def _pointed_at(pointer: Path) -> Path:
    return (pointer.parent / pointer.read_text().removeprefix("gitdir:").strip()).resolve()


def _list_path(home: Home) -> Path:
    return home.root / "trusted.json"
