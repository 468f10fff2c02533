"""A known problem and its fix."""

import zlib

from slsm_reflect.compiling import lazy
from slsm_reflect.hints import Literal
from slsm_reflect.tuples import NamedTuple

Severity = Literal["low", "medium", "high"]
Origin = Literal["personal", "repo", "starter"]

SEVERITIES: tuple[Severity, ...] = ("low", "medium", "high")
BY_A_PERSON = "false"  # for `Pattern.drafted`

_QUEUE_ID = lazy(r"(?:p|fix)-\d+")
_WORD = lazy(r"[^\W_]+")


class Fix(NamedTuple):
    step: str
    command: str | None = None
    destructive: bool = False


class Variant(NamedTuple):
    """A starter's fix, with the situations that it suits."""

    when: str  # facts that must all hold, between spaces; `!fact` must not
    step: str
    command: str | None = None
    destructive: bool = False


class Pattern(NamedTuple):
    id: str  # empty until a playbook gives it one
    title: str
    pattern: str  # a regex, searched without regard to case
    fingerprint: str = ""
    severity: Severity = "medium"
    category: str = "general"
    symptoms: tuple[str, ...] = ()
    root_causes: tuple[str, ...] = ()
    fixes: tuple[Fix, ...] = ()
    helpful: int = 0
    harmful: int = 0
    origin: Origin = "personal"
    added_by: str | None = None  # "agent" for a pattern that came through MCP
    confirmed: bool = True  # false until a person has confirmed an agent's pattern
    place: str = ""  # in the user's code, such as cart.total; it is sure only of errors there
    services: tuple[str, ...] = ()  # it covers only errors of these; with none, of any
    drafted: str = ""  # the checksum of the regex if slsm wrote it, "false" if a person did, and empty if nobody said
    varies: tuple[str, ...] = ()  # its errors as templates, with a placeholder wherever the logs showed data
    starter: str = ""  # the id of the starter that some of its fixes came from, and their checksum
    projects: tuple[str, ...] = ()  # by remote or folder; it is sure only in these, and with none, anywhere
    # Only starters have the rest.
    values: tuple[str, ...] = ()  # regexes whose named groups are values for its commands, and facts for its variants
    variants: tuple[Variant, ...] = ()  # all its fixes, if some suit only some situations
    verified: str = ""  # the tool and version with which its recipe passed
    plain_bug: bool = False  # advice on a mistake in the user's code, which is not worth giving unasked
    in_code: bool = False  # each place in the user's code needs its own fix; true of every plain bug
    several: bool = False  # more than one problem, or more than one fix, so no user's pattern stands for it

    def is_in(self, category: str | None) -> bool:
        """With no category, true of every pattern."""
        return not category or self.category.casefold() == category.casefold()


def checksum(regex: str) -> str:
    """For `Pattern.drafted`."""
    return f"{zlib.crc32(regex.encode(errors='replace')):08x}"


def fingerprint(title: str) -> str:
    return "-".join(_WORD.findall(title.lower()))[:60].rstrip("-")


def is_queue_id(text: str) -> bool:
    """Of a proposal or a captured fix, which people take for a pattern's."""
    return bool(_QUEUE_ID.fullmatch(text))
