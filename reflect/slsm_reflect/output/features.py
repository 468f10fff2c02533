"""The lines of a long CI log that may be its cause, each with the features that the learned weights score."""

from bisect import bisect, bisect_left
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from slsm_reflect.compiling import lazy
from slsm_reflect.output import ci
from slsm_reflect.output.ranking import Ranked, Tier
from slsm_reflect.output.terminal import colour_of
from slsm_reflect.output.vagueness import is_vague
from slsm_reflect.runtimes import stacks
from slsm_reflect.words import OUTCOMES

_LINES_BEFORE_A_FAILURE = 400
_MAX_STEPS = 3
_MAX_BLOCKS_AT_EACH_END = 300
_MAX_CHARS = 200
_MAX_WORDS = 16

_WORD = lazy(r"[a-z]{2,20}")
_DIGITS = lazy(r"\d+")
_OUTLINE = lazy(r"([A-Z]{2,}) | ([^\W\d_]+) | (\d+) | (\s+) | (.)\5*")
_PLACE = lazy(r"\w\.\w{1,8}(?::\d|\(\d) | \bline\ \d")
_TROUBLE = frozenset(
    {"error", "errors", "fail", "failed", "failure", "failures", "failing", "fatal", "exception", "expected", "cannot"}
)


class Suspect(NamedTuple):
    line: int
    entry: Ranked | None  # the block of which it is the cause, if any
    features: list[str]


class _Look(NamedTuple):
    """What is plain from a line alone."""

    words: list[str]
    outline: str
    indent: int
    tone: str


def suspects_in(raws: list[str], job: ci.Job, ranking: list[Ranked]) -> list[Suspect]:
    """The cause of each block, and the other lines near the end of a failed step. `ranking` is by the rules."""
    return list(_Log(raws, job, ranking).suspects())


