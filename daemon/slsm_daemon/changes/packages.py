"""Packages whose versions changed: in environments, in lock files and in the system."""

import os
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from pathlib import Path

from slsm_daemon.changes.places import Places
from slsm_daemon.changes.system import system_changes
from slsm_memory.project.files import Project
from slsm_reflect.changes.change import DAY, HOUR, Change, Period, Reason, Step, Suspect, Tie, Trouble
from slsm_reflect.changes.packages import (
    Found,
    Package,
    may_tie_a_module,
    modules_of_system,
    net_of,
    tie_of_system,
    ties_of_packages,
)
from slsm_reflect.compiling import lazy
from slsm_reflect.hints import TYPE_CHECKING
from slsm_reflect.tuples import NamedTuple

if TYPE_CHECKING:
    from slsm_daemon.changes.dependencies import Dependencies

BEFORE_SECONDS = 2 * DAY
NEAR_SECONDS = HOUR  # for a system's package that the error does not name
RESTART_SECONDS = HOUR

_PLAIN = lazy(r"[\w@][\w.@/+:~!-]{0,100}")  # as a command and a note to an agent can take it
_INSTALLS = {
    "python": "python3 -m pip install <name>==<version>",
    "node": "npm install <name>@<version>",
    "rust": "cargo update -p <name> --precise <version>",
    "go": "go get <name>@v<version>",
    "apt": "sudo apt install <name>=<version>",
    "dnf": "sudo dnf install <name>-<version>",
    "pacman": "sudo pacman -U /var/cache/pacman/pkg/<name>-<version>-*.pkg.tar.zst",
}


class Run(NamedTuple):
    """The command that failed, as far as it is known."""

    line: str = ""
    environments: Sequence[str] = ()  # that are active, or that it runs a program of
    inventories: Sequence[str] = ()  # that commands have used here, beside the project's
    is_for_agent: bool = False  # which is told only what slsm saw installed, since a repository can say anything


NO_RUN = Run()


class Packages:
    def __init__(self, places: Places, run: Run) -> None:
        self._places, self._leads, self._run = places, places.leads, run

    def suspects(self, trouble: Trouble) -> Iterable[Suspect]:
        may_be_new = trouble.passed is not None or bool(trouble.services)
        for found, reason in self._tied(trouble.before(BEFORE_SECONDS), mends=False, with_new=may_be_new):
            change = found.package.change
            if self._may_have_begun(found, reason, trouble):
                fix = self._install(found, "Go back to", change.before) if change.before else None
                yield Suspect(change, reason.tie, _why(found, reason), _what_happened(change), fix)

    def ended_by(self, trouble: Trouble, ended: float) -> Iterable[Suspect]:
        for found, reason in self._tied(trouble.around(ended, RESTART_SECONDS), mends=True, with_new=True):
            change = found.package.change
            fix = self._install(found, "Install", change.after) if change.after else Step(f"Remove {change.what}")
            yield Suspect(change, reason.tie, _why(found, reason), fix=fix)

    def _may_have_begun(self, found: Found, reason: Reason, trouble: Trouble) -> bool:
        change = found.package.change
        if not change.before:  # whatever is used was installed at some time
            if not found.project or (reason.tie is Tie.NEAR and not trouble.services):
                return False
            is_news = bool(trouble.services) and not self._dependencies.came_with_the_rest(change)
            return is_news or trouble.passed is not None
        if reason.tie is not Tie.NEAR:
            return True
        if not found.project:
            return trouble.before(NEAR_SECONDS).holds(change.at)
        return trouble.passed is None or not self._was_edited_since(trouble.passed)

    def _was_edited_since(self, passed: float) -> bool:
        """Then the edit is the likelier cause of an error in the user's own code."""
        files = [tree.root / each.path for tree in self._places.trees for each in tree.traced[:1] if each.spot.is_own]
        return any(os.path.exists(file) and os.stat(file).st_mtime > passed for file in files)

    def _tied(self, period: Period, *, mends: bool, with_new: bool) -> Iterator[tuple[Found, Reason]]:
        of_system = [
            Found(Package(change, modules_of_system(change.what)), manager)
            for manager, change in system_changes(self._places.named, period, with_new=mends)
        ]
        changed, ties = net_of(of_system), {}
        if may_tie_a_module(self._leads):
            changed |= self._dependencies.changed_in(period, with_new=with_new)
            if packages := [found.package for found in changed.values() if found.package.modules]:
                ties = ties_of_packages(packages, self._leads, self._dependencies.traced)
        for found in changed.values():
            change = found.package.change
            reason = ties.get(change) or (None if found.project else tie_of_system(change.what, self._leads))
            if reason and all(_PLAIN.fullmatch(each) for each in (change.what, change.before, change.after) if each):
                yield found, reason

    @cached_property
    def _dependencies(self) -> "Dependencies":
        from slsm_daemon.changes.dependencies import Dependencies

        run = self._run
        return Dependencies(self._places, run.environments, run.inventories, with_locks=not run.is_for_agent)

    def _install(self, found: Found, verb: str, version: str) -> Step:
        name, command = found.package.change.what, _INSTALLS.get(found.manager, "")
        if found.manager in ("python", "node"):
            from slsm_memory.starters.wording import Wording

            traces = "\n".join(spot.path for trace in self._leads.traces for spot in trace)
            project = Project(Path(found.project) if found.project else None)
            command = Wording(project, self._run.line, traces).in_its_words(command) or ""
        return Step(f"{verb} {name} {version}", command.replace("<name>", name).replace("<version>", version))


def _why(found: Found, reason: Reason) -> str:
    return f"{f'It changed in {found.lock}, and' if found.lock else 'It'} {reason.clause}."


def _what_happened(change: Change) -> str:
    if change.before and change.after:
        return f"{change.what} went from {change.before} to {change.after}"
    return f"{change.what} {change.after} was installed" if change.after else f"{change.what} was removed"
