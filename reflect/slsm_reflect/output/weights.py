"""Ranking the lines of a long CI log by learned weights. training/train_weights.py makes them."""

import math
import pkgutil
from collections.abc import Mapping
from functools import cache
from itertools import repeat

from slsm_reflect.output.blocks import block_of_line
from slsm_reflect.output.features import Suspect
from slsm_reflect.output.ranking import Ranked, Tier

_MAX_GUESSES = 3
_FAR_LESS_LIKELY = math.log(100)  # a score is the logarithm of a likelihood


@cache
def shipped_weights() -> dict[str, float]:
    rows = (pkgutil.get_data(__package__, "weights.tsv") or b"").decode().split("\n")
    return {feature: float(weight) for weight, _, feature in (row.partition("\t") for row in rows) if feature}


def likeliest(suspects: list[Suspect], lines: list[str], weights: Mapping[str, float]) -> list[Ranked]:
    """The best few, each with a message of its own."""
    scores = [sum(map(weights.get, suspect.features, repeat(0.0))) for suspect in suspects]
    order = sorted(range(len(scores)), key=lambda index: -scores[index])
    best: dict[str, Ranked] = {}
    for index in order:
        if len(best) == _MAX_GUESSES or scores[index] < scores[order[0]] - _FAR_LESS_LIKELY:
            break
        line, entry, _ = suspects[index]
        entry = entry or Ranked(Tier.TEXT, block_of_line(lines, line))
        best.setdefault(entry.block.message, entry)
    return list(best.values())
