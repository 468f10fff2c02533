import json
import signal
import sqlite3
import time
from contextlib import closing

import pytest


class Daemon:
    """The real process, following `logs/*.log`."""

    def __init__(self, slsm, home, tmp_path):
        self.slsm, self.home, self.process = slsm, home, None
        self.logs = tmp_path / "logs"
        self.logs.mkdir()
        self.log, self.own_log = self.logs / "app.log", self.logs / "slsm.log"
        home.config.write_text(f"sources:\n  - path: {self.logs}/*.log\n")

    def start(self, **options):
        before = self.said("started")
        with self.own_log.open("ab") as stderr:
            self.process = self.slsm.start("daemon", stderr=stderr, **options)
        self.until(lambda: self.said("started") > before)
        return self

    def stop(self, number=signal.SIGTERM):
        self.process.send_signal(number)
        return self.process.wait(60)

    def write(self, message="printer jammed on job", times=1, log=None):
        with (log or self.log).open("a") as file:
            file.writelines(f"{time.strftime('%F %T')} ERROR {message} {time.monotonic_ns()}\n" for _ in range(times))

    def said(self, event):
        lines = self.own_log.read_text().split("\n")[:-1] if self.own_log.exists() else []
        return sum(json.loads(line)["event"] == event for line in lines if line.startswith("{"))

    def counted(self):
        with closing(sqlite3.connect(self.home.state)) as db:
            return db.execute("SELECT coalesce(sum(events), 0) FROM counts").fetchone()[0]

    def counts(self, expected):
        self.until(lambda: self.counted() >= expected)
        assert self.counted() == expected

    def faults(self):
        return " ".join(self.slsm.json("status")["faults"])

    def until(self, condition):
        deadline = time.monotonic() + 60
        while not condition():
            assert time.monotonic() < deadline, self.own_log.read_text()
            assert self.process.poll() is None, self.own_log.read_text()
            time.sleep(0.05)


@pytest.fixture
def daemon(slsm, home, tmp_path):
    return Daemon(slsm, home, tmp_path)


@pytest.fixture
def log(tmp_path):
    def write(*lines, name="app.log"):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        with path.open("a") as file:
            file.writelines(f"{line}\n" for line in lines)
        return path

    return write
