"""Whether two faults that come together have nothing in common but their time."""

from collections.abc import Sequence

from slsm_reflect.episodes.flares import SHORTEST_GAP, Burst
from slsm_reflect.episodes.restarts import Restarts
from slsm_reflect.episodes.traits import Remoteness, TraitsOf, names_in
from slsm_reflect.signs.kinds import Sign
from slsm_reflect.words import is_proxy

_GOING_DOWN_SECONDS = 15.0


class Coincidences:
    def __init__(self, traits: TraitsOf, restarts: Restarts) -> None:
        self._traits, self._restarts = traits, restarts

    def stands_apart(self, flare: Burst, others: Sequence[Burst]) -> bool:
        """It says what is wrong, as some of the others do, and none of those could be its cause or its effect."""
        if not self._is_fault(flare) or not (faults := list(filter(self._is_fault, others))):
            return False
        crashes = (each for each in others if self._traits(each.problem).ends_program)
        return not any(self._are_akin(flare, other) for other in (*faults, *crashes))

    def _is_fault(self, flare: Burst) -> bool:
        """A proxy is refused whatever has brought down the server behind it."""
        own = self._traits(flare.problem)
        if own.remoteness is Remoteness.UNREACHABLE:
            return not (own.speaks_of_upstream or any(map(is_proxy, flare.services)))
        return own.says_what_is_wrong

    def _are_akin(self, one: Burst, other: Burst) -> bool:
        ours, theirs = self._traits(one.problem), self._traits(other.problem)
        if self._may_follow(one, other) or self._may_follow(other, one):
            return True
        if ours.remoteness is theirs.remoteness is Remoteness.UNREACHABLE:  # they all read alike
            return bool(one.services & other.services) or not (ours.ports and theirs.ports)
        return bool(ours.marks & (theirs.marks | _names_of(other)) or theirs.marks & _names_of(one))

    def _may_follow(self, effect: Burst, cause: Burst) -> bool:
        """A bug or a crash may be how a program takes its own trouble. Those and a refusal may follow any stop."""
        own, theirs = self._traits(effect.problem), self._traits(cause.problem)
        if not own.may_be_effect:
            return False
        if effect.services & cause.services and (own.remoteness is Remoteness.FAULT or own.ends_program):
            return True
        first, last = sorted((effect.first, cause.first))
        lines = self._restarts.between(first - _GOING_DOWN_SECONDS, last + SHORTEST_GAP)
        down = {span.service for sign, span in lines if sign is not Sign.RELOADED}
        return theirs.ends_program or bool(down & cause.services or (down and theirs.may_be_effect))


def _names_of(flare: Burst) -> set[str]:
    return names_in(" ".join(flare.services))
