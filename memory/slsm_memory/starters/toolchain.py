"""The step that says "this project needs another Python, Node or JDK", with the command that provides it here."""

import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Literal

from slsm_memory.patterns import Fix
from slsm_memory.project.managers import CONDAS, OLDEST_OF_UV, Way, installed, way_to
from slsm_memory.project.toolchains import LANGUAGES, Wish, asked_for, on_path, release, written_for
from slsm_memory.project.versions import Version, allows, spelled, version_in
from slsm_memory.starters.values import Filling
from slsm_memory.starters.workspace import Workspace
from slsm_reflect.shell.filling import filled
from slsm_reflect.tuples import NamedTuple

_OUTPUT_CHARS = 20_000  # its end
# Values that put the fault in a library or a build tool, which an older toolchain might well use too.
_OTHER_CURES = ("hold", "installer", "setuptools", "configuring")
# Where Python's own pip neither backtracks nor knows today's wheels. It cannot find its last successor unaided.
_LAST_PIPS: dict[Version, str] = {(3, 6): "pip<22"}


class Step(NamedTuple):
    fix: Fix
    leads: bool
    grounds: Literal["error", "wish", "age"] = "error"  # the last two are the project's


class _Limits(NamedTuple):
    """The releases on which the error is known not to arise."""

    oldest: Version
    newest: Version

    def hold(self, version: Version) -> bool:
        return self.oldest <= version and (not self.newest or version <= self.newest)


def toolchain_step(workspace: Workspace, values: dict[str, Filling], is_pinned: bool) -> Step | None:
    """`is_pinned` says that the other way out would override a pin."""
    step = _step(workspace, values, is_pinned)
    if step and "gyp_python" in values:  # an older Node alone would fail in the same way
        return step._replace(
            fix=step.fix._replace(command=f"{step.fix.command} && export npm_config_python=<gyp_python>")
        )
    return step


def unmet_wish(folder: Path, command: str, output: str) -> Fix | None:
    """For any failure whose output shows that it ran on a release other than the one that the project asks for."""
    workspace = Workspace(folder, command, output[-_OUTPUT_CHARS:])
    named = (language for language, known in LANGUAGES.items() if re.search(known.in_output, workspace.output))
    steps = (_step(workspace, {"toolchain": Filling(language)}, False) for language in named)
    fix = next((step.fix for step in steps if step and step.grounds == "wish"), None)
    values = {name: value.text for name, value in workspace.names_of_list((fix,)).items()} if fix else {}
    return fix and fix._replace(command=filled(fix.command or "", values))


def _step(workspace: Workspace, values: dict[str, Filling], is_pinned: bool) -> Step | None:
    language, project = values["toolchain"].text, workspace.project
    name, releases = LANGUAGES[language].name, LANGUAGES[language].releases
    limits = _Limits(*(release(language, values[key].text) if key in values else () for key in _Limits._fields))
    is_limited = any(limits)
    ran = _what_ran(workspace, language, limits)
    if is_limited and ran and limits.hold(ran):
        return None
    here = installed(language) if project.folder else {}
    but = f", but this ran on {name} {spelled(ran)}" * bool(ran)
    choices = [each for each in releases if limits.hold(each)]

    wish = asked_for(project, language)
    stated = Wish(values["wanted"].text.strip(), "") if "wanted" in values else None
    for each in filter(None, (wish, stated)):
        is_unmet = (
            not allows(each.wanted, ran) if ran else stated or (is_limited and not allows(each.wanted, releases[-1]))
        )
        if is_unmet and (version := _within(each, language, limits, ran, here)):
            asked = each.wanted if re.fullmatch(r"[\d.x*<>=!~^|, -]{1,30}", each.wanted) else spelled(version)
            who = f"The project asks for {name} {asked} in {each.file}" if each.file else f"This needs {name} {asked}"
            return Step(_fix(workspace, language, who + but, version, here, each.file)[0], True, "wish")
    choices = [each for each in choices if wish and allows(wish.wanted, each)] or choices

    if limits.oldest:
        version = min((each for each in here if limits.hold(each)), default=next(iter(choices), limits.oldest))
        reason = f"This needs {name} {spelled(limits.oldest)} or newer{but}"
        return Step(_fix(workspace, language, reason, version, here)[0], True)

    past = written_for(project, language, workspace.dependencies(language))
    then = release(language, past.wanted) if past else ()
    if past and (limits.hold(then) if is_limited else ran and then < ran) and choices:
        version = _of_its_day(language, then, choices, limits, here)
        if ran and version >= ran:
            return None
        file = "its requirements" if past.file.endswith(".txt") else past.file
        day = f"{name} {spelled(then)}" if then >= releases[0] else f"before {name} {spelled(releases[0])}"
        reason = f"The project is older than your {name}: going by {file}, it dates from {day}{but}"
        fix, is_ready = _fix(workspace, language, reason, version, here, limit=limits.newest or ran)
        return Step(fix, is_pinned or (is_ready and values.keys().isdisjoint(_OTHER_CURES)), "age")
    if not limits.newest:
        return None
    version = max((each for each in here if limits.hold(each)), default=limits.newest)
    reason = f"This code is too old for {name} {spelled(ran)}" if ran else f"This code is too old for your {name}"
    reason += f": it needs an older {name}, {spelled(limits.newest)} at most"
    return Step(_fix(workspace, language, reason, version, here)[0], is_pinned)


