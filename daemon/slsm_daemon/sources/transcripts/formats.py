"""The tool calls and results in a line of a Claude Code or Codex transcript."""

import json
import re
import shlex
from collections.abc import Callable, Iterator
from datetime import UTC, datetime
from enum import Enum, auto
from pathlib import PurePosixPath
from typing import Any, NamedTuple
from urllib.parse import unquote

_INTERRUPTED = 130
_CLAUDE_EXIT = re.compile(r"(?:Error: )?Exit code (\d{1,10})\n?")
_CODEX_EXIT = re.compile(r"^(?:Process exited with code|Exit code:) (-?\d{1,10})\s*$", re.MULTILINE)
_CODEX_OUTPUT = re.compile(r"^Output:\r?$\n?", re.MULTILINE)
_PATCHED_FILE = re.compile(r"^\*\*\* (?:Add|Update|Delete) File: (.+)$", re.MULTILINE)


class Outcome(Enum):
    SUCCEEDED = auto()
    FAILED = auto()
    UNKNOWN = auto()  # it ran, but went to the background or gave a status that says nothing
    ABORTED = auto()  # refused or interrupted


class Call(NamedTuple):
    id: str
    command: str = ""
    edited: tuple[str, ...] = ()  # the files that an editing tool changes
    cwd: str = ""


class Result(NamedTuple):
    id: str
    outcome: Outcome
    output: str
    time: float | None


class Start(NamedTuple):
    cwd: str  # of the calls that name none


Entry = Call | Result | Start


class Format(NamedTuple):
    marker: re.Pattern[bytes]  # most lines lack it, and are never parsed
    parse: Callable[[dict[str, Any]], Iterator[Entry]]

    def entries(self, line: bytes) -> list[Entry]:
        """Nothing for a line that is not understood: both formats keep gaining kinds of record."""
        record = load_object(line.decode("utf-8-sig", "replace")) if self.marker.search(line) else None
        return [type(entry)(*map(_storable, entry)) for entry in self.parse(record)] if record else []


def load_object(text: str) -> dict[str, Any] | None:
    try:
        value = json.loads(text)
    except (ValueError, RecursionError):
        return None
    return value if isinstance(value, dict) else None


def _storable(value: Any) -> Any:
    """JSON can spell half a surrogate pair, as it does where an agent cuts output short. No database takes that."""
    if isinstance(value, tuple):
        return tuple(map(_storable, value))
    return value.encode(errors="replace").decode() if isinstance(value, str) else value


def _claude(record: dict[str, Any]) -> Iterator[Entry]:
    # Records of other types repeat these blocks, along with the notes of slsm's own hook.
    match record:
        case {"type": "assistant" | "user", "message": {"content": list(blocks)}}:
            for block in blocks:
                yield from _claude_block(block, record)


def _claude_block(block: object, record: dict[str, Any]) -> Iterator[Entry]:
    cwd = str(record.get("cwd") or "")
    match block:
        case {"type": "tool_use", "id": str(id), "name": "Bash", "input": {"command": str(command)}}:
            yield Call(id, command, cwd=cwd)
        case {
            "type": "tool_use",
            "id": str(id),
            "name": "Edit" | "MultiEdit" | "Write",
            "input": {"file_path": str(path)},
        }:
            yield Call(id, edited=(path,), cwd=cwd)
        case {"type": "tool_result", "tool_use_id": str(id), **rest}:
            output = _text(rest.get("content"))
            if not rest.get("is_error"):
                yield Result(id, _claude_ending(record.get("toolUseResult")), output, _time(record))
            elif status := _CLAUDE_EXIT.match(output):
                yield Result(id, _outcome(int(status[1])), output[status.end() :], _time(record))
            else:
                yield Result(id, Outcome.ABORTED, "", _time(record))


def _claude_ending(details: object) -> Outcome:
    """A result that is no error need not be a success."""
    match details:
        case {"interrupted": True}:
            return Outcome.ABORTED
        case {"backgroundTaskId": str()} | {"returnCodeInterpretation": str()}:
            return Outcome.UNKNOWN
    return Outcome.SUCCEEDED


def _codex(record: dict[str, Any]) -> Iterator[Entry]:
    match record.get("type"), record.get("payload"):
        case "session_meta", {"cwd": str(cwd)}:
            yield Start(cwd)
        case "response_item", {"type": "function_call", "call_id": str(id), "arguments": str(arguments), "name": name}:
            given = load_object(arguments) or {}
            if name in ("exec_command", "shell", "shell_command"):
                yield Call(id, _script(given.get("cmd") or given.get("command")), cwd=str(given.get("workdir") or ""))
        case "response_item", {
            "type": "custom_tool_call",
            "name": "apply_patch",
            "call_id": str(id),
            "input": str(patch),
        }:
            yield Call(id, edited=tuple(_PATCHED_FILE.findall(patch)))
        case "response_item", {"type": "function_call_output" | "custom_tool_call_output", "call_id": str(id), **rest}:
            yield Result(id, *_codex_output(_text(rest.get("output"))), _time(record))
        case "event_msg", {"type": "item_completed", "item": {"type": "CommandExecution", "id": str(id), **item}}:
            status = item.get("exit_code")
            yield Call(id, _script(item.get("command")), cwd=unquote(_text(item.get("cwd")).removeprefix("file://")))
            outcome = _outcome(status) if isinstance(status, int) else Outcome.ABORTED
            yield Result(id, outcome, _text(item.get("aggregated_output")), _time(record))


def _codex_output(text: str) -> tuple[Outcome, str]:
    match load_object(text):
        case {"metadata": {"exit_code": int(code)}, "output": str(output)}:
            return _outcome(code), output
    header, *rest = _CODEX_OUTPUT.split(text, maxsplit=1)
    if status := _CODEX_EXIT.search(header):
        return _outcome(int(status[1])), "".join(rest)
    return Outcome.UNKNOWN if "Process running" in header else Outcome.ABORTED, ""


def _outcome(exit_code: int) -> Outcome:
    return {0: Outcome.SUCCEEDED, _INTERRUPTED: Outcome.ABORTED}.get(exit_code, Outcome.FAILED)


def _script(command: object) -> str:
    """The command as the agent wrote it, without the shell that Codex wraps it in."""
    match command:
        case [str(shell), "-c" | "-lc", str(script)] if PurePosixPath(shell).name.endswith("sh"):
            return script
        case list():
            return shlex.join(map(str, command))
    return command if isinstance(command, str) else ""


def _text(content: object) -> str:
    if isinstance(content, list):
        return "\n".join(str(block["text"]) for block in content if isinstance(block, dict) and "text" in block)
    return content if isinstance(content, str) else ""


def _time(record: dict[str, Any]) -> float | None:
    try:
        moment = datetime.fromisoformat(str(record.get("timestamp")))
    except ValueError:
        return None
    return max(moment.replace(tzinfo=moment.tzinfo or UTC).timestamp(), 0)


CLAUDE = Format(re.compile(rb'"tool_use'), _claude)
CODEX = Format(re.compile(rb'"call_id"|"CommandExecution"|"session_meta"'), _codex)
