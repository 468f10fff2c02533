"""Passwords that have no name beside them, and are known by their position: in a URL, a call, SQL or a protocol."""

import re
from collections.abc import Iterator

from slsm_reflect.compiling import lazy
from slsm_reflect.redaction.looks import is_key, is_literal, is_opaque, is_prose, is_unusual
from slsm_reflect.redaction.names import Holds, held_by, words_of
from slsm_reflect.redaction.rule import Secret, Span, line_before, matches_of, value_at, values_after

_MAX_ARGUMENTS = 12
_ANYWHERE = -1  # it has to look like one

# Which argument is the password, by how the function's name ends. Handles before the others are not counted.
_PASSWORD_ARGUMENT = {
    **dict.fromkeys(("password", "passphrase", "password_verify", "password_hash", "hashpw", "checkpw"), 0),
    **dict.fromkeys(("auth", "login", "logon", "signin", "sign_in", "authenticate", "credential", "credentials"), 1),
    **dict.fromkeys(("ldap_bind", "simple_bind_s", "oci_connect", "sym_encrypt", "sym_decrypt", "aes_encrypt"), 1),
    **dict.fromkeys(("aes_decrypt", "change_password", "auth_password", "add_user", "adduser"), 1),
    **dict.fromkeys(("mysqli->__construct", "mysql_connect", "mysqli_connect", "real_connect", "odbc_connect"), 2),
    **dict.fromkeys(("getconnection", "sequelize", "imap_open", "plainauth", "create_user", "create_superuser"), 2),
    **dict.fromkeys(("basic", "jwt.encode", "jwt.decode", "jwt.sign", "jwt.verify"), 1),
    **dict.fromkeys(("connect", "connection", "client", "ftp", "__construct"), _ANYWHERE),
}
_FUNCTIONS = tuple(sorted(_PASSWORD_ARGUMENT, key=len, reverse=True))
_OPENING = lazy(r"\( | \[(?=['\"])")
_DSN = lazy(r"""['"] (?:jdbc|mysql|pgsql|sqlsrv|oci|odbc|dbi) :(?!//)""")
_ARGUMENT = lazy(
    r"""\ ?(?: (?P<handle> Object\([\w\\]++\) | Resource\ id\ \#\d++ )
             | b?'(?P<single>(?:[^'\\\n]|\\.){0,300}+)' | b?"(?P<double>(?:[^"\\\n]|\\.){0,300}+)"
             | \\"(?P<escaped>[^"\\\n]{0,300}+)\\" | [^,()\]'"\n]{0,300}+ ) (?: , | (?=[)\]]) )"""
)
_INSERT = lazy(r"""\( ([\w\s,."`]{1,1000}+) \) \s{0,20} (?i:values) \ ?\(""")

_AUTH = lazy(
    r"""(?: (?<![\w-]) | (?<=\\n) )
        (?: AUTH | (?P<imap>(?<=\d\ )LOGIN) | (?<=["'])auth(?=["'](?:,\ (?:with\ )?args|\ ["']))
          | (?<=name=)auth(?=\ [\w.]+args=) )
        (?: ["'`]?,?\ (?: (?:with\ )?args[\ a-z]{0,20}:\ (?:\[\ ?|`)? | [\w.]+args=\[ )?
          | (?:\\r\\n|\r\n) \$\d++ (?:\\r\\n|\r\n) )"""
)
_BETWEEN = lazy(r"""["']?,?\ (?=\S)""")

_OPENS_A_DOOR = """
    reset password verify verification confirm confirmation activate activation invite invitation invitations invites
    magic unsubscribe token key apikey secret auth login private share feed feeds hook hooks webhook webhooks ping
"""
_DOORS = frozenset(_OPENS_A_DOOR.split())
_SEGMENT = lazy(r"(?<=/) ([\w@=-]{16,}+) (?!\.[a-z]{2,4}\b)")
_VERSION = lazy(r"/v\d/$")
_FOLDER = lazy(r"""['"(]? (?:~|/(?:usr|var|etc|opt|tmp|srv|home|root|run|mnt|private|Users))/""")


