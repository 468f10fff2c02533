"""What git knows of a repository's commits and of its uncommitted edits."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from slsm_memory.running_git import MAX_REPLY_BYTES, run_git
from slsm_reflect.changes.change import Period
from slsm_reflect.changes.diffs import Edit, edits_in
from slsm_reflect.tuples import NamedTuple

MAX_COMMITS = 2_000  # the latest of a period

_SETTINGS = ("core.quotePath=false", "diff.suppressBlankEmpty=false")
_PLAIN = ("-r", "--no-ext-diff", "--no-textconv", "--ignore-submodules=all")
_PATCH = (*_PLAIN, "--patch", "--function-context", "--ignore-space-at-eol", "--find-renames", "-l100")
_HEADER = ("--encoding=UTF-8", "--format=%x00%H %ct %s")
_NO_FILTER = ("clean=", "process=", "required=false")


class Commit(NamedTuple):
    hash: str
    time: float
    subject: str

    @property
    def short(self) -> str:
        return self.hash[:7]


class History:
    """Whatever goes wrong, the answer is only shorter."""

    def __init__(self, root: Path) -> None:
        self._root = root

    def hashes(self, *revisions: str, within: Period | None = None, most: int = MAX_COMMITS) -> list[str]:
        """Newest first, without merges."""
        ages = (f"--max-age={max(int(within.start), 0)}", f"--min-age={int(within.end)}") if within else ()
        return self._ask("rev-list", "--no-merges", f"-{most}", *ages, *revisions, "--").split()

    def commit(self, hash_: str) -> Commit | None:
        return next((commit for commit, _ in _commits(self._ask("rev-list", "-1", *_HEADER, hash_, "--"))), None)

    def edits(self, hashes: Sequence[str], paths: Iterable[str]) -> list[tuple[Commit, list[Edit]]]:
        """A first commit has none, and so neither has that at which a shallow clone ends."""
        reply = self._ask("diff-tree", "--stdin", *_HEADER, *_PATCH, "--", *paths, lines=hashes) if hashes else ""
        return [(commit, edits_in(patch)) for commit, patch in _commits(reply)]

    def touched(self, hashes: Sequence[str], paths: Iterable[str]) -> list[tuple[Commit, list[str]]]:
        options = (*_HEADER, *_PLAIN, "--name-only", "--diff-filter=M")
        reply = self._ask("diff-tree", "--stdin", *options, "--", *paths, lines=hashes) if hashes else ""
        return [(commit, list(filter(None, names.split("\n")))) for commit, names in _commits(reply)]

    def edits_between(self, old: str, new: str, paths: Iterable[str]) -> list[Edit]:
        return edits_in(self._ask("diff-tree", *_PATCH, old, new, "--", *paths))

    def uncommitted(self, paths: Iterable[str]) -> list[Edit]:
        """To read the working tree, git would run the filters that its settings name."""
        keys = self._ask("config", "--list", "--name-only", "-z")
        filters = {key.rpartition(".")[0] for key in keys.split("\0") if key.startswith("filter.")}
        if not keys.endswith("\0") or len(keys) > MAX_REPLY_BYTES // 8 or any(map(_cannot_be_set, filters)):
            return []
        off = [f"{name}.{setting}" for name in filters for setting in _NO_FILTER]
        return edits_in(self._ask("diff-index", *_PATCH, "HEAD", "--", *paths, settings=off))

    def tracked(self, paths: Sequence[str]) -> list[str]:
        return self._ask("ls-files", "-z", "--", *paths).split("\0")[:-1] if paths else []

    def untracked(self, paths: Sequence[str]) -> list[str]:
        return self._ask("ls-files", "-z", "--others", "--", *paths).split("\0")[:-1] if paths else []

    def text(self, revision: str, path: str) -> str:
        return self._ask("cat-file", "blob", f"{revision}:{path}")

    def _ask(self, *arguments: str, lines: Sequence[str] = (), settings: Sequence[str] = ()) -> str:
        reply = run_git(self._root, "--work-tree=.", *arguments, lines=lines, settings=(*_SETTINGS, *settings))
        return reply.printed.decode(errors="replace") if arguments[0].startswith("diff") else reply.text


def _cannot_be_set(name: str) -> bool:
    return "=" in name or "\ufffd" in name


def _commits(reply: str) -> list[tuple[Commit, str]]:
    found = []
    for entry in f"\n{reply}".split("\n\0")[1:]:
        header, _, rest = entry.partition("\n")
        hash_, time, subject = [*header.split(" ", 2), "", ""][:3]
        if time.isdecimal() and len(time) < 12:
            found.append((Commit(hash_, int(time), subject), rest))
    return found
