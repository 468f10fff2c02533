"""One incident, and the line of JSON that holds it."""

import json
import math
import re
from collections.abc import Container, Mapping
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any

from slsm_reflect.compiling import built_in
from slsm_reflect.rules import NO_RULES, Rules
from slsm_reflect.tuples import NamedTuple

STORY_FIELDS = ("type", "symptom", "cause", "fix")  # those that cannot fill themselves in
FIELDS = ("ts", *STORY_FIELDS, "tags", "branch")
BY_AN_AGENT = {"added_by": "agent"}
MAX_LINE_BYTES = 64 << 10
MAX_DEPTH = 8
TOO_INTRICATE = "a number is too long or a field is nested too deeply; shorten it"

_CONFLICT_MARKERS = ("<<<<<<<", "|||||||", "=======", ">>>>>>>")
_YEAR_FIRST = built_in(r"(\d{4})[-/.](\d\d?)[-/.](\d\d?)(?:[T ](\d\d?)(:[\d:.,]+) ?(Z|UTC|GMT|[+-][\d:]+)?)?")
_LAST_TIME = datetime(9999, 1, 1, tzinfo=UTC).timestamp()


class BadRecord(ValueError):
    """What is wrong with a record. Whoever catches it knows the file and the line."""


class Incident(NamedTuple):
    ts: str
    type: str
    symptom: str
    cause: str
    fix: str
    tags: tuple[str, ...]
    branch: str
    extra: Mapping[str, Any]  # fields that slsm keeps without knowing them
    time: float  # `ts` in Unix seconds
    line: int = 0

    @property
    def identity(self) -> tuple[object, ...]:
        """The same in every clone, however a merge or a formatter has moved, repeated or respaced the line."""
        extra = json.dumps(self.extra, sort_keys=True) if self.extra else ""
        return (self.time, self.type, self.symptom, self.cause, self.fix, self.tags, self.branch, extra)

    @property
    def is_agents(self) -> bool:
        return self.extra.get("added_by") == BY_AN_AGENT["added_by"]

    def record(self) -> dict[str, Any]:
        return {**dict(zip(FIELDS, self, strict=False)), "tags": list(self.tags), **self.extra}

    def encode(self) -> bytes:
        line = json.dumps(self.record(), ensure_ascii=False).encode(errors="replace") + b"\n"
        _check_size(line)
        return line

    def redacted(self, rules: Rules) -> "Incident":
        texts = {name: _redact(getattr(self, name), rules) for name in (*STORY_FIELDS, "branch")}
        return self._replace(**texts, tags=tuple(_redact(list(self.tags), rules)), extra=_redact(self.extra, rules))

    def masked(self) -> "Incident":
        """Fit to be committed. A further field that is all one name or address was given on purpose."""
        from slsm_memory.sharing import to_mask
        from slsm_reflect.diagnosis.masks import mask
        from slsm_reflect.redaction.personal import with_stand_ins

        prose = [text for text in self.extra.values() if isinstance(text, str) and " " in text]
        details = to_mask([self.symptom], [self.cause, *prose], self.fix, subjects=mask(self.symptom, NO_RULES))
        extra = {name: with_stand_ins(item, details) if item in prose else item for name, item in self.extra.items()}
        symptom, cause = (with_stand_ins(text, details) for text in (self.symptom, self.cause))
        return self._replace(symptom=symptom, cause=cause, extra=extra)


def type_name(text: str) -> str:
    """One spelling for `DB timeout`, `db_timeout` and `db-timeout`."""
    return re.sub(r"[\s_-]+", "-", text.strip().casefold())


def parse_time(value: object) -> tuple[str, float]:
    """A date or time as ISO 8601 and as Unix seconds. It is in UTC unless it says otherwise.

    Only year-first spellings are read, since 01/02/2026 is a different day in different countries.
    """
    if parts := _YEAR_FIRST.fullmatch(str(value).strip().upper()):
        year, month, day, hour, rest, zone = parts.groups("")
        text = f"{year}-{month:0>2}-{day:0>2}"
        if hour:
            text += f"T{hour:0>2}{rest}{'Z' if zone.isalpha() else zone}"
        with suppress(ValueError):
            moment = datetime.fromisoformat(text)
            if 0 <= (time := moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()) < _LAST_TIME:
                return text, time
    raise BadRecord("is not an ISO 8601 time such as 2026-04-08 or 2026-04-08T10:00Z")


