"""How logs spell their levels."""

from slsm_reflect.events import Level

_SPELLINGS = {
    Level.DEBUG: "trace trc trce debug dbg dbug debu verbose vrb fine finer finest silly",
    Level.INFO: "info inf information informational notice note",
    Level.WARNING: "warn warning wrn",
    Level.ERROR: "error err erro eror severe",
    Level.FATAL: "fatal fata ftl critical crit alert emerg emergency panic dpanic",
}
WORDS = {word: level for level, words in _SPELLINGS.items() for word in words.split()}

# These mean a level only where a format says that one stands.
_IN_A_LEVEL_FIELD = WORDS | {
    **dict.fromkeys(("d", "v", "t", "."), Level.DEBUG),
    **dict.fromkeys(("i", "log", "system", "http", "success", "deprecated", "*", "-"), Level.INFO),
    "w": Level.WARNING,
    **dict.fromkeys(("e", "fail", "exception", "parse error", "recoverable fatal error"), Level.ERROR),
    **dict.fromkeys(("f", "c", "fatal error"), Level.FATAL),
}


def level_named(name: str) -> Level | None:
    """Also reads the numbers of pino and Bunyan, and names with a rank such as DEBUG2 or ERROR+4."""
    name = name.strip().lower().removesuffix(".0")
    if name.isascii() and name.isdigit() and len(name) <= 3:
        return _of_number(int(name))
    return _IN_A_LEVEL_FIELD.get(name.rstrip("+0123456789"))


def level_of_priority(priority: int) -> Level | None:
    """Programs' stderr arrives in syslog and the journal as "info" or "notice", so those two state nothing."""
    return (Level.FATAL, Level.FATAL, Level.FATAL, Level.ERROR, Level.WARNING, None, None, Level.DEBUG)[priority % 8]


def level_of_status(status: str) -> Level:
    return Level.ERROR if status.startswith("5") else Level.INFO


def _of_number(number: int) -> Level | None:
    if number < 8:
        return level_of_priority(number) or Level.INFO
    rank = number // 10 if number < 100 else number // 100 + 1  # Monolog counts in hundreds, from one rank lower
    return {3: Level.INFO, 4: Level.WARNING, 5: Level.ERROR}.get(rank, Level.DEBUG if rank < 3 else Level.FATAL)
