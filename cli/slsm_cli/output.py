"""Replies on stdout, and everything else on stderr."""

import json
import os
import sys
from collections.abc import Callable, Mapping

from slsm_reflect.compiling import lazy
from slsm_reflect.hints import TYPE_CHECKING, TextIO

if TYPE_CHECKING:
    from rich.console import Console

# Control characters, bidirectional overrides and the stand-ins for undecodable bytes.
_UNPRINTABLE = lazy("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_ANSI_STYLES = {"bold": 1, "dim": 2, "red": 31, "green": 32, "yellow": 33, "cyan": 36}

JSON_FLAGS = ("--json", "--robot")

_json_wanted = False


def use_json(wanted: bool) -> None:
    global _json_wanted
    _json_wanted = wanted


def wants_json() -> bool:
    return _json_wanted


def reply(data: Mapping[str, object], render: Callable[[], None]) -> None:
    """Print `data` as JSON if that was asked for, and otherwise let `render` print it for a person."""
    if _json_wanted:
        print(json.dumps({"success": True, **data}, indent=2))
    else:
        render()


def fail(message: str, **details: object) -> None:
    if _json_wanted:
        print(json.dumps({"success": False, "error": message, **details}, indent=2))
    else:
        warn(message)


def say(text: str = "", style: str | None = None, file: TextIO | None = None) -> None:
    """Print a line of untrusted text, in a style of `_ANSI_STYLES` where the terminal takes one."""
    file = file or sys.stdout
    coloured = style and file.isatty() and not os.environ.get("NO_COLOR")
    print(f"\x1b[{_ANSI_STYLES[style]}m{plain(text)}\x1b[0m" if style and coloured else plain(text), file=file)


def warn(text: str) -> None:
    say(f"slsm: {text}", file=sys.stderr)


def plain(text: str) -> str:
    """Spell out the characters that a terminal would obey instead of showing."""
    return _UNPRINTABLE.sub(lambda match: ascii(match[0])[1:-1], text)


def console(*, stderr: bool = False) -> "Console":
    """A Rich console that reads no markup. Untrusted text still goes through `plain`."""
    from rich.console import Console

    return Console(stderr=stderr, markup=False, emoji=False, highlight=False)
