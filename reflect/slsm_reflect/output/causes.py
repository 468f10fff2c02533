"""The causes in a command's output, a pasted excerpt of a log, or a description in plain words."""

from itertools import islice
from typing import NamedTuple

from slsm_reflect.compiling import linear
from slsm_reflect.events import Level
from slsm_reflect.output import ci
from slsm_reflect.output.blocks import block_of_line, blocks_in, without_source
from slsm_reflect.output.kinds import CauseKind
from slsm_reflect.output.ranking import Ranked, Tier, is_crash, needs_weights, ranked, with_tiers
from slsm_reflect.output.tools.tool import Role
from slsm_reflect.redaction import redact
from slsm_reflect.rules import Rules

__all__ = ["MAX_CAUSES", "Cause", "CauseKind", "causes_in", "reads_as_error"]

MAX_CAUSES = 20


class Cause(NamedTuple):
    """Lines count from 1, by the newlines of the text as given. `message` and `text` are redacted."""

    line: int  # says what went wrong
    start_line: int
    end_line: int
    message: str  # one line
    text: str  # the block with its trace, but without quoted source, diffs or tests' own logs
    kind: CauseKind
    is_error: bool  # it reads as an error, and is not merely the best that the text has to offer
    is_strong: bool  # patterns may be matched against it; the first cause always is


def causes_in(output: str, rules: Rules, command: str = "") -> list[Cause]:
    """Best first, and each message once. Only blank text has none. `rules.ignore` hides nothing from one who asks."""
    rules = rules._replace(ignore=())
    raws = _lines(output)
    job = ci.read_job(raws)
    ranking = _ranking(raws, job, rules, command)
    causes: dict[str, Cause] = {}
    for entry in ranking:
        if entry.block.message not in causes and len(causes) < MAX_CAUSES:
            causes[entry.block.message] = _cause(
                entry, rules, is_strong=entry is ranking[0] or _is_rival(entry, ranking[0], job)
            )
    return list(causes.values())


def reads_as_error(output: str, rules: Rules) -> bool:
    """For output whose exit status is hidden. What `rules.ignore` matches does not count."""
    lines = ci.read_job(_lines(output)).lines
    return any(
        _is_error(entry) and not any(linear(regex).search(entry.block.text) for regex in rules.ignore)
        for entry in with_tiers(blocks_in(lines, rules, Level.ERROR), lines)
    )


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
    if best.tier is Tier.ERROR and is_crash(best.block) and best.block.kind is not CauseKind.OTHER:
        return entry.tier <= Tier.ERROR and is_crash(entry.block)  # what it logged before did not end it
    return entry.tier <= best.tier


def _is_error(entry: Ranked) -> bool:
    return entry.tier in (Tier.REPORTED, Tier.ERROR, Tier.SUMMARISED, Tier.VAGUE)


def _cause(entry: Ranked, rules: Rules, *, is_strong: bool) -> Cause:
    block = entry.block
    text = "\n".join(without_source(block.text.split("\n")))
    lines = block.line + 1, block.start + 1, block.end
    return Cause(*lines, redact(block.message, rules), redact(text, rules), block.kind, _is_error(entry), is_strong)
