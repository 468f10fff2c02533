"""Replays regressions from public repositories: a command passes, 20 commits are pulled, and it fails."""

import json
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent / "corpus"))

from clones import clone_of
from scoring import Outcome, options, part_of, run, show

COMMAND = ("sh", "../check.sh")


def git(folder: Path, *arguments: str) -> str:
    return subprocess.run(["git", *arguments], cwd=folder, check=True, capture_output=True, text=True).stdout


def traceback_of(case: dict, project: Path) -> str:
    """Only each frame's place is recorded. Its line of source comes from the checkout."""
    blocks = []
    for error in case["errors"]:
        lines = ["Traceback (most recent call last):"]
        for path, number, function in (frame.split(":") for frame in error["frames"]):
            lines.append(f'  File "{project / path}", line {number}, in {function}')
            if not path.startswith("/") and (project / path).is_file():
                source = (project / path).read_text(errors="replace").split("\n")
                lines += [f"    {line.strip()}" for line in source[int(number) - 1 : int(number)]]
        blocks.append("\n".join([*lines, error["error"], ""]))
    return "\nDuring handling of the above exception, another exception occurred:\n\n".join(blocks)


def replay(case: dict, clone: Path, folder: Path) -> list[dict]:
    project = folder / "project"
    if not (folder / "trace").exists():
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True)
        git(folder, "clone", "--quiet", "--shared", "--no-checkout", str(clone), "project")
        git(project, "checkout", "--quiet", "-B", "replay", case["good"])
        git(project, "reflog", "expire", "--expire=now", "--all")  # as if it had stood there for long
        (folder / "check.sh").write_text("! cat ../trace >&2 2>/dev/null\n")
        run(project, *COMMAND)
        time.sleep(1)  # git notes a pull in whole seconds
        git(project, "merge", "--quiet", "--ff-only", case["bad"])
        (folder / "trace").write_text(traceback_of(case, project))
    return run(project, *COMMAND)["suspects"]


def score(case: dict, clones: Path, folder: Path) -> Outcome:
    clone, name = clone_of(clones, case["repository"]), name_of(case)
    found = replay(case, clone, folder / name)
    if not (culprit := case.get("culprit")):
        return Outcome(name, False, found)
    merged = [each[:7] for each in git(clone, "rev-list", f"{culprit}^..{culprit}").split()]
    return Outcome(name, True, found, any(each["what"][:7] in merged for each in found[:1]))


def name_of(case: dict) -> str:
    return f"{case['repository'].split('/')[1]}-{case['fix'][:7]}{'' if 'culprit' in case else '-old'}"


def main() -> None:
    parser = options(__doc__)
    parser.add_argument("--clones", type=Path, default=Path(".clones"))
    args = parser.parse_args()
    cases = map(json.loads, Path(__file__).with_name("regressions.jsonl").read_text().splitlines())
    with tempfile.TemporaryDirectory() as scratch:
        clones, folder = args.clones.resolve(), (args.keep or Path(scratch)).resolve()
        chosen = (case for case in cases if args.part in (None, part_of(name_of(case))))
        show((score(case, clones, folder) for case in chosen), with_misses=args.misses)


if __name__ == "__main__":
    main()
