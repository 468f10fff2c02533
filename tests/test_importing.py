import json
import os
import shutil
import subprocess
import sys

import pytest

SOURCES = {
    "__init__": "",
    "room/__init__": "from slsm_trial.room.rule import ANSWER\n",
    "room/rule": "from slsm_trial.room import table\nANSWER = table.ANSWER\n",
    "room/table": "ANSWER = 1\n",
    "command": "import slsm_trial.room.rule\nANSWER = slsm_trial.room.ANSWER\n",
}
SCRIPT = """
import sys, slsm_trial
from slsm_cli import bundles
bundles.use()
opened = []
sys.addaudithook(lambda event, args: event == "open" and "/room/" in str(args[0]) and opened.append(args[0]))
bundles.import_bundled("slsm_trial.command")
from slsm_trial import command
print(command.ANSWER, not opened)
for name, module in sorted(sys.modules.items()):
    if name.startswith("slsm_trial"):
        print([getattr(module, each, None) for each in ("__name__", "__package__", "__file__", "__path__")], module.__spec__.cached)
"""


@pytest.fixture
def package(tmp_path):
    (tmp_path / "one/slsm_trial/room").mkdir(parents=True)
    for name, text in SOURCES.items():
        (tmp_path / f"one/slsm_trial/{name}.py").write_text(text)
    return tmp_path / "one/slsm_trial"


def load(package):
    """The answer and whether it came from the bundle, and then a line for each module."""
    env = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
    return subprocess.check_output([sys.executable, "-c", SCRIPT], cwd=package.parent, env=env, text=True).splitlines()


def test_bundled_modules_are_what_python_would_have_loaded(package):
    usual, bundled = load(package), load(package)
    assert (usual[0], bundled[0]) == ("1 False", "1 True")
    assert usual[1:] == bundled[1:]


@pytest.mark.parametrize(("text", "later"), [("ANSWER = 2\n", 1), ("ANSWER  = 2\n", 0)], ids=["time", "size"])
def test_a_bundle_is_made_again_once_a_source_has_changed(package, text, later):
    load(package)
    before = (source := package / "room/table.py").stat()
    source.write_text(text)
    os.utime(source, ns=(before.st_atime_ns, before.st_mtime_ns + later * 10**9))
    assert [load(package)[0] for _ in range(2)] == ["2 False", "2 True"]


def test_a_copy_of_an_installation_runs_its_own_code(package, tmp_path):
    load(package)
    copy = shutil.copytree(package, tmp_path / "other/slsm_trial")
    (copy / "room/table.py").write_text("ANSWER = 22\n")
    assert load(copy)[0] == "22 False"


@pytest.mark.parametrize("kept", [0, 0.5])
def test_a_bundle_that_was_cut_short_is_made_again(package, kept):
    load(package)
    (bundle,) = package.glob("__pycache__/*.bundle")
    os.truncate(bundle, int(kept * bundle.stat().st_size))
    assert [load(package)[0] for _ in range(2)] == ["1 False", "1 True"]


def test_pathlib_comes_without_urllib_and_both_work_afterwards():
    script = """
import sys
from slsm_cli.bundles import import_bundled
import_bundled("slsm_cli.lookup")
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
