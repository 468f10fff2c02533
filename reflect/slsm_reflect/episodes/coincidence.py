"""Whether two faults that come together have nothing in common but their time."""

from collections.abc import Sequence

from slsm_reflect.episodes.flares import MINUTE, SHORTEST_GAP, SIZEABLE, Burst
from slsm_reflect.episodes.restarts import Restarts
from slsm_reflect.episodes.traits import Remoteness, TraitsOf, names_in
from slsm_reflect.signs.kinds import Sign
from slsm_reflect.words import SERVICE_PORTS, SERVICES, is_proxy

_GOING_DOWN_SECONDS = 15.0
_LINGERING_SECONDS = 5 * MINUTE  # for which retries and backlogs may outlast a short outage
_SERVERS = {*SERVICES.values(), *SERVICE_PORTS.values()}


class Coincidences:
    def __init__(self, traits: TraitsOf, restarts: Restarts) -> None:
        self._traits, self._restarts = traits, restarts

    def stands_apart(self, flare: Burst, others: Sequence[Burst]) -> bool:
        """It says what is wrong, as some of the others do, and none of those could be its cause or its effect."""
        if not self._is_fault(flare) or not (faults := list(filter(self._is_fault, others))):
            return False
        crashes = (each for each in others if self._traits(each.problem).ends_program)
        return not any(self._are_akin(flare, other) for other in (*faults, *crashes))

    def strangers(self, flares: Sequence[Burst]) -> list[Burst]:
        """Those of an outage's flares that are another's, with what else their services could not explain."""
        found = [flare for flare in flares if self.is_stranger(flare, flares)]
        services = {service for flare in found for service in flare.services}
        return [flare for flare in flares if flare in found or (flare.services <= services and self.is_vague(flare))]

    def is_stranger(self, flare: Burst, outage: Sequence[Burst]) -> bool:
        """A vague error may come of any fault. So it takes evidence to part them, and not just the lack of a tie."""
        if not self.is_vague(flare) or not (faults := list(filter(self._is_fault, outage))):
            return False
        others = [each for each in outage if not each.services & flare.services]
        if not (self._names_another(flare, faults, others) or self._outlasts(flare, faults, others)):
            return False
        crashes = (each for each in outage if self._traits(each.problem).ends_program)
        return not any(self._may_explain(each, flare) for each in (*faults, *crashes))

    def is_vague(self, flare: Burst) -> bool:
        own = self._traits(flare.problem)
        if own.ends_program or own.sign is Sign.SILENCE or any(map(is_proxy, flare.services)):
            return False
        return own.remoteness in (Remoteness.FAULT, Remoteness.STALLED) and not own.says_what_is_wrong

    def _names_another(self, flare: Burst, faults: Sequence[Burst], others: Sequence[Burst]) -> bool:
        """Only a server that calls nobody counts. Any other host may be one that the fault holds up."""
        own = self._traits(flare.problem)
        is_waiting = own.remoteness is Remoteness.STALLED and not own.sign  # or else it may just mention its work
        servers = own.marks & _SERVERS if is_waiting else own.servers_by_port
        theirs = {name for each in faults for name in self._names(each) & _SERVERS}
        return bool(servers and theirs) and not servers & theirs.union(*map(_names_of, others))

    def _outlasts(self, flare: Burst, faults: Sequence[Burst], others: Sequence[Burst]) -> bool:
        """A fault that is logged only once or twice may well go on."""
        if not others or any(each.events < SIZEABLE or each.last - each.first < SHORTEST_GAP for each in faults):
            return False
        start, end = min(each.first for each in others), max(each.last for each in others)
        return flare.last > end + max(_LINGERING_SECONDS, end - start)

    def _may_explain(self, cause: Burst, flare: Burst) -> bool:
        own, theirs = self._traits(flare.problem), self._traits(cause.problem)
        if cause.services & flare.services or theirs.is_of_network or own.addresses & theirs.addresses:
            return True
        if own.is_tied_to(theirs) or own.marks & _names_of(cause) or own.marks & theirs.marks & _SERVERS:
            return True
        return self._may_follow(flare, cause)

    def _names(self, flare: Burst) -> set[str]:
        return self._traits(flare.problem).marks | _names_of(flare)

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
