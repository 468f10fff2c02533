"""The line in a shell's start-up file that loads the hook, and what `slsm doctor` says of it."""

import os
import shlex
from pathlib import Path
from typing import TYPE_CHECKING, Self

from slsm_cli.shell.scripts import SHELLS
from slsm_cli.text import with_tilde
from slsm_memory.errors import SlsmError
from slsm_reflect.tuples import NamedTuple

if TYPE_CHECKING:
    from slsm_daemon.diagnostics.doctor import Finding

_SIGNATURE = "# added by `slsm setup shell`"
_LINES = {
    "bash": 'if [[ $- == *i* && -x {slsm} ]]; then eval "$({slsm} hook bash 2>/dev/null)"; fi',
    "zsh": 'if [[ -o interactive && -x {slsm} ]]; then eval "$({slsm} hook zsh 2>/dev/null)"; fi',
    "fish": "if status is-interactive; and test -x {slsm}; {slsm} hook fish 2>/dev/null | source; end",
}
NO_SCREEN = (
    "slsm cannot read this terminal, so it helps only with a command that is not found. "
    "Work in tmux or Zellij, or start `slsm shell`."
)


class Startup(NamedTuple):
    shell: str
    path: Path

    @classmethod
    def of_user(cls) -> Self:
        """Raises SlsmError if there is no hook for `$SHELL`."""
        shell = os.path.basename(os.environ.get("SHELL", ""))
        if shell not in SHELLS:
            found = f"$SHELL is {shell}" if shell else "$SHELL is not set"
            raise SlsmError(f"{found}, and slsm knows bash, zsh and fish. Name one, as in `SHELL=/bin/bash slsm ...`.")
        paths = {
            "bash": Path.home() / ".bashrc",
            "zsh": Path(os.environ.get("ZDOTDIR") or Path.home(), ".zshrc"),
            "fish": Path(os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config", "fish", "config.fish"),
        }
        return cls(shell, paths[shell])

    def line(self, executable: str) -> str:
        return f"{_LINES[self.shell].format(slsm=shlex.quote(executable))}  {_SIGNATURE}"

    def executable(self) -> str | None:
        """The one that the file starts, if it is set up."""
        for line in filter(_is_ours, self._lines()):
            words = shlex.split(os.fsdecode(line).partition(_SIGNATURE)[0].replace(";", " ; "))
            return words[words.index("-x") + 1] if "-x" in words else "slsm"
        return None

    def edited(self, executable: str | None) -> bytes | None:
        """The file with the line, or with no executable without it. None if it is so already."""
        before = self._lines()
        wanted = [os.fsencode(f"{self.line(executable)}\n")] if executable else []
        after = [line for line in before if not _is_ours(line)]
        position = next((at for at, line in enumerate(before) if _is_ours(line)), len(before))
        if wanted and position and not after[position - 1].endswith(b"\n"):
            after[position - 1] += b"\n"
        after[position:position] = wanted
        return None if after == before else b"".join(after)

    def _lines(self) -> list[bytes]:
        return self.path.read_bytes().splitlines(keepends=True) if self.path.exists() else []


def readable_terminal() -> str | None:
    """The name of this process's terminal, if it gives its text."""
    from slsm_cli.shell.terminals import TERMINALS, is_recorded

    device = next((os.ttyname(descriptor) for descriptor in range(3) if os.isatty(descriptor)), "none")
    if is_recorded(device):
        return "`slsm shell`"
    return next((each.name for each in TERMINALS if os.environ.get(each.variable) and each.screen(device)), None)


def advice_on_terminal() -> str:
    if os.environ.get("KITTY_WINDOW_ID"):
        return f"{NO_SCREEN} Or set `allow_remote_control socket-only` and `listen_on` in kitty.conf."
    return NO_SCREEN


def check_shell() -> "Finding":
    from slsm_daemon.diagnostics.doctor import Finding

    try:
        startup = Startup.of_user()
        executable = startup.executable()
    except (SlsmError, OSError, ValueError) as error:
        return Finding("shell", "ok", f"Not set up: {error}")
    where = with_tilde(startup.path)
    if not executable:
        return Finding("shell", "ok", f"Not set up. `slsm setup shell` shows fixes in {startup.shell}, unasked.")
    if os.path.isabs(executable) and not os.access(executable, os.X_OK):
        return Finding("shell", "fault", f"{where} starts {executable}, which is gone. Run `slsm setup shell` again.")
    if terminal := readable_terminal():
        return Finding("shell", "ok", f"Set up in {where}, and reads the screen of {terminal}.")
    return Finding("shell", "warning", f"Set up in {where}, but {advice_on_terminal()}")


def _is_ours(line: bytes) -> bool:
    return line.rstrip().endswith(_SIGNATURE.encode()) and not line.lstrip().startswith(b"#")
