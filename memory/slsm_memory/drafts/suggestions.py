"""The pattern that accepting a proposal would write."""

from slsm_memory.drafts.proposals import Proposal
from slsm_memory.errors import SlsmError
from slsm_memory.lookup.library import Library
from slsm_memory.patterns import BY_A_PERSON, Fix, Pattern, Severity
from slsm_memory.playbook.regexes import check_pattern, compile_pattern
from slsm_memory.starters.borrowing import mark_of
from slsm_memory.starters.situation import Situation, marked, tailored, takes_values
from slsm_memory.store.problems import Sample
from slsm_reflect.changes.change import Explanation
from slsm_reflect.tuples import NamedTuple


class Edits(NamedTuple):
    """What a person changed in a proposal. None keeps what was proposed."""

    title: str | None = None
    category: str | None = None
    severity: Severity | None = None
    pattern: str | None = None
    symptoms: tuple[str, ...] | None = None
    root_causes: tuple[str, ...] | None = None
    fixes: tuple[Fix, ...] | None = None
    place: str | None = None
    services: tuple[str, ...] | None = None
    projects: tuple[str, ...] | None = None

    def applied_to(self, pattern: Pattern) -> Pattern:
        edited = pattern._replace(**{field: value for field, value in self._asdict().items() if value is not None})
        if pattern.starter and set(pattern.fixes).isdisjoint(edited.fixes) and not takes_values(edited):
            edited = edited._replace(starter="")
        return edited if edited.pattern == pattern.pattern else edited._replace(drafted=BY_A_PERSON, varies=())

    def added_to(self, pattern: Pattern) -> Pattern:
        """Like `applied_to`, but the pattern keeps its regex, causes and fixes."""
        causes = tuple(dict.fromkeys(pattern.root_causes + (self.root_causes or ())))
        fixes = tuple(dict.fromkeys(pattern.fixes + (self.fixes or ())))
        return self._replace(pattern=None, root_causes=causes, fixes=fixes).applied_to(pattern)


NO_EDITS = Edits()


class Suggestion(NamedTuple):
    pattern: Pattern
    starter: Pattern | None  # the starter pattern that its causes and fixes came from
    drafts: Edits = NO_EDITS  # those of them that slsm or an agent wrote for this proposal


def suggest(library: Library, proposal: Proposal, changes: Explanation | None = None) -> Suggestion:
    """What was seen to work here comes before a starter's general advice. Without `changes`, it has no drafts."""
    drafts, starter = NO_EDITS if changes is None else _drafts(proposal, changes), _starter_for(library, proposal)
    starter = None if starter and starter.plain_bug and drafts.fixes else starter
    earlier = Edits(root_causes=tuple(proposal.root_causes), fixes=tuple(proposal.fixes))
    advice = Edits(root_causes=starter.root_causes, fixes=starter.fixes) if starter else NO_EDITS
    pattern = advice.added_to(earlier.added_to(drafts.added_to(proposal.draft)))
    mark = mark_of(starter.id, starter.fixes) if starter and starter.fixes else ""
    return Suggestion(pattern._replace(starter=mark), starter, drafts)


def _drafts(proposal: Proposal, changes: Explanation) -> Edits:
    """The first suspect gives the cause. What ended it gives the fix, or else taking that suspect back does."""
    causes = [suspect.cause for suspect in changes.suspects[:1] if suspect.cause]
    steps = [suspect.fix for suspect in (*changes.ended_by[:1], *changes.suspects[:1]) if suspect.fix][:1]
    fixes = marked(Fix(step.text, step.command or None) for step in steps)
    if offer := proposal.offer:
        return Edits(root_causes=(*causes, offer.cause), fixes=(*fixes, *offer.fixes))
    return Edits(root_causes=tuple(causes), fixes=fixes) if causes or fixes else NO_EDITS


def missed_samples(regex: str, proposal: Proposal) -> list[Sample]:
    """Raises SlsmError if the regex is invalid or matches everything."""
    check_pattern(regex)
    compiled = compile_pattern(regex)
    return [
        sample for sample in proposal.samples if not (compiled.search(sample.cause) or compiled.search(sample.text))
    ]


def check_against_samples(regex: str, proposal: Proposal) -> None:
    if missed := missed_samples(regex, proposal):
        raise SlsmError(
            f"the regex misses {len(missed)} of the {len(proposal.samples)} samples of {proposal.id}, such as "
            f"{missed[0].cause[:200]!r}. Widen it, or split the proposal with `slsm review split {proposal.id}`.",
            missed=[sample.cause for sample in missed],
        )


def _starter_for(library: Library, proposal: Proposal) -> Pattern | None:
    matches = library.look_up(library.diagnosis(proposal.samples[0].cause)).matches if proposal.samples else []
    starter = next((match.pattern for match in matches if match.pattern.origin == "starter"), None)
    return starter and tailored(starter, Situation(proposal.samples[0].cause, regex=proposal.pattern))
