import os
import shutil
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import pytest

from slsm_daemon.diagnostics import doctor
from slsm_daemon.service.liveness import claim_home
from slsm_daemon.systemd import manager, unit
from slsm_memory.home import Home
from slsm_memory.store.database import open_state


def problems(cli, code=1):
    checks = cli.json("doctor", code=code)["checks"]
    return {check["check"]: check["message"] for check in checks if check["status"] != "ok"}


@pytest.fixture
def state(home):
    with open_state(home):
        return home.state


def test_a_fresh_installation_is_healthy_and_stays_untouched(cli, home):
    home.root.rmdir()
    checks = cli.json("doctor")["checks"]
    assert {check["check"]: check["status"] for check in checks} == dict.fromkeys(
        ("permissions", "config", "sources", "journal", "playbook", "database", "service", "shell", "agents"), "ok"
    )
    assert not home.root.exists()


def test_a_home_in_use_is_healthy(cli, state, tmp_path):
    (tmp_path / "app.log").touch()
    cli.json("watch", "add", "app.log")
    cli.json("playbook", "add", "--title", "Till jam", "--pattern", "till is jammed")
    assert problems(cli, code=0) == {}
    assert "has 1 pattern and no fault" in cli.text("doctor")


def test_one_fault_hides_no_other(cli, home):
    home.config.write_text("min_cuont: 2\n")
    home.playbook.write_text("patterns:\n  - {id: slsm-001, title: Jam, pattern: '(till'}\n")
    home.state.write_text("plain text\n" * 99)
    found = problems(cli)
    assert "line 1: unknown key `min_cuont`. Did you mean `min_count`?" in found["config"]
    assert "line 2: slsm-001: skipped" in found["playbook"]
    assert "is damaged. Stop the daemon and move state.db*" in found["database"]
    assert cli.text("doctor", code=1).endswith("slsm: 3 faults found.\n")


def test_a_home_that_others_can_read_is_only_a_warning(cli, home):
    home.root.chmod(0o755)
    assert f"chmod 700 {home.root}" in problems(cli, code=0)["permissions"]


@pytest.mark.skipif(os.getuid() == 0, reason="root may read and write every file")
def test_files_that_are_closed_to_this_user_are_faults(cli, state, tmp_path):
    (tmp_path / "app.log").touch(mode=0)
    cli.json("watch", "add", "app.log")
    state.chmod(0o400)
    found = problems(cli)
    assert "sudo chown" in found["permissions"]
    assert "app.log: Permission denied. Give this user read access" in found["sources"]


@pytest.mark.parametrize(("below", "words"), [("", "is not a folder"), ("/home", "cannot be created")])
def test_a_home_that_cannot_be_a_folder_is_a_fault(cli, tmp_path, monkeypatch, below, words):
    (tmp_path / "file").touch()
    monkeypatch.setenv("SLSM_HOME", f"{tmp_path}/file{below}")
    assert words in problems(cli)["permissions"]


def test_a_notification_command_that_is_not_installed_is_a_fault(cli, home, program):
    home.config.write_text("notify: {command: [ring-bell]}\n")
    assert "`ring-bell` is not found" in problems(cli)["config"]
    program("ring-bell", "true")
    assert problems(cli, code=0) == {}


def test_a_notification_command_must_be_on_the_services_path(cli, home, program):
    bell = program("ring-bell", "true")
    home.config.write_text("notify: {command: [ring-bell]}\n")
    unit.write_unit(unit.render_unit(Path(sys.executable), home, {}))
    program("systemctl", "case $2 in show-environment) echo PATH=/usr/bin:/bin;; esac")
    assert f"not on the daemon's PATH (/usr/bin:/bin). Give its full path: {bell}" in problems(cli)["config"]
    program("systemctl", f"case $2 in show-environment) echo PATH=/bin;; *) echo A=b PATH={bell.parent};; esac")
    assert "config" not in problems(cli, code=0)


