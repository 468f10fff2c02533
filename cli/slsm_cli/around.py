"""What is around an error, beside its patterns: changes, the project's own docs, and fixes that agents found."""

from collections.abc import Sequence
from pathlib import Path

from slsm_memory.home import Home
from slsm_memory.lookup.library import Answer
from slsm_reflect.changes.change import Suspect
from slsm_reflect.hints import TYPE_CHECKING
from slsm_reflect.rules import Rules
from slsm_reflect.tuples import NamedTuple

if TYPE_CHECKING:
    from slsm_memory.drafts.captures import Capture
    from slsm_memory.lookup.pages import Section


class Around(NamedTuple):
    suspects: Sequence[Suspect] = ()
    docs: Sequence["Section"] = ()


NOTHING = Around()


def look_around(
    home: Home,
    folder: Path,
    repo: Path | None,
    answer: Answer,
    rules: Rules,
    now: float,
    command: str = "",
    *,
    for_agent: bool = False,
) -> Around:
    """The docs are those of `repo`."""
    from slsm_daemon.changes.failures import suspects_of_failure  # a command that passes needs none of it

    suspects = suspects_of_failure(home, folder, answer.causes, now, command, rules=rules, for_agent=for_agent)
    if not repo:
        return Around(suspects)
    from slsm_memory.lookup.pages import sections_for

    return Around(suspects, sections_for(home, repo, [each.diagnosis for each in answer.causes if each.is_own], rules))


def captured_for(home: Home, folder: Path, answer: Answer) -> list["Capture"]:
    """The fixes that agents found here, unless the user has one."""
    if answer.has_own_fix or not (answer.causes and home.state.exists()):
        return []
    from slsm_memory.drafts import captures

    return captures.captured_for(home, folder, [cause.diagnosis for cause in answer.causes if cause.is_strong])
