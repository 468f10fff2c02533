import contextlib
import io
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from unittest import mock

import pytest
from hypothesis import settings

from slsm_cli import routing
from slsm_memory.home import Home
from slsm_memory.lookup.library import Library

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=50)
settings.load_profile("seeded")

EXECUTABLE = Path(sys.executable).with_name("slsm")
PROCESS_COMMANDS = {"daemon", "mcp", "run"}  # they handle signals or own the streams


os.environ["TZ"] = "UTC"  # people are shown local times, so the tests' texts hold only in one zone
time.tzset()


@pytest.fixture
def machine_in():
    """Moves this process, and those that it starts, to a zone."""

    def move(zone):
        os.environ["TZ"] = zone
        time.tzset()

    yield move
    move("UTC")


@pytest.fixture
def eventually():
    def wait(condition):
        deadline = time.monotonic() + 60
        while not (result := condition()):
            assert time.monotonic() < deadline, "the condition never held"
            time.sleep(0.05)
        return result

    return wait


@pytest.fixture
def home(tmp_path, monkeypatch):
    """An empty slsm home, with HOME and the working directory moved away from the user's own."""
    home = Home(tmp_path / "slsm-home")
    home.create()
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("SLSM_HOME", str(home.root))
    agents = ("CLAUDE_CONFIG_DIR", "CODEX_HOME", "GEMINI_CLI_HOME", "COPILOT_HOME")
    for name in (*agents, "XDG_CONFIG_HOME", "NOTIFY_SOCKET", "VISUAL", "EDITOR"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.chdir(tmp_path)
    return home


@pytest.fixture(scope="session")
def starter_index(tmp_path_factory):
    home = Home(tmp_path_factory.mktemp("starters"))
    with Library.open(home, None):
        return home.cache


@pytest.fixture
def indexed(home, starter_index):
    """The starters are indexed already, as they are after a user's first look-up, which takes a second."""
    shutil.copytree(starter_index, home.cache, dirs_exist_ok=True)


@contextlib.contextmanager
def redirected(name, descriptor, text=""):
    """A standard stream as a real file, since some commands use the descriptor. Gives what the file ends up with."""
    written, saved = io.StringIO(), os.dup(descriptor)
    with tempfile.TemporaryFile("w+", encoding="utf-8") as file:
        file.write(text)
        file.seek(0)
        os.dup2(file.fileno(), descriptor)
        try:
            with (
                open(descriptor, "w" if descriptor else "r", errors="backslashreplace", closefd=False) as stream,
                mock.patch.object(sys, name, stream),
            ):
                yield written
        finally:
            os.dup2(saved, descriptor)
            os.close(saved)
        file.seek(0)
        written.write(file.read())


class Slsm:
    """The command. `run` calls it in this process, unless the test sets something that only a new process has."""

    def __init__(self):
        self.started = []

    def run(self, *args, stdin="", cwd=".", **options):
        arguments = list(map(str, args))
        if options or PROCESS_COMMANDS.intersection([word for word in arguments if word[:1] != "-"][:1]):
            return self.process(*args, stdin=stdin, cwd=cwd, **options)
        with (
            contextlib.chdir(cwd),
            redirected("stdin", 0, stdin),
            redirected("stdout", 1) as out,
            redirected("stderr", 2) as err,
            mock.patch.object(sys, "argv", [str(EXECUTABLE), *arguments]),
        ):
            code = routing.run(arguments)
        return subprocess.CompletedProcess(arguments, code, out.getvalue(), err.getvalue())

    def process(self, *args, stdin="", env=None, **options):
        command = [EXECUTABLE, *map(str, args)]
        env = {**os.environ, **(env or {})}
        return subprocess.run(command, input=stdin, env=env, capture_output=True, text=True, timeout=120, **options)

    def json(self, *args, code=0, **options):
        done = self.run("--json", *args, **options)
        assert done.returncode == code, done.stdout + done.stderr
        return json.loads(done.stdout)

    def start(self, *args, **options):
        self.started.append(subprocess.Popen([EXECUTABLE, *map(str, args)], **options))
        return self.started[-1]


@pytest.fixture
def slsm(indexed):
    command = Slsm()
    yield command
    for process in command.started:
        process.kill()
        process.wait()
