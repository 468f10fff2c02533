"""What a problem's own words say of its part in an outage, and of its ties to other problems."""

from collections.abc import Callable, Sequence
from enum import IntEnum
from typing import NamedTuple

from slsm_reflect.compiling import lazy
from slsm_reflect.diagnosis.signals import slots_in

_MIN_ECHOED_WORDS = 3


class Remoteness(IntEnum):
    """How far from the fault an error stands. The further, the more kinds of fault it could come from."""

    FAULT = 0  # says what is wrong: a missing column, a full disk, a bug
    UNREACHABLE = 1  # names what it could not reach
    STALLED = 2  # waited in vain, or was cut off
    PROXIED = 3  # a proxy says so of the server behind it
    RELAYED = 4  # passes on another's failure
    ANSWERED = 5  # the status of a request, and no more


# The first that matches wins, so that "upstream: connection refused" names what is down.
_WORDINGS = {
    Remoteness.ANSWERED: lazy(r"^\W* (?: (?:[A-Z]{3,7}\ \S+ | http)[^a-z]* )? 5\d\d\b (?:\ [a-z]+){0,4} \W*$"),
    Remoteness.UNREACHABLE: lazy(
        r"""(?i) refused | unreachable | no\ route\ to | no\ such\ host | enotfound | name\ or\ service
            | (?:cannot|can't|could\ not|unable\ to|failed\ to)\ (?:re)?connect (?!.*(?:fatal|denied|authenticat))"""
    ),
    Remoteness.RELAYED: lazy(
        r"""(?i) (?:status|http|code|returned|responded|replied|answered|response|error)\b
                 \D{0,16} (?<![\d.:])5\d\d\b(?![.:]\d|\ ?ms)
            | (?<![\w.:])5\d\d\W{1,2}(?:response|status)\b
            | bad\ gateway | gateway\ time | internal\ server\ error | service\ unavailable | →\ 5\d\d\b
            | circuit.{0,12}open | (?:retries|attempts)\ (?:exceeded|exhausted) | giving\ up
            | (?:health.?check|probe)\ fail | transaction\ is\ aborted"""
    ),
    Remoteness.PROXIED: lazy(r"(?i) upstream | \bproxy | \bbackend | no\ server\ available"),
    Remoteness.STALLED: lazy(
        r"""(?i) time(?:d\ ?)?out | deadline | cancell?ed | broken\ pipe | \beof\b | hang\ up | econnreset | epipe
            | connection.{0,16}(?:reset|closed|lost|terminated|aborted) | (?:closed|lost)\ (?:the\ )?connection
            | pool.{0,20}(?:exhausted|full|limit) | queue.{0,12}full"""
    ),
}
_WORD = lazy(r"(?<![\w<]) [^\W\d]{2,}+ (?![\w>])")
_MASKED_HOST = lazy(r"<(?:ip|host)>")
_REQUEST_ID = lazy(r"(?<![\w-]) (?=[a-f-]*+\d) (?=[\d-]*+[a-f]) [\da-f][\da-f-]{11,39} (?![\w-])")


class Traits(NamedTuple):
    remoteness: Remoteness
    words: str  # of its cause, without values, with a space at each end
    marks: frozenset[str]  # ports and request ids, which tie it to errors in other logs
    ends_program: bool

    def repeats(self, other: "Traits") -> bool:
        """Whether it holds the other's words, as a client's error holds the server's."""
        return other.words.count(" ") > _MIN_ECHOED_WORDS and other.words in self.words

    def ends_as(self, other: "Traits") -> bool:
        """Whether both end in the same reason, as one error does that two callers log."""
        endings = {tuple(each.words.split()[-_MIN_ECHOED_WORDS - 1 :]) for each in (self, other)}
        return len(endings) == 1 and len(endings.pop()) > _MIN_ECHOED_WORDS

    def is_tied_to(self, other: "Traits") -> bool:
        return bool(self.marks & other.marks) or self.repeats(other) or other.repeats(self)


TraitsOf = Callable[[str], Traits]  # by a problem's id


def read_traits(template: str, samples: Sequence[tuple[str, str]], *, ends_program: bool) -> Traits:
    """Each sample is a cause and the whole text of its event."""
    remoteness = next((rank for rank, wording in _WORDINGS.items() if wording.search(template)), Remoteness.FAULT)
    ports = set.intersection(*map(_ports, [cause for cause, _ in samples] or [_MASKED_HOST.sub("localhost", template)]))
    ids = {found for _, text in samples for found in _REQUEST_ID.findall(text)}
    return Traits(remoteness, f" {' '.join(_WORD.findall(template.casefold()))} ", frozenset(ports | ids), ends_program)


def _ports(cause: str) -> set[str]:
    return {cause[slot.start : slot.end] for slot in slots_in(cause) if slot.kind == "port"}
