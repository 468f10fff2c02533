"""One failure that a program logs as several records, one right after the other. The one with the reason leads."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from itertools import compress, count, pairwise
from operator import eq

from slsm_reflect.columns import Columns
from slsm_reflect.diagnosis.diagnose import Diagnosis
from slsm_reflect.episodes.traits import Remoteness, Traits, TraitsOf
from slsm_reflect.tuples import NamedTuple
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


def adjacent(events: Columns, keys: Sequence[int]) -> Counter[tuple[int, int]]:
    """How often an event with one key comes right after one with another. Workers that fail at once log in runs."""
    times, are_close = events.times, _closeness(events)
    pairs, in_runs = Counter(compress(pairwise(keys), are_close)), Counter[tuple[int, int]]()
    for key in set(keys):
        del pairs[key, key]
    for at in compress(count(2), map(eq, keys[2:], keys[3:])):
        if keys[at - 2] != keys[at - 1] or not are_close[at - 1] or keys[at - 1] == keys[at]:
            continue
        pair = keys[at - 1], keys[at]
        for back, on in zip(range(at - 2, -1, -1), range(at + 1, len(keys)), strict=False):
            if (keys[back], keys[on]) != pair or times[on] - times[back] > _MAX_SECONDS_APART:
                break
            in_runs[pair] += 1
    pairs.update({pair: more for pair, more in in_runs.items() if pairs[pair] >= _MIN_TIMES})  # or it was chance
    return pairs


def _closeness(events: Columns) -> list[bool]:
    """Of each event to the next."""
    earliest, latest = -_MAX_SECONDS_APART, _MAX_SECONDS_APART
    are_close = [
        0 < line - end <= _MAX_LINES_APART and earliest <= later - time <= latest
        for end, line, time, later in zip(
            events.end_lines, events.lines[1:], events.times, events.times[1:], strict=False
        )
    ]
    if any(like.service for like in events.distinct):
        for at, (one, other) in enumerate(pairwise(events.likenesses)):
            is_own_death = other.ends_program and one.service == service_name(other.service)
            are_close[at] &= one.service == other.service or is_own_death
    return are_close


def find_companions(
    pairs: Mapping[tuple[str, str], int], record_of: Callable[[str], Record], traits: TraitsOf
) -> dict[str, list[str]]:
    """For each problem that nearly always comes beside a more telling one, those that it comes beside."""
    beside: dict[str, dict[str, int]] = defaultdict(dict)
    for (first, second), times in pairs.items():
        if times >= min(_MIN_TIMES, record_of(first).events, record_of(second).events):
            times = max(times, pairs.get((second, first), 0))
            beside[first][second] = beside[second][first] = times
    telling = {
        problem: _how_telling(record_of(problem), traits(problem), _is_shared(problem, others, record_of, traits))
        for problem, others in beside.items()
    }
    leaders: dict[str, list[str]] = {}
    while True:
        found = len(leaders)
        for problem in sorted(beside.keys() - leaders.keys(), key=telling.__getitem__, reverse=True):
            explained: Counter[str] = Counter()
            for other, times in beside[problem].items():
                heads, own, theirs = leaders.get(other, [other]), record_of(problem).events, record_of(other).events
                head = next((each for each in heads if telling[each] > telling[problem]), None)
                is_habit = times >= _NEARLY_ALWAYS * min(own, theirs)
                may_lead = problem not in heads and (telling[problem].is_particular or theirs < _NEARLY_ALWAYS * own)
                if head and is_habit and may_lead and _is_one_failure(head, problem, record_of, traits, telling):
                    explained[other if len(heads) > 1 else head] += times
            if explained and explained.total() >= _NEARLY_ALWAYS * record_of(problem).events:
                leaders[problem] = [head for head, _ in explained.most_common()]
        if len(leaders) == found:
            return leaders


class _Telling(NamedTuple):
    """The greater leads."""

    has_reason: bool
    says_something: bool
    is_particular: bool
    earliness: float


def _is_shared(problem: str, beside: Mapping[str, int], record_of: Callable[[str], Record], traits: TraitsOf) -> bool:
    """Whether it is logged with each of several rarer problems, and so says less than any of them."""
    events = record_of(problem).events
    habits = [
        times
        for other, times in beside.items()
        if _NEARLY_ALWAYS * record_of(other).events <= times < _NEARLY_ALWAYS * events
        and not _is_quoted(traits(problem), traits(other))
    ]
    return len(habits) > 1 and sum(habits) >= _NEARLY_ALWAYS * events


def _how_telling(record: Record, traits: Traits, is_shared: bool) -> _Telling:
    from slsm_reflect.output.vagueness import is_vague

    message = record.diagnosis.message
    only_announces = message.endswith(":") and not traits.has_reason
    says_little = traits.tells_of_death or is_vague(message) or only_announces
    says_something = traits.remoteness < Remoteness.RELAYED and not says_little
    return _Telling(says_something and traits.has_reason, says_something, not is_shared, -record.order)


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
        is_quoted = _is_quoted(traits(problem), traits(leader))
        return is_quoted and not any(each.startswith("route:") for each in theirs.diagnosis.wording.signals)
    return telling[leader].has_reason or not telling[problem].says_something or ours.events * _OFTEN <= theirs.events


def _is_quoted(one: Traits, other: Traits) -> bool:
    is_caught = _ends_in_message_of(one, other) or _ends_in_message_of(other, one)
    return is_caught or one.ends_as(other) or one.repeats(other) or other.repeats(one)


def _ends_in_message_of(logged: Traits, thrown: Traits) -> bool:
    """As when a handler logs "could not fetch: {e}" and raises again. The message may then be as short as one word."""
    name, _, message = thrown.template.partition(": ")
    return bool(message) and " " not in name and logged.template.endswith(f" {message}")
