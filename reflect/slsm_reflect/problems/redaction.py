"""Taking secrets out of text."""

import re
from typing import NamedTuple

from slsm_reflect.compiling import lazy, linear
from slsm_reflect.rules import Rules

REDACTED = "<redacted>"


class Secret(NamedTuple):
    name: str
    hints: tuple[str, ...]  # the regex is tried only if the lower-cased text holds one of these
    regex: re.Pattern[str]  # the group that took part is the secret


_KEY_HINTS = ("pass", "pwd", "secret", "token", "key", "credential", "auth", "signature", "session")
_KEY = r"""(?: pass(?:word|wd|phrase) | (?<![a-z])(?:pass|auth) | pwd(?!=/) | secret | token | credentials?
             | (?:api|access|secret|private|account|license|signing|encryption|master|app|auth)[-_\ ]?key
             | secret[-_]key[-_]base | signature | session[-_]?id )"""
_QUOTED_VALUE = r"""(?: \\" ((?:[^\\\n]|\\[^"\n])++) | b?" ((?:[^"\\\n]|\\.)++) | b?' ((?:[^'\\\n]|\\.)++) )"""
_BARE_VALUE = r"""([^\s"'`&;,\\{\[(<][^\s"'`&;,\\)}\]]*+)"""
_NO_VALUE = r"(?! (?:null|none|nil|true|false|yes|no|undefined|\*+) (?![\w-]) | \w{2,12}:// )"
_PROSE = r"(?-i: [A-Za-z][a-z]*+ (?: :?\ [a-zA-Z/\"'] | (?<=ed)\b | (?<=ing)\b | (?<=invalid)\b | :\s ) )"

