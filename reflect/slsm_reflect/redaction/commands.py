"""Passwords on command lines, which only the program's own syntax marks. A line may also be printed as a list."""

import re
from collections.abc import Iterator
from itertools import pairwise

from slsm_reflect.compiling import lazy
from slsm_reflect.redaction.looks import is_literal, is_opaque, is_unusual
from slsm_reflect.redaction.rule import NEXT_LINE, PADDING, Secret, Span, Value, value_at, values_after
from slsm_reflect.words import OUTCOMES

_MAX_ARGUMENTS = 40
_NEAR_CHARS = 300  # from a list of arguments to its program

# The flag whose value is a password, by how the program's name starts.
_FLAGS = {
    **dict.fromkeys(("sshpass", "login", "mongo", "useradd", "usermod", "unlock-keychain", "cqlsh", "twine"), "-p"),
    **dict.fromkeys(("sqlcmd", "bcp", "zip", "unzip", "mosquitto_", "ipmitool"), "-P"),
    **dict.fromkeys(("redis-cli", "valkey-cli"), "-a"),
    **dict.fromkeys(("ldap",), "-w"),
    **dict.fromkeys(("snmpwalk", "snmpget", "snmpset", "snmpbulk"), "-c -A -X"),
    **dict.fromkeys(("openssl", "nuget"), "-k"),
    "ssh-keygen": "-N -P",
    "signtool": "/p",
    "secret set": "-b --body",
}
# These take it only joined to the flag. What stands apart is a database or an archive.
_JOINED = dict.fromkeys(("mysql", "mariadb", "mongo", "sshpass", "7z", "unrar"), "-p") | {"freerdp": "/p:"}
# The flags that take USER:PASSWORD.
_LOGINS = {
    "curl": "-u -U --user --proxy-user",
    "http": "-a --auth",
    "smbclient": "-U --user",
    "lftp": "-u",
    "etcdctl": "--user",
}
# Which argument it is, not counting flags.
_POSITIONS = {
    **dict.fromkeys(("add_user", "change_password", "authenticate_user", "wpa_passphrase", "net user"), 2),
    **dict.fromkeys(("user create", "create-user", "add-user"), 2),
    **dict.fromkeys(("htpasswd", "mosquitto_passwd", "admin user add", "net use"), 3),
    **dict.fromkeys(
        ("convertto-securestring", "vault login", "cargo login", "operator unseal", "snmp-server community"), 1
    ),
    "alias set": 4,
}
_ORACLE = ("sqlplus", "expdp", "impdp", "sqlldr")  # USER/PASSWORD@DATABASE
_PROGRAMS = tuple(sorted({*_FLAGS, *_JOINED, *_LOGINS, *_POSITIONS, *_ORACLE}, key=len, reverse=True))

_PROGRAM = lazy(rf"(?<![\w-]) x? (?i: ({'|'.join(map(re.escape, _PROGRAMS))}) ) [\w.-]{{0,20}}+")
_BETWEEN = rf"""(?:\\?["'](?:\)(?=,))?)? ,? (?: \ {{1,3}} | (?<=,){PADDING}(?=\\?["']) ) (?![|;&<>(\s])"""
_GAP, _GAP_IN_LIST = lazy(_BETWEEN), lazy(rf"""{_BETWEEN} | ["']?{NEXT_LINE}(?![\w-]++:\s)""")
_LIST = lazy(
    rf"""(?i: arg(?:s|v|uments) | command | cmd ) (?:\\?["'])? \ ?[:=]>?\ ?
         (?: [\[(] {PADDING} | (?=\r?\n\ *+-\ ){NEXT_LINE} | "(?=[^\s"\\]{{1,300}}+\\n) )"""
)
_REST_OF_WORD = lazy(r"""[,.:/] [^\s"';|&]{0,300}+""")
_PASSWORD_OF_LOGIN = lazy(r"(?:-[a-zA-Z]|--[a-z-]++=)? [\w.@\\/-]{0,99}+ [:%,] (.+)")
_PASSWORD_OF_ORACLE = lazy(r"\w{1,60}+ / ([^@/]++)")
_READS_A_PASSWORD = r"""sudo\ (?:-[a-z]\ ){0,3}-\w{0,3}S\b | --?[a-z-]{0,20}(?:pass|with-token)[a-z-]{0,20} | \bsu\b
                      | \b(?: \w{0,6}passwd | kinit | cryptsetup | login | secret\ (?:create|set) )\b"""
_READER = lazy(rf"""["']? \ ?\| (?: [^\n|;&]{{0,200}}? (?:{_READS_A_PASSWORD}) | \ ?(?P<encodes>base64) )""")
_ECHO = lazy(r"""\b (?:echo|printf|yes) (?:\ -[ne]{1,2})? (?:\ ["']?%s(?:\\n)?["']?)? \ """)


def _arguments(text: str, position: int, between: re.Pattern[str] = _GAP) -> list[Value]:
    arguments: list[Value] = []
    while len(arguments) < _MAX_ARGUMENTS and (gap := between.match(text, position)):
        if not (value := value_at(text, gap.end())):
            break
        arguments.append(value)
        position = value.span[1]
        if not value.is_quoted and (rest := _REST_OF_WORD.match(text, position)):
            position = rest.end()
    return arguments


