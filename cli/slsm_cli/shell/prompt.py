"""`slsm hook prompt`, which a shell runs after a command that failed, or that may be the retry of one.

The shell writes `name=value` fields, each ended by NUL, and takes three lines back: the programs whose next run it
is to report, the state that it is to hand back, and the command for the key. It evaluates none of them. What a
person is to read goes to descriptor 3, since the shell discards stderr so that a broken slsm stays quiet.
"""

import os
import sys
import time
from contextlib import redirect_stdout

from slsm_cli.bundles import FOR_AN_ANSWER, import_bundled
from slsm_reflect.tuples import NamedTuple

MAX_REPORT_BYTES = 4 << 20
_TERMINAL = 3


class Pass(NamedTuple):
    folder: str
    command: str
    time: float


class Report(NamedTuple):
    """A command that has just ended, and what the shell has noted since slsm last ran."""

    status: int
    typed: str  # as the screen shows it
    command: str  # with its aliases expanded
    folder: str  # where it began
    is_unlisted: bool  # bash did not add it to the history, so `typed` is right only if it was a repeat
    own: list[str]  # the shell's functions and builtins, if something was not found
    key: str
    state: str
    passes: list[Pass]
    listings: list[tuple[float, list[str]]]  # the `.dist-info` folders of an environment, and when they were there


def serve() -> int:
    import_bundled("slsm_cli.shell.session", FOR_AN_ANSWER)
    from slsm_cli.shell.session import ShellSession

    now = time.time()
    report = read_report(sys.stdin.buffer.read(MAX_REPORT_BYTES).decode(errors="replace"), now)
    session = ShellSession(report, os.ttyname(_TERMINAL), now)
    with open(_TERMINAL, "w", errors="backslashreplace", closefd=False) as terminal, redirect_stdout(terminal):
        session.follow()
    print(*session.reply(), sep="\n")
    return 0


def read_report(text: str, now: float) -> Report:
    fields = [field.partition("=")[::2] for field in text.split("\0")[:-1]]
    named = dict(fields)
    offset = now - time.clock_gettime(time.CLOCK_BOOTTIME) if named.get("clock") == "uptime" else 0

    def each(*names: str) -> list[str]:
        return [value.removeprefix("\t ") if name == "entry" else value for name, value in fields if name in names]

    passes = zip(each("in"), each("ran", "entry"), each("at"), strict=True)
    listings = (listing.split("\n") for listing in each("listing"))
    return Report(
        status=int(named["status"]),
        typed=named["typed"],
        command=named["command"],
        folder=named["folder"],
        is_unlisted=named.get("unlisted") == "1",
        own=named.get("own", "").split(),
        key=named["key"],
        state=named["state"],
        passes=[Pass(folder, line, float(at) + offset) for folder, line, at in passes if line[:1].strip()],
        listings=[(float(at) + offset, paths) for at, *paths in listings],
    )
