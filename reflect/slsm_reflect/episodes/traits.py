"""What a problem's own words say of its part in an outage, and of its ties to other problems."""

from collections.abc import Callable, Iterable, Sequence
from enum import IntEnum
from functools import cached_property
from itertools import pairwise

from slsm_reflect.compiling import lazy
from slsm_reflect.diagnosis.diagnose import Diagnosis
from slsm_reflect.diagnosis.faults import Fault
from slsm_reflect.diagnosis.routes import is_route
from slsm_reflect.diagnosis.signals import slots_in
from slsm_reflect.identity.relate import relate
from slsm_reflect.identity.relations import Relation
from slsm_reflect.logs.deaths import news_in
from slsm_reflect.signs.kinds import Sign
from slsm_reflect.signs.wordings import TOO_MANY_REQUESTS
from slsm_reflect.words import DATABASES, FILLER, SERVICE_PORTS, SERVICES, is_common

_MIN_ECHOED_WORDS = 3
_MAX_RELATED = 20_000
_related: dict[int, bool] = {}  # the daemon asks of the same pairs at every look. By hash, so as to keep no diagnosis


class Remoteness(IntEnum):
    """How far from the fault an error stands. The further, the more kinds of fault it could come from."""

    FAULT = 0  # says what is wrong: a missing column, a full disk, a bug
    UNREACHABLE = 1  # names what it could not reach
    STALLED = 2  # waited in vain, or was cut off
    PROXIED = 3  # a proxy says so of the server behind it
    RELAYED = 4  # passes on another's failure
    ANSWERED = 5  # the status of a request, and no more


# The first that matches the template or its signals wins, so that "upstream: connection refused" names what is down.
_WORDINGS = {
    Remoteness.ANSWERED: lazy(r"^\W* (?: (?:[A-Z]{3,7}\ \S+ | http)[^a-z]* )? 5\d\d\b (?:\ [a-z]+){0,4} \W*\n"),
    Remoteness.FAULT: lazy(  # a reason, whoever passes it on
        r"""(?i) errno:E(?:ACCES|PERM|MFILE|ADDRINUSE) | \bdenied | authenticat\w+\ fail | authori[sz]ed
            | (?:bad|wrong|invalid|incorrect).{0,16}password | certificate\ (?:verify|has|is|signed) | not\ exist"""
    ),
    Remoteness.UNREACHABLE: lazy(
        r"""(?i) errno:E(?:CONNREFUSED|HOSTUNREACH|NETUNREACH|NOTFOUND|AI_AGAIN) | refused | unreachable
            | no\ such\ host | name\ or\ service
            | (?:cannot|can't|could\ not|unable\ to|failed\ to)\ (?:re)?connect (?!.*fatal)"""
    ),
    Remoteness.RELAYED: lazy(
        r"""(?i) http:5 | bad\ gateway | gateway\ time | internal\ server\ error | service\ unavailable
            | circuit.{0,12}open | (?:retries|attempts)\ (?:exceeded|exhausted) | giving\ up
            | (?:health.?check|probe)\ fail | transaction\ is\ aborted"""
    ),
    Remoteness.PROXIED: lazy(r"(?i) upstream | \bproxy | \bbackend | no\ server\ available"),
    Remoteness.STALLED: lazy(
        r"""(?i) errno:E(?:CONNRESET|PIPE|TIMEDOUT) | time(?:d\ ?)?out | deadline | cancell?(?:ed|ing) | \beof\b
            | hang\ up | connection.{0,16}(?:closed|lost|terminated|aborted) | (?:closed|lost)\ (?:the\ )?connection
            | connection\ (?:error|fail) | (?:bad|broken|invalid)\ connection | not\ connected | gone\ away
            | pool.{0,20}(?:exhausted|full|limit) | queue.{0,12}full"""
    ),
}
# Whoever meets one of these has met the same trouble of the machine, whatever it was doing.
_OF_THE_MACHINE = {
    "disk": lazy(
        r"""(?i) errno:E(?:NOSPC|DQUOT|ROFS|IO)\b | \bdis[ck]\ (?:\w+\ )?(?:full|i/o) | read-?only\ (?:file|database)
            | \b(?:no|not\ enough|insufficient|out\ of|low)\ (?:free|disk|storage)\ (?:disk\ )?space"""
    ),
    "memory": lazy(r"errno:ENOMEM"),
    "files": lazy(r"errno:ENFILE"),
}
_REASONS = ("errno:", "class:", "sqlstate:", "code:", "route:")
_WORD = lazy(r"(?<![\w<]) [^\W\d]{2,}+ (?![\w>])")
_CODES = ("errno:", "sqlstate:")
_PATH = lazy(r"(?<!\S) [^\s/]*+ / \S*+")
_ADDRESS = lazy(r"(?<![\w.]) (?!127\.|0\.) \d{1,3} (?:\.\d{1,3}){3} (?!\w|\.\d)")
_OF_THE_NETWORK = lazy(
    r"(?i) errno:E(?:HOSTUNREACH|NETUNREACH|NOTFOUND|AI_AGAIN) | unreachable | no\ such\ host | name\ or\ service"
)
_REQUEST_ID = lazy(r"(?<![\w-]) (?=[a-f-]*+\d) (?=[\d-]*+[a-f]) [\da-f][\da-f-]{11,39} (?![\w-])")


