"""Templates: messages with placeholders, such as `connect ECONNREFUSED <ip>:5432`."""

from slsm_reflect.compiling import lazy

WILDCARD = "<*>"  # where messages of one cluster differ in a way that no mask foresaw
GAP = " … "  # joins two parts of a cause that stand apart in the log
PLACEHOLDER = r"<(?:[a-z][\w-]{0,40}|\*)>"

_SPLITTER = lazy(f"({PLACEHOLDER})")


def pieces(template: str) -> list[tuple[str, bool]]:
    """Each run of text, and whether it is a placeholder."""
    return [(text, bool(index % 2)) for index, text in enumerate(_SPLITTER.split(template)) if text]
