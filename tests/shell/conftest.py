import os
import shutil
import subprocess
import time
from pathlib import Path

import pytest

from conftest import EXECUTABLE

PROMPT = "ready>"
_STARTUP = {
    "bash": (".bashrc", f"PS1='{PROMPT} ' HISTCONTROL=ignoreboth HISTFILE=\n"),
    "zsh": (".zshrc", f"PS1='{PROMPT} ' RPROMPT='%(?..)'\n"),
    "fish": (".config/fish/config.fish", f"set fish_greeting\nset fish_autosuggestion_enabled 0\nfunction fish_prompt; echo '{PROMPT} '; end\n"),
}  # fmt: skip


@pytest.fixture
def shop(slsm, indexed, tmp_path, monkeypatch):
    """A project with one failure that the playbook knows, and one that `make schema` mends."""
    folder = tmp_path / "shop"
    folder.mkdir()
    subprocess.run(["git", "init", "-q"], cwd=folder, check=True)
    (folder / "fire.sh").write_text("echo once >> runs; echo 'Error: kiln jammed' >&2; exit 3\n")
    (folder / "build.sh").write_text("[ -e schema.bin ] || { echo 'error: schema cache is missing' >&2; exit 1; }\n")
    (folder / "Makefile").write_text("schema:\n\t@touch schema.bin\n")
    monkeypatch.chdir(folder)
    for name in ("TMUX", "TMUX_PANE", "ZELLIJ_PANE_ID", "KITTY_LISTEN_ON", "WEZTERM_PANE", "SLSM_SCREEN", "ZDOTDIR"):
        monkeypatch.delenv(name, raising=False)
    for name in ("VIRTUAL_ENV", "CONDA_PREFIX", "XDG_DATA_HOME", "MAKEFLAGS", "MFLAGS", "MAKELEVEL"):
        monkeypatch.delenv(name, raising=False)
    slsm.json("playbook", "add", "--title", "Kiln", "--pattern", "kiln jammed", "--fix", "Free the fan", "--command", "touch fan")  # fmt: skip
    return folder


class Pane:
    """A shell in a tmux server of its own."""

    def __init__(self, socket):
        self._socket = socket

    def tmux(self, *arguments):
        return subprocess.run(["tmux", "-S", self._socket, *arguments], capture_output=True, text=True).stdout

    def lines(self):
        return [line.rstrip() for line in self.tmux("capture-pane", "-pJ", "-S", "-").rstrip().split("\n")]

    def wait_until(self, holds):
        deadline = time.monotonic() + 60
        while not holds(lines := self.lines()):
            assert time.monotonic() < deadline, "\n".join(lines)
            time.sleep(0.05)
        return lines

    def enter(self, command=""):
        """What appears between the command and the next prompt."""
        before = len(self.lines())
        self.tmux("send-keys", "-l", f"{command}\r")
        return self.output_from(before)

    def output_from(self, line):
        return "\n".join(self.wait_until(lambda lines: len(lines) > line and lines[-1].endswith(PROMPT))[line:-1])


@pytest.fixture
def start_shell(slsm, shop, tmp_path_factory, monkeypatch):
    """Sets a shell up as its user would, with `before` and `after` around slsm's line, and starts it."""
    pane = Pane(tmp_path_factory.mktemp("tmux") / "socket")

    def start(shell, *, before="", after="", command=None):
        if not (shutil.which("tmux") and shutil.which(shell)):
            pytest.skip(f"needs tmux and {shell}")
        monkeypatch.setenv("SHELL", shutil.which(shell))
        monkeypatch.setenv("LANG", "C.UTF-8")
        monkeypatch.setenv("PATH", f"{EXECUTABLE.parent}:{os.environ['PATH']}")
        name, settings = _STARTUP[shell]
        startup = Path.home() / name
        startup.parent.mkdir(parents=True, exist_ok=True)
        (Path.home() / ".local/share/fish/generated_completions").mkdir(parents=True)  # or fish reads every man page
        startup.write_text(f"{settings}{before}\n")
        slsm.json("setup", "shell")
        startup.write_text(f"{startup.read_text()}{after}\n")
        pane.tmux("-f", os.devnull, "new-session", "-d", "-x", "120", "-y", "150", *(command or [shell, "-i"]))
        pane.output_from(0)
        return pane

    yield start
    if shutil.which("tmux"):
        pane.tmux("kill-server")
