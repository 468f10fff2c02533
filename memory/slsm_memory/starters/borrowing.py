"""Fixes that a pattern took from a starter. Until somebody edits them, they are fitted as the starter's own are.

The pattern holds them as plain text, so that it reads well and outlives the starter. Its `starter` field has the
starter's id, and a checksum by which to find them among any that were added since.
"""

from collections.abc import Sequence

from slsm_memory.patterns import Fix, Pattern, checksum

_MAX_FIXES = 30


def mark_of(starter_id: str, fixes: Sequence[Fix]) -> str:
    """For `Pattern.starter`."""
    return f"{starter_id} {checksum(' '.join(repr(tuple(fix)) for fix in fixes))}"


def lender_of(pattern: Pattern) -> str:
    return pattern.starter.partition(" ")[0]


def borrowed_run(pattern: Pattern) -> slice | None:
    """Where they stand among its fixes. None if one of them has been edited."""
    count = min(len(pattern.fixes), _MAX_FIXES)
    runs = (slice(start, end) for start in range(count) for end in range(count, start, -1))
    return next((run for run in runs if mark_of(lender_of(pattern), pattern.fixes[run]) == pattern.starter), None)
