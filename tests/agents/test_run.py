import os
import signal
import subprocess
from contextlib import suppress

import pytest

ERROR = "Error: connect ECONNREFUSED 127.0.0.1:7311"

pytestmark = pytest.mark.usefixtures("indexed")


def test_a_failure_keeps_its_output_and_code_and_gains_its_fix(slsm, playbook, deliveries, tmp_path):
    command = ("run", "--", "sh", "-c", f"cat; test -e up || {{ echo '{ERROR}' >&2; exit 3; }}")
    for _ in range(2):
        done = slsm.run(*command, stdin="typed\n")
        assert (done.returncode, done.stdout) == (3, "typed\n")
        assert done.stderr.startswith(f"{ERROR}\n\n[slsm]")
        assert "$ make ledger-up" in done.stderr
    assert deliveries() == (1, 0)
    (tmp_path / "up").touch()
    assert slsm.run(*command).returncode == 0
    assert deliveries() == (1, 1)


@pytest.mark.parametrize(("text", "code"), [(ERROR, 0), ("Error: the flux capacitor is upside down", 1)])
def test_a_success_gains_nothing_and_an_unknown_failure_one_line(slsm, playbook, text, code):
    done = slsm.run("run", "sh", "-c", f"echo {text}; exit {code}")
    assert (done.returncode, done.stdout) == (code, f"{text}\n")
    assert [("slsm learn" in line) for line in done.stderr.splitlines()] == ([True] if code else [])


def test_any_bytes_pass_unchanged_and_an_error_after_them_is_found(slsm, playbook, tmp_path):
    data = bytes(range(256)) * 8000 + f"\n{ERROR}\n".encode()
    (tmp_path / "data").write_bytes(data)
    process = slsm.start("run", "--", "sh", "-c", "cat data; exit 1", stdout=subprocess.PIPE, stderr=subprocess.PIPE)
    stdout, stderr = process.communicate(timeout=60)
    assert stdout == data
    assert b"make ledger-up" in stderr


def test_json_has_stdout_to_itself(slsm, playbook):
    reply = slsm.json("run", "--", "sh", "-c", f"echo {ERROR}; exit 3", code=3)
    assert (reply["success"], reply["exitCode"], reply["patterns"][0]["id"]) == (False, 3, "slsm-001")


def test_options_after_the_program_are_the_programs(slsm):
    assert slsm.run("run", "echo", "a", "--json", "--help").stdout == "a --json --help\n"


@pytest.mark.parametrize(
    ("command", "code", "message"),
    [
        (["no-such-program"], 127, "no-such-program: command not found"),
        (["./"], 126, "Permission denied"),
        (["sh", "-c", "kill -KILL $$"], 137, "sh: Killed"),
    ],
)
def test_what_a_shell_would_report_is_reported(slsm, command, code, message):
    done = slsm.run("run", "--", *command)
    assert done.returncode == code
    assert message in done.stderr


@pytest.mark.parametrize(
    ("content", "code", "said"),
    [
        (b"echo $1; exit 3\n", 3, "a b"),
        (b"\x7fELF\0\0\0\n", 126, "Exec format error"),
        (b"#!/bin/sh\r\n", 127, "head -1 ./script"),
    ],
)
def test_a_file_starts_as_it_would_in_a_shell(slsm, tmp_path, content, code, said):
    (tmp_path / "script").write_bytes(content)
    (tmp_path / "script").chmod(0o755)
    done = slsm.run("run", "--", "./script", "a b", cwd=tmp_path)
    assert done.returncode == code
    assert said in done.stdout + done.stderr


def test_a_broken_playbook_leaves_the_exit_code_alone(slsm, playbook):
    playbook.write_text("patterns: [\n")
    done = slsm.run("run", "--", "sh", "-c", f"echo {ERROR}; exit 7")
    assert done.returncode == 7
    assert "playbook.yaml" in done.stderr


@pytest.mark.parametrize(("number", "code"), [(signal.SIGTERM, 143), (signal.SIGINT, -signal.SIGINT)])
def test_output_arrives_at_once_and_signals_reach_the_command(slsm, number, code):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "stdin": subprocess.DEVNULL}
    process = slsm.start("run", "--", "sh", "-c", "echo $$; exec sleep 100", **pipes)
    child = int(process.stdout.readline())
    process.send_signal(number)
    assert process.communicate(timeout=60) == (b"", b"")
    assert process.returncode == code
    with pytest.raises(ProcessLookupError):
        os.kill(child, 0)


def test_a_reader_that_leaves_ends_the_command_quietly(slsm):
    process = slsm.start("run", "--", "yes", stdout=subprocess.PIPE, stderr=subprocess.PIPE)
    process.stdout.readline()
    process.stdout.close()
    assert process.wait(60) == 141
    assert process.stderr.read() == b""


def test_output_that_cannot_be_written_is_a_failure(slsm):
    with open("/dev/full", "wb") as full:
        process = slsm.start("run", "--", "echo", "hello", stdout=full, stderr=subprocess.PIPE)
    assert b"No space left on device" in process.communicate(timeout=60)[1]
    assert process.returncode == 1


def test_a_process_left_in_the_background_is_not_waited_for(slsm):
    child = int(slsm.run("run", "--", "sh", "-c", "sleep 200 & echo $!").stdout)
    os.kill(child, signal.SIGKILL)  # raises if it has already ended


def test_on_a_terminal_the_command_sees_one_and_its_streams_keep_their_order(slsm):
    ours, theirs = os.openpty()
    script = "test -t 1 && echo one; test -t 2 && echo two >&2; echo three"
    process = slsm.start("run", "--", "sh", "-c", script, stdout=theirs, stderr=theirs)
    os.close(theirs)
    shown = b""
    with suppress(OSError):  # a terminal ends with EIO
        while block := os.read(ours, 1000):
            shown += block
    os.close(ours)
    assert (process.wait(60), shown) == (0, b"one\r\ntwo\r\nthree\r\n")
