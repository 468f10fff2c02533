"""Templates as lists of tokens, and the keys under which similar ones are found."""

from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple
from zlib import crc32

from slsm_reflect.compiling import lazy
from slsm_reflect.problems.templates import PLACEHOLDER

VALUE = "<>"  # the key of every token that is data

_PUNCTUATION = r"=:,;(){}\[\]|\"`"
_VALUE = rf"""(?: ["'`‘“] [^\s"'`’”]{{0,120}} ["'`’”] (?!\w)
                | [^\s{_PUNCTUATION}<]*+ {PLACEHOLDER} [^\s{_PUNCTUATION}]*+ )"""
_TOKEN = lazy(
    rf"""\s*+ (?: (?P<value> {_VALUE} (?: (?:,\ ?|[:\ ]) {_VALUE} )*+ )
                | (?P<text> [^\s{_PUNCTUATION}]+? (?= [.!?]?(?:[\s{_PUNCTUATION}]|$) ) | \S ) )"""
)


class Token(NamedTuple):
    key: str  # what is compared
    text: str  # as the template has it, with the space before it

    def is_word(self) -> bool:
        return any(map(str.isalnum, self.key))


@lru_cache(maxsize=4096)
def tokens_of(template: str) -> tuple[Token, ...]:
    """A run of values is one token, so that the length of a list does not matter."""
    return tuple(Token((match["text"] or VALUE).lower(), match[0]) for match in _TOKEN.finditer(template))


def index_keys(template: str) -> set[int]:
    """Two templates that differ in a place or two share at least one of these."""
    tokens = tokens_of(template)
    words = [token.key for token in tokens if token.is_word()]
    ends = (f"^{words[:2]}", f"${words[-2:]}", f"^${words[:1]}{words[-1:]}") if len(words) > 1 else ()
    pairs = sorted(_hashed(f"{first} {second}") for first, second in pairwise(words[1:-1]))
    return {_hashed(" ".join(token.key for token in tokens)), *map(_hashed, ends), *pairs[:2]}


def _hashed(text: str) -> int:
    return crc32(text.encode(errors="replace"))
