"""What the two scorers share: their options, a command under `slsm run`, and the table."""

import argparse
import hashlib
import json
import os
import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

SLSM = str(Path(sys.executable).with_name("slsm"))


class Outcome(NamedTuple):
    name: str
    has_culprit: bool
    suspects: list[dict]
    is_right: bool = False  # the first suspect is the culprit


def options(description: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--part", choices=("tuning", "aside"), help="only this part")
    parser.add_argument("--keep", type=Path, help="stage the cases in this folder, and use those that are there again")
    parser.add_argument("--misses", action="store_true", help="list those of the tuning part")
    return parser


def part_of(name: str) -> str:
    return "tuning" if int(hashlib.sha256(name.encode()).hexdigest(), 16) % 3 else "aside"


def run(project: Path, *command: str) -> dict:
    """The reply of `slsm run`, with a home beside the project."""
    env = {name: value for name, value in os.environ.items() if name != "VIRTUAL_ENV"}
    env["SLSM_HOME"] = f"{project}.home"
    done = subprocess.run([SLSM, "--json", "run", "--", *command], cwd=project, env=env, capture_output=True, text=True)
    return json.loads(done.stdout)


def show(outcomes: Iterable[Outcome], *, with_misses: bool) -> None:
    outcomes = list(outcomes)
    for name, has_culprit, suspects, is_right in outcomes if with_misses else ():
        if part_of(name) == "tuning" and (not is_right if has_culprit else suspects):
            print(name, "missed" if has_culprit else "blamed", [f"{each['what']}: {each['why']}" for each in suspects])
    for part in ("tuning", "aside"):
        own = [each for each in outcomes if part_of(each.name) == part]
        caused, others = [each for each in own if each.has_culprit], [each for each in own if not each.has_culprit]
        right, wrong = sum(each.is_right for each in caused), sum(bool(each.suspects) for each in others)
        silent = sum(not each.suspects for each in caused)
        if own:
            print(f"{part:7}first suspect right in {right} of {len(caused)}, and none given in {silent}")
            print(f"{'':7}a suspect in {wrong} of {len(others)} failures that no change caused")
