"""The user's additions to the built-in rules."""

from slsm_reflect.tuples import NamedTuple


class Mask(NamedTuple):
    name: str
    pattern: str


class Rules(NamedTuple):
    """Regexes in RE2 syntax. They stay text until they are used, so a look-up with none compiles nothing."""

    formats: tuple[str, ...] = ()  # match a whole line; groups `message`, and optionally `level` and `time`
    masks: tuple[Mask, ...] = ()
    ignore: tuple[str, ...] = ()
    secrets: tuple[str, ...] = ()  # the first group, or else the whole match, is the secret


NO_RULES = Rules()
