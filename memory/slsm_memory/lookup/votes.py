"""What votes do to a match."""

from slsm_memory.playbook.patterns import Pattern

_PRIOR_VOTES = 2  # of each kind, so that one vote says little and forty say much
_POINTS = 20


def merit_of_votes(pattern: Pattern) -> float:
    """In points of score, from -10 to 10."""
    ratio = (pattern.helpful + _PRIOR_VOTES) / (pattern.helpful + pattern.harmful + 2 * _PRIOR_VOTES)
    return _POINTS * (ratio - 0.5)


def vote_warning(pattern: Pattern) -> str | None:
    if pattern.harmful > pattern.helpful:
        return f"mostly voted harmful ({pattern.harmful} of {pattern.helpful + pattern.harmful} votes)"
    return None
