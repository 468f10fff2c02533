"""A file of the main branch, for a checkout of an old tag or commit, which lacks it or has it as it was then."""

import os
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from slsm_memory.files import replace_file

_USUAL_BRANCHES = ("refs/heads/main", "refs/heads/master", "refs/remotes/origin/main", "refs/remotes/origin/master")
_PATIENCE_SECONDS = 2
_MAX_BYTES = 20_000_000


def current_copy(file: Path, repo: Path, git: Path) -> Path | None:
    """None unless HEAD is detached and behind. The copy is kept in the `git` folder, which has its text already."""
    with suppress(OSError, ValueError):
        head = git / "HEAD"
        if head.is_file() and not head.read_bytes().startswith(b"ref:") and not os.path.exists(git / "rebase-merge"):
            return _copied(file, repo, git, (head.stat().st_mtime_ns, file.exists() and file.stat().st_mtime_ns))
    return None


@lru_cache(maxsize=32)
def _copied(file: Path, repo: Path, git: Path, _moment: object) -> Path | None:
    """Git is asked once for each checkout, however often the daemon looks."""
    name = file.relative_to(repo).as_posix()
    branches = _main_branches(repo)
    found = _git(repo, "cat-file", "--batch-check", given="".join(f"{each}:{name}\n" for each in branches)) or b""
    for branch, line in zip(branches, found.decode(errors="replace").splitlines(), strict=False):
        match line.split():
            case [blob, "blob", size] if int(size) <= _MAX_BYTES:
                content = _git(repo, "cat-file", "blob", blob)
                if content is None or (file.exists() and not _is_outdated(file, name, repo, branch, content)):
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
    remote = (_git(repo, "symbolic-ref", "--quiet", "refs/remotes/origin/HEAD") or b"").decode(errors="replace").strip()
    named = [remote.replace("remotes/origin", "heads", 1), remote] if remote else []
    return [*named, *_USUAL_BRANCHES]


def _is_outdated(file: Path, name: str, repo: Path, branch: str, current: bytes) -> bool:
    """An edit that is not committed, or a commit that the branch lacks, is newer and not older."""
    own = file.read_bytes().replace(b"\r\n", b"\n")
    if own == current.replace(b"\r\n", b"\n") or _git(repo, "merge-base", "--is-ancestor", "HEAD", branch) is None:
        return False
    return own == (_git(repo, "cat-file", "blob", f"HEAD:{name}") or b"").replace(b"\r\n", b"\n")


def _git(repo: Path, *arguments: str, given: str = "") -> bytes | None:
    """These commands run no hook or filter. With no protocol allowed, a partial clone fetches nothing either."""
    import subprocess

    environment = {name: value for name, value in os.environ.items() if not name.startswith("GIT_")}
    with suppress(OSError, subprocess.SubprocessError):
        return subprocess.run(
            ["git", "-C", repo, "-c", "core.fsmonitor=", *arguments],
            input=given.encode(),
            capture_output=True,
            check=True,
            timeout=_PATIENCE_SECONDS,
            env=environment | {"GIT_ALLOW_PROTOCOL": "none", "GIT_NO_LAZY_FETCH": "1"},
        ).stdout
    return None
