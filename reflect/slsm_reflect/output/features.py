"""The lines of a long CI log that may be its cause, each with the features that the learned weights score.

A feature is a family and a value, such as "word denied" or "to-end <8".
"""

from bisect import bisect, bisect_left
from collections import Counter
from collections.abc import Iterator
from enum import Enum

from slsm_reflect.compiling import lazy
from slsm_reflect.output import ci
from slsm_reflect.output.ranking import Ranked, Tier
from slsm_reflect.output.terminal import colour_of
from slsm_reflect.output.tools.tool import Role
from slsm_reflect.output.vagueness import count_telling, is_vague, passes_on
from slsm_reflect.runtimes import stacks
from slsm_reflect.tuples import NamedTuple
from slsm_reflect.words import OUTCOMES

_MAX_STEPS = 3
_LINES_BEFORE_A_FAILURE = 400
_MAX_BLOCKS_AT_EACH_END = 300
_MAX_LOUD_AT_EACH_END = 50
_MAX_CHARS = 200
_MAX_WORDS = 16

_WORD = lazy(r"(?<![\w/\\.=-]) [a-z]{2,20}+ (?![\w/\\=-]|\.\w)")  # in no path, flag or identifier
_FOLDERS = lazy(r"(?<!\S) \S{30,300} [/\\]")
_DIGITS = lazy(r"\d+")
_OUTLINE = lazy(r"([A-Z]{2,}) | ([^\W\d_]+) | (\d+) | (\s+) | (.)\5*")
_LOUD = lazy(r"rror(?:\ \w+)?: | Exception: | [Ff]atal: | FAIL")
_TROUBLE = frozenset(
    {"error", "errors", "fail", "failed", "failure", "failures", "failing", "fatal", "exception", "expected", "cannot"}
)
# How a line reads. It is for the weights to say what each is worth.
_SORTS = {
    "labelled": lazy(r"(?i) (?:^|[\s\[:]) (?:error|fatal|err!|panic) (?:\ ?\[?[A-Z]*\d+\]?)? (?:[:\]]|\ \ ) | ^e:\ "),
    "thrown": lazy(r"[a-z](?:Error|Exception|Failure) (?: : | $ | \ \( | \ at\ )"),
    "shout": lazy(r"\b(?:FAIL(?:ED|URE)?|ERROR|FATAL)\b | [✗✖✕✘×❌●]"),
    "denial": lazy(
        r"(?i) \b(?:can(?:no|')t|couldn't|unable|failed\ to|not\ \w+|no\ such|invalid|missing|denied|un\w+ed)\b"
    ),
    "pass": lazy(r"(?i) (?<!not\ ) \b(?:pass(?:ed)?|ok|success\w*|skip\w*|done)\b | [✓✔✅]"),
    "command": lazy(r"^(?:\++|\$)[ ]"),
    "progress": lazy(r"^\W*+ (?:\d+/\d+\W+|\d+%\W+)? [A-Z][a-z]+ing\b"),
    "notice": lazy(r"(?i) (?:^|[\s\[:]) (?:warn(?:ing)?|notice|note|hint|help|info|debug)\b | deprecat"),
    "advice": lazy(
        r"(?i) ^\W*+ (?:\w++\W++)? (?:try|use|see|run|please|for\ more|you\ can|to\ \w+|if\ you|consider)\b"
    ),
    "count": lazy(r"(?i) \b\d++\ (?:\w+\ )?(?:errors?|fail\w+|problems?|passed|tests?)\b | (?:errors|fail\w+):\ +\d"),
    "source": lazy(r"^[\s>\d]*+[|│](?:\s|$) | ^\s*+[~^][~^\s]*+$ | [;{}]$"),
    "link": lazy(r"https?://"),
    "program": lazy(r"^[a-z./][\w./+-]*+:\ \S"),
    "place": lazy(r"\w\.\w{1,8}(?::\d|\(\d) | \bline\ \d"),
}
_COUNTED_SORTS = ("labelled", "thrown", "shout", "denial", "pass", "command", "progress")


class Standing(Enum):
    """What the rules make of a line."""

    REPORTED = "reported"
    ERROR = "error"
    WRAPPER = "wrapper"  # it says only that something failed
    NOTICE = "notice"
    TROUBLE = "trouble"  # it has a word of failure
    OUTCOME = "outcome"
    CALM = "calm"


_STANDINGS = {Tier.REPORTED: Standing.REPORTED, Tier.ERROR: Standing.ERROR, Tier.VAGUE: Standing.WRAPPER}


class Suspect(NamedTuple):
    line: int
    entry: Ranked | None  # the block of which it is the cause, if any
    standing: Standing
    in_failed_step: bool
    features: list[str]


