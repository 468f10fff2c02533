"""Ranking the blocks of an output by rules. Long CI logs are ranked by learned weights instead."""

from bisect import bisect
from enum import IntEnum
from itertools import accumulate, pairwise

from slsm_reflect.compiling import lazy
from slsm_reflect.diagnosis.faults import is_environmental
from slsm_reflect.output import ci
from slsm_reflect.output.blocks import Block
from slsm_reflect.output.reports import is_record
from slsm_reflect.output.tools.tool import Role
from slsm_reflect.output.vagueness import is_vague
from slsm_reflect.runtimes import stacks
from slsm_reflect.tuples import NamedTuple
from slsm_reflect.words import OUTCOMES

_MAX_LINES_IN_A_BURST = 6  # between two errors that tell of one failure
_LOOKED_AHEAD = 3
_LONG_CI_LOG, _LONG_OUTPUT = 80, 200  # lines

_WENT_ON = lazy(r"(?<!not\ ) \b(?: is\ (?:up|ready|healthy|available) | connected | falling\ back )\b")
_RETRIES = lazy(r"(?i) (?<!not\ ) \b retrying \b")
_GIVES_UP = lazy(r"(?i) \b(?: g[ai]v\w+\ up | attempts? | waiting | never | still )\b")
_DEPRECATION = lazy(r"(?i) deprecat")
_FOUND_BY_GREP = lazy(r"[^\s:]+\.\w{1,5}:\d+:(?!\d|\ \S|in\ )")
_COMPLAINT = lazy(r"[a-z./][\w./+-]*+:\ \S")  # by custom, a program puts its name first
_ADVICE = lazy(r"(?i: usage | try | use )\b")
_WORD = lazy(r"[a-z']+")
_LETTERS, _DIGITS = lazy(r"[^\W\d]++\ *+"), lazy(r"\d++")


class Tier(IntEnum):
    REPORTED = 0  # by a test runner, a compiler or another known tool
    ERROR = 1
    SUMMARISED = 2
    LAST_WORDS = 3  # they hold no word of error, but the failure was announced right after them
    OUTLIVED = 4  # an error after which the command went on
    VAGUE = 5
    WARNING = 6
    TEXT = 7


class Ranked(NamedTuple):
    tier: Tier
    block: Block


def ranked(blocks: list[Block], job: ci.Job, command: str = "") -> list[Ranked]:
    """Best first."""
    entries = with_tiers(blocks, job.lines)
    if len(entries) < 2:
        return entries
    programs = tuple(f"{word.rpartition('/')[2]}: " for word in command.split())
    paragraphs = list(accumulate(not line for line in job.lines))
    step_ends = [step.end for step in job.failed_steps]

    def key(entry: Ranked, burst: int) -> tuple[int, ...]:
        tier, block = entry
        step = bisect(step_ends, block.line) if job.has_failed_at(block.line) else len(step_ends)
        if tier is Tier.REPORTED:  # one broken service explains more than many failed assertions do
            return 0, step, tier, block.role is Role.TEST and block.fault.is_own_mistake
        if tier is Tier.ERROR:  # the last burst ended the command, and its first error led to the rest
            return 0, step, tier, -burst, not is_crash(block), not block.message.startswith(programs)
        if tier is Tier.TEXT:
            return 1, tier, step, *_as_plain_line(block, job.lines, paragraphs[block.start])
        return 1, tier, step

    keys = map(key, entries, _bursts(entries, job.lines))
    return [entry for _, entry in sorted(zip(keys, entries, strict=True), key=lambda pair: pair[0])]


def needs_weights(job: ci.Job, ranking: list[Ranked]) -> bool:
    """Rules do well on a short output. Outside CI they also do on a report, a crash or a server's records."""
    if len(job.lines) < (_LONG_CI_LOG if job.failed_steps else _LONG_OUTPUT):
        return False
    if job.failed_steps or not ranking:
        return True
    tier, best = ranking[0]
    return not (tier is Tier.REPORTED or is_crash(best) or is_record(job.lines[best.start]))


