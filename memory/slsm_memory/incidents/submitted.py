"""The records in a file or a pipe given to `slsm memory add`: one object, a list of them, or one after another."""

import json
import re
from typing import BinaryIO

from slsm_memory.errors import SlsmError
from slsm_memory.incidents.log import MAX_LOG_BYTES, check_not_utf16
from slsm_memory.incidents.records import TOO_INTRICATE

MAX_RECORDS = 50_000

_NOT_BLANK = re.compile(r"\S")


def read_records(file: BinaryIO, name: str) -> list[tuple[str, object]]:
    """Each record with its place, such as `incidents.json:12`."""
    text = _read_text(file, name)
    decoder = json.JSONDecoder()
    records: list[tuple[str, object]] = []
    start, end, line = 0, 0, 1
    while following := _NOT_BLANK.search(text, end):
        line += text.count("\n", start, following.start())
        start = following.start()
        try:
            value, end = decoder.raw_decode(text, start)
        except json.JSONDecodeError as error:
            fault = f"not JSON at column {error.colno} ({error.msg.removesuffix(' at').lower()})"
            raise SlsmError(f"{name}:{error.lineno}: {fault}. Nothing was added.") from None
        except (ValueError, RecursionError):
            raise SlsmError(f"{name}:{line}: {TOO_INTRICATE}. Nothing was added.") from None
        if len(records) + (len(value) if isinstance(value, list) else 1) > MAX_RECORDS:
            raise SlsmError(f"{name} holds more than {MAX_RECORDS:,} records. Add only the recent ones.")
        if isinstance(value, list):
            records += [(f"{name}, item {number}", item) for number, item in enumerate(value, 1)]
        else:
            records.append((f"{name}:{line}", value))
    if not records:
        raise SlsmError(f'{name} holds no incident. Give a JSON object with "type", "symptom", "cause" and "fix".')
    return records


def _read_text(file: BinaryIO, name: str) -> str:
    content = file.read(MAX_LOG_BYTES + 1)
    if len(content) > MAX_LOG_BYTES:
        raise SlsmError(f"{name} is larger than {MAX_LOG_BYTES >> 20} MiB, which is all that the log may hold.")
    check_not_utf16(content, name)
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise SlsmError(f"{name}:{line}: not UTF-8; save it as UTF-8. Nothing was added.") from None
