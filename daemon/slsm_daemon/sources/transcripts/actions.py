"""What a tool call sets out to do, in a form that is safe to keep in a cursor."""

import hashlib
import os
import re
from typing import NamedTuple

import msgspec

from slsm_daemon.sources.transcripts import shell
from slsm_daemon.sources.transcripts.effects import Effect, effect_of, program_line, settings_before
from slsm_daemon.sources.transcripts.formats import Call
from slsm_reflect.problems.redaction import redact
from slsm_reflect.rules import Rules

MAX_COMMAND_CHARS = 400  # a longer one is a program written for the occasion, not a fix to pass on
_MAX_SCRIPT_CHARS = 8000
_MAX_STEPS = 20
_OWN_COMMAND = re.compile(r"(?<![\w.-])slsm (?:--?\w|[a-z])")


class Change(msgspec.Struct, frozen=True, array_like=True):
    step: str
    command: str = ""  # none for an edit


class Part(msgspec.Struct, frozen=True, omit_defaults=True):
    """One step of a call."""

    key: str  # equal for two runs of one command in one folder, whatever their output is piped to
    change: Change | None = None
    variant: Change | None = None  # the step with its `sudo` or `NAME=value`, which may be all that a retry needed


class Action(msgspec.Struct, frozen=True, omit_defaults=True):
    parts: tuple[Part, ...]
    only_shows: bool = False
    hides_status: bool = False  # the exit status is that of `| tail` or `|| true`, not of the command


class _Place(NamedTuple):
    """Where a step runs."""

    start: str  # the folder that its call began in
    folder: str
    cd: str = ""  # the commands that led there: `rm -rf build` means something else without them

    def after(self, cd: str, target: str) -> "_Place":
        folder = os.path.normpath(
            os.path.join(self.folder, os.path.expanduser(target) if target[:2] == "~/" else target)
        )
        return _Place(self.start, folder, "" if folder == self.start else f"{self.cd}{cd} && ")


def action_of(call: Call, rules: Rules) -> Action | None:
    """None for slsm's own commands: what they print is slsm's knowledge, not news."""
    cwd = os.path.normpath(call.cwd)
    if call.edited:
        return Action(tuple(Part("", _edit(path, cwd, rules)) for path in call.edited[:_MAX_STEPS]))
    script = call.command.strip()[:_MAX_SCRIPT_CHARS]
    steps = shell.split(script)
    if steps is None:
        whole = Part(_key(script, rules), Change("Run a script", redact(script, rules)) if _is_short(script) else None)
        return None if _OWN_COMMAND.search(script) else Action((whole,))
    if not steps or any(program_line(stage.words).split(" ")[0] == "slsm" for step in steps for stage in step.stages):
        return None
    return _from_steps(steps[:_MAX_STEPS], script, cwd, rules)


def _from_steps(steps: list[shell.Step], script: str, cwd: str, rules: Rules) -> Action:
    parts, place = [], _Place(cwd, cwd)
    for step in steps:
        first = step.stages[0]
        if first.words[0] == "cd":
            place = place.after(script[first.start : first.end], first.words[-1].strip("'\""))
        elif _working(step):
            parts.append(_part(step, script, place, rules))
    if not parts:
        return Action((Part(_key(script, rules)),), only_shows=True)
    last = steps[-1]
    after_work = steps[max(index for index, step in enumerate(steps) if _working(step)) + 1 :]
    piped = len(last.stages) > max(len(_working(last)), 1)
    # An error printed by `make; cat old.log` could be the log's.
    quiet_end = all(step.stages[0].words[0] in ("echo", "true", ":") for step in after_work)
    return Action(tuple(parts), hides_status=quiet_end and (piped or any(step.joint != "&&" for step in after_work)))


def _working(step: shell.Step) -> tuple[shell.Stage, ...]:
    """A pipeline without the filters at its end."""
    stages = step.stages
    while stages and effect_of(stages[-1].words) is Effect.SHOWS and not stages[-1].written:
        stages = stages[:-1]
    return stages


def _part(step: shell.Step, script: str, place: _Place, rules: Rules) -> Part:
    stages = _working(step)
    if step.has_heredoc:
        written = [path for stage in stages for path in stage.written]
        return Part(_key(script, rules), _edit(written[0].strip("'\""), place.start, rules) if written else None)
    pipeline = " | ".join(" ".join((program_line(stage.words), *stage.fed)) for stage in stages)
    key = _key(f"{place.folder}\n{pipeline}", rules)
    text = place.cd + script[stages[0].start : stages[-1].end]
    if not _is_short(text):
        return Part(key)
    # The step is named after its program alone, so that one command always makes the same draft.
    name = re.match(r"[\w.+-]*(?: [a-z][a-z-]*(?= |$))?", redact(program_line(stages[-1].words), rules))
    as_change = Change(f"Run {name[0] if name and name[0] else 'a command'}", redact(text, rules))
    changes = any(stage.written or effect_of(stage.words) is Effect.CHANGES for stage in stages)
    return Part(key, as_change if changes else None, as_change if settings_before(stages[0].words) else None)


def _edit(path: str, cwd: str, rules: Rules) -> Change:
    return Change(f"Edit {redact(path.removeprefix(f'{cwd}/'), rules)[:MAX_COMMAND_CHARS]}")


def _is_short(command: str) -> bool:
    return len(command) <= MAX_COMMAND_CHARS


def _key(text: str, rules: Rules) -> str:
    return hashlib.blake2b(redact(text, rules).encode(), digest_size=8).hexdigest()
