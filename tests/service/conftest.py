import json
import os
import shutil
import struct
import subprocess
import sys
import time
from pathlib import Path

import pytest

from slsm_cli import entry, output
from slsm_daemon.sources import journalctl
from slsm_daemon.sources.files import suggestions
from slsm_reflect.events import Level
from slsm_reflect.logs.reader import Reader
from slsm_reflect.rules import NO_RULES

JOURNALCTL = shutil.which("journalctl")
JOURNAL_REMOTE = shutil.which("systemd-journal-remote", path="/usr/lib/systemd:/lib/systemd")


@pytest.fixture
def program(tmp_path, monkeypatch):
    """Puts a shell script first on PATH."""
    folder = tmp_path / "bin"
    folder.mkdir()
    monkeypatch.setenv("PATH", f"{folder}{os.pathsep}{os.environ['PATH']}")

    def write(name, script):
        (folder / name).write_text(f"#!/bin/sh\n{script}\n")
        (folder / name).chmod(0o755)
        return folder / name

    return write


@pytest.fixture
def machine(home, tmp_path, monkeypatch, program):
    """A folder that stands for /var/log, so that no test meets this machine's logs, journal or user manager."""
    logs = tmp_path / "var-log"
    (logs / "journal").mkdir(parents=True)
    (tmp_path / "run").mkdir(mode=0o700)
    monkeypatch.setenv("XDG_RUNTIME_DIR", str(tmp_path / "run"))
    monkeypatch.delenv("DBUS_SESSION_BUS_ADDRESS", raising=False)
    monkeypatch.setattr(suggestions, "SYSTEM_LOGS", logs)
    monkeypatch.setattr(journalctl, "LOCAL_FOLDERS", (logs / "journal",))
    program("journalctl", f'exec {JOURNALCTL} --directory={logs}/journal "$@"')  # a later --directory wins
    return logs


class Journal:
    """A real journal, written by systemd-journal-remote."""

    def __init__(self, folder):
        self.folder = folder
        self.written = 0

    def write(self, *messages, file="system", at=None, boot=1, **fields):
        fields = {"PRIORITY": 6, "SYSLOG_IDENTIFIER": "shop", "_PID": 7, "_SYSTEMD_UNIT": "shop.service"} | fields
        start = int((at or time.time() - 60) * 1e6)
        export = []
        for message in messages:
            self.written += 1
            stamps = {"__REALTIME_TIMESTAMP": start + self.written, "__MONOTONIC_TIMESTAMP": self.written}
            record = stamps | {"_BOOT_ID": f"{boot:032x}"} | fields
            raw = message if isinstance(message, bytes) else message.encode()
            export += [f"{name}={value}\n".encode() for name, value in record.items()]
            export.append(b"MESSAGE\n" + struct.pack("<Q", len(raw)) + raw + b"\n\n")
        command = [JOURNAL_REMOTE, f"--output={self.folder}/{file}.journal", "-"]
        subprocess.run(command, input=b"".join(export), check=True, capture_output=True)


@pytest.fixture
def journal(machine):
    if not (JOURNALCTL and JOURNAL_REMOTE):
        pytest.skip(
            "needs journalctl and systemd-journal-remote, from the Debian packages systemd and systemd-journal-remote"
        )
    return Journal(machine / "journal")


class Cli:
    """The command, run in this process so that `machine` holds for it."""

    def __init__(self, capsys, monkeypatch):
        self._capsys, self._monkeypatch = capsys, monkeypatch

    def text(self, *args, code=0):
        return "".join(self._run(args, code))

    def json(self, *args, code=0):
        return json.loads(self._run(["--json", *args], code).out)

    def _run(self, args, code):
        self._monkeypatch.setattr(sys, "argv", [str(Path(sys.executable).with_name("slsm")), *map(str, args)])
        with pytest.raises(SystemExit) as ended:
            entry.main()
        said = self._capsys.readouterr()
        assert ended.value.code == code, said
        return said


@pytest.fixture
def cli(machine, capsys, monkeypatch):
    yield Cli(capsys, monkeypatch)
    output.use_json(False)


class Ingest:
    """Polls a source as the ingest step does, with its cursors in memory."""

    def __init__(self, source):
        self.source, self.cursors, self.now = source, {}, time.time()
        self._reader = Reader(NO_RULES, Level.ERROR)

    def turn(self, *, after=0.0, final=False, keep=True):
        self.now += after
        batches = list(self.source.poll(self._reader, self.cursors, self.now, final=final))
        for key, before, moved in (move for batch in batches if keep for move in batch.moves):
            assert self.cursors.get(key) == before
            self.cursors[key] = moved
        return [event for batch in batches for event in batch.events]

    def drain(self):
        events, before = [], None
        while before != self.cursors:
            before = dict(self.cursors)
            events += self.turn(final=True)
        return events

    def messages(self):
        return [event.message for event in self.drain()]

    @property
    def health(self):
        (health,) = self.source.health()
        return health


@pytest.fixture
def ingest():
    return Ingest
