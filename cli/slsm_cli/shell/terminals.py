"""Asking the terminal for what the last command printed. Nothing that it answers touches a disk."""

import os
import select
import signal
import time
from collections.abc import Callable
from contextlib import suppress

from slsm_cli.shell.scripts import SCREEN_VARIABLE
from slsm_reflect.output.screen import MAX_SCREEN_LINES, output_after, output_on_screen
from slsm_reflect.tuples import NamedTuple

_PATIENCE_SECONDS = 2.0
_BLOCK_BYTES = 1 << 16


class Terminal(NamedTuple):
    name: str
    variable: str  # that it sets for its shells
    screen: Callable[[str], str]  # its text, given the shell's device; empty if it will not say


def read_output(device: str, typed: str, *, is_unlisted: bool) -> str | None:
    """None if no terminal shows that command as the last. Variables are inherited, so several may claim the shell."""
    if is_recorded(device):
        echo, _, output = _recording().partition("\0")
        return output_after(echo, output, typed, is_unlisted=is_unlisted)
    screens = (terminal.screen(device) for terminal in TERMINALS if os.environ.get(terminal.variable))
    return output_on_screen(next(filter(None, screens), ""), typed, is_unlisted=is_unlisted)


def is_recorded(device: str) -> bool:
    """Whether it is the terminal of a `slsm shell`."""
    return os.environ.get(SCREEN_VARIABLE, "").partition(" ")[0] == device


def is_on_path(program: str) -> bool:
    """`shutil` would cost a failure several milliseconds."""
    return any(os.path.isfile(os.path.join(folder, program)) for folder in os.get_exec_path())


def _recording() -> str:
    import socket

    with suppress(OSError), socket.socket(socket.AF_UNIX) as connection:
        connection.connect("\0" + os.environ[SCREEN_VARIABLE].partition(" ")[2])
        return _read_all(connection.fileno()) or ""
    return ""


def _tmux(device: str) -> str:
    pane = ("-t", os.environ["TMUX_PANE"])
    capture = ("capture-pane", "-p", "-J", "-S", f"-{MAX_SCREEN_LINES}", *pane)
    shown_on, _, screen = _ask("tmux", "display-message", "-p", *pane, "#{pane_tty}", ";", *capture).partition("\n")
    return screen if shown_on == device else ""


def _kitty(_device: str) -> str:
    """Only through its socket: through the terminal itself, kitty's answer would swallow keys that were typed ahead."""
    window = f"id:{os.environ.get('KITTY_WINDOW_ID')}"
    return _ask("kitten" if is_on_path("kitten") else "kitty", "@", "get-text", "--extent", "all", "--match", window)


def _wezterm(_device: str) -> str:
    return _ask("wezterm", "cli", "--no-auto-start", "get-text", "--start-line", f"-{MAX_SCREEN_LINES}")


def _zellij(_device: str) -> str:
    dump = ("zellij", "action", "dump-screen", "--full")
    if screen := _ask(*dump, "--pane-id", os.environ["ZELLIJ_PANE_ID"]):
        return screen
    # Before 0.44 it writes only to a file, so it is given one in memory.
    with suppress(OSError), open(os.open("/dev/shm", os.O_TMPFILE | os.O_RDWR, 0o600), errors="replace") as file:
        _ask(*dump, f"/proc/{os.getpid()}/fd/{file.fileno()}")
        return file.read()
    return ""


# A multiplexer runs inside a terminal, so it is asked first.
TERMINALS = (
    Terminal("tmux", "TMUX_PANE", _tmux),
    Terminal("Zellij", "ZELLIJ_PANE_ID", _zellij),
    Terminal("kitty", "KITTY_LISTEN_ON", _kitty),
    Terminal("WezTerm", "WEZTERM_PANE", _wezterm),
)


def _ask(*command: str) -> str:
    """What it prints, or nothing if it fails or hangs. Importing `subprocess` would take longer than tmux does."""
    reader, writer = os.pipe()
    quiet = [(os.POSIX_SPAWN_OPEN, descriptor, os.devnull, os.O_RDWR, 0) for descriptor in (0, 2, 3)]
    with open(reader, "rb"):
        try:
            actions = [(os.POSIX_SPAWN_DUP2, writer, 1), *quiet]
            process = os.posix_spawnp(command[0], command, os.environ, file_actions=actions)
        except OSError:
            return ""
        finally:
            os.close(writer)
        if (text := _read_all(reader)) is None:
            os.kill(process, signal.SIGKILL)
    return (text or "") if os.waitpid(process, 0)[1] == 0 else ""


def _read_all(descriptor: int) -> str | None:
    """None if it does not end in time."""
    blocks, deadline = [], time.monotonic() + _PATIENCE_SECONDS
    while select.select([descriptor], [], [], max(deadline - time.monotonic(), 0))[0]:
        blocks.append(os.read(descriptor, _BLOCK_BYTES))
        if not blocks[-1]:
            return b"".join(blocks).decode(errors="replace")
    return None
