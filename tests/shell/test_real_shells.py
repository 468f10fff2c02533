"""bash, zsh and fish themselves, in tmux."""

import shutil
import time
from pathlib import Path

import pytest

from conftest import EXECUTABLE

KILN = "Error: kiln jammed\n[slsm] Kiln (slsm-001)\n  Free the fan\n  $ touch fan\n  Alt-M types the command."


def starts_counted(shell):
    """Lines for a start-up file, after which each start of slsm adds a line to ~/starts."""
    wrapper = Path.home() / "counted"
    wrapper.write_text(f'#!/bin/sh\necho >> ~/starts\nexec {EXECUTABLE} "$@"\n')
    wrapper.chmod(0o755)
    return f"set __slsm {wrapper}" if shell == "fish" else f"__slsm={wrapper}"


@pytest.mark.parametrize("shell", ["bash", "zsh", "fish"])
def test_a_shell_is_answered_and_learns(shell, start_shell, shop, slsm):
    pane, starts = start_shell(shell, after=starts_counted(shell)), Path.home() / "starts"
    assert pane.enter("sh -c true") == ""
    assert not starts.exists()

    assert pane.enter("true | sh fire.sh") == KILN
    assert pane.enter("echo ${PIPESTATUS[*]}" if shell == "bash" else "echo $pipestatus") == "0 3"
    pane.tmux("send-keys", "M-m")
    pane.wait_until(lambda lines: lines[-1].endswith("> touch fan"))
    assert (shop / "runs").read_text() == "once\n"
    assert not (shop / "fan").exists()
    pane.enter()

    assert pane.enter("sh build.sh") == "error: schema cache is missing"
    assert pane.enter("ls >/dev/null") == pane.enter("make schema") == ""
    assert pane.enter("sh build.sh") == "[slsm] It passes after `make schema`. To keep that as the fix: slsm learn"
    assert len(starts.read_text()) == 3
    assert [fix["command"] for fix in slsm.json("learn", "--yes")["fixes"]] == ["make schema"]

    assert pane.enter(" sh fire.sh") == "Error: kiln jammed"
    (Path.home() / "counted").unlink()
    assert pane.enter("sh fire.sh") == "Error: kiln jammed"
    assert pane.enter("echo $status" if shell == "fish" else "echo $?") == "3"


@pytest.mark.parametrize("shell", ["bash", "zsh", "fish"])
def test_versions_are_remembered_with_no_process(shell, start_shell, shop):
    packages = shop / ".venv/lib/python3.11/site-packages"
    (packages / "glaze-1.0.dist-info").mkdir(parents=True)
    (shop / "glaze.sh").write_text(
        f"""[ -e {packages}/glaze-1.0.dist-info ] || {{ cat >&2; exit 1; }} <<END
Traceback (most recent call last):
  File "{shop}/app.py", line 1, in <module>
    from glaze import Kiln
ImportError: cannot import name 'Kiln' from 'glaze' ({packages}/glaze/__init__.py)
END"""
    )
    pane = start_shell(shell)
    assert pane.enter("sh glaze.sh") == ""
    time.sleep(0.05)  # files are dated by a coarser clock than the shell's, which may lag a tick
    (packages / "glaze-1.0.dist-info").rename(packages / "glaze-2.0.dist-info")
    (packages / "glaze-2.0.dist-info/RECORD").write_text("glaze/__init__.py,,\n")
    assert "install glaze==1.0" in pane.enter("sh glaze.sh")


def test_bash_keeps_other_hooks_and_tells_a_repeat_from_a_private_command(start_shell):
    if not (shutil.which("starship") and shutil.which("direnv")):
        pytest.skip("needs starship and direnv")
    (Path.home() / ".config").mkdir()
    (Path.home() / ".config/starship.toml").write_text(
        """add_newline = false\ncommand_timeout = 30000\nformat = '${status}ready> '
        [status]\ndisabled = false\npipestatus = true\nformat = '$status '\npipestatus_format = '$pipestatus'"""
    )
    pane = start_shell("bash", before='set -u; eval "$(direnv hook bash)"', after='eval "$(starship init bash)"')
    assert pane.enter("true | sh fire.sh") == KILN
    assert pane.lines()[-1] == "0 |3 ready>"
    assert pane.enter("true | sh fire.sh") == KILN
    assert pane.enter(" true | sh fire.sh") == pane.enter(" sh fire.sh") == "Error: kiln jammed"
    assert pane.enter() == ""


def test_bash_outlasts_a_later_hook_that_looks_only_at_the_first_prompt_command(start_shell):
    as_kitty_does = '[[ $PROMPT_COMMAND ]] && PROMPT_COMMAND+="; seen=\\$?" || PROMPT_COMMAND=("seen=\\$?")'
    pane = start_shell("bash", after=as_kitty_does)
    assert pane.enter("sh fire.sh") == KILN
    assert pane.enter("echo $seen") == "3"


def test_slsm_shell_serves_any_terminal_and_is_a_terminal_itself(start_shell, shop, home):
    pane = start_shell("bash", command=["bash", "-mc", "unset TMUX TMUX_PANE; slsm shell; echo ended with $?; read"])
    assert pane.enter("sh fire.sh") == KILN
    assert pane.enter(" sh fire.sh") == "Error: kiln jammed"

    pane.tmux("send-keys", "-l", "sh -c 'stty -echo; echo Password; read word; stty echo; echo ${#word}'\r")
    pane.wait_until(lambda lines: lines[-1] == "Password")
    assert pane.enter("swordfish") == "9"
    assert not any(b"swordfish" in path.read_bytes() for path in home.root.rglob("*") if path.is_file())

    pane.tmux("send-keys", "-l", "sh -c 'echo asleep; exec sleep 100'\r")
    line = len(pane.wait_until(lambda lines: lines[-1] == "asleep"))
    pane.tmux("send-keys", "C-z")
    assert "Stopped" in pane.output_from(line)
    pane.enter("kill -9 %1; wait; cd /")

    pane.tmux("resize-window", "-x", "100", "-y", "140")
    pane.wait_until(lambda _: pane.enter("stty size").endswith("140 100"))
    assert pane.tmux("display-message", "-p", "#{pane_current_path}") == "/\n"

    pane.tmux("send-keys", "exit 7", "Enter")
    pane.wait_until(lambda lines: lines[-1] == "ended with 7")
