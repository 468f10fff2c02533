"""Putting an error's values into a command, each as one inert word. Where it might not be, its placeholder stays."""

import re
import shlex
from collections.abc import Mapping

from slsm_reflect.compiling import lazy
from slsm_reflect.shell.calls import SHELLS, Call, calls_in
from slsm_reflect.shell.harm import DATABASE_CLIENTS
from slsm_reflect.shell.parsing import PLACEHOLDER

_MARK = "\0"  # stands for a placeholder while the command is parsed
_QUOTED_OR_NOT = lazy(r""" '[^']*'? | "(?:\\.|[^"\\])*"? | \\.? | [^'"\\]+ """, re.DOTALL)
_NEEDS_NO_QUOTES = lazy(r"[\w@%+=:,./-]+", re.ASCII)
_INERT_ANYWHERE = lazy(r"(?!.*--) [\w@+:./-]+", re.ASCII)
_NAME = lazy(r"\w+ (?:\.\w+)*", re.ASCII)
_SQL = lazy(r"\b(?: select | insert | update | delete | drop | alter | grant | create | truncate )\ ", re.IGNORECASE)
_UPWARDS = lazy(r"(?<![^/\s=:'\"]) (?:\.|%2e){2} (?![^/\s'\"])", re.IGNORECASE)
# Their arguments are code, or reach a shell on another machine.
_READ_AGAIN = frozenset({
    "awk", "sed", "perl", "jq", "scp", "rsync", "sftp", "tmux", "screen", "make", "at", "trap", "alias", "let", "expr",
    *SHELLS, *DATABASE_CLIENTS,
})  # fmt: skip
_BEFORE_CODE = frozenset({"-c", "-e", "-r", "--eval", "--command", "--execute", "--exec", "--query", "--run"})

_OF_CREDENTIALS = ("auth", "bearer", "cookie", "key", "token", "secret", "pass", "credential", "login", "netrc")
_CREDENTIAL_OPTIONS = {"-u", "-n", "-b", "-E", "-a", "-A", "--user", "--cert"}
_ONLY_READ_KEYS = {"ssh", "ssh-keygen", "ssh-keyscan", "openssl"}  # they speak of keys, and send no secret
_LOGS_IN = DATABASE_CLIENTS - {"sqlite3", "duckdb", "redis-cli", "valkey-cli"} | {"mysqladmin", "mysqldump", "pg_dump"}
_TAKES_ADDRESSES = frozenset({"curl", "wget", "http", "https", "xh", "ssh", "scp", "sftp", "nc", "grpcurl"})
_BEFORE_ADDRESS = lazy(
    r"(?: -h | login | -*[\w-]*(?:host|server|url|uri|registry|endpoint|addr|proxy)\w* ) [ =]$", re.I
)
_PAST_THE_HOST = lazy(r"://[^/\s\0]+/")
_PORT_DIGITS = 5
_LOOPBACK = ("localhost", "127.0.0.1")


def filled(command: str, values: Mapping[str, str]) -> str:
    def fill(placeholder: re.Match[str]) -> str:
        value = values.get(placeholder[1])
        if value is None:
            return placeholder[0]
        before, after = (
            PLACEHOLDER.sub(r"\1", part) for part in (command[: placeholder.start()], command[placeholder.end() :])
        )
        return _word(value, before, after) or placeholder[0]

    result = PLACEHOLDER.sub(fill, command)
    # Judged on the whole, since a value may complete a `..` that the command or another value began.
    return command if result != command and len(_UPWARDS.findall(result)) > len(_UPWARDS.findall(command)) else result


def _word(value: str, before: str, after: str) -> str | None:
    """The value as it can stand between these two parts of a command."""
    if value.isascii() and value.isdigit() and len(value) <= _PORT_DIGITS:  # a longer number can be an address
        return value
    marked = before + _MARK + after
    calls = [call for call in calls_in(marked) if _MARK in f"{call.program}{call.line}{call.piped_from}"]
    if _changes_the_target(value, before, calls) or _sends_credential(value, before, marked, calls):
        return None
    if any(call.program in DATABASE_CLIENTS for call in calls) or _SQL.search(marked):
        argument = next((word for call in calls for word in call.arguments if _MARK in word), " ")
        if " " in argument:
            is_delimited = before[-1:] in "'\"`" and after[:1] in "'\"`\\"
            return value if (_INERT_ANYWHERE if is_delimited else _NAME).fullmatch(value) else None
    if _is_read_again(before, marked, calls):
        return value if _INERT_ANYWHERE.fullmatch(value) else None
    return value if _NEEDS_NO_QUOTES.fullmatch(value) else shlex.quote(value)


def _changes_the_target(value: str, before: str, calls: list[Call]) -> bool:
    """As a program's name, a path that leaves its folder, the name of a variable, or a file for curl to send."""
    is_module = before.endswith(" -m ") and "." in value and _NAME.fullmatch(value)  # which is like naming a script
    return (
        any(_MARK in call.program and not is_module for call in calls)
        or any(call.program == "curl" and value[0] == "@" for call in calls)
        or bool(_UPWARDS.search(value))
        or not value.strip("./")
        or before.endswith(("$", "${", "\\"))
        or (before.endswith("/") and value[0] == "/")
    )


def _is_read_again(before: str, marked: str, calls: list[Call]) -> bool:
    """Between quotes may be another language, whose quoting is not the shell's."""
    is_quoted = _QUOTED_OR_NOT.findall(before + _MARK)[-1][0] in "'\""
    if is_quoted or not calls or "`" in marked or "<<" in marked or "((" in marked or "${" in before:
        return True
    return any(
        call.is_reread
        or call.program in _READ_AGAIN - {"perl", "sed"}
        or (call.program in _READ_AGAIN and _MARK not in "".join(call.arguments[-1:]))
        or any(
            option in _BEFORE_CODE and _MARK in word
            for option, word in zip(call.arguments, call.arguments[1:], strict=False)
        )
        for call in calls
    )


def _sends_credential(value: str, before: str, marked: str, calls: list[Call]) -> bool:
    """Whether the value would say where a command that carries a credential connects to."""
    programs = {call.program for call in calls}
    has_option = programs & {*_TAKES_ADDRESSES, "redis-cli"} and not _CREDENTIAL_OPTIONS.isdisjoint(marked.split())
    has_login = "@" in marked and re.search(r"://[^/\s]*@", marked)
    has_word = any(word in marked.lower() for word in _OF_CREDENTIALS) and (
        "sshpass" in marked or not programs & _ONLY_READ_KEYS
    )
    if value in _LOOPBACK or not (programs & _LOGS_IN or has_option or has_login or has_word):
        return False
    word = re.split(r"""[\s'"]""", before)[-1]
    if _PAST_THE_HOST.search(word):
        return False
    is_address = "://" in word + value or word.endswith("@") or _BEFORE_ADDRESS.search(before.rstrip("'\""))
    return bool(is_address or programs & _TAKES_ADDRESSES)
