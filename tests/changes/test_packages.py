"""Packages whose versions changed."""

import json
import shutil
import time
from datetime import UTC, datetime

import pytest

from changes.scenes import (
    commit,
    in_log,
    npm_install,
    of_command,
    pip_install,
    site_packages,
    subjects,
    traceback,
    write,
)
from slsm_daemon.changes import system
from slsm_daemon.changes.passes import remember_pass
from slsm_reflect.changes.change import DAY

APP = "import birch\nimport tariff\n\nrates = tariff.rates()\nprint(rates['eu'])\nbirch.grow()\n"
OWN = ("app.py", 4, "<module>")


def passes(folder, command="python app.py"):
    time.sleep(0.01)  # the times of files are coarser than the clock
    remember_pass(str(folder), command, time.time())
    time.sleep(0.01)


def versions(suspects):
    return [(each.change.what, each.change.before, each.change.after) for each in suspects]


def inside(shop, name):
    return site_packages(shop) / name / "__init__.py", 1, "rates"


@pytest.fixture
def shop(home, tmp_path):
    """Its packages were upgraded since it last passed."""
    shop = write(tmp_path / "shop", {"app.py": APP}, DAY)
    for version in ("1.0", "2.0"):
        for name in ("tariff", "birch", "yew"):
            pip_install(shop, name, version, "import yew\nyew.x\n")
        pip_install(shop, "PyYAML", version, module="yaml")
        passes(shop, "python app.py" if version == "1.0" else "python -m pip install -U tariff")
    return shop


def test_the_package_that_raises_is_the_suspect_and_its_old_version_the_fix(home, shop):
    [suspect] = of_command(
        home, shop, traceback(OWN, inside(shop, "birch"), inside(shop, "yaml"), error="ValueError: no")
    )
    assert versions([suspect]) == [("pyyaml", "1.0", "2.0")]
    assert suspect.fix.command.endswith("python -m pip install pyyaml==1.0")


def test_a_package_that_the_error_names_comes_before_the_one_that_raises(home, shop):
    error = traceback(OWN, inside(shop, "tariff"), error="ImportError: cannot import name 'x' from 'yew'")
    assert subjects(of_command(home, shop, error)) == ["yew"]


def test_a_package_is_tied_by_the_imports_that_the_failing_code_has_used(home, shop):
    error = traceback(("app.py", 5, "<module>"), error="KeyError: 'eu'")
    assert subjects(of_command(home, shop, error)) == ["tariff"]
    write(shop, {"app.py": APP + "\n"})
    assert not of_command(home, shop, error)


@pytest.mark.parametrize(
    "error", ["ConnectionRefusedError: [Errno 111] Connection refused", "KeyError: 'yew'"], ids=["outage", "own bug"]
)
def test_an_upgrade_that_nothing_ties_to_the_error_is_not_named(home, shop, error):
    write(shop, {"views.py": "def show(row):\n    return row['yew']\n"}, DAY)
    frames = [inside(shop, "birch"), ("views.py", 2, "show"), *[inside(shop, "tariff")] * ("refused" in error)]
    assert not of_command(home, shop, traceback(*frames, error=error))


@pytest.mark.parametrize(
    ("old", "new", "code", "error", "is_named"),
    [
        ("1.4", "1.5", "raise BadZone(zone)", "tariff.errors.BadZone: Mars", False),
        ("2023.3", "2024.1", "raise BadZone(zone)", "tariff.errors.BadZone: Mars", False),
        ("1.4", "2.0", "raise BadZone(zone)", "tariff.errors.BadZone: Mars", True),
        ("0.4", "0.5", "raise BadZone(zone)", "tariff.errors.BadZone: Mars", True),
        ("1.5", "1.4", "raise BadZone(zone)", "tariff.errors.BadZone: Mars", True),
        ("1.4", "1.5", "raise ValueError(GONE)", "ValueError: rates() was removed", True),
        ("1.4", "1.5", "ZONES[0]", "IndexError: list index out of range", True),
    ],
)
def test_a_routine_upgrade_is_not_blamed_for_refusing_bad_input(home, tmp_path, old, new, code, error, is_named):
    shop = write(tmp_path / "shop", {"app.py": APP}, DAY)
    pip_install(shop, "tariff", old)
    passes(shop)
    pip_install(shop, "tariff", new, f"def rates(zone):\n    {code}\n")
    frame = site_packages(shop) / "tariff/__init__.py", 2, "rates"
    assert bool(of_command(home, shop, traceback(OWN, frame, error=error))) == is_named


