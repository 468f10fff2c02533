"""Shapes: the part of a diagnosis that events are counted under."""

import zlib
from collections.abc import Sequence
from functools import cache, lru_cache

from slsm_reflect.columns import Columns, Likeness, outline_of
from slsm_reflect.compiling import built_in, lazy
from slsm_reflect.diagnosis.cause import find_cause
from slsm_reflect.diagnosis.diagnose import Diagnosis
from slsm_reflect.diagnosis.faults import Fault, Kinds, no_kinds
from slsm_reflect.diagnosis.names import Name, NameRole
from slsm_reflect.diagnosis.signals import Slot, slots_in
from slsm_reflect.diagnosis.sites import Site
from slsm_reflect.diagnosis.wording import DEATH, Wording, as_the_user_masks, wording_of
from slsm_reflect.events import Event
from slsm_reflect.limits import MAX_CAUSE_CHARS
from slsm_reflect.redaction import redact
from slsm_reflect.rules import Rules
from slsm_reflect.tuples import NamedTuple

ANY_SUBJECT = "*"  # of a shape that has had so many subjects that they are no longer counted apart

_INPUT = "="  # marks the text that was refused, among a shape's names
_MAX_REMEMBERED = 20_000
_KEPT_BETWEEN_SLICES = 3000  # the daemon sorts few events at a time, and must stay small
_RULES_VERSION = 5  # raise it in a release that changes causes, redaction, masks or the keys of clusters

_RANDOM_ID = built_in(rb"\b(?:[0a-f]{8}(?:-[0a-f]{4}){3}-[0a-f]{12}|(?=[a-f]*0)(?=0*[a-f])[0a-f]{16,})\b")
_DIGIT = lazy(r"\d")


class Shape(NamedTuple):
    template: str
    signals: str  # sorted, separated by spaces
    place: str = ""  # in the user's code, for a fault of the code
    site: str = ""  # where the place is one function: the library's function that it called, "<", and its callers
    subject: str = ""  # the names that the template hides, one to a line

    def with_any_subject(self) -> "Shape":
        return self._replace(subject=ANY_SUBJECT) if self.subject else self

    @property
    def names(self) -> list[Name]:
        return [
            Name(key, NameRole.PORT if key.isdigit() else NameRole.SUBJECT) for key in self.subject.split("\n") if key
        ]

    @property
    def has_input(self) -> bool:
        """Whether it quotes the text that was refused, or free text."""
        return any(name.startswith(_INPUT) or (" " in name and "/" not in name) for name in self.subject.split("\n"))

    @property
    def is_in_library(self) -> bool:
        """Whether a library raised it as one of its own classes, whose wording then matters little."""
        return bool(self.site.partition("<")[0]) and "class:" in self.signals

    @property
    def is_death(self) -> bool:
        """Whether it is one of the lines in which systemd says that a unit has died."""
        return self.signals.startswith("unit:") and bool(DEATH.match(self.template))


class Pile:
    """The events of one shape in one service. `events` and `causes` are all that were sorted."""

    def __init__(self, shape: Shape, service: str, events: Columns, causes: Sequence[str]) -> None:
        self.shape, self.service, self.events, self.causes = shape, service, events, causes
        self.places: list[int] = []  # of its own among them
        self.likenesses: list[Likeness] = []  # of its own, each at least once

    @property
    def first(self) -> Event:
        return self.events[self.places[0]]

    def take(self, other: "Pile") -> None:
        self.places += other.places
        self.likenesses += other.likenesses

    def copy_as(self, shape: Shape, service: str) -> "Pile":
        pile = Pile(shape, service, self.events, self.causes)
        pile.take(self)
        return pile


def analysis_version(rules: Rules) -> str:
    """While it stays the same, so does the shape of every message."""
    return f"{_RULES_VERSION}.{zlib.crc32(ascii(rules._replace(ignore=())).encode()):08x}"


def shape_of(diagnosis: Diagnosis) -> Shape:
    return _shape(diagnosis.wording, diagnosis.site if diagnosis.place else None)


