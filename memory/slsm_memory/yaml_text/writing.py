"""Spelling data as YAML that every reader, whether of version 1.1 or 1.2, takes the same way."""

import json
import re
from collections.abc import Iterator

from slsm_reflect.hints import Any

_PLAIN = re.compile(r"(?!(?:y|n|yes|no|on|off|true|false|null|e[-+]?\d+)\Z)[a-z](?:[\w ./-]*[\w./])?", re.I | re.A)
_UNSAFE = re.compile("[\x7f-\x9f\u2028-\u202e\u2066-\u2069\ufeff\ufffe\uffff\U000f0000-\U000fffff]")


def to_yaml(data: dict[str, Any]) -> str:
    return "".join(f"{line}\n" for line in block_lines(data))


def is_block(value: Any) -> bool:
    return isinstance(value, dict | list) and bool(value)


def block_lines(value: Any) -> Iterator[str]:
    if not is_block(value):
        yield inline(value)
    elif isinstance(value, list):
        for item in value:
            for number, line in enumerate(block_lines(item)):
                yield ("  " if number else "- ") + line
    else:
        for key, item in value.items():
            if is_block(item):
                yield f"{inline(key)}:"
                yield from (f"  {line}" for line in block_lines(item))
            else:
                yield f"{inline(key)}: {inline(item)}"


def inline(value: Any) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{inline(key)}: {inline(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(inline, value)) + "]"
    if isinstance(value, str) and _PLAIN.fullmatch(value):
        return value
    if isinstance(value, str) and value.isprintable() and ("\\" in value or '"' in value):
        return "'" + value.replace("'", "''") + "'"  # a regex reads as it was typed
    return as_json(value)


def as_json(value: Any, indent: int | None = None) -> str:
    return _UNSAFE.sub(_escape, json.dumps(value, ensure_ascii=False, indent=indent))


def _escape(character: re.Match[str]) -> str:
    return ascii(character[0])[1:-1].replace("\\x", "\\u00")
