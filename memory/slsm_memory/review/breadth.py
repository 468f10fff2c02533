"""What else a regex would catch: other errors seen here, errors known to be unrelated, and healthy output."""

from collections.abc import Iterable

from slsm_memory.playbook.regexes import compile_pattern
from slsm_memory.store.problems import Overlap
from slsm_reflect.problems.cause import place_fits
from slsm_reflect.propose.breadth import HEALTHY_OUTPUT, UNRELATED_ERRORS
from slsm_reflect.propose.regexes import Trial

_ALL_STOCK = "\n".join((*HEALTHY_OUTPUT, *(error for row in UNRELATED_ERRORS for error in row)))


def trial_for(place: str, others: Iterable[Overlap]) -> Trial:
    """For the regexes that a pattern with this place might have."""
    rivals = [other.cause for other in others if place_fits(place, other.place)]
    return Trial(_search, rivals, lambda regex: not place and bool(_stock_catches(regex)), has_place=bool(place))


def _search(regex: str, text: str) -> tuple[int, int] | None:
    return compile_pattern(regex).search(text)


def _stock_catches(regex: str) -> list[Overlap]:
    search = compile_pattern(regex).search
    if "^" not in regex and "$" not in regex and not search(_ALL_STOCK):
        return []
    healthy = [Overlap("healthy", line) for line in HEALTHY_OUTPUT if search(line)]
    return healthy + [Overlap("unrelated", error) for row in UNRELATED_ERRORS if all(map(search, row)) for error in row]
