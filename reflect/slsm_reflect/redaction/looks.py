"""Whether a value is a secret, going by its looks. The less its place says, the more its looks must.

From the least to the most demanding, the tests are `is_literal`, `is_unusual`, `is_opaque`, `is_key` and `is_random`.
None tells one digit from another, since shapes are remembered by their text with its digits zeroed.
"""

from functools import lru_cache

from slsm_reflect.compiling import lazy
from slsm_reflect.words import OUTCOMES, is_common

_MIN_RANDOM_CHARS = 12

_STANDS_IN = lazy(
    r"""\$ (?: [({] | (?:[A-Z_][A-Z\d_]*+|[a-z_]++(?:[A-Z][a-z]++)*+|\d|env:\w++) (?![\w$!]) )  # a variable
      | [`<(\\] | [%\#]?\{ | %(?:\w++%|[(sv]) | !(?:Ref|vault|secret)\b                       # a template
      | \.[*+] | \[[\^:] | \[\w-\w | /[/{*] | .*?(?:\*\*\*|\$[{(]|(?i:redacted))            # a regex, or masked
      | (?: \W++ | (?i: x++ | n/a | null | none | nil | true | false | yes | no | on | off | undefined | empty
                      | str | string | x-oauth-basic | \[? (?:filtered|redacted|hidden|masked|secure) \]? ) ) $
      | (?i: (?:your|example|placeholder|insert|paste|replace|change) [a-z_\ -]*+ | [a-z_\ -]+[_\ -]here ) $
      | (?: [A-Z]++ (?:_[A-Z]++)++ | [A-Z]*(?:PASSWORD|PASS|TOKEN|SECRET|KEY) ) $             # as manuals write one
      | [a-z_][\w.]*?[._][a-zA-Z_]++ [(\[] | (?:[A-Z]?[a-z]{2,}+)++ \( [A-Za-z_]*+ $           # a call in source code
      | [A-Z][a-zA-Z]{2,}+ [<\[] (?: [A-Z][a-z] | &?str | bytes )                              # a type
      | (?:self|this|os|process|env|config|settings|secrets|var|req|request|args) \.[A-Za-z_.]++ $
      | (?:[a-z]{2,12}://|(?:arn|env|file|vault):)
      | [\w.$]*(?:Error|Exception) \b | E[A-Z]{2,14} $"""
)
_PATH = lazy(r"@? (?: (?:~|\.\.?)?/ [\w.@/-]++ | [\w./-]+ \.(?:json|pem|key|txt|ya?ml|env|crt|p12|gpg) ) $")
_FILE = lazy(r"/[^/]*\.[a-z]{2,4}$")
_SEPARATORS = lazy(r"[\s_./:,;'()\[\]-]++")
_PLAIN_PIECE = lazy(
    r"""[^\W\d]++ | \d++[a-zA-Z]{0,3} | \w{1,5} | [a-zA-Z]{1,5}\d{1,3} | (?:[A-Z]++[a-z]++\d{0,3}){3,}
      | 0x[\da-fA-F]{1,16}"""
)
_WORDS_AND_NUMBER = lazy(r"(?:[A-Z][a-z]{2,}+[-_.]){1,5} \d++")
_CHOSEN = lazy(
    r"""(?=.*[A-Z]) (?=.*[a-z]) (?=.*\d) (?=.*[!#^*]|.*[$&@%]$) [\w!#$%^&*@-]{8,40} | [A-Z][a-z]{9,}+ \d{2,4}
      | (?:[A-Z][a-z]{2,}+-){2,5} \d++"""
)
_GROUPS = lazy(
    r"(?=.*[A-Z]) (?: (?:[A-Z\d]{4}-){3,7} [A-Z\d]{4} | (?:[A-Z\d]{5}-){3,7} [A-Z\d]{5} )"
)  # as of a licence
_RUN = lazy(rf"[A-Za-z0-9+]{{{_MIN_RANDOM_CHARS},}}")
_PIECE = lazy(r"[A-Z]?[a-z]++ | [A-Z]+(?![a-z]) | \d++")
_SPEAKABLE = lazy(r"(?=[^aeiouyAEIOU]{0,3}[aeiouyAEIOU]) [A-Za-z][a-z]{2,}")
_HEX = lazy(r"(?=[a-fA-F-]*+\d) (?=[\d-]*+[a-fA-F]) [\da-fA-F-]{20,}")

