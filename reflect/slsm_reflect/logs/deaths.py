"""What process managers say when a program dies. They say it several times, and seldom at the level of an error."""

import re

from slsm_reflect.compiling import lazy
from slsm_reflect.events import Level
from slsm_reflect.tuples import NamedTuple


class Wording(NamedTuple):
    hint: str  # a regex with no digit, which starts with plain text and is found in every such message
    regex: re.Pattern[str]  # for the start of a message; its group `name` is what died
    step: int = 0  # of those that tell of one death; a later step joins an earlier one of the same name
    level: Level = Level.FATAL  # a warning, if it only retells a death
    overrules: bool = False  # it comes under a quiet level of the manager's own


class News(NamedTuple):
    level: Level
    name: str
    step: int


_UNIT = r"(?P<name>[\w@:.\\-]+\.(?:service|scope|socket|mount)):\ "
_BAD_STATUS = r"(?!0\b|130\b|143\b) -?\d"  # the last two mean that it was asked to stop
_BAD_SIGNAL = r"(?!1\b|2\b|3\b|15\b) \d"

_WORDINGS = (
    # systemd
    Wording(r"timed out\. [TK]", lazy(rf"{_UNIT} (?:\S++\ operation|State\ \S++)\ timed\ out"), 1),
    Wording("Watchdog timeout", lazy(rf"{_UNIT} Watchdog\ timeout"), 1),
    Wording("Failed at step", lazy(rf"{_UNIT} Failed\ at\ step"), 2),
    Wording("process exited", lazy(rf"{_UNIT} \w++\ process\ exited,\ code=\w++,?\ status=(?!0\b)"), 3),
    Wording(
        "Failed with result", lazy(rf"{_UNIT} Failed\ with\ result\ '(?!exit-code|signal|core-dump|start-limit)"), 4
    ),
    Wording("Failed with result", lazy(rf"{_UNIT} Failed\ with\ result"), 4, Level.WARNING),
    Wording(" to locate exec", lazy(rf"{_UNIT} \w++\ to\ locate"), level=Level.WARNING),
    Wording("Failed to execute", lazy(rf"{_UNIT} Failed\ to\ execute"), level=Level.WARNING),
    Wording("OOM killer", lazy(rf"{_UNIT} .*OOM\ killer"), level=Level.WARNING),
    Wording("repeated too quickly", lazy(rf"{_UNIT} Start\ request"), level=Level.WARNING),
    Wording("entered failed state", lazy(rf"(?:{_UNIT})? Unit\ (?:\S+\.service\ )? entered"), level=Level.WARNING),
    # supervisord
    Wording(r"; not expected\)", lazy(r"exited:\ (?P<name>\S++)\ \(.*;\ not\ expected\)"), 1, overrules=True),
    Wording(" entered FATAL state", lazy(r"gave\ up:\ (?P<name>\S++)\ entered\ FATAL"), 2, overrules=True),
    # pm2
    Wording(
        "exited with ",
        lazy(
            rf"""(?:PM2\ (?:log:|\ *+\|)\ )? App\ \[(?P<name>[^\]:]++) .*?\ exited\ with\ code\ \[
                 (?: {_BAD_STATUS} | \d++\]\ via\ signal\ \[SIG(?!INT|TERM) )"""
        ),
    ),
    Wording("unstable restarts", lazy(r".{0,300}\ had\ too\ many\ unstable"), level=Level.WARNING),
    # Docker and Kubernetes
    Wording(
        "container die ", lazy(rf"container\ die\ \w++\ \(.*?exitCode={_BAD_STATUS} (?:.*\ name=(?P<name>[\w.-]++))?")
    ),
    Wording(
        "Back-off restarting failed",
        lazy(r"Back-off\ restarting\ failed\ container (?:\ (?P<name>[\w.-]++))?"),
        overrules=True,
    ),
    # A server's own workers, as in PHP-FPM, PostgreSQL and Apache
    Wording(
        "signal (?:(?<=ed on signal )|(?<=ed by signal )|(?<=exit signal ))",
        lazy(
            rf"""(?:AH\d++:\ )? (?:[\w"-]++\ ){{0,6}}? (?:child|process|worker) \b [^:]{{0,60}}?
                 (?: \ (?:exited\ on|terminated\ by)\ signal\ {_BAD_SIGNAL} | \ exit\ signal\ )"""
        ),
        overrules=True,
    ),
    # Any other, such as Compose, Heroku, Foreman, Upstart and launchd
    *(
        Wording(
            f"{verb} with ",
            lazy(
                rf"""(?: (?:\S++\ ){{0,2}}? (?:[Pp]rocess|Service) (?:\ \(?\d++\)?)?\ | (?P<name>[\w.-]++)\ )?
                     {verb}\ with\ (?:abnormal\ )?(?:code|status):?\ {_BAD_STATUS}"""
            ),
        )
        for verb in ("exited", "terminated")
    ),
)
_HINT = lazy("(?-x:{})".format("|".join({wording.hint: None for wording in _WORDINGS})))
OVERRULING_HINTS = [wording.hint.encode() for wording in _WORDINGS if wording.overrules]
STEP_HINT = "|".join({wording.hint: None for wording in _WORDINGS if wording.step}).encode()
STREAM_MARK = "† "  # before the name of what died
_MAX_HINT_CHARS = 160
_SYSTEMD_RETELLS = ("Failed to start ", "Dependency failed for ")


def may_tell_of_death(message: str, stated: Level | None) -> bool:
    """A message that is an error anyway stays as it is."""
    return (stated or 0) < Level.ERROR and bool(_HINT.search(message, 0, _MAX_HINT_CHARS))


def news_in(message: str, stated: Level | None) -> News | None:
    if not may_tell_of_death(message, stated):
        return None
    for wording in _WORDINGS:
        if (wording.overrules or not stated) and (match := wording.regex.match(message)):
            return News(wording.level, match.groupdict().get("name") or "", wording.step)
    return None


def is_retold(program: str, message: str) -> bool:
    """From any other program, these words are an error of its own."""
    return program == "systemd" and message.startswith(_SYSTEMD_RETELLS)
