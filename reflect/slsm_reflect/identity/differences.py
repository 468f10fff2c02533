"""Lining up two templates, and judging each place where they differ."""

from collections.abc import Iterator, Sequence
from enum import Enum
from functools import lru_cache
from itertools import product, takewhile
from operator import eq

from slsm_reflect.compiling import lazy
from slsm_reflect.diagnosis.templates import GAP, WILDCARD, escaped, pieces, unescaped
from slsm_reflect.hints import TYPE_CHECKING
from slsm_reflect.identity.relations import Relation
from slsm_reflect.identity.tokens import QUOTES, VALUE, Token, TokenKind, tokens_of
from slsm_reflect.runtimes.stacks import EXCEPTION
from slsm_reflect.tuples import NamedTuple
from slsm_reflect.words import OUTCOMES, PERSONS, SERVICES, TELLING_KEYS, WRAPPING, is_common

if TYPE_CHECKING:
    from slsm_reflect.diagnosis.shapes import Shape

_MIN_SHARED_WORDS = 2
_MAX_NAME_WORDS = 3
_MAX_VALUE_WORDS = 6
_MAX_DOUBTS = 2
_MIN_WRAPPED_WORDS = 4
_OPENING = 3  # tokens
_MAX_CLAUSES = 6
_NAMES_SOMETHING = lazy(r"""["'`‘][^\W\d]{2} | [^\W\d]{2}[._][^\W\d]{2} | <(?:url|path|file|host|str)>""")
_CLAUSE_ENDS = (":", GAP.strip())


class Tie(Enum):
    """What two errors are known to share besides their words."""

    NONE = "nothing"
    SITE = "one function raised both, reached in the same way"
    CALL = "one call from that function into a library raised both"


class _Difference(Enum):
    DATA = "data"
    DOUBTFUL = "a name, unless many values turn up here"
    NAME = "a name from the code, or of a service"
    MEANING = "what happened"


class _Stretch(NamedTuple):
    ours: Sequence[Token]
    theirs: Sequence[Token]
    is_equal: bool


class Comparison(NamedTuple):
    relation: Relation
    template: str = ""  # fits both, if they may be one problem
    shared: int = 0  # words
    doubts: tuple[tuple[str, str], ...] = ()  # the words of each side, wherever they differ in more than data
    has_word_for_value: bool = False  # one has a word where the other has a number or an id


_REWORDED = Comparison(Relation.REWORDED)


def tie_between(one: "Shape", other: "Shape") -> Tie:
    is_one_site = one.site and (one.place, one.site) == (other.place, other.site)
    return Tie.NONE if not is_one_site else Tie.CALL if one.is_in_library else Tie.SITE


@lru_cache(maxsize=4096)
def compare(ours: str, theirs: str, tie: Tie = Tie.NONE) -> Comparison:
    """How two templates stand to each other, by their words alone."""
    stretches = list(_lined_up(*_unwrapped(tokens_of(ours), tokens_of(theirs))))
    shared = sum(len(_words(stretch.ours)) for stretch in stretches if stretch.is_equal)
    differing = sum(min(len(_words(one)), len(_words(other))) for one, other, equal in stretches if not equal)
    needed = 1 if tie is Tie.SITE or EXCEPTION.match(ours) else _MIN_SHARED_WORDS
    is_unlike = shared < max(needed, differing) and tie is not Tie.CALL and not all(each.is_equal for each in stretches)
    template, doubts, may_group = "", list[tuple[str, str]](), not is_unlike
    before: Sequence[Token] = ()
    has_word_for_value = False
    for stretch in stretches:
        if stretch.is_equal:
            template += "".join(map(_common_text, stretch.ours, stretch.theirs))
            before = stretch.ours
            continue
        is_data = tie is Tie.CALL or (tie is Tie.SITE and _may_be_data(stretch, shared))
        difference = _Difference.DATA if is_data else _judge(stretch, before, is_last=stretch is stretches[-1])
        if difference is _Difference.MEANING or (is_unlike and difference is not _Difference.NAME):
            return _as_new_reason(stretches, stretch, before) or _REWORDED
        if difference is not _Difference.DATA:
            doubts.append((_text(stretch.ours), _text(stretch.theirs)))
        has_word_for_value |= bool(_words((*stretch.ours, *stretch.theirs))) and _cue(before) not in PERSONS
        may_group &= difference is not _Difference.NAME
        template += _placeholder_for(stretch)
    if len(doubts) > _MAX_DOUBTS or not (shared or may_group):
        return _REWORDED
    relation = Relation.OTHER_SUBJECT if doubts else Relation.SAME
    return Comparison(relation, template.strip() if may_group else "", shared, tuple(doubts), has_word_for_value)