class _Look(NamedTuple):
    """What is plain from a line alone."""

    text: str
    words: list[str]
    outline: str
    indent: int
    tone: Standing


def suspects_in(raws: list[str], job: ci.Job, ranking: list[Ranked]) -> list[Suspect]:
    """`ranking` is by the rules."""
    return list(_Log(raws, job, ranking).suspects())


class _Log:
    def __init__(self, raws: list[str], job: ci.Job, ranking: list[Ranked]) -> None:
        self.raws, self.job, self.lines = raws, job, job.lines
        self.shown = [index for index, line in enumerate(job.lines) if line]  # distances leave out blank lines
        self.steps = job.failed_steps[:_MAX_STEPS] or [ci.LineRange(0, len(job.lines))]
        self.entries = {entry.block.line: entry for entry in ranking}
        self.ranks = {entry.block.line: rank for rank, entry in enumerate(ranking)}
        self.around = {index: tier for tier, block in ranking for index in range(block.start, block.end)}
        self.looks: dict[int, _Look] = {}
        self.chosen = {index: bisect_left(self.shown, index) for index in sorted(self._choose())}

        looks = {index: self._look(at) for index, at in self.chosen.items()}
        self.sorts = {
            index: [n for n, sort in _SORTS.items() if sort.search(look.text)] for index, look in looks.items()
        }
        self.standings = {index: self._standing(index, look) for index, look in looks.items()}
        self.repeats = Counter(_DIGITS.sub("0", line[:_MAX_CHARS]) for line in job.lines)
        self.outlines = Counter(look.outline for look in looks.values())
        self.words = Counter(word for look in looks.values() for word in set(look.words))

        # The lines, in order, from which a suspect's position is measured.
        self.telling = [
            index
            for index, look in looks.items()
            if self.standings[index] is not Standing.WRAPPER and not stacks.FRAME.match(look.text)
        ]
        self.by_sort = {sort: [index for index in self.telling if sort in self.sorts[index]] for sort in _COUNTED_SORTS}
        self.by_standing = {
            standing.value: [index for index in self.telling if self.standings[index] is standing]
            for standing in (Standing.REPORTED, Standing.ERROR)
        }

    def suspects(self) -> Iterator[Suspect]:
        # Travis logs are most of the data. Their second set of weights keeps their habits out of the first.
        is_travis = any("travis_time:" in raw or "travis_fold:" in raw for raw in self.raws)
        for index, at in self.chosen.items():
            features = [
                *self._own(index, at),
                *self._by_rules(index),
                *self._neighbours(at),
                *self._position(index, at),
            ]
            features += [f"travis {feature}" for feature in features if is_travis]
            in_failed_step = self.job.has_failed_at(index) or not self.job.failed_steps
            yield Suspect(index, self.entries.get(index), self.standings[index], in_failed_step, features)

    def _choose(self) -> set[int]:
        """The cause of each block. Of a failed step, also the last lines that are in no block, and the loud ones."""
        causes = sorted(index for index in self.entries if not ci.fails_step(self.lines[index]))
        chosen = set(_ends_of(causes, _MAX_BLOCKS_AT_EACH_END))
        for step in self.steps:
            header, end = ci.header_of(step, self.lines), bisect_left(self.shown, step.end)
            last = self.shown[max(0, end - _LINES_BEFORE_A_FAILURE) : end]
            chosen.update(index for index in last if index not in self.around and index not in header)
            own = (index for index in range(*step) if index not in chosen and index not in header)
            loud = [index for index in own if _LOUD.search(self.lines[index], 0, 2 * _MAX_CHARS)]
            chosen.update(_ends_of(loud, _MAX_LOUD_AT_EACH_END))
        return chosen

    def _look(self, at: int) -> _Look:
        if at not in self.looks:
            text = self.lines[self.shown[at]] if 0 <= at < len(self.shown) else ""
            if len(text) > _MAX_CHARS:  # a long path must not crowd out the words
                text = _FOLDERS.sub("/", text[: 3 * _MAX_CHARS])[:_MAX_CHARS]
            words = _WORD.findall(text.lower())
            pieces = _OUTLINE.findall(text.lstrip()[:30])[:4]
            outline = "".join("A" if a else "a" if b else "0" if c else "_" if d else e for a, b, c, d, e in pieces)
            tone = Standing.CALM if OUTCOMES.isdisjoint(words) else Standing.OUTCOME
            tone = tone if _TROUBLE.isdisjoint(words) else Standing.TROUBLE
            self.looks[at] = _Look(text, words, outline, len(text) - len(text.lstrip()), tone)
        return self.looks[at]

    def _standing(self, index: int, look: _Look) -> Standing:
        entry = self.entries.get(index)
        if entry and entry.block.role is Role.TEST and passes_on(entry.block.message):
            return Standing.WRAPPER
        if entry and entry.tier in _STANDINGS:
            return _STANDINGS[entry.tier]
        if entry and entry.block.role is Role.WARNING:
            return Standing.NOTICE
        return Standing.WRAPPER if look.tone is not Standing.CALM and is_vague(look.text) else look.tone

    def _own(self, index: int, at: int) -> Iterator[str]:
        text, words, outline, indent, tone = self._look(at)
        yield from (f"word {word}" for word in dict.fromkeys(words[:_MAX_WORDS]))
        yield from (f"sort {sort}" for sort in self.sorts[index])
        yield from (f"outline {each}" for each in dict.fromkeys((outline, outline[:2])))
        yield f"tone {tone.value}"
        yield f"ends {'a' if text[-1:].isalnum() else text[-1:]}"
        yield f"colour {colour_of(self.raws[index][:_MAX_CHARS])}"
        yield from _at_least("indent", indent)
        yield from _at_least("length", len(words))
        yield from _at_least("repeats", self.repeats[_DIGITS.sub("0", self.lines[index][:_MAX_CHARS])] - 1)
        yield from _at_least("alike", self.outlines[outline] - 1)
        yield from _at_least("rare-words", sum(self.words[word] <= 2 for word in words))
        if tone is not Standing.CALM:
            yield from _below("telling-words", count_telling(words), 8)
        if stacks.FRAME.match(text):
            yield "sort frame"

    def _by_rules(self, index: int) -> Iterator[str]:
        if entry := self.entries.get(index):
            yield f"tier {entry.tier.name}"
            yield f"role {entry.block.role.name}"
            yield from _at_least("block-lines", entry.block.end - entry.block.start - 1)
            yield from _below("rank", self.ranks[index]) if entry.tier <= Tier.ERROR else ()
        elif index in self.around:
            yield f"inside {self.around[index].name}"

    def _neighbours(self, at: int) -> Iterator[str]:
        own = self._look(at)
        for side, step in (("before", -1), ("after", 1)):
            look = self._look(at + step)
            yield f"{side}-outline {look.outline[:3]}"
            yield f"{side}-tone {look.tone.value}"
            yield f"{side}-indent {(look.indent > own.indent) - (look.indent < own.indent)}"
            if look.outline == own.outline:
                yield f"{side}-alike yes"
            if 0 <= at + step < len(self.shown) and abs(self.shown[at + step] - self.shown[at]) > 1:
                yield f"{side}-blank yes"
            troubled = sum(self._look(at + step * distance).tone is Standing.TROUBLE for distance in range(1, 7))
            yield from _at_least(f"{side}-troubles", troubled)

    def _position(self, index: int, at: int) -> Iterator[str]:
        number = next((number for number, step in enumerate(self.steps) if index < step.end), None)
        if number is None:
            yield "step past"
            return
        step, standing = self.steps[number], self.standings[index].value
        yield from _below("to-end", bisect_left(self.shown, step.end) - at - 1)
        if index < step.start or ci.starts_step(self.lines[index]):
            yield f"step {'earlier' if index < step.start else 'command'}"
            return

        def sides(lines: list[int]) -> tuple[int, int]:
            """How many of them the step has before this line, and how many after it."""
            first, end = bisect_left(lines, step.start), bisect_left(lines, step.end)
            return bisect_left(lines, index) - first, end - bisect(lines, index)

        yield f"step {min(number, 1)}"
        yield f"standing {standing}"
        yield from _below("from-start", at - bisect_left(self.shown, step.start), 16)
        yield from _below("telling-to-end", sides(self.telling)[1], 32)
        yield from _below(f"standing-to-end {standing}", sides(self.telling)[1], 32)
        for other, lines in self.by_standing.items():
            earlier, later = sides(lines)
            yield from (f"follows {other}", f"follows {other} as {standing}") if earlier else ()
            yield from (f"precedes {other}", f"precedes {other} as {standing}") if later else ()
        for sort, lines in self.by_sort.items():
            earlier, later = sides(lines)
            yield from [f"earlier {sort}"] if earlier else ()
            yield from _at_least(f"later {sort}", later)


def _ends_of(lines: list[int], count: int) -> list[int]:
    return lines[:count] + lines[-count:]


def _at_least(name: str, number: int) -> Iterator[str]:
    """A number is a feature for each power of two that it reaches, so that near numbers share most weights."""
    return (f"{name} >={1 << power}" for power in range(min(number.bit_length(), 7)))


def _below(name: str, number: int, highest: int = 256) -> Iterator[str]:
    return (f"{name} <{1 << power}" for power in range(number.bit_length(), highest.bit_length()))
