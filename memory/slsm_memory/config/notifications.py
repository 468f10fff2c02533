"""The sections of config.yaml that say whom the daemon tells."""

import os
from typing import TYPE_CHECKING

from slsm_reflect.tuples import NamedTuple

if TYPE_CHECKING:
    from slsm_memory.config.values import Readers, Value


class NotifySettings(NamedTuple):
    command: tuple[str, ...]
    min_interval_seconds: int = 300


class AlertSettings(NamedTuple):
    command: tuple[str, ...] = ()
    urls: tuple[str, ...] = ()
    per_hour: int = 30  # messages, once the first few have gone out


def read_command(value: "Value") -> tuple[str, ...]:
    words = tuple(word.text() for word in value.items())
    if isinstance(value.data, str) and " " in value.data:
        raise value.error("no shell splits `command`, so write it as a list, such as [notify-send, slsm, '{title}'].")
    if words and "{" in words[0]:
        raise value.error("the program's name cannot be filled in from a log. Use {...} in its arguments only.")
    return tuple(os.path.expanduser(word) if word.startswith("~/") else word for word in words)


NOTIFY_SECTION: "Readers" = {"command": read_command, "min_interval_seconds": lambda value: value.number(0)}


def read_notify(value: "Value") -> NotifySettings | None:
    fields = value.fields(NOTIFY_SECTION)
    if fields and not fields.get("command"):
        raise value.error("`notify` needs a `command`, such as [notify-send, slsm, '{title}'].")
    return NotifySettings(**fields) if fields else None


def _read_url(value: "Value") -> str:
    """Messages leave out the URL, since most hold a token."""
    scheme, mark, _ = value.text().strip().partition("://")
    if not (mark and scheme.isalnum()):
        raise value.error("each item of `urls` must be an Apprise URL, such as ntfy://example.com/ops.")
    return value.text().strip()


ALERT_SECTION: "Readers" = {
    "command": read_command,
    "urls": lambda value: tuple(map(_read_url, value.items())),
    "per_hour": lambda value: value.number(1),
}


def read_alert(value: "Value") -> AlertSettings | None:
    fields = value.fields(ALERT_SECTION)
    if fields and not (fields.get("command") or fields.get("urls")):
        raise value.error("`alert` needs a `command` or `urls`, such as `urls: [ntfy://example.com/ops]`.")
    return AlertSettings(**fields) if fields else None
