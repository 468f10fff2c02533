"""What the hook remembers of each agent session, in a small file.

The hook asks about it after every command, and opening state.db would double what that costs.
"""

import json
import os
import zlib
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress

from slsm_memory.home import sessions_folder
from slsm_reflect.hints import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from pathlib import Path

KEEP_DAYS = 30
_PATIENCE_SECONDS = 5.0
_MAX_BYTES = 1 << 20


def recall(session: str) -> dict[str, Any]:
    return _read(_path(session))


def open_until(memory: Mapping[str, Any]) -> float:
    return until if isinstance(until := memory.get("open_until"), int | float) else 0


@contextmanager
def changing(session: str) -> Iterator[dict[str, Any]]:
    """Store what becomes of the memory. An agent may run several commands at once, so they take turns."""
    from pathlib import Path

    from slsm_memory.files import locked

    path, descriptor = Path(_path(session)), None
    with ExitStack() as stack:
        with suppress(OSError):
            for folder in (path.parent.parent, path.parent):
                folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            descriptor = stack.enter_context(locked(path, _PATIENCE_SECONDS))
        memory = recall(session)
        yield memory
        if descriptor is not None:
            with suppress(OSError):
                _write(descriptor, memory)


def change_all(folder: "Path", change: Callable[[dict[str, Any]], dict[str, Any]]) -> None:
    """A file that cannot be read is emptied, since nobody can say what it holds."""
    from slsm_memory.files import locked

    for path in folder.glob("*.json"):
        with locked(path) as descriptor:
            memory = _read(str(path))
            if (changed := change(memory)) != memory or not memory:
                _write(descriptor, changed)


def forget_old(now: float) -> None:
    with suppress(OSError), os.scandir(sessions_folder()) as entries:
        for entry in entries:
            if entry.stat().st_mtime < now - KEEP_DAYS * 86400:
                os.unlink(entry.path)


def _read(path: str) -> dict[str, Any]:
    """Nothing for a file that cannot be read: all that is lost is a note that is given twice, or a fix not kept."""
    with suppress(OSError, ValueError), open(path, "rb") as file:
        if isinstance(stored := json.loads(file.read(_MAX_BYTES)), dict):
            return stored
    return {}


def _write(descriptor: int, memory: dict[str, Any]) -> None:
    os.ftruncate(descriptor, os.pwrite(descriptor, json.dumps(memory).encode(), 0))


def _path(session: str) -> str:
    name = session.encode(errors="replace")
    return os.path.join(sessions_folder(), f"{zlib.crc32(name):08x}{zlib.adler32(name):08x}.json")
