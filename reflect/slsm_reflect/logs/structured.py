"""JSON and logfmt records, written out as the text that a person would have logged.

    charge failed
    Caused by: dial tcp 10.0.0.7:5432: connect: connection refused
      job=7 user=ann

From there on they take the same path as any other message.
"""

import json
import re
from collections.abc import Iterator, Mapping
from functools import lru_cache

from slsm_reflect.compiling import lazy
from slsm_reflect.events import Level
from slsm_reflect.limits import MAX_JSON_DEPTH
from slsm_reflect.logs.access import wording
from slsm_reflect.logs.levels import WORDS, level_named, level_of_small_number, level_of_status, ranked
from slsm_reflect.logs.stamps import STAMP
from slsm_reflect.logs.wrappers import Unwrapped
from slsm_reflect.tuples import NamedTuple

Fields = dict[str, object]


def _keys(names: str) -> tuple[str, ...]:
    return tuple(names.split())


# Keys are in lower case, with a dot for each level of nesting. The first that a record has wins.
_LEVEL_KEYS = _keys("""levelname level_name level severity severity_text severitytext error_severity lvl loglevel
    log_level log.level @l @level record.level.name levelstr s l severitynumber severity_number levelno""")
_TIME_KEYS = _keys("""time timestamp @timestamp ts @t t.$date t asctime datetime date timeunixnano observedtimeunixnano
    timemillis instant.epochsecond timestamp.seconds record.time.timestamp time_local time_iso8601 start_time startutc
    eventtime logtime created _time""")
_MESSAGE_KEYS = _keys("""msg message event @m renderedmessage @mt @message fields.message record.message messagetemplate
    short_message body text log textpayload m""")
_ERROR_KEYS = _keys("""err error exception exc_info exc @x thrown throwable errmsg error_message full_message
    record.exception exceptions err_msg error_msg errormessage err_details error_details""")
_STACK_KEYS = _keys("stack stacktrace stack_trace traceback backtrace trace extendedstacktrace error_stack")
_STATUS_KEYS = _keys("""status status_code statuscode res.statuscode response_code downstreamstatus response.status
    httprequest.status http.response.status_code http.status_code response_status edgeresponsestatus""")
_METHOD_KEYS = _keys("""method request_method requestmethod req.method request.method httprequest.requestmethod
    http.request.method http.method clientrequestmethod""")
_TARGET_KEYS = _keys("""path uri url request_uri requestpath req.url request.uri httprequest.requesturl url.path
    url.original http.url clientrequesturi""")
_SERVICE_KEYS = _keys("""service service.name service_name servicename app application app_name appname
    kubernetes.container_name kubernetes.container.name container_name container.name resource.labels.container_name
    resource.labels.service_name labels.app labels.container""")

# A shipper keeps the program's line under one of these, and where it came from under those.
_SHIPPED_KEYS = _keys("log textpayload line message body event _raw")
_ORIGIN_KEYS = _keys("""stream source file filename log.file.path logstream logstreamname logname host host.name
    kubernetes.pod_name kubernetes.pod.name container_id resource.labels.pod_name labels.filename""")
_PAYLOAD_KEYS = ("jsonPayload", "log", "message", "event", "data", "log_processed", "record", "body", "Body")
_OWN_KEYS = frozenset((*_MESSAGE_KEYS, *_PAYLOAD_KEYS, "Message", "MESSAGE"))
_SYSLOG_KEYS = _keys("short_message facility syslog.facility")
_STARTS_OF_LEVELS = {  # of INFO and each higher level, where the key tells the scale
    "severitynumber": (9, 13, 17, 21),
    "severity_number": (9, 13, 17, 21),
    "levelno": (20, 30, 40, 50),
    "loglevel": (2, 3, 4, 5),
}
_GOOGLE_STARTS, _NEXTCLOUD_STARTS = (200, 400, 500, 600), (1, 2, 3, 4)

_NESTS = ("", "fields.", "context.", "attr.", "extra.", "attributes.", "properties.")
_ERROR_NAMES = tuple(nest + key for nest in _NESTS for key in _ERROR_KEYS)
_SPREAD_RECORD_BYTES = (1 << 11, 1 << 14, 1 << 18)  # how far its end is looked for, step by step
_NOISE = ("pid", "hostname", "v")
_NOTHING = (None, "", False, True, "null", "nil", "<nil>", "None", "none", "-")

_ERROR_NAME = lazy(rf"({'|'.join(map(re.escape, _ERROR_NAMES))}) (?:\.|\Z)")
_OTHER_LEVEL_KEY = lazy(r"(?:^|[._@]) (?:level|lvl|severity) (?:[._]?(?:name|label|text))? $ | (?:status|type|tags)$")
_TIME_KEY = lazy(r"time | date | (?:^|[._])(?:ts|start|begin|when) | (?:^|[._]|ed)at$")
_OTHER_MOMENT = lazy(r"expir | until | due | next | last | prev | valid | sched | birth | updated | modified")
_EPOCH = lazy(r"1\d{9} (?:\d{3}){0,3} (?:\.\d++)?")
_PAIR = lazy(r"""([\w.@/-]++)=(?:"((?:[^"\\]|\\.)*+)"|(\S*+))[ \t]*+""")
_ESCAPE = lazy(r"""\\(["\\nt])""")
_HOLE = lazy(r"\{[@$]?(\w++)(?:[,:][^{}]*+)?\}")
_SCALAR = lazy(r"""(?<!\\) ("(?:[^"\\]|\\.)++")\ ?:\ ?("(?:[^"\\]|\\.)*+"|[\d.]++)""")
_as_json = json.JSONEncoder(ensure_ascii=False).encode
_DECODER = json.JSONDecoder(strict=False)


