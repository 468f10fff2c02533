import pytest

from playbook.books import HAND_WRITTEN
from slsm_memory.playbook.store import Playbook
from slsm_memory.settings import load_settings


@pytest.fixture
def book(home):
    """The path of a personal playbook that a person wrote."""
    home.playbook.write_text(HAND_WRITTEN)
    return home.playbook


@pytest.fixture
def store(home):
    return Playbook.personal(home, load_settings(home).rules)
