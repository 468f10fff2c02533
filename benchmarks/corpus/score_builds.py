"""Score how often `slsm context` finds why a CI build failed, on the logs that builds/README.md describes.

first: the share of logs whose first cause lies in a labelled range.
three: the same for any of the first three causes.
"""

import argparse
import csv
import json
import lzma
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import mean

from clones import read_file

LABELS = Path(__file__).with_name("builds")
PARTS = ("tuning", "aside")


def builds_in(part: str, clones: Path) -> list[dict]:
    """In the form that training/train_weights.py reads."""
    with (LABELS / f"{part}.csv").open(newline="", encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    builds = []
    for row in rows:
        log = read_file(clones, row["repository"], row["commit"], row["path"]).decode(row["encoding"], "replace")
        ends = [text.split("-") for text in row["ranges"].split()]
        chunks = [[int(numbers[0]), int(numbers[-1])] for numbers in ends]
        name = f"{row['repository']}:{row['path']}"
        builds.append({"name": name, "repository": row["project"], "log": log, "chunks": chunks})
    return builds


def lines_of_causes(log: str, slsm: str, home: str) -> list[int]:
    command, env = [slsm, "--json", "context", "-"], os.environ | {"SLSM_HOME": home}
    done = subprocess.run(command, input=log.encode(), env=env, cwd=home, stdout=subprocess.PIPE, check=True)
    return [cause["line"] for cause in json.loads(done.stdout)["causes"]]


def score(part: str, builds: list[dict], slsm: str, *, shows_misses: bool) -> None:
    hits = []
    with tempfile.TemporaryDirectory() as home:
        answers = [lines_of_causes(build["log"], slsm, home)[:3] for build in builds]
    for build, lines in zip(builds, answers, strict=True):
        hits.append([any(first <= line <= last for first, last in build["chunks"]) for line in lines])
        if shows_misses and not any(hits[-1][:1]):
            print(build["name"], "wanted", build["chunks"], "got", lines)
    first, three = mean(any(found[:1]) for found in hits), mean(map(any, hits))
    print(f"builds, {part}: {len(builds)} logs, first {first:.3f}, three {three:.3f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--clones", type=Path, required=True, metavar="FOLDER", help="where the clones are kept")
    parser.add_argument("--part", choices=PARTS, help="by default, both")
    parser.add_argument("--slsm", default=str(Path(sys.executable).with_name("slsm")), help="the program to score")
    parser.add_argument("--misses", action="store_true", help="print the tuning logs whose first cause is wrong")
    parser.add_argument("--export", type=Path, metavar="FILE", help="only write the tuning logs, for training")
    args = parser.parse_args()
    if args.export:
        with lzma.open(args.export, "wt", encoding="utf-8") as file:
            file.writelines(json.dumps(build) + "\n" for build in builds_in("tuning", args.clones))
        return
    for part in [args.part] if args.part else PARTS:
        score(part, builds_in(part, args.clones), args.slsm, shows_misses=args.misses and part == "tuning")


if __name__ == "__main__":
    main()
