import pytest

from incidents.repos import Repo


@pytest.fixture
def repo(home, tmp_path, monkeypatch):
    """A git repository on the branch feature/x, and the working directory."""
    repo = Repo.create(tmp_path / "shop")
    monkeypatch.chdir(repo.root)
    return repo
