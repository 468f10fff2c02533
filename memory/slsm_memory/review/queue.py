"""All that waits for a person: proposals, amendments, what agents added or solved, and regressions."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cached_property
from itertools import chain, islice
from pathlib import Path

from slsm_memory.config.settings import load_settings
from slsm_memory.drafts import captures
from slsm_memory.drafts.amendments import amendment_for
from slsm_memory.drafts.captures import Capture
from slsm_memory.drafts.proposals import (
    Headline,
    Proposal,
    headlines,
    load_proposal,
    pending_ids,
    proposal_of,
    resolve_id,
)
from slsm_memory.errors import SlsmError
from slsm_memory.home import Home
from slsm_memory.incidents.log import IncidentLog
from slsm_memory.lookup.library import Library
from slsm_memory.patterns import Pattern, Severity
from slsm_memory.playbook.writer import Playbook
from slsm_memory.reports import trends
from slsm_memory.reports.timeline import Timeline
from slsm_memory.review.incidents import propose_recurring
from slsm_memory.review.ranking import Ranking, Standing, View
from slsm_memory.review.searching import may_mention
from slsm_memory.review.snoozes import wake_snoozed
from slsm_memory.store import activity, decisions, problems
from slsm_memory.store.captures import ID_PREFIX
from slsm_memory.store.database import Store, open_state, snapshot
from slsm_memory.store.rederivation import Progress
from slsm_memory.store.upkeep import refresh, unseen
from slsm_reflect.episodes.episodes import Episode
from slsm_reflect.identity.relations import Verdict
from slsm_reflect.propose.ratings import category_of
from slsm_reflect.tuples import NamedTuple

EVERYTHING = View()
_SPANS_CONSULTED = 20_000  # the latest; the screen works out what is folded after each decision


class ChangedError(SlsmError):
    """What was about to be decided on is no longer what the person read."""


class Candidate(NamedTuple):
    """A proposal, and how it relates to the playbook."""

    proposal: Proposal
    amends: Pattern | None = None  # the user's pattern that it is a near miss of
    lost: str | None = None  # the pattern that it was accepted as, which no longer covers it
    covered_by: str | None = None
    standing: Standing = Standing()
    verdict: Verdict | None = None  # how it stands to the pattern that it amends

    @property
    def id(self) -> str:
        return self.proposal.id

    @property
    def title(self) -> str:
        return self.proposal.title

    @property
    def status(self) -> str:
        return "pending" if self.lost else self.proposal.status

    @property
    def revision(self) -> str:
        """Changes whenever accepting would write something else."""
        amended = [self.amends.id] if self.amends else []
        return "+".join((self.proposal.revision, *amended, *sorted(self.standing.echoes)))


class Returned(NamedTuple):
    """A pattern whose error is back after a quiet spell."""

    pattern: Pattern
    regression: trends.Regression
    services: list[str]

    @property
    def id(self) -> str:
        return self.pattern.id

    @property
    def title(self) -> str:
        return self.pattern.title


Item = Candidate | Returned | Capture | Pattern


def figures(item: Item | Headline) -> tuple[Severity, int, float | None]:
    """Its severity, how often it occurred, and when last."""
    if isinstance(item, Headline):
        return item.severity, item.tally.events, item.tally.last_seen
    if isinstance(item, Candidate):
        return item.proposal.severity, item.proposal.occurrences, item.proposal.last_seen
    if isinstance(item, Returned):
        return item.pattern.severity, item.regression.events, item.regression.last_seen
    if isinstance(item, Capture):
        return item.pattern.severity, item.sessions, item.last_seen
    return item.severity, 0, None


class Queue:
    """The queue at one moment. Open it again to see what changed in a playbook."""

    def __init__(self, db: Store, library: Library, home: Home, repo: Path | None, now: float) -> None:
        self.db, self.library, self.home, self.repo, self.now = db, library, home, repo, now

    def items(self, words: str = "", limit: int | None = None, view: View = EVERYTHING) -> list[Item]:
        """What waits and mentions all these words, most urgent first."""
        with snapshot(self.db):
            return [self.in_full(row) for row in self.outline(words, limit, view)]

    def outline(self, words: str = "", limit: int | None = None, view: View = EVERYTHING) -> list[Item | Headline]:
        """As `items`, but with only the headline of each pending proposal."""
        with snapshot(self.db):
            if not words:
                listed = self.ranking.listed(view)
            else:
                among = may_mention(self.db, words)
                listed = self.ranking.listed(view._replace(folded=False), among) if among else []
            waiting: Iterator[Item | Headline] = chain(
                (
                    each
                    for each in self.regressions()
                    if view.spans(each.regression.returned_at, each.regression.last_seen)
                ),
                (each for each in self.captured() if view.spans(each.first_seen, each.last_seen)),
                self.unconfirmed(),
                headlines(self.db, listed if words else listed[:limit]),
                (each for each in self._come_back() if view.spans(each.proposal.first_seen, each.proposal.last_seen)),
            )
            return list(islice((row for row in waiting if not words or self._mentions(row, words)), limit))

    def in_full(self, row: Item | Headline) -> Item:
        return self.with_standing(self._related(proposal_of(self.db, row))) if isinstance(row, Headline) else row

    def proposals(self) -> Iterator[Candidate]:
        """Ranked, with those that the playbook has stopped covering at the end."""
        for headline in headlines(self.db, self.ranking.listed(EVERYTHING)):
            yield self.with_standing(self._related(proposal_of(self.db, headline)))
        yield from self._come_back()

    @cached_property
    def ranking(self) -> Ranking:
        return Ranking(self.db, self._timeline.links, self.now)

    def with_standing(self, candidate: Candidate) -> Candidate:
        is_ranked = candidate.proposal.status == "pending"
        return candidate._replace(standing=self.ranking.standing(candidate.id)) if is_ranked else candidate

    @property
    def episodes(self) -> list[Episode]:
        return self._timeline.episodes

    def companions(self, proposal_id: str) -> Counter[str]:
        """In how many episodes each other problem has occurred with this one. Following it counts as one more."""
        standing = self.ranking.standing(proposal_id)
        met = Counter((*standing.follows, *standing.followers, *standing.echoes))
        for episode in self.episodes:
            if proposal_id in (members := {part.problem for part in episode.parts}):
                met.update(members - {proposal_id})
        return met

    def unconfirmed(self) -> list[Pattern]:
        return [pattern for pattern in self._own_patterns if not pattern.confirmed]

    def captured(self) -> list[Capture]:
        waiting = captures.waiting(self.db, self.repo or Path.cwd(), self.library)
        return [captures.explained(each, self._incident_log) for each in waiting]

    def from_agent(self, item_id: str) -> Capture | Pattern:
        """A captured fix, whether it waits or is decided, or else one of the user's patterns."""
        if not item_id.startswith(ID_PREFIX) or self.library.get(item_id):
            return self.own_pattern(item_id)
        for capture in captures.captures_of(self.db, self.repo or Path.cwd()):
            if capture.id == item_id:
                return captures.explained(capture, self._incident_log)
        raise SlsmError(f"there is no {item_id} here. A captured fix is seen only in the repository where it worked.")

    def regressions(self) -> list[Returned]:
        return [
            Returned(pattern, regression, activity.services_of(self.db, pattern.id))
            for regression in trends.regressions(self.db, self.now)
            if (pattern := self.library.get(regression.pattern_id))
        ]

    def decided(self, words: str = "", limit: int | None = None) -> list[decisions.Decision]:
        """The decisions that keep something out of the queue, newest first."""
        back: list[Item] = [*self.regressions(), *self.unconfirmed(), *self._come_back()]
        waiting = {item.id for item in back} | {f"p-{cluster_id}" for cluster_id in pending_ids(self.db)}
        return [
            last
            for last in decisions.last_words(self.db)
            if last.subject not in waiting
            and _mentions((last.subject, last.action, last.title, last.target or "", last.reason or ""), words)
        ][:limit]

    def candidate(self, proposal_id: str) -> Candidate:
        """Any proposal, whether it waits or is decided."""
        return self.with_standing(self._named(proposal_id))

    def candidates(self, ids: Iterable[str]) -> list[Candidate]:
        """Each once, also where two ids have come to mean one proposal. They come without their standing."""
        return list({candidate.id: candidate for candidate in map(self._named, ids)}.values())

    def item(self, item_id: str) -> Item:
        """Any proposal, pattern or captured fix."""
        if item_id.startswith(ID_PREFIX) and not self.library.get(item_id):
            return self.from_agent(item_id)
        returned = next((each for each in self.regressions() if each.id == item_id), None)
        return returned or self.library.get(item_id) or self.candidate(item_id)

    def own_pattern(self, pattern_id: str) -> Pattern:
        pattern = self.library.get(pattern_id)
        if pattern is None and problems.cluster_number(pattern_id):
            raise SlsmError(f"{pattern_id} is a proposal, not a pattern. See `slsm review show {pattern_id}`.")
        if pattern is None or pattern.origin == "starter":
            raise SlsmError(f"{pattern_id} is not in your playbook. `slsm playbook list` shows what is.")
        return pattern

    def playbook_holding(self, pattern_id: str) -> Playbook:
        return Playbook.holding(pattern_id, self.home, self.repo, self.library.rules)

    def repo_holding(self, pattern: Pattern) -> str | None:
        return str(self.repo) if pattern.origin == "repo" else None

    def refresh(self) -> None:
        """Bring what counts as known up to date with the playbooks."""
        refresh(self.db, self.home, self.repo or Path.cwd(), self.now)

    @cached_property
    def _timeline(self) -> Timeline:
        return Timeline(self.db, most_spans=_SPANS_CONSULTED)

    @cached_property
    def _incident_log(self) -> IncidentLog:
        return IncidentLog.of(self.home, self.repo or Path())

    @cached_property
    def _own_patterns(self) -> list[Pattern]:
        return list(self.library.patterns())

    def _named(self, proposal_id: str) -> Candidate:
        if proposal_id.startswith(ID_PREFIX):
            raise SlsmError(f"{proposal_id} is a captured fix. Use `slsm review confirm {proposal_id}`, or `discard`.")
        if pattern := self.library.get(proposal_id):
            verbs = "playbook get" if pattern.confirmed else "review confirm"
            raise SlsmError(f"{pattern.id} is a pattern, not a proposal. Did you mean `slsm {verbs} {pattern.id}`?")
        return self._candidate(resolve_id(self.db, proposal_id))

    def _candidate(self, cluster_id: int) -> Candidate:
        return self._related(load_proposal(self.db, cluster_id))

    def _related(self, proposal: Proposal) -> Candidate:
        if covering := proposal.shapes[0].pattern_id:
            return Candidate(proposal, covered_by=covering)
        accepted = self._acceptance(proposal)
        amends, verdict = (self._own_patterns and amendment_for(self.library, proposal)) or (None, None)
        return Candidate(proposal, amends, lost=accepted.target if accepted else None, verdict=verdict)

    def _come_back(self) -> Iterator[Candidate]:
        uncovered = headlines(self.db, problems.uncovered(self.db, "accepted"))
        return filter(self._is_back, (self._related(proposal_of(self.db, headline)) for headline in uncovered))

    def _is_back(self, candidate: Candidate) -> bool:
        """Nothing is stored about this, so restoring the pattern takes the proposal out of the queue again."""
        accepted = self._acceptance(candidate.proposal)
        if accepted is None or accepted.target is None or accepted.repo not in (None, str(self.repo)):
            return False  # another repo's playbook cannot be seen from here
        removed = self.library.get(accepted.target) is None
        return removed or candidate.proposal.occurrences >= load_settings(self.home).min_count

    def _mentions(self, row: Item | Headline, words: str) -> bool:
        more: tuple[str, ...] = ()
        if isinstance(row, Headline):
            sources = problems.sources_of(self.db, (shape.id for shape in row.tally.shapes))
            more = (category_of(row.template, row.tally.shape.signals), *sources, *self.ranking.standing(row.id).flags)
        return _mentions((*_searched_in(row), *more), words)

    def _acceptance(self, proposal: Proposal) -> decisions.Decision | None:
        return (
            decisions.latest_on_cluster(self.db, proposal.cluster_id, "accepted", "amended")
            if proposal.status == "accepted"
            else None
        )


@contextmanager
def open_queue(home: Home, repo: Path | None, now: float, progress: Progress = unseen) -> Iterator[Queue]:
    """Takes the write lock only when a playbook or the incident log has changed, or a snooze has ended."""
    with open_state(home) as db, Library.open(home, repo) as library:
        queue = Queue(db, library, home, repo, now)
        refresh(db, home, repo or Path.cwd(), now, progress)
        if propose_recurring(db, home, repo, now):
            queue.refresh()
        wake_snoozed(db, now)
        yield queue


def _searched_in(item: Item | Headline) -> tuple[str, ...]:
    if isinstance(item, Headline):
        return item.id, item.title, item.severity, item.template, *item.tally.services, *item.causes
    if isinstance(item, Candidate):
        proposal = item.proposal
        samples = (sample.cause for sample in proposal.samples)
        return item.id, item.title, proposal.category, proposal.severity, proposal.template, *proposal.sources, *samples
    pattern = item if isinstance(item, Pattern) else item.pattern
    return item.id, item.title, pattern.category, pattern.severity, *pattern.symptoms


def _mentions(texts: Iterable[str], words: str) -> bool:
    searched = "\n".join(texts).casefold()
    return all(word in searched for word in words.casefold().split())
