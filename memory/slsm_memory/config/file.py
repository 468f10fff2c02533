"""From the text of config.yaml to checked values, or to an error that names the line and the remedy."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

from slsm_memory.config.notifications import ALERT_SECTION, NOTIFY_SECTION, read_alert, read_notify
from slsm_memory.config.sources import HABITS, SOURCE_SETTINGS, SourceSettings, read_source
from slsm_memory.config.values import Readers, Value
from slsm_memory.errors import SlsmError
from slsm_memory.yaml_text import Document, read_document
from slsm_reflect.rules import Mask

MAX_CONFIG_BYTES = 1 << 20

_FORMAT_GROUPS = ("message", "level", "time")
_MASK_NAME = re.compile("[a-z][a-z0-9_]{0,29}")
_CONTROL = re.compile("[\x01-\x08\x0b-\x1f]")
_UNSUPPORTED = re.compile(r"\(\?<?[=!]|\\[1-9]")


def read_config(path: Path) -> Document:
    if not path.is_file():
        raise SlsmError(f"{path} is not a file, or is a link that leads nowhere. Mend it or remove it.")
    if path.stat().st_size > MAX_CONFIG_BYTES:
        raise SlsmError(f"{path} is larger than the limit of {MAX_CONFIG_BYTES >> 20} MiB. Make it smaller.")
    return read_document(path)


def checked_values(document: Document) -> dict[str, Any]:
    """The fields of `Settings` that the document sets."""
    return Value(document, document.data, _PLACES).fields(_TOP_LEVEL)


def listed_sources(document: Document) -> list[tuple[Any, SourceSettings | None]]:
    """Each entry under `sources` as it is written, and what it means. None is a source that is switched off."""
    entries = Value(document, (document.data or {}).get("sources"), _PLACES, ("sources",)).items()
    return [(entry.data, read_source(entry)) for entry in entries]


def _each(reader: Callable[[Value], Any]) -> Callable[[Value], tuple[Any, ...]]:
    return lambda value: tuple(map(reader, value.items()))


def _sources(value: Value) -> tuple[SourceSettings, ...]:
    return tuple({source.label: source for source in map(read_source, value.items()) if source}.values())


def _incident_log(value: Value) -> str:
    return value.absolute_path() if value.text().startswith("~") else value.text()


def _mask(value: Value) -> Mask:
    fields = value.fields(_MASK_SECTION)
    if len(fields) < len(_MASK_SECTION):
        raise value.error("a mask needs both a `name` and a `pattern`.")
    return Mask(**fields)


def _format_regex(value: Value) -> str:
    text, compiled = _compile(value)
    if stray := next((name for name in compiled.groupindex if name not in _FORMAT_GROUPS), None):
        raise value.error(f"a format's groups are {', '.join(_FORMAT_GROUPS)}. Rename `{stray}`, or drop its name.")
    if "message" not in compiled.groupindex:
        raise value.error("a format must say where the message is. Add a group such as `(?P<message>.*)`.")
    return text


def _search_regex(value: Value) -> str:
    text, compiled = _compile(value)
    if compiled.search(""):
        raise value.error("this regex matches empty text, and so every line. Look for a `*` or `|` too many.")
    return text


def _mask_name(value: Value) -> str:
    name = value.text().lower()
    if not _MASK_NAME.fullmatch(name):
        raise value.error("a mask's name is one word of up to 30 letters, digits and _, such as `order_id`.")
    return name


def _compile(value: Value) -> tuple[str, Any]:
    """Messages leave out the regex, since a secret rule may spell out its secret."""
    import re2

    text = value.text().rstrip("\n")  # a `|` block ends with one
    if _CONTROL.search(text):
        raise value.error("in double quotes, YAML turns \\b and the like into control characters. Use single quotes.")
    options = re2.Options()
    options.log_errors = False
    try:
        return text, re2.compile(text, options)
    except re2.error as error:
        reason = error.args[0].decode(errors="replace").partition(":")[0]
        unsupported = _UNSUPPORTED.search(text)
        advice = "RE2 has no lookaround or backreferences." if unsupported else "Put \\ before a sign meant as text."
        raise value.error(f"this regex is invalid: {reason}. {advice}") from error


_MASK_SECTION: Readers = {"name": _mask_name, "pattern": _search_regex}
_TOP_LEVEL: Readers = {
    "sources": _sources,
    "min_count": lambda value: value.number(1),
    "keep_days": lambda value: value.number(1),
    "formats": _each(_format_regex),
    "masks": _each(_mask),
    "ignore": _each(_search_regex),
    "secrets": _each(_search_regex),
    "changes": _each(Value.absolute_path),
    "notify": read_notify,
    "alert": read_alert,
    "incident_log": _incident_log,
}
_PLACES = {
    **dict.fromkeys(_TOP_LEVEL, "at the top level"),
    **{kind.key: "in an item of `sources`" for kind in SOURCE_SETTINGS},
    **{key: f"under `{kind.key}`" for kind in SOURCE_SETTINGS for key in kind.section},
    **dict.fromkeys(HABITS, "in an item of `sources`, below its `path`"),
    **dict.fromkeys(_MASK_SECTION, "in an item of `masks`"),
    **dict.fromkeys(NOTIFY_SECTION, "under `notify`"),
    **dict.fromkeys(ALERT_SECTION, "under `alert`"),
    "command": "under `notify` or `alert`",
}
