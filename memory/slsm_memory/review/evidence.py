"""What a person needs beside the proposal itself in order to judge it."""

from collections.abc import Callable, Sequence

from slsm_memory.drafts.captures import Capture
from slsm_memory.drafts.overlaps import Bystanders
from slsm_memory.drafts.proposals import Proposal
from slsm_memory.drafts.suggestions import Suggestion, suggest
from slsm_memory.lookup.breadth import Overlap
from slsm_memory.lookup.pages import Section
from slsm_memory.patterns import Pattern
from slsm_memory.reports import trends
from slsm_memory.review.queue import Candidate, Item, Queue, Returned
from slsm_memory.store import problems
from slsm_memory.store.problems import Sample
from slsm_reflect.changes.change import Explanation
from slsm_reflect.episodes.novelty import Said
from slsm_reflect.tuples import NamedTuple

_SIMILAR_SHOWN = 3
_RECENT_SHOWN = 3


class Listing(NamedTuple):
    """The source around the failing line, redacted."""

    path: str
    line: int
    start_line: int
    text: str


class Findings(NamedTuple):
    """What the machine says about a proposal, beside its own errors."""

    changes: Explanation = Explanation()
    code: Listing | None = None
    docs: Sequence[Section] = ()
    new_lines: Sequence[Said] = ()  # of all the logs, as its latest episode began


Finder = Callable[[Queue, Proposal], Findings]


class Evidence(NamedTuple):
    candidate: Candidate
    draft: Suggestion
    trend: trends.Trend | None
    overlaps: list[Overlap]
    similar: list[tuple[Pattern, int]]  # the user's patterns, with their scores
    findings: Findings

    @property
    def is_fixed(self) -> bool:
        """A commit ended a bug, which then needs no pattern."""
        ended_by = [suspect.change.kind for suspect in self.findings.changes.ended_by[:1]]
        return ended_by == ["commit"] and bool(self.candidate.proposal.place) and self.candidate.status == "pending"


class PatternEvidence(NamedTuple):
    pattern: Pattern
    regression: trends.Regression | None
    trend: trends.Trend | None
    samples: list[Sample]
    capture: Capture | None = None  # if the pattern is only what confirming this would write


def gather(queue: Queue, item: Item, find: Finder) -> Evidence | PatternEvidence:
    if isinstance(item, Candidate):
        return _for_proposal(queue, item, find(queue, item.proposal))
    if isinstance(item, Capture):
        return PatternEvidence(item.pattern, None, None, [], item)
    return (
        _for_pattern(queue, item.pattern, item.regression)
        if isinstance(item, Returned)
        else _for_pattern(queue, item, None)
    )


def _for_proposal(queue: Queue, candidate: Candidate, findings: Findings) -> Evidence:
    proposal = candidate.proposal
    answer = queue.library.look_up(
        queue.library.diagnosis(*proposal.samples[0][:2]) if proposal.samples else proposal.title
    )
    own = [match for match in (*answer.matches, *answer.possible) if match.pattern.origin != "starter"]
    return Evidence(
        candidate,
        suggest(queue.library, proposal, findings.changes),
        trends.for_cluster(queue.db, proposal.cluster_id, queue.now),
        Bystanders.of_proposal(queue.db, queue.library, proposal.cluster_id).caught_by(
            proposal.pattern, proposal.place
        ),
        [(match.pattern, match.score) for match in own[:_SIMILAR_SHOWN]],
        findings,
    )


def _for_pattern(queue: Queue, pattern: Pattern, regression: trends.Regression | None) -> PatternEvidence:
    samples = problems.latest_samples(queue.db, pattern.id, _RECENT_SHOWN)
    return PatternEvidence(pattern, regression, trends.for_pattern(queue.db, pattern.id, queue.now), samples)
