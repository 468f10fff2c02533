import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

PLAYBOOK = """patterns:
  - id: slsm-001
    title: The ledger refuses connections
    pattern: 'connection refused.*ledger'
    root_causes: [The ledger is down]
    fixes: [{step: Start it, command: systemctl start ledger}]
  - {id: slsm-002, title: Upstream is slow, pattern: upstream timed out, fixes: [{step: Look behind the proxy}]}
  - {id: slsm-003, title: The printer is jammed, pattern: printer jammed, fixes: [{step: Open tray 2}]}
"""


@pytest.fixture(autouse=True)
def logs(home, indexed, tmp_path):
    """A watched folder, and three patterns."""
    home.playbook.write_text(PLAYBOOK)
    (tmp_path / "logs").mkdir()
    home.config.write_text(f"sources: [{{path: {tmp_path}/logs}}]\n")
    return tmp_path / "logs"


@pytest.fixture
def receiver(monkeypatch):
    """A web server that keeps the JSON that it is sent, and that never answers under /slow."""
    received, released = [], threading.Event()

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            body = self.rfile.read(int(self.headers["Content-Length"]))
            if self.path == "/slow":
                released.wait()
                return
            received.append(json.loads(body))
            self.send_response(200)
            self.end_headers()

        def log_message(self, *_):
            pass

    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,)).start()
        server.received, server.address = received, f"127.0.0.1:{server.server_port}"
        yield server
        released.set()
        server.shutdown()