SECRETS = (
    Secret(
        "private key",
        ("private key",),
        lazy(r"-----BEGIN[A-Z\ ]{1,30}PRIVATE\ KEY[A-Z\ ]{0,10}----- (.+?) (?=-----END|\Z)", re.DOTALL),
    ),
    Secret("line of a key", ("",), lazy(r"^[ \t]{0,16} ([A-Za-z0-9+/]{64,76}={0,2}) \r?$", re.MULTILINE)),
    Secret(
        "password in a URL",
        ("://",),
        lazy(
            r"""://(?: [^\s:/@"']{0,200}+ : (?: ([^\s/"']{1,300}) | (?!\d+[/?]) ([^\s@"']{1,300}) )
                     | ([\w-]{20,300}) ) @"""
        ),
    ),
    Secret(
        "password in a DSN",
        ("@tcp(", "@unix(", "jdbc:oracle"),
        lazy(r"\w: ([^\s:]{1,200}) @(?:tcp|unix)\( | jdbc:oracle:\w{1,9}:\w{1,99}/ ([^\s@]{1,200}) @"),
    ),
    Secret(
        "header",
        ("authorization", "cookie"),
        lazy(
            rf"""authorization \\?["']? \ ?(?:=>|[:=])\ ? \[? \\?["']?
                   (?: (?:bearer|basic|token|digest|negotiate|apikey)\ | (?!{_PROSE}|\w++\ <) )
                   {_NO_VALUE} {_BARE_VALUE}
               | cookie \\?["']? \ ?(?:=>|[:=])\ ? \[? \\?["']? ([\w.-]{{1,99}}=[^\n"'\\]++)""",
            re.IGNORECASE,
        ),
    ),
    Secret(
        "bearer or basic token",
        ("bearer", "basic"),
        lazy(r"\b(?i:bearer|basic)(?:\ |%20) (?![A-Z]?[a-z]{1,15}\.?(?![\w.~+/=-])|realm=|error=) ([\w.~+/=-]{6,}+)"),
    ),
    Secret(
        "key and value",
        _KEY_HINTS,
        lazy(
            rf"""{_KEY} (?: \\?["']? \ {{0,3}} (?:=>|[:=]) \ {{0,3}} (?<!token:\ ) {_QUOTED_VALUE}
                          | (?: = | \ =\ | %3D | \\?["']:\ ? ) {_NO_VALUE} (?![=>]) {_BARE_VALUE}
                          | :\ {{0,3}} (?!{_PROSE}|:) {_NO_VALUE} ["']? (?=[^\s"']{{4}}) {_BARE_VALUE}
                          | > ([^<\s]{{1,300}}) </ )""",
            re.IGNORECASE,
        ),
    ),
    Secret("query string", ("key=", "sig=", "code=", "jwt="), lazy(rf"[?&](?i:key|sig|code|jwt)= {_BARE_VALUE}")),
    Secret(
        "SQL",
        ("password", "identified"),
        lazy(r"\b(?:password|identified\ (?:with\ \w{1,40}\ )?by)\ \(?' ((?:[^'\n]|'')++) '", re.IGNORECASE),
    ),
    Secret(
        "command line",
        (" -",),
        lazy(
            rf"""\ --[\w-]{{0,30}}?(?:password|passphrase|secret|token|api-key)\ (?!-) ["']? {_BARE_VALUE}
               | \ (?:-u|--user)\ ["']?[\w.@-]{{1,99}}: (?!\d+\b) {_BARE_VALUE}
               | \b(?:mysql\w{{0,9}}|mariadb)\ [^\n]{{0,200}}? (?<=\ )-p ["']? {_BARE_VALUE}
               | \b(?:sshpass\ -p|redis-cli\ [^\n]{{0,200}}?(?<=\ )-a|login\ [^\n]{{0,200}}?(?<=\ )-p)
                 \ ["']? {_BARE_VALUE}"""
        ),
    ),
    Secret(
        "named in a sentence",
        _KEY_HINTS,
        lazy(
            rf"""{_KEY} (?:\ (?:is|was|provided:))? \ ["']?
                 (?=[\w.+=-]{{0,99}}\d) (?=[\w.+=-]{{0,99}}[a-z]) ([\w+=-][\w.+=-]{{6,}}[\w=])""",
            re.IGNORECASE,
        ),
    ),
    Secret("JWT", ("eyj",), lazy(r"(?<![\w-]) (eyJ[\w-]{8,}+ \. [\w-]{4,}+ (?:\.[\w-]*+)?)")),
    Secret(
        "provider key",
        ("akia", "asia", "aiza", "xox", "xapp-", "sk-", "sg.", "glpat-", "pypi-", "ya29.", "hvs.", "_"),
        lazy(
            r"""(?<![\w-]) ( A[KS]IA[A-Z0-9]{16} | (?:AIza|glpat-|pypi-|sk-|github_pat_)[\w-]{20,}+
                           | (?:gh[pousr]|npm|hf|whsec|shpat|dop_v1)_[A-Za-z0-9]{20,}+ | [sr]k_(?:live|test)_\w{8,}+
                           | (?:xox[a-z]|xapp)-[\w-]{10,}+ | (?:SG|ya29|hvs)\.[\w.-]{20,}+ )"""
        ),
    ),
    Secret(
        "webhook",
        ("hooks.slack.com", "/api/webhooks/", "/bot"),
        lazy(r"(?:hooks\.slack\.com/\w{1,20}/|/api/webhooks/) ([\w/-]{20,}+) | /bot (\d{6,12}:[\w-]{20,}+)"),
    ),
)
_HINTS = tuple({hint for secret in SECRETS for hint in secret.hints})


def redact(text: str, rules: Rules) -> str:
    for pattern in rules.secrets:
        text = linear(pattern).sub(_blanked, text.encode(errors="replace").decode())
    present = set(filter(text.lower().__contains__, _HINTS))
    for _, hints, regex in SECRETS:
        if not present.isdisjoint(hints):
            text = regex.sub(_blanked, text)
    return text


def _blanked(match: re.Match[str]) -> str:
    group = next((number for number, text in enumerate(match.groups(), 1) if text), 0)
    if not match[group]:
        return ""
    start, end = (position - match.start() for position in match.span(group))
    return match[0][:start] + REDACTED + match[0][end:]
