"""Captured fixes, as replies show them."""

from slsm_cli.output import say
from slsm_cli.text import counted
from slsm_cli.views.patterns import pattern_json, show_pattern
from slsm_memory.times import iso
from slsm_reflect.hints import TYPE_CHECKING

if TYPE_CHECKING:
    from slsm_memory.drafts.captures import Capture


def capture_json(capture: "Capture") -> dict[str, object]:
    return pattern_json(capture.pattern) | {"sessions": capture.sessions, "lastSeen": iso(capture.last_seen)}


def rescued(capture: "Capture") -> str:
    return f"rescued {counted(capture.sessions, 'session')}"


def show_capture(capture: "Capture") -> None:
    show_pattern(capture.pattern)
    say(
        f"    This unconfirmed fix {rescued(capture)} here. To keep it: slsm review confirm {capture.id}",
        "dim",
    )
