"""Commits, checkouts and uncommitted edits."""

import os
from collections.abc import Iterable, Iterator
from contextlib import suppress

from slsm_daemon.changes.history import Commit
from slsm_daemon.changes.places import Places, Tree
from slsm_memory.project.files import Project
from slsm_memory.project.git import Git
from slsm_reflect.changes.change import DAY, HOUR, Change, Period, Reason, Step, Suspect, Tie, Trouble
from slsm_reflect.changes.diffs import Edit
from slsm_reflect.changes.edits import tie_of
from slsm_reflect.changes.leads import Leads
from slsm_reflect.tuples import NamedTuple

BEFORE_SECONDS = 2 * DAY
DEPLOY_SECONDS = HOUR
WHOLE_COMMITS = 50  # of earlier ones, only the traced files are read
_MAX_SUBJECT_CHARS = 200
_BULKY = tuple(f":(exclude){name}" for name in ("*.lock", "*-lock.*", "*.min.*", "*.map", "*.po", "*.svg", "*.snap"))


class Arrival(NamedTuple):
    """Where pulls, checkouts and resets took the working tree during a period."""

    old: str
    new: str
    time: float


class Commits:
    def __init__(self, places: Places) -> None:
        self._places = places

    def suspects(self, trouble: Trouble) -> Iterable[Suspect]:
        found = list(self._tied(trouble.before(BEFORE_SECONDS), trouble.passed, mends=False))
        return [each for each in found if each.tie is not Tie.NEAR] or found

    def ended_by(self, trouble: Trouble, ended: float) -> Iterable[Suspect]:
        """Only the last, since the errors went on after any earlier attempt."""
        found = self._tied(trouble.around(ended, DEPLOY_SECONDS), None, mends=True)
        return sorted(found, key=lambda each: (each.change.at > ended, each.tie is Tie.NEAR, -each.change.at))[:1]

    def _tied(self, period: Period, passed: float | None, *, mends: bool) -> Iterator[Suspect]:
        for tree in self._places.repos:
            yield from _Search(tree, self._places.leads, period, passed, mends).suspects()


class _Search:
    """Of one repository, for one period."""

    def __init__(self, tree: Tree, leads: Leads, period: Period, passed: float | None, mends: bool) -> None:
        self._tree, self._leads, self._period, self._passed, self._mends = tree, leads, period, passed, mends

    def suspects(self) -> Iterator[Suspect]:
        yield from self._committed()
        for edit in self._tree.git.uncommitted(_BULKY):
            if self._period.holds(at := self._written(edit.path).st_mtime) and (reason := self._best([edit])):
                said = f"uncommitted edit {reason.clause}"
                fix = Step(f"Fixed by an edit of {edit.path}") if self._mends else None
                yield Suspect(
                    Change("file", edit.path, at), reason.tie, f"An {said}.", f"An {said}", fix, reason.distance
                )

    def _committed(self) -> Iterator[Suspect]:
        git, arrival = self._tree.git, arrival_in(self._tree, self._period)
        made = git.hashes("HEAD", within=self._period)
        brought = git.hashes(f"{arrival.old}..{arrival.new}") if arrival else []
        hashes, traced = (
            list(dict.fromkeys((*made, *brought))),
            {f":(literal){each.path}" for each in self._tree.traced},
        )
        commits = git.edits(hashes[:WHOLE_COMMITS], _BULKY) + git.edits(
            hashes[WHOLE_COMMITS:] if traced else [], traced
        )
        is_explained = False
        for commit, edits in commits:
            if reason := self._best(edits):
                is_brought = arrival and commit.hash in brought and commit.hash not in made
                is_explained |= commit.hash in brought
                yield self._suspect(commit, arrival.time if arrival and is_brought else commit.time, reason, "It")
        # A checkout that left commits behind is a change only for what has run before it.
        has_run = self._passed is not None or self._leads.services
        if arrival and has_run and not is_explained and git.hashes(f"{arrival.new}..{arrival.old}"):
            reason = self._best(git.edits_between(arrival.old, arrival.new, _BULKY))
            if reason and (tip := git.commit(arrival.new)):
                yield self._suspect(tip, arrival.time, reason, "Checking it out")

    def _suspect(self, commit: Commit, at: float, reason: Reason, actor: str) -> Suspect:
        subject = commit.subject if len(commit.subject) <= _MAX_SUBJECT_CHARS else _cut(commit.subject)
        change, why = Change("commit", f"{commit.short} {subject}", at), f"{actor} {reason.clause}."
        if self._mends:
            return Suspect(change, reason.tie, why, fix=Step(f"Fixed by {commit.short}: {subject}"))
        return Suspect(change, reason.tie, why, f"Began with {commit.short}: {subject}", distance=reason.distance)

    def _best(self, edits: Iterable[Edit]) -> Reason | None:
        """What was there already when it last worked is harmless, even if it was committed only later."""
        fresh = (each for each in edits if self._passed is None or self._written(each.path).st_ctime > self._passed)
        reasons = (tie_of(edit, self._leads, self._tree.traced, mends=self._mends) for edit in fresh)
        return min(filter(None, reasons), key=lambda reason: reason.rank, default=None)

    def _written(self, path: str) -> os.stat_result:
        """Of the nearest folder, for a file that has gone."""
        for each in ((file := self._tree.root / path), *file.parents):
            with suppress(OSError, ValueError):
                return each.lstat()
        return os.stat("/")


def arrival_in(tree: Tree, period: Period) -> Arrival | None:
    """A commit that was pulled today may have been made long ago."""
    moves = [move for move in Git(Project(tree.root)).moves() if period.holds(move.time) and move.old.strip("0")]
    foreign = [move for move in moves if not move.action.startswith("commit") and move.old != move.new]
    return Arrival(moves[0].old, moves[-1].new, foreign[-1].time) if foreign else None


def _cut(subject: str) -> str:
    """At a space, since half a secret would no longer look like one."""
    return f"{subject[:_MAX_SUBJECT_CHARS].rpartition(' ')[0]}…"
