"""A file of the main branch, for a checkout of an old tag or commit, which lacks it or has it as it was then."""

import os
from functools import lru_cache
from pathlib import Path

from slsm_memory.files import replace_file
from slsm_memory.running_git import run_git

_USUAL_BRANCHES = ("refs/heads/main", "refs/heads/master", "refs/remotes/origin/main", "refs/remotes/origin/master")
_MAX_BYTES = 20_000_000


def current_copy(file: Path, repo: Path, head: Path) -> Path | None:
    """None unless the detached `head` is behind. The copy is kept beside that, where git has its text already."""
    if os.path.exists(head.with_name("rebase-merge")):
        return None
    return _copied(file, repo, head.parent, (head.stat().st_mtime_ns, file.exists() and file.stat().st_mtime_ns))


@lru_cache(maxsize=32)
def _copied(file: Path, repo: Path, git: Path, _moment: object) -> Path | None:
    """Git is asked once for each checkout, however often the daemon looks."""
    name = file.relative_to(repo).as_posix()
    branches = _main_branches(repo)
    found = run_git(repo, "cat-file", "--batch-check", lines=[f"{each}:{name}" for each in branches]).text
    for branch, line in zip(branches, found.splitlines(), strict=False):
        match line.split():
            case [blob, "blob", size] if int(size) <= _MAX_BYTES:
                content, is_whole = run_git(repo, "cat-file", "blob", blob, max_bytes=_MAX_BYTES + 1)
                if not is_whole or (file.exists() and not _is_outdated(file, name, repo, branch, content)):
                    return None
                copy = git / f"slsm-{file.name}"
                if not copy.is_file() or copy.read_bytes() != content:
                    if copy.is_symlink():
                        copy.unlink()
                    replace_file(copy, content)
                return copy
    return None


def _main_branches(repo: Path) -> list[str]:
    """The one that the remote calls its own comes first, and a local branch before the remote's."""
    remote = run_git(repo, "symbolic-ref", "--quiet", "refs/remotes/origin/HEAD").text.strip()
    named = [remote.replace("remotes/origin", "heads", 1), remote] if remote else []
    return [*named, *_USUAL_BRANCHES]


def _is_outdated(file: Path, name: str, repo: Path, branch: str, current: bytes) -> bool:
    """An edit that is not committed, or a commit that the branch lacks, is newer and not older."""
    own = file.read_bytes().replace(b"\r\n", b"\n")
    if own == current.replace(b"\r\n", b"\n"):
        return False
    if not run_git(repo, "merge-base", "--is-ancestor", "HEAD", branch).is_whole:
        return False
    return own == run_git(repo, "cat-file", "blob", f"HEAD:{name}", max_bytes=_MAX_BYTES).whole.replace(b"\r\n", b"\n")
