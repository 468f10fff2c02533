"""The code that a shell loads when it starts, as `slsm hook bash`, `zsh` or `fish` prints it."""

import os
import shlex

SHELLS = ("bash", "zsh", "fish")
SCREEN_VARIABLE = "SLSM_SCREEN"  # `slsm shell` sets it to its terminal and its socket
START_MARK = "\x1b]6973;slsm\x07"  # under `slsm shell`, a hook prints it before each command's output
MAX_PASSES = 40  # that a shell holds until slsm next runs. After so many, a failure is no longer open


def script_for(shell: str, executable: str) -> str:
    with open(os.path.join(os.path.dirname(__file__), f"hook.{shell}"), encoding="utf-8") as file:
        script = file.read()
    mark = START_MARK.replace("\x1b", r"\e").replace("\x07", r"\a")
    script = script.replace("@MARK@", mark).replace("@PASSES@", str(MAX_PASSES))
    return script.replace("@SLSM@", shlex.quote(executable))
