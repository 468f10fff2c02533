"""JSON and logfmt records, written out as the text that a person would have logged.

    charge failed
    Caused by: dial tcp 10.0.0.7:5432: connect: connection refused
      job=7 user=ann

From there on they take the same path as any other message.
"""

import json
import re
from collections.abc import Iterator, Mapping

from slsm_reflect.compiling import lazy
from slsm_reflect.events import Level
from slsm_reflect.limits import MAX_JSON_DEPTH
from slsm_reflect.logs.levels import level_named, level_of_status

Fields = dict[str, object]

_LEVEL_KEYS = (
    "levelname", "level_name", "level", "severity", "severity_text", "severitytext", "error_severity", "lvl",
    "loglevel", "log.level", "@l", "@level", "record.level.name", "s",
)  # fmt: skip
_TIME_KEYS = ("time", "timestamp", "@timestamp", "ts", "@t", "t.$date", "t", "asctime", "datetime", "date")
_MESSAGE_KEYS = (
    "msg", "message", "event", "@m", "@mt", "@message", "fields.message", "record.message", "renderedmessage",
    "messagetemplate", "short_message", "body", "text",
)  # fmt: skip
_ERROR_KEYS = ("err", "error", "exception", "exc_info", "exc", "@x", "thrown", "throwable", "errmsg", "error_message")
_STACK_KEYS = ("stack", "stacktrace", "stack_trace", "traceback", "backtrace", "trace")
_STATUS_KEYS = ("status", "status_code", "statuscode", "res.statuscode", "response_code", "downstreamstatus")
_REQUEST_KEYS = ("request", "method", "request_method", "path", "uri", "url")
_NESTS = ("", "fields.", "context.", "attr.", "extra.")
_ERROR_NAMES = tuple(nest + key for nest in _NESTS for key in _ERROR_KEYS)
_NOISE = ("pid", "hostname", "v")
_NOTHING = (None, "", False, True, "null", "nil", "<nil>", "None", "none", "-")

_ERROR_NAME = lazy(rf"({'|'.join(map(re.escape, _ERROR_NAMES))}) (?:\.|\Z)")
_PAIR = lazy(r"""([\w.@/-]++)=(?:"((?:[^"\\]|\\.)*+)"|(\S*+))[ \t]*+""")
_ESCAPE = lazy(r"""\\(["\\nt])""")
_NAMES_A_PLACE = lazy(r"\S+\n\t\S+\.go:\d")


def parse_json(text: str) -> Fields | None:
    try:
        record = json.loads(text, strict=False)
    except (ValueError, RecursionError):
        return None
    return record if isinstance(record, dict) else None


def parse_logfmt(line: str) -> Fields | None:
    fields: Fields = {}
    position = 0
    while pair := _PAIR.match(line, position):
        fields[pair[1]] = pair[3] if pair[2] is None else _unescaped(pair[2])
        position = pair.end()
    is_record = position == len(line) and not fields.keys().isdisjoint(("level", "lvl", "msg", "severity", "at"))
    return fields if is_record else None


def read_record(record: Fields) -> tuple[Level | None, str, str]:
    """Its level, timestamp and message."""
    fields = {key.lower(): value for key, value in _flattened(record, "", 0)}
    levels = [level_named(str(fields.pop(key))) for key in _LEVEL_KEYS if key in fields]
    level = next(filter(None, levels), None)
    stamp, message = _take(fields, _TIME_KEYS), _take(fields, _MESSAGE_KEYS)
    status = next((str(fields[key]) for key in _STATUS_KEYS if key in fields), "")
    is_request = len(status) == 3 and status.isdigit()
    if not message and is_request:
        message = " ".join(str(fields.pop(key)) for key in _REQUEST_KEYS if key in fields)
    errors = _take_errors(fields)
    if level is None and ("@t" in record or is_request or errors):
        level = Level.ERROR if errors else level_of_status(status)
    return level, stamp, _written_out(message, errors, fields)


def expand_context(message: str) -> str:
    """Write out the JSON object that zap, Monolog and winston put after a message."""
    start = message.find('{"')
    record = parse_json(message[start:].removesuffix(" []")) if start > 0 else None
    if record is None:
        return message
    fields = {key.lower(): value for key, value in _flattened(record, "", 0)}
    return _written_out(message[:start].rstrip(), _take_errors(fields), fields)


def _unescaped(text: str) -> str:
    return _ESCAPE.sub(lambda match: {"n": "\n", "t": "\t"}.get(match[1], match[1]), text) if "\\" in text else text


def _flattened(record: Mapping[str, object], prefix: str, depth: int) -> Iterator[tuple[str, object]]:
    for key, value in record.items():
        if isinstance(value, dict) and depth < MAX_JSON_DEPTH:
            yield from _flattened(value, f"{prefix}{key}.", depth + 1)
        elif isinstance(value, list):
            yield prefix + key, "\n".join(str(item) for item in value if not isinstance(item, dict | list))
        elif not isinstance(value, dict):
            yield prefix + key, value


def _take(fields: Fields, keys: tuple[str, ...], prefix: str = "") -> str:
    for key in keys:
        if fields.get(prefix + key) not in _NOTHING:
            return str(fields.pop(prefix + key)).strip("\n")
    return ""


def _take_errors(fields: Fields) -> list[str]:
    """The record's error and each of its causes, outermost first."""
    named = {match[1] for match in map(_ERROR_NAME.match, fields) if match}
    for name in sorted(named, key=_ERROR_NAMES.index):
        errors = []
        while error := _take_error(fields, name):
            errors.append(error)
            name += ".previous" if f"{name}.previous.message" in fields else ".cause"
        if errors:
            return errors
    stack = _take(fields, _STACK_KEYS)
    return [stack] if "\n" in stack and not _NAMES_A_PLACE.match(stack) else []


def _take_error(fields: Fields, name: str) -> str:
    if text := _take(fields, (name,)):
        return text
    kind = _take(fields, ("type", "name", "class", "kind", "exception_class"), f"{name}.")
    text = _take(fields, ("message", "msg", "exception_message"), f"{name}.")
    stack = _take(fields, _STACK_KEYS, f"{name}.")
    if stack and text.partition(": ")[0] in stack:
        return stack
    return "\n".join(filter(None, (": ".join(filter(None, (kind, text))), stack)))


def _written_out(message: str, errors: list[str], fields: Fields) -> str:
    stack = _take(fields, _STACK_KEYS)
    pairs = " ".join(f"{key}={_quoted(value)}" for key, value in fields.items() if key not in _NOISE)
    if not message and not errors:
        return pairs
    if not message or (errors and errors[0].partition("\n")[0].endswith(message)):
        message, *errors = errors
    causes = [error if error.startswith("Traceback") else f"Caused by: {error}" for error in errors]
    return "\n".join(filter(None, (message, *causes, pairs and f"  {pairs}", stack)))


def _quoted(value: object) -> str:
    is_bare = isinstance(value, str) and value.isprintable() and " " not in value
    return str(value) if is_bare else json.dumps(value, ensure_ascii=False)
