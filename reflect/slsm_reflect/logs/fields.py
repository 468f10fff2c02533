"""From JSON and logfmt to flat fields, and the keys that loggers give them."""

import json
import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import count, takewhile

from slsm_reflect.compiling import lazy
from slsm_reflect.limits import MAX_JSON_DEPTH

Fields = dict[str, object]


class Items(str):
    """An array's, one to a line."""


def _keys(names: str) -> tuple[str, ...]:
    return tuple(names.split())


# Keys are in lower case, with a dot for each level of nesting. The first that a record has wins.
LEVEL_KEYS = _keys("""levelname level_name level severity severity_text severitytext error_severity lvl loglevel
    log_level log.level @l @level record.level.name levelstr s l severitynumber severity_number levelno""")
TIME_KEYS = _keys("""time timestamp @timestamp ts @t t.$date t asctime datetime date timeunixnano observedtimeunixnano
    timemillis instant.epochsecond timestamp.seconds record.time.timestamp time_local time_iso8601 start_time startutc
    eventtime logtime created _time""")
MESSAGE_KEYS = _keys("""msg message event @m renderedmessage @mt @message fields.message record.message messagetemplate
    short_message body text log textpayload m""")
_ERROR_KEYS = _keys("""err error exception exc_info exc @x thrown throwable errmsg error_message full_message
    record.exception exceptions err_msg error_msg errormessage err_details error_details""")
STACK_KEYS = _keys("stack stacktrace stack_trace traceback backtrace trace extendedstacktrace error_stack")
STATUS_KEYS = _keys("""status status_code statuscode res.statuscode response_code downstreamstatus response.status
    httprequest.status http.response.status_code http.status_code response_status edgeresponsestatus""")
METHOD_KEYS = _keys("""method request_method requestmethod req.method request.method httprequest.requestmethod
    http.request.method http.method clientrequestmethod""")
TARGET_KEYS = _keys("""path uri url request_uri requestpath req.url request.uri httprequest.requesturl url.path
    url.original http.url clientrequesturi""")
SERVICE_KEYS = _keys("""service service.name service_name servicename app application app_name appname
    kubernetes.container_name kubernetes.container.name container_name container.name resource.labels.container_name
    resource.labels.service_name labels.app labels.container""")

# A shipper keeps the program's line under one of these, and where it came from under those.
SHIPPED_KEYS = _keys("log textpayload line message body event _raw")
ORIGIN_KEYS = _keys("""stream source file filename log.file.path logstream logstreamname logname host host.name
    kubernetes.pod_name kubernetes.pod.name container_id resource.labels.pod_name labels.filename""")
_MIN_SPREAD_CHARS = 3
_PAYLOAD_KEYS = ("jsonPayload", "log", "message", "event", "data", "log_processed", "record", "body", "Body")
_OWN_KEYS = frozenset((*MESSAGE_KEYS, *_PAYLOAD_KEYS, "Message", "MESSAGE"))
SYSLOG_KEYS = _keys("short_message facility syslog.facility")

_NESTS = ("", "fields.", "context.", "attr.", "extra.", "attributes.", "properties.", "grpc.")
ERROR_NAMES = tuple(nest + key for nest in _NESTS for key in _ERROR_KEYS)
_SPREAD_RECORD_BYTES = (1 << 11, 1 << 14, 1 << 18)  # how far its end is looked for, step by step

_ERROR_NAME = lazy(rf"({'|'.join(map(re.escape, ERROR_NAMES))}) (?:\.|\Z)")
_PAIR = lazy(r"""([\w.@/-]++)=(?:"((?:[^"\\]|\\.)*+)"|(\S*+))[ \t]*+""")
_ESCAPE = lazy(r"""\\(["\\nt])""")
_SCALAR = lazy(r"""(?<!\\) ("(?:[^"\\]|\\.)++")\ ?:\ ?("(?:[^"\\]|\\.)*+"|[\d.]++)""")
_DECODER = json.JSONDecoder(strict=False)


def parse_json(text: str) -> Fields | None:
    try:
        record = _DECODER.decode(text)
    except (ValueError, RecursionError):
        return None
    return record if isinstance(record, dict) else None


