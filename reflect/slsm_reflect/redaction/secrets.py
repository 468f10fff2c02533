"""Whether a value is a secret, going by its looks. The less its place says, the more its looks must.

No test here tells one digit from another, since shapes are remembered by their text with its digits zeroed.
"""

from functools import lru_cache

from slsm_reflect.compiling import lazy
from slsm_reflect.words import OUTCOMES

_MIN_RANDOM_CHARS = 12

_STANDS_IN = lazy(
    r"""\$ (?: [({] | (?:[A-Z_][A-Z\d_]*+|[a-z_]++|\d|env:\w++) (?![\w$!]) )   # a variable or a substitution
      | [`<(\\] | [%\#]?\{ | %(?:\w++%|[(sv]) | !(?:Ref|vault|secret)\b        # a template, or a regex
      | (?: \W++ | (?i: x++ | n/a | null | none | nil | true | false | yes | no | on | off | undefined | empty
                      | \[? (?:filtered|redacted|hidden|masked) \]? ) ) $
      | (?i: (?:your|example|placeholder|insert|paste|replace|change) [a-z_\ -]*+
           | (?:[a-z]++[_\ -])++ (?:password|token|secret|key|here) ) $       # what a manual writes in its place
      | [A-Z]++ (?:_[A-Z]++)++ $ | [a-z_][\w.]*?[._][a-zA-Z_]++ [(\[]          # a name or a call in source code
      | (?:self|this|os|process|env|config|settings|secrets|var) \.[A-Za-z_.]++ $
      | (?:[a-z]{2,12}://|(?:arn|env|file|vault):)"""
)
_PATH = lazy(r"@? (?: (?:~|\.\.?)?/ [\w.@/-]++ | [\w./-]+ \.(?:json|pem|key|txt|ya?ml|env|crt|p12|gpg) ) $")
_ERROR_NAME = lazy(r"[\w.$]*(?:Error|Exception) \b | E[A-Z]{2,14} $")
_SEPARATORS = lazy(r"[\s_./:,;'()\[\]-]++")
_PLAIN_PIECE = lazy(r"[^\W\d]++ | \d++[a-zA-Z]{0,3} | \w{1,5} | [a-zA-Z]{1,5}\d{1,3} | (?:[A-Z]++[a-z]++\d{0,3}){3,}")
_RUN = lazy(rf"[A-Za-z0-9+]{{{_MIN_RANDOM_CHARS},}}")
_PIECE = lazy(r"[A-Z]?[a-z]++ | [A-Z]+(?![a-z]) | \d++")
_SPEAKABLE = lazy(r"(?=[^aeiouyAEIOU]{0,3}[aeiouyAEIOU]) [A-Za-z][a-z]{2,}")
_HEX = lazy(r"(?=[a-fA-F-]*+\d) (?=[\d-]*+[a-fA-F]) [\da-fA-F-]{24,}")


def is_literal(value: str) -> bool:
    """For a place that holds nothing but a secret, or something that stands in for one."""
    if _STANDS_IN.match(value) or _ERROR_NAME.match(value) or (_PATH.match(value) and not is_random(value)):
        return False
    return _is_odd(value) or OUTCOMES.isdisjoint(_SEPARATORS.split(value.lower()))  # as in token=expired


def is_opaque(value: str) -> bool:
    """For a place that may also hold a name, a number or the rest of a sentence."""
    return is_literal(value) and _is_odd(value)


def is_key(value: str) -> bool:
    """For a place that holds ids and names as often as secrets."""
    return is_literal(value) and (is_scrambled(value) or bool(_HEX.fullmatch(value)))


def is_scrambled(value: str) -> bool:
    """Random, or nearly: one short key in ten happens to look like words, but it still has digits among them."""
    return any(
        _is_random_run(run) or not (_PLAIN_PIECE.fullmatch(run) or run.islower() or run.isupper() or run.isdigit())
        for run in _RUN.findall(value)
    )


def is_random(value: str) -> bool:
    return any(map(_is_random_run, _RUN.findall(value)))


def _is_odd(value: str) -> bool:
    return is_random(value) or not all(_PLAIN_PIECE.fullmatch(piece) for piece in _SEPARATORS.split(value) if piece)


@lru_cache(maxsize=4096)
def _is_random_run(run: str) -> bool:
    """A name from code is made of words that can be spoken. Random text changes its case every letter or two."""
    if min(sum(map(str.isupper, run)), sum(map(str.islower, run))) < 2:
        return False
    pieces = _PIECE.findall(run)
    spoken = sum(len(piece) for piece in pieces if _SPEAKABLE.fullmatch(piece)) / len(run)
    length = len(run) / len(pieces)
    return len(pieces) > 4 and (spoken < 0.25 or (spoken < 0.45 and length < 3.2) or (spoken < 0.7 and length < 2.5))