def shares_sentence(ours: str, theirs: str) -> bool:
    """Whether they share a run of words, and each has words of its own beside it."""
    stretches = list(_lined_up(*_unwrapped(tokens_of(ours), tokens_of(theirs))))
    has_run = any(each.is_equal and len(_words(each.ours)) >= _OPENING for each in stretches)
    return has_run and any(
        not each.is_equal and _plain_words(each.ours) and _plain_words(each.theirs) for each in stretches
    )


def _unwrapped(ours: Sequence[Token], theirs: Sequence[Token]) -> tuple[Sequence[Token], Sequence[Token]]:
    """From where both tell the same, without what came before: a caller's "job 7 failed: ", or an exception's class."""
    our_keys, their_keys = _keys(ours), _keys(theirs)
    for one, other in product(_clause_starts(our_keys), _clause_starts(their_keys)):
        opens_alike = our_keys[one : one + _OPENING] == their_keys[other : other + _OPENING]
        if opens_alike and our_keys[:one] != their_keys[:other]:
            wrappers, rests = (ours[:one], theirs[:other]), (ours[one:], theirs[other:])
            if _is_only_wrapped(wrappers, rests):
                return rests
    return ours, theirs


def _is_only_wrapped(wrappers: tuple[Sequence[Token], ...], rests: tuple[Sequence[Token], ...]) -> bool:
    """The more the wrappers say, the more the rest must say for itself."""
    said = [wrapper for wrapper in wrappers if wrapper and not _is_heading(wrapper)]
    if any(token.kind is not TokenKind.TEXT and _NAMES_SOMETHING.search(token.text) for each in said for token in each):
        return False
    words = min(len(_words(rest)) for rest in rests)
    if len(said) < 2:
        return not said or words >= _MIN_WRAPPED_WORDS
    names_something = any(token.is_word and _NAMES_SOMETHING.search(token.text) for token in rests[0][1:])
    return words > _MIN_WRAPPED_WORDS and names_something and _keys(rests[0]) == _keys(rests[1])


def _keys(tokens: Sequence[Token]) -> list[str]:
    return [token.key for token in tokens]


def _clause_starts(keys: list[str]) -> list[int]:
    return [0, *(index for index, key in enumerate(keys[:-1], 1) if key in _CLAUSE_ENDS)][:_MAX_CLAUSES]


def _is_heading(tokens: Sequence[Token]) -> bool:
    return len(tokens) == 2 and (tokens[0].key in WRAPPING or tokens[0].key.endswith(("error", "exception")))


def _as_new_reason(stretches: list[_Stretch], differing: _Stretch, before: Sequence[Token]) -> Comparison | None:
    """All is the same up to where one of them ends, or where both come to their reason."""
    if sum(len(_words(stretch.ours)) for stretch in takewhile(lambda each: each is not differing, stretches)) < 2:
        return None
    rest = stretches[next(index for index, stretch in enumerate(stretches) if stretch is differing) :]
    ours, theirs = ([token for stretch in rest for token in stretch[side]] for side in (0, 1))  # type: ignore[union-attr]
    if _words(ours) and _words(theirs) and not (before and before[-1].key in _CLAUSE_ENDS):
        return None
    return Comparison(Relation.NEW_REASON, doubts=((_text(ours), _text(theirs)),))


def _text(tokens: Sequence[Token]) -> str:
    return unescaped("".join(token.text for token in tokens)).strip(" :,;.-…" + QUOTES + "’”")


