import pytest

from incidents.repos import Repo
from slsm_cli.commands.memory import AGENT_VARIABLES


@pytest.fixture(autouse=True)
def _run_by_a_person(monkeypatch):
    for name in AGENT_VARIABLES:
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def repo(home, tmp_path, monkeypatch):
    """A git repository on the branch feature/x, and the working directory."""
    repo = Repo.create(tmp_path / "shop")
    monkeypatch.chdir(repo.root)
    return repo
