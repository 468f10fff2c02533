"""Keeping the compiled built-in regexes from one process to the next, as Python keeps bytecode."""

import marshal
import os
import sys
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from slsm_memory.home import cache_folder
from slsm_reflect.compiling import programs

_MAX_PROGRAMS = 3000  # any more are those of earlier releases


@contextmanager
def saved_regexes() -> Iterator[None]:
    """Nothing is saved until a look-up has made the cache's folder. A damaged file is passed over."""
    path = os.path.join(cache_folder(), f"regexes-{zlib.crc32(sys.version.encode()):08x}")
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


def _checksum(content: bytes) -> bytes:
    return zlib.crc32(content).to_bytes(4)
