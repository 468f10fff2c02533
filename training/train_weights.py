"""Learn the weights that rank the lines of long CI logs, and measure them on repositories that were left out.

    pip install -e '.[train]'
    python benchmarks/corpus/score_builds.py --clones FOLDER --export tuning.jsonl.xz
    python training/train_weights.py logchunks.jsonl.xz tuning.jsonl.xz

Each file has one JSON object a line: `repository`, `log`, and `chunks`, the 1-based, inclusive ranges of the lines that
say why the build failed. `CREDIT` names the data of the shipped weights.

Run it after changing the rules or the features, and judge the change by the rows marked "left out".
"""

import argparse
import json
import lzma
from collections import Counter, defaultdict
from pathlib import Path
from statistics import mean
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.sparse import csr_matrix

from slsm_reflect.output import ci, weights
from slsm_reflect.output.blocks import blocks_in
from slsm_reflect.output.features import Standing, Suspect, suspects_in
from slsm_reflect.output.ranking import needs_weights, ranked
from slsm_reflect.rules import NO_RULES

CREDIT = """\
# Written by training/train_weights.py. Each row is a weight, a tab and a feature.
# Learned from benchmarks/corpus/builds/tuning.csv and from LogChunks, by Carolin E. Brandt, Annibale Panichella,
# Andy Zaidman and Moritz Beller (MSR 2020, doi:10.5281/zenodo.3632351, CC BY 4.0).
"""
FOLDS = 10
MIN_REPOSITORIES = 6  # a feature that fewer have would only name the repository
SMALLEST_WEIGHT = 0.02

# How hard each family of features is pulled towards zero. Words differ most between projects.
PENALTY = 0.5
PENALTIES = {"word": 1.5, "outline": 1.5, "before-outline": 5, "after-outline": 5}


class Build(NamedTuple):
    source: Path
    repository: str
    lines: list[str]
    suspects: list[Suspect]  # without their features
    columns: list[np.ndarray]  # the features of each
    marked: set[int]  # indices of lines
    by_rules: list[int]
    needs_weights: bool

    def wanted(self) -> list[bool]:
        """A marked wrapper is taught only where nothing better was marked."""
        marked = [suspect.line in self.marked for suspect in self.suspects]
        inner = [each.line in self.marked and each.standing is not Standing.WRAPPER for each in self.suspects]
        return inner if any(inner) else marked

    def guesses(self, learned: np.ndarray) -> list[int]:
        scores = [learned[columns].sum() for columns in self.columns]
        best = weights.best_of(self.suspects, scores, self.lines) if self.needs_weights else []
        return [entry.block.line for entry in best] or self.by_rules


def read_build(source: Path, row: dict, features: dict[str, int]) -> Build:
    """Gives each new feature the next column."""
    raws = row["log"].split("\n")
    job = ci.read_job(raws)
    ranking = ranked(blocks_in(job.lines, NO_RULES), job)
    marked = {index for first, last in row["chunks"] for index in range(first - 1, last)}
    by_rules = [entry.block.line for entry in ranking]
    suspects = suspects_in(raws, job, ranking)
    columns = [np.int32([features.setdefault(name, len(features)) for name in each.features]) for each in suspects]
    bare = [suspect._replace(features=[]) for suspect in suspects]
    return Build(source, row["repository"], job.lines, bare, columns, marked, by_rules, needs_weights(job, ranking))


def train(builds: list[Build], features: list[str]) -> np.ndarray:
    """A softmax over each log's suspects, fitted so that the wanted ones together are likely."""
    builds = [build for build in builds if any(build.wanted())]
    rows = [columns for build in builds for columns in build.columns]
    ends = np.cumsum([0, *map(len, rows)])
    matrix = csr_matrix((np.ones(ends[-1]), np.concatenate(rows), ends), shape=(len(rows), len(features)))
    is_wanted = np.concatenate([build.wanted() for build in builds])
    sizes = np.array([len(build.suspects) for build in builds])
    starts = np.cumsum(sizes) - sizes
    logs = Counter(build.repository for build in builds)  # the logs of one repository are much alike
    shares = np.array([(mean(logs.values()) / logs[build.repository]) ** 0.5 for build in builds])
    penalties = [PENALTIES.get(feature.removeprefix("travis ").split()[0], PENALTY) for feature in features]
    scales = (repositories_with(builds, len(features)) >= MIN_REPOSITORIES) / np.sqrt(penalties)

    def loss_and_gradient(unscaled: np.ndarray) -> tuple[float, np.ndarray]:
        scores = matrix @ (unscaled * scales)
        odds = np.exp(scores - np.repeat(np.maximum.reduceat(scores, starts), sizes)) + 1e-300
        of_all, of_wanted = np.add.reduceat(odds, starts), np.add.reduceat(odds * is_wanted, starts)
        errors = odds / np.repeat(of_all, sizes) - odds * is_wanted / np.repeat(of_wanted, sizes)
        loss = shares @ np.log(of_all / of_wanted) + unscaled @ unscaled / 2
        return loss, matrix.T @ (errors * np.repeat(shares, sizes)) * scales + unscaled

    fitted = minimize(loss_and_gradient, np.zeros(len(features)), jac=True, method="L-BFGS-B", tol=1e-4).x * scales
    return np.where(abs(fitted) >= SMALLEST_WEIGHT, fitted.round(2), 0)


def repositories_with(builds: list[Build], width: int) -> np.ndarray:
    """For each feature, how many have it."""
    seen = defaultdict(lambda: np.zeros(width, int))
    for build in builds:
        seen[build.repository][np.concatenate(build.columns)] = 1
    return sum(seen.values())


def report(name: str, results: list[tuple[Build, list[int]]]) -> None:
    for source in sorted({build.source for build, _ in results}):
        own = [(build.marked, lines) for build, lines in results if build.source == source]
        first, three = (mean(not marked.isdisjoint(lines[:n]) for marked, lines in own) for n in (1, 3))
        print(f"{name}, {source} ({len(own)} logs): first {first:.3f}, three {three:.3f}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path, nargs="+", help="JSON lines, compressed with xz; each is reported apart")
    parser.add_argument("--out", type=Path, default=Path(weights.__file__).with_suffix(".tsv"))
    args = parser.parse_args()
    builds, columns = [], {}
    for source in args.data:
        with lzma.open(source, "rt", encoding="utf-8") as rows:
            builds += [read_build(source, json.loads(row), columns) for row in rows]
    features = list(columns)
    report("rules alone", [(build, build.by_rules) for build in builds])

    learned = train(builds, features)
    pairs = sorted(zip(features, learned.tolist(), strict=True))
    args.out.write_text(CREDIT + "".join(f"{weight}\t{name}\n" for name, weight in pairs if weight), encoding="utf-8")
    report("trained on", [(build, build.guesses(learned)) for build in builds])

    repositories, results = sorted({build.repository for build in builds}), []
    for fold in range(FOLDS):
        left_out = repositories[fold::FOLDS]
        learned = train([build for build in builds if build.repository not in left_out], features)
        results += [(build, build.guesses(learned)) for build in builds if build.repository in left_out]
    report("left out", results)


if __name__ == "__main__":
    main()
