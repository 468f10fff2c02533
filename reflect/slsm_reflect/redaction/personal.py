"""Addresses and the names of people and machines. They are no secrets, but do not belong in a file that is committed.

Each has a stand-in of its own kind, so that the error keeps its shape and its port. The zeros in a stand-in make it
data, which no pattern takes for its subject.
"""

import ipaddress
import re
from collections.abc import Iterable, Iterator, Mapping
from enum import StrEnum

from slsm_reflect.compiling import lazy
from slsm_reflect.redaction.looks import is_prose
from slsm_reflect.words import PERSONS, SERVICES


class Detail(StrEnum):
    """By its stand-in."""

    EMAIL = "user0000@example.invalid"
    IPV4 = "192.0.2.0"
    IPV6 = "2001:db8::"
    HOST = "host0000.example"
    MACHINE = "host0000"  # a host's name with no domain
    USER = "user0000"


ADDRESSES = (Detail.EMAIL, Detail.IPV4, Detail.IPV6)

_LONGEST_FIRST_NAME = 7

# Every machine or every project has these.
_NOBODYS_TEXT = """
    root admin administrator nobody www-data daemon guest anonymous app git postgres sa system runner ubuntu shared
    localhost localhost.localdomain host.docker.internal github.com gitlab.com bitbucket.org
"""
_NOBODYS = frozenset(_NOBODYS_TEXT.split())
_OTHER_ENDINGS = (
    "service|socket|timer|mount|slice|target|png|jpe?g|svg|js|ts|py|rb|go|rs|sh|md|pl|cc|so|gz|db|cs|kt|ex|java|php"
)
_NAME = r"[^\W\d][\w.-]{0,62}(?<![.-])(?![\w-]|\.\w)"
_DOTTED = rf"(?:[a-zA-Z\d-]{{1,63}}+\.){{1,8}} (?!(?:{_OTHER_ENDINGS})\b) [a-z]{{2,24}}+ (?![\w(-]|\.\w)"
_AT_MACHINE = r"@(?!sha\d)(?=[a-z][\w-]++[:/])"
_GIVES = r"""["']? (?: (?:=|\ =\ )["']? | :\ ?["'] | \ ["'`\[] | \)=\( )"""
_PERSON = "|".join(sorted({*PERSONS, "role", "logname", "ruser", "user_?name", "user_?id"}))

