"""The hook that agents run after every shell command. It imports only what the event at hand needs."""

import json
import sys
import time
from pathlib import Path
from typing import Any

from slsm_cli.agents import deliveries
from slsm_cli.agents.hook.calls import Call, read_call
from slsm_cli.agents.hook.shell import read_command
from slsm_memory.errors import SlsmError
from slsm_memory.home import Home

MAX_EVENT_BYTES = 16 << 20


def serve() -> int:
    """Answer the event on stdin. The exit code is always 0, since an agent takes any other as an order to stop."""
    try:
        event = _read_event()
        if note := respond(event, Home.from_environment(), time.time()):
            reply = {"hookSpecificOutput": {"hookEventName": event["hook_event_name"], "additionalContext": note}}
            with open(1, "wb", closefd=False) as stdout:
                stdout.write(json.dumps(reply).encode() + b"\n")
    except Exception as error:
        from slsm_cli.output import warn

        # Another error's message may quote the event, which is not redacted.
        warn(str(error) if isinstance(error, SlsmError | OSError) else f"the hook failed ({type(error).__name__}).")
    return 0


def respond(event: dict[str, Any], home: Home, now: float) -> str:
    """The note for the agent, which is empty for most events."""
    folder = Path(str(event.get("cwd") or "."))
    if event.get("hook_event_name") == "SessionStart":
        from slsm_cli.agents.hook.notes import incident_note

        return incident_note(home, folder)
    call = read_call(event)
    return _after_command(call, _session(event, folder, now), folder, home, now) if call else ""


def _session(event: dict[str, Any], folder: Path, now: float) -> str:
    """A subagent shares its parent's session id, but has not seen what its parent was told."""
    return f"{event.get('session_id') or deliveries.day_in(folder, now)!a} {event.get('agent_id')!a}"


def _after_command(call: Call, session: str, folder: Path, home: Home, now: float) -> str:
    command = read_command(call.command)
    if not command.actions or (call.failed and command.prints_files):
        return ""
    if not call.failed:
        in_doubt = call.failed is None or command.hides_failure
        if in_doubt and command.may_quote:
            return ""
        if not (in_doubt and _reports_error(call, home)):
            deliveries.succeeded(home, session, command.deciding, now)
            return ""

    from slsm_cli.agents.hook.notes import fix_note, known_fix

    pattern = known_fix(call.output, call.command, home, folder, now)
    if pattern and deliveries.first_showing(home, session, pattern.id, command.deciding or command.actions, now):
        return fix_note(pattern)
    return ""


def _reports_error(call: Call, home: Home) -> bool:
    from slsm_memory.config.settings import load_settings
    from slsm_reflect.commands.causes import reads_as_error

    return reads_as_error(call.output, load_settings(home).rules)


def _read_event() -> dict[str, Any]:
    expected = "`slsm hook` reads one agent event, as JSON, from stdin. `slsm setup` registers it with an agent."
    content = b"" if sys.stdin.isatty() else sys.stdin.buffer.read(MAX_EVENT_BYTES + 1)
    if len(content) > MAX_EVENT_BYTES:
        raise SlsmError(f"the hook skipped an event of more than {MAX_EVENT_BYTES >> 20} MiB.")
    try:
        event = json.loads(content.decode("utf-8-sig", "replace"))
    except (ValueError, RecursionError):
        raise SlsmError(expected) from None
    if not isinstance(event, dict):
        raise SlsmError(expected)
    return event