def with_tiers(blocks: list[Block], lines: list[str]) -> list[Ranked]:
    """In the order given."""
    last_test = max((block.start for block in blocks if block.role is Role.TEST), default=0)
    entries = [Ranked(_tier(block, lines, last_test), block) for block in blocks]
    _mark_recovered(entries, lines)
    _mark_handled(entries, lines)
    first_vague = next((index for index, entry in enumerate(entries) if entry.tier is Tier.VAGUE), 0)
    while first_vague and _is_plain_echo(entries[first_vague - 1]):
        first_vague -= 1
    if first_vague and (before := entries[first_vague - 1]).tier >= Tier.WARNING:
        is_adjacent = not any(lines[before.block.end : entries[first_vague].block.start])
        # Whatever a step said last tells more than the CI system's remark that it failed.
        echo = lines[entries[first_vague].block.line]
        tells = _tells_outcome(before.block) or ci.fails_step(echo) or _is_childs_complaint(before.block, echo)
        if is_adjacent and tells and not is_vague(before.block.message):
            entries[first_vague - 1] = before._replace(tier=Tier.LAST_WORDS)
    _mark_ignored(entries, lines)
    return entries


def is_reported(block: Block, lines: list[str]) -> bool:
    """Whether a known tool names it as a cause. Ansible takes that back on the next line."""
    return block.role in (Role.TEST, Role.DIAGNOSTIC, Role.FAILURE) and lines[block.end - 1] != "...ignoring"


def is_crash(block: Block) -> bool:
    return block.text.startswith(stacks.TRACEBACK_STARTS) or bool(stacks.CRASH.match(block.text))


def _tier(block: Block, lines: list[str], last_test: int) -> Tier:
    match block.role:
        case Role.TEXT:
            return Tier.TEXT
        case Role.WARNING if _DEPRECATION.search(block.message) and any(lines[block.end : block.end + _LOOKED_AHEAD]):
            return Tier.TEXT  # it is about a later release, and the command went on
        case Role.WARNING:
            return Tier.VAGUE if len(lines) > 2 and stacks.ECHO.match(block.message) else Tier.WARNING
        case Role.ECHO:
            return Tier.VAGUE
        case Role.SUMMARY:
            return Tier.SUMMARISED
        case Role.ERROR if len(lines) <= 2 and not any(lines[1:]):  # a line alone has no rival
            return Tier.ERROR
        case Role.ERROR if is_vague(block.message):
            return Tier.VAGUE
        case Role.ERROR:  # what comes before a test runner's report was logged by the tests
            is_outlived = (block.start < last_test and not is_crash(block)) or _was_outlived(block, lines)
            return Tier.OUTLIVED if is_outlived else Tier.ERROR
    return Tier.REPORTED if is_reported(block, lines) else Tier.OUTLIVED


def _was_outlived(block: Block, lines: list[str]) -> bool:
    following = " ".join(line[:200] for line in lines[block.end : block.end + _LOOKED_AHEAD]).strip()
    return bool(_FOUND_BY_GREP.match(lines[block.start]) or (following and _WENT_ON.search(following.lower())))


def _mark_recovered(entries: list[Ranked], lines: list[str]) -> None:
    """A retry worked if ordinary output follows it. So did the attempts that led up to that one."""
    errors = [index for index, entry in enumerate(entries) if entry.tier is Tier.ERROR]
    has_recovered = False
    for index, later in reversed(list(pairwise(errors))):
        block = entries[index].block
        between = lines[block.end : min(entries[later].block.start, block.end + _MAX_LINES_IN_A_BURST)]
        others = [line[:200] for line in between if line and not _RETRIES.search(line[:200])]
        retries = any(_RETRIES.search(line[:200]) for line in (block.message, *between[:_LOOKED_AHEAD]))
        is_ordinary = not any(_GIVES_UP.search(line) or is_environmental(line) or is_vague(line) for line in others)
        has_recovered = retries and (is_ordinary if others else has_recovered)
        if has_recovered:
            entries[index] = Ranked(Tier.OUTLIVED, block)


