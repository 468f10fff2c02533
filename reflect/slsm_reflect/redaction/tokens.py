"""Secrets that are known by their own form, wherever they stand."""

import re
from collections.abc import Iterator

from slsm_reflect.compiling import lazy
from slsm_reflect.redaction.looks import changes_in, is_chosen, is_jumbled, is_opaque, is_random, is_scrambled
from slsm_reflect.redaction.names import ID_PREFIXES, held_by, names_an_id, speaks_of_secret, words_of
from slsm_reflect.redaction.rule import Secret, Span, line_before, matches_of
from slsm_reflect.redaction.vendors import PREFIXES, SUFFIXES

_MIN_TOKEN_CHARS = 24  # for random text with nothing around it that speaks of a secret
_MAX_OBJECT_ID_CHARS = 32

_HASHES = frozenset(("hash", "md5", "sha", "checksum", "digest", "integrity", "fingerprint"))

_LONG_WORD = lazy(r"(?<![\w-]) (?=[\w.~$-]{12}) [\w-]++ (?:[.~$]++[\w-]++)*+ (?:={1,2}(?!\w))?", re.ASCII)
_HASH_OR_SYMBOL = lazy(
    r"sha\d+[-_] | _[ZR][A-Z\d] | .*\.[a-z]{1,4}$ | [\w-]+-\d++(?:\.\d++)++- | iVBORw | eyJ[\w-]*+=*+$ | AAAA[BCE]"
)
_OBJECT_ID = lazy(r"[a-z]{2,5}_[A-Za-z0-9]++")  # such as cus_… and pi_…
_PREFIXED_KEY = lazy(
    r"""(?: [a-z]{2,10}_(?:[a-z\d]{1,6}_)? | (?:[A-Z]{2,6}|key|token)- ) (?=[a-zA-Z]*+\d)
        (?: [a-z\d]{32,}+ | [A-Z\d]{32,}+ | [a-f\d]{20,}+-[a-f\d]{20,}+ )"""
)
_FLAG = lazy(r"""\ -[A-Za-z] (?:\ {1,3}["']?|["'],\ ?b?["'])? $""")
_PLAIN_SEGMENT = lazy(r"(?:^|/)[a-z]{3,}(?:/|$)")
_BASE64_SO_FAR = lazy(r"(?<=[\s=:\"'])[A-Za-z0-9+/]*[+/][A-Za-z0-9+/]*$")
_REST_OF_BASE64 = lazy(r"[A-Za-z0-9/]{0,200}+ (?:\+|=(?!\w))")  # which a path has not
_DIGIT = lazy(r"\d")

_CARD = r"(\d(?<![\w.-]\d) \d{3} (?: \d{9,15}+ | (?:[\ -]\d{3,6}+){2,4}+ )) (?![\w-]|\.\d|\ (?:[nmu]?s|bytes)\b)"
_CARD_LABELS = ("card", "cards", "pan", "cc", "ccnum", "cardnumber", "creditcard")
_COUNTS = ("seq", "sequence", "size", "time", "ts", "at", "seed", "expected", "got", "limit")
_ISSUED = lazy(r"(?:2[2-7]|35|[456]\d)\d{14} | 3[47]\d{13} | 3[068]\d{12} | 62\d{15,17}")
_GROUPS = ([4, 4, 4, 4], [4, 6, 5], [4, 6, 4], [4, 4, 4, 4, 3])


def _words_before(text: str, position: int) -> list[str]:
    return words_of(line_before(text, position))


def _is_called_an_id(text: str, position: int) -> bool:
    before = line_before(text, position, 120)
    before = _BASE64_SO_FAR.sub("", before) if "+" in before or _REST_OF_BASE64.match(text, position) else before
    words = [word for word in words_of(before[-60:]) if word not in ("is", "was", "not", "found", "some", "invalid")]
    last = words[-1] if words else ""
    is_public_key = (last == "key" and not held_by(" ".join(words[-2:]))[0]) or "ssh" in words[-2:]
    is_owner = last.removesuffix("s") in ("user", "customer", "account") and not before.endswith(("-user ", "-user="))
    is_compared = not _HASHES.isdisjoint(words_of(before)) and not speaks_of_secret(words)
    return names_an_id(last) or is_public_key or is_owner or is_compared or before.endswith("/d/")


def _is_token(value: str, text: str, span: Span) -> bool:
    if not is_scrambled(value) or _HASH_OR_SYMBOL.match(value) or _is_called_an_id(text, span[0]):
        return False
    if value.startswith(ID_PREFIXES) or names_an_id(value.replace("-", "_").partition("_")[0]):
        return False
    before = line_before(text, span[0])
    if speaks_of_secret(words_of(before)) or _FLAG.search(before) or text.startswith("@", span[1]):
        return True
    return len(value) >= (_MAX_OBJECT_ID_CHARS if _OBJECT_ID.fullmatch(value) else _MIN_TOKEN_CHARS) and is_random(
        value
    )


