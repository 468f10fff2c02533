"""Many patterns as one piece of native code, which says how far a text matches them."""

import re
from collections.abc import Callable, Iterable
from itertools import groupby, takewhile

Reach = Callable[[bytes, int, int], int]  # given a text, a start and an end: where the match at the start ends

_NOTHING = rb"[^\x00-\xff]"
_BETWEEN_FIELDS = re.compile(rb"(?=\\ |,)")
_MAX_FORKS = 40  # one inside another
_MAX_AUTOMATON_BYTES = 64 << 20


def any_of(patterns: Iterable[bytes]) -> bytes:
    """What they start with in common is matched once. A pattern may have no group around a space or a comma."""
    rows = sorted(map(_BETWEEN_FIELDS.split, patterns), reverse=True)  # a longer one is tried before its own start
    return _factored(rows, _MAX_FORKS) if rows else _NOTHING


def compiled(source: bytes) -> Reach:
    """The source must match the empty text, and be possessive wherever backtracking would be slow.

    PCRE2's machine code is three times as fast as RE2, which takes the sources that are too large for it.
    """
    if not source:
        return lambda text, start, end: start
    import pcre2

    try:
        search = pcre2.compile(rb"\G" + source, jit=True).search  # `match` would not use the machine code
    except pcre2.LibraryError:
        return _by_re2(source)

    def reach(text: bytes, start: int, end: int) -> int:
        try:
            return int(search(text, start, end).end())
        except pcre2.LibraryError:  # it ran out of stack or of steps, so the caller reads the line itself
            return start

    return reach


def _by_re2(source: bytes) -> Reach:
    """It needs no possessive repeats, and has no lookahead: it takes in what the source only looks at."""
    import re2

    source = source.replace(b"*+", b"*").replace(b"++", b"+").replace(b"(?=", b"(?:")
    options = re2.Options()
    options.encoding, options.longest_match = re2.Options.Encoding.LATIN1, True
    options.max_mem, options.log_errors = _MAX_AUTOMATON_BYTES, False
    match = re2.compile(source, options).match
    re2.purge()  # or it would keep every automaton that this one replaces
    return lambda text, start, end: int(match(text, start, end).end())


def _factored(rows: list[list[bytes]], forks: int) -> bytes:
    if len(rows) == 1 or not forks:
        return b"(?:%s)" % b"|".join(map(b"".join, rows))
    shared = [one for one, _ in takewhile(lambda pair: pair[0] == pair[1], zip(rows[0], rows[-1], strict=False))]
    branches = groupby((row[len(shared) :] for row in rows), key=lambda rest: rest[:1])
    return b"%s(?:%s)" % (b"".join(shared), b"|".join(_factored(list(each), forks - 1) for _, each in branches))
