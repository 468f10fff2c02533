import subprocess

import pytest

from review.shop import Shop


@pytest.fixture
def shop(home, indexed):
    return Shop(home)


@pytest.fixture
def team_playbook(home, tmp_path, monkeypatch):
    """Where the team playbook would be, in a new repository that is the working directory."""
    subprocess.run(["git", "init", "--quiet", tmp_path / "repo"], check=True)
    monkeypatch.chdir(tmp_path / "repo")
    return tmp_path / "repo/.sls-memory/playbook.yaml"


@pytest.fixture
def editor(home, tmp_path, monkeypatch):
    """Makes $EDITOR a shell script, which gets the file as $1."""

    def install(script):
        path = tmp_path / "editor"
        path.write_text(f"#!/bin/sh\n{script}\n")
        path.chmod(0o755)
        monkeypatch.setenv("EDITOR", str(path))
        monkeypatch.setenv("TMPDIR", str(tmp_path))

    return install
