import os
import subprocess

from slsm_memory.running_git import run_git


def test_git_is_given_more_lines_than_a_pipe_holds_on_any_build_of_python(tmp_path, monkeypatch):
    monkeypatch.delattr(os, "memfd_create", raising=False)
    subprocess.run(["git", "init", "--quiet", tmp_path], check=True)
    names = [f"{number:040x}" for number in range(1, 5000)]
    assert run_git(tmp_path, "cat-file", "--batch-check", lines=names).text.splitlines() == [
        f"{name} missing" for name in names
    ]


def test_lines_that_git_never_reads_hold_nothing_up(tmp_path):
    assert run_git(tmp_path, "version", lines=["x" * 99] * 5000).text.startswith("git version")
