"""Keeping the compiled built-in regexes from one process to the next, as Python keeps bytecode."""

import marshal
import os
import sys
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from slsm_memory.home import cache_folder
from slsm_reflect import compiling

_MAX_PROGRAMS = 3000  # any more are those of earlier releases


@contextmanager
def saved_regexes() -> Iterator[None]:
    """A file that is damaged, or cannot be written, costs only time."""
    path, programs = os.path.join(_folder(), f"regexes-{zlib.crc32(sys.version.encode()):08x}.z"), compiling.programs
    with suppress(OSError), open(path, "rb") as file:
        checksum, content = file.read(4), file.read()
        if checksum == _checksum(content) and len(saved := marshal.loads(content)) < _MAX_PROGRAMS:
            programs.update(saved)
    known = len(programs)
    yield
    if len(programs) > known:
        content = marshal.dumps(programs)
        with suppress(OSError), open(path, "wb") as file:  # the checksum guards against a crash or a second writer
            file.write(_checksum(content) + content)


def _folder() -> str:
    """Beside the bytecode, if there is any and this user may write there, so that every home shares it."""
    bytecode = os.path.dirname((compiling.__spec__ and compiling.__spec__.cached) or "")
    return bytecode if os.access(bytecode, os.W_OK) else cache_folder()


def _checksum(content: bytes) -> bytes:
    return zlib.crc32(content).to_bytes(4)
