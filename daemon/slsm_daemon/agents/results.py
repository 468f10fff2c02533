"""Agents' tool calls and how they ended, read from a hook's event or from a record of a transcript.

An agent words a result alike in both. The hook runs this after every command, so it imports little.
"""

import json
import os
from collections.abc import Callable, Iterator, Mapping
from enum import Enum, auto

from slsm_reflect.compiling import lazy
from slsm_reflect.hints import Any
from slsm_reflect.tuples import NamedTuple

Json = Mapping[str, Any]

_END_CHARS = 30_000  # how much is read at each end of a long output
_TRANSCRIPT_END_BYTES = 4 << 20
_INTERRUPTED = 130
_CLAUDE_EXIT = lazy(r"(?:Error:\ )?Exit\ code\ (\d{1,10})\n?")
_CODEX_EXIT = lazy(r"(?m)^(?:Process\ exited\ with\ code|Exit\ code:)\ (-?\d{1,10})\s*$")
_CODEX_OUTPUT = lazy(r"(?m)^Output:\r?$\n?")
_GEMINI_END = lazy(r"(?m)^(Exit\ Code|Signal|Process\ Group\ PGID):\ (\S+)$")
_GEMINI_WRAPPING = lazy(r"(?s)\A(?:<untrusted_context>\n)?(?:Output:\ )? | </untrusted_context>.* | <hook_context>.*")
_COPILOT_EXIT = lazy(r"<[^<>\n]{0,80}\ with\ exit\ code\ (-?\d{1,10})>\s*\Z")
_VSCODE_EXIT = lazy(r"(?m)^Command\ exited\ with\ code\ (-?\d{1,10})\s*\Z")
_VSCODE_UNFINISHED = lazy(  # in the background, cut short, or not run as the agent wrote it
    r"""running\ in\ terminal | moved\ to\ the\ background | Command\ timed\ out | alternate\ buffer
      | The\ user\ (?:manually\ edited|chose\ to\ skip|cancelled) | Failed\ to\ retrieve\ command\ output"""
)
_PATCHED_FILE = lazy(r"(?m)^\*\*\*\ (?:Add|Update|Delete)\ File:\ (.+)$")
_PATH_KEYS = ("file_path", "filePath", "path")


class Ending(Enum):
    SUCCEEDED = auto()
    FAILED = auto()
    UNKNOWN = auto()  # it ran, but went to the background or gave a status that says nothing
    ABORTED = auto()  # refused or interrupted


class Call(NamedTuple):
    command: str = ""
    edited: tuple[str, ...] = ()  # the files that an editing tool changes
    cwd: str = ""
    id: str = ""


class Result(NamedTuple):
    outcome: Ending
    output: str = ""
    id: str = ""
    passed_unless_error: bool = False  # its agent names an exit code only for a failure, and not for every one


class SessionStart(NamedTuple):
    session: str
    cwd: str = ""  # of the calls that name none


Finished = tuple[Call, Result]
Fact = Call | Result | SessionStart
RecordReader = Callable[[Json], Iterator[Fact]]


def load_object(text: str) -> dict[str, Any] | None:
    try:
        value = json.loads(text)
    except (ValueError, RecursionError):
        return None
    return value if isinstance(value, dict) else None


def storable(text: str) -> str:
    """JSON can spell half a surrogate pair, as it does where an agent cuts output short. No database takes that."""
    return text.encode(errors="replace").decode()


def claude_event(event: Json) -> Finished:
    call, response = _call(event.get("tool_input")), event.get("tool_response")
    if event.get("hook_event_name") == "PostToolUseFailure":
        stopped = event.get("is_interrupt") or call.edited
        return call, Result(Ending.ABORTED) if stopped else _claude_failure(_text(event.get("error")), Ending.FAILED)
    details = response if isinstance(response, dict) else {}
    output = f"{_text(details.get('stdout'))}\n{_text(details.get('stderr'))}"
    if saved := _end_of_file(details.get("persistedOutputPath"), _END_CHARS):  # the event has only the start
        output += "\n" + saved.decode(errors="replace").partition("\n")[2]
    return call, _claude_success(details, output)


def claude_record(record: Json) -> Iterator[Fact]:
    # Records of other types repeat these blocks, along with the notes of slsm's own hook.
    match record:
        case {"type": "assistant" | "user", "message": {"content": list(blocks)}}:
            yield SessionStart(_text(record.get("sessionId")))
        case _:
            return
    for block in blocks:
        match block:
            case {"type": "tool_use", "id": str(id), "name": "Bash" | "Edit" | "MultiEdit" | "Write", "input": given}:
                yield _call(given)._replace(cwd=_text(record.get("cwd")), id=id)
            case {"type": "tool_result", "tool_use_id": str(id), "is_error": True}:
                yield _claude_failure(_text(block.get("content")), Ending.ABORTED)._replace(id=id)
            case {"type": "tool_result", "tool_use_id": str(id)}:
                yield _claude_success(record.get("toolUseResult"), _text(block.get("content")))._replace(id=id)


