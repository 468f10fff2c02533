import pytest

from slsm_memory.project import machine


@pytest.fixture(autouse=True)
def on_debian(monkeypatch, tmp_path_factory):
    """Commands are worded for the first package manager on the PATH."""
    if machine.package_manager() != "apt":
        folder = tmp_path_factory.mktemp("bin")
        (folder / "apt").touch(0o755)
        monkeypatch.setenv("PATH", str(folder), prepend=":")
