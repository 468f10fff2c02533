"""Changing files safely: beside other processes, and so that a crash leaves either the old text or the new."""

import fcntl
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

_RETRY_SECONDS = 0.02


def replace_file(path: Path, content: bytes) -> None:
    with replacing(path) as draft:
        draft.write_bytes(content)


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """An empty file that then takes the other's place and mode, through any symlink. A new one is its owner's only."""
    import shutil  # the hook takes locks, and these two cost it more than all the rest
    import tempfile

    target = path.resolve()
    target.parent.mkdir(parents=True, exist_ok=True)
    descriptor, draft = tempfile.mkstemp(dir=target.parent, prefix=f".{target.name}.")
    try:
        yield Path(draft)
        os.fsync(descriptor)
        if target.exists():
            shutil.copymode(target, draft)
        os.replace(draft, target)
    finally:
        os.close(descriptor)
        Path(draft).unlink(missing_ok=True)


@contextmanager
def locked(path: Path, patience: float | None = None, *, shared: bool = False) -> Iterator[int]:
    """Lock a folder, or a file that is made if need be, and give its descriptor.

    The kernel releases the lock however the process ends. Raises TimeoutError after `patience` seconds.
    """
    descriptor = os.open(path, os.O_RDONLY if shared or path.is_dir() else os.O_RDWR | os.O_CREAT, 0o600)
    kind = (fcntl.LOCK_SH if shared else fcntl.LOCK_EX) | (0 if patience is None else fcntl.LOCK_NB)
    deadline = time.monotonic() + (patience or 0)
    try:
        while not _took(descriptor, kind):
            if time.monotonic() >= deadline:
                raise TimeoutError(f"{path} is locked by another process.")
            time.sleep(_RETRY_SECONDS)
        yield descriptor
    finally:
        os.close(descriptor)


def _took(descriptor: int, kind: int) -> bool:
    try:
        fcntl.flock(descriptor, kind)
    except BlockingIOError:
        return False
    return True
