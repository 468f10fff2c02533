"""Lining up two templates, and judging each place where they differ."""

from collections.abc import Iterator, Sequence
from enum import Enum
from typing import NamedTuple

from rapidfuzz.distance import Indel

from slsm_reflect.diagnosis.templates import WILDCARD, escaped, pieces
from slsm_reflect.identity.tokens import QUOTES, VALUE, Token, TokenKind, tokens_of
from slsm_reflect.runtimes.stacks import EXCEPTION
from slsm_reflect.words import CUES, OUTCOMES, SERVICES, TELLING_KEYS, WRAPPING, is_common

_MIN_SHARED_WORDS = 2
_MAX_NAME_WORDS = 3
_MAX_VALUE_WORDS = 6
_MAX_DOUBTS = 2


class Tie(Enum):
    """What two errors are known to share besides their words."""

    NONE = "nothing"
    SITE = "one function raised both, reached in the same way"
    CALL = "one call from that function into a library raised both"


class _Verdict(Enum):
    DATA = "data"
    DOUBTFUL = "doubtful"  # data only if many values turn up here
    MEANING = "meaning"


class _Stretch(NamedTuple):
    ours: Sequence[Token]
    theirs: Sequence[Token]
    is_equal: bool


class Comparison(NamedTuple):
    template: str  # fits both
    shared: int  # words
    doubts: list[tuple[str, str]]  # the words of each side, wherever nothing yet shows them to be data


def compare(ours: str, theirs: str, tie: Tie = Tie.NONE) -> Comparison | None:
    """None if they are different problems, whatever else turns up."""
    stretches = list(_lined_up(tokens_of(ours), tokens_of(theirs)))
    shared = sum(len(_words(stretch.ours)) for stretch in stretches if stretch.is_equal)
    differing = sum(min(len(_words(one)), len(_words(other))) for one, other, equal in stretches if not equal)
    needed = 1 if tie is Tie.SITE or EXCEPTION.match(ours) else _MIN_SHARED_WORDS
    if shared < max(needed, differing) and tie is not Tie.CALL and not all(each.is_equal for each in stretches):
        return None
    template, doubts = "", []
    before: Sequence[Token] = ()
    for stretch in stretches:
        if stretch.is_equal:
            template += "".join(map(_common_text, stretch.ours, stretch.theirs))
            before = stretch.ours
            continue
        is_data = tie is Tie.CALL or (tie is Tie.SITE and _may_be_data(stretch, shared))
        verdict = _Verdict.DATA if is_data else _judge(stretch, before, is_last=stretch is stretches[-1])
        if verdict is _Verdict.MEANING:
            return None
        if verdict is _Verdict.DOUBTFUL:
            doubts.append((" ".join(_words(stretch.ours)), " ".join(_words(stretch.theirs))))
        template += _placeholder_for(stretch)
    return Comparison(template.strip(), shared, doubts) if len(doubts) <= _MAX_DOUBTS else None


def _lined_up(ours: Sequence[Token], theirs: Sequence[Token]) -> Iterator[_Stretch]:
    """Stretches that are equal and that differ, by turns."""
    our_end = their_end = 0
    blocks = Indel.opcodes([token.key for token in ours], [token.key for token in theirs]).as_matching_blocks()
    for our_start, their_start, size in blocks:
        one, other = ours[our_start : our_start + size], theirs[their_start : their_start + size]
        differs_before = (our_start, their_start) != (our_end, their_end)
        differs_after = (our_start + size, their_start + size) != (len(ours), len(theirs))
        # A wildcard beside a difference is part of it: it may stand for several words.
        head = int(size > 0 and differs_before and _is_wild(one[0], other[0]))
        tail = int(size > head and differs_after and _is_wild(one[-1], other[-1]))
        if size and head + tail == size:
            continue
        if differs_before:
            yield _Stretch(ours[our_end : our_start + head], theirs[their_end : their_start + head], False)
        if size:
            yield _Stretch(one[head : size - tail], other[head : size - tail], True)
        our_end, their_end = our_start + size - tail, their_start + size - tail


def _may_be_data(stretch: _Stretch, shared: int) -> bool:
    """What varies at one site is data, unless it says what happened: a function may fail in several ways."""
    ours, theirs = _plain_words(stretch.ours), _plain_words(stretch.theirs)
    room = _MAX_VALUE_WORDS if shared > _MIN_SHARED_WORDS else 1
    return max(len(ours), len(theirs)) <= room and OUTCOMES.isdisjoint(ours + theirs)


