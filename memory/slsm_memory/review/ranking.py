"""The order of the proposals, and which of them are folded under another."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Literal

from slsm_memory.reports.trends import DAY, direction_of
from slsm_memory.store import counts, problems
from slsm_memory.store.database import Store
from slsm_memory.store.problems import Tally
from slsm_reflect.diagnosis.signals import conflict
from slsm_reflect.episodes.links import Link
from slsm_reflect.events import Level
from slsm_reflect.propose.ratings import is_minor
from slsm_reflect.tuples import NamedTuple

Flag = Literal["returned", "fatal", "new", "rising"]

_POINTS: dict[Flag, int] = {"returned": 4, "fatal": 3, "new": 2, "rising": 2}
_HAPPENING_SECONDS = 15 * 60  # an error within this time is worth one more point
_AGES = (DAY, 7 * DAY)  # no points lift a problem above those that were seen within a shorter one of these
_TRENDS_CONSULTED = 500  # of the commonest problems

# Each sorts a list that is in order of urgency already, which settles the ties.
ORDERS: dict[str, Callable[[Tally], float | str]] = {
    "urgent": lambda _: 0,
    "recent": lambda tally: -tally.last_seen,
    "new": lambda tally: -tally.first_seen,
    "count": lambda tally: -tally.events,
    "service": lambda tally: tally.services[0].casefold(),
}


class Standing(NamedTuple):
    """What marks a proposal out, and how it relates to other problems."""

    flags: tuple[Flag, ...] = ()
    follows: tuple[str, ...] = ()  # the proposals and patterns that it echoes or results from
    followers: tuple[str, ...] = ()
    echoes: tuple[str, ...] = ()  # the followers that are this very error, in another program's words


class View(NamedTuple):
    """Which proposals to list, and how."""

    order: str = "urgent"
    since: float = 0
    until: float = math.inf
    folded: bool = False  # leave out those that follow another

    def spans(self, first: float, last: float) -> bool:
        return last >= self.since and first < self.until


class Ranking:
    """It reads a proposal's whole tally only when that is listed or linked."""

    def __init__(self, db: Store, links: Mapping[str, Sequence[Link]], now: float) -> None:
        self._db, self._tallies = db, dict[str, Tally]()
        self._waiting = {f"p-{each.cluster_id}": each for each in problems.extents(db, "pending")}
        # Old logs that are read in one go are ranked as on the day when they ended.
        self._present = min(now, max((each.last_seen for each in self._waiting.values()), default=now))
        self._now, self._rising = now, self._rising_among(db)
        self._links = self._sound_links(db, links)
        self._followers: dict[str, list[str]] = defaultdict(list)
        for follower in sorted(self._links, key=lambda each: -self._waiting[each].events):
            for link in self._links[follower]:
                self._followers[link.leader].append(follower)

    def listed(self, view: View, among: Iterable[int] | None = None) -> list[Tally]:
        """Each leader, and then what follows it. Last come those whose leaders are not listed."""
        tallies = self._read(self._waiting if among is None else (f"p-{cluster_id}" for cluster_id in among))
        recent = (tally for tally in tallies if view.spans(tally.first_seen, tally.last_seen))
        ordered = {_id(tally): tally for tally in sorted(sorted(recent, key=self._urgency), key=ORDERS[view.order])}
        ids = [each for each in ordered if each not in self._links]
        if not view.folded:
            ids = [*(each for leader in ids for each in (leader, *self._followers.get(leader, ()))), *ordered]
        return [ordered[each] for each in dict.fromkeys(ids) if each in ordered]

    def counts(self) -> tuple[int, int]:
        """How many proposals wait, and how many of them are folded."""
        return len(self._waiting), len(self._links)

    def is_folded(self, proposal_id: str) -> bool:
        return proposal_id in self._links

    def strays(self) -> list[str]:
        """The proposals that follow only problems which have been decided."""
        return [each for each, links in self._links.items() if not any(link.leader in self._waiting for link in links)]

    def standing(self, proposal_id: str) -> Standing:
        if not (tally := next(iter(self._read([proposal_id])), None)):
            return Standing()
        followers = tuple(self._followers.get(proposal_id, ()))
        return Standing(
            self._flags(tally, self._now),
            tuple(link.leader for link in self._links.get(proposal_id, ())),
            followers,
            tuple(each for each in followers if self._is_echo(self._tallies[each], tally)),
        )

    def _read(self, proposal_ids: Iterable[str]) -> list[Tally]:
        """The tallies of those that wait."""
        ids = [each for each in proposal_ids if each in self._waiting]
        if unread := [self._waiting[each].cluster_id for each in ids if each not in self._tallies]:
            self._tallies |= {_id(tally): tally for tally in problems.tallies(self._db, unread)}
        return [self._tallies[each] for each in ids if each in self._tallies]

    def _flags(self, tally: Tally, present: float) -> tuple[Flag, ...]:
        holds: dict[Flag, bool] = {
            "returned": tally.resolved_at is not None,
            "fatal": tally.ends_program,
            "new": tally.first_seen > present - DAY,
            "rising": tally.cluster_id in self._rising and tally.last_seen > present - DAY,
        }
        return tuple(flag for flag in holds if holds[flag])

    def _urgency(self, tally: Tally) -> tuple[bool, int, int, int, int]:
        age = self._present - tally.last_seen
        points = sum(map(_POINTS.__getitem__, self._flags(tally, self._present))) + (age <= _HAPPENING_SECONDS)
        is_warning = all(shape.level < Level.ERROR for shape in tally.shapes)
        is_least = is_warning or is_minor(f"{tally.shape.template} {tally.shapes[0].subject}", tally.shape.signals)
        return (
            is_least,
            sum(age > limit for limit in _AGES),
            -points,
            -tally.events,
            tally.cluster_id,
        )

    def _rising_among(self, db: Store) -> set[int]:
        going = [each for each in self._waiting.values() if each.first_seen <= self._present - DAY < each.last_seen]
        return {
            each.cluster_id
            for each in sorted(going, key=lambda each: -each.events)[:_TRENDS_CONSULTED]
            if direction_of(counts.history_of_cluster(db, each.cluster_id), self._present) == "rising"
        }

    def _sound_links(self, db: Store, links: Mapping[str, Sequence[Link]]) -> dict[str, Sequence[Link]]:
        """Nothing hides under a problem too rare to be proposed, and a bug that has returned never hides."""
        own = {_id(tally): links[_id(tally)] for tally in self._read(links) if not tally.resolved_at}
        others = {link.leader for found in own.values() for link in found} - self._waiting.keys()
        leaders = problems.tallies(db, filter(None, map(problems.cluster_number, others)))
        unlisted = {_id(tally) for tally in leaders if tally.status == "quiet"}
        return {
            each: [link for link in found if link.leader not in unlisted]
            for each, found in own.items()
            if found[0].leader not in unlisted  # the commonest
        }

    def _is_echo(self, follower: Tally, leader: Tally) -> bool:
        """An echo joins the leader's pattern for good, so like words at the same time are not enough."""
        return (
            list(self._links[_id(follower)]) == [Link(_id(leader), is_echo=True)]
            and not leader.shape.place
            and set(follower.services).isdisjoint(leader.services)
            and not conflict(follower.shape.signals.split(), leader.shape.signals.split())
        )


def _id(tally: Tally) -> str:
    return f"p-{tally.cluster_id}"
