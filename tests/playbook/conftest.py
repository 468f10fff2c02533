import pytest

from playbook.books import HAND_WRITTEN
from slsm_memory.config.settings import load_settings
from slsm_memory.playbook.writer import Playbook


@pytest.fixture
def book(home):
    """The path of a personal playbook that a person wrote."""
    home.playbook.write_text(HAND_WRITTEN)
    return home.playbook


@pytest.fixture
def store(home):
    return Playbook.personal(home, load_settings(home).rules)
