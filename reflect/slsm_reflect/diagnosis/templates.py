"""Templates: messages with placeholders, such as `connect ECONNREFUSED <ip>:5432`.

Log text that would pass for a placeholder, such as `<div>`, is written with a full-width bracket in a template.
"""

from slsm_reflect.compiling import lazy

WILDCARD = "<*>"  # where messages of one cluster differ in a way that no mask foresaw
GAP = " … "  # joins two parts of a cause that stand apart in the log

_NAME = r"(?:[a-z][\w-]{0,40}|\*)"
PLACEHOLDER = f"<{_NAME}>"

_LITERAL_BRACKET = "\N{FULLWIDTH LESS-THAN SIGN}"
_SPLITTER = lazy(f"({PLACEHOLDER})")
_LOOK_ALIKE = lazy(f"<(?!redacted>)(?={_NAME}>)")  # a stored sample has real ones, where its secrets were
_ESCAPED = lazy(f"{_LITERAL_BRACKET}(?={_NAME}>)")


def escaped(text: str) -> str:
    """Text from a log, as a template that has no placeholder yet."""
    return _LOOK_ALIKE.sub(_LITERAL_BRACKET, text) if "<" in text else text


def unescaped(template: str) -> str:
    """For people to read. Placeholders and literal text can no longer be told apart."""
    return _ESCAPED.sub("<", template) if _LITERAL_BRACKET in template else template


def pieces(template: str) -> list[tuple[str, bool]]:
    """Each run of text as the log had it, and whether it is a placeholder."""
    return [(unescaped(text), bool(index % 2)) for index, text in enumerate(_SPLITTER.split(template)) if text]
