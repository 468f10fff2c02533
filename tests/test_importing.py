import importlib
import json
import os
import py_compile
import subprocess
import sys

import pytest

from slsm_cli.importing import OwnModules

_ATTRIBUTES = ("__name__", "__package__", "__file__", "__path__", "ANSWER")


@pytest.fixture
def package(tmp_path, monkeypatch):
    (tmp_path / "slsm_trial/room").mkdir(parents=True)
    for name in ("__init__", "room/__init__", "room/rule"):
        (source := tmp_path / f"slsm_trial/{name}.py").write_text("ANSWER = 1\n")
        py_compile.compile(source, invalidation_mode=py_compile.PycInvalidationMode.TIMESTAMP)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "meta_path", [*sys.meta_path])
    return tmp_path / "slsm_trial"


def load(name):
    try:
        return importlib.import_module(name)
    finally:
        for each in [each for each in sys.modules if each.startswith("slsm_trial")]:
            del sys.modules[each]


@pytest.mark.parametrize("name", ["slsm_trial.room", "slsm_trial.room.rule"])
def test_a_module_is_what_python_would_have_loaded(package, name):
    usual = load(name)
    OwnModules.install()
    own = load(name)
    assert isinstance(own.__spec__.loader, OwnModules)
    assert [getattr(own, each, None) for each in _ATTRIBUTES] == [getattr(usual, each, None) for each in _ATTRIBUTES]
    assert own.__spec__.cached == usual.__spec__.cached


@pytest.mark.parametrize(("text", "later"), [("ANSWER = 2\n", 1), ("ANSWER  = 2\n", 0)], ids=["time", "size"])
def test_bytecode_is_not_used_once_its_source_has_changed(package, text, later):
    OwnModules.install()
    written = (source := package / "room/rule.py").stat().st_mtime
    source.write_text(text)
    os.utime(source, (written + later, written + later))
    assert load("slsm_trial.room.rule").ANSWER == 2


def test_bytecode_whose_source_is_gone_is_no_module(package):
    OwnModules.install()
    (package / "room/rule.py").unlink()
    with pytest.raises(ModuleNotFoundError):
        load("slsm_trial.room.rule")


def test_pathlib_comes_without_urllib_and_both_work_afterwards():
    script = """
import sys
from slsm_cli.importing import import_pathlib_alone
import_pathlib_alone()
from pathlib import Path
print("urllib.parse" in sys.modules, Path("/a b").as_uri())
from urllib.parse import unquote
print(unquote("a%20b"))
"""
    printed = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    assert printed == "False file:///a%20b\na b\n"


@pytest.mark.parametrize("command", ["context", "hook"])
def test_a_look_up_imports_none_of_the_slow_modules(slsm, tmp_path, command):
    slsm.json("learn", "-", "--fix", "Empty it", stdin="ERROR the tray is full again")
    slsm.json("context", "the tray is full again")
    event = {"hook_event_name": "PostToolUseFailure", "tool_name": "Bash", "tool_input": {"command": "make"}}
    event |= {"session_id": "1", "cwd": str(tmp_path), "error": "Exit code 1\nERROR the tray is full again"}
    script = f"import sys; from slsm_cli.routing import run; run([{command!r}]); print(*sys.modules)"
    stdin = json.dumps(event) if command == "hook" else event["error"]
    printed = subprocess.check_output([sys.executable, "-c", script], input=stdin, cwd=tmp_path, text=True)
    assert "Empty it" in printed
    assert {"click", "msgspec", "re2", "typing", "urllib.parse", "yaml"}.isdisjoint(printed.split())
