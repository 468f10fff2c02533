"""What is around an error, beside its patterns: the changes that may have caused it, and the project's own docs."""

from collections.abc import Sequence
from pathlib import Path

from slsm_memory.home import Home
from slsm_memory.lookup.library import Answer
from slsm_memory.lookup.pages import Section, sections_for
from slsm_reflect.changes.change import Suspect
from slsm_reflect.rules import Rules
from slsm_reflect.tuples import NamedTuple


class Around(NamedTuple):
    suspects: Sequence[Suspect] = ()
    docs: Sequence[Section] = ()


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
    return Around(suspects, sections_for(home, repo, [each.diagnosis for each in answer.causes if each.is_own], rules))
