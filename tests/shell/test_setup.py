import subprocess

import pytest

from conftest import EXECUTABLE


@pytest.fixture
def bashrc(shop, tmp_path, monkeypatch):
    monkeypatch.setenv("SHELL", "/bin/bash")
    return tmp_path / ".bashrc"


def finding(slsm, code=0):
    return next(check for check in slsm.json("doctor", code=code)["checks"] if check["check"] == "shell")


def test_one_line_is_added_once_and_taken_out_again(slsm, bashrc, tmp_path):
    own = b"alias caf\xe9=true\n"
    (tmp_path / "dotfile").write_bytes(own)
    bashrc.symlink_to(tmp_path / "dotfile")
    line = slsm.json("setup", "shell", "--print")["files"][0]["text"]
    assert slsm.json("setup", "shell", "--dry-run")["files"][0]["changed"]
    assert bashrc.read_bytes() == own
    assert [slsm.json("setup", "shell")["files"][0]["changed"] for _ in range(2)] == [True, False]
    assert bashrc.read_bytes() == own + f"{line}\n".encode()
    slsm.json("setup", "shell", "--remove")
    assert (bashrc.read_bytes(), bashrc.is_symlink()) == (own, True)


def test_doctor_says_how_to_get_more_and_notices_that_slsm_has_moved(slsm, bashrc):
    assert "slsm setup shell" in finding(slsm)["message"]
    bashrc.write_text("true")
    slsm.json("setup", "shell")
    assert "`slsm shell`" in finding(slsm)["message"]

    bashrc.write_text(bashrc.read_text().replace(str(EXECUTABLE), "'/gone for good/slsm'") + "echo $?\n")
    assert "/gone for good/slsm, which is gone" in finding(slsm, code=1)["message"]
    assert subprocess.run(["bash", "-ic", ":"], capture_output=True, text=True, start_new_session=True).stdout == "0\n"
    slsm.json("setup", "shell")
    assert [str(EXECUTABLE) in line for line in bashrc.read_text().splitlines()] == [False, True, False]


def test_another_shell_and_a_missing_terminal_are_refused(slsm, bashrc, monkeypatch):
    assert "slsm run" in slsm.json("shell", code=1)["error"]
    monkeypatch.setenv("SHELL", "/bin/tcsh")
    assert "$SHELL is tcsh" in slsm.json("setup", "shell", code=1)["error"]