def _judge(stretch: _Stretch, before: Sequence[Token], *, is_last: bool) -> _Verdict:
    fewer, more = sorted((stretch.ours, stretch.theirs), key=lambda side: len(_words(side)))
    if not _words(more):
        return _Verdict.DATA
    has_varied = _is_wild(*fewer) and not _words(fewer)
    if not has_varied and any(token.kind is TokenKind.CODE for token in (*fewer, *more)):
        return _Verdict.MEANING
    cue = _cue(before) if len(_words(more)) <= _MAX_NAME_WORDS else None
    plain = _plain_words((*fewer, *more))
    if len(_words(more)) > _MAX_VALUE_WORDS or not OUTCOMES.isdisjoint(plain):
        return _Verdict.MEANING
    if not (cue or has_varied) and not SERVICES.keys().isdisjoint(plain):  # there is a user postgres
        return _Verdict.MEANING
    if len(_words(more)) > 1 and (_has_clause(more) or (is_last and _introduces_cause(before))):
        return _Verdict.MEANING
    if _words(fewer) and _follows_telling_key(before):
        return _Verdict.MEANING
    if not _words(fewer):
        return _Verdict.DATA if _is_value_for(fewer, more, cue) else _Verdict.MEANING
    return _Verdict.DATA if cue and (_has_name(fewer) or _has_name(more)) else _Verdict.DOUBTFUL


def _is_value_for(side: Sequence[Token], words: Sequence[Token], cue: str | None) -> bool:
    """Whether words are data, given that the other template has data, or nothing, in their place."""
    if not any(token.key == VALUE for token in side):
        return cue == "=" and len(_words(words)) == 1
    return _is_wild(*side) or bool(cue) or (len(_words(words)) <= _MAX_NAME_WORDS and _has_name(words))


def _has_name(side: Sequence[Token]) -> bool:
    return any(token.is_word and (token.kind is TokenKind.QUOTED or not is_common(token.key)) for token in side)


def _cue(before: Sequence[Token]) -> str | None:
    """What says that a name follows, as in "user ann", "user: ann" and "rhost=ann"."""
    keys = ["", "", *(token.key for token in before)]
    if keys[-1] == "=":
        return None if _follows_telling_key(before) else "="
    word = keys[-2] if keys[-1] in (":", "(", "[") else keys[-1]
    return word if word in CUES else None


def _follows_telling_key(before: Sequence[Token]) -> bool:
    return len(before) > 1 and before[-1].key in ("=", ":") and before[-2].key.rpartition("_")[2] in TELLING_KEYS


def _introduces_cause(before: Sequence[Token]) -> bool:
    if len(before) < 2 or before[-1].key != ":":
        return False
    return any(token.key in WRAPPING or token.key.endswith(("error", "exception")) for token in before)


def _has_clause(side: Sequence[Token]) -> bool:
    return any(token.key in (":", "=") for token in side)


def _words(tokens: Sequence[Token]) -> list[str]:
    return [token.key for token in tokens if token.is_word]


def _plain_words(tokens: Sequence[Token]) -> list[str]:
    return [token.key for token in tokens if token.is_word and token.kind is TokenKind.TEXT]


def _is_wild(*tokens: Token) -> bool:
    return any(WILDCARD in token.text for token in tokens)


def _placeholder_for(stretch: _Stretch) -> str:
    tokens = (*stretch.ours, *stretch.theirs)
    placeholder = WILDCARD if _words(tokens) or _is_wild(*tokens) else "<value>"
    ends = {(token.text.strip()[0], token.text[-1]) for token in tokens}
    if len(stretch.ours) == len(stretch.theirs) == len(ends) == 1 and (quotes := ends.pop())[0] in QUOTES:
        placeholder = placeholder.join(quotes) if not quotes[1].isalnum() and quotes[1] not in "/>" else placeholder
    return _space_before(tokens[0]) + placeholder


def _common_text(ours: Token, theirs: Token) -> str:
    if ours.key != VALUE or ours.text == theirs.text:
        return ours.text
    one, other = pieces(ours.text), pieces(theirs.text)
    if _outline(one) == _outline(other):
        pairs = zip(one, other, strict=True)
        return "".join(_common_placeholder(a, b) if is_slot else escaped(a) for (a, is_slot), (b, _) in pairs)
    first, second = ours.text.strip(), theirs.text.strip()
    if first[0] == second[0] and first[0] in QUOTES and first[-1] == second[-1] and " " not in first + second:
        return f"{_space_before(ours)}{first[0]}{WILDCARD if _is_wild(ours, theirs) else '<str>'}{first[-1]}"
    return _space_before(ours) + (WILDCARD if _is_wild(ours, theirs) else "<value>")


def _outline(parts: list[tuple[str, bool]]) -> list[str | None]:
    return [None if is_placeholder else text for text, is_placeholder in parts]


def _common_placeholder(*texts: str) -> str:
    kinds = set(texts)
    widest = (kind for kind in (WILDCARD, "<str>") if kind in kinds)
    alike = {"<ip>": "<host>", "<num>": "<id>", "<uuid>": "<id>", "<file>": "<path>"}
    families = kinds if len(kinds) == 1 else {alike.get(kind, kind) for kind in kinds}
    return next(widest, families.pop() if len(families) == 1 else "<value>")


def _space_before(token: Token) -> str:
    return " " if token.text[0] == " " else ""