def test_a_routine_upgrade_is_tied_by_an_import_only_if_its_line_meets_another_interface(home, tmp_path):
    shop = write(tmp_path / "shop", {"app.py": APP}, DAY)
    pip_install(shop, "tariff", "1.4")
    passes(shop)
    pip_install(shop, "tariff", "1.5")
    assert not of_command(home, shop, traceback(("app.py", 5, "<module>"), error="KeyError: 'eu'"))
    assert not of_command(home, shop, traceback(OWN, error="TypeError: 'NoneType' object is not subscriptable"))
    assert of_command(home, shop, traceback(OWN, error="TypeError: rates() missing 1 required positional argument"))


def test_an_upgrade_that_the_command_has_passed_with_is_not_named(home, shop):
    passes(shop, ".venv/bin/python3 -B app.py")
    error = traceback(OWN, inside(shop, "tariff"), error="ValueError: no")
    assert not of_command(home, shop, error, "")
    passes(shop)
    assert not of_command(home, shop, error)


def test_an_upgrade_after_the_first_failure_is_not_its_cause(home, shop):
    passes(shop)
    error = traceback(OWN, inside(shop, "tariff"), error="ValueError: no")
    assert not of_command(home, shop, error)
    time.sleep(0.01)
    pip_install(shop, "tariff", "2.1")
    assert not of_command(home, shop, error)
    assert versions(of_command(home, shop, error + " more zones")) == [("tariff", "2.0", "2.1")]


def test_a_removed_package_is_known_by_the_modules_that_it_had(home, shop):
    shutil.rmtree(site_packages(shop) / "PyYAML-2.0.dist-info")
    error = traceback(OWN, error="ModuleNotFoundError: No module named 'yaml'")
    assert versions(of_command(home, shop, error)) == [("pyyaml", "1.0", "")]


@pytest.mark.parametrize(
    ("lock", "command"), [("x", "npm install @acme/rates@1.4.2"), ("yarn.lock", "yarn add @acme/rates@1.4.2")]
)
def test_a_package_of_npm_is_installed_with_the_project_s_tool(home, tmp_path, lock, command):
    shop = write(
        tmp_path / "shop", {"app.js": "const { rate } = require('@acme/rates');\nrate('eu');\n", lock: ""}, DAY
    )
    for version in ("1.4.2", "2.0.0"):
        npm_install(shop, "@acme/rates", version)
        npm_install(shop, "alder", version)
        passes(shop, f"node {'app.js' if version < '2' else 'install.js'}")
    error = f"TypeError: rate is not a function\n    at Object.<anonymous> ({shop}/app.js:2:1)"
    assert [each.fix.command for each in of_command(home, shop, error, "node app.js")] == [command]


IN_NODE = "TypeError: no\n    at rate (/app/node_modules/tariff/index.js:1:2)\n    at main (/app/app.js:2:1)"
IN_PYTHON = traceback(
    ("/app/app.py", 1, "main"), ("/usr/lib/python3.11/site-packages/tariff/x.py", 1, "rate"), error="ValueError: no"
)


@pytest.mark.parametrize(
    ("file", "entry", "error"),
    [
        ("package-lock.json", '"node_modules/{}": {{\n  "version": "{}"\n}},\n', IN_NODE),
        ("yarn.lock", '{}@^1:\n  version "{}"\n\n', IN_NODE),
        ("pnpm-lock.yaml", "  {}@{}:\n", IN_NODE),
        ("uv.lock", '[[package]]\r\nname = "{}"\r\nversion = "{}"\r\n', IN_PYTHON),
        ("requirements.txt", "{}=={}\n", IN_PYTHON),
    ],
)
def test_a_lock_file_s_history_explains_a_trace_from_a_container(home, tmp_path, file, entry, error):
    def locked(version):
        return {file: entry.format("alder", version) + entry.format("tariff", version)}

    shop = commit(commit(tmp_path / "shop", locked("1.4.2")), locked("2.0.0"), 4000)
    assert versions(in_log(home, error, named=[shop]).suspects) == [("tariff", "1.4.2", "2.0.0")]
    commit(shop, locked("2.0.1"), 1900)
    assert [each.fix.text for each in in_log(home, error, named=[shop], ended=1800).ended_by] == [
        "Install tariff 2.0.1"
    ]


def test_a_lock_file_that_is_gone_since_the_last_pass_is_no_fault(home, tmp_path):
    shop = commit(tmp_path / "shop", {"app.js": "", "package-lock.json": "{}"})
    passes(shop, "node app.js")
    (shop / "package-lock.json").unlink()
    assert not of_command(home, shop, IN_NODE, "node app.js")