_EMAIL = lazy(rf"(?<![\w.+%-]) (?<!//) (?!git@) \w[\w.+'-]{{0,63}}+ (?:@|%40) {_DOTTED}", re.IGNORECASE)
_IP = lazy(
    r"""(?<![\w.-]) (?<!version\ ) (?<!==) (?:(?<![a-z]/)|(?=[\d.]++[:/])) \d{1,3}(?:\.\d{1,3}){3} (?![\w-]|\.\w)
      | (?<![\w:]) (?=[a-fA-F:]*+\d) [\da-fA-F]{0,4}+ (?::[\da-fA-F]{0,4}+){2,7} (?<![^:]:) (?![\w.])"""
)
_HOSTS = (
    lazy(rf"(?: :// | @ ) ({_DOTTED})"),
    lazy(rf"(?<![\w./-]) (?=[a-z\d.-]++:(?:\d{{4,5}}|80|443)\b(?!:\d)) ({_DOTTED})"),
    lazy(
        r"""(?<![\w./-]) ( (?:[a-z\d-]{1,63}+\.){1,8} (?:(?:com|net|org|edu|gov)(?!/)|internal|local|lan|corp|example)
                         | (?!(?:com|org|net|java|io)\.) (?:[a-z\d-]{1,63}+\.){2,8} (?:io|dev|cloud|de|uk|fr|nl|eu|us)
                           (?!/) )
            (?![\w(-]|\.\w)"""
    ),
    lazy(
        rf"""(?: (?<![a-z])(?i:r?host|host_?name|server|node|machine) {_GIVES}
               | (?i:host|hostname|server|node|machine):?\ (?=[a-z]++-[a-z-]*+\d|[a-z]{{2,}}+\d\d)
               | (?:host|lookup|ENOTFOUND|EAI_AGAIN)\ (?=[a-z]*+[\d.-])
               | \bon\ (?:server\ |node\ )?(?=[a-z-]{{2,}}-\d\d)
               | (?:fatal|failed):\ \[(?=[\w.-]++\]:?\ (?:[A-Z]|\(item))  # Ansible
               | ['"]@['"] | \w{_AT_MACHINE}
               | [a-z]\ ++\d++\ \d\d:\d\d:\d\d\ (?=\S++\ [\w/.-]++(?:\[\d++\])?:\ )(?![A-Z]{{3}}) ) ({_NAME})"""
    ),
)
_USERS = (
    lazy(rf"(?: /home/ | /Users/ | \\Users\\{{1,2}} | (?<![a-z])uid=\d++\( ) ({_NAME})"),
    lazy(
        rf"(?: /(?:var|spool)/mail/ | \d:user/ | :assumed-role/[\w.@-]++/ | \ denied\ to\ (?=[\w-]++\.?$) ) ({_NAME})"
    ),
    lazy(rf"\b(?i:uid)= ({_NAME}) (?=,\ ?(?i:ou|dc|cn)=)"),  # LDAP
    lazy(rf"(?<![\w.-]) ({_NAME}) (?= \ is\ not\ in\ the\ sudoers | \ :\ (?:[^;\n]{{1,60}};\ )?TTY= )"),
    lazy(rf"""(?<![a-z])(?i:{_PERSON}) {_GIVES} (?:\w++\\{{1,2}})? ({_NAME})"""),
    lazy(
        rf"""(?: \b(?:for|by|as|of|to|from|with|(?i:invalid|unknown|such))\ (?:user|username):?
               | \b(?i:user|username): (?=\ [\w.-]++(?:[,;)]|$))
               | \b(?i:user|username):? (?=\ [\w.-]++\ (?:is|was|has|does|not|cannot|may|from|on|at|lacks|already)\b
                                          |\ [a-z]++[\d._]\w)
               | (?:password|publickey)\ for (?=\ \S++\ from) ) \ ({_NAME})"""
    ),
    lazy(rf"(?<![\w.+%:-]) ({_NAME}) (?= :<redacted>@ | @{_DOTTED} | {_AT_MACHINE} | '@' )"),
)


def details_in(text: str) -> dict[str, Detail]:
    """Of the parts of an e-mail address, only the whole."""
    found = dict.fromkeys(_EMAIL.findall(text), Detail.EMAIL)
    rest = _EMAIL.sub(" ", text)
    found |= {address: Detail.IPV6 if ":" in address else Detail.IPV4 for address in _addresses(rest)}
    found |= {name: Detail.HOST if "." in name else Detail.MACHINE for name in _names(_HOSTS, rest)}
    found |= {name: Detail.USER for name in _names(_USERS, rest) if name not in found}
    return {value: detail for value, detail in found.items() if value not in set(Detail)}


def with_stand_ins(text: str, stand_ins: Mapping[str, str]) -> str:
    if not stand_ins:
        return text
    return whole(stand_ins).sub(lambda match: stand_ins[match[0]], text)


def whole(values: Iterable[str]) -> re.Pattern[str]:
    """Finds them, but not as part of a longer word, name or number."""
    choices = "|".join(map(re.escape, sorted(values, key=len, reverse=True)))
    return re.compile(rf"(?<![^\W_])(?<!\w\.)(?:{choices})(?![^\W_]|\.\d)")


def _addresses(text: str) -> Iterator[str]:
    for candidate in _IP.findall(text):
        try:
            address = ipaddress.ip_address(candidate)
        except ValueError:
            continue
        if not (address.is_loopback or address.is_unspecified or address.is_multicast or address.is_reserved):
            yield candidate


def _names(regexes: Iterable[re.Pattern[str]], text: str) -> Iterator[str]:
    """Ahmed, Kelly and Vincent end as words do, so that counts only for a long one in a sentence."""
    for match in (match for regex in regexes for match in regex.finditer(text)):
        name, is_in_sentence = match[1], text.startswith(" ", max(match.start(1) - 1, 0))
        is_word = is_prose(name, by_ending=is_in_sentence and len(name) > _LONGEST_FIRST_NAME)
        if len(name) > 2 and name.lower() not in _NOBODYS and name.lower() not in SERVICES and not is_word:
            yield name