class Entry(NamedTuple):
    """One record, read."""

    level: Level | None
    stated: str  # the level as the record spells it
    stamp: str
    message: str
    service: str


def parse_json(text: str) -> Fields | None:
    try:
        record = _DECODER.decode(text)
    except (ValueError, RecursionError):
        return None
    return record if isinstance(record, dict) else None


def parse_cut_json(text: str) -> Fields | None:
    """The plain fields of a record that was cut short, if its level is among them."""
    record = parse_json("{" + ",".join(map(":".join, reversed(_SCALAR.findall(text)))) + "}") or {}
    return record if any(key.lower() in _LEVEL_KEYS for key in record) else None


def parse_logfmt(line: str) -> Fields | None:
    fields: Fields = {}
    position = 0
    while pair := _PAIR.match(line, position):
        fields[pair[1]] = pair[3] if pair[2] is None else _unescaped(pair[2])
        position = pair.end()
    if not fields.keys().isdisjoint(("level", "lvl", "severity")) and line[position:].strip():
        return fields | {"msg": f"{fields.get('msg', '')} {line[position:]}".strip()}
    is_request = "status" in fields and not fields.keys().isdisjoint(_METHOD_KEYS)
    is_record = is_request or not fields.keys().isdisjoint(("level", "lvl", "msg", "severity", "at"))
    return fields if is_record and position == len(line) else None


def opens_json(raw: bytes) -> bool:
    return raw.startswith(b"{") and not raw.rstrip().endswith(b"}")


def spread_record(block: bytes, start: int, end: int) -> tuple[int, Fields | None]:
    """How many lines the JSON at `start` takes, or 0 if it may go on past `end`; and the record, if it is a log's."""
    for size in _SPREAD_RECORD_BYTES:
        reach = end if start + size >= end else block.rfind(b"\n", start, start + size) + 1
        text = block[start:reach].decode(errors="replace").removeprefix("\ufeff")
        try:
            record, length = _DECODER.raw_decode(text)
        except (ValueError, RecursionError) as error:
            if getattr(error, "pos", 0) < len(text.rstrip()):
                break
            if reach == end:
                return 0, None
            continue
        lines, fields = text.count("\n", 0, length) + 1, fields_of(record).keys()
        signs = sum(not fields.isdisjoint(keys) for keys in (_LEVEL_KEYS, _TIME_KEYS, _MESSAGE_KEYS))
        return lines, record if lines > 1 and (signs > 1 or "resourceLogs" in record) else None
    return 1, None


def is_own_key(key: str) -> bool:
    """Whether a field of this name would be taken for the record's level, time or message."""
    return key.lower() in (*_LEVEL_KEYS, *_TIME_KEYS, *_MESSAGE_KEYS)


def fields_of(record: Fields) -> Fields:
    """Flat, and with a record that a shipper has nested in its own brought to the top."""
    is_bare = record.keys().isdisjoint(_OWN_KEYS)
    for key in [key for key in record if not _error_of(key.lower())] if is_bare else ():
        if isinstance(inner := record[key], dict) and not inner.keys().isdisjoint(("msg", "message")):
            record = {name: value for name, value in record.items() if name != key} | inner
            break
    for key in filter(record.__contains__, _PAYLOAD_KEYS):
        payload = record[key]
        if isinstance(payload, dict) and any(name.lower() in _MESSAGE_KEYS for name in payload):
            record = {name: value for name, value in record.items() if name != key} | payload
    fields: Fields = {}
    _flatten(record, "", 0, fields)
    return fields


def shipped_line(fields: Fields) -> Unwrapped | None:
    """The program's own line, if the record only carries it and knows nothing of what it says."""
    key = next(filter(fields.__contains__, _SHIPPED_KEYS), None)
    if key is None or not isinstance(text := fields[key], str):
        return None
    origins = [str(fields[name]) for name in _ORIGIN_KEYS if name in fields]
    level, _ = _level_of(dict(fields))
    if key not in ("log", "textpayload"):
        is_own = level or "@t" in fields or _status_of(fields) or any(map(_error_of, fields))
        if is_own or not (origins or key == "line" or text.startswith("{") or len(fields) <= 3):
            return None
    service, is_partial = _first(fields, _SERVICE_KEYS), "P" in (fields.get("_p"), fields.get("logtag"))
    stream, stamp = " ".join((*origins, service)), _first(fields, _TIME_KEYS)
    return Unwrapped(text.rstrip("\r\n"), stream, stamp, level, is_partial, service)


