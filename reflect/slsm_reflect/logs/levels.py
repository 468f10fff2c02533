"""How logs spell their levels."""

from slsm_reflect.events import Level

_SPELLINGS = {
    Level.DEBUG: "trace trc trce trac debug dbg dbug debu verbose vrb fine finer finest silly",
    Level.INFO: "info inf information informational notice note noti",
    Level.WARNING: "warn warning wrn",
    Level.ERROR: "error err erro eror severe",
    Level.FATAL: "fatal fata ftl critical crit crt alert emerg emergency panic pani dpanic",
}
WORDS = {word: level for level, words in _SPELLINGS.items() for word in words.split()}
LETTERS = {
    **dict.fromkeys("DVT", Level.DEBUG),
    **dict.fromkeys("IN", Level.INFO),
    "W": Level.WARNING,
    "E": Level.ERROR,
    **dict.fromkeys("FC", Level.FATAL),
}

# These mean a level only where a format says that one stands.
_IN_A_LEVEL_FIELD = WORDS | {
    **{letter.lower(): level for letter, level in LETTERS.items()},
    ".": Level.DEBUG,
    **dict.fromkeys(("log", "system", "http", "success", "config", "deprecated", "*", "-"), Level.INFO),
    **dict.fromkeys(("fail", "exception", "parse error", "recoverable fatal error"), Level.ERROR),
    "fatal error": Level.FATAL,
}


def level_named(name: str) -> Level | None:
    """Also reads the numbers of syslog, pino and Monolog, and names with a rank such as DEBUG2 or ERROR+4."""
    name = name.strip().lower().removesuffix(".0")
    if name.isascii() and name.isdigit() and len(name) <= 3:
        return _of_number(int(name))
    return _IN_A_LEVEL_FIELD.get(name.rstrip("+0123456789"))


def level_of_priority(priority: int) -> Level | None:
    """Programs' stderr arrives in syslog and the journal as "info" or "notice", so those two state nothing."""
    return (Level.FATAL, Level.FATAL, Level.FATAL, Level.ERROR, Level.WARNING, None, None, Level.DEBUG)[priority % 8]


def level_of_status(status: str) -> Level:
    return Level.ERROR if status.startswith("5") else Level.INFO


def level_of_opentelemetry(number: int) -> Level | None:
    return _ranked(number, (9, 13, 17, 21)) if number else None


def level_of_google(number: int) -> Level | None:
    return _ranked(number, (200, 400, 500, 600)) if number else None


def _of_number(number: int) -> Level:
    if number < 8:
        return level_of_priority(number) or Level.INFO
    return _ranked(number, (30, 40, 50, 60) if number < 100 else (200, 300, 400, 500))


def _ranked(number: int, starts: tuple[int, int, int, int]) -> Level:
    """Given where INFO and each higher level start."""
    return list(Level)[sum(number >= start for start in starts)]