def test_a_service_that_a_broken_config_stopped_is_explained(cli, home, program):
    unit.write_unit(unit.render_unit(Path(sys.executable), home, {}))
    home.config.write_text("min_cuont: 2\n")
    program("systemctl", "echo 0")
    said = problems(cli)["service"]
    assert "cannot start on a broken config" in said
    assert "Did you mean `min_count`? Then run `systemctl --user restart slsm`." in said


def test_a_unit_that_an_older_slsm_wrote_is_a_warning(cli, home, monkeypatch):
    monkeypatch.setattr(manager, "lingers", lambda: True)
    text = unit.render_unit(Path(sys.executable), home, {"CODEX_HOME": "/data"})
    with claim_home(home):
        unit.write_unit(text)
        assert problems(cli, code=0) == {}
        unit.write_unit(text.replace("RestartPreventExitStatus=1\n", ""))
        assert "older slsm" in problems(cli, code=0)["service"]


def test_a_closed_journal_is_a_fault_only_if_it_is_watched(cli, program):
    program("journalctl", "echo 'No journal files were opened due to insufficient permissions.' >&2; exit 1")
    assert "usermod -aG systemd-journal" in cli.text("doctor")
    cli.json("watch", "add", "--journal")
    assert "usermod -aG systemd-journal" in problems(cli)["journal"]


def test_a_damaged_page_is_found(cli, state):
    with state.open("r+b") as file:
        file.seek(-4096, os.SEEK_END)
        file.write(b"\xff" * 4096)
    assert "is damaged" in problems(cli)["database"]


def test_a_database_that_lacks_a_table_of_its_format_is_not_called_sound(cli, state):
    with closing(sqlite3.connect(state)) as db:
        db.execute("DROP TABLE tallies")
    assert "lacks tallies." in problems(cli)["database"]


@pytest.mark.parametrize(
    ("statement", "words"), [("BEGIN IMMEDIATE", "stays locked"), ("PRAGMA user_version = 99", "Upgrade slsm")]
)
def test_a_locked_or_newer_database_is_a_fault(cli, state, monkeypatch, statement, words):
    monkeypatch.setattr(doctor, "_LOCK_PATIENCE_SECONDS", 0.05)
    with closing(sqlite3.connect(state, isolation_level=None)) as db:
        db.execute(statement)
        assert words in problems(cli)["database"]


def test_a_disk_that_is_nearly_full_is_a_fault(cli, state, monkeypatch):
    monkeypatch.setattr(doctor, "_LEAST_FREE_BYTES", shutil.disk_usage(state).total + 1)
    assert "Free some" in problems(cli)["database"]


def test_the_trouble_of_a_running_daemon_is_a_fault(cli, home):
    with claim_home(home) as claim:
        assert problems(cli, code=0) == {}
        claim.note("The disk is full. Free some.")
        assert problems(cli) == {"service": "The disk is full. Free some."}


def test_each_way_in_which_an_installed_service_fails_has_its_remedy(cli, home, program, tmp_path, monkeypatch):
    monkeypatch.setattr(manager, "_LINGERING_USERS", tmp_path / "linger")
    unit.write_unit(unit.render_unit(tmp_path / "old-venv/slsm", home, {}))
    assert "which is gone" in problems(cli)["service"]
    unit.write_unit(unit.render_unit(Path(sys.executable), Home(tmp_path / "other"), {}))
    assert f"serves {tmp_path}/other" in problems(cli, code=0)["service"]
    unit.write_unit(unit.render_unit(Path(sys.executable), home, {}))
    program("systemctl", "exit 1")
    assert "no systemd user manager" in problems(cli, code=0)["service"]
    program("systemctl", "echo 0")
    assert "has stopped" in problems(cli)["service"]
    with claim_home(home):
        assert "sudo loginctl enable-linger" in problems(cli, code=0)["service"]
        program("systemctl", "exit 1")  # then it was started by hand
        assert problems(cli, code=0) == {}