def _lined_up(ours: Sequence[Token], theirs: Sequence[Token]) -> Iterator[_Stretch]:
    """Stretches that are equal and that differ, by turns."""
    if (our_keys := _keys(ours)) == (their_keys := _keys(theirs)):
        yield _Stretch(ours, theirs, True)
        return
    our_end = their_end = 0
    for our_start, their_start, size in equal_blocks(our_keys, their_keys):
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


def equal_blocks(ours: list[str], theirs: list[str]) -> list[tuple[int, int, int]]:
    """Where each starts in both and how long it is, and then an empty one at their ends."""
    head = sum(takewhile(bool, map(eq, ours, theirs)))
    tail = sum(takewhile(bool, map(eq, reversed(ours[head:]), reversed(theirs[head:]))))
    our_end, their_end = len(ours) - tail, len(theirs) - tail
    if set(ours[head:our_end]).isdisjoint(theirs[head:their_end]):
        return [(0, 0, head)] * bool(head) + [(our_end, their_end, tail)] * bool(tail) + [(len(ours), len(theirs), 0)]
    from rapidfuzz.distance import Indel  # it takes 11 ms to import, and most errors differ in one place

    return [(each.a, each.b, each.size) for each in Indel.opcodes(ours, theirs).as_matching_blocks()]


def _may_be_data(stretch: _Stretch, shared: int) -> bool:
    """What varies at one site is data, unless it says what happened: a function may fail in several ways."""
    ours, theirs = _plain_words(stretch.ours), _plain_words(stretch.theirs)
    room = _MAX_VALUE_WORDS if shared > _MIN_SHARED_WORDS else 1
    return max(len(ours), len(theirs)) <= room and OUTCOMES.isdisjoint(ours + theirs)


def _judge(stretch: _Stretch, before: Sequence[Token], *, is_last: bool) -> _Difference:
    fewer, more = sorted((stretch.ours, stretch.theirs), key=lambda side: len(_words(side)))
    if not _words(more):
        return _Difference.DATA
    has_varied = _is_wild(*fewer) and not _words(fewer)
    if not has_varied and any(token.kind is TokenKind.CODE for token in (*fewer, *more)):
        return _Difference.NAME if len(_words(more)) <= _MAX_NAME_WORDS and fewer else _Difference.MEANING
    cue = _cue(before) if len(_words(more)) <= _MAX_NAME_WORDS else None
    plain = _plain_words((*fewer, *more))
    if len(_words(more)) > _MAX_VALUE_WORDS or not OUTCOMES.isdisjoint(plain):
        return _Difference.MEANING
    if not (cue or has_varied) and not SERVICES.keys().isdisjoint(plain):  # there is a user postgres
        return _Difference.NAME if len(_words(more)) == len(_words(fewer)) else _Difference.MEANING
    if len(_words(more)) > 1 and (_has_clause(more) or (is_last and _introduces_cause(before))):
        return _Difference.MEANING
    if _words(fewer) and _follows_telling_key(before):
        return _Difference.MEANING
    if not _words(fewer):
        return _Difference.DATA if _is_value_for(fewer, more, cue, before) else _Difference.MEANING
    return _Difference.DATA if cue in PERSONS else _Difference.DOUBTFUL


def _is_value_for(side: Sequence[Token], words: Sequence[Token], cue: str | None, before: Sequence[Token]) -> bool:
    """Whether words are data, given that the other template has data, or nothing, in their place."""
    if not any(token.key == VALUE for token in side):
        return bool(cue) and before[-1].key == "=" and len(_words(words)) == 1
    return _is_wild(*side) or bool(cue) or (len(_words(words)) <= _MAX_NAME_WORDS and _has_name(words))


def _has_name(side: Sequence[Token]) -> bool:
    return any(token.is_word and (token.kind is TokenKind.QUOTED or not is_common(token.key)) for token in side)


def _cue(before: Sequence[Token]) -> str | None:
    """What says that a name follows, as in "user ann", "user: ann" and "rhost=ann"."""
    keys = ["", "", *(token.key for token in before)]
    if keys[-1] == "=":
        return None if _follows_telling_key(before) else keys[-2] if keys[-2] in PERSONS else "="
    word = keys[-2] if keys[-1] in (":", "(", "[") else keys[-1]
    return word if word in PERSONS else None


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