_ENDINGS = ("ed", "ing", "ion", "ions", "ment", "ly", "ble", "ity", "ance", "ence", "ive", "ous", "ent", "ful", "n't")
_SMALL_WORDS = """
    again against also always another anymore below blank both case challenge claims contains credential credentials
    each either else expects given hash here however include instead issuer might needs never once other please prefix
    provide requires same scheme scope seems since some sorry still such takes their then there these they those through
    twice under unless unset until weak were where which
"""
_EVERYDAY = frozenset(_SMALL_WORDS.split())


def stands_in(value: str) -> bool:
    """Whether it is what people write in place of a secret."""
    return bool(_STANDS_IN.match(value) or (_PATH.match(value) and not is_random(value)))


def is_literal(value: str) -> bool:
    """For a place that holds nothing but a secret, or what became of it, as in `token=expired`."""
    return not stands_in(value) and (OUTCOMES.isdisjoint(_SEPARATORS.split(value.lower())) or _is_odd(value))


def is_unusual(value: str) -> bool:
    """For a place where a sentence may go on instead."""
    return len(value) > 4 and not is_prose(value) and is_literal(value)


def is_opaque(value: str) -> bool:
    """For a place that may also hold a name or a number."""
    return _is_odd(value) and is_literal(value)


def is_key(value: str) -> bool:
    """For a place that holds ids and names as often as secrets."""
    is_odd = is_scrambled(value) or is_jumbled(value) or is_random(value.replace("-", "").replace("_", ""))
    return is_odd and is_literal(value) and not _FILE.search(value)


def is_prose(word: str, *, by_ending: bool = True) -> bool:
    """Whether it is a word that the sentences of errors are made of."""
    word = word.lower()
    is_known = word in _EVERYDAY or (by_ending and word.endswith(_ENDINGS))
    return word.replace("'", "").isalpha() and (is_known or is_common(word))


def is_chosen(value: str) -> bool:
    """Whether it is made as people make passwords: of both cases, with a number, and with a sign or a long word."""
    return bool(_CHOSEN.fullmatch(value)) and not stands_in(value)


def is_scrambled(value: str) -> bool:
    """Random, or nearly: one short key in ten happens to look like words, but it still has digits among them."""
    return any(
        _is_random_run(run) or not (run.islower() or run.isupper() or _PLAIN_PIECE.fullmatch(run) or _spoken(run) > 0.7)
        for run in _RUN.findall(value)
    )


def is_jumbled(value: str) -> bool:
    """Letters of one case among digits, as in a hash."""
    runs = [run for run in _RUN.findall(value) if len(run) > 15 and (run.islower() or run.isupper())]
    return bool(_HEX.fullmatch(value)) or any(changes_in(run) > 2 for run in runs)


def is_grouped(value: str) -> bool:
    return bool(_GROUPS.fullmatch(value))


def is_random(value: str) -> bool:
    return any(map(_is_random_run, _RUN.findall(value)))


def changes_in(value: str) -> int:
    """How often it passes from a word or a number to another."""
    return len(_PIECE.findall(value)) - 1


def _is_odd(value: str) -> bool:
    is_plain = all(_PLAIN_PIECE.fullmatch(piece) for piece in _SEPARATORS.split(value) if piece)
    return not is_plain or is_random(value) or bool(_WORDS_AND_NUMBER.fullmatch(value)) or is_grouped(value)


@lru_cache(maxsize=4096)
def _is_random_run(run: str) -> bool:
    """A name from code is made of words that can be spoken. Random text changes its case every letter or two."""
    if min(sum(map(str.isupper, run)), sum(map(str.islower, run))) < 2:
        return False
    pieces, spoken = changes_in(run) + 1, _spoken(run)
    length = len(run) / pieces
    return pieces > 4 and (spoken < 0.25 or (spoken < 0.45 and length < 3.2) or (spoken < 0.7 and length < 2.5))


def _spoken(run: str) -> float:
    return sum(len(piece) for piece in _PIECE.findall(run) if _SPEAKABLE.fullmatch(piece)) / len(run)
