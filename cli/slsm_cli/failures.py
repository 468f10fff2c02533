"""What `slsm run` and the hook do when a command has failed."""

from contextlib import suppress
from pathlib import Path

from slsm_cli.workspace import warn_of_faults
from slsm_memory.errors import SlsmError
from slsm_memory.home import Home
from slsm_memory.lookup.library import Answer, Library
from slsm_memory.store.database import open_state
from slsm_memory.store.failures import LastFailure, record_failure

_PATIENCE_SECONDS = 0.25  # a busy or broken database must not hold up the command


def answer_failure(
    home: Home, folder: Path, repo: Path | None, command: str, output: str, now: float, *, quoting: bool = False
) -> Answer:
    """What `Library.unasked` says, with the team playbook of `repo`. The failure is kept for `slsm learn`."""
    command = command.encode(errors="replace").decode()
    with Library.open(home, repo) as library:
        warn_of_faults(library.faults)
        answer = library.unasked(output, command, folder, quoting=quoting)
    for cause in answer.causes[:1]:
        with suppress(SlsmError, OSError), open_state(home, _PATIENCE_SECONDS) as db:
            record_failure(db, folder, LastFailure(cause.message, cause.text, now))
    return answer
