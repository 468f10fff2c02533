"""The hook that agents run after every command. It imports only what the event at hand needs."""

import json
import sys
import time

from slsm_cli.agents.clients import Client, Reply, sender_of
from slsm_cli.bundles import FOR_AN_ANSWER, import_bundled
from slsm_daemon.agents.results import Call, Ending, Json, Result
from slsm_daemon.changes.passes import remember_pass
from slsm_memory.errors import SlsmError
from slsm_memory.store import sessions
from slsm_reflect.hints import Any
from slsm_reflect.shell.parsing import parse
from slsm_reflect.shell.programs import only_looks, read_command

MAX_EVENT_BYTES = 16 << 20

_COMPACTIONS = ("precompact", "postcompact", "precompress")


def serve() -> int:
    """Answer the event on stdin. The exit code is always 0, since an agent takes any other as an order to stop."""
    try:
        event = _read_event()
        client = sender_of(event)
        if any(reply := respond(client, event, time.time())):
            with open(1, "wb", closefd=False) as stdout:
                stdout.write(json.dumps(client.reply(event["hook_event_name"], reply)).encode() + b"\n")
    except Exception as error:
        from slsm_cli.output import warn

        # Another error's message may quote the event, which is not redacted.
        warn(str(error) if isinstance(error, SlsmError | OSError) else f"the hook failed ({type(error).__name__}).")
    return 0


def respond(client: Client, event: Json, now: float) -> Reply:
    """Empty for most events."""
    roots = event.get("workspace_roots")
    folder = str(event.get("cwd") or (isinstance(roots, list) and roots and roots[0]) or ".")
    session = str(event.get("session_id") or event.get("conversation_id") or f"{int(now // 86400)} {folder}")
    # A subagent shares its parent's session id, but has not seen what its parent was told.
    listener = f"{session!a} {event.get('agent_id')!a}"
    name = str(event.get("hook_event_name")).lower()
    is_compaction = name in _COMPACTIONS or (name == "sessionstart" and event.get("source") in ("compact", "clear"))
    if is_compaction and sessions.recall(listener):
        with sessions.changing(listener) as memory:
            memory.pop("told", None)
    if name == "sessionstart":
        from slsm_cli.agents.hook.greeting import greeting

        return greeting(folder, now, is_new=event.get("source") != "compact")
    if is_compaction or not (finished := client.follows(event) and client.read(event)):
        return Reply()
    call, result = finished
    if _is_uneventful(call, result, listener, now):
        if result.outcome is Ending.SUCCEEDED and call.command:
            remember_pass(folder, call.command, now)
        return Reply()

    import_bundled("slsm_cli.agents.hook.session", FOR_AN_ANSWER)
    from slsm_cli.agents.hook.session import AgentSession

    return Reply(AgentSession(client, session, listener, folder, now).after(call, result))


def _is_uneventful(call: Call, result: Result, listener: str, now: float) -> bool:
    """True of nearly every call: it has not failed, and it cannot end an earlier failure. The cheap tests are first."""
    if result.outcome in (Ending.ABORTED, Ending.FAILED):
        return result.outcome is Ending.ABORTED
    script, is_open = parse(call.command), sessions.open_until(sessions.recall(listener)) > now
    if not is_open and result.outcome is Ending.SUCCEEDED and script.is_one_chain:
        return True

    if is_open:
        return not call.edited and only_looks(script)
    if not read_command(script).speaks_for_itself or not result.output.strip():
        return True

    from slsm_memory.config.settings import load_settings
    from slsm_memory.home import Home
    from slsm_reflect.output.causes import reads_as_error

    return not reads_as_error(result.output, load_settings(Home.from_environment()).rules)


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
