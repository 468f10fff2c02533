"""One daemon for each home. It holds a lock on a file, and notes in that file how it fares."""

import os
import signal
import time
import zlib
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import msgspec

from slsm_memory.config.sources import SourceSettings
from slsm_memory.errors import SlsmError
from slsm_memory.files import locked
from slsm_memory.home import Home
from slsm_memory.store.formats import VERSION

HUNG_SECONDS = 30.0
BEAT_SECONDS = 2.0
RESTART = "Restart it, as `slsm service install` does."

_NOTE_BYTES = 8192  # always written in full, so that a later note needs no new room on a full disk
_TEXT_CHARACTERS = 600
_LOCK_PATIENCE_SECONDS = 0.5  # `running_daemon` holds the lock for an instant too
_POLL_SECONDS = 0.02
_NOTE_TRIES = 5


class Note(msgspec.Struct):
    """Times are of the monotonic clock, which all processes share and which stands still while the machine sleeps."""

    pid: int
    version: str = ""  # of slsm and of its database
    beat: float | None = None  # when it was last known to work
    store: int | None = None  # the inode of the database that it has open
    sources: int | None = None  # a checksum of those that it follows
    config_read: float = 0  # when it began its last reload
    config_fault: str = ""  # why it refused the config then
    trouble: str = ""  # why it is paused, or keeps to an older config or playbook

    @property
    def silence(self) -> float:
        return 0 if self.beat is None else time.monotonic() - self.beat

    @property
    def hung(self) -> str | None:
        """Why the daemon does no work, with the remedy."""
        if _is_suspended(self.pid):
            return f"The daemon hangs: its process has been suspended. Resume it with `kill -CONT {self.pid}`."
        if self.silence > HUNG_SECONDS:
            remedy = "systemd restarts the service by itself; a daemon that you started needs a restart"
            return f"The daemon hangs: it has made no progress for {self.silence:.0f} seconds. {remedy}."
        return None

    def why_astray(self, home: Home) -> str | None:
        """Why what it reads may not reach this slsm, with the remedy."""
        if self.version != _version():
            return f"The daemon (pid {self.pid}) is of another version of slsm, and may read nothing. {RESTART}"
        if self.store is not None and self.store != _inode_of(home.state):
            return f"{home.state} has been removed or replaced, and the daemon still writes to the old one. {RESTART}"
        return None

    def follows(self, sources: Iterable[SourceSettings]) -> bool:
        return self.sources in (None, _checksum(sources))


class Claim:
    """The daemon's side of the note, which holds what the database may be in no state to."""

    def __init__(self, descriptor: int) -> None:
        self._descriptor, self._note = descriptor, Note(os.getpid(), _version(), time.monotonic())
        self._write()

    def beat(self) -> None:
        """It is cheap enough to call after every batch."""
        if self._note.silence >= BEAT_SECONDS:
            self._note.beat = time.monotonic()
            self._write()

    def opened(self, home: Home) -> None:
        self._note.store = _inode_of(home.state)
        self._write()

    def follow(self, sources: Iterable[SourceSettings]) -> None:
        self._note.sources = _checksum(sources)
        self._write()

    def note(self, trouble: str) -> None:
        self._note.trouble = _fitted(trouble)
        self._write()

    def reloaded(self, began: float, fault: str) -> None:
        self._note.config_read, self._note.config_fault = began, _fitted(fault)
        self._write()

    def _write(self) -> None:
        text = b"%d\n%s" % (self._note.pid, msgspec.json.encode(self._note))
        with suppress(OSError):
            os.pwrite(self._descriptor, text.ljust(_NOTE_BYTES), 0)


@contextmanager
def claim_home(home: Home) -> Iterator[Claim]:
    """Raises SlsmError if another daemon runs on this home."""
    home.create()
    with ExitStack() as stack:
        try:
            descriptor = stack.enter_context(locked(home.daemon_lock, _LOCK_PATIENCE_SECONDS))
        except TimeoutError as error:
            pid = running_pid(home)
            raise SlsmError(f"A daemon already runs on {home.root} (pid {pid}). See `slsm status`.", pid=pid) from error
        yield Claim(descriptor)


def running_daemon(home: Home) -> Note | None:
    """As in any pid file, the first line is its pid. The rest is a note, in the form that its version writes."""
    for _ in range(_NOTE_TRIES):
        try:
            with locked(home.daemon_lock, 0, shared=True):
                return None
        except FileNotFoundError:
            return None
        except TimeoutError:
            pid, _newline, note = home.daemon_lock.read_bytes().partition(b"\n")
        with suppress(msgspec.DecodeError):
            return msgspec.json.decode(note, type=Note)
        time.sleep(_POLL_SECONDS)  # it may be being written
    return Note(int(pid)) if pid.isdigit() else None


def running_pid(home: Home) -> int | None:
    daemon = running_daemon(home)
    return daemon.pid if daemon else None


def reload_daemon(home: Home, patience: float) -> bool:
    """Returns once the daemon has taken the config, or False if none runs. Raises SlsmError if it does not take it."""
    asked, pid = time.monotonic(), running_pid(home)
    if pid is None:
        return False
    with suppress(ProcessLookupError):
        os.kill(pid, signal.SIGHUP)
    while (daemon := running_daemon(home)) and daemon.pid == pid:
        if daemon.config_read >= asked:
            if daemon.config_fault:
                raise SlsmError(daemon.config_fault)
            return True
        if time.monotonic() - asked > patience:
            raise SlsmError(f"The daemon has not read the config after {patience:.0f} seconds. See `slsm status`.")
        time.sleep(_POLL_SECONDS)
    return daemon is not None  # one that has started since has read it


def _version() -> str:
    from importlib.metadata import version  # slow to import, and `reflect` has no need of it

    return f"{version('slsm')} {VERSION}"


def _checksum(sources: Iterable[SourceSettings]) -> int:
    return zlib.crc32(ascii(sorted(map(repr, sources))).encode())


def _inode_of(path: Path) -> int:
    try:
        return path.stat().st_ino
    except OSError:
        return 0


def _fitted(text: str) -> str:
    return text[:_TEXT_CHARACTERS].encode(errors="replace").decode()


def _is_suspended(pid: int) -> bool:
    try:
        return Path(f"/proc/{pid}/stat").read_bytes().rpartition(b") ")[2].startswith(b"T")
    except OSError:
        return False
