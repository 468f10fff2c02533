"""What is said after a command, with the shell's report and the screen given as text."""

import contextlib
import io
import os
import sys
import time
from pathlib import Path

import pytest

from slsm_cli import routing
from slsm_cli.shell import session
from slsm_cli.shell.prompt import Pass, Report

JAMMED, MISSING = "Error: kiln jammed", "error: schema cache is missing"


class Shell:
    """Does what the hooks do: holds the state and the passes, and reports a pass only of a program that failed."""

    def __init__(self, monkeypatch):
        self._monkeypatch, self._passes = monkeypatch, []
        self.awaited = self.state = self.for_key = ""

    def ran(self, command, status=0, output="", now=None):
        now = now or time.time()
        if not status and not any(word in command for word in self.awaited.split("|") if word):
            self._passes.append(Pass(os.getcwd(), command, now))
            return ""
        self._monkeypatch.setattr(session, "read_output", lambda *_, **__: output)
        report = Report(
            status, command, command, os.getcwd(), False, ["cd", "nvm"], "Alt-M", self.state, self._passes, []
        )
        followed = session.ShellSession(report, "/dev/pts/0", now)
        with contextlib.redirect_stdout(io.StringIO()) as said:
            followed.follow()
        (self.awaited, self.state, self.for_key), self._passes = followed.reply(), []
        return said.getvalue()

    def mend(self, *steps):
        self.ran("sh build.sh", 1, MISSING)
        for step in steps:
            self.ran(step)
        return self.ran("sh build.sh")


@pytest.fixture
def shell(shop, monkeypatch):
    return Shell(monkeypatch)


def stored(home):
    return b"".join(path.read_bytes() for path in home.root.rglob("*") if path.is_file())


@pytest.mark.parametrize(
    ("command", "status", "output"),
    [
        ("grep -v jammed kiln.log", 1, JAMMED),
        ("diff a.log b.log", 1, f"< {JAMMED}"),
        ("git diff --exit-code", 1, f"+{JAMMED}"),
        ("sh fire.sh | grep fan", 1, JAMMED),
        ("sh fire.sh; test -e fan", 1, JAMMED),
        ("cat kiln.log other.log", 1, f"{JAMMED}\ncat: other.log: No such file or directory"),
        ("sh fire.sh", 2, f"{JAMMED}\n^C\nStopping"),
        ("zsh", 1, f"% sh fire.sh\n{JAMMED}\n% false\n% exit"),
        ("ssh kiln", 1, f"$ sh fire.sh\n{JAMMED}\n$ \nlogout\nConnection to kiln closed.\n"),
        ("slsm run -- sh fire.sh", 3, JAMMED),
        ("sh fire.sh", 3, None),
        ("mkae schema", 127, None),
        ("nvm use", 127, None),
    ],
)
def test_it_is_silent_where_nothing_failed_or_nothing_helps(shell, command, status, output):
    assert shell.ran(command, status, output) == ""
    assert shell.awaited == ""


def test_an_action_before_a_test_is_still_answered(shell):
    assert "Free the fan" in shell.ran("sh fire.sh && test -e fan", 1, JAMMED)