def decode_line(line: bytes) -> object:
    """The JSON value on a line. A fault never quotes the line, which may hold anything."""
    _check_size(line)
    text = line.decode("utf-8-sig", "replace")
    if text.startswith(_CONFLICT_MARKERS):
        raise BadRecord("a git conflict marker; delete it and keep the lines of both sides")
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        raise BadRecord(f"not JSON at column {error.pos + 1}; write one object per line") from None
    except (ValueError, RecursionError):
        raise BadRecord(TOO_INTRICATE) from None


def to_incident(record: object, defaults: Mapping[str, object], line: int = 0) -> Incident:
    """Validate a record. `defaults` stand in for the fields that it lacks."""
    if not isinstance(record, dict):
        raise BadRecord("not a JSON object; an incident has the fields " + ", ".join(FIELDS))
    extra = {_field_name(name, record): value for name, value in record.items()}
    known: dict[str, Any] = {
        name: defaults.get(name) if (value := extra.pop(name, None)) is None else value for name in FIELDS
    }
    _check_known(known)
    _check_extra(extra, MAX_DEPTH + 1)
    try:
        ts, time = parse_time(known["ts"])
    except BadRecord as fault:
        raise BadRecord(f'"ts" {fault}') from None
    return Incident(**{**known, "ts": ts, "tags": tuple(known["tags"])}, extra=extra, time=time, line=line)


def _field_name(name: str, record: Container[str]) -> str:
    """`Symptom` stands for `symptom`, unless the record has both."""
    folded = name.strip().casefold()
    return folded if folded in FIELDS and folded not in record else name


def _check_size(line: bytes) -> None:
    if len(line) > MAX_LINE_BYTES:
        raise BadRecord(f"longer than {MAX_LINE_BYTES >> 10} KiB; keep only the lines of output that matter")


def _check_known(known: Mapping[str, Any]) -> None:
    if missing := [f'"{name}"' for name, value in known.items() if value is None]:
        raise BadRecord(f"{', '.join(missing)} {'is' if len(missing) == 1 else 'are'} missing")
    for name in STORY_FIELDS:
        if not isinstance(known[name], str) or not known[name].strip():
            raise BadRecord(f'"{name}" must be text that is not empty')
    if not isinstance(known["branch"], str):
        raise BadRecord('"branch" must be text')
    if not isinstance(known["tags"], list) or not all(isinstance(tag, str) for tag in known["tags"]):
        raise BadRecord('"tags" must be a list of text, such as ["osgi", "deploy"]')


def _check_extra(value: object, depth: int) -> None:
    if isinstance(value, float) and not math.isfinite(value):
        raise BadRecord("NaN and Infinity are not JSON; put the value in quotes")
    if isinstance(value, dict | list):
        if not depth:
            raise BadRecord(f"a field is nested more than {MAX_DEPTH} deep; flatten it")
        for item in value.values() if isinstance(value, dict) else value:
            _check_extra(item, depth - 1)


def _redact(value: Any, rules: Rules, name: str = "") -> Any:
    """Redact every text in a JSON value, and a whole value where its field's name gives it away."""
    from slsm_reflect.redaction import redact  # its regexes are compiled only when there is something to show

    if isinstance(value, dict):
        return {_redact(key, rules): _redact(item, rules, key) for key, item in value.items()}
    if isinstance(value, list):
        return [_redact(item, rules, name) for item in value]
    if isinstance(value, str):
        # JSON can spell half a surrogate pair, which no file or database takes.
        value = redact(value.encode(errors="replace").decode(), rules)
    if name and isinstance(value, str | int) and not isinstance(value, bool):
        pair = json.dumps({name: str(value)}, ensure_ascii=False)
        if redact(pair, rules) != pair:
            return "<redacted>"
    return value