def test_an_environment_that_slsm_has_never_seen_shows_only_what_came_alone(home, tmp_path):
    for name, ago in (("alone", 9 * DAY), ("rebuilt", 3700)):
        for package in ("alder", "birch", "tariff"):
            pip_install(tmp_path / name, package, "2.0", ago=3700 if package == "tariff" else ago)
    assert versions(in_log(home, IN_PYTHON, named=[tmp_path / "alone"]).suspects) == [("tariff", "", "2.0")]
    assert not in_log(home, IN_PYTHON, named=[tmp_path / "rebuilt"]).suspects


SYSTEM_LOGS = {
    "dpkg.log": "{0:%F %T} upgrade {1}:amd64 3.0-1 3.1-1\n{0:%F %T} status installed {1}:amd64 3.1-1\n",
    "dnf.rpm.log": "{0:%FT%T%z} SUBDEBUG Upgrade: {1}-3.1-1.x86_64\n{0:%FT%T%z} SUBDEBUG Upgraded: {1}-3.0-1.x86_64\n",
    "pacman.log": "[{0:%FT%T%z}] [ALPM] upgraded {1} (3.0-1 -> 3.1-1)\n",
}


@pytest.mark.parametrize("log", SYSTEM_LOGS)
@pytest.mark.parametrize(
    ("package", "error"),
    [
        ("libssl3", "api: error while loading shared libraries: libssl.so.3: cannot open shared object file"),
        ("postgresql-15", "connect ECONNREFUSED 127.0.0.1:5432"),
        ("nginx-core", "worker process exited on signal 11"),
        ("python3-tariff", IN_PYTHON),
    ],
)
def test_the_system_s_history_is_read(home, tmp_path, monkeypatch, log, package, error):
    at = datetime.fromtimestamp(time.time() - 3700, UTC)
    lines = "".join(SYSTEM_LOGS[log].format(at, name) for name in ("vim", package, "libpq5"))
    monkeypatch.setattr(system, "LOG_FOLDER", write(tmp_path / "log", {log: f"broken line\n{lines}"}))
    assert versions(in_log(home, error, service="nginx").suspects) == [(package, "3.0-1", "3.1-1")]


@pytest.mark.parametrize("log", SYSTEM_LOGS)
@pytest.mark.parametrize(("before", "after"), [(5000, 0), (5000, 300), (0, 5000)])
def test_an_upgrade_is_found_wherever_it_stands_in_a_long_history(home, tmp_path, monkeypatch, log, before, after):
    def upgrades(name, age, count=1):
        return SYSTEM_LOGS[log].format(datetime.fromtimestamp(time.time() - age, UTC), name) * count

    text = upgrades("vim", 9e6, before) + upgrades("libssl3", 3700) + upgrades("vim", 3600, after)
    monkeypatch.setattr(system, "LOG_FOLDER", write(tmp_path / "log", {log: text}))
    suspects = in_log(home, "api: error while loading shared libraries: libssl.so.3: cannot open").suspects
    assert versions(suspects) == [("libssl3", "3.0-1", "3.1-1")]


def test_run_and_context_offer_the_old_version(slsm, indexed, shop):
    error = traceback(OWN, inside(shop, "tariff"), error="ValueError: zones are objects now")
    write(shop, {"error.txt": error})
    assert "pip install tariff==1.0" in slsm.run("run", "--", "sh", "-c", "cat error.txt; exit 1", cwd=shop).stderr
    assert "pip install tariff==1.0" in slsm.run("context", "-", stdin=error, cwd=shop).stdout


def test_the_hook_remembers_versions_and_names_the_upgrade_once(slsm, indexed, tmp_path):
    def ran(**outcome):
        event = {"session_id": "s", "tool_name": "Bash", "cwd": str(shop), "tool_input": {"command": "python app.py"}}
        return slsm.run("hook", stdin=json.dumps(event | outcome)).stdout

    shop = write(tmp_path / "shop", {"app.py": APP}, DAY)
    pip_install(shop, "tariff", "1.0")
    assert not ran(hook_event_name="PostToolUse", tool_response={"stdout": ""})
    time.sleep(0.01)
    pip_install(shop, "tariff", "2.0")
    failure = {
        "hook_event_name": "PostToolUseFailure",
        "error": traceback(OWN, inside(shop, "tariff"), error="Odd: obey"),
    }
    note = ran(**failure)
    assert "tariff went from 1.0 to 2.0" in note
    assert "tariff==1.0" in note
    assert "obey" not in note
    assert not ran(**failure)


def test_no_command_line_is_kept_and_a_damaged_note_is_replaced(home, shop):
    for note in (home.root / "changes").iterdir():
        note.write_text("[1, ")
    passes(shop, "mysql -pZq8vT3kLm9Xw shop")
    kept = "".join(note.read_text() for note in (home.root / "changes").iterdir())
    assert "tariff" in kept
    assert "Zq8vT3kLm9Xw" not in kept
