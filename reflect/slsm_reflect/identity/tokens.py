"""Templates as lists of tokens, and the keys under which similar ones are found."""

from enum import Enum
from functools import lru_cache
from itertools import pairwise, takewhile
from zlib import crc32

from slsm_reflect.compiling import lazy
from slsm_reflect.diagnosis.templates import PLACEHOLDER, WILDCARD
from slsm_reflect.tuples import NamedTuple
from slsm_reflect.words import CODE_NOUNS, PERSONS, is_common

VALUE = "<>"  # the key of every token that is data
QUOTES = "\"'`‘“"

_PUNCTUATION = r"=:,;(){}\[\]|\"`"
_VALUE = rf"[^\s{_PUNCTUATION}<]*+ {PLACEHOLDER} [^\s{_PUNCTUATION}]*+"
_QUOTED_VALUE = r"""["'`‘“] [^\s"'`’”<]{0,120}+ < [^\s"'`’”]{0,120} ["'`’”] (?!\w)"""
_TOKEN = lazy(
    rf"""\s*+ (?: (?P<subject> ["'`‘“]? (?:[a-z]++:/)? /[\w./-]++ (?=<path>)  # a host or a folder that was kept
                             | [^\W\d]{{3}}[\w./-]*+ (?=<) )  # the name before a number
                | (?P<value> (?:{_QUOTED_VALUE}|{_VALUE}) (?: (?:,\ ?|[:\ ]) (?:{_QUOTED_VALUE}|{_VALUE}) )*+ )
                | ["'`‘“] (?P<quoted> [^\s"'`’”]{{0,120}} ) ["'`’”] (?!\w)
                | (?P<text> [^\s{_PUNCTUATION}]+? (?= [.!?]?(?:[\s{_PUNCTUATION}]|$) ) | \S ) )"""
)
_BARE = lazy(r"""[^\s"'`‘’“”]++""")
_CONSTANT = lazy(r"[A-Z]{2,}+(?:_[A-Z\d]++)++ | \$\w++")
_IS_LACKING = lazy(r"\ (?:is\ not\ (?:set|defined|configured|a\ function)|is\ (?:undefined|required)|must\ be\ set)")
_COUNTED_WORDS = 4  # "3 new jobs are stuck"
_SINGULAR_VERBS = {"are": "is", "were": "was", "have": "has", "do": "does", "does": "does"}
_ENDING = lazy(r"(?<=[a-z]{3}) (?: ies | y | e | es | (?<!s)s ) $")  # what is left is the same for one and for many


class TokenKind(Enum):
    TEXT = "a word or a mark"
    VALUE = "data"
    QUOTED = "a quoted word, which may be a name or data"
    CODE = "a name from the code"


class Token(NamedTuple):
    key: str  # what is compared
    text: str  # as the template has it, with the space before it
    kind: TokenKind
    is_word: bool


@lru_cache(maxsize=4096)
def tokens_of(template: str) -> tuple[Token, ...]:
    """A run of values is one token, so that the length of a list does not matter."""
    tokens: list[Token] = []
    lacking = {match.start() for match in _IS_LACKING.finditer(template)}
    noun = ""  # the word before, if only a colon, a bracket or "named" stands between
    for match in _TOKEN.finditer(template):
        name = match["text"] or match["quoted"] or match["subject"] or ""
        key = name.lower()
        is_word = key.isalpha() or any(map(str.isalnum, key)) or bool(match["quoted"])
        if match["text"] and not is_word:
            kind = TokenKind.TEXT
        elif is_word and (match.end() in lacking or _is_code(name, noun, is_quoted=not match["text"])):
            kind = TokenKind.CODE
        elif match["text"] or match["subject"]:
            kind = TokenKind.TEXT
        elif is_word and not (tokens and tokens[-1].key in (":", "=")):  # after those comes the input that was refused
            kind = TokenKind.QUOTED
        else:
            key, kind, is_word = VALUE, TokenKind.VALUE, False
        tokens.append(Token(key, match[0], kind, is_word))
        noun = noun if key in (":", "(", "named") else key.rpartition(".")[2] if kind is not TokenKind.QUOTED else ""
    return tuple(tokens)


def keys_in_any_number(template: str) -> list[str]:
    """Its tokens' keys, which are the same for "1 job is stuck" and "3 jobs are stuck"."""
    tokens = tokens_of(template)
    keys = [token.key for token in tokens]
    for count in (index for index, token in enumerate(tokens) if token.text.strip() == "<num>"):
        before = range(max(count - 1, 0), count)  # "there are 3"
        after = takewhile(lambda index: tokens[index].is_word, range(count + 1, len(tokens))[:_COUNTED_WORDS])
        for index in before:
            keys[index] = _SINGULAR_VERBS.get(keys[index], keys[index])
        for index in (index for index in after if tokens[index].kind is TokenKind.TEXT):
            keys[index] = _SINGULAR_VERBS.get(keys[index]) or _ENDING.sub("", keys[index])
    return keys


def persons_in(template: str) -> list[Token]:
    """The names that follow a word such as "user"."""
    return [
        name
        for cue, name in pairwise(tokens_of(template))
        if cue.key in PERSONS and name.is_word and (name.kind is TokenKind.QUOTED or not is_common(name.key))
    ]


def without_persons(template: str) -> str:
    persons = persons_in(template)
    texts = (_BARE.sub(WILDCARD, each.text) if each in persons else each.text for each in tokens_of(template))
    return "".join(texts) if persons else template


def code_names(template: str) -> list[str]:
    return [token.key for token in tokens_of(template) if token.kind is TokenKind.CODE]


def _is_code(name: str, noun: str, *, is_quoted: bool) -> bool:
    if noun in CODE_NOUNS and name[0] != "/":
        return is_quoted or not is_common(name)
    return not name.isalpha() and bool(_CONSTANT.fullmatch(name))


def index_keys(template: str, scope: str = "") -> set[int]:
    """Two templates that differ in a place or two share at least one of these, if they have the same scope."""
    tokens = tokens_of(template)
    words = [token.key for token in tokens if token.is_word and token.kind is not TokenKind.QUOTED]
    outline = " ".join(token.key if token.kind is TokenKind.TEXT else VALUE for token in tokens)
    ends = (f"^{words[:2]}", f"${words[-2:]}", f"^${words[:1]}{words[-1:]}") if len(words) > 1 else ()
    pairs = sorted(key_of(f"{first} {second}", scope) for first, second in pairwise(words[1:-1]))
    names = (template,) if any(token.kind in (TokenKind.CODE, TokenKind.QUOTED) for token in tokens) else ()
    return {key_of(text, scope) for text in (*names, outline, *ends)} | set(pairs[:2])


def key_of(*texts: str) -> int:
    return crc32("\n".join(texts).encode(errors="replace"))
