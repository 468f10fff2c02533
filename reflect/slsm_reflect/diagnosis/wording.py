"""A cause's words: what is left when its secrets and values are gone, and the names that went."""

from slsm_reflect.compiling import lazy
from slsm_reflect.diagnosis.faults import is_environmental
from slsm_reflect.diagnosis.masks import apply_user_masks, mask_around
from slsm_reflect.diagnosis.names import Name
from slsm_reflect.diagnosis.signals import Slot, signals_at, slots_in
from slsm_reflect.diagnosis.templates import escaped
from slsm_reflect.redaction import redact
from slsm_reflect.rules import NO_RULES, Rules
from slsm_reflect.tuples import NamedTuple
from slsm_reflect.words import SERVICES

DEATH = lazy(
    r"""Failed\ to\ start\ | [^\s:]++:\ (?: (?:Main|Control)\ process\ exited | Start\ request\ repeated
                                      | Failed\ (?:with\ result|at\ step|to\ locate\ executable|to\ execute) )"""
)
_CONTEXT = lazy(r"(?:(?!\S*(?:Error|Exception):)(?:[\w =-]|[.,]++\ ){1,120}+:\ )++")
_TARGET = lazy(r"\d\.\d++:\d | [a-z\]]:\d{2,5}\b | \bport\ \d | (?<![\w/])/\w | ://")
_WORD = lazy(r"\w++")


class Wording(NamedTuple):
    template: str
    signals: frozenset[str]
    names: list[Name]


def as_the_user_masks(message: str, rules: Rules) -> str:
    """The first step. It is apart from `wording_of`, since only a user's rule may care which digits it sees."""
    text = escaped(message)
    return apply_user_masks(redact(text, rules), rules) if rules.masks or rules.secrets else text


def wording_of(message: str, slots: list[Slot] | None = None) -> Wording:
    """`slots` are the message's, if they are at hand."""
    text = redact(message.encode(errors="replace").decode(), NO_RULES)
    if is_environmental(text):
        text = _without_context(text)
    slots = slots if slots is not None and text == message else slots_in(text)
    (template, names), signals = mask_around(text, slots), signals_at(text, slots)
    if units := [signal for signal in signals if signal.startswith("unit:") and DEATH.match(text)]:
        signals = frozenset(units)  # however it died
    return Wording(template, signals, names)


def _without_context(cause: str) -> str:
    """What a program was doing ("load cart: ") is no part of an outage, if the rest says what could not be reached."""
    context = _CONTEXT.match(cause)
    if not context or not SERVICES.keys().isdisjoint(_WORD.findall(context[0].lower())):
        return cause
    rest = cause[context.end() :]
    return rest if _TARGET.search(rest) and not is_environmental(context[0]) else cause
