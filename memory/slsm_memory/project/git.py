"""What a repository's own files say about its remotes and about what is under way in it."""

import os
import re
from contextlib import suppress
from pathlib import Path

from slsm_memory.project.files import Project, names_in, text_of
from slsm_memory.repo import git_folder
from slsm_reflect.tuples import NamedTuple

_MAX_REMOTES = 5
_UNDER_WAY = {
    "rebase-merge": "rebase",
    "rebase-apply": "rebase",
    "CHERRY_PICK_HEAD": "cherry_pick",
    "REVERT_HEAD": "revert",
}
_REFLOG_BYTES = 50_000  # its end


class Move(NamedTuple):
    """Of HEAD, from one commit to another."""

    old: str
    new: str
    time: int
    action: str  # such as "commit", "checkout" or "pull"


class Git:
    def __init__(self, project: Project) -> None:
        self._project, own = project, project.find(".git")
        self._own = None
        with suppress(OSError, ValueError, RuntimeError):
            self._own = own and git_folder(own.parent)
        self._shared = self._own and self._own / text_of(self._own / "commondir").strip()

    def under_way(self) -> set[str]:
        """Of rebase, cherry_pick and revert."""
        return {what for name, what in _UNDER_WAY.items() if self._own and os.path.exists(self._own / name)}

    def is_shallow(self) -> bool:
        return bool(self._shared and os.path.exists(self._shared / "shallow"))

    def remotes(self) -> list[str]:
        """The one that the current branch would push to comes first."""
        config = text_of(self._shared / "config") if self._shared else ""
        names = list(dict.fromkeys(re.findall(r'(?im)^\s*\[remote\s+"(\w[\w.-]{0,39})"\]', config)))
        branch = re.escape(text_of(Path(self._own or "", "HEAD")).strip().removeprefix("ref: refs/heads/"))
        preferred = [
            *re.findall(r"(?im)^\s*pushDefault\s*=\s*(\S+)", config),
            *re.findall(rf'\[branch "{branch}"\][^\[]*?\bremote\s*=\s*(\S+)', config),
            "origin",
        ]
        return sorted(names, key=lambda name: preferred.index(name) if name in preferred else len(preferred))

    def moves(self) -> list[Move]:
        """The latest, oldest first."""
        with suppress(OSError, ValueError):
            if self._own and os.path.isfile(path := self._own / "logs/HEAD"):
                with open(path, "rb") as file:
                    file.seek(max(os.path.getsize(path) - _REFLOG_BYTES, 0))
                    text = file.read(_REFLOG_BYTES).decode(errors="replace")
                found = re.findall(r"(?m)^([\da-f]{40,64}) ([\da-f]{40,64}) [^\t\n]*> (\d{1,11}) \S+\t?(\w*)", text)
                return [Move(old, new, int(time), action) for old, new, time, action in found]
        return []

    def urls(self) -> list[str]:
        """Of its remotes, as they are written."""
        config = text_of(self._shared / "config") if self._shared else ""
        return re.findall(r'(?ims)^\s*\[remote\s[^\[]*?^\s*url\s*=\s*"?([^"\r\n\0]*[^"\s\0])', config)[:_MAX_REMOTES]

    def has_empty_submodule(self) -> bool:
        listing = self._project.find(".gitmodules")
        paths = re.findall(r"(?m)^\s*path\s*=\s*(.*\S)", text_of(listing)) if listing else []
        return any(listing and not names_in(listing.parent / path) for path in paths[:50])
