"""Transcripts in the shapes that Claude Code, Codex and Gemini CLI write."""

import json
import uuid
from datetime import UTC, datetime
from pathlib import Path

CWD = "/home/dev/shop"
REFUSED = "Error: connect ECONNREFUSED 127.0.0.1:5432"


class Transcript:
    def __init__(self, path):
        self.path = path
        path.parent.mkdir(parents=True, exist_ok=True)

    def write(self, **record):
        with self.path.open("a") as file:
            file.write(json.dumps({"timestamp": datetime.now(UTC).isoformat(), **record}) + "\n")
        return self

    def fail(self, command="npm test", output=REFUSED):
        return self.run(command, output, code=1)

    def recover(self, *commands):
        """`npm test` fails, the commands run, and it passes."""
        self.fail()
        for command in commands:
            self.run(command)
        return self.run("npm test", "12 passing")


class Claude(Transcript):
    def __init__(self):
        super().__init__(Path.home() / ".claude/projects/-home-dev-shop" / f"{uuid.uuid4()}.jsonl")

    def tool(self, name, given, content, details, **flags):
        call_id = f"toolu_{uuid.uuid4().hex[:24]}"
        call = {"type": "tool_use", "id": call_id, "name": name, "input": given}
        result = {"type": "tool_result", "tool_use_id": call_id, "content": content, **flags}
        self.write(type="assistant", cwd=CWD, message={"role": "assistant", "content": [call]})
        return self.write(type="user", cwd=CWD, message={"role": "user", "content": [result]}, toolUseResult=details)

    def run(self, command, output="", code=0, **details):
        if code:
            content = f"Exit code {code}\n{output}"
            return self.tool("Bash", {"command": command}, content, f"Error: {content}", is_error=True)
        details = {"stdout": output, "stderr": "", "interrupted": False, **details}
        return self.tool("Bash", {"command": command}, output, details, is_error=False)

    def edit(self, name):
        return self.tool("Write", {"file_path": f"{CWD}/{name}", "content": "x"}, "File created", {"type": "create"})


class Codex(Transcript):
    def __init__(self):
        super().__init__(
            Path.home() / ".codex/sessions/2026/04/08" / f"rollout-2026-04-08T10-00-00-{uuid.uuid4()}.jsonl"
        )
        self.write(type="session_meta", payload={"id": str(uuid.uuid4()), "cwd": CWD})

    def call(self, name, arguments):
        call_id = f"call_{uuid.uuid4().hex[:24]}"
        payload = {"type": "function_call", "name": name, "call_id": call_id, "arguments": json.dumps(arguments)}
        self.write(type="response_item", payload=payload)
        return call_id

    def answer(self, call_id, output):
        payload = {"type": "function_call_output", "call_id": call_id, "output": output}
        return self.write(type="response_item", payload=payload)

    def complete(self, call_id, command, output, code):
        item = {"type": "CommandExecution", "id": call_id, "command": ["/bin/bash", "-lc", command]}
        item |= {"cwd": f"file://{CWD}", "exit_code": code, "aggregated_output": output}
        return self.write(type="event_msg", payload={"type": "item_completed", "item": item})

    def run(self, command, output="", code=0):
        call_id = self.call("exec_command", {"cmd": command})
        self.complete(call_id, command, output, code)
        return self.answer(call_id, f"Wall time: 0.4 seconds\nProcess exited with code {code}\nOutput:\n{output}")

    def edit(self, name, status="completed"):
        item = {"type": "FileChange", "id": f"exec-{uuid.uuid4()}", "changes": {f"{CWD}/{name}": {"type": "add"}}}
        return self.write(type="event_msg", payload={"type": "item_completed", "item": item | {"status": status}})


class Gemini(Transcript):
    def __init__(self):
        project = Path.home() / ".gemini/tmp/shop"
        super().__init__(project / f"chats/session-{uuid.uuid4()}.jsonl")
        (project / ".project_root").write_text(CWD)
        self.write(sessionId=str(uuid.uuid4()), projectHash="f087")

    def tool(self, name, given, output):
        """The message is written again as it changes."""
        call = {"id": f"{name}_{uuid.uuid4()}", "name": name, "args": given, "status": "scheduled"}
        done = call | {"status": "success", "result": [{"functionResponse": {"response": {"output": output}}}]}
        for state in (call, done, done):
            self.write(id="m", type="gemini", toolCalls=[state])
        return self

    def run(self, command, output="", code=0):
        ending = f"Exit Code: {code}\n" * bool(code) + "Process Group PGID: 7"
        note = "<hook_context>[slsm] Error: from the hook</hook_context>"
        wrapped = f"<untrusted_context>\nOutput: {output}\n{ending}\n</untrusted_context>\n{note}"
        return self.tool("run_shell_command", {"command": command}, wrapped)

    def edit(self, name):
        return self.tool("write_file", {"file_path": f"{CWD}/{name}"}, "Successfully created")