class Traits:
    """Each is worked out when it is first asked for, since most problems take part in no outage."""

    def __init__(
        self,
        template: str,
        diagnoses: Sequence[Diagnosis],
        *,
        ends_program: bool = False,
        sign: Sign | None = None,
        order: int = 0,
    ) -> None:
        """`diagnoses` are of a few of its errors, and there is at least one."""
        self.template, self.diagnoses, self.ends_program, self.sign = template, diagnoses, ends_program, sign
        self.order = order  # in which problems first occurred, which tells apart two lines of one second

    @property
    def diagnosis(self) -> Diagnosis:
        return self.diagnoses[0]

    @cached_property
    def remoteness(self) -> Remoteness:
        if is_route(self.template) or self.diagnosis.message == TOO_MANY_REQUESTS:
            return Remoteness.ANSWERED
        if self.machine_faults:
            return Remoteness.FAULT
        found = next((rank for rank, wording in _WORDINGS.items() if wording.search(self._said)), Remoteness.FAULT)
        if self.sign and found is Remoteness.FAULT and self.diagnosis.fault is not Fault.ENVIRONMENT:
            return Remoteness.STALLED  # a program that only warns is under strain, and goes on
        return found

    @cached_property
    def has_reason(self) -> bool:
        """It has a code, a class or a place, or a known sort of fault, and not just words."""
        has_sign = any(signal.startswith(_REASONS) for signal in self.diagnosis.wording.signals)
        return has_sign or bool(self.diagnosis.site.place) or self.diagnosis.fault is not Fault.UNKNOWN

    @cached_property
    def says_what_is_wrong(self) -> bool:
        """A class or a place is not enough, since a wrapper of another's failure has those too."""
        if self.remoteness is not Remoteness.FAULT or self.tells_of_death:
            return False
        return self._is_of_surroundings or self.diagnosis.fault is not Fault.UNKNOWN

    @cached_property
    def may_be_effect(self) -> bool:
        """A refusal, a crash or a bug may come of another fault, as a full disk or a wrong password cannot."""
        return self.remoteness is not Remoteness.FAULT or self.ends_program or not self._is_of_surroundings

    @cached_property
    def speaks_of_upstream(self) -> bool:
        return bool(_WORDINGS[Remoteness.PROXIED].search(self._said))

    @cached_property
    def marks(self) -> set[str]:
        """What it may share with another error of its fault: a code, a server, a rare word, or two words in a row."""
        text = _PATH.sub("", self.template)
        words = [word for word in _WORD.findall(text.casefold()) if word not in FILLER]
        starter = self.diagnosis.kind.id.split("-") if self.diagnosis.kind else ()
        servers = filter(None, (*self.servers_by_port, *map(SERVICES.get, starter)))
        return {*self._codes, *servers, *names_in(text), *map(" ".join, pairwise(words))}

    @cached_property
    def servers_by_port(self) -> set[str]:
        return {SERVICE_PORTS[int(port)] for port in self.ports if int(port) in SERVICE_PORTS}

    @cached_property
    def addresses(self) -> set[str]:
        """Of other machines."""
        return {found for each in self.diagnoses for found in _ADDRESS.findall(each.message)}

    @cached_property
    def is_of_network(self) -> bool:
        return bool(_OF_THE_NETWORK.search(self._said))

    @cached_property
    def tells_of_death(self) -> bool:
        """A process manager says that a program has ended, and seldom why."""
        return bool(news_in(self.diagnosis.message, None))

    @cached_property
    def machine_faults(self) -> set[str]:
        return {name for name, words in _OF_THE_MACHINE.items() if words.search(self._said + self.diagnosis.message)}

    @cached_property
    def ports(self) -> set[str]:
        causes = (each.message for each in self.diagnoses)
        return set.intersection(
            *({cause[slot.start : slot.end] for slot in slots_in(cause) if slot.kind == "port"} for cause in causes)
        )

    @cached_property
    def words(self) -> str:
        """Without values, and with a space at each end."""
        return _spaced_words(self.template)

    def repeats(self, other: "Traits") -> bool:
        """Whether it holds the other's words, as a client's error holds the server's."""
        return other.words.count(" ") > _MIN_ECHOED_WORDS and other.words in self.words

    def ends_as(self, other: "Traits") -> bool:
        """Whether both end in the same reason, as one error does that two callers log."""
        endings = {tuple(each.words.split()[-_MIN_ECHOED_WORDS - 1 :]) for each in (self, other)}
        return len(endings) == 1 and len(endings.pop()) > _MIN_ECHOED_WORDS

    def has_fault_of(self, other: "Traits") -> bool:
        """Whether one thing mends both, if they come together: a full disk, or what one starter knows."""
        if self.machine_faults & other.machine_faults:
            return True
        if (self.ports and other.ports and not self.ports & other.ports) or Remoteness.ANSWERED in (
            self.remoteness,
            other.remoteness,
        ):
            return False
        if (pair := hash((self.diagnosis.text, other.diagnosis.text))) not in _related:
            if len(_related) >= _MAX_RELATED:
                _related.clear()
            _related[pair] = relate(self.diagnosis, other.diagnosis).relation in (Relation.SAME, Relation.SAME_KIND)
        return _related[pair]

    def reports_death_of(self, services: Iterable[str]) -> bool:
        """A process manager writes in a log of its own."""
        said = _spaced_words(self.diagnosis.message)
        return self.tells_of_death and any(name.strip() and name in said for name in map(_spaced_words, services))

    def is_tied_to(self, other: "Traits") -> bool:
        if self.ports & other.ports or self._request_ids & other._request_ids:
            return True
        return self.repeats(other) or other.repeats(self) or self.ends_as(other) or self.has_fault_of(other)

    @cached_property
    def _said(self) -> str:
        return "\n".join((self.template, *self.diagnosis.wording.signals, ""))

    @cached_property
    def _is_of_surroundings(self) -> bool:
        is_worded_so = self.machine_faults or _WORDINGS[Remoteness.FAULT].search(self._said)
        return self.diagnosis.fault is Fault.ENVIRONMENT or bool(self._codes or is_worded_so)

    @cached_property
    def _codes(self) -> set[str]:
        return {signal for signal in self.diagnosis.wording.signals if signal.startswith(_CODES)}

    @cached_property
    def _request_ids(self) -> set[str]:
        return {found for each in self.diagnoses for found in _REQUEST_ID.findall(each.text)}


TraitsOf = Callable[[str], Traits]  # by a problem's id


def _spaced_words(text: str) -> str:
    return f" {' '.join(_WORD.findall(text.casefold()))} "


def names_in(text: str) -> set[str]:
    """Its rare words, with one name for each kind of server. A "database" may be any."""
    words = set(_WORD.findall(text.casefold())) - FILLER
    names = {SERVICES.get(word, word) for word in words if not is_common(word)}
    return names | DATABASES if words & {"database", "db"} else names
