"""Which of a starter's steps comes first for this project, and in whose words."""

import re

from slsm_memory.patterns import Fix
from slsm_memory.project.dependencies import Pin
from slsm_memory.project.versions import allows, spelled
from slsm_memory.starters.values import Filling
from slsm_memory.starters.workspace import Workspace, is_usual
from slsm_reflect.tuples import NamedTuple

# A command that chooses a package's version anew, by language.
_CHOOSES_VERSION = {
    "python3 -m pip install ": "python", "npm install ": "node", "npm update ": "node", "bundle update ": "ruby",
    "bundle add ": "ruby", "cargo update -p ": "rust", "go get ": "go",
}  # fmt: skip


class Arranged(NamedTuple):
    fixes: tuple[Fix, ...]
    has_other_toolchain: bool  # the project was made for another than the one that ran


def arranged(workspace: Workspace, fixes: tuple[Fix, ...], values: dict[str, Filling]) -> Arranged:
    """In the project's words, with a toolchain that suits it, and with no first step that overrides a pin."""
    parts = ((fix, part) for fix in fixes for part in (fix.command or "").split(" && "))
    pins = {fix: pin for fix, part in parts if (pin := _pin_against(workspace, part, values))}
    kept = [_worded(workspace, fix) for fix in fixes if fix not in pins]
    step = None
    if "toolchain" in values:
        from slsm_memory.starters.toolchain import toolchain_step

        if step := toolchain_step(workspace, values, is_pinned=bool(pins)):
            kept.insert(0 if step.leads else len(kept), step.fix)
    if pins and kept and kept[0].step.startswith("Or "):
        kept[0] = kept[0]._replace(step=kept[0].step[3].upper() + kept[0].step[4:])
    for fix, pin in pins.items():
        held = f"the project's pin{f' of {spelled(pin.version)}' * bool(pin.version)}{_in(pin.file)}"
        if not kept:
            kept.append(Fix(f"Find out the reason for {held}. If it has none any more, change it there"))
        kept.append(_worded(workspace, fix._replace(step=f"{fix.step}. This overrides {held}, so change that too")))
    return Arranged(tuple(kept), bool(step and step.grounds != "error"))


def _worded(workspace: Workspace, fix: Fix) -> Fix:
    needs_list = fix.command and "pip install -r" in fix.command
    return fix._replace(
        command=fix.command and workspace.wording.in_its_words(fix.command, workspace.main_list if needs_list else None)
    )


def _pin_against(workspace: Workspace, command: str, values: dict[str, Filling]) -> Pin | None:
    start = next((start for start in _CHOOSES_VERSION if command.startswith(start)), None)
    if not start:
        return None
    for word in re.sub(r"-r \S+", "", command.removeprefix(start)).split():
        word = re.sub(r"<(\w+)>", lambda name: values[name[1]].text if name[1] in values else "", word.strip("'"))
        found = re.match(r"(@?\w[\w./-]*)(?:\[\w+\])?@?(.*)", word)
        pin = found and workspace.dependencies(_CHOOSES_VERSION[start]).pin(found[1].removesuffix("-binary"))
        if found and pin and not (found[2][:2] == "==" and allows(found[2], pin.version)):
            return pin
    return None


def _in(file: str) -> str:
    """Requirements files are the only ones whose names a project chooses."""
    return f" in {file}" if not file.endswith(".txt") or is_usual(file) else ""