def parse_cut_json(text: str) -> Fields | None:
    """The plain fields of a record that was cut short, if its level is among them."""
    record = parse_json("{" + ",".join(map(":".join, reversed(_SCALAR.findall(text)))) + "}") or {}
    return record if any(key.lower() in LEVEL_KEYS for key in record) else None


def parse_logfmt(line: str) -> Fields | None:
    fields: Fields = {}
    position = 0
    while pair := _PAIR.match(line, position):
        fields[pair[1]] = pair[3] if pair[2] is None else _unescaped(pair[2])
        position = pair.end()
    if not fields.keys().isdisjoint(("level", "lvl", "severity")) and line[position:].strip():
        return fields | {"msg": f"{fields.get('msg', '')} {line[position:]}".strip()}
    is_request = "status" in fields and not fields.keys().isdisjoint(METHOD_KEYS)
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
        signs = sum(not fields.isdisjoint(keys) for keys in (LEVEL_KEYS, TIME_KEYS, MESSAGE_KEYS))
        return lines, record if lines > 1 and (signs > 1 or "resourceLogs" in record) else None
    return 1, None


def is_own_key(key: str) -> bool:
    """Whether a field of this name would be taken for the record's level, time or message."""
    return key.lower() in (*LEVEL_KEYS, *TIME_KEYS, *MESSAGE_KEYS)


def fields_of(record: Fields) -> Fields:
    """Flat, and with a record that a shipper has nested in its own brought to the top."""
    is_bare = record.keys().isdisjoint(_OWN_KEYS)
    for key in [key for key in record if not error_of(key.lower())] if is_bare else ():
        if isinstance(inner := record[key], dict) and not inner.keys().isdisjoint(("msg", "message")):
            record = {name: value for name, value in record.items() if name != key} | inner
            break
    for key in filter(record.__contains__, _PAYLOAD_KEYS):
        payload = record[key]
        if isinstance(payload, dict) and any(name.lower() in MESSAGE_KEYS for name in payload):
            record = {name: value for name, value in record.items() if name != key} | payload
    return flattened(record)


def flattened(record: Fields) -> Fields:
    fields: Fields = {}
    _flatten(_with_spread_text(record) if "0" in record else record, "", 0, fields)
    return fields


def _with_spread_text(record: Fields) -> Fields:
    """Given a text where it expects an object, as in `error("failed:", e.message)`, winston logs a field a letter."""
    keys = list(takewhile(lambda key: isinstance(each := record.get(key), str) and len(each) == 1, map(str, count())))
    if len(keys) < _MIN_SPREAD_CHARS:
        return record
    rest = dict(record)
    return {"error": "".join(str(rest.pop(key)) for key in keys)} | rest


@lru_cache(maxsize=1024)
def error_of(key: str) -> str:
    """The name of the error that this key is a part of, if any."""
    return found[1] if (found := _ERROR_NAME.match(key)) else ""


def _unescaped(text: str) -> str:
    return _ESCAPE.sub(lambda match: {"n": "\n", "t": "\t"}.get(match[1], match[1]), text) if "\\" in text else text


def _flatten(record: Mapping[str, object], prefix: str, depth: int, fields: Fields) -> None:
    for key, value in record.items():
        if not isinstance(value, (list, dict)):
            fields[prefix + key.lower()] = value
        elif isinstance(value, list):
            fields[prefix + key.lower()] = Items("\n".join(_lines_of(value)))
        elif depth < MAX_JSON_DEPTH:
            _flatten(value, f"{prefix}{key.lower()}.", depth + 1, fields)


def _lines_of(items: list[object]) -> Iterator[str]:
    """Some loggers write a stack as an array, of lines or of frames."""
    for item in items:
        if isinstance(item, dict) and {"class", "method"} <= item.keys():
            yield f"\tat {item['class']}.{item['method']}({item.get('file')}:{item.get('line')})"
        elif not isinstance(item, dict | list):
            yield f"\t{item}" if str(item).startswith("at ") else str(item)
