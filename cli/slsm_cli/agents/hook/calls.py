"""A finished shell command, read from the event of Claude Code, Codex or Gemini CLI."""

import os
import re
from collections.abc import Mapping
from typing import Any, NamedTuple

_END_CHARS = 30_000  # how much is read at each end of a long output
_GEMINI_END = r"(?m)^(Exit Code|Signal|Process Group PGID): (\S+)$"
_CODEX_EXIT = r"(?m)^(?:Process exited with code|Exit code:) (-?\d+)$"


class Call(NamedTuple):
    command: str
    output: str
    failed: bool | None  # None when the agent does not say


def read_call(event: Mapping[str, Any]) -> Call | None:
    """None for any other tool, and for a command that was interrupted or still runs."""
    match event:
        case {"tool_name": "Bash" | "run_shell_command", "tool_input": {"command": str(command)}}:
            pass
        case _:
            return None
    match event.get("hook_event_name"), event.get("tool_response"):
        case "PostToolUseFailure", _ if not event.get("is_interrupt"):
            return Call(command, _ends(re.sub(r"\AExit code \d+\s*", "", str(event.get("error") or ""))), failed=True)
        case "PostToolUse", dict(response):
            return _claude_success(command, response)
        case "PostToolUse", str(response):
            return _codex(command, response)
        case "AfterTool", {"llmContent": str(response)}:
            return _gemini(command, response)
    return None


def _claude_success(command: str, response: Mapping[str, Any]) -> Call | None:
    if response.get("interrupted") or response.get("backgroundTaskId"):
        return None
    output = f"{response.get('stdout') or ''}\n{response.get('stderr') or ''}"
    saved = response.get("persistedOutputPath")
    if isinstance(saved, str) and os.path.isfile(saved):  # the event has only the start, and errors come last
        with open(saved, "rb") as file:
            file.seek(max(0, os.path.getsize(saved) - _END_CHARS))
            output += "\n" + file.read(_END_CHARS).decode(errors="replace").partition("\n")[2]
    return Call(command, _ends(output), failed=False)


def _codex(command: str, response: str) -> Call | None:
    header, mark, output = response.partition("\nOutput:\n")
    if mark and (status := re.search(_CODEX_EXIT, header)):
        return Call(command, _ends(output), failed=status[1] != "0")
    if mark and "Process running" in header:
        return None
    return Call(command, _ends(response), failed=None)


def _gemini(command: str, response: str) -> Call | None:
    ending = dict(re.findall(_GEMINI_END, response))
    if not ending:  # cancelled, or in the background
        return None
    output = re.sub(_GEMINI_END, "", response.replace("Output: ", "\n", 1))
    return Call(command, _ends(output), failed=ending.get("Exit Code", "0") != "0" or "Signal" in ending)


def _ends(output: str) -> str:
    if len(output) <= 2 * _END_CHARS:
        return output
    return output[:_END_CHARS].rpartition("\n")[0] + "\n" + output[-_END_CHARS:].split("\n", 1)[-1]
