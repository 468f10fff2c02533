"""JSON and logfmt records, written out as the text that a person would have logged.

    charge failed
    Caused by: dial tcp 10.0.0.7:5432: connect: connection refused
      job=7 user=ann

From there on they take the same path as any other message.
"""

import json
from functools import lru_cache

from slsm_reflect.compiling import lazy
from slsm_reflect.events import Level
from slsm_reflect.logs.access import wording
from slsm_reflect.logs.fields import (
    ERROR_NAMES,
    LEVEL_KEYS,
    MESSAGE_KEYS,
    METHOD_KEYS,
    ORIGIN_KEYS,
    SERVICE_KEYS,
    SHIPPED_KEYS,
    STACK_KEYS,
    STATUS_KEYS,
    SYSLOG_KEYS,
    TARGET_KEYS,
    TIME_KEYS,
    Fields,
    Items,
    error_of,
    flattened,
    parse_json,
)
from slsm_reflect.logs.levels import WORDS, level_named, level_of_small_number, level_of_status, ranked
from slsm_reflect.logs.stamps import STAMP
from slsm_reflect.logs.wrappers import Unwrapped
from slsm_reflect.tuples import NamedTuple

_STARTS_OF_LEVELS = {  # of INFO and each higher level, where the key tells the scale
    "severitynumber": (9, 13, 17, 21),
    "severity_number": (9, 13, 17, 21),
    "levelno": (20, 30, 40, 50),
    "loglevel": (2, 3, 4, 5),
}
_GOOGLE_STARTS, _NEXTCLOUD_STARTS = (200, 400, 500, 600), (1, 2, 3, 4)

_NOISE = ("pid", "hostname", "v")
_NOTHING = (None, "", False, True, "null", "nil", "<nil>", "None", "none", "-")

_OTHER_LEVEL_KEY = lazy(r"(?:^|[._@]) (?:level|lvl|severity) (?:[._]?(?:name|label|text))? $ | (?:status|type|tags)$")
_TIME_KEY = lazy(r"time | date | (?:^|[._])(?:ts|start|begin|when) | (?:^|[._]|ed)at$")
_OTHER_MOMENT = lazy(r"expir | until | due | next | last | prev | valid | sched | birth | updated | modified")
_EPOCH = lazy(r"1\d{9} (?:\d{3}){0,3} (?:\.\d++)?")
_HOLE = lazy(r"\{[@$]?(\w++)(?:[,:][^{}]*+)?\}")
_as_json = json.JSONEncoder(ensure_ascii=False).encode


class Entry(NamedTuple):
    """One record, read."""

    level: Level | None
    stated: str  # the level as the record spells it
    stamp: str
    message: str
    service: str


def shipped_line(fields: Fields) -> Unwrapped | None:
    """The program's own line, if the record only carries it and knows nothing of what it says."""
    key = next(filter(fields.__contains__, SHIPPED_KEYS), None)
    if key is None or not isinstance(text := fields[key], str):
        return None
    origins = [str(fields[name]) for name in ORIGIN_KEYS if name in fields]
    level, _ = _level_of(dict(fields))
    if key not in ("log", "textpayload"):
        is_own = level or "@t" in fields or _status_of(fields) or any(map(error_of, fields))
        if is_own or not (origins or key == "line" or text.startswith("{") or len(fields) <= 3):
            return None
    service, is_partial = _first(fields, SERVICE_KEYS), "P" in (fields.get("_p"), fields.get("logtag"))
    stream, stamp = " ".join((*origins, service)), _first(fields, TIME_KEYS)
    return Unwrapped(text.rstrip("\r\n"), stream, stamp, level, is_partial, service)


def read_record(fields: Fields, lowest: Level) -> Entry:
    """Takes the fields apart. Below `lowest`, the message is not written out in full."""
    is_clef = "@t" in fields
    level, stated = _level_of(fields)
    stamp, message = _stamp_of(fields), _message_of(fields)
    if level and level < lowest and message:
        return Entry(level, stated, stamp, message, "")
    service, status = _first(fields, SERVICE_KEYS), _status_of(fields)
    errors = _take_errors(fields)
    if status and not message and (request := _take_request(fields, status)):
        # Traefik and others give every request the same level, so the status says more.
        level, stated, message = max(level or Level.INFO, level_of_status(status)), "", request
    elif level is None and (is_clef or status or errors):
        level = Level.ERROR if errors else level_of_status(status)
    return Entry(level, stated, stamp, _written_out(message, errors, fields), service)


def expand_context(message: str) -> str:
    """Write out the JSON object that zap, Monolog and winston put after a message."""
    start = message.find('{"')
    record = parse_json(message[start:].removesuffix(" []")) if start > 0 else None
    if record is None:
        return message
    fields = flattened(record)
    return _written_out(message[:start].rstrip(), _take_errors(fields), fields)


def _level_of(fields: Fields) -> tuple[Level | None, str]:
    for key, stated in [(key, str(fields.pop(key))) for key in filter(fields.__contains__, LEVEL_KEYS)]:
        is_number = stated.isascii() and stated.isdigit() and len(stated) <= 3
        level = _of_number(key, stated, fields) if is_number else level_named(stated.removeprefix("SEVERITY_NUMBER_"))
        if level:
            return level, stated
    for key in filter(_OTHER_LEVEL_KEY.search, fields):
        is_own = "." not in key or not key.endswith(("status", "type", "tags"))
        for stated in str(fields[key]).split("\n") if is_own else ():
            if stated.lower() in WORDS:
                return WORDS[stated.lower()], stated
    return None, ""


