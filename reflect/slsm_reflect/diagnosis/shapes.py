"""Shapes: what is left of a cause when its secrets and variable parts are gone."""

import re
import zlib
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import NamedTuple

from slsm_reflect.compiling import lazy
from slsm_reflect.diagnosis.cause import EventCause, find_cause
from slsm_reflect.diagnosis.masks import apply_user_masks, mask_around
from slsm_reflect.diagnosis.signals import Slot, is_environmental, signals_at, slots_in
from slsm_reflect.diagnosis.templates import escaped
from slsm_reflect.events import Event
from slsm_reflect.limits import MAX_CAUSE_CHARS
from slsm_reflect.logs.lines import ZEROED_DIGITS
from slsm_reflect.redaction import redact
from slsm_reflect.rules import NO_RULES, Rules
from slsm_reflect.words import SERVICES

_MAX_REMEMBERED = 20_000
_RULES_VERSION = 2  # raise it in a release that changes causes, redaction, masks or the keys of clusters

_DEATH = lazy(
    r"""Failed\ to\ start\ | [^\s:]++:\ (?: (?:Main|Control)\ process\ exited | Start\ request\ repeated
                                      | Failed\ (?:with\ result|at\ step|to\ locate\ executable|to\ execute) )"""
)
_CONTEXT = lazy(r"(?:(?!\S*(?:Error|Exception):)[\w -]{1,60}+:\ )++")
_TARGET = lazy(r"\d\.\d++:\d | [a-z\]]:\d{2,5}\b | \bport\ \d | (?<![\w/])/\w | ://")
_RANDOM_ID = re.compile(rb"\b(?:[0a-f]{8}(?:-[0a-f]{4}){3}-[0a-f]{12}|(?=[a-f]*0)(?=0*[a-f])[0a-f]{16,})\b")
_DIGIT = lazy(r"\d")
_WORD = lazy(r"\w++")


class Shape(NamedTuple):
    template: str
    signals: str  # sorted, separated by spaces
    place: str = ""  # in the user's code, for a fault of the code
    site: str = ""  # where the place is one function: the library's function that it called, "<", and its callers

    @property
    def is_in_library(self) -> bool:
        return bool(self.site.partition("<")[0])

    @property
    def is_death(self) -> bool:
        """Whether it is one of the lines in which systemd says that a unit has died."""
        return self.signals.startswith("unit:") and bool(_DEATH.match(self.template))


class Pile:
    """The events of one shape in one service, each with its cause."""

    def __init__(self, shape: Shape, service: str) -> None:
        self.shape, self.service = shape, service
        self.events: list[Event] = []
        self.causes: list[str] = []


def analysis_version(rules: Rules) -> str:
    """While it stays the same, so does the shape of every message."""
    return f"{_RULES_VERSION}.{zlib.crc32(ascii(rules._replace(ignore=())).encode()):08x}"


class _Masked(NamedTuple):
    shape: Shape
    is_environmental: bool
    keeps_digits: bool  # of a name, so that a text with other digits has another shape


class Shaper:
    """Remembers its answers by the text with its digits zeroed, since a storm of errors differs in little else."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules if rules.masks or rules.secrets else None
        self._slots: dict[bytes, list[Slot]] = {}
        self._masked: dict[tuple[object, ...], _Masked] = {}

    def sort(self, events: Iterable[Event]) -> tuple[list[Pile], list[Pile]]:
        """The events by shape and service, and the pile that each went to."""
        piles: dict[tuple[Shape, str], Pile] = {}
        known: dict[bytes, Pile] = {}  # the messages that are their own cause and whose digits say nothing, as most
        analysed = cache(self._analysed)  # a trace tends to come again word for word
        destinations = []
        for event in events:
            text = event.message
            key = text.encode("utf-8", "replace").translate(ZEROED_DIGITS)
            if not (pile := known.get(key)) or pile.service != event.service:
                cause, shape = analysed(text)
                kind = shape, event.service
                pile = piles.get(kind) or piles.setdefault(kind, Pile(*kind))
                if cause.text == text and not (self._rules or cause.place or self._minds_digits(key)):
                    known[key] = pile
                text = cause.text
            pile.events.append(event)
            pile.causes.append(text)
            destinations.append(pile)
        return list(piles.values()), destinations

    def shape_of(self, message: str) -> Shape:
        return self._analysed(message)[1]

    def _analysed(self, message: str) -> tuple[EventCause, Shape]:
        cause = find_cause(message)
        return cause, self._shape_of(cause)

    def _shape_of(self, cause: EventCause) -> Shape:
        text = escaped(cause.text)
        if self._rules:  # a user's rule may care which digits it sees
            text = apply_user_masks(redact(text, self._rules), self._rules)
        masked = self._mask(text)
        if masked.is_environmental or not cause.place:
            return masked.shape
        place, callers, callee, is_exact = cause.site
        rules, site = self._rules or NO_RULES, f"{callee}<{callers}" if is_exact else ""
        return masked.shape._replace(place=_safe(place, rules), site=_safe(site, rules))

    def _mask(self, text: str) -> _Masked:
        if len(self._masked) >= _MAX_REMEMBERED:
            self._slots.clear()
            self._masked.clear()
        zeroed = text.encode("utf-8", "replace").translate(ZEROED_DIGITS)
        zeroed = _RANDOM_ID.sub(lambda found: b"\xff" * len(found[0]), zeroed)  # a byte that no text has
        if (slots := self._slots.get(zeroed)) is None:
            slots = self._slots[zeroed] = slots_in(text)
        key = (zeroed, *(slot.signal_in(text) for slot in slots))
        if not (masked := self._masked.get(key)):
            masked = self._masked[key] = _masked(text, slots)
        elif masked.keeps_digits:
            masked = self._masked.get((text,)) or self._masked.setdefault((text,), _masked(text, slots))
        return masked

    def _minds_digits(self, zeroed: bytes) -> bool:
        return (zeroed,) not in self._masked or self._masked[zeroed,].keeps_digits


@lru_cache(maxsize=4096)
def _safe(text: str, rules: Rules) -> str:
    return redact(text.encode(errors="replace").decode()[:MAX_CAUSE_CHARS], rules)


def _masked(cause: str, slots: list[Slot]) -> _Masked:
    text = redact(cause.encode(errors="replace").decode(), NO_RULES)
    if of_environment := is_environmental(text):
        text = _without_context(text)
    slots = slots if text == cause else slots_in(text)
    template, signals = mask_around(text, slots), signals_at(text, slots)
    if units := [signal for signal in signals if signal.startswith("unit:") and _DEATH.match(text)]:
        signals = frozenset(units)  # however it died
    signal_digits = sum(len(_DIGIT.findall(text, slot.start, slot.end)) for slot in slots if slot.signal_in(text))
    shape = Shape(template, " ".join(sorted(signals)))
    return _Masked(shape, of_environment, len(_DIGIT.findall(template)) > signal_digits)


def _without_context(cause: str) -> str:
    """What a program was doing ("load cart: ") is no part of an outage, if the rest says what could not be reached."""
    context = _CONTEXT.match(cause)
    if not context or not SERVICES.keys().isdisjoint(_WORD.findall(context[0].lower())):
        return cause
    rest = cause[context.end() :]
    return rest if _TARGET.search(rest) and not is_environmental(context[0]) else cause
