"""Learn the weights that rank the lines of long CI logs, and measure them on repositories that were left out.

    python training/train_weights.py builds.jsonl.xz

The data has one JSON object a line: `repository`, `log`, and `chunks`, the 1-based, inclusive ranges of the lines that
say why the build failed. The shipped weights were learned from LogChunks, which `CREDIT` names.
"""

import argparse
import json
import lzma
from collections import Counter
from pathlib import Path
from statistics import mean
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.sparse import csr_matrix

from slsm_reflect.output import ci, weights
from slsm_reflect.output.blocks import blocks_in
from slsm_reflect.output.features import Suspect, suspects_in
from slsm_reflect.output.ranking import needs_weights, ranked
from slsm_reflect.rules import NO_RULES

CREDIT = """\
# Written by training/train_weights.py. Each row is a weight, a tab and a feature.
# Learned from LogChunks, by Carolin E. Brandt, Annibale Panichella, Andy Zaidman and Moritz Beller
# (MSR 2020, doi:10.5281/zenodo.3632351, CC BY 4.0).
"""
FOLDS = 10
MIN_REPOSITORIES = 4  # a feature that fewer have would only name the repository
SMALLEST_WEIGHT = 0.005

# How hard each family of features is pulled towards zero. Words differ most between projects.
PENALTY = 3
PENALTIES = {"word": 10, "outline": 10, "before-word": 30, "after-word": 30, "before-outline": 30, "after-outline": 30}


class Build(NamedTuple):
    repository: str
    lines: list[str]
    suspects: list[Suspect]
    marked: set[int]  # indices of lines
    by_rules: list[int]
    needs_weights: bool


def read_build(row: dict) -> Build:
    raws = row["log"].split("\n")
    job = ci.read_job(raws)
    ranking = ranked(blocks_in(job.lines, NO_RULES), job)
    marked = {index for first, last in row["chunks"] for index in range(first - 1, last)}
    by_rules = [entry.block.line for entry in ranking]
    suspects = suspects_in(raws, job, ranking)
    return Build(row["repository"], job.lines, suspects, marked, by_rules, needs_weights(job, ranking))


def train(builds: list[Build]) -> dict[str, float]:
    """A softmax over each log's suspects, fitted so that the marked ones together are likely."""
    builds = [build for build in builds if any(each.line in build.marked for each in build.suspects)]
    features = shared_features(builds)
    matrix = matrix_of(builds, features)
    is_marked = np.array([each.line in build.marked for build in builds for each in build.suspects])
    sizes = np.array([len(build.suspects) for build in builds])
    starts = np.cumsum(sizes) - sizes
    logs = Counter(build.repository for build in builds)  # the logs of one repository are much alike
    shares = np.array([(mean(logs.values()) / logs[build.repository]) ** 0.5 for build in builds])
    scales = np.array([PENALTIES.get(feature.split()[0], PENALTY) ** -0.5 for feature in features])

    def loss_and_gradient(unscaled: np.ndarray) -> tuple[float, np.ndarray]:
        scores = matrix @ (unscaled * scales)
        odds = np.exp(scores - np.repeat(np.maximum.reduceat(scores, starts), sizes)) + 1e-300
        of_all, of_marked = np.add.reduceat(odds, starts), np.add.reduceat(odds * is_marked, starts)
        errors = odds / np.repeat(of_all, sizes) - odds * is_marked / np.repeat(of_marked, sizes)
        loss = shares @ np.log(of_all / of_marked) + unscaled @ unscaled / 2
        return loss, matrix.T @ (errors * np.repeat(shares, sizes)) * scales + unscaled

    fitted = minimize(loss_and_gradient, np.zeros(len(features)), jac=True, method="L-BFGS-B", tol=1e-6).x * scales
    pairs = zip(features, fitted.round(3).tolist(), strict=True)
    return {feature: weight for feature, weight in pairs if abs(weight) >= SMALLEST_WEIGHT}


def shared_features(builds: list[Build]) -> list[str]:
    seen: dict[str, set[str]] = {}
    for build in builds:
        seen.setdefault(build.repository, set()).update(*(each.features for each in build.suspects))
    repositories = Counter(feature for features in seen.values() for feature in features)
    return sorted(feature for feature, count in repositories.items() if count >= MIN_REPOSITORIES)


def matrix_of(builds: list[Build], features: list[str]) -> csr_matrix:
    columns = {feature: column for column, feature in enumerate(features)}
    indices, ends = [], [0]
    for build in builds:
        for suspect in build.suspects:
            indices += [columns[feature] for feature in suspect.features if feature in columns]
            ends.append(len(indices))
    return csr_matrix((np.ones(len(indices)), indices, ends), shape=(len(ends) - 1, len(features)))


def guesses(build: Build, learned: dict[str, float]) -> list[int]:
    if not build.needs_weights:
        return build.by_rules
    return [entry.block.line for entry in weights.likeliest(build.suspects, build.lines, learned)]


def report(name: str, results: list[tuple[Build, list[int]]]) -> None:
    first, three = (mean(not build.marked.isdisjoint(lines[:n]) for build, lines in results) for n in (1, 3))
    print(f"{name}: first {first:.3f}, among three {three:.3f}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path, help="JSON lines, compressed with xz")
    parser.add_argument("--out", type=Path, default=Path(weights.__file__).with_suffix(".tsv"))
    args = parser.parse_args()
    with lzma.open(args.data, "rt", encoding="utf-8") as rows:
        builds = [read_build(json.loads(row)) for row in rows]
    repositories = sorted({build.repository for build in builds})
    print(f"{len(builds)} logs of {len(repositories)} repositories")
    report("rules alone", [(build, build.by_rules) for build in builds])

    learned = train(builds)
    rows = "".join(f"{weight}\t{feature}\n" for feature, weight in learned.items())
    args.out.write_text(CREDIT + rows, encoding="utf-8")
    report("repositories trained on", [(build, guesses(build, learned)) for build in builds])

    results = []
    for fold in range(FOLDS):
        left_out = repositories[fold::FOLDS]
        learned = train([build for build in builds if build.repository not in left_out])
        results += [(build, guesses(build, learned)) for build in builds if build.repository in left_out]
    report("repositories left out", results)


if __name__ == "__main__":
    main()