def test_a_missing_program_needs_no_screen(shell, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert "starter-command-not-found" in shell.ran("cd web && DEBUG=1 jq . package.json", 127, None)
    assert "jq" in shell.for_key


@pytest.mark.parametrize("command", ["rm -rf cache", "echo one\necho two", "echo " + "long" * 100])
def test_the_key_never_types_a_destructive_or_partial_command_nor_skips_to_the_next(shell, slsm, command):
    steps = ["--fix", "First", "--command", command, "--fix", "Second", "--command", "touch b"]
    slsm.json("playbook", "add", "--title", "Glaze", "--pattern", "glaze cracked", *steps)
    said = shell.ran("sh fire.sh", 1, "Error: glaze cracked")
    assert "1. First" in said
    assert "Alt-M" not in said
    assert shell.for_key == ""


def test_a_repositorys_fix_waits_for_trust(shell, slsm):
    slsm.json("playbook", "add", "--repo", "--title", "Glaze", "--pattern", "glaze cracked", "--fix", "Cool it")
    slsm.run("trust", "--revoke")
    assert shell.ran("sh fire.sh", 1, "Error: glaze cracked") == ""
    slsm.json("trust")
    assert "Cool it" in shell.ran("sh fire.sh", 1, "Error: glaze cracked")


def test_a_fix_that_votes_warn_against_is_not_given(shell, slsm):
    slsm.json("mark", "slsm-001", "harmful")
    assert shell.ran("sh fire.sh", 1, JAMMED) == ""


def test_only_steps_that_change_something_are_offered_and_none_is_kept_unasked(shell, slsm, home):
    said = shell.mend("clear", "git status", "vim +3 Makefile", "cat Makefile", "make schema")
    assert said == "[slsm] It passes after `Edit Makefile; make schema`. To keep that as the fix: slsm learn\n"
    assert shell.awaited == shell.state == ""
    assert slsm.json("context", MISSING)["unconfirmed"] == []

    asked = slsm.run("learn")
    assert (asked.returncode, f"Cause: {MISSING}" in asked.stdout, "--yes" in asked.stderr) == (1, True, True)
    assert "schema" not in home.playbook.read_text()

    assert slsm.json("learn", "--yes", "--repo", "--cause", "It is generated")["root_causes"] == ["It is generated"]
    assert "make schema" in next(Path().glob(".s*/playbook.yaml")).read_text()
    assert slsm.run("learn", "--yes").returncode == 2


@pytest.mark.parametrize(("answers", "kept"), [(["7", "1", ""], ["make schema"]), (["q"], []), (["1 2"], []), (["e", ""], ["touch stray", "make all"])])  # fmt: skip
def test_a_person_drops_or_edits_steps(shell, slsm, monkeypatch, answers, kept):
    shell.mend("touch stray", "make schema")
    monkeypatch.setenv("EDITOR", "sed -i s/make.schema/make\\ all/")

    class Keyboard(io.StringIO):
        def isatty(self):
            return True

    with monkeypatch.context() as patched:
        patched.setattr(sys, "stdin", Keyboard("\n".join([*answers, ""])))
        assert routing.run(["learn"]) == 0
    assert [fix["command"] for match in slsm.json("context", MISSING)["patterns"] for fix in match["fixes"]] == kept


def test_nothing_is_offered_for_a_mere_retry_a_known_fix_or_a_failure_of_hours_ago(shell):
    assert shell.mend("ls") == ""
    shell.ran("sh fire.sh", 3, JAMMED)
    shell.ran("touch other")
    assert shell.ran("sh fire.sh") == ""
    shell.ran("sh build.sh", 1, MISSING, now=time.time() - 7200)
    shell.ran("make schema")
    assert shell.ran("sh build.sh") == ""


def test_a_retry_that_fails_behind_a_pipe_has_not_passed(shell):
    shell.ran("sh build.sh", 1, MISSING)
    shell.ran("touch stray")
    assert shell.ran("sh build.sh 2>&1 | tail", 0, MISSING) == ""
    shell.ran("make schema")
    assert "after `make schema`." in shell.ran("sh build.sh")


def test_what_is_typed_or_shown_reaches_the_disk_only_redacted(shell, home):
    secret = "ghp_" + "a1B2" * 9
    shell.ran(f"sh build.sh {secret}", 1, f"error: the token {secret} has expired")
    shell.ran(f"export GITHUB_TOKEN={secret}")
    shell.ran("make schema")
    assert b"make schema" not in stored(home)
    assert "slsm learn" in shell.ran(f"sh build.sh {secret}")
    assert secret.encode() not in stored(home)


def test_a_step_that_only_names_its_command_is_shown_once(shell, slsm):
    shell.mend("make schema")
    slsm.json("learn", "--yes")
    assert shell.ran("sh build.sh", 1, MISSING).splitlines()[1:] == ["  $ make schema", "  Alt-M types the command."]


def test_fish_has_its_own_words_for_a_script_that_is_not_executable(shell):
    shell.ran("./fire.sh", 126, "fish: Unknown command. './fire.sh' exists but is not an executable file.")
    assert shell.for_key == "chmod +x ./fire.sh"
