"""Learn the weights that say whether an error in other words is a pattern's problem, and measure them.

    python training/train_resemblance.py benchmarks/lookup/tuning [FOLDER...]

A folder has a `playbook.yaml` and a `queries.jsonl`, with `query`, `style` and `expect`, a pattern's id or null. The
descriptions of one folder are also put to the playbooks of the others, where few of them have an answer.

It overwrites the shipped weights, and does not reproduce them: they were learned with data that this repository lacks.
Starters know few of the problems in `tuning`, so weights from it alone give more wrong fixes for common errors.
"""

import argparse
import json
import tempfile
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize

from slsm_memory.home import Home
from slsm_memory.lookup.answers import LIKELY, in_other_words, is_description, is_open, nominated
from slsm_memory.lookup.cache import Cache
from slsm_memory.lookup.query import parse_query
from slsm_memory.lookup.resemblance import WEIGHTS_FILE
from slsm_reflect.identity.relations import Use

FOLDS = 5
SHRINKAGE = 0.15
BORROWED = 0.2  # there are many, and some are the problem of a pattern after all
AGAINST = ("another component", "another starter", "same opening", "same sentence", "has another subject")
COST_OF_A_WRONG_FIX = {"printed": 3, "described": 1}  # against one that is missing


class Question(NamedTuple):
    folder: str
    model: str
    fold: int
    expect: str | None
    is_borrowed: bool
    settled: str | None  # the answer that needs no weights
    candidates: list[tuple[str, dict[str, float]]]


def questions(folder: Path, borrowed: list[dict]) -> Iterator[Question]:
    with tempfile.TemporaryDirectory() as scratch:
        home = Home(Path(scratch))
        home.playbook.write_bytes((folder / "playbook.yaml").read_bytes())
        index = Cache(home, None).open()
        for row in (*rows_of(folder), *({**row, "expect": None, "style": "borrowed"} for row in borrowed)):
            query = parse_query(row["query"], index.facts.rules)
            hits, starters = nominated(index, query)
            judged = [
                (each, is_open(index, each, verdict), verdict)
                for each, verdict in in_other_words(index, query, hits, starters)
            ]
            sure = [hit.card for hit in hits if not hit.card.is_starter and hit.verdict.allows(Use.MATCH)]
            sure += [each.card for each, in_doubt, verdict in judged if verdict.allows(Use.MATCH) and not in_doubt]
            yield Question(
                str(folder),
                "described" if is_description(query, (each for each, *_ in judged)) else "printed",
                zlib.crc32((row["expect"] or row["query"]).encode()) % FOLDS,
                row["expect"],
                row["style"] == "borrowed",
                sure[0].pattern.id if sure else None,
                [(each.card.pattern.id, each.signs) for each, in_doubt, _ in judged if in_doubt],
            )


def rows_of(folder: Path) -> list[dict]:
    return [json.loads(line) for line in (folder / "queries.jsonl").read_text().splitlines()]


def fit(asked: list[Question], model: str) -> dict[str, float]:
    open_ones = (each for each in asked if each.model == model and not each.settled)
    pairs = [(signs, id_ == each.expect, each) for each in open_ones for id_, signs in each.candidates]
    names = sorted({name for signs, *_ in pairs for name in signs})
    table = np.array([[1, *(signs.get(name, 0) for name in names)] for signs, *_ in pairs], dtype=float)
    truth = np.array([1 if is_right else -1 for _, is_right, _ in pairs])
    cost = np.where(truth > 0, 1, COST_OF_A_WRONG_FIX[model]) * [
        BORROWED if each.is_borrowed else 1 for *_, each in pairs
    ]
    bounds = [(None, None), *((None, 0) if name in AGAINST else (0, None) for name in names)]

    def loss(weights: np.ndarray) -> float:
        return cost @ np.logaddexp(0, -truth * (table @ weights)) + SHRINKAGE * weights[1:] @ weights[1:]

    return dict(
        zip(["", *names], np.round(minimize(loss, np.zeros(len(names) + 1), bounds=bounds).x, 2).tolist(), strict=True)
    )


def answer(question: Question, weights: dict[str, float]) -> str | None:
    odds = {
        id_: weights[""] + sum(weights.get(name, 0) * value for name, value in signs.items())
        for id_, signs in question.candidates
    }
    best = max(odds, key=odds.__getitem__, default=None)
    return question.settled or (best if best and odds[best] >= np.log(LIKELY / (1 - LIKELY)) else None)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folders", nargs="+", type=Path)
    folders = parser.parse_args().folders
    asked = []
    for folder in folders:
        others = (row for other in folders if other != folder for row in rows_of(other))
        asked += questions(folder, [row for row in others if row["style"] == "words"])
    models = {
        (model, fold): fit([each for each in asked if each.fold != fold], model)
        for model in COST_OF_A_WRONG_FIX
        for fold in range(FOLDS)
    }
    for folder in map(str, folders):
        own = [
            (each, answer(each, models[each.model, each.fold]) == each.expect)
            for each in asked
            if each.folder == folder
        ]
        right = np.mean([is_right for each, is_right in own if each.expect])
        false = np.mean([not is_right for each, is_right in own if not each.expect and not each.is_borrowed])
        borrowed = np.mean([not is_right for each, is_right in own if each.is_borrowed] or [0])
        print(
            f"{folder}, each problem left out: top-1 {right:.3f}, false {false:.3f}, other descriptions {borrowed:.3f}"
        )
    WEIGHTS_FILE.write_text(json.dumps({model: fit(asked, model) for model in COST_OF_A_WRONG_FIX}, indent=1) + "\n")


if __name__ == "__main__":
    main()
