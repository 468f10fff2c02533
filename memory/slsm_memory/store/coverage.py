"""Which pattern covers each shape.

The personal playbook and those of trusted repositories hold everywhere. Any other team playbook holds only for a
command that runs in its repository, so what it covers is kept apart.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from pathlib import Path
from typing import Any

from slsm_memory.home import Home
from slsm_memory.lookup.coverage import Coverage
from slsm_memory.repo import trusted_with_playbook
from slsm_memory.store.database import Store, transaction
from slsm_memory.store.pages import note_newly_known


class CombinedCoverage:
    """What the playbooks that hold everywhere cover, or else those that hold in one repository."""

    def __init__(self, home: Home, repo: Path | None = None) -> None:
        self._home, self._repos = home, [repo] if repo else trusted_with_playbook(home)
        # Each has the personal playbook too.
        self._parts = [Coverage.open(home, each) for each in self._repos] or [Coverage.open(home, None)]
        self.digest = " ".join(part.digest for part in self._parts)

    def stale(self) -> bool:
        return trusted_with_playbook(self._home) != self._repos or any(part.stale() for part in self._parts)

    def covering(self, cause: str, text: str, service: str) -> str | None:
        return next(filter(None, (part.covering(cause, text, service) for part in self._parts)), None)

    def close(self) -> None:
        for part in self._parts:
            part.close()


def refresh_coverage(db: Store, coverage: CombinedCoverage) -> None:
    """Only reads, unless the playbooks are not those that the shapes were last compared with."""
    if db.setting("coverage") != coverage.digest:
        with transaction(db):
            changes = [(now, shape_id) for shape_id, was, now in _compared(db, coverage, 0) if now != was]
            db.executemany("UPDATE shapes SET pattern_id = ? WHERE id = ?", changes)
            note_newly_known(db, (shape_id for now, shape_id in changes if now))
            db.set("coverage", coverage.digest)


def refresh_repo_coverage(db: Store, repo: str, coverage: CombinedCoverage) -> None:
    """While the playbook stays as it is, only the shapes with new samples are compared."""
    key = f"coverage:{repo}"
    digest, _, last_sample = (db.setting(key) or "").partition(" ")
    if (digest, last_sample) == (coverage.digest, _last_sample(db)):
        return
    with transaction(db):
        after = int(last_sample) if digest == coverage.digest and int(last_sample) < int(_last_sample(db)) else 0
        for shape_id, _, pattern_id in list(_compared(db, coverage, after)):
            if pattern_id:
                db.execute("REPLACE INTO repo_coverage VALUES (?, ?, ?)", (repo, shape_id, pattern_id))
            else:
                db.execute("DELETE FROM repo_coverage WHERE repo = ? AND shape_id = ?", (repo, shape_id))
        db.set(key, f"{coverage.digest} {_last_sample(db)}")


def note_coverage(db: Store, coverage: CombinedCoverage) -> None:
    """After shapes were compared with an older playbook than the rest, as just before the daemon sees an edit."""
    db.execute("DELETE FROM meta WHERE key = 'coverage' AND value != ?", (coverage.digest,))


def forget_coverage(db: Store) -> None:
    db.execute("DELETE FROM meta WHERE key GLOB 'coverage*'")
    db.execute("DELETE FROM repo_coverage")


def pattern_covering(coverage: CombinedCoverage, samples: Iterable[Sequence[Any]], service: str) -> str | None:
    """The first sample's pattern, provided that every sample has one. A sample starts with its cause and text."""
    first = None
    for cause, text, *_ in samples:
        if not (pattern_id := coverage.covering(cause, text, service)):
            return None
        first = first or pattern_id
    return first


def _compared(db: Store, coverage: CombinedCoverage, after_sample: int) -> Iterator[tuple[int, str | None, str | None]]:
    rows = db.execute(
        """SELECT cause, text, shapes.id, pattern_id, service FROM shapes JOIN samples ON shape_id = shapes.id
           WHERE shapes.id IN (SELECT shape_id FROM samples WHERE id > ?) ORDER BY 3, samples.id""",
        (after_sample,),
    )
    for (shape_id, stored, service), own in groupby(rows, key=lambda row: row[2:]):
        yield shape_id, stored, pattern_covering(coverage, own, service)


def _last_sample(db: Store) -> str:
    return str(db.execute("SELECT coalesce(max(id), 0) FROM samples").fetchone()[0])
