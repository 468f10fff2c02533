"""Packages whose versions changed: in environments, in lock files and in the system."""

import os
import time
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from slsm_daemon.changes.commits import arrival_in
from slsm_daemon.changes.inventories import Inventory, Look, inventories_around, look_at, modules_named
from slsm_daemon.changes.places import MAX_SOURCE_CHARS, Places, Tree, is_inside
from slsm_daemon.changes.system import system_changes
from slsm_memory.project.dependencies import MAX_LOCK_CHARS, locked_versions
from slsm_memory.project.files import Project, text_of
from slsm_reflect.changes.change import DAY, HOUR, Change, Period, Step, Suspect, Tie, Trouble
from slsm_reflect.changes.edits import Reason, Traced
from slsm_reflect.changes.packages import Package, modules_of_system, tie_of_system, ties_of_packages
from slsm_reflect.compiling import lazy

BEFORE_SECONDS = 2 * DAY
NEAR_SECONDS = HOUR  # for a system's package that the error does not name
RESTART_SECONDS = HOUR
_MAX_LOCK_COMMITS = 3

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


class Found(NamedTuple):
    package: Package
    manager: str  # or the language
    project: Path | None = None
    lock: str = ""  # the file that says so, if no environment does


class Run(NamedTuple):
    """The command that failed, as far as it is known."""

    line: str = ""
    inventories: Sequence[str] = ()  # that commands have used here, beside the project's
    is_for_agent: bool = False  # which is told only what slsm saw installed, since a repository can say anything


NO_RUN = Run()


class Packages:
    def __init__(self, places: Places, run: Run) -> None:
        self._places, self._leads, self._run = places, places.leads, run

    def suspects(self, trouble: Trouble) -> Iterable[Suspect]:
        for found, reason in self._tied(trouble.before(BEFORE_SECONDS)):
            change = found.package.change
            if self._may_have_begun(found, reason, trouble):
                fix = self._install(found, "Go back to", change.before) if change.before else None
                yield Suspect(change, reason.tie, _why(found, reason), _what_happened(change), fix)

    def ended_by(self, trouble: Trouble, ended: float) -> Iterable[Suspect]:
        for found, reason in self._tied(trouble.around(ended, RESTART_SECONDS)):
            change = found.package.change
            fix = self._install(found, "Install", change.after) if change.after else Step(f"Remove {change.what}")
            yield Suspect(change, reason.tie, _why(found, reason), fix=fix)

    def _may_have_begun(self, found: Found, reason: Reason, trouble: Trouble) -> bool:
        change = found.package.change
        if not change.before:  # whatever is used was installed at some time
            is_news = trouble.passed is not None or (trouble.services and not self._came_with_the_rest(change))
            return bool(is_news and found.project and (reason.tie is not Tie.NEAR or trouble.services))
        if reason.tie is not Tie.NEAR:
            return True
        if not found.project:
            return trouble.before(NEAR_SECONDS).holds(change.at)
        return trouble.passed is None or not self._was_edited_since(trouble.passed)

    def _came_with_the_rest(self, change: Change) -> bool:
        others = (held.time for _, _, look in self._looks if change.what in look.held for held in look.held.values())
        is_with_it = [abs(each - change.at) < HOUR for each in others]
        return sum(is_with_it) > max(len(is_with_it) / 2, 1)

    def _was_edited_since(self, passed: float) -> bool:
        """Then the edit is the likelier cause of an error in the user's own code."""
        files = [tree.root / each.path for tree in self._places.trees for each in tree.traced[:1] if each.spot.is_own]
        return any(os.path.exists(file) and os.stat(file).st_mtime > passed for file in files)

    def _tied(self, period: Period) -> Iterator[tuple[Found, Reason]]:
        of_system = [
            Found(Package(change, modules_of_system(change.what)), manager)
            for manager, change in system_changes(self._places.named, period)
        ]
        changed = _net(of_system) | self._of_projects(period)
        packages = [found.package for found in changed.values()]
        ties = ties_of_packages(packages, self._leads, self._traced) if any(each.modules for each in packages) else {}
        for found in changed.values():
            change = found.package.change
            reason = ties.get(change) or (None if found.project else tie_of_system(change.what, self._leads))
            if reason and all(_PLAIN.fullmatch(each) for each in (change.what, change.before, change.after) if each):
                yield found, reason

    def _of_projects(self, period: Period) -> dict[tuple[str, str], Found]:
        """A lock file knows the old version where slsm has not seen it, but only an environment shows what runs."""
        changed: dict[tuple[str, str], Found] = {}
        installed: set[tuple[str, str]] = set()
        for project, inventory, look in sorted(self._looks, key=lambda each: each[1].is_lock):
            lock = os.path.basename(inventory.path) if inventory.is_lock else ""
            seen = [each for each in look.history if period.holds(each.change.at) and (each.change.before or not lock)]
            if lock and not seen:
                seen = self._in_history(inventory, period)
            elif not lock and self._may_run_in(inventory):
                installed |= {(name, held.version) for name, held in look.held.items()}
            for key, found in _net(Found(each, inventory.language, project, lock) for each in seen).items():
                change, known = found.package.change, changed.get(key)
                if not (known and known.package.change.before) and (change.what, change.before) not in installed:
                    modules = (*found.package.modules, *(known.package.modules if known else ()))
                    changed[key] = found._replace(package=Package(change, modules))
        return changed

    def _may_run_in(self, inventory: Inventory) -> bool:
        """Not if the trace has its packages elsewhere, as in a container."""
        paths = [spot.path for trace in self._leads.traces for spot in trace if spot.is_installed]
        return not paths or any((self._places.absolute(path) or "").startswith(inventory.path) for path in paths)

    def _in_history(self, lock: Inventory, period: Period) -> list[Package]:
        tree = self._places.tree_of(lock.path)
        has_leads = self._leads.traces or self._leads.values
        return list(_locked_by_git(tree, lock, period)) if tree and tree.is_repo and has_leads else []

    @cached_property
    def _looks(self) -> list[tuple[Path, Inventory, Look]]:
        """A part of a repository may have packages of its own, so the search starts from each traced file."""
        places, projects = self._places, dict[Inventory, Path]()
        starts = [(tree.root / each.path).parent for tree in places.trees for each in tree.traced[:1] if tree.is_repo]
        here = [places.folder] if places.folder else []
        if not any(tree.root in (folder, *folder.parents) for tree in places.trees for folder in here):
            here = []  # the error comes from another project
        for folder in (*here, *(tree.root for tree in places.trees), *starts):
            for inventory in inventories_around(folder, [str(folder)] * (folder in places.named))[0]:
                projects.setdefault(inventory, folder)
        for inventory in map(Inventory, self._run.inventories):
            projects.setdefault(inventory, places.folder or Path())
        wanted = (each for each in projects if not (each.is_lock and self._run.is_for_agent))
        return [(projects[each], each, look_at(each, str(places.home.root), time.time())) for each in wanted]

    @cached_property
    def _traced(self) -> list[Traced]:
        """The innermost frame, if it is a library's that is installed here, and then the user's own."""
        own = [each for tree in self._places.trees for each in tree.traced]
        for trace in self._leads.traces[:1]:
            spot = next((spot for spot in trace if spot.is_own or spot.is_installed), trace[0])
            path = self._places.absolute(spot.path) or ""
            for _, inventory, _ in self._looks if spot.is_installed else ():
                if path.startswith(f"{os.path.dirname(inventory.path)}/") and is_inside(path, inventory.path):
                    name = os.path.relpath(path, inventory.path)
                    return [Traced(spot, name, text_of(path, MAX_SOURCE_CHARS), 0), *own]
        return own

    def _install(self, found: Found, verb: str, version: str) -> Step:
        name, command = found.package.change.what, _INSTALLS.get(found.manager, "")
        if found.manager in ("python", "node"):
            from slsm_memory.starters.wording import Wording

            traces = "\n".join(spot.path for trace in self._leads.traces for spot in trace)
            command = Wording(Project(found.project), self._run.line, traces).in_its_words(command) or ""
        return Step(f"{verb} {name} {version}", command.replace("<name>", name).replace("<version>", version))


