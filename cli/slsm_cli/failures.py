"""What `slsm run` and the hook do when a command has failed."""

from pathlib import Path

from slsm_cli.around import Around, look_around
from slsm_cli.workspace import warn_of_faults
from slsm_memory.home import Home
from slsm_memory.lookup.library import Answer, Library
from slsm_memory.store.deliveries import Occasion
from slsm_memory.store.failures import KeptCause, record_failure
from slsm_reflect.output.causes import with_rivals

OPEN_SECONDS = 3600  # how long after the last failure, of an agent or in a shell, a success may still be its end


def answer_failure(
    home: Home,
    folder: Path,
    repo: Path | None,
    command: str,
    output: str,
    now: float,
    *,
    quoting: bool = False,
    occasion: Occasion | None = None,
) -> tuple[Answer, Around]:
    """What `Library.unasked` says, with the playbook and docs of `repo`. The failure is kept for `slsm learn`.

    With an `occasion`, a fix that is found is recorded as shown on it.
    """
    command = command.encode(errors="replace").decode()
    with Library.open(home, repo, only_for=output) as library:
        warn_of_faults(library.faults)
        answer = library.unasked(output, command, folder, quoting=quoting)
    causes = [match.cause for match in answer.matches if match.cause] or with_rivals(answer.causes)
    shown = [(occasion, match.pattern.id) for match in answer.matches if occasion and match.pattern.fixes]
    record_failure(home, folder, [KeptCause(cause.message, cause.text) for cause in causes], now, shown)
    return answer, look_around(home, folder, repo, answer, library.rules, now, command, for_agent=not quoting)
