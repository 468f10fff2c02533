"""Which changes made a command fail: those since it last passed, and before it first failed in this way."""

import os
import zlib
from collections.abc import Sequence
from pathlib import Path

from slsm_daemon.changes.explain import explain
from slsm_daemon.changes.packages import Run
from slsm_daemon.changes.passes import environments_of, keys_of, stages_of
from slsm_memory.home import Home
from slsm_memory.store import notes
from slsm_reflect.changes.change import HOUR, Suspect, Trouble
from slsm_reflect.changes.leads import spots_in
from slsm_reflect.diagnosis.diagnose import Diagnosis
from slsm_reflect.output.causes import Cause
from slsm_reflect.rules import Rules
from slsm_reflect.shell.parsing import parse

SAME_FAILURE_SECONDS = 6 * HOUR
_MAX_FAILURES = 20
_INTERPRETERS = {".py": "python", ".js": "node", ".mjs": "node", ".cjs": "node", ".rb": "ruby", ".php": "php"}


def suspects_of_failure(
    home: Home,
    folder: Path,
    causes: Sequence[Cause],
    now: float,
    command: str = "",
    *,
    rules: Rules | None = None,
    for_agent: bool = False,
) -> Sequence[Suspect]:
    """With no `command`, the error was only asked about. An agent is told unasked only of installed packages."""
    diagnoses = [cause.diagnosis for cause in causes if cause.is_own]
    if not diagnoses:
        return []
    root, here = str(home.root), os.path.realpath(folder)
    note, failure = notes.read(root, here), _key(diagnoses[0])
    passes: dict[str, float] = note.get("passed", {})
    began, keys = note.get("failed", {}).get(failure, (0, []))
    keys = _keys_of_command(command, passes) if command else keys or _keys_of_trace(diagnoses[0])
    passed = min((passes[key] for key in keys if key in passes), default=None)
    if began < max(passed or 0, now - SAME_FAILURE_SECONDS):
        began = now
    if command:
        failed = [*(each for each in note.get("failed", {}).items() if each[0] != failure), (failure, (began, keys))]
        notes.write(root, here, note | {"failed": dict(failed[-_MAX_FAILURES:])})
    run = Run(command, environments_of(here, stages_of(command)), note.get("inventories", []), for_agent)
    return explain(home, Trouble(diagnoses, began, passed=passed), folder, run=run, rules=rules).suspects


def _keys_of_command(command: str, passes: dict[str, float]) -> list[str]:
    """For each program that does something, the nearest to it that has passed. A script is not its interpreter."""
    from slsm_reflect.shell.programs import program_line, read_command  # a question comes with no command

    keys, stages = [], stages_of(command)
    for line in [program_line(stages[0])] if len(stages) == 1 else read_command(parse(command)).actions:
        exact, with_operand, alone = keys_of(line)
        is_a_test_runner = "test" in (program := line.partition(" ")[0]) or program in ("jest", "mocha", "rspec")
        nearest = (exact, with_operand, alone) if is_a_test_runner else (exact, with_operand)
        keys.append(next((key for key in nearest if key in passes), exact))
    return keys


def _keys_of_trace(diagnosis: Diagnosis) -> list[str]:
    """The outermost frame of a script's trace is that script."""
    scripts = [spot.path for spot in spots_in(diagnosis) if spot.is_own][-1:]
    return [keys_of(f"{_INTERPRETERS.get(os.path.splitext(each)[1])} {each}")[1] for each in scripts]


def _key(diagnosis: Diagnosis) -> str:
    words = (word for word in diagnosis.message.split() if not any(map(str.isdigit, word)))
    return f"{zlib.crc32(' '.join((*words, diagnosis.site.place)).encode(errors='replace')):08x}"
