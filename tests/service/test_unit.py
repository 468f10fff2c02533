import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from slsm_daemon.systemd import manager, unit
from slsm_memory.errors import SlsmError
from slsm_memory.home import Home

SHIPPED = Path(__file__).parents[2] / "systemd" / "slsm.service"
needs_systemd = pytest.mark.skipif(not shutil.which("systemd-analyze"), reason="needs the Debian package systemd")


def verify(path):
    command = ["systemd-analyze", "verify", "--user", "--recursive-errors=no", path]
    done = subprocess.run(command, capture_output=True, text=True)
    return done.returncode, done.stderr


def make_executable(path):
    path.parent.mkdir(parents=True)
    path.write_text("#!/bin/sh\n")
    path.chmod(0o755)
    return path


@pytest.fixture
def orders(program, tmp_path, monkeypatch):
    """What a stand-in for systemctl was told to do."""
    program("systemctl", f'shift; if [ "$1" = show ]; then echo 0; else echo "$@" >> {tmp_path}/orders; fi')
    monkeypatch.setattr(manager, "_LINGERING_USERS", tmp_path / "linger")
    (tmp_path / "orders").touch()
    return lambda: (tmp_path / "orders").read_text().splitlines()


@needs_systemd
def test_systemd_accepts_the_shipped_unit_and_would_notice_a_mistake(machine, tmp_path):
    make_executable(tmp_path / ".local/bin/slsm")
    assert verify(SHIPPED) == (0, "")
    (tmp_path / "slsm.service").write_text(SHIPPED.read_text().replace("WatchdogSec", "WatchdogSecs"))
    assert verify(tmp_path / "slsm.service")[0] == 1


@needs_systemd
def test_awkward_paths_reach_systemd_as_they_are(machine, tmp_path):
    executable = make_executable(tmp_path / "my tools 100%h" / "slsm")
    home = Home(tmp_path / 'a "home" \\ of 50%\nUser=root')
    path = unit.write_unit(unit.render_unit(executable, home, {"CODEX_HOME": "/data/codex", "TOKEN": "secret"}))
    assert verify(path) == (0, "")
    assert unit.installed_unit() == (executable, home)
    assert 'Environment="CODEX_HOME=/data/codex"\n' in path.read_text()
    assert "TOKEN" not in path.read_text()
    assert "\nUser=root" not in path.read_text()


def test_a_program_that_systemd_cannot_start_is_refused(home):
    with pytest.raises(SlsmError, match="quotes or backslashes"):
        unit.render_unit(Path("/opt/it's/slsm"), home, {})


def test_install_writes_the_real_executable_and_home_then_starts_it(cli, home, orders):
    said = cli.text("service", "install")
    assert unit.installed_unit() == (Path(sys.argv[0]), home)
    assert orders() == ["daemon-reload", "enable slsm.service", "restart slsm.service"]
    assert "loginctl enable-linger" in said
    assert "slsm watch add" in said


def test_uninstall_stops_the_service_and_keeps_the_home(cli, home, orders):
    home.playbook.write_text("patterns: []\n")
    cli.json("service", "install")
    assert cli.json("service", "uninstall")["removed"]
    assert orders()[3:] == ["disable --now slsm.service", "daemon-reload"]
    assert not unit.unit_path().exists()
    assert home.playbook.exists()
    assert not cli.json("service", "uninstall")["removed"]


@needs_systemd
def test_with_no_user_manager_install_says_how_to_run_in_the_foreground(slsm, machine):
    reply = slsm.json("service", "install", code=1)
    assert "no systemd user manager" in reply["error"]
    assert "`slsm daemon`" in reply["error"]
    assert verify(reply["unitPath"]) == (0, "")
    assert slsm.json("service", "uninstall")["stopped"] is False
    assert not os.path.exists(reply["unitPath"])


def test_a_failed_start_gives_systemds_reason(cli, orders, program):
    program("systemctl", 'case $2 in show) echo 0;; restart) echo "Job for slsm.service failed." >&2; exit 1;; esac')
    assert "Job for slsm.service failed. See `journalctl" in cli.json("service", "install", code=1)["error"]


def test_a_dry_run_or_a_broken_config_installs_nothing(cli, home, orders):
    assert "Type=notify" in cli.text("service", "install", "--dry-run")
    home.config.write_text("min_cuont: 2\n")
    assert "line 1" in cli.text("service", "install", code=1)
    assert not unit.unit_path().exists()
    assert orders() == []


@pytest.mark.parametrize("action", ["install", "uninstall"])
def test_a_unit_that_the_user_wrote_is_left_alone(cli, orders, action):
    unit.unit_path().parent.mkdir(parents=True)
    unit.unit_path().write_text("[Service]\nExecStart=/opt/slsm daemon\n")
    assert "was not written by slsm" in cli.text("service", action, code=1)
    assert unit.unit_path().read_text() == "[Service]\nExecStart=/opt/slsm daemon\n"
    assert orders() == []
