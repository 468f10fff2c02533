"""The packages of the projects that an error may come from, in their environments and their lock files."""

import os
import time
from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import Path

from slsm_daemon.changes.commits import arrival_in
from slsm_daemon.changes.inventories import Inventory, Look, inventories_around, look_at, modules_named
from slsm_daemon.changes.places import MAX_SOURCE_CHARS, Places, Tree, is_inside
from slsm_memory.project.dependencies import MAX_LOCK_CHARS, locked_versions
from slsm_memory.project.files import text_of
from slsm_reflect.changes.change import HOUR, Change, Period
from slsm_reflect.changes.edits import Traced
from slsm_reflect.changes.packages import Found, Package, net_of

_MAX_LOCK_COMMITS = 3


class Dependencies:
    def __init__(self, places: Places, environments: Sequence[str], used: Sequence[str], *, with_locks: bool) -> None:
        """`environments` are those of the command, and `used` the inventories of the commands before it."""
        self._places, self._leads = places, places.leads
        self._environments, self._used, self._with_locks = environments, used, with_locks

    def changed_in(self, period: Period, *, with_new: bool) -> dict[tuple[str, str], Found]:
        """A lock file knows the old version where slsm has not seen it, but only an environment shows what runs."""
        changed: dict[tuple[str, str], Found] = {}
        installed: set[tuple[str, str]] = set()
        for project, inventory, look in sorted(self._looks, key=lambda each: each[1].is_lock):
            lock = os.path.basename(inventory.path) if inventory.is_lock else ""
            seen = [each for each in look.history if period.holds(each.change.at)]
            seen = seen if with_new and not lock else [each for each in seen if each.change.before]
            if lock and not seen:
                seen = self._in_history(inventory, period)
            elif not lock and self._may_run_in(inventory):
                installed |= {(name, held.version) for name, held in look.held.items()}
            for key, found in net_of(Found(each, inventory.language, str(project), lock) for each in seen).items():
                change, known = found.package.change, changed.get(key)
                if not (known and known.package.change.before) and (change.what, change.before) not in installed:
                    modules = (*found.package.modules, *self._modules_of(change.what))
                    changed[key] = found._replace(package=Package(change, modules))
        return changed

    def came_with_the_rest(self, change: Change) -> bool:
        others = (held.time for _, _, look in self._looks if change.what in look.held for held in look.held.values())
        is_with_it = [abs(each - change.at) < HOUR for each in others]
        return sum(is_with_it) > max(len(is_with_it) / 2, 1)

    def _modules_of(self, name: str) -> list[str]:
        """A lock file has only a package's name, and an environment what it is imported by."""
        return [module for _, _, look in self._looks if name in look.held for module in look.held[name].modules]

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
        of_command = inventories_around(places.folder or Path(), self._environments)[0] if self._environments else []
        for inventory in (*map(Inventory, self._used), *of_command):
            projects.setdefault(inventory, places.folder or Path())
        wanted = (each for each in projects if self._with_locks or not each.is_lock)
        return [(projects[each], each, look_at(each, str(places.home.root), time.time())) for each in wanted]

    @cached_property
    def traced(self) -> list[Traced]:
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


def _locked_by_git(tree: Tree, lock: Inventory, period: Period) -> Iterator[Package]:
    git, path = tree.git, os.path.relpath(lock.path, tree.root)
    commits = git.touched(git.hashes("HEAD", within=period), [f":(literal){path}"])[:_MAX_LOCK_COMMITS]
    steps = [(f"{commit.hash}^", commit.hash, commit.time) for commit, _ in reversed(commits)]
    if not steps and (arrival := arrival_in(tree, period)):
        steps.append(arrival)
    if os.path.exists(lock.path) and period.holds(written := os.path.getmtime(lock.path)):
        steps.append(("HEAD", "", written))
    for old, new, at in steps:
        texts = git.text(old, path), git.text(new, path) if new else text_of(lock.path, MAX_LOCK_CHARS)
        before, after = (locked_versions(os.path.basename(path), each * (texts[0] != texts[1])) for each in texts)
        for name in before if after else ():
            if before[name] != after.get(name):
                change = Change("package", name, at, before[name], after.get(name, ""))
                yield Package(change, modules_named(name, lock.language))
