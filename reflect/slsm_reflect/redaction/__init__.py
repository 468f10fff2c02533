"""Taking secrets out of text. Each rule finds a place where one may stand, and `secrets` judges what stands there."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from slsm_reflect.compiling import lazy, linear
from slsm_reflect.redaction.secrets import is_key, is_literal, is_opaque, is_random, is_scrambled
from slsm_reflect.rules import Rules

REDACTED = "<redacted>"

Judge = Callable[[str, re.Match[str]], bool]


class Secret(NamedTuple):
    name: str
    hints: tuple[str, ...]  # the regex is tried only if the lower-cased text holds one of these
    regex: re.Pattern[str]  # the last group that took part is the value
    judge: Judge


_MIN_TOKEN_CHARS = 24  # for random text with nothing around it that speaks of a secret
_MAX_OBJECT_ID_CHARS = 32
_CONTEXT_CHARS = 60
_RESCANNED_CHARS = 300  # of an innocent value, which keeps the time linear

_PASSWORD = r"pass(?:word|wd|phrase|code)? | pwd | (?<![a-z])(?:pw|psk)"
_CREDENTIAL = r"""secret | token | credentials? | creds | (?:jsession|phpsess|session[-_]?)id
                | (?:api|access|private|account|licen[cs]e|signing|encryption|master|app|auth|subscription)[-_\ ]?key"""
_MAYBE = r"key | auth | sig(?:nature)? | session | hmac | jwt | salt | appid | (?<=[?&])code"
_KEY_HINTS = (
    "pass", "pw", "psk", "secret", "token", "cred", "sess", "key",
    "auth", "sig", "hmac", "jwt", "salt", "appid", "code=",
)  # fmt: skip

_QUOTE = r"""(?: \\{0,3}["'] | &quot; | %22 )"""
_GAP = r"""(?: \ {1,3}["']? | ["'],\ ?b?["'] )"""  # between arguments, on a command line or in a printed list
_QUOTED = r"""(?: \\{1,3}" ((?:[^\\\n]|\\[^"\\\n])++) | b?" ((?:[^"\\\n]|\\.)++) | b?' ((?:[^'\\\n]|\\.)++)
                | &quot; ([^&\n]++) | %22 ([^%\s]++) )"""
# A bare value may hold any sign, so it ends only where the next field starts.
_BARE = r"""((?: (?! [&;,][\w.\ -]{1,40}= | &amp; | %26 | \\[nrt"] | </ ) [^\s"'] ){1,4000} (?<![)\]},;.:&\\|]))"""
_ASSIGNS = rf"""{_QUOTE}? \]?
    (?: =(?![=>]) | %3[AD] | (?: [ \t]{{1,20}}=(?![=>]) | \ ?(?:=>|:=) ) [ \t]{{0,3}}
      | (?: \ ?:(?!:) | (?<=['"]),(?=\ ?b?['"]) ) [ \t]{{0,20}} )"""

_SPEAKS_OF_SECRET = lazy(rf"(?i: {_PASSWORD} | {_CREDENTIAL} | bearer | login ) | \ -[A-Za-z]{_GAP}?$")
_NAMES_AN_ID = lazy(
    r"""(?: (?<![a-z])(?i:id|sha\d*|md5|h1|rev|ref|ssh-\w++) | Id | ID
           | (?i: hash | digest | checksum | commit | etag | fingerprint | integrity | nonce | trace | request ) )
         (?:-\d)? [\s"':=_-]{1,5} $"""
)
_HASH_OR_SYMBOL = lazy(r"sha\d+[-_] | _[ZR][A-Z\d] | .*\.[a-z]{1,4}$")
_OBJECT_ID = lazy(r"[a-z]{2,5}_[A-Za-z0-9]++")  # such as cus_… and req_…
_WORD_BEFORE = lazy(r"[a-z]\ [\w.-]*$")
_SENTENCE_GOES_ON = lazy(r":?\ (?![\w.-]++[=:])\w")
_PLAIN_SEGMENT = lazy(r"(?:^|/)[a-z]{3,}(?:/|$)")


def _always(_value: str, _match: re.Match[str]) -> bool:
    return True


def _literal(value: str, _match: re.Match[str]) -> bool:
    return is_literal(value)


def _opaque(value: str, _match: re.Match[str]) -> bool:
    return is_opaque(value)


def _fits_its_key(value: str, match: re.Match[str]) -> bool:
    """`password=x` can only be a secret. `failed to get token: x`, `TOKEN_TYPE=x` and `key=x` leave room for doubt."""
    if match["maybe"]:
        return is_key(value) or (match["sign"] == "=" and _before(match)[-1:] in ("?", "&") and is_opaque(value))
    is_quoted = match.end("sign") < match.start(match.lastindex or 0)
    is_field = "=" in match["sign"] or "%" in match["sign"] or match["sign"][0] in "\"'\\&"
    if match["suffix"] or "," in match["sign"]:
        return is_opaque(value)
    if is_field and not (match["sign"].startswith(" =") and not is_quoted):  # which is source code
        return is_literal(value) and (bool(match["password"]) or len(value) > 5)
    in_sentence = _WORD_BEFORE.search(_before(match)) or _SENTENCE_GOES_ON.match(match.string, match.end())
    is_setting = match["password"] and (match["sign"] == ":" or (":" in match["sign"] and not in_sentence))
    return is_literal(value) if is_setting else is_opaque(value)


def _fits_its_flag(value: str, match: re.Match[str]) -> bool:
    """`--secret` and `--key` are as often followed by a name."""
    return is_key(value) if match["maybe"] else is_literal(value) if match["password"] else is_opaque(value)


def _fits_its_scheme(value: str, match: re.Match[str]) -> bool:
    """`Bearer authentication failed` is a sentence. In a whole header, even a value made of words is the credential."""
    if is_opaque(value):
        return True
    ends_header = bool(match["scheme"]) and not _SENTENCE_GOES_ON.match(match.string, match.end())
    return is_literal(value) and len(value) > 7 and (ends_header or any(map(str.isdigit, value)))


def _is_token(value: str, match: re.Match[str]) -> bool:
    if not is_scrambled(value) or _HASH_OR_SYMBOL.match(value):
        return False
    before = _before(match)
    if _NAMES_AN_ID.search(before):
        return False
    if _SPEAKS_OF_SECRET.search(before) or match.string.startswith("@", match.end()):
        return True
    least = _MAX_OBJECT_ID_CHARS if _OBJECT_ID.fullmatch(value) else _MIN_TOKEN_CHARS
    return len(value) >= least and is_random(value)


def _is_base64(value: str, match: re.Match[str]) -> bool:
    return not _PLAIN_SEGMENT.search(value) and _is_token(value, match)


def _is_prefixed_key(_value: str, match: re.Match[str]) -> bool:
    """Hashes have no prefix, or one that calls them a hash."""
    return not _NAMES_AN_ID.search(_before(match)) and not _NAMES_AN_ID.search(match["prefix"])


def _before(match: re.Match[str]) -> str:
    return match.string[max(match.start() - _CONTEXT_CHARS, 0) : match.start()]


SECRETS = (
    Secret(
        "private key",
        ("private key",),
        lazy(r"-----BEGIN[A-Z\ ]{1,30}PRIVATE\ KEY[A-Z\ ]{0,10}----- (.+?) (?=-----END|\Z)", re.DOTALL),
        _always,
    ),
    Secret(
        "line of a key",
        ("",),
        lazy(r"^[ \t]{0,16} ([A-Za-z0-9+/]{64,76}={0,2}) \r?$", re.MULTILINE),
        lambda value, _: not value.islower(),  # which is a hash
    ),
    Secret(
        "password in a URL",
        ("://", ":\\/\\/"),
        lazy(
            r""":(?://|\\/\\/) (?: [^\s:/"']{0,200}+ : (?: ([^\s/"']{1,300}) | (?!\d+[/?]) ([^\s@"']{1,300}) )
                                 | (?P<user>[\w-]{20,300}) ) @"""
        ),
        lambda value, match: is_opaque(value) if match["user"] else is_literal(value),
    ),
    Secret(
        "password in a DSN",
        ("@tcp(", "@unix(", "jdbc:oracle"),
        lazy(r"\w: ([^\s:]{1,200}) @(?:tcp|unix)\( | jdbc:oracle:\w{1,9}:\w{1,99}/ ([^\s@]{1,200}) @"),
        _literal,
    ),
    Secret(
        "cookie",
        ("cookie",),
        lazy(rf"""cookie {_ASSIGNS} \[? b?{_QUOTE}? ([\w.-]{{1,99}}=[^\n"'\\\]]++)""", re.IGNORECASE),
        lambda value, _: is_literal(value.partition("=")[2]),
    ),
    Secret(
        "credential",
        ("authorization", "bearer", "basic"),
        lazy(
            rf"""(?: authorization {_ASSIGNS} \[? b?{_QUOTE}?
                   (?: (?:(?P<scheme>bearer|basic|token)|[a-z][\w-]{{1,17}}) (?:\ |%20) )?
                   | \b(?:bearer|basic)(?:\ |%20) )
                 (?! [a-z_]++=[^\s=] ) {_BARE}""",
            re.IGNORECASE,
        ),
        _fits_its_scheme,
    ),
    Secret(
        "value of a key",
        _KEY_HINTS,
        lazy(
            rf"""(?: (?<!by)(?P<password>{_PASSWORD}) | {_CREDENTIAL} | (?P<maybe>{_MAYBE}) )
                 (?P<suffix> (?: [_.-]?\d++ | [_.-][a-z]++ | (?-i:[A-Z][a-z]++) ){{0,4}} )
                 (?P<sign>{_ASSIGNS}) (?:\[|\(\d++\)\ |string\(\d++\)\ |Some\()? (?: {_QUOTED} | {_BARE} )""",
            re.IGNORECASE,
        ),
        _fits_its_key,
    ),
    Secret(
        "value of an element",
        ("</",),
        lazy(rf"(?: {_PASSWORD} | {_CREDENTIAL} ) > ([^<\s]{{1,300}}) </", re.IGNORECASE),
        _literal,
    ),
    Secret(
        "password in SQL",
        ("password", "identified"),
        lazy(
            r"""(?: \bpassword | (?: (?-i:IDENTIFIED) | (?:'|user\ \w{1,40})\ identified ) \ (?:with\ \w{1,40}\ )?by )
                (?:\ |\ ?\()' ((?:[^'\n]|'')++) '""",
            re.IGNORECASE,
        ),
        _literal,
    ),
    Secret(
        "value of a flag",
        _KEY_HINTS,
        lazy(
            rf"""(?<![\w-]) --?[\w-]{{0,30}}? (?: (?P<password>{_PASSWORD}) | {_CREDENTIAL} | (?P<maybe>{_MAYBE}) )
                 (?<!no-password) (?<!askpass) (?<!ask-pass) (?<!-become-pass) {_GAP} (?!-|\w++=[^\s=]) {_BARE}""",
            re.IGNORECASE,
        ),
        _fits_its_flag,
    ),
    Secret(
        "password on a command line",
        (" -", "'-", '"-'),
        lazy(
            rf"""(?: \b(?:curl|wget|http|smbclient)\b [^\n|;&]{{0,300}}? [\ '"]--?(?:u|U|user){_GAP}
                     [\w.@\\-]{{0,99}}[:%]
                   | \b(?:mysql|mariadb|7z)[\w-]{{0,9}} [^\n|;&]{{0,200}}? [\ '"]-p ["']?(?!,)
                   | \bsshpass {_GAP} -p {_GAP}?
                   | \b(?: redis-cli [^\n|;&]{{0,200}}? [\ '"]-a | (?:login|mongo\w*+) [^\n|;&]{{0,200}}? [\ '"]-p
                         | (?:sqlcmd|bcp|(?:un)?zip|mosquitto_\w++|ipmitool) [^\n|;&]{{0,200}}? [\ '"]-P
                         | ldap\w++ [^\n|;&]{{0,200}}? [\ '"]-w ) {_GAP} (?!-) ) {_BARE}"""
        ),
        lambda value, _: is_literal(value) and not value[:5].isdigit(),  # which is a port
    ),
    Secret(
        "secret in a sentence",
        _KEY_HINTS,
        lazy(
            rf"(?: {_PASSWORD} | {_CREDENTIAL} ) (?:\ (?:is|was|provided):?)? \ [\"']? {_BARE}",
            re.IGNORECASE,
        ),
        lambda value, _: is_key(value) or (is_opaque(value) and value.isalnum() and len(value) > 6),
    ),
    Secret("JWT", ("eyj",), lazy(r"(?<![\w-]) (eyJ[\w-]{8,}+ \. [\w-]{4,}+ (?:\.[\w-]*+)?)"), _always),
    Secret(
        "webhook's path",
        ("hook",),
        lazy(r"(?: //hooks\.[\w.]{1,60}/\w{1,20} | (?i:webhook)\w{0,3} ) / ([\w@/-]{20,}+)"),
        lambda value, _: is_opaque(value),
    ),
    Secret(
        "provider's key",  # those that the rules below could miss, being short or of one case
        ("akia", "asia", "aiza", "xox", "xapp-", "sk-", "glpat-", "k_live_", "k_test_", "gh"),
        lazy(
            r"""(?<![\w-]) ( A[KS]IA[A-Z0-9]{16} | (?:AIza|glpat-|sk-|gh[pousr]_)(?=[a-z_-]*+[A-Z\d])[\w-]{20,}+
                           | [sr]k_(?:live|test)_\w{8,}+ | (?:xox[a-z]|xapp)-[\w-]{10,}+ )"""
        ),
        _always,
    ),
    Secret(
        "prefixed key",
        ("_", "-"),
        lazy(
            r"""(?<![\w./-]) (?= (?P<prefix> [a-z]{2,10}_(?:[a-z\d]{1,6}_)? | (?:[A-Z]{2,6}|key|token)- ) )
                ( (?P=prefix) (?=[a-zA-Z]*+\d)
                  (?:[a-z\d]{32,}+|[A-Z\d]{32,}+|[a-f\d]{20,}+-[a-f\d]{20,}+) ) (?![\w-]|\.\w)"""
        ),
        _is_prefixed_key,
    ),
    Secret("base64 key", ("/", "+"), lazy(r"(?<![\w+/.-]) ([A-Za-z0-9+/]{32,}+={0,2}) (?![\w-]|\.\w)"), _is_base64),
    Secret(
        "random token",
        ("",),
        lazy(r"(?<![\w-]) (?=[\w-]{12}) (?=[a-z\d_-]*+[A-Z]) ([\w-]++ (?:\.[\w-]++)*+ (?:={1,2}(?!\w))?)", re.ASCII),
        _is_token,
    ),
)
_HINTS = tuple({hint for secret in SECRETS for hint in secret.hints})


def redact(text: str, rules: Rules) -> str:
    return _redacted(text, rules, [])


def replacements(text: str, rules: Rules) -> list[str]:
    """What `redact` replaces, in words that do not give the secret away."""
    found: list[tuple[str, str]] = []
    _redacted(text, rules, found)
    return [f"{name} ({f'{value[:3]}…, ' if len(value) > 11 else ''}{len(value)} characters)" for name, value in found]


def _redacted(text: str, rules: Rules, found: list[tuple[str, str]]) -> str:
    own = [Secret("match of your secret rule", (), linear(pattern), _always) for pattern in rules.secrets]
    if own:
        text = text.encode(errors="replace").decode()
    present = set(filter(text.lower().__contains__, _HINTS))
    for secret in own + [secret for secret in SECRETS if not present.isdisjoint(secret.hints)]:
        parts, position = [], 0
        for start, end in _spans(secret, text):
            found.append((secret.name, text[start:end]))
            parts += [text[position:start], REDACTED]
            position = end
        text = "".join([*parts, text[position:]]) if parts else text
    return text


def _spans(secret: Secret, text: str) -> Iterator[tuple[int, int]]:
    if not secret.hints:  # the user's, where the first group counts
        for own in secret.regex.finditer(text):
            start, end = own.span(next((number for number, part in enumerate(own.groups(), 1) if part), 0))
            if start < end:
                yield start, end
        return
    position = 0
    while match := secret.regex.search(text, position):
        start, end = match.span(match.lastindex or 0)
        if text[start:end] != REDACTED and secret.judge(text[start:end], match):
            yield start, end
            position = end
        else:  # an innocent value may hold a key of its own, as in `auth: "password=x"`
            position = max(start, end - _RESCANNED_CHARS) if start > match.start() else end
