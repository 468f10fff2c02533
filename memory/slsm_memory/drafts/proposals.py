"""A cluster as a proposal. It is worked out afresh from the stored shapes, so it can never be out of date."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from slsm_memory.drafts.draft import Drafter, Sighting, draft
from slsm_memory.errors import SlsmError
from slsm_memory.patterns import SEVERITIES, Fix, Pattern, Severity
from slsm_memory.store import clusters, problems
from slsm_memory.store.database import Store
from slsm_memory.store.offers import Offer, offer_for
from slsm_memory.store.problems import CountedShape, Sample, Tally
from slsm_reflect.digests import digest
from slsm_reflect.propose.ratings import severity_of
from slsm_reflect.propose.reasons import reason_for
from slsm_reflect.propose.titles import title_of
from slsm_reflect.propose.values import with_constants
from slsm_reflect.tuples import NamedTuple

_SHAPES_SAMPLED = 40  # the commonest
_SAMPLES_SHOWN = 5
_VALUES_SHOWN = 5
_DRAFTS_SHOWN = 5


class Headline(NamedTuple):
    """What a list shows of a proposal. It costs far less than the proposal, whose regex has to be tried out."""

    tally: Tally
    title: str
    template: str
    causes: Counter[str]
    values: list[Counter[str]]

    @property
    def id(self) -> str:
        return f"p-{self.tally.cluster_id}"

    @property
    def severity(self) -> Severity:
        return _severity(self.tally)


class Proposal(NamedTuple):
    """Where a pattern covers some of a cluster's shapes, this is about the rest."""

    id: str
    cluster_id: int
    status: str
    title: str
    template: str
    draft: Pattern  # what accepting it would write, but for the causes and fixes
    severity: Severity
    occurrences: int
    first_seen: float
    last_seen: float
    sources: dict[str, int]
    samples: list[Sample]
    shapes: list[CountedShape]
    values: list[list[tuple[str, int]]]  # the commonest for each placeholder, among the samples
    root_causes: list[str]
    fixes: list[Fix]
    services: list[str]
    place: str  # in the user's code, for a fault of the code
    reason: str  # why its events are one problem
    offer: Offer | None = None  # of an agent

    @property
    def pattern(self) -> str:
        return self.draft.pattern

    @property
    def category(self) -> str:
        return self.draft.category

    @property
    def revision(self) -> str:
        """Changes with what the proposal says, but not with its counts."""
        said = (self.title, self.template, self.pattern, self.place, self.root_causes, self.fixes, self.offer)
        return digest(ascii(said).encode(), 4).hex()


def resolve_id(db: Store, proposal_id: str) -> int:
    """The cluster that an id such as "p-7" means now."""
    number = re.fullmatch(r"(?:p-?)?([0-9]{1,15})", proposal_id.strip().lower())
    if not (cluster_id := number and clusters.survivor(db, int(number[1]))):
        raise SlsmError(f"there is no proposal {proposal_id}. `slsm review list` shows the queue.")
    return cluster_id


def pending(db: Store) -> list[Tally]:
    """The most severe first, and among those the most frequent."""
    waiting = problems.uncovered(db, "pending")
    return sorted(waiting, key=lambda tally: (-SEVERITIES.index(_severity(tally)), -tally.events, tally.cluster_id))


def pending_ids(db: Store) -> list[int]:
    return [tally.cluster_id for tally in pending(db)]


def headlines(db: Store, tallies: Sequence[Tally]) -> Iterator[Headline]:
    causes = problems.causes_by_shape(db, (shape.id for tally in tallies for shape in tally.shapes[:_SHAPES_SAMPLED]))
    return (_headline(tally, causes) for tally in tallies)


def load_proposal(db: Store, cluster_id: int, drafter: Drafter = draft) -> Proposal:
    for headline in headlines(db, problems.tallies(db, [cluster_id])):
        return proposal_of(db, headline, drafter)
    raise SlsmError(
        f"p-{cluster_id} is hidden by an `ignore` rule, or came from a repository and is shown only inside it."
    )


def proposal_of(db: Store, headline: Headline, drafter: Drafter = draft) -> Proposal:
    tally, template = headline.tally, headline.template
    shape_ids = [shape.id for shape in tally.shapes]
    samples, drafts = problems.samples_of(db, shape_ids[:_SHAPES_SAMPLED]), problems.drafts_of(db, shape_ids)
    samples = list({sample.cause: sample for sample in reversed(samples)}.values())[::-1]
    return Proposal(
        id=headline.id,
        cluster_id=tally.cluster_id,
        status=tally.status,
        title=headline.title,
        template=template,
        draft=_draft(db, headline, samples, drafter),
        severity=headline.severity,
        occurrences=tally.events,
        first_seen=tally.first_seen,
        last_seen=tally.last_seen,
        sources=problems.sources_of(db, shape_ids),
        samples=samples[:_SAMPLES_SHOWN],
        shapes=tally.shapes,
        values=[seen.most_common(_VALUES_SHOWN) for seen in headline.values],
        root_causes=[draft.text for draft in drafts if draft.kind == "cause"][:_DRAFTS_SHOWN],
        fixes=[Fix(draft.text, draft.command or None) for draft in drafts if draft.kind == "fix"][:_DRAFTS_SHOWN],
        services=tally.services,
        place=tally.shape.place,
        reason=reason_for(
            tally.shape,
            has_many_callers=len({(shape.template, shape.service) for shape in tally.shapes}) < len(tally.shapes),
            is_pinned=clusters.get(db, tally.cluster_id).pinned,
        ),
        offer=offer_for(db, tally.cluster_id),
    )


def _headline(tally: Tally, causes_by_shape: Mapping[int, Counter[str]]) -> Headline:
    causes: Counter[str] = Counter()
    for shape in tally.shapes[:_SHAPES_SAMPLED]:
        causes.update(causes_by_shape[shape.id])
    template, values = with_constants(tally.shape.template, causes, tally.shape.place)
    title = tally.name or title_of(tally.shape.template, tally.shape.place, causes)
    return Headline(tally, title, template, causes, values)


def _severity(tally: Tally) -> Severity:
    return severity_of(max(shape.level for shape in tally.shapes), tally.events)


def _draft(db: Store, headline: Headline, samples: list[Sample], drafter: Drafter) -> Pattern:
    tally = headline.tally
    templates = {shape.id: shape.template for shape in tally.shapes[:_SHAPES_SAMPLED]}
    rivals = problems.rivals_of(db, tally.cluster_id, tally.shape._replace(template=tally.shapes[0].template))
    causes = {sample.cause: Sighting(templates[sample.shape_id], headline.causes[sample.cause]) for sample in samples}
    return drafter(tally.shape, causes, rivals)._replace(title=headline.title, severity=headline.severity)
