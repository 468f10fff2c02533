"""Checking the user's formats, masks, ignore rules and secret rules before any log meets them."""

import re
from typing import Any

from slsm_memory.config.values import Value

_FORMAT_GROUPS = ("message", "level", "time")
_MASK_NAME = re.compile("[a-z][a-z0-9_]{0,29}")
_CONTROL = re.compile("[\x01-\x08\x0b-\x1f]")
_UNSUPPORTED = re.compile(r"\(\?<?[=!]|\\[1-9]")


def format_regex(value: Value) -> str:
    text, compiled = _compile(value)
    if stray := next((name for name in compiled.groupindex if name not in _FORMAT_GROUPS), None):
        raise value.error(f"a format's groups are {', '.join(_FORMAT_GROUPS)}. Rename `{stray}`, or drop its name.")
    if "message" not in compiled.groupindex:
        raise value.error("a format must say where the message is. Add a group such as `(?P<message>.*)`.")
    return text


def search_regex(value: Value) -> str:
    text, compiled = _compile(value)
    if compiled.search(""):
        raise value.error("this regex matches empty text, and so every line. Look for a `*` or `|` too many.")
    return text


def mask_name(value: Value) -> str:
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
