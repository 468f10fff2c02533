"""`slsm init` and the shell, agents and logs that it finds."""

import os
import subprocess
from pathlib import Path

import pytest

from conftest import EXECUTABLE


@pytest.fixture
def machine(slsm, indexed, tmp_path, monkeypatch):
    """It has zsh, Claude Code, a Gemini CLI with broken settings, and a log."""
    monkeypatch.setenv("SHELL", "/bin/zsh")
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    monkeypatch.delenv("ZDOTDIR", raising=False)
    for name in (".claude", ".gemini", "logs"):
        (tmp_path / name).mkdir()
    (tmp_path / ".gemini/settings.json").write_text("{")
    (tmp_path / "logs/shop.log").touch()


def offered(slsm):
    return [each["command"] for each in slsm.json("init")["setups"]]


def test_with_no_terminal_it_prints_the_commands_and_changes_nothing(slsm, machine):
    assert "slsm setup shell " in slsm.run("init", stdin="y\ny\ny\n").stdout
    assert offered(slsm) == ["slsm setup shell", "slsm setup claude", "slsm setup gemini"]
    slsm.json("setup", "claude")
    assert offered(slsm) == ["slsm setup shell", "slsm setup gemini"]


def test_on_a_terminal_it_sets_up_what_the_person_agrees_to(slsm, machine):
    logs = [each["command"] for each in slsm.json("init")["suggestions"]]
    keyboard, terminal = os.openpty()
    with open(keyboard, "wb", 0) as keys, open(terminal, "rb") as screen:
        keys.write(b"\nn\ny\n" + b"".join(b"y\n" if "~/logs" in each else b"n\n" for each in logs))
        done = subprocess.run([EXECUTABLE, "init"], stdin=screen, stdout=screen, stderr=subprocess.PIPE, timeout=60)
    assert done.returncode == 0
    assert b"settings.json:1: not valid JSON" in done.stderr
    assert "hook zsh" in (Path.home() / ".zshrc").read_text()
    assert offered(slsm) == ["slsm setup claude", "slsm setup gemini"]
    assert [each["name"] for each in slsm.json("watch", "list")["sources"]] == [str(Path.home() / "logs/*.log")]
