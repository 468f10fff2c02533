"""Files of public repositories, read from a folder that holds each clone as OWNER+NAME/repo."""

import os
import subprocess
import sys
from pathlib import Path

GITHUB = "https://github.com"


def clone_of(clones: Path, repository: str, *options: str, base: str = GITHUB) -> Path:
    """A repository that is not in the folder yet is cloned from `base`."""
    clone = clones / repository.replace("/", "+") / "repo"
    if not clone.exists():
        _git(f"clone {repository}", "clone", "--bare", *options, f"{base}/{repository}", str(clone))
    return clone


def read_file(clones: Path, repository: str, commit: str, path: str, *, base: str = GITHUB) -> bytes:
    """The bytes of a file at a commit."""
    clone = clone_of(clones, repository, "--filter=blob:none", base=base)  # git downloads only what is asked for
    return _git(f"read {path} of {repository}", "-C", str(clone), "cat-file", "blob", f"{commit}:{path}")


def _git(task: str, *args: str) -> bytes:
    # GitHub asks for a password when a repository is gone.
    done = subprocess.run(["git", *args], capture_output=True, env=os.environ | {"GIT_TERMINAL_PROMPT": "0"})
    if done.returncode:
        sys.exit(f"Cannot {task}: {done.stderr.decode(errors='replace').strip()}")
    return done.stdout
