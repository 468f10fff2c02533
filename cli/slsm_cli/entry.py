"""Where the `slsm` process starts and ends."""

import gc
import io
import os
import sys

from slsm_cli import bundles

_OBJECTS_PER_COLLECTION = 100_000  # a log makes many small objects and no cycles; the default costs a tenth of the time
_INTERRUPTED, _PIPE_CLOSED = 130, 141  # as a shell reports SIGINT and SIGPIPE


def main() -> None:
    gc.set_threshold(_OBJECTS_PER_COLLECTION)
    bundles.use()
    from slsm_cli.routing import run
    from slsm_memory.saved_regexes import saved_regexes

    for name in ("stdin", "stdout", "stderr"):  # in this order, a closed one gets its own descriptor back
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, "r" if name == "stdin" else "w"))  # noqa: SIM115
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # the locale may lack a log's letters
    try:
        with saved_regexes():
            code = run(sys.argv[1:])
            sys.stdout.flush()
    except KeyboardInterrupt:
        sys.exit(_INTERRUPTED)
    except OSError as error:  # of stdout, since `run` answers for any other
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python's last flush fails too
        sys.exit(_PIPE_CLOSED if isinstance(error, BrokenPipeError) else f"slsm: stdout: {error.strerror}")
    if sys.modules.keys().isdisjoint(("atexit", "threading")):  # then Python would only free its objects, one by one
        os._exit(code)
    gc.freeze()  # or it looks for cycles among them all once more
    sys.exit(code)
