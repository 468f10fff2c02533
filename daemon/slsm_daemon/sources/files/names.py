"""What a file's name says."""

import os
import re

_DATE = r"\d{4}-?\d\d-?\d\d[\d._T-]{0,20}"
_SUFFIXED = re.compile(rf"(.+?)(?:\.\d{{1,4}}|\.old|\.bak|[._-]{_DATE})")  # app.log.1, app.log-20260105
_INFIXED = re.compile(rf"(.+?)[._-]{_DATE}(\.[a-z]+)")  # app-2026-01-05.log


def live_name(name: str) -> str:
    """The name of the log that a file was rotated out of, or else its own."""
    plain = name.removesuffix(".gz")
    rotated = _SUFFIXED.fullmatch(plain) or _INFIXED.fullmatch(plain)
    return "".join(rotated.groups()) if rotated else plain


def live_path(path: str) -> str:
    folder, name = os.path.split(path)
    return os.path.join(folder, live_name(name))


def origin_of(path: str) -> str:
    """A path as text that can be stored, although a name may be any bytes."""
    return os.fsencode(path).decode(errors="backslashreplace")
