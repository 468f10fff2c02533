"""What a tool call sets out to do, in a form that is safe to keep."""

import os
import shlex
from pathlib import Path

from slsm_daemon.agents.results import Call, storable
from slsm_memory.repo import find_repo
from slsm_reflect.digests import digest
from slsm_reflect.redaction import redact
from slsm_reflect.rules import Rules
from slsm_reflect.shell.parsing import Pipeline, Script, Stage, parse, unquoted
from slsm_reflect.shell.programs import Effect, effect_of, last_chain, opened_in_editor, program_line, read_command
from slsm_reflect.shell.steps import step_for, step_for_retry
from slsm_reflect.tuples import NamedTuple

MAX_COMMAND_CHARS = 400  # a longer one is a program written for the occasion, not a fix to pass on
_MAX_PARTS = 20


class Change(NamedTuple):
    step: str
    command: str = ""  # none for an editing tool
    is_edit: bool = False


class ActionPart(NamedTuple):
    """One pipeline of a call, or one edited file."""

    key: str  # equal for two runs of one command in one folder, whatever their output is piped to
    change: Change | None = None
    variant: Change | None = None  # the command with its `sudo` or `NAME=value`, which may be all that a retry needed
    unproven: bool = False  # it may have failed although the call succeeded
    may_edit: bool = False  # a script that is too long or too free to tell


class Action(NamedTuple):
    parts: tuple[ActionPart, ...]
    only_shows: bool = False  # its output is a file's text, except for a complaint at the end
    hides_status: bool = False  # the exit status is that of `| tail` or `|| true`, not of the command
    may_quote: bool = False  # an error in its output may be stored text
    root: str = ""  # the repository that it ran in, or else its folder


class _Whereabouts(NamedTuple):
    """Where a command runs. `rm -rf build` means something else in another folder."""

    root: str  # the repository, or else the folder that the call began in
    folder: str
    typed: str = ""  # the commands that led out of the root

    def after(self, cd: str, target: str) -> "_Whereabouts":
        folder = os.path.join(self.folder, os.path.expanduser(target) if target[:2] == "~/" else target)
        return self._replace(folder=os.path.normpath(folder), typed=f"{self.typed}{cd} && ")

    def inside(self, path: str) -> str | None:
        path = os.path.normpath(os.path.join(self.folder, path))
        return os.path.relpath(path, self.root) if f"{path}/".startswith(f"{self.root}/") else None

    @property
    def cd(self) -> str:
        inside = self.inside(".")
        if inside is None or any(sign in self.typed for sign in "$`~"):
            return self.typed
        return "" if inside == "." else f"cd {shlex.quote(inside)} && "


def action_of(call: Call, rules: Rules) -> Action | None:
    """None for slsm's own commands: what they print is slsm's knowledge, not news."""
    cwd = os.path.abspath(call.cwd.replace("\0", ""))
    where = _Whereabouts(str(find_repo(Path(cwd)) or cwd), cwd)
    if call.edited:
        return Action(tuple(ActionPart("", _edit(path, where, rules)) for path in call.edited[:_MAX_PARTS]))
    script = parse(call.command)
    programs = [program_line(stage.words).partition(" ")[0] for each in script.pipelines for stage in each.stages]
    if not programs or "slsm" in programs:
        return None
    command = read_command(script)
    parts = _parts(script, where, rules) if script.is_plain else _as_a_whole(script, where, rules)
    return Action(
        parts or (ActionPart(_key("\n".join(command.actions) or script.text, rules), unproven=command.hides_failure),),
        only_shows=command.only_shows,
        hides_status=command.hides_failure,
        may_quote=not command.speaks_for_itself,
        root=where.root,
    )


def _parts(script: Script, where: _Whereabouts, rules: Rules) -> tuple[ActionPart, ...]:
    parts, proven = [], last_chain(script)
    for index, pipeline in enumerate(script.pipelines[:_MAX_PARTS]):
        first = pipeline.stages[0]
        if first.words[0] == "cd":
            if not _has_arrived(where.folder, target := unquoted(first.words[-1])):
                where = where.after(script.text[first.start : first.end], target)
        elif stages := _working(pipeline):
            part = (_inline if pipeline.has_heredoc else _part)(stages, script.text, where, rules)
            # After `| tail`, no error in the output is the proof. Stored text is not searched for one.
            unread = len(pipeline.stages) > len(stages) and read_command(script).may_quote
            parts.append(part._replace(unproven=index < proven or unread))
    return tuple(parts)


def _has_arrived(folder: str, target: str) -> bool:
    """Claude Code's shell stays where a command left it, and its hook names that folder."""
    arrived = folder.endswith(f"/{os.path.normpath(target)}") and os.path.isdir(folder)
    return arrived and not os.path.isdir(os.path.join(folder, target))


def _as_a_whole(script: Script, where: _Whereabouts, rules: Rules) -> tuple[ActionPart, ...]:
    effects = {effect_of(stage) for each in script.pipelines for stage in each.stages}
    text, change = where.cd + script.text, None
    if max(effects) >= Effect.EDITS and len(text) <= MAX_COMMAND_CHARS:
        change = Change("Run these commands", redact(text, rules), Effect.EDITS in effects)
    return (ActionPart(_key(script.text, rules), change, unproven=not script.is_one_chain, may_edit=not change),)


def _working(pipeline: Pipeline) -> tuple[Stage, ...]:
    """Without the filters at its end."""
    stages = pipeline.stages
    while stages and effect_of(stages[-1]) <= Effect.SHOWS and not stages[-1].written:
        stages = stages[:-1]
    return stages


def _inline(stages: tuple[Stage, ...], script: str, where: _Whereabouts, rules: Rules) -> ActionPart:
    written = [path for stage in stages for path in stage.written]
    return ActionPart(_key(script, rules), _edit(written[0], where, rules) if written else None, may_edit=True)


def _part(stages: tuple[Stage, ...], script: str, where: _Whereabouts, rules: Rules) -> ActionPart:
    pipeline = " | ".join(" ".join((program_line(stage.words), *stage.inputs)) for stage in stages)
    key = _key(f"{where.folder}\n{pipeline}", rules)
    if edited := opened_in_editor(stages[-1]):
        return ActionPart(key, _edit(edited[0], where, rules), may_edit=True)
    text = where.cd + script[stages[0].start : stages[-1].end]
    if len(text) > MAX_COMMAND_CHARS:
        return ActionPart(key, may_edit=True)
    effect, command = max(map(effect_of, stages)), redact(text, rules)
    # A secret is known by the words around it, which a sentence would leave out.
    has_secret = command != text
    change = Change("Run this command" if has_secret else step_for(stages[-1]), command, effect is Effect.EDITS)
    retry = step_for_retry(stages[0])
    changes = effect >= Effect.EDITS or any(stage.written for stage in stages)
    return ActionPart(key, change if changes else None, Change(redact(retry, rules), command) if retry else None)


def _edit(path: str, where: _Whereabouts, rules: Rules) -> Change | None:
    name = where.inside(path) or path
    if name.startswith("/tmp/"):
        return None
    return Change(f"Edit {redact(storable(name), rules)[:MAX_COMMAND_CHARS]}", is_edit=True)


def _key(text: str, rules: Rules) -> str:
    return digest(redact(storable(text), rules).encode(), 8).hex()