def _arguments(text: str, position: int) -> list[Span | None]:
    """The span of each argument that is a string, and None for the others."""
    spans: list[Span | None] = []
    while len(spans) < _MAX_ARGUMENTS and (argument := _ARGUMENT.match(text, position)):
        if argument.lastgroup != "handle" or spans:
            spans.append(argument.span(argument.lastgroup) if argument.lastgroup not in (None, "handle") else None)
        if not argument[0].endswith(","):
            break
        position = argument.end()
    return spans


def _in_calls(text: str) -> Iterator[Span]:
    position = 0
    while opening := _OPENING.search(text, position):
        name, position = line_before(text, opening.start(), 40).lower().rstrip("=:'\" "), opening.end()
        is_call = opening[0] == "(" and text[opening.start() - 1 : opening.start()] not in (" ", "=")
        if name.endswith(_FUNCTIONS if is_call else ("auth", "credentials")) or _DSN.match(text, position):
            for span in _passwords_among(_arguments(text, position), name, text):
                yield span
                position = span[1]


def _passwords_among(spans: list[Span | None], name: str, text: str) -> Iterator[Span]:
    wanted = _PASSWORD_ARGUMENT.get(next(filter(name.endswith, _FUNCTIONS), ""), _ANYWHERE)
    if spans and spans[0] and _DSN.match(text, spans[0][0] - 1):
        wanted = 2
    elif name.endswith("auth") and len(spans) == 1 and spans[0] and text.startswith(")", spans[0][1] + 1):
        wanted = 0  # Redis has no users unless it is given some
    for index, span in enumerate(spans):
        value = text[slice(*span)] if span else " "
        is_stray = index > 0 and len(value) > (9 if value.islower() else 7) and set(value).isdisjoint("./:=")
        if span and " " not in value and (is_unusual(value) if index == wanted else is_stray and is_opaque(value)):
            yield span


def _in_inserts(text: str) -> Iterator[Span]:
    position = 0
    while insert := _INSERT.search(text, position):
        position = insert.end()
        for column, span in zip(insert[1].split(","), _arguments(text, position), strict=False):
            if span and held_by(column)[0] in (Holds.PASSWORD, Holds.CREDENTIAL) and is_literal(text[slice(*span)]):
                yield span
                position = span[1]


def _is_in_url(value: str, match: re.Match[str]) -> bool:
    return is_opaque(value) if match["user"] else is_literal(value)


def _opens_a_door(value: str, match: re.Match[str]) -> bool:
    """A link that is its own proof says so just before its token. An API takes its key right after its version."""
    path = line_before(match.string, match.start(), 200).rpartition(" ")[2]
    segments = path.split("/")[-4:-1]
    if not segments or not is_key(value.partition("@")[0]) or _FOLDER.match(path):
        return False
    words = [word for segment in segments if "." not in segment or "ping" in segment for word in words_of(segment)]
    is_listed = segments[-1].endswith("s") and segments[-1] not in _DOORS  # as in /auth/users/ID
    return (not _DOORS.isdisjoint(words) and not is_listed and ":" not in segments[-1]) or bool(_VERSION.search(path))


def _follows_identified(value: str, match: re.Match[str]) -> bool:
    """A row is identified by its key too, but only in lower case, and not after a user's name."""
    before = line_before(match.string, match.start()).lower()
    is_statement = match[0].isupper() or "@" in before or "create user" in before or "alter user" in before
    return (is_statement or match[0][0] in "Pp") and is_literal(value) and value.upper() not in ("RANDOM", "VALUES")


def _after_auth(text: str) -> Iterator[Span]:
    """Redis, SMTP and IMAP. The password may come after a user or a mechanism."""
    position = 0
    while command := _AUTH.search(text, position):
        position = command.end()
        if not (first := value_at(text, position)):
            continue
        gap = _BETWEEN.match(text, first.span[1])
        second = value_at(text, gap.end()) if gap else None
        is_user = command["imap"] or first.text.isupper() or (first.text.isalpha() and len(first.text) < 8)
        value = second if is_user else first
        if value and not value.text.isupper() and "." not in value.text and is_unusual(value.text):
            is_last = not _BETWEEN.match(text, value.span[1]) and not (is_user and is_prose(first.text))
            if is_last or value.is_quoted or first.text == "default" or is_opaque(value.text):
                yield value.span
                position = value.span[1]


