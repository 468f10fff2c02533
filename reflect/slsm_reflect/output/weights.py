"""Ranking the lines of a long CI log by learned weights. training/train_weights.py makes them."""

import math
import pkgutil
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import repeat

from slsm_reflect.output.blocks import block_of_line
from slsm_reflect.output.features import Standing, Suspect
from slsm_reflect.output.ranking import Ranked, Tier

_MAX_GUESSES = 3
_FAR_LESS_LIKELY = math.log(100)  # a score is the logarithm of a likelihood


@cache
def shipped_weights() -> dict[str, float]:
    rows = (pkgutil.get_data(__package__, "weights.tsv") or b"").decode().split("\n")
    return {feature: float(weight) for weight, _, feature in (row.partition("\t") for row in rows) if feature}


def likeliest(suspects: list[Suspect], lines: list[str], weights: Mapping[str, float]) -> list[Ranked]:
    return best_of(suspects, [sum(map(weights.get, each.features, repeat(0.0))) for each in suspects], lines)


def best_of(suspects: list[Suspect], scores: Sequence[float], lines: list[str]) -> list[Ranked]:
    """The best few, each with a message of its own. None if the steps that failed said nothing.

    Neither a wrapper nor a notice leads while those steps have an error.
    """
    standings = {suspect.standing for suspect in suspects if suspect.in_failed_step}
    if not standings:
        return []
    order = sorted(zip(scores, suspects, strict=True), key=lambda pair: -pair[0])
    if Standing.REPORTED in standings or Standing.ERROR in standings:
        leader = next(pair for pair in order if pair[1].standing not in (Standing.WRAPPER, Standing.NOTICE))
        order.insert(0, leader)
    best: dict[str, Ranked] = {}
    for score, suspect in order:
        if len(best) == _MAX_GUESSES or score < order[0][0] - _FAR_LESS_LIKELY:
            break
        entry = suspect.entry or Ranked(Tier.TEXT, block_of_line(lines, suspect.line))
        best.setdefault(entry.block.message, entry)
    return list(best.values())
