"""Where slsm may look for changes: the current project, trusted repositories, and what `changes` names.

A path in a log only ever picks among the files of these.
"""

import os
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from slsm_memory.errors import SlsmError
from slsm_memory.home import Home
from slsm_memory.project.files import text_of
from slsm_memory.repo import find_repo, trusted_repos
from slsm_reflect.changes.leads import Leads, Spot, holds, shared_ending
from slsm_reflect.hints import TYPE_CHECKING

if TYPE_CHECKING:
    from slsm_daemon.changes.history import History
    from slsm_reflect.changes.edits import Traced

MAX_TREES = 12
MAX_SOURCE_CHARS = 1_000_000
_MAX_TRACED = 6  # frames of each error, from the innermost


class Tree:
    """A project's folder, which is mostly a repository."""

    def __init__(self, root: Path, places: "Places") -> None:
        self.root, self._places = root, places
        self.is_repo = os.path.exists(root / ".git")

    @cached_property
    def git(self) -> "History":
        from slsm_daemon.changes.history import History

        return History(self.root)

    @cached_property
    def traced(self) -> list["Traced"]:
        """The frames whose files are here, innermost first."""
        if not self._places.leads.traces:
            return []
        from slsm_reflect.changes.edits import Traced

        found = []
        for trace in self._places.leads.traces:
            spots = _of_the_program(trace)[:_MAX_TRACED]
            located = ((spot, self._locate(spot), depth) for depth, spot in enumerate(spots))
            found += [Traced(spot, path, self.text(path), depth) for spot, path, depth in located if path]
        return sorted({each.spot: each for each in found}.values(), key=lambda each: each.depth)

    def text(self, path: str) -> str:
        return text_of(self.root / path, MAX_SOURCE_CHARS) if is_inside(self.root / path, self.root) else ""

    def _locate(self, spot: Spot) -> str | None:
        """A release or a container has the file under another folder, so the longest ending decides."""
        path = os.path.normpath(spot.path.removeprefix("webpack://"))
        here = spot.is_own and self._places.absolute(path)
        if here and (owner := self._places.tree_of(here)) and os.path.isfile(here):
            return os.path.relpath(here, self.root) if owner is self else None
        parts = path.strip("/").split("/")
        endings = ["/".join(parts[start:]) for start in range(len(parts)) if ".." not in parts[start:]]
        files = [each for each in endings if os.path.isfile(self.root / each)][:1]
        files = files if files and "/" in files[0] else [*files, *self._namesakes]
        fitting = {file: count for file in files if (count := shared_ending(file, path)) and self._fits(spot, file)}
        best = [file for file, count in fitting.items() if count == max(fitting.values())]
        return best[0] if len(best) == 1 else next((file for file in best if file in endings), None)

    def _fits(self, spot: Spot, file: str) -> bool:
        """Many projects have a utils.py. And a library's file is the project's own only if its whole path agrees."""
        if not spot.is_own:
            inside = spot.path.rpartition("-packages/")[2].rpartition("node_modules/")[2]
            return "/" in inside and file.endswith(inside) and "-packages/" not in file and "node_modules/" not in file
        return shared_ending(file, spot.path) > 1 or not spot.function or holds(self.text(file), spot.function)

    @cached_property
    def _namesakes(self) -> list[str]:
        spots = (spot for trace in self._places.leads.traces for spot in _of_the_program(trace)[:_MAX_TRACED])
        names = {name for spot in spots if (name := os.path.basename(spot.path)) and {*name}.isdisjoint("*?[\\")}
        return self.git.tracked([f":(glob)**/{name}" for name in names])[:200] if self.is_repo else []


class Places:
    def __init__(self, home: Home, folder: Path | None, leads: Leads) -> None:
        self.home, self.leads = home, leads
        self.folder = folder and Path(os.path.realpath(folder))

    @cached_property
    def named(self) -> list[Path]:
        return named_places(self.home)

    @cached_property
    def trees(self) -> list[Tree]:
        """Those that the error may come from: any that has one of its frames, or else all that were pointed out."""
        return [tree for tree in self._candidates if tree.traced] or [
            tree for tree in self._candidates if tree.root in self._pointed_out
        ]

    @cached_property
    def repos(self) -> list[Tree]:
        """Those in which a commit could be tied to the error."""
        has_words = self.leads.rare_values or self.leads.files
        return [tree for tree in self.trees if tree.is_repo and (tree.traced or has_words)]

    def absolute(self, path: str) -> str | None:
        """A relative one means something only in the output of a command, which ran here."""
        if os.path.isabs(path):
            return path
        return os.path.normpath(self.folder / path) if self.folder and not self.leads.services else None

    def tree_of(self, path: str) -> Tree | None:
        around = (tree for tree in self._candidates if path.startswith(f"{tree.root}/"))
        return max(around, key=lambda tree: (tree.is_repo, len(tree.root.parts)), default=None)

    @cached_property
    def _pointed_out(self) -> list[Path]:
        current = []
        with suppress(OSError):
            current = [find_repo(self.folder) or self.folder] if self.folder else []
        return [*current, *filter(os.path.isdir, self.named)]

    @cached_property
    def _candidates(self) -> list[Tree]:
        """A command is about another repository only if its trace leads there."""
        trusted = []
        with suppress(SlsmError, OSError):
            trusted = [path for path, is_there in trusted_repos(self.home).items() if is_there]
        paths = [spot.path for trace in self.leads.traces for spot in trace]
        entered = [root for root in trusted if any(path.startswith(f"{root}/") for path in paths)]
        others = trusted if self.leads.services and paths else []
        roots = dict.fromkeys((*map(Path, entered), *self._pointed_out, *map(Path, others)))
        return [Tree(root, self) for root in list(roots)[:MAX_TREES]]


def named_places(home: Home) -> list[Path]:
    """What `changes` lists. Most look-ups can do without the YAML reader."""
    if not any("changes" in line.partition("#")[0] for line in text_of(home.config, 1 << 20).split("\n")):
        return []
    from slsm_memory.config.settings import load_settings

    with suppress(SlsmError, OSError):
        return [Path(os.path.realpath(os.path.expanduser(path))) for path in load_settings(home).changes]
    return []


def is_inside(path: Path | str, folder: Path | str) -> bool:
    """With its links followed."""
    with suppress(ValueError):
        return f"{os.path.realpath(path)}/".startswith(f"{folder}/")
    return False


def _of_the_program(trace: list[Spot]) -> list[Spot]:
    """One that was installed as a package has no frame of its own."""
    return [spot for spot in trace if spot.is_own] or [spot for spot in trace if spot.is_installed]