class _Log:
    def __init__(self, raws: list[str], job: ci.Job, ranking: list[Ranked]) -> None:
        self.raws, self.lines = raws, job.lines
        self.shown = [index for index, line in enumerate(job.lines) if line]  # distances leave out blank lines
        self.steps = job.failed_steps[:_MAX_STEPS] or [ci.LineRange(0, len(job.lines))]
        self.is_marked = bool(job.failed_steps)
        self.entries = {entry.block.line: entry for entry in ranking}
        self.ranks = {entry.block.line: rank for rank, entry in enumerate(ranking)}
        self.by_tier = {
            tier: sorted(entry.block.line for entry in ranking if entry.tier is tier)
            for tier in (Tier.REPORTED, Tier.ERROR, Tier.VAGUE, Tier.WARNING)
        }
        self.repeats = Counter(_DIGITS.sub("0", line[:_MAX_CHARS]) for line in job.lines)
        self.looks: dict[int, _Look] = {}

    def suspects(self) -> Iterator[Suspect]:
        inside = {index for _, block in self.entries.values() for index in range(block.start, block.end)}
        causes = sorted(index for index in self.entries if not ci.fails_step(self.lines[index]))
        del causes[_MAX_BLOCKS_AT_EACH_END:-_MAX_BLOCKS_AT_EACH_END]
        chosen = set(causes)
        for step in self.steps:
            inside.update(ci.header_of(step, self.lines))
            end = bisect_left(self.shown, step.end)
            chosen.update(set(self.shown[max(0, end - _LINES_BEFORE_A_FAILURE) : end]) - inside)
        closing = {line for line, entry in self.entries.items() if entry.tier is Tier.VAGUE}
        self.telling = sorted(
            index for index in chosen - closing if not stacks.FRAME.match(self.lines[index][:_MAX_CHARS])
        )
        near = {index: bisect_left(self.shown, index) for index in sorted(chosen)}
        self.outlines = Counter(self._look(at).outline for at in near.values())
        self.words = Counter(word for at in near.values() for word in set(self._look(at).words))
        for index, at in near.items():
            features = [*self._own(index, at), *self._neighbours(at), *self._position(index, at)]
            yield Suspect(index, self.entries.get(index), list(dict.fromkeys(features)))

    def _look(self, at: int) -> _Look:
        if at not in self.looks:
            line = self.lines[self.shown[at]][:_MAX_CHARS] if 0 <= at < len(self.shown) else ""
            words = _WORD.findall(line.lower())
            pieces = _OUTLINE.findall(line.lstrip()[:30])[:4]
            outline = "".join("A" if a else "a" if b else "0" if c else "_" if d else e for a, b, c, d, e in pieces)
            tone = "trouble" if _TROUBLE.intersection(words) else "outcome" if OUTCOMES.intersection(words) else "calm"
            self.looks[at] = _Look(words, outline, len(line) - len(line.lstrip()), tone)
        return self.looks[at]

    def _own(self, index: int, at: int) -> Iterator[str]:
        look, line = self._look(at), self.lines[index][:_MAX_CHARS]
        yield from (f"word {word}" for word in look.words[:_MAX_WORDS])
        yield f"outline {look.outline}"
        yield f"outline {look.outline[:2]}"
        yield f"tone {look.tone}"
        yield f"ends {line[-1] if line and not line[-1].isalnum() else 'a'}"
        yield f"colour {colour_of(self.raws[index][:_MAX_CHARS])}"
        yield from _at_least("indent", look.indent)
        yield from _at_least("length", len(look.words))
        yield from _at_least("repeats", self.repeats[_DIGITS.sub("0", line)] - 1)
        yield from _at_least("alike", self.outlines[look.outline] - 1)
        yield from _at_least("rare-words", sum(self.words[word] <= 2 for word in look.words))
        if _PLACE.search(line):
            yield "has place"
        if look.tone != "calm" and is_vague(line):
            yield "is vague"
        if stacks.FRAME.match(line):
            yield "is frame"
        if entry := self.entries.get(index):
            yield f"tier {entry.tier.name}"
            yield f"role {entry.block.role.name}"
            yield from _at_least("block-lines", entry.block.end - entry.block.start - 1)
            if entry.tier <= Tier.ERROR:
                yield "is error"
                yield from _below("rank", self.ranks[index])

    def _neighbours(self, at: int) -> Iterator[str]:
        own = self._look(at)
        for side, step in (("before", -1), ("after", 1)):
            look = self._look(at + step)
            yield from (f"{side}-word {word}" for word in look.words[: _MAX_WORDS // 2])
            yield f"{side}-outline {look.outline[:3]}"
            yield f"{side}-tone {look.tone}"
            yield f"{side}-indent {(look.indent > own.indent) - (look.indent < own.indent)}"
            if look.outline == own.outline:
                yield f"{side}-alike yes"
            if 0 <= at + step < len(self.shown) and abs(self.shown[at + step] - self.shown[at]) > 1:
                yield f"{side}-blank yes"
            troubled = sum(self._look(at + step * distance).tone == "trouble" for distance in range(1, 7))
            yield from _at_least(f"{side}-troubles", troubled)

    def _position(self, index: int, at: int) -> Iterator[str]:
        number = next((number for number, step in enumerate(self.steps) if index < step.end), None)
        if number is None:
            yield "step past"
            return
        step = self.steps[number]
        yield f"step {min(number, 1) if index > step.start else 'command' if index == step.start else 'earlier'}"
        yield from _below("to-end", bisect_left(self.shown, step.end) - at - 1)
        yield from _below("from-start", at - bisect_left(self.shown, step.start), 16) if index > step.start else ()
        yield from _below("telling-to-end", bisect_left(self.telling, step.end) - bisect(self.telling, index), 32)
        for tier, lines in self.by_tier.items():
            first, here, end = bisect_left(lines, step.start), bisect_left(lines, index), bisect_left(lines, step.end)
            after = bisect(lines, index)
            if here > first:
                yield f"has-earlier {tier.name}"
                yield from _below(f"since-{tier.name}", at - bisect_left(self.shown, lines[here - 1]) - 1, 16)
            if after < end:
                yield f"has-later {tier.name}"
                yield from _below(f"until-{tier.name}", bisect_left(self.shown, lines[after]) - at - 1, 16)


def _at_least(name: str, number: int) -> Iterator[str]:
    """A number is a feature for each power of two that it reaches, so that near numbers share most weights."""
    return (f"{name} >={1 << power}" for power in range(min(number.bit_length(), 7)))


def _below(name: str, number: int, highest: int = 256) -> Iterator[str]:
    return (f"{name} <{1 << power}" for power in range(number.bit_length(), highest.bit_length()))
