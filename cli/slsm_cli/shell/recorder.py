"""The terminal that `slsm shell` puts between a shell and the real one. It holds the last output, in memory only.

Keys are passed on unread, so a password that is not echoed is never seen.
"""

import os
import re
import select
import signal
import socket
import struct
import subprocess
import sys
import termios
import tty
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial

from slsm_cli.commands.run.passthrough import Ends, write_all
from slsm_cli.shell.scripts import SCREEN_VARIABLE, START_MARK

_KEYBOARD, _DISPLAY = 0, 1
_BLOCK_BYTES = 1 << 16
_ECHO_BYTES = 4 << 10
_DRAINED_BLOCKS = 256  # a job in the background may never stop printing
_PATIENCE_SECONDS = 1.0
_MARK = START_MARK.encode()
_SWITCH = re.compile(rb"(%s|\x1b\[\?(?:1049|1047|47)[hl])" % re.escape(_MARK))
_UNFINISHED = re.compile(rb"\x1b[\[\]?;\w]{0,12}\Z")


class Recording:
    """The output since the last command began, without what an editor or a pager drew on the alternate screen."""

    def __init__(self) -> None:
        self._echo, self._output, self._held, self._is_drawing = "", Ends(), b"", False

    def add(self, block: bytes) -> None:
        block = self._held + block
        unfinished = _UNFINISHED.search(block, max(len(block) - len(_MARK), 0))
        block, self._held = (block[: unfinished.start()], unfinished[0]) if unfinished else (block, b"")
        for position, piece in enumerate(_SWITCH.split(block)):
            if piece == _MARK:
                self._echo, self._output, self._is_drawing = self._output.text()[-_ECHO_BYTES:], Ends(), False
            elif position % 2:
                self._is_drawing = piece.endswith(b"h")
            elif not self._is_drawing:
                self._output.add(piece)

    def text(self) -> str:
        """What was shown just before the command began, a NUL, and its output."""
        return "\0".join(each.replace("\0", "") for each in (self._echo, self._output.text()))


def run_recorded(shell: str) -> int:
    """Returns the shell's exit code, which is negative for a signal."""
    ours, theirs = os.openpty()
    termios.tcsetattr(theirs, termios.TCSANOW, termios.tcgetattr(_KEYBOARD))
    termios.tcsetwinsize(theirs, termios.tcgetwinsize(_DISPLAY))
    address = f"slsm-{os.urandom(12).hex()}"
    with socket.socket(socket.AF_UNIX) as listener:
        listener.bind(f"\0{address}")  # an abstract name leaves no file behind
        listener.listen()
        process = _start(shell, theirs, {**os.environ, SCREEN_VARIABLE: f"{os.ttyname(theirs)} {address}"})
        with _standing_in(ours), suppress(OSError):  # the real terminal may be closed
            _Relay(process.pid, ours).run(listener)
    os.close(ours)  # which hangs up on whatever still runs
    os.close(theirs)
    return process.wait()


def _start(shell: str, terminal: int, environment: dict[str, str]) -> subprocess.Popen[bytes]:
    """In a session of its own, which that terminal controls, so that it has job control."""
    return subprocess.Popen([shell], env=environment, preexec_fn=partial(os.login_tty, terminal))


@contextmanager
def _standing_in(ours: int) -> Iterator[None]:
    """The real terminal passes every key on, and its size follows."""
    mode = termios.tcgetattr(_KEYBOARD)
    signal.signal(signal.SIGWINCH, lambda *_: termios.tcsetwinsize(ours, termios.tcgetwinsize(_DISPLAY)))
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    tty.setraw(_KEYBOARD, termios.TCSADRAIN)
    try:
        yield
    finally:
        signal.signal(signal.SIGWINCH, signal.SIG_DFL)
        with suppress(termios.error):
            termios.tcsetattr(_KEYBOARD, termios.TCSADRAIN, mode)


class _Relay:
    def __init__(self, process: int, terminal: int) -> None:
        self._process, self._terminal, self._recording = process, terminal, Recording()
        os.set_blocking(terminal, False)  # or a long paste would wait for a shell that waits to echo it

    def run(self, listener: socket.socket) -> None:
        """Until the shell ends, whatever it has left running."""
        keys = b""
        signalled, waker = os.pipe2(os.O_NONBLOCK | os.O_CLOEXEC)
        signal.set_wakeup_fd(waker, warn_on_full_buffer=False)
        signal.signal(signal.SIGCHLD, lambda *_: None)
        while not os.waitid(os.P_PID, self._process, os.WEXITED | os.WNOHANG | os.WNOWAIT):
            sources = [self._terminal, listener.fileno(), signalled, *([] if keys else [_KEYBOARD])]
            readable, writable, _ = select.select(sources, [self._terminal] if keys else [], [])
            if signalled in readable:
                os.read(signalled, _BLOCK_BYTES)
            if self._terminal in readable:
                self._carry()
            if writable:
                with suppress(BlockingIOError):
                    keys = keys[os.write(self._terminal, keys) :]
            if _KEYBOARD in readable and not (keys := os.read(_KEYBOARD, _BLOCK_BYTES)):
                return
            if listener.fileno() in readable:
                self._answer(listener)
        self._drain()

    def _carry(self) -> bool:
        """Pass one block on, if there is one."""
        try:
            block = os.read(self._terminal, _BLOCK_BYTES)
        except BlockingIOError:
            return False
        self._recording.add(block)
        write_all(_DISPLAY, block.replace(_MARK, b""))
        with suppress(OSError):  # a terminal opens its next tab in the folder of the process that it started
            os.chdir(f"/proc/{self._process}/cwd")
        return True

    def _drain(self) -> None:
        for _ in range(_DRAINED_BLOCKS):
            if not self._carry():
                return

    def _answer(self, listener: socket.socket) -> None:
        self._drain()
        with suppress(OSError), listener.accept()[0] as connection:
            peer = connection.getsockopt(socket.SOL_SOCKET, socket.SO_PEERCRED, struct.calcsize("3i"))
            if struct.unpack("iII", peer)[1] == os.getuid():
                connection.settimeout(_PATIENCE_SECONDS)
                connection.sendall(self._recording.text().encode())
