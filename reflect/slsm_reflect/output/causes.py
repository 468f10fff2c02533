"""The causes in a command's output, a pasted excerpt of a log, or a description in plain words."""

from collections.abc import Sequence
from itertools import islice

from slsm_reflect.compiling import first_match
from slsm_reflect.diagnosis.diagnose import Diagnosis
from slsm_reflect.diagnosis.faults import Kinds, no_kinds
from slsm_reflect.events import Level
from slsm_reflect.output import ci
from slsm_reflect.output.blocks import block_of_line, blocks_in, without_source
from slsm_reflect.output.ranking import Ranked, Tier, is_crash, needs_weights, ranked, with_tiers
from slsm_reflect.output.reports import is_record
from slsm_reflect.output.tools.closings import ALL_PASSED
from slsm_reflect.output.tools.tool import Role
from slsm_reflect.redaction import redact
from slsm_reflect.rules import Rules
from slsm_reflect.tuples import NamedTuple

MAX_CAUSES = 20
_MAX_RIVALS = 5


class Cause(NamedTuple):
    """A diagnosis, and where it stands in an output. Lines count from 1, by the newlines of the text as given."""

    line: int  # says what went wrong
    start_line: int
    end_line: int
    diagnosis: Diagnosis  # its text has the trace, but no quoted source, diffs or tests' own logs
    is_error: bool  # it reads as an error, and is not merely the best that the text has to offer
    is_strong: bool  # patterns may be matched against it; the first cause always is
    is_own: bool  # it is why the command failed, and not a separate error that came before or after

    @property
    def message(self) -> str:
        return self.diagnosis.message

    @property
    def text(self) -> str:
        return self.diagnosis.text


def causes_in(output: str, rules: Rules, command: str = "", kinds: Kinds = no_kinds) -> list[Cause]:
    """Best first, and each message once. Only blank text has none. `rules.ignore` hides nothing from one who asks."""
    raws = _lines(output)
    job = ci.read_job(raws)
    ranking = _ranking(raws, job, rules, command)
    causes: dict[str, Cause] = {}
    for entry in ranking:
        if entry.block.message not in causes and len(causes) < MAX_CAUSES:
            causes[entry.block.message] = _cause(entry, ranking[0], job, rules, kinds)
    return list(causes.values())


def with_rivals(causes: Sequence[Cause]) -> list[Cause]:
    """The first cause, and the separate errors that may just as well have failed the command."""
    return [*causes[:1], *(cause for cause in causes[1:] if cause.is_strong and cause.is_error and not cause.is_own)][
        :_MAX_RIVALS
    ]


def reads_as_error(output: str, rules: Rules) -> bool:
    """For output whose exit status is hidden. What `rules.ignore` matches does not count.

    Nor does what tests logged on their way to passing.
    """
    lines = ci.read_job(_lines(output)).lines
    entries = with_tiers(blocks_in(lines, rules, Level.ERROR), lines)
    passed = max((index for index, line in enumerate(lines) if ALL_PASSED.match(line)), default=0)
    entries = [entry for entry in entries if entry.block.role is not Role.ERROR or entry.block.start >= passed]
    return any(_is_error(entry) and not first_match(rules.ignore)(entry.block.text) for entry in entries)


def _lines(output: str) -> list[str]:
    return output.encode(errors="replace").decode().split("\n")


def _ranking(raws: list[str], job: ci.Job, rules: Rules, command: str) -> list[Ranked]:
    """The errors or, if there is none, whatever comes nearest to one."""
    if len(job.lines) > 1:
        ranking = ranked(blocks_in(job.lines, rules), job, command)
        if needs_weights(job, ranking) and (learned := _by_weights(raws, job, ranking)):
            return learned
        if errors := [entry for entry in ranking if entry.tier <= Tier.ERROR]:
            return [entry for entry in errors if job.has_failed_at(entry.block.line)] or errors
    first_line = (block_of_line(job.lines, index) for index, line in enumerate(job.lines) if line)
    ranking = ranked(blocks_in(job.lines, rules, Level.DEBUG) or list(islice(first_line, 1)), job, command)
    return [entry for entry in ranking if entry.tier <= max(ranking[0].tier, Tier.VAGUE)]


def _by_weights(raws: list[str], job: ci.Job, ranking: list[Ranked]) -> list[Ranked]:
    """The likeliest lines, and then the other failed tests and diagnostics of the steps that failed."""
    from slsm_reflect.output.features import suspects_in
    from slsm_reflect.output.weights import likeliest, shipped_weights

    return likeliest(suspects_in(raws, job, ranking), job.lines, shipped_weights()) + [
        entry for entry in ranking if entry.tier is Tier.REPORTED and job.has_failed_at(entry.block.line)
    ]


def _is_rival(entry: Ranked, best: Ranked, job: ci.Job) -> bool:
    if job.failed_steps and not job.has_failed_at(entry.block.line):
        return False
    if best.block.role is Role.FAILURE:  # a tool may stop because of what another printed just before
        return entry.tier <= Tier.ERROR
    if best.tier is Tier.REPORTED:
        return entry.tier is Tier.REPORTED or (entry.tier is Tier.ERROR and is_crash(entry.block))
    if best.tier is Tier.ERROR and is_crash(best.block) and best.block.fault.is_own_mistake:
        return entry.tier <= Tier.ERROR and is_crash(entry.block)  # what it logged before did not end it
    return entry.tier <= best.tier


def _is_error(entry: Ranked) -> bool:
    return entry.tier in (Tier.REPORTED, Tier.ERROR, Tier.SUMMARISED, Tier.VAGUE)


def _is_part_of(entry: Ranked, best: Ranked, job: ci.Job) -> bool:
    """Each failed test or diagnostic failed the command. So did what a tool stopped for, and a failure's next line."""
    if best.block.role is Role.FAILURE or entry.tier is Tier.REPORTED:
        return True
    is_next_to = entry.block.start == best.block.end or entry.block.end == best.block.start
    stands_alone = is_crash(best.block) or is_crash(entry.block) or is_record(job.lines[entry.block.start])
    return is_next_to and not stands_alone


def _cause(entry: Ranked, best: Ranked, job: ci.Job, rules: Rules, kinds: Kinds) -> Cause:
    block = entry.block
    text = "\n".join(without_source(block.text.split("\n")))
    diagnosis = Diagnosis(redact(block.message, rules), redact(text, rules), rules, kinds, block.fault)
    is_strong = entry is best or _is_rival(entry, best, job)
    is_own = entry is best or (is_strong and _is_part_of(entry, best, job))
    return Cause(block.line + 1, block.start + 1, block.end, diagnosis, _is_error(entry), is_strong, is_own)
