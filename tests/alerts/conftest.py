import json
import os
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from slsm_daemon.service.alerter import Alerter
from slsm_daemon.service.courier import Outcome
from slsm_daemon.service.postman import Postman
from slsm_daemon.service.tailer import Tailer
from slsm_memory.config.settings import load_settings
from slsm_memory.store.database import open_state
from slsm_memory.times import iso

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
    """A web server that keeps the JSON that it is sent, never answers under /slow, and refuses under /secret-topic."""
    received, released = [], threading.Event()

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            body = self.rfile.read(int(self.headers["Content-Length"]))
            if self.path == "/slow":
                released.wait()
                return
            received.append(json.loads(body))
            self.send_response(401 if "secret-topic" in self.path else 200)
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


class OnCall:
    """The daemon's parts on real files and a real store, with a clock that the tests turn."""

    def __init__(self, home, db, logs):
        self.home, self.db, self.logs, self.now = home, db, logs, float(int(time.time()))
        self.messages, self.tries, self.failing, self.tailer = [], [], set(), None
        self.sources = home.config.read_text()

    def start(self, alert="{command: [pager]}"):
        """Also a restart, with nothing kept but the store."""
        self.stop()
        self.home.config.write_text(f"{self.sources}alert: {alert}\n")
        settings = load_settings(self.home)
        self.tailer, self.alerter = Tailer(self.home, self.db, settings), Alerter(self.home, self.db)
        self.postman = Postman(self.db)
        self.alerter.configure(settings, self.now)
        self.postman.configure(settings.alert)
        return self

    def stop(self):
        if self.tailer:
            self.tailer.close()
        self.tailer = None

    def write(self, service, text):
        with (self.logs / f"{service}.log").open("a") as log:
            log.write(text)
        os.utime(log.name, (self.now, self.now))

    def log(self, times=1, seconds_ago=0, level="ERROR", **messages):
        for service, message in messages.items():
            self.write(service, f"{iso(self.now - seconds_ago)} {level} {message}\n" * times)

    def wait(self, seconds=12, step=1, **going_on):
        """The alerts of each message that arrives meanwhile. The errors that go on are logged at each step."""
        before = len(self.messages)
        for _ in range(0, seconds, step):
            self.log(**going_on)
            self.now += step
            for stored in self.tailer.turn(self.now):
                self.alerter.hear(stored)
            self.alerter.attend(self.now, is_behind=self.tailer.is_behind())
            self.postman.attend(self.now)
        return [[(each["reason"], each["id"]) for each in sent["alerts"]] for sent in self.messages[before:]]


@pytest.fixture
def on_call(home, logs, monkeypatch):
    class Errand:
        def __init__(self, command, message, answers=False):
            receiver = message.get("url", command[0])
            on_call.tries.append((receiver, on_call.now))
            self.outcome = Outcome("exited with 1", b"answered 503") if receiver in on_call.failing else Outcome()
            if not self.outcome.fault:
                on_call.messages.append({"command": command, **message})

    with open_state(home) as db:
        on_call = OnCall(home, db, logs)
        monkeypatch.setattr("slsm_daemon.service.postman.Errand", Errand)
        yield on_call
        on_call.stop()
