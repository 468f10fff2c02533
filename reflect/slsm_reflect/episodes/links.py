"""Which problems only echo or follow others, so that a person need not decide on them separately."""

from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from slsm_reflect.episodes.episodes import Episode, Part
from slsm_reflect.episodes.flares import SHORTEST_GAP, Periods, Span
from slsm_reflect.episodes.traits import Remoteness, TraitsOf
from slsm_reflect.tuples import NamedTuple

_SAME_MOMENT_SECONDS = 1.5
_LAST_TIMEOUT_SECONDS = 30
_MAX_NEIGHBOURS = 30
_MIN_COINCIDENCES = 3
_MOSTLY = 0.7
_STRAY_SHARE = 0.05  # of a problem's events may lack an explanation, as logs are cut and clocks differ


class Link(NamedTuple):
    leader: str
    is_echo: bool  # the same error in another program's words, and not a consequence of it


def find_links(spans: Iterable[Span], episodes: Sequence[Episode], traits: TraitsOf) -> dict[str, list[Link]]:
    """For each problem that has not occurred by itself, the problems that account for it, the commonest first."""
    causes = {episode.cause.problem for episode in episodes}
    explained: dict[str, Counter[str]] = defaultdict(Counter)
    met: dict[str, Counter[str]] = defaultdict(Counter)
    periods = defaultdict(list)
    for episode in episodes:
        has_spread = len({service for part in episode.parts for service in part.services}) > 1
        for index, part in enumerate(episode.parts[1:], 1):
            if leader := _leader_of(part, episode.parts[:index], traits, has_spread=has_spread):
                explained[part.problem][leader] += part.events
                periods[part.problem].append((part.first, part.last))
    ordered = sorted(spans)
    events: Counter[str] = Counter()
    for span in ordered:
        events[span.problem] += span.events
    background = [span for span in ordered if not any(a <= span.first <= b for a, b in periods.get(span.problem, ()))]
    companions, starts = _companions(ordered, traits), [episode.start - SHORTEST_GAP for episode in episodes]
    for span in background:
        begun = bisect_right(starts, span.first)
        is_in_outage = begun and span.first <= episodes[begun - 1].end + _LAST_TIMEOUT_SECONDS
        if span in companions:
            explained[span.problem][companions[span]] += span.events
        elif is_in_outage and traits(span.problem).remoteness >= Remoteness.STALLED:
            events[span.problem] -= span.events  # any request may fail or wait in an outage, so it proves nothing
            met[span.problem][episodes[begun - 1].cause.problem] += span.events
    explained |= {problem: met[problem] for problem in met if not events[problem]}
    followers = {
        problem: leaders
        for problem, leaders in explained.items()
        if problem not in causes and leaders.total() >= (1 - _STRAY_SHARE) * events[problem]
    }
    links = {}
    for problem in followers:
        own = traits(problem)
        if leaders := _leaders(problem, followers):
            links[problem] = [Link(id_, own.repeats(traits(id_)) or traits(id_).repeats(own)) for id_ in leaders]
    return links


def with_companions(links: dict[str, list[Link]], beside: dict[str, list[str]]) -> dict[str, list[Link]]:
    """`beside` gives the leaders of the records that come with another. Those leaders follow nothing that they lead."""
    followers = {problem: Counter(link.leader for link in found) for problem, found in links.items()}
    followers = {
        problem: leaders
        for problem, leaders in followers.items()
        if not any(problem in beside.get(leader, ()) for leader in leaders)
    }
    followers |= {problem: Counter(leaders) for problem, leaders in beside.items()}
    echoes = {(problem, link.leader) for problem, found in links.items() for link in found if link.is_echo}
    joined = {problem: _leaders(problem, followers) for problem in followers}
    return {each: [Link(id_, (each, id_) in echoes) for id_ in leaders] for each, leaders in joined.items() if leaders}


def _leader_of(part: Part, earlier: Sequence[Part], traits: TraitsOf, *, has_spread: bool) -> str | None:
    """An error that itself says what is wrong needs more than the same minute to be put down to another.

    Faults that show together in one service alone, as after a bad deploy, are each a thing to mend.
    """
    own, cause = traits(part.problem), earlier[0].problem
    least = Remoteness.FAULT if has_spread else max(Remoteness.UNREACHABLE, traits(cause).remoteness)
    if own.remoteness > least:
        return cause
    for other in earlier[:_MAX_NEIGHBOURS]:
        theirs, is_beside = traits(other.problem), not other.services.keys().isdisjoint(part.services)
        if own.is_tied_to(theirs) or (is_beside and (has_spread or (own.ends_program and theirs.ends_program))):
            return other.problem
    return None


def _companions(spans: Sequence[Span], traits: TraitsOf) -> dict[Span, str]:
    """In an episode or not, one failure shows in several logs at one moment. Gives such spans their leader."""
    starts = [span.first for span in spans]
    by_problem = defaultdict(list)
    for span in spans:
        by_problem[span.problem].append(span)
    met: dict[tuple[str, str], list[Span]] = defaultdict(list)
    for span in spans:
        nearest = bisect_left(starts, span.first - _SAME_MOMENT_SECONDS)
        for other in spans[nearest : nearest + _MAX_NEIGHBOURS]:
            if other.first > span.first + _SAME_MOMENT_SECONDS:
                break
            if other.problem != span.problem:
                met[span.problem, other.problem].append(span)
    best: dict[Span, str] = {}
    for (problem, leader), own in sorted(met.items(), key=lambda pair: len(pair[1])):
        is_habit = len(own) >= max(_MIN_COINCIDENCES, _MOSTLY * min(len(by_problem[leader]), len(by_problem[problem])))
        if is_habit and _may_follow(problem, leader, traits):
            led = Periods((span[:2] for span in by_problem[leader]), slack=_SAME_MOMENT_SECONDS)
            best |= {span: leader for span in by_problem[problem] if led.hold(span.first)}
    return best


def _may_follow(problem: str, leader: str, traits: TraitsOf) -> bool:
    """Two faults that merely come together, as in one nightly job, are still two things to mend."""
    own, other = traits(problem), traits(leader)
    if own.repeats(other):
        return not other.repeats(own) or leader < problem
    return own.remoteness >= Remoteness.PROXIED and own.remoteness > other.remoteness


def _leaders(problem: str, followers: dict[str, Counter[str]]) -> list[str]:
    """Those at the head of each chain. A circle has none, so its problems all lead."""
    found, seen, waiting = list[str](), {problem}, [problem]
    for follower in waiting:
        for leader, _ in followers[follower].most_common():
            if leader not in seen:
                seen.add(leader)
                (waiting if leader in followers else found).append(leader)
    return found
