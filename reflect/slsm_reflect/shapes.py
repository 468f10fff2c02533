"""Shapes: what is left of a cause when its secrets and variable parts are gone."""

from collections.abc import Sequence
from typing import NamedTuple

from slsm_reflect.cause import cause_of
from slsm_reflect.masks import apply_user_masks, mask_around
from slsm_reflect.redact import redact
from slsm_reflect.rules import NO_RULES, Rules
from slsm_reflect.signals import Slot, signals_at, slots_in

ZEROED_DIGITS = bytes.maketrans(b"123456789", b"000000000")
_MAX_REMEMBERED = 20_000


class Shape(NamedTuple):
    template: str
    signals: str  # sorted, separated by spaces


class Shaper:
    """Remembers its answers by the text with its digits zeroed, since a storm of errors differs in little else."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules if rules.masks or rules.secrets else None
        self._plain: dict[bytes, Shape] = {}
        self._own_causes: dict[bytes, Shape] = {}  # of the plain ones, the messages that are their own cause
        self._slotted: dict[bytes, tuple[list[Slot], dict[tuple[str | None, ...], Shape]]] = {}

    def dissect(self, messages: Sequence[str]) -> tuple[list[str], list[Shape]]:
        """The cause of each message, and its shape."""
        causes, shapes, known = list(messages), list[Shape](), self._own_causes.get
        for message in messages:
            key = message.encode("utf-8", "replace").translate(ZEROED_DIGITS)
            if not (shape := known(key)):
                causes[len(shapes)] = cause = cause_of(message)
                shape = self.shape_of(cause)
                if cause == message and not self._rules and key in self._plain:
                    self._own_causes[key] = shape
            shapes.append(shape)
        return causes, shapes

    def shape_of(self, cause: str) -> Shape:
        if self._rules:  # a user's rule may care which digits it sees
            cause = apply_user_masks(redact(cause, self._rules), self._rules)
        key = cause.encode(errors="replace").translate(ZEROED_DIGITS)
        return self._plain.get(key) or self._look_closer(cause, key)

    def _look_closer(self, cause: str, key: bytes) -> Shape:
        if len(self._plain) + len(self._slotted) >= _MAX_REMEMBERED:
            self._plain.clear()
            self._own_causes.clear()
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
