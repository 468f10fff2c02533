"""The category and severity that a proposal starts with."""

import re
from collections.abc import Callable
from typing import Literal

from slsm_reflect.compiling import lazy, linear
from slsm_reflect.events import Level
from slsm_reflect.words import DATABASES, SERVICE_PORTS, SERVICES

_FREQUENT = 50
_INCESSANT = 1000
_DATABASE_NAMES = "|".join(rf"\b{word}\b" for word, service in SERVICES.items() if service in DATABASES)
_DATABASE_PORTS = "|".join(str(port) for port, service in SERVICE_PORTS.items() if service in DATABASES)

# The first that matches the template or its signals wins.
_CATEGORIES = {
    "database": rf"""sql | deadlock | database | \b(?:relation|constraint|column|table|transaction|statement)\b
                     | {_DATABASE_NAMES} | port:(?:{_DATABASE_PORTS})\b""",
    "tls": r"\btls\b | \bssl | x509 | certificate",
    "auth": r"authenticat | unauthori | password | credential | \bjwt\b | token\ (?:has\ )?expired | http:40[13]",
    "system": r"""errno:E(?:NOSPC|NOMEM|MFILE|DQUOT|ACCES|PERM|NOENT|ROFS|ISDIR|NOTDIR|EXIST|IO)\b | \boom\b | \bheap\b
                  | memory(?!\ address) | exit:137 | command\ not\ found | class:(?:\w*File|Access)""",
    "network": r"""errno:E(?:CONN|ADDR|TIMEDOUT|NETUNREACH|HOSTUNREACH|NOTFOUND|AI_|PIPE) | \bdns\b | getaddrinfo
                   | \bsocket | \bconnect | \bdial\b | unknownhost | no\ such\ host | name\ or\ service
                   | i/o\ timeout""",
    "http": r"http | upstream",
    "git": r"\bgit\b | merge\ conflict | pathspec",
    "dependency": r"no\ module | find\ (?:module|package) | importerror | classnotfound | \bnpm\b | \bpip\b",
    "build": r"<(?:file|path)>\S*:\ (?:fatal\ )?error | code:(?:E|TS|CS|MSB|LNK)\d | undefined\ reference | compil",
    "timeout": r"timeout | timed\ out | deadline",
    "code": r"class: | panic | runtime\ error",
}
_OTHER = "general"
_UNKNOWN_TO_RE2 = lazy(r"(?<!\\)\s | \(\?![^)]*\)")
_ASKED_UNBIDDEN = lazy(r"favicon | robots\.txt | apple-touch-icon | \.well-known")
_REGEXES = {category: lazy(pattern, re.IGNORECASE) for category, pattern in _CATEGORIES.items()}


def category_of(template: str, signals: str) -> str:
    return next((name for name, regex in _REGEXES.items() if regex.search(f"{template} {signals}")), _OTHER)


def may_be_in_category(part: str) -> Callable[[str], bool]:
    """Tells whether a text that holds a template and its signals may have a category with this in its name."""
    sources = [_UNKNOWN_TO_RE2.sub("", source) for name, source in _CATEGORIES.items() if part in name]
    if part in _OTHER or not sources:
        return lambda _: part in _OTHER
    regex = linear(f"(?i){'|'.join(sources)}")  # far faster on long texts
    return lambda text: bool(regex.search(text))


def is_minor(template: str, signals: str) -> bool:
    """A page that was not found is mostly a scanner's doing, or a browser's that asks for an icon."""
    return "http:404" in signals.split() or "route:" in signals or bool(_ASKED_UNBIDDEN.search(template))


def severity_of(level: int, events: int) -> Literal["low", "medium", "high"]:
    if level < Level.DEBUG:  # a sign, which is proposed only once it has led an episode
        return "medium"
    if level >= Level.ERROR:
        return "high" if level >= Level.FATAL or events >= _FREQUENT else "medium"
    return "medium" if level >= Level.WARNING and events >= _INCESSANT else "low"
