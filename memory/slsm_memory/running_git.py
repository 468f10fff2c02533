"""The one way to run git in a repository, whose settings may be a stranger's and must start no program.

The pager, the file monitor, hooks, and fetching what a clone lacks are switched off here. Callers keep to plumbing,
which checks no signature, and switch off the filters if they read the working tree.
"""

import os
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from slsm_reflect.tuples import NamedTuple

PATIENCE_SECONDS = 2.0
MAX_REPLY_BYTES = 4 << 20

_SETTINGS = ("core.fsmonitor=", "core.hooksPath=/dev/null")
_ENVIRONMENT = {"GIT_ALLOW_PROTOCOL": "", "GIT_NO_LAZY_FETCH": "1", "GIT_OPTIONAL_LOCKS": "0"}


class Reply(NamedTuple):
    printed: bytes = b""  # within the limits
    is_whole: bool = False  # git ended well, and that is all it printed

    @property
    def whole(self) -> bytes:
        return self.printed if self.is_whole else b""

    @property
    def text(self) -> str:
        return self.whole.decode(errors="replace")


def run_git(
    folder: Path,
    *arguments: str,
    lines: Sequence[str] = (),
    settings: Sequence[str] = (),
    max_bytes: int = MAX_REPLY_BYTES,
) -> Reply:
    """`lines` are its input. It never raises: with no git, the reply is empty."""
    import subprocess
    import threading

    options = [part for setting in (*_SETTINGS, *settings) for part in ("-c", setting)]
    command = ["git", "--no-pager", "-C", str(folder), *options, *arguments]
    reader, writer = os.pipe()
    threading.Thread(target=_feed, args=(writer, lines), daemon=True).start()
    with (
        suppress(OSError, ValueError),
        open(reader, "rb") as given,
        subprocess.Popen(
            command, stdin=given, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, env=_environment()
        ) as process,
    ):
        timer = threading.Timer(PATIENCE_SECONDS, process.kill)
        timer.start()
        try:
            printed = process.stdout.read(max_bytes) if process.stdout else b""
            return Reply(printed, len(printed) < max_bytes and process.wait() == 0)
        finally:
            timer.cancel()
            process.kill()
    return Reply()


def _feed(pipe: int, lines: Sequence[str]) -> None:
    """Git may answer before it has read them all, or end without reading any."""
    with suppress(OSError), open(pipe, "wb") as file:
        file.writelines(os.fsencode(f"{line}\n") for line in lines)


def _environment() -> dict[str, str]:
    """Inside a hook, git's variables point at another repository. A relative folder on the PATH may hold any `git`."""
    kept = {name: value for name, value in os.environ.items() if name[:4] != "GIT_" or name.startswith("GIT_CONFIG_")}
    return kept | _ENVIRONMENT | {"PATH": os.pathsep.join(filter(os.path.isabs, os.get_exec_path())) or os.devnull}
