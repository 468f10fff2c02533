"""The causes in a command's output, a pasted excerpt of a log, or a description in plain words."""

from typing import NamedTuple

from slsm_reflect.commands import ci
from slsm_reflect.commands.blocks import blocks_in, without_source
from slsm_reflect.commands.kinds import CauseKind
from slsm_reflect.commands.ranking import Ranked, Standing, is_crash, ranked, with_standings
from slsm_reflect.compiling import linear
from slsm_reflect.events import Level
from slsm_reflect.problems.redaction import redact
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
    """Best first, and each message once. `rules.ignore` hides nothing from one who asks."""
    rules = rules._replace(ignore=())
    ranking = _by_rules(ci.read_job(_lines(output)), rules, command)
    causes: dict[str, Cause] = {}
    for entry in ranking:
        if entry.block.message not in causes and len(causes) < MAX_CAUSES:
            causes[entry.block.message] = _cause(entry, rules, is_strong=_is_rival(entry, ranking[0]))
    return list(causes.values())


def reads_as_error(output: str, rules: Rules) -> bool:
    """For output whose exit status is hidden. What `rules.ignore` matches does not count."""
    lines = ci.read_job(_lines(output)).lines
    return any(
        _is_error(entry) and not any(linear(regex).search(entry.block.text) for regex in rules.ignore)
        for entry in with_standings(blocks_in(lines, rules, Level.ERROR), lines)
    )


def _lines(output: str) -> list[str]:
    return output.encode(errors="replace").decode().split("\n")


def _by_rules(job: ci.Job, rules: Rules, command: str) -> list[Ranked]:
    """The errors or, if there is none, whatever comes nearest to one."""
    if len(job.lines) > 1:
        ranking = ranked(blocks_in(job.lines, rules), job, command)
        if errors := [entry for entry in ranking if entry.standing <= Standing.ERROR]:
            return errors
    ranking = ranked(blocks_in(job.lines, rules, Level.DEBUG), job, command)
    return [entry for entry in ranking if entry.standing <= max(ranking[0].standing, Standing.VAGUE)]


def _is_rival(entry: Ranked, best: Ranked) -> bool:
    return entry.standing <= best.standing or (entry.standing is Standing.ERROR and is_crash(entry.block))


def _is_error(entry: Ranked) -> bool:
    return entry.standing in (Standing.REPORTED, Standing.ERROR, Standing.SUMMARISED, Standing.VAGUE)


def _cause(entry: Ranked, rules: Rules, *, is_strong: bool) -> Cause:
    block = entry.block
    text = "\n".join(without_source(block.text.split("\n")))
    lines = block.line + 1, block.start + 1, block.end
    return Cause(*lines, redact(block.message, rules), redact(text, rules), block.kind, _is_error(entry), is_strong)
