"""What slsm has noted about a path: when commands passed in a folder, or the versions in an environment.

Each note is a small file, since one is written after every command and opening state.db would cost far more.
A note that is lost means only fewer suspects.
"""

import json
import os
import zlib
from contextlib import suppress

from slsm_reflect.hints import Any

MAX_NOTES = 500
_FORMAT = 1
_MAX_BYTES = 8 << 20


def read(home: str, path: str) -> dict[str, Any]:
    with suppress(OSError, ValueError, RecursionError), open(_file(home, path), "rb") as file:
        match json.loads(file.read(_MAX_BYTES)):
            case [form, about, dict(note)] if (form, about) == (_FORMAT, path):
                return note
    return {}


def write(home: str, path: str, note: dict[str, Any]) -> None:
    """Of two that are written at once, one stays, whole."""
    file = _file(home, path)
    with suppress(OSError):
        if not os.path.exists(file):
            _make_room(home, os.path.dirname(file))
        draft = f"{file}.{os.getpid()}"
        with open(os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600), "wb") as opened:
            opened.write(json.dumps([_FORMAT, path, note]).encode())
        os.replace(draft, file)


def _make_room(home: str, folder: str) -> None:
    for each in (home, folder):
        os.makedirs(each, 0o700, exist_ok=True)
    if len(names := os.listdir(folder)) >= MAX_NOTES:
        for path in sorted((f"{folder}/{name}" for name in names), key=os.path.getmtime)[: MAX_NOTES // 10]:
            os.unlink(path)


def _file(home: str, path: str) -> str:
    return f"{home}/changes/{zlib.crc32(os.fsencode(path)):08x}.json"
