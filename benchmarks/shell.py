"""What the shell hook adds to a prompt, in real shells in tmux.

Each shell runs the same commands without the hook and with it. The figure is the difference in the CPU time of the
shell and its children, which a busy machine disturbs less than it does the clock.
"""

import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

from measuring import SLSM, measure, scratch, show, succeeded

STARTUP = {"bash": ".bashrc", "zsh": ".zshrc", "fish": ".config/fish/config.fish"}
PASSES, FAILURES, ROUNDS = 1000, 15, 3


def cpu_ms(process: int) -> float:
    """Its own, and that of the children that it has waited for."""
    own = int(Path(f"/proc/{process}/schedstat").read_text().split()[0]) / 1e6
    fields = Path(f"/proc/{process}/stat").read_text().rpartition(")")[2].split()
    return own + (int(fields[13]) + int(fields[14])) * 1000 / os.sysconf("SC_CLK_TCK")


def cost(home: Path, shell: str, command: str, count: int, wanted: str = "") -> float:
    def tmux(*arguments: str) -> str:
        return subprocess.check_output(["tmux", "-S", home / "tmux", *arguments], text=True)

    def enter(lines: list[str]) -> None:
        done = home / "done"
        done.unlink(missing_ok=True)
        for start in range(0, len(lines), 50):
            tmux("send-keys", "-l", "".join(f"{line}\r" for line in lines[start : start + 50]))
        tmux("send-keys", "-l", f"true > {done}\r")
        while not done.exists():
            time.sleep(0.05)

    process = int(tmux("-f", os.devnull, "new", "-dP", "-F", "#{pane_pid}", "-c", str(home), shell, "-i"))
    try:
        enter([command])
        before = cpu_ms(process)
        enter([command] * count)
        spent = cpu_ms(process) - before
        if wanted not in tmux("capture-pane", "-p"):
            sys.exit(f"{shell} did not show {wanted!r}")
        return spent / count
    finally:
        tmux("kill-server")
        time.sleep(0.2)


def added(home: Path, shell: str, command: str, count: int, wanted: str = "") -> float:
    costs = []
    for flag, shown in (("--remove", ""), ("", wanted)):
        succeeded(measure(f"SHELL={shutil.which(shell)} {SLSM} setup shell {flag}"))
        costs.append(min(cost(home, shell, command, count, shown) for _ in range(ROUNDS)))
    return costs[1] - costs[0]


if __name__ == "__main__":
    with scratch() as home:
        os.environ["HOME"] = str(home)
        (home / ".local/share/fish/generated_completions").mkdir(parents=True)
        (home / "fire.sh").write_text("echo 'Error: kiln jammed' >&2; exit 3\n")
        succeeded(measure(f"{SLSM} playbook add --title Kiln --pattern 'kiln jammed' --fix 'Free the fan'"))
        for shell in filter(shutil.which, STARTUP):
            (home / STARTUP[shell]).parent.mkdir(parents=True, exist_ok=True)
            (home / STARTUP[shell]).write_text("function fish_prompt; echo '> '; end\n" if shell == "fish" else "")
            show(f"{shell}, a prompt after a command that passes", f"{added(home, shell, 'true', PASSES):.2f} ms")
            failure = added(home, shell, "sh fire.sh", FAILURES, "Free the fan")
            bare = min(cost(home, shell, f"{sys.executable} -c pass", FAILURES) for _ in range(ROUNDS))
            bare -= cost(home, shell, "/bin/true -c pass", FAILURES)
            show(f"{shell}, after one that fails", f"{failure:.0f} ms, or {failure / bare:.1f} bare interpreters")