def _claude_failure(text: str, with_no_code: Ending) -> Result:
    status = _CLAUDE_EXIT.match(text)
    return _exited(int(status[1]), text[status.end() :]) if status else Result(with_no_code, _ends(text))


def _claude_success(details: object, output: str) -> Result:
    """A result that is no error need not be a success."""
    match details:
        case {"interrupted": True}:
            return Result(Ending.ABORTED)
        case {"backgroundTaskId": str()}:
            return Result(Ending.UNKNOWN)
        case {"returnCodeInterpretation": str()}:
            return Result(Ending.UNKNOWN, _ends(output))
    return _exited(0, output)


def codex_event(event: Json) -> Finished:
    """The event has no exit code, and only the last output of a command that was polled. The transcript has both."""
    call, call_id = _call(event.get("tool_input")), _text(event.get("tool_use_id"))
    if event.get("tool_name") == "apply_patch":
        call = Call(edited=tuple(_PATCHED_FILE.findall(call.command)))
    elif call_id:
        written, mark = _end_of_file(event.get("transcript_path"), _TRANSCRIPT_END_BYTES), json.dumps(call_id).encode()
        for line in reversed([line for line in written.split(b"\n") if mark in line]):
            match list(codex_record(load_object(line.decode(errors="replace")) or {})):
                case [Call() as recorded, Result() as result] if result.id == call_id:
                    return call._replace(cwd=recorded.cwd), result
    response = _text(event.get("tool_response"))
    return call, _codex_output(response) or Result(Ending.UNKNOWN, _ends(response))


def codex_record(record: Json) -> Iterator[Fact]:
    match record.get("type"), record.get("payload"):
        case "session_meta", {"cwd": str(cwd), **rest}:
            yield SessionStart(_text(rest.get("session_id") or rest.get("id")), cwd)
        case "response_item", {"type": "function_call", "call_id": str(id), "arguments": str(arguments), "name": name}:
            given = load_object(arguments) or {}
            if name in ("exec_command", "shell", "shell_command"):
                yield Call(_script(given.get("cmd") or given.get("command")), cwd=_text(given.get("workdir")), id=id)
        case "response_item", {"type": "custom_tool_call", "name": "apply_patch", "call_id": str(id), **rest}:
            yield Call(edited=tuple(_PATCHED_FILE.findall(_text(rest.get("input")))), id=id)
        case "response_item", {"type": "function_call_output" | "custom_tool_call_output", "call_id": str(id), **rest}:
            yield (_codex_output(_text(rest.get("output"))) or Result(Ending.ABORTED))._replace(id=id)
        case "event_msg", {"type": "item_completed", "item": {"type": "CommandExecution", "id": str(id), **item}}:
            yield Call(_script(item.get("command")), cwd=_path_of_url(_text(item.get("cwd"))), id=id)
            yield _exited(item.get("exit_code"), _text(item.get("aggregated_output")))._replace(id=id)
        case "event_msg", {"type": "item_completed", "item": {"id": str(id), "changes": dict(changes), **item}}:
            yield Call(edited=tuple(changes), id=id)
            yield Result(Ending.SUCCEEDED if item.get("status") == "completed" else Ending.ABORTED, id=id)


def _codex_output(text: str) -> Result | None:
    match load_object(text):
        case {"metadata": {"exit_code": int(code)}, "output": str(output)}:
            return _exited(code, output)
    header, *rest = _CODEX_OUTPUT.split(text, maxsplit=1)
    if rest and (status := _CODEX_EXIT.search(header)):
        return _exited(int(status[1]), rest[0])
    return Result(Ending.UNKNOWN) if rest and "Process running" in header else None


def gemini_event(event: Json) -> Finished:
    call, response = _call(event.get("tool_input")), event.get("tool_response")
    details = response if isinstance(response, dict) else {}
    return call, _gemini_result(call, _text(details.get("llmContent")), refused=bool(details.get("error")))


def gemini_record(record: Json) -> Iterator[Fact]:
    """A message is written again whenever it changes, so a call and its result may each come several times."""
    if "projectHash" in record:
        yield SessionStart(_text(record.get("sessionId")))
    calls = record.get("toolCalls")
    for each in calls if isinstance(calls, list) else ():
        match each:
            case {
                "id": str(id),
                "name": "run_shell_command" | "write_file" | "replace",
                "args": given,
                "result": [{"functionResponse": {"response": dict(response)}}, *_],
            }:
                yield (call := _call(given)._replace(id=id))
                refused = each.get("status") != "success"
                yield _gemini_result(call, _text(response.get("output")), refused=refused)._replace(id=id)