def _net(changes: Iterable[Found]) -> dict[tuple[str, str], Found]:
    """Of several changes to one package, oldest first, what came of them all."""
    net: dict[tuple[str, str], Found] = {}
    for found in changes:
        change, key = found.package.change, (found.manager, found.package.change.what)
        first = net.get(key, found).package
        before = first.change.before or change.before
        package = Package(change._replace(before=before), (*first.modules, *found.package.modules))
        net[key] = found._replace(package=package)
    return {key: found for key, found in net.items() if found.package.change.before != found.package.change.after}


def _locked_by_git(tree: Tree, lock: Inventory, period: Period) -> Iterator[Package]:
    git, path = tree.git, os.path.relpath(lock.path, tree.root)
    commits = git.touched(git.hashes("HEAD", within=period), [f":(literal){path}"])[:_MAX_LOCK_COMMITS]
    steps = [(f"{commit.hash}^", commit.hash, commit.time) for commit, _ in reversed(commits)]
    if not steps and (arrival := arrival_in(tree, period)):
        steps.append(arrival)
    if period.holds(written := os.path.getmtime(lock.path)):
        steps.append(("HEAD", "", written))
    for old, new, at in steps:
        texts = git.text(old, path), git.text(new, path) if new else text_of(lock.path, MAX_LOCK_CHARS)
        before, after = (locked_versions(os.path.basename(path), each * (texts[0] != texts[1])) for each in texts)
        for name in before if after else ():
            if before[name] != after.get(name):
                change = Change("package", name, at, before[name], after.get(name, ""))
                yield Package(change, modules_named(name, lock.language))


def _why(found: Found, reason: Reason) -> str:
    return f"{f'It changed in {found.lock}, and' if found.lock else 'It'} {reason.clause}."


def _what_happened(change: Change) -> str:
    if change.before and change.after:
        return f"{change.what} went from {change.before} to {change.after}"
    return f"{change.what} {change.after} was installed" if change.after else f"{change.what} was removed"