def read_record(fields: Fields, lowest: Level) -> Entry:
    """Takes the fields apart. Below `lowest`, the message is not written out in full."""
    is_clef = "@t" in fields
    level, stated = _level_of(fields)
    stamp, message = _stamp_of(fields), _message_of(fields)
    if level and level < lowest and message:
        return Entry(level, stated, stamp, message, "")
    service, status = _first(fields, _SERVICE_KEYS), _status_of(fields)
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
    fields: Fields = {}
    _flatten(record, "", 0, fields)
    return _written_out(message[:start].rstrip(), _take_errors(fields), fields)


def _level_of(fields: Fields) -> tuple[Level | None, str]:
    for key, stated in [(key, str(fields.pop(key))) for key in filter(fields.__contains__, _LEVEL_KEYS)]:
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
    if number >= 8 or not fields.keys().isdisjoint(_SYSLOG_KEYS):
        return level_named(stated)
    return ranked(number, _NEXTCLOUD_STARTS) if "reqid" in fields else level_of_small_number(number)


def _stamp_of(fields: Fields) -> str:
    """A "time" may also be how long something took, or only the hour."""
    key = next((key for key in filter(fields.__contains__, _TIME_KEYS) if _is_moment(fields[key])), None)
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
    message = _take(fields, _MESSAGE_KEYS)
    if not has_holes:
        return message
    return _HOLE.sub(
        lambda hole: _first(fields, (hole[1].lower(), f"properties.{hole[1].lower()}")) or hole[0], message
    )


def _status_of(fields: Fields) -> str:
    status = _first(fields, _STATUS_KEYS)
    return status if len(status) == 3 and status.isdigit() else ""


def _take_request(fields: Fields, status: str) -> str:
    method, target = _take(fields, _METHOD_KEYS), _take(fields, _TARGET_KEYS)
    if not target and len(parts := _take(fields, ("request",)).split()) > 1:
        method, target = parts[:2]
    return target and wording(method, target, status)


def _unescaped(text: str) -> str:
    return _ESCAPE.sub(lambda match: {"n": "\n", "t": "\t"}.get(match[1], match[1]), text) if "\\" in text else text


def _flatten(record: Mapping[str, object], prefix: str, depth: int, fields: Fields) -> None:
    for key, value in record.items():
        if not isinstance(value, (list, dict)):
            fields[prefix + key.lower()] = value
        elif isinstance(value, list):
            fields[prefix + key.lower()] = "\n".join(_lines_of(value))
        elif depth < MAX_JSON_DEPTH:
            _flatten(value, f"{prefix}{key.lower()}.", depth + 1, fields)


def _lines_of(items: list[object]) -> Iterator[str]:
    """Some loggers write a stack as an array, of lines or of frames."""
    for item in items:
        if isinstance(item, dict) and {"class", "method"} <= item.keys():
            yield f"\tat {item['class']}.{item['method']}({item.get('file')}:{item.get('line')})"
        elif not isinstance(item, dict | list):
            yield f"\t{item}" if str(item).startswith("at ") else str(item)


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


@lru_cache(maxsize=1024)
def _error_of(key: str) -> str:
    """The name of the error that this key is a part of, if any."""
    return found[1] if (found := _ERROR_NAME.match(key)) else ""


def _take_errors(fields: Fields) -> list[str]:
    """The record's error and each of its causes, outermost first."""
    for name in sorted(set(filter(None, map(_error_of, fields))), key=_ERROR_NAMES.index):
        errors = []
        while error := _take_error(fields, name):
            errors.append(error)
            name += ".previous" if f"{name}.previous.message" in fields else ".cause"
        if errors:
            return errors
    stack = _take(fields, _STACK_KEYS)
    return [stack] if "\n" in stack else []


def _take_error(fields: Fields, name: str) -> str:
    if text := _take(fields, (name,)):
        return text
    kind = _take(fields, ("type", "name", "class", "kind", "exception_class"), f"{name}.")
    text = _take(fields, ("message", "msg", "exception_message", "value"), f"{name}.")
    stack = _take(fields, _STACK_KEYS, f"{name}.")
    if stack and text.partition(": ")[0] in stack:
        return stack
    return "\n".join(filter(None, (": ".join(filter(None, (kind, text))), stack)))


def _written_out(message: str, errors: list[str], fields: Fields) -> str:
    stack = _take(fields, _STACK_KEYS)
    pairs = " ".join([f"{key}={_quoted(value)}" for key, value in fields.items() if key not in _NOISE])
    if not message and not errors:
        return pairs
    if not message or (errors and errors[0].partition("\n")[0].endswith(message)):
        message, *errors = errors
    causes = [error if error.startswith("Traceback") else f"Caused by: {error}" for error in errors]
    return "\n".join(filter(None, (message, *causes, pairs and f"  {pairs}", stack)))


def _quoted(value: object) -> str:
    is_bare = (value.isprintable() and " " not in value) if isinstance(value, str) else type(value) in (int, float)
    return str(value) if is_bare else _as_json(value)
