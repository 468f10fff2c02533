"""Registering slsm as git's merge driver for a team playbook."""

import re
import shlex
import subprocess
from pathlib import Path

from slsm_memory.errors import SlsmError
from slsm_memory.files import replace_file
from slsm_memory.repo import team_playbook

_DRIVER = "merge.slsm.driver"
_ATTRIBUTE = b"/playbook.yaml merge=slsm"
# When a driver fails, git leaves our side as it was and unmarked, so that `git add` would drop their patterns.
# So if slsm has moved or cannot start, the one on the PATH is tried, and failing that the lines are merged.
_COMMAND = (
    '"$(command -v PROGRAM || echo slsm)" playbook merge %O %A %B'
    " || { ! grep -q '^<<<<<<<' %A && git merge-file -L ours -L base -L theirs %A %O %B; }"
)
_PROGRAM = re.compile(r"""(?:"\$\(command -v )?(.+?)(?: \|\| echo slsm\)")? playbook merge """)


class Driver:
    """The two settings that make git call slsm: one to commit, and one that each clone keeps for itself."""

    def __init__(self, repo: Path, executable: str = "slsm") -> None:
        self._repo = repo
        self.attributes = team_playbook(repo).with_name(".gitattributes")
        self.attribute = _ATTRIBUTE.decode()
        self.setting = (_DRIVER, _COMMAND.replace("PROGRAM", shlex.quote(executable).replace("%", "%%")))
        if not self.attributes.resolve().is_relative_to(repo.resolve()):  # a clone's links are a stranger's
            raise SlsmError(f"{self.attributes} is a link that leads out of the repository. Put a file there.")

    @property
    def config(self) -> Path:
        return self._repo / self._git("rev-parse", "--git-path", "config")

    def registered_program(self) -> str | None:
        """The program that this clone's git calls."""
        found = _PROGRAM.match(self._git("config", "--default=", _DRIVER))
        return found and "".join(shlex.split(found[1])[:1]).replace("%%", "%")

    def has_fallback(self) -> bool:
        return "git merge-file" in self._git("config", "--default=", _DRIVER)

    def set_attribute(self, wanted: bool, *, dry_run: bool) -> bool:
        """Returns whether that is a change."""
        lines = self.attributes.read_bytes().splitlines() if self.attributes.exists() else []
        changed = (_ATTRIBUTE in lines) != wanted
        if changed and not dry_run:
            lines = [line for line in lines if line != _ATTRIBUTE] + [_ATTRIBUTE] * wanted
            self.attributes.parent.mkdir(exist_ok=True)
            self.attributes.touch()  # with the usual mode, like the repository's other files
            replace_file(self.attributes, b"".join(line + b"\n" for line in lines))
            if not lines:
                self.attributes.unlink()
        return changed

    def set_command(self, wanted: bool, *, dry_run: bool) -> bool:
        changed = self._git("config", "--local", "--default=", _DRIVER) != (self.setting[1] if wanted else "")
        if changed and not dry_run:
            self._git("config", "--local", *(self.setting if wanted else ("--remove-section", "merge.slsm")))
        return changed

    def _git(self, *arguments: str) -> str:
        done = subprocess.run(["git", *arguments], cwd=self._repo, capture_output=True, text=True, errors="replace")
        if done.returncode:
            raise SlsmError(f"`git {arguments[0]}` failed in {self._repo}: {done.stderr.strip()}")
        return done.stdout.strip()