def _on_command_lines(text: str) -> Iterator[Span]:
    position = 0
    while program := _PROGRAM.search(text, position):
        name, position = program[1].lower(), program.end()
        arguments = _arguments(text, position)
        for span in sorted(_passwords(text, name, arguments)):
            if span[0] >= position:
                yield span
                position = span[1]
        if len(arguments) == _MAX_ARGUMENTS:  # no command, and reading it again from each word would be slow
            position = max(position, arguments[_MAX_ARGUMENTS // 2].span[0])


def _in_lists(text: str) -> Iterator[Span]:
    """A dump may name the program in one field, and have its arguments in another."""
    position = 0
    while opening := _LIST.search(text, position):
        position = opening.end()
        if not (first := value_at(text, position)):
            continue
        items = [first, *_arguments(text, first.span[1], _GAP_IN_LIST)]
        end, found = items[-1].span[1], set[Span]()
        near = _PROGRAM.finditer(text, max(position - _NEAR_CHARS, 0), end + _NEAR_CHARS)
        for name, start in {(each[1].lower(), each.end() if position <= each.start() < end else 0) for each in near}:
            found |= _passwords(text, name, [item for item in items if item.span[0] >= start])
        for span in sorted(found):
            if span[0] >= position:
                yield span
                position = span[1]
        position = max(position, items[len(items) // 2].span[0])  # which keeps the time linear


def _passwords(text: str, name: str, arguments: list[Value]) -> set[Span]:
    return {*_after_flags(name, arguments), *_joined_to_flags(text, name, arguments), *_by_position(name, arguments)}


def _after_flags(name: str, arguments: list[Value]) -> Iterator[Span]:
    flags, logins = _FLAGS.get(name, "").split(), _LOGINS.get(name, "").split()
    for flag, value in pairwise([Value("", (0, 0), False), *arguments]):
        if flag.text in flags and _is_password(value.text) and not value.text.startswith("-"):
            yield value.span
        last_of_several = f"-{flag.text[-1:]}" if flag.text[:1] == "-" and flag.text[1:].isalpha() else flag.text
        is_login = last_of_several in logins or value.text.startswith(tuple(logins))
        if is_login and (login := _PASSWORD_OF_LOGIN.fullmatch(value.text)):
            yield from _part(value, login) if is_literal(login[1]) else ()
        elif last_of_several in logins and len(value.text) > 15 and is_opaque(value.text):  # a key as the user
            yield value.span


def _joined_to_flags(text: str, name: str, arguments: list[Value]) -> Iterator[Span]:
    for argument in arguments if name in _JOINED else ():
        value = argument.text.startswith(_JOINED[name]) and value_at(text, argument.span[0] + len(_JOINED[name]))
        if value and _is_password(value.text):
            yield value.span


def _by_position(name: str, arguments: list[Value]) -> Iterator[Span]:
    plain = [each for each in arguments if each.text[0] != "-" and not (name.startswith("net") and each.text[0] == "/")]
    if name in _ORACLE and plain and (login := _PASSWORD_OF_ORACLE.match(plain[0].text)) and is_literal(login[1]):
        yield from _part(plain[0], login)
    leading = plain[: _POSITIONS.get(name, 0)]
    is_sentence = not OUTCOMES.isdisjoint(each.text.lower() for each in leading)
    if len(leading) >= _POSITIONS.get(name, 1) and not is_sentence and is_unusual(last := leading[-1].text):
        yield from () if "=" in last.rstrip("=") else (leading[-1].span,)


def _part(value: Value, match: re.Match[str]) -> Iterator[Span]:
    yield value.span[0] + match.start(1), value.span[0] + match.end(1)


def _is_password(value: str) -> bool:
    return is_literal(value) and not value.replace(":", "").replace(".", "").isdigit()  # which is a port


def _piped(text: str) -> Iterator[Span]:
    """`echo PASSWORD | sudo -S`, and USER:PASSWORD on its way to chpasswd or into a header."""
    position = 0
    while echo := _ECHO.search(text, position):
        position = echo.end()
        if (value := value_at(text, position)) and (reader := _READER.match(text, value.span[1])):
            login = _PASSWORD_OF_LOGIN.fullmatch(value.text) if ":" in value.text else None
            if login and is_literal(login[1]):
                yield from _part(value, login)
            elif not login and not reader["encodes"] and is_unusual(value.text):
                yield value.span


COMMANDS = (
    Secret(
        "password on a command line",
        tuple(name if name != "http" else "http -" for name in _PROGRAMS),
        _on_command_lines,
    ),
    Secret("password in a list of arguments", ("args", "argv", "arguments", "command", "cmd"), _in_lists),
    Secret(
        "password after a user",
        ("-p",),
        values_after(
            lazy(r"""(?<![\w-]) -u ["']?,?\ [^\s]{1,99}+ \ ["']?-p ["']?,?\ """),
            lambda value, _: _is_password(value) and is_opaque(value) and "=" not in value,
        ),
    ),
    Secret(
        "password after a Windows user",
        ("/user:",),
        values_after(lazy(r"\ /(?i:user):[^\s]{1,99}+ \ (?![/-])"), lambda value, _: is_unusual(value)),
    ),
    Secret("password in a pipe", ("echo ", "printf ", "yes "), _piped),
    Secret(
        "password in a here-string",
        ("<<<",),
        values_after(lazy(rf"(?:{_READS_A_PASSWORD}) [^\n|;&<]{{0,200}}+ <<<\ ?"), lambda value, _: is_unusual(value)),
    ),
)