def _is_vendors(word: str) -> bool:
    """Its prefix is not enough, as `hf_hub_download` shows."""
    if not word.startswith(PREFIXES):
        return len(word) > 32 and word.endswith(SUFFIXES) and (is_jumbled(word) or is_random(word))
    rest = word.removeprefix(next(filter(word.startswith, PREFIXES)))
    is_unbroken = any(len(piece) > 15 for piece in words_of(rest)) or len(_DIGIT.findall(rest)) > 15
    is_unbroken |= rest.isalnum() and (not rest.isalpha() or changes_in(rest) * 4 > len(rest))
    is_mixed = changes_in(rest) * 4 > len(rest) and (is_opaque(rest) or rest.isupper())
    return len(rest) > 9 and (is_unbroken or is_mixed or is_jumbled(rest) or is_scrambled(rest))


def _long_words(text: str) -> Iterator[Span]:
    for match in _LONG_WORD.finditer(text):
        word, span = match[0], match.span()
        if _is_vendors(word) or (not word.islower() and _is_token(word, text, span)):
            yield span
        elif len(word) > 34 and _PREFIXED_KEY.fullmatch(word) and text[span[0] - 1 : span[0]] != "/":
            is_id = word.startswith(ID_PREFIXES) or names_an_id(words_of(word)[0]) or _is_called_an_id(text, span[0])
            yield from () if is_id else (span,)


def _is_password(value: str, match: re.Match[str]) -> bool:
    """The last resort, for a syntax that no other rule knows."""
    words = words_of(line_before(match.string, match.start(), 100)) if is_chosen(value) else []
    is_about_one = speaks_of_secret(words) or not {"auth", "admin", "root", "register", "add"}.isdisjoint(words)
    return is_about_one and words[-1] not in ("user", "for", "username")


def _is_base64(value: str, match: re.Match[str]) -> bool:
    return not _PLAIN_SEGMENT.search(value) and _is_token(value, match.string, match.span())


def _is_called_a_card(_value: str, match: re.Match[str]) -> bool:
    """A mistyped number fails Luhn's check, and gives the card away all the same."""
    words = [word for word in _words_before(match.string, match.start()) if word not in ("number", "num", "no", "is")]
    return bool(words) and words[-1] in _CARD_LABELS and 13 <= len(_DIGIT.findall(match[1])) <= 19


def _is_card(value: str, match: re.Match[str]) -> bool:
    groups = value.replace("-", " ").split()
    digits = "".join(groups)
    if not _ISSUED.fullmatch(digits) or (len(groups) > 1 and list(map(len, groups)) not in _GROUPS):
        return False
    luhn = sum(sum(divmod(int(digit) * (1 + index % 2), 10)) for index, digit in enumerate(reversed(digits)))
    words = [word for word in _words_before(match.string, match.start()) if word not in ("number", "no")]
    return luhn % 10 == 0 and not any(names_an_id(word) or word in _COUNTS for word in words[-1:])


KEYS = (
    Secret(
        "private key",
        ("private key",),
        matches_of(lazy(r"-----BEGIN[A-Z\ ]{1,30}PRIVATE\ KEY[A-Z\ ]{0,10}----- (.+?) (?=-----END|\Z)", re.DOTALL)),
    ),
    Secret(
        "line of a key",
        (),
        matches_of(
            lazy(r"^[ \t]{0,16} ([A-Za-z0-9+/]{64,76}={0,2}) \r?$", re.MULTILINE),
            lambda value, _: not value.islower() and is_scrambled(value),  # or it is a hash or a path
        ),
    ),
)
TOKENS = (
    Secret("JWT", ("eyj",), matches_of(lazy(r"(?<![\w-]) (eyJ[\w-]{8,}+ \. [\w-]{4,}+ (?:\.[\w-]*+)?)"))),
    Secret(
        "password's hash",
        ("$2", "$1$", "$5$", "$6$", "$y$", "$argon2", "$apr1$", "$scrypt", "pbkdf2"),
        matches_of(
            lazy(
                r"""(?: (?<![\w$])\$(?:2[abxy]|[156y]|argon2i?d?|apr1|scrypt) | pbkdf2[\w:-]{0,20}+ )
                    \$ ([\w$./+=,-]{20,}+)"""
            )
        ),
    ),
    Secret(
        "base64 key",
        ("/", "+"),
        matches_of(lazy(r"(?<![\w+/.-]) ([A-Za-z0-9+/]{32,}+={0,2}) (?![\w-]|\.\w)"), _is_base64),
    ),
    Secret("token", (), _long_words),
    Secret(
        "word like a password",
        ("pass", "pwd", "secret", "cred", "login", "auth", "admin", "root", "register", "add"),
        matches_of(
            lazy(r"""(?<=[\s"'/:=(\[,]) (?=[^\s\d]{0,40}+\d) ([\w!\#$%^&*@-]{8,40}+) (?![./]\w)"""), _is_password
        ),
    ),
    Secret("card number", ("card", "pan", "cc"), matches_of(lazy(_CARD), _is_called_a_card)),
    # The one rule that tells digits apart. Zeros leave the error its shape, so the one id in ten that passes Luhn's
    # check stays with the other nine.
    Secret("card number", (), matches_of(lazy(_CARD), _is_card), lambda card: _DIGIT.sub("0", card)),
)