POSITIONAL = (
    Secret(
        "password in a URL",
        ("@",),
        matches_of(
            lazy(
                r"""(?<![^:\s])(?://|\\/\\/|\\u002[fF]\\u002[fF])
                    (?: (?![\w-]{20,300}:x-oauth-basic@) [^\s:/"']{0,200}+ :
                        (?: ([^\s/"']{1,300}) | (?!\d+[/?]) ([^\s@"']{1,300}) )
                      | (?P<user>[\w-]{20,300}) (?::|:x-oauth-basic)? ) @"""
            ),
            _is_in_url,
        ),
    ),
    Secret(
        "password in an encoded URL",
        ("%40", "%2540"),
        matches_of(
            lazy(
                r"""(?: %(?:25)?2F %(?:25)?2F | // ) (?:[\w.+-]|%(?:25)?40){0,99}+ (?:%(?:25)?3A|:)
                    ((?: (?!%(?:25)?2F) [^\s&"'/] ){1,300}) %(?:25)?40""",
                re.IGNORECASE,
            ),
            lambda value, _: is_literal(value) and not value.startswith(("%24", "%2A")),
        ),
    ),
    Secret(
        "password in a DSN",
        ("@",),
        matches_of(
            lazy(
                r"""(?: (?<![\w/.:@-]) [\w-]{1,60}+ :
                      | (?<![\w/.@-]) \w{1,60}+ /(?=[^@\s]{1,200}@(?://)?[\w.-]++:152\d)
                      | jdbc:oracle:\w{1,9}:\w{1,99}/ )
                    ([^\s:/"']{1,200})
                    @ (?= (?:tcp|unix)?\( | /\w++(?![/.\w]) | //\w | [\w.-]{1,99}+ :\d{2,5}+ [/:]\w )"""
            ),
            lambda value, _: is_unusual(value) or is_opaque(value),
        ),
    ),
    Secret(
        "password that was taken for a URL's port",  # as it is if it holds a / or a #
        ("port ",),
        values_after(
            lazy(r"""Port\ could\ not\ be\ cast\ to\ integer\ value\ as\  | invalid\ port\ (?=":)"""),
            lambda value, _: is_unusual(value.removeprefix(":")),
        ),
    ),
    Secret(
        "end of a password that was taken for a host",  # as it is if it holds an @
        ("host name",),
        matches_of(lazy(r"""host\ name\ \\?"([^\s"]{1,200})@[\w.-]++\\?\"""")),
    ),
    Secret(
        "password in a .pgpass line",
        (":5432:", ":*:", ":6432:"),
        values_after(lazy(r"[\w*] : (?:\d{4}|\*) : [\w*-]{1,63}+ : [\w*.@-]{1,63}+ :"), lambda x, _: is_unusual(x)),
    ),
    Secret(
        "webhook's path",
        ("//hooks.", "webhook.office"),
        matches_of(lazy(r"// (?:hooks\.|[\w-]{1,60}\.webhook\.) [\w.]{1,60}/\w{1,20}/ ([\w@/-]{20,}+)")),
    ),
    Secret("token in a path", ("/",), matches_of(_SEGMENT, _opens_a_door)),
    Secret("password in a call", ("('", '("', "', '", '", "', ", '", ', "', '\\"'), _in_calls),
    Secret("password in a row", ("values",), _in_inserts),
    Secret(
        "password in SQL",
        ("identified ", "password for "),
        values_after(
            lazy(
                r"""(?i) identified\ (?:with\ \S{1,40}\ )? (?:by|as(?=\ ['0])) \ (?:password\ )?
                  | password\ for\ \S{1,99}\ =\ """
            ),
            _follows_identified,
        ),
    ),
    Secret("password after AUTH", ("auth", " login "), _after_auth),
    Secret(
        "password of a Redis user",
        ("setuser",),
        values_after(lazy(r"(?i:setuser) \ [^\n>]{1,200} \ ['\"]?>"), lambda value, _: is_literal(value)),
    ),
)