def _of_number(key: str, stated: str, fields: Fields) -> Level | None:
    number = int(stated)
    if key == "severity":
        return ranked(number, _GOOGLE_STARTS) if number >= 100 else level_named(stated)
    if key in _STARTS_OF_LEVELS and (key != "loglevel" or number < 8):
        return ranked(number, _STARTS_OF_LEVELS[key]) if number else None
    if number >= 8 or not fields.keys().isdisjoint(SYSLOG_KEYS):
        return level_named(stated)
    return ranked(number, _NEXTCLOUD_STARTS) if "reqid" in fields else level_of_small_number(number)


def _stamp_of(fields: Fields) -> str:
    """A "time" may also be how long something took, or only the hour."""
    key = next((key for key in filter(fields.__contains__, TIME_KEYS) if _is_moment(fields[key])), None)
    key = key or next(filter(lambda key: _names_own_time(key) and _is_moment(fields[key]), fields), None)
    stamp = str(fields.pop(key)) if key else ""
    if ":" in stamp[:3]:
        return f"{_take(fields, ('date',))} {stamp}".strip()
    nanoseconds = _take(fields, ("instant.nanoofsecond", "timestamp.nanos"))
    return f"{stamp}.{nanoseconds:0>9}" if nanoseconds else stamp


def _names_own_time(key: str) -> bool:
    return bool(_TIME_KEY.search(key)) and not _OTHER_MOMENT.search(key)


def _is_moment(value: object) -> bool:
    text = str(value)
    return text[10:11] == "T" or bool(_EPOCH.fullmatch(text) or STAMP.match(text))


def _message_of(fields: Fields) -> str:
    """Serilog leaves holes in its message, and their values in the other fields."""
    has_holes = "@mt" in fields or "messagetemplate" in fields
    message = _take(fields, MESSAGE_KEYS)
    if not has_holes:
        return message
    return _HOLE.sub(
        lambda hole: _first(fields, (hole[1].lower(), f"properties.{hole[1].lower()}")) or hole[0], message
    )


def _status_of(fields: Fields) -> str:
    status = _first(fields, STATUS_KEYS)
    return status if len(status) == 3 and status.isdigit() else ""


def _take_request(fields: Fields, status: str) -> str:
    method, target = _take(fields, METHOD_KEYS), _take(fields, TARGET_KEYS)
    if not target and len(parts := _take(fields, ("request",)).split()) > 1:
        method, target = parts[:2]
    return target and wording(method, target, status)


def _first(fields: Fields, keys: tuple[str, ...]) -> str:
    for key in keys:
        if key in fields and fields[key] not in _NOTHING:
            return str(fields[key])
    return ""


def _take(fields: Fields, keys: tuple[str, ...], prefix: str = "") -> str:
    for key in _under(prefix, keys) if prefix else keys:
        if key in fields and fields[key] not in _NOTHING:
            return str(fields.pop(key)).strip("\n")
    return ""


@lru_cache(maxsize=256)
def _under(prefix: str, keys: tuple[str, ...]) -> list[str]:
    return [prefix + key for key in keys]


def _take_errors(fields: Fields) -> list[str]:
    """The record's error and each of its causes, outermost first."""
    for name in sorted(set(filter(None, map(error_of, fields))), key=ERROR_NAMES.index):
        errors = []
        while error := _take_error(fields, name):
            errors.append(error)
            name += ".previous" if f"{name}.previous.message" in fields else ".cause"
        if errors:
            return errors
    stack = _take(fields, STACK_KEYS)
    return [stack] if "\n" in stack else []


def _take_error(fields: Fields, name: str) -> str:
    if text := _take(fields, (name,)):
        return text
    kind = _take(fields, ("type", "name", "class", "kind", "exception_class"), f"{name}.")
    text = _take(fields, ("message", "msg", "exception_message", "value"), f"{name}.")
    stack = _take(fields, STACK_KEYS, f"{name}.")
    if stack and text.partition(": ")[0] in stack:
        return stack
    return "\n".join(filter(None, (": ".join(filter(None, (kind, text))), stack)))


def _written_out(message: str, errors: list[str], fields: Fields) -> str:
    stack = _take(fields, STACK_KEYS)
    pairs = " ".join([f"{key}={_quoted(value)}" for key, value in fields.items() if key not in _NOISE])
    if not message and not errors:
        return pairs
    if not message or (errors and errors[0].partition("\n")[0].endswith(message)):
        message, *errors = errors
    causes = [error if error.startswith("Traceback") else f"Caused by: {error}" for error in errors]
    return "\n".join(filter(None, (message, *causes, pairs and f"  {pairs}", stack)))


def _quoted(value: object) -> str:
    if isinstance(value, Items):  # as an array again, where redaction knows a flag and its value
        return _as_json(value.split("\n") if value else [])
    is_bare = (value.isprintable() and " " not in value) if isinstance(value, str) else type(value) in (int, float)
    return str(value) if is_bare else _as_json(value)
