"""OTLP's JSON, in which one line holds many records."""

from collections.abc import Iterator

from slsm_reflect.limits import MAX_JSON_DEPTH
from slsm_reflect.logs.fields import Fields, is_own_key

_KEPT = ("timeUnixNano", "observedTimeUnixNano", "severityNumber", "severityText")


def records_in(export: Fields) -> Iterator[Fields]:
    """Each as a plain record, with its attributes as fields."""
    for resource in _objects(export, "resourceLogs"):
        service = _pairs(resource.get("resource"), "attributes", 0).get("service.name")
        for scope in _objects(resource, "scopeLogs"):
            for record in _objects(scope, "logRecords"):
                own = {key: record[key] for key in _KEPT if record.get(key) not in (None, "", "0")}
                named = {"service.name": service} if service else {}
                if body := _plain(record.get("body"), 0):
                    own["body"] = body
                attributes = _pairs(record, "attributes", 0)
                if body and len(own) > 1:  # or else the attributes are all that it has
                    attributes = {f"attribute.{key}" if is_own_key(key) else key: it for key, it in attributes.items()}
                yield attributes | named | own


def _objects(parent: object, key: str) -> list[Fields]:
    items = parent.get(key) if isinstance(parent, dict) else None
    return [item for item in items if isinstance(item, dict)] if isinstance(items, list) else []


def _pairs(parent: object, key: str, depth: int) -> Fields:
    return {str(pair.get("key")): _plain(pair.get("value"), depth + 1) for pair in _objects(parent, key)}


def _plain(value: object, depth: int) -> object:
    """OTLP names the type of every value, as in {"stringValue": "text"}."""
    if not isinstance(value, dict) or not value or depth > MAX_JSON_DEPTH:
        return None
    kind, inner = next(iter(value.items()))
    if kind == "arrayValue":
        return [_plain(item, depth + 1) for item in _objects(inner, "values")]
    return _pairs(inner, "values", depth) if kind == "kvlistValue" else inner
