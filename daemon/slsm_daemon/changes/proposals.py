"""What the machine can say about a proposal: what began and ended it, the code that fails, and the docs."""

import os
from contextlib import suppress
from itertools import pairwise
from pathlib import Path
from statistics import median

from slsm_daemon.around import Logs
from slsm_daemon.changes.explain import explain
from slsm_daemon.changes.places import Places, Tree
from slsm_daemon.changes.runbooks import runbooks_for
from slsm_memory.config.settings import load_settings
from slsm_memory.drafts.proposals import Proposal
from slsm_memory.review.evidence import Findings, Listing
from slsm_memory.review.queue import Queue
from slsm_memory.store import activity, runs, signs
from slsm_memory.store.samples import safe
from slsm_reflect.changes.change import HOUR, Period, Trouble
from slsm_reflect.changes.edits import Traced
from slsm_reflect.changes.leads import Leads
from slsm_reflect.changes.services import ABSENCES
from slsm_reflect.episodes.episodes import latest_with
from slsm_reflect.episodes.flares import MINUTE, Span

_PAUSE_IN_PACES = 20  # after so long, and at least an hour, a problem that comes again has begun anew
_QUIET_IN_PACES = 3
_LINES_AROUND = 3
_MAX_LINE_CHARS = 400


def findings_on(queue: Queue, proposal: Proposal) -> Findings:
    """If nothing explains its latest outbreak, something may explain its first."""
    folder, trouble = queue.repo or Path.cwd(), _trouble(queue, proposal)
    changes = explain(queue.home, trouble, folder, queue.db)
    if not changes.suspects and trouble.began > proposal.first_seen + HOUR:
        first = trouble._replace(began=proposal.first_seen, ended=None)
        changes = changes._replace(suspects=explain(queue.home, first, folder, queue.db).suspects)
    trees = (tree for tree in Places(queue.home, folder, Leads(trouble)).trees if tree.traced)
    code = next((_listing(queue, tree, proposal.samples[0].time) for tree in trees), None)
    docs = runbooks_for(queue.home, queue.repo, trouble.diagnoses[:1], queue.library.rules)
    episode = latest_with(proposal.id, queue.episodes)
    new_lines = Logs(queue.db, load_settings(queue.home), queue.episodes).new_at(episode) if episode else []
    return Findings(changes, code, docs, new_lines)


def _trouble(queue: Queue, proposal: Proposal) -> Trouble:
    spans = activity.spans_since(queue.db, [proposal.id], 0)
    pace = _pace(spans) if spans else (proposal.last_seen - proposal.first_seen) / max(proposal.occurrences - 1, 1)
    pause = max(HOUR, _PAUSE_IN_PACES * pace)
    onsets = (later.first for earlier, later in pairwise(spans) if later.first - earlier.last > pause)
    quiet_until = proposal.last_seen + max(MINUTE, _QUIET_IN_PACES * pace)
    return Trouble(
        [queue.library.diagnosis(sample.cause, sample.text) for sample in proposal.samples],
        max(onsets, default=proposal.first_seen),
        proposal.last_seen,
        runs.went_on_after(queue.db, proposal.services, quiet_until),
        proposal.services,
        pace,
        is_absence=signs.kinds_of(queue.db, [proposal.id]).get(proposal.id) in ABSENCES,
    )


def _pace(spans: list[Span]) -> float:
    inside = [(span.last - span.first) / (span.events - 1) for span in spans if span.events > 1]
    return median([*inside, *(max(later.first - earlier.last, 0) for earlier, later in pairwise(spans))] or [0])


def _listing(queue: Queue, tree: Tree, time: float) -> Listing | None:
    """The lines as they were when the error was logged, if git has them."""
    frame = tree.traced[0]
    with suppress(OSError):
        if tree.is_repo and os.path.getmtime(tree.root / frame.path) > time:
            revision = tree.git.hashes("HEAD", within=Period(0, time), most=1)
            frame = Traced(frame.spot, frame.path, tree.git.text(revision[0], frame.path), 0) if revision else frame
    if not frame.fits:
        return None
    start = max(frame.spot.line - _LINES_AROUND, 1)
    lines = [line.rstrip() for line in frame.outline.lines[start - 1 : frame.spot.line + _LINES_AROUND]]
    text = "\n".join(line if len(line) <= _MAX_LINE_CHARS else "…" for line in lines).rstrip()
    return Listing(safe(frame.path, queue.library.rules), frame.spot.line, start, safe(text, queue.library.rules))
