"""One daemon for each home. It holds a lock on a file, which the kernel releases however the process ends."""

import contextlib
import fcntl
import os
import time
from collections.abc import Iterator
from pathlib import Path

from slsm_memory.errors import SlsmError
from slsm_memory.home import Home

_NOTE_BYTES = 2048  # always written in full, so that a later note needs no new room on a full disk
_ATTEMPTS = 10  # `running_pid` holds the lock for an instant too
_PAUSE_SECONDS = 0.05


class Claim:
    def __init__(self, descriptor: int) -> None:
        self._descriptor = descriptor

    def note(self, trouble: str = "") -> None:
        """Say what is wrong with the daemon as a whole, which the database may be in no state to hold."""
        text = f"{os.getpid()}\n{trouble}".encode(errors="replace")
        with contextlib.suppress(OSError):
            os.pwrite(self._descriptor, text[:_NOTE_BYTES].ljust(_NOTE_BYTES), 0)


@contextlib.contextmanager
def claim_home(home: Home) -> Iterator[Claim]:
    """Raises SlsmError if another daemon runs on this home."""
    home.create()
    descriptor = os.open(_lock_file(home), os.O_RDWR | os.O_CREAT, 0o600)
    try:
        for _ in range(_ATTEMPTS):
            if _lock(descriptor, fcntl.LOCK_EX):
                break
            time.sleep(_PAUSE_SECONDS)
        else:
            pid = running_pid(home)
            raise SlsmError(f"A daemon already runs on {home.root} (pid {pid}). See `slsm status`.", pid=pid)
        claim = Claim(descriptor)
        claim.note()
        yield claim
    finally:
        os.close(descriptor)


def running_pid(home: Home) -> int | None:
    pid = _note(home).partition("\n")[0]
    return int(pid) if pid.isdecimal() else None


def trouble(home: Home) -> str | None:
    """Why the running daemon is paused, or keeps to an older config or playbook."""
    return _note(home).partition("\n")[2].strip() or None


def _note(home: Home) -> str:
    try:
        with _lock_file(home).open("rb") as file:
            return "" if _lock(file.fileno(), fcntl.LOCK_SH) else file.read().decode(errors="replace")
    except FileNotFoundError:
        return ""


def _lock(descriptor: int, kind: int) -> bool:
    try:
        fcntl.flock(descriptor, kind | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True


def _lock_file(home: Home) -> Path:
    return home.root / "daemon.lock"
