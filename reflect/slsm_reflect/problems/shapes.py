"""Shapes: what is left of a cause when its secrets and variable parts are gone."""

import zlib
from collections.abc import Iterable
from typing import NamedTuple

from slsm_reflect.events import Event
from slsm_reflect.problems.cause import cause_of
from slsm_reflect.problems.masks import apply_user_masks, mask_around
from slsm_reflect.problems.redaction import redact
from slsm_reflect.problems.signals import Slot, signals_at, slots_in
from slsm_reflect.rules import NO_RULES, Rules

ZEROED_DIGITS = bytes.maketrans(b"123456789", b"000000000")
_MAX_REMEMBERED = 20_000
_RULES_VERSION = 2  # raise it in a release that changes causes, redaction, masks or the keys of clusters


class Shape(NamedTuple):
    template: str
    signals: str  # sorted, separated by spaces
    place: str = ""  # in the user's code, for a fault of the code


class Pile:
    """The events of one shape in one service, each with its cause."""

    def __init__(self, shape: Shape, service: str) -> None:
        self.shape, self.service = shape, service
        self.events: list[Event] = []
        self.causes: list[str] = []


def analysis_version(rules: Rules) -> str:
    """While it stays the same, so does the shape of every message."""
    return f"{_RULES_VERSION}.{zlib.crc32(ascii(rules._replace(ignore=())).encode()):08x}"


class Shaper:
    """Remembers its answers by the text with its digits zeroed, since a storm of errors differs in little else."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules if rules.masks or rules.secrets else None
        self._plain: dict[bytes, Shape] = {}
        self._slotted: dict[bytes, tuple[list[Slot], dict[tuple[str | None, ...], Shape]]] = {}

    def sort(self, events: Iterable[Event]) -> tuple[list[Pile], list[Pile]]:
        """The events by shape and service, and the pile that each went to."""
        piles: dict[tuple[Shape, str], Pile] = {}
        known: dict[bytes, Pile] = {}  # the plain messages that are their own cause, as most are
        destinations = []
        for event in events:
            cause = event.message
            key = cause.encode("utf-8", "replace").translate(ZEROED_DIGITS)
            if not (pile := known.get(key)) or pile.service != event.service:
                cause = cause_of(cause)
                kind = self._shape_of_cause(cause), event.service
                pile = piles.get(kind) or piles.setdefault(kind, Pile(*kind))
                if cause == event.message and key in self._plain and not self._rules:
                    known[key] = pile
            pile.events.append(event)
            pile.causes.append(cause)
            destinations.append(pile)
        return list(piles.values()), destinations

    def shape_of(self, message: str) -> Shape:
        return self._shape_of_cause(cause_of(message))

    def _shape_of_cause(self, cause: str) -> Shape:
        if self._rules:  # a user's rule may care which digits it sees
            cause = apply_user_masks(redact(cause, self._rules), self._rules)
        key = cause.encode(errors="replace").translate(ZEROED_DIGITS)
        return self._plain.get(key) or self._look_closer(cause, key)

    def _look_closer(self, cause: str, key: bytes) -> Shape:
        if len(self._plain) + len(self._slotted) >= _MAX_REMEMBERED:
            self._plain.clear()
            self._slotted.clear()
        if key not in self._slotted:
            if not (slots := slots_in(cause)):
                return self._plain.setdefault(key, _shape(cause, slots))
            self._slotted[key] = slots, {}
        slots, shapes = self._slotted[key]
        signals = tuple(slot.signal_in(cause) for slot in slots)
        return shapes.get(signals) or shapes.setdefault(signals, _shape(cause, slots))


def _shape(cause: str, slots: list[Slot]) -> Shape:
    text = redact(cause.encode(errors="replace").decode(), NO_RULES)
    slots = slots if text == cause else slots_in(text)
    return Shape(mask_around(text, slots), " ".join(sorted(signals_at(text, slots))))
