"""A stand-in for a model's API, on loopback. It makes a fixed list of tool calls, and keeps what it is sent."""

import json
import threading
import time
import uuid
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

SERVER_START_SECONDS = 8  # some clients do not wait for their MCP servers
USAGE = {"input_tokens": 10, "output_tokens": 10, "total_tokens": 20}


def call_id():
    return f"call_{uuid.uuid4().hex[:24]}"


def anthropic(call):
    if call:
        block = {"type": "tool_use", "id": call_id(), "name": call["name"], "input": {}}
        delta = {"type": "input_json_delta", "partial_json": json.dumps(call["arguments"])}
    else:
        block, delta = {"type": "text", "text": ""}, {"type": "text_delta", "text": "Done."}
    message = {"id": call_id(), "type": "message", "role": "assistant", "model": "mock", "content": [], "usage": USAGE}
    return [
        {"type": "message_start", "message": message},
        {"type": "content_block_start", "index": 0, "content_block": block},
        {"type": "content_block_delta", "index": 0, "delta": delta},
        {"type": "content_block_stop", "index": 0},
        {"type": "message_delta", "delta": {"stop_reason": "tool_use" if call else "end_turn"}, "usage": USAGE},
        {"type": "message_stop"},
    ]


def responses(call):
    if not call:
        item = {"type": "message", "role": "assistant", "content": [{"type": "output_text", "text": "Done."}]}
    elif "input" in call:
        item = {"type": "custom_tool_call", "call_id": call_id(), **call}
    else:
        item = {"type": "function_call", "call_id": call_id(), **call, "arguments": json.dumps(call["arguments"])}
    return [
        {"type": "response.created", "response": {"id": "r"}},
        {"type": "response.output_item.done", "item": item},
        {"type": "response.completed", "response": {"id": "r", "usage": USAGE}},
    ]


def gemini(call):
    part = {"functionCall": {"name": call["name"], "args": call["arguments"]}} if call else {"text": "Done."}
    return [{"candidates": [{"content": {"role": "model", "parts": [part]}, "finishReason": "STOP"}]}]


def chat(call):
    delta = {"role": "assistant", "content": "" if call else "Done."}
    if call:
        function = {"name": call["name"], "arguments": json.dumps(call["arguments"])}
        delta["tool_calls"] = [{"index": 0, "id": call_id(), "type": "function", "function": function}]
    chunk = {"id": "c", "object": "chat.completion.chunk", "created": 0, "model": "mock"}
    return [
        {**chunk, "choices": [{"index": 0, "delta": delta}]},
        {**chunk, "choices": [{"index": 0, "delta": {}, "finish_reason": "tool_calls" if call else "stop"}]},
        "[DONE]",
    ]


APIS = {"/v1/messages": anthropic, "/v1/responses": responses, ":streamGenerateContent": gemini, "/completions": chat}


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
        api = next((api for end, api in APIS.items() if self.path.partition("?")[0].endswith(end)), None)
        if not api:
            self.send_error(404)
            return
        events = api(self.server.next_call(body))
        self.send_response(200)
        self.send_header("Content-Type", "text/event-stream")
        self.end_headers()
        for event in events:
            name = f"event: {event['type']}\n" if "type" in event else ""
            self.wfile.write(f"{name}data: {event if isinstance(event, str) else json.dumps(event)}\n\n".encode())

    def do_GET(self):
        self.send_error(404)

    def log_message(self, *_):
        pass


class Model(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.calls, self.requests = [], []
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def next_call(self, body):
        """Clients also ask for titles and summaries. Only a request that offers tools is a turn."""
        if not (json.loads(body).get("tools") or "additional_tools" in body):
            return None
        if not self.requests:
            time.sleep(SERVER_START_SECONDS)
        self.requests.append(body)
        return self.calls.pop(0) if self.calls else None
