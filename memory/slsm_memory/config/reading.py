"""From the text of config.yaml to settings, or to an error that names the line and the remedy."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

from slsm_memory.config.regexes import format_regex, mask_name, search_regex
from slsm_memory.config.settings import JournalSettings, NotifySettings, Settings, SourceSettings
from slsm_memory.config.values import Value
from slsm_memory.errors import SlsmError
from slsm_memory.yaml_text import Document, read_document
from slsm_reflect.rules import Mask

MAX_CONFIG_BYTES = 1 << 20

_Reader = Callable[[Value], Any]


def read_config(path: Path) -> Document:
    if not path.is_file():
        raise SlsmError(f"{path} is not a file, or is a link that leads nowhere. Mend it or remove it.")
    if path.stat().st_size > MAX_CONFIG_BYTES:
        raise SlsmError(f"{path} is larger than the limit of {MAX_CONFIG_BYTES >> 20} MiB. Make it smaller.")
    return read_document(path)


def settings_in(document: Document) -> Settings:
    return Settings(**_section(Value(document, document.data), _SETTINGS))


def listed_sources(document: Document) -> list[tuple[Any, SourceSettings | None]]:
    """Each entry under `sources` as it is written, and what it means. None is a source that is switched off."""
    entries = Value(document, (document.data or {}).get("sources"), ("sources",)).items()
    return [(entry.data, _source(entry)) for entry in entries]


def _section(value: Value, readers: dict[str, _Reader]) -> dict[str, Any]:
    return value.fields(readers, _PARENTS)


def _each(reader: _Reader) -> _Reader:
    return lambda value: tuple(map(reader, value.items()))


def _sources(value: Value) -> tuple[SourceSettings, ...]:
    return tuple({source.label: source for source in map(_source, value.items()) if source}.values())


def _source(value: Value) -> SourceSettings | None:
    fields = _section(value, _SOURCE)
    if len(fields) > 1:
        raise value.error(f"{' and '.join(f'`{key}`' for key in fields)} are separate sources. Start each with `- `.")
    return SourceSettings(**fields) if any(fields.values()) else None


def _journal(value: Value) -> JournalSettings | None:
    if not isinstance(value.data, dict | list | None):
        return JournalSettings() if value.flag() else None
    fields = _section(value, _JOURNAL)
    user, system = fields.get("user"), fields.get("system")
    if user is False and system is False:
        raise value.error("with `user` and `system` both false there is no journal to read. Set one to true.")
    # To rule one out is to ask for the other.
    fields["user"], fields["system"] = bool(user or system is False), bool(system or user is False)
    return JournalSettings(**fields)


def _path(value: Value) -> str:
    text = value.text()
    if not os.path.isabs(os.path.expanduser(text)):
        raise value.error(f"{value.name} must start with / or ~/, so that it means the same from every folder.")
    return text


def _incident_log(value: Value) -> str:
    return _path(value) if value.text().startswith("~") else value.text()


def _mask(value: Value) -> Mask:
    fields = _section(value, _MASK)
    if len(fields) < len(_MASK):
        raise value.error("a mask needs both a `name` and a `pattern`.")
    return Mask(**fields)


def _notify(value: Value) -> NotifySettings | None:
    fields = _section(value, _NOTIFY)
    if fields and not fields.get("command"):
        raise value.error("`notify` needs a `command`, such as [notify-send, slsm, '{title}'].")
    return NotifySettings(**fields) if fields else None


def _command(value: Value) -> tuple[str, ...]:
    words = tuple(word.text() for word in value.items())
    if isinstance(value.data, str) and " " in value.data:
        raise value.error("no shell splits `command`, so write it as a list, such as [notify-send, slsm, '{title}'].")
    if words and "{" in words[0]:
        raise value.error("the program's name cannot be filled in from a log. Use {...} in its arguments only.")
    return tuple(os.path.expanduser(word) if word.startswith("~/") else word for word in words)


_JOURNAL: dict[str, _Reader] = {
    "user": Value.flag,
    "system": Value.flag,
    "units": _each(Value.text),
    "directory": _path,
}
_SOURCE: dict[str, _Reader] = {"path": _path, "journal": _journal, "sls": _path, "agents": Value.flag}
_MASK: dict[str, _Reader] = {"name": mask_name, "pattern": search_regex}
_NOTIFY: dict[str, _Reader] = {"command": _command, "min_interval_seconds": lambda value: value.number(0)}
_SETTINGS: dict[str, _Reader] = {
    "sources": _sources,
    "min_count": lambda value: value.number(1),
    "keep_days": lambda value: value.number(1),
    "formats": _each(format_regex),
    "masks": _each(_mask),
    "ignore": _each(search_regex),
    "secrets": _each(search_regex),
    "notify": _notify,
    "incident_log": _incident_log,
}
_PARENTS = {
    **dict.fromkeys(_SETTINGS, "at the top level"),
    **dict.fromkeys(_SOURCE, "in an item of `sources`"),
    **dict.fromkeys(_JOURNAL, "under `journal`"),
    **dict.fromkeys(_MASK, "in an item of `masks`"),
    **dict.fromkeys(_NOTIFY, "under `notify`"),
}
