"""Running a command as if slsm were not there, while keeping the two ends of its output."""

import os
import select
import signal
import subprocess
import termios
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

from slsm_reflect.tuples import NamedTuple

HEAD_BYTES = 16 << 10  # a compiler's first error is the one that counts
TAIL_BYTES = 48 << 10
_BLOCK_BYTES = 1 << 16
_POLL_SECONDS = 0.1
_KEYBOARD_SIGNALS = (signal.SIGINT, signal.SIGQUIT)
_RELAYED_SIGNALS = (*_KEYBOARD_SIGNALS, signal.SIGTERM, signal.SIGHUP, signal.SIGUSR1, signal.SIGUSR2)
# A pager would wait for keys from the stand-in terminal, which only carries output.
_NO_PAGERS = dict.fromkeys(("PAGER", "GIT_PAGER", "MANPAGER", "SYSTEMD_PAGER"), "cat")


class Finished(NamedTuple):
    code: int  # negative for the signal that ended it
    output: str
    write_error: OSError | None = None  # why some of its output could not be passed on


class Ends:
    """The two ends of an output of any length."""

    def __init__(self) -> None:
        self._head, self._tail = b"", b""
        self._cut = False

    def text(self) -> str:
        head, tail = self._head, self._tail
        if self._cut:
            head, tail = head[: head.rfind(b"\n") + 1], tail[tail.find(b"\n") + 1 :]
        return (head + tail).decode(errors="replace")

    def add(self, block: bytes) -> None:
        room = HEAD_BYTES - len(self._head)
        self._head += block[:room]
        tail = self._tail + block[room:]
        self._cut |= len(tail) > TAIL_BYTES
        self._tail = tail[-TAIL_BYTES:]


class _Channel:
    """Carries one stream of the command to ours. For a terminal it is one too, so colours and progress bars stay."""

    def __init__(self, destination: int) -> None:
        self.destination = destination
        self.terminal = os.isatty(destination)
        self.reader, self.writer = os.openpty() if self.terminal else os.pipe()
        self.open = True
        self.write_error: OSError | None = None
        self.kept = Ends()
        if self.terminal:
            mode = termios.tcgetattr(self.writer)
            mode[1] &= ~termios.OPOST  # the real terminal translates line ends
            termios.tcsetattr(self.writer, termios.TCSANOW, mode)
            self.resize()

    def fileno(self) -> int:
        return self.reader

    def resize(self) -> None:
        if self.terminal and self.open:
            termios.tcsetwinsize(self.reader, termios.tcgetwinsize(self.destination))

    def carry(self) -> int:
        """Pass one block on, and return its size."""
        block = b""
        with suppress(OSError):  # a terminal ends with EIO
            block = os.read(self.reader, _BLOCK_BYTES)
        self.kept.add(block)
        try:
            write_all(self.destination, block)
        except OSError as error:
            self.write_error = None if isinstance(error, ConnectionError) else error
            block = b""  # closing our end tells the command that its reader has gone
        if not block:
            self.close()
        return len(block)

    def drain(self) -> None:
        """Pass on what the command left, without waiting for any process that it put in the background."""
        budget = 16 * _BLOCK_BYTES
        while self.open and budget > 0 and select.select([self], [], [], 0)[0]:
            budget -= self.carry()
        self.close()

    def close(self) -> None:
        if self.open:
            self.open = False
            os.close(self.reader)


def run_through(command: Sequence[str], stdout: int, stderr: int) -> Finished:
    """Run a command with its output going to these descriptors. Raises OSError if it cannot be started."""
    # Streams that go to one place share a channel, which keeps them in order.
    channels = [_Channel(stdout)] if os.path.sameopenfile(stdout, stderr) else [_Channel(stdout), _Channel(stderr)]
    process = subprocess.Popen(
        command,
        stdout=channels[0].writer,
        stderr=channels[-1].writer,
        env={**os.environ, **_NO_PAGERS} if channels[0].terminal else None,
        close_fds=False,  # such as make's job server
    )
    with _relaying_signals(process, channels):
        for channel in channels:
            os.close(channel.writer)
        while process.poll() is None and (live := [channel for channel in channels if channel.open]):
            for channel in select.select(live, [], [], _POLL_SECONDS)[0]:
                channel.carry()
        code = process.wait()
    for channel in channels:
        channel.drain()
    write_error = channels[0].write_error or channels[-1].write_error
    return Finished(code, "\n".join(channel.kept.text() for channel in channels), write_error)


@contextmanager
def _relaying_signals(process: subprocess.Popen[bytes], channels: Sequence[_Channel]) -> Iterator[None]:
    def relay(number: int, _frame: object) -> None:
        if number == signal.SIGWINCH:
            for channel in channels:
                channel.resize()
        # The terminal has sent Ctrl-C to the command too, and many take a second one as an order to quit uncleanly.
        if number not in _KEYBOARD_SIGNALS or not _in_foreground():
            process.send_signal(number)

    earlier = {number: signal.signal(number, relay) for number in (*_RELAYED_SIGNALS, signal.SIGWINCH)}
    try:
        yield
    finally:
        for number, handler in earlier.items():
            signal.signal(number, handler)


def _in_foreground() -> bool:
    for descriptor in range(3):
        with suppress(OSError):
            return os.tcgetpgrp(descriptor) == os.getpgrp()
    return False


def write_all(descriptor: int, block: bytes) -> None:
    while block:
        try:
            block = block[os.write(descriptor, block) :]
        except BlockingIOError:  # another program has made the shared terminal non-blocking
            select.select([], [descriptor], [])