def _gemini_result(call: Call, text: str, *, refused: bool) -> Result:
    if call.edited:
        return Result(Ending.ABORTED if refused else Ending.SUCCEEDED)
    text = _GEMINI_WRAPPING.sub("", text)
    ending = dict(_GEMINI_END.findall(text))
    if not ending:
        return Result(Ending.UNKNOWN if "background" in text[:200] and not refused else Ending.ABORTED)
    code = ending.get("Exit Code", "1" if "Signal" in ending else "0")
    return _exited(int(code) if code[:10].isdecimal() else 1, _GEMINI_END.sub("", text))


def copilot_event(event: Json) -> Finished:
    call = _call(event.get("tool_input"))
    match event.get("tool_result"):
        case {"result_type": "success"} if call.edited:
            return call, Result(Ending.SUCCEEDED)
        case {"text_result_for_llm": str(text)} if status := _COPILOT_EXIT.search(text, max(len(text) - 200, 0)):
            return call, _exited(int(status[1]), text[: status.start()])
        case {"result_type": "success"}:
            return call, Result(Ending.UNKNOWN)
    return call, Result(Ending.ABORTED)


def opencode_event(event: Json) -> Finished:
    """As slsm's own plugin sends it."""
    call = _call(event.get("tool_input"))
    return call, _exited(0 if call.edited else event.get("exit_code"), _text(event.get("output")))


def cursor_event(event: Json) -> Finished:
    if event.get("hook_event_name") == "afterFileEdit":
        return _call(event), Result(Ending.SUCCEEDED)
    call = _call(event.get("tool_input"))
    if event.get("hook_event_name") == "postToolUseFailure":
        stopped = event.get("is_interrupt") or event.get("failure_type") in ("timeout", "permission_denied")
        return call, Result(Ending.ABORTED) if stopped else _exited(1, _text(event.get("error_message")))
    given = load_object(_text(event.get("tool_output"))) or {}
    output = _text(given.get("output")) or f"{_text(given.get('stdout'))}\n{_text(given.get('stderr'))}"
    return call, _exited(given.get("exitCode"), output)


def vscode_event(event: Json) -> Finished:
    call, text = _call(given := event.get("tool_input")), _text(event.get("tool_response"))
    if status := _VSCODE_EXIT.search(text):
        return call, _exited(int(status[1]), text[: status.start()])
    if call.edited:
        return call, Result(Ending.SUCCEEDED)
    in_background = isinstance(given, dict) and (given.get("isBackground") or given.get("mode") == "async")
    finished = not in_background and not _VSCODE_UNFINISHED.search(text, 0, len(call.command) + 500)
    return call, Result(Ending.UNKNOWN, _ends(text), passed_unless_error=finished)


def _call(given: object) -> Call:
    """The arguments of a shell tool, an editing tool or a patching tool. Agents name them much alike."""
    if not isinstance(given, dict):
        return Call(edited=tuple(_PATCHED_FILE.findall(_text(given))))
    if path := next((given[key] for key in _PATH_KEYS if isinstance(given.get(key), str)), None):
        return Call(edited=(path,))
    if isinstance(replacements := given.get("replacements"), list):
        paths = (_text(each.get("filePath")) for each in replacements if isinstance(each, dict))
        return Call(edited=tuple(dict.fromkeys(filter(None, paths))))
    if patch := _text(given.get("patchText") or given.get("input")):
        return _call(patch)
    folder = given.get("workdir") or given.get("dir_path") or given.get("working_directory") or given.get("cwd")
    return Call(_text(given.get("command")), cwd=_text(folder))


def _exited(code: object, output: str) -> Result:
    if not isinstance(code, int) or code == _INTERRUPTED:
        return Result(Ending.ABORTED)
    return Result(Ending.FAILED if code else Ending.SUCCEEDED, _ends(output))


def _ends(output: str) -> str:
    if len(output) <= 2 * _END_CHARS:
        return output
    return output[:_END_CHARS].rpartition("\n")[0] + "\n" + output[-_END_CHARS:].split("\n", 1)[-1]


def _end_of_file(path: object, size: int) -> bytes:
    if not (isinstance(path, str) and os.path.isfile(path) and os.access(path, os.R_OK)):
        return b""
    with open(path, "rb") as file:
        file.seek(max(0, os.path.getsize(path) - size))
        return file.read(size)


def _script(command: object) -> str:
    """The command as the agent wrote it, without the shell that Codex wraps it in."""
    match command:
        case [str(shell), "-c" | "-lc", str(script)] if shell.endswith("sh"):
            return script
        case list():
            import shlex

            return shlex.join(map(str, command))
    return _text(command)


def _path_of_url(url: str) -> str:
    if "%" in url:
        from urllib.parse import unquote

        url = unquote(url)
    return url.removeprefix("file://")


def _text(content: object) -> str:
    if isinstance(content, list):
        content = "\n".join(str(block["text"]) for block in content if isinstance(block, dict) and "text" in block)
    return storable(content) if isinstance(content, str) else ""