def _mark_handled(entries: list[Ranked], lines: list[str]) -> None:
    """A traceback that a script logs with a warning at its top level looks like a crash, but another error follows."""
    for index, ((_, warning), (tier, block)) in enumerate(pairwise(entries), 1):
        is_under_warning = warning.role is Role.WARNING and warning.start + 1 == block.start
        if is_under_warning and tier is Tier.ERROR and block.text.startswith(stacks.TRACEBACK_STARTS):
            words = block.message.partition(": ")[2] or block.message
            later = (each.block for each in entries[index + 1 :] if each.tier <= Tier.ERROR)
            error = next(later, None)
            if error and words not in error.text and _went_on(warning, block, error, lines):
                entries[index] = Ranked(Tier.OUTLIVED, block)


def _went_on(warning: Block, trace: Block, error: Block, lines: list[str]) -> bool:
    """A program may also warn and then crash, and whoever ran it then complains in words of its own."""
    header = _outline(lines[warning.start].partition(warning.message or "\n")[0])
    if header.count("a") + header.count("0") > 1:  # a logger's, and no bare "warning: "
        is_logged_on = any(_outline(line[:200]).startswith(header) for line in lines[trace.end : error.start + 1])
        if is_logged_on or _tells_outcome(warning) or _WENT_ON.search(warning.message.lower()):
            return True
    script = lines[trace.start + 1].partition(", line ")[0]
    return error.text.startswith(f"{lines[trace.start]}\n{script}, line ")


def _outline(header: str) -> str:
    return _DIGITS.sub("0", _LETTERS.sub("a", header))


def _mark_ignored(entries: list[Ranked], lines: list[str]) -> None:
    """make says so right after the errors of a command that is allowed to fail."""
    end = None
    for index, (_, block) in reversed(list(enumerate(entries))):
        if block.end == end or any(line.endswith(" (ignored)") for line in lines[block.end - 1 : block.end + 1]):
            entries[index], end = Ranked(Tier.TEXT, block), block.start


def _bursts(entries: list[Ranked], lines: list[str]) -> list[int]:
    """A number for each, which errors share if little stands between them and no other command starts."""
    numbers, burst, previous = [], 0, 0
    for tier, block in entries:
        if tier <= Tier.ERROR:
            between = list(filter(None, lines[previous : block.start]))
            starts_command = any(line.startswith("+ ") or ci.starts_step(line) for line in between)
            burst += starts_command or len(between) > _MAX_LINES_IN_A_BURST
            previous = block.end
        numbers.append(burst)
    return numbers


def _as_plain_line(block: Block, lines: list[str], paragraph: int) -> tuple[int, ...]:
    """With no error's words to go by: the last paragraph that complains, from its top, or else the last line."""
    is_remark = bool(_ADVICE.match(block.message) or _DEPRECATION.search(block.message))
    is_aside = is_remark or lines[block.start][:1].isspace()
    signs = _tells_outcome(block) + bool(_COMPLAINT.match(block.message))
    return is_aside, -signs, -paragraph, block.start if signs else -block.start


def _is_plain_echo(entry: Ranked) -> bool:
    return entry.tier is Tier.TEXT and bool(stacks.ECHO.match(entry.block.message))


def _is_childs_complaint(block: Block, echo: str) -> bool:
    """Another program's, right before the one that ran it gave up."""
    is_of_other = not echo.startswith(block.message.partition(":")[0])
    return block.role is Role.TEXT and is_of_other and bool(_COMPLAINT.match(block.message) and stacks.ECHO.match(echo))


def _tells_outcome(block: Block) -> bool:
    return not OUTCOMES.isdisjoint(_WORD.findall(block.message.lower()))