def _shape(wording: Wording, site: Site | None) -> Shape:
    subject = "\n".join(_INPUT * (name.role is NameRole.INPUT) + name.key for name in wording.names)
    shape = Shape(wording.template, " ".join(sorted(wording.signals)), subject=subject)
    if site is None:
        return shape
    return shape._replace(place=site.place, site=f"{site.callee}<{site.callers}" if site.is_exact else "")


class _Remembered:
    """What holds for all the causes that differ only in digits which say nothing."""

    def __init__(self, text: str, slots: list[Slot], kinds: Kinds) -> None:
        self.wording = wording_of(text, slots)
        self.shape = _shape(self.wording, None)
        self.diagnosis = Diagnosis(text, kinds=kinds)
        signal_digits = sum(len(_DIGIT.findall(text, slot.start, slot.end)) for slot in slots if slot.signal_in(text))
        self.keeps_digits = len(_DIGIT.findall(self.wording.template)) > signal_digits  # of a name


class Shaper:
    """Gives what `shape_of` would, but remembers by the text with its digits zeroed: a storm differs in little else."""

    def __init__(self, rules: Rules, kinds: Kinds = no_kinds) -> None:
        self._rules, self._kinds = rules, kinds
        self._has_own_rules = bool(rules.masks or rules.secrets)
        self._slots: dict[bytes, list[Slot]] = {}
        self._remembered: dict[tuple[object, ...], _Remembered] = {}
        self._plain: dict[bytes, Shape] = {}  # by outline, for messages that are their own cause in any digits

    def sort(self, events: Columns) -> list[Pile]:
        """The events by shape and service."""
        self._forget_beyond(max(len(events), _KEPT_BETWEEN_SLICES))
        piles: dict[tuple[Shape, str], Pile] = {}
        places_of: dict[Likeness, list[int]] = {}  # in the pile of each one that is plain
        analysed, causes = cache(self.analysed), list(events.messages)  # a trace tends to come again word for word
        for at, like in enumerate(events.likenesses):
            if places := places_of.get(like):
                places.append(at)
                continue
            message, shape = causes[at], self._plain.get(like.outline)
            if not shape:
                causes[at], shape = analysed(message)
                if causes[at] == message and not (shape.place or self._minds_digits(like.outline)):
                    self._plain[like.outline] = shape
            if not (pile := piles.get((shape, like.service))):
                pile = piles[shape, like.service] = Pile(shape, like.service, events, causes)
            pile.places.append(at)
            pile.likenesses.append(like)
            if like.outline in self._plain:
                places_of[like] = pile.places
        return list(piles.values())

    def shape_of(self, message: str) -> Shape:
        return self.analysed(message)[1]

    def analysed(self, message: str) -> tuple[str, Shape]:
        """Its cause, which is not redacted yet, and its shape."""
        text, _, site = find_cause(message)
        words = self._recall(as_the_user_masks(text, self._rules))
        if not site.place or words.diagnosis.fault is Fault.ENVIRONMENT:
            return text, words.shape
        return text, _shape(words.wording, _safe(site, self._rules))

    def _recall(self, text: str) -> _Remembered:
        remembered = self._remembered
        self._forget_beyond(_MAX_REMEMBERED)
        zeroed = _RANDOM_ID.sub(lambda found: b"\xff" * len(found[0]), outline_of(text))  # a byte that no text has
        if (slots := self._slots.get(zeroed)) is None:
            slots = self._slots[zeroed] = slots_in(text)
        key: tuple[object, ...] = (zeroed, *(slot.telling_in(text) for slot in slots))
        if (words := remembered.get(key)) and words.keeps_digits:
            words = remembered.get(key := (text,))
        return words or remembered.setdefault(key, _Remembered(text, slots, self._kinds))

    def _forget_beyond(self, most: int) -> None:
        if len(self._remembered) >= most:
            self._slots.clear()
            self._remembered.clear()
            self._plain.clear()

    def _minds_digits(self, zeroed: bytes) -> bool:
        return self._has_own_rules or (zeroed,) not in self._remembered or self._remembered[zeroed,].keeps_digits


@lru_cache(maxsize=4096)
def _safe(site: Site, rules: Rules) -> Site:
    place, callers, callee = (
        redact(text.encode(errors="replace").decode()[:MAX_CAUSE_CHARS], rules)
        for text in (site.place, site.callers, site.callee)
    )
    return Site(place, callers, callee, site.is_exact)
