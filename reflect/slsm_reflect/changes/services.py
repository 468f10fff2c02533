"""What ties a service's stop or start to an error."""

from collections.abc import Iterator, Mapping, Sequence

from slsm_reflect.changes.change import HOUR, Change, Period, Step, Suspect, Tie, Trouble
from slsm_reflect.changes.leads import Leads, holds, services_in
from slsm_reflect.diagnosis.signals import slots_in
from slsm_reflect.episodes.traits import Remoteness, Traits
from slsm_reflect.signs.kinds import Sign
from slsm_reflect.tuples import NamedTuple
from slsm_reflect.words import COMMON

ABSENCES = (Sign.SILENCE, Sign.STOPPED, Sign.KILLED)
DOWN_SECONDS = HOUR  # for a service that has not come back, and that the error could not reach
RESTART_SECONDS = 120

_LAST_WORDS_SECONDS = 5  # a service may close its port before it says so
_DID = {
    Sign.STARTED: "started",
    Sign.READY: "started",
    Sign.RELOADED: "reloaded",
    Sign.STOPPED: "stopped",
    Sign.KILLED: "was killed",
}


class Moment(NamedTuple):
    """Of one of a service's lines. A stop sorts before a start in the same second."""

    at: float
    is_up: bool
    sign: Sign


class Service:
    """One that is tied to a problem. A restart mostly just brings another change into effect, so it drafts nothing."""

    def __init__(
        self, name: str, why: str, moments: Sequence[Moment], trouble: Trouble, remoteness: Remoteness
    ) -> None:
        self._name, self._why, self._moments = name, why, sorted(moments)
        self._trouble, self._remoteness = trouble, remoteness
        is_called = name not in trouble.services and remoteness is not Remoteness.FAULT
        self._was_missed = is_called or (trouble.is_absence and name in trouble.services)

    def suspect(self) -> Suspect | None:
        began = self._trouble.began
        if self._was_missed and (stop := self._stop()):
            cause = f"{self._name} was {'killed' if stop.sign is Sign.KILLED else 'stopped'}"
            return Suspect(self._change(stop), Tie.NAMED, self._why, cause)
        recent = self._within(Period(began - RESTART_SECONDS, began))
        if not recent or (not (last := recent[-1]).is_up and last.at == began):  # the error may have stopped it
            return None
        is_again = any(each.sign >= Sign.RELOADED for each in recent)  # whatever logs was started at some time
        return Suspect(self._change(last, again=True), Tie.LOOSE, self._why) if is_again else None

    def ending(self, ended: float) -> Suspect | None:
        period = self._trouble.around(ended, RESTART_SECONDS)
        starts = [each for each in self._within(period) if each.is_up]
        if not starts:
            return None
        start = min(starts, key=lambda each: (each.sign is not Sign.READY, abs(each.at - ended)))
        if self._was_missed and start.sign is not Sign.RELOADED:
            was_down = self._remoteness is Remoteness.UNREACHABLE or self._trouble.is_absence or self._stop()
            fix = Step(f"{'Start' if was_down else 'Restart'} {self._name}")
            return Suspect(self._change(start), Tie.NAMED, self._why, fix=fix)
        if any(each.is_up for each in self._within(Period(self._trouble.began + RESTART_SECONDS, period.start))):
            return None  # an earlier one did not help
        was_stuck = self._remoteness is Remoteness.STALLED and start.sign is not Sign.RELOADED
        step = Step(f"Restart {self._name}") if was_stuck else None
        return Suspect(self._change(start, again=True), Tie.LOOSE, self._why, fix=step)

    def _stop(self) -> Moment | None:
        """That from which it had not come back when the errors began."""
        began = self._trouble.began
        reach = DOWN_SECONDS if self._remoteness is Remoteness.UNREACHABLE else RESTART_SECONDS
        ups = (each.at for each in self._moments if each.sign is Sign.READY and each.at < began - 1)
        period = Period(max(began - reach, *ups, 0), began + _LAST_WORDS_SECONDS)
        stops = (each for each in self._within(period) if not each.is_up)
        return max(stops, key=lambda each: (each.sign, -each.at), default=None)

    def _within(self, period: Period) -> list[Moment]:
        return [each for each in self._moments if period.holds(each.at)]

    def _change(self, moment: Moment, *, again: bool = False) -> Change:
        did = _DID[moment.sign]
        return Change("service", f"{self._name} {'restarted' if again and did == 'started' else did}", moment.at)


def tied_services(
    moments: Mapping[str, Sequence[Moment]], greetings: Mapping[str, Sequence[str]], trouble: Trouble, leads: Leads
) -> Iterator[Service]:
    """`greetings` are the lines with which each has ever started, and may give its port."""
    error = Traits(trouble.diagnoses[0].wording.template, trouble.diagnoses)
    listening = {name: ports for name, lines in greetings.items() if (ports := error.ports & _ports_in(lines))}
    for name, own in moments.items():
        if name in listening:
            why = f"It listens on port {min(listening[name])}, which the error names."
        elif name in trouble.services:
            why = "Its log stopped." if trouble.is_absence else "The error is in its own log."
        else:
            why = "" if listening else _by_name(name, leads)
        if why:
            yield Service(name, why, own, trouble, error.remoteness)


def _by_name(name: str, leads: Leads) -> str:
    if called := leads.called & services_in(name):
        by_port = "" if min(called) in services_in(leads.said) else " the port of"
        return f"The error names{by_port} {min(called)}." if not _only_serves(name) else ""
    bare = name.removesuffix(".service")
    is_named = bare in leads.values or (bare.lower() not in COMMON and len(bare) > 3 and holds(leads.said, bare))
    return "The error names it." if is_named else ""


def _only_serves(name: str) -> bool:
    return any(word in name.lower() for word in ("exporter", "backup", "dump", "admin"))


def _ports_in(lines: Sequence[str]) -> set[str]:
    return {line[slot.start : slot.end] for line in lines for slot in slots_in(line) if slot.kind == "port"}
