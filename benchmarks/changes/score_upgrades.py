"""Installs real packages, runs a program, upgrades them, and asks `slsm run` what broke it. Needs uv and npm."""

import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import yaml
from scoring import Outcome, options, part_of, run, show

COMMANDS = {"python": (".venv/bin/python", "py"), "node": ("node", "js")}
READ_DATA = {"python": "data = open('{}').read()", "node": "const data = fs.readFileSync('{}', 'utf8');"}


def install(project: Path, language: str, versions: dict[str, str], pins: list[str]) -> None:
    if language == "node":
        commands = [["npm", "install", "--no-audit", "--no-fund", "--ignore-scripts", *map("@".join, versions.items())]]
    else:
        commands = [
            ["uv", "venv", "--allow-existing", "--python", sys.executable],
            ["uv", "pip", "install", "--python", ".venv", *map("==".join, versions.items()), *pins],
        ]
    for command in commands:
        subprocess.run(command, cwd=project, check=True, capture_output=True)


def stage(project: Path, language: str, versions: dict[str, list[str]], pins: list[str], files: dict[str, str]) -> None:
    """Each program passes under slsm, and then all the packages are upgraded."""
    program, ending = COMMANDS[language]
    if (project / "staged").exists():
        return
    project.mkdir(parents=True, exist_ok=True)
    for name, text in ({"package.json": "{}"} if language == "node" else {}).items() | files.items():
        (project / name).write_text(text)
    install(project, language, {name: old for name, (old, _) in versions.items()}, pins)
    for name in files:
        if name.endswith(ending) and run(project, program, name)["exitCode"]:
            sys.exit(f"{project / name} fails before the upgrade.")
    install(project, language, {name: new for name, (_, new) in versions.items()}, pins)
    (project / "staged").touch()


def suspects_of(project: Path, *command: str) -> list[dict]:
    if not (reply := run(project, *command))["exitCode"]:
        sys.exit(f"{command[-1]} does not fail in {project}.")
    return reply["suspects"]


def breaks(folder: Path, language: str, cases: dict, part: str | None) -> Iterator[Outcome]:
    program, ending = COMMANDS[language]
    for case in cases["breaks"]:
        package, (old, new) = case["package"], case["versions"]
        if part in (None, part_of(name := f"{package}-{new}")):
            files = {f"app.{ending}": f"{cases['imports']}{case['program']}\n"}
            stage(folder / name, language, cases["routine"] | {package: [old, new]}, case.get("with", []), files)
            found = suspects_of(folder / name, program, f"app.{ending}")
            yield Outcome(
                name, True, found, [(each["what"], each.get("before")) for each in found[:1]] == [(package, old)]
            )


def others(folder: Path, language: str, cases: dict, part: str | None) -> Iterator[Outcome]:
    (program, ending), project, files = COMMANDS[language], folder / language, {}
    named = {f"{language}_{number}": case for number, case in enumerate(cases["others"], 1)}
    for name, case in named.items():
        code = f"{cases['imports']}{READ_DATA[language].format(f'{name}.txt')}\n{case['program']}\n"
        files |= {f"{name}.{ending}": code, f"{name}.txt": case["good"]}
    stage(project, language, cases["routine"], [], files)
    for name, case in named.items():
        if part in (None, part_of(name)):
            (project / f"{name}.txt").write_text(case["bad"])
            yield Outcome(name, False, suspects_of(project, program, f"{name}.{ending}"))


def main() -> None:
    args = options(__doc__).parse_args()
    languages = yaml.safe_load(Path(__file__).with_name("upgrades.yaml").read_text())
    with tempfile.TemporaryDirectory() as scratch:
        folder = (args.keep or Path(scratch)).resolve()
        runs = (each(folder, *language, args.part) for language in languages.items() for each in (breaks, others))
        show((outcome for outcomes in runs for outcome in outcomes), with_misses=args.misses)


if __name__ == "__main__":
    main()