def _of_its_day(
    language: str, then: Version, choices: list[Version], limits: _Limits, here: dict[Version, Way]
) -> Version:
    """The release to go back to, among those that can still be installed."""
    if language == "node" and limits.newest:
        return choices[-1]  # npm may have taken today's packages, whichever Node they need
    earlier = [each for each in choices if each <= then and each[0] == then[0]]
    near = [*earlier[-1:], *(each for each in choices if each > then)][:2] or choices[-1:]
    return next((each for each in near if each in here and language == "python" and then >= (3,)), near[0])


def _what_ran(workspace: Workspace, language: str, limits: _Limits) -> Version:
    """The output knows best. This machine's version is believed unless the error cannot have come from it."""
    if found := re.search(LANGUAGES[language].in_output, workspace.output):
        digits = found[found.lastindex or 0]
        return release(language, f"3.{digits[1:]}" if language == "python" and "." not in digits else digits)
    version: Version = ()
    if language == "python":
        wording = workspace.wording
        typed = (release(language, os.path.basename(each)) for each in wording.programs if "python" in each)
        version = next((each for each in typed if len(each) == 2), ())
        version = version or (wording.environment.python if wording.environment else ())
    version = version or (on_path(language) if workspace.project.folder else ())
    return () if any(limits) and limits.hold(version) else version


def _within(wish: Wish, language: str, limits: _Limits, ran: Version, here: dict[Version, Way]) -> Version:
    """The release that the project names, or the nearest in its range to what ran, preferably an installed one."""
    parts = LANGUAGES[language].parts
    if re.fullmatch(r"[\d.]+", wish.wanted) and len(named := version_in(wish.wanted)) >= parts:
        return named[: parts if language in ("python", "java") else None] if limits.hold(named[:parts]) else ()
    allowed = [each for each in LANGUAGES[language].releases if allows(wish.wanted, each) and limits.hold(each)]
    allowed = [each for each in allowed if each in here] or allowed
    return max((each for each in allowed if not ran or each < ran), default=next(iter(allowed), ()))


def _fix(
    workspace: Workspace,
    language: str,
    reason: str,
    version: Version,
    here: dict[Version, Way],
    file: str = "",
    limit: Version = (),
) -> tuple[Fix, bool]:
    """And whether its command can run here. Up to `limit`, a later release will do if that one can be had."""
    looks = bool(workspace.project.folder)
    way = here.get(version) or way_to(language, version, file == ".tool-versions", looks)
    if language == "python" and not way.is_here and version < OLDEST_OF_UV <= limit:
        version = OLDEST_OF_UV
        way = here.get(version) or way_to(language, version, looks=looks)
    action = "Make its environment anew with" if language == "python" else "Switch to"
    lacking = "" if way.is_here else f" (install {way.manager} first)"
    command = _with_environment(workspace, version, way) if language == "python" else way.command
    return Fix(f"{reason}. {action} {LANGUAGES[language].name} {spelled(version)}{lacking}", command), way.is_here


def _with_environment(workspace: Workspace, version: Version, way: Way) -> str:
    """The old environment is set aside, and the new one takes its place, so that the same command can be run again."""
    wording, venv = workspace.wording, workspace.wording.venv
    if "uv" in wording.tools and version >= OLDEST_OF_UV:
        return f"uv python pin {spelled(version)} && uv sync"
    steps = [way.command.replace("{venv}", venv)]
    if wording.environment:
        names = (f"{venv}.old{number or ''}" for number in range(100))
        aside = next(
            (name for name in names if not os.path.exists(f"{workspace.project.folder}/{name}")), f"{venv}.old"
        )
        steps.insert(0, f"mv {venv} {aside}")
    steps.append(f'export PATH="$PWD/{venv}/bin:$PATH"' if way.manager in CONDAS else f". {venv}/bin/activate")
    if version in _LAST_PIPS:
        steps.append(f"{venv}/bin/python -m pip install --upgrade '{_LAST_PIPS[version]}'")
    if workspace.main_list:
        steps.append(wording.dependencies(workspace.main_list, f"{venv}/bin/python"))
    steps += (f"{venv}/bin/python -m pip install {each}" for each in _installed_by_hand(workspace))
    return " && ".join(dict.fromkeys(steps))


def _installed_by_hand(workspace: Workspace) -> Iterator[str]:
    """What the command needs of the old environment, though no list has it: the project itself, and a tool."""
    environment, project = workspace.wording.environment, workspace.project
    if not environment or workspace.wording.tools & {"poetry", "pipenv"}:
        return
    if environment.has_project() and (manifest := project.find("setup.py") or project.find("pyproject.toml")):
        yield f"-e {project.relative(manifest.parent)}"
    for package in workspace.wording.runners:
        if package in environment.installed() and not workspace.dependencies("python").get(package):
            yield package
