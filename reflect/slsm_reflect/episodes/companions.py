"""One failure that a program logs as several records, one right after the other. The one with the reason leads."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from slsm_reflect.diagnosis.diagnose import Diagnosis
from slsm_reflect.episodes.traits import Remoteness, Traits, TraitsOf
from slsm_reflect.events import Event
from slsm_reflect.words import service_name

_MAX_LINES_APART = 4
_MAX_SECONDS_APART = 1.5
_MIN_TIMES = 3
_NEARLY_ALWAYS, _OFTEN = 0.8, 0.4


class Record(NamedTuple):
    """One of a problem's."""

    diagnosis: Diagnosis
    events: int  # of the whole problem
    order: float  # when the problem was first seen


def adjacent(events: Sequence[Event], keys: Sequence[int]) -> Counter[tuple[int, int]]:
    """How often an event with one key comes right after one with another."""
    return Counter(
        (first, second)
        for first, second, one, other in zip(keys, keys[1:], events, events[1:], strict=False)
        if first != second
        and 0 < other.line - one.end_line <= _MAX_LINES_APART
        and abs(other.time - one.time) <= _MAX_SECONDS_APART
        and (one.service == other.service or (other.ends_program and one.service == service_name(other.service)))
    )


def find_companions(
    pairs: Mapping[tuple[str, str], int], record_of: Callable[[str], Record], traits: TraitsOf
) -> dict[str, list[str]]:
    """For each problem that nearly always comes beside a more telling one, those that it comes beside."""
    beside: dict[str, dict[str, int]] = defaultdict(dict)
    for (first, second), times in pairs.items():
        if times >= min(_MIN_TIMES, record_of(first).events, record_of(second).events):
            times = max(times, pairs.get((second, first), 0))
            beside[first][second] = beside[second][first] = times
    telling = {problem: _how_telling(record_of(problem), traits(problem)) for problem in beside}
    leaders: dict[str, list[str]] = {}
    while True:
        found = len(leaders)
        for problem in sorted(beside.keys() - leaders.keys(), key=telling.__getitem__, reverse=True):
            explained: Counter[str] = Counter()
            for other, times in beside[problem].items():
                heads = [each for each in leaders.get(other, [other]) if telling[each] > telling[problem]]
                is_habit = times >= _NEARLY_ALWAYS * min(record_of(each).events for each in (problem, other))
                for head in heads[:1] if is_habit else ():
                    if _is_one_failure(head, problem, record_of, traits, telling):
                        explained[head] += times
            if explained and explained.total() >= _NEARLY_ALWAYS * record_of(problem).events:
                leaders[problem] = [head for head, _ in explained.most_common()]
        if len(leaders) == found:
            return leaders


class _Telling(NamedTuple):
    """The greater leads."""

    has_reason: bool
    says_something: bool
    earliness: float


def _how_telling(record: Record, traits: Traits) -> _Telling:
    from slsm_reflect.output.vagueness import is_vague

    diagnosis = record.diagnosis
    says_something = traits.remoteness < Remoteness.RELAYED and not (
        traits.tells_of_death or is_vague(diagnosis.message)
    )
    return _Telling(says_something and traits.has_reason, says_something, -record.order)


def _is_one_failure(
    leader: str, problem: str, record_of: Callable[[str], Record], traits: TraitsOf, telling: Mapping[str, _Telling]
) -> bool:
    """Two faults that merely come together, as two assets that one page lacks, are still two things to mend."""
    from slsm_reflect.identity.relate import relate
    from slsm_reflect.identity.relations import Relation

    if traits(problem).tells_of_death:
        return telling[leader].says_something
    ours, theirs = record_of(leader), record_of(problem)
    verdict = relate(ours.diagnosis, theirs.diagnosis)
    if verdict.relation in (Relation.OTHER_SUBJECT, Relation.OTHER_PLACE) or (
        verdict.learned and verdict.found and telling[problem].has_reason
    ):
        return False
    if telling[problem].has_reason:
        is_quoted = (
            traits(problem).ends_as(traits(leader))
            or traits(problem).repeats(traits(leader))
            or traits(leader).repeats(traits(problem))
        )
        return is_quoted and not any(each.startswith("route:") for each in theirs.diagnosis.wording.signals)
    return telling[leader].has_reason or not telling[problem].says_something or ours.events * _OFTEN <= theirs.events
